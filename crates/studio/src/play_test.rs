//! Joining the sample game to the editor, neither of which knows the other.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use highground_editor::EditorSystems;
use highground_skirmish::{SkirmishPlugin, SkirmishSystems};

pub fn add_sample_game(app: &mut App) {
    app.add_plugins(SkirmishPlugin);
    app.configure_sets(Update, SkirmishSystems.after(EditorSystems));
    app.configure_sets(EguiPrimaryContextPass, SkirmishSystems.after(EditorSystems));
}

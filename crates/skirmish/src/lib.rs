//! A small game on Highground terrain: the editor's play test, and a sample that uses public API only.
//!
//! `rules` is the match, as plain code on a fixed tick. `controls` turns the window's events into orders, `scene`
//! keeps entities in step with the match, and `hud` shows it.
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_highground::{highground::Demo, prelude::*};
//! use highground_skirmish::{Skirmish, SkirmishPlugin};
//!
//! let mut app = App::new();
//! // With `DefaultPlugins`, a `Sun` and an `RtsCamera`, it can be seen and played.
//! app.add_plugins((MinimalPlugins, TransformPlugin, HighgroundPlugin, SkirmishPlugin));
//! let terrain = app.world_mut().spawn((Terrain::new(&Demo::Sandbox.map()), Skirmish::default())).id();
//! app.update();
//! assert!(app.world().get::<FogOfWar>(terrain).is_some());
//! ```

mod controls;
mod hud;
mod rules;
mod scene;
#[cfg(test)]
mod tests;

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy_egui::{EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass};
use bevy_highground::{HighgroundSystems, TerrainSystems};

use crate::rules::Match;

/// Beside a terrain, plays a match on it with the active `RtsCamera`. Removing it takes away the units, buildings
/// and fog, and puts felled trees back. There is one match at a time.
#[derive(Component, Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Skirmish;

/// All of the game's systems, in `Update` and in egui's pass. With no [`Skirmish`], none of them runs.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SkirmishSystems;

/// Runs a [`Skirmish`]. It needs `HighgroundPlugin`, and adds `EguiPlugin` if there is a renderer and that is missing.
pub struct SkirmishPlugin;

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Step {
    Begin,
    Control,
    Play,
    Show,
}

impl Plugin for SkirmishPlugin {
    fn build(&self, app: &mut App) {
        let running = (Step::Control, Step::Play, Step::Show).chain().run_if(resource_exists::<Match>);
        app.configure_sets(Update, SkirmishSystems.run_if(any_with_component::<Skirmish>));
        app.configure_sets(Update, (Step::Begin, running).chain().in_set(SkirmishSystems));
        app.add_plugins(scene::plugin);
        if app.get_sub_app(RenderApp).is_none() {
            return;
        }
        if !app.is_plugin_added::<EguiPlugin>() {
            app.add_plugins(EguiPlugin::default());
        }
        // These have the whole world, and so could run on either side of the terrain's systems.
        app.configure_sets(PreUpdate, EguiPreUpdateSet::InitContexts.before(TerrainSystems::Load));
        app.configure_sets(PostUpdate, EguiPostUpdateSet::EndPass.before(HighgroundSystems));
        // Otherwise a new glyph can reach the GPU's copy of the font a frame after its text.
        app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
        app.add_plugins((controls::plugin, scene::add_looks));
        let hud = hud::show.run_if(resource_exists::<Match>).in_set(SkirmishSystems);
        app.add_systems(EguiPrimaryContextPass, hud);
    }
}

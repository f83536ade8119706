//! What the window shows, written to the file that `HIGHGROUND_DESCRIBE_WINDOW` names, so that tests and the
//! script that makes the manual's pictures can find a button by its text. It is no part of the public interface.

use std::fs;
use std::path::PathBuf;

use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::{EguiContext, EguiFullOutput, EguiPostUpdateSet};
use bevy_highground::{RtsCamera, TerrainProgress};
use serde_json::{Value, json};

use super::frame::AfterLast;
use super::in_game::InGameEditor;
use super::is_editing;
use super::pace::{Pace, set_pace};
use super::stopwatch::is_timing_a_drag;
use crate::session::Session;
use crate::ui::texts::texts_of;

/// A game never comes to rest. It counts as settled when its terrains and shaders have been ready for so long.
const QUIET_FRAMES: u32 = 4;

#[derive(Resource, Default)]
pub(super) struct Description {
    path: PathBuf,
    texts: Vec<Value>,
    is_repainting: bool,
    /// Presses of the Pause key, which tell a driver that the events before them have arrived.
    pauses: usize,
    quiet_frames: u32,
}

pub(super) fn plugin(app: &mut App) {
    let Some(path) = std::env::var_os("HIGHGROUND_DESCRIBE_WINDOW") else { return };
    app.insert_resource(Description { path: path.into(), ..default() });
    app.add_systems(
        PostUpdate,
        read_texts
            .run_if(not(is_timing_a_drag))
            .after(EguiPostUpdateSet::EndPass)
            .before(EguiPostUpdateSet::ProcessOutput),
    );
    app.add_systems(AfterLast, write.after(set_pace));
}

fn read_texts(
    mut description: ResMut<Description>,
    mut contexts: Query<(&Camera, &EguiFullOutput, &mut EguiContext)>,
) {
    (description.texts, description.is_repainting) = default();
    for (_, output, mut context) in contexts.iter_mut().filter(|(camera, ..)| camera.is_active) {
        let texts = output.0.iter().flat_map(|output| texts_of(&output.shapes));
        description.texts.extend(texts.map(|(text, area)| json!([text, area.center().x, area.center().y])));
        description.is_repainting |= context.get_mut().has_requested_repaint();
    }
}

fn write(
    mut description: ResMut<Description>,
    (session, in_game): (Option<Res<Session>>, Option<Res<InGameEditor>>),
    pace: Res<Pace>,
    terrains: Query<&TerrainProgress>,
    cameras: Query<(&RtsCamera, &Camera, &RenderTarget)>,
    mut events: MessageReader<WindowEvent>,
) -> Result {
    let is_editing = is_editing(session.as_ref().map(Res::clone), in_game);
    let is_stirred = !events.is_empty()
        || is_editing
        || session.as_ref().is_some_and(|session| session.play_test.is_changing())
        || pace.is_compiling_shaders
        || terrains.iter().any(|progress| !progress.is_done());
    description.quiet_frames = if is_stirred { 0 } else { description.quiet_frames.saturating_add(1) };
    let is_pause = |event: &&WindowEvent| matches!(event, WindowEvent::KeyboardInput(key) if key.key_code == KeyCode::Pause && !key.state.is_pressed());
    description.pauses += events.read().filter(is_pause).count();
    let is_settled = match session.filter(|_| is_editing) {
        Some(session) => {
            !pace.is_waiting && !description.is_repainting && session.jobs.all().next().is_none()
        }
        None => description.quiet_frames >= QUIET_FRAMES,
    };
    let mut shown = cameras.iter().filter(|(_, camera, _)| camera.is_active);
    let camera = shown.find(|(.., target)| matches!(target, RenderTarget::Window(_)));
    let camera = camera.map(|(view, ..)| *view).unwrap_or_default();
    let text = json!({
        "pauses": description.pauses,
        "is_settled": is_settled,
        "texts": description.texts,
        "camera": { "focus": camera.focus.to_array(), "distance": camera.distance, "pitch": camera.pitch, "yaw": camera.yaw },
    });
    let draft = description.path.with_extension("draft");
    fs::write(&draft, text.to_string())?;
    Ok(fs::rename(draft, &description.path)?)
}

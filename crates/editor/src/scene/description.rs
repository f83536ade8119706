//! What the window shows, written to the file that `HIGHGROUND_DESCRIBE_WINDOW` names, so that tests and the
//! script that makes the manual's pictures can find a button by its text. It is no part of the public interface.

use std::fs;
use std::path::PathBuf;

use bevy::camera::RenderTarget;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiFullOutput, EguiPostUpdateSet};
use bevy_highground::RtsCamera;
use serde_json::{Value, json};

use super::pace::{Pace, set_pace};
use super::stopwatch::is_timing_a_drag;
use crate::session::Session;
use crate::ui::texts::texts_of;

#[derive(Resource)]
struct Description {
    path: PathBuf,
    texts: Vec<Value>,
    is_repainting: bool,
    /// Presses of the Pause key, which tell a driver that the events before them have arrived.
    pauses: usize,
}

pub(super) fn plugin(app: &mut App) {
    let Some(path) = std::env::var_os("HIGHGROUND_DESCRIBE_WINDOW") else { return };
    app.insert_resource(Description {
        path: path.into(),
        texts: Vec::new(),
        is_repainting: false,
        pauses: 0,
    });
    app.add_systems(
        PostUpdate,
        read_texts
            .run_if(not(is_timing_a_drag))
            .after(EguiPostUpdateSet::EndPass)
            .before(EguiPostUpdateSet::ProcessOutput),
    );
    app.add_systems(Last, write.after(set_pace));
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
    session: Res<Session>,
    pace: Res<Pace>,
    cameras: Query<(&RtsCamera, &Camera, &RenderTarget)>,
    mut keys: MessageReader<KeyboardInput>,
) -> Result {
    description.pauses +=
        keys.read().filter(|key| key.key_code == KeyCode::Pause && !key.state.is_pressed()).count();
    // A game never comes to rest, and the session's jobs wait for it to end.
    let is_editor_working = description.is_repainting || session.jobs.all().next().is_some();
    let is_working = pace.is_waiting || is_editor_working && !session.play_test.has_window();
    let mut shown = cameras.iter().filter(|(_, camera, _)| camera.is_active);
    let camera = shown.find(|(.., target)| matches!(target, RenderTarget::Window(_)));
    let camera = camera.map_or(session.navigation.camera, |(view, ..)| *view);
    let text = json!({
        "pauses": description.pauses,
        "is_settled": !is_working,
        "texts": description.texts,
        "camera": { "focus": camera.focus.to_array(), "distance": camera.distance, "pitch": camera.pitch, "yaw": camera.yaw },
    });
    let draft = description.path.with_extension("draft");
    fs::write(&draft, text.to_string())?;
    Ok(fs::rename(draft, &description.path)?)
}

mod brushes;
mod clicks;
mod every_tool;
mod roads;
mod spans;
mod stamps;

use highground::prelude::*;

use crate::testing::Editor;

/// What the tool's card says that a click would do.
fn hint(editor: &Editor) -> String {
    editor.session.tool_hint().unwrap().text
}

fn steps(editor: &Editor) -> Vec<&str> {
    editor.session.document.step_names().collect()
}

/// Where the objects stand, from west to east.
fn places(map: &Map) -> Vec<[f32; 2]> {
    let mut places =
        Vec::from_iter(map.objects().iter().map(|(_, object)| object.position.to_vec2().to_array()));
    places.sort_by(|one, other| one.partial_cmp(other).unwrap());
    places
}

fn is_near(one: [f32; 2], other: [f32; 2]) -> bool {
    (one[0] - other[0]).hypot(one[1] - other[1]) < 0.1
}

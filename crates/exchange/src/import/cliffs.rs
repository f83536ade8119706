//! Imported hills as cliff levels.

use highground_edit::{Action, Document};
use highground_map::ContentPack;

use super::Imported;
use crate::error::Cause;
use crate::heightmap::{extremes, ground_of};

/// Hills that the map's levels cannot hold are scaled to fit, where the tool alone would cut their tops off.
pub(super) fn make(imported: &mut Imported, pack: &ContentPack) -> Result<(), Cause> {
    let layout = *imported.map.layout();
    let [low, high] = extremes(&ground_of(&imported.map)).map(f64::from);
    // One level is spare, since both ends are rounded.
    let step = (high - low) / f64::from(layout.top_level.0.saturating_sub(1).max(1));
    let mut action = Action::new("map.cliffs");
    if step > layout.level_height.to_f64() {
        action = action.setting("step", step.min(16_000.0));
        imported.notes.push(format!(
            "each {step:.1} m of hill became one cliff level, so that they fit the map's {} levels",
            u32::from(layout.top_level.0) + 1
        ));
    }
    let mut document = Document::with_pack(imported.map.clone(), pack.clone());
    for note in document.apply(&action)?.notes {
        if note.is_warning { &mut imported.warnings } else { &mut imported.notes }.push(note.text);
    }
    imported.map = document.map().clone();
    Ok(())
}

//! `stamp.copy`.

use highground_map::limits::MIN_SIDE;
use highground_map::{Lattice, Map, Rect};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ground::relocation::Relocation;
use crate::text::counted;
use crate::twinning::bounds;
use crate::{EditError, Gesture, Note, Stamp, Tool, WholeMap};

/// Copies the cells between two corners, with all their layers and objects, to be placed as a stamp. In a script the
/// key `stamp` names a file for it too.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct CopyStamp {}

impl Tool for CopyStamp {
    const ID: &str = "stamp.copy";
    const NAME: &str = "Copy";
    const CATEGORY: &str = "Stamps";
    const GESTURE: Gesture = Gesture::Span;

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        let (map, mut layout) = (whole.before, *whole.before.layout());
        let [a, b] = [0, 1].map(|corner| whole.action.at[corner].to_dvec2() / layout.cell_size.to_f64());
        let cells = Rect::new(a.min(b).round().as_ivec2().into(), a.max(b).round().as_ivec2().into())
            .intersection(layout.cells());
        let size = cells.size().map(|side| side as u32);
        if size.iter().any(|&side| side < MIN_SIDE) {
            return Err(EditError::Invalid(format!(
                "a stamp needs two corners with at least {MIN_SIDE} × {MIN_SIDE} cells of the map between them"
            )));
        }
        Stamp::check_size(size)?;
        let relocation = Relocation::by(&layout, cells.min.map(|low| -low));
        let [min, max] = [cells.min, cells.max].map(|corner| layout.position(Lattice::Vertices, corner));
        [layout.width, layout.height] = size;
        let mut stamp = Map::new(layout)?;
        stamp.edit_info(|info| {
            (info.pack, info.tileset) = (map.info().pack.clone(), map.info().tileset.clone())
        })?;
        relocation.copy_layers(map, &mut stamp, false, whole.progress)?;
        for (id, object) in map.objects().in_area(min, max) {
            // A road comes along only whole.
            let [low, high] = bounds(object);
            if low.cmpge(min).all() && high.cmple(max).all() {
                stamp.set_object(id, relocation.object(object))?;
            }
        }
        let objects = counted(stamp.objects().len(), "object");
        whole.notes.push(Note::status(format!("a stamp of {} × {} cells and {objects}", size[0], size[1])));
        *whole.copied = Some(Stamp::new(stamp)?);
        Ok(())
    }
}

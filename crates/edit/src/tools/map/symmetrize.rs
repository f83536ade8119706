//! `map.symmetrize`.

use highground_map::Symmetry;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::parts::Parts;
use crate::twinning::Twinning;
use crate::{EditError, Gesture, Tool, WholeMap};

/// Copies one part of the map over the others, by the action's symmetry or else the map's, and declares it.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Symmetrize {
    /// The side or corner whose part is kept; if unset, the west of two parts and the north-west of more.
    from: Option<Part>,
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Part {
    NorthWest,
    North,
    NorthEast,
    West,
    East,
    SouthWest,
    South,
    SouthEast,
}

impl Part {
    /// From the centre, along X and along Z.
    fn direction(self) -> [i32; 2] {
        [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]][self as usize]
    }
}

impl Tool for Symmetrize {
    const ID: &str = "map.symmetrize";
    const NAME: &str = "Symmetrize";
    const CATEGORY: &str = "Map";
    const GESTURE: Gesture = Gesture::WholeMap;

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        let (before, action) = (whole.before, whole.action);
        let (symmetry, center) = match action.symmetry {
            Symmetry::None => (before.info().symmetry, before.info().symmetry_center),
            symmetry => (symmetry, action.symmetry_center),
        };
        if symmetry == Symmetry::None {
            return Err(EditError::Invalid(
                "map.symmetrize needs a symmetry: its own, or one that the map declares".into(),
            ));
        }
        let twins = symmetry.twins(before.layout(), center);
        let from = self.from.unwrap_or(if twins.len() == 2 { Part::West } else { Part::NorthWest });
        let parts = Parts { layout: before.layout(), twins: &twins, toward: from.direction() };
        let stages = before.layers().count() + 1;
        for (index, layer) in before.layers().enumerate() {
            parts.copy_layer(before, whole.map, layer, &whole.progress.part(index, stages))?;
        }
        parts.copy_objects(
            whole.map,
            Twinning::new(&twins, whole.seed()),
            &whole.progress.part(stages - 1, stages),
        )?;
        Ok(whole.map.edit_info(|info| (info.symmetry, info.symmetry_center) = (symmetry, center))?)
    }
}

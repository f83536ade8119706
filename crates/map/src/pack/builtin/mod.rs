//! The pack that comes with Highground.

mod auto_paint;
mod gameplay;
mod prototypes;
mod tilesets;

use super::{BaseLayout, BaseResource, ContentPack};
use crate::{Fixed, Point};

impl ContentPack {
    /// The pack that comes with Highground.
    pub fn builtin() -> Self {
        Self {
            id: "builtin".into(),
            tilesets: tilesets::all().into_iter().map(auto_paint::with_profile).collect(),
            prototypes: prototypes::all(),
            base_layouts: base_layouts(),
            marker_kinds: gameplay::marker_kinds(),
            region_kinds: gameplay::region_kinds(),
            units: gameplay::units(),
            buildings: gameplay::buildings(),
            ..Self::default()
        }
    }
}

fn base_layouts() -> Vec<BaseLayout> {
    let both_sides = |prototype: &str, [x, z]: [f64; 2], amount| {
        [x, -x].map(|x| BaseResource { prototype: prototype.into(), offset: Point::new(x, z), amount })
    };
    // Three metres apart, so that their footprints do not overlap whichever way the base faces.
    let crystals = [[1.51, -10.9], [4.42, -10.07], [7.0, -8.49], [9.04, -6.26]];
    let crystals = crystals.into_iter().flat_map(|offset| both_sides("crystal", offset, 1500));
    let gold = BaseResource { prototype: "gold".into(), offset: Point::new(0.0, -10.0), amount: 12_500 };
    let layout = |id: &str, resources| BaseLayout { id: id.into(), hall: [Fixed::whole(3); 2], resources };
    vec![
        layout("mine", vec![gold]),
        layout("crystals", crystals.chain(both_sides("gas", [10.9, -1.3], 2250)).collect()),
    ]
}

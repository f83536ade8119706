//! The pack that comes with Highground.

use super::{
    BaseLayout, BaseResource, CliffLayer, ContentPack, Effect, Footprint, FootprintShape, GroundLayer,
    Prototype, PrototypeKind, Tileset,
};
use crate::{Fixed, Point};

impl ContentPack {
    /// The pack that comes with Highground.
    pub fn builtin() -> Self {
        let prototypes = prototypes().into_iter().map(|(id, name, kind, shape)| {
            let footprint = shape.map(|shape| Footprint::new(shape, Effect::Unwalkable));
            let blocks_sight = kind == PrototypeKind::Tree;
            (
                id.into(),
                Prototype { name: name.into(), kind, footprint, blocks_sight, variants: variants(id) },
            )
        });
        Self {
            id: "builtin".into(),
            tilesets: vec![summer()],
            prototypes: prototypes.collect(),
            redirects: Default::default(),
            base_layouts: base_layouts(),
        }
    }
}

fn summer() -> Tileset {
    let layer = |name: &str, color, surface_kind: &str| GroundLayer {
        name: name.into(),
        color,
        surface_kind: surface_kind.into(),
        effect: None,
    };
    let cliff = |name: &str, color, edge| CliffLayer { name: name.into(), color, edge_layer: Some(edge) };
    Tileset {
        id: "summer".into(),
        layers: vec![
            layer("grass", [98, 140, 56], "grass"),
            layer("dirt", [140, 106, 68], "dirt"),
            layer("rock", [134, 130, 122], "stone"),
            layer("sand", [214, 192, 140], "sand"),
        ],
        cliffs: vec![
            cliff("stone", [92, 80, 68], 1),
            cliff("slate", [72, 78, 90], 2),
            cliff("sandstone", [150, 104, 62], 3),
        ],
        shallow_depth: 0.9.into(),
    }
}

fn prototypes() -> Vec<(&'static str, &'static str, PrototypeKind, Option<FootprintShape>)> {
    use PrototypeKind::{Decor, Detail, Marker, Tree};
    let circle = |radius: f64| Some(FootprintShape::Circle(radius.into()));
    let square = |half: i32| Some(FootprintShape::Box([Fixed::whole(half); 2]));
    vec![
        ("oak", "Oak", Tree, circle(1.0)),
        ("pine", "Pine", Tree, circle(0.8)),
        ("birch", "Birch", Tree, circle(0.8)),
        ("boulder", "Boulder", Decor, circle(1.0)),
        ("bush", "Bush", Decor, None),
        ("stump", "Stump", Decor, circle(0.5)),
        ("tall-grass", "Tall grass", Detail, None),
        ("clover", "Clover", Detail, None),
        ("poppy", "Poppy", Detail, None),
        ("gold", "Gold mine", Marker, square(2)),
        ("crystal", "Crystal", Marker, square(1)),
        ("gas", "Gas vent", Marker, square(2)),
    ]
}

fn variants(id: &str) -> u8 {
    if matches!(id, "boulder" | "bush") { 3 } else { 1 }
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

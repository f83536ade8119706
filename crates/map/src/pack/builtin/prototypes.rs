//! The built-in trees, decor, grasses and resources.

use std::collections::BTreeMap;

use crate::Fixed;
use crate::pack::{Effect, Footprint, FootprintShape, ModelLook, ModelSource, Prototype, PrototypeKind};

pub(super) fn all() -> BTreeMap<String, Prototype> {
    let prototypes = prototypes().into_iter().map(|(id, name, kind, shape)| {
        let prototype = Prototype {
            name: name.into(),
            kind,
            footprint: shape.map(|shape| Footprint::new(shape, Effect::Unwalkable)),
            blocks_sight: kind == PrototypeKind::Tree,
            variants: variants(id),
            look: ModelLook { source: ModelSource::Builtin(id.into()), ..ModelLook::default() },
            ..Prototype::default()
        };
        (id.into(), prototype)
    });
    prototypes.collect()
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

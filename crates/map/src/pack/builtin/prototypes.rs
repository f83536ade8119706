//! The built-in trees, decor, grasses and resources.

use std::collections::BTreeMap;

use crate::pack::{Deck, Effect, Footprint, FootprintShape, ModelSource, Prototype, PrototypeKind};

/// What grows and lies together in a temperate land.
const DEFAULT_MIX: [&str; 9] =
    ["oak", "pine", "birch", "boulder", "bush", "stump", "tall-grass", "clover", "poppy"];

pub(super) fn all() -> BTreeMap<String, Prototype> {
    let prototypes =
        [trees(), details(), decor(), markers()].into_iter().flatten().map(|(id, mut prototype)| {
            prototype.look.source = ModelSource::Builtin(id.into());
            prototype.is_in_default_mix = DEFAULT_MIX.contains(&id);
            (id.into(), prototype)
        });
    prototypes.collect()
}

fn circle(radius: f64) -> Option<Footprint> {
    Some(Footprint::new(FootprintShape::Circle(radius.into()), Effect::Unwalkable))
}

fn rectangle(half_x: f64, half_z: f64) -> Option<Footprint> {
    Some(Footprint::new(FootprintShape::Box([half_x.into(), half_z.into()]), Effect::Unwalkable))
}

fn prototype(kind: PrototypeKind, category: &str, name: &str, variants: u8) -> Prototype {
    Prototype { name: name.into(), kind, category: category.into(), variants, ..Prototype::default() }
}

fn trees() -> Vec<(&'static str, Prototype)> {
    let trees = [
        ("oak", "Oak", "broadleaf", 1.0),
        ("birch", "Birch", "broadleaf", 0.8),
        ("willow", "Willow", "broadleaf", 1.0),
        ("pine", "Pine", "conifers", 0.8),
        ("spruce", "Spruce", "conifers", 0.8),
        ("palm", "Palm", "dry land", 0.8),
        ("acacia", "Acacia", "dry land", 0.8),
        ("dead-tree", "Dead tree", "dry land", 0.8),
        ("cactus", "Cactus", "dry land", 0.8),
    ];
    let tree = |(id, name, category, radius)| {
        let tree = prototype(PrototypeKind::Tree, category, name, 2);
        (id, Prototype { footprint: circle(radius), blocks_sight: true, ..tree })
    };
    trees.map(tree).into()
}

fn details() -> Vec<(&'static str, Prototype)> {
    let details = [
        ("tall-grass", "Tall grass", "grasses", 6),
        ("dry-grass", "Dry grass", "grasses", 6),
        ("clover", "Clover", "grasses", 3),
        ("fern", "Fern", "grasses", 2),
        ("reeds", "Reeds", "grasses", 4),
        ("poppy", "Poppy", "flowers", 2),
        ("daisy", "Daisy", "flowers", 3),
        ("bluebell", "Bluebell", "flowers", 3),
        ("buttercup", "Buttercup", "flowers", 3),
    ];
    let detail = |(id, name, category, most_per_texel)| {
        let mut detail = prototype(PrototypeKind::Detail, category, name, 1);
        detail.look.most_per_texel = most_per_texel;
        (id, detail)
    };
    details.map(detail).into()
}

fn decor() -> Vec<(&'static str, Prototype)> {
    const BLOCKS_SIGHT: [&str; 4] = ["rock-spire", "ruined-wall", "palisade", "hut"];
    let decor = [
        ("boulder", "Boulder", "rocks", 3, circle(1.0)),
        ("rock-spire", "Rock spire", "rocks", 3, circle(1.3)),
        ("pebbles", "Pebbles", "rocks", 3, None),
        ("bush", "Bush", "plants", 3, None),
        ("stump", "Stump", "plants", 1, circle(0.5)),
        ("old-stump", "Old stump", "plants", 2, circle(0.5)),
        ("log", "Log", "plants", 3, rectangle(1.6, 0.5)),
        ("mushrooms", "Mushrooms", "plants", 3, None),
        ("ruined-wall", "Ruined wall", "ruins", 3, rectangle(2.0, 0.5)),
        ("pillar", "Pillar", "ruins", 3, circle(0.7)),
        // Units pass under it.
        ("arch", "Arch", "ruins", 2, None),
        ("statue", "Statue", "ruins", 2, rectangle(0.9, 0.9)),
        ("obelisk", "Obelisk", "ruins", 2, rectangle(0.9, 0.9)),
        ("fence", "Fence", "fences", 3, rectangle(2.0, 0.5)),
        ("palisade", "Palisade", "fences", 2, rectangle(2.0, 0.5)),
        ("stone-wall", "Stone wall", "fences", 2, rectangle(2.0, 0.5)),
        ("crate", "Crate", "props", 3, circle(0.8)),
        ("barrel", "Barrel", "props", 3, circle(0.7)),
        ("cart", "Cart", "props", 3, rectangle(1.0, 1.4)),
        ("haystack", "Haystack", "props", 2, circle(1.2)),
        ("signpost", "Signpost", "props", 2, None),
        ("lantern", "Lantern", "props", 2, None),
        ("well", "Well", "props", 2, circle(1.1)),
        ("bones", "Bones", "props", 2, None),
        ("tent", "Tent", "camps", 3, circle(1.8)),
        ("campfire", "Campfire", "camps", 2, circle(0.8)),
        ("banner", "Banner", "camps", 3, None),
        ("hut", "Hut", "camps", 3, rectangle(2.0, 2.0)),
        ("bridge", "Timber bridge", "bridges", 2, None),
        ("stone-bridge", "Stone bridge", "bridges", 2, None),
    ];
    let deck = Deck { half_size: [2.5.into(), 8.0.into()], height: 0.1.into(), arch: 0.8.into() };
    let piece = |(id, name, category, variants, footprint)| {
        let piece = prototype(PrototypeKind::Decor, category, name, variants);
        let deck = (category == "bridges").then_some(deck);
        (id, Prototype { footprint, blocks_sight: BLOCKS_SIGHT.contains(&id), deck, ..piece })
    };
    decor.map(piece).into()
}

fn markers() -> Vec<(&'static str, Prototype)> {
    let markers = [
        ("gold", "Gold mine", "resources", rectangle(2.0, 2.0)),
        ("crystal", "Crystal", "resources", rectangle(1.0, 1.0)),
        ("gas", "Gas vent", "resources", rectangle(2.0, 2.0)),
        ("watchtower", "Watchtower", "landmarks", None),
    ];
    let marker = |(id, name, category, footprint)| {
        (id, Prototype { footprint, ..prototype(PrototypeKind::Marker, category, name, 1) })
    };
    markers.map(marker).into()
}

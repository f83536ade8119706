//! Dense woods where the guide has them, and thinner ones on ground that nobody reaches.

use highground_map::objects::Tree;
use highground_map::{Map, Object, ObjectKind, Seed};

use super::{strewing, surroundings};
use crate::generator::Setting;
use crate::generator::attempt::Failure;
use crate::generator::guide::Guide;
use crate::noise::Noise;
use crate::tools::scatter::tint;

/// Metres between trees. Few gaps are then wide enough for a unit.
const SPACING: f64 = 2.7;
/// On ground that nobody reaches. No gap is then so wide that it looks like a place for a base.
const LONE_SPACING: f64 = 7.5;
/// Places for trees on the whole map, so that its woods stay within the limit of objects.
const MOST_PLACES: f64 = 2_500_000.0;

pub(in crate::generator) fn plant(
    setting: &Setting,
    guide: &Guide,
    map: &mut Map,
    seed: Seed,
) -> Result<(), Failure> {
    let (arena, palette) = (&setting.arena, &setting.palette);
    let spacing = SPACING.max((map.layout().extent().to_dvec2().element_product() / MOST_PLACES).sqrt());
    let (wilds, wetness) =
        (surroundings::wilds(setting, map).map(f32::from), surroundings::wetness(arena, map));
    let (stands, clearings) = (Noise::new(seed.with(0), 50.0, 1), Noise::new(seed.with(1), 22.0, 1));
    let is_wild = |at| {
        (arena.sample(&guide.crags, at) > 0.0 || arena.sample(&wilds, at) > 0.5)
            && arena.sample(&guide.yards, at) > 0.0
    };
    let chance = |at| match (is_wild(at), arena.sample(&guide.woods, at)) {
        (true, _) if palette.is_arid => 0.25 * arena.noise(&clearings, at),
        (true, _) => (0.5 + 2.0 * arena.noise(&clearings, at)).min(0.9),
        // The edge of a wood thins out over a few metres.
        (false, wood) if wood > -0.9 => 0.45 + wood / 2.0,
        (false, _) => 0.0,
    };
    let tree = |at, seed: Seed| {
        let [wood, crag] = [&guide.woods, &guide.crags].map(|field| arena.sample(field, at));
        let is_by_water = arena.sample(&wetness, at) > 0.0 || arena.sample(&guide.waters, at) > -7.0;
        let kinds = match () {
            _ if crag > 0.0 => &palette.heights,
            _ if is_by_water => &palette.shores,
            _ => &palette.woods,
        };
        let mut tree =
            Tree::new(kinds.at(0.5 + 1.2 * arena.noise(&stands, at) + seed.with(1).between(-0.2, 0.2))?);
        let grown = 0.2 * (wood.max(crag) / 5.0).clamp(0.0, 1.0);
        (tree.scale, tree.tint) = ((seed.with(2).between(0.85, 1.15) + grown).into(), tint(seed, 0.22));
        let mut object = Object::new([0.0, 0.0], ObjectKind::Tree(tree));
        object.yaw = seed.with(3).between(0.0, 360.0).into();
        Some(object)
    };
    let dense = |at, seed: Seed| (seed.with(0).fraction() < chance(at)).then(|| tree(at, seed))?;
    let lone = |at, seed| is_wild(at).then(|| tree(at, seed))?;
    let woods = strewing::places(arena, spacing / arena.scale, seed, dense);
    for tree in
        woods.into_iter().chain(strewing::places(arena, LONE_SPACING.max(spacing), seed.with(2), lone))
    {
        strewing::place(arena, map, tree, 0.5 * spacing, seed)?;
    }
    Ok(())
}

//! Dense woods where the guide has them, and thinner ones on ground that nobody reaches.

use glam::DVec2;
use highground_map::objects::Tree;
use highground_map::{Map, Object, ObjectKind, Seed};

use super::{WILD_SPACING, strewing, surroundings};
use crate::generator::Setting;
use crate::generator::attempt::Failure;
use crate::generator::guide::Guide;
use crate::noise::Noise;
use crate::tools::scatter::tint;

/// Metres between trees. Few gaps are then wide enough for a unit.
const SPACING: f64 = 2.7;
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
    let wetness = guide.surroundings.wetness(arena, map);
    let (stands, clearings) = (Noise::new(seed.with(0), 50.0, 1), Noise::new(seed.with(1), 22.0, 1));
    let tree = |at, seed: Seed| {
        let [wood, crag] = [&guide.woods, &guide.crags].map(|field| arena.sample(field, at));
        let is_by_water = arena.sample(wetness, at) > 0.0 || arena.sample(&guide.waters, at) > -7.0;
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
    let plant = |map: &mut Map, spacing: f64, round: i32, chance: &(dyn Fn(DVec2) -> f64 + Sync)| {
        let grows = |at, seed: Seed| (seed.with(0).fraction() < chance(at)).then(|| tree(at, seed))?;
        let mut trees = strewing::places(arena, spacing / arena.scale, seed.with(round), grows).into_iter();
        trees.try_for_each(|tree| strewing::place(arena, map, tree, 0.5 * SPACING, seed))
    };
    // The edge of a wood thins out over a few metres.
    let is_low = |at| f64::from(arena.sample(&guide.crags, at) <= 0.0);
    plant(map, spacing, 2, &|at| (0.45 + arena.sample(&guide.woods, at) / 2.0) * is_low(at))?;

    // Those woods have cut off some more ground.
    let wilds = surroundings::wilds(setting, guide, map);
    let is_wild = |at| f64::from(arena.sample(&wilds, at) > 0.5);
    let [mean, swing] = if palette.is_arid { [0.0, 0.3] } else { [0.5, 2.0] };
    plant(map, spacing, 3, &|at| is_wild(at) * (mean + swing * arena.noise(&clearings, at)).min(0.9))?;
    if palette.boulder.is_none() {
        plant(map, WILD_SPACING * arena.scale, 4, &is_wild)?;
    }
    Ok(())
}

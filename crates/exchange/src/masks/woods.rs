//! Trees from a mask.

use glam::DVec2;
use highground_map::limits::MAX_OBJECTS;
use highground_map::objects::Tree;
use highground_map::pack::PrototypeKind;
use highground_map::{ContentPack, Lattice, Map, Object, ObjectKind, Rect, Seed, Texel};
use highground_nav::{Flags, Pathing};

use super::Mask;
use crate::error::Cause;

/// Metres between the trees of a full wood.
const SPACING: f64 = 2.4;

/// Plants the pack's usual trees on dry ground that can be walked on, and says how many.
pub(super) fn plant(map: &mut Map, pack: &ContentPack, mask: &Mask) -> Result<usize, Cause> {
    let trees = pack.prototypes.iter().filter(|(_, prototype)| prototype.kind == PrototypeKind::Tree);
    let has_mix = trees.clone().any(|(_, tree)| tree.is_in_default_mix);
    let mix: Vec<_> = trees
        .filter(|(_, tree)| tree.is_in_default_mix || !has_mix)
        .map(|(id, _)| Tree::new(id.as_str()))
        .collect();
    if mix.is_empty() {
        return Err("the content pack has no trees".into());
    }
    let layout = *map.layout();
    let cover =
        mask.values.iter().map(|&value| f64::from(value)).sum::<f64>() / (255 * mask.values.len()) as f64;
    let expected =
        (cover * mask.extent.element_product() / (SPACING * SPACING)) as usize + map.objects().len();
    if expected > MAX_OBJECTS {
        return Err(format!(
            "these woods take about {expected} trees, past the limit of {MAX_OBJECTS} objects; darken them"
        )
        .into());
    }

    let (pathing, before) = (Pathing::new(map, pack.clone()), map.objects().len());
    let is_open = |at: DVec2| {
        let flags = pathing.flags_at(at.as_vec2());
        flags.has(Flags::WALKABLE)
            && !flags.has(Flags::SHALLOW)
            && !pathing.map().surface().is_road(at.into())
    };
    let is_ramp =
        |cell| pathing.map().surface().cell(cell).is_some_and(|shape| shape.levels != [shape.levels[0]; 4]);
    // By cell, so that a dark mask on a map of huge cells costs no more than its cells.
    for cell in layout.cells().sites::<Texel>() {
        let [from, to] = [0.0, 1.0]
            .map(|step| (DVec2::new(cell.x.into(), cell.z.into()) + step) * layout.cell_size.to_f64());
        let quarters = Rect::of(cell).finer(2).sites::<Texel>();
        if quarters
            .map(|quarter| mask.at(layout.position(Lattice::Texels(2), quarter)))
            .all(|value| value == 0.0)
        {
            continue;
        }
        let [first, last] = [from, to].map(|corner| (corner / SPACING).ceil().as_ivec2().to_array());
        for [column, row] in Rect::new(first, last).sites::<[i32; 2]>() {
            let seed = Seed::new(0).with(column).with(row);
            let [x, z] = [1, 2].map(|axis| seed.with(axis).between(0.2, 0.8));
            let at = DVec2::new(f64::from(column) + x, f64::from(row) + z) * SPACING;
            if seed.fraction() * 255.0 < mask.at(at)
                && is_open(at)
                && !layout.cells_around(at.into(), 0.25.into()).sites().any(is_ramp)
            {
                let mut tree = mix[seed.with(3).bits() as u32 as usize % mix.len()].clone();
                tree.scale = seed.with(4).between(0.85, 1.2).into();
                tree.tint = [5, 6, 7].map(|part| seed.with(part).between(225.0, 255.0) as u8);
                let mut object = Object::new(at, ObjectKind::Tree(tree));
                object.yaw = seed.with(8).between(0.0, 360.0).into();
                map.add_object(seed, object)?;
            }
        }
    }
    Ok(map.objects().len() - before)
}

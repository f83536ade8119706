//! Placing many objects, each with all its copies or not at all.

use glam::DVec2;
use highground_map::{Fixed, Map, MapError, Object, Rect, Seed};
use rayon::prelude::*;

use crate::generator::arena::Arena;
use crate::generator::motions::Motion;
use crate::tools::scatter::is_open_ground;

/// Asks `make` at places about `spacing` apart in one share of the map.
pub(super) fn places<T: Send>(
    arena: &Arena,
    spacing: f64,
    seed: Seed,
    make: impl Fn(DVec2, Seed) -> Option<T> + Sync,
) -> Vec<(DVec2, T)> {
    let pitch = DVec2::new(spacing, 0.866 * spacing);
    let [min, max] =
        [arena.vertices().min, arena.vertices().max].map(|corner| arena.place_of_vertex(corner) / pitch);
    let grid = Rect::new(min.floor().as_ivec2().into(), max.ceil().as_ivec2().into());
    let axes: Vec<_> = arena.axes().collect();
    let row = |z: i32| {
        let (make, axes) = (&make, &axes);
        (grid.min[0]..grid.max[0]).filter_map(move |x| {
            let seed = seed.with(x).with(z);
            let jitter = DVec2::new(seed.with(-1).between(-0.24, 0.24), seed.with(-2).between(-0.24, 0.24));
            let at = (DVec2::new(f64::from(x) + 0.5 * f64::from(z & 1), z.into()) + jitter) * pitch;
            // Beside an axis its mirror image would crowd it out, and leave a seam.
            let axis = axes.iter().find(|axis| axis.perp_dot(at).abs() < 0.3 * spacing);
            let at = axis.map_or(at, |axis| axis * axis.dot(at));
            let is_ours =
                arena.layout.contains(arena.on_map(at).into()) && arena.leads(at, motions_at(arena, at));
            Some((at, is_ours.then(|| make(at, seed))??))
        })
    };
    (grid.min[1]..grid.max[1]).into_par_iter().flat_map_iter(row).collect()
}

/// Scenery beyond the arena has only its exact copies.
fn motions_at(arena: &Arena, at: DVec2) -> &[Motion] {
    if arena.exact.len() == arena.motions.len() || arena.inset(at) > 0.0 {
        &arena.motions
    } else {
        &arena.exact
    }
}

/// Puts an object at a place and its copies, if all are on open ground and `room` metres from other objects.
pub(super) fn place(
    arena: &Arena,
    map: &mut Map,
    (at, object): (DVec2, Object),
    room: f64,
    seed: Seed,
) -> Result<(), MapError> {
    let mut loose = arena.loose_copies(at);
    loose.truncate(if motions_at(arena, at).len() == arena.exact.len() { 1 } else { loose.len() });
    let copy = |motion: &Motion| {
        let mut copy = object.clone();
        (copy.position, copy.yaw) = (arena.on_map(motion.place(at)).into(), motion.yaw(object.yaw));
        arena.exact_twins(&copy)
    };
    let (copies, room): (Vec<_>, _) = (loose.iter().flat_map(copy).collect(), Fixed::from(room));
    let has_room = |(index, copy): (usize, &Object)| {
        is_open_ground(map, copy.position)
            && map.objects().within(room, copy.position).next().is_none()
            && copies[..index].iter().all(|other| !other.position.is_within(room, copy.position))
    };
    if copies.iter().enumerate().all(has_room) {
        for copy in copies {
            map.add_object(seed, copy)?;
        }
    }
    Ok(())
}

//! The level of a bridge's deck. Each half has the level of its own bank, whatever the fine height does.

use highground_map::pack::{Deck, FootprintShape};
use highground_map::{Angle, ContentPack, Fixed, Level, Object, ObjectKind, Point, Rect, Texel};

use super::ground::Ground;
use crate::pathing::footprints;

fn scaled(deck: Deck, [x, _, z]: [Fixed; 3]) -> FootprintShape {
    let times = |half: Fixed, scale: Fixed| Fixed::from(half.to_f64() * scale.to_f64());
    FootprintShape::Box([times(deck.half_size[0], x), times(deck.half_size[1], z)])
}

/// The outline of an object's deck, if units walk on one.
pub(super) fn shape(pack: &ContentPack, object: &Object) -> Option<FootprintShape> {
    match &object.kind {
        ObjectKind::Decor(decor) if !decor.ignores_pathing => {
            Some(scaled(pack.prototype(&decor.prototype)?.1.deck?, decor.scale))
        }
        _ => None,
    }
}

/// The bridges that may reach these cells. One that hangs over the map's edge takes a level from that edge.
pub(super) fn near(ground: &Ground, cells: Rect) -> impl Iterator<Item = (&Object, FootprintShape)> {
    let largest = [ground.map.objects().scale_bound(); 3];
    let decks = ground.pack.prototypes.values().filter_map(|prototype| prototype.deck);
    let reach = decks.map(|deck| scaled(deck, largest).reach()).max();
    let objects = reach.into_iter().flat_map(move |reach| ground.objects_near(cells.grown(1), reach));
    objects.filter_map(|object| Some((object, shape(&ground.pack, object)?)))
}

/// Visits the pathing cells of these cells that lie under a deck, with its level.
pub(super) fn read(ground: &Ground, cells: Rect, mut visit: impl FnMut(Texel, Level)) {
    let layout = ground.layout();
    let resolution = i32::from(layout.pathing_resolution);
    for (object, shape) in near(ground, cells) {
        let (FootprintShape::Box([_, half_length]), position) = (shape, object.position) else { continue };
        let level_height = i64::from(layout.level_height.raw());
        let lift = (2 * i64::from(object.lift.raw()) + level_height).div_euclid(2 * level_height);
        for yaw in ground.yaws_of(object) {
            let (sin, cos) = yaw.sin_cos();
            let [back, front] = [-1, 1].map(|way| {
                let [x, z] = [sin, cos].map(|part| {
                    Fixed::from_raw((way * part * i64::from(half_length.raw()) / Angle::UNIT) as i32)
                });
                let bank = ground.ground_level(Point { x: position.x + x, z: position.z + z });
                Level((i64::from(bank.0) + lift).clamp(0, u8::MAX.into()) as u8)
            });
            // Times twice the resolution, which makes the centres of pathing cells whole numbers.
            let offset = |index: i32, from: Fixed| {
                i64::from(2 * index + 1) * i64::from(layout.cell_size.raw())
                    - i64::from(2 * resolution) * i64::from(from.raw())
            };
            for square in footprints::covered(layout, shape, position, yaw, cells.finer(resolution)) {
                let level = match offset(square.x, position.x) * sin + offset(square.z, position.z) * cos {
                    ..0 => back,
                    0 => back.max(front),
                    _ => front,
                };
                visit(square, level);
            }
        }
    }
}

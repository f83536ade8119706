//! Where the building in hand would fit, and the sites that workers are on their way to.

use bevy::prelude::*;
use bevy_highground::prelude::*;
use highground::nav::Pathing;

use super::Field;
use crate::controls::Pointer;
use crate::rules::{Match, Player, Site, square_side};

const FREE: Color = Color::srgb(0.25, 0.95, 0.35);
const TAKEN: Color = Color::srgb(1.0, 0.15, 0.1);
/// Pathing cells around the site that are shown too, and the most that are shown each way from its middle.
const MARGIN: i32 = 3;
const MOST: i32 = 16;

#[derive(Component)]
pub(super) struct Mark;

fn outline(site: Site, color: Color) -> (Vec2, GroundShape) {
    (site.at, GroundShape::rectangle(site.half_size.x, site.half_size.y, color).outline(0.14))
}

fn squares(pathing: &Pathing, site: Site) -> impl Iterator<Item = (Vec2, GroundShape)> {
    let side = square_side(pathing);
    let reach = ((site.half_size / side).ceil().as_ivec2() + MARGIN).min(IVec2::splat(MOST));
    let middle = (site.at / side).floor().as_ivec2();
    let squares = highground::map::Rect::new((middle - reach).into(), (middle + reach).into());
    squares.sites::<[i32; 2]>().map(move |square| {
        let at = (IVec2::from(square).as_vec2() + 0.5) * side;
        let is_under = (at - site.at).abs().cmplt(site.half_size).all();
        let color = match (pathing.is_buildable(at), is_under) {
            (true, true) => FREE.with_alpha(0.5),
            (true, false) => Color::WHITE.with_alpha(0.07),
            (false, _) => TAKEN.with_alpha(if is_under { 0.7 } else { 0.25 }),
        };
        (at, GroundShape::rectangle(0.45 * side, 0.45 * side, color))
    })
}

pub(super) fn show_sites(
    mut commands: Commands,
    (field, game, player, pointer): (Res<Field>, Res<Match>, Res<Player>, Res<Pointer>),
    terrains: Query<&Terrain>,
    mut marks: Query<(Entity, &mut Transform, &mut GroundShape), With<Mark>>,
) {
    let Ok(pathing) = terrains.get(field.terrain).map(Terrain::pathing) else { return };
    let in_hand = pointer.ground.and_then(|at| player.site_near(&game, pathing, at));
    let in_hand = in_hand.into_iter().flat_map(|site| {
        squares(pathing, site)
            .chain([outline(site, if game.has_room_for(pathing, site) { FREE } else { TAKEN })])
    });
    let mut spare = marks.iter_mut();
    for (at, shape) in game.planned_sites(player.team).map(|site| outline(site, Color::WHITE)).chain(in_hand)
    {
        let place = Transform::from_xyz(at.x, 0.0, at.y);
        match spare.next() {
            Some((_, mut transform, mut shown)) => _ = (transform.set_if_neq(place), shown.set_if_neq(shape)),
            None => _ = commands.spawn((Mark, place, shape, ChildOf(field.root))),
        }
    }
    spare.for_each(|(entity, ..)| commands.entity(entity).despawn());
}

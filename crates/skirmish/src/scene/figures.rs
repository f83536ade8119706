//! The entity of each unit.

use bevy::prelude::*;
use bevy_highground::prelude::*;
use highground::nav::{UnitId, UnitState};

use super::models::{Model, Models};
use super::{Field, on_ground};
use crate::rules::{Kind, Match, Player, Troop};

const FLYING_HEIGHT: f32 = 7.0;
const SELECTED: Color = Color::srgb(0.45, 1.0, 0.4);

#[derive(Component)]
pub(crate) struct Figure {
    pub(crate) id: UnitId,
    /// Metres walked in all.
    pub(super) walked: f32,
}

/// On a figure's children: its model, and its selection ring.
#[derive(Component)]
pub(super) enum Part {
    Body,
    Ring,
}

pub(super) fn spawn(commands: &mut Commands, root: Entity, id: UnitId, troop: &Troop, state: UnitState) {
    commands.spawn((
        Figure { id, walked: 0.0 },
        Transform::from_xyz(state.position.x, 0.0, state.position.y),
        FogViewer::new(troop.team, troop.kind.sight()).flying(troop.kind.flies()),
        HideInFog::UnlessVisible,
        ChildOf(root),
    ));
}

pub(super) fn follow_units(
    time: Res<Time>,
    (field, game): (Res<Field>, Res<Match>),
    terrains: Query<&Terrain>,
    mut figures: Query<(&mut Figure, &mut Transform)>,
) {
    let Ok(pathing) = terrains.get(field.terrain).map(Terrain::pathing) else { return };
    let ease = |rate: f32| 1.0 - (-rate * time.delta_secs()).exp();
    for (mut figure, mut transform) in &mut figures {
        let Some(((troop, state), at)) = game.unit(figure.id).zip(game.shown_position(figure.id)) else {
            continue;
        };
        let (before, mut now) = (*transform, Transform { translation: on_ground(pathing, at), ..*transform });
        if troop.kind.flies() {
            let floor =
                pathing.map().surface().water(at).map_or(f32::MIN, |wet| wet.height).max(now.translation.y);
            let share = if figure.is_added() { 1.0 } else { ease(2.5) };
            now.translation.y = before.translation.y.lerp(floor + FLYING_HEIGHT, share);
        }
        let heading = troop.chopping().map_or(state.velocity, |tree| tree - at);
        if heading.length() > 0.6 {
            // A wagon is long enough to need tilting on a ramp.
            let [back, front] =
                [-0.7, 0.7].map(|end| on_ground(pathing, at + heading.normalize() * state.radius * end).y);
            let rise = if troop.kind == Kind::Wagon { (front - back) / (1.4 * state.radius) } else { 0.0 };
            let facing = Quat::from_euler(
                EulerRot::YXZ,
                heading.x.atan2(heading.y),
                -rise.clamp(-0.7, 0.7).atan(),
                0.0,
            );
            now.rotation = before.rotation.slerp(facing, ease(5.0 / state.radius.max(0.5)));
        }
        if now != before {
            figure.walked += at.distance(before.translation.xz());
            *transform = now;
        }
    }
}

pub(super) fn dress(
    mut commands: Commands,
    game: Res<Match>,
    mut models: Models,
    figures: Query<(Entity, &Figure), Added<Figure>>,
) {
    for (entity, figure) in &figures {
        let Some((troop, state)) = game.unit(figure.id) else { continue };
        let ring = GroundShape::circle(state.radius + 0.2, SELECTED).outline(0.12);
        commands.entity(entity).insert((
            GroundShape::circle(state.radius * 0.9, Color::BLACK.with_alpha(0.55)),
            children![
                (Part::Body, models.get(Model::Unit(troop.kind), troop.team)),
                (Part::Ring, ring, Visibility::Hidden),
            ],
        ));
    }
}

pub(super) fn animate(
    time: Res<Time>,
    (game, player): (Res<Match>, Res<Player>),
    figures: Query<&Figure>,
    mut parts: Query<(&Part, &ChildOf, &mut Transform, &mut Visibility)>,
) {
    for (part, parent, mut transform, mut visibility) in &mut parts {
        let Ok(figure) = figures.get(parent.parent()) else { continue };
        let Some((troop, state)) = game.unit(figure.id) else { continue };
        if let Part::Ring = part {
            let is_selected = player.selection.binary_search(&figure.id).is_ok();
            visibility.set_if_neq(if is_selected { Visibility::Inherited } else { Visibility::Hidden });
            continue;
        }
        let (stride, pace) = ((figure.walked * 2.6).sin(), (state.velocity.length() / 3.0).min(1.0));
        let (lift, pitch, roll) = match troop.kind {
            Kind::Airship => (0.15 * (time.elapsed_secs_wrapped() * 1.3).sin(), 0.06 * pace, 0.0),
            Kind::Wagon => (0.0, 0.0, 0.025 * stride * pace),
            _ if troop.chopping().is_some() => {
                (0.0, 0.15 + 0.3 * (time.elapsed_secs_wrapped() * 11.0).sin(), 0.0)
            }
            _ => (0.14 * stride.abs() * pace, 0.12 * pace, 0.1 * stride * pace),
        };
        transform.set_if_neq(Transform {
            translation: Vec3::Y * lift,
            rotation: Quat::from_euler(EulerRot::XYZ, pitch, 0.0, roll),
            scale: Vec3::splat(state.radius),
        });
    }
}

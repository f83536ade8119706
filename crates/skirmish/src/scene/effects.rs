//! Dust and splashes under feet, leaves from a felled tree, and the ring that answers an order.

use bevy::prelude::*;
use bevy_highground::HiddenByFog;
use bevy_highground::prelude::*;
use highground::map::Seed;

use super::models::Models;
use super::{Field, Figure, Happened, on_ground};
use crate::rules::{Happening, Match};

/// Metres from one footstep to the next.
const STRIDE: f32 = 1.3;

/// What flies up.
#[derive(Clone, Copy)]
pub(super) struct Spray {
    color: [u8; 3],
    count: u8,
    /// In metres, and metres a second.
    size: f32,
    speed: f32,
    /// Drops fall back; dust hangs in the air.
    is_heavy: bool,
}

impl Spray {
    const SPLASH: Self = Self { color: [235, 248, 255], count: 4, size: 0.11, speed: 3.6, is_heavy: true };
    const LEAVES: Self = Self { color: [104, 148, 58], count: 22, size: 0.28, speed: 5.0, is_heavy: true };
    const DUST: Self = Self { color: [228, 208, 172], count: 3, size: 0.42, speed: 0.9, is_heavy: false };

    /// Stone, ice, bridges and a pack's own kinds of surface give none.
    pub(super) fn underfoot(surface_kind: &str) -> Option<Self> {
        Some(match surface_kind {
            "water" => Self::SPLASH,
            "dirt" => Self::DUST,
            "sand" => Self { color: [240, 220, 170], ..Self::DUST },
            "snow" => Self { color: [250, 252, 255], size: 0.3, ..Self::DUST },
            "mud" => Self { color: [78, 60, 42], speed: 2.6, ..Self::SPLASH },
            "grass" => Self { count: 1, size: 0.07, speed: 2.4, ..Self::LEAVES },
            _ => return None,
        })
    }

    fn throw(self, commands: &mut Commands, models: &mut Models, root: Entity, from: Vec3) {
        for index in 0..self.count {
            let seed = Seed::new(from.x.to_bits().into()).with(index);
            let [turn, spread] = [0, 1].map(|part| seed.with(part).between(0.0, 1.0) as f32);
            let outward = Vec2::from_angle(turn * std::f32::consts::TAU) * (0.25 + 0.4 * spread);
            let speck =
                Passing::Speck { spray: self, velocity: Vec3::new(outward.x, 0.8, outward.y) * self.speed };
            let place = Transform::from_translation(from).with_scale(Vec3::splat(self.size / 2.0));
            commands.spawn((models.speck(self.color, self.is_heavy), place, speck, ChildOf(root)));
        }
    }
}

#[derive(Component)]
#[require(Age)]
pub(super) enum Passing {
    Speck {
        spray: Spray,
        velocity: Vec3,
    },
    /// From one radius to another.
    Ring([f32; 2]),
}

/// From 0 to 1.
#[derive(Component, Default)]
pub(super) struct Age(f32);

fn ring(at: Vec2, radii: [f32; 2], color: Color, root: Entity) -> impl Bundle {
    let shape = GroundShape::circle(radii[0], color).outline(0.12);
    (shape, Transform::from_xyz(at.x, 0.0, at.y), Passing::Ring(radii), ChildOf(root))
}

/// On a figure, how many steps it has taken.
#[derive(Component)]
pub(super) struct Steps(u32);

type Walker<'a> = (Entity, &'a Figure, &'a Transform, Option<&'a Steps>);

pub(super) fn tread(
    mut commands: Commands,
    (field, game): (Res<Field>, Res<Match>),
    mut models: Models,
    terrains: Terrains,
    figures: Query<Walker, Without<HiddenByFog>>,
) {
    let Some(terrain) = terrains.get(field.terrain) else { return };
    for (entity, figure, transform, taken) in &figures {
        let (steps, mut foot) = ((figure.walked / STRIDE) as u32, transform.translation);
        let on_foot = game.unit(figure.id).filter(|(troop, _)| !troop.kind.flies());
        let Some((_, state)) = on_foot.filter(|_| steps != taken.map_or(0, |taken| taken.0)) else {
            continue;
        };
        commands.entity(entity).try_insert(Steps(steps));
        let at = terrain.to_world(foot).xz();
        let Some(kind) = terrain.surface_kind(at) else { continue };
        if let Some(wet) = terrain.water(at).filter(|_| kind == "water") {
            foot.y += wet.depth;
            commands.spawn(ring(
                foot.xz(),
                [state.radius * 0.8, state.radius + 1.0],
                Color::WHITE,
                field.root,
            ));
        }
        let behind = state.velocity.normalize_or_zero().extend(0.0).xzy() * -0.7 * state.radius;
        if let Some(spray) = Spray::underfoot(kind) {
            let spray = Spray { size: spray.size * (2.0 * state.radius).sqrt(), ..spray };
            spray.throw(&mut commands, &mut models, field.root, foot + behind);
        }
    }
}

pub(super) fn mark_happenings(
    mut commands: Commands,
    field: Res<Field>,
    mut models: Models,
    terrains: Query<&Terrain>,
    mut happened: MessageReader<Happened>,
) {
    let Ok(pathing) = terrains.get(field.terrain).map(Terrain::pathing) else { return };
    for happening in happened.read() {
        match **happening {
            Happening::Sent(to) => {
                _ = commands.spawn(ring(to, [1.6, 0.2], Color::srgb(0.45, 1.0, 0.4), field.root))
            }
            Happening::Felled(_, at) => {
                Spray::LEAVES.throw(
                    &mut commands,
                    &mut models,
                    field.root,
                    on_ground(pathing, at) + Vec3::Y * 2.5,
                );
            }
            Happening::Built(..) => {}
        }
    }
}

type Fading<'a> = (Entity, &'a Passing, &'a mut Age, &'a mut Transform, Option<&'a mut GroundShape>);

pub(super) fn fade(mut commands: Commands, time: Res<Time>, mut passing: Query<Fading>) {
    const SECONDS: f32 = 0.7;
    for (entity, passing, mut age, mut transform, shape) in &mut passing {
        // However slow the frame, everything is seen once.
        let step = if age.0 == 0.0 { time.delta_secs().min(0.1) } else { time.delta_secs() };
        age.0 += step / SECONDS;
        match (passing, shape) {
            _ if age.0 >= 1.0 => commands.entity(entity).try_despawn(),
            (Passing::Speck { spray, velocity }, _) => {
                let fall = if spray.is_heavy { 9.8 * age.0 * SECONDS } else { 0.0 };
                transform.translation += (*velocity - Vec3::Y * fall) * step;
                transform.scale = Vec3::splat(spray.size * (age.0.sqrt() * std::f32::consts::PI).sin());
            }
            (&Passing::Ring([from, to]), Some(mut shape)) => {
                shape.half_size = Vec2::splat(from.lerp(to, age.0));
                shape.color.set_alpha(0.7 * (1.0 - age.0));
            }
            _ => {}
        }
    }
}

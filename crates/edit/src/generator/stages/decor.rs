//! Scenes beside the routes, rocks under walls and on crags, and undergrowth along woods.

use std::sync::Arc;

use glam::DVec2;
use highground_map::objects::Decor;
use highground_map::pack::{FootprintShape, PrototypeKind};
use highground_map::{Map, MapError, Object, ObjectKind, Seed};

use super::{WILD_SPACING, scenes, strewing, surroundings};
use crate::generator::Setting;
use crate::generator::attempt::Failure;
use crate::generator::guide::Guide;
use crate::generator::motions::yaw_of;
use crate::nearby::Nearby;
use crate::tools::scatter::tint;

/// Metres between two scenes, at least.
const SCENES_APART: f64 = 52.0;

pub(in crate::generator) fn place(
    setting: &Setting,
    guide: &Guide,
    map: &mut Map,
    seed: Seed,
) -> Result<(), Failure> {
    set_scenes(setting, guide, map, seed.with(0))?;
    let (arena, palette) = (&setting.arena, &setting.palette);
    let (canopy, shelter) = (guide.surroundings.canopy(arena, map), surroundings::shelter(arena, map));
    if let Some(boulder) = &palette.boulder {
        let wilds = surroundings::wilds(setting, guide, map);
        let is_wild = |at| arena.sample(&wilds, at) > 0.5;
        let lone = |at, seed: Seed| {
            is_wild(at).then(|| piece(setting, boulder.clone(), seed.between(0.7, 1.5), seed))?
        };
        for piece in strewing::places(arena, WILD_SPACING, seed.with(1), lone) {
            strewing::place(arena, map, piece, 1.7, seed)?;
        }
    }
    let spacing = 4.6f64.max((arena.area() / 1_000_000.0).sqrt());
    let pieces = strewing::places(arena, spacing, seed, |at, seed| {
        let [trees, wall, crag, lane, yard, track] =
            [canopy, &shelter, &guide.crags, &guide.lanes, &guide.yards, &guide.tracks]
                .map(|field| arena.sample(field, at));
        let (kinds, chance, size) = match () {
            _ if crag > 1.5 => (&palette.rocks, if palette.is_arid { 0.06 } else { 0.25 }, 1.7),
            _ if (0.04..0.45).contains(&trees) => (&palette.undergrowth, 0.45, 1.15),
            _ if wall > 0.2 => (&palette.rocks, 0.2, 1.0),
            _ if seed.with(0).fraction() < 0.5 => (&palette.rocks, 0.012, 0.9),
            _ => (&palette.undergrowth, 0.015, 1.0),
        };
        let id = kinds
            .any(seed.with(1))
            .filter(|_| seed.with(2).fraction() < chance && yard > 1.0 && track > 3.0)?;
        let piece = piece(setting, id, size * seed.with(3).between(0.7, 1.2), seed)?;
        (lane > 2.5 || setting.pack.footprint_of(&piece).is_none()).then_some(piece)
    });
    for piece in pieces {
        strewing::place(arena, map, piece, 1.7, seed)?;
    }
    Ok(())
}

fn piece(setting: &Setting, id: Arc<str>, size: f64, seed: Seed) -> Option<Object> {
    let (_, prototype) = setting.pack.prototype(&id).filter(|(_, of)| of.kind == PrototypeKind::Decor)?;
    let mut decor = Decor::new(id);
    decor.variant = (seed.with(4).bits() % u64::from(prototype.variants.max(1))) as u8;
    (decor.scale, decor.tint) = ([size.into(); 3], tint(seed, 0.08));
    let mut object = Object::new([0.0, 0.0], ObjectKind::Decor(decor));
    object.yaw = seed.with(8).between(0.0, 360.0).into();
    Some(object)
}

fn set_scenes(setting: &Setting, guide: &Guide, map: &mut Map, seed: Seed) -> Result<(), MapError> {
    let (arena, pathing) = (&setting.arena, setting.pathing(map));
    let (reach, ground) = (scenes::REACH / arena.scale, FootprintShape::Circle(scenes::REACH.into()));
    let is_spare = |at| {
        arena.sample(&guide.lanes, at) > reach - 1.5
            && arena.sample(&guide.yards, at) > reach
            && arena.sample(&guide.crags, at) < 0.0
            && arena.gap_to_twins(at) > 0.5 * SCENES_APART
            && arena.inset(at) > reach
            && arena
                .motions
                .iter()
                .all(|motion| pathing.fits(ground, arena.on_map(motion.place(at)).as_vec2(), 0.0))
    };
    let places = strewing::places(arena, 3.0, seed, |at, seed| is_spare(at).then_some(seed));
    // Those near a track come first, since that is where players pass.
    let mut places: Vec<_> = places
        .into_iter()
        .map(|(at, seed)| (arena.sample(&guide.tracks, at) * seed.between(0.5, 1.0), at))
        .collect();
    places.sort_by(|one, other| one.0.total_cmp(&other.0));
    let (mut taken, mut turn) =
        (Nearby::<DVec2>::new(SCENES_APART), seed.bits() as usize % scenes::ALL.len());
    let starts: Vec<_> = map.objects().starts().map(|(.., start)| arena.place_of(start.position)).collect();
    for (_, at) in places {
        let is_within = |gap: f64| move |other: &DVec2| other.distance_squared(at) <= gap * gap;
        if taken.around(at).any(is_within(SCENES_APART)) || starts.iter().any(is_within(34.0)) {
            continue;
        }
        arena.motions.iter().map(|motion| motion.place(at)).for_each(|copy| taken.add(copy, copy));
        let toward_track =
            |way: DVec2| arena.sample(&guide.tracks, at - way) - arena.sample(&guide.tracks, at + way);
        let facing = yaw_of(DVec2::new(toward_track(DVec2::X), toward_track(DVec2::Y)));
        turn += 1;
        for (index, &(id, offset, yaw)) in scenes::ALL[turn % scenes::ALL.len()].iter().enumerate() {
            if let Some(mut piece) = piece(setting, id.into(), 1.0, seed.with(turn as i64).with(index as i64))
            {
                piece.yaw = facing + yaw.into();
                strewing::place(
                    arena,
                    map,
                    (at + facing.turn(offset.into()) / arena.scale, piece),
                    1.0,
                    seed,
                )?;
            }
        }
    }
    Ok(())
}

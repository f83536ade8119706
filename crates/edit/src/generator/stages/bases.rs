//! Starts, town halls, resources and watchtowers.

use std::collections::BTreeMap;

use glam::DVec2;
use highground_map::objects::Start;
use highground_map::pack::FootprintShape;
use highground_map::{Fixed, Map, MapError, Object, ObjectKind, Seed, Symmetry};
use highground_nav::Pathing;

use crate::generator::Setting;
use crate::generator::attempt::Failure;
use crate::generator::guide::{BaseSite, Guide};
use crate::generator::motions::{heading, yaw_of};
use crate::generator::plan::Role;
use crate::ground::bases::{Base, half_size, half_span, is_marker, marker};
use crate::twinning::{Placement, Twinning};

pub(in crate::generator) fn found(
    setting: &Setting,
    guide: &Guide,
    map: &mut Map,
    seed: Seed,
) -> Result<(), Failure> {
    let pathing = setting.pathing(map);
    let mut objects = Vec::new();
    if map.objects().starts().next().is_some() {
        objects = missing_resources(setting, &pathing);
    } else {
        for site in &guide.bases {
            match nudged(setting, &pathing, site) {
                Some(site) => objects.extend(objects_of(setting, &site, true)),
                None if site.role == Role::Expansion => {}
                None => return Err(Failure::Unlucky("a base does not fit its area".into())),
            }
        }
    }
    for &at in &guide.lookouts {
        let copies =
            setting.arena.loose_copies(at).into_iter().map(|motion| setting.arena.on_map(motion.place(at)));
        objects.extend(copies.map(|at| marker(at, "Watchtower", "watchtower", 2.0, BTreeMap::new())));
    }
    Ok(add(setting, map, &objects, seed)?)
}

/// The starts and halls alone, whatever the ground.
pub(in crate::generator) fn sketch(
    setting: &Setting,
    guide: &Guide,
    map: &mut Map,
    seed: Seed,
) -> Result<(), MapError> {
    let objects: Vec<_> = guide.bases.iter().flat_map(|site| objects_of(setting, site, false)).collect();
    add(setting, map, &objects, seed)
}

pub(in crate::generator) fn remove_all(map: &mut Map) {
    let is_part = |object: &Object| {
        matches!(object.kind, ObjectKind::Start(_))
            || is_marker(object, "base")
            || is_marker(object, "resource")
    };
    let ids: Vec<_> =
        map.objects().landmarks().filter(|(_, object)| is_part(object)).map(|(id, _)| id).collect();
    for id in ids {
        map.remove_object(id);
    }
}

/// How far a hall stands in front of its site.
pub(in crate::generator) fn hall_offset(setting: &Setting) -> f64 {
    let behind = setting.base.resources.iter().map(|each| -each.offset.z.to_f64()).fold(0.0, f64::max);
    0.45 * behind / setting.arena.scale
}

/// The site's base in each of the copies that are not exact.
fn bases_at<'a>(setting: &'a Setting, site: &BaseSite) -> Vec<Base<'a>> {
    let (arena, hall) = (&setting.arena, site.at + site.facing * hall_offset(setting));
    let base = |at, yaw| Base::new(&arena.layout, &setting.pack, &setting.base, arena.on_map(at)).facing(yaw);
    arena
        .loose_copies(site.at)
        .iter()
        .map(|motion| base(motion.place(hall), motion.yaw(yaw_of(site.facing))))
        .collect()
}

/// With room to walk around the hall.
pub(in crate::generator) fn fits(setting: &Setting, pathing: &Pathing, site: &BaseSite) -> bool {
    let court = FootprintShape::Box(setting.base.hall.map(|half| half + Fixed::ONE));
    bases_at(setting, site)
        .iter()
        .all(|base| pathing.fits(court, base.center.as_vec2(), 0.0) && do_resources_fit(pathing, base))
}

fn do_resources_fit(pathing: &Pathing, base: &Base) -> bool {
    base.resources(None, None).all(|(object, shape)| pathing.fits(shape, object.position, 0.0))
}

/// The nearest place that fits. A site on an axis stays on it.
fn nudged(setting: &Setting, pathing: &Pathing, site: &BaseSite) -> Option<BaseSite> {
    let (copies, yaw) = (setting.arena.copies(site.at).len(), yaw_of(site.facing).degrees());
    let steps = (0..5)
        .flat_map(|metres| (0..8).map(move |way| f64::from(metres) * heading(yaw + 45.0 * f64::from(way))));
    let mut sites = steps.map(|step| BaseSite { at: site.at + step, ..*site });
    sites.find(|site| setting.arena.copies(site.at).len() == copies && fits(setting, pathing, site))
}

fn objects_of(setting: &Setting, site: &BaseSite, has_resources: bool) -> Vec<Object> {
    let name = match site.role {
        Role::Main => "Main",
        Role::Natural => "Natural",
        _ => "Expansion",
    };
    let mut objects = Vec::new();
    for base in bases_at(setting, site) {
        let hall = base.hall(name);
        if site.role == Role::Main {
            let mut start = Object::new(hall.position, ObjectKind::Start(Start::new(0)));
            start.yaw = hall.yaw;
            objects.push(start);
        }
        objects.push(hall);
        objects.extend(resources_of(&base).filter(|_| has_resources));
    }
    objects
}

/// Each faces its hall, as far as its footprint then stays on the same cells.
fn resources_of(base: &Base) -> impl Iterator<Item = Object> {
    base.resources(None, None).map(|(mut resource, shape)| {
        let step = if half_size(shape).x == half_size(shape).y { 90.0 } else { 180.0 };
        let toward_hall = yaw_of(base.center - resource.position.to_dvec2()).degrees();
        resource.yaw = ((toward_hall / step).round() * step).into();
        resource
    })
}

/// For the starts and halls that the map has. Resources go behind a hall, or else to the nearest side where they fit.
fn missing_resources(setting: &Setting, pathing: &Pathing) -> Vec<Object> {
    let (arena, objects) = (&setting.arena, pathing.map().objects());
    let reach = Fixed::from(2.0 * half_span(&setting.pack, &setting.base) + 2.0);
    let has_near = |of: &Object, reach, kind| {
        objects.within(reach, of.position).any(|(_, other)| is_marker(other, kind))
    };
    let bare_starts =
        objects.starts().map(|(.., start)| start).filter(|start| !has_near(start, reach, "base"));
    let halls = objects.landmarks().map(|(_, object)| object).filter(|object| is_marker(object, "base"));
    let mut missing = Vec::new();
    for hall in
        bare_starts.chain(halls).filter(|hall| arena.leads(arena.place_of(hall.position), &arena.exact))
    {
        let base = Base::new(&arena.layout, &setting.pack, &setting.base, hall.position.to_dvec2());
        let mut turned = [0, 45, -45, 90, -90, 135, -135, 180]
            .into_iter()
            .map(|turn| base.facing(hall.yaw + f64::from(turn).into()));
        let fitting = turned.find(|base| do_resources_fit(pathing, base));
        let base = fitting.unwrap_or(base.facing(hall.yaw));
        missing.extend((!is_marker(hall, "base")).then(|| base.hall("Main")));
        if !has_near(hall, reach, "resource") {
            missing.extend(resources_of(&base));
        }
    }
    missing
}

/// Adds objects with their exact copies. Players are numbered around the map.
fn add(setting: &Setting, map: &mut Map, objects: &[Object], seed: Seed) -> Result<(), MapError> {
    let mut copies: Vec<_> = objects.iter().flat_map(|object| setting.arena.exact_twins(object)).collect();
    let bearing =
        |object: &Object| -yaw_of(setting.arena.place_of(object.position) * DVec2::NEG_ONE) + 80.0.into();
    copies.sort_by_key(bearing);
    let mut twinning = Twinning::new(&Symmetry::None.twins(map.layout(), None), seed);
    for mut copy in copies {
        if let ObjectKind::Start(start) = &mut copy.kind {
            start.player = map.objects().starts().count() as u8;
        }
        // The copies of a base on an axis bring the same resources again.
        twinning.place(map, Placement::copy(copy))?;
    }
    Ok(())
}

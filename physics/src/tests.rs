//! Parry's answers against those of the map's own surface.

use highground::Demo;
use highground::glam::{Vec2, Vec3, Vec3Swizzles};
use highground::map::surface::{CellKind, CellShape};
use highground::map::{Lattice, Seed};
use highground::mesh::Chunk;
use highground::prelude::*;
use parry3d::bounding_volume::Aabb;
use parry3d::math::{Pose, Vector};
use parry3d::query::Ray;
use parry3d::shape::{Ball, FeatureId, SharedShape};

use crate::ground::Ground;
use crate::travel;

const RAYS_OF_A_KIND: i32 = 1000;
const RANGE: f32 = 60.0;

/// The two crates use different versions of glam.
fn vector(from: Vec3) -> Vector {
    from.to_array().into()
}

/// How far a ray goes before it meets the front of a shape. As the surface does, it passes through backs.
fn cast(ground: &Ground, origin: Vec3, direction: Vec3) -> f32 {
    let first_front = |(pose, shape): &(Pose, SharedShape)| {
        let ray = Ray::new(vector(origin), vector(direction)).inverse_transform_by(pose);
        // Parry loses a ray that enters a field through its side if rounding puts the entry outside, so each
        // starts within the outline.
        let mut outline = Aabb::new(Vector::splat(-1000.0), Vector::splat(1000.0));
        if let Some(field) = shape.as_heightfield() {
            outline = Aabb::from_half_extents(Vector::ZERO, (field.scale() / 2.0).with_y(1000.0));
        }
        let (mut passed, exit) = outline.clip_ray_parameters(&ray)?;
        while passed <= exit.min(RANGE) {
            let rest = Ray::new(ray.point_at(passed).clamp(outline.mins, outline.maxs), ray.dir);
            let hit = shape.cast_local_ray_and_get_normal(&rest, RANGE - passed, false)?;
            if hit.feature == FeatureId::Face(0) {
                return Some(passed + hit.time_of_impact);
            }
            passed += hit.time_of_impact + 0.001;
        }
        None
    };
    ground.shapes().filter_map(first_front).fold(f32::INFINITY, f32::min)
}

/// How far the manual lets the shapes be from the surface at these points, along each axis.
fn tolerance(map: &Map, points: [Vec3; 2]) -> Vec3 {
    let cells = points
        .into_iter()
        .filter(|at| at.is_finite())
        .flat_map(|at| map.layout().squares_touching(1, at.xz().into()).sites());
    let twists = cells.filter_map(|cell| map.surface().cell(cell)).map(|shape| {
        let climb = if shape.kind == CellKind::Ramp { shape.level_height.to_f32() } else { 0.0 };
        let [a, b, c, d] =
            [0, 1, 2, 3].map(|at| shape.fine[at].to_f32() + f32::from(shape.levels[at].0) * climb);
        (a - b - c + d).abs()
    });
    Vec3::splat(0.005 * map.layout().cell_size.to_f32()).with_y((twists.fold(0.0, f32::max) / 16.0).max(0.04))
}

/// Casts rays at random points of these cells, half of them straight down, and gives how many hit a wall and how
/// many hit nothing.
fn assert_rays_agree(ground: &Ground, map: &Map, is_target: impl Fn(Cell, CellShape) -> bool) -> [usize; 2] {
    let (surface, layout) = (map.surface(), map.layout());
    let cells: Vec<Cell> =
        layout.cells().sites().filter(|&at| is_target(at, surface.cell(at).unwrap())).collect();
    let (mut walls, mut misses) = (0, 0);
    for number in 0..RAYS_OF_A_KIND {
        let random = |part: i32, low, high| Seed::new(1).with(number).with(part).between(low, high) as f32;
        let cell = cells[random(0, 0.0, cells.len() as f64) as usize % cells.len()];
        let offset = Vec2::new(random(1, -0.5, 0.5), random(2, -0.5, 0.5)) * layout.cell_size.to_f32();
        let at = layout.position(Lattice::Texels(1), cell).as_vec2() + offset;
        let [a, b] = [0, 3].map(|corner| surface.vertex_height(cell.corner(corner)).unwrap().to_f64());
        let target = Vec3::new(at.x, random(5, a, b), at.y);
        let along =
            Vec2::from_angle(random(3, 0.0, 6.3)) * if number % 2 == 0 { 0.0 } else { random(4, 0.2, 6.0) };
        let direction = Vec3::new(along.x, -1.0, along.y).normalize();
        let origin = target - direction * 30.0;

        // A ray that grazes an edge can go either way, so the answer must lie among those of its neighbours.
        let distance = |shift: Vec3| {
            surface.raycast(origin + shift, direction, RANGE).map_or(f32::INFINITY, |hit| hit.distance)
        };
        let (found, expected) = (cast(ground, origin, direction), distance(Vec3::ZERO));
        let reach = tolerance(map, [found, expected].map(|distance| origin + direction * distance));
        let shifts = (0..27).map(|index| Vec3::from([1, 3, 9].map(|unit| (index / unit % 3 - 1) as f32)));
        let nearby: Vec<_> = shifts.map(|shift| distance(shift * reach)).collect();
        let point = origin + direction * found;
        let is_on_ground =
            surface.height(point.xz()).is_some_and(|height| (height - point.y).abs() <= reach.y);
        let is_early = !is_on_ground && nearby.iter().all(|&near| found < near - 0.001);
        let is_late = nearby.iter().all(|&far| found > far + 0.001);
        assert!(
            !is_early && !is_late,
            "from {origin} along {direction}, parry gives {found} and not {expected}"
        );
        match surface.raycast(origin, direction, RANGE) {
            Some(hit) => walls += usize::from(hit.is_wall),
            None => misses += 1,
        }
    }
    [walls, misses]
}

fn assert_all_rays_agree(ground: &Ground, map: &Map) {
    assert_rays_agree(ground, map, |_, _| true);
    assert_rays_agree(ground, map, |_, shape| shape.kind == CellKind::Ramp);
    let is_on_border = |index: i32| (index + 1) % Chunk::CELLS < 2;
    assert_rays_agree(ground, map, |cell, _| is_on_border(cell.x) || is_on_border(cell.z));
    let [walls, _] = assert_rays_agree(ground, map, |_, shape| shape.kind == CellKind::Cliff);
    let [_, misses] = assert_rays_agree(ground, map, |_, shape| shape.is_hole);
    assert!(walls > 100 && misses > 500, "only {walls} rays met a wall, and {misses} fell through a hole");
}

#[test]
fn rays_meet_the_shapes_where_they_meet_the_surface_before_and_after_edits() {
    let mut document = Document::new(Demo::Sandbox.map());
    document.apply(&Action::new("ground.hole").at([50.0, 64.0]).at([90.0, 70.0]).radius(4.0)).unwrap();
    let mut ground = Ground::new(document.map());
    assert_all_rays_agree(&ground, document.map());

    let script = r#"{"tool":"height.raise","at":[[110,60],[140,70]],"brush":{"radius":12}}
                    {"tool":"cliff.raise","at":[128,128],"brush":{"radius":14}}
                    {"tool":"cliff.ramp","at":[142,128],"brush":{"radius":5}}
                    {"tool":"ground.hole","at":[128,114]}
                    {"tool":"road.draw","at":[[20,120],[100,135]]}"#;
    Script::parse(script).unwrap().run(&mut document).unwrap();
    ground.update(document.map());
    assert_all_rays_agree(&ground, document.map());

    // Chunks go, and those that stay are no longer square.
    document.apply(&Action::new("map.resize").setting("size", [75, 57])).unwrap();
    ground.update(document.map());
    assert_all_rays_agree(&ground, document.map());
}

#[test]
fn a_ball_lands_on_a_plateau_stops_at_its_wall_and_falls_through_a_hole() {
    let mut document = Document::new(Map::new(Layout::new(64, 64)).unwrap());
    let mut ground = Ground::new(document.map());
    let plateau = Action::new("cliff.raise").at([64.0, 64.0]).radius(12.5).shape(BrushShape::Square);
    for action in [plateau, Action::new("ground.hole").at([20.0, 20.0])] {
        document.apply(&action).unwrap();
    }
    ground.update(document.map());
    let centimetres = |start: [f32; 3], direction| {
        travel(&ground, &Ball::new(0.5), start.into(), direction).map(|metres| (metres * 100.0).round())
    };
    assert_eq!(centimetres([64.0, 10.0, 64.0], Vector::NEG_Y), Some(350.0));
    assert_eq!(centimetres([41.0, 5.0, 64.0], Vector::X), Some(950.0));
    assert_eq!(centimetres([20.0, 10.0, 20.0], Vector::NEG_Y), None);
}

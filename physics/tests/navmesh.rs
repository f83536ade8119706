//! `polyanya` on the exported navmesh, against our own paths.

use highground::Demo;
use highground::exchange::{Export, ExportOptions};
use highground::glam::Vec2;
use highground::map::{Lattice, Seed};
use highground::prelude::*;

const PAIRS: i64 = 60;

/// Read from the OBJ file, as another program would.
fn exported(map: &Map, radius: f32) -> polyanya::Mesh {
    let (folder, mut options) = (tempfile::tempdir().unwrap(), ExportOptions::default());
    options.radius = radius;
    let path = folder.path().join("walkable.obj");
    Export::navmesh(map, &ContentPack::builtin(), &path, &options).unwrap().write().unwrap();
    let text = std::fs::read_to_string(path).unwrap();
    let numbers = |kind| {
        let lines = text.lines().filter_map(move |line| line.strip_prefix(kind));
        lines.map(|line| Vec::from_iter(line.split(' ').map(|word| word.parse::<f32>().unwrap())))
    };
    let vertices = numbers("v ").map(|at| [at[0], at[2]].into()).collect();
    // With Z as its Y, what is counter-clockwise from above is clockwise.
    let triangles = numbers("f ").map(|face| [0, 2, 1].map(|corner| face[corner] as usize - 1)).collect();
    polyanya::Trimesh { vertices, triangles }.try_into().unwrap()
}

/// Gives how many pairs of points are joined, and how many are not.
fn compare(map: &Map, radius: f32) -> [usize; 2] {
    let (mesh, pathing, layout) =
        (exported(map, radius), Pathing::new(map, ContentPack::builtin()), map.layout());
    let fits = |at: Vec2| pathing.has_room(at, radius, Movement::Ground);
    let center =
        |square: Texel| layout.position(Lattice::Texels(layout.pathing_resolution), square).as_vec2();
    let open: Vec<Vec2> = pathing.squares().sites().map(center).filter(|&at| fits(at)).collect();
    // A shortest path grazes corners, and the tip of a wall can lie on one.
    let height_near = |at: Vec2| {
        let nudged =
            [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|way| at + 0.02 * Vec2::from(way));
        nudged.into_iter().filter(|&near| fits(near)).find_map(|near| pathing.walking_height(near))
    };
    let mut counts = [0, 0];
    for pair in 0..PAIRS {
        let [from, to] =
            [0, 1].map(|end| open[Seed::new(7).with(pair).with(end).bits() as usize % open.len()]);
        let ours = pathing.find_path(&PathRequest::new(from, to).radius(radius).allow_partial(false));
        let theirs = mesh.path(
            polyanya::Coords::on_mesh(from.to_array().into()),
            polyanya::Coords::on_mesh(to.to_array().into()),
        );
        assert_eq!(
            theirs.is_some(),
            ours.status == PathStatus::Success,
            "from {from} to {to} at radius {radius}"
        );
        counts[usize::from(theirs.is_none())] += 1;
        let Some(theirs) = theirs else { continue };
        assert!(theirs.length <= ours.grid_length + 0.01, "from {from} to {to}");
        let corners: Vec<Vec2> =
            [from].into_iter().chain(theirs.path.iter().map(|at| at.to_array().into())).collect();
        for leg in corners.windows(2) {
            let steps = (leg[0].distance(leg[1]) * 10.0).ceil().max(1.0);
            let places: Vec<Vec2> =
                (0..=steps as u32).map(|step| leg[0].lerp(leg[1], step as f32 / steps)).collect();
            assert!(places.iter().all(|&at| fits(at)), "from {from} to {to} it leaves the open ground");
            let heights: Vec<f32> = places.iter().map(|&at| height_near(at).unwrap()).collect();
            assert!(
                heights.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 1.0),
                "from {from} to {to} it climbs a wall"
            );
        }
    }
    counts
}

#[test]
fn it_finds_a_way_across_the_demo_maps_wherever_we_do() {
    for demo in Demo::ALL {
        let map = demo.map();
        assert!([0.0, 1.25].iter().all(|&radius| compare(&map, radius)[0] > 20));
    }
}

#[test]
fn it_climbs_a_plateau_only_by_a_ramp_that_is_wide_enough() {
    let mut document = Document::new(Map::new(Layout::new(40, 40)).unwrap());
    document.apply(&Action::new("cliff.raise").at([40.0, 40.0]).radius(26.0)).unwrap();
    assert!(compare(document.map(), 0.0)[1] > 10);
    document.apply(&Action::new("cliff.ramp").at([66.0, 40.0]).radius(4.0)).unwrap();
    assert_eq!(compare(document.map(), 0.0)[1], 0);
    assert!(compare(document.map(), 3.4)[1] > 10);
}

#[test]
fn it_does_not_slip_between_cells_that_touch_only_at_a_corner() {
    let mut map = Map::new(Layout::new(16, 16)).unwrap();
    map.fill(&layers::HOLE, |Cell { x, z }| x == z).unwrap();
    assert!(compare(&map, 0.0).iter().all(|&count| count > 10));
}

//! The shape of the navmesh. `physics/tests/navmesh.rs` finds paths on it with `polyanya`.

use std::collections::HashSet;

use highground::exchange::{Export, ExportOptions};
use highground::glam::{Vec3, Vec3Swizzles};
use highground::map::Lattice;
use highground::prelude::*;

use crate::random::{for_seeds, rich_pack};

#[test]
fn the_triangles_face_up_and_cover_just_the_cells_that_the_unit_fits_in() {
    for_seeds(25, |dice| {
        let (map, folder, mut options) = (dice.map(), tempfile::tempdir().unwrap(), ExportOptions::default());
        let (layout, pathing, path) =
            (*map.layout(), Pathing::new(&map, rich_pack()), folder.path().join("a.obj"));
        let side = layout.cell_size.to_f32() / f32::from(layout.pathing_resolution);
        options.radius = dice.pick(&[0.0, 0.7 * side, 1.6 * side]);
        let fits = |at| pathing.has_room(at, options.radius, Movement::Ground);
        let center =
            |square: Texel| layout.position(Lattice::Texels(layout.pathing_resolution), square).as_vec2();
        let open = pathing.squares().sites().filter(|&square| fits(center(square))).count();
        let export = Export::navmesh(&map, &rich_pack(), &path, &options);
        assert_eq!(export.is_ok(), open > 0);
        let Ok(export) = export else { return };
        export.write().unwrap();

        let text = std::fs::read_to_string(path).unwrap();
        let triples = |kind| {
            let lines = text.lines().filter_map(move |line| line.strip_prefix(kind));
            lines.map(|line| {
                Vec3::from_slice(&Vec::from_iter(line.split(' ').map(|word| word.parse().unwrap())))
            })
        };
        let (vertices, mut area, mut edges) = (Vec::from_iter(triples("v ")), 0.0, HashSet::new());
        for face in triples("f ").map(|face| face.to_array().map(|index| index as usize - 1)) {
            let [a, b, c] = face.map(|index| vertices[index]);
            let (own, middle) = ((b - a).cross(c - a).y / 2.0, (a + b + c) / 3.0);
            assert!(own > 0.4 * side * side && fits(middle.xz()));
            assert!((0..3).all(|corner| edges.insert((face[corner], face[(corner + 1) % 3]))));
            area += f64::from(own / (side * side));
        }
        assert!((area - open as f64).abs() < 0.1, "{area} for {open} cells");
        // An edge with no twin must have no room beyond it, or the mesh is cut where the ground is not.
        for &(from, to) in edges.iter().filter(|(from, to)| !edges.contains(&(*to, *from))) {
            let along = (vertices[to] - vertices[from]).xz().normalize() * side / 2.0;
            assert!(!fits(vertices[from].xz() + along + along.perp()));
        }
    });
}

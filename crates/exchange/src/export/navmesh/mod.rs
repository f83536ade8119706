//! Where a unit can walk, as triangles. They cover exactly the pathing cells that it fits in, so another engine
//! finds a way wherever we do, and nowhere else.

mod rectangles;
mod triangles;

use std::fmt::Write;
use std::path::Path;

use glam::DVec2;
use highground_map::{ContentPack, Lattice, Map, Rect};
use highground_nav::{Movement, Pathing};
use rayon::prelude::*;
use serde_json::json;

use super::Export;
use super::gltf::{Gltf, Primitive};
use crate::error::Cause;
use crate::text;

/// The pathing cells in which a unit fits.
struct Floor {
    pathing: Pathing,
    is_open: Vec<bool>,
    /// Of a pathing cell, in metres.
    side: f64,
}

pub(super) fn make(map: &Map, pack: &ContentPack, path: &Path, radius: f32) -> Result<Export, Cause> {
    let gltf = Gltf::new(path);
    if gltf.is_none() && text::extension(path) != "obj" {
        return Err("a navmesh's name must end in .obj, .glb or .gltf".into());
    }
    let floor = Floor::new(Pathing::new(map, pack.clone()), radius);
    let mesh = triangles::of(&floor, &rectangles::of(&floor));
    if mesh.indices.is_empty() {
        return Err(format!("a unit of radius {radius} m fits nowhere on this map").into());
    }
    let notes = vec![format!("{} triangles, for units of radius {radius} m", mesh.indices.len() / 3)];
    let Some(mut gltf) = gltf else {
        return Ok(Export {
            files: vec![(path.into(), obj(&mesh, radius)?.into())],
            notes,
            ..Export::default()
        });
    };
    let color = json!({"baseColorFactor": [0.1, 0.5, 0.9, 1.0], "metallicFactor": 0.0});
    let material = gltf.add("materials", &json!({"name": "Navmesh", "pbrMetallicRoughness": color}));
    let mesh = gltf.add_mesh("Navmesh", [(&mesh, material)]);
    // Godot makes a navigation mesh of a node whose name ends so.
    let root =
        gltf.add("nodes", &json!({"name": "Walkable-navmesh", "mesh": mesh, "extras": {"radius": radius}}));
    Ok(Export { files: gltf.finish(root)?, notes, ..Export::default() })
}

fn obj(mesh: &Primitive, radius: f32) -> Result<String, std::fmt::Error> {
    let mut text = format!("# Walkable ground for units of radius {radius} m. Metres, Y up.\no Navmesh\n");
    mesh.positions.iter().try_for_each(|[x, y, z]| writeln!(text, "v {x} {y:.3} {z}"))?;
    let mut faces = mesh.indices.as_chunks().0.iter();
    faces.try_for_each(|[a, b, c]| writeln!(text, "f {} {} {}", a + 1, b + 1, c + 1))?;
    Ok(text)
}

impl Floor {
    fn new(pathing: Pathing, radius: f32) -> Self {
        let (layout, [columns, rows]) = (*pathing.map().layout(), pathing.squares().max);
        let center =
            |square: [i32; 2]| layout.position(Lattice::Texels(layout.pathing_resolution), square).as_vec2();
        pathing.prepare(radius, Movement::Ground);
        let fits = |x, z| pathing.has_room(center([x, z]), radius, Movement::Ground);
        let is_open =
            (0..rows).into_par_iter().flat_map_iter(|z| (0..columns).map(move |x| fits(x, z))).collect();
        Self { is_open, side: layout.cell_size.to_f64() / f64::from(layout.pathing_resolution), pathing }
    }

    fn squares(&self) -> Rect {
        self.pathing.squares()
    }

    fn is_open(&self, square: [i32; 2]) -> bool {
        self.squares().contains(square) && self.is_open[self.squares().index(square)]
    }

    /// The four pathing cells that meet at a corner, row by row.
    fn around([x, z]: [i32; 2]) -> [[i32; 2]; 4] {
        [[x - 1, z - 1], [x, z - 1], [x - 1, z], [x, z]]
    }

    /// Where a corner is for a pathing cell that has it. The height is asked just inside, as a wall may touch it.
    fn position(&self, corner: [i32; 2], square: [i32; 2]) -> [f32; 3] {
        let [corner, square] = [corner, square].map(|at| DVec2::from(at.map(f64::from)));
        let inside = corner.lerp(square + 0.5, 0.04) * self.side;
        let height = self.pathing.walking_height(inside.as_vec2());
        let height = height.unwrap_or_else(|| self.pathing.map().surface().footing(inside.into()).to_f32());
        [(corner.x * self.side) as f32, height, (corner.y * self.side) as f32]
    }
}

//! A whole map as a glTF scene: ground with baked textures, cliffs, water, models, collision and markers.

mod bake;
mod collision;
mod ground;
mod landmarks;
mod materials;
mod models;
mod swatch;
mod walls;
mod water;

use std::path::Path;

use highground_content::Library;
use highground_map::{ContentPack, LayerId, Map};
use highground_mesh::Chunk;
use highground_nav::Pathing;
use serde_json::json;

use super::gltf::Gltf;
use super::{Export, ExportOptions};
use crate::error::Cause;

/// About what an object takes, and the least that a cell of the collision mesh does.
const NODE_BYTES: usize = 200;
const COLLISION_BYTES: usize = 24;

pub(super) fn make(
    map: &Map,
    pack: &ContentPack,
    path: &Path,
    options: &ExportOptions,
) -> Result<Export, Cause> {
    let mut gltf = Gltf::new(path).ok_or("a scene's name must end in .glb or .gltf")?;
    let pathing = Pathing::new(map, pack.clone());
    let library = Library::new(pathing.pack().clone());
    let collided_cells = if options.omits_collision { 0 } else { map.layout().cells().area() };
    let other_bytes = NODE_BYTES * map.objects().len() + COLLISION_BYTES * collided_cells;
    // First, since it refuses a map that is too large.
    let ground = ground::add(&mut gltf, map, pack, &library, options.pixels, other_bytes)?;
    let [trees, decor, mut markers] = models::add(&mut gltf, &pathing, &library)?;
    let [starts, other_markers, regions, roads] = landmarks::add(&mut gltf, &pathing);
    markers.extend(other_markers);
    let groups = [
        ("Ground", ground),
        ("Water", water::add(&mut gltf, map, &pack.tileset_of(map).water)?),
        ("Trees", trees),
        ("Decor", decor),
        ("Starts", starts),
        ("Markers", markers),
        ("Regions", regions),
        ("Roads", roads),
        ("Collision", if options.omits_collision { Vec::new() } else { collision::add(&mut gltf, map)? }),
    ];
    let groups = groups.into_iter().filter(|(_, nodes)| !nodes.is_empty());
    let groups: Vec<_> =
        groups.map(|(name, nodes)| gltf.add("nodes", &json!({"name": name, "children": nodes}))).collect();
    let (info, layout) = (map.info(), map.layout());
    let extras = json!({
        "author": info.author,
        "description": info.description,
        "players": info.players,
        "cells": [layout.width, layout.height],
        "cell_size": layout.cell_size,
        "level_height": layout.level_height,
    });
    let mut root = json!({"name": info.name, "extras": extras});
    if !groups.is_empty() {
        root["children"] = groups.into();
    }
    let root = gltf.add("nodes", &root);

    let mut notes: Vec<_> =
        library.problems().iter().map(|problem| format!("{problem}; a stand-in is used")).collect();
    if map.layers().any(|layer| matches!(layer, LayerId::Detail(_))) {
        notes.push("grass and flowers are left out; --as arrays has their density".into());
    }
    Ok(Export { files: gltf.finish(root)?, notes, ..Export::default() })
}

/// Such as `Ground_2_0`, by its column and row.
fn chunk_name(what: &str, map: &Map, chunk: Chunk) -> String {
    let [column, row] = chunk.cells(map.layout()).min.map(|cell| cell / Chunk::CELLS);
    format!("{what}_{column}_{row}")
}

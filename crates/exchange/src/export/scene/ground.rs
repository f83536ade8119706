//! The ground and its walls, a mesh for each chunk.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use glam::Vec2;
use highground_content::Library;
use highground_map::pack::Style;
use highground_map::{ContentPack, Map, Seed};
use highground_mesh::{Chunk, CliffKit, Fineness, GroundDetail, Mesh, blended_mesh, facets_mesh, tiles_mesh};
use rayon::prelude::*;
use serde_json::json;

use super::bake::{Frame, Oven};
use super::materials::{Wrap, add_texture, jpeg, matte};
use super::{chunk_name, walls};
use crate::error::Cause;
use crate::export::gltf::{Gltf, Primitive, check_fits};

/// Unless told otherwise: so many pixels along the map's longer side, but no more than the textures have detail for.
const USUAL_PIXELS: u32 = 4096;
const MOST_PIXELS_PER_METRE: f32 = 32.0;
/// Chunks that are built at once, which bounds the memory beside the file's own.
const BATCH: usize = 64;
/// With more chunks than this, a batch from all over the map first tells whether the scene can fit in a file.
const MANY_CHUNKS: usize = 1024;

/// `other_bytes` is the least that the rest of the scene will take.
pub(super) fn add(
    gltf: &mut Gltf,
    map: &Map,
    pack: &ContentPack,
    library: &Library,
    pixels: Option<u32>,
    other_bytes: usize,
) -> Result<Vec<usize>, Cause> {
    let (layout, tileset) = (map.layout(), pack.tileset_of(map));
    let per_cell = pixels.unwrap_or(USUAL_PIXELS) as f32 / layout.width.max(layout.height) as f32;
    let finest =
        if pixels.is_some() { 256.0 } else { (MOST_PIXELS_PER_METRE * layout.cell_size.to_f32()).min(64.0) };
    // Whole, so that the pixels of neighbouring chunks line up.
    let oven = Oven::new(map, pack, library, per_cell.min(finest).round().max(1.0));
    let kit = (tileset.style == Style::Tiles)
        .then(|| library.cliff_kit(tileset).unwrap_or_else(|| CliffKit::builtin().into()));
    let build = |&chunk: &Chunk| {
        let mesh = match (&kit, tileset.style) {
            (Some(kit), _) => tiles_mesh(map, chunk, kit, false),
            (_, Style::Facets) => facets_mesh(map, chunk, Fineness::Near),
            _ => blended_mesh(map, chunk, Fineness::Near),
        };
        let (cells, frame) = (chunk.cells(layout), oven.frame(chunk.cells(layout)));
        let picture = jpeg(&oven.bake(cells, &mesh), frame.size)?;
        Ok::<_, Cause>((chunk, top(&mesh, frame), picture, walls::of(&mesh, tileset, layout)))
    };

    let all = Vec::from_iter(Chunk::over(layout, layout.cells()));
    if all.len() > MANY_CHUNKS {
        let weigh = |number: usize| {
            let (_, top, picture, walls) = build(&all[Seed::new(number as u64).bits() as usize % all.len()])?;
            Ok::<_, Cause>(picture.len() + walls.values().chain([&top]).map(bytes_of).sum::<usize>())
        };
        let sample = (0..BATCH).into_par_iter().map(weigh).sum::<Result<usize, Cause>>()?;
        check_fits(sample / BATCH * all.len() + other_bytes)?;
    }

    let (mut nodes, mut rock) = (Vec::new(), BTreeMap::new());
    for chunks in all.chunks(BATCH) {
        for (chunk, top, picture, walls) in chunks.par_iter().map(build).collect::<Result<Vec<_>, _>>()? {
            let (name, mut primitives) = (chunk_name("Ground", map, chunk), Vec::new());
            if !top.indices.is_empty() {
                let texture = add_texture(gltf, &name, picture, Wrap::Clamp);
                primitives.push((&top, gltf.add("materials", &matte(&name, Some(texture)))));
            }
            for (&cliff_type, wall) in &walls {
                if let Entry::Vacant(entry) = rock.entry(cliff_type) {
                    entry.insert(walls::add_material(gltf, library, tileset, cliff_type)?);
                }
                primitives.push((wall, rock[&cliff_type]));
            }
            let mesh = gltf.add_mesh(&name, primitives);
            nodes.extend(mesh.map(|mesh| gltf.add("nodes", &json!({"name": name, "mesh": mesh}))));
        }
        gltf.check_size()?;
    }
    Ok(nodes)
}

/// With indices of 16 bits, which do for nearly every chunk.
fn bytes_of(Primitive { positions, normals, tangents, uvs, colors, indices }: &Primitive) -> usize {
    12 * (positions.len() + normals.len() + colors.len())
        + 16 * tangents.len()
        + 8 * uvs.len()
        + 2 * indices.len()
}

/// The triangles that are seen from above, with the baked picture laid over them.
fn top(mesh: &Mesh<GroundDetail>, frame: Frame) -> Primitive {
    let (mut top, mut places) = (Primitive::default(), vec![None; mesh.positions.len()]);
    let is_top = |&index: &u32| matches!(mesh.details[index as usize], GroundDetail::Top { .. });
    for &index in mesh.indices.chunks(3).filter(|corners| corners.iter().all(is_top)).flatten() {
        let place = *places[index as usize].get_or_insert_with(|| {
            let position @ [x, _, z] = mesh.positions[index as usize];
            top.positions.push(position);
            top.normals.push(mesh.normals[index as usize]);
            top.uvs.push(((Vec2::new(x, z) - frame.origin) / frame.extent).into());
            top.positions.len() as u32 - 1
        });
        top.indices.push(place);
    }
    top
}

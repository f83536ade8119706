//! The ground of a chunk as one picture: what the renderer's shader blends, without light or seasons.

use glam::{Vec2, Vec3, Vec4};
use highground_content::Library;
use highground_map::pack::{Style, Tileset};
use highground_map::{ContentPack, Map, Rect, Seed, Weights};
use highground_mesh::{GroundDetail, Mesh, RoadLayers};
use rayon::prelude::*;

use super::materials::srgb;
use super::swatch::Swatch;
use crate::export::paint::Paint;

/// What the ground is baked from.
pub(super) struct Oven<'a> {
    map: &'a Map,
    tileset: &'a Tileset,
    roads: RoadLayers,
    /// One for each ground layer, and then the rock of steep slopes.
    swatches: Vec<Swatch>,
    pixels_per_cell: f32,
}

/// Where a picture lies on the map, in metres, and its pixels across and down.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub origin: Vec2,
    pub extent: Vec2,
    pub size: [u32; 2],
}

impl<'a> Oven<'a> {
    pub(super) fn new(map: &'a Map, pack: &'a ContentPack, library: &Library, pixels_per_cell: f32) -> Self {
        let (tileset, pixels_per_metre) =
            (pack.tileset_of(map), pixels_per_cell / map.layout().cell_size.to_f32());
        let rock = tileset.cliffs.first().map(|cliff| (&cliff.look, cliff.color, false));
        let ground = |number| tileset.layers.get(number).or(tileset.layers.first());
        let looks = (0..tileset.layers.len().clamp(1, Weights::LAYERS)).map(|number| {
            ground(number).map(|layer| (&layer.look, layer.color, layer.surface_kind == "grass"))
        });
        let swatches = Vec::from_iter(looks.chain([rock])).into_par_iter().map(|look| match look {
            None => Swatch::plain([128; 3]),
            Some((_, color, _)) if tileset.style == Style::Facets => Swatch::plain(color),
            Some((look, color, true)) => Swatch::new(library, look, color, pixels_per_metre).calmed(),
            Some((look, color, false)) => Swatch::new(library, look, color, pixels_per_metre),
        });
        Self {
            map,
            tileset,
            roads: RoadLayers::new(pack, tileset),
            swatches: swatches.collect(),
            pixels_per_cell,
        }
    }

    /// It reaches a cell beyond the chunk, as carved rock does, and so that filtering agrees across borders.
    pub(super) fn frame(&self, cells: Rect) -> Frame {
        let (cells, cell_size) = (cells.grown(1), self.map.layout().cell_size.to_f32());
        let count = Vec2::from(cells.size().map(|side| side as f32));
        let size = (count * self.pixels_per_cell).round().max(Vec2::splat(4.0)).as_uvec2().into();
        Frame {
            origin: Vec2::from(cells.min.map(|cell| cell as f32)) * cell_size,
            extent: count * cell_size,
            size,
        }
    }

    pub(super) fn bake(&self, cells: Rect, mesh: &Mesh<GroundDetail>) -> Vec<[u8; 3]> {
        let (frame, paint) = (self.frame(cells), Paint::read(self.map, &self.roads, cells.grown(1)));
        let in_use = paint.layers_in_use() | 1 << self.roads.worn();
        let layers: Vec<usize> = (0..Weights::LAYERS).filter(|layer| in_use >> layer & 1 == 1).collect();
        let (columns, step) =
            (frame.size[0] as usize, frame.extent / Vec2::from(frame.size.map(|side| side as f32)));
        let color = |(index, lie): (usize, Vec3)| {
            let at =
                frame.origin + (Vec2::new((index % columns) as f32, (index / columns) as f32) + 0.5) * step;
            srgb(self.color(at, paint.at(at.as_dvec2()), &layers, lie))
        };
        lie_of_the_land(mesh, frame).into_iter().enumerate().map(color).collect()
    }

    fn color(&self, at: Vec2, mut shares: [f32; Weights::LAYERS], layers: &[usize], lie: Vec3) -> Vec3 {
        let [upness, shelter, wear] = lie.into();
        let is_mottled = self.tileset.style != Style::Facets;
        let [broad, patch, fine] = [(23.0, 1), (17.0, 2), (1.7, 3)]
            .map(|(metres, seed)| if is_mottled { noise(at / metres, seed) } else { 0.0 });
        let patch = 4.0 * patch + 0.3 * fine;

        // Ground is trodden bare on ramps, and thins at the foot of a wall. Stone does not wear.
        let bare = ((wear * 0.8).max(shelter * 0.72) * (1.0 + 0.5 * fine)).clamp(0.0, 1.0);
        let wears =
            |layer: usize| self.tileset.layers.get(layer).is_none_or(|layer| layer.surface_kind != "stone");
        for &layer in layers.iter().filter(|&&layer| bare > 0.0 && layer != self.roads.worn() && wears(layer))
        {
            shares[self.roads.worn()] += shares[layer] * bare;
            shares[layer] *= 1.0 - bare;
        }
        // Where layers meet the taller wins, so grass grows between stones and does not fade over them.
        let (ground, rock) = self.swatches.split_at(self.swatches.len() - 1);
        let (mut sum, mut total, mut strongest) = (Vec4::ZERO, 0.0, 0.0f32);
        for &layer in layers.iter().filter(|&&layer| shares[layer] > 12.0) {
            let (texel, share) =
                (ground.get(layer).unwrap_or(&ground[0]).at(at, patch), shares[layer] / 255.0);
            let weight = (share - 0.04) * (12.0 * (share + 0.95 * texel.w)).exp2();
            (sum, total, strongest) = (sum + texel * weight, total + weight, strongest.max(weight));
        }
        let mut color = sum.truncate() / total * (0.7 + 0.3 * strongest / total);
        color *= 1.0 + broad * Vec3::new(0.2, 0.1, -0.04);

        let rim = smoothstep(0.35, 1.0, -shelter * (1.0 + 0.6 * fine));
        let cover = smoothstep(0.66, 0.82, upness + 0.06 * fine + wear) * (1.0 - 0.75 * rim);
        if cover < 1.0 {
            let rock = rock[0].at(at, patch);
            let lead = cover + 2.0 * cover * (1.0 - cover) * (sum.w / total - rock.w);
            color = rock.truncate().lerp(color, smoothstep(0.4, 0.6, lead));
        }
        color * (1.0 - 0.35 * shelter.max(0.0))
    }
}

/// For each pixel, what the mesh's top has there: how much its normal points up, its shelter and its wear.
fn lie_of_the_land(mesh: &Mesh<GroundDetail>, frame: Frame) -> Vec<Vec3> {
    let (pixels, size) =
        (Rect::new([0, 0], frame.size.map(|side| side as i32)), frame.size.map(|side| side as f32));
    // How far each pixel is outside the triangle that it has its values from, in pixels.
    let (mut lie, mut misses) = (vec![Vec3::X; pixels.area()], vec![1.5f32; pixels.area()]);
    let corner = |&index: &u32| {
        let (index, GroundDetail::Top { shelter, wear, .. }) = (index as usize, mesh.details[index as usize])
        else {
            return None;
        };
        let ([x, _, z], upness) = (mesh.positions[index], mesh.normals[index][1]);
        Some((
            (Vec2::new(x, z) - frame.origin) / frame.extent * Vec2::from(size) - 0.5,
            Vec3::new(upness, shelter, wear),
        ))
    };
    for indices in mesh.indices.as_chunks::<3>().0 {
        let [Some(a), Some(b), Some(c)] = indices.each_ref().map(corner) else { continue };
        let area = (b.0 - a.0).perp_dot(c.0 - a.0);
        if area.abs() < 1e-4 {
            continue;
        }
        let [min, max] =
            [a.0.min(b.0).min(c.0) - 1.0, a.0.max(b.0).max(c.0) + 2.0].map(|at| at.floor().as_ivec2().into());
        let sides = [(b.0, c.0), (c.0, a.0), (a.0, b.0)];
        let heights = Vec3::from(sides.map(|(from, to)| area.abs() / from.distance(to)));
        for pixel @ [x, z] in Rect::new(min, max).intersection(pixels).sites::<[i32; 2]>() {
            let (at, index) = (Vec2::new(x as f32, z as f32), pixels.index(pixel));
            let shares = Vec3::from(sides.map(|(from, to)| (to - from).perp_dot(at - from))) / area;
            let miss = -(shares * heights).min_element();
            if miss < misses[index] {
                let shares = shares.max(Vec3::ZERO) / shares.max(Vec3::ZERO).element_sum();
                (lie[index], misses[index]) = (a.1 * shares.x + b.1 * shares.y + c.1 * shares.z, miss);
            }
        }
    }
    lie
}

pub(super) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let part = ((value - from) / (to - from)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

/// From -1 to 1, in blobs about one across. They are turned off the axes, where they would show as a grid.
fn noise(at: Vec2, seed: u64) -> f32 {
    let at = Vec2::new(0.8, 0.6).rotate(at);
    let (first, part) = (at.floor().as_ivec2(), (at - at.floor()).map(|part| smoothstep(0.0, 1.0, part)));
    let corner = |x: i32, z: i32| {
        Seed::new(seed)
            .with(i64::from(first.x + x) << 32 | i64::from((first.y + z) as u32))
            .between(-1.0, 1.0) as f32
    };
    let row = |z| corner(0, z) * (1.0 - part.x) + corner(1, z) * part.x;
    row(0) * (1.0 - part.y) + row(1) * part.y
}

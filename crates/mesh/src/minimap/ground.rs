//! The colour of the ground and water under a pixel.

use glam::{Vec2, Vec3};
use highground_map::pack::Tileset;
use highground_map::surface::{CellKind, CellShape};
use highground_map::{Cell, LayerId, Level, Map, Rect, Texel, Weights, layers};

const SHALLOW: Vec3 = Vec3::new(92.0, 168.0, 178.0);
const DEEP: Vec3 = Vec3::new(28.0, 78.0, 128.0);
/// Where a pixel is so many cells wide, roads are too thin to see.
const CELLS_WITHOUT_ROADS: f32 = 8.0;

pub(super) struct Ground<'a> {
    map: &'a Map,
    tileset: &'a Tileset,
    colors: [Vec3; Weights::LAYERS],
    /// The sides of a pixel and of a cell, in metres.
    pixel: f32,
    cell_size: f32,
    /// What the last pixel lay on, as the next mostly does too. With the cell goes whether it has no water.
    cell: Option<(Cell, CellShape, bool)>,
    texel: Option<(Texel, Vec3)>,
}

fn rgb(color: [u8; 3]) -> Vec3 {
    color.map(f32::from).into()
}

impl<'a> Ground<'a> {
    pub(super) fn new(map: &'a Map, tileset: &'a Tileset, pixel: f32) -> Self {
        let colors = std::array::from_fn(|layer| {
            rgb(tileset.layers.get(layer).or(tileset.layers.first()).map_or([128; 3], |layer| layer.color))
        });
        let cell_size = map.layout().cell_size.to_f32();
        Self { map, tileset, colors, pixel, cell_size, cell: None, texel: None }
    }

    /// None over a hole.
    pub(super) fn color(&mut self, at: Vec2) -> Option<Vec3> {
        let (surface, in_cells) = (self.map.surface(), at / self.cell_size);
        let cell = Cell { x: in_cells.x as i32, z: in_cells.y as i32 };
        let (shape, is_dry) = self.shape(cell).filter(|(shape, _)| !shape.is_hole)?;
        let (level, normal) = if shape.kind == CellKind::Flat {
            let ([a, b, c, d], part) = (
                shape.fine.map(|height| height.to_f32()),
                in_cells - Vec2::new(cell.x as f32, cell.z as f32),
            );
            let east = (b - a) * (1.0 - part.y) + (d - c) * part.y;
            let south = (c - a) * (1.0 - part.x) + (d - b) * part.x;
            (shape.levels[0], Vec3::new(-east, self.cell_size, -south).normalize())
        } else {
            let level = surface.level(at)?;
            if shape.kind == CellKind::Cliff && self.is_near_wall(at, level) {
                let cliffs = &self.tileset.cliffs;
                let cliff = cliffs.get(usize::from(shape.cliff_type)).or(cliffs.first());
                // In shade, or walls would not stand out from rock and dirt.
                return Some(rgb(cliff.map_or([128; 3], |cliff| cliff.color)) * 0.48);
            }
            (level, surface.normal(at)?)
        };
        // Lit from the north-west, and lighter with each level, as maps are usually drawn.
        let levels_up = (f32::from(level.0) - f32::from(self.map.layout().base_level.0)).clamp(-4.0, 4.0);
        let ground = self.paint(in_cells)? * (1.0 - 0.5 * (normal.x + normal.z) + 0.1 * levels_up);
        let water = if is_dry { None } else { surface.water(at) };
        Some(water.map_or(ground, |wet| {
            ground.lerp(SHALLOW.lerp(DEEP, (wet.depth / 2.0).min(1.0)), (0.5 + wet.depth / 2.0).min(1.0))
        }))
    }

    fn is_near_wall(&self, at: Vec2, level: Level) -> bool {
        let reach = self.pixel.max(0.3 * self.cell_size);
        [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y]
            .iter()
            .any(|&step| self.map.surface().level(at + step * reach).is_some_and(|other| other != level))
    }

    fn shape(&mut self, cell: Cell) -> Option<(CellShape, bool)> {
        if self.cell.is_none_or(|(known, ..)| known != cell) {
            let corners = Rect::new([cell.x, cell.z], [cell.x + 2, cell.z + 2]);
            let is_dry = self.map.is_untouched(&LayerId::Water, corners)
                || self.map.surface().cell_water(cell).is_none();
            self.cell = Some((cell, self.map.surface().cell(cell)?, is_dry));
        }
        self.cell.map(|(_, shape, is_dry)| (shape, is_dry))
    }

    fn paint(&mut self, in_cells: Vec2) -> Option<Vec3> {
        let at = (in_cells * f32::from(self.map.layout().weight_resolution)).as_ivec2();
        let texel = Texel { x: at.x, z: at.y };
        if self.texel.is_none_or(|(known, _)| known != texel) {
            let weights = if self.pixel < CELLS_WITHOUT_ROADS * self.cell_size {
                self.map.surface().weights(texel)
            } else {
                self.map.sample(&layers::WEIGHTS, [texel]).pop()
            };
            let used = weights?.amounts().into_iter().zip(self.colors).filter(|&(amount, _)| amount > 0);
            self.texel = Some((texel, used.map(|(amount, color)| color * f32::from(amount) / 255.0).sum()));
        }
        self.texel.map(|(_, color)| color)
    }
}

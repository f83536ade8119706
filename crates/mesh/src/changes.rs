//! Differences between two maps, as colours on their cells and as a picture.

use std::collections::BTreeMap;

use glam::Vec2;
use highground_map::{Aspect, Cell, ContentPack, Difference, Layout, Map, Rect};

use crate::{Picture, minimap};

const SIDE: i32 = Layout::TILE_CELLS;
/// Between a place and its frame, in pixels.
const FRAME_GAP: f32 = 5.0;

/// Which cells some differences lie in. Where several do, the later [`Aspect`] shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct ChangeMarks {
    tiles: BTreeMap<[i32; 2], [Option<Aspect>; (SIDE * SIDE) as usize]>,
}

impl ChangeMarks {
    /// Each aspect that has a place, with words for it and its sRGB colour, and that colour's name.
    pub const LEGEND: [(Aspect, &str, [u8; 3], &str); 5] = [
        (Aspect::Ground, "ground", [255, 128, 32], "orange"),
        (Aspect::Water, "water", [48, 190, 255], "blue"),
        (Aspect::Paint, "paint", [255, 232, 64], "yellow"),
        (Aspect::Objects, "objects", [255, 64, 200], "pink"),
        (Aspect::Rules, "pathing", [150, 110, 255], "violet"),
    ];

    /// Of these differences.
    pub fn new(differences: &[Difference]) -> Self {
        let mut tiles = BTreeMap::new();
        for difference in differences {
            let mut cells = difference.cells().map(locate).peekable();
            while let Some(&(tile, _)) = cells.peek() {
                let marks = tiles.entry(tile).or_insert([None; _]);
                while let Some((_, index)) = cells.next_if(|(next, _)| *next == tile) {
                    marks[index] = Some(difference.aspect).max(marks[index]);
                }
            }
        }
        Self { tiles }
    }

    /// The sRGB colour of a cell, if it differs.
    pub fn color(&self, cell: Cell) -> Option<[u8; 3]> {
        let (tile, index) = locate(cell);
        color_of(self.tiles.get(&tile)?[index]?)
    }

    /// Rectangles around the cells whose colour may not be that of `other`.
    pub fn differing_from<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Rect> + 'a {
        let changed = self.tiles.iter().filter(|(tile, marks)| other.tiles.get(*tile) != Some(marks));
        let gone = other.tiles.iter().filter(|(tile, _)| !self.tiles.contains_key(*tile));
        changed.chain(gone).map(|(tile, _)| Rect::of(*tile).finer(SIDE))
    }
}

fn locate(Cell { x, z }: Cell) -> ([i32; 2], usize) {
    ([x, z].map(|index| index.div_euclid(SIDE)), (z.rem_euclid(SIDE) * SIDE + x.rem_euclid(SIDE)) as usize)
}

fn color_of(aspect: Aspect) -> Option<[u8; 3]> {
    ChangeMarks::LEGEND.iter().find(|(other, ..)| *other == aspect).map(|(_, _, color, _)| *color)
}

/// A dim [`minimap`] of all of a map, with each difference in its colour and in a frame, so that the smallest shows.
pub fn difference_picture(map: &Map, pack: &ContentPack, differences: &[Difference], size: u32) -> Picture {
    let mut whole = map.clone();
    // A map without bounds is always valid.
    _ = whole.edit_info(|info| info.playable = None);
    let mut picture = minimap(&whole, pack, size);
    let grid = Rect::new([0, 0], [picture.width as i32, picture.height as i32]);
    let (layout, marks) = (map.layout(), ChangeMarks::new(differences));
    let pixels_per_metre = Vec2::new(picture.width as f32, picture.height as f32) / layout.extent().to_vec2();
    let pixels_per_cell = pixels_per_metre * layout.cell_size.to_f32();
    for (pixel, [x, z]) in picture.pixels.iter_mut().zip(grid.sites::<[i32; 2]>()) {
        let cell = ((Vec2::new(x as f32, z as f32) + 0.5) / pixels_per_cell).as_ivec2();
        let grey = pixel[..3].iter().map(|&part| u32::from(part)).sum::<u32>() / 3;
        let mark = marks.color(Cell { x: cell.x, z: cell.y });
        for part in 0..3 {
            pixel[part] = match mark {
                Some(color) => (u32::from(color[part]) * (150 + grey.min(150)) / 300) as u8,
                None => ((u32::from(pixel[part]) + grey) / 3) as u8,
            };
        }
        pixel[3] = 255;
    }
    for difference in differences {
        let Some(([min, max], [red, green, blue])) = difference.area.zip(color_of(difference.aspect)) else {
            continue;
        };
        let corner = |at: Vec2, outward: f32| {
            grid.clamp(
                (at * pixels_per_metre + outward * (pixels_per_cell + FRAME_GAP)).as_ivec2().to_array(),
            )
        };
        let [[west, north], [east, south]] = [corner(min.to_vec2(), -1.0), corner(max.to_vec2(), 1.0)];
        let across = (west..=east).flat_map(|x| [[x, north], [x, south]]);
        for site in across.chain((north..=south).flat_map(|z| [[west, z], [east, z]])) {
            picture.pixels[grid.index(site)] = [red, green, blue, 255];
        }
    }
    picture
}

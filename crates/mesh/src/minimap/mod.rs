//! The map seen from above, north up.

mod ground;

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};
use std::thread;

use glam::{DVec2, IVec2, Vec2};
use highground_map::pack::Tileset;
use highground_map::{ContentPack, Fixed, Map, Object, ObjectKind, Patch, Rect};

use self::ground::Ground;

const TREE: [u8; 3] = [38, 84, 44];
const BRIDGE: [u8; 3] = [168, 150, 122];
const RESOURCE: [u8; 3] = [255, 214, 64];
const OUTLINE: [u8; 3] = [58, 42, 16];
/// In metres.
const TREE_RADIUS: f32 = 1.4;
/// The side of the squares of pixels that are redrawn together.
const BLOCK: i32 = 8;
/// Fewer than this are drawn sooner than another thread starts.
const PIXELS_FOR_THREADS: usize = 128 * 128;

/// A picture in sRGB with alpha, row by row from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
    /// Red, green, blue and alpha.
    pub pixels: Vec<[u8; 4]>,
}

/// The sRGB colour that stands for a player, counted from 0.
pub fn player_color(player: u8) -> [u8; 3] {
    const COLORS: [u32; 16] = [
        0xe6392f, 0x2f6fed, 0x22c7b8, 0x9146d8, 0xf5d72e, 0xf58a22, 0x49c936, 0xee6fb7, 0xa8adb3, 0x8cc8f5,
        0x17714f, 0x7a4a21, 0x8f1d2c, 0x1c2f8f, 0xf2efe4, 0x2b2b30,
    ];
    let [_, red, green, blue] = COLORS[usize::from(player) % COLORS.len()].to_be_bytes();
    [red, green, blue]
}

/// The playable part of a map, with its longer side `size` pixels long (1 to 16,384). Holes are transparent.
///
/// ```
/// use highground_map::{ContentPack, Layout, Map};
///
/// let (map, pack) = (Map::new(Layout::new(64, 32))?, ContentPack::builtin());
/// let picture = highground_mesh::minimap(&map, &pack, 128);
/// assert_eq!((picture.width, picture.height), (128, 64));
/// assert_eq!(picture.pixels[0][..3], pack.tileset_of(&map).layers[0].color);
/// # Ok::<(), highground_map::MapError>(())
/// ```
pub fn minimap(map: &Map, pack: &ContentPack, size: u32) -> Picture {
    let sheet = Sheet::new(map, size);
    let mut pixels = vec![[0; 4]; sheet.grid.area()];
    sheet.draw(map, pack, &mut pixels, std::iter::once(sheet.grid));
    let [width, height] = sheet.grid.size().map(|side| side as u32);
    Picture { width, height, pixels }
}

impl Picture {
    /// Makes the [`minimap`] of `before` that of `after`, with the same pack and size. Only what differs is drawn.
    pub fn update_minimap(&mut self, before: &Map, after: &Map, pack: &ContentPack) {
        let (patch, size) = (Patch::between(before, after), self.width.max(self.height));
        let sheet = Sheet::new(after, size);
        let setup = |map: &Map| (map.playable(), map.info().tileset.clone());
        if patch.replaces_map() || setup(before) != setup(after) || self.pixels.len() != sheet.grid.area() {
            *self = minimap(after, pack, size);
            return;
        }
        let (mut stale, cell_size) = (BTreeSet::<[i32; 2]>::new(), after.layout().cell_size.to_f32());
        let mut mark = |pixels: Rect| stale.extend(pixels.coarser(BLOCK).sites::<[i32; 2]>());
        for (_, cells) in patch.changed_surface(after) {
            // A pixel looks for walls as far as the next one, or a part of a cell.
            let [min, max] = [cells.min, cells.max].map(|corner| IVec2::from(corner).as_vec2() * cell_size);
            mark(sheet.around(min, max, cell_size + sheet.pixel.x));
        }
        for object in patch.changed_objects().flat_map(|(_, before, after)| [before, after]).flatten() {
            sheet.discs(object, pack, |center, radius, _| mark(sheet.around(center, center, radius)));
        }
        let blocks = stale.into_iter().map(|block| Rect::of(block).finer(BLOCK).intersection(sheet.grid));
        sheet.draw(after, pack, &mut self.pixels, blocks);
    }
}

/// How the pixels lie on the map. Lengths are in metres.
struct Sheet {
    grid: Rect,
    origin: Vec2,
    extent: Vec2,
    pixel: Vec2,
}

impl Sheet {
    fn new(map: &Map, size: u32) -> Self {
        let (cells, cell_size) = (map.playable(), map.layout().cell_size.to_f32());
        let origin = Vec2::from(cells.min.map(|cell| cell as f32)) * cell_size;
        let extent = Vec2::from(cells.size().map(|side| side as f32)) * cell_size;
        let counts = (extent * size.clamp(1, 16_384) as f32 / extent.max_element()).round().max(Vec2::ONE);
        Self { grid: Rect::new([0, 0], counts.as_ivec2().into()), origin, extent, pixel: extent / counts }
    }

    fn center_of(&self, at: [i32; 2]) -> Vec2 {
        self.origin + (IVec2::from(at).as_vec2() + 0.5) * self.pixel
    }

    /// The pixels within reach of the rectangle between two corners.
    fn around(&self, min: Vec2, max: Vec2, reach: f32) -> Rect {
        let [min, max] = [min - reach, max + (reach + self.pixel.x)]
            .map(|corner| ((corner - self.origin) / self.pixel).floor().as_ivec2().into());
        Rect::new(min, max).intersection(self.grid)
    }

    /// Draws these parts afresh.
    fn draw(&self, map: &Map, pack: &ContentPack, pixels: &mut [[u8; 4]], parts: impl Iterator<Item = Rect>) {
        let (tileset, objects) = (pack.tileset_of(map), map.objects());
        let decks = pack.prototypes.values().filter_map(|prototype| prototype.deck);
        let widest =
            decks.map(|deck| deck.half_size[0].max(deck.half_size[1]).to_f32()).fold(TREE_RADIUS, f32::max);
        let reach = 2.0 * widest * objects.scale_bound().to_f32();
        for part in parts {
            self.draw_ground(map, tileset, pixels, part);
            // Any area lists its objects in the same order, so they overlap alike however the picture is cut up.
            let near = objects.in_area(self.center_of(part.min) - reach, self.center_of(part.max) + reach);
            for (_, object) in near.filter(|(_, object)| object.prototype().is_some()) {
                self.paint(object, pack, pixels, part);
            }
        }
        let markers = objects.landmarks().filter(|(_, object)| matches!(object.kind, ObjectKind::Marker(_)));
        for (_, object) in markers.chain(objects.starts().map(|(_, id, start)| (id, start))) {
            self.paint(object, pack, pixels, self.grid);
        }
    }

    /// In bands of rows, which all cores take in turn.
    fn draw_ground(&self, map: &Map, tileset: &Tileset, pixels: &mut [[u8; 4]], part: Rect) {
        let width = self.grid.size()[0];
        let rows = &mut pixels[part.min[1] as usize * width..part.max[1] as usize * width];
        let bands = Mutex::new(rows.chunks_mut(BLOCK as usize * width).enumerate());
        let next_band = || bands.lock().unwrap_or_else(PoisonError::into_inner).next();
        let draw_bands = || {
            let mut ground = Ground::new(map, tileset, self.pixel.x);
            while let Some((number, band)) = next_band() {
                let top = part.min[1] + number as i32 * BLOCK;
                // Down each column, so that the next pixel is mostly in the same tile of the map.
                for x in part.min[0]..part.max[0] {
                    for (row, z) in band.chunks_mut(width).zip(top..) {
                        let color = ground.color(self.center_of([x, z]));
                        row[x as usize] =
                            color.map_or([0; 4], |color| opaque(color.to_array().map(|part| part as u8)));
                    }
                }
            }
        };
        if part.area() < PIXELS_FOR_THREADS {
            return draw_bands();
        }
        thread::scope(|scope| {
            for _ in 1..thread::available_parallelism().map_or(1, usize::from) {
                // Those that do start take all the bands between them.
                _ = thread::Builder::new().spawn_scoped(scope, draw_bands);
            }
            draw_bands();
        });
    }

    fn paint(&self, object: &Object, pack: &ContentPack, pixels: &mut [[u8; 4]], part: Rect) {
        self.discs(object, pack, |center, radius, color| {
            for at in self.around(center, center, radius).intersection(part).sites() {
                if self.center_of(at).distance(center) <= radius {
                    pixels[self.grid.index(at)] = opaque(color);
                }
            }
        });
    }

    /// Gives the centre, radius and colour of each disc that an object is drawn with, from the bottom up.
    fn discs(&self, object: &Object, pack: &ContentPack, mut disc: impl FnMut(Vec2, f32, [u8; 3])) {
        let (at, pixel) = (object.position.to_vec2(), self.pixel.x);
        match &object.kind {
            ObjectKind::Tree(tree) => {
                let color =
                    [0, 1, 2].map(|part| (u16::from(TREE[part]) * u16::from(tree.tint[part]) / 255) as u8);
                disc(at, TREE_RADIUS * tree.scale.to_f32(), color);
            }
            ObjectKind::Marker(marker) if marker.kind == "resource" => {
                let radius = pack
                    .footprint_of(object)
                    .map_or(1.0, |footprint| 0.65 * footprint.shape.reach().to_f32());
                disc(at, radius.max(pixel) + pixel, OUTLINE);
                disc(at, radius.max(pixel), RESOURCE);
            }
            ObjectKind::Start(start) => {
                let radius = (self.extent.max_element() / 64.0).max(2.0 * pixel);
                disc(at, radius * 1.3, [255; 3]);
                disc(at, radius, player_color(start.player));
            }
            _ => {
                let Some(deck) = object.prototype().and_then(|id| pack.prototype(id)?.1.deck) else { return };
                let [across, _, along] = object.scale().map(Fixed::to_f32);
                let radius = deck.half_size[0].to_f32() * across;
                let end = object.yaw.turn(DVec2::Y).as_vec2()
                    * (deck.half_size[1].to_f32() * along - radius).max(0.0);
                (-16..=16).for_each(|step| disc(at + end * step as f32 / 16.0, radius, BRIDGE));
            }
        }
    }
}

fn opaque([red, green, blue]: [u8; 3]) -> [u8; 4] {
    [red, green, blue, 255]
}

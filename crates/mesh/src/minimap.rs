//! The map seen from above, north up.

use glam::{DVec2, Vec2, Vec3};
use highground_map::pack::Tileset;
use highground_map::surface::CellKind;
use highground_map::{Cell, ContentPack, Fixed, Map, ObjectKind, Rect, Texel};

const SHALLOW: Vec3 = Vec3::new(92.0, 168.0, 178.0);
const DEEP: Vec3 = Vec3::new(28.0, 78.0, 128.0);
const TREE: [u8; 3] = [38, 84, 44];
const BRIDGE: [u8; 3] = [168, 150, 122];
const RESOURCE: [u8; 3] = [255, 214, 64];
const OUTLINE: [u8; 3] = [58, 42, 16];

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
pub fn minimap(map: &Map, pack: &ContentPack, size: u32) -> Picture {
    let (cells, cell_size) = (map.playable(), map.layout().cell_size.to_f32());
    let origin = Vec2::from(cells.min.map(|cell| cell as f32)) * cell_size;
    let extent = Vec2::from(cells.size().map(|side| side as f32)) * cell_size;
    let counts = (extent * size.clamp(1, 16_384) as f32 / extent.max_element()).round().max(Vec2::ONE);
    let (grid, pixel) = (Rect::new([0, 0], counts.as_ivec2().into()), extent / counts);
    let center_of = |[x, z]: [i32; 2]| origin + (Vec2::new(x as f32, z as f32) + 0.5) * pixel;

    let tileset = pack.tileset_of(map);
    let color_at = |at| {
        ground_color(map, tileset, center_of(at), pixel.x)
            .map(|color| opaque(color.to_array().map(|part| part as u8)))
    };
    let mut pixels: Vec<_> = grid.sites().map(|at| color_at(at).unwrap_or_default()).collect();
    let mut disc = |center: Vec2, radius: f32, color: [u8; 3]| {
        let [min, max] = [-radius, radius + pixel.x]
            .map(|reach| ((center + reach - origin) / pixel).floor().as_ivec2().into());
        for at in Rect::new(min, max)
            .intersection(grid)
            .sites()
            .filter(|&at| center_of(at).distance(center) <= radius)
        {
            pixels[grid.index(at)] = opaque(color);
        }
    };
    for (_, object) in map.objects().iter() {
        if let ObjectKind::Tree(tree) = &object.kind {
            let color =
                [0, 1, 2].map(|part| (u16::from(TREE[part]) * u16::from(tree.tint[part]) / 255) as u8);
            disc(object.position.into(), 1.4 * tree.scale.to_f32(), color);
        } else if let Some(deck) = object.prototype().and_then(|id| pack.prototype(id)?.1.deck) {
            let [across, _, along] = object.scale().map(Fixed::to_f32);
            let radius = deck.half_size[0].to_f32() * across;
            let end =
                object.yaw.turn(DVec2::Y).as_vec2() * (deck.half_size[1].to_f32() * along - radius).max(0.0);
            (-16..=16)
                .for_each(|step| disc(object.position.to_vec2() + end * step as f32 / 16.0, radius, BRIDGE));
        }
    }
    for (_, object) in map.objects().landmarks() {
        if matches!(&object.kind, ObjectKind::Marker(marker) if marker.kind == "resource") {
            let radius =
                pack.footprint_of(object).map_or(1.0, |footprint| 0.65 * footprint.shape.reach().to_f32());
            disc(object.position.into(), radius.max(pixel.x) + pixel.x, OUTLINE);
            disc(object.position.into(), radius.max(pixel.x), RESOURCE);
        }
    }
    let radius = (extent.max_element() / 64.0).max(2.0 * pixel.x);
    for (player, _, start) in map.objects().starts() {
        disc(start.position.into(), radius * 1.3, [255; 3]);
        disc(start.position.into(), radius, player_color(player));
    }
    Picture { width: counts.x as u32, height: counts.y as u32, pixels }
}

fn opaque([red, green, blue]: [u8; 3]) -> [u8; 4] {
    [red, green, blue, 255]
}

fn ground_color(map: &Map, tileset: &Tileset, at: Vec2, pixel: f32) -> Option<Vec3> {
    let (surface, layout) = (map.surface(), map.layout());
    let level = surface.level(at)?;
    let rgb = |color: [u8; 3]| Vec3::from(color.map(f32::from));
    let in_cells = at / layout.cell_size.to_f32();
    let shape = surface.cell(Cell { x: in_cells.x as i32, z: in_cells.y as i32 })?;
    let reach = pixel.max(0.3 * layout.cell_size.to_f32());
    let is_near_wall = || {
        [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y]
            .iter()
            .any(|&step| surface.level(at + step * reach).is_some_and(|other| other != level))
    };
    if shape.kind == CellKind::Cliff && is_near_wall() {
        let cliff = tileset.cliffs.get(usize::from(shape.cliff_type)).or(tileset.cliffs.first());
        // In shade, or walls would not stand out from rock and dirt.
        return Some(rgb(cliff.map_or([128; 3], |cliff| cliff.color)) * 0.48);
    }

    let texel = (in_cells * f32::from(layout.weight_resolution)).as_ivec2();
    let amounts = surface.weights(Texel { x: texel.x, z: texel.y })?.amounts();
    let layer_color = |layer: usize| {
        tileset.layers.get(layer).or(tileset.layers.first()).map_or([128; 3], |layer| layer.color)
    };
    let used = amounts.into_iter().enumerate().filter(|&(_, amount)| amount > 0);
    let paint: Vec3 = used.map(|(layer, amount)| rgb(layer_color(layer)) * f32::from(amount) / 255.0).sum();
    // Lit from the north-west, and lighter with each level, as maps are usually drawn.
    let normal = surface.normal(at)?;
    let levels_up = (f32::from(level.0) - f32::from(layout.base_level.0)).clamp(-4.0, 4.0);
    let ground = paint * (1.0 - 0.5 * (normal.x + normal.z) + 0.1 * levels_up);
    Some(match surface.water(at) {
        Some(wet) => {
            ground.lerp(SHALLOW.lerp(DEEP, (wet.depth / 2.0).min(1.0)), (0.5 + wet.depth / 2.0).min(1.0))
        }
        None => ground,
    })
}

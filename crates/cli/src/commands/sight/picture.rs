//! One viewer's sight, drawn on the minimap.

use highground::glam::Vec2;
use highground::map::{Lattice, Rect};
use highground::mesh::{Picture, minimap};
use highground::prelude::*;

const VIEWER: [u8; 4] = [255, 214, 0, 255];
const VISIBLE_POINT: [u8; 4] = [255, 255, 255, 255];
const HIDDEN_POINT: [u8; 4] = [255, 64, 160, 255];
const BLOCKING_DECOR: [u8; 4] = [150, 150, 150, 255];
const OUTLINE: [u8; 4] = [0, 0, 0, 255];

pub struct SightPicture {
    pub picture: Picture,
    grid: Rect,
    /// The north-west corner and the size of a pixel, in metres.
    origin: Vec2,
    pixel: Vec2,
}

impl SightPicture {
    /// Dark where the viewer does not see, with its range as a ring, and a dot for it and each point asked about.
    pub fn draw(pathing: &Pathing, fog: &Fog, viewer: Viewer, asked: &[Vec2], size: u32) -> Self {
        let (map, playable) = (pathing.map(), pathing.map().playable());
        let picture = minimap(map, pathing.pack(), size);
        let grid = Rect::new([0, 0], [picture.width as i32, picture.height as i32]);
        let [origin, end] =
            [playable.min, playable.max].map(|at| map.layout().position(Lattice::Vertices, at).as_vec2());
        let pixel = (end - origin) / Vec2::new(picture.width as f32, picture.height as f32);
        let mut this = Self { picture, grid, origin, pixel };

        // The minimap shows trees but no decor, whose shadows would seem to have no cause.
        for (_, object) in map.objects().iter() {
            if let ObjectKind::Decor(decor) = &object.kind
                && !decor.ignores_pathing
                && pathing.pack().prototype(&decor.prototype).is_some_and(|(_, of)| of.blocks_sight)
            {
                this.dot(object.position.into(), decor.scale[0].to_f32(), BLOCKING_DECOR);
            }
        }
        for site in grid.sites() {
            let at = this.center_of(site);
            let color = &mut this.picture.pixels[grid.index(site)];
            if (at.distance(viewer.at) - viewer.radius).abs() < 0.6 * pixel.x {
                *color = VIEWER;
            } else if !fog.is_visible(viewer.team, at) {
                *color = fogged(*color);
            }
        }
        let radius = (size as f32 / 256.0).max(1.0) * pixel.x;
        for &at in asked {
            this.dot(at, radius, if fog.is_visible(viewer.team, at) { VISIBLE_POINT } else { HIDDEN_POINT });
        }
        this.dot(viewer.at, 1.25 * radius, VIEWER);
        this
    }

    fn center_of(&self, [x, z]: [i32; 2]) -> Vec2 {
        self.origin + (Vec2::new(x as f32, z as f32) + 0.5) * self.pixel
    }

    fn dot(&mut self, center: Vec2, radius: f32, color: [u8; 4]) {
        let outer = radius + self.pixel.x;
        let [min, max] = [-outer, outer]
            .map(|reach| ((center + reach - self.origin) / self.pixel).floor().as_ivec2().into());
        for site in Rect::new(min, max).grown(1).intersection(self.grid).sites() {
            let distance = self.center_of(site).distance(center);
            if distance <= outer {
                self.picture.pixels[self.grid.index(site)] = if distance <= radius { color } else { OUTLINE };
            }
        }
    }
}

/// Dark and a little blue, but with enough left to read the map by.
fn fogged([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    [red / 3, green / 3, blue / 3 + 16, alpha]
}

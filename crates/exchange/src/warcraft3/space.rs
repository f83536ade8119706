//! From the game's units, with +Y north and +Z up, to our metres.

use highground_map::{Angle, Fixed, Layout, Level, Point};

use super::files::Terrain;

/// The side of a cell, and the height of a level.
const UNITS: f64 = 128.0;
/// The level at the game's zero.
const BASE_LEVEL: u8 = 2;

pub(super) struct Space {
    pub layout: Layout,
    north_west: [f64; 2],
}

impl Space {
    /// `layout` gives the scale and the resolutions.
    pub(super) fn new(terrain: &Terrain, mut layout: Layout) -> Self {
        [layout.width, layout.height] = terrain.cells();
        (layout.base_level, layout.top_level) = (Level(BASE_LEVEL), layout.top_level.max(Level(15)));
        let [west, south] = terrain.origin;
        Self { layout, north_west: [west, south + f64::from(layout.height) * UNITS] }
    }

    /// None if it is off the map.
    pub(super) fn point(&self, [x, y, _]: [f64; 3]) -> Option<Point> {
        let metres = self.layout.cell_size.to_f64() / UNITS;
        let point = Point::new((x - self.north_west[0]) * metres, (self.north_west[1] - y) * metres);
        self.layout.contains(point).then_some(point)
    }

    pub(super) fn rise(&self, units: f64) -> Fixed {
        (units / UNITS * self.layout.level_height.to_f64()).into()
    }

    pub(super) fn height(&self, units: f64) -> Fixed {
        self.rise(units + f64::from(BASE_LEVEL) * UNITS)
    }

    /// What models are scaled by, which are made for cells of 2 m.
    pub(super) fn model_scale(&self) -> f64 {
        self.layout.cell_size.to_f64() / 2.0
    }

    pub(super) fn yaw(radians_from_east: f64) -> Angle {
        (radians_from_east.to_degrees() + 90.0).into()
    }
}

//! The flags that slope, water and holes give a pathing cell, judged at its centre.

use highground_map::pack::Tileset;
use highground_map::surface::{CellKind, CellShape, CellWater, InCell};
use highground_map::{Cell, Fixed, LayerId, Map, Rect, Site, Texel, Water, layers};

use crate::Flags;

/// The map's rules, scaled to compare with the surface's exact results at the centres of pathing cells.
pub(super) struct Terrain {
    resolution: i32,
    /// Squares of the greatest rise.
    walk_rise: i128,
    build_rise: i128,
    /// The lesser of them, not scaled.
    gentle_rise: i64,
    shallow_depth: i64,
    build_in_shallows: bool,
}

impl Terrain {
    pub(super) fn new(map: &Map, tileset: &Tileset) -> Self {
        let (layout, rules) = (map.layout(), map.rules());
        let resolution = i32::from(layout.pathing_resolution);
        let scale = InCell::new(0, 0, 2 * resolution).scale();
        let greatest_rise = |degrees: Fixed| {
            let rise =
                libm::tan(degrees.to_f64().to_radians()) * f64::from(layout.cell_size.raw()) * scale as f64;
            // The nudge lets a slope of exactly the limit pass, though its tangent was rounded down.
            (rise * rise * (1.0 + 1e-12)) as i128
        };
        Self {
            resolution,
            walk_rise: greatest_rise(rules.walk_slope),
            build_rise: greatest_rise(rules.build_slope),
            gentle_rise: (greatest_rise(rules.walk_slope.min(rules.build_slope)) / i128::from(scale).pow(2))
                .min(i64::MAX.into()) as i64,
            shallow_depth: i64::from(tileset.shallow_depth.raw()) * scale,
            build_in_shallows: rules.build_in_shallows,
        }
    }

    /// Visits the pathing cells of `area`, which is on the map, with their flags. It may skip those of gentle, dry ground.
    pub(super) fn judge(&self, map: &Map, area: Rect, mut visit: impl FnMut(Texel, Flags)) {
        let cells = area.coarser(self.resolution);
        let vertices = Rect::new(cells.min, cells.max.offset(1, 1));
        let mut water = Vec::new();
        if !map.is_untouched(&LayerId::Water, vertices) {
            water.resize(vertices.area(), Water::Dry);
            map.read(&layers::WATER, vertices, |vertex, value| water[vertices.index(vertex)] = value);
        }
        for cell in cells.sites::<Cell>() {
            let Some(shape) = map.surface().cell(cell) else { continue };
            let (north, south) = (vertices.index(cell), vertices.index(cell.offset(0, 1)));
            let corners = || [water[north], water[north + 1], water[south], water[south + 1]];
            let water = if water.is_empty() { None } else { CellWater::new(corners()) };
            let squares = Rect::of(cell).finer(self.resolution);
            // Gentle, dry ground is most of a map.
            if shape.kind != CellKind::Ramp && water.is_none() && !shape.is_hole && self.is_gentle(&shape) {
                continue;
            }
            for square in squares.intersection(area).sites::<Texel>() {
                let [east, south] =
                    [square.x - squares.min[0], square.z - squares.min[1]].map(|index| 2 * index + 1);
                visit(square, self.flags(&shape, water, InCell::new(east, south, 2 * self.resolution)));
            }
        }
    }

    /// A quick test that no place in a cell without a ramp is too steep for anything.
    #[inline]
    fn is_gentle(&self, shape: &CellShape) -> bool {
        let [a, b, c, d] = shape.fine;
        let steepest = |one: Fixed, other: Fixed| i64::from(one.abs().max(other.abs()).raw()).pow(2);
        steepest(b - a, d - c) + steepest(c - a, d - b) <= self.gentle_rise
    }

    /// Whether all of a cell lies so deep that ships pass over its walls.
    pub(super) fn is_sunken(&self, map: &Map, cell: Cell) -> bool {
        let corners = [0, 1, 2, 3].map(|corner| cell.corner(corner));
        let top = corners.into_iter().filter_map(|vertex| map.surface().vertex_height(vertex)).max();
        let scale = InCell::new(0, 0, 2 * self.resolution).scale();
        corners.into_iter().all(|vertex| match (map.get(&layers::WATER, vertex), top) {
            (Some(Water::At(surface)), Some(top)) => {
                i64::from((surface - top).raw()) * scale > self.shallow_depth
            }
            _ => false,
        })
    }

    #[inline]
    fn flags(&self, shape: &CellShape, water: Option<CellWater>, center: InCell) -> Flags {
        if shape.is_hole {
            return Flags::FLYABLE;
        }
        let squared = |[east, south]: [i64; 2]| {
            i128::from(east) * i128::from(east) + i128::from(south) * i128::from(south)
        };
        let mut rise = squared(shape.exact_rise(center));
        if shape.is_valid_ramp() {
            // Its climb is free. In a long ramp fine height takes most of that climb back, which must not count against it.
            rise = rise.min(squared(shape.exact_fine_rise(center)));
        }
        let surface = water.and_then(|water| water.exact_height(center));
        let depth = surface.map_or(0, |surface| surface - shape.exact_height(center));
        let (steep, wet) = (rise > self.walk_rise, depth > 0);
        let deep = wet && depth > self.shallow_depth;
        let walkable = !steep && !deep;
        let buildable = walkable
            && rise <= self.build_rise
            && shape.kind != CellKind::Ramp
            && (!wet || self.build_in_shallows);
        Flags::FLYABLE
            | Flags::WALKABLE.when(walkable)
            | Flags::BUILDABLE.when(buildable)
            | Flags::STEEP.when(steep)
            | Flags::SHALLOW.when(wet && !deep)
            | (Flags::DEEP | Flags::SAILABLE).when(deep)
    }
}

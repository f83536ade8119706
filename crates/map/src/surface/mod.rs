//! The one surface of a map. Meshes, picking, pathing and exports all read it, so what is drawn is what
//! units walk on.

mod cache;
mod height;
mod ray;
mod shape;
mod world;

pub(crate) use cache::ShapeCache;
use glam::{DVec2, Vec2, Vec3};
pub use ray::Hit;
pub use shape::{CellKind, CellShape, CellWater, InCell};
pub use world::WorldSurface;

use crate::{
    Cell, ContentPack, Fixed, Lattice, Layout, Level, Map, Point, Rect, Texel, Vertex, Weights, layers, roads,
};

/// Questions about a map's ground and water, in metres from its north-west corner.
///
/// Answers are `None` off the map and over a hole. A point on a boundary belongs to every cell that it
/// touches, and takes the highest answer, so that mirrored questions get mirrored answers. No query
/// allocates once the tile under it has been read.
///
/// ```
/// use glam::Vec3;
/// use highground_map::{Layout, Level, Map, Rect, layers};
///
/// // The east half is a level higher, behind a wall at x = 15 m.
/// let mut map = Map::new(Layout::new(16, 16))?;
/// map.update(&layers::LEVEL, Rect::new([8, 0], [17, 17]), |_, _| Level(3))?;
/// let surface = map.surface();
/// assert_eq!([10.0, 20.0, 40.0].map(|x| surface.height([x, 9.0])), [Some(4.0), Some(6.0), None]);
///
/// let hit = surface.raycast(Vec3::new(5.0, 5.0, 9.0), Vec3::X, 100.0).unwrap();
/// assert_eq!((hit.is_wall, hit.distance), (true, 10.0));
/// # Ok::<(), highground_map::MapError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Surface<'a> {
    map: &'a Map,
}

/// The water at a wet point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wet {
    /// The height of its surface.
    pub height: f32,
    /// From its surface down to the ground.
    pub depth: f32,
}

impl<'a> Surface<'a> {
    #[inline]
    pub(crate) fn new(map: &'a Map) -> Self {
        Self { map }
    }

    /// The ground of a cell, unless it is off the map.
    #[inline]
    #[doc(hidden)]
    pub fn cell(self, cell: Cell) -> Option<CellShape> {
        self.map.layout().cells().contains(cell).then(|| self.map.shapes.shape(self.map, cell))
    }

    /// The water of a cell, if any of its corners has some.
    #[doc(hidden)]
    pub fn cell_water(self, cell: Cell) -> Option<CellWater> {
        CellWater::new(
            [0, 1, 2, 3].map(|corner| self.map.get(&layers::WATER, cell.corner(corner)).unwrap_or_default()),
        )
    }

    /// The height at which an object at this point stands, to the nearest 1/1024 m. Holes count as ground, and
    /// off the map it is that of the nearest edge.
    pub fn footing(self, at: Point) -> Fixed {
        let extent = self.map.layout().extent();
        let at = Point { x: at.x.clamp(Fixed::ZERO, extent.x), z: at.z.clamp(Fixed::ZERO, extent.z) };
        let side = self.map.layout().cell_size.raw();
        let cell = self.map.layout().cells().clamp(Cell { x: at.x.raw() / side, z: at.z.raw() / side });
        // A flat cell meets all its neighbours without a step.
        let highest = match self.map.shapes.plain_ground(self.map, cell) {
            Some([a, b, c, d]) if a == b && a == c && a == d => return Fixed::from_raw(a),
            Some(corners) => {
                InCell::new(at.x.raw() - cell.x * side, at.z.raw() - cell.z * side, side).mix(corners)
            }
            None => self.touching(at).map(|(_, shape, place)| shape.exact_height(place)).max().unwrap_or(0),
        };
        Fixed::from_raw((highest + self.scale() / 2).div_euclid(self.scale()) as i32)
    }

    /// The cliff level.
    pub fn level(self, at: impl Into<Vec2>) -> Option<Level> {
        self.ground_touching(at.into().into()).map(|(_, shape, place)| shape.level_at(place)).max()
    }

    /// The upward normal of the ground. Walls have none here; a [`raycast`](Self::raycast) gives theirs.
    pub fn normal(self, at: impl Into<Vec2>) -> Option<Vec3> {
        let gradient = self.gradient(at.into().into())?;
        Some(Vec3::new(-gradient.x as f32, 1.0, -gradient.y as f32).normalize())
    }

    /// The slope of the ground, in degrees.
    pub fn slope(self, at: impl Into<Vec2>) -> Option<f32> {
        Some(libm::atan(self.gradient(at.into().into())?.length()).to_degrees() as f32)
    }

    /// The water, where the point is wet.
    pub fn water(self, at: impl Into<Vec2>) -> Option<Wet> {
        let at = Point::from(at.into());
        let surfaces = self
            .ground_touching(at)
            .filter_map(|(cell, _, place)| self.cell_water(cell)?.exact_height(place));
        let surface = surfaces.max()?;
        let depth = surface - self.exact_height(at)?;
        (depth > 0).then(|| Wet { height: self.metres(surface), depth: self.metres(depth) })
    }

    /// The height of a vertex: its level and fine height together, as roads have levelled it.
    pub fn vertex_height(self, vertex: Vertex) -> Option<Fixed> {
        let layout = self.map.layout();
        let cell = layout.cells().clamp(Cell { x: vertex.x, z: vertex.z });
        let corner = (0..4).find(|&corner| cell.corner(corner) == vertex)?;
        let shape = self.cell(cell)?;
        Some(shape.fine[corner] + layout.height_of(shape.levels[corner]))
    }

    /// The ground weights of a texel, with the paint of any road over them.
    pub fn weights(self, texel: Texel) -> Option<Weights> {
        let stored = self.map.get(&layers::WEIGHTS, texel)?;
        let tile = [texel.x, texel.z].map(|index| index / self.weight_tile_side());
        Some(self.map.shapes.road_paint(self.map, tile).over(texel, stored))
    }

    /// Visits [`Surface::weights`] in an area, in no particular order. Faster than asking for each.
    pub fn read_weights(self, texels: Rect, mut visit: impl FnMut(Texel, Weights)) {
        let (layout, side) = (self.map.layout(), self.weight_tile_side());
        let texels = texels.intersection(layout.cells().finer(layout.weight_resolution.into()));
        for tile in texels.coarser(side).sites() {
            let (paint, area) = (self.map.shapes.road_paint(self.map, tile), Rect::of(tile).finer(side));
            self.map.read(&layers::WEIGHTS, area.intersection(texels), |at, stored| {
                visit(at, paint.over(at, stored))
            });
        }
    }

    fn weight_tile_side(self) -> i32 {
        Layout::TILE_CELLS * i32::from(self.map.layout().weight_resolution)
    }

    /// Whether a point lies on a road.
    pub fn is_road(self, at: Point) -> bool {
        roads::is_under(self.map, at)
    }

    /// Visits the sites in an area that lie on a road, in no particular order and most of them more than once.
    #[doc(hidden)]
    pub fn read_roads(self, lattice: Lattice, sites: Rect, visit: impl FnMut([i32; 2])) {
        roads::sites_under(self.map, lattice, sites, visit);
    }

    /// The number of the ground layer with the most weight.
    pub fn dominant_layer(self, at: impl Into<Vec2>) -> Option<usize> {
        let at = Point::from(at.into());
        self.ground_touching(at).next()?;
        let texels = self.map.layout().squares_touching(self.map.layout().weight_resolution, at);
        Some(Weights::dominant(texels.sites().filter_map(|texel| self.weights(texel))))
    }

    /// What a footstep falls on: `"water"` where wet, or else the dominant layer's surface kind.
    pub fn surface_kind(self, pack: &ContentPack, at: impl Into<Vec2>) -> Option<&str> {
        let at = at.into();
        if self.water(at).is_some() {
            return Some("water");
        }
        let layers = &pack.tileset_of(self.map).layers;
        Some(&layers.get(self.dominant_layer(at)?).or(layers.first())?.surface_kind)
    }

    fn scale(self) -> i64 {
        i64::from(self.map.layout().cell_size.raw()).pow(2)
    }

    fn metres(self, exact: i64) -> f32 {
        (exact as f64 / (self.scale() as f64 * 1024.0)) as f32
    }

    fn touching(self, at: Point) -> impl Iterator<Item = (Cell, CellShape, InCell)> {
        let layout = self.map.layout();
        let side = layout.cell_size.raw();
        layout.squares_touching(1, at).intersection(layout.cells()).sites().map(move |cell: Cell| {
            let place = InCell::new(at.x.raw() - cell.x * side, at.z.raw() - cell.z * side, side);
            (cell, self.map.shapes.shape(self.map, cell), place)
        })
    }

    fn ground_touching(self, at: Point) -> impl Iterator<Item = (Cell, CellShape, InCell)> {
        self.touching(at).filter(|(_, shape, _)| !shape.is_hole)
    }

    fn exact_height(self, at: Point) -> Option<i64> {
        self.ground_touching(at).map(|(_, shape, place)| shape.exact_height(place)).max()
    }

    /// Metres of rise for each metre east and south: the mean of the highest cells that the point touches.
    fn gradient(self, at: Point) -> Option<DVec2> {
        let top = self.exact_height(at)?;
        let highest = self.ground_touching(at).filter(|(_, shape, place)| shape.exact_height(*place) == top);
        let (sum, count) = highest.fold(([0, 0], 0), |(sum, count), (_, shape, place)| {
            let rise = shape.exact_rise(place);
            ([sum[0] + rise[0], sum[1] + rise[1]], count + 1)
        });
        let run = self.scale() as f64 * f64::from(self.map.layout().cell_size.raw()) * f64::from(count);
        Some(DVec2::new(sum[0] as f64, sum[1] as f64) / run)
    }
}

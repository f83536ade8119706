//! The map as one symmetric copy of a stroke sees it.

use glam::DVec2;
use highground_map::layers::Value;
use highground_map::pack::Tileset;
use highground_map::surface::CellShape;
use highground_map::{
    Angle, Cell, ContentPack, Fixed, Lattice, Layer, LayerId, Layout, Map, Object, ObjectId, Point, Rect,
    Site, Twin, Vertex, layers,
};

use crate::Action;
use crate::field::{Field, GridMotion};
use crate::noise::Noise;

/// The map as it was before the present dab, mirrored or turned so that this copy of the stroke lies where
/// the original does. On a symmetric map all copies therefore see, and do, exactly the same.
#[derive(Clone, Copy)]
pub struct View<'a> {
    map: &'a Map,
    pack: &'a ContentPack,
    pub(crate) action: &'a Action,
    twins: &'a [Twin],
    /// From the view to the map.
    twin: Twin,
    /// The part of this copy that the view cannot follow, and that moves the brush instead.
    pub(crate) loose_turn: Angle,
}

impl<'a> View<'a> {
    pub(crate) fn new(
        map: &'a Map,
        pack: &'a ContentPack,
        action: &'a Action,
        twins: &'a [Twin],
        twin: Twin,
    ) -> Self {
        Self { map, pack, action, twins, twin: twin.exact_part(), loose_turn: twin.loose_turn() }
    }

    /// The content pack.
    pub fn pack(self) -> &'a ContentPack {
        self.pack
    }

    /// The map's tileset.
    pub fn tileset(self) -> &'a Tileset {
        self.pack.tileset_of(self.map)
    }

    /// The map's dimensions. Ask [`View::sites`] for its bounds, which a turned view moves.
    pub fn layout(self) -> &'a Layout {
        self.map.layout()
    }

    /// The centre of the action's symmetry.
    pub fn center(self) -> DVec2 {
        self.twin.center()
    }

    /// All sites of a lattice that are on the map.
    pub fn sites(self, lattice: Lattice) -> Rect {
        self.twin.exact_inverse().rect(lattice, self.layout().sites(lattice))
    }

    /// The sites on the map around a rectangle between two corners, in metres.
    pub fn sites_between(self, lattice: Lattice, corners: [DVec2; 2]) -> Rect {
        let per_metre = f64::from(lattice.per_cell()) / self.layout().cell_size.to_f64();
        let [min, max] =
            corners.map(|corner| (corner * per_metre).floor().to_array().map(|index| index as i32));
        Rect::new(min, max.offset(2, 2)).intersection(self.sites(lattice))
    }

    /// A layer's value at a site, unless that is off the map.
    pub fn get<S: Site, T: Value>(self, layer: &Layer<S, T>, site: S) -> Option<T> {
        self.map.get(layer, self.on_map(layer.id().lattice(self.layout()), site))
    }

    /// A layer's values in the part of `area` that is on the map.
    pub(crate) fn read<S: Site, T: Value>(self, layer: &Layer<S, T>, area: Rect) -> Field<T> {
        self.read_layer(layer.id(), area)
    }

    /// [`View::read`] for code that treats all layers alike.
    pub(crate) fn read_layer<T: Value>(self, layer: &LayerId, area: Rect) -> Field<T> {
        let lattice = layer.lattice(self.layout());
        let mut field = Field::filled(area.intersection(self.sites(lattice)), T::from_bits(0));
        let into_view = GridMotion::new(|site| self.twin.exact_inverse().site(lattice, site));
        let on_map = self.onto_map(lattice).rect(field.sites);
        self.map.read_bits(layer, on_map, |site, bits| field[into_view.site(site)] = T::from_bits(bits));
        field
    }

    /// Where a place under this copy's brush lies under the original's.
    pub(crate) fn unturned(self, at: DVec2) -> DVec2 {
        if self.loose_turn == Angle::default() {
            at
        } else {
            self.center() + (-self.loose_turn).turn(at - self.center())
        }
    }

    /// The real map, for work that gives mirrored answers to mirrored questions by itself.
    pub(crate) fn real_map(self) -> &'a Map {
        self.map
    }

    pub(crate) fn onto_map(self, lattice: Lattice) -> GridMotion {
        GridMotion::new(|site| self.on_map(lattice, site))
    }

    fn on_map<S: Site>(self, lattice: Lattice, site: S) -> S {
        self.twin.site(lattice, site)
    }

    /// Noise that all copies see alike, so that it has no step where they overlap.
    pub(crate) fn noise(self, noise: &Noise, lattice: Lattice, site: impl Site) -> f64 {
        noise.symmetric(self.twins, self.layout(), lattice, site)
    }

    pub(crate) fn twins(self) -> &'a [Twin] {
        self.twins
    }

    /// The vertex on the map that is nearest to a place.
    pub fn nearest_vertex(self, at: DVec2) -> Vertex {
        let cells = (at / self.layout().cell_size.to_f64() + 0.5).floor();
        self.sites(Lattice::Vertices).clamp(Vertex { x: cells.x as i32, z: cells.y as i32 })
    }

    /// The height of the ground at a place, or at the nearest on the map.
    pub fn ground_height(self, at: DVec2) -> Fixed {
        self.map.surface().footing(self.twin.point(at.into()))
    }

    /// The fine height at a place, or at the nearest on the map.
    pub fn fine_height(self, at: DVec2) -> Fixed {
        let cells = at / self.layout().cell_size.to_f64();
        let (cell, part) =
            (Cell { x: cells.x.floor() as i32, z: cells.y.floor() as i32 }, cells - cells.floor());
        let vertices = self.sites(Lattice::Vertices);
        let corner =
            |corner| self.get(&layers::HEIGHT, vertices.clamp(cell.corner(corner))).unwrap_or_default();
        let [a, b, c, d] = [0, 1, 2, 3].map(|index| corner(index).to_f64());
        let (north, south) = (a + (b - a) * part.x, c + (d - c) * part.x);
        (north + (south - north) * part.y).into()
    }

    /// The shape of a cell, with its corners in the map's order and not the view's.
    pub(crate) fn cell_on_map(self, cell: Cell) -> Option<CellShape> {
        self.map.surface().cell(self.on_map(Lattice::Texels(1), cell))
    }

    /// The objects that stand in a rectangle between two corners, as they look in this view.
    pub fn objects_between(self, corners: [DVec2; 2]) -> impl Iterator<Item = (ObjectId, Object)> + 'a {
        let [a, b] = corners.map(|corner| self.twin.point(corner.into()));
        let (min, max) =
            (Point { x: a.x.min(b.x), z: a.z.min(b.z) }, Point { x: a.x.max(b.x), z: a.z.max(b.z) });
        self.map
            .objects()
            .in_area(min, max)
            .map(move |(id, object)| (id, self.twin.exact_inverse().object(object)))
    }
}

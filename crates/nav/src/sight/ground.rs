//! The map as sight reads it, and where that differs from one update to the next.

use std::sync::Arc;

use highground_map::pack::{Effect, FootprintShape, PrototypeKind};
use highground_map::surface::InCell;
use highground_map::{
    Angle, Cell, ContentPack, Fixed, Lattice, LayerId, Layout, Level, Map, Object, ObjectKind, Patch, Point,
    Rect, Texel, TileCache, Twin,
};

use super::bits::{SIDE, locate};
use super::decks;
use super::ground_tile::GroundTile;
use crate::Pathing;
use crate::pathing::footprints;
use crate::pathing::placed::PlacedFootprints;

#[derive(Clone)]
pub(super) struct Ground {
    pub(super) map: Map,
    pub(super) pack: Arc<ContentPack>,
    pub(super) placed: PlacedFootprints,
    /// Which ground layers block sight where they dominate. It is empty if none does.
    pub(super) blocking_layers: Vec<bool>,
    exact_twins: Vec<Twin>,
    tiles: TileCache<GroundTile>,
}

impl Ground {
    pub(super) fn new(pathing: &Pathing) -> Self {
        let (map, pack) = (pathing.standing.clone(), pathing.pack().clone());
        let exact_twins = pathing.exact_twins().to_vec();
        let layers = pack.tileset_of(&map).layers.iter();
        let mut blocking_layers: Vec<_> =
            layers.map(|layer| layer.effect == Some(Effect::BlocksSight)).collect();
        if !blocking_layers.contains(&true) {
            blocking_layers.clear();
        }
        let tiles = TileCache::new(map.layout().cells().coarser(SIDE).max);
        Self { map, pack, placed: pathing.placed.clone(), blocking_layers, exact_twins, tiles }
    }

    #[inline]
    pub(super) fn layout(&self) -> &Layout {
        self.map.layout()
    }

    #[inline]
    pub(super) fn tile(&self, tile: [i32; 2]) -> &GroundTile {
        self.tiles.get_or_build(tile, || GroundTile::build(self, tile))
    }

    /// Catches up with a pathing map. Returns the cells outside which sight meets the same ground as before, or
    /// `None` if it starts afresh.
    pub(super) fn follow(&mut self, pathing: &Pathing) -> Option<Vec<Rect>> {
        let (map, layout) = (&pathing.standing, *self.layout());
        let patch = Patch::between(&self.map, map);
        let (ours, theirs) = (self.map.info(), map.info());
        if patch.replaces_map()
            || !Arc::ptr_eq(&self.pack, pathing.pack()) && self.pack != *pathing.pack()
            || (&ours.tileset, ours.symmetry, ours.symmetry_center)
                != (&theirs.tileset, theirs.symmetry, theirs.symmetry_center)
        {
            *self = Self::new(pathing);
            return None;
        }
        let placed = self.placed.differences(&pathing.placed);
        (self.map, self.pack, self.placed) = (map.clone(), pathing.pack().clone(), pathing.placed.clone());

        let in_cells = |squares: Rect| squares.coarser(layout.pathing_resolution.into());
        let around = |shape, object: &Object| in_cells(footprints::around(&layout, shape, object.position));
        let mut changed = Vec::new();
        for (layer, cells) in patch.changed_surface(map) {
            match layer {
                LayerId::Level | LayerId::Ramp => {
                    // A whole deck follows the level at either end.
                    changed.extend(decks::near(self, cells).map(|(object, shape)| around(shape, object)));
                    changed.push(cells);
                }
                LayerId::Overrides => changed.push(cells),
                LayerId::Weights if !self.blocking_layers.is_empty() => changed.push(cells),
                _ => {}
            }
        }
        for object in patch.changed_objects().flat_map(|(_, before, after)| [before, after]).flatten() {
            let shapes = [self.blocking_shape(object), decks::shape(&self.pack, object)];
            changed.extend(shapes.into_iter().flatten().map(|shape| around(shape, object)));
        }
        let blocking = placed.iter().filter(|placed| placed.footprint.effect == Effect::BlocksSight);
        changed.extend(blocking.map(|placed| in_cells(placed.bounds(&layout))));

        changed.iter_mut().for_each(|cells| *cells = cells.intersection(layout.cells()));
        changed.retain(|cells| !cells.is_empty());
        for tile in changed.iter().flat_map(|cells| cells.coarser(SIDE).sites()) {
            self.tiles.forget(tile);
        }
        Some(changed)
    }

    /// The outline within which an object blocks sight. With no footprint, that is just where it stands.
    pub(super) fn blocking_shape(&self, object: &Object) -> Option<FootprintShape> {
        let prototype = |id: &str| self.pack.prototype(id).map(|(_, prototype)| prototype);
        let says_so = match &object.kind {
            ObjectKind::Tree(tree) => prototype(&tree.prototype).is_none_or(|tree| tree.blocks_sight),
            ObjectKind::Decor(decor) if !decor.ignores_pathing => prototype(&decor.prototype)?.blocks_sight,
            ObjectKind::Marker(marker) => prototype(marker.prototype())
                .is_some_and(|of| of.blocks_sight && of.kind == PrototypeKind::Marker),
            _ => return None,
        };
        match self.pack.footprint_of(object) {
            Some(footprint) => {
                (says_so || footprint.effect == Effect::BlocksSight).then_some(footprint.shape)
            }
            None => says_so.then_some(FootprintShape::Circle(Fixed::ZERO)),
        }
    }

    /// The objects that stand within `reach` of some cells.
    pub(super) fn objects_near(&self, cells: Rect, reach: Fixed) -> impl Iterator<Item = &Object> {
        let reach = reach.to_f64();
        let [min, max] =
            [cells.min, cells.max].map(|corner| self.layout().position(Lattice::Vertices, corner));
        self.map
            .objects()
            .in_area(Point::from(min - reach), Point::from(max + reach))
            .map(|(_, object)| object)
    }

    /// An object on an axis of symmetry is its own twin, so it lies there once for each copy.
    pub(super) fn yaws_of<'a>(&'a self, object: &'a Object) -> impl Iterator<Item = Angle> + 'a {
        let copies = self.exact_twins.iter().filter(|twin| twin.point(object.position) == object.position);
        copies.map(|twin| twin.yaw(object.yaw))
    }

    /// The level of the ground at a point, holes included. Off the map it is that of the nearest edge.
    pub(super) fn ground_level(&self, at: Point) -> Level {
        let (layout, extent) = (self.layout(), self.layout().extent());
        let at = Point { x: at.x.clamp(Fixed::ZERO, extent.x), z: at.z.clamp(Fixed::ZERO, extent.z) };
        let side = layout.cell_size.raw();
        let levels = layout.squares_touching(1, at).sites().filter_map(|cell: Cell| {
            let place = InCell::new(at.x.raw() - cell.x * side, at.z.raw() - cell.z * side, side);
            Some(self.map.surface().cell(cell)?.level_at(place))
        });
        levels.max().unwrap_or_default()
    }

    /// The pathing cells of the map that a point touches.
    pub(super) fn squares_touching(&self, at: Point) -> Rect {
        let (layout, resolution) = (self.layout(), self.layout().pathing_resolution);
        layout.squares_touching(resolution, at).intersection(layout.cells().finer(resolution.into()))
    }

    /// The level of a unit at a point on the map: that of the ground, or of a deck over it.
    pub(super) fn standing_level(&self, at: Point) -> Level {
        let decks = self.squares_touching(at).sites().filter_map(|square| {
            let (cell, within) = self.split(square);
            let (tile, place) = locate(cell);
            self.tile(tile).deck(place, within)
        });
        decks.fold(self.ground_level(at), Level::max)
    }

    /// The cell of a pathing cell on the map, and its column and row within that.
    #[inline]
    pub(super) fn split(&self, square: Texel) -> (Cell, [i32; 2]) {
        let resolution = i32::from(self.layout().pathing_resolution);
        let Texel { x, z } = square;
        (Cell { x: x / resolution, z: z / resolution }, [x % resolution, z % resolution])
    }
}

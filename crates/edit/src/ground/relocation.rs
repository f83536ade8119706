//! Moving everything on a map together: for resizing, turning, and copying to and from stamps.

use highground_map::{Fixed, Lattice, LayerId, Layout, Map, Object, Point, Rect, Site, Symmetry, Twin};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rims;
use crate::field::{Field, GridMotion};
use crate::twinning::is_on_map;
use crate::whole_map::rewrite_tiles;
use crate::{EditError, Progress};

/// A flip and then a turn, as settings.
#[derive(Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Orientation {
    /// Quarter turns, clockwise as seen from above.
    #[schemars(range(min = -3, max = 3))]
    quarters: i8,
    /// Mirrors it, before any turn.
    flip: Flip,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Flip {
    /// Does not mirror.
    #[default]
    None,
    /// Swaps west and east.
    X,
    /// Swaps north and south.
    Z,
}

/// A flip and a turn about the origin, then a shift by whole cells.
#[derive(Clone, Copy)]
pub(crate) struct Relocation {
    motions: [Twin; 2],
    shift: [i32; 2],
    cell_size: Fixed,
}

impl Relocation {
    /// Turns and flips a map, and leaves its new north-west corner at the origin.
    pub(crate) fn new(layout: &Layout, orientation: Orientation) -> Self {
        let twin = |symmetry: Symmetry, index: usize| symmetry.twins(layout, Some(Point::default()))[index];
        let flip = match orientation.flip {
            Flip::None => twin(Symmetry::None, 0),
            Flip::X => twin(Symmetry::MirrorX, 1),
            Flip::Z => twin(Symmetry::MirrorZ, 1),
        };
        let turn = twin(Symmetry::Rotate4, (-orientation.quarters).rem_euclid(4) as usize);
        let turned = Self { motions: [flip, turn], shift: [0, 0], cell_size: layout.cell_size };
        turned.shifted(turned.cells(layout.cells()).min.map(|low| -low))
    }

    /// A shift with no turn or flip.
    pub(crate) fn by(layout: &Layout, shift: [i32; 2]) -> Self {
        Self::new(layout, Orientation::default()).shifted(shift)
    }

    pub(crate) fn shifted(self, [x, z]: [i32; 2]) -> Self {
        Self { shift: self.shift.offset(x, z), ..self }
    }

    pub(crate) fn cells(self, cells: Rect) -> Rect {
        let turned = |cell| self.motions.iter().fold(cell, |cell, twin| twin.site(Lattice::Texels(1), cell));
        GridMotion::new(|cell: [i32; 2]| turned(cell).offset(self.shift[0], self.shift[1])).rect(cells)
    }

    /// From each site to the one that it comes from.
    pub(crate) fn sources(self, lattice: Lattice) -> GridMotion {
        let [x, z] = self.shift.map(|cells| -cells * lattice.per_cell());
        GridMotion::new(|site| {
            self.motions
                .iter()
                .rfold(site.offset(x, z), |site, twin| twin.exact_inverse().site(lattice, site))
        })
    }

    fn point(self, point: Point) -> Point {
        self.shifted_point(self.motions.iter().fold(point, |point, twin| twin.point(point)))
    }

    fn shifted_point(self, point: Point) -> Point {
        let [x, z] = self.shift.map(|cells| Fixed::from_raw(cells.saturating_mul(self.cell_size.raw())));
        Point { x: point.x + x, z: point.z + z }
    }

    pub(crate) fn object(self, object: &Object) -> Object {
        let mut moved = self.motions[1].object(&self.motions[0].object(object));
        moved.position = self.shifted_point(moved.position);
        moved
    }

    /// What a mirror becomes when it is carried along.
    fn symmetry(self, symmetry: Symmetry) -> Symmetry {
        let [east, diagonal] = [[1, 0], [1, 1]]
            .map(|step| self.motions.iter().fold(step, |step, twin| twin.site(Lattice::Vertices, step)));
        match symmetry {
            Symmetry::MirrorX if east[0] == 0 => Symmetry::MirrorZ,
            Symmetry::MirrorZ if east[0] == 0 => Symmetry::MirrorX,
            Symmetry::MirrorDiagonal if diagonal[0] != diagonal[1] => Symmetry::MirrorAntidiagonal,
            Symmetry::MirrorAntidiagonal if diagonal[0] != diagonal[1] => Symmetry::MirrorDiagonal,
            other => other,
        }
    }

    /// A map of `size` cells with all of `from` moved. New ground is flat, unless it `continues` the old edge.
    /// Objects that fall off are left out.
    pub(crate) fn whole_map(
        self,
        from: &Map,
        size: [u32; 2],
        continues: bool,
        progress: &Progress,
    ) -> Result<Map, EditError> {
        let mut layout = *from.layout();
        [layout.width, layout.height] = size;
        let mut map = from.emptied(layout)?;
        self.copy_layers(from, &mut map, continues, progress)?;
        for (id, object) in from.objects().iter() {
            let moved = self.object(object);
            if is_on_map(&layout, &moved) || !is_on_map(from.layout(), object) {
                map.set_object(id, moved)?;
            }
        }
        let old = from.info();
        let middle = |layout: &Layout| Point::from(layout.extent().to_dvec2() / 2.0);
        // What was symmetric stays so only about the centre that moved with it.
        let center = old.symmetry_center.or((old.symmetry != Symmetry::None).then(|| middle(from.layout())));
        let is_elsewhere = |center: &Point| !center.is_within(Fixed::from_raw(2), middle(&layout));
        map.edit_info(|info| {
            info.symmetry = self.symmetry(old.symmetry);
            info.symmetry_center =
                center.map(|at| self.point(at)).filter(|at| is_elsewhere(at) && layout.contains(*at));
            let playable = old.playable.map(|cells| self.cells(cells).intersection(layout.cells()));
            info.playable = playable.filter(|cells| !cells.is_empty());
            info.accepted_findings
                .iter_mut()
                .flat_map(|finding| &mut finding.at)
                .for_each(|at| *at = self.point(*at));
        })?;
        Ok(map)
    }

    pub(crate) fn copy_layers(
        self,
        from: &Map,
        to: &mut Map,
        continues: bool,
        progress: &Progress,
    ) -> Result<(), EditError> {
        let layout = *to.layout();
        for (index, layer) in from.layers().enumerate() {
            use LayerId::{CliffType, Height, Level, Water, Weights};
            let is_landscape = matches!(layer, Level | Height | CliffType | Water | Weights);
            let continues = continues && (is_landscape || rims::is_record(layer, &layout));
            let lattice = layer.lattice(&layout);
            let (sources, all) = (self.sources(lattice), from.layout().sites(lattice));
            let area_of = |sites: Rect| match sources.rect(sites) {
                area if continues => {
                    Rect::of(all.clamp(area.min)).union(Rect::of(all.clamp(area.max.offset(-1, -1))))
                }
                area => area.intersection(all),
            };
            let side = Layout::TILE_CELLS * lattice.per_cell();
            let tiles = layout
                .sites(lattice)
                .coarser(side)
                .sites::<[i32; 2]>()
                .map(|tile| Rect::of(tile).finer(side));
            let tiles: Vec<_> = tiles.filter(|&sites| !from.is_untouched(layer, area_of(sites))).collect();
            rewrite_tiles(
                to,
                layer,
                &tiles,
                &progress.part(index, from.layers().count()),
                |sites, values| {
                    let old = Field::of_bits(from, layer, area_of(sites));
                    for (site, value) in sites.sites::<[i32; 2]>().zip(values) {
                        let source = sources.site(site);
                        *value =
                            if continues { old.nearest(source) } else { old.get(source).unwrap_or(*value) };
                    }
                },
            )?;
        }
        Ok(())
    }
}

//! A stamp over the place where it is to go.

use std::collections::BTreeSet;

use glam::DVec2;
use highground_map::layers::Value;
use highground_map::{
    Angle, Fixed, Lattice, LayerId, Level, Map, Object, Point, Rect, Site, Vertex, Water, layers,
};

use crate::field::Field;
use crate::ground::relocation::Relocation;
use crate::ground::rims;
use crate::whole_map::site_at;
use crate::{Canvas, EditError, View};

pub(super) struct Imprint<'a> {
    view: View<'a>,
    stamp: &'a Map,
    relocation: Relocation,
    /// The cells that the original covers, on the map or off it.
    cells: Rect,
    /// What is added to its levels, and to its fine heights.
    levels: i32,
    fine: Fixed,
    /// The level of the stamp by which its water is measured.
    border_level: Level,
}

impl<'a> Imprint<'a> {
    pub(super) fn new(view: View<'a>, stamp: &'a Map, relocation: Relocation) -> Self {
        let cells = relocation.cells(stamp.layout().cells());
        Self {
            view,
            stamp,
            relocation,
            cells,
            levels: 0,
            fine: Fixed::ZERO,
            border_level: stamp.layout().base_level,
        }
    }

    /// Of a rectangle around it, in this copy.
    pub(super) fn corners(&self) -> [DVec2; 2] {
        let (view, [min, max]) = (self.view, self.unturned_corners());
        let turned = [min, min.with_x(max.x), max.with_x(min.x), max]
            .map(|at| view.center() + view.loose_turn.turn(at - view.center()));
        [DVec2::min, DVec2::max].map(|outermost| turned.into_iter().fold(turned[0], outermost))
    }

    fn unturned_corners(&self) -> [DVec2; 2] {
        [self.cells.min, self.cells.max].map(|corner| self.stamp.layout().position(Lattice::Vertices, corner))
    }

    pub(super) fn covers(&self, at: Point) -> bool {
        let (at, [min, max]) = (self.view.unturned(at.to_dvec2()), self.unturned_corners());
        at.clamp(min, max) == at
    }

    /// From a site in this copy to the stamp's own, if it has one there. A turn that the grid cannot follow
    /// takes the nearest.
    fn sources(&self, lattice: Lattice) -> impl Fn([i32; 2]) -> Option<[i32; 2]> + use<'a> {
        let (view, motion, all) =
            (self.view, self.relocation.sources(lattice), self.stamp.layout().sites(lattice));
        move |site| {
            let nearest =
                || site_at(view.layout(), lattice, view.unturned(view.layout().position(lattice, site)));
            Some(motion.site(if view.loose_turn == Angle::default() { site } else { nearest() }))
                .filter(|&source| all.contains(source))
        }
    }

    fn sites(&self, lattice: Lattice) -> Rect {
        self.view.sites_between(lattice, self.corners()).grown(1)
    }

    pub(super) fn objects(&self) -> impl Iterator<Item = Object> {
        self.stamp.objects().iter().map(|(_, object)| self.relocation.object(object))
    }

    /// Lifts it by the median of what its border lacks, so that a cliff on one side does not count.
    pub(super) fn meet_ground(&mut self) {
        let (sources, inside) =
            (self.sources(Lattice::Vertices), self.stamp.layout().sites(Lattice::Vertices).grown(-1));
        let lacks = |vertex: Vertex| {
            let [x, z] = sources(vertex.xz()).filter(|&source| !inside.contains(source))?;
            let (theirs, ours) =
                (self.stamp.get(&layers::LEVEL, Vertex { x, z })?, self.view.get(&layers::LEVEL, vertex)?);
            let fine =
                self.view.get(&layers::HEIGHT, vertex)? - self.stamp.get(&layers::HEIGHT, Vertex { x, z })?;
            Some((i32::from(ours.0) - i32::from(theirs.0), fine, theirs))
        };
        let mut gaps: Vec<_> = self.sites(Lattice::Vertices).sites().filter_map(lacks).collect();
        gaps.sort_unstable();
        if let Some(&median) = gaps.get(gaps.len() / 2) {
            (self.levels, self.fine, self.border_level) = median;
        }
    }

    /// Writes every layer. One that only the map has goes back to its default.
    pub(super) fn press(&self, canvas: &mut Canvas) -> Result<(), EditError> {
        let (view, from) = (self.view, self.stamp.layout());
        let layout = view.layout();
        let all = Field::of(self.stamp, &layers::LEVEL, from.sites(Lattice::Vertices))
            .map(|Level(level)| i32::from(level) + self.levels);
        // Cutting levels off would break its ramps.
        if let Some(level) = all.values.iter().find(|level| !(0..=layout.top_level.0.into()).contains(*level))
        {
            let top = layout.top_level.0;
            return Err(EditError::Invalid(format!(
                "here the stamp would reach level {level}; the map has 0 to {top}"
            )));
        }
        let border = i32::from(self.border_level.0);
        let water = Fixed::from_raw(
            (border + self.levels) * layout.level_height.raw() - border * from.level_height.raw(),
        ) + self.fine;

        let rims = [from, layout].map(|layout| rims::record(layout).id().clone());
        let brought = self.stamp.layers().map(|layer| if *layer == rims[0] { &rims[1] } else { layer });
        for layer in brought.chain(view.real_map().layers()).collect::<BTreeSet<_>>() {
            let source = if *layer == rims[1] { &rims[0] } else { layer };
            let (lattice, theirs) = (layer.lattice(layout), source.lattice(from));
            let (sources, values) =
                (self.sources(lattice), Field::of_bits(self.stamp, source, from.sites(theirs)));
            canvas.change_layer(layer, self.sites(lattice), |site: [i32; 2], _| {
                // The stamp may be from a map of another resolution.
                let bits = values[sources(site)?
                    .map(|index| (2 * index + 1) * theirs.per_cell() / (2 * lattice.per_cell()))];
                Some(Bits(match layer {
                    LayerId::Level => (bits as i32 + self.levels) as u128,
                    LayerId::Height => (Fixed::from_bits(bits) + self.fine).to_bits(),
                    LayerId::Water => Water::from_bits(bits)
                        .height()
                        .map_or(Water::Dry, |height| Water::At(height + water))
                        .to_bits(),
                    _ => bits,
                }))
            });
        }
        Ok(())
    }
}

/// The value of any layer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Bits(u128);

impl Value for Bits {
    const BYTES: usize = 16;

    fn to_bits(self) -> u128 {
        self.0
    }

    fn from_bits(bits: u128) -> Self {
        Self(bits)
    }
}

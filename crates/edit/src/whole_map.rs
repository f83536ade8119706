//! What a tool is given when it works on the real map, and not on one copy's view of it.

use std::collections::BTreeSet;

use highground_map::layers::Value;
use highground_map::{
    Angle, ContentPack, Lattice, Layer, LayerId, Layout, Map, Object, ObjectId, Point, Rect, Seed, Site, Twin,
};

use crate::twinning::{Placement, Twinning};
use crate::{Action, EditError, Note, Progress, Stamp};

/// The real map, for [`Tool::finish`](crate::Tool::finish). Undo needs no help, and objects get their twins;
/// keeping the layers symmetric is up to the tool.
#[non_exhaustive]
pub struct WholeMap<'a> {
    /// The map, with all that the stroke has done so far.
    pub map: &'a mut Map,
    /// The map before the stroke.
    pub before: &'a Map,
    /// The content pack.
    pub pack: &'a ContentPack,
    /// The action, with all its points.
    pub action: &'a Action,
    /// The copies of the action's symmetry, the original first.
    pub twins: &'a [Twin],
    /// Where long work reports to, and learns that it is cancelled.
    pub progress: &'a Progress,
    /// What the user will be told.
    pub notes: &'a mut Vec<Note>,
    pub(crate) twinning: &'a mut Twinning,
    /// What goes to the clipboard.
    pub(crate) copied: &'a mut Option<Stamp>,
}

impl WholeMap<'_> {
    /// Adds an object and its twins.
    pub fn place(&mut self, object: Object) -> Result<(), EditError> {
        Ok(self.twinning.place(self.map, Placement::anywhere(object))?)
    }

    /// Changes an object, or with `None` removes it, and does the same to its twins.
    pub fn replace(&mut self, id: ObjectId, object: Option<Object>) -> Result<(), EditError> {
        Ok(self.twinning.replace(self.map, id, object.as_ref(), &mut BTreeSet::new())?)
    }

    pub(crate) fn seed(&self) -> Seed {
        Seed::new(self.action.seed)
    }

    /// The copies that the grid follows exactly.
    pub(crate) fn exact_twins(&self) -> Vec<Twin> {
        self.twins.iter().copied().filter(|twin| twin.loose_turn() == Angle::default()).collect()
    }

    /// The sites on the map under each point of the action and each of its copies.
    pub(crate) fn clicked<S: Site>(&self, lattice: Lattice) -> Vec<S> {
        let layout = self.map.layout();
        let copies = |point: &Point| {
            let at = point.to_dvec2();
            self.twins
                .iter()
                .map(move |twin| twin.site(lattice, site_at(layout, lattice, twin.loosely_turned(at))))
        };
        self.action.at.iter().flat_map(copies).filter(|&site| layout.sites(lattice).contains(site)).collect()
    }

    /// Fills a layer from a function of the site and the old value, on all cores.
    pub(crate) fn rewrite<S: Site, T: Value>(
        &mut self,
        layer: &Layer<S, T>,
        progress: &Progress,
        new: impl Fn(S, T) -> T + Sync,
    ) -> Result<(), EditError> {
        let all = self.map.layout().sites(layer.id().lattice(self.map.layout()));
        rewrite_tiles(self.map, layer.id(), &[all], progress, |sites, values| {
            for (site, value) in sites.sites().zip(values) {
                *value = new(site, T::from_bits(*value)).to_bits();
            }
        })
    }
}

/// The site nearest to a place. A place on the map gives a site on it, even on its far edges.
pub(crate) fn site_at<S: Site>(layout: &Layout, lattice: Lattice, at: glam::DVec2) -> S {
    let steps = at * f64::from(lattice.per_cell()) / layout.cell_size.to_f64();
    let site = (steps + 0.5 * f64::from(1 - lattice.half_steps())).floor().as_ivec2();
    let site = S::new(site.x, site.y);
    if layout.contains(at.into()) { layout.sites(lattice).clamp(site) } else { site }
}

/// [`Map::update_tiles`], reporting each tile to `progress`.
pub(crate) fn rewrite_tiles(
    map: &mut Map,
    layer: &LayerId,
    areas: &[Rect],
    progress: &Progress,
    change: impl Fn(Rect, &mut [u128]) + Sync,
) -> Result<(), EditError> {
    let side = Layout::TILE_CELLS * layer.lattice(map.layout()).per_cell();
    let tile_done = progress.counter(areas.iter().map(|area| area.coarser(side).area()).sum());
    map.update_tiles(layer, areas.iter().copied(), |sites, values| {
        tile_done()?;
        change(sites, values);
        Ok(())
    })
}

//! The parts into which a symmetry divides a map, and copying one over the others.

use std::collections::BTreeSet;

use highground_map::{Angle, LayerId, Layout, Map, Object, Twin};

use crate::field::GridMotion;
use crate::twinning::{Twinning, bounds, is_on_map};
use crate::whole_map::{rewrite_tiles, site_at};
use crate::{EditError, Progress};

pub(super) struct Parts<'a> {
    pub(super) layout: &'a Layout,
    pub(super) twins: &'a [Twin],
    /// The direction of the part that is kept.
    pub(super) toward: [i32; 2],
}

impl Parts<'_> {
    /// Of a place and its twins, the one with the greatest rank is in the part that is kept.
    fn rank(&self, [x, z]: [i64; 2]) -> [i64; 3] {
        [x * i64::from(self.toward[0]) + z * i64::from(self.toward[1]), -z, -x]
    }

    pub(super) fn copy_layer(
        &self,
        from: &Map,
        to: &mut Map,
        layer: &LayerId,
        progress: &Progress,
    ) -> Result<(), EditError> {
        let (lattice, layout) = (layer.lattice(self.layout), self.layout);
        let all = layout.sites(lattice);
        if from.is_untouched(layer, all) {
            return Ok(());
        }
        let motions: Vec<_> =
            self.twins.iter().map(|twin| (twin, GridMotion::new(|site| twin.site(lattice, site)))).collect();
        // The exact part comes first here, so that exact twins have the very same places to choose from.
        let copy = |site, &(twin, motion): &(&Twin, GridMotion)| match motion.site(site) {
            site if twin.loose_turn() == Angle::default() => site,
            site => site_at(layout, lattice, twin.loosely_turned(layout.position(lattice, site))),
        };
        rewrite_tiles(to, layer, &[all], progress, |sites, values| {
            for (site, value) in sites.sites::<[i32; 2]>().zip(values) {
                let copies =
                    motions.iter().map(|motion| copy(site, motion)).filter(|&copy| all.contains(copy));
                if let Some(source) =
                    copies.max_by_key(|copy| self.rank(copy.map(i64::from))).filter(|&source| source != site)
                {
                    *value = from.get_bits(layer, source).unwrap_or(*value);
                }
            }
        })
    }

    /// An object that has its twins already keeps them, with their ids, names and players.
    pub(super) fn copy_objects(
        &self,
        map: &mut Map,
        mut twinning: Twinning,
        progress: &Progress,
    ) -> Result<(), EditError> {
        let before = map.clone();
        let (mut kept, mut groups) = (BTreeSet::new(), Vec::new());
        for (id, object) in before.objects().iter().filter(|(_, object)| self.is_kept(object)) {
            if !kept.contains(&id) {
                let twins = twinning.twins_of(&before, id, &kept);
                kept.extend(twins.iter().flatten());
                // Giving a missing twin the object's own id makes it count as one to add.
                groups.push((object, twins.into_iter().map(|twin| twin.or(Some(id))).collect::<Vec<_>>()));
            }
        }
        for (id, _) in before.objects().iter().filter(|(id, _)| !kept.contains(id)) {
            map.remove_object(id);
        }
        for (index, (object, twins)) in groups.iter().enumerate() {
            progress.report(index as f64 / groups.len() as f64)?;
            twinning.rearrange(map, twins, Some(object))?;
        }
        Ok(())
    }

    /// A road goes by its middle.
    fn is_kept(&self, object: &Object) -> bool {
        let rank = |object: &Object| {
            let [min, max] = bounds(object);
            self.rank(((min + max) * 1024.0).as_i64vec2().into())
        };
        let copies =
            self.twins.iter().map(|twin| twin.object(object)).filter(|copy| is_on_map(self.layout, copy));
        copies.map(|copy| rank(&copy)).max() == Some(rank(object))
    }
}

//! What is known of the selection as a whole, worked out once for each change.

use bevy::math::{DVec2, Vec3};
use highground::prelude::{Map, Object, ObjectId, ObjectKind};

use super::bodies::{anchors, foot, half_size};
use super::kinds::{Kind, Kinds, is_locked};
use super::values::Values;
use crate::wording::counted;

/// About how far a tree reaches from its middle, in metres.
const USUAL_REACH: f32 = 6.0;

#[derive(Default)]
pub(crate) struct Chosen {
    /// Sorted.
    pub(crate) ids: Vec<ObjectId>,
    /// Where each of them stands.
    pub(crate) feet: Vec<Vec3>,
    /// What they turn and grow about.
    pub(crate) middle: DVec2,
    /// The corners of the rectangle around their positions and joints.
    pub(crate) span: [DVec2; 2],
    /// With room for their outlines and models.
    pub(crate) bounds: Option<[Vec3; 2]>,
    pub(crate) values: Values,
    /// How many are locked decor.
    pub(crate) locked: usize,
    counts: [usize; Kind::ALL.len()],
}

fn joined([min, max]: [DVec2; 2], at: DVec2) -> [DVec2; 2] {
    [min.min(at), max.max(at)]
}

/// The corners of the rectangle around their positions and joints.
pub(super) fn span_of<'a>(objects: impl Iterator<Item = &'a Object>) -> [DVec2; 2] {
    objects.flat_map(anchors).fold([DVec2::MAX, DVec2::MIN], joined)
}

impl Chosen {
    pub(super) fn of(map: &Map, wanted: &[ObjectId], left_out: Kinds) -> Self {
        let mut chosen = Self::default();
        let found = wanted.iter().filter_map(|&id| Some((id, map.objects().get(id)?)));
        let objects: Vec<_> = found.filter(|(_, object)| !left_out.holds(object)).collect();
        for &(id, object) in &objects {
            let foot = foot(map, object);
            chosen.ids.push(id);
            chosen.feet.push(foot);
            chosen.values.see(object);
            chosen.locked += usize::from(is_locked(object));
            Kind::of(object).inspect(|&kind| chosen.counts[kind as usize] += 1);
            let reach = match &object.kind {
                ObjectKind::Region(region) => half_size(region.shape).max_element() as f32,
                ObjectKind::Marker(marker) => marker.radius.to_f32(),
                _ => 0.0,
            };
            let reach =
                reach.max(USUAL_REACH * object.scale().into_iter().max().unwrap_or_default().to_f32());
            for at in anchors(object).map(|at| Vec3::new(at.x as f32, foot.y, at.y as f32)) {
                let [min, max] = chosen.bounds.unwrap_or([at; 2]);
                chosen.bounds = Some([min.min(at - reach), max.max(at + reach)]);
            }
        }
        chosen.span = span_of(objects.iter().map(|&(_, object)| object));
        chosen.middle = chosen.span[0].midpoint(chosen.span[1]);
        chosen
    }

    pub(crate) fn count_of(&self, kind: Kind) -> usize {
        self.counts[kind as usize]
    }

    /// Those that it has any of.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = Kind> {
        Kind::ALL.into_iter().filter(|&kind| self.count_of(kind) > 0)
    }

    pub(crate) fn only_kind(&self) -> Option<Kind> {
        self.kinds().next().filter(|&kind| self.count_of(kind) == self.ids.len())
    }

    /// Whether there is something in it that is not locked.
    pub(crate) fn can_change(&self) -> bool {
        self.locked < self.ids.len()
    }

    /// Such as `3 trees` or `12 objects`.
    pub(crate) fn counted(&self) -> String {
        let count = self.ids.len();
        self.only_kind().map_or_else(|| counted(count, "object"), |kind| kind.counted(count))
    }
}

//! Placing, changing and removing an object together with its twins.

mod likeness;
mod names;
mod players;

use std::collections::BTreeSet;
use std::mem::discriminant;

use highground_map::{
    Angle, Fixed, Layout, Map, MapError, Object, ObjectId, ObjectKind, Point, Seed, Symmetry, Twin,
};

pub(crate) use self::likeness::{is_same_place, is_same_sort, keep_identity};
pub(crate) use self::names::{Names, name_of, name_of_mut};
pub(crate) use self::players::first_free_player;
use crate::Document;

/// An object that a tool wants on the map, if there is room for it and for every twin.
pub(crate) struct Placement {
    pub(crate) object: Object,
    /// From all objects of its kind.
    pub(crate) spacing: Fixed,
    pub(crate) is_allowed: fn(&Map, Point) -> bool,
    /// A copy of another object. It takes no player's start away, and is dropped where its like stands already.
    pub(crate) is_copy: bool,
}

impl Placement {
    pub(crate) fn anywhere(object: Object) -> Self {
        Self { object, spacing: Fixed::ZERO, is_allowed: |_, _| true, is_copy: false }
    }

    pub(crate) fn copy(object: Object) -> Self {
        Self { is_copy: true, ..Self::anywhere(object) }
    }

    fn has_room(&self, map: &Map, copy: &Object, earlier_twins: &[Object]) -> bool {
        let too_near = self.spacing - Fixed::from_raw(1);
        let crowds = |other: &Object| {
            (discriminant(&other.kind) == discriminant(&copy.kind)
                && copy.position.is_within(too_near, other.position))
                || (self.is_copy && is_same_sort(copy, other) && is_same_place(copy, other, Fixed::ZERO))
        };
        let is_crowded = || {
            earlier_twins.iter().any(crowds)
                || map.objects().within(self.spacing, copy.position).any(|(_, other)| crowds(other))
        };
        let can_be_crowded = self.spacing > Fixed::ZERO || self.is_copy;
        !(can_be_crowded && is_crowded()) && (self.is_allowed)(map, copy.position)
    }
}

/// The objects' side of one stroke's symmetry.
pub(crate) struct Twinning {
    twins: Vec<Twin>,
    /// Turns that the grid cannot follow land a rounding or two apart.
    slack: Fixed,
    seed: Seed,
    names: Names,
}

impl Twinning {
    pub(crate) fn new(twins: &[Twin], seed: Seed) -> Self {
        let is_exact = twins.iter().all(|twin| twin.loose_turn() == Angle::default());
        let slack = Fixed::from_raw(if is_exact { 0 } else { 8 });
        Self { twins: twins.to_vec(), slack, seed, names: Names::default() }
    }

    pub(crate) fn place(&mut self, map: &mut Map, placement: Placement) -> Result<(), MapError> {
        let mut copies: Vec<Object> = Vec::new();
        for copy in self.twins.iter().map(|twin| twin.object(&placement.object)) {
            if is_new_on_map(map.layout(), &copy, &copies) {
                copies.push(copy);
            }
        }
        let mut numbered = copies.iter().enumerate();
        if copies.is_empty() || !numbered.all(|(index, copy)| placement.has_room(map, copy, &copies[..index]))
        {
            return Ok(());
        }
        if let ObjectKind::Start(start) = &placement.object.kind {
            let player = if placement.is_copy { first_free_player(map) } else { start.player };
            players::hand_out(map, self, player, &mut copies)?;
        }
        copies.into_iter().try_for_each(|copy| self.add(map, copy).map(drop))
    }

    /// For each copy of the symmetry, the object that stands where it takes this one, unless that is `taken`.
    pub(crate) fn twins_of(
        &self,
        map: &Map,
        id: ObjectId,
        taken: &BTreeSet<ObjectId>,
    ) -> Vec<Option<ObjectId>> {
        let Some(object) = map.objects().get(id) else { return Vec::new() };
        let mut found = vec![Some(id)];
        for expected in self.twins[1..].iter().map(|twin| twin.object(object)) {
            let nearby = likeness::anchors(&expected).flat_map(|at| map.objects().within(self.slack, at));
            let alike = nearby.filter(|(id, other)| {
                !taken.contains(id)
                    && is_same_sort(&expected, other)
                    && is_same_place(&expected, other, self.slack)
            });
            // An object on an axis is its own twin, even if another like it stands there too.
            let rank = |(id, other): &(ObjectId, &Object)| {
                let mut exact = expected.clone();
                keep_identity(&mut exact, other);
                (
                    !found.contains(&Some(*id)),
                    other.position.distance_squared(exact.position),
                    exact != **other,
                )
            };
            found.push(alike.min_by_key(rank).map(|(id, _)| id));
        }
        found
    }

    /// Changes or removes an object and those twins that it has, unless it is among the `done` already.
    pub(crate) fn replace(
        &mut self,
        map: &mut Map,
        id: ObjectId,
        new: Option<&Object>,
        done: &mut BTreeSet<ObjectId>,
    ) -> Result<(), MapError> {
        if done.contains(&id) {
            return Ok(());
        }
        let olds = self.twins_of(map, id, done);
        done.extend(olds.iter().flatten());
        done.extend(self.rearrange(map, &olds, new)?);
        Ok(())
    }

    /// Makes the copies of `new` out of `olds`, which keep their ids, names and players. A copy with no old one
    /// is not made. Moving on or off an axis merges twins or adds some, whose ids are returned.
    pub(crate) fn rearrange(
        &mut self,
        map: &mut Map,
        olds: &[Option<ObjectId>],
        new: Option<&Object>,
    ) -> Result<Vec<ObjectId>, MapError> {
        let (mut copies, mut owners) = (Vec::new(), Vec::new());
        for (twin, old) in self.twins.iter().zip(olds) {
            if let Some((copy, old)) = new.map(|new| twin.object(new)).zip(*old)
                && is_new_on_map(map.layout(), &copy, &copies)
            {
                copies.push(copy);
                owners.push((!owners.contains(&Some(old))).then_some(old));
            }
        }
        for &old in olds.iter().filter(|old| !owners.contains(old)).flatten() {
            map.remove_object(old);
        }
        let mut added = Vec::new();
        for (mut copy, owner) in copies.into_iter().zip(owners) {
            match owner.and_then(|id| Some((id, map.objects().get(id)?))) {
                Some((id, old)) => {
                    keep_identity(&mut copy, old);
                    map.set_object(id, copy)?;
                }
                None => {
                    players::give_a_free_one(map, &mut copy)?;
                    added.push(self.add(map, copy)?);
                }
            }
        }
        Ok(added)
    }

    fn add(&mut self, map: &mut Map, mut object: Object) -> Result<ObjectId, MapError> {
        self.names.make_unique(map, &mut object);
        map.add_object(self.seed, object)
    }
}

impl Document {
    /// The other objects that an action with this symmetry, about the map's own centre, changes along with this one.
    #[doc(hidden)]
    pub fn twins_of(&self, id: ObjectId, symmetry: Symmetry) -> Vec<ObjectId> {
        let map = self.map();
        let twinning = Twinning::new(&symmetry.twins(map.layout(), map.info().symmetry_center), Seed::new(0));
        let mut seen = BTreeSet::from([id]);
        twinning
            .twins_of(map, id, &BTreeSet::new())
            .into_iter()
            .flatten()
            .filter(|&id| seen.insert(id))
            .collect()
    }
}

/// A copy off the map is skipped, and one on an axis is already there.
fn is_new_on_map(layout: &Layout, copy: &Object, earlier: &[Object]) -> bool {
    is_on_map(layout, copy) && !earlier.iter().any(|other| is_same_place(copy, other, Fixed::ZERO))
}

/// A road counts as on the map if the rectangle around its joints reaches it.
pub(crate) fn is_on_map(layout: &Layout, object: &Object) -> bool {
    let [min, max] = bounds(object);
    min.cmple(layout.extent().to_dvec2()).all() && max.min_element() >= 0.0
}

/// The corners of the rectangle around a road's joints, or any other object's position twice.
pub(crate) fn bounds(object: &Object) -> [glam::DVec2; 2] {
    let at = object.position.to_dvec2();
    let ObjectKind::Road(road) = &object.kind else { return [at; 2] };
    let joints = road.joints.iter().map(|joint| [at + joint.offset.to_dvec2(); 2]);
    joints.reduce(|[min, max], [joint, _]| [min.min(joint), max.max(joint)]).unwrap_or([at; 2])
}

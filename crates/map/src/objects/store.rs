//! All objects of a map, in shared buckets that are also their spatial index.

use std::sync::Arc;

use glam::Vec2;
use rayon::prelude::*;

use super::by_id::{self, ById};
use super::{Object, ObjectId, ObjectKind};
use crate::error::check_range;
use crate::limits::MAX_OBJECTS;
use crate::tile_tree::{Slot, TileTree};
use crate::{Fixed, Layout, MapError, Point, Rect, Seed};

/// Sorted by id, and never empty.
type Bucket = Vec<(ObjectId, Arc<Object>)>;

/// The side of a bucket in each tier, in cells. The first tier is for trees and decor. Anything else goes to
/// the first of the others whose buckets are as wide as it spreads, so a query looks only one bucket around.
const TIER_CELLS: [i32; 5] = [Layout::TILE_CELLS, 64, 256, 1024, 4096];
/// With large cells the first tier's buckets are cut to this width, or a wood would all lie in one.
const WIDEST_FIRST_BUCKET: Fixed = Fixed::whole(64);

/// One object that differs between two maps.
#[derive(Clone)]
pub(crate) struct ObjectChange {
    pub(crate) id: ObjectId,
    pub(crate) before: Slot<Object>,
    pub(crate) after: Slot<Object>,
}

/// The objects of a map. Iterators go in an order that depends only on what the map holds.
///
/// ```
/// use highground_map::objects::Tree;
/// use highground_map::{Layout, Map, Object, ObjectKind, Seed};
///
/// let mut map = Map::new(Layout::new(64, 64))?;
/// let oak = map.add_object(Seed::new(0), Object::new([20.0, 20.0], ObjectKind::Tree(Tree::new("oak"))))?;
/// let nearest = |range| map.objects().nearest_tree([23.0, 24.0], range).map(|(id, _)| id);
/// assert_eq!([nearest(4.0), nearest(6.0)], [None, Some(oak)]);
/// # Ok::<(), highground_map::MapError>(())
/// ```
#[derive(Clone)]
pub struct Objects {
    layout: Layout,
    tier_cells: [i32; TIER_CELLS.len()],
    tiers: [TileTree<Bucket>; TIER_CELLS.len()],
    by_id: ById<Bucket>,
    count: usize,
    largest_scale: Fixed,
}

impl Objects {
    pub(crate) fn new(layout: &Layout) -> Self {
        let mut tier_cells = TIER_CELLS;
        tier_cells[0] = tier_cells[0].min(WIDEST_FIRST_BUCKET.raw() / layout.cell_size.raw());
        Self {
            layout: *layout,
            tier_cells,
            tiers: tier_cells.map(|side| TileTree::new(layout.cells().coarser(side))),
            by_id: ById::default(),
            count: 0,
            largest_scale: Fixed::ONE,
        }
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.count
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The object with this id.
    pub fn get(&self, id: ObjectId) -> Option<&Object> {
        self.shared(id).map(|object| &**object)
    }

    pub(crate) fn shared(&self, id: ObjectId) -> Option<&Arc<Object>> {
        let bucket = self.by_id.get(id)?;
        Some(&bucket[find(bucket, id).ok()?].1)
    }

    /// All of them.
    pub fn iter(&self) -> impl Iterator<Item = (ObjectId, &Object)> {
        all_in(&self.tiers)
    }

    /// All roads, start locations, markers and regions, without walking the trees and decor.
    pub fn landmarks(&self) -> impl Iterator<Item = (ObjectId, &Object)> {
        all_in(&self.tiers[1..])
    }

    /// The start locations, with their players.
    pub fn starts(&self) -> impl Iterator<Item = (u8, ObjectId, &Object)> {
        self.landmarks().filter_map(|(id, object)| match &object.kind {
            ObjectKind::Start(start) => Some((start.player, id, object)),
            _ => None,
        })
    }

    /// Those whose position is in the rectangle between two corners, or on its edge.
    pub fn in_area(
        &self,
        min: impl Into<Point>,
        max: impl Into<Point>,
    ) -> impl Iterator<Item = (ObjectId, &Object)> {
        let (min, max) = (min.into(), max.into());
        let cells =
            Rect::new(self.layout.squares_touching(1, min).min, self.layout.squares_touching(1, max).max);
        (0..TIER_CELLS.len()).flat_map(move |tier| self.candidates(tier, cells)).filter(move |(_, object)| {
            (min.x..=max.x).contains(&object.position.x) && (min.z..=max.z).contains(&object.position.z)
        })
    }

    /// Those whose position is at most `radius` from a point.
    pub fn within(&self, radius: Fixed, at: impl Into<Point>) -> impl Iterator<Item = (ObjectId, &Object)> {
        let at = at.into();
        let corner = |reach| Point { x: at.x + reach, z: at.z + reach };
        self.in_area(corner(-radius), corner(radius))
            .filter(move |(_, object)| at.is_within(radius, object.position))
    }

    /// The regions whose outline on the ground holds a point.
    pub fn regions_at(&self, at: impl Into<Point>) -> impl Iterator<Item = (ObjectId, &Object)> {
        let at = at.into();
        self.landmarks_near(self.layout.squares_touching(1, at)).filter(move |(_, object)| object.covers(at))
    }

    /// The roads, start locations, markers and regions that spread into these cells, and some that come near.
    #[doc(hidden)]
    pub fn landmarks_near(&self, cells: Rect) -> impl Iterator<Item = (ObjectId, &Object)> {
        (1..TIER_CELLS.len()).flat_map(move |tier| self.candidates(tier, cells.grown(TIER_CELLS[tier])))
    }

    /// The tree nearest to a point, if one is within `range` metres; in a tie, the lowest id.
    pub fn nearest_tree(&self, at: impl Into<Vec2>, range: f32) -> Option<(ObjectId, &Object)> {
        self.nearest_tree_where(at, range, |_| true)
    }

    /// [`Objects::nearest_tree`] among those that `keeps` says yes to, such as the ones that still stand.
    pub fn nearest_tree_where(
        &self,
        at: impl Into<Vec2>,
        range: f32,
        keeps: impl Fn(ObjectId) -> bool,
    ) -> Option<(ObjectId, &Object)> {
        let (at, range) = (Point::from(at.into()), Fixed::from(f64::from(range)));
        let mut radius = self.layout.cell_size.min(range);
        loop {
            let near = self.within(radius, at);
            let trees = near.filter(|(id, object)| matches!(object.kind, ObjectKind::Tree(_)) && keeps(*id));
            let nearest = trees.min_by_key(|(id, tree)| (tree.position.distance_squared(at), *id));
            if nearest.is_some() || radius >= range {
                return nearest;
            }
            radius = (radius + radius).min(range);
        }
    }

    /// No object has a larger scale than this, which bounds how far away a footprint can reach from.
    #[doc(hidden)]
    pub fn scale_bound(&self) -> Fixed {
        self.largest_scale
    }

    /// Objects off the map lie in the nearest bucket on it.
    fn buckets_over(&self, tier: usize, cells: Rect) -> Rect {
        let on_map = |cell: [i32; 2]| Rect::of(self.layout.cells().clamp(cell));
        on_map(cells.min)
            .union(on_map(cells.max.map(|high| high.saturating_sub(1))))
            .coarser(self.tier_cells[tier])
    }

    fn candidates(&self, tier: usize, cells: Rect) -> impl Iterator<Item = (ObjectId, &Object)> {
        let buckets =
            self.buckets_over(tier, cells).sites().filter_map(move |bucket| self.tiers[tier].get(bucket));
        buckets.flat_map(|bucket| bucket.iter().map(|(id, object)| (*id, &**object)))
    }

    fn place_of(&self, object: &Object) -> (usize, [i32; 2]) {
        let last = TIER_CELLS.len() - 1;
        let fits = |&tier: &usize| object.spread().raw() / self.layout.cell_size.raw() < TIER_CELLS[tier];
        let tier = if object.prototype().is_some() { 0 } else { (1..last).find(fits).unwrap_or(last) };
        (tier, self.buckets_over(tier, self.layout.squares_touching(1, object.position)).min)
    }

    pub(crate) fn free_id(&self, seed: Seed, object: &Object) -> ObjectId {
        let Point { x, z } = object.position;
        let mut seed = seed.with_text(object.prototype().unwrap_or_default()).with(x.raw()).with(z.raw());
        loop {
            let id = ObjectId::hashed(seed);
            if self.get(id).is_none() {
                return id;
            }
            seed = seed.with(1);
        }
    }

    pub(crate) fn insert(&mut self, id: ObjectId, object: Arc<Object>) -> Result<(), MapError> {
        object.check()?;
        if !self.remove(id) {
            check_object_count(self.count + 1)?;
        }
        self.count += 1;
        self.largest_scale = object.scale().into_iter().fold(self.largest_scale, Fixed::max);
        let (tier, bucket) = self.place_of(&object);
        for slot in [self.tiers[tier].slot_mut(bucket), self.by_id.slot_mut(id)] {
            let bucket = Arc::make_mut(slot.get_or_insert_default());
            let (Ok(index) | Err(index)) = find(bucket, id);
            bucket.insert(index, (id, object.clone()));
        }
        Ok(())
    }

    /// Adds objects that have been checked. It fills each bucket once, where inserting them one by one would miss the
    /// processor's cache at every step. After an error, which is an id that comes twice, the store is of no use.
    pub(crate) fn insert_all(&mut self, objects: &[(ObjectId, Arc<Object>)]) -> Result<(), ObjectId> {
        self.count += objects.len();
        let scales = objects.iter().flat_map(|(_, object)| object.scale());
        self.largest_scale = scales.fold(self.largest_scale, Fixed::max);
        let by_place = order_by(objects, |(_, object)| {
            let (tier, bucket) = self.place_of(object);
            (tier as u8, bucket.map(|index| index as u16))
        });
        for run in by_place.chunk_by(|one, next| one.0 == next.0) {
            let (tier, bucket) = run[0].0;
            fill(self.tiers[usize::from(tier)].slot_mut(bucket.map(i32::from)), run, objects)?;
        }
        for run in order_by(objects, |(id, _)| by_id::slot_number(*id)).chunk_by(|one, next| one.0 == next.0)
        {
            fill(self.by_id.slot_mut(objects[run[0].1 as usize].0), run, objects)?;
        }
        Ok(())
    }

    pub(crate) fn remove(&mut self, id: ObjectId) -> bool {
        let Some((tier, bucket)) = self.get(id).map(|object| self.place_of(object)) else { return false };
        self.count -= 1;
        for slot in [self.tiers[tier].slot_mut(bucket), self.by_id.slot_mut(id)] {
            if let Some(bucket) = slot.as_mut().map(Arc::make_mut) {
                bucket.retain(|(other, _)| *other != id);
            }
            slot.take_if(|bucket| bucket.is_empty());
        }
        true
    }

    pub(crate) fn holds_same_as(&self, other: &Self) -> bool {
        let mut is_same = true;
        for (ours, theirs) in self.tiers.iter().zip(&other.tiers) {
            ours.unshared(theirs, |_, ours, theirs| is_same = is_same && ours == theirs);
        }
        is_same
    }

    pub(crate) fn changes_to(&self, after: &Self) -> Vec<ObjectChange> {
        let mut versions = Vec::new();
        for (ours, theirs) in self.tiers.iter().zip(&after.tiers) {
            ours.unshared(theirs, |_, ours, theirs| {
                let buckets = [ours, theirs].map(|bucket| bucket.map_or(&[][..], |bucket| bucket));
                for side in [0, 1] {
                    let other = buckets[1 - side];
                    for (id, object) in buckets[side] {
                        if !find(other, *id).is_ok_and(|index| other[index].1 == *object) {
                            versions.push((*id, side, object.clone()));
                        }
                    }
                }
            });
        }
        versions.par_sort_unstable_by_key(|(id, ..)| *id);
        let mut changes = Vec::<ObjectChange>::new();
        for (id, side, object) in versions {
            let earlier = changes.pop_if(|last| last.id == id);
            let change = changes.push_mut(earlier.unwrap_or(ObjectChange { id, before: None, after: None }));
            *[&mut change.before, &mut change.after][side] = Some(object);
        }
        changes
    }

    /// Refuses, before they are read, more objects than the map has room for.
    pub(crate) fn check_room_for(&self, count: usize) -> Result<(), MapError> {
        check_object_count(self.count.saturating_add(count))
    }
}

/// The key and index of each object, sorted.
fn order_by<T, K: Ord + Send>(objects: &[T], key: impl Fn(&T) -> K) -> Vec<(K, u32)> {
    let mut order: Vec<_> = objects.iter().map(key).zip(0..).collect();
    order.par_sort_unstable();
    order
}

fn fill<K>(
    slot: &mut Slot<Bucket>,
    run: &[(K, u32)],
    objects: &[(ObjectId, Arc<Object>)],
) -> Result<(), ObjectId> {
    let bucket = Arc::make_mut(slot.get_or_insert_default());
    bucket.reserve_exact(run.len());
    bucket.extend(run.iter().map(|(_, index)| objects[*index as usize].clone()));
    bucket.sort_unstable_by_key(|(id, _)| *id);
    bucket.windows(2).find(|pair| pair[0].0 == pair[1].0).map_or(Ok(()), |pair| Err(pair[0].0))
}

fn check_object_count(count: usize) -> Result<(), MapError> {
    check_range("the number of objects", count, 0..=MAX_OBJECTS, "")
}

fn all_in(tiers: &[TileTree<Bucket>]) -> impl Iterator<Item = (ObjectId, &Object)> {
    tiers
        .iter()
        .flat_map(TileTree::iter)
        .flat_map(|(_, bucket)| bucket.iter().map(|(id, object)| (*id, &**object)))
}

fn find(bucket: &[(ObjectId, Arc<Object>)], id: ObjectId) -> Result<usize, usize> {
    bucket.binary_search_by_key(&id, |(id, _)| *id)
}

//! A place at the goal for each unit, where it has room and no other unit stands or is going.

use glam::DVec2;
use highground_map::Rect;

use super::circles::Circles;
use super::formation::Shape;
use super::ground::Ground;
use crate::search::Outline;

/// In a shape's pitches: how far beyond its edge to look at first, and how far from the goal at most.
const RANGES: [f64; 2] = [4.0, 256.0];
/// The least that a straight line is of the way over the grid.
const STRAIGHT_OVER_GRID: f64 = 0.92;
/// In pathing cells. So much of a detour is only the way around a tree.
const SMALL_DETOUR: f64 = 3.0;
/// The gap between units that stand side by side is at least this share of a radius.
const ELBOW_ROOM: f64 = 0.1;

/// Where a party looks for its places.
pub(super) struct Site<'a> {
    pub(super) ground: &'a Ground<'a>,
    pub(super) anchor: DVec2,
    pub(super) facing: DVec2,
    pub(super) shape: Shape,
    pub(super) taken: &'a mut Circles,
}

#[derive(Clone, Copy)]
struct Spot {
    at: DVec2,
    /// In metres: how far it is from fitting the shape, and from being on the anchor's side of walls.
    misfit: f64,
    detour: f64,
}

impl Site<'_> {
    /// The best places for a formation. They are fewer than `count` only if the ground has no more.
    pub(super) fn form_up(&mut self, count: usize) -> Vec<DVec2> {
        if count == 1 && self.shape.extent == 0.0 && self.take(self.anchor) {
            return vec![self.anchor];
        }
        let mut places = Vec::with_capacity(count);
        self.widening(self.shape.extent * 1.25, false, |site, mut spots| {
            spots.sort_by(|one, other| (one.misfit + one.detour).total_cmp(&(other.misfit + other.detour)));
            let wanted = count - places.len();
            places.extend(spots.iter().map(|spot| spot.at).filter(|&at| site.take(at)).take(wanted));
            places.len() == count
        });
        places
    }

    /// For units at these points, the nearest places at most `range` from an outline, or else those nearest to it.
    pub(super) fn surround(&mut self, outline: &Outline, range: f64, units: &[DVec2]) -> Vec<Option<DVec2>> {
        let excess = |at| (outline.metres_from(at) - range).max(0.0);
        let mut places: Vec<_> =
            units.iter().map(|&at| Some(at).filter(|&at| excess(at) == 0.0 && self.take(at))).collect();
        if places == [None] && self.take(self.anchor) {
            return vec![Some(self.anchor)];
        }
        let mut waiting: Vec<_> = (0..units.len()).filter(|&unit| places[unit].is_none()).collect();
        waiting.sort_by(|&one, &other| excess(units[other]).total_cmp(&excess(units[one])));
        if waiting.is_empty() {
            return places;
        }
        // The way to the far side is half the way around.
        self.widening(self.shape.extent + 3.5 * outline.extent(), true, |site, mut spots| {
            let side = site.ground.side;
            let ring = |spot: &Spot| (excess(spot.at) / side * 2.0).ceil() as u32;
            spots.sort_by_cached_key(ring);
            for ring in spots.chunk_by(|one, other| ring(one) == ring(other)) {
                let mut free = ring.to_vec();
                while let Some(&unit) = waiting.last().filter(|_| !free.is_empty()) {
                    let toil =
                        |index: &usize| free[*index].at.distance(units[unit]) + free[*index].detour / 4.0;
                    let best = (0..free.len()).min_by(|one, other| toil(one).total_cmp(&toil(other)));
                    let at = free.swap_remove(best.unwrap_or(0)).at;
                    if site.take(at) {
                        places[unit] = Some(at);
                        waiting.pop();
                    } else {
                        free.retain(|spot| site.is_free(spot.at));
                    }
                }
            }
            waiting.is_empty()
        });
        places
    }

    fn is_free(&self, at: DVec2) -> bool {
        self.taken.leave_room(at, self.ground.radius * (1.0 + ELBOW_ROOM))
    }

    fn take(&mut self, at: DVec2) -> bool {
        let is_free = self.is_free(at);
        if is_free {
            self.taken.insert(at, self.ground.radius);
        }
        is_free
    }

    /// Offers the spots in ever wider ranges, until `choose` has enough or there are no more.
    fn widening(
        &mut self,
        range: f64,
        mut has_centers: bool,
        mut choose: impl FnMut(&mut Self, Vec<Spot>) -> bool,
    ) {
        let [first, most] = RANGES.map(|pitches| pitches * self.shape.pitch);
        let most = most.max(2.0 * self.shape.extent);
        let (mut range, mut found) = ((range + first).min(most), None);
        loop {
            let spots = self.spots(range, has_centers);
            let is_last = range >= most || found.replace(spots.len()) == Some(spots.len());
            if choose(self, spots) || is_last {
                return;
            }
            // A pattern can miss a narrow way altogether, but the centres of its cells do not.
            (range, has_centers) = ((2.0 * range).min(most), true);
        }
    }

    /// Those that are at most so many metres' walk from the anchor.
    fn spots(&self, range: f64, has_centers: bool) -> Vec<Spot> {
        let Self { ground, anchor, facing, shape, .. } = *self;
        let (ways, level) = (ground.ways_to(anchor, range + 2.0 * ground.side), ground.level(anchor));
        let squares = Rect::of(ground.square_at(anchor)).grown((range / ground.side) as i32);
        let squares =
            if has_centers { squares.intersection(ground.passage.squares) } else { Rect::default() };
        let centers =
            squares.sites().map(|square| ground.center(square)).map(|at| (at, at.distance(anchor) + range));
        let pattern = shape.points(range);
        let pattern = pattern.map(|it| (anchor + facing.perp() * it.x + facing * it.y, shape.misfit(it)));
        let spots = pattern.chain(centers).filter_map(|(at, misfit)| {
            let at = ground.footing(at)?;
            let walk =
                f64::from(ways.cost(ground.center(ground.square_at(at)).as_vec2())?) * STRAIGHT_OVER_GRID;
            let detour = walk - at.distance(anchor) - SMALL_DETOUR * ground.side;
            // Dear ground lengthens a walk too.
            let detour = if detour > 0.0 && !ground.sees(anchor, at) { 2.0 * detour } else { 0.0 };
            Some(Spot {
                at,
                misfit,
                detour: detour + if ground.level(at) == level { 0.0 } else { shape.extent },
            })
        });
        spots.collect()
    }
}

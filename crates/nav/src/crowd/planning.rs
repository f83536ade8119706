//! Turning an order into a place and a route for each unit.

use std::sync::Arc;

use glam::DVec2;

use super::circles::Circles;
use super::formation::{Shape, in_frame, pair_up};
use super::ground::Ground;
use super::member::{Member, Party};
use super::places::Site;
use super::{Crowd, Order, UnitStatus, bands};
use crate::search::Outline;
use crate::{Movement, PathStatus, Pathing};

/// Units are of one size down to this share of the largest one's radius.
const ONE_SIZE: f64 = 0.8;
/// In pathing cells, the range in which the grid always lets a unit get to a footprint that it can reach.
const SURE_RANGE: f64 = 1.5;
/// In pathing cells. A formation faces as the last stretch of the way does, which is this much beyond its edge.
const LAST_STRETCH: f64 = 12.0;

/// The units of a party before it has places.
struct Draft<'a> {
    ground: Ground<'a>,
    component: Option<u32>,
    indices: Vec<usize>,
}

impl Crowd {
    /// For the members with these indices.
    pub(super) fn plan(&mut self, pathing: &Pathing, indices: &[usize], order: &Order) {
        indices.iter().for_each(|&index| self.members[index].halt(UnitStatus::Blocked));
        if !order.target.at.is_finite() || order.target.range.is_some_and(f32::is_nan) {
            return;
        }
        let mut is_placed = vec![true; self.members.len()];
        indices.iter().for_each(|&index| is_placed[index] = false);
        for drafts in
            self.drafts(pathing, indices).chunk_by(|one, other| one.ground.movement == other.ground.movement)
        {
            let sizes: Vec<_> =
                drafts.iter().map(|draft| (draft.ground.radius, draft.indices.len())).collect();
            let (movement, smallest) = (drafts[0].ground.movement, sizes[sizes.len() - 1].0);
            let others = self
                .members
                .iter()
                .zip(&is_placed)
                .filter(|(it, is_placed)| **is_placed && it.meets(movement));
            let mut taken =
                Circles::new(others.map(|(it, _)| (it.place, it.radius)), smallest, indices.len());
            let mut facing = None;
            for (draft, shape) in drafts.iter().zip(Shape::of_each(order.formation, &sizes)) {
                self.send(draft, order, shape, &mut facing, &mut taken);
                draft.indices.iter().for_each(|&index| is_placed[index] = true);
            }
        }
    }

    /// By movement, and then from the largest to the smallest.
    fn drafts<'a>(&self, pathing: &'a Pathing, indices: &[usize]) -> Vec<Draft<'a>> {
        let kind = |member: &Member| (member.movement as u8, std::cmp::Reverse(member.radius.to_bits()));
        let mut indices: Vec<_> =
            indices.iter().copied().filter(|&it| !self.members[it].is_stranded).collect();
        indices.sort_by_key(|&index| kind(&self.members[index]));
        let mut drafts: Vec<Draft> = Vec::new();
        for alike in indices.chunk_by(|&one, &other| kind(&self.members[one]) == kind(&self.members[other])) {
            let Some(ground) = Ground::of(pathing, &self.members[alike[0]]) else { continue };
            for &index in alike {
                let component = ground.component(self.members[index].at);
                let is_like = |draft: &&mut Draft| {
                    let of = |it: &Ground| -> (Movement, _) { (it.movement, it.passage.size) };
                    (of(&draft.ground), draft.component) == (of(&ground), component)
                        && ground.radius >= ONE_SIZE * draft.ground.radius
                };
                match drafts.iter_mut().rev().find(is_like) {
                    Some(draft) => draft.indices.push(index),
                    None => drafts.push(Draft { ground: ground.clone(), component, indices: vec![index] }),
                }
            }
        }
        drafts
    }

    fn send(
        &mut self,
        draft: &Draft,
        order: &Order,
        shape: Shape,
        facing: &mut Option<DVec2>,
        taken: &mut Circles,
    ) {
        let Draft { ground, indices, .. } = draft;
        let starts: Vec<_> = indices.iter().map(|&index| self.members[index].at).collect();
        let start = starts[bands::middlemost(&starts)];
        let path = ground.path(start, order.target.clone());
        let corners: Vec<_> = path.corners().collect();
        let anchor = corners.last().and_then(|&end| ground.footing(end)).unwrap_or(start);
        let stretch = shape.extent + LAST_STRETCH * ground.side;
        let facing =
            *facing.get_or_insert_with(|| (anchor - before_end(&corners, stretch)).normalize_or(DVec2::Y));

        let outline = Outline::new(ground.pathing.map().layout(), &order.target);
        let (has_a_way, mut site) =
            (path.status == PathStatus::Success, Site { ground, anchor, facing, shape, taken });
        let range = order.target.range.map(|range| f64::from(range.max(0.0)) + ground.radius);
        let places = match range {
            Some(range) => site.surround(&outline, range, &starts),
            None => {
                let heading = (corners.get(1).copied().unwrap_or(anchor) - start).normalize_or(facing);
                let is_straight = corners.len() <= 2 || start.distance(anchor) < 2.0 * stretch;
                shared_out(
                    site.form_up(starts.len()),
                    facing,
                    &starts,
                    if is_straight { facing } else { heading },
                )
            }
        };
        let is_at_goal = |place| match range {
            Some(range) => outline.metres_from(place) <= range.max(ground.radius + SURE_RANGE * ground.side),
            None => has_a_way || outline.metres_from(anchor) <= ground.radius + ground.side,
        };

        let extent = places.iter().flatten().map(|place| place.distance(anchor)).fold(0.0, f64::max);
        let party =
            Arc::new(Party { number: self.next_party, order: order.clone(), anchor, extent, has_a_way });
        self.next_party += 1;
        let mut going = Vec::with_capacity(indices.len());
        for (&index, place) in indices.iter().zip(places) {
            let (member, Some(place)) = (&mut self.members[index], place) else { continue };
            member.outcome = if is_at_goal(place) { UnitStatus::Arrived } else { UnitStatus::Blocked };
            (member.place, member.party) = (place, Some(party.clone()));
            going.push(index);
        }
        bands::set_off(&mut self.members, going, ground, &party, Some((start, corners)));
    }
}

/// The point of a path so many metres before its end, or its start.
fn before_end(corners: &[DVec2], mut metres: f64) -> DVec2 {
    for &[from, to] in corners.array_windows().rev() {
        if from.distance(to) > metres {
            return to + (from - to).normalize_or_zero() * metres;
        }
        metres -= from.distance(to);
    }
    corners.first().copied().unwrap_or_default()
}

/// A place for each start, so that those who set off in front or on the left end up there.
fn shared_out(places: Vec<DVec2>, facing: DVec2, starts: &[DVec2], heading: DVec2) -> Vec<Option<DVec2>> {
    let mut places: Vec<_> = places.into_iter().map(|place| (in_frame(place, facing), place)).collect();
    let mut units: Vec<_> =
        starts.iter().map(|&start| in_frame(start, heading)).zip(0..places.len()).collect();
    pair_up(&mut units, &mut places);
    let mut shared = vec![None; starts.len()];
    units.into_iter().zip(places).for_each(|((_, unit), (_, place))| shared[unit] = Some(place));
    shared
}

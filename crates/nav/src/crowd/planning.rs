//! Turning an order into a place and a route for each unit.

use std::cmp::Reverse;
use std::sync::Arc;

use glam::DVec2;

use super::circles::Circles;
use super::formation::{Shape, shared_out};
use super::ground::{Ground, is_about_as_good};
use super::member::Member;
use super::party::Party;
use super::places::Site;
use super::{Crowd, Order, UnitStatus, bands};
use crate::search::Outline;
use crate::{Path, PathStatus, Pathing};

/// Units are of one size down to this share of the largest one's radius.
const ONE_SIZE: f64 = 0.8;
/// In pathing cells. A formation faces as the last stretch of the way does, which is this much beyond its edge.
const LAST_STRETCH: f64 = 12.0;
/// Small units go with large ones that start within so many pathing cells.
const ESCORT_RANGE: f64 = 16.0;

/// The units of a party before it has places.
struct Draft<'a> {
    ground: Ground<'a>,
    component: Option<u32>,
    indices: Vec<usize>,
}

/// What the parties of one order and movement share.
struct Muster<'a> {
    order: &'a Order,
    taken: Circles,
    /// The path of the largest units, and the facing that it gives to all.
    lead: Option<(Path, DVec2)>,
}

impl Crowd {
    /// For the members with these indices.
    pub(super) fn plan(&mut self, pathing: &Pathing, indices: &[usize], order: &Order) {
        indices.iter().for_each(|&index| self.members[index].halt(UnitStatus::Blocked));
        if !order.target.at.is_finite() || order.target.range.is_some_and(f32::is_nan) {
            return;
        }
        self.orders += 1;
        let (mut is_placed, mut number) = (vec![true; self.members.len()], 0);
        indices.iter().for_each(|&index| is_placed[index] = false);
        let drafts = self.drafts(pathing, indices);
        for drafts in drafts.chunk_by(|one, other| one.ground.movement == other.ground.movement) {
            let sizes: Vec<_> = drafts.iter().map(|it| (it.ground.radius, it.indices.len())).collect();
            let (movement, smallest) = (drafts[0].ground.movement, sizes[sizes.len() - 1].0);
            let placed = self.members.iter().zip(&is_placed).filter(|(_, is_placed)| **is_placed);
            let others = placed.filter(|(it, _)| it.meets(movement)).map(|(it, _)| (it.place, it.radius));
            let mut muster =
                Muster { order, taken: Circles::new(others, smallest, indices.len()), lead: None };
            for (draft, shape) in drafts.iter().zip(Shape::of_each(order.formation, &sizes)) {
                self.send(draft, number, shape, &mut muster);
                draft.indices.iter().for_each(|&index| is_placed[index] = true);
                number += 1;
            }
        }
    }

    /// By movement, and then from the largest to the smallest.
    fn drafts<'a>(&self, pathing: &'a Pathing, indices: &[usize]) -> Vec<Draft<'a>> {
        let kind = |member: &Member| (member.movement as u8, Reverse(member.radius.to_bits()));
        let mut indices = indices.to_vec();
        indices.retain(|&index| !self.members[index].is_stranded);
        indices.sort_by_key(|&index| kind(&self.members[index]));
        let mut drafts: Vec<Draft> = Vec::new();
        for alike in indices.chunk_by(|&one, &other| kind(&self.members[one]) == kind(&self.members[other])) {
            let Some(ground) = Ground::of(pathing, &self.members[alike[0]]) else { continue };
            for &index in alike {
                let component = ground.component(self.members[index].at);
                let is_like = |draft: &&mut Draft| {
                    let of = |it: &Ground| (it.movement, it.passage.size);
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

    fn send(&mut self, draft: &Draft, number: usize, shape: Shape, muster: &mut Muster) {
        let (Draft { ground, indices, .. }, Muster { order, taken, lead }) = (draft, muster);
        let starts: Vec<_> = indices.iter().map(|&index| self.members[index].at).collect();
        let start = starts[bands::middlemost(&starts)];
        let path = ground.path_for(starts.len(), start, order.target.clone());
        let mut corners: Vec<_> = path.corners().collect();
        let anchor =
            corners.last().and_then(|&end| ground.footing_at_end(end, draft.component)).unwrap_or(start);
        let stretch = shape.extent + LAST_STRETCH * ground.side;
        let facing = || (anchor - before_end(&corners, stretch)).normalize_or(DVec2::Y);
        let &mut (ref lead, facing) = lead.get_or_insert_with(|| (path.clone(), facing()));
        if can_escort(ground, &path, lead) {
            corners = lead.corners().collect();
        }

        let mut site = Site { ground, anchor, facing, shape, taken };
        let places = if let Some(range) = order.target.range {
            let outline = Outline::new(ground.pathing.map().layout(), &order.target);
            site.surround(&outline, f64::from(range.max(0.0)) + ground.radius, &starts)
        } else {
            let is_far = corners.len() > 2 && start.distance(anchor) > 2.0 * stretch;
            let heading = if is_far { (corners[1] - corners[0]).normalize_or(facing) } else { facing };
            shared_out(site.form_up(starts.len()), facing, &starts, heading)
        };
        let party = Arc::new(Party {
            numbers: (self.orders, number),
            order: Order::clone(order),
            anchor,
            extent: places.iter().flatten().map(|place| place.distance(anchor)).fold(0.0, f64::max),
            has_a_way: path.status == PathStatus::Success,
        });
        let placed = indices.iter().zip(places).filter_map(|(&index, place)| Some((index, place?)));
        let going: Vec<_> = placed.collect();
        going.iter().for_each(|&(index, place)| self.members[index].join(&party, ground, place));
        let going = going.into_iter().map(|(index, _)| index).collect();
        let known = (corners.first().copied().unwrap_or(start), corners);
        bands::set_off(&mut self.members, going, ground, &party, Some(known));
    }
}

/// Whether units do about as well on the path of larger ones. An army then stays together.
fn can_escort(ground: &Ground, own: &Path, lead: &Path) -> bool {
    let starts = own.corners().next().zip(lead.corners().next());
    is_about_as_good(lead, own)
        && starts
            .is_some_and(|(from, to)| from.distance(to) < ESCORT_RANGE * ground.side && ground.sees(from, to))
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

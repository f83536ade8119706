//! Giving the corners of a path their heights.

use glam::{DVec2, Vec3};
use highground_map::Rect;

use super::Path;
use super::scale::Place;
use crate::passage::Passage;
use crate::{Flags, Movement, Pathing};

impl Pathing {
    /// Fills in a path's waypoints and length, with more points about a metre apart where it crosses a bridge.
    #[inline]
    pub(super) fn lay_waypoints(&self, passage: &Passage, corners: &[Place], path: &mut Path) {
        let (scale, movement) = (path.course.scale, path.course.movement);
        let (mut before, mut length) = (scale.metres(corners[0]), 0.0);
        let square = |at: DVec2| Rect::of((at / self.square_side()).as_ivec2().to_array());
        for &corner in corners {
            let at = scale.metres(corner);
            let is_near_deck =
                passage.has_bridges() && passage.may_have_a_bridge(square(before).union(square(at)).grown(1));
            if is_near_deck {
                self.lay_along_decks(before, at, movement, &mut path.waypoints);
            }
            path.course.corners.push((corner, path.waypoints.len()));
            path.waypoints.push(self.waypoint(at, movement, is_near_deck));
            (before, length) = (at, length + before.distance(at));
        }
        path.length = length as f32;
    }

    #[inline]
    fn waypoint(&self, at: DVec2, movement: Movement, is_near_deck: bool) -> Vec3 {
        let (surface, place) = (self.map().surface(), at.as_vec2());
        let floats = match movement {
            Movement::Naval => true,
            Movement::Amphibious => self.flags_at(place).has(Flags::DEEP),
            Movement::Ground | Movement::Air => false,
        };
        let height = if is_near_deck && self.deck_height(at.into()).is_some() {
            self.walking_height(place)
        } else if floats {
            surface.water(place).map(|water| water.height)
        } else {
            None
        };
        Vec3::new(place.x, height.unwrap_or_else(|| surface.footing(at.into()).to_f32()), place.y)
    }

    fn lay_along_decks(&self, from: DVec2, to: DVec2, movement: Movement, waypoints: &mut Vec<Vec3>) {
        let steps = (from.distance(to) / self.square_side().max(1.0)).ceil() as u32;
        let place = |step: u32| from.lerp(to, f64::from(step) / f64::from(steps.max(1)));
        let is_on_deck = |step| self.deck_height(place(step).into()).is_some();
        let mut near = [false, is_on_deck(0), is_on_deck(1)];
        for step in 1..steps {
            near = [near[1], near[2], is_on_deck(step + 1)];
            if near.contains(&true) {
                waypoints.push(self.waypoint(place(step), movement, true));
            }
        }
    }
}

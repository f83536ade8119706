//! The heights at which units and objects stand, bridges included.

use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3};
use highground_map::{Fixed, Object, ObjectKind, Point};

use super::bridges::deck_over;
use super::span::Span;
use super::tile::locate;
use crate::Pathing;

impl Pathing {
    /// The height at which a unit stands: on a bridge's deck where there is one, and else on the ground. It is
    /// `None` off the map and over an open hole.
    ///
    /// A deck carries the whole of each pathing cell that it opens, so that no unit drops off its ragged edge.
    pub fn walking_height(&self, at: impl Into<Vec2>) -> Option<f32> {
        let at = at.into();
        let heights = [self.deck_height(at.into()).map(Fixed::to_f32), self.map.surface().height(at)];
        heights.into_iter().flatten().reduce(f32::max)
    }

    /// Where the model of a tree, decor or marker stands, in map space.
    ///
    /// A bridge's origin is its lift above the mean of the ground's height at the ends of its deck. It is sheared
    /// along its length so that each end meets its own bank, and has no pitch or roll.
    pub fn placement(&self, object: &Object) -> Affine3A {
        let (at, scale) = (object.position.to_vec2(), Vec3::from(object.scale().map(Fixed::to_f32)));
        let stand = |ground: f32, [pitch, roll]: [f32; 2]| {
            let rotation = Quat::from_euler(EulerRot::YXZ, object.yaw.radians(), pitch, roll);
            let origin = Vec3::new(at.x, ground + object.lift.to_f32(), at.y);
            Affine3A::from_scale_rotation_translation(scale, rotation, origin)
        };
        if let Some(deck) = self.recipe.decks.of(object) {
            let [back, front] = Span::new(&self.map, object, deck, object.yaw).banks.map(Fixed::to_f32);
            let mut placement = stand(back.midpoint(front), [0.0; 2]);
            placement.matrix3.z_axis.y = (front - back) / (2.0 * deck.half_size[1].to_f32()).max(0.001);
            return placement;
        }
        let lean = match &object.kind {
            ObjectKind::Decor(decor) => [decor.pitch.radians(), decor.roll.radians()],
            _ => [0.0; 2],
        };
        stand(self.map.surface().footing(object.position).to_f32(), lean)
    }

    /// How far from a bridge's position the ground can affect it. Zero if the pack has no decks.
    #[doc(hidden)]
    pub fn deck_reach(&self) -> Fixed {
        self.recipe.decks.reach(&self.map)
    }

    pub(crate) fn deck_height(&self, at: Point) -> Option<Fixed> {
        if self.recipe.decks.is_empty() || !self.map.layout().contains(at) {
            return None;
        }
        let spans = &self.tile(locate(self.touching(at).next()?).0).spans;
        let heights = spans.iter().filter_map(|span| {
            let (height, is_on) = span.at_point(at);
            let is_carried =
                is_on || self.touching(at).any(|square| deck_over(&self.map, span, square).is_some());
            is_carried.then_some(height)
        });
        heights.max().map(|height| Fixed::from_raw(height.clamp(i32::MIN.into(), i32::MAX.into()) as i32))
    }
}

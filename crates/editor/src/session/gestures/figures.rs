//! The ghosts of the objects that a click would place, and how they follow the pointer.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::math::{Affine3A, Vec2, Vec3, Vec3A};
use highground::map::pack::{ModelSource, PrototypeKind};
use highground::map::{Fixed, Object, ObjectKind, Point};
use highground::mesh::player_color;
use highground::prelude::Pathing;

use super::aim::setting;
use super::prospect::Prospect;
use crate::session::Session;

/// How long the pointer must rest before strewn ghosts give way to those that a click there would place.
const SETTLING: Duration = Duration::from_millis(150);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Look {
    /// A prototype, and its variant.
    Model(String, u8),
    /// As wide as its transform scales 2 m.
    Hall,
    Flag([u8; 3]),
    Pin,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Figure {
    pub(crate) look: Look,
    pub(crate) transform: Affine3A,
    pub(crate) is_refused: bool,
}

impl Figure {
    pub(super) fn of(object: &Object, standing: &Pathing, is_refused: bool) -> Option<Self> {
        let (pack, mut transform) = (standing.pack(), standing.placement(object));
        let has_model = |id| {
            pack.prototype(id).is_some_and(|(_, of)| {
                of.kind == PrototypeKind::Marker && of.look.source != ModelSource::None
            })
        };
        let look = match (&object.kind, pack.base_layouts.first()) {
            (ObjectKind::Tree(tree), _) => Look::Model(tree.prototype.to_string(), 0),
            (ObjectKind::Decor(decor), _) => Look::Model(decor.prototype.to_string(), decor.variant),
            (ObjectKind::Start(start), _) => Look::Flag(player_color(start.player)),
            (ObjectKind::Marker(marker), _) if has_model(marker.prototype()) => {
                Look::Model(marker.prototype().into(), 0)
            }
            (ObjectKind::Marker(marker), Some(layout)) if marker.kind == "base" => {
                // A hall lies along the grid, whichever way its base faces.
                let [x, z] = layout.hall.map(Fixed::to_f32);
                transform.matrix3 = Affine3A::from_scale(Vec3::new(x, x.min(z), z)).matrix3;
                Look::Hall
            }
            (ObjectKind::Marker(_), _) => Look::Pin,
            _ => return None,
        };
        Some(Self { look, transform, is_refused })
    }
}

/// Trees and decor are strewn anew at every place. So that they do not flicker, the ghosts of one place are
/// carried along while the pointer moves.
#[derive(Default)]
pub(super) struct Ghosts {
    shown: Option<Arc<Prospect>>,
    /// Where the pointer is, and since when.
    rest: Option<(Vec2, Instant)>,
}

impl Session {
    pub(super) fn update_ghosts(&mut self) {
        let (hover, latest) = (self.pointer.hover, self.prospect().cloned());
        let rest = self.gestures.ghosts.rest.filter(|(at, _)| Some(*at) == hover);
        let rest = rest.or_else(|| Some((hover?, Instant::now())));
        let is_carried =
            self.gestures.ghosts.shown.as_ref().zip(latest.as_ref()).is_some_and(|(shown, latest)| {
                !Arc::ptr_eq(shown, latest) && self.can_carry(shown) && is_alike(shown, latest)
            });
        match rest.and_then(|(_, since)| SETTLING.checked_sub(since.elapsed())).filter(|_| is_carried) {
            Some(left) => self.wake_within(left),
            None => self.gestures.ghosts.shown = latest,
        }
        self.gestures.ghosts.rest = rest;
    }

    /// The ghosts, where they are to be drawn now.
    pub(crate) fn ghosts(&self) -> Vec<Figure> {
        let Some(shown) = &self.gestures.ghosts.shown else { return Vec::new() };
        let mut figures = shown.figures.clone();
        let moved =
            shown.action.at.first().copied().zip(self.aimed_point()).filter(|_| self.can_carry(shown));
        let Some((from, to)) = moved else { return figures };
        let map = self.document.map();
        let twins = shown.action.symmetry.twins(map.layout(), shown.action.symmetry_center);
        let moves: Vec<_> =
            twins.iter().map(|twin| [from, to].map(|end| twin.point(end).to_vec2())).collect();
        let ground = |at: Vec2| Vec3A::new(at.x, map.surface().footing(Point::from(at)).to_f32(), at.y);
        for origin in figures.iter_mut().map(|figure| &mut figure.transform.translation) {
            let at = Vec2::new(origin.x, origin.z);
            if let Some([from, to]) =
                moves.iter().min_by(|a, b| a[0].distance(at).total_cmp(&b[0].distance(at)))
            {
                *origin += ground(at + (*to - *from)) - ground(at);
            }
        }
        figures
    }

    /// Whether its figures would move evenly with the pointer.
    fn can_carry(&self, prospect: &Prospect) -> bool {
        let snap = setting(self.document.registry(), &prospect.action, "snap").as_f64();
        self.gesture().is_brushed() && !prospect.figures.is_empty() && snap.is_none_or(|snap| snap == 0.0)
    }
}

/// Whether they differ in nothing but their place.
fn is_alike(one: &Prospect, other: &Prospect) -> bool {
    let mut moved = one.action.clone();
    moved.at.clone_from(&other.action.at);
    one.is_refused == other.is_refused && moved == other.action
}

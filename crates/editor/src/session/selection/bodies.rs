//! The room that an object takes up, for pointing at it and marking it.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use bevy::math::{Affine3A, DVec2, DVec3, EulerRot, Quat, Vec3};
use highground::map::objects::RegionShape;
use highground::map::pack::{ModelSource, PrototypeKind};
use highground::prelude::{ContentPack, Fixed, Map, Object, ObjectKind};
use highground_content::Library;

use crate::session::Session;
use crate::session::jobs::{Job, Notice};

/// That of the ring around a start location, in metres.
pub(crate) const START_RADIUS: f64 = 4.0;
/// For a model that has not been measured yet.
const USUAL_BOUNDS: [Vec3; 2] = [Vec3::new(-1.0, 0.0, -1.0), Vec3::new(1.0, 2.0, 1.0)];

pub(crate) fn on_ground(map: &Map, at: DVec2) -> Vec3 {
    Vec3::new(at.x as f32, map.surface().footing(at.into()).to_f32(), at.y as f32)
}

/// Its origin, with its lift.
pub(crate) fn foot(map: &Map, object: &Object) -> Vec3 {
    on_ground(map, object.position.to_dvec2()) + Vec3::Y * object.lift.to_f32()
}

/// The joints of a road, or the position of anything else.
pub(super) fn anchors(object: &Object) -> impl Iterator<Item = DVec2> {
    let joints = if let ObjectKind::Road(road) = &object.kind { &road.joints[..] } else { &[] };
    let offsets = joints.iter().map(|joint| joint.offset.to_dvec2());
    offsets.chain(joints.is_empty().then_some(DVec2::ZERO)).map(|offset| object.position.to_dvec2() + offset)
}

/// A rectangle has no height.
pub(crate) fn half_size(shape: RegionShape) -> DVec3 {
    let half_size = match shape {
        RegionShape::Rectangle { half_size: [x, z] } => [x, Fixed::ZERO, z],
        RegionShape::Box { half_size } => half_size,
        RegionShape::Sphere { radius } => [radius; 3],
        _ => [Fixed::ZERO; 3],
    };
    half_size.map(Fixed::to_f64).into()
}

/// The bounds of a pack's models.
#[derive(Default)]
pub(crate) struct Bodies {
    pack: Arc<ContentPack>,
    /// By prototype, and then by variant.
    bounds: HashMap<String, Vec<[Vec3; 2]>>,
    /// The prototypes that have been asked for in vain.
    missed: Mutex<BTreeSet<String>>,
}

impl Bodies {
    /// Takes the cube from -1 to 1 to the box around an object's model, if it has one.
    pub(crate) fn box_of(&self, map: &Map, object: &Object) -> Option<Affine3A> {
        let (id, variant, mut tilt) = match &object.kind {
            ObjectKind::Tree(tree) => (&*tree.prototype, 0, [0.0; 2]),
            ObjectKind::Decor(decor) => {
                (&*decor.prototype, decor.variant, [decor.pitch.radians(), decor.roll.radians()])
            }
            ObjectKind::Marker(marker) if self.has_model(marker.prototype()) => {
                (marker.prototype(), 0, [0.0; 2])
            }
            _ => return None,
        };
        let [min, max] = self.bounds_of(id, variant);
        let (scale, mut origin) = (Vec3::from(object.scale().map(Fixed::to_f32)), foot(map, object));
        if let Some(deck) = self.pack.prototype(id).and_then(|(_, prototype)| prototype.deck) {
            // A bridge rests on its banks.
            let reach = object.yaw.turn(DVec2::Y * deck.half_size[1].to_f64() * f64::from(scale.z));
            let [back, front] = [-reach, reach].map(|end| on_ground(map, object.position.to_dvec2() + end).y);
            (origin.y, tilt) = (back.midpoint(front) + object.lift.to_f32(), [0.0; 2]);
        }
        let rotation = Quat::from_euler(EulerRot::YXZ, object.yaw.radians(), tilt[0], tilt[1]);
        let half = ((max - min) / 2.0).max(Vec3::splat(0.1));
        let middle = origin + rotation * (scale * min.midpoint(max));
        Some(Affine3A::from_scale_rotation_translation(scale * half, rotation, middle))
    }

    /// How far any model that has been measured reaches from its origin, at a scale of 1.
    pub(super) fn reach(&self) -> f32 {
        let corners = self.bounds.values().flatten().flatten();
        corners.map(|corner| corner.length()).fold(12.0, f32::max)
    }

    fn has_model(&self, marker: &str) -> bool {
        let found = self.pack.prototype(marker);
        found.is_some_and(|(_, of)| of.kind == PrototypeKind::Marker && of.look.source != ModelSource::None)
    }

    fn bounds_of(&self, id: &str, variant: u8) -> [Vec3; 2] {
        if let Some(variants) = self.bounds.get(id) {
            return variants[usize::from(variant) % variants.len()];
        }
        self.missed.lock().unwrap_or_else(PoisonError::into_inner).insert(id.into());
        USUAL_BOUNDS
    }
}

/// A model is measured when it is first met, behind the frame, since it may have to be read or made.
#[derive(Default)]
pub(crate) struct Measuring {
    pub(crate) bodies: Arc<Bodies>,
    library: Option<Arc<Library>>,
    job: Job,
}

fn measure(library: &Library, id: &str, variant: u8) -> [Vec3; 2] {
    let model = library.model(id, variant);
    let corners = model.near.iter().flat_map(|part| &part.mesh.positions).map(|&at| [Vec3::from(at); 2]);
    corners.reduce(|[min, max], [at, _]| [min.min(at), max.max(at)]).unwrap_or(USUAL_BOUNDS)
}

impl Session {
    pub(super) fn measure_models(&mut self) {
        let (pack, measuring) = (self.document.pack().clone(), &mut self.selection.measuring);
        if !Arc::ptr_eq(&measuring.bodies.pack, &pack) {
            measuring.job.cancel();
            let bodies = Arc::new(Bodies { pack: pack.clone(), ..Bodies::default() });
            *measuring = Measuring { bodies, ..Measuring::default() };
        }
        if measuring.job.is_running() {
            return;
        }
        let missed = measuring.bodies.missed.lock().unwrap_or_else(PoisonError::into_inner).clone();
        if missed.is_empty() {
            return;
        }
        let library = measuring.library.get_or_insert_with(|| Arc::new(Library::new(pack.clone()))).clone();
        let mut bounds = measuring.bodies.bounds.clone();
        // If the work fails, they are not asked for again.
        bounds.extend(missed.iter().map(|id| (id.clone(), vec![USUAL_BOUNDS])));
        measuring.bodies =
            Arc::new(Bodies { pack: pack.clone(), bounds: bounds.clone(), ..Bodies::default() });
        let work = move |_: &_| {
            for id in missed {
                let variants = pack.prototype(&id).map_or(1, |(_, prototype)| prototype.variants.max(1));
                let measured = (0..variants).map(|variant| measure(&library, &id, variant)).collect();
                bounds.insert(id, measured);
            }
            Bodies { pack, bounds, missed: Mutex::default() }
        };
        self.selection.measuring.job = self.start_job(Notice::Quiet, work, |session, bodies| {
            session.selection.measuring.bodies = Arc::new(bodies);
        });
    }
}

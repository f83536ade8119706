//! Which model an object shows, so that every renderer and exporter picks the same one.

use highground_map::pack::{ModelSource, PrototypeKind};
use highground_map::{ContentPack, Object, ObjectId, ObjectKind, Seed};

/// Radians by which a tree may lean.
const MOST_LEAN: f64 = 0.08;

/// How a tree, decor or marker is drawn. What the map does not store follows from the object's id.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Appearance<'a> {
    /// The id of its prototype, which the pack may not know.
    pub prototype: &'a str,
    /// Which of the prototype's models it shows.
    pub variant: u8,
    /// An sRGB colour that its own is multiplied by.
    pub tint: [u8; 3],
    /// Radians about its own X, on top of its placement.
    pub lean: f32,
}

impl<'a> Appearance<'a> {
    /// None for what has no model.
    pub fn of(pack: &ContentPack, id: ObjectId, object: &'a Object) -> Option<Self> {
        let seed = Seed::new(id.into());
        let any_variant = seed.bits() as u8;
        let (prototype, tint, variant, lean) = match &object.kind {
            ObjectKind::Tree(tree) => {
                (&*tree.prototype, tree.tint, any_variant, seed.with(1).between(-MOST_LEAN, MOST_LEAN))
            }
            ObjectKind::Decor(decor) => (&*decor.prototype, decor.tint, decor.variant, 0.0),
            ObjectKind::Marker(marker) => (marker.prototype(), [255; 3], any_variant, 0.0),
            _ => return None,
        };
        let known = pack.prototype(prototype).map(|(_, known)| known);
        let is_drawn = !matches!(object.kind, ObjectKind::Marker(_))
            || known
                .is_some_and(|of| of.kind == PrototypeKind::Marker && of.look.source != ModelSource::None);
        let variant = variant % known.map_or(1, |of| of.variants.max(1));
        is_drawn.then_some(Self { prototype, variant, tint, lean: lean as f32 })
    }
}

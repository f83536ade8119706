//! Settings that name something in the content pack or on the map.

use std::sync::Arc;

use highground_map::pack::{PrototypeKind, Tileset};
use highground_map::{ContentPack, Fixed, Map, Object, ObjectId, Point, Seed, Weights};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Canvas, Dab, EditError, Note};

/// A layer of the tileset.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum LayerChoice {
    Number(#[schemars(range(max = 15))] u8),
    Name(String),
}

/// The first layer is what new maps are covered with, so painting it would show nothing.
impl Default for LayerChoice {
    fn default() -> Self {
        Self::Number(1)
    }
}

impl LayerChoice {
    pub(crate) fn number(&self, tileset: &Tileset) -> Result<usize, EditError> {
        match self {
            Self::Number(number) => Ok(usize::from(*number)),
            Self::Name(name) => {
                tileset.layer_named(name).filter(|&number| number < Weights::LAYERS).ok_or_else(|| {
                    EditError::unknown("layer", name, tileset.layers.iter().map(|layer| layer.name.as_str()))
                })
            }
        }
    }

    /// What the user should know if the tileset has no such layer.
    pub(super) fn warning(&self, tileset: &Tileset) -> Option<Note> {
        let number = self.number(tileset).ok().filter(|&number| number >= tileset.layers.len())?;
        Some(Note::warning(format!("the {} tileset has no layer {number}; it shows as layer 0", tileset.id)))
    }

    /// The `layer` setting for the dominant layer at a point.
    pub(super) fn pick(map: &Map, at: Point) -> Option<Value> {
        Some(json!({"layer": map.surface().dominant_layer(at)?}))
    }
}

/// Prototypes of one kind, to choose among.
#[derive(Clone, Default)]
pub(super) struct Mix(Vec<Arc<str>>);

impl Mix {
    /// Those with these names, in any letter case or by an old id; with no names, the default mix of that
    /// kind, or all of it if the pack marks none.
    pub(super) fn new(pack: &ContentPack, kind: PrototypeKind, names: &[String]) -> Result<Self, EditError> {
        let (one, many) = match kind {
            PrototypeKind::Tree => ("tree", "trees"),
            PrototypeKind::Detail => ("detail", "details"),
            PrototypeKind::Marker => ("resource", "resources"),
            _ => ("decor", "decor"),
        };
        let known =
            pack.prototypes.iter().filter(|(_, prototype)| prototype.kind == kind).map(|(id, _)| id.as_str());
        let find = |name: &String| {
            let id = pack.prototype(name).map_or(name.as_str(), |(id, _)| id);
            let found = known.clone().find(|known| known.eq_ignore_ascii_case(id));
            found.map(Arc::from).ok_or_else(|| EditError::unknown(one, name, known.clone()))
        };
        let usual = known.clone().filter(|id| pack.prototypes[*id].is_in_default_mix);
        let ids: Vec<_> = match names {
            [] if usual.clone().next().is_some() => usual.map(Arc::from).collect(),
            [] => known.clone().map(Arc::from).collect(),
            _ => names.iter().map(find).collect::<Result<_, _>>()?,
        };
        if ids.is_empty() {
            Err(EditError::Invalid(format!("the content pack has no {many}")))
        } else {
            Ok(Self(ids))
        }
    }

    /// As [`Mix::new`], for erasing: with no names it holds everything, known to the pack or not.
    pub(super) fn filter(
        pack: &ContentPack,
        kind: PrototypeKind,
        names: &[String],
    ) -> Result<Self, EditError> {
        if names.is_empty() { Ok(Self::default()) } else { Self::new(pack, kind, names) }
    }

    pub(super) fn holds(&self, pack: &ContentPack, id: &str) -> bool {
        let id = pack.prototype(id).map_or(id, |(id, _)| id);
        self.0.is_empty() || self.0.iter().any(|other| **other == *id)
    }

    /// Removes the objects of this mix under a dab that `is_meant` holds for.
    pub(super) fn erase(&self, canvas: &mut Canvas, dab: &Dab, is_meant: fn(&Object) -> bool) {
        let pack = canvas.view().pack();
        canvas.erase(dab, |object| {
            is_meant(object) && object.prototype().is_some_and(|id| self.holds(pack, id))
        });
    }

    pub(super) fn ids(&self) -> &[Arc<str>] {
        &self.0
    }

    pub(super) fn choose(&self, seed: Seed) -> Arc<str> {
        self.0[(seed.bits() % self.0.len() as u64) as usize].clone()
    }

    /// The `prototypes` setting for the nearest object that `is_meant` holds for.
    pub(super) fn pick(map: &Map, at: Point, is_meant: fn(&Object) -> bool) -> Option<Value> {
        let nearby = map.objects().within(Fixed::whole(4), at).filter(|(_, object)| is_meant(object));
        let (_, nearest) = nearby.min_by_key(|(_, object)| object.position.distance_squared(at))?;
        Some(json!({"prototypes": [nearest.prototype()?]}))
    }
}

/// The id of an object of the map, as a setting gives it.
pub(super) fn existing(map: &Map, id: u64) -> Result<ObjectId, EditError> {
    let found = ObjectId::try_from(id).ok().filter(|&id| map.objects().get(id).is_some());
    found.ok_or_else(|| EditError::Invalid(format!("there is no object with the id {id}")))
}

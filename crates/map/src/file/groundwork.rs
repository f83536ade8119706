//! The section that says what each road does to the ground.

use super::bytes::Reader;
use crate::map::Tag;
use crate::objects::{Groundwork, Objects};
use crate::{Map, ObjectId, ObjectKind};

pub(super) const TAG: Tag = *b"ROAD";
const NO_LAYER: u8 = 255;

/// Its body, unless no road does anything.
pub(super) fn encode(objects: &Objects) -> Option<Vec<u8>> {
    let mut roads: Vec<_> = objects
        .landmarks()
        .filter_map(|(id, object)| match &object.kind {
            ObjectKind::Road(road) if !road.groundwork.is_none() => Some((id, road.groundwork)),
            _ => None,
        })
        .collect();
    roads.sort_unstable_by_key(|(id, _)| *id);
    let mut body = Vec::new();
    for (id, Groundwork { levels, layer }) in roads {
        body.extend(u64::from(id).to_le_bytes());
        body.extend([levels.into(), layer.unwrap_or(NO_LAYER)]);
    }
    (!body.is_empty()).then_some(body)
}

pub(super) fn decode(body: &[u8], map: &mut Map) -> Result<(), String> {
    let mut reader = Reader::new(body);
    while !reader.rest().is_empty() {
        let id = ObjectId::try_from(reader.u64()?).map_err(|error| error.to_string())?;
        let [levels, layer] = reader.array()?;
        let mut object = map.objects.get(id).cloned().ok_or_else(|| format!("there is no road {id}"))?;
        let ObjectKind::Road(road) = &mut object.kind else { return Err(format!("{id} is not a road")) };
        road.groundwork = Groundwork { levels: levels != 0, layer: (layer != NO_LAYER).then_some(layer) };
        map.set_object(id, object).map_err(|error| format!("road {id}: {error}"))?;
    }
    Ok(())
}

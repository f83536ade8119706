//! The sections of objects. Trees and decor, which come by the million, are binary; the rest are JSON.

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use super::bytes::{Reader, pack, put_name, to_json, unpack};
use crate::map::Tag;
use crate::objects::{Decor, Groundwork, Objects, Tree};
use crate::{Angle, Fixed, Map, Object, ObjectId, ObjectKind, Point};

const TREES: Tag = *b"TREE";
const DECOR: Tag = *b"DECO";
const LANDMARKS: Tag = *b"MARK";
const TAGS: [Tag; 3] = [TREES, DECOR, LANDMARKS];
/// That of decor with the longest name.
const LONGEST_BINARY_RECORD: usize = 305;

pub(super) fn is_objects(tag: Tag) -> bool {
    TAGS.contains(&tag)
}

/// Its place in [`TAGS`].
fn section_of(object: &Object) -> usize {
    match object.kind {
        ObjectKind::Tree(_) => 0,
        ObjectKind::Decor(_) => 1,
        _ => 2,
    }
}

/// The body of each section that has an object.
pub(super) fn encode(objects: &Objects) -> Vec<(Tag, Vec<u8>)> {
    let mut lists = TAGS.map(|tag| (tag, Vec::new()));
    objects.iter().for_each(|(id, object)| lists[section_of(object)].1.push((id, object)));
    let encode = |(tag, mut list): (Tag, Vec<(ObjectId, &Object)>)| {
        list.par_sort_unstable_by_key(|(id, _)| *id);
        let mut records = Vec::new();
        list.iter().for_each(|&(id, object)| encode_record(&mut records, id, object));
        let mut body = (list.len() as u32).to_le_bytes().to_vec();
        pack(&records, &mut body);
        (tag, body)
    };
    lists.into_iter().filter(|(_, list)| !list.is_empty()).map(encode).collect()
}

pub(crate) fn encode_record(out: &mut Vec<u8>, id: ObjectId, object: &Object) {
    out.extend(u64::from(id).to_le_bytes());
    let Some(prototype) = object.prototype() else {
        let mut object = object.clone();
        if let ObjectKind::Road(road) = &mut object.kind {
            // It has a section of its own, which older readers can name when they refuse it.
            road.groundwork = Groundwork::default();
        }
        let json = to_json(&object);
        out.extend((json.len() as u64).to_le_bytes());
        out.extend(json);
        return;
    };
    let Object { position: Point { x, z }, lift, yaw, kind } = object;
    out.extend([x.raw(), z.raw(), lift.raw(), yaw.raw()].map(i32::to_le_bytes).as_flattened());
    put_name(out, prototype);
    if let ObjectKind::Tree(tree) = kind {
        out.extend(tree.scale.raw().to_le_bytes());
        out.extend(tree.tint);
    } else if let ObjectKind::Decor(decor) = kind {
        out.extend(decor.scale.map(|scale| scale.raw().to_le_bytes()).as_flattened());
        out.extend(decor.tint);
        out.extend([decor.pitch, decor.roll].map(|angle| angle.raw().to_le_bytes()).as_flattened());
        out.push(decor.variant);
        out.push(
            u8::from(decor.locked) | u8::from(decor.ignores_pathing) << 1 | u8::from(decor.destructible) << 2,
        );
    }
}

pub(super) fn decode(tag: Tag, body: &[u8], map: &mut Map) -> Result<(), String> {
    let mut reader = Reader::new(body);
    let count = reader.u32()? as usize;
    map.objects.check_room_for(count).map_err(|error| error.to_string())?;
    if tag != LANDMARKS && Reader::new(reader.rest()).length()? > count * LONGEST_BINARY_RECORD {
        return Err(format!("it is too long for its {count} objects"));
    }
    let records = unpack(reader.rest())?;
    let (mut reader, mut prototypes, mut objects) = (Reader::new(&records), BTreeSet::new(), Vec::new());
    for number in 1..=count {
        let mut read = || {
            let id = ObjectId::try_from(reader.u64()?).map_err(|error| error.to_string())?;
            let object = decode_record(tag, &mut reader, &mut prototypes)?;
            object.check().map_err(|error| error.to_string())?;
            Ok((id, Arc::new(object)))
        };
        objects.push(read().map_err(|cause: String| format!("object {number}: {cause}"))?);
    }
    reader.finish()?;
    // Nothing has read the surface of a map that is being loaded, so there is nothing under a road to forget.
    map.objects.insert_all(&objects).map_err(|id| format!("the id {id} comes twice"))
}

/// `prototypes` lets all objects of one prototype share its id.
fn decode_record(
    tag: Tag,
    reader: &mut Reader,
    prototypes: &mut BTreeSet<Arc<str>>,
) -> Result<Object, String> {
    if tag == LANDMARKS {
        let length = reader.length()?;
        return serde_json::from_slice(reader.take(length)?).map_err(|error| error.to_string());
    }
    let fixed = |reader: &mut Reader| reader.i32().map(Fixed::from_raw);
    let angle = |reader: &mut Reader| reader.i32().map(Angle::from_raw);
    let (position, lift, yaw) =
        (Point { x: fixed(reader)?, z: fixed(reader)? }, fixed(reader)?, angle(reader)?);
    let name = reader.name()?;
    let prototype = prototypes.get(name).cloned().unwrap_or_else(|| {
        let prototype = Arc::<str>::from(name);
        prototypes.insert(prototype.clone());
        prototype
    });
    let kind = if tag == TREES {
        ObjectKind::Tree(Tree { prototype, scale: fixed(reader)?, tint: reader.array()? })
    } else {
        let (scale, tint) = ([fixed(reader)?, fixed(reader)?, fixed(reader)?], reader.array()?);
        let (pitch, roll, [variant, flags]) = (angle(reader)?, angle(reader)?, reader.array()?);
        let [locked, ignores_pathing, destructible] = [1, 2, 4].map(|bit| flags & bit != 0);
        ObjectKind::Decor(Decor {
            prototype,
            variant,
            pitch,
            roll,
            scale,
            tint,
            locked,
            ignores_pathing,
            destructible,
        })
    };
    Ok(Object { position, lift, yaw, kind })
}

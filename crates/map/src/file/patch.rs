//! A patch as bytes: two map files that hold only what it changes, so the map's reader checks all of it.

use super::FileProblem;
use super::bytes::{Reader, to_json};
use crate::{Map, MapError, Patch};

const MAGIC: &[u8; 8] = b"RTSPATCH";
const VERSION: u32 = 1;
const NO_SETTINGS: &[u8] = br#"{"info":{},"rules":{},"environment":{}}"#;

impl Patch {
    /// Its bytes, for a journal, a script or another machine. The same change always gives the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        let sides = self.sides().expect("each side of a patch is part of a valid map");
        let needs_settings = self.replaces_map() || sides[0].settings != sides[1].settings;
        for side in sides {
            let settings = if needs_settings { to_json(&side.settings) } else { NO_SETTINGS.into() };
            let file = side.encode(None, &settings);
            bytes.extend((file.len() as u64).to_le_bytes());
            bytes.extend(file);
        }
        bytes
    }

    /// Reads what [`Patch::to_bytes`] wrote. It checks every value, so the bytes can come from anywhere.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, MapError> {
        decode(bytes).map_err(|cause| MapError::Invalid(format!("the patch cannot be read: {cause}")))
    }
}

fn decode(bytes: &[u8]) -> Result<Patch, String> {
    let mut reader = Reader::new(bytes.strip_prefix(MAGIC).ok_or("it does not start with RTSPATCH")?);
    match reader.u32()? {
        VERSION => {}
        other => return Err(format!("it has format version {other}, and this Highground reads {VERSION}")),
    }
    let (before, after) = (decode_side(&mut reader)?, decode_side(&mut reader)?);
    reader.finish()?;
    Ok(Patch::between(&before, &after))
}

fn decode_side(reader: &mut Reader) -> Result<Map, String> {
    let length = reader.length()?;
    let side = Map::from_bytes(reader.take(length)?).and_then(|side| side.verify().map(|()| side));
    side.map_err(|error| match error.problem {
        FileProblem::Damaged { place, cause } => format!("{place}: {cause}"),
        other => other.to_string(),
    })
}

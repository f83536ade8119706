//! The `.rtsmap` file. `docs/format.md` gives its layout.

pub(crate) mod bytes;
mod error;
mod groundwork;
mod header;
mod layers;
pub(crate) mod objects;
mod patch;
mod preview;
mod replace;
mod section;

use std::collections::BTreeSet;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

pub use error::{FileError, FileProblem};
pub use header::Header;
pub use preview::{Preview, PreviewKind};
pub use replace::{check_replaceable, replace_file};

use self::bytes::{Reader, pack, to_json, unpack};
use self::section::Section;
use crate::layers::grid::Grid;
use crate::map::{Tag, check_custom_bytes};
use crate::{Layout, Map};

/// The version of the format that this crate writes, and the newest that it reads.
pub const FORMAT_VERSION: u32 = 1;

const LAYOUT: Tag = *b"GRID";
const SETTINGS: Tag = *b"INFO";
const END: Tag = *b"END.";

/// What a newer writer put in a file, kept byte for byte so that saving loses nothing.
#[derive(Default, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Foreign {
    header_fields: Vec<(Tag, Vec<u8>)>,
    sections: Vec<(Tag, Vec<u8>)>,
}

impl Map {
    /// Reads a file. Every checksum is checked now, but tiles stay compressed until they are first read.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let read = || {
            // The header comes first, so that a large file of another kind is refused unread.
            let mut file = std::fs::File::open(path)?;
            let mut bytes = header::read_start(&mut file)?;
            file.read_to_end(&mut bytes)?;
            decode(&bytes)
        };
        read().map_err(|problem| FileError::new(Some(path), problem))
    }

    /// [`Map::load`] from memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        decode(bytes).map_err(|problem| FileError::new(None, problem))
    }

    /// [`Map::load`], then [`Map::verify`].
    pub fn load_verified(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let map = Self::load(&path)?;
        map.verify().map_err(|error| FileError::new(Some(path.as_ref()), error.problem))?;
        Ok(map)
    }

    /// Decodes every loaded tile, without keeping it, to find what checksums cannot: a tile that another
    /// program wrote wrongly. Such a tile reads as untouched ground, and is saved as it came.
    pub fn verify(&self) -> Result<(), FileError> {
        self.grids().try_for_each(layers::verify).map_err(|problem| FileError::new(None, problem))
    }

    /// Writes a file. If anything fails, the file that was there is whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        let path = path.as_ref();
        let pieces = self.pieces();
        replace_file(path, |file| pieces.iter().try_for_each(|piece| file.write_all(piece)))
            .map_err(|error| FileError::new(Some(path), error.into()))
    }

    /// The bytes of its file. The same map always gives the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.pieces().concat()
    }

    fn pieces(&self) -> Vec<Vec<u8>> {
        self.encode(Some(Preview::of(self)), &to_json(&self.settings))
    }

    /// The header and each section, in order.
    fn encode(&self, preview: Option<Preview>, settings: &[u8]) -> Vec<Vec<u8>> {
        let packed = |tag, raw: &[u8]| section::framed(tag, |body| pack(raw, body));
        let layer =
            |grid: &Grid| section::framed(layers::tag_of(&grid.id), |body| layers::encode(grid, body));
        [header::encode(self, preview), packed(LAYOUT, &to_json(self.layout())), packed(SETTINGS, settings)]
            .into_iter()
            .chain(self.grids().filter(|grid| !grid.is_empty()).map(layer))
            .chain(objects::encode(self.objects()))
            .chain(groundwork::encode(self.objects()).map(|body| section::required(groundwork::TAG, &body)))
            .chain(self.sections.iter().map(|(tag, bytes)| packed(*tag, bytes)))
            .chain(self.foreign.sections.iter().map(|(_, whole)| whole.clone()))
            .chain([section::framed(END, |_| {})])
            .collect()
    }
}

fn decode(bytes: &[u8]) -> Result<Map, FileProblem> {
    let mut reader = Reader::new(bytes);
    let (_, header_fields) = header::decode(&mut reader)?;
    let mut foreign = Foreign { header_fields, sections: Vec::new() };
    let first = Section::read(&mut reader, None)?;
    let mut map = decode_layout(&first).map_err(|cause| first.damaged(cause))?;
    let mut seen = BTreeSet::from([LAYOUT]);
    let mut custom_bytes = 0;
    let mut previous = LAYOUT;
    loop {
        let section = Section::read(&mut reader, Some(previous))?;
        let Section { tag, body, .. } = section;
        let is_first = seen.insert(tag);
        let read = match tag {
            END if !reader.rest().is_empty() => Err("the file goes on after its end".into()),
            END if !seen.contains(&SETTINGS) => Err("the file has no INFO section".into()),
            END => break,
            _ if layers::is_layer(tag) => layers::decode(tag, body, &mut map),
            _ if objects::is_objects(tag) => objects::decode(tag, body, &mut map),
            LAYOUT | SETTINGS | groundwork::TAG | [b'X', ..] if !is_first => Err("it comes twice".into()),
            SETTINGS => decode_settings(body, &mut map),
            groundwork::TAG => groundwork::decode(body, &mut map),
            [b'X', ..] => decode_custom(tag, body, &mut custom_bytes, &mut map),
            _ if section.is_required => {
                return Err(FileProblem::NeedsNewerReader(format!("section {}", section.name())));
            }
            _ => {
                foreign.sections.push((tag, section.whole.to_vec()));
                Ok(())
            }
        };
        read.map_err(|cause| section.damaged(cause))?;
        previous = tag;
    }
    map.foreign = Arc::new(foreign);
    Ok(map)
}

fn decode_layout(section: &Section) -> Result<Map, String> {
    if section.tag != LAYOUT {
        return Err("the first section must be GRID".into());
    }
    let layout: Layout = serde_json::from_slice(&unpack(section.body)?).map_err(|error| error.to_string())?;
    Map::new(layout).map_err(|error| error.to_string())
}

fn decode_settings(body: &[u8], map: &mut Map) -> Result<(), String> {
    let read = serde_json::from_slice(&unpack(body)?).map_err(|error| error.to_string())?;
    map.edit_settings(|settings| *settings = read).map_err(|error| error.to_string())
}

fn decode_custom(tag: Tag, body: &[u8], total: &mut usize, map: &mut Map) -> Result<(), String> {
    *total = total.saturating_add(Reader::new(body).length()?);
    check_custom_bytes(*total).map_err(|error| error.to_string())?;
    Arc::make_mut(&mut map.sections).insert(tag, unpack(body)?.into());
    Ok(())
}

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
mod uncached;

use std::collections::BTreeSet;
use std::io::{self, BufRead, BufReader, Cursor, Seek, Write};
use std::path::Path;
use std::sync::Arc;

pub use error::{FileError, FileProblem};
pub use header::Header;
pub use preview::{Preview, PreviewKind};
pub use replace::{check_replaceable, replace_file};

use self::bytes::{Reader, pack, to_json, unpack};
use self::section::Section;
use crate::layers::tile::{Planes, Tile};
use crate::map::{Tag, check_custom_bytes};
use crate::{Layout, Map};

/// The version of the format that this crate writes, and the newest that it reads.
pub const FORMAT_VERSION: u32 = 1;

const LAYOUT: Tag = *b"GRID";
const SETTINGS: Tag = *b"INFO";
const END: Tag = *b"END.";
const BUFFER_BYTES: usize = 256 << 10;
const OBJECTS_FOR_A_THREAD: usize = 4096;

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
        let read = || read(&mut BufReader::with_capacity(BUFFER_BYTES, std::fs::File::open(path)?));
        read().map_err(|problem| FileError::new(Some(path), problem))
    }

    /// [`Map::load`] from memory.
    pub fn from_bytes(mut bytes: &[u8]) -> Result<Self, FileError> {
        read(&mut bytes).map_err(|problem| FileError::new(None, problem))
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
        let verified = self.grids().try_for_each(|grid| layers::verify(grid, |_| true));
        verified.map_err(|problem| FileError::new(None, problem))
    }

    /// [`Map::verify`] for the tiles that have been read so far, which vouches for the answers so far.
    #[doc(hidden)]
    pub fn verify_what_was_read(&self) -> Result<(), FileProblem> {
        // One that failed was read as one value all over, so the others need no second decoding.
        let may_have_failed = |tile: &Tile| tile.planes_already().and_then(Planes::only_value).is_some();
        self.grids().try_for_each(|grid| layers::verify(grid, may_have_failed))
    }

    /// Writes a file. If anything fails, the file that was there is whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        let path = path.as_ref();
        replace::replace(path, |file| self.write(Some(Preview::of(self)), &to_json(&self.settings), file))
            .map_err(|error| FileError::new(Some(path), error.into()))
    }

    /// The bytes of its file. The same map always gives the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.encode(Some(Preview::of(self)), &to_json(&self.settings))
    }

    fn encode(&self, preview: Option<Preview>, settings: &[u8]) -> Vec<u8> {
        let mut bytes = Cursor::new(Vec::new());
        self.write(preview, settings, &mut bytes).expect("memory takes all that is written to it");
        bytes.into_inner()
    }

    fn write(
        &self,
        preview: Option<Preview>,
        settings: &[u8],
        out: &mut (impl Write + Seek),
    ) -> io::Result<()> {
        out.write_all(&header::encode(self, preview))?;
        write_packed(out, LAYOUT, &to_json(self.layout()))?;
        write_packed(out, SETTINGS, settings)?;
        let bodies = while_writing(
            self.objects().len() >= OBJECTS_FOR_A_THREAD,
            || objects::encode(self.objects()),
            || self.grids().filter(|grid| !grid.is_empty()).try_for_each(|grid| layers::write(grid, out)),
        )?;
        bodies.iter().try_for_each(|(tag, body)| section::write(out, *tag, body))?;
        if let Some(body) = groundwork::encode(self.objects()) {
            section::write_required(out, groundwork::TAG, &body)?;
        }
        self.sections.iter().try_for_each(|(tag, bytes)| write_packed(out, *tag, bytes))?;
        self.foreign.sections.iter().try_for_each(|(_, whole)| out.write_all(whole))?;
        section::write(out, END, &[])
    }
}

/// Has other cores make what comes next. Little work stays here, as it is done before a busy pool would get to it.
fn while_writing<T: Default + Send>(
    is_much_work: bool,
    make: impl FnOnce() -> T + Send,
    write: impl FnOnce() -> io::Result<()>,
) -> io::Result<T> {
    if !is_much_work {
        return write().map(|()| make());
    }
    let mut made = T::default();
    rayon::in_place_scope(|scope| {
        scope.spawn(|_| made = make());
        write()
    })?;
    Ok(made)
}

fn write_packed(out: &mut dyn Write, tag: Tag, raw: &[u8]) -> io::Result<()> {
    let mut body = Vec::new();
    pack(raw, &mut body);
    section::write(out, tag, &body)
}

fn read(mut input: &mut dyn BufRead) -> Result<Map, FileProblem> {
    let start = header::read_start(&mut input)?;
    let (_, header_fields) = header::decode(&mut Reader::new(&start))?;
    let mut foreign = Foreign { header_fields, sections: Vec::new() };
    let mut first = Section::begin(input, start.len() as u64, None)?;
    let mut map = decode_layout(first.tag, &first.read_body()?).map_err(|cause| first.damaged(cause))?;
    let mut seen = BTreeSet::from([LAYOUT]);
    let mut custom_bytes = 0;
    let (mut previous, mut offset) = (LAYOUT, first.end());
    while previous != END {
        let mut section = Section::begin(input, offset, Some(previous))?;
        let tag = section.tag;
        if layers::is_layer(tag) {
            section.read_in_pieces(|section| layers::read(section, &mut map))?;
        } else {
            let (body, is_first) = (&section.read_body()?, seen.insert(tag));
            let decoded = match tag {
                END if !section.is_last()? => Err("the file goes on after its end".into()),
                END if !seen.contains(&SETTINGS) => Err("the file has no INFO section".into()),
                END => Ok(()),
                _ if objects::is_objects(tag) => objects::decode(tag, body, &mut map),
                LAYOUT | SETTINGS | groundwork::TAG | [b'X', ..] if !is_first => Err("it comes twice".into()),
                SETTINGS => decode_settings(body, &mut map),
                groundwork::TAG => groundwork::decode(body, &mut map),
                [b'X', ..] => decode_custom(tag, body, &mut custom_bytes, &mut map),
                _ if section.is_required => {
                    return Err(FileProblem::NeedsNewerReader(format!("section {}", tag.escape_ascii())));
                }
                _ => {
                    foreign.sections.push((tag, section.framed(body)));
                    Ok(())
                }
            };
            decoded.map_err(|cause| section.damaged(cause))?;
        }
        (previous, offset) = (tag, section.end());
    }
    map.foreign = Arc::new(foreign);
    Ok(map)
}

fn decode_layout(tag: Tag, body: &[u8]) -> Result<Map, String> {
    if tag != LAYOUT {
        return Err("the first section must be GRID".into());
    }
    let layout: Layout = serde_json::from_slice(&unpack(body)?).map_err(|error| error.to_string())?;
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

//! The start of a file: all that a map browser needs, uncompressed.

use std::io::Read;
use std::path::Path;

use super::bytes::Reader;
use super::{FORMAT_VERSION, FileError, FileProblem, Preview};
use crate::Map;
use crate::map::Tag;

/// The line ending shows up a transfer that took the file for text.
const MAGIC: &[u8; 8] = b"RTSMAP\r\n";
/// The magic, the format version and the length of the fields.
const FIXED_BYTES: usize = 16;
const MAX_FIELD_BYTES: usize = 1 << 20;

type UnknownFields = Vec<(Tag, Vec<u8>)>;

/// What a map file says about itself before its first section.
///
/// ```
/// use highground_map::{Header, Layout, Map};
///
/// let folder = tempfile::tempdir()?;
/// let (mut map, path) = (Map::new(Layout::new(96, 64))?, folder.path().join("fen.rtsmap"));
/// map.edit_info(|info| info.name = "Fen".into())?;
/// map.save(&path)?;
///
/// let header = Header::load(&path)?;
/// assert_eq!((header.name.as_str(), header.width, header.height), ("Fen", 96, 64));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// The oldest version of the format in which the file can be read.
    pub format_version: u32,
    /// The map's name.
    pub name: String,
    /// Who made it.
    pub author: String,
    /// Cells from west to east.
    pub width: u32,
    /// Cells from north to south.
    pub height: u32,
    /// How many players it is meant for.
    pub players: u8,
    /// The id of its tileset.
    pub tileset: String,
    /// A small picture of it.
    pub preview: Preview,
}

impl Header {
    /// Reads a file's header and no more.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let read = || Ok(decode(&mut Reader::new(&read_start(&mut std::fs::File::open(path)?)?))?.0);
        read().map_err(|problem| FileError::new(Some(path), problem))
    }
}

fn damaged(cause: String) -> FileProblem {
    FileProblem::Damaged { place: "the header".into(), cause }
}

/// The format version and the length of the fields.
fn decode_fixed(reader: &mut Reader) -> Result<(u32, usize), FileProblem> {
    let start = reader.rest();
    if start.is_empty() || !MAGIC[..6].starts_with(&start[..start.len().min(6)]) {
        return Err(FileProblem::NotAMap);
    }
    if reader.array().map_err(damaged)? != *MAGIC {
        return Err(damaged("its line ending was changed, as if it had been copied as text".into()));
    }
    let version = reader.u32().map_err(damaged)?;
    match reader.u32().map_err(damaged)? as usize {
        length @ ..=MAX_FIELD_BYTES => Ok((version, length)),
        length => Err(damaged(format!("it is {length} bytes long, past the limit of {MAX_FIELD_BYTES}"))),
    }
}

/// The bytes up to the first section.
pub(super) fn read_start(file: &mut impl Read) -> Result<Vec<u8>, FileProblem> {
    let mut bytes = Vec::new();
    file.take(FIXED_BYTES as u64).read_to_end(&mut bytes)?;
    let (_, length) = decode_fixed(&mut Reader::new(&bytes))?;
    file.take(length as u64 + 4).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn decode(reader: &mut Reader) -> Result<(Header, UnknownFields), FileProblem> {
    let start = reader.rest();
    let (format_version, length) = decode_fixed(reader)?;
    let fields = reader.take(length).map_err(damaged)?;
    if reader.u32().map_err(damaged)? != crc32fast::hash(&start[..FIXED_BYTES + length]) {
        return Err(damaged("it is damaged: its checksum is wrong".into()));
    }
    if format_version > FORMAT_VERSION {
        let feature = format!("format version {format_version} (this one reads up to {FORMAT_VERSION})");
        return Err(FileProblem::NeedsNewerReader(feature));
    }
    decode_fields(Header { format_version, ..Header::default() }, fields).map_err(damaged)
}

fn decode_fields(mut header: Header, fields: &[u8]) -> Result<(Header, UnknownFields), String> {
    let mut unknown = Vec::new();
    let mut reader = Reader::new(fields);
    while !reader.rest().is_empty() {
        let tag: Tag = reader.array()?;
        let length = reader.u32()? as usize;
        let bytes = reader.take(length)?;
        let text =
            || String::from_utf8(bytes.to_vec()).map_err(|_| format!("{} is not UTF-8", tag.escape_ascii()));
        let mut field = Reader::new(bytes);
        match &tag {
            b"NAME" => header.name = text()?,
            b"AUTH" => header.author = text()?,
            b"TSET" => header.tileset = text()?,
            b"SIZE" => (header.width, header.height) = (field.u32()?, field.u32()?),
            b"PLAY" => header.players = field.u8()?,
            b"PREV" => header.preview = Preview::decode(bytes)?,
            _ => unknown.push((tag, bytes.to_vec())),
        }
    }
    Ok((header, unknown))
}

pub(super) fn encode(map: &Map, preview: Option<Preview>) -> Vec<u8> {
    let (info, layout) = (map.info(), map.layout());
    let mut fields = Vec::new();
    let mut field = |tag: &Tag, bytes: &[u8]| {
        fields.extend(tag);
        fields.extend((bytes.len() as u32).to_le_bytes());
        fields.extend(bytes);
    };
    field(b"NAME", info.name.as_bytes());
    field(b"AUTH", info.author.as_bytes());
    field(b"SIZE", [layout.width, layout.height].map(u32::to_le_bytes).as_flattened());
    field(b"PLAY", &[info.players]);
    field(b"TSET", info.tileset.as_bytes());
    if let Some(preview) = preview {
        field(b"PREV", &preview.encode());
    }
    for (tag, bytes) in &map.foreign.header_fields {
        field(tag, bytes);
    }
    let mut file = MAGIC.to_vec();
    file.extend(FORMAT_VERSION.to_le_bytes());
    file.extend((fields.len() as u32).to_le_bytes());
    file.extend(fields);
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

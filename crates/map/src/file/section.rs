//! The frame around each section: tag, flags, length, body and checksum.

use super::FileProblem;
use super::bytes::Reader;
use crate::map::Tag;

/// A reader that does not know the section must refuse the file.
const REQUIRED: u32 = 1;

pub(super) struct Section<'a> {
    pub(super) tag: Tag,
    pub(super) is_required: bool,
    pub(super) body: &'a [u8],
    /// The body with its frame.
    pub(super) whole: &'a [u8],
    offset: usize,
}

/// Writes a section that every reader knows, or can do without.
pub(super) fn write(file: &mut Vec<u8>, tag: Tag, body: &[u8]) {
    write_flagged(file, tag, 0, body);
}

/// Writes a section without which an older reader would get the map wrong.
pub(super) fn write_required(file: &mut Vec<u8>, tag: Tag, body: &[u8]) {
    write_flagged(file, tag, REQUIRED, body);
}

fn write_flagged(file: &mut Vec<u8>, tag: Tag, flags: u32, body: &[u8]) {
    let start = file.len();
    file.extend(tag);
    file.extend(flags.to_le_bytes());
    file.extend((body.len() as u64).to_le_bytes());
    file.extend(body);
    file.extend(crc32fast::hash(&file[start..]).to_le_bytes());
}

impl<'a> Section<'a> {
    pub(super) fn read(reader: &mut Reader<'a>, previous: Option<Tag>) -> Result<Self, FileProblem> {
        let (offset, rest) = (reader.position(), reader.rest());
        let tag = reader.array().map_err(|_| FileProblem::Damaged {
            place: previous.map_or("the first section".into(), |tag| {
                format!("the section after {}", tag.escape_ascii())
            }),
            cause: format!("the file is cut short at byte {}", offset + rest.len()),
        })?;
        let mut section = Self { tag, is_required: false, body: &[], whole: &[], offset };
        let mut read = || {
            section.is_required = reader.u32()? & REQUIRED != 0;
            let length = reader.length()?;
            section.body = reader.take(length)?;
            let checksum = crc32fast::hash(&rest[..reader.position() - offset]);
            if reader.u32()? != checksum {
                return Err("it is damaged: its checksum is wrong".to_owned());
            }
            section.whole = &rest[..reader.position() - offset];
            Ok(())
        };
        match read() {
            Ok(()) => Ok(section),
            Err(cause) => Err(section.damaged(cause)),
        }
    }

    pub(super) fn name(&self) -> String {
        self.tag.escape_ascii().to_string()
    }

    pub(super) fn damaged(&self, cause: String) -> FileProblem {
        FileProblem::Damaged { place: format!("section {} at byte {}", self.name(), self.offset), cause }
    }
}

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

/// A whole section that every reader knows, or can do without.
pub(super) fn framed(tag: Tag, write_body: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    with_flags(tag, 0, write_body)
}

/// A whole section without which an older reader would get the map wrong.
pub(super) fn required(tag: Tag, body: &[u8]) -> Vec<u8> {
    with_flags(tag, REQUIRED, |section| section.extend(body))
}

fn with_flags(tag: Tag, flags: u32, write_body: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut section = [&tag[..], &flags.to_le_bytes(), &[0; 8]].concat();
    let start = section.len();
    write_body(&mut section);
    let length = (section.len() - start) as u64;
    section[start - 8..start].copy_from_slice(&length.to_le_bytes());
    section.extend(crc32fast::hash(&section).to_le_bytes());
    section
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

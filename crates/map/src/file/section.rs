//! The frame around each section: tag, flags, length, body and checksum. A layer can be most of a gigabyte, so both
//! ways a body goes by in pieces.

use std::io::{self, BufRead, Read, Seek, Write};

use crc32fast::Hasher;

use super::FileProblem;
use super::bytes::{Reader, cut_short};
use crate::map::Tag;

/// A reader that does not know the section must refuse the file.
const REQUIRED: u32 = 1;
const HEAD_BYTES: usize = 16;
/// Past this, memory is taken only as the bytes come, since a length can be false.
const TRUSTED_BYTES: usize = 1 << 20;

/// Writes a section that every reader knows, or can do without.
pub(super) fn write(out: &mut dyn Write, tag: Tag, body: &[u8]) -> io::Result<()> {
    write_with_flags(out, tag, 0, body)
}

/// Writes a section without which an older reader would get the map wrong.
pub(super) fn write_required(out: &mut dyn Write, tag: Tag, body: &[u8]) -> io::Result<()> {
    write_with_flags(out, tag, REQUIRED, body)
}

fn write_with_flags(out: &mut dyn Write, tag: Tag, flags: u32, body: &[u8]) -> io::Result<()> {
    let mut checksum = Hasher::new();
    for piece in [&head(tag, flags, body.len() as u64), body] {
        checksum.update(piece);
        out.write_all(piece)?;
    }
    out.write_all(&checksum.finalize().to_le_bytes())
}

/// [`write`] for a body that is made as it goes out. Its length is filled in afterwards.
pub(super) fn write_in_pieces(
    out: &mut (impl Write + Seek),
    tag: Tag,
    body: impl FnOnce(&mut dyn FnMut(&[u8]) -> io::Result<()>) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(&[0; HEAD_BYTES])?;
    let (mut length, mut of_body) = (0, Hasher::new());
    body(&mut |piece| {
        length += piece.len() as i64;
        of_body.update(piece);
        out.write_all(piece)
    })?;
    let (head, mut checksum) = (head(tag, 0, length as u64), Hasher::new());
    checksum.update(&head);
    checksum.combine(&of_body);
    out.seek_relative(-length - HEAD_BYTES as i64)?;
    out.write_all(&head)?;
    out.seek_relative(length)?;
    out.write_all(&checksum.finalize().to_le_bytes())
}

fn head(tag: Tag, flags: u32, length: u64) -> Vec<u8> {
    [&tag[..], &flags.to_le_bytes(), &length.to_le_bytes()].concat()
}

/// A section that is being read.
pub(super) struct Section<'a> {
    pub(super) tag: Tag,
    pub(super) is_required: bool,
    input: &'a mut dyn BufRead,
    head: Vec<u8>,
    offset: u64,
    length: u64,
    unread: u64,
    checksum: Hasher,
}

impl<'a> Section<'a> {
    /// Reads up to the body of the section that starts at `offset`.
    pub(super) fn begin(
        input: &'a mut dyn BufRead,
        offset: u64,
        previous: Option<Tag>,
    ) -> Result<Self, FileProblem> {
        let head = read_up_to(input, HEAD_BYTES)?;
        let mut reader = Reader::new(&head);
        let tag = reader.array().map_err(|_| FileProblem::Damaged {
            place: previous.map_or("the first section".into(), |tag| {
                format!("the section after {}", tag.escape_ascii())
            }),
            cause: format!("the file is cut short at byte {}", offset + head.len() as u64),
        })?;
        let numbers = reader.u32().and_then(|flags| Ok((flags, reader.u64()?)));
        let (flags, length) = numbers.map_err(|cause| damaged(tag, offset, cause))?;
        let (is_required, mut checksum) = (flags & REQUIRED != 0, Hasher::new());
        checksum.update(&head);
        Ok(Self { tag, is_required, input, head, offset, length, unread: length, checksum })
    }

    pub(super) fn is_all_read(&self) -> bool {
        self.unread == 0
    }

    /// The next bytes of the body, which no checksum has vouched for yet.
    pub(super) fn take(&mut self, count: usize) -> Result<Vec<u8>, FileProblem> {
        let bytes = read_up_to(self.input, count.min(self.unread.try_into().unwrap_or(usize::MAX)))?;
        self.checksum.update(&bytes);
        self.unread -= bytes.len() as u64;
        if bytes.len() < count { Err(self.damaged(cut_short(count - bytes.len()))) } else { Ok(bytes) }
    }

    /// Has `decode` take the body piece by piece. A cut or a wrong checksum explains any fault that it finds, so those
    /// are told first.
    pub(super) fn read_in_pieces<T>(
        &mut self,
        decode: impl FnOnce(&mut Self) -> Result<T, FileProblem>,
    ) -> Result<T, FileProblem> {
        let decoded = decode(self);
        if let Err(FileProblem::Io(_)) = decoded {
            return decoded;
        }
        while !self.is_all_read() {
            if let Err(problem) = self.take(self.unread.min(TRUSTED_BYTES as u64) as usize) {
                let is_cut = matches!(problem, FileProblem::Damaged { .. });
                return Err(if is_cut { self.damaged(cut_short(self.unread)) } else { problem });
            }
        }
        let stated = Reader::new(&read_up_to(self.input, 4)?).u32().map_err(|cause| self.damaged(cause))?;
        if stated != self.checksum.clone().finalize() {
            return Err(self.damaged("it is damaged: its checksum is wrong".into()));
        }
        decoded
    }

    /// The whole body, once its checksum holds.
    pub(super) fn read_body(&mut self) -> Result<Vec<u8>, FileProblem> {
        self.read_in_pieces(|section| section.take(section.unread.try_into().unwrap_or(usize::MAX)))
    }

    /// What [`Section::read_body`] gave, back in its frame.
    pub(super) fn framed(&self, body: &[u8]) -> Vec<u8> {
        [&self.head, body, &self.checksum.clone().finalize().to_le_bytes()].concat()
    }

    /// Whether the input ends after it, once it has been read.
    pub(super) fn is_last(&mut self) -> io::Result<bool> {
        Ok(read_up_to(self.input, 1)?.is_empty())
    }

    /// Where the next section starts, once this one has been read.
    pub(super) fn end(&self) -> u64 {
        self.offset + HEAD_BYTES as u64 + self.length + 4
    }

    pub(super) fn damaged(&self, cause: String) -> FileProblem {
        damaged(self.tag, self.offset, cause)
    }
}

fn damaged(tag: Tag, offset: u64, cause: String) -> FileProblem {
    FileProblem::Damaged { place: format!("section {} at byte {offset}", tag.escape_ascii()), cause }
}

/// Fewer only where the input ends.
fn read_up_to(input: &mut dyn BufRead, count: usize) -> io::Result<Vec<u8>> {
    if let Some(at_hand) = input.fill_buf().unwrap_or_default().get(..count) {
        let bytes = at_hand.to_vec();
        input.consume(count);
        return Ok(bytes);
    }
    let mut bytes = Vec::with_capacity(count.min(TRUSTED_BYTES));
    input.take(count as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

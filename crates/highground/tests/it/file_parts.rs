//! Map files taken apart and put together by hand, to hold what the library would never write.

use std::ops::Range;

fn number(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | usize::from(byte))
}

/// The header and each section, without their checksums, found as `docs/format.md` says.
pub fn frames(file: &[u8]) -> Vec<Range<usize>> {
    let next = |last: &Range<usize>| {
        let start = last.end + 4;
        (start < file.len()).then(|| start..start + 16 + number(&file[start + 8..start + 16]))
    };
    std::iter::successors(Some(0..16 + number(&file[12..16])), next).collect()
}

pub fn frame_of(file: &[u8], tag: &[u8]) -> Range<usize> {
    frames(file).into_iter().find(|frame| file[frame.clone()].starts_with(tag)).unwrap()
}

pub fn mend_checksum(file: &mut [u8], frame: Range<usize>) {
    let checksum = crc32fast::hash(&file[frame.clone()]);
    file[frame.end..frame.end + 4].copy_from_slice(&checksum.to_le_bytes());
}

pub fn with_section(file: &[u8], tag: &[u8; 4], flags: u32, body: &[u8]) -> Vec<u8> {
    let section = [tag, &flags.to_le_bytes()[..], &(body.len() as u64).to_le_bytes(), body].concat();
    let end = frame_of(file, b"END.").start;
    [&file[..end], &section, &crc32fast::hash(&section).to_le_bytes(), &file[end..]].concat()
}

pub fn without_section(file: &[u8], tag: &[u8; 4]) -> Vec<u8> {
    let frame = frame_of(file, tag);
    [&file[..frame.start], &file[frame.end + 4..]].concat()
}

/// In LZ4 blocks that compress nothing.
pub fn packed(raw: &[u8]) -> Vec<u8> {
    let mut packed = (raw.len() as u64).to_le_bytes().to_vec();
    for piece in raw.chunks(32 << 10) {
        let mut block = vec![(piece.len().min(15) as u8) << 4];
        if let Some(rest) = piece.len().checked_sub(15) {
            block.extend(std::iter::repeat_n(255, rest / 255).chain([(rest % 255) as u8]));
        }
        block.extend(piece);
        packed.extend((block.len() as u16).to_le_bytes());
        packed.extend(block);
    }
    packed
}

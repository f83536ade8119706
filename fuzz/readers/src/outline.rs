//! Map files with no lengths, checksums or packing, which would stop nearly every mutation at the door. An outline is
//! the header's fields and then each section's tag and body, with a mark between them.

const BETWEEN_SECTIONS: &[u8] = b"\xf1\xf2\xf3";
const BETWEEN_SIDES: &[u8] = b"\xf4\xf5\xf6";
const BLOCK: usize = 32 << 10;

pub fn split<'a>(bytes: &'a [u8], mark: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
    let mut rest = Some(bytes);
    std::iter::from_fn(move || {
        let bytes = rest?;
        let end = bytes.windows(mark.len()).position(|window| window == mark);
        rest = end.map(|end| &bytes[end + mark.len()..]);
        Some(&bytes[..end.unwrap_or(bytes.len())])
    })
}

/// Where the packed part of a section's body starts, if it has one.
fn packed_from(tag: &[u8]) -> Option<usize> {
    match tag {
        b"GRID" | b"INFO" | [b'X', ..] => Some(0),
        b"TREE" | b"DECO" | b"MARK" => Some(4),
        _ => None,
    }
}

pub fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub fn with_length(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u64).to_le_bytes(), bytes].concat()
}

pub fn to_map_file(outline: &[u8]) -> Vec<u8> {
    let mut parts = split(outline, BETWEEN_SECTIONS);
    let fields = parts.next().unwrap_or_default();
    let mut file =
        sealed([b"RTSMAP\r\n\x01\0\0\0", &(fields.len() as u32).to_le_bytes()[..], fields].concat());
    for (tag, body) in parts.filter_map(|part| part.split_at_checked(4)) {
        let mut stored = body.to_vec();
        if let Some((plain, raw)) = packed_from(tag).and_then(|start| body.split_at_checked(start)) {
            stored = [plain, &(raw.len() as u64).to_le_bytes()].concat();
            for block in raw.chunks(BLOCK).map(lz4_flex::block::compress) {
                stored.extend((block.len() as u16).to_le_bytes().into_iter().chain(block));
            }
        }
        file.extend(sealed([tag, &[0; 4], &with_length(&stored)].concat()));
    }
    file
}

fn number(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | usize::from(byte))
}

/// For a sound file, none of whose packed data is longer than one block.
pub fn of_map_file(file: &[u8]) -> Vec<u8> {
    let (fields, mut rest) = file[16..].split_at(number(&file[12..16]));
    let mut parts = vec![fields.to_vec()];
    while let [_, _, _, _, section @ ..] = rest
        && !section.is_empty()
    {
        let (tag, body);
        (tag, (body, rest)) = (&section[..4], section[16..].split_at(number(&section[8..16])));
        parts.push(match packed_from(tag).map(|start| body.split_at(start)) {
            Some((plain, packed)) => {
                [tag, plain, &lz4_flex::block::decompress(&packed[10..], number(&packed[..8])).unwrap()]
                    .concat()
            }
            None => [tag, body].concat(),
        });
    }
    parts.join(BETWEEN_SECTIONS)
}

pub fn to_patch(outline: &[u8]) -> Vec<u8> {
    let sides = split(outline, BETWEEN_SIDES).flat_map(|side| with_length(&to_map_file(side)));
    b"RTSPATCH\x01\0\0\0".iter().copied().chain(sides).collect()
}

pub fn of_patch(patch: &[u8]) -> Vec<u8> {
    let (before, after) = patch[20..].split_at(number(&patch[12..20]));
    [of_map_file(before), of_map_file(&after[8..])].join(BETWEEN_SIDES)
}

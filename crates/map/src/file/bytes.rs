//! Little-endian reading that cannot run off the end, and the format's one kind of compression.

use serde::Serialize;

/// Below 64 KiB the LZ4 encoder gives the same bytes on 32-bit and 64-bit machines. Blocks also mean that a
/// false length cannot make the reader take memory that the file does not fill.
const BLOCK: usize = 32 << 10;

pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    pub(crate) fn rest(&self) -> &'a [u8] {
        &self.bytes[self.position..]
    }

    pub(crate) fn take(&mut self, count: usize) -> Result<&'a [u8], String> {
        let rest = self.rest();
        let taken = rest.get(..count).ok_or_else(|| cut_short(count - rest.len()))?;
        self.position += count;
        Ok(taken)
    }

    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u8; N], String> {
        let mut array = [0; N];
        array.copy_from_slice(self.take(N)?);
        Ok(array)
    }

    pub(crate) fn u8(&mut self) -> Result<u8, String> {
        self.array().map(u8::from_le_bytes)
    }

    pub(crate) fn u16(&mut self) -> Result<u16, String> {
        self.array().map(u16::from_le_bytes)
    }

    pub(crate) fn u32(&mut self) -> Result<u32, String> {
        self.array().map(u32::from_le_bytes)
    }

    pub(crate) fn i32(&mut self) -> Result<i32, String> {
        self.array().map(i32::from_le_bytes)
    }

    pub(crate) fn u64(&mut self) -> Result<u64, String> {
        self.array().map(u64::from_le_bytes)
    }

    /// A 64-bit count of bytes.
    pub(crate) fn length(&mut self) -> Result<usize, String> {
        Ok(usize::try_from(self.u64()?).unwrap_or(usize::MAX))
    }

    /// An unsigned number of so many bytes.
    pub(crate) fn uint(&mut self, bytes: usize) -> Result<u128, String> {
        Ok(self.take(bytes)?.iter().rev().fold(0, |value, &byte| value << 8 | u128::from(byte)))
    }

    /// What [`put_name`] wrote.
    pub(crate) fn name(&mut self) -> Result<&'a str, String> {
        let length = self.u8()?;
        std::str::from_utf8(self.take(length.into())?).map_err(|_| "a name is not UTF-8".into())
    }

    pub(crate) fn finish(&self) -> Result<(), String> {
        match self.rest().len() {
            0 => Ok(()),
            extra => Err(format!("it has {extra} bytes too many")),
        }
    }
}

pub(super) fn cut_short(bytes: impl std::fmt::Display) -> String {
    format!("it is cut short by {bytes} bytes")
}

/// Names are held to 255 bytes when they enter a map.
pub(crate) fn put_name(out: &mut Vec<u8>, name: &str) {
    out.push(name.len() as u8);
    out.extend(name.as_bytes());
}

pub(crate) fn to_json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("a map's parts have only text keys and finite numbers")
}

pub(crate) fn compress(raw: &[u8], out: &mut Vec<u8>) {
    for block in raw.chunks(BLOCK) {
        let compressed = lz4_flex::block::compress(block);
        out.extend((compressed.len() as u16).to_le_bytes());
        out.extend(compressed);
    }
}

pub(crate) fn decompress(blocks: &[u8], length: usize) -> Result<Vec<u8>, String> {
    let mut reader = Reader::new(blocks);
    let mut raw = Vec::with_capacity(length.min(2 * BLOCK));
    while raw.len() < length {
        let block_length = reader.u16()?;
        let (start, size) = (raw.len(), BLOCK.min(length - raw.len()));
        raw.resize(start + size, 0);
        let written = lz4_flex::block::decompress_into(reader.take(block_length.into())?, &mut raw[start..]);
        if written.ok() != Some(size) {
            return Err("its compressed data is not valid".into());
        }
    }
    reader.finish()?;
    Ok(raw)
}

/// The length of `raw`, then its compressed blocks.
pub(crate) fn pack(raw: &[u8], out: &mut Vec<u8>) {
    out.extend((raw.len() as u64).to_le_bytes());
    compress(raw, out);
}

/// The reverse of [`pack`].
pub(crate) fn unpack(body: &[u8]) -> Result<Vec<u8>, String> {
    let mut reader = Reader::new(body);
    let length = reader.length()?;
    decompress(reader.rest(), length)
}

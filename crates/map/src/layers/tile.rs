//! One immutable tile of a layer, in memory and as a file stores it.

use std::sync::OnceLock;

use crate::file::bytes::{Reader, compress, decompress};

/// The values of a tile, row by row, as one plane for each byte of the value that varies.
///
/// A tile of one repeated value has no planes, and a tile of ground weights has planes only for the layers
/// that it uses. The form is canonical: equal values give equal planes.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Planes {
    /// The bytes that all values share, with zero in those that vary.
    shared: u128,
    /// A bit for each byte that varies.
    varying: u16,
    count: usize,
    bytes: Box<[u8]>,
}

impl Planes {
    pub(crate) fn uniform(value: u128, count: usize) -> Self {
        Self { shared: value, varying: 0, count, bytes: Box::default() }
    }

    pub(crate) fn new(values: &[u128]) -> Self {
        let first = values[0];
        let differing = values.iter().fold(0, |bits, value| bits | (value ^ first)).to_le_bytes();
        let varying = (0..16).filter(|&byte| differing[byte] != 0).fold(0, |mask, byte| mask | 1 << byte);
        let mut shared = first.to_le_bytes();
        let mut bytes = Vec::with_capacity(values.len() * u16::count_ones(varying) as usize);
        for byte in set_bits(varying) {
            shared[byte] = 0;
            bytes.extend(values.iter().map(|value| (value >> (8 * byte)) as u8));
        }
        Self { shared: u128::from_le_bytes(shared), varying, count: values.len(), bytes: bytes.into() }
    }

    /// The one value of a tile that has no other.
    pub(crate) fn only_value(&self) -> Option<u128> {
        (self.varying == 0).then_some(self.shared)
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> u128 {
        set_bits(self.varying).enumerate().fold(self.shared, |value, (plane, byte)| {
            value | u128::from(self.bytes[plane * self.count + index]) << (8 * byte)
        })
    }

    pub(crate) fn values(&self) -> Vec<u128> {
        let mut values = vec![self.shared; self.count];
        for (byte, plane) in set_bits(self.varying).zip(self.bytes.chunks(self.count)) {
            for (value, &part) in values.iter_mut().zip(plane) {
                *value |= u128::from(part) << (8 * byte);
            }
        }
        values
    }

    /// Each byte is stored less the one before it, which turns smooth slopes into runs.
    fn encode(&self, value_bytes: usize) -> Box<[u8]> {
        let mut stored = self.varying.to_le_bytes().to_vec();
        stored.extend(&self.shared.to_le_bytes()[..value_bytes]);
        let mut previous = 0;
        let steps: Vec<u8> = self
            .bytes
            .iter()
            .map(|&byte| byte.wrapping_sub(std::mem::replace(&mut previous, byte)))
            .collect();
        compress(&steps, &mut stored);
        stored.into()
    }

    pub(crate) fn decode(stored: &[u8], value_bytes: usize, count: usize) -> Result<Self, String> {
        let mut reader = Reader::new(stored);
        let varying = reader.u16()?;
        let shared = reader.uint(value_bytes)?;
        if set_bits(varying).any(|byte| byte >= value_bytes || shared.to_le_bytes()[byte] != 0) {
            return Err("its list of planes is wrong".into());
        }
        let mut bytes = decompress(reader.rest(), count * varying.count_ones() as usize)?;
        let mut previous = 0u8;
        for byte in &mut bytes {
            previous = previous.wrapping_add(*byte);
            *byte = previous;
        }
        Ok(Self { shared, varying, count, bytes: bytes.into() })
    }
}

#[inline]
fn set_bits(mut mask: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(bit)
    })
}

/// A tile in either form, or both: a loaded one is decoded when first read, an edited one encoded when
/// first saved.
pub(crate) struct Tile {
    planes: OnceLock<Planes>,
    stored: OnceLock<Box<[u8]>>,
}

impl Tile {
    pub(crate) fn edited(planes: Planes) -> Self {
        Self { planes: planes.into(), stored: OnceLock::new() }
    }

    pub(crate) fn loaded(stored: &[u8]) -> Self {
        Self { planes: OnceLock::new(), stored: Box::<[u8]>::from(stored).into() }
    }

    #[inline]
    pub(crate) fn planes(&self, decode: impl FnOnce(&[u8]) -> Planes) -> &Planes {
        self.planes.get_or_init(|| decode(self.stored.get().map_or(&[], |stored| stored)))
    }

    pub(crate) fn stored(&self, value_bytes: usize) -> &[u8] {
        self.stored
            .get_or_init(|| self.planes.get().map(|planes| planes.encode(value_bytes)).unwrap_or_default())
    }

    /// Its stored form, if it has one yet.
    pub(crate) fn stored_already(&self) -> Option<&[u8]> {
        self.stored.get().map(|stored| &**stored)
    }

    pub(crate) fn memory(&self) -> usize {
        size_of::<Self>()
            + self.planes.get().map_or(0, |planes| planes.bytes.len())
            + self.stored_already().map_or(0, <[u8]>::len)
    }
}

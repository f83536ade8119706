//! One immutable tile of a layer, in memory and as a file stores it.

use std::borrow::Cow;
use std::sync::OnceLock;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Value;
use crate::Rect;
use crate::file::bytes::{Reader, compress, decompress};

/// Values are put together this many at a time.
const CHUNK: usize = 16;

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
        let mut values = vec![0; self.count];
        self.read_into(0, &mut values);
        values
    }

    /// The values from `first` on.
    #[inline]
    pub(crate) fn read_into(&self, first: usize, values: &mut [u128]) {
        // As bytes, since shifting 128 bits by a variable amount is slow.
        let mut cells = [self.shared.to_le_bytes(); CHUNK];
        for (chunk, values) in values.chunks_mut(CHUNK).enumerate() {
            for (byte, plane) in self.planes() {
                let parts = &plane[first + chunk * CHUNK..][..values.len()];
                cells.iter_mut().zip(parts).for_each(|(cell, &part)| cell[byte] = part);
            }
            values.iter_mut().zip(&cells).for_each(|(value, cell)| *value = u128::from_le_bytes(*cell));
        }
    }

    #[inline]
    fn planes(&self) -> impl Iterator<Item = (usize, &[u8])> {
        set_bits(self.varying)
            .enumerate()
            .map(|(plane, byte)| (byte, &self.bytes[plane * self.count..][..self.count]))
    }

    /// One byte of every value, whether or not it varies.
    fn plane(&self, byte: usize) -> Cow<'_, [u8]> {
        let own = self.planes().find(|(other, _)| *other == byte);
        own.map_or_else(
            || vec![self.shared.to_le_bytes()[byte]; self.count].into(),
            |(_, plane)| plane.into(),
        )
    }

    /// With `values`, in rows of `width`, written at the indices `rows`. No other bits than `changed` differ.
    pub(crate) fn with(
        &self,
        rows: impl Iterator<Item = usize> + Clone,
        width: usize,
        values: &[u128],
        changed: u128,
    ) -> Self {
        let (mut shared, mut varying, mut bytes) = (self.shared.to_le_bytes(), 0, Vec::new());
        for (byte, is_changed) in changed.to_le_bytes().map(|bits| bits != 0).into_iter().enumerate() {
            if !is_changed && self.varying >> byte & 1 == 0 {
                continue;
            }
            let start = bytes.len();
            bytes.extend_from_slice(&self.plane(byte));
            let plane = &mut bytes[start..];
            for (first, values) in rows.clone().zip(values.chunks(width)).filter(|_| is_changed) {
                plane[first..]
                    .iter_mut()
                    .zip(values)
                    .for_each(|(part, value)| *part = value.to_le_bytes()[byte]);
            }
            if plane[1..] == plane[..self.count - 1] {
                shared[byte] = plane[0];
                bytes.truncate(start);
            } else {
                (shared[byte], varying) = (0, varying | 1 << byte);
            }
        }
        Self { shared: u128::from_le_bytes(shared), varying, count: self.count, bytes: bytes.into() }
    }

    pub(crate) fn new(values: &[u128]) -> Self {
        Self::from_bytes(values, u128::to_le_bytes)
    }

    pub(crate) fn of<T: Value>(values: &[T]) -> Self {
        Self::from_bytes(values, |value| value.to_bits().to_le_bytes())
    }

    #[inline]
    fn from_bytes<T: Copy>(values: &[T], bytes_of: impl Fn(T) -> [u8; 16]) -> Self {
        let bits_of = |value| u128::from_le_bytes(bytes_of(value));
        let first = bits_of(values[0]);
        let differing = values.iter().fold(0, |bits, &value| bits | (bits_of(value) ^ first)).to_le_bytes();
        let varying = (0..16).filter(|&byte| differing[byte] != 0).fold(0u16, |mask, byte| mask | 1 << byte);
        let mut shared = first.to_le_bytes();
        let mut bytes = Vec::with_capacity(values.len() * varying.count_ones() as usize);
        for byte in set_bits(varying) {
            shared[byte] = 0;
            match 8 * byte as u32 {
                // In 32 bits the loop is vectorised, and most layers have no more.
                shift @ ..32 => {
                    bytes.extend(values.iter().map(|&value| (bits_of(value) as u32 >> shift) as u8))
                }
                _ => bytes.extend(values.iter().map(|&value| bytes_of(value)[byte])),
            }
        }
        Self { shared: u128::from_le_bytes(shared), varying, count: values.len(), bytes: bytes.into() }
    }

    /// Whether the bytes of every value add up to `total`.
    pub(crate) fn all_bytes_sum_to(&self, total: u16) -> bool {
        let mut sums = vec![self.shared.to_le_bytes().map(u16::from).iter().sum::<u16>(); self.count];
        for (_, plane) in self.planes() {
            sums.iter_mut().zip(plane).for_each(|(sum, &part)| *sum = sum.wrapping_add(part.into()));
        }
        sums.iter().fold(0, |wrong, sum| wrong | (sum ^ total)) == 0
    }

    /// For each value, zero if it is the same in `other`.
    pub(crate) fn marks(&self, other: &Self) -> Vec<u8> {
        let mut marks = vec![0u8; self.count];
        for byte in set_bits(self.varying | other.varying) {
            let (ours, theirs) = (self.plane(byte), other.plane(byte));
            marks
                .iter_mut()
                .zip(ours.iter().zip(&*theirs))
                .for_each(|(mark, (ours, theirs))| *mark |= ours ^ theirs);
        }
        let shared = (self.shared ^ other.shared).to_le_bytes();
        if set_bits(!(self.varying | other.varying)).any(|byte| shared[byte] != 0) {
            marks.fill(1);
        }
        marks
    }

    /// The smallest rectangle around the values that differ from those of `other`, if they lie in rows of `width`.
    pub(crate) fn differing(&self, other: &Self, width: usize) -> Rect {
        let marks = self.marks(other);
        let (mut columns, mut rows) = (vec![0u8; width], Vec::with_capacity(self.count / width));
        for row in marks.chunks(width) {
            columns.iter_mut().zip(row).for_each(|(column, mark)| *column |= mark);
            rows.push(row.iter().fold(0, |any, mark| any | mark));
        }
        let first = |marks: &[u8]| marks.iter().position(|&mark| mark != 0).unwrap_or(0) as i32;
        let end = |marks: &[u8]| marks.iter().rposition(|&mark| mark != 0).map_or(0, |last| last + 1) as i32;
        Rect::new([first(&columns), first(&rows)], [end(&columns), end(&rows)])
    }

    /// It follows from the values alone, even if another program stored a plane that does not vary.
    pub(crate) fn hash(&self, mut seed: u64) -> u64 {
        let mut shared = self.shared.to_le_bytes();
        for (byte, plane) in self.planes() {
            if plane[1..] == plane[..self.count - 1] {
                shared[byte] = plane[0];
            } else {
                seed = xxh3_64_with_seed(plane, seed ^ byte as u64);
            }
        }
        xxh3_64_with_seed(&shared, seed)
    }

    /// Each byte is stored less the one before it, which turns smooth slopes into runs.
    pub(crate) fn encode(&self, value_bytes: usize) -> Box<[u8]> {
        let mut stored = self.varying.to_le_bytes().to_vec();
        stored.extend(&self.shared.to_le_bytes()[..value_bytes]);
        let mut steps = self.bytes.to_vec();
        let pairs = steps.iter_mut().skip(1).zip(&self.bytes);
        pairs.for_each(|(step, &previous)| *step = step.wrapping_sub(previous));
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
        add_up(&mut bytes);
        Ok(Self { shared, varying, count, bytes: bytes.into() })
    }
}

/// Turns steps into their running sums, modulo 256. It is most of decoding, so it takes eight bytes at a time: every
/// other one, in a lane of 16 bits, where one multiplication adds each lane to all above it.
fn add_up(bytes: &mut [u8]) {
    const LANES: u64 = 0x0001_0001_0001_0001;
    const LOW: u64 = 0xff * LANES;
    let ((words, rest), mut sum) = (bytes.as_chunks_mut(), 0u8);
    for word in words {
        let steps = u64::from_le_bytes(*word);
        let (even, odd) = (steps & LOW, steps >> 8 & LOW);
        let within = even.wrapping_add(odd).wrapping_mul(LANES);
        let sums = within.wrapping_add(u64::from(sum).wrapping_mul(LANES));
        *word = (sums.wrapping_sub(odd) & LOW | (sums & LOW) << 8).to_le_bytes();
        sum = sum.wrapping_add((within >> 48) as u8);
    }
    for byte in rest {
        sum = sum.wrapping_add(*byte);
        *byte = sum;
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

    pub(crate) fn loaded(stored: Box<[u8]>) -> Self {
        Self { planes: OnceLock::new(), stored: stored.into() }
    }

    #[inline]
    pub(crate) fn planes(&self, decode: impl FnOnce(&[u8]) -> Planes) -> &Planes {
        self.planes.get_or_init(|| decode(self.stored.get().map_or(&[], |stored| stored)))
    }

    pub(crate) fn stored(&self, value_bytes: usize, keep: bool) -> Cow<'_, [u8]> {
        let encode = || self.planes.get().map(|planes| planes.encode(value_bytes)).unwrap_or_default();
        if keep || self.stored.get().is_some() {
            Cow::Borrowed(self.stored.get_or_init(encode))
        } else {
            Cow::Owned(encode().into())
        }
    }

    /// Its values, if they have been read.
    pub(crate) fn planes_already(&self) -> Option<&Planes> {
        self.planes.get()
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

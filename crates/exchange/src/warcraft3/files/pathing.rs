//! `war3map.wpm`: the game's own pathing, which has rocks and fences in it, but nothing that can be destroyed.

use highground_map::Rect;

use super::bytes::Bytes;
use crate::error::Cause;

const NO_WALKING: u8 = 2;

pub(crate) struct GamePathing {
    samples: Rect,
    /// The south row first.
    flags: Vec<u8>,
}

impl GamePathing {
    /// Samples along the side of a cell.
    pub(crate) const PER_CELL: u8 = 4;

    pub(crate) fn parse(bytes: &[u8], cells: [u32; 2]) -> Result<Self, Cause> {
        let mut bytes = Bytes::signed(bytes, "MP3W")?;
        let (_version, at_size) = (bytes.u32()?, bytes.clone());
        let size @ [columns, rows] = [bytes.u32()?, bytes.u32()?];
        if size != cells.map(|side| side * u32::from(Self::PER_CELL)) {
            return Err(at_size.error(format!("its {columns} × {rows} samples do not fit the terrain")));
        }
        let samples = Rect::new([0, 0], size.map(|side| side as i32));
        Ok(Self { samples, flags: bytes.take(samples.area())?.into() })
    }

    /// Rows count from the north, as ours do.
    pub(crate) fn blocks_walking(&self, [x, z]: [i32; 2]) -> bool {
        let sample = [x, self.samples.max[1] - 1 - z];
        self.samples.contains(sample) && self.flags[self.samples.index(sample)] & NO_WALKING != 0
    }
}

//! Files of bare samples: `.r16`, `.r32`, `.raw` and SRTM's `.hgt`. What they do not say is inferred from which
//! reading looks like ground.

use std::path::Path;

use super::raster::{
    Bounds, METRES_IN_A_DEGREE, Raster, Remarks, Unit, mean, mean_step, roughness, some_rows,
};
use super::{ByteOrder, HeightmapOptions, RawType, Sidecar};
use crate::error::Cause;
use crate::text;

pub(super) const EXTENSIONS: [&str; 5] = ["r8", "r16", "r32", "raw", "hgt"];

/// One reading is clearly right when its roughness is at most this much of another's.
const CLEARLY: f64 = 0.5;
const GIVE_SHAPE: &str = "give its shape with --raw-size WxH";

#[derive(Clone, Copy)]
struct Reading<'a> {
    bytes: &'a [u8],
    size: [usize; 2],
    kind: RawType,
    order: ByteOrder,
}

impl RawType {
    fn bytes(self) -> u64 {
        match self {
            Self::U8 => 1,
            Self::U16 | Self::I16 => 2,
            Self::F32 => 4,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::U8 => "8-bit",
            Self::U16 | Self::I16 => "16-bit",
            Self::F32 => "32-bit float",
        }
    }
}

pub(super) fn read(
    path: &Path,
    bounds: Bounds,
    options: &HeightmapOptions,
    sidecar: Option<&Sidecar>,
    remarks: &mut Remarks,
) -> Result<Raster, Cause> {
    let (extension, length) = (text::extension(path), bounds.file_bytes);
    let kinds = match (options.raw_type, extension.as_str()) {
        (Some(kind), _) => vec![kind],
        (_, "r8") => vec![RawType::U8],
        (_, "r16") => vec![RawType::U16],
        (_, "r32") => vec![RawType::F32],
        (_, "hgt") => vec![RawType::I16],
        _ => vec![RawType::U16, RawType::U8, RawType::F32],
    };
    // The file may have been replaced since the sidecar was written.
    let sidecar = sidecar.filter(|sidecar| shapes(length, &kinds, Some(sidecar.samples)).is_ok());
    let stated = options.raw_size.or(sidecar.map(|sidecar| sidecar.samples));
    let shapes = shapes(length, &kinds, stated)?;
    let allowed: Vec<_> =
        shapes.iter().filter_map(|&(kind, size)| Some((kind, bounds.check(size).ok()?))).collect();
    if allowed.is_empty() {
        bounds.check(shapes[0].1)?;
    }
    let bytes = std::fs::read(path)?;
    if bytes.len() as u64 != length {
        return Err("the file changed while it was being read".into());
    }
    let is_srtm = extension == "hgt";
    let known_order =
        options.byte_order.or(is_srtm.then_some(ByteOrder::Big)).or(sidecar.map(|_| ByteOrder::Little));
    let in_best_order = |&(kind, size)| {
        let reading = Reading { bytes: &bytes, size, kind, order: known_order.unwrap_or(ByteOrder::Little) };
        let swapped = Reading { order: ByteOrder::Big, ..reading };
        if known_order.is_none() && swapped.roughness() < CLEARLY * reading.roughness() {
            swapped
        } else {
            reading
        }
    };
    let reading = choose(&allowed.iter().map(in_best_order).collect::<Vec<_>>())?;
    let (name, [columns, rows]) = (reading.kind.name(), reading.size);
    if stated.is_none() && !is_srtm && reading.has_other_shape() {
        return Err(format!(
            "read as {columns} × {rows} {name} samples, its rows do not line up; {GIVE_SHAPE}"
        )
        .into());
    }
    if !is_srtm && (stated.is_none() || known_order.is_none()) {
        let order = match reading.order {
            _ if reading.kind == RawType::U8 => "",
            ByteOrder::Big => ", big-endian",
            ByteOrder::Little => ", little-endian",
        };
        remarks.note(format!(
            "it is read as {columns} × {rows} {name} samples{order}; --raw-size, --raw-type and \
             --byte-order say otherwise"
        ));
    }
    // An SRTM tile is one degree high.
    Ok(Raster { spacing: is_srtm.then(|| METRES_IN_A_DEGREE / (rows - 1) as f64), ..reading.raster() })
}

/// The kinds of sample that fill the file exactly, in the stated shape or else in a square. There is at least one.
fn shapes(
    length: u64,
    kinds: &[RawType],
    stated: Option<[u32; 2]>,
) -> Result<Vec<(RawType, [u64; 2])>, Cause> {
    let shape = |&kind: &RawType| {
        let size = stated.map_or([(length / kind.bytes()).isqrt(); 2], |size| size.map(u64::from));
        ((size[0] * size[1]).checked_mul(kind.bytes()) == Some(length)).then_some((kind, size))
    };
    let (shapes, name) = (Vec::from_iter(kinds.iter().filter_map(shape)), kinds[0].name());
    let name = if kinds.len() > 1 { "8-, 16- or 32-bit" } else { name };
    match stated {
        _ if !shapes.is_empty() => Ok(shapes),
        Some([width, height]) => {
            Err(format!("{length} bytes is not {width} × {height} {name} samples; check --raw-size").into())
        }
        None => Err(format!("{length} bytes is not a square of {name} samples; {GIVE_SHAPE}").into()),
    }
}

/// A square of floats has as many bytes as one of 8-bit samples with twice the side.
fn choose<'a>(readings: &[Reading<'a>]) -> Result<Reading<'a>, Cause> {
    let &[small, float] = readings else { return Ok(readings[0]) };
    let (as_bytes, as_floats) = (small.roughness(), float.roughness());
    if as_floats.is_infinite() || as_bytes < CLEARLY * as_floats {
        Ok(small)
    } else if as_floats < CLEARLY * as_bytes && as_bytes > 0.5 {
        Ok(float)
    } else {
        let (bytes, floats) = (small.size[0], float.size[0]);
        Err(format!(
            "it could be {bytes} × {bytes} 8-bit samples or {floats} × {floats} floats; say which with --raw-type, or \
             {GIVE_SHAPE}"
        )
        .into())
    }
}

impl Reading<'_> {
    #[inline]
    fn sample(self, index: usize) -> f32 {
        let is_big = self.order == ByteOrder::Big;
        let word = || {
            let word = u16::from_le_bytes(self.bytes.as_chunks().0[index]);
            if is_big { word.swap_bytes() } else { word }
        };
        match self.kind {
            RawType::U8 => self.bytes[index].into(),
            RawType::U16 => word().into(),
            RawType::I16 => (word() as i16).into(),
            RawType::F32 if is_big => f32::from_be_bytes(self.bytes.as_chunks().0[index]),
            RawType::F32 => f32::from_le_bytes(self.bytes.as_chunks().0[index]),
        }
    }

    /// NaN for what could only be a gap.
    fn height(self, index: usize) -> f64 {
        let sample = self.sample(index);
        if sample <= -9999.0 || sample > 1e30 { f64::NAN } else { sample.into() }
    }

    /// Infinite for floats that are no heights, as other bytes read as floats mostly are.
    fn roughness(self) -> f64 {
        let samples =
            some_rows(self.size).flat_map(|start| start..start + self.size[0]).map(|at| self.height(at));
        let is_odd = |height: f64| height != 0.0 && !(1e-12..1e6).contains(&height.abs());
        let odd_share =
            mean(samples.filter(|height| !height.is_nan()).map(|height| f64::from(is_odd(height))));
        if odd_share > 0.02 { f64::INFINITY } else { roughness(self.size, |at| self.height(at)) }
    }

    /// A file four times as wide as high, or as high as wide, has as many samples as a square.
    fn has_other_shape(self) -> bool {
        let (side, step) = (self.size[0], |gap| mean_step(self.size, gap, |at| self.height(at)));
        let step_after = |column: usize| {
            mean(
                some_rows(self.size)
                    .map(|start| (self.height(start + column) - self.height(start + column + 1)).abs()),
            )
        };
        side >= 16
            && [2, 4].into_iter().filter(|factor| side % factor == 0).any(|factor| {
                let is_wider =
                    step(side * factor) < CLEARLY * CLEARLY * step(side) && step(side) > 4.0 * step(1);
                // Narrower rows would lie side by side, much alike and with a seam between them.
                let narrow = side / factor;
                is_wider || (step(narrow) < 0.75 * step(side) && step_after(narrow - 1) > 4.0 * step(1))
            })
    }

    fn raster(self) -> Raster {
        let samples = (0..self.size[0] * self.size[1]).map(|index| self.sample(index));
        match self.kind {
            RawType::U8 => Raster::coarse(self.size, self.bytes.iter().copied()),
            RawType::U16 => Raster::grey(self.size, samples.map(|sample| sample as u16).collect()),
            RawType::I16 => Raster::real(self.size, samples.collect(), Unit::Metres),
            RawType::F32 => Raster::real(self.size, samples.collect(), Unit::Float),
        }
    }
}

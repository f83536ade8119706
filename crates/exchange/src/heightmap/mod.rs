//! A grid of heights, from a file of any format, as the ground of a new map.

mod ascii_grid;
mod colors;
mod exr;
mod format;
mod gaps;
mod options;
mod picture;
mod raster;
mod raw;
mod resample;
mod scale;
mod sidecar;
mod steps;
mod tiff;

use std::path::Path;

use highground_map::limits::{MAX_HEIGHT, MAX_SIDE, MIN_SIDE};
use highground_map::{Fixed, Lattice, Map, MapError, Vertex, layers};
use rayon::prelude::*;

use self::format::Format;
pub(crate) use self::format::{has_signature, read_picture};
pub(crate) use self::gaps::fill_gaps;
pub use self::options::{ByteOrder, Encoding, HeightmapOptions, RawType};
pub(crate) use self::raster::extremes;
use self::raster::{Bounds, Raster, Remarks, Samples};
pub(crate) use self::resample::resample;
use self::scale::Scale;
pub(crate) use self::sidecar::{Rows, Sidecar, sidecar_path};
use crate::Imported;
use crate::error::Cause;
use crate::import::set_name;

/// Makes a map from a picture, an elevation model or raw samples. The top row is z = 0.
pub(crate) fn import(path: &Path, options: &HeightmapOptions) -> Result<Imported, Cause> {
    check(options)?;
    let (format, mut remarks) = (Format::of(path, options.says_raw())?, Remarks::default());
    let sidecar = Sidecar::beside(path)?;
    let bounds = Bounds::of(path, options.size.is_some() || options.shrinks_to_fit)?;
    let mut raster = format.read(path, bounds, options, sidecar.as_ref(), &mut remarks)?;
    if options.flips || sidecar.as_ref().is_some_and(|sidecar| sidecar.rows == Rows::SouthFirst) {
        raster.flip();
    }
    let scale = Scale::of(&raster, options, sidecar.as_ref(), &mut remarks)?;
    mend(&mut raster, scale, options, &mut remarks);

    let mut layout = options.layout;
    [layout.width, layout.height] = options.size.unwrap_or_else(|| cells_for(raster.size));
    let mut map = Map::new(layout)?;
    let vertices = layout.sites(Lattice::Vertices).size();
    let spacing = sidecar.map(|sidecar| sidecar.spacing()).or(raster.spacing);
    scale.remark_on_steepness(&raster, &layout, &mut remarks);
    scale.remark_on_proportions(raster.size, spacing, &layout, &mut remarks);
    match raster.resampled(vertices) {
        Samples::Steps(samples) => set_ground(&mut map, &samples, scale)?,
        Samples::Reals(samples) => set_ground(&mut map, &samples, scale)?,
    }
    set_name(&mut map, &path.file_stem().unwrap_or_default().to_string_lossy())?;
    Ok(Imported { warnings: remarks.warnings, notes: remarks.notes, ..Imported::of(map) })
}

/// Refuses what is wrong whatever the file holds, before that is read.
fn check(options: &HeightmapOptions) -> Result<(), Cause> {
    if let Some([low, high]) = options.height_range
        && !(low.abs() <= MAX_HEIGHT.to_f64() && high.abs() <= MAX_HEIGHT.to_f64())
    {
        return Err(format!("the height range {low},{high} is outside the limit of ±{MAX_HEIGHT} m").into());
    }
    let mut layout = options.layout;
    [layout.width, layout.height] = options.size.unwrap_or([MIN_SIDE; 2]);
    Ok(layout.check()?)
}

/// Fills the gaps, and takes out the steps or says that there are some.
fn mend(raster: &mut Raster, scale: Scale, options: &HeightmapOptions, remarks: &mut Remarks) {
    let step = options.smooths_steps.then(|| steps::step_of(raster)).flatten();
    if let Samples::Reals(samples) = &mut raster.samples {
        let (filled, all) = (fill_gaps(samples, raster.size), samples.len());
        if filled > 0 {
            remarks.note(format!(
                "{filled} of its {all} samples had no data, and were filled from their neighbours"
            ));
        }
    }
    match step {
        Some(step) => steps::smooth(raster, step),
        None if options.smooths_steps => remarks.note("its heights are not in steps, so none were taken out"),
        _ if raster.is_coarse => remarks.note(format!(
            "8 bits hold heights in steps of {:.3} m; --smooth-steps takes the steps out",
            (scale.factor * f64::from(steps::EIGHT_BIT)).abs()
        )),
        _ => {}
    }
}

/// A vertex for each sample, or the nearest to that which a map can have.
fn cells_for(samples: [usize; 2]) -> [u32; 2] {
    let cells = samples.map(|side| (side - 1) as f64);
    let shrink = (f64::from(MAX_SIDE) / cells[0].max(cells[1])).min(1.0);
    cells.map(|side| ((side * shrink).round() as u32).clamp(MIN_SIDE, MAX_SIDE))
}

fn set_ground<T: Copy + Sync + Into<f64>>(
    map: &mut Map,
    samples: &[T],
    scale: Scale,
) -> Result<(), MapError> {
    let (columns, base) = (map.layout().width as usize + 1, map.layout().height_of(map.layout().base_level));
    map.fill(&layers::HEIGHT, |Vertex { x, z }| {
        Fixed::from(scale.metres(samples[z as usize * columns + x as usize].into())) - base
    })
}

/// The ground at each vertex, level and fine height together, row by row.
pub(crate) fn ground_of(map: &Map) -> Vec<f32> {
    let [columns, rows] = map.layout().sites(Lattice::Vertices).max;
    let height = |x, z| map.surface().vertex_height(Vertex { x, z }).unwrap_or_default().to_f32();
    (0..rows).into_par_iter().flat_map_iter(|z| (0..columns).map(move |x| height(x, z))).collect()
}

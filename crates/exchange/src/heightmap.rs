//! A grey picture as the ground of a new map.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use highground_map::limits::{MAX_HEIGHT, MAX_NAME_BYTES, MAX_SIDE, MIN_SIDE};
use highground_map::{Fixed, Lattice, Layout, Map, layers};
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::ExchangeError;
use crate::resample::resample;

/// Bounds the memory of decoding a picture that is to be resampled.
const MAX_PIXELS_A_SIDE: u32 = 4 * MAX_SIDE + 1;

/// How to read a heightmap.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeightmapOptions {
    /// The ground height of black and of the format's full white, in metres.
    pub height_range: [f64; 2],
    /// The map's size in cells. Without it, one pixel is one vertex.
    pub size: Option<[u32; 2]>,
    /// The rest of the new map's dimensions; its width and height are not used.
    pub layout: Layout,
}

impl Default for HeightmapOptions {
    fn default() -> Self {
        Self { height_range: [0.0, 32.0], size: None, layout: Layout::default() }
    }
}

/// A map made from another kind of file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// The map, named after the file.
    pub map: Map,
    /// What the user should know about how the file was read.
    pub warnings: Vec<String>,
}

/// Makes a map from a PNG of any depth and colour type, whatever its extension. The top row is z = 0.
///
/// ```
/// use highground_exchange::{HeightmapOptions, import_heightmap};
///
/// // Black along the north edge, and white everywhere else.
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("shore.png");
/// image::GrayImage::from_fn(9, 9, |_, row| [if row == 0 { 0 } else { 255 }].into()).save(&path)?;
///
/// let mut options = HeightmapOptions::default();
/// options.height_range = [1.0, 11.0];
/// let map = import_heightmap(&path, &options)?.map;
/// assert_eq!((map.layout().width, map.info().name.as_str()), (8, "shore"));
/// assert_eq!([0.0, 8.0].map(|z| map.surface().height([4.0, z])), [Some(1.0), Some(11.0)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn import_heightmap(
    path: impl AsRef<Path>,
    options: &HeightmapOptions,
) -> Result<Imported, ExchangeError> {
    let path = path.as_ref();
    import(path, options).map_err(|cause| ExchangeError::new(path, cause))
}

fn import(path: &Path, options: &HeightmapOptions) -> Result<Imported, Box<dyn std::error::Error>> {
    let [low, high] = options.height_range;
    if !(low.abs() <= MAX_HEIGHT.to_f64() && high.abs() <= MAX_HEIGHT.to_f64()) {
        return Err(format!("the height range {low},{high} is outside the limit of ±{MAX_HEIGHT} m").into());
    }
    let reader = ImageReader::new(BufReader::new(File::open(path)?)).with_guessed_format()?;
    match reader.format() {
        Some(ImageFormat::Png) => {}
        Some(other) => {
            return Err(format!(
                "this is a {} picture; save it as a PNG",
                format!("{other:?}").to_uppercase()
            )
            .into());
        }
        None => return Err("this is not a PNG picture".into()),
    }
    let damaged = |error: ImageError| format!("this PNG is damaged or cut short: {error}");
    let decoder = reader.into_decoder().map_err(damaged)?;
    let pixels: [u32; 2] = decoder.dimensions().into();
    let mut layout = options.layout;
    [layout.width, layout.height] = size_in_cells(pixels, options.size)?;
    let mut map = Map::new(layout)?;

    let picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    let mut warnings = Vec::new();
    if is_colorful(&picture) {
        warnings.push(
            "this picture is in colour, and its brightness is taken as height; a heightmap is grey".into(),
        );
    }
    let vertices = layout.sites(Lattice::Vertices);
    let samples = resample(&picture.into_luma16(), pixels.map(|side| side as usize), vertices.size());
    let base = layout.height_of(layout.base_level);
    map.update(&layers::HEIGHT, vertices, |vertex, _| {
        Fixed::from(low + (high - low) * f64::from(samples[vertices.index(vertex)]) / 65_535.0) - base
    })?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    map.edit_info(|info| info.name = name[..name.floor_char_boundary(MAX_NAME_BYTES)].into())?;
    Ok(Imported { map, warnings })
}

fn size_in_cells([width, height]: [u32; 2], wanted: Option<[u32; 2]>) -> Result<[u32; 2], String> {
    let (fewest, most) = if wanted.is_some() { (2, MAX_PIXELS_A_SIDE) } else { (MIN_SIDE + 1, MAX_SIDE + 1) };
    if [width, height].iter().all(|side| (fewest..=most).contains(side)) {
        return Ok(wanted.unwrap_or([width - 1, height - 1]));
    }
    let advice = if wanted.is_some() { "" } else { "; resample it with --size WxH" };
    Err(format!("{width} × {height} pixels is outside the limit of {fewest} to {most} a side{advice}"))
}

/// Whether more than one pixel in a hundred is clearly not grey.
fn is_colorful(picture: &DynamicImage) -> bool {
    use image::GenericImageView;
    let is_colored = |[red, green, blue, _]: [u8; 4]| red.abs_diff(green).max(green.abs_diff(blue)) > 8;
    let one_percent = picture.width() as usize * picture.height() as usize / 100;
    picture.color().has_color()
        && picture.pixels().filter(|(.., pixel)| is_colored(pixel.0)).count() > one_percent
}

//! Pictures that are laid over a whole map, as its paint, water and woods.

mod paint;
mod water;
mod woods;

use std::path::{Path, PathBuf};

use glam::DVec2;
use highground_map::{ContentPack, Lattice, Layout};
use image::DynamicImage;

use crate::error::Cause;
use crate::heightmap::{read_picture, resample};
use crate::{ExchangeError, Imported};

/// Pictures of any size, each stretched over the whole map. In a mask white is yes, and black or transparent is no.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Masks {
    /// Splat maps: the red, green, blue and alpha of each are the shares of four ground layers.
    pub splats: Vec<PathBuf>,
    /// The names of the layers in those channels, in order. Without any, they are the tileset's in its own order.
    pub splat_layers: Vec<String>,
    /// Masks that each paint the named ground layer over what came before.
    pub layers: Vec<(String, PathBuf)>,
    /// A mask of where there is water. Unless there is a `water_level`, it follows its banks and gets a bed.
    pub water: Option<PathBuf>,
    /// The height of the water's surface. Without a mask, it floods all that is lower.
    pub water_level: Option<f64>,
    /// A mask of where trees grow; grey is a thin wood.
    pub woods: Option<PathBuf>,
}

impl Masks {
    /// `source` is the file to blame for what is no picture's fault.
    pub(crate) fn apply(
        &self,
        imported: &mut Imported,
        pack: &ContentPack,
        source: &Path,
    ) -> Result<(), ExchangeError> {
        let (layout, map) = (*imported.map.layout(), &mut imported.map);
        let tileset = pack.tileset_of(map);
        paint::splat(map, tileset, &self.splats, &self.splat_layers)?;
        let at = |path| move |cause: Cause| ExchangeError::new(path, cause);
        for (layer, path) in &self.layers {
            paint::coat(map, tileset, layer, path).map_err(at(path))?;
        }
        if self.water.is_some() || self.water_level.is_some() {
            let path = self.water.as_deref().unwrap_or(source);
            let mask = self.water.as_ref().map(|path| Mask::read(path, &layout, Lattice::Vertices));
            let mask = mask.transpose().map_err(at(path))?;
            if !water::pour(map, mask.as_ref(), self.water_level).map_err(at(path))? {
                imported
                    .warnings
                    .push("there is no water: its mask is black, or the ground is above its level".into());
            }
        }
        if let Some(path) = &self.woods {
            let mask = Mask::read(path, &layout, Lattice::Texels(2)).map_err(at(path))?;
            if woods::plant(map, pack, &mask).map_err(at(path))? == 0 {
                imported
                    .warnings
                    .push("there are no woods: their mask is black wherever trees can stand".into());
            }
        }
        Ok(())
    }
}

/// One channel of a picture, no finer than the sites that it is for.
struct Mask {
    size: [usize; 2],
    /// Row by row.
    values: Vec<u8>,
    /// In metres.
    extent: DVec2,
    /// Whether its outermost pixels lie on the map's edge, as vertices do, rather than half a pixel inside.
    is_on_vertices: bool,
}

impl Mask {
    fn read(path: &Path, layout: &Layout, lattice: Lattice) -> Result<Self, Cause> {
        let picture = read_picture(path)?;
        let shown = |pixel: &[u8; 2]| (u16::from(pixel[0]) * u16::from(pixel[1]) / 255) as u8;
        let values = picture.to_luma_alpha8().as_chunks().0.iter().map(shown).collect();
        Ok(Self::new(&picture, values, layout, lattice))
    }

    fn new(picture: &DynamicImage, mut values: Vec<u8>, layout: &Layout, lattice: Lattice) -> Self {
        let mut size = [picture.width() as usize, picture.height() as usize];
        // One that was made with the heightmap has its size, which is seldom a multiple of the cells.
        let is_on_vertices = !(size[0].is_multiple_of(layout.width as usize)
            && size[1].is_multiple_of(layout.height as usize));
        let sites = layout.sites(lattice).size();
        if size[0] > 2 * sites[0] || size[1] > 2 * sites[1] {
            let smaller = [0, 1].map(|axis| size[axis].min(2 * sites[axis]));
            values = resample(&values, size, smaller).into_iter().map(|value| value.round() as u8).collect();
            size = smaller;
        }
        Self { size, values, extent: layout.extent().to_dvec2(), is_on_vertices }
    }

    /// From 0 to 255, at a point in metres.
    fn at(&self, point: DVec2) -> f64 {
        let last = DVec2::new(self.size[0] as f64, self.size[1] as f64) - 1.0;
        let share = point / self.extent;
        let pixel = if self.is_on_vertices { share * last } else { share * (last + 1.0) - 0.5 };
        let pixel = pixel.clamp(DVec2::ZERO, last);
        let first = pixel.floor().min(last - 1.0);
        let (index, part) = (first.y as usize * self.size[0] + first.x as usize, pixel - first);
        let along = |index: usize| {
            f64::from(self.values[index]) * (1.0 - part.x) + f64::from(self.values[index + 1]) * part.x
        };
        along(index) * (1.0 - part.y) + along(index + self.size[0]) * part.y
    }
}

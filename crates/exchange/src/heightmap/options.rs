//! What a user can say about a heightmap.

use highground_map::Layout;

/// How to read a heightmap. Whatever is `None` follows from the file.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct HeightmapOptions {
    /// The ground height of black and of the format's full white, in metres; without it, 0 and 32. A file of real
    /// elevations keeps its metres, unless this gives the height of its lowest and highest sample.
    pub height_range: Option<[f64; 2]>,
    /// The map's size in cells. Without it, one sample is one vertex.
    pub size: Option<[u32; 2]>,
    /// Whether a file with more samples than a map has vertices is resampled, rather than refused.
    pub shrinks_to_fit: bool,
    /// The rest of the new map's dimensions; its width and height are not used.
    pub layout: Layout,
    /// Whether to take out the steps of 8-bit samples or whole metres. No sample moves by more than half a step.
    pub smooths_steps: bool,
    /// Whether the first row is the south edge.
    pub flips: bool,
    /// What the colours of a picture stand for.
    pub encoding: Option<Encoding>,
    /// The samples across and down a raw file.
    pub raw_size: Option<[u32; 2]>,
    /// The samples of a raw file.
    pub raw_type: Option<RawType>,
    /// The order of the bytes in each sample of a raw file.
    pub byte_order: Option<ByteOrder>,
}

impl HeightmapOptions {
    /// Whether the file is to be taken as raw, whatever it starts with.
    pub(crate) fn says_raw(&self) -> bool {
        self.raw_size.is_some() || self.raw_type.is_some()
    }

    /// Whether anything is set that only a heightmap has a use for.
    pub(crate) fn is_about_samples(&self) -> bool {
        *self != Self { layout: self.layout, shrinks_to_fit: self.shrinks_to_fit, ..Self::default() }
    }
}

/// How a picture's colours give heights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// Brighter is higher.
    Brightness,
    /// Mapbox's: tenths of a metre above -10,000 m, in 24 bits.
    TerrainRgb,
    /// Mapzen's: 256ths of a metre above -32,768 m, in 24 bits.
    Terrarium,
}

/// The samples of a raw file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RawType {
    /// Black to white in 8 bits.
    U8,
    /// Black to white in 16 bits.
    U16,
    /// Whole metres in 16 bits, with -32,768 for no data.
    I16,
    /// Metres, or 0 to 1, as 32-bit floats.
    F32,
}

/// Which byte of a sample comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ByteOrder {
    /// The least significant, which some programs call Windows or PC order.
    Little,
    /// The most significant, or Mac order.
    Big,
}

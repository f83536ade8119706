//! What a pack says about how things look. It names files and gives numbers; nothing here opens a picture.

use std::path::PathBuf;

use crate::Fixed;

/// How a tileset draws a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// Layers blended by their height maps, and sculpted cliffs.
    #[default]
    Blended,
    /// One layer at each vertex, transition tiles between them, and cliffs from a kit.
    Tiles,
    /// Flat-shaded triangles in plain colours.
    Facets,
}

/// The surface of a ground or cliff layer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayerLook {
    /// Where its textures come from.
    pub source: TextureSource,
    /// An sRGB colour that its own is multiplied by.
    pub tint: [u8; 3],
    /// The metres that its textures cover.
    pub scale: Fixed,
    /// Whether it has rows that must line up, as bricks do. Any other texture is shuffled to hide its repeat.
    pub is_regular: bool,
}

impl Default for LayerLook {
    fn default() -> Self {
        Self { source: TextureSource::Plain, tint: [255; 3], scale: Fixed::whole(8), is_regular: false }
    }
}

/// Where a layer's textures come from. Paths are relative to the pack's folder.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextureSource {
    /// A faint grain in the layer's minimap colour.
    #[default]
    Plain,
    /// A built-in material, such as `summer/grass`.
    Builtin(String),
    /// Pictures of any size.
    Files {
        /// Its colour.
        color: PathBuf,
        /// Its normal map; without one, normals follow from the height.
        normal: Option<PathBuf>,
        /// Whether the normal map's green points down the picture (DirectX) and not up (OpenGL).
        normal_is_dx: bool,
        /// Its height map; without one, brightness stands for height.
        height: Option<PathBuf>,
    },
}

/// How water looks. Colours are sRGB.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WaterLook {
    /// Where it can be waded.
    pub shallow_color: [u8; 3],
    /// Where it cannot.
    pub deep_color: [u8; 3],
    /// The depth at which the bed is all but hidden.
    pub clarity: Fixed,
    /// How much foam the shore has; 1 is usual.
    pub foam: Fixed,
    /// How strong the ripples are; 1 is usual.
    pub ripples: Fixed,
}

impl Default for WaterLook {
    fn default() -> Self {
        Self {
            shallow_color: [52, 158, 160],
            deep_color: [18, 76, 122],
            clarity: Fixed::whole(2),
            foam: Fixed::ONE,
            ripples: Fixed::ONE,
        }
    }
}

/// What the middle of one season does to the land. Heights are in metres above the map's base level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Season {
    /// Snow lies above this, where the ground is not steep.
    pub snow_line: Fixed,
    /// Grass is green below this, and withered above.
    pub grass_line: Fixed,
    /// How much snow lies on trees, decor and ledges below the snow line, from 0 to 1.
    pub frost: Fixed,
    /// How far leaves have turned: 0 is green, 1 is full autumn colour, and at 2 they have fallen.
    pub leaves: Fixed,
}

/// Winter, spring, summer and autumn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seasons(pub [Season; 4]);

impl Season {
    pub(super) const fn new(snow_line: i32, grass_line: i32, frost: Fixed, leaves: Fixed) -> Self {
        Self { snow_line: Fixed::whole(snow_line), grass_line: Fixed::whole(grass_line), frost, leaves }
    }
}

impl Seasons {
    pub(super) const TEMPERATE: Self = Self([
        Season::new(-12, -20, Fixed::ZERO, Fixed::whole(2)),
        Season::new(22, 18, Fixed::ZERO, Fixed::ZERO),
        Season::new(70, 45, Fixed::ZERO, Fixed::ZERO),
        Season::new(26, 0, Fixed::ZERO, Fixed::ONE),
    ]);

    /// The state of the land at a time of year, where 0 and 1 are midwinter and 0.5 is midsummer.
    pub fn at(&self, time_of_year: f32) -> Season {
        let quarters = f64::from(time_of_year).rem_euclid(1.0) * 4.0;
        let [from, to] = [0, 1].map(|step| self.0[(quarters as usize + step) % 4]);
        let mix = |of: fn(Season) -> Fixed| {
            Fixed::from(of(from).to_f64() + (of(to) - of(from)).to_f64() * quarters.fract())
        };
        Season {
            snow_line: mix(|season| season.snow_line),
            grass_line: mix(|season| season.grass_line),
            frost: mix(|season| season.frost),
            leaves: mix(|season| season.leaves),
        }
    }
}

impl Default for Seasons {
    fn default() -> Self {
        Self::TEMPERATE
    }
}

/// How a prototype is drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModelLook {
    /// Where its models come from.
    pub source: ModelSource,
    /// What its models are scaled by. The footprint is not.
    pub size: Fixed,
    /// Metres that its models are raised, after scaling.
    pub y_offset: Fixed,
    /// An sRGB colour that its own is multiplied by.
    pub color: [u8; 3],
    /// How much the wind moves it; 1 is usual for a plant.
    pub wind: Fixed,
    /// For grass and flowers: how many grow on a texel at full density.
    pub most_per_texel: u8,
    /// Whether each one is an entity at any distance, so that a game can attach components to it.
    pub is_entity: bool,
}

impl Default for ModelLook {
    fn default() -> Self {
        Self {
            source: ModelSource::None,
            size: Fixed::ONE,
            y_offset: Fixed::ZERO,
            color: [255; 3],
            wind: Fixed::ONE,
            most_per_texel: 6,
            is_entity: false,
        }
    }
}

/// Where a prototype's models come from. Paths are relative to the pack's folder.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ModelSource {
    /// Nowhere: a marker is not drawn, and anything else is a placeholder.
    #[default]
    None,
    /// The models of the built-in prototype with this id.
    Builtin(String),
    /// A glTF file for each variant.
    Files(Vec<PathBuf>),
    /// A picture with transparency, on crossed cards.
    Card(PathBuf),
}

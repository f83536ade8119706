//! The grids of a map, and typed handles to them.
//!
//! ```
//! use highground_map::{Layout, Level, Map, Vertex, layers};
//!
//! let mut map = Map::new(Layout::new(16, 16))?;
//! map.set(&layers::LEVEL, Vertex { x: 3, z: 4 }, Level(5))?;
//! assert_eq!(map.get(&layers::LEVEL, Vertex { x: 3, z: 4 }), Some(Level(5)));
//! # Ok::<(), highground_map::MapError>(())
//! ```

pub(crate) mod change;
pub(crate) mod grid;
pub(crate) mod tile;
mod values;
mod weights;

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

pub use values::{Level, Overrides, Value, Water};
pub use weights::Weights;

use crate::error::check_range;
use crate::limits::{MAX_HEIGHT, MAX_NAME_BYTES};
use crate::{Cell, Fixed, Lattice, Layout, MapError, Texel, Vertex};

/// The cliff level of each vertex.
pub const LEVEL: Layer<Vertex, Level> = Layer::new(LayerId::Level);
/// How far each vertex lies above its level: hills that are not cliffs.
pub const HEIGHT: Layer<Vertex, Fixed> = Layer::new(LayerId::Height);
/// A cell whose levels differ is a ramp when all four corners have this flag.
pub const RAMP: Layer<Vertex, bool> = Layer::new(LayerId::Ramp);
/// The look of a wall, 0 to 3.
pub const CLIFF_TYPE: Layer<Vertex, u8> = Layer::new(LayerId::CliffType);
/// The water's surface at each vertex.
pub const WATER: Layer<Vertex, Water> = Layer::new(LayerId::Water);
/// Cells without ground.
pub const HOLE: Layer<Cell, bool> = Layer::new(LayerId::Hole);
/// The mix of ground layers.
pub const WEIGHTS: Layer<Texel, Weights> = Layer::new(LayerId::Weights);
/// What the map's maker has forced on the pathing map.
pub const OVERRIDES: Layer<Texel, Overrides> = Layer::new(LayerId::Overrides);

/// The custom layer in which the cliff tools record the edges that they paint.
#[doc(hidden)]
pub const RIMS_NAME: &str = "highground.rims";

/// The density of a grass or flower prototype.
pub fn detail(prototype: &str) -> Layer<Texel, u8> {
    Layer::new(LayerId::Detail(prototype.into()))
}

/// A game's own values on the vertices. The layer is in a map while any value differs from `default`.
pub fn custom_on_vertices<T: Value>(name: &str, default: T) -> Layer<Vertex, T> {
    custom(name, Lattice::Vertices, default)
}

/// A game's own values on the cells. The layer is in a map while any value differs from `default`.
pub fn custom_on_cells<T: Value>(name: &str, default: T) -> Layer<Cell, T> {
    custom(name, Lattice::Texels(1), default)
}

/// A game's own values, 1 to 8 along a cell's side. The layer is in a map while any differs from `default`.
pub fn custom_on_texels<T: Value>(name: &str, per_cell: u8, default: T) -> Layer<Texel, T> {
    custom(name, Lattice::Texels(per_cell), default)
}

fn custom<S, T: Value>(name: &str, lattice: Lattice, default: T) -> Layer<S, T> {
    let layer = CustomLayer { name: name.into(), lattice, bytes: T::BYTES, default: default.to_bits() };
    Layer::new(LayerId::Custom(Arc::new(layer)))
}

/// Names a layer that holds a `T` at each site `S`.
#[derive(Clone, Debug)]
pub struct Layer<S, T> {
    id: LayerId,
    types: PhantomData<fn(S) -> T>,
}

impl<S, T> Layer<S, T> {
    const fn new(id: LayerId) -> Self {
        Self { id, types: PhantomData }
    }

    /// Which layer it is.
    pub fn id(&self) -> &LayerId {
        &self.id
    }
}

/// Names a layer, whatever it holds.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum LayerId {
    /// See [`LEVEL`].
    Level,
    /// See [`HEIGHT`].
    Height,
    /// See [`RAMP`].
    Ramp,
    /// See [`CLIFF_TYPE`].
    CliffType,
    /// See [`WATER`].
    Water,
    /// See [`HOLE`].
    Hole,
    /// See [`WEIGHTS`].
    Weights,
    /// See [`OVERRIDES`].
    Overrides,
    /// See [`detail`].
    Detail(Arc<str>),
    /// See [`custom_on_cells`].
    Custom(Arc<CustomLayer>),
}

/// The name and shape of a game's own layer.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CustomLayer {
    pub(crate) name: String,
    pub(crate) lattice: Lattice,
    pub(crate) bytes: usize,
    pub(crate) default: u128,
}

impl LayerId {
    pub(crate) const BUILT_IN: [Self; 8] = [
        Self::Level,
        Self::Height,
        Self::Ramp,
        Self::CliffType,
        Self::Water,
        Self::Hole,
        Self::Weights,
        Self::Overrides,
    ];

    /// Its place in [`Self::BUILT_IN`].
    #[inline]
    pub(crate) fn built_in_index(&self) -> Option<usize> {
        Some(match self {
            Self::Level => 0,
            Self::Height => 1,
            Self::Ramp => 2,
            Self::CliffType => 3,
            Self::Water => 4,
            Self::Hole => 5,
            Self::Weights => 6,
            Self::Overrides => 7,
            Self::Detail(_) | Self::Custom(_) => return None,
        })
    }

    /// Where it keeps its values.
    pub fn lattice(&self, layout: &Layout) -> Lattice {
        match self {
            Self::Level | Self::Height | Self::Ramp | Self::CliffType | Self::Water => Lattice::Vertices,
            Self::Hole => Lattice::Texels(1),
            Self::Weights => Lattice::Texels(layout.weight_resolution),
            Self::Overrides => Lattice::Texels(layout.pathing_resolution),
            Self::Detail(_) => Lattice::Texels(layout.detail_resolution),
            Self::Custom(layer) => layer.lattice,
        }
    }

    /// Whether the shape of the ground depends on it.
    #[doc(hidden)]
    pub fn shapes_ground(&self) -> bool {
        matches!(self, Self::Level | Self::Height | Self::Ramp | Self::CliffType | Self::Hole)
    }

    pub(crate) fn value_bytes(&self) -> usize {
        match self {
            Self::Height | Self::Water => Fixed::BYTES,
            Self::Weights => Weights::BYTES,
            Self::Custom(layer) => layer.bytes,
            _ => 1,
        }
    }

    pub(crate) fn default_bits(&self, layout: &Layout) -> u128 {
        match self {
            Self::Level => layout.base_level.to_bits(),
            Self::Water => Water::Dry.to_bits(),
            Self::Weights => Weights::default().to_bits(),
            Self::Custom(layer) => layer.default,
            _ => 0,
        }
    }

    /// Refuses a named layer that a file could not hold.
    pub(crate) fn check(&self, layout: &Layout) -> Result<(), MapError> {
        match self {
            Self::Detail(prototype) => {
                check_range("a prototype's id", prototype.len(), 1..=MAX_NAME_BYTES, " bytes")
            }
            Self::Custom(layer) => {
                check_range("a custom layer's name", layer.name.len(), 1..=MAX_NAME_BYTES, " bytes")?;
                check_range("a custom layer's value", layer.bytes, 1..=16, " bytes")?;
                if let Lattice::Texels(per_cell) = layer.lattice {
                    check_range("a custom layer's resolution", per_cell, 1..=8, "")?;
                }
                self.check_value(layout, layer.default)
            }
            _ => Ok(()),
        }
    }

    /// Refuses bits that are no value of this layer.
    pub(crate) fn check_value(&self, layout: &Layout, bits: u128) -> Result<(), MapError> {
        let invalid = || Err(MapError::Invalid(format!("{bits:#x} is no value of the {self} layer")));
        if bits.checked_shr(8 * self.value_bytes() as u32).is_some_and(|rest| rest != 0) {
            return invalid();
        }
        let heights = -MAX_HEIGHT..=MAX_HEIGHT;
        match self {
            Self::Level => check_range("the cliff level", bits as u8, 0..=layout.top_level.0, ""),
            Self::CliffType => check_range("the cliff type", bits, 0..=3, ""),
            Self::Height => check_range("the height", Fixed::from_bits(bits), heights, " m"),
            Self::Water => match Water::from_bits(bits) {
                Water::Dry => Ok(()),
                Water::At(height) => check_range("the water's height", height, heights, " m"),
            },
            Self::Ramp | Self::Hole if bits > 1 => invalid(),
            Self::Weights if !Weights::from_bits(bits).is_whole() => invalid(),
            Self::Overrides if !Overrides::from_bits(bits).is_consistent() => invalid(),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for LayerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level => f.write_str("level"),
            Self::Height => f.write_str("height"),
            Self::Ramp => f.write_str("ramp"),
            Self::CliffType => f.write_str("cliff type"),
            Self::Water => f.write_str("water"),
            Self::Hole => f.write_str("hole"),
            Self::Weights => f.write_str("ground weights"),
            Self::Overrides => f.write_str("pathing overrides"),
            Self::Detail(prototype) => write!(f, "detail {prototype:?}"),
            Self::Custom(layer) => write!(f, "custom {:?}", layer.name),
        }
    }
}

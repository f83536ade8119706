//! What trees, decor and grass are drawn from.

use std::sync::Arc;

use highground_mesh::Mesh;

use crate::Texture;

/// What a vertex of a model has beside its position and normal.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ModelDetail {
    /// Its place in the part's texture, from the top left. Textures repeat.
    pub uv: [f32; 2],
    /// A linear RGB colour that the texture's is multiplied by.
    pub color: [f32; 3],
    /// Metres that an ordinary wind moves it.
    pub sway: f32,
    /// What it is made of; the same at all three corners of a triangle.
    pub matter: Matter,
}

/// How a triangle takes light, tint and seasons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Matter {
    /// Stone, timber, metal or cloth. The tint of its object colours it.
    #[default]
    Solid,
    /// The wood of a plant, which keeps its colour whatever the tint.
    Bark,
    /// Needles or leaves that stay all year. Light passes through, and both sides have the same normal.
    Evergreen,
    /// As [`Matter::Evergreen`], but they turn in autumn and fall in winter.
    Leaves,
    /// Fire or crystal, which shines by itself.
    Glow,
}

/// Triangles with one texture. Both sides are drawn, and pixels with less than half alpha are cut out.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// In metres.
    pub mesh: Mesh<ModelDetail>,
    /// In sRGB; parts that share one can be drawn together. Without one it is white.
    pub texture: Option<Arc<Texture>>,
}

/// A tree, a piece of decor or a tuft of grass. It stands on the origin and faces +Z.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Model {
    /// For the playing camera and closer.
    pub near: Vec<Part>,
    /// For three times as far, and for the low preset.
    pub middle: Vec<Part>,
    /// For when it is a few pixels tall: closed shapes in vertex colours alone, drawn from outside only. Empty
    /// for what is too small to see from there.
    pub far: Mesh<ModelDetail>,
}

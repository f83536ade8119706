//! What is drawn over the ground to explain it.

mod shapes;
mod tinting;

use std::sync::Arc;

use bevy::prelude::*;
use highground::map::Rect;

pub use self::shapes::GroundShape;
use self::tinting::Tinting;
use crate::{TerrainSystems, chunks};

/// What is drawn over a terrain's ground.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overlay {
    /// Nothing.
    #[default]
    None,
    /// Red where units cannot walk, and amber where they can but nothing can be built.
    Pathing,
}

/// Beside a [`Terrain`](crate::Terrain), what its ground shows as well as its [`Overlay`]. Any may be on at once.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_highground::{GroundMarks, highground::map::Rect};
/// let mut marks = GroundMarks::default();
/// marks.grid = true;
/// let is_creep = |at: Vec2| at.distance(Vec2::splat(40.0)) < 12.0;
/// marks.set_tint([Rect::new([14, 14], [26, 26])], move |at| if is_creep(at) { [70, 10, 90, 200] } else { [0; 4] });
/// ```
#[derive(Component, Default)]
pub struct GroundMarks {
    /// Lines between cells, and stronger ones at every eighth.
    pub grid: bool,
    /// A colour for each cliff level, and contours four to a level.
    pub levels: bool,
    /// From blue through green where the ground is gentle enough to build on, amber where it can only be walked,
    /// and red beyond that. Ramps are left plain.
    pub slope: bool,
    pub(crate) tinting: Tinting,
}

impl GroundMarks {
    /// Lays colours of your own on the ground. `color` gives linear red, green and blue, and opacity, for the centre
    /// of a pathing cell in map space, or from afar of several. It is called on worker threads, around the `changed`
    /// cells and for ground that comes into view: give all those in which it differs from the last tint, or from none.
    pub fn set_tint(
        &mut self,
        changed: impl IntoIterator<Item = Rect>,
        color: impl Fn(Vec2) -> [u8; 4] + Send + Sync + 'static,
    ) {
        self.tinting.set(changed, Arc::new(color));
    }

    /// Takes the tint away.
    pub fn clear_tint(&mut self) {
        self.tinting = Tinting::default();
    }

    /// As `ground.wgsl` reads them.
    pub(crate) fn guides(&self) -> Vec3 {
        Vec3::from([self.grid, self.levels, self.slope].map(f32::from))
    }

    /// Whether water should be thinned, so that the bed's marks show.
    pub(crate) fn colors_ground(&self) -> bool {
        self.levels || self.slope || self.tinting.is_on()
    }
}

/// The systems that put marks on the ground.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Marking;

pub(crate) fn plugin(app: &mut App) {
    let systems = (tinting::paint, tinting::dress, shapes::drape).chain().after(chunks::follow_maps);
    app.add_systems(PostUpdate, systems.in_set(Marking).in_set(TerrainSystems::Draw));
}

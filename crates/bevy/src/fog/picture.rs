//! Keeping each terrain's fog texture in step with the sight of its shown team.

use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::math::DMat4;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use highground::map::{self, Layout};
use highground::nav::Team;

use super::FogOfWar;
use super::softening::{Repaint, SoftFog, pixel};
use crate::Terrain;

/// Metres past a map's edge that its fog still covers, for the crowns that hang over it.
const OVERHANG: f32 = 12.0;

/// Beside a [`FogOfWar`], how it is drawn. It can be changed at any time.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FogLook {
    /// Covers what is unexplored. With an alpha under 1, the land shows through.
    pub unexplored: Color,
    /// Tints what is explored but out of sight.
    pub explored: Color,
    /// How much colour that keeps, from 0 to 1.
    pub saturation: f32,
    /// How long a change takes, in real time; 0 shows it at once.
    pub fade_seconds: f32,
    /// Whether the sky counts as unexplored. Against a clear one, unexplored hills and trees show in outline.
    pub covers_sky: bool,
}

impl Default for FogLook {
    fn default() -> Self {
        Self {
            unexplored: Color::srgb(0.035, 0.045, 0.07),
            explored: Color::srgb(0.54, 0.58, 0.7),
            saturation: 0.5,
            fade_seconds: 0.4,
            covers_sky: true,
        }
    }
}

/// The fog as it is drawn, for a minimap. The plugin puts it beside a [`FogOfWar`] when there is a renderer.
///
/// It has a pixel for each cell, north at the top: red is how visible the cell is, green how explored, and alpha
/// how dark, so that tinted black it can lie over a minimap as it is. Its pixels are on the GPU alone. The image is
/// replaced only when the map changes size.
#[derive(Component, Clone, Debug)]
pub struct FogTexture(Handle<Image>);

impl FogTexture {
    /// The image.
    pub fn image(&self) -> &Handle<Image> {
        &self.0
    }
}

#[derive(Component)]
pub(super) struct Painting {
    image: Handle<Image>,
    soft: SoftFog,
    /// Whose sight it shows, once it shows any.
    shown: Option<Option<Team>>,
}

/// One terrain's fog, for the renderer.
#[derive(Clone)]
pub(super) struct Cover {
    pub(super) image: AssetId<Image>,
    pub(super) repaints: Arc<[Repaint]>,
    pub(super) is_drawn: bool,
    pub(super) cells_from_world: DMat4,
    /// In cells.
    pub(super) bounds: Rect,
    pub(super) look: FogLook,
}

#[derive(Resource, Default)]
pub(super) struct FogFrame {
    pub(super) covers: Vec<Cover>,
}

impl Painting {
    fn new(cells: map::Rect, images: &mut Assets<Image>) -> Self {
        let [width, height] = cells.size().map(|side| side as u32);
        let mut image = Image::new_fill(
            Extent3d { width, height, depth_or_array_layers: 1 },
            TextureDimension::D2,
            &pixel([0; 2]),
            TextureFormat::Rgba8Unorm,
            RenderAssetUsages::RENDER_WORLD,
        );
        image.sampler = ImageSampler::linear();
        Self { image: images.add(image), soft: SoftFog::new(cells), shown: None }
    }

    /// Catches up with the fog, and moves on by this part of a fade.
    fn follow(&mut self, fog_of_war: &mut FogOfWar, progress: f32) -> Vec<Repaint> {
        let FogOfWar { shown, fog, painted, .. } = fog_of_war;
        if fog.cells() != self.soft.cells() {
            return Vec::new();
        }
        let is_other_team = self.shown.replace(*shown) != Some(*shown);
        let since = std::mem::replace(painted, fog.revision());
        let mut repaints = if is_other_team { self.soft.restart(shown.is_none()) } else { Vec::new() };
        if let Some(team) = *shown {
            let changed: Vec<_> = match is_other_team {
                true => fog.explored_areas(team).collect(),
                false => fog.changed_since(team, since).collect(),
            };
            self.soft.follow(changed, |cells| {
                let mut sights = Vec::with_capacity(cells.area());
                fog.read(team, cells, |_, sight| sights.push(sight));
                sights
            });
        }
        // Fading from one team's sight to another's would show a player both.
        repaints.extend(self.soft.fade(if is_other_team { f32::INFINITY } else { progress }));
        repaints
    }
}

/// Gives each fog an image of the size that it is about to have.
pub(super) fn provide_images(
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    fogs: Query<(Entity, &FogOfWar, &Terrain, Option<&Painting>)>,
    abandoned: Query<Entity, (With<Painting>, Without<FogOfWar>)>,
) {
    abandoned.iter().for_each(|entity| _ = commands.entity(entity).try_remove::<(Painting, FogTexture)>());
    for (entity, fog, terrain, painting) in &fogs {
        let cells = if fog.viewers.is_some() { terrain.map().layout().cells() } else { fog.fog.cells() };
        if painting.is_none_or(|painting| painting.soft.cells() != cells) {
            let painting = Painting::new(cells, &mut images);
            commands.entity(entity).try_insert((FogTexture(painting.image.clone()), painting));
        }
    }
}

pub(super) fn paint(
    time: Res<Time<Real>>,
    mut frame: ResMut<FogFrame>,
    mut fogs: Query<(Entity, &mut FogOfWar, &FogLook, &mut Painting, &InheritedVisibility)>,
    terrains: Query<(Entity, &Terrain, &GlobalTransform)>,
) {
    frame.covers.clear();
    for (entity, mut fog, &look, mut painting, visibility) in &mut fogs {
        let Ok((_, terrain, placed)) = terrains.get(entity) else { continue };
        let layout = terrain.map().layout();
        let progress =
            if look.fade_seconds > 0.0 { time.delta_secs() / look.fade_seconds } else { f32::INFINITY };
        let cells_from_world = DMat4::from_scale(Vec3::ONE.as_dvec3() / layout.cell_size.to_f64())
            * placed.to_matrix().as_dmat4().inverse();
        let others = terrains.iter().filter(|other| other.0 != entity).map(|(_, terrain, placed)| {
            outline(terrain.map().layout(), cells_from_world * placed.to_matrix().as_dmat4())
        });
        frame.covers.push(Cover {
            image: painting.image.id(),
            repaints: painting.follow(fog.bypass_change_detection(), progress).into(),
            is_drawn: fog.shown.is_some() && visibility.get(),
            cells_from_world,
            bounds: bounds(layout, others),
            look,
        });
    }
}

/// The rectangle around a map, in another space.
fn outline(layout: &Layout, from_map: DMat4) -> Rect {
    let extent = layout.extent().to_vec2();
    [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].into_iter().fold(Rect::EMPTY, |outline, corner| {
        outline.union_point(
            from_map.transform_point3((corner * extent).extend(0.0).xzy().as_dvec3()).xz().as_vec2(),
        )
    })
}

/// A map's cells and their overhang, which stops where another terrain begins.
fn bounds(layout: &Layout, others: impl Iterator<Item = Rect>) -> Rect {
    // Enough that no rounding leaves the skirt out.
    const HAIR: f32 = 0.02;
    let size = UVec2::new(layout.width, layout.height).as_vec2();
    let mut bounds = Rect::from_corners(Vec2::ZERO, size).inflate(OVERHANG / layout.cell_size.to_f32());
    for other in others {
        for axis in [0, 1] {
            if bounds.intersect(other).is_empty() {
                break;
            } else if other.min[axis] > size[axis] - HAIR {
                bounds.max[axis] = other.min[axis].max(size[axis] + HAIR);
            } else if other.max[axis] < HAIR {
                bounds.min[axis] = other.max[axis].min(-HAIR);
            }
        }
    }
    bounds
}

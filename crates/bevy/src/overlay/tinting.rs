//! Painting a tint chunk by chunk, and telling each chunk's material what marks it has.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bevy::prelude::*;
use bevy::tasks::{AsyncComputeTaskPool, Task, block_on};
use highground::map::{Layout, Rect};
use highground::mesh::{Chunk, ChunkSize};

use super::GroundMarks;
use crate::Terrain;
use crate::chunks::GroundOf;
use crate::materials::{Field, GroundMaterial};

/// Chunks that are painted and shown together.
const BATCH: usize = 64;

type Color = Arc<dyn Fn(Vec2) -> [u8; 4] + Send + Sync>;
/// A chunk with no colour anywhere needs no image.
type Painted = Vec<(Chunk, Option<Field>)>;

#[derive(Default)]
pub(crate) struct Tinting {
    color: Option<Color>,
    /// In cells, until it is known how the terrain is cut up.
    changed: Vec<Rect>,
    cut: Option<(Layout, ChunkSize)>,
    waiting: BTreeSet<Chunk>,
    painting: Option<Task<Painted>>,
    /// Each with its rectangle.
    images: BTreeMap<Chunk, (Handle<Image>, Vec4)>,
}

impl Tinting {
    pub(super) fn set(&mut self, changed: impl IntoIterator<Item = Rect>, color: Color) {
        self.changed.extend(changed);
        self.color = Some(color);
    }

    pub(super) fn is_on(&self) -> bool {
        self.color.is_some()
    }

    pub(crate) fn is_behind(&self) -> bool {
        !self.changed.is_empty() || !self.waiting.is_empty() || self.painting.is_some()
    }

    /// Says whether any image has changed.
    fn advance(&mut self, layout: Layout, size: ChunkSize, images: &mut Assets<Image>) -> bool {
        let Some(color) = self.color.clone() else { return false };
        let is_recut = self.cut.replace((layout, size)).is_some_and(|old| old != (layout, size));
        if is_recut {
            *self =
                Self { color: self.color.take(), cut: self.cut, changed: vec![layout.cells()], ..default() };
        }
        self.waiting.extend(self.changed.drain(..).flat_map(|cells| size.over(&layout, cells)));
        let painted = self.painting.take_if(|task| task.is_finished()).map(block_on);
        let has_news = is_recut || painted.is_some();
        for (chunk, field) in painted.into_iter().flatten() {
            match field {
                Some(field) => self.images.insert(chunk, (images.add(field.image), field.rectangle)),
                None => self.images.remove(&chunk),
            };
        }
        if self.painting.is_none() && !self.waiting.is_empty() {
            let chunks: Vec<_> = std::iter::from_fn(|| self.waiting.pop_first()).take(BATCH).collect();
            self.painting = Some(AsyncComputeTaskPool::get().spawn(async move {
                chunks.into_iter().map(|chunk| (chunk, field(&layout, chunk, &color))).collect()
            }));
        }
        has_news
    }
}

fn field(layout: &Layout, chunk: Chunk, color: &Color) -> Option<Field> {
    let squares = chunk.cells(layout).finer(layout.pathing_resolution.into());
    let side = layout.cell_size.to_f32() / f32::from(layout.pathing_resolution);
    let centers = squares.sites::<[i32; 2]>().map(|square| (IVec2::from(square).as_vec2() + 0.5) * side);
    let pixels: Vec<_> = centers.map(|center| color(center)).collect();
    pixels.iter().any(|&[.., opacity]| opacity > 0).then(|| Field::new(squares, side, pixels))
}

pub(super) fn paint(mut terrains: Query<(&Terrain, &mut GroundMarks)>, mut images: ResMut<Assets<Image>>) {
    for (terrain, mut marks) in &mut terrains {
        let tinting = &mut marks.bypass_change_detection().tinting;
        if tinting.advance(*terrain.map().layout(), terrain.chunk_size, &mut images) {
            marks.set_changed();
        }
    }
}

type Ground<'a> = (Ref<'a, GroundOf>, &'a ChildOf, &'a MeshMaterial3d<GroundMaterial>);

pub(super) fn dress(
    terrains: Query<Ref<GroundMarks>>,
    mut removed: RemovedComponents<GroundMarks>,
    grounds: Query<Ground>,
    mut materials: ResMut<Assets<GroundMaterial>>,
) {
    let has_lost_any = removed.read().count() > 0;
    if terrains.is_empty() && !has_lost_any {
        return;
    }
    let has_news = has_lost_any || terrains.iter().any(|marks| marks.is_changed());
    for (ground, terrain, material) in grounds.iter().filter(|(ground, ..)| has_news || ground.is_added()) {
        let marks = terrains.get(terrain.parent()).ok();
        let has_guides = marks.as_ref().is_some_and(|marks| marks.guides() != Vec3::ZERO);
        let tint = marks.as_ref().and_then(|marks| marks.tinting.images.get(&ground.0));
        let image = tint.map(|(image, _)| image);
        let differs =
            |shown: &GroundMaterial| (shown.own.has_guides, shown.own.tint.as_ref()) != (has_guides, image);
        if materials.get(material).is_some_and(differs)
            && let Some(mut material) = materials.get_mut(material)
        {
            (material.own.has_guides, material.own.tint) = (has_guides, image.cloned());
            material.own.paint.tint_rectangle = tint.map_or(Vec4::ZERO, |&(_, rectangle)| rectangle);
        }
    }
}

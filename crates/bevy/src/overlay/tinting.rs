//! Painting a tint on the tracts that are drawn, and telling each one's material what marks it has.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bevy::prelude::*;
use bevy::tasks::{AsyncComputeTaskPool, Task, block_on};
use highground::map::{Layout, Rect};

use super::GroundMarks;
use crate::Terrain;
use crate::chunks::{Drawing, GroundOf, Tract};
use crate::materials::{Field, GroundMaterial};

/// Tracts that are painted and shown together.
const BATCH: usize = 64;

type Color = Arc<dyn Fn(Vec2) -> [u8; 4] + Send + Sync>;
/// A tract with no colour anywhere needs no image.
type Painted = Vec<(Tract, Option<Field>)>;

#[derive(Default)]
pub(crate) struct Tinting {
    color: Option<Color>,
    /// In cells, until the tracts over them have been found.
    changed: Vec<Rect>,
    /// The cells outside which there has never been any colour.
    reach: Rect,
    layout: Option<Layout>,
    waiting: BTreeSet<Tract>,
    painting: Option<Task<Painted>>,
    /// For every tract that is drawn, any image with its rectangle.
    images: BTreeMap<Tract, Option<(Handle<Image>, Vec4)>>,
}

impl Tinting {
    pub(super) fn set(&mut self, changed: impl IntoIterator<Item = Rect>, color: Color) {
        for cells in changed {
            self.reach = self.reach.union(cells);
            self.changed.push(cells);
        }
        self.color = Some(color);
    }

    pub(super) fn is_on(&self) -> bool {
        self.color.is_some()
    }

    pub(crate) fn is_behind(&self, drawing: &Drawing) -> bool {
        let is_busy = !self.changed.is_empty() || !self.waiting.is_empty() || self.painting.is_some();
        self.is_on() && (is_busy || !self.images.keys().eq(drawing.tracts()))
    }

    /// Says whether any image has changed.
    fn advance(&mut self, layout: Layout, drawing: &Drawing, images: &mut Assets<Image>) -> bool {
        let Some(color) = self.color.clone() else { return false };
        let is_resized = self.layout.replace(layout).is_some_and(|old| old != layout);
        if is_resized {
            *self =
                Self { color: self.color.take(), layout: self.layout, reach: layout.cells(), ..default() };
        }
        if !self.images.keys().eq(drawing.tracts()) {
            self.follow(&layout, drawing);
        }
        self.waiting
            .extend(self.changed.drain(..).flat_map(|cells| Tract::among(&self.images, &layout, cells)));
        let painted = self.painting.take_if(|task| task.is_finished()).map(block_on);
        let has_news = is_resized || painted.is_some();
        for (tract, field) in painted.into_iter().flatten() {
            if let Some(image) = self.images.get_mut(&tract) {
                *image = field.map(|field| (images.add(field.image), field.rectangle));
            }
        }
        if self.painting.is_none() && !self.waiting.is_empty() {
            let tracts: Vec<_> = std::iter::from_fn(|| self.waiting.pop_first()).take(BATCH).collect();
            self.painting = Some(AsyncComputeTaskPool::get().spawn(async move {
                tracts.into_iter().map(|tract| (tract, field(&layout, tract, &color))).collect()
            }));
        }
        has_news
    }

    /// Forgets the tracts that have gone, and has the new ones painted.
    fn follow(&mut self, layout: &Layout, drawing: &Drawing) {
        let mut known = std::mem::take(&mut self.images);
        for &tract in drawing.tracts() {
            let image = known.remove(&tract);
            if image.is_none() && !tract.cells(layout).intersection(self.reach).is_empty() {
                self.waiting.insert(tract);
            }
            self.images.insert(tract, image.flatten());
        }
        self.waiting.retain(|tract| self.images.contains_key(tract));
    }
}

fn field(layout: &Layout, tract: Tract, color: &Color) -> Option<Field> {
    let (texels, side) = tract.overlay_texels(layout);
    // The last texel of a wide tract can hang over the map's edge.
    let last =
        layout.extent().to_vec2() - layout.cell_size.to_f32() / f32::from(2 * layout.pathing_resolution);
    let centers = texels.sites::<[i32; 2]>().map(|texel| (IVec2::from(texel).as_vec2() + 0.5) * side);
    let pixels: Vec<_> = centers.map(|center| color(center.min(last))).collect();
    pixels.iter().any(|&[.., opacity]| opacity > 0).then(|| Field::new(texels, side, pixels))
}

pub(super) fn paint(
    mut terrains: Query<(&Terrain, &Drawing, &mut GroundMarks)>,
    mut images: ResMut<Assets<Image>>,
) {
    for (terrain, drawing, mut marks) in &mut terrains {
        let tinting = &mut marks.bypass_change_detection().tinting;
        if tinting.advance(*terrain.map().layout(), drawing, &mut images) {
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
        let tint = marks.as_ref().and_then(|marks| marks.tinting.images.get(&ground.0)?.as_ref());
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

//! Building the stale parts of a tract. This runs on worker threads, on a clone of the map.

use std::ops::BitOrAssign;

use bevy::camera::primitives::Aabb;
use bevy::prelude::*;
use highground::map::{Lattice, Layout, Rect};
use highground::mesh::{Chunk, ChunkSize, Stale};
use highground::nav::Pathing;

use super::{Tier, Tract};
use crate::bake::{self, Afar, Batch, Objects, Paint, SHADE_REACH};
use crate::look::Workshop;
use crate::materials::Field;
use crate::terrain::IsHidden;

/// Grass is built in small chunks of its own, since only the nearest is drawn.
pub(super) const GRASS_PATCH: ChunkSize = ChunkSize::Small;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Piece {
    Land(Tract),
    Grass(Chunk),
}

impl Piece {
    pub(super) fn cells(self, layout: &Layout) -> Rect {
        match self {
            Self::Land(tract) => tract.cells(layout),
            Self::Grass(patch) => patch.cells(layout),
        }
    }
}

/// What a piece is waiting for.
#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    pub(super) parts: Stale,
    pub(super) shade: bool,
    pub(super) overlay: bool,
}

impl Work {
    pub(super) const ALL: Self = Self { parts: Stale::ALL, shade: true, overlay: true };

    /// The models of objects, and nothing else.
    pub(super) fn objects() -> Self {
        let mut work = Self::default();
        work.parts.objects = true;
        work
    }

    /// What differs between two tiers of a chunk.
    pub(super) fn between(old: Tier, new: Tier) -> Self {
        let mut work = Self { shade: old.texels() != new.texels(), ..Self::objects() };
        (work.parts.ground, work.parts.paint) = (old.fineness() != new.fineness(), work.shade);
        work
    }

    /// Its parts in which objects show: their models, their shadows, and the paint of roads.
    pub(super) fn showing_objects(self) -> Self {
        let mut part = Self { shade: self.shade, ..default() };
        (part.parts.objects, part.parts.paint) = (self.parts.objects, self.parts.paint);
        part
    }
}

impl BitOrAssign for Work {
    fn bitor_assign(&mut self, other: Self) {
        self.parts |= other.parts;
        self.shade |= other.shade;
        self.overlay |= other.overlay;
    }
}

pub(super) enum Built {
    Land(Box<BuiltLand>),
    Grass(Chunk, Vec<Batch>),
}

/// A part that was not stale is `None`; one that is now empty is `Some(None)`.
pub(super) struct BuiltLand {
    pub(super) tract: Tract,
    pub(super) tier: Tier,
    pub(super) ground: Option<Option<(Mesh, Aabb)>>,
    pub(super) water: Option<Option<(Mesh, Aabb)>>,
    pub(super) paint: Option<Paint>,
    pub(super) shade: Option<Field>,
    pub(super) overlay: Option<Option<Field>>,
    pub(super) objects: Option<Objects>,
}

pub(super) struct Builder<'a> {
    pub(super) pathing: &'a Pathing,
    pub(super) workshop: &'a Workshop,
    pub(super) size: ChunkSize,
    pub(super) shows_pathing: bool,
    pub(super) to_sun: Vec3,
    pub(super) hidden: Option<&'a IsHidden>,
}

impl Builder<'_> {
    pub(super) fn build(&self, piece: Piece, work: Work, tier: Tier) -> Built {
        let tract = match piece {
            Piece::Grass(patch) => {
                return Built::Grass(patch, bake::grass(self.pathing, self.workshop, patch));
            }
            Piece::Land(tract) => tract,
        };
        Built::Land(Box::new(match (tract.chunk(self.pathing.map().layout()), self.hidden) {
            (None, _) => self.afar(tract, work),
            (Some(chunk), None) => self.chunk((tract, chunk), work, tier),
            (Some(chunk), Some(is_hidden)) => self.chunk_without(is_hidden, (tract, chunk), work, tier),
        }))
    }

    fn chunk(&self, (tract, chunk): (Tract, Chunk), work: Work, tier: Tier) -> BuiltLand {
        let (&Self { pathing, workshop, size, .. }, map) = (self, self.pathing.map());
        let [paint_texels, shade_texels] = tier.texels();
        BuiltLand {
            tract,
            tier,
            ground: work.parts.ground.then(|| bake::ground(map, workshop, chunk, tier.fineness())),
            water: work.parts.water.then(|| bake::water(map, chunk)),
            paint: work.parts.paint.then(|| bake::paint(map, workshop, chunk, paint_texels)),
            shade: work.shade.then(|| bake::shade(pathing, workshop, chunk, shade_texels, self.to_sun)),
            overlay: work.overlay.then(|| self.overlay(tract)),
            objects: work.parts.objects.then(|| bake::objects(pathing, workshop, (size, chunk), tier)),
        }
    }

    /// The parts that show objects are built from a map that lacks the hidden ones, and the rest from the real one.
    fn chunk_without(
        &self,
        is_hidden: &IsHidden,
        place: (Tract, Chunk),
        work: Work,
        tier: Tier,
    ) -> BuiltLand {
        let (real, mut map) = (self.pathing, self.pathing.map().clone());
        let (objects, cells) = (real.map().objects(), place.0.cells(map.layout()).grown(SHADE_REACH));
        let [min, max] =
            [cells.min, cells.max].map(|corner| map.layout().position(Lattice::Vertices, corner));
        for (id, object) in objects.in_area(min, max).chain(objects.landmarks_near(cells)) {
            if is_hidden(object) || real.is_removed(id) {
                map.remove_object(id);
            }
        }
        if map.objects().len() == objects.len() {
            return self.chunk(place, work, tier);
        }
        let mut rest = Work { shade: false, ..work };
        (rest.parts.objects, rest.parts.paint) = (false, false);
        let pathing = Pathing::new(&map, real.pack().clone());
        let BuiltLand { objects, paint, shade, .. } =
            Builder { pathing: &pathing, ..*self }.chunk(place, work.showing_objects(), tier);
        BuiltLand { objects, paint, shade, ..self.chunk(place, rest, tier) }
    }

    fn afar(&self, tract: Tract, work: Work) -> BuiltLand {
        let afar = Afar::new(self.pathing, self.workshop, tract, self.hidden);
        BuiltLand {
            tract,
            tier: Tier::Horizon,
            ground: work.parts.ground.then(|| afar.ground()),
            water: work.parts.water.then(|| afar.water()),
            paint: work.parts.paint.then(|| afar.paint()),
            shade: work.shade.then(|| afar.shade()),
            overlay: work.overlay.then(|| self.overlay(tract)),
            objects: work.parts.objects.then(|| afar.objects()),
        }
    }

    fn overlay(&self, tract: Tract) -> Option<Field> {
        self.shows_pathing.then(|| bake::pathing_overlay(self.pathing, tract))
    }
}

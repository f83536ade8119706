//! Building the stale parts of a chunk. This runs on worker threads, on a clone of the map.

use std::ops::BitOrAssign;

use bevy::camera::primitives::Aabb;
use bevy::prelude::*;
use highground::mesh::{Chunk, ChunkSize, Stale};
use highground::nav::Pathing;

use super::Tier;
use crate::bake::{self, Batch, Objects, Paint};
use crate::look::Workshop;
use crate::materials::Field;

/// Grass is built in small chunks of its own, since only the nearest is drawn.
pub(super) const GRASS_PATCH: ChunkSize = ChunkSize::Small;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Piece {
    Land(Chunk),
    Grass(Chunk),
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
}

impl BitOrAssign for Work {
    fn bitor_assign(&mut self, other: Self) {
        self.parts |= other.parts;
        self.shade |= other.shade;
        self.overlay |= other.overlay;
    }
}

pub(super) enum Built {
    Land(Chunk, Box<BuiltLand>),
    Grass(Chunk, Vec<Batch>),
}

/// A part that was not stale is `None`; one that is now empty is `Some(None)`.
pub(super) struct BuiltLand {
    pub(super) chunk: Chunk,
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
}

impl Builder<'_> {
    pub(super) fn build(&self, piece: Piece, work: Work, tier: Tier) -> Built {
        let (&Self { pathing, workshop, size, .. }, map) = (self, self.pathing.map());
        let chunk = match piece {
            Piece::Grass(patch) => return Built::Grass(patch, bake::grass(pathing, workshop, patch)),
            Piece::Land(chunk) => chunk,
        };
        let [paint_texels, shade_texels] = tier.texels();
        let land = BuiltLand {
            chunk,
            tier,
            ground: work.parts.ground.then(|| bake::ground(map, workshop, chunk, tier.fineness())),
            water: work.parts.water.then(|| bake::water(map, chunk)),
            paint: work.parts.paint.then(|| bake::paint(map, workshop, chunk, paint_texels)),
            shade: work.shade.then(|| bake::shade(pathing, workshop, chunk, shade_texels, self.to_sun)),
            overlay: work.overlay.then(|| self.shows_pathing.then(|| bake::pathing_overlay(pathing, chunk))),
            objects: work.parts.objects.then(|| bake::objects(pathing, workshop, (size, chunk), tier)),
        };
        Built::Land(chunk, Box::new(land))
    }
}

//! The game's doodads, start locations and gold mines as our objects.

use std::collections::BTreeMap;

use highground_map::limits::{MAX_PLAYERS, MAX_SCALE};
use highground_map::objects::{Decor, Marker, Start, Tree};
use highground_map::pack::Effect;
use highground_map::{
    Angle, ContentPack, Fixed, Map, MapError, Object, ObjectKind, Overrides, Point, Rect, Seed, Texel, layers,
};

use super::doodads::{self, Nearest};
use super::files::{GamePathing, Widget, Widgets};
use super::space::Space;
use super::tally::Tally;

/// Plain, haunted and entangled.
const GOLD_MINES: &str = "ngol ugol egol";
/// A tree blocks the same square at any scale in the game, and ours do so too within these.
const TREE_SCALES: [f64; 2] = [0.9, 1.3];

pub(super) struct Placer<'a> {
    pub map: &'a mut Map,
    pub pack: &'a ContentPack,
    pub space: &'a Space,
    pub game_pathing: Option<GamePathing>,
    pub tally: &'a mut Tally,
}

impl Placer<'_> {
    pub(super) fn add_doodads(&mut self, doodads: &Widgets) -> Result<(), MapError> {
        let (mut known, mut blockers) = (BTreeMap::new(), Vec::new());
        for (doodad, number) in doodads.placed.iter().zip(0..) {
            let nearest = *known.entry(doodad.id).or_insert_with(|| doodads::nearest(doodad.id));
            let object = match (self.space.point(doodad.position), nearest) {
                (Some(at), Some(Nearest::Blocker(effects, side))) => {
                    blockers.push((at, effects, side));
                    self.tally.add("doodad", doodad.id, Some("pathing override"), 1);
                    continue;
                }
                // A tree that starts out felled.
                (Some(at), Some(Nearest::Tree(_))) if doodad.life == 0 => {
                    self.decor(doodad, at, "stump", 1.0)
                }
                (Some(at), Some(Nearest::Tree(prototypes))) => self.tree(doodad, at, prototypes),
                (Some(at), Some(Nearest::Decor(prototype, scale, turn))) => {
                    self.decor(doodad, at, prototype, scale).map(|mut object| {
                        object.yaw = object.yaw + Angle::whole(turn);
                        object
                    })
                }
                _ => None,
            };
            self.tally.add("doodad", doodad.id, object.as_ref().and_then(Object::prototype), 1);
            object.map(|object| self.map.add_object(Seed::new(number), object)).transpose()?;
        }
        doodads.on_cliffs.iter().for_each(|id| self.tally.add("cliff doodad", id, None, 1));
        self.block(&blockers)
    }

    pub(super) fn add_units(&mut self, units: &Widgets) -> Result<(), MapError> {
        let (mut players, mut mines) = (Vec::new(), 0);
        for (unit, number) in units.placed.iter().zip(0..) {
            let kind = match self.space.point(unit.position) {
                Some(at) if unit.id.is_in("sloc") => {
                    // The game has 24 players, so a later one takes a place that is free.
                    let own = u8::try_from(unit.player).into_iter().filter(|&player| player < MAX_PLAYERS);
                    let player = own.chain((0..MAX_PLAYERS).rev()).find(|player| !players.contains(player));
                    players.extend(player);
                    player.map(|player| (at, "start location", ObjectKind::Start(Start::new(player))))
                }
                Some(at) if unit.id.is_in(GOLD_MINES) => {
                    mines += 1;
                    Some((at, "gold", ObjectKind::Marker(gold_mine(mines, unit.gold))))
                }
                _ => None,
            };
            self.tally.add("unit", unit.id, kind.as_ref().map(|(_, name, _)| *name), 1);
            if let Some((at, _, kind)) = kind {
                self.map.add_object(Seed::new(number), facing(unit, Object::new(at, kind)))?;
            }
        }
        if players.is_empty() {
            Ok(())
        } else {
            self.map.edit_info(|info| info.players = players.len() as u8)
        }
    }

    fn scale(&self, scale: f64) -> Fixed {
        Fixed::from(scale * self.space.model_scale()).clamp(0.05.into(), MAX_SCALE)
    }

    fn tree(&self, doodad: &Widget, at: Point, prototypes: &[&str]) -> Option<Object> {
        let mut tree =
            Tree::new(self.pack.prototype(prototypes[doodad.variation as usize % prototypes.len()])?.0);
        tree.scale = self.scale(doodad.scale[0].clamp(TREE_SCALES[0], TREE_SCALES[1]));
        let mut object = Object::new(at, ObjectKind::Tree(tree));
        // The game's trees all face one way, and have more variations than ours to hide it.
        object.yaw = Seed::new(0).with(at.x.raw()).with(at.z.raw()).between(0.0, 360.0).into();
        Some(object)
    }

    fn decor(&self, doodad: &Widget, at: Point, prototype: &str, scale: f64) -> Option<Object> {
        let (id, prototype) = self.pack.prototype(prototype)?;
        let (mut decor, [forwards, sideways, up]) = (Decor::new(id), doodad.scale);
        decor.scale = [sideways, up, forwards].map(|own| self.scale(own.abs() * scale));
        decor.variant = (doodad.variation % u32::from(prototype.variants.max(1))) as u8;
        decor.destructible = doodad.life != u8::MAX;
        // Ours only looks like the doodad, so the game's pathing is asked whether it should block.
        let samples = self.space.layout.squares_touching(GamePathing::PER_CELL, at);
        let is_open = |pathing: &GamePathing| !samples.sites().any(|sample| pathing.blocks_walking(sample));
        decor.ignores_pathing =
            doodad.life == 0 || (!decor.destructible && self.game_pathing.as_ref().is_some_and(is_open));
        let mut object = facing(doodad, Object::new(at, ObjectKind::Decor(decor)));
        if doodad.has_own_height && doodad.position[2].abs() < 8192.0 {
            let lift = self.space.height(doodad.position[2]) - self.map.surface().footing(at);
            object.lift = lift.clamp(Fixed::whole(-1000), Fixed::whole(1000));
        }
        Some(object)
    }

    /// Gathered first, since each write to a layer copies a tile.
    fn block(&mut self, blockers: &[(Point, &[Effect], i32)]) -> Result<(), MapError> {
        let (layout, mut wanted) = (self.space.layout, BTreeMap::<[i32; 2], Overrides>::new());
        let per_metre = f64::from(layout.pathing_resolution) / layout.cell_size.to_f64();
        for &(at, effects, side) in blockers {
            let reach = f64::from(side) * layout.cell_size.to_f64() / 4.0;
            let first = ((at.to_dvec2() - reach) * per_metre).round().as_ivec2();
            let end = ((at.to_dvec2() + reach) * per_metre).round().as_ivec2().max(first + 1);
            for square @ [x, z] in Rect::new(first.into(), end.into()).sites::<[i32; 2]>() {
                let own = self.map.get(&layers::OVERRIDES, Texel { x, z });
                let overrides = wanted.entry(square).or_insert(own.unwrap_or_default());
                *overrides = effects.iter().fold(*overrides, |overrides, &effect| overrides.with(effect));
            }
        }
        let area = wanted.keys().fold(Rect::default(), |area, &square| area.union(Rect::of(square)));
        self.map.update(&layers::OVERRIDES, area, |square, own| {
            *wanted.get(&[square.x, square.z]).unwrap_or(&own)
        })
    }
}

fn facing(widget: &Widget, mut object: Object) -> Object {
    object.yaw = Space::yaw(widget.angle);
    object
}

fn gold_mine(number: usize, gold: u32) -> Marker {
    let mut marker = Marker::default();
    (marker.name, marker.kind, marker.radius) =
        (format!("Gold mine {number}"), "resource".into(), Fixed::whole(2));
    marker.properties = [("resource".into(), "gold".into()), ("amount".into(), gold.to_string())].into();
    marker
}

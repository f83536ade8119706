//! What bridges do to the pathing map.
//!
//! The map has one layer, so a deck replaces the ground under it. A pathing cell beside a deck that is more than
//! a step away from it is closed like one at a wall: that keeps units from climbing on, and from passing under.

use highground_map::pack::Deck;
use highground_map::surface::{CellShape, InCell};
use highground_map::{
    Cell, ContentPack, Fixed, Lattice, Map, Object, ObjectKind, Point, Rect, Site, Texel, Twin,
};

use super::span::{STEP, Span, scaled};
use super::tile::{AREA, locate};
use crate::Flags;

/// The decks of a pack, by every id that leads to one. They are few, so most objects are dismissed at once.
pub(super) struct Decks(Vec<(String, Deck)>);

impl Decks {
    pub(super) fn new(pack: &ContentPack) -> Self {
        let ids = pack.prototypes.keys().chain(pack.redirects.keys());
        Self(ids.filter_map(|id| Some((id.clone(), pack.prototype(id)?.1.deck?))).collect())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn of(&self, object: &Object) -> Option<Deck> {
        let ObjectKind::Decor(decor) = &object.kind else { return None };
        self.0.iter().find(|(id, _)| **id == *decor.prototype).map(|&(_, deck)| deck)
    }

    /// How far any deck in this map can reach from its position.
    pub(super) fn reach(&self, map: &Map) -> Fixed {
        let reach = |half: Fixed| scaled(half, map.objects().scale_bound()).abs();
        self.0
            .iter()
            .map(|(_, deck)| reach(deck.half_size[0]) + reach(deck.half_size[1]))
            .max()
            .unwrap_or_default()
    }

    /// The deck that units can walk on. A bridge that is its own twin has one for each copy, as a footprint does.
    pub(super) fn spans_of(&self, map: &Map, twins: &[Twin], object: &Object) -> Vec<Span> {
        let is_ignored = matches!(&object.kind, ObjectKind::Decor(decor) if decor.ignores_pathing);
        let Some(deck) = self.of(object).filter(|_| !is_ignored) else { return Vec::new() };
        let copies = twins.iter().filter(|twin| twin.point(object.position) == object.position);
        copies.map(|twin| Span::new(map, object, deck, twin.yaw(object.yaw))).collect()
    }

    /// The spans whose bounds hold any of these pathing cells.
    pub(super) fn spans_near(&self, map: &Map, twins: &[Twin], area: Rect) -> Vec<Span> {
        if self.is_empty() {
            return Vec::new();
        }
        let (layout, mut spans) = (map.layout(), Vec::new());
        let cells = area.coarser(layout.pathing_resolution.into()).grown(2);
        let reach = self.reach(map).to_f64();
        let [min, max] = [cells.min, cells.max].map(|corner| layout.position(Lattice::Vertices, corner));
        for (_, object) in map.objects().in_area(Point::from(min - reach), Point::from(max + reach)) {
            if self.of(object).is_some() {
                spans.extend(self.spans_of(map, twins, object));
            }
        }
        spans.retain(|span| !span.bounds.intersection(area).is_empty());
        spans
    }
}

/// The height of the ground at the centre of a pathing cell, unless it is off the map, and whether it is a hole.
fn ground(map: &Map, square: Texel) -> Option<(i64, bool)> {
    let resolution = i32::from(map.layout().pathing_resolution);
    let shape =
        map.surface().cell(Cell::new(square.x.div_euclid(resolution), square.z.div_euclid(resolution)))?;
    let [east, south] = square.xz().map(|index| 2 * (index % resolution) + 1);
    let center = InCell::new(east, south, 2 * resolution);
    Some((shape.exact_height(center).div_euclid(center.scale()), shape.is_hole))
}

/// The height of a deck over a pathing cell's centre. Where the ground buries a deck, there is none.
pub(super) fn deck_over(map: &Map, span: &Span, square: Texel) -> Option<i64> {
    let (height, true) = span.at_square(square) else { return None };
    let (ground, is_hole) = ground(map, square)?;
    (is_hole || ground <= height + STEP).then_some(height)
}

/// Opens the decks in the area of a tile, and closes the cells from which they cannot be entered.
pub(super) fn lay(map: &Map, spans: &[Span], area: Rect, flags: &mut [Flags; AREA]) {
    if spans.is_empty() {
        return;
    }
    let mut decks = [None; AREA];
    for span in spans {
        for square in span.bounds.intersection(area).sites() {
            let index = locate(square).1;
            if let Some(height) = deck_over(map, span, square) {
                decks[index] = decks[index].max(Some(height));
                flags[index] = Flags::WALKABLE | Flags::FLYABLE.when(flags[index].has(Flags::FLYABLE));
            }
        }
    }
    for span in spans {
        let is_deck = |square| deck_over(map, span, square).is_some();
        for square in span.bounds.intersection(area).sites::<Texel>().filter(|&square| !is_deck(square)) {
            if !CellShape::BEYOND.into_iter().any(|[x, z]| is_deck(square.offset(x, z))) {
                continue;
            }
            let (index, beside) = (locate(square).1, span.at_square(square).0);
            // Of two decks, the lower one gives way.
            let is_apart = match decks[index] {
                Some(deck) => beside - deck > STEP,
                None => ground(map, square).is_some_and(|(ground, _)| (beside - ground).abs() > STEP),
            };
            if is_apart {
                flags[index] =
                    flags[index].without(Flags::WALKABLE | Flags::BUILDABLE | Flags::SAILABLE) | Flags::CLIFF;
            }
        }
    }
}

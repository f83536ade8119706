//! A request made ready for one map, or the reason why it cannot be met.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::sync::Arc;

use glam::DVec2;
use highground_map::limits::MAX_SIDE;
use highground_map::pack::BaseLayout;
use highground_map::{ContentPack, Layout, Map, Rect, Seed, Site, Symmetry, Twin};
use highground_nav::Pathing;

use super::arena::Arena;
use super::motions::Group;
use super::palette::Palette;
use super::style::Taste;
use super::{Generator, Stage, Style};
use crate::EditError;
use crate::ground::bases;

/// Metres across the arena, for 2 to 8 players. Below these, few designs find room for two routes.
const LEAST_WIDTHS: [f64; 7] = [88.0, 100.0, 108.0, 114.0, 126.0, 128.0, 128.0];
/// Above the lowest: two for open ground, one for a main and one for a crag.
const TIERS: u8 = 4;

pub(super) struct Setting {
    pub(super) arena: Arena,
    /// The copies of the symmetry that the map declares.
    pub(super) twins: Vec<Twin>,
    pub(super) pack: Arc<ContentPack>,
    pub(super) palette: Palette,
    pub(super) base: BaseLayout,
    pub(super) players: u8,
    pub(super) style: Style,
    pub(super) taste: Taste,
    pub(super) stages: BTreeSet<Stage>,
    /// Whether it decides where the bases lie, and not the map.
    pub(super) is_new_design: bool,
    /// The level of the lowest ground.
    pub(super) floor: u8,
}

impl Setting {
    /// With the map that the stages begin from.
    pub(super) fn new(
        request: &Generator,
        map: &Map,
        pack: &ContentPack,
        seed: Seed,
    ) -> Result<(Self, Map), EditError> {
        let (layout, has) = (map.layout(), |stage| request.stages.contains(&stage));
        let starts = map.objects().starts().count() as u8;
        let seats_players = has(Stage::Layout) || (starts == 0 && (has(Stage::Cliffs) || has(Stage::Bases)));
        let is_new_design = has(Stage::Layout) || (starts == 0 && has(Stage::Cliffs));
        let players = if seats_players { request.players } else { starts.max(1) };
        if seats_players && !(2..=8).contains(&players) {
            return Err(EditError::Invalid(format!("the generator takes 2 to 8 players, not {players}")));
        }
        if has(Stage::Cliffs) && layout.top_level.0 < TIERS {
            return Err(EditError::Invalid(format!("the generator needs a top level of {TIERS} or more")));
        }
        let needs_layout = has(Stage::Layout) || has(Stage::Bases);
        let base = match bases::layout_named(pack, &request.base_layout) {
            Err(_) if !needs_layout => BaseLayout::default(),
            found => found?.clone(),
        };
        let scale = scale(layout, pack, &base);

        let mut start = if request.stages.len() == Stage::ALL.len() { blank(map)? } else { map.clone() };
        let symmetry = request.symmetry.unwrap_or_else(|| match is_new_design {
            true => suitable(request, layout, seed),
            false => map.info().symmetry,
        });
        let center =
            request.center.or(map.info().symmetry_center.filter(|_| symmetry == map.info().symmetry));
        let middle = |cells: Rect| {
            cells
                .min
                .offset(cells.max[0], cells.max[1])
                .map(|twice| f64::from(twice) * layout.cell_size.to_f64() / 2.0)
        };
        let center =
            center.or(map.info().playable.filter(|_| is_new_design).map(|cells| middle(cells).into()));
        let twins = symmetry.twins(layout, center);
        let arena = match is_new_design {
            true => widest_arena(&start, symmetry, &twins, request, scale)?,
            false => Arena::new(&start, twins[0].center(), [Group::of(symmetry, layout); 2], scale),
        };
        if is_new_design && !has_room(&arena, players) {
            return Err(too_small(map, symmetry, request, scale));
        }
        if seats_players {
            start.edit_info(|info| {
                (info.players, info.symmetry, info.symmetry_center) = (players, symmetry, center);
            })?;
        }
        let setting = Self {
            arena,
            twins,
            pack: Arc::new(pack.clone()),
            palette: Palette::new(pack, pack.tileset_of(map), request.style),
            base,
            players,
            style: request.style,
            taste: request.style.taste(),
            stages: request.stages.clone(),
            is_new_design,
            floor: layout.base_level.0.min(layout.top_level.0.saturating_sub(TIERS)),
        };
        Ok((setting, start))
    }

    pub(super) fn has(&self, stage: Stage) -> bool {
        self.stages.contains(&stage)
    }

    pub(super) fn is_whole(&self) -> bool {
        self.stages.len() == Stage::ALL.len()
    }

    pub(super) fn pathing(&self, map: &Map) -> Pathing {
        Pathing::new(map, self.pack.clone())
    }
}

/// The design suits cells of 2 m, bases 16 m across and units 4 m across, and grows with whatever is larger.
fn scale(layout: &Layout, pack: &ContentPack, base: &BaseLayout) -> f64 {
    let units = pack.units.values().filter(|unit| !unit.flies).map(|unit| unit.radius.to_f64() / 2.0);
    units.chain([layout.cell_size.to_f64() / 2.0, bases::half_span(pack, base) / 8.0]).fold(1.0, f64::max)
}

fn blank(map: &Map) -> Result<Map, EditError> {
    let mut blank = map.emptied(*map.layout())?;
    blank.edit_info(|info| {
        info.playable = map.info().playable;
        info.accepted_findings.clear();
    })?;
    Ok(blank)
}

/// An exact one wherever that can seat everybody.
fn suitable(request: &Generator, layout: &Layout, seed: Seed) -> Symmetry {
    use Symmetry::*;
    let modes: &[_] = match (request.players, layout.width.cmp(&layout.height)) {
        // A mirror would fold the river back, so that it parts nobody.
        (2, _) if request.style == Style::Rivers => &[Rotate2],
        (2, Ordering::Equal) => &[Rotate2, Rotate2, Rotate2, Rotate2, MirrorX, MirrorDiagonal],
        (2, Ordering::Greater) => &[Rotate2, Rotate2, MirrorX],
        (2, _) => &[Rotate2, Rotate2, MirrorZ],
        (3, _) => &[Rotate3],
        (4, Ordering::Equal) if !request.style.has_waterways() => &[Rotate4, Rotate4, MirrorXz],
        (6, _) => &[Rotate6],
        (8, Ordering::Equal) => &[Rotate4],
        (4 | 8, _) => &[MirrorXz],
        _ => &[MirrorX],
    };
    modes[(seed.with_text("symmetry").fraction() * modes.len() as f64) as usize]
}

fn widest_arena(
    map: &Map,
    symmetry: Symmetry,
    twins: &[Twin],
    request: &Generator,
    scale: f64,
) -> Result<Arena, EditError> {
    let (own, players) = (Group::of(symmetry, map.layout()), request.players);
    let tamed = |group: Group| {
        if group.is_pinwheel() && request.style.has_waterways() { group.with_mirrors() } else { group }
    };
    let arenas = own
        .widened_for(players)
        .into_iter()
        .map(|group| Arena::new(map, twins[0].center(), [own, tamed(group)], scale));
    let is_better = |one: &Arena, other: &Arena| one.area() > 1.1 * other.area();
    arenas.reduce(|best, other| if is_better(&other, &best) { other } else { best }).ok_or_else(|| {
        let counts =
            (2..=8).filter(|&count| !own.widened_for(count).is_empty()).map(|count| count.to_string());
        let counts = counts.collect::<Vec<_>>().join(", ");
        EditError::Invalid(format!(
            "{symmetry} cannot give {players} players equal shares; it suits {counts}"
        ))
    })
}

/// A narrow arena can make up for it in length.
fn has_room(arena: &Arena, players: u8) -> bool {
    let (width, wanted) = (2.0 * arena.inset(DVec2::ZERO), LEAST_WIDTHS[usize::from(players) - 2]);
    width >= wanted || (width >= LEAST_WIDTHS[0] && arena.area() >= 1.6 * wanted * wanted)
}

fn too_small(map: &Map, symmetry: Symmetry, request: &Generator, scale: f64) -> EditError {
    let players = request.players;
    let would_do = |&side: &u32| {
        let mut layout = *map.layout();
        (layout.width, layout.height) = (side, side);
        let square = Map::new(layout).ok();
        let arena = square.and_then(|map| {
            widest_arena(&map, symmetry, &symmetry.twins(&layout, None), request, scale).ok()
        });
        arena.is_some_and(|arena| has_room(&arena, players))
    };
    let [width, height] = map.playable().size();
    let sides: Vec<_> = (2..=MAX_SIDE).collect();
    let advice = match sides.get(sides.partition_point(|side| !would_do(side))) {
        Some(side) => format!("the smallest size that would do is {side}x{side}"),
        None => "the pack's bases or units are too large for cells of this size".into(),
    };
    EditError::Invalid(format!("{width}x{height} cells are too few for {players} players; {advice}"))
}

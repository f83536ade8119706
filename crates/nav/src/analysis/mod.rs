//! What a map offers each player, where its areas and chokes lie, and how fair it is.
//!
//! Nothing here prefers one direction to another, and sums are whole numbers. So where an exact symmetry carries every
//! start onto every other, all players get the same figures and the fairness is exactly 1.
//!
//! ```
//! use highground_map::objects::Start;
//! use highground_map::{ContentPack, Layout, Map, Object, ObjectKind, Seed};
//! use highground_nav::Pathing;
//! use highground_nav::analysis::Analysis;
//!
//! let mut map = Map::new(Layout::new(64, 64))?;
//! for (player, at) in [(0, [24.0, 34.0]), (1, [104.0, 94.0])] {
//!     map.add_object(Seed::new(0), Object::new(at, ObjectKind::Start(Start::new(player))))?;
//! }
//! let analysis = Analysis::of(&Pathing::new(&map, ContentPack::builtin()));
//! assert_eq!((analysis.fairness, analysis.players[0].distances[0]), (1.0, Some(100.0)));
//! # Ok::<(), highground_map::MapError>(())
//! ```

mod areas;
mod bases;
mod difference;
mod economy;
mod fairness;
mod field;
mod frame;
mod gaps;
mod grid;
mod labels;
mod land;
mod mains;
mod moves;
mod obstacles;
mod openness;
mod overlay;
mod players;
mod results;
mod route;
mod territory;
mod walks;

use highground_map::ObjectKind;
use rayon::prelude::*;
use serde::Serialize;

pub use self::difference::{Difference, Measure};
use self::economy::Economy;
use self::frame::{SQUARE, hundredths};
use self::grid::Grid;
use self::land::Land;
use self::mains::Surveyor;
use self::overlay::Overlay;
use self::players::Measured;
pub use self::results::{Area, Base, Choke, Player, Resource, Rush};
use self::territory::Territories;
use self::walks::Walks;
use crate::Pathing;

/// On a grid of more squares than this, the map without its destructibles waits its turn, to save memory.
const MOST_SQUARES_TWICE: usize = 1 << 22;

/// The analysis of the playable part of a map. Lengths are in metres, and places `[x, z]`.
///
/// ```
/// use highground_map::objects::Start;
/// use highground_map::{ContentPack, Layout, Map, Object, ObjectKind, Seed};
/// use highground_nav::Pathing;
/// use highground_nav::analysis::Analysis;
///
/// // One player starts in a corner, and the other near the middle.
/// let mut map = Map::new(Layout::new(64, 64))?;
/// for (player, at) in [(0, [12.0, 12.0]), (1, [70.0, 70.0])] {
///     map.add_object(Seed::new(0), Object::new(at, ObjectKind::Start(Start::new(player))))?;
/// }
/// let analysis = Analysis::of(&Pathing::new(&map, ContentPack::builtin()));
/// assert!(analysis.fairness < 0.9 && !analysis.differences.is_empty());
/// # Ok::<(), highground_map::MapError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// From 0 to 1: the ratio of the worst of the differences, or 1 if there is none.
    pub fairness: f64,
    /// Worst first, with the destructibles standing and gone.
    pub differences: Vec<Difference>,
    /// One for each start, in order of player.
    pub players: Vec<Player>,
    /// One for each pair of starts.
    pub rushes: Vec<Rush>,
    /// Narrowest first. Those that no start has a way to are left out, unless the map has no start to walk from.
    pub chokes: Vec<Choke>,
    /// Most open first.
    pub areas: Vec<Area>,
    /// The mean openness of all open ground.
    pub openness: f64,
    /// That of the declared symmetry, or else of the playable bounds.
    pub center: [f64; 2],
    /// Base markers from north to south, then starts that have none, then other groups of resources.
    pub bases: Vec<Base>,
    /// From north to south.
    pub resources: Vec<Resource>,
    /// The same with all destructible decor gone, if that changes where units can walk, build or fly.
    pub without_destructibles: Option<Box<Analysis>>,
    #[serde(skip)]
    overlay: Overlay,
}

impl Analysis {
    /// Analyses the map as the pathing has it, on all cores. Any map can be analysed, also one with no starts.
    pub fn of(pathing: &Pathing) -> Self {
        let grid = Grid::of(pathing);
        let standing = || Self::on(pathing, &grid);
        let gone = || {
            let objects = pathing.standing.objects().iter();
            let destructibles =
                objects.filter(|(_, it)| matches!(&it.kind, ObjectKind::Decor(it) if it.destructible));
            let pathing = pathing.without(destructibles.map(|(id, _)| id))?;
            let cleared = Grid::of(&pathing);
            (cleared.flags != grid.flags).then(|| Self::on(&pathing, &cleared))
        };
        let (mut analysis, gone) = if grid.frame.len() > MOST_SQUARES_TWICE {
            (standing(), gone())
        } else {
            rayon::join(standing, gone)
        };
        if let Some(mut gone) = gone {
            gone.differences.iter_mut().for_each(|difference| difference.without_destructibles = true);
            let is_worse = |new: &&Difference| {
                !analysis.differences.iter().any(|old| old.measure == new.measure && old.ratio <= new.ratio)
            };
            let worse: Vec<_> = gone.differences.iter().filter(is_worse).cloned().collect();
            analysis.differences.extend(worse);
            analysis.without_destructibles = Some(Box::new(gone));
        }
        analysis.judged()
    }

    fn on(pathing: &Pathing, grid: &Grid) -> Self {
        let (map, frame) = (&pathing.standing, grid.frame);
        let economy = &Economy::of(pathing, &frame);
        let describe_bases =
            || economy.bases.par_iter().map(|site| bases::describe(grid, economy, site)).unzip();
        let ((walks, flights), (land, (bases, overlooks))): (_, (_, (_, Vec<_>))) = rayon::join(
            || (Walks::of(map, grid, economy), walks::flights(grid, economy)),
            || (Land::of(map, grid, economy), describe_bases()),
        );
        let (territories, mains) = rayon::join(
            || {
                Territories::of(
                    grid,
                    &walks.nearest,
                    &Vec::from_iter(walks.from.iter().map(|from| &from.claim)),
                )
            },
            || {
                let mut surveyor = Surveyor::new(grid, &land, economy, &walks);
                Vec::from_iter((0..economy.starts.len()).map(|player| surveyor.main_of(player)))
            },
        );
        let measured = Measured {
            grid,
            economy,
            walks: &walks,
            flights: &flights,
            territories: &territories,
            mains: &mains,
            overlooks: &overlooks,
        };
        let (players, rushes) = (measured.players(), measured.rushes());

        let resources = economy.resources.iter().map(|resource| Resource {
            name: resource.name.clone(),
            at: resource.at.to_dvec2().to_array().map(hundredths),
            amount: resource.amount,
        });
        let resources: Vec<_> = resources.collect();
        let nobody_walks = !players.iter().any(|player| player.can_walk);
        let is_reached =
            |line: &[usize]| nobody_walks || line.iter().any(|&index| walks.nearest.reaches(index));
        let open = land.openness.iter().filter(|&&openness| openness > 0).count().max(1);
        let total: u64 = land.openness.iter().map(|&openness| u64::from(openness::length(openness))).sum();
        let mut overlooks = overlooks.concat();
        overlooks.sort_unstable();
        let analysis = Self {
            fairness: 1.0,
            differences: fairness::differences(&players, &resources, economy, frame.scale()),
            players,
            rushes,
            chokes: land
                .chokes
                .into_iter()
                .filter(|(_, line)| is_reached(line))
                .map(|(choke, _)| choke)
                .collect(),
            areas: land.areas,
            openness: hundredths(total as f64 / open as f64 / f64::from(SQUARE) * frame.side()),
            center: frame.position(walks.center.spot),
            bases,
            resources,
            without_destructibles: None,
            overlay: Overlay {
                frame,
                openness: land.openness,
                labels: land.labels,
                claimants: territories.claimants,
                mains: mains.into_iter().map(|main| main.squares).collect(),
                overlooks,
            },
        };
        analysis.judged()
    }

    fn judged(mut self) -> Self {
        self.differences.sort_by(|one, other| one.ratio.total_cmp(&other.ratio));
        self.fairness = self.differences.first().map_or(1.0, |worst| worst.ratio);
        self
    }
}

//! Sight and fog of war: what each team sees of a map, and what it has seen.

mod bits;
mod counts;
mod decks;
mod far;
mod field;
mod ground;
mod ground_tile;
mod near;
mod roster;
mod shadows;
mod stance;
mod stored;
mod sweep;
mod teams;
mod viewer;
mod window;

use glam::Vec2;
use highground_map::{Cell, MapError, Point, Rect, Seed};

use self::bits::{SIDE, Seen, has, locate};
use self::ground::Ground;
use self::roster::Roster;
use self::stored::Explored;
use self::teams::Teams;
pub use self::viewer::{Sight, Team, Viewer, ViewerId};
use crate::Pathing;

/// The fog of war of 16 teams on one map.
///
/// Its answers change only in [`Fog::update`], and are the same on every platform.
///
/// ```
/// use highground_map::{ContentPack, Layout, Map};
/// use highground_nav::{Fog, Pathing, Sight, Team, Viewer};
///
/// let pathing = Pathing::new(&Map::new(Layout::new(64, 64))?, ContentPack::builtin());
/// let (mut fog, team) = (Fog::new(&pathing), Team::default());
/// let scout = fog.add_viewer(Viewer::new(team, [21.0, 21.0], 12.0));
/// fog.update(&pathing);
/// assert!(fog.is_visible(team, [29.0, 21.0]));
///
/// fog.move_viewer(scout, [81.0, 21.0]);
/// fog.update(&pathing);
/// assert_eq!(fog.sight(team, [29.0, 21.0]), Sight::Explored);
/// # Ok::<(), highground_map::MapError>(())
/// ```
#[derive(Clone)]
pub struct Fog {
    ground: Ground,
    roster: Roster,
    teams: Teams,
    /// The alliances and the explored fog that the next update brings in.
    sources: [u16; Team::COUNT],
    restored: Option<Explored>,
}

impl Fog {
    /// With no viewers and no alliances, and nothing explored. Making one costs nearly nothing.
    pub fn new(pathing: &Pathing) -> Self {
        let ground = Ground::new(pathing);
        let teams = Teams::new(ground.layout().cells(), 0);
        Self { ground, roster: Roster::default(), sources: teams.sources, teams, restored: None }
    }

    /// Adds a viewer, which sees from the next update on.
    pub fn add_viewer(&mut self, viewer: Viewer) -> ViewerId {
        self.roster.add(viewer)
    }

    /// A viewer as it was last set or moved, unless it has been removed.
    pub fn viewer(&self, id: ViewerId) -> Option<Viewer> {
        self.roster.get(id)
    }

    /// Moves a viewer. Within one cell of open ground, that gives the next update no work.
    #[inline]
    pub fn move_viewer(&mut self, id: ViewerId, at: impl Into<Vec2>) {
        self.roster.move_to(id, at.into());
    }

    /// Changes anything about a viewer.
    pub fn set_viewer(&mut self, id: ViewerId, viewer: Viewer) {
        self.roster.set(id, viewer);
    }

    /// Removes a viewer. What it has seen stays explored.
    pub fn remove_viewer(&mut self, id: ViewerId) {
        self.roster.remove(id);
    }

    /// Makes or breaks an alliance. Allies see what each other's viewers see, and learn all that those have
    /// explored; that stays explored when they part. An ally's ally is no ally.
    pub fn set_allied(&mut self, one: Team, other: Team, are_allied: bool) {
        for (team, source) in [(one, other), (other, one)].into_iter().filter(|_| one != other) {
            let sources = &mut self.sources[team.index()];
            *sources = *sources & !(1 << source.index()) | u16::from(are_allied) << source.index();
        }
    }

    /// Whether two teams were last set to be allies. A team is its own.
    pub fn are_allied(&self, one: Team, other: Team) -> bool {
        self.sources[one.index()] >> other.index() & 1 == 1
    }

    /// Brings in all that was asked for since the last update, and whatever has changed in the pathing map's
    /// map, pack and footprints. On a map of another width or height, nothing is explored any more.
    pub fn update(&mut self, pathing: &Pathing) {
        if let Some(changes) = self.ground.follow(pathing) {
            self.roster.disturb_near(&changes);
        } else {
            let cells = self.ground.layout().cells();
            self.roster.disturb_all(cells != self.teams.cells);
            if cells != self.teams.cells {
                (self.teams, self.restored) = (Teams::new(cells, self.teams.revision), None);
            }
        }
        self.teams.ally(self.sources);
        self.roster.look(&self.ground, &mut self.teams);
        if let Some(explored) = self.restored.take() {
            self.teams.replace_explored(&explored);
        }
        self.teams.settle();
    }

    /// What a team knows of a point. On a boundary it is the most of the cells that the point touches, and off
    /// the map [`Sight::Unexplored`].
    ///
    /// In a cell that holds a cliff, a ramp or a deck, a point above the foot is hidden from viewers below it.
    pub fn sight(&self, team: Team, at: impl Into<Vec2>) -> Sight {
        let at = Point::from(at.into());
        let cells = self.ground.layout().squares_touching(1, at).intersection(self.teams.cells);
        let of_cell = |cell| {
            let (tile, place) = locate(cell);
            let is_at_foot = || self.ground.standing_level(at) <= self.ground.tile(tile).lowest(place);
            let holds = |seen: &Seen| has(&seen.whole, place) || has(&seen.foot, place) && is_at_foot();
            match self.teams.known(team, self.teams.tiles.index(tile)) {
                known if holds(&known.visible) => Sight::Visible,
                known if holds(&known.explored) => Sight::Explored,
                _ => Sight::Unexplored,
            }
        };
        cells.sites().map(of_cell).max().unwrap_or_default()
    }

    /// Whether a team sees a point now.
    pub fn is_visible(&self, team: Team, at: impl Into<Vec2>) -> bool {
        self.sight(team, at) == Sight::Visible
    }

    /// All cells of the map, as of the last update.
    pub fn cells(&self) -> Rect {
        self.teams.cells
    }

    /// Visits the cells of the map in a rectangle, row by row, with the most that a team knows of any part of
    /// each. So the face of a cliff is visible from its foot.
    pub fn read(&self, team: Team, cells: Rect, mut visit: impl FnMut(Cell, Sight)) {
        let cells = cells.intersection(self.teams.cells);
        let tiles = cells.coarser(SIDE);
        for z in cells.min[1]..cells.max[1] {
            for west in (tiles.min[0]..tiles.max[0]).map(|tile| tile * SIDE) {
                let (tile, [_, row]) = locate(Cell { x: west, z });
                let known = self.teams.known(team, self.teams.tiles.index(tile));
                let [visible, explored] = [known.visible.foot[row], known.explored.foot[row]];
                for x in cells.min[0].max(west)..cells.max[0].min(west + SIDE) {
                    let known = (visible >> (x - west) & 1) + (explored >> (x - west) & 1);
                    visit(
                        Cell { x, z },
                        [Sight::Unexplored, Sight::Explored, Sight::Visible][usize::from(known)],
                    );
                }
            }
        }
    }

    /// A number above zero that grows with each update in which any team's fog may have changed.
    pub fn revision(&self) -> u64 {
        self.teams.revision
    }

    /// Rectangles of up to 16 × 16 cells, outside which a team's fog is as it was at an earlier
    /// [`revision`](Self::revision). Since 0, they cover the map.
    pub fn changed_since(&self, team: Team, revision: u64) -> impl Iterator<Item = Rect> {
        self.teams.changed_since(team, revision).map(|index| self.teams.cells_of(index))
    }

    /// Rectangles of up to 16 × 16 cells, outside which all is unexplored for a team.
    pub fn explored_areas(&self, team: Team) -> impl Iterator<Item = Rect> {
        self.teams.explored_tiles(team).map(|(index, ..)| self.teams.cells_of(index))
    }

    /// What every team has explored, as bytes that any later release can restore. Viewers and alliances are the
    /// game's to save.
    pub fn save_explored(&self) -> Vec<u8> {
        stored::write(&self.teams)
    }

    /// Has the next update put saved fog in place of what the teams have explored. Bytes that are damaged, or are
    /// for a map of another size, are refused and change nothing.
    pub fn restore_explored(&mut self, bytes: &[u8]) -> Result<(), MapError> {
        self.restored = Some(stored::read(bytes, &self.teams)?);
        Ok(())
    }

    /// A hash of the alliances and of all that each team sees and has explored, as of the last update. It is the
    /// same on every platform, and does not depend on viewers' ids.
    pub fn lockstep_hash(&self) -> u64 {
        let mut hash = self.teams.cells.max.into_iter().fold(Seed::new(0), Seed::with);
        for team in Team::all() {
            hash = hash.with(-1).with(self.teams.sources[team.index()]);
            for (index, known, own) in self.teams.explored_tiles(team) {
                let planes = [known.visible, known.explored, own].map(|it| [it.foot, it.whole]);
                let words = planes.as_flattened().as_flattened().as_chunks::<4>().0.iter();
                let words =
                    words.map(|rows| rows.iter().fold(0i64, |word, &row| word << 16 | i64::from(row)));
                hash = words.fold(hash.with(index as i64), Seed::with);
            }
        }
        hash.bits()
    }
}

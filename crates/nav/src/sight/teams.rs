//! What each team's own viewers see and have seen. Allies' sight is joined when it is asked for, so an update
//! costs the same with any alliances.

use highground_map::Rect;

use super::Team;
use super::bits::{SIDE, Seen};
use super::counts::Counts;
use super::field::Field;

#[derive(Clone, Default)]
struct TeamTile {
    /// Each viewer counts for a cell in one of the two. Few cells are seen only at their foot.
    whole: Counts,
    foot_only: Counts,
    /// What former allies had explored. It is not passed on, so an ally's ally learns nothing.
    inherited: Option<Box<Seen>>,
    /// When it last changed.
    revision: u64,
}

impl TeamTile {
    #[inline]
    fn visible(&self) -> Seen {
        Seen::of(self.whole.visible(), self.foot_only.visible())
    }

    #[inline]
    fn explored(&self) -> Seen {
        Seen::of(self.whole.explored(), self.foot_only.explored())
    }
}

/// Tiles in a page, which follow each other in the map's order.
const PAGE: usize = 64;

#[derive(Clone, Default)]
struct Page {
    /// None until the team knows something here.
    tiles: Option<Box<[TeamTile; PAGE]>>,
    /// When any of them last changed.
    latest: u64,
}

/// One team's tiles, by number. Memory, and the time to go through them, follow what it has seen.
#[derive(Clone, Default)]
struct Tiles {
    /// Up to the last that has been used.
    pages: Vec<Page>,
    /// When any of them last changed, and when all may have.
    latest: u64,
    all_changed: u64,
}

/// What a team knows of a tile, with all that allies have told it.
#[derive(Clone, Copy, Default)]
pub(super) struct Known {
    pub(super) visible: Seen,
    pub(super) explored: Seen,
}

#[derive(Clone)]
pub(super) struct Teams {
    pub(super) cells: Rect,
    pub(super) tiles: Rect,
    teams: [Tiles; Team::COUNT],
    /// For each team, a bit for every team whose sight it has, its own too.
    pub(super) sources: [u16; Team::COUNT],
    /// Changes are stamped with the next one.
    pub(super) revision: u64,
}

impl Teams {
    /// With nothing seen or shared, as a change that comes after `revision`.
    pub(super) fn new(cells: Rect, revision: u64) -> Self {
        Self {
            cells,
            tiles: cells.coarser(SIDE),
            teams: std::array::from_fn(|_| Tiles { all_changed: revision + 1, ..Tiles::default() }),
            sources: std::array::from_fn(|team| 1 << team),
            revision: revision + 1,
        }
    }

    #[inline]
    fn sources_of(&self, team: Team) -> impl Iterator<Item = &Tiles> {
        members(self.sources[team.index()]).map(|source| &self.teams[source.index()])
    }

    #[inline]
    pub(super) fn known(&self, team: Team, index: usize) -> Known {
        let inherited = self.teams[team.index()].get(index).and_then(|tile| tile.inherited.as_deref());
        let mut known = Known { visible: Seen::NOTHING, explored: inherited.copied().unwrap_or_default() };
        for tile in self.sources_of(team).filter_map(|source| source.get(index)) {
            known =
                Known { visible: known.visible | tile.visible(), explored: known.explored | tile.explored() };
        }
        known
    }

    /// In order, the numbers of the tiles in the pages that are wanted, of a team or of an ally.
    fn tiles_in(&self, team: Team, is_wanted: impl Fn(&Page) -> bool) -> impl Iterator<Item = usize> {
        let count = self.sources_of(team).map(|source| source.pages.len()).max().unwrap_or_default();
        let pages = (0..count).filter(move |&page| {
            self.sources_of(team).any(|source| source.pages.get(page).is_some_and(&is_wanted))
        });
        pages.flat_map(|page| page * PAGE..(page + 1) * PAGE)
    }

    /// The tiles of which a team knows anything, in order: their numbers, that, and what it has explored itself.
    pub(super) fn explored_tiles(&self, team: Team) -> impl Iterator<Item = (usize, Known, Seen)> {
        self.tiles_in(team, |page| page.tiles.is_some()).filter_map(move |index| {
            let (known, own) = (self.known(team, index), self.teams[team.index()].get(index));
            (!known.explored.is_empty())
                .then(|| (index, known, own.map_or(Seen::NOTHING, TeamTile::explored)))
        })
    }

    /// The numbers of the tiles, in order.
    pub(super) fn changed_since(&self, team: Team, revision: u64) -> impl Iterator<Item = usize> {
        // A revision from the future is one of another fog.
        let is_all = revision < self.teams[team.index()].all_changed || revision > self.revision;
        let is_changed = move |&index: &usize| {
            self.sources_of(team).any(|source| source.get(index).is_some_and(|tile| tile.revision > revision))
        };
        let some = self.tiles_in(team, move |page| !is_all && page.latest > revision).filter(is_changed);
        (0..if is_all { self.tiles.area() } else { 0 }).chain(some)
    }

    /// The column and row of a tile, from its number.
    pub(super) fn tile_at(&self, index: usize) -> [i32; 2] {
        let columns = self.tiles.size()[0];
        [(index % columns) as i32, (index / columns) as i32]
    }

    /// The cells of the map in the tile with this number.
    pub(super) fn cells_of(&self, index: usize) -> Rect {
        Rect::of(self.tile_at(index)).finer(SIDE).intersection(self.cells)
    }

    /// Brings the counts of a field that is counted into the cache.
    #[inline]
    pub(super) fn fetch(&self, team: Team, field: &Field) {
        let tiles = &self.teams[team.index()];
        field
            .by_tile()
            .filter_map(|(tile, _)| tiles.get(self.tiles.index(tile)))
            .for_each(|it| it.whole.fetch());
    }

    /// Counts one field of view in place of another.
    pub(super) fn exchange(&mut self, team: Team, old: &Field, new: &Field) {
        if old.seen.is_empty() && new.seen.is_empty() {
            return;
        }
        let (team, revision) = (&mut self.teams[team.index()], self.revision + 1);
        let mut is_changed = false;
        let mut count = |tile: [i32; 2], before: &Seen, after: &Seen| {
            let (tile, latest) = team.make(self.tiles.index(tile));
            let is_new = tile.whole.exchange(before.whole, after.whole)
                | tile.foot_only.exchange(before.foot_only(), after.foot_only());
            tile.revision = std::hint::select_unpredictable(is_new, revision, tile.revision);
            *latest = std::hint::select_unpredictable(is_new, revision, *latest);
            is_changed |= is_new;
        };
        for (tile, after) in new.by_tile() {
            count(tile, old.get(tile).unwrap_or(&Seen::NOTHING), after);
        }
        if old.tiles != new.tiles {
            for (tile, before) in old.by_tile().filter(|(tile, _)| !new.tiles.contains(*tile)) {
                count(tile, before, &Seen::NOTHING);
            }
        }
        team.latest = if is_changed { revision } else { team.latest };
    }

    /// Puts these alliances in place. A team keeps what the allies that it loses have explored so far.
    pub(super) fn ally(&mut self, sources: [u16; Team::COUNT]) {
        let before = std::mem::replace(&mut self.sources, sources);
        for team in Team::all().map(Team::index).filter(|&team| before[team] != sources[team]) {
            self.teams[team].all_changed = self.revision + 1;
            for lost in members(before[team] & !sources[team]).map(Team::index) {
                for index in 0..self.teams[lost].pages.len() * PAGE {
                    if let Some(explored) = self.teams[lost].get(index).map(TeamTile::explored) {
                        self.teams[team].inherit(index, explored);
                    }
                }
            }
        }
    }

    /// Forgets what was explored, and puts this in its place: by team and tile, its own and all.
    pub(super) fn replace_explored(&mut self, explored: &[(Team, usize, [Seen; 2])]) {
        let set = |tile: &mut TeamTile, own: Seen| {
            tile.whole.set_explored(own.whole);
            tile.foot_only.set_explored(own.foot_only());
            tile.inherited = None;
        };
        for team in &mut self.teams {
            for page in team.pages.iter_mut().filter_map(|page| page.tiles.as_mut()) {
                page.iter_mut().for_each(|tile| set(tile, Seen::NOTHING));
            }
            team.all_changed = self.revision + 1;
        }
        for &(team, index, [own, all]) in explored {
            let team = &mut self.teams[team.index()];
            set(team.make(index).0, own);
            team.inherit(index, all ^ own);
        }
    }

    /// Ends an update.
    pub(super) fn settle(&mut self) {
        self.revision =
            self.teams.iter().fold(self.revision, |last, team| last.max(team.latest).max(team.all_changed));
    }
}

impl Tiles {
    #[inline]
    fn get(&self, index: usize) -> Option<&TeamTile> {
        Some(&self.pages.get(index / PAGE)?.tiles.as_ref()?[index % PAGE])
    }

    /// A tile, and when its page last changed.
    #[inline]
    fn make(&mut self, index: usize) -> (&mut TeamTile, &mut u64) {
        if self.pages.len() <= index / PAGE {
            self.pages.resize_with(index / PAGE + 1, Page::default);
        }
        let Page { tiles, latest } = &mut self.pages[index / PAGE];
        (&mut tiles.get_or_insert_with(empty_page)[index % PAGE], latest)
    }

    fn inherit(&mut self, index: usize, explored: Seen) {
        if !explored.is_empty() {
            let inherited = self.make(index).0.inherited.get_or_insert_default();
            **inherited = **inherited | explored;
        }
    }
}

#[cold]
fn empty_page() -> Box<[TeamTile; PAGE]> {
    Box::new(std::array::from_fn(|_| TeamTile::default()))
}

#[inline]
fn members(mut teams: u16) -> impl Iterator<Item = Team> {
    std::iter::from_fn(move || {
        let team = Team::new(teams.trailing_zeros() as u8)?;
        teams &= teams - 1;
        Some(team)
    })
}

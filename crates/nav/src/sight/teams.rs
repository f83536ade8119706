//! How many viewers of each team see each cell, and what that and its allies let a team know.

use highground_map::Rect;

use super::Team;
use super::bits::{SIDE, Seen};
use super::field::Field;

#[derive(Clone, Default)]
pub(super) struct TeamTile {
    /// The counts in binary, lowest digit first. There are as many digits as have been needed, so none overflows.
    digits: Vec<Seen>,
    is_unsettled: bool,
    /// The cells whose count is not zero.
    own_visible: Seen,
    /// What the team's own viewers have ever seen. Only this is passed on, so an ally's ally learns nothing.
    pub(super) own_explored: Seen,
    pub(super) visible: Seen,
    pub(super) explored: Seen,
}

/// One team's tiles. Both lists are empty until it sees something.
#[derive(Clone, Default)]
struct Tiles {
    tiles: Vec<Option<Box<TeamTile>>>,
    /// When each last changed, and when any did.
    revisions: Vec<u64>,
    latest: u64,
}

#[derive(Clone)]
pub(super) struct Teams {
    pub(super) cells: Rect,
    pub(super) tiles: Rect,
    teams: [Tiles; Team::COUNT],
    /// For each team, a bit for every team whose sight it has, its own too.
    pub(super) sources: [u16; Team::COUNT],
    unsettled: Vec<(Team, usize)>,
    pub(super) revision: u64,
    /// The last revision at which anything may have changed.
    all_changed: u64,
}

impl Teams {
    /// With nothing seen or shared, as a change that comes after `revision`.
    pub(super) fn new(cells: Rect, revision: u64) -> Self {
        Self {
            cells,
            tiles: cells.coarser(SIDE),
            teams: Default::default(),
            sources: std::array::from_fn(|team| 1 << team),
            unsettled: Vec::new(),
            revision: revision + 1,
            all_changed: revision + 1,
        }
    }

    #[inline]
    fn get(&self, team: Team, index: usize) -> Option<&TeamTile> {
        self.teams[team.index()].tiles.get(index)?.as_deref()
    }

    #[inline]
    pub(super) fn tile(&self, team: Team, tile: [i32; 2]) -> Option<&TeamTile> {
        self.get(team, self.tiles.index(tile))
    }

    /// The tiles of which a team has explored anything, with their numbers, in order.
    pub(super) fn explored_tiles(&self, team: Team) -> impl Iterator<Item = (usize, &TeamTile)> {
        let tiles = self.teams[team.index()].tiles.iter().enumerate();
        tiles.filter_map(|(index, tile)| Some((index, tile.as_deref().filter(|it| !it.explored.is_empty())?)))
    }

    pub(super) fn changed_since(&self, team: Team, revision: u64) -> impl Iterator<Item = [i32; 2]> {
        // A revision from the future is one of another fog.
        let is_all = revision < self.all_changed || revision > self.revision;
        let Tiles { revisions, latest, .. } = &self.teams[team.index()];
        let count = if is_all || *latest > revision { self.tiles.area() } else { 0 };
        let columns = self.tiles.size()[0];
        (0..count)
            .filter(move |&index| is_all || revisions[index] > revision)
            .map(move |index| [(index % columns) as i32, (index / columns) as i32])
    }

    /// Counts one field of view in place of another.
    #[inline]
    pub(super) fn exchange(&mut self, team: Team, old: &Field, new: &Field) {
        for (tile, after) in new.tiles.sites::<[i32; 2]>().zip(&new.seen) {
            let before =
                if old.tiles.contains(tile) { &old.seen[old.tiles.index(tile)] } else { &Seen::NOTHING };
            self.count(team, tile, before, after);
        }
        if old.tiles != new.tiles {
            for (tile, before) in
                old.tiles.sites().zip(&old.seen).filter(|(tile, _)| !new.tiles.contains(*tile))
            {
                self.count(team, tile, before, &Seen::NOTHING);
            }
        }
    }

    /// Adds one to the cells that only `after` has, and takes one from those that only `before` has.
    #[inline]
    fn count(&mut self, team: Team, tile: [i32; 2], before: &Seen, after: &Seen) {
        let mut carry = *before ^ *after;
        if carry.is_empty() {
            return;
        }
        let index = self.tiles.index(tile);
        let tile = self.teams[team.index()].entry(index, self.tiles);
        for digit in &mut tile.digits {
            // Adding carries past a one, and subtracting past a zero.
            (*digit, carry) = (*digit ^ carry, carry & (*digit ^ *before));
        }
        if !carry.is_empty() {
            tile.digits.reserve_exact(1);
            tile.digits.push(carry);
        }
        if !std::mem::replace(&mut tile.is_unsettled, true) {
            self.unsettled.push((team, index));
        }
    }

    /// Forgets what was explored, and puts this in its place: by team and tile, its own and all.
    pub(super) fn replace_explored(&mut self, explored: &[(Team, usize, [Seen; 2])]) {
        for tile in self.teams.iter_mut().flat_map(|team| team.tiles.iter_mut().flatten()) {
            [tile.own_explored, tile.explored] = [Seen::NOTHING; 2];
        }
        for &(team, index, stored) in explored {
            let tile = self.teams[team.index()].entry(index, self.tiles);
            [tile.own_explored, tile.explored] = stored;
        }
        self.revision += 1;
        self.all_changed = self.revision;
    }

    /// Turns the counts into what each team sees and has explored, with these alliances.
    pub(super) fn settle(&mut self, sources: [u16; Team::COUNT], is_restored: bool) {
        let mut changed = std::mem::take(&mut self.unsettled);
        changed.retain(|&(team, index)| {
            let tile = self.teams[team.index()].entry(index, self.tiles);
            let visible = tile.digits.iter().fold(Seen::NOTHING, |any, digit| any | *digit);
            tile.is_unsettled = false;
            std::mem::replace(&mut tile.own_visible, visible) != visible
        });
        let before = std::mem::replace(&mut self.sources, sources);
        for team in Team::all().filter(|team| is_restored || before[team.index()] != sources[team.index()]) {
            let tiles = self.teams[team.index()].tiles.iter().enumerate();
            changed.extend(tiles.filter(|(_, tile)| tile.is_some()).map(|(index, _)| (team, index)));
        }
        for &(team, index) in &changed {
            let tile = self.teams[team.index()].entry(index, self.tiles);
            tile.own_explored = tile.own_explored | tile.own_visible;
        }
        let revision = self.revision + 1;
        for (team, index) in changed.drain(..) {
            // Alliances are mutual, so a team's sources are also those that it tells.
            members(sources[team.index()]).for_each(|ally| self.gather(ally, index, revision));
        }
        self.unsettled = changed;
    }

    fn gather(&mut self, team: Team, index: usize, revision: u64) {
        let (mut visible, mut explored) = (Seen::NOTHING, Seen::NOTHING);
        for tile in members(self.sources[team.index()]).filter_map(|source| self.get(source, index)) {
            (visible, explored) = (visible | tile.own_visible, explored | tile.own_explored);
        }
        let tiles = &mut self.teams[team.index()];
        let tile = tiles.entry(index, self.tiles);
        explored = explored | tile.explored;
        if (visible, explored) != (tile.visible, tile.explored) {
            (tile.visible, tile.explored) = (visible, explored);
            (tiles.revisions[index], tiles.latest, self.revision) = (revision, revision, revision);
        }
    }
}

impl Tiles {
    #[inline]
    fn entry(&mut self, index: usize, tiles: Rect) -> &mut TeamTile {
        if self.tiles.is_empty() {
            (self.tiles, self.revisions) = (vec![None; tiles.area()], vec![0; tiles.area()]);
        }
        self.tiles[index].get_or_insert_default()
    }
}

fn members(mut teams: u16) -> impl Iterator<Item = Team> {
    std::iter::from_fn(move || {
        let team = Team::new(teams.trailing_zeros() as u8)?;
        teams &= teams - 1;
        Some(team)
    })
}

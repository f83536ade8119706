//! Explored fog as bytes. `docs/fog.md` gives the layout, which every later release must read.

use highground_map::{MapError, Seed};

use super::Team;
use super::bits::{Plane, ROWS, Seen, plane_of};
use super::teams::Teams;

const MAGIC: [u8; 4] = *b"HGFG";
const VERSION: u16 = 1;

/// How a plane is stored.
const EMPTY: u8 = 0;
const FULL: u8 = 1;
const AS_BEFORE: u8 = 2;
const ROW_BY_ROW: u8 = 3;

/// By team and tile: what its own viewers have explored, and all that it has.
pub(super) type Explored = Vec<(Team, usize, [Seen; 2])>;

fn checksum(bytes: &[u8]) -> [u8; 8] {
    bytes.iter().copied().fold(Seed::new(0), Seed::with).bits().to_le_bytes()
}

pub(super) fn write(teams: &Teams) -> Vec<u8> {
    let mut bytes = MAGIC.to_vec();
    let [width, height] = teams.cells.max.map(|side| side as u16);
    bytes.extend([VERSION, width, height].into_iter().flat_map(u16::to_le_bytes));
    for team in Team::all() {
        for (index, tile) in teams.explored_tiles(team) {
            bytes.push(team.number());
            bytes.extend((index as u16).to_le_bytes());
            let mut before = Plane::default();
            for plane in [tile.own_explored, tile.explored].into_iter().flat_map(|it| [it.foot, it.whole]) {
                let forms = [([0; ROWS], EMPTY), ([!0; ROWS], FULL), (before, AS_BEFORE)];
                match forms.into_iter().find(|(form, _)| *form == plane) {
                    Some((_, form)) => bytes.push(form),
                    None => bytes
                        .extend([ROW_BY_ROW].into_iter().chain(plane.into_iter().flat_map(u16::to_le_bytes))),
                }
                before = plane;
            }
        }
    }
    bytes.extend(checksum(&bytes));
    bytes
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn take<const COUNT: usize>(&mut self) -> Option<[u8; COUNT]> {
        let (taken, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*taken)
    }

    fn number(&mut self) -> Option<u16> {
        self.take().map(u16::from_le_bytes)
    }

    /// One tile's record, unless it is cut short or holds what no fog could.
    fn record(&mut self, teams: &Teams) -> Option<(Team, usize, [Seen; 2])> {
        let (team, index) = (Team::new(self.take::<1>()?[0])?, usize::from(self.number()?));
        let (mut planes, mut plane) = ([Plane::default(); 4], Plane::default());
        for stored in &mut planes {
            match self.take::<1>()?[0] {
                EMPTY => plane = [0; ROWS],
                FULL => plane = [!0; ROWS],
                AS_BEFORE => {}
                ROW_BY_ROW => plane.iter_mut().try_for_each(|row| self.number().map(|bits| *row = bits))?,
                _ => return None,
            }
            *stored = plane;
        }
        let columns = teams.tiles.size()[0];
        let on_map = plane_of([(index % columns) as i32, (index / columns) as i32], teams.cells);
        let [own_foot, own_whole, foot, whole] = planes;
        let is_sound =
            [(own_whole, own_foot), (own_whole, whole), (own_foot, foot), (whole, foot), (foot, on_map)]
                .into_iter()
                .all(|(part, all)| (0..ROWS).all(|row| part[row] & !all[row] == 0));
        (is_sound && index < teams.tiles.area()).then_some((
            team,
            index,
            [Seen { foot: own_foot, whole: own_whole }, Seen { foot, whole }],
        ))
    }
}

pub(super) fn read(bytes: &[u8], teams: &Teams) -> Result<Explored, MapError> {
    let refuse = |cause: &str| MapError::Invalid(format!("the explored fog {cause}"));
    let damaged = || refuse("is damaged or cut short");
    let mut reader = Reader(bytes);
    if reader.take() != Some(MAGIC) {
        return Err(MapError::Invalid("the bytes are not explored fog: they do not start with HGFG".into()));
    }
    let version = reader.number().ok_or_else(damaged)?;
    if version > VERSION {
        return Err(refuse(&format!("is in version {version}, but this release reads only up to {VERSION}")));
    }
    let (checked, sum) = bytes.split_last_chunk().ok_or_else(damaged)?;
    if version == 0 || checksum(checked) != *sum {
        return Err(damaged());
    }
    reader.0 = &reader.0[..reader.0.len().saturating_sub(sum.len())];
    let (width, height) = reader.number().zip(reader.number()).ok_or_else(damaged)?;
    if [width, height].map(i32::from) != teams.cells.max {
        let [columns, rows] = teams.cells.max;
        return Err(refuse(&format!("is for a map of {width} × {height} cells, not of {columns} × {rows}")));
    }
    let mut explored = Explored::new();
    while !reader.0.is_empty() {
        let offset = checked.len() - reader.0.len();
        let is_in_order =
            |new: &(_, _, _)| explored.last().is_none_or(|last| (last.0, last.1) < (new.0, new.1));
        let record = reader.record(teams).filter(is_in_order);
        explored.push(record.ok_or_else(|| refuse(&format!("has a damaged tile at byte {offset}")))?);
    }
    Ok(explored)
}

//! Explored fog as bytes. `docs/fog.md` gives the layout, which every later release must read.

use highground_map::MapError;

use super::Team;
use super::bits::{Plane, ROWS, Seen, plane_of};
use super::teams::Teams;
use crate::sealed::{Reader, Seal};

const SEAL: Seal = Seal { name: "explored fog", magic: "HGFG", version: 1 };

/// How a plane is stored.
const EMPTY: u8 = 0;
const FULL: u8 = 1;
const AS_BEFORE: u8 = 2;
const ROW_BY_ROW: u8 = 3;

/// By team and tile: what its own viewers have explored, and all that it has.
pub(super) type Explored = Vec<(Team, usize, [Seen; 2])>;

pub(super) fn write(teams: &Teams) -> Vec<u8> {
    SEAL.around(|bytes| {
        bytes.extend(teams.cells.max.into_iter().flat_map(|side| (side as u16).to_le_bytes()));
        for team in Team::all() {
            for (index, known, own) in teams.explored_tiles(team) {
                bytes.push(team.number());
                bytes.extend((index as u16).to_le_bytes());
                write_planes([own.foot, own.whole, known.explored.foot, known.explored.whole], bytes);
            }
        }
    })
}

fn write_planes(planes: [Plane; 4], bytes: &mut Vec<u8>) {
    let mut before = Plane::default();
    for plane in planes {
        let forms = [([0; ROWS], EMPTY), ([!0; ROWS], FULL), (before, AS_BEFORE)];
        match forms.into_iter().find(|(form, _)| *form == plane) {
            Some((_, form)) => bytes.push(form),
            None => {
                bytes.extend([ROW_BY_ROW].into_iter().chain(plane.into_iter().flat_map(u16::to_le_bytes)))
            }
        }
        before = plane;
    }
}

pub(super) fn read(bytes: &[u8], teams: &Teams) -> Result<Explored, MapError> {
    let mut reader = SEAL.open(bytes)?;
    let (width, height) = number(&mut reader).zip(number(&mut reader)).ok_or_else(|| SEAL.damaged())?;
    if [width, height].map(i32::from) != teams.cells.max {
        let [columns, rows] = teams.cells.max;
        return Err(
            SEAL.refusal(&format!("is for a map of {width} × {height} cells, not of {columns} × {rows}"))
        );
    }
    let mut explored = Explored::new();
    while !reader.is_at_end() {
        let offset = reader.offset;
        let is_in_order =
            |new: &(_, _, _)| explored.last().is_none_or(|last| (last.0, last.1) < (new.0, new.1));
        let record = read_record(&mut reader, teams).filter(is_in_order);
        explored.push(record.ok_or_else(|| SEAL.refusal(&format!("has a damaged tile at byte {offset}")))?);
    }
    Ok(explored)
}

fn number(reader: &mut Reader) -> Option<u16> {
    reader.take().map(u16::from_le_bytes)
}

/// One tile's record, unless it is cut short or holds what no fog could.
fn read_record(reader: &mut Reader, teams: &Teams) -> Option<(Team, usize, [Seen; 2])> {
    let (team, index) = (Team::new(reader.take::<1>()?[0])?, usize::from(number(reader)?));
    let (mut planes, mut plane) = ([Plane::default(); 4], Plane::default());
    for stored in &mut planes {
        match reader.take::<1>()?[0] {
            EMPTY => plane = [0; ROWS],
            FULL => plane = [!0; ROWS],
            AS_BEFORE => {}
            ROW_BY_ROW => plane.iter_mut().try_for_each(|row| number(reader).map(|bits| *row = bits))?,
            _ => return None,
        }
        *stored = plane;
    }
    let on_map = plane_of(teams.tile_at(index), teams.cells);
    let [own_foot, own_whole, foot, whole] = planes;
    let parts = [(own_whole, own_foot), (own_whole, whole), (own_foot, foot), (whole, foot), (foot, on_map)];
    let is_sound = parts.into_iter().all(|(part, all)| (0..ROWS).all(|row| part[row] & !all[row] == 0));
    let explored = [Seen { foot: own_foot, whole: own_whole }, Seen { foot, whole }];
    (is_sound && index < teams.tiles.area()).then_some((team, index, explored))
}

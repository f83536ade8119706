//! A `.scen` file: a line for each start and goal, with the length of the shortest way between them.

use std::path::Path;

use highground_map::{Lattice, Map, Texel};

use super::MAX_BYTES;
use super::grid::padded;
use crate::ExchangeError;
use crate::error::Cause;
use crate::text::{self, Line, lines, quoted};

/// One line of a Moving AI scenario.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Problem {
    /// The centre of the start's pathing cell, in metres.
    pub start: [f32; 2],
    /// The centre of the goal's pathing cell, in metres.
    pub goal: [f32; 2],
    /// The published length, in pathing cells, which are metres on an imported grid.
    pub length: f64,
    /// The line of the file, from 1.
    pub line: usize,
}

/// Reads a Moving AI `.scen` file whose coordinates are pathing cells of `map`.
///
/// A file is refused if its lines name several maps, or another size, which asks for the map to be scaled.
pub fn read_scenario(path: impl AsRef<Path>, map: &Map) -> Result<Vec<Problem>, ExchangeError> {
    let path = path.as_ref();
    read(path, map).map_err(|cause| ExchangeError::new(path, cause))
}

fn read(path: &Path, map: &Map) -> Result<Vec<Problem>, Cause> {
    let text = text::read(path, MAX_BYTES, |_| Ok(()))?;
    let mut lines = lines(&text).peekable();
    lines.peek().ok_or("line 1: the file is empty")?;
    let is_version =
        |line: &Line| line.text.get(..7).is_some_and(|word| word.eq_ignore_ascii_case("version"));
    let needs_size = match lines.next_if(is_version).map(|line| (line, line.text[7..].trim())) {
        None => false,
        Some((_, version)) if version.parse() == Ok(0.0) => false,
        Some((_, version)) if version.parse() == Ok(1.0) => true,
        Some((line, version)) => {
            return Err(line.error(format!("the version is {}; only 0 and 1 are read", quoted(version))));
        }
    };
    let (mut problems, mut first_name) = (Vec::new(), None);
    for line in lines {
        let fields = Fields::split(line, needs_size)?;
        problems.push(fields.problem(line, map)?);
        let first = *first_name.get_or_insert(fields.name);
        if !first.eq_ignore_ascii_case(fields.name) {
            let [name, first] = [fields.name, first].map(quoted);
            return Err(line.error(format!(
                "this problem is on {name}, but the first is on {first}; give each map its own file"
            )));
        }
    }
    Ok(problems)
}

/// The words of a problem.
struct Fields<'a> {
    bucket: &'a str,
    name: &'a str,
    /// Version 0 gives none.
    size: Option<[&'a str; 2]>,
    start: [&'a str; 2],
    goal: [&'a str; 2],
    length: &'a str,
}

impl<'a> Fields<'a> {
    /// From both ends, since the map's name can have spaces.
    fn split(line: Line<'a>, needs_size: bool) -> Result<Self, Cause> {
        let split = || {
            let (bucket, rest) = line.text.split_once(char::is_whitespace)?;
            let (rest, [start_x, start_y, goal_x, goal_y, length]) = last_words(rest)?;
            let has_size = needs_size || rest.split_whitespace().next_back()?.parse::<f64>().is_ok();
            let (name, size) = if has_size {
                last_words(rest).map(|(name, size)| (name, Some(size)))?
            } else {
                (rest, None)
            };
            Some(Self { bucket, name, size, start: [start_x, start_y], goal: [goal_x, goal_y], length })
        };
        split().ok_or_else(|| {
            line.error(format!(
                "expected 9 fields (bucket, map, width, height, start x and y, goal x and y, length), but found {}",
                line.text.split_whitespace().count()
            ))
        })
    }

    fn problem(&self, line: Line, map: &Map) -> Result<Problem, Cause> {
        let layout = map.layout();
        let lattice = Lattice::Texels(layout.pathing_resolution);
        let [columns, rows] = layout.sites(lattice).max.map(|side| side as u128);
        line.whole("the bucket", self.bucket)?;
        let [width, height] = match self.size {
            Some([width, height]) => [line.whole("the width", width)?, line.whole("the height", height)?],
            None => [columns, rows],
        };
        let agrees = |stated: u128, real: u128| {
            stated == real || (stated < real && u128::from(padded(stated as u32)) == real)
        };
        if !(agrees(width, columns) && agrees(height, rows)) {
            return Err(line.error(format!(
                "this problem is for {width} × {height} pathing cells, but the map has {columns} × {rows}; \
                 give a map of that size"
            )));
        }
        let point = |what: &str, [x, y]: [&str; 2]| {
            let [x, y] =
                [line.whole(&format!("the {what}'s x"), x)?, line.whole(&format!("the {what}'s y"), y)?];
            if x >= width || y >= height {
                return Err(line.error(format!("the {what} {x},{y} is off the map of {width} × {height}")));
            }
            Ok(layout.position(lattice, Texel { x: x as i32, z: y as i32 }).as_vec2().to_array())
        };
        let (start, goal) = (point("start", self.start)?, point("goal", self.goal)?);
        let length = self.length.parse().ok().filter(|length: &f64| length.is_finite());
        let length = length
            .ok_or_else(|| line.error(format!("the length is {}, not a number", quoted(self.length))))?;
        Ok(Problem { start, goal, length, line: line.number })
    }
}

/// The last words of a text, and what stands before them, which must be something.
fn last_words<const N: usize>(mut text: &str) -> Option<(&str, [&str; N])> {
    let mut words = [""; N];
    for word in words.iter_mut().rev() {
        (text, *word) = text.trim().rsplit_once(char::is_whitespace)?;
    }
    Some((text.trim(), words))
}

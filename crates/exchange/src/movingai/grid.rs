//! A `.map` file: a header, then a character for each pathing cell.

use std::path::Path;

use highground_map::limits::{MAX_SIDE, MIN_SIDE};
use highground_map::pack::Effect;
use highground_map::{ContentPack, Layout, Map, Overrides, Texel, layers, replace_file};
use highground_nav::{Flags, Pathing};

use super::MAX_BYTES;
use crate::ExchangeError;
use crate::error::Cause;
use crate::import::set_name;
use crate::text::{self, Line, lines, quoted};

/// Characters along the side of a cell: the default pathing resolution.
const PER_CELL: u32 = 2;

/// Whether a file is meant as a Moving AI grid: it starts like one, or is named `.map` and is no `.rtsmap`.
#[doc(hidden)]
pub fn is_movingai(path: impl AsRef<Path>) -> bool {
    let path = path.as_ref();
    // What is read from a pipe would be lost to the reader proper.
    let head = if path.is_file() { text::head(path).map(|(head, _)| head).ok() } else { None };
    let letters = text::letters(&head.unwrap_or_default());
    let starts_with = |word: &str| letters.starts_with(word.as_bytes());
    let is_named = text::extension(path) == "map";
    ["type", "height", "width"].into_iter().any(starts_with) || (is_named && !starts_with("rtsmap"))
}

/// Makes a flat map from a Moving AI `.map` file, with a pathing cell of 1 m for each character.
///
/// `.`, `G` and `S` can be walked on. All else gets an unwalkable override, and so does what is added in the
/// east and south to fill whole cells.
///
/// ```
/// use highground_map::ContentPack;
/// use highground_nav::Pathing;
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("room.map");
/// std::fs::write(&path, "type octile\nheight 4\nwidth 4\nmap\n....\n.@..\n....\n....\n")?;
/// let pathing = Pathing::new(&highground_exchange::import_movingai(&path)?, ContentPack::builtin());
/// assert_eq!([0.5, 1.5].map(|x| pathing.is_walkable([x, 1.5])), [true, false]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn import_movingai(path: impl AsRef<Path>) -> Result<Map, ExchangeError> {
    let path = path.as_ref();
    import(path).map_err(|cause| ExchangeError::new(path, cause))
}

fn import(path: &Path) -> Result<Map, Cause> {
    let text = text::read(path, MAX_BYTES, |start| read_header(&mut lines(start)).map(drop))?;
    let mut lines = lines(&text);
    let (size, last) = read_header(&mut lines)?.ok_or_else(|| {
        let number = text.lines().count().max(1);
        Line { number, text: "" }.error("the file ends before the line \"map\" that closes its header")
    })?;
    let passable = read_rows(lines, size, last)?;

    let [width, height] = size.map(|side| padded(side) / PER_CELL);
    let mut map = Map::new(Layout::new(width, height))?;
    let [columns, rows] = size.map(|side| side as usize);
    let blocked = Overrides::default().with(Effect::Unwalkable);
    map.update(&layers::OVERRIDES, map.layout().cells().finer(PER_CELL as i32), |square, open| {
        let [x, z] = [square.x as usize, square.z as usize];
        if x < columns && z < rows && passable[z * columns + x] { open } else { blocked }
    })?;
    set_name(&mut map, &path.file_stem().unwrap_or_default().to_string_lossy())?;
    Ok(map)
}

/// The pathing cells along a side of the map that holds so many characters.
pub(super) fn padded(side: u32) -> u32 {
    side.div_ceil(PER_CELL).max(MIN_SIDE).saturating_mul(PER_CELL)
}

/// The width and height, and the line `map`; or nothing if the text ends before that line.
fn read_header<'a>(
    lines: &mut impl Iterator<Item = Line<'a>>,
) -> Result<Option<([u32; 2], Line<'a>)>, Cause> {
    let (mut width, mut height) = (None, None);
    for line in lines {
        let (key, value) = line.text.split_once(char::is_whitespace).unwrap_or((line.text, ""));
        let (key, value) = (key.to_ascii_lowercase(), value.trim());
        let side = match key.as_str() {
            "type" if value.eq_ignore_ascii_case("octile") => continue,
            "type" => return Err(line.error(format!("the type is {}; only octile is read", quoted(value)))),
            "width" => &mut width,
            "height" => &mut height,
            "map" if value.is_empty() => {
                let given = |side: Option<u32>, name| {
                    side.ok_or_else(|| line.error(format!("the header ends without a {name}")))
                };
                return Ok(Some(([given(width, "width")?, given(height, "height")?], line)));
            }
            _ => {
                let found = quoted(line.text);
                return Err(line.error(format!(
                    "expected type, height, width or map, as in a Moving AI header, but found {found}"
                )));
            }
        };
        let (length, most) = (line.whole(&format!("the {key}"), value)?, MAX_SIDE * PER_CELL);
        if !(1..=most.into()).contains(&length) {
            return Err(line.error(format!("the {key} is {length}, outside the limit of 1 to {most}")));
        }
        if side.replace(length as u32).is_some() {
            return Err(line.error(format!("the {key} is given twice")));
        }
    }
    Ok(None)
}

/// Whether each character is passable, row by row.
fn read_rows<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    [width, height]: [u32; 2],
    mut last: Line<'a>,
) -> Result<Vec<bool>, Cause> {
    let (mut passable, mut rows) = (Vec::new(), 0);
    for line in lines {
        if rows == height {
            return Err(line.error(format!("there are more rows than the height of {height}")));
        }
        let length = line.text.chars().count();
        if length != width as usize {
            return Err(line.error(format!("this row is {length} long, but the width is {width}")));
        }
        passable.extend(line.text.chars().map(|letter| matches!(letter, '.' | 'G' | 'S')));
        (rows, last) = (rows + 1, line);
    }
    if rows < height {
        return Err(last.error(format!("the file ends after {rows} of its {height} rows")));
    }
    Ok(passable)
}

/// Writes the pathing map as a Moving AI `.map` file: `.` where the smallest ground unit can walk, and `@`
/// elsewhere. The format holds neither travel costs nor the size of a pathing cell.
pub fn export_movingai(map: &Map, pack: &ContentPack, path: impl AsRef<Path>) -> Result<(), ExchangeError> {
    let (path, pathing) = (path.as_ref(), Pathing::new(map, pack.clone()));
    let [width, height] = pathing.squares().max;
    let letter = |square| if pathing.flags(square).has(Flags::WALKABLE) { b'.' } else { b'@' };
    replace_file(path, |file| {
        write!(file, "type octile\nheight {height}\nwidth {width}\nmap\n")?;
        (0..height).try_for_each(|z| {
            let row: Vec<u8> = (0..width).map(|x| letter(Texel { x, z })).chain([b'\n']).collect();
            file.write_all(&row)
        })
    })
    .map_err(|error| ExchangeError::new(path, error))
}

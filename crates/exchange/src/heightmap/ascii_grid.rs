//! Esri ASCII grids: a header of keys and values, then the heights as words, the north row first.

use std::iter::Peekable;
use std::path::Path;

use super::raster::{Bounds, METRES_IN_A_DEGREE, Raster, Unit};
use crate::error::Cause;
use crate::text::{self, Line, lines, quoted};

const MAX_BYTES: u64 = 512 << 20;
const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "xllcenter",
    "yllcorner",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];
/// What the format takes when the header names none.
const USUAL_NO_DATA: f32 = -9999.0;
/// A smaller cell is taken to be in degrees.
const LEAST_CELL_METRES: f64 = 0.05;

#[derive(Default)]
struct Header {
    size: [Option<u64>; 2],
    cell: Option<f64>,
    no_data: Option<f32>,
}

pub(super) fn has_signature(head: &[u8]) -> bool {
    let letters = text::letters(&head[..head.len().min(64)]);
    ["ncols", "nrows", "xllc", "yllc", "cellsize"].iter().any(|key| letters.starts_with(key.as_bytes()))
}

pub(super) fn read(path: &Path, bounds: Bounds) -> Result<Raster, Cause> {
    let text = text::read(path, MAX_BYTES, |start| match read_header(&mut lines(start).peekable())?.size {
        [Some(columns), Some(rows)] => bounds.check([columns, rows]).map(drop),
        _ => Ok(()),
    })?;
    // DOS programs end a file with Ctrl+Z.
    let mut lines = lines(text.trim_end().trim_end_matches('\u{1a}')).peekable();
    let header = read_header(&mut lines)?;
    let [Some(columns), Some(rows)] = header.size else {
        let missing = KEYS[usize::from(header.size[0].is_some())];
        let last = lines.peek().copied().unwrap_or(Line { number: text.lines().count().max(1), text: "" });
        return Err(last.error(format!("the header ends without {missing}")));
    };
    let size = bounds.check([columns, rows])?;
    let heights = read_heights(lines, size, header.no_data.unwrap_or(USUAL_NO_DATA))?;
    let spacing =
        header.cell.map(|cell| if cell < LEAST_CELL_METRES { cell * METRES_IN_A_DEGREE } else { cell });
    Ok(Raster { spacing, ..Raster::real(size, heights, Unit::Float) })
}

fn read_header<'a>(lines: &mut Peekable<impl Iterator<Item = Line<'a>>>) -> Result<Header, Cause> {
    let (mut header, mut seen) = (Header::default(), Vec::new());
    let is_key = |line: &Line| {
        let first = line.text.split_whitespace().next().unwrap_or_default();
        first.starts_with(char::is_alphabetic) && number(first).is_none()
    };
    while let Some(line) = lines.next_if(is_key) {
        let (key, value) = line.text.split_once(char::is_whitespace).unwrap_or((line.text, ""));
        let (key, value) = (key.to_ascii_lowercase(), value.trim());
        if !KEYS.contains(&key.as_str()) {
            let (known, found) = (KEYS.join(", "), quoted(&key));
            return Err(
                line.error(format!("expected a key of an Esri ASCII grid ({known}), but found {found}"))
            );
        }
        if seen.contains(&key) {
            return Err(line.error(format!("{key} is given twice")));
        }
        let real =
            || number(value).ok_or_else(|| line.error(format!("{key} is {}, not a number", quoted(value))));
        // Some programs write a count as 76.0.
        let count = value.split_once('.').filter(|(_, part)| part.bytes().all(|digit| digit == b'0'));
        let count = || line.whole(&key, count.map_or(value, |(whole, _)| whole));
        match key.as_str() {
            "ncols" | "nrows" => {
                header.size[usize::from(key == "nrows")] = Some(count()?.min(u64::MAX.into()) as u64)
            }
            "cellsize" | "dy" => header.cell = Some(real()?),
            "nodata_value" => header.no_data = Some(real()? as f32),
            _ => drop(real()?),
        }
        seen.push(key);
    }
    Ok(header)
}

/// The format lets a row run over several lines, so only the count of all heights is sure to be wrong.
fn read_heights<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    [columns, rows]: [usize; 2],
    no_data: f32,
) -> Result<Vec<f32>, Cause> {
    let (mut heights, mut last, mut odd_row) = (Vec::new(), Line { number: 1, text: "" }, None);
    let (wanted, mut has_whole_rows) = (columns * rows, false);
    for line in lines {
        let before = heights.len();
        for word in line.text.split_whitespace().take(wanted + 1 - before) {
            let height =
                number(word).ok_or_else(|| line.error(format!("{} is not a number", quoted(word))))?;
            heights.push(if height as f32 == no_data { f32::NAN } else { height as f32 });
        }
        let count = heights.len() - before;
        has_whole_rows |= count == columns;
        odd_row = odd_row.or((count != columns && heights.len() <= wanted).then_some((line, count)));
        last = line;
        if heights.len() > wanted {
            break;
        }
    }
    match odd_row.filter(|_| has_whole_rows) {
        _ if heights.len() == wanted => Ok(heights),
        Some((line, count)) => {
            Err(line.error(format!("this row has {count} heights, but ncols is {columns}")))
        }
        None if heights.len() > wanted => {
            Err(last.error(format!("there are more than {columns} × {rows} heights")))
        }
        None => {
            Err(last
                .error(format!("the file ends after {} of its {columns} × {rows} heights", heights.len())))
        }
    }
}

/// The format has no separator for thousands, so a comma is the decimal mark of the machine that wrote it.
fn number(word: &str) -> Option<f64> {
    word.parse().ok().or_else(|| word.replacen(',', ".", 1).parse().ok())
}

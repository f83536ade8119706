//! Files with a point on each line, as people and spreadsheets write them.

use anyhow::anyhow;
use highground::map::decode_text;

use crate::values::number;

/// In order of precedence.
const SEPARATORS: [char; 3] = [';', '\t', ','];

/// Each point with its line number.
///
/// X and Z are parted by a comma, semicolon, tab or spaces. Blank lines and `#` comments are skipped. A header
/// can name the columns `x` and `z`, in any order and among others; a title above the points is skipped.
pub fn parse(bytes: &[u8]) -> anyhow::Result<Vec<(usize, [f64; 2])>> {
    let text = decode_text(bytes)
        .map_err(|line| anyhow!("line {line}: this is not text; save the file as UTF-8"))?;
    let lines = (1..).zip(text.lines().map(without_comment));
    let has_header = lines.clone().any(|(_, line)| header(&split(line)).is_some());
    let (mut points, mut columns) = (Vec::new(), None);
    for (line_number, line) in lines {
        let fields = split(line);
        let is_at_top = points.is_empty() && columns.is_none();
        let could_be_title = has_header || fields.len() == 1 || !line.contains(SEPARATORS);
        let is_words = fields.iter().all(|field| number(field).is_err() && !field.starts_with('#'));
        if let Some(named) = header(&fields) {
            columns = Some(named);
        } else if !(fields.is_empty() || (is_at_top && could_be_title && is_words)) {
            let point = point(fields, columns).map_err(|cause| anyhow!("line {line_number}: {cause}"))?;
            points.push((line_number, point));
        }
    }
    Ok(points)
}

fn point(mut fields: Vec<&str>, columns: Option<[usize; 2]>) -> Result<[f64; 2], String> {
    if columns.is_none() {
        fields.retain(|field| !field.is_empty());
        if fields.len() != 2 {
            return Err(
                "expected two numbers, as in 40,12.5, or a header that names the columns x and z".into()
            );
        }
    }
    let [x, z] = columns.unwrap_or([0, 1]).map(|column| coordinate(fields.get(column).unwrap_or(&"")));
    Ok([x?, z?])
}

/// Where something else parts the fields, a comma is a decimal one; but 1,234 could be a thousands mark.
fn coordinate(field: &str) -> Result<f64, String> {
    if field.split_once(',').is_some_and(|(whole, part)| part.len() == 3 && whole != "0") {
        return Err(format!("{field:?} could be two numbers; write it with a point"));
    }
    number(&field.replace(',', "."))
}

/// A spreadsheet's `#N/A` or `#REF!` is a missing number, not a comment.
fn without_comment(line: &str) -> &str {
    const ERRORS: [&str; 7] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];
    match line.find('#') {
        Some(start) if !ERRORS.iter().any(|error| line[start..].starts_with(error)) => &line[..start],
        _ => line,
    }
}

/// The columns of X and Z, if these fields name them.
fn header(fields: &[&str]) -> Option<[usize; 2]> {
    let column = |name: &str| fields.iter().position(|field| field.eq_ignore_ascii_case(name));
    Some([column("x")?, column("z")?])
}

fn split(line: &str) -> Vec<&str> {
    let mut fields: Vec<_> = match SEPARATORS.into_iter().find(|&mark| line.trim().contains(mark)) {
        Some(mark) => line.split(mark).map(|field| field.trim().trim_matches(['"', ','])).collect(),
        None => line.split_whitespace().collect(),
    };
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    fields
}

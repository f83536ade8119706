//! Files with a point on each line, as people and spreadsheets write them.

use anyhow::{anyhow, bail};
use highground::edit::decode_text;

use crate::values::number;

/// Each point with its line number.
///
/// X and Z are parted by a comma, semicolon, tab or spaces. Blank lines and `#` comments are skipped. A header
/// can name the columns `x` and `z`, in any order and among others; a title above the points is skipped.
pub fn parse(bytes: &[u8]) -> anyhow::Result<Vec<(usize, [f64; 2])>> {
    let text = decode_text(bytes)
        .map_err(|line| anyhow!("line {line}: this is not text; save the file as UTF-8"))?;
    let mut points = Vec::new();
    let mut columns = None;
    let rows = (1..).zip(text.lines()).map(|(number, line)| (number, split(without_comment(line))));
    let has_header = rows.clone().any(|(_, fields)| header(&fields).is_some());
    for (line_number, mut fields) in rows {
        let named = header(&fields);
        if columns.is_none() && fields.len() > 2 {
            fields.retain(|field| !field.is_empty());
        }
        let is_title = points.is_empty()
            && columns.is_none()
            && (has_header || fields.len() == 1)
            && fields.iter().all(|field| number(field).is_err() && !field.starts_with('#'));
        if let Some(named) = named {
            columns = Some(named);
            continue;
        } else if fields.is_empty() || is_title {
            continue;
        } else if columns.is_none() && fields.len() != 2 {
            bail!(
                "line {line_number}: expected two numbers, as in 40,12.5, or a header that names the columns x and z"
            );
        }
        let [x, z] = columns.unwrap_or([0, 1]).map(|column| {
            let field = fields.get(column).copied().unwrap_or_default();
            // Where something else parts the fields, a comma can only be a decimal one; 1,234 could be either.
            let is_ambiguous =
                field.split_once(',').is_some_and(|(whole, part)| part.len() == 3 && whole != "0");
            if is_ambiguous {
                Err(format!("{field:?} could be two numbers; write it with a point"))
            } else {
                number(&field.replace(',', "."))
            }
        });
        points.push((
            line_number,
            x.and_then(|x| Ok([x, z?])).map_err(|cause| anyhow!("line {line_number}: {cause}"))?,
        ));
    }
    Ok(points)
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
    let mut fields: Vec<_> = match [';', '\t', ','].into_iter().find(|&mark| line.trim().contains(mark)) {
        Some(mark) => line.split(mark).map(|field| field.trim().trim_matches(['"', ','])).collect(),
        None => line.split_whitespace().collect(),
    };
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    fields
}

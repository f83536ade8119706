//! Counting what became of each sort of thing.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Display;

use crate::Conversion;

/// Sorts that a note names; the rest are only counted.
const MOST_NAMED: usize = 40;

/// Counts by kind, id and what it became.
#[derive(Default)]
pub(super) struct Tally(BTreeMap<(&'static str, String, Option<String>), usize>);

impl Tally {
    pub(super) fn add(&mut self, kind: &'static str, id: impl Display, became: Option<&str>, count: usize) {
        *self.0.entry((kind, id.to_string(), became.map(Into::into))).or_default() += count;
    }

    /// By kind, the most common first.
    pub(super) fn conversions(&self) -> Vec<Conversion> {
        let entries = self.0.clone().into_iter();
        let mut all: Vec<_> =
            entries.map(|((kind, id, became), count)| Conversion { kind, id, count, became }).collect();
        all.sort_by_key(|conversion| (conversion.kind, Reverse(conversion.count)));
        all
    }

    /// A sentence for each kind of which something was left out.
    pub(super) fn left_out(&self) -> Vec<String> {
        let lost: Vec<_> =
            self.conversions().into_iter().filter(|conversion| conversion.became.is_none()).collect();
        let sentence = |sorts: &[Conversion]| {
            let (kind, total) = (sorts[0].kind, sorts.iter().map(|sort| sort.count).sum::<usize>());
            let name = |sort: &Conversion| match sort.count {
                count if count > 1 && kind != "tile" => format!("{} ×{count}", sort.id),
                _ => sort.id.clone(),
            };
            let mut names = sorts.iter().take(MOST_NAMED).map(name).collect::<Vec<_>>().join(", ");
            if sorts.len() > MOST_NAMED {
                names += &format!(" and {} more sorts", sorts.len() - MOST_NAMED);
            }
            match kind {
                "file" => format!("not carried over: its {names}"),
                "tile" => {
                    format!("not carried over: tiles that no layer is like, which show the first ({names})")
                }
                _ => {
                    format!("not carried over: {total} {kind}{} ({names})", if total == 1 { "" } else { "s" })
                }
            }
        };
        lost.chunk_by(|one, next| one.kind == next.kind).map(sentence).collect()
    }
}

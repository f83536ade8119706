//! What a check reports.

use std::fmt;

use highground_map::{Fixed, Point};
use serde::Serialize;

use super::Fix;

/// More findings of one kind than this would bury the other kinds.
const MOST_LISTED: usize = 20;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// It shows, but does not change the game.
    Note,
    /// It is probably a mistake, but the map can be played.
    Warning,
    /// The map cannot be played.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// One fault of a map.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// How much it matters.
    pub severity: Severity,
    /// Its kind, such as `ramp-narrow`.
    pub code: &'static str,
    /// What is wrong, in a plain sentence.
    pub message: String,
    /// Where, if at one place.
    pub at: Option<Point>,
    /// What mends it, if anything does safely.
    pub fix: Option<Fix>,
    /// How far from `at` an accepted place still means this finding.
    #[serde(skip)]
    pub(super) leeway: Fixed,
    #[serde(skip)]
    unlisted: Vec<Finding>,
}

impl Finding {
    /// With no place and no fix.
    pub fn new(severity: Severity, code: &'static str, message: impl Into<String>) -> Self {
        let (message, leeway) = (message.into(), 0.25.into());
        Self { severity, code, message, at: None, fix: None, leeway, unlisted: Vec::new() }
    }

    /// The same at a place.
    #[must_use]
    pub fn at(self, at: impl Into<Point>) -> Self {
        Self { at: Some(at.into()), ..self }
    }

    /// The same with a fix, or with none.
    #[must_use]
    pub fn with_fix(self, fix: impl Into<Option<Fix>>) -> Self {
        Self { fix: fix.into(), ..self }
    }

    /// The findings that this one stands for: itself, unless it sums up those past twenty of a kind.
    pub fn parts(&self) -> &[Self] {
        if self.unlisted.is_empty() { std::slice::from_ref(self) } else { &self.unlisted }
    }

    /// For a fault that covers so many square metres, whose middle shifts when its outline is touched up.
    pub(super) fn covering(self, area: f64) -> Self {
        Self { leeway: (area.sqrt() / 4.0).clamp(2.0, 8.0).into(), ..self }
    }

    pub(super) fn kind(&self) -> (Severity, &'static str) {
        (self.severity, self.code)
    }

    fn summing_up(unlisted: Vec<Self>) -> Self {
        let fixes: Vec<_> = unlisted.iter().filter_map(|finding| finding.fix.clone()).collect();
        let fix = (!fixes.is_empty()).then(|| {
            let description = format!("Fix {} more of the same kind", fixes.len());
            Fix::new(description, move |map| fixes.iter().try_for_each(|fix| fix.apply(map)))
        });
        let (severity, code) = unlisted[0].kind();
        let message = format!("There are {} more of this kind.", unlisted.len());
        Self { unlisted, fix, ..Self::new(severity, code, message) }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.severity, self.code)?;
        self.at.iter().try_for_each(|at| write!(f, " at {at}"))?;
        write!(f, ": {}", self.message)
    }
}

/// Sums up the tail of each long row of findings of one kind.
pub(super) fn folded(findings: Vec<Finding>) -> Vec<Finding> {
    let counts: Vec<_> = findings.chunk_by(|one, next| one.kind() == next.kind()).map(<[_]>::len).collect();
    let (mut findings, mut listed) = (findings.into_iter(), Vec::new());
    for count in counts {
        let unlisted = if count > MOST_LISTED + 1 { count - MOST_LISTED } else { 0 };
        listed.extend(findings.by_ref().take(count - unlisted));
        if unlisted > 0 {
            listed.push(Finding::summing_up(findings.by_ref().take(unlisted).collect()));
        }
    }
    listed
}

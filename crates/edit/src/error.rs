//! Why an action is refused.

use highground_map::MapError;

/// An action that was refused. The map is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// Its tool, points, brush or settings are wrong, as the text says.
    #[error("{0}")]
    Invalid(String),
    /// Its result is more than a map can hold.
    #[error(transparent)]
    Map(#[from] MapError),
    /// Its [`Progress`](crate::Progress) was cancelled.
    #[error("it was cancelled")]
    Cancelled,
}

impl EditError {
    /// Says that there is no `what` called `name`, and which of the `known` names is nearest.
    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        // Enough to tell names apart, and it keeps a huge one from being slow or flooding the message.
        let name: String = name.chars().take(64).collect();
        let likeness = |other: &&str| strsim::normalized_damerau_levenshtein(&name.to_lowercase(), other);
        let nearest = known
            .into_iter()
            .reduce(|best, other| if likeness(&other) > likeness(&best) { other } else { best });
        Self::Invalid(match nearest {
            Some(nearest) => format!("unknown {what} {name:?}; the nearest is {nearest:?}"),
            None => format!("unknown {what} {name:?}; there are none"),
        })
    }
}

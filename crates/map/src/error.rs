//! Why a map refuses a value.

use std::fmt::Display;
use std::ops::RangeInclusive;

/// A value that a map cannot hold. The map is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// The value is past one of the [limits](crate::limits), which the text names.
    #[error("{0}")]
    PastLimit(String),
    /// The value makes no sense on this map.
    #[error("{0}")]
    Invalid(String),
}

/// Refuses a `value` outside `range`. The `unit` brings its own leading space.
pub(crate) fn check_range<T: PartialOrd + Display>(
    what: &str,
    value: T,
    range: RangeInclusive<T>,
    unit: &str,
) -> Result<(), MapError> {
    if range.contains(&value) {
        return Ok(());
    }
    let (low, high) = range.into_inner();
    Err(MapError::PastLimit(format!("{what} is {value}{unit}, outside the limit of {low} to {high}{unit}")))
}

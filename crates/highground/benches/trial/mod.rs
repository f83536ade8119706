//! With `HIGHGROUND_TRIAL` set, the benchmarks run on small workloads. That shows that they work, and their figures
//! mean nothing.

/// `full`, or in a trial `small`.
pub fn or<T>(full: T, small: T) -> T {
    if std::env::var_os("HIGHGROUND_TRIAL").is_some() { small } else { full }
}

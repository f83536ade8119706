//! Checks and their fixes.

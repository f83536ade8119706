//! The commands for analysis.

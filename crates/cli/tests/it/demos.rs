//! The commands for demos.

//! The demo maps.

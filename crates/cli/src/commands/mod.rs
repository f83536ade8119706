//! One command to a file: its arguments, whose doc comments are its help, and what it does.

pub mod analyze;
pub mod apply;
pub mod check;
pub mod completions;
pub mod demo;
pub mod diff;
pub mod doctor;
pub mod export;
pub mod generate;
pub mod import;
pub mod info;
pub mod manual;
pub mod merge;
pub mod new;
pub mod pack;
pub mod path;
pub mod probe;
pub mod serve;
pub mod sight;
pub mod tools;

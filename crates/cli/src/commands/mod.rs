//! One command to a file: its arguments, whose doc comments are its help, and what it does.

pub mod analyze;
pub mod apply;
pub mod check;
pub mod demo;
pub mod diff;
mod differences;
pub mod doctor;
pub mod export;
pub mod generate;
pub mod import;
pub mod info;
pub mod merge;
pub mod new;
pub mod pack;
pub mod path;
mod point_list;
pub mod probe;
mod scenario;
pub mod serve;
pub mod sight;
mod sight_picture;
mod tool_manual;
pub mod tools;

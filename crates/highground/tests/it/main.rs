//! Tests of the engine-free crates, through the API that users have. They share one set of random maps.

mod bridges;
mod every_tool;
mod exchange;
mod file;
mod flow;
mod history;
mod meshes;
mod movement;
mod movingai;
mod objects;
mod patches;
mod pathing;
mod paths;
mod random;
mod random_actions;
mod running_game;
mod scatter;
mod scripts;
mod slow_paths;
mod styles;
mod surface;
mod symmetry;
mod text_maps;
mod tiles;
mod tools;

//! What each tool is for. What holds for all of them is in `every_tool`.

mod brush;
mod cliffs;
mod custom;
mod decor;
mod ground;
mod height;
mod markers;
mod paint;
mod pointer;
mod roads;
mod stamps;
mod vegetation;
mod water;
mod whole_map;

use highground::prelude::*;

use crate::text_maps::after;

fn heights<const N: usize>(map: &Map, places: [[f32; 2]; N]) -> [f32; N] {
    places.map(|at| map.surface().height(at).unwrap())
}

fn layer_at<const N: usize>(map: &Map, places: [[f32; 2]; N]) -> [usize; N] {
    places.map(|at| map.surface().dominant_layer(at).unwrap())
}

/// What a script says on a map: its notes, or its error.
fn notes(map: &Map, script: &str) -> Vec<String> {
    match Script::parse(script).unwrap().run(&mut Document::new(map.clone())) {
        Ok(notes) => notes.iter().map(|at| at.note.to_string()).collect(),
        Err(error) => vec![error.cause],
    }
}

/// Where all objects stand, in order.
fn places(map: &Map) -> Vec<String> {
    let mut positions: Vec<_> = map.objects().iter().map(|(_, object)| object.position).collect();
    positions.sort();
    positions.iter().map(Point::to_string).collect()
}

//! Drops a ball on a map, raises a plateau there, and drops it again: `cargo run --manifest-path physics/Cargo.toml`.

mod ground;
#[cfg(test)]
mod tests;

use highground::prelude::*;
use parry3d::math::{Pose, Vector};
use parry3d::query::{ShapeCastOptions, cast_shapes};
use parry3d::shape::Ball;

use crate::ground::Ground;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut document = Document::new(Map::new(Layout::new(64, 64))?);
    let mut ground = Ground::new(document.map());
    let (ball, start) = (Ball::new(0.5), Vector::new(40.0, 20.0, 40.0));
    let fall = |ground: &Ground| travel(ground, &ball, start, Vector::NEG_Y).ok_or("the ball fell through");
    println!("The ball falls {:.2} m.", fall(&ground)?);

    document.apply(&Action::new("cliff.raise").at([40.0, 40.0]).radius(12.0))?;
    ground.update(document.map());
    println!("Onto the plateau it falls {:.2} m.", fall(&ground)?);
    Ok(())
}

/// How far a ball moves in a straight line before it touches the ground.
fn travel(ground: &Ground, ball: &Ball, start: Vector, direction: Vector) -> Option<f32> {
    let (start, options) = (Pose::from_translation(start), ShapeCastOptions::with_max_time_of_impact(100.0));
    let hits = ground.shapes().filter_map(|(pose, shape)| {
        cast_shapes(&start, direction, ball, pose, Vector::ZERO, &**shape, options).ok()?
    });
    hits.map(|hit| hit.time_of_impact).min_by(f32::total_cmp)
}

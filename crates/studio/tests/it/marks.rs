//! Real pixels of what a game draws on the ground, and of its season.

use bevy::prelude::*;
use bevy_highground::{GroundMarks, GroundShape, Quality, TerrainProgress, TimeOfYear};
use highground::map::Rect;

use crate::fog::at;
use crate::fog_pixels::Game;

#[test]
fn a_ring_and_a_tint_lie_on_the_ground_and_a_season_rebuilds_nothing() {
    let mut game = Game::new("", Quality::Low, 90.0);
    let places = [[16.0, 4.0, 33.0], [22.0, 4.0, 33.0], [48.0, 4.0, 33.0]];
    let colors = |game: &mut Game| {
        let picture = game.show(None);
        places.map(|place| picture.at(place))
    };
    let built = |game: &Game| game.app.world().get::<TerrainProgress>(game.terrain).unwrap().chunks_built();
    let (plain, before) = (colors(&mut game), built(&game));

    let mut marks = GroundMarks::default();
    marks.set_tint([Rect::new([20, 0], [32, 32])], |at| if at.x > 40.0 { [0, 0, 255, 255] } else { [0; 4] });
    game.app.world_mut().entity_mut(game.terrain).insert(marks);
    game.app
        .world_mut()
        .spawn((GroundShape::circle(7.0, Color::srgb(1.0, 0.0, 0.0)).outline(2.0), at(16.0, 33.0)));
    let [inside, ring, creep] = colors(&mut game);
    assert!(
        inside.distance(plain[0]) < 3.0 && ring.x > 2.0 * ring.y && creep.z > 2.0 * creep.y,
        "{inside} {ring} {creep}"
    );

    game.app.world_mut().entity_mut(game.terrain).insert(TimeOfYear(0.0)).remove::<GroundMarks>();
    let [snow, _, cleared] = colors(&mut game);
    assert!(snow.min_element() > 150.0 && cleared.min_element() > 150.0, "{snow} {cleared}");
    assert_eq!(built(&game), before);
}

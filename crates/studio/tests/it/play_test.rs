//! The play test, in the real window.

use std::cell::Cell;
use std::fs;

use bevy::math::Vec2;
use highground::prelude::*;

use crate::desktop::{Desktop, Window, move_to};

/// A plateau in the north, with a ramp on its south side, and a start out of sight of it.
const SCRIPT: &str = r#"{"tool":"map.info","settings":{"name":"Climb"}}
{"tool":"cliff.raise","at":[[40,24],[56,24]],"brush":{"radius":14}}
{"tool":"cliff.stair","at":[[48,38]],"settings":{"width":8}}
{"tool":"tree.place","at":[[66,54]],"settings":{"scatter":false,"prototypes":["oak"]}}
{"tool":"marker.start","at":[[48,64]]}"#;
const PLATEAU: [f32; 3] = [48.0, 6.0, 28.0];

fn right_click(window: &mut Window, point: [f32; 3]) {
    let place = move_to(window.pixel_of(point));
    window.send(&format!("{place} click 3"));
}

/// The mean of red, green and blue around a pixel.
pub fn brightness(picture: &image::RgbImage, at: Vec2) -> u32 {
    let pixels =
        (0..49).map(|index| picture.get_pixel(at.x as u32 + index % 7 - 3, at.y as u32 + index / 7 - 3));
    pixels.flat_map(|pixel| pixel.0).map(u32::from).sum::<u32>() / (49 * 3)
}

#[test]
fn units_climb_a_ramp_the_fog_lifts_only_then_and_escape_gives_all_back() {
    let desktop = Desktop::new(960, 720);
    let (path, mut document) =
        (desktop.home().join("climb.rtsmap"), Document::new(Map::new(Layout::new(48, 48)).unwrap()));
    Script::parse(SCRIPT).unwrap().run(&mut document).unwrap();
    document.map().save(&path).unwrap();
    let mut window = desktop.start(&[&path]);
    window.drag(&[[20.0, 4.0, 70.0]]).key("ctrl+s").drag(&[[76.0, 4.0, 76.0]]).key("ctrl+z");
    window.click("History").send("mousemove 480 400 click 4").settle();
    // The note at the bottom goes away by itself.
    let panels = |window: &Window| Vec::from_iter(window.texts().into_iter().filter(|&(.., y)| y < 640.0));
    let editor = |window: &Window| (window.camera(), window.title(), panels(window));
    let (before, bytes) = (editor(&window), fs::read(&path).unwrap());
    assert!(window.shows("Undo Raise") && window.shows("Redo Raise"));

    window.key("F5").send("mousemove 480 360 click 5 click 5 click 5 click 5").settle();
    assert!(window.shows("Drag a box") && !window.shows("Undo"));
    window.drag(&[[36.0, 4.0, 42.0], [62.0, 4.0, 66.0]]);
    assert!(["3 Workers", "8 Soldiers", "2 Wagons", "1 Airship"].iter().all(|kind| window.shows(kind)));
    // It would see over the cliff.
    window.send("keydown shift").settle().click("1 Airship").send("keyup shift").settle();
    assert!(window.shows("8 Soldiers") && !window.shows("Airship"));

    let (top, is_standing) = (window.pixel_of(PLATEAU), |window: &Window| window.shows("Standing on"));
    right_click(&mut window, [40.0, 4.0, 43.0]);
    window.settle().wait_until("the walk to the cliff", is_standing);
    assert!(window.point_at(PLATEAU).shows("Unexplored"), "it is in range, but above them");
    assert!(brightness(&desktop.picture(), top) < 25);

    right_click(&mut window, PLATEAU);
    let frames_below = Cell::new(0);
    window.wait_until("the climb", |window| {
        // The picture is never newer than the texts that are read after it.
        let (is_lit, texts) = (brightness(&desktop.picture(), top) >= 25, window.texts());
        let shows = |part: &str| texts.iter().any(|(text, ..)| text.contains(part));
        if shows("Moving on level 2:") {
            assert!(shows("Unexplored") && !is_lit, "the fog lifted with nobody on top");
            frames_below.set(frames_below.get() + 1);
        }
        shows("Standing on level 3:")
    });
    assert!(frames_below.get() > 0 && window.shows("In sight · level 3"));
    window.wait_until("the fog to fade", |_| brightness(&desktop.picture(), top) > 60);

    window.click("3 Workers").key("ctrl+1").point_at([66.0, 4.0, 54.0]);
    assert!(window.shows("blocked"));
    right_click(&mut window, [66.0, 7.0, 54.0]);
    window.point_at([66.0, 4.0, 54.0]).wait_until("the tree to fall", |window| window.shows("buildable"));
    window
        .key("ctrl+a 1 b")
        .drag(&[[66.0, 4.0, 54.0]])
        .wait_until("the tower", |window| window.shows("blocked"));

    window.send("mousemove 480 400").key("Escape");
    assert_eq!(editor(&window), before);
    fs::remove_file(&path).unwrap();
    window.key("ctrl+y ctrl+z ctrl+s");
    assert_eq!(fs::read(&path).unwrap(), bytes);
    assert!(window.point_at([66.0, 4.0, 54.0]).key("F5").shows("Drag a box"), "it can be played again");
}

#[test]
fn a_demo_can_be_played_as_either_side() {
    let desktop = Desktop::new(1280, 720);
    let path = desktop.home().join("two-rivers.rtsmap");
    highground::Demo::TwoRivers.map().save(&path).unwrap();
    let mut window = desktop.start(&[&path]);
    let focus = |window: &Window| window.camera().focus;
    let first = focus(window.key("F5").click("Player 1"));
    let second = focus(window.key("Tab"));
    assert!(first.x < 64.0 && (first + second).x.round() == 256.0, "{first} {second}");

    window.key("Tab ctrl+a");
    right_click(&mut window, [first.x + 10.0, first.y, first.z - 4.0]);
    window.settle().wait_until("the march", |window| window.shows("Standing on"));
    window.key("ctrl+1 b b").point_at([first.x - 9.0, first.y, first.z + 7.0]);
    assert!(window.shows("1: 14") && window.shows("Build barracks"));
    desktop.photograph_for_the_manual("play-test");
}

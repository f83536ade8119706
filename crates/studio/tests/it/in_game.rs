//! The editor inside a game, as its examples have it, in a real window.

use crate::desktop::{Desktop, Window};

fn ball_height(window: &Window) -> f32 {
    let texts = window.texts();
    let number = texts.iter().find_map(|(text, ..)| text.strip_prefix("The ball is at ")?.strip_suffix(" m"));
    number.unwrap_or_else(|| panic!("the game does not show among {texts:?}")).parse().unwrap()
}

/// How bright a patch of the screen is, from 0 to 255.
fn brightness(desktop: &Desktop, [x, y]: [u32; 2]) -> u32 {
    let picture = desktop.picture();
    let pixels = (0..400).map(|index| picture.get_pixel(x + index % 20, y + index / 20).0);
    pixels.flatten().map(u32::from).sum::<u32>() / 1200
}

#[test]
fn f2_shows_the_editor_whose_stroke_changes_the_game_s_ground_and_hides_it_again() {
    // Out of the ball's sight, and clear of the panels.
    const FAR: [u32; 2] = [370, 50];
    let desktop = Desktop::new(1280, 720);
    let mut window = desktop.start_example("in_game", &[]);
    let (view, title, height) = (window.key("Right").camera(), window.title(), ball_height(&window));
    let stroke = [[92.0, 5.0, 96.0], [96.0, 5.0, 96.0], [100.0, 5.0, 96.0]];
    window.wait_until("the fog", |_| brightness(&desktop, FAR) < 25);
    assert_eq!(view.yaw, 15.0);
    assert!(!desktop.home().join(".local").exists() && !desktop.home().join(".config").exists());

    assert!(window.key("F2").shows("Back to the game") && !window.shows("The ball"));
    assert_eq!((window.camera(), window.title()), (view, title));
    window.wait_until("the fog to lift", |_| brightness(&desktop, FAR) > 50);
    window.drag(&stroke).key("Right f");

    let raised = ball_height(window.key("F2"));
    assert!(raised > height && window.camera() == view && !window.shows("Back to the game"));
    window.wait_until("the fog to return", |_| brightness(&desktop, FAR) < 25);
    assert_eq!(ball_height(window.drag(&stroke).key("ctrl+z ctrl+q")), raised);
    assert_eq!(ball_height(window.key("F2").click("Undo Raise").key("F2")), height);
}

#[test]
fn a_game_s_own_tool_paints_its_layer_and_its_check_objects_to_too_much() {
    let desktop = Desktop::new(1280, 720);
    let mut window = desktop.start_example("custom_tool", &[]);
    let stroke = [[30.0, 4.0, 30.0], [62.0, 4.0, 40.0], [40.0, 4.0, 66.0]];
    assert_eq!(window.drag(&stroke).title(), "Creep: 0 cells");
    assert!(window.key("F2").shows("Vegetation") && !window.shows("Cliffs"));
    window.click("Game").drag(&stroke);
    let title = window.title();
    assert!(
        window.shows(&format!("Creep covers {}, and", title.strip_prefix("Creep: ").unwrap())),
        "{title}"
    );

    let middle = window.key("F2").pixel_of([46.0, 4.0, 35.0]).as_uvec2();
    window.wait_until("purple ground", |_| {
        let [red, green, blue] = desktop.picture().get_pixel(middle.x, middle.y).0;
        red > green && blue > green
    });
    assert_eq!(window.drag(&[[80.0, 4.0, 80.0]]).key("ctrl+z").title(), title);
}

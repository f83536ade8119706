//! F12 in the real window.

use highground::prelude::*;

use crate::desktop::Desktop;

#[test]
fn a_screenshot_is_larger_than_the_window_and_the_same_with_overlays_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("flat.rtsmap");
    Map::new(Layout::new(24, 24)).unwrap().save(&path).unwrap();

    let desktop = Desktop::new(960, 540);
    let mut window = desktop.start(&[&path]);
    let [plain, marked] = ["plain.png", "marked.png"].map(|name| {
        window.key("F12").click("HD").key("Return").write(name).key("Return").key("g l");
        image::open(folder.path().join(name)).unwrap().into_rgb8()
    });
    assert_eq!(plain.dimensions(), (1280, 720));
    let ([red, green, blue], sky) = (plain[(640, 360)].0, plain[(0, 0)]);
    assert!(green > red && green > blue, "the grass is in the middle");
    assert!(
        [(1279, 0), (5, 719), (1279, 360)].iter().all(|&at| plain[at] == sky),
        "no panel is at the sides"
    );
    assert!(plain == marked, "the grid and the levels are left out");
}

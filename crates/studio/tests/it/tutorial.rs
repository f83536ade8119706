//! Follows `docs/tutorial.md` in the real window, and makes its pictures.

use std::path::Path;
use std::process::Command;

use highground::prelude::*;
use serde_json::Value;

use crate::STUDIO;
use crate::desktop::{Desktop, Window};

const TUTORIAL: &str = include_str!("../../../../docs/tutorial.md");
/// The heights of the plain and of a plateau, in metres.
const LOW: f32 = 4.0;
const HIGH: f32 = 6.0;

/// Does nothing that the page does not tell the reader to do.
struct Reader<'a> {
    desktop: &'a Desktop,
    window: Window<'a>,
}

impl Reader<'_> {
    fn told(&self, words: &str) {
        assert!(TUTORIAL.replace('\n', " ").contains(words), "the tutorial does not say {words}");
    }

    fn press(&mut self, key: &str) -> &mut Self {
        self.told(&format!("`{key}`"));
        let name = key.to_lowercase().replace("enter", "Return");
        self.window.key(&name);
        self
    }

    fn click(&mut self, label: &str) -> &mut Self {
        self.told(&format!("**{}**", label.trim_end_matches('…')));
        self.window.click(label);
        self
    }

    fn write(&mut self, text: &str) -> &mut Self {
        self.told(&format!("`{text}`"));
        self.window.write(text);
        self
    }

    /// Types into the number field beside a label.
    fn set(&mut self, label: &str, value: u32) -> &mut Self {
        self.told(&format!("**{label}** to {value}"));
        self.window.click_beside(label).write(&value.to_string()).key("Return");
        self
    }

    /// Through places on ground of this height. One place is a click.
    fn drag(&mut self, height: f32, places: &[[f32; 2]]) -> &mut Self {
        self.window.drag(&Vec::from_iter(places.iter().map(|&[x, z]| [x, height, z])));
        assert!(!self.window.shows("That changed nothing"), "at {places:?}");
        self
    }

    fn drag_with_shift(&mut self, places: &[[f32; 2]]) -> &mut Self {
        self.told("Hold `Shift`");
        self.window.send("keydown shift");
        self.drag(LOW, places).window.send("keyup shift").settle();
        self
    }

    fn point_at(&mut self, [x, z]: [f32; 2]) -> &mut Self {
        self.window.point_at([x, LOW, z]);
        self
    }

    fn compare_with(&mut self, picture: &str) -> &mut Self {
        self.told(&format!("(pictures/{picture}.jpg)"));
        self.desktop.photograph_for_the_manual(picture);
        self
    }
}

/// Runs the command line, which must succeed, and gives its JSON.
fn highground(command: &str, map: &Path) -> Value {
    let program = Path::new(STUDIO).with_file_name("highground");
    let output = Command::new(program).arg(command).arg(map).arg("--json").output();
    let output = output.expect("this test needs the command line, which scripts/test builds");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn following_the_tutorial_gives_a_fair_map_with_no_errors() {
    let desktop = Desktop::new(1280, 720);
    let mut reader = Reader { desktop: &desktop, window: desktop.start(&[]) };
    reader.press("Ctrl+N").write("First Duel").click("96").compare_with("tutorial-new").click("Create");

    reader.press("2").set("Radius", 20);
    reader.drag(LOW, &[[14.0, 14.0], [44.0, 12.0], [44.0, 38.0], [14.0, 46.0], [28.0, 28.0]]);
    reader.drag(LOW, &[[128.0, 8.0], [138.0, 22.0]]).click("Finished ramp");
    assert!(reader.window.shows("No unit can walk"));
    reader.drag(LOW, &[[132.0, 41.0]]).point_at([57.0, 53.0]).compare_with("tutorial-ramp");
    assert!(!reader.drag(LOW, &[[57.0, 53.0]]).window.shows("No unit can walk"));

    reader.press("8").drag(HIGH, &[[32.0, 32.0]]).click("Base").drag(HIGH, &[[32.0, 32.0]]);
    reader.drag(LOW, &[[26.0, 92.0]]).drag(HIGH, &[[136.0, 18.0]]);

    reader.press("1").drag_with_shift(&[[84.0, 104.0], [108.0, 88.0], [84.0, 104.0]]);
    reader.press("6").click("Flood").point_at([96.0, 97.0]).compare_with("tutorial-lake");
    reader.drag(LOW, &[[96.0, 97.0]]).press("9");
    for joint in [[62.0, 58.0], [84.0, 54.0], [112.0, 58.0], [129.0, 47.0]] {
        reader.drag(LOW, &[joint]);
    }

    reader.press("Enter").press("4").set("Radius", 8);
    reader.drag(HIGH, &[[3.0, 52.0], [3.0, 3.0], [52.0, 3.0]]);
    reader.drag(LOW, &[[76.0, 3.0], [98.0, 3.0], [86.0, 24.0]]);
    reader.drag(LOW, &[[3.0, 116.0], [3.0, 188.0], [22.0, 188.0]]);
    reader.drag(LOW, &[[44.0, 118.0], [60.0, 112.0]]);
    reader.click("Map").click("Auto paint…").click("Apply");

    reader.press("P").press("P").click("Findings").click("Fairness");
    assert!(reader.window.shows("Fairness 1.00"));
    reader.compare_with("tutorial-fair").press("Ctrl+S").press("Enter");
    assert_eq!(reader.window.title(), "First Duel - Highground");
    assert!(reader.window.quit().success());

    let path = desktop.home().join("Highground/Maps/first-duel.rtsmap");
    let findings = highground("check", &path)["findings"].take();
    assert!(findings.as_array().unwrap().iter().all(|finding| finding["severity"] != "error"), "{findings}");
    let analysis = highground("analyze", &path);
    assert_eq!(analysis["fairness"], 1.0);
    assert_eq!(analysis["bases"].as_array().unwrap().len(), 6);
    assert!(analysis["rushes"][0]["ground"].as_f64() > Some(150.0), "{}", analysis["rushes"]);
    let map = Map::load(&path).unwrap();
    assert!(map.surface().water([96.0, 96.0]).is_some() && map.objects().len() > 300);
}

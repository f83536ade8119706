//! No work is lost, whatever becomes of the program.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{fs, thread};

use highground::map::Seed;
use highground::prelude::*;

use crate::STUDIO;
use crate::desktop::{Desktop, Window, move_to};

/// The icon by the map's name while the last step is still being written.
const HOURGLASS: &str = "\u{E2B2}";
const SPOTS_IN_A_ROW: usize = 12;
const ROWS: usize = 9;

/// A small screen, on which the editor starts with no panels and a click raises a small cliff.
fn desktop() -> Desktop {
    let desktop = Desktop::new(720, 400);
    let folder = desktop.home().join(".config/highground");
    let settings = r#"{"tool": "cliff.raise", "brush": {"radius": 3},
                       "layout": {"shows_tools": false, "shows_side": false}}"#;
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("settings.json"), settings).unwrap();
    desktop
}

fn new_map(desktop: &Desktop, name: &str) -> PathBuf {
    let (path, mut map) =
        (desktop.home().join(format!("{name}.rtsmap")), Map::new(Layout::new(48, 48)).unwrap());
    map.edit_info(|info| info.name = name.into()).unwrap();
    map.save(&path).unwrap();
    path
}

fn journal_files(desktop: &Desktop) -> usize {
    let files = fs::read_dir(desktop.home().join(".local/state/highground/journals")).unwrap();
    files.filter(|file| file.as_ref().unwrap().path().extension().is_some_and(|end| end == "journal")).count()
}

/// Where the step with this number raises its cliff, clear of the bar at the top of the view.
fn spot(step: usize) -> [f32; 3] {
    let [x, z] = [step % SPOTS_IN_A_ROW, step / SPOTS_IN_A_ROW].map(|place| 8.0 * place as f32);
    [4.0 + x, 4.0, 24.0 + z]
}

/// How many steps the file holds. It must be whole, and lack none before its last.
fn steps_in(path: &Path) -> usize {
    let map = Map::load_verified(path).unwrap();
    let is_raised = |[x, _, z]: [f32; 3]| map.surface().level([x, z]) == Some(Level(3));
    let raised: Vec<bool> = (0..SPOTS_IN_A_ROW * ROWS).map(|step| is_raised(spot(step))).collect();
    assert!(raised.is_sorted_by(|one, next| one >= next), "a step is missing from {raised:?}");
    raised.iter().filter(|is_raised| **is_raised).count()
}

/// The steps that the window counts in its recording, unless it shows the last one as unfinished.
fn finished_steps(window: &Window) -> Option<usize> {
    let texts = window.texts();
    let count = texts.iter().find_map(|(text, ..)| text.split_once("Recording · ")?.1.split(' ').next());
    count.filter(|_| texts.iter().all(|(text, ..)| text != HOURGLASS))?.parse().ok()
}

#[test]
fn twenty_kills_while_it_edits_and_saves_lose_no_finished_step_and_never_damage_the_map() {
    const CLICKS: usize = 5;
    let desktop = desktop();
    let path = new_map(&desktop, "Doomed");
    let (mut finished, mut recoveries, mut saves) = (0, 0, 0);
    for round in 0..=20 {
        let mut window = desktop.start(&[&path]);
        if window.shows("Recover your work?") {
            window.key("Return");
            recoveries += 1;
        }
        // Killed right after a save, it cannot know that the newer file is its own.
        if window.key("ctrl+s").shows("The file has changed") {
            window.click("Overwrite");
        }
        let done = steps_in(&path);
        assert!(done >= finished, "kill {round} left {done} of {finished} finished steps");
        if round == 20 {
            assert!(window.quit().success());
            break;
        }

        let dice = |what: i64, sides: usize| Seed::new(7).with(round).with(what).bits() as usize % sides;
        let work = (0..CLICKS).map(|click| {
            let save = if dice(10 + click as i64, 2) == 0 { " key ctrl+s" } else { "" };
            format!("{} click 1{save} sleep 0.05", move_to(window.pixel_of(spot(done + click))))
        });
        let work = work.collect::<Vec<_>>().join(" ");
        window.key("F9");
        thread::scope(|scope| {
            scope.spawn(|| desktop.xdotool(work.split(' ')));
            let seen = std::cell::Cell::new(0);
            window.wait_until("some steps", |window| {
                seen.set(finished_steps(window).unwrap_or(0));
                seen.get() > dice(0, CLICKS - 1)
            });
            thread::sleep(Duration::from_millis(dice(1, 120) as u64));
            window.kill();
            finished = done + finished_steps(&window).unwrap_or(seen.get());
        });
        assert!(steps_in(&path) >= done);
        saves += usize::from(steps_in(&path) > done);
    }
    assert!(
        recoveries > 0 && saves > 0,
        "{recoveries} kills came with work unsaved, and {saves} after a save"
    );
    assert_eq!(journal_files(&desktop), 0);
}

#[test]
fn two_editors_keep_separate_journals() {
    let desktop = desktop();
    let paths = ["One", "Two"].map(|name| new_map(&desktop, name));
    let mut one = desktop.start(&[&paths[0]]);
    one.drag(&[spot(0)]);
    let mut two = desktop.start(&[&paths[1]]);
    assert!(!two.shows("Recover"), "the first editor is still running");
    two.drag(&[spot(0)]).drag(&[spot(1)]);
    assert_eq!(journal_files(&desktop), 2);

    drop(two);
    one.focus().key("ctrl+s").click("File").click("Recover unsaved work…");
    assert!(one.shows("Two.rtsmap") && one.shows("2 unsaved steps"));
    one.key("Return").key("ctrl+s");
    assert_eq!(paths.each_ref().map(|path| steps_in(path)), [1, 2]);
    assert!(one.quit().success());
    assert_eq!(journal_files(&desktop), 0);
}

#[test]
fn a_recording_replays_to_the_same_map() {
    let desktop = desktop();
    let path = new_map(&desktop, "Show");
    let mut window = desktop.start(&[&path]);
    window.drag(&[spot(12)]).key("F9 ctrl+z").drag(&[spot(24), spot(28), spot(50)]);
    window.key("1").drag(&[spot(74), spot(80)]).key("4").drag(&[spot(98), spot(104)]).key("ctrl+z ctrl+y");
    window.key("F9").key("Return").key("Return").key("ctrl+s");
    assert!(window.quit().success());

    // As `highground apply Show.start.rtsmap Show.jsonl` does it.
    let script = Script::parse_in(fs::read(path.with_extension("jsonl")).unwrap(), desktop.home()).unwrap();
    let mut document = Document::new(Map::load_verified(path.with_extension("start.rtsmap")).unwrap());
    script.run(&mut document).unwrap();
    let tools: Vec<_> = script.actions().map(|action| action.tool.as_str()).collect();
    assert_eq!(tools, ["map.patch", "cliff.raise", "height.raise", "tree.place", "undo", "redo"]);
    assert!(document.map().to_bytes() == fs::read(path).unwrap());
}

#[test]
fn with_no_display_or_no_adapter_it_says_what_to_do() {
    let nonsense = ("DISPLAY", "nonsense");
    let no_drivers = [nonsense, ("VK_DRIVER_FILES", "none.json"), ("VK_ICD_FILENAMES", "none.json")];
    let cases: [(&[(&str, &str)], &str); 5] = [
        (&[], "(DISPLAY is not set); run the editor on a desktop"),
        (&[("WAYLAND_DISPLAY", "nonsense")], "turn on XWayland"),
        (&[nonsense], "the display nonsense does not answer; set DISPLAY"),
        (&no_drivers, "no graphics adapter was found; install the GPU's Vulkan driver"),
        (&[nonsense, ("WGPU_BACKEND", "metal")], "WGPU_BACKEND allows only metal, so try without it"),
    ];
    for (variables, advice) in cases {
        let home = tempfile::tempdir().unwrap();
        let mut studio = Command::new(STUDIO);
        studio.env_clear().env("HOME", home.path()).current_dir(&home).envs(variables.iter().copied());
        let output = studio.output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(said.starts_with("error: ") && said.contains(advice) && said.lines().count() == 1, "{said}");
        assert_eq!(output.status.code(), Some(1));
    }
}

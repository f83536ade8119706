//! The editor's work in each frame of a stroke, and at rest, in the real window. `scripts/benchmark-editor` runs it.

#[allow(dead_code, reason = "the tests use the rest of it")]
#[path = "../tests/it/desktop.rs"]
mod desktop;
#[path = "../../highground/benches/trial/mod.rs"]
mod trial;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use highground::prelude::*;
use serde_json::json;

use self::desktop::{Desktop, Window, move_to};

/// The keys that lead from each tool to the next.
const TOOLS: [(&str, &str); 5] =
    [("3", "Paint"), ("1", "Raise"), ("4 4", "Fell"), ("4 4 4", "Trees"), ("2", "Raise cliff")];
const REST: Duration = Duration::from_secs(20);
/// A software renderer may take this long over the frames that follow a change of focus.
const LAST_FRAMES: Duration = Duration::from_secs(10);
/// Linux counts a process's time in these.
const TICK: Duration = Duration::from_millis(10);

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let [large, small] = [trial::or(512, 80), 64].map(|side| woodland(folder.path(), side));
    let is_wanted = |part: &str| std::env::args().nth(1).is_none_or(|wanted| wanted == part);
    if is_wanted("painting") {
        println!("Milliseconds a frame, as mean (95th percentile). The target for session and panels is 4.");
        println!(
            "| map | tool | session and panels | session | panels | terrain plugin | whole main schedule |"
        );
        paint_on(&large);
        paint_on(&small);
    }
    if is_wanted("rest") {
        println!("Share of a core at rest. The target without the focus is 5%.");
        println!("| map | preset | without the focus | with it |");
        rest_on(&large, "low");
        rest_on(&small, "medium");
    }
}

/// Terraced hills for two players with trees all over: some 100,000 if the side is 512 cells.
fn woodland(folder: &Path, side: u32) -> PathBuf {
    let mut document = Document::new(Map::new(Layout::new(side, side)).unwrap());
    let metres = f64::from(2 * side);
    let mut script =
        Vec::from(["map.noise", "map.cliffs", "map.autopaint"].map(|tool| json!({"tool": tool})));
    script.extend((0..=2 * side).step_by(64).map(|z| {
        json!({"tool": "tree.place", "at": [[0, z], [metres, z]], "seed": z, "settings": {"spacing": 2.4},
            "brush": {"radius": 40, "strength": 1, "hardness": 1}})
    }));
    script.push(json!({"tool": "map.info", "settings": {"symmetry": "rotate2"}}));
    script.push(json!({"tool": "marker.start", "at": [[20, 20]], "symmetry": "rotate2"}));
    for line in script {
        document.apply(&serde_json::from_value(line).unwrap()).unwrap();
    }
    let path = folder.join(format!("{side}², {} objects.rtsmap", document.map().objects().len()));
    document.map().save(&path).unwrap();
    path
}

fn paint_on(path: &Path) {
    let times = path.with_extension("times");
    let desktop = Desktop::new(1280, 720).with_variable("HIGHGROUND_FRAME_TIMES", &times);
    let mut window = desktop.start(&[&path]);
    window.click("Outline").click("Trees");
    zoom_to_playing_distance(&mut window);
    let lines = || fs::read_to_string(&times).unwrap();
    // To and fro across the view, about 2.5 m in each frame.
    let place = |frame: usize| {
        let (row, step) = (frame / 15, frame % 15);
        let column = if row % 2 == 0 { step } else { 14 - step };
        move_to([420.0 + 35.0 * column as f32, 130.0 + 75.0 * row as f32].into())
    };
    for (keys, tool) in TOOLS {
        window.key(keys);
        window.send(&place(0)).settle().send("mousedown 1");
        let first = lines().lines().count();
        for frame in 1..=trial::or(90, 5) {
            let seen = lines().len();
            window.send(&place(frame)).wait_until("a frame", |_| lines().len() > seen);
        }
        let parse = |line: &str| Vec::from_iter(line.split(' ').map(|time| time.parse::<f64>().unwrap()));
        let frames = Vec::from_iter(lines().lines().skip(first).map(parse));
        window.send("mouseup 1").settle();
        assert!(window.shows(&format!("Undo {tool}")), "the stroke changed nothing");
        let columns = [0..2, 0..1, 1..2, 2..3, 3..4]
            .map(|laps| summary(frames.iter().map(|times| times[laps.clone()].iter().sum()).collect()));
        println!("| {} | {tool} | {} |", path.file_stem().unwrap().display(), columns.join(" | "));
    }
}

fn zoom_to_playing_distance(window: &mut Window) {
    window.send("mousemove 660 380");
    while window.camera().distance > 70.0 {
        let notches = (window.camera().distance / 70.0).log2().ceil();
        window.send(&format!("click --repeat {notches} --delay 1 4")).settle();
    }
}

fn summary(mut times: Vec<f64>) -> String {
    times.sort_by(f64::total_cmp);
    format!("{:.2} ({:.2})", times.iter().sum::<f64>() / times.len() as f64, times[times.len() * 95 / 100])
}

/// Above the low preset, wind and waves move for as long as the window has the focus.
fn rest_on(path: &Path, preset: &str) {
    let desktop = Desktop::new(1280, 720);
    let mut window = desktop.launch(&[&path, &"--quality", &preset]);
    let status = format!("/proc/{}/stat", window.process_id());
    let busy = || {
        let status = fs::read_to_string(&status).unwrap();
        let fields = status.rsplit_once(") ").unwrap().1.split(' ');
        TICK * fields.skip(11).take(2).map(|ticks| ticks.parse::<u32>().unwrap()).sum::<u32>()
    };
    let share_of_a_core = || {
        std::thread::sleep(trial::or(LAST_FRAMES, TICK));
        let (start, before) = (Instant::now(), busy());
        std::thread::sleep(trial::or(REST, TICK));
        100.0 * (busy() - before).as_secs_f64() / start.elapsed().as_secs_f64()
    };
    window.blur();
    let unfocused = share_of_a_core();
    window.take_focus();
    let name = path.file_stem().unwrap().display();
    println!("| {name} | {preset} | {unfocused:.2}% | {:.2}% |", share_of_a_core());
}

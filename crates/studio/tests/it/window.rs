//! The editor in a window of its own X server, driven by real pointer and key events.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use highground::map::{Lattice, Site};
use highground::prelude::*;

use crate::STUDIO;

/// Only reached by a test that is failing, however slow the machine.
const PATIENCE: Duration = Duration::from_secs(180);

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Desktop {
    editor: Running,
    display: String,
    _server: Running,
}

impl Desktop {
    fn with_editor_on(map: &Path) -> Self {
        let arguments = ["-displayfd", "1", "-screen", "0", "800x500x24", "-nolisten", "tcp", "-noreset"];
        let server =
            Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Running(server.expect("this test needs Xvfb, which scripts/test installs"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let mut editor = Command::new(STUDIO);
        editor
            .arg(map)
            .args(["--resolution", "800x500"])
            .env("DISPLAY", &display)
            .env("WINIT_X11_SCALE_FACTOR", "1");
        Self { editor: Running(editor.spawn().unwrap()), display, _server: server }
    }

    fn xdotool(&self, line: &str) -> String {
        let output = Command::new("xdotool").args(line.split(' ')).env("DISPLAY", &self.display).output();
        String::from_utf8(output.expect("this test needs xdotool, which scripts/test installs").stdout)
            .unwrap()
    }

    fn wait_until(&mut self, what: &str, is_done: impl Fn(&mut Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    /// The title has a star while the map differs from its file.
    fn wait_for_title(&mut self, title: &str) {
        self.wait_until(title, |desktop| {
            assert_eq!(desktop.editor.0.try_wait().unwrap(), None, "the editor stopped");
            desktop.xdotool("search --name Highground getwindowname").trim()
                == format!("{title} - Highground")
        });
    }
}

#[test]
fn dragging_raises_a_cliff_that_survives_undo_redo_and_saving() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut flat) = (folder.path().join("drag.rtsmap"), Map::new(Layout::new(48, 48)).unwrap());
    flat.edit_info(|info| (info.name, info.symmetry) = ("Drag".into(), Symmetry::MirrorZ)).unwrap();
    flat.save(&path).unwrap();

    let mut desktop = Desktop::with_editor_on(&path);
    desktop.wait_for_title("Drag");
    desktop.xdotool("search --name Highground windowfocus --sync");
    // The first drag starts on the tool panel, and must not reach the ground.
    desktop.xdotool("key 2");
    desktop.xdotool("mousemove 150 455 mousedown 1 mousemove 536 250 mouseup 1");
    desktop.xdotool("mousemove 450 350 mousedown 1 mousemove 530 350 mousemove 620 350 mouseup 1");
    desktop.wait_for_title("Drag*");
    desktop.xdotool("key ctrl+z");
    desktop.wait_for_title("Drag");
    desktop.xdotool("key ctrl+y");
    desktop.wait_for_title("Drag*");
    assert_eq!(Map::load(&path).unwrap(), flat);
    desktop.xdotool("key ctrl+s");
    desktop.wait_for_title("Drag");
    desktop.xdotool("key ctrl+q");
    desktop.wait_until("the editor to quit", |desktop| desktop.editor.0.try_wait().unwrap().is_some());
    assert!(desktop.editor.0.wait().unwrap().success());

    let saved = Map::load(&path).unwrap();
    let level = |at| saved.get(&layers::LEVEL, at).unwrap();
    let raised: Vec<Vertex> =
        saved.layout().sites(Lattice::Vertices).sites().filter(|&at| level(at) != Level(2)).collect();
    assert!(
        raised.iter().all(|&at| level(at) == Level(3) && level(Vertex::new(at.x, 48 - at.z)) == Level(3))
    );
    let longest_row = (0..=48).map(|z| raised.iter().filter(|at| at.z == z).count()).max().unwrap();
    assert!(
        (20..35).contains(&longest_row),
        "the plateau should be as long as the drag, not {longest_row} vertices"
    );
    assert!(raised.iter().all(|at| (at.z - 24).abs() > 3), "nothing was drawn in the middle of the view");
}

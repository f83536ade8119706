//! `diff` and `merge`, by hand and through git.

use std::path::Path;
use std::process::Command;

use highground::prelude::*;
use serde_json::{Value, json};

use crate::Folder;

const WEST: &str = r#"{"tool":"cliff.raise","at":[10,10],"brush":{"radius":4.5}}"#;
const EAST: &str = r#"{"tool":"marker.start","at":[50,50]}"#;
const WEST_AGAIN: &str = r#"{"tool":"cliff.raise","at":[10,10],"brush":{"radius":2.5},"invert":true}"#;

impl Folder {
    fn apply_lines(&self, arguments: &str, lines: &[&str]) {
        assert!(self.run(&format!("apply {arguments}"), &lines.join("\n")).status.success());
    }

    fn outcome(&self, line: &str) -> (Option<i32>, String) {
        let output = self.run(line, "");
        (output.status.code(), String::from_utf8(output.stdout).unwrap())
    }

    fn map(&self, name: &str) -> Map {
        Map::load(self.path(name)).unwrap()
    }

    /// With the program under test on its path, and none of the user's git settings.
    fn shell(&self, line: &str) -> (bool, String) {
        let programs = Path::new(env!("CARGO_BIN_EXE_highground")).parent().unwrap();
        let output = Command::new("sh")
            .args(["-c", &format!("exec 2>&1; {line}")])
            .current_dir(&self.0)
            .env_clear()
            .env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()))
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .output()
            .unwrap();
        (output.status.success(), String::from_utf8(output.stdout).unwrap())
    }

    fn git(&self, arguments: &str) -> String {
        let (is_done, output) = self.shell(&format!("git {arguments}"));
        assert!(is_done, "git {arguments}: {output}");
        output
    }
}

#[test]
fn diff_tells_layer_and_place_in_words_json_and_a_picture() {
    let folder = Folder::with_a_map();
    folder.apply_lines("a.rtsmap - -o b.rtsmap", &[WEST, EAST]);
    assert_eq!(folder.outcome("diff a.rtsmap a.rtsmap"), (Some(0), "the maps are the same\n".into()));
    let words = "level: 21 vertices from 6,6 to 14,14
ground weights: 407 texels from 3.8,3.8 to 16.8,16.8
cliff edges: 407 texels from 3.8,3.8 to 16.8,16.8
starts: player 1 added at 50,50
";
    assert_eq!(folder.outcome("diff a.rtsmap b.rtsmap"), (Some(1), words.into()));

    let (code, text) = folder.outcome("diff a.rtsmap b.rtsmap -o d.png --pixels 128 --json");
    let report: Value = serde_json::from_str(&text).unwrap();
    let level = json!({"layer": "level", "count": 21, "min": [6.0, 6.0], "max": [14.0, 14.0], "objects": [], "message": words.lines().next()});
    assert_eq!((code, &report["same"], &report["differences"][0]), (Some(1), &json!(false), &level));
    let picture = image::open(folder.path("d.png")).unwrap().to_rgb8();
    assert!(picture.get_pixel(21, 21)[0] > 150 && picture.get_pixel(100, 21)[0] < 100);

    assert!(folder.refusal("diff a.rtsmap b.rtsmap -o d.png").contains("--force"));
    assert!(folder.refusal("diff a.rtsmap b.rtsmap -o d.jpg").contains(".png"));
    assert!(folder.refusal("diff a.rtsmap d.png").starts_with("d.png: "));
}

#[test]
fn a_conflict_names_its_place_and_writes_nothing_until_a_side_is_preferred() {
    let folder = Folder::with_a_map();
    folder.apply_lines("a.rtsmap - -o ours.rtsmap", &[WEST]);
    folder.apply_lines("a.rtsmap - -o theirs.rtsmap", &[WEST_AGAIN, EAST]);
    let (line, before) = ("merge a.rtsmap ours.rtsmap theirs.rtsmap -o out.rtsmap", folder.files());
    let (code, text) = folder.outcome(line);
    assert_eq!(
        (code, text.lines().next()),
        (Some(1), Some("conflict in level: 5 vertices from 8,8 to 12,12"))
    );
    assert!(folder.files() == before);

    for (side, level) in [("ours", 3), ("theirs", 1)] {
        assert_eq!(folder.json(&format!("{line} --prefer {side} --force"))["conflicts"][0]["count"], 5);
        let merged = folder.map("out.rtsmap");
        let levels = [5, 3].map(|x| merged.get(&layers::LEVEL, Vertex { x, z: 5 }).unwrap().0);
        assert_eq!((levels, merged.objects().len()), ([level, 3], 1));
    }
    assert!(folder.refusal(line).contains("--force"));
}

#[cfg(unix)]
#[test]
fn git_merges_and_compares_two_branches_with_the_manual_s_lines() {
    let folder = Folder::with_a_map();
    folder.git("init -qb main && git config user.name Test && git config user.email test@example.org");
    let manual = include_str!("../../../../docs/sharing.md").lines();
    let is_setting = |line: &&str| line.starts_with("echo '*.rtsmap") || line.starts_with("git config");
    let lines = Vec::from_iter(manual.clone().filter(is_setting));
    assert!(lines.len() == 3 && folder.shell(&lines.join("\n")).0);
    folder.apply_lines("a.rtsmap - -o both.map", &[WEST, EAST]);
    folder.git("add a.rtsmap .gitattributes && git commit -qm Flat");
    for (branch, line) in [("west", WEST), ("east", EAST), ("clash", WEST_AGAIN)] {
        folder.git(&format!("switch -qc {branch} main"));
        folder.apply_lines("a.rtsmap -", &[line]);
        folder.git("commit -qam Edit");
    }
    assert_eq!(
        folder.git("diff main east"),
        "diff --highground a.rtsmap\n  starts: player 1 added at 50,50\n"
    );
    assert!(folder.git("show --ext-diff main").contains("the map is new"));

    folder.git("switch -q west && git merge -qm Both east");
    assert_eq!(folder.map("a.rtsmap"), folder.map("both.map"));

    let (is_merged, output) = folder.shell("git merge clash");
    assert!(!is_merged && output.contains("conflict in level: 5 vertices from 8,8 to 12,12"), "{output}");
    assert_eq!(folder.map("a.rtsmap"), folder.map("both.map"));
    assert!(folder.git("status --short").contains("UU a.rtsmap"));
    let settling = manual.clone().find(|line| line.starts_with("git -c"));
    assert!(folder.shell(&settling.unwrap().replace("valley", "a")).0);
    let settled = folder.map("a.rtsmap");
    assert_eq!((settled.surface().level([10.0, 10.0]), settled.objects().len()), (Some(Level(1)), 1));
}

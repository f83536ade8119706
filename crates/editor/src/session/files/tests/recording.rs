use highground::map::Seed;

use super::*;

/// What `highground apply` does, with the script's tools in order.
pub(super) fn replay(home: &Home, start: &str, script: &str) -> (Vec<u8>, Vec<String>) {
    let mut document = Document::new(load(&home.path(start)));
    let script = Script::parse_in(fs::read(home.path(script)).unwrap(), home.path("")).unwrap();
    script.run(&mut document).unwrap();
    (document.map().to_bytes(), script.actions().map(|action| action.tool.clone()).collect())
}

#[test]
fn a_recording_replays_to_the_same_bytes() {
    let home = Home::new();
    let mut editor = home.start();
    raise(&mut editor, [12.0, 12.0]);
    editor.key("F9").key("Ctrl+Z").key("Ctrl+Y");
    editor.session.palette.symmetry = Symmetry::Rotate2;
    editor.choose("height.raise").drag(&[[30.0, 10.0], [40.0, 14.0], [50.0, 10.0]]);
    editor.choose("tree.place").drag(&[[10.0, 34.0], [20.0, 40.0]]).key("Ctrl+Z").key("Ctrl+Y");
    let (_, tree) = editor.map().objects().iter().next().unwrap();
    let mut tree = tree.clone();
    tree.position = [32.0, 32.0].into();
    editor.session.edit("By hand", |map| map.add_object(Seed::new(1), tree).map(drop));
    editor.session.apply(Action::new("map.noise").seed(7));
    assert!(editor.settle().shows("Recording · 8 steps"));
    editor.key("F9").click("Save script…").pick_file(home.path("hills.jsonl"));
    assert!(editor.shows("starts from hills.start.rtsmap") && !editor.shows("Recording"));

    let (bytes, tools) = replay(&home, "hills.start.rtsmap", "hills.jsonl");
    assert!(bytes == editor.map().to_bytes());
    let patch = "map.patch";
    assert_eq!(tools, [patch, patch, "height.raise", "tree.place", "undo", "redo", patch, "map.noise"]);
    let text = fs::read_to_string(home.path("hills.jsonl")).unwrap();
    assert!(text.starts_with("# To replay: highground apply hills.start.rtsmap hills.jsonl -o "));
    assert!(text.contains("\n{\"tool\":\"undo\"}\n"));
}

#[test]
fn any_walk_through_the_history_replays() {
    for walk in ["rzzzyyy", "zrzzyzy", "yzzzyrz", "zzrrzzzyyyr", "yrzzzzyyyy"] {
        let home = Home::new();
        let mut editor = home.start();
        let mut spots = (1..).map(|step| [8.0 * f64::from(step), 30.0]);
        for (index, key) in format!("rrrz{walk}").chars().enumerate() {
            if index == 4 {
                editor.session.start_recording();
            }
            match key {
                'z' => editor.session.undo(),
                'y' => editor.session.redo(),
                _ => editor.session.apply(Action::new("height.raise").at(spots.next().unwrap())),
            }
            editor.session.wait_for_all();
        }
        editor.key("F9").key("Enter").pick_file(home.path("a.jsonl"));
        assert!(replay(&home, "a.start.rtsmap", "a.jsonl").0 == editor.map().to_bytes(), "{walk}");
    }
}

#[test]
fn a_recording_goes_on_until_it_is_saved_or_discarded() {
    let home = Home::new();
    let mut editor = home.start();
    assert!(editor.key("F9").key("F9").shows("Nothing was recorded"));
    raise(editor.key("F9"), [20.0, 20.0]);
    editor.click("Recording · 1 step").click("Save script…").key("Esc");
    editor.key("F9").key("Enter").pick_file(home.path("nowhere/a.jsonl"));
    assert!(editor.shows("there is no folder"));
    raise(editor.click("Keep recording"), [40.0, 40.0]);

    fs::write(home.path("a.start.rtsmap"), "someone's work").unwrap();
    editor.key("Ctrl+Q").click("Save script…").pick_file(home.path("a.jsonl"));
    assert!(editor.shows("Save your changes?"));
    assert!(replay(&home, "a.start-2.rtsmap", "a.jsonl").0 == editor.map().to_bytes());
    assert_eq!(fs::read(home.path("a.start.rtsmap")).unwrap(), b"someone's work");
}

#[test]
fn a_script_runs_as_one_step_or_not_at_all() {
    let home = Home::new();
    let (mut editor, path) = (home.start(), home.path("two.jsonl"));
    let lines = r#"{"tool":"cliff.raise","at":[20,20]}
                   {"tool":"stamp.copy","at":[[10,10],[30,30]],"stamp":"hill.rtsstamp"}
                   {"tool":"cliff.raise","at":[44,44]}"#;
    fs::write(&path, format!("{lines}\n{{\"tool\":\"clif.raise\"}}")).unwrap();
    assert!(editor.run("script.run").pick_file(&path).shows("two.jsonl: line 4: unknown tool"));
    assert!(editor.click("OK").map() == &flat() && !home.path("hill.rtsstamp").exists());

    fs::write(&path, lines).unwrap();
    assert!(editor.run("script.run").pick_file(&path).shows("Ran 3 actions from two.jsonl"));
    assert_eq!(editor.map().surface().level([44.0, 44.0]), Some(Level(3)));
    assert_eq!((load(&home.path("hill.rtsstamp")).layout().width, home.journals().len()), (10, 1));
    assert_eq!(editor.key("Ctrl+Z").map(), &flat());
    assert!(editor.run("script.run").pick_file(&path).shows("Replace these stamps?"));
}

//! Scripts that name files or take a while, and the page that lists their tools.

use crate::Folder;

#[test]
fn the_manual_s_page_of_tools_is_current() {
    let page = Folder::with_a_map().run("tools --markdown", "").stdout;
    let is_current =
        String::from_utf8(page).unwrap() == include_str!("../../../../docs/tools.md").replace('\r', "");
    assert!(is_current, "run: cargo run -p highground-cli -- tools --markdown > docs/tools.md");
}

const COPY: &str = r#"{"tool":"cliff.raise","at":[12,12]}
{"tool":"stamp.copy","at":[[0,0],[24,24]],"stamp":"camp.rtsstamp"}
"#;

#[test]
fn a_stamp_goes_to_a_file_beside_the_script_and_from_there_into_another_map() {
    let folder = Folder::with_a_map();
    std::fs::create_dir(folder.path("kit")).unwrap();
    let other = r#"{"tool":"stamp.copy","at":[[40,0],[64,24]]}"#;
    folder.write(
        "kit/copy.jsonl",
        format!(r#"{COPY}{other} {{"tool":"stamp.place","at":[50,50],"stamp":"./camp.rtsstamp"}}"#),
    );
    folder.json("apply a.rtsmap kit/copy.jsonl");
    assert_eq!(folder.json("probe a.rtsmap 50,50")[0]["level"], 3);

    folder.json("new b.rtsmap");
    folder.write("place.jsonl", r#"{"tool":"stamp.place","at":[100,90],"Stamp":"kit\\camp.rtsstamp"}"#);
    folder.json("apply b.rtsmap place.jsonl");
    assert_eq!(folder.json("probe b.rtsmap 100,90")[0]["level"], 3);
}

#[test]
fn a_stamp_file_is_written_only_if_all_is_well_and_replaced_only_by_force() {
    let folder = Folder::with_a_map();
    let refusal = |script: String| {
        folder.write("s.jsonl", script);
        folder.refusal("apply a.rtsmap s.jsonl")
    };
    assert!(refusal(format!(r#"{COPY}{{"tool":"cliff.set"}}"#)).contains("line 3"));
    assert_eq!(refusal(COPY.replace("camp", "none/camp")), "none/camp.rtsstamp: there is no folder none");
    assert_eq!(
        refusal(COPY.replace("camp.rtsstamp", "a.rtsmap")),
        "s.jsonl: line 2: a.rtsmap: a stamp's name must end in .rtsstamp"
    );
    folder.write("camp.rtsstamp", "someone's work");
    assert_eq!(refusal(COPY.into()), "camp.rtsstamp: it exists already; replace it with --force");
    assert!(
        refusal(r#"{"tool":"stamp.place","at":[9,9],"stamp":"camp.rtsstamp"}"#.into())
            .starts_with("s.jsonl: line 1: camp.rtsstamp: ")
    );
    folder.write("s.jsonl", COPY);
    folder.json("apply a.rtsmap s.jsonl --force");
    assert_eq!(folder.json("info camp.rtsstamp")["width"], 12);
}

#[test]
fn a_script_names_a_picture_for_its_brush() {
    let folder = Folder::with_a_map();
    folder.write(
        "s.jsonl",
        r#"{"tool":"cliff.raise","at":[32,32],"brush":{"radius":20},"brush_image":"half.png"}"#,
    );
    assert!(folder.refusal("apply a.rtsmap s.jsonl").starts_with("s.jsonl: line 1: half.png: "));
    image::GrayImage::from_fn(8, 8, |x, _| [if x < 4 { 255 } else { 0 }].into())
        .save(folder.path("half.png"))
        .unwrap();
    folder.json("apply a.rtsmap s.jsonl");
    let levels = folder.json("probe a.rtsmap 14,14 44,32");
    assert_eq!([&levels[0]["level"], &levels[1]["level"]], [3, 2]);
}

/// `script`, from util-linux, gives the command a terminal.
#[cfg(target_os = "linux")]
#[test]
fn a_heavy_action_shows_a_bar_on_a_terminal_and_ctrl_c_leaves_the_map_untouched() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    let folder = Folder::with_a_map();
    folder.json("new big.rtsmap --size 2048x2048");
    folder
        .write("s.jsonl", r#"{"tool":"map.noise"} {"tool":"map.erode","settings":{"rain":16,"steps":256}}"#);
    let before = folder.files();
    // Tests that run in the background inherit an ignored Ctrl-C.
    let mut terminal = Command::new("script")
        .args([
            "-qec",
            r#"exec env --default-signal=INT "$HIGHGROUND" apply big.rtsmap s.jsonl"#,
            "/dev/null",
        ])
        .envs([("HIGHGROUND", env!("CARGO_BIN_EXE_highground")), ("SHELL", "/bin/sh"), ("TERM", "xterm")])
        .current_dir(&folder.0)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut screen, mut shown) = (BufReader::new(terminal.stdout.take().unwrap()), Vec::new());
    screen.read_until(b'%', &mut shown).unwrap();
    assert!(shown.ends_with(b"%"), "{}", String::from_utf8_lossy(&shown));
    terminal.stdin.as_mut().unwrap().write_all(b"\x03").unwrap();
    assert!(!terminal.wait().unwrap().success());
    assert!(folder.files() == before);
}

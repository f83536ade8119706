use crate::Folder;

#[test]
fn a_truncated_damaged_or_foreign_map_gives_one_error_in_every_command() {
    let folder = Folder::with_a_map();
    folder.write("script.jsonl", r#"{"tool":"cliff.raise","at":[[9,9]]}"#);
    folder.json("apply a.rtsmap script.jsonl");
    let whole = std::fs::read(folder.path("a.rtsmap")).unwrap();
    let mut damaged = whole.clone();
    damaged[whole.len() - 30] ^= 0x40;
    let cases = [
        (&whole[..whole.len() - 30], "cannot read section CUST at byte", "it is cut short by 6 bytes"),
        (&whole[..20], "cannot read the header", "cut short"),
        (&damaged, "cannot read section CUST at byte", "it is damaged: its checksum is wrong"),
        (b"PK\x03\x04 an archive", "not a Highground map", "RTSMAP"),
        (b"", "not a Highground map", "RTSMAP"),
    ];
    for (bytes, place, cause) in cases {
        folder.write("bad.rtsmap", bytes);
        for command in [
            "info {}",
            "apply {} script.jsonl",
            "probe {} 1,1",
            "path {} --from 1,1 --to 2,2",
            "export {} --as arrays -o out",
            "sight {} --from 1,1 --range 9",
            "check {} --fix",
            "analyze {}",
            "generate out --from {}",
            "diff a.rtsmap {}",
            "merge a.rtsmap a.rtsmap {} -o out",
        ] {
            let error = folder.refusal(&command.replace("{}", "bad.rtsmap"));
            assert!(error.starts_with(&format!("bad.rtsmap: {place}")) && error.contains(cause), "{error}");
        }
    }
}

#[test]
fn no_answer_rests_on_a_tile_that_was_written_wrongly() {
    let folder = Folder::with_a_map();
    let whole = std::fs::read(folder.path("a.rtsmap")).unwrap();
    let (sections, end) = whole.split_at(whole.len() - 20);
    // The north-west tile, all at level 99.
    let levels = [&b"LEVL\0\0\0\0"[..], &11u64.to_le_bytes(), &[0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 99]].concat();
    folder.write("bad.rtsmap", [sections, &levels, &crc32fast::hash(&levels).to_le_bytes(), end].concat());
    for command in [
        "info bad.rtsmap",
        "probe bad.rtsmap 1,1",
        "path bad.rtsmap --from 1,1 --to 9,9",
        "sight bad.rtsmap --from 1,1 --range 9",
        "sight bad.rtsmap --from 1,1 --range 9 -o view.png",
    ] {
        let expected = "bad.rtsmap: cannot read section LEVL, tile 0,0: the cliff level is 99";
        assert!(folder.refusal(command).starts_with(expected), "{command}");
    }
    assert!(!folder.path("view.png").exists());
}

#[test]
fn a_wrong_script_changes_nothing() {
    let folder = Folder::with_a_map();
    folder.write(
        "s.jsonl",
        "{\"tool\":\"cliff.ramp\",\"at\":[[9,9]]}\n{\"tool\":\"hieght.raise\",\"at\":[[9,9]]}",
    );
    for output in ["", " -o b.rtsmap"] {
        let expected = r#"s.jsonl: line 2: unknown tool "hieght.raise"; the nearest is "height.raise""#;
        assert_eq!(folder.refusal(&format!("apply a.rtsmap s.jsonl{output}")), expected);
    }
    assert!(folder.refusal("apply a.rtsmap a.rtsmap").starts_with("a.rtsmap: line "));
}

#[test]
fn an_existing_output_needs_force() {
    let folder = Folder::with_a_map();
    folder.write("empty.jsonl", "");
    folder.json("export a.rtsmap --as heightmap -o h.png");
    for command in
        ["new", "apply a.rtsmap empty.jsonl -o", "import h.png -o", "export a.rtsmap --as minimap -o"]
    {
        folder.write("taken.png", "precious");
        assert_eq!(
            folder.refusal(&format!("{command} taken.png")),
            "taken.png: it exists already; replace it with --force"
        );
        folder.json(&format!("{command} taken.png --force"));
    }
}

#[test]
fn other_refusals_name_the_file_and_the_cause() {
    let folder = Folder::with_a_map();
    folder.json("export a.rtsmap --as minimap -o m.png");
    folder.write("cut.png", &std::fs::read(folder.path("m.png")).unwrap()[..200]);
    folder.write("words.png", "not a picture");
    folder.write("words.txt", "1,1\n2,two");
    folder.write("unclear.txt", "1,234;2");
    folder.write("sheet.txt", "#N/A,1\n2,2");
    let cases = [
        ("probe a.rtsmap --points sheet.txt", r##"sheet.txt: line 1: "#N/A" is not a number"##),
        (
            "new b.rtsmap --size 4097x8",
            "b.rtsmap: the width is 4097 cells, outside the limit of 2 to 4096 cells",
        ),
        ("new b.rtsmap --cell 0.1", "b.rtsmap: the cell size is 0.1 m, outside the limit of 0.25 to 64 m"),
        ("new b.rtsmap --tileset sumer", r#"b.rtsmap: unknown tileset "sumer"; the nearest is "summer""#),
        ("new gone/b.rtsmap", "gone/b.rtsmap: there is no folder gone"),
        ("info gone.rtsmap", "gone.rtsmap: "),
        ("probe a.rtsmap 65,1", "a.rtsmap: 65,1 is off the map, which runs from 0,0 to 64,64"),
        ("probe a.rtsmap 1,1 -3,1 --json", "a.rtsmap: -3,1 is off the map"),
        ("probe a.rtsmap --points words.txt", r#"words.txt: line 2: "two" is not a number"#),
        ("probe a.rtsmap --points unclear.txt", r#"unclear.txt: line 1: "1,234" could be two numbers"#),
        ("import cut.png -o b.rtsmap", "cut.png: this PNG is damaged or cut short"),
        ("import words.png -o b.rtsmap", "words.png: this is not a PNG picture"),
        (
            "import m.png -o b.rtsmap --height-range 0,16001",
            "m.png: the height range 0,16001 is outside the limit of ±16000 m",
        ),
        ("export a.rtsmap --as heightmap -o h.gif", "h.gif: a heightmap's name must end in .png, .tif"),
    ];
    for (command, expected) in cases {
        let error = folder.refusal(command);
        assert!(error.starts_with(expected), "{command}: {error}");
    }
}

#[test]
fn wrong_usage_exits_with_2_and_a_failed_search_with_0() {
    let folder = Folder::with_a_map();
    for command in [
        "frobnicate",
        "new",
        "new b.rtsmap --size big",
        "probe a.rtsmap",
        "probe a.rtsmap 1,NaN",
        "path a.rtsmap --from 1,1",
    ] {
        assert_eq!(folder.run(command, "").status.code(), Some(2), "{command}");
    }
    assert_eq!(folder.json("path a.rtsmap --from -1,1 --to 2,2")["status"], "invalid_start");
    assert_eq!(folder.json("path a.rtsmap --from 1,1 --to 99,2 --no-partial")["status"], "no_path");
}

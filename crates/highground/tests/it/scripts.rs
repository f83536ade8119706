use std::collections::BTreeSet;
use std::path::Path;

use highground::edit::Registry;
use highground::prelude::*;
use schemars::generate::SchemaSettings;
use serde_json::Value;

use crate::text_maps::{flat, scripted};

const CLEAN: &str = r#"{"tool":"cliff.raise","at":[[10,10]],"brush":{"shape":"square"},"symmetry":"rotate2"}
{"tool":"paint.layer","at":[[10,10]],"settings":{"layer":"sand"}}"#;

fn run(script: impl AsRef<[u8]>) -> Result<Map, String> {
    let mut document = Document::new(flat(32, 32));
    let result = Script::parse(script).and_then(|script| script.run(&mut document));
    if result.is_err() {
        assert_eq!((document.map(), document.undo_name()), (&flat(32, 32), None));
    }
    result.map(|_| document.map().clone()).map_err(|error| error.to_string())
}

#[test]
fn a_script_as_people_save_it_gives_the_same_map() {
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{CLEAN}").encode_utf16().flat_map(bytes).collect();
    let variants: [Vec<u8>; 9] = [
        format!("\u{feff}{CLEAN}\n").into(),
        CLEAN.replace('\n', "\r\n\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.to_uppercase().into(),
        format!("# A plateau\n  // and sand\n{CLEAN}").into(),
        format!("[\n{}\n]", CLEAN.replace('\n', ",")).into(),
        CLEAN.replace(",\"", ",\n  \"").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for variant in variants {
        assert_eq!(run(&variant), Ok(scripted(CLEAN)), "{}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn a_wrong_line_is_named_with_its_cause_and_nothing_is_done() {
    let cases = [
        (r#"{"tool":"clif.raise"}"#, r#"unknown tool "clif.raise"; the nearest is "cliff.raise""#),
        (r#"{"tool":"cliff.set","brsh":{}}"#, r#"unknown key "brsh"; the nearest is "brush""#),
        (
            r#"{"tool":"cliff.set","brush":{"raduis":2}}"#,
            r#"unknown brush key "raduis"; the nearest is "radius""#,
        ),
        (
            r#"{"tool":"cliff.set","settings":{"levl":2}}"#,
            r#"unknown setting "levl"; the nearest is "level""#,
        ),
        (r#"{"tool":"water.erase","settings":{"level":2}}"#, r#"unknown setting "level"; there are none"#),
        (
            r#"{"tool":"cliff.set","symmetry":"mirror_x"}"#,
            r#"unknown symmetry "mirror_x"; the nearest is "mirror-x""#,
        ),
        (
            r#"{"tool":"paint.layer","at":[1,1],"settings":{"layer":"drit"}}"#,
            r#"unknown layer "drit"; the nearest is "dirt""#,
        ),
        (
            r#"{"tool":"tree.place","at":[1,1],"settings":{"prototypes":["oka"]}}"#,
            r#"unknown tree "oka"; the nearest is "oak""#,
        ),
        (
            r#"{"tool":"paint.layer","settings":{"layer":16}}"#,
            "settings.layer is 16; it must be from 0 to 15",
        ),
        (r#"{"tool":"cliff.set","brush":{"strength":1.5}}"#, "brush.strength is 1.5; it must be from 0 to 1"),
        (r#"{"tool":"cliff.set","brush":{"radius":"8"}}"#, r#"brush.radius must be a number, not "8""#),
        (
            r#"{"tool":"cliff.set","at":[1,1],"settings":{"level":16}}"#,
            "settings.level is 16; on this map it must be from 0 to 15",
        ),
        (r#"{"tool":"cliff.set","at":[[1,2,3]]}"#, "at[0] must have 2 entries, not 3"),
        (r#"{"tool":"cliff.set","at":[900,1]}"#, "the point 900,1 is far off the map, which is 64 by 64 m"),
        (r#"{"tool":"cliff.set"}"#, r#"cliff.set needs a point, as in "at": [[40, 40]]"#),
        (r#"{"at":[1,1]}"#, r#"an action needs the key "tool""#),
        (r#"{"tool":"undo","tool":"redo"}"#, r#"the key "tool" comes twice"#),
        (r#"{"tool":"undo""#, "this is not valid JSON: a bracket, brace or quote is not closed"),
        (r#"{tool: "undo"}"#, "this is not valid JSON: key must be a string at column 2"),
        ("42", "an action must be an object in { }, not 42"),
    ];
    for (line, cause) in cases {
        assert_eq!(run(format!("{CLEAN}\n\n{line}\n{CLEAN}")), Err(format!("line 4: {cause}")));
    }
    assert_eq!(run(b"\n\xff\xd8"), Err("line 2: this is not text; save the script as UTF-8".into()));
}

#[test]
fn undo_and_redo_are_actions() {
    let first_line = CLEAN.lines().next().unwrap();
    assert_eq!(
        scripted(&format!(r#"{CLEAN} {{"tool":"undo"}} {{"tool":"undo"}} {{"tool":"redo"}}"#)),
        scripted(first_line)
    );
}

/// The same actions must give the same bytes on every platform. When a tool is changed on purpose, so is this.
#[test]
fn the_demo_script_always_gives_the_same_bytes() {
    let script = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../demo/twin-fords.jsonl")).unwrap();
    let mut layout = Layout::new(96, 96);
    layout.level_height = 2.5.into();
    let mut document = Document::new(Map::new(layout).unwrap());
    let notes = Script::parse(script).unwrap().run(&mut document).unwrap();
    assert!(notes.iter().all(|at| !at.note.is_warning), "{notes:?}");
    let starts: Vec<_> = document.map().objects().starts().map(|(_, _, start)| start.position).collect();
    assert!(Pathing::new(document.map(), ContentPack::builtin()).are_connected(starts[0], starts[1]));
    // A CRC of data that ends in its own CRC is a constant, so this hashes in another way.
    let hash = document
        .map()
        .to_bytes()
        .into_iter()
        .fold(highground::map::Seed::new(0), highground::map::Seed::with);
    assert_eq!(hash.bits(), 12_285_285_675_077_184_683);
}

/// What the first release read. Later ones only add lines to it.
const EVERY_FORM: &str = include_str!("../fixtures/script-1.jsonl");

#[test]
fn a_script_of_the_first_release_still_runs() {
    let (folder, mut document) = (tempfile::tempdir().unwrap(), Document::new(flat(64, 64)));
    Script::parse_in(EVERY_FORM, folder.path()).unwrap().run(&mut document).unwrap();
    let map = document.map();
    assert_eq!((map.info().name.as_str(), map.custom_section(*b"XGAM")), ("Everything", Some(&b"kept"[..])));
    assert_eq!(map.objects().starts().count(), 2);
}

/// Each key of a schema as `path.key`, and each of its choices as `path.key=choice`.
fn offered(schema: &Value, path: &str, forms: &mut BTreeSet<String>) {
    forms.insert(path.into());
    let choices = schema["enum"].as_array().into_iter().flatten().chain([&schema["const"]]);
    forms.extend(choices.filter_map(Value::as_str).map(|choice| format!("{path}={choice}")));
    for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
        offered(inner, &format!("{path}.{key}"), forms);
    }
    let branches = ["oneOf", "anyOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten();
    branches.chain(schema.get("items")).for_each(|inner| offered(inner, path, forms));
}

/// The same of a value.
fn used(json: &Value, path: &str, forms: &mut BTreeSet<String>) {
    forms.insert(path.into());
    forms.extend(json.as_str().map(|choice| format!("{path}={choice}")));
    for (key, inner) in json.as_object().into_iter().flatten() {
        used(inner, &format!("{path}.{key}"), forms);
    }
    json.as_array().into_iter().flatten().for_each(|inner| used(inner, path, forms));
}

#[test]
fn that_script_has_every_tool_key_setting_and_choice() {
    let (mut due, mut present) = (BTreeSet::from(["undo".to_owned(), "redo".to_owned()]), BTreeSet::new());
    let inlined = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    offered(&inlined.into_generator().into_root_schema_for::<Action>().to_value(), "action", &mut due);
    Registry::default().tools().iter().for_each(|tool| offered(&tool.settings, tool.id, &mut due));
    for form in ["action.brush.shape=noise", "map.resize.anchor=center", "paint.auto.rules.noise_size"] {
        assert!(due.contains(form), "{form}");
    }
    for line in EVERY_FORM.lines().filter(|line| line.starts_with('{')) {
        let action: Value = serde_json::from_str(line).unwrap();
        used(&action, "action", &mut present);
        used(&action["settings"], action["tool"].as_str().unwrap(), &mut present);
    }
    let lacking = Vec::from_iter(due.difference(&present));
    assert!(lacking.is_empty(), "add lines to fixtures/script-1.jsonl for {lacking:?}");
}

#[test]
fn every_json_block_of_the_manual_runs() {
    let (folder, mut count) = (tempfile::tempdir().unwrap(), 0);
    let files = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs")).unwrap();
    let paths = files.map(|file| file.unwrap().path());
    for page in paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")) {
        for rest in std::fs::read_to_string(&page).unwrap().split("```json\n").skip(1) {
            let (block, _) = rest.split_once("```").unwrap();
            let mut document = Document::new(flat(128, 128));
            let ran = Script::parse_in(block, folder.path()).and_then(|script| script.run(&mut document));
            assert!(ran.is_ok(), "{}: {ran:?}", page.display());
            count += 1;
        }
    }
    assert!(count >= 3, "only {count} blocks were found");
}

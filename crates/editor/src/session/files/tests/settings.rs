use serde_json::{Value, json};

use super::*;
use crate::commands::Command;
use crate::testing::assert_keeps;

impl Home {
    fn with_settings(text: impl AsRef<[u8]>) -> Self {
        let home = Self::new();
        fs::create_dir(home.path("config")).unwrap();
        fs::write(home.path("config/settings.json"), text).unwrap();
        home
    }

    fn settings(&self) -> Value {
        serde_json::from_slice(&fs::read(self.path("config/settings.json")).unwrap()).unwrap()
    }
}

#[test]
fn the_tool_its_settings_the_brush_and_the_layout_are_there_at_the_next_start() {
    let home = Home::new();
    let mut editor = home.open("Valley.rtsmap");
    assert_eq!(home.settings()["recent_maps"], json!([home.path("Valley.rtsmap")]), "written without a quit");
    editor.choose("paint.layer").key("]").session.settings.layout.shows_side = false;
    editor.session.palette.settings_mut().insert("layer".into(), "sand".into());
    editor.session.selection.handles.degrees = 45.0;
    let remembered = editor.key("Ctrl+Q").session.remembered();
    assert_eq!(home.start().session.remembered(), remembered);
}

#[test]
fn marks_line_ends_and_unknown_keys_do_no_harm_and_the_keys_stay() {
    let home = Home::with_settings(
        "\u{feff}{\r\n\"future\": [1],\r\n\"brush\": {\"radius\": 9, \"bristles\": 3},\r\n\
         \"tool_settings\": {\"paint.layer\": {\"weight\": 0.5, \"gloss\": 1}, \"game.creep\": {\"depth\": 2}}}\r\n",
    );
    let mut editor = home.start();
    assert!(editor.session.dialogs.is_empty() && editor.session.palette.brush.radius == 9.0);
    assert_eq!(json!(editor.choose("paint.layer").session.palette.settings_mut()), json!({"weight": 0.5}));
    editor.key("]").key("Ctrl+Q");
    let stored = home.settings();
    assert_eq!((&stored["future"], &stored["brush"]), (&json!([1]), &json!({"radius": 10.8, "bristles": 3})));
    assert_eq!(stored["tool_settings"]["game.creep"], json!({"depth": 2}));
}

#[test]
fn a_damaged_file_is_named_with_the_place_and_kept_aside() {
    let cases: [(&[u8], &str, &str); 4] = [
        (
            b"{\n  \"tool\": \"cliff.raise\"\n  \"keys\": {}\n}",
            "line 3, column 3: expected ','",
            "height.raise",
        ),
        (b"{\n\xff", "line 2: this is not text", "height.raise"),
        (br#"{"tool": "cliff.raise", "layout": 7}"#, "in \"layout\": invalid type", "cliff.raise"),
        (br#"{"tool": "cliff.raise", "brush": {"radius": -4}}"#, "in \"brush\": brush.radius", "cliff.raise"),
    ];
    for (text, cause, tool) in cases {
        let home = Home::with_settings(text);
        fs::write(home.path("config/settings.damaged.json"), "from last time").unwrap();
        let mut editor = home.start();
        assert!(editor.shows(&format!("config/settings.json: {cause}")), "{:?}", editor.texts);
        assert!(editor.shows("settings.damaged-2.json"));
        assert_eq!(editor.click("OK").session.palette.tool, tool);
        assert_eq!(fs::read(home.path("config/settings.damaged-2.json")).unwrap(), text);
        assert!(home.start().session.dialogs.is_empty(), "it is told once");
    }
}

#[test]
fn two_editors_do_not_undo_each_other_s_settings() {
    let home = Home::new();
    let (mut one, mut two) = (home.start(), home.start());
    one.key("]").key("Ctrl+Q");
    two.choose("cliff.raise").key("Ctrl+Q");
    let palette = &home.start().session.palette;
    assert_eq!((palette.brush.radius, palette.tool), (7.2, "cliff.raise"));
}

#[test]
fn settings_that_cannot_be_kept_are_no_reason_to_stop() {
    let home = Home::new();
    fs::write(home.path("config"), "a file in the folder's place").unwrap();
    let mut editor = home.start();
    assert!(editor.shows("settings.json: a file is where its folder should be"));
    raise(&mut editor, [20.0, 20.0]);
    assert!(editor.key("Ctrl+Q").click("Discard changes").session.wants_to_quit);
}

#[test]
fn the_offer_of_lost_work_waits_behind_the_news_of_damaged_settings() {
    let home = Home::new();
    let mut editor = home.open("Valley.rtsmap");
    let last = raise(&mut editor, [20.0, 20.0]);
    drop(editor);
    fs::write(home.path("config/settings.json"), "{,").unwrap();
    let mut editor = home.start();
    assert!(editor.shows("The settings file is damaged"));
    assert_eq!(editor.click("OK").click("Recover").map(), &last);
}

#[test]
fn the_settings_of_the_first_release_are_read_whole() {
    let text = include_str!("../../../../tests/fixtures/settings.json");
    let (home, mut session) = (Home::with_settings(text), Session::new(flat(), None));
    session.move_into(&home.path("config"), &home.path("state"));
    assert!(session.dialogs.is_empty() && session.message.is_none());
    assert_keeps(&json!(session.remembered()), &serde_json::from_str(text).unwrap());
    let keys = ["file.save", "view.top-down"].map(|id| Command::named(id).shortcuts(&session.settings).len());
    assert_eq!(keys, [2, 0]);
}

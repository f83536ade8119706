use std::fs;
use std::path::Path;

use bevy::ecs::entity::Entity;
use highground::edit::checks::{Finding, Fix, Severity, Survey};
use highground::prelude::{Action, Document, Map};

use super::rules::{FORBIDDEN_TOOL, LOCKED};
use crate::commands::Command;
use crate::options::Options;
use crate::session::files::Leave;
use crate::testing::{Editor, flat, made_by};

const DISPUTE: &str = "The game has changed the map";

/// An editor, and the map of its game's terrain.
struct Game {
    editor: Editor,
    map: Map,
    _home: tempfile::TempDir,
}

impl Game {
    fn new(map: Map, options: Options) -> Self {
        let home = tempfile::tempdir().unwrap();
        let mut session = Options { home: Some(home.path().into()), ..options }.game_s_session(map.clone());
        session.see_terrains(vec![(Entity::PLACEHOLDER, "Ground".into())]);
        let mut game = Self { editor: Editor::with(session), map, _home: home };
        game.then(|_| {});
        game
    }

    fn allowing(ids: &[&str]) -> Self {
        let allowed_tools = Some(ids.iter().map(|id| id.to_string()).collect());
        Self::new(wooded(), Options { allowed_tools, ..Options::default() })
    }

    /// The user does something, and the terrain and the editor follow each other.
    fn then(&mut self, act: impl FnOnce(&mut Editor)) -> &mut Self {
        act(&mut self.editor);
        for _ in 0..3 {
            self.editor.session.map_for_terrain(&self.map).into_iter().for_each(|map| self.map = map);
            self.editor.settle();
        }
        self
    }

    fn set_map(&mut self, map: Map) -> &mut Self {
        self.map = map;
        self.then(|_| {})
    }

    fn raise(&mut self, at: [f32; 2]) -> &mut Self {
        self.then(|editor| _ = editor.click_at(at))
    }

    fn save_to(&mut self, path: &Path) -> &mut Self {
        self.then(|editor| editor.session.save_to(path.into(), None))
    }
}

fn wooded() -> Map {
    made_by(32, [Action::new("tree.place").at([50.0, 50.0]).radius(6.0)])
}

fn with_crater(map: &Map, at: [f64; 2]) -> Map {
    let (mut document, mut crater) = (Document::new(map.clone()), Action::new("height.raise").at(at));
    crater.invert = true;
    assert!(document.apply(&crater).unwrap().changed);
    document.map().clone()
}

#[test]
fn a_change_by_the_game_is_a_step_and_none_of_the_user_s_unsaved_work() {
    let (mut game, cratered) = (Game::new(flat(), Options::default()), with_crater(&flat(), [40.0, 40.0]));
    let document = &game.set_map(cratered.clone()).editor.session.document;
    assert_eq!((document.map(), document.undo_name()), (&cratered, Some("Change by the game")));
    assert!(!document.has_unsaved_changes() && game.map == cratered);
}

#[test]
fn one_that_keeps_the_user_s_edits_asks_nothing_and_one_that_undoes_them_does() {
    let mut game = Game::new(flat(), Options::default());
    let once = with_crater(&game.raise([14.0, 14.0]).map, [44.0, 44.0]);
    let twice = with_crater(&once, [44.0, 44.0]);
    game.set_map(once).set_map(twice.clone());
    assert!(!game.editor.shows(DISPUTE) && game.editor.session.document.has_unsaved_changes());
    assert!(game.set_map(flat()).editor.shows(DISPUTE));
    assert_eq!((game.editor.map(), &game.map), (&twice, &flat()));
    assert_eq!(game.then(|editor| _ = editor.click("Take the game's")).editor.map(), &flat());
    assert_eq!(game.then(|editor| _ = editor.key("Ctrl+Z")).map, twice);
}

#[test]
fn saving_first_keeps_both() {
    let (mut game, folder) = (Game::new(flat(), Options::default()), tempfile::tempdir().unwrap());
    let (mine, path) = (game.raise([14.0, 14.0]).map.clone(), folder.path().join("mine.rtsmap"));
    game.set_map(wooded()).then(|editor| _ = editor.click("Save mine first").pick_file(&path));
    assert_eq!((Map::load(&path).unwrap(), game.editor.map(), &game.map), (mine, &wooded(), &wooded()));
    assert_eq!(game.editor.session.path(), None, "Save would put the game's map over the user's");
}

#[test]
fn a_preview_does_not_become_part_of_the_map_by_way_of_the_game() {
    let mut game = Game::new(flat(), Options::default());
    game.editor.session.preview = Some(wooded());
    let cratered = with_crater(&game.then(|_| {}).map, [14.0, 14.0]);
    assert_eq!(game.set_map(cratered).editor.map(), &with_crater(&flat(), [14.0, 14.0]));
}

#[test]
fn the_hot_reload_of_a_save_costs_no_later_edit_and_that_of_another_program_keeps_the_file() {
    let (mut game, folder) = (Game::new(flat(), Options::default()), tempfile::tempdir().unwrap());
    let path = folder.path().join("level.rtsmap");
    let later = game.raise([14.0, 14.0]).save_to(&path).raise([44.0, 44.0]).map.clone();
    game.set_map(Map::load(&path).unwrap());
    assert!(game.map == later && !game.editor.shows(DISPUTE));

    game.save_to(&path);
    fs::write(&path, wooded().to_bytes()).unwrap();
    game.set_map(wooded()).raise([14.0, 14.0]).then(|editor| _ = editor.key("Ctrl+S"));
    assert!(Map::load(&path).unwrap() == game.map && game.map != wooded());
}

#[test]
fn an_action_that_began_on_the_old_map_does_not_bring_that_back() {
    let mut game = Game::new(flat(), Options::default());
    game.editor.session.apply(Action::new("map.noise"));
    assert!(game.set_map(wooded()).editor.shows("is cancelled") && game.map == wooded());
}

#[test]
fn only_allowed_tools_are_listed_found_or_chosen() {
    let editor = &mut Game::allowing(&["Paint.Layer", "map.info"]).editor;
    assert!(editor.session.palette.tool == "paint.layer" && !editor.shows("Cliffs"));
    assert!(editor.key("2").shows("allows none") && editor.session.palette.tool == "paint.layer");
    assert!(!editor.key("Ctrl+P").write("finished r").shows("Finished ramp"));
    assert!(!editor.key("Esc").click("Map").shows("Resize…"));
}

#[test]
fn no_other_way_leads_past_the_list_or_the_lock() {
    let folder = tempfile::tempdir().unwrap();
    let (script, grid) = (folder.path().join("hill.jsonl"), folder.path().join("maze.map"));
    fs::write(&script, r#"{"tool":"HEIGHT.RAISE","at":[20,20]}"#).unwrap();
    fs::write(&grid, "type octile\nheight 4\nwidth 4\nmap\n....\n.@..\n....\n....\n").unwrap();
    let rename = Fix::new("Rename", |map| map.edit_info(|info| info.name = "Fixed".into()));
    let finding = Finding::new(Severity::Note, "name", "It needs a name.").with_fix(rename);
    type Way<'a> = &'a dyn Fn(&mut Editor);
    let ways: [(&str, Way); _] = [
        ("stroke", &|editor| {
            editor.session.palette.tool = "height.raise";
            editor.click_at([20.0, 20.0]);
        }),
        ("action", &|editor| editor.session.apply(Action::new("map.noise"))),
        ("delete", &|editor| _ = editor.key("Ctrl+A").key("Delete")),
        ("paste", &|editor| _ = editor.key("Ctrl+A").key("Ctrl+C").point_at([20.0, 20.0]).key("Ctrl+V")),
        ("fix", &|editor| editor.session.fix(&finding)),
        ("script", &|editor| editor.session.run_script(script.clone())),
        ("import", &|editor| editor.session.take_dropped_file(grid.clone())),
        ("pack", &|editor| {
            let place = tempfile::tempdir_in(folder.path()).unwrap().keep().join("own");
            editor.session.create_pack(
                place,
                crate::session::pack::creating::Start::Extension,
                Default::default(),
            )
        }),
    ];
    for (name, way) in ways {
        let (mut free, mut locked) =
            (Game::new(wooded(), Options::default()), Game::new(wooded(), Options::default()));
        locked.editor.session.set_locked(true);
        assert_ne!(free.then(way).map, wooded(), "{name}");
        for game in [&mut Game::allowing(&["paint.layer"]), &mut locked] {
            assert_eq!(game.then(way).editor.map(), &wooded(), "{name}");
            assert!(
                ["allow", LOCKED, FORBIDDEN_TOOL].iter().any(|reason| game.editor.shows(reason)),
                "{name}"
            );
        }
    }
}

#[test]
fn a_locked_map_is_not_replaced_or_previewed_over() {
    let mut game = Game::new(flat(), Options::default());
    game.then(|editor| editor.session.open_map_action("map.noise"));
    assert_ne!(game.map, flat());
    game.then(|editor| editor.session.set_locked(true))
        .then(|editor| editor.session.leave(Leave::New(wooded().into())));
    assert_eq!((game.editor.map(), &game.map), (&flat(), &flat()));
}

#[test]
fn an_unknown_id_is_reported_and_the_rest_of_the_list_counts() {
    let editor = &mut Game::allowing(&["height.rise", "paint.layer"]).editor;
    assert!(editor.shows("does not exist") && editor.shows("height.rise"));
    assert_eq!(editor.click("OK").session.palette.tool, "paint.layer");
}

#[test]
fn a_game_s_check_is_listed_and_fixed_with_the_rest() {
    let mut options = Options::default();
    options.checks.register(|survey: &Survey| {
        let sign = Fix::new("Sign it", |map| map.edit_info(|info| info.author = "Us".into()));
        let finding = Finding::new(Severity::Warning, "unsigned", "Nobody has signed it.").with_fix(sign);
        Vec::from_iter(survey.map().info().author.is_empty().then_some(finding))
    });
    let mut game = Game::new(flat(), options);
    assert!(game.editor.shows("Nobody has signed it"));
    game.then(|editor| _ = editor.run("map.fix-all").key("Enter"));
    assert!(game.map.info().author == "Us" && !game.editor.shows("Nobody has signed it"));
}

#[test]
fn the_browser_and_both_dialogs_start_in_the_game_s_folder() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("levels");
    let mut game = Game::new(flat(), Options { maps_folder: Some(folder.clone()), ..Options::default() });
    game.editor.session.settings.maps_folder = Some(root.path().into());
    game.save_to(&root.path().join("elsewhere.rtsmap"));
    game.editor.key("Ctrl+Shift+S").write("first").key("Enter");
    assert!(folder.join("first.rtsmap").exists());
    game.save_to(&root.path().join("elsewhere.rtsmap"));
    assert!(game.editor.key("Ctrl+O").shows("first.rtsmap"));
    assert_eq!(game.editor.key("Esc").key("Ctrl+M").session.maps.browser.own.len(), 1);
    assert!(game.editor.shows("levels") && !Command::named("file.quit").is_offered(&game.editor.session));
}

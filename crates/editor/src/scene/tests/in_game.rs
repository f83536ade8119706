use bevy::input::ButtonState;
use bevy::prelude::*;
use bevy::render::error_handler::RenderErrorHandler;
use bevy::window::{CursorOptions, WindowCloseRequested};
use bevy::winit::WinitSettings;
use bevy_egui::{EguiContext, EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};
use bevy_highground::{FogOfWar, GroundMarks, Overlay, RtsCamera, Terrain};
use highground::prelude::Team;

use super::{Game, hut, wooded};
use crate::session::selection::kinds::Kind;
use crate::{EditorPlugin, editor_is_shown};

const MEADOW: [f32; 3] = [24.0, 4.0, 24.0];

fn game() -> Game {
    Game::running(EditorPlugin::in_game())
}

fn fidget(game: &mut Game) {
    game.click_at(MEADOW)
        .key(KeyCode::KeyG)
        .key(KeyCode::F5)
        .tap(&[KeyCode::ControlLeft, KeyCode::KeyZ])
        .settle();
}

#[test]
fn until_it_is_first_shown_it_has_no_session_files_camera_or_egui() {
    let mut game = game();
    let entities = game.app.world().entities().count_spawned();
    fidget(&mut game);
    assert!(!game.app.world().contains_resource::<crate::session::Session>());
    assert_eq!((game.count::<Camera>(), game.count::<EguiContext>(), game.map()), (1, 0, wooded()));
    assert_eq!(game.app.world().entities().count_spawned(), entities);
    assert_eq!(game.home.path().read_dir().unwrap().count(), 0);
}

#[test]
fn hidden_again_it_takes_no_input_and_touches_neither_session_nor_terrain() {
    let mut game = game();
    let edited = game.key(KeyCode::F2).click_at(MEADOW).key(KeyCode::F2).map();
    assert_ne!(edited, wooded());
    let changes = |game: &mut Game| (game.session().last_changed(), game.only::<Terrain>().last_changed());
    let before = changes(&mut game);
    fidget(&mut game);
    assert_eq!((changes(&mut game), game.map()), (before, edited.clone()));
    assert_eq!((game.count::<Camera>(), game.count::<EguiContext>()), (1, 0));
    // None of that input has been waiting, and the history has.
    assert_eq!(game.key(KeyCode::F2).map(), edited);
    assert_eq!(game.tap(&[KeyCode::ControlLeft, KeyCode::KeyZ]).settle().map(), wooded());
}

#[test]
fn it_starts_from_the_game_s_view_and_gives_everything_back() {
    let (mut game, team) = (game(), Team::new(3));
    let (fog, mut marks) = (FogOfWar::new(&game.only::<Terrain>(), team), GroundMarks::default());
    marks.slope = true;
    game.entity_with::<Terrain>().insert((fog, marks, Overlay::Pathing));
    game.only::<CursorOptions>().visible = false;
    let (view, title) = (game.view(), game.only::<Window>().title.clone());
    let handler = |game: &Game| game.app.world().resource_ref::<RenderErrorHandler>().last_changed();
    let handler_set = handler(&game);

    game.key(KeyCode::F2);
    assert_eq!((game.view(), game.count::<Camera>(), game.only::<FogOfWar>().shown), (view, 2, None));
    assert!(game.only::<CursorOptions>().visible && game.shows("Back to the game"));
    game.key(KeyCode::KeyG)
        .key(KeyCode::KeyI)
        .run_command("camera.zoom-in")
        .session()
        .palette
        .choose("decor.place");
    assert!(
        game.point_at(MEADOW).count::<Mesh3d>() > 0 && game.view() != view && game.only::<GroundMarks>().grid
    );
    let window = game.window;
    game.send(WindowCloseRequested { window }).tap(&[KeyCode::ControlLeft, KeyCode::KeyQ]).settle();

    game.click("Back to the game");
    assert_eq!((game.view(), game.count::<Camera>(), game.only::<FogOfWar>().shown), (view, 1, team));
    assert_eq!((*game.only::<Overlay>(), game.count::<Mesh3d>()), (Overlay::Pathing, 0));
    let marks = game.only::<GroundMarks>();
    assert_eq!([marks.grid, marks.slope], [false, true]);
    assert!(!game.only::<CursorOptions>().visible && game.only::<Window>().title == title);
    assert!(!game.session().wants_to_quit && !game.app.world().contains_resource::<WinitSettings>());
    assert_eq!(handler(&game), handler_set);
}

#[test]
fn any_camera_of_a_game_s_gives_the_view_to_start_from() {
    let eye = Transform::from_xyz(60.0, 40.0, 70.0).looking_at(Vec3::from(MEADOW), Vec3::Y);
    let mut game = Game::new(EditorPlugin::in_game(), |app| {
        app.world_mut()
            .spawn((Terrain::new(&wooded()), Transform::from_rotation(Quat::from_rotation_y(0.2))));
        app.world_mut().spawn((Camera3d::default(), eye));
    });
    let view = game.key(KeyCode::F2).view();
    assert!(view.focus.distance(MEADOW.into()) < 0.01, "{view:?}");
    assert!(view.transform().translation.distance(eye.translation) < 0.01, "{view:?}");
}

#[test]
fn edits_keep_the_game_s_footprints_and_felled_trees() {
    let mut game = game();
    game.key(KeyCode::F2).session().selection.hidden.toggle(Kind::Tree);
    let mut terrain = game.settle().only::<Terrain>();
    let (tree, _) = terrain.map().objects().iter().next().unwrap();
    terrain.remove_object(tree);
    let footprint = terrain.add_footprint(hut(), [10.0, 40.0], 0.0);
    assert_ne!(game.click_at(MEADOW).key(KeyCode::F2).map(), wooded());
    let mut terrain = game.only::<Terrain>();
    assert!(terrain.pathing().is_removed(tree) && !terrain.pathing().is_walkable([10.0, 40.0]));
    assert!(terrain.remove_footprint(footprint));
}

#[test]
fn a_game_shows_hides_and_disables_it() {
    let mut game = game();
    let is_shown =
        |game: &mut Game| game.settle().app.world_mut().run_system_cached(editor_is_shown).unwrap();
    game.switch().show();
    assert!(is_shown(&mut game));
    // The button is let go for the game, and must not be down when the editor is back.
    game.point_at(MEADOW).button(ButtonState::Pressed).switch().set_enabled(false);
    assert!(!is_shown(&mut game));
    let map = game.button(ButtonState::Released).map();
    game.key(KeyCode::F2).switch().show();
    assert!(!is_shown(&mut game));
    game.switch().set_enabled(true);
    assert!(!is_shown(&mut game) && is_shown(game.key(KeyCode::F2)));
    assert!(game.point_at([40.0, 4.0, 20.0]).map() == map && map != wooded());
}

#[derive(Resource, Default)]
struct Presses(u32);

fn hud(mut contexts: EguiContexts, mut presses: ResMut<Presses>) -> Result {
    egui::Area::new("hud".into()).fixed_pos([600.0, 300.0]).show(contexts.ctx_mut()?, |ui| {
        presses.0 += u32::from(ui.button("Surrender").clicked());
    });
    Ok(())
}

#[test]
fn a_game_s_own_egui_keeps_its_style_and_is_not_pressed_unseen() {
    let mut game = Game::new(EditorPlugin::in_game(), |app| {
        app.add_plugins(EguiPlugin::default())
            .init_resource::<Presses>()
            .add_systems(EguiPrimaryContextPass, hud);
        app.world_mut().spawn(Terrain::new(&wooded()));
        app.world_mut().spawn(RtsCamera::framing(&wooded(), 16.0 / 9.0));
    });
    let spacing = |game: &mut Game| game.only::<EguiContext>().get_mut().global_style().spacing.item_spacing;
    let (button, before) = (game.place_of("Surrender"), spacing(&mut game));
    game.key(KeyCode::F2).point_at_pixel(button).button(ButtonState::Pressed).button(ButtonState::Released);
    assert!(!game.shows("Surrender") && game.map() != wooded());
    game.key(KeyCode::F2).click("Surrender");
    assert_eq!((game.app.world().resource::<Presses>().0, spacing(&mut game)), (1, before));
}

#[test]
fn it_outlives_a_game_that_despawns_every_camera() {
    let mut game = game();
    let world = game.key(KeyCode::F2).app.world_mut();
    for camera in world.query_filtered::<Entity, With<Camera>>().iter(world).collect::<Vec<_>>() {
        world.despawn(camera);
    }
    let view = *world.spawn(RtsCamera::default()).get::<RtsCamera>().unwrap();
    assert!(game.settle().shows("Back to the game") && game.view() != view);
    assert_eq!(game.key(KeyCode::F2).view(), view);
}

#[test]
fn a_play_test_has_the_game_s_camera_and_the_editor_comes_back_as_it_was() {
    let mut game = Game::running(EditorPlugin::in_game().with_play_test(Name::new("Match")));
    let game_s_view = game.view();
    let (view, map) =
        (game.key(KeyCode::F2).run_command("camera.zoom-in").click_at(MEADOW).view(), game.map());
    game.key(KeyCode::F5).only::<Terrain>().set_map(&wooded());
    assert!(game.view() == game_s_view && !game.switch().is_shown());
    assert!(game.entity_with::<Terrain>().contains::<Name>());
    game.click("Stop");
    assert!(game.switch().is_shown() && !game.entity_with::<Terrain>().contains::<Name>());
    assert_eq!((game.view(), game.map(), game.session().document.steps_done()), (view, map, 1));
    game.key(KeyCode::F5).switch().hide();
    assert!(!game.settle().entity_with::<Terrain>().contains::<Name>() && !game.switch().is_shown());
}

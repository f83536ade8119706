//! The components of fog of war, in an app with no renderer.

use bevy::camera::visibility::VisibilityPlugin;
use bevy::ecs::entity_disabling::Disabled;
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy_highground::{FogOfWar, FogViewer, HiddenByFog, HideInFog, HighgroundPlugin, Terrain};
use highground::map::pack::{Effect, Footprint, FootprintShape};
use highground::nav::Sight::{self, Explored, Unexplored, Visible};
use highground::nav::{Fog, Team, Viewer};
use highground::prelude::{Action, ContentPack, Document, Layout, Map, PathRequest};

pub fn team(number: u8) -> Team {
    Team::new(number).unwrap()
}

pub fn at(x: f32, z: f32) -> Transform {
    Transform::from_xyz(x, 4.0, z)
}

/// A flat map of 128 m, shown to team 0.
struct Game {
    app: App,
    terrain: Entity,
}

fn fogged() -> (FogOfWar, Terrain) {
    let terrain = Terrain::new(&Map::new(Layout::new(64, 64)).unwrap());
    (FogOfWar::new(&terrain, team(0)), terrain)
}

impl Game {
    fn new() -> Self {
        let mut app = App::new();
        app.add_plugins((
            MinimalPlugins,
            TransformPlugin,
            AssetPlugin::default(),
            MeshPlugin,
            VisibilityPlugin,
        ));
        app.add_plugins(HighgroundPlugin);
        let terrain = app.world_mut().spawn(fogged()).id();
        Self { app, terrain }
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    fn edit(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    fn fog(&mut self) -> Mut<'_, FogOfWar> {
        self.app.world_mut().get_mut(self.terrain).unwrap()
    }

    fn terrain(&mut self) -> Mut<'_, Terrain> {
        self.app.world_mut().get_mut(self.terrain).unwrap()
    }

    /// After one more frame.
    fn sights<const N: usize>(&mut self, places: [[f32; 2]; N]) -> [Sight; N] {
        self.app.update();
        places.map(|place| self.fog().shown_sight(place))
    }

    /// After one more frame.
    fn shown<const N: usize>(&mut self, entities: [Entity; N]) -> [bool; N] {
        self.app.update();
        entities.map(|entity| self.app.world().get::<InheritedVisibility>(entity).unwrap().get())
    }
}

const PLACES: [[f32; 2]; 3] = [[21.0, 21.0], [81.0, 21.0], [99.0, 21.0]];

#[test]
fn sight_follows_a_viewer_until_it_is_gone() {
    let mut game = Game::new();
    let scout = game.spawn((FogViewer::new(team(0), 10.0), at(21.0, 21.0)));
    assert_eq!(game.sights(PLACES), [Visible, Unexplored, Unexplored]);
    game.edit(scout).insert(at(81.0, 21.0));
    assert_eq!(game.sights(PLACES), [Explored, Visible, Unexplored]);
    game.edit(scout).get_mut::<FogViewer>().unwrap().radius = 20.0;
    assert_eq!(game.sights(PLACES), [Explored, Visible, Visible]);
    game.edit(scout).remove::<FogViewer>();
    assert_eq!(game.sights(PLACES), [Explored; 3]);
    game.edit(scout).insert(FogViewer::new(team(0), 30.0));
    game.app.update();
    game.edit(scout).remove::<FogViewer>().insert(FogViewer::new(team(0), 10.0));
    assert_eq!(game.sights(PLACES), [Explored, Visible, Explored]);
    game.edit(scout).insert(at(f32::NAN, 1e30));
    assert_eq!(game.sights(PLACES), [Explored; 3]);
    game.edit(scout).insert(at(21.0, 21.0));
    assert_eq!(game.sights(PLACES), [Visible, Explored, Explored]);
    game.edit(scout).insert(Disabled);
    assert_eq!(game.sights(PLACES), [Explored; 3]);
    game.edit(scout).remove::<Disabled>();
    assert_eq!(game.sights(PLACES), [Visible, Explored, Explored]);
    game.edit(scout).despawn();
    assert_eq!(game.sights(PLACES), [Explored; 3]);
}

#[test]
fn the_shown_team_and_its_allies_decide_what_is_hidden() {
    let mut game = Game::new();
    let units = [(0, 21.0), (1, 81.0)].map(|(number, x)| {
        game.spawn((FogViewer::new(team(number), 10.0), HideInFog::default(), at(x, 21.0)))
    });
    assert_eq!(game.shown(units), [true, false]);
    game.fog().shown = Some(team(1));
    assert_eq!(game.shown(units), [false, true]);
    game.fog().shown = None;
    assert_eq!(game.shown(units), [true, true]);
    game.fog().shown = Some(team(0));
    assert_eq!(game.shown(units), [true, false]);
    game.fog().fog_mut().set_allied(team(0), team(1), true);
    assert_eq!(game.shown(units), [true, true]);
    game.fog().shown = Some(team(2));
    assert_eq!(game.shown(units), [false, false]);
    game.edit(game.terrain).remove::<FogOfWar>();
    assert_eq!(game.shown(units), [true, true]);
}

#[test]
fn a_unit_hides_out_of_sight_and_a_mine_stays_once_found() {
    let mut game = Game::new();
    let scout = game.spawn((FogViewer::new(team(0), 10.0), at(21.0, 21.0)));
    let things =
        [HideInFog::UnlessVisible, HideInFog::UnlessExplored].map(|rule| game.spawn((rule, at(81.0, 21.0))));
    assert_eq!(game.shown(things), [false, false]);
    game.edit(scout).insert(at(78.0, 21.0));
    assert_eq!(game.shown(things), [true, true]);
    game.edit(scout).insert(at(21.0, 21.0));
    assert_eq!(game.shown(things), [false, true]);
    assert_eq!(things.map(|thing| game.edit(thing).contains::<HiddenByFog>()), [true, false]);
    game.edit(things[0]).insert(at(25.0, 21.0));
    assert_eq!(game.shown(things), [true, true]);
    game.edit(things[0]).insert(at(81.0, 81.0));
    assert_eq!(game.shown(things), [false, true]);
    game.edit(things[0]).remove::<HideInFog>();
    assert_eq!(game.shown(things), [true, true]);
}

#[test]
fn hiding_takes_in_all_children_and_leaves_a_games_visibility_alone() {
    let mut game = Game::new();
    let unit = game.spawn((HideInFog::default(), at(81.0, 21.0)));
    let [body, badge, sheathed] = [Visibility::Inherited, Visibility::Visible, Visibility::Hidden]
        .map(|visibility| game.spawn((visibility, ChildOf(unit))));
    assert_eq!(game.shown([unit, body, badge, sheathed]), [false; 4]);
    let late = game.spawn((Visibility::Visible, ChildOf(body)));
    let all = [unit, body, badge, sheathed, late];
    assert_eq!(game.shown(all), [false; 5]);
    assert_eq!(game.edit(unit).get(), Some(&Visibility::Inherited));
    game.edit(unit).insert(Visibility::Visible);
    assert_eq!(game.shown(all), [false; 5]);
    let scout = game.spawn((FogViewer::new(team(0), 10.0), at(81.0, 21.0)));
    assert_eq!(game.shown(all), [true, true, true, false, true]);
    game.edit(scout).insert(at(21.0, 21.0));
    game.edit(unit).insert(Visibility::Hidden);
    assert_eq!(game.shown(all), [false; 5]);
    game.edit(scout).insert(at(81.0, 21.0));
    assert_eq!(game.shown(all), [false, false, true, false, true]);
}

#[test]
fn each_terrain_sees_viewers_in_its_own_space() {
    let mut game = Game::new();
    game.spawn((FogViewer::new(team(0), 10.0), at(521.0, -81.0)));
    let units = [at(525.0, -81.0), at(521.0, -21.0), at(300.0, 21.0)]
        .map(|at| game.spawn((HideInFog::default(), at)));
    assert_eq!(game.sights(PLACES), [Unexplored; 3]);
    // The second terrain's east is the world's north.
    let turned =
        Transform::from_xyz(500.0, 30.0, 0.0).with_rotation(Quat::from_rotation_y(90f32.to_radians()));
    game.terrain = game.spawn((fogged(), turned));
    assert_eq!(game.sights(PLACES), [Unexplored, Visible, Unexplored]);
    assert_eq!(game.shown(units), [true, false, true]);
    game.edit(game.terrain).insert(turned.with_translation(Vec3::new(500.0, 0.0, 18.0)));
    assert_eq!(game.sights(PLACES), [Unexplored, Explored, Visible]);
}

#[test]
fn sight_follows_an_edit_of_the_map_and_a_flyer_sees_over_it() {
    let mut game = Game::new();
    let scout = game.spawn((FogViewer::new(team(0), 40.0), at(65.0, 21.0)));
    assert_eq!(game.sights(PLACES), [Unexplored, Visible, Visible]);
    let mut document = Document::new(Map::new(Layout::new(64, 64)).unwrap());
    document.apply(&Action::new("cliff.raise").at([81.0, 21.0]).radius(8.0)).unwrap();
    game.terrain().set_map(document.map());
    assert_eq!(game.sights(PLACES), [Unexplored, Explored, Explored]);
    game.edit(scout).insert(FogViewer::new(team(0), 40.0).flying(true));
    assert_eq!(game.sights(PLACES), [Unexplored, Visible, Visible]);
    let larger = Map::new(Layout::new(100, 80)).unwrap();
    game.terrain().set_map(&larger);
    assert_eq!(game.sights(PLACES), [Unexplored, Visible, Visible]);
}

#[test]
fn paths_and_fog_follow_footprints_and_felled_trees_through_edits_and_packs() {
    let mut game = Game::new();
    let mut document = Document::new(game.terrain().map().clone());
    let oak = Action::new("tree.place").at([87.0, 21.0]).setting("prototypes", ["oak"]);
    document.apply(&oak.setting("scatter", false)).unwrap();
    let (oak, _) = document.map().objects().iter().next().unwrap();
    game.terrain().set_map(document.map());
    game.spawn((FogViewer::new(team(0), 70.0), at(81.0, 21.0)));
    // Whether the way is open, to the foot and to the eye: west past a building, and east past the tree.
    let openings = |game: &mut Game| {
        let sights = game.sights([PLACES[0], PLACES[2]]);
        [(PLACES[0], sights[0]), (PLACES[2], sights[1])].map(|(end, sight)| {
            let path = game.terrain().pathing().find_path(&PathRequest::new(PLACES[1], end));
            (path.length < (end[0] - PLACES[1][0]).abs() + 0.01, sight == Visible)
        })
    };
    let (open, shut) = ((true, true), (false, false));
    assert_eq!(openings(&mut game), [open, shut]);

    let building = [Effect::Unwalkable, Effect::BlocksSight]
        .map(|effect| Footprint::new(FootprintShape::Circle(4.0.into()), effect))
        .map(|footprint| game.terrain().add_footprint(footprint, [60.0, 21.0], 0.0));
    assert!(game.terrain().remove_object(oak) && !game.terrain().remove_object(oak));
    assert_eq!(openings(&mut game), [shut, open]);
    document.apply(&Action::new("cliff.raise").at([70.0, 34.0]).radius(4.0)).unwrap();
    game.terrain().set_map(document.map());
    assert_eq!(openings(&mut game), [shut, open]);
    game.terrain().set_pack(ContentPack::builtin());
    assert_eq!(openings(&mut game), [shut, open]);

    let saved = game.terrain().pathing().save_footprints();
    assert!(
        building.iter().all(|&id| game.terrain().remove_footprint(id)) && game.terrain().restore_object(oak)
    );
    assert!(game.terrain().restore_footprints(&saved[1..]).is_err());
    assert_eq!(openings(&mut game), [open, shut]);
    game.terrain().restore_footprints(&saved).unwrap();
    assert_eq!(openings(&mut game), [shut, open]);
}

#[test]
fn a_lockstep_games_fog_changes_only_on_its_own_tick() {
    let mut game = Game::new();
    let (_, terrain) = fogged();
    game.edit(game.terrain).insert(FogOfWar::driven_by_game(Fog::new(terrain.pathing()), team(0)));
    game.spawn((FogViewer::new(team(0), 10.0), at(21.0, 21.0)));
    let unit = game.spawn((HideInFog::default(), at(81.0, 21.0)));
    game.fog().fog_mut().add_viewer(Viewer::new(team(0), [81.0, 21.0], 10.0));
    assert_eq!((game.sights(PLACES), game.shown([unit])), ([Unexplored; 3], [false]));
    game.fog().fog_mut().update(terrain.pathing());
    assert_eq!((game.shown([unit]), game.sights(PLACES)), ([true], [Unexplored, Visible, Unexplored]));
}

//! Whole matches with no renderer, ordered as the controls do it.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_highground::prelude::*;
use highground::map::objects::{Start, Tree};
use highground::nav::{Pathing, Sight, UnitStatus};
use highground::prelude::{Action, Document, Layout, Map, Object, ObjectId, ObjectKind, Script};

use crate::rules::{Choosing, Kind, Match, Player};
use crate::scene::Figure;
use crate::{Skirmish, SkirmishPlugin};

struct Game {
    app: App,
    terrain: Entity,
}

/// 96 m square, with starts in the west and the east.
fn meadow(script: &str) -> Map {
    let mut document = Document::new(Map::new(Layout::new(48, 48)).unwrap());
    Script::parse(script).unwrap().run(&mut document).unwrap();
    let mut map = document.map().clone();
    for (player, at) in [(0, [12.0, 48.0]), (1, [88.0, 88.0])] {
        put(&mut map, 1000 + u64::from(player), at, ObjectKind::Start(Start::new(player)));
    }
    map
}

fn put(map: &mut Map, id: u64, at: [f32; 2], kind: ObjectKind) -> ObjectId {
    map.set_object(id.try_into().unwrap(), Object::new(Vec2::from(at), kind)).unwrap();
    id.try_into().unwrap()
}

impl Game {
    /// The terrain is moved and turned, which must make no difference.
    fn on(map: &Map) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin, HighgroundPlugin, SkirmishPlugin));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
        let place = Transform::from_xyz(300.0, 7.0, -40.0).with_rotation(Quat::from_rotation_y(0.6));
        let terrain = app.world_mut().spawn((Terrain::new(map), place, Skirmish)).id();
        let mut game = Self { app, terrain };
        game.wait(0.3);
        game
    }

    fn wait(&mut self, seconds: f32) {
        (0..(seconds * 10.0) as u32).for_each(|_| self.app.update());
    }

    fn pathing(&self) -> Pathing {
        self.app.world().get::<Terrain>(self.terrain).unwrap().pathing().clone()
    }

    fn rules(&self) -> &Match {
        self.app.world().resource()
    }

    fn sight(&self, at: [f32; 2]) -> Sight {
        self.app.world().get::<FogOfWar>(self.terrain).unwrap().shown_sight(at)
    }

    fn act<T>(&mut self, act: impl FnOnce(&mut Player, &mut Match, &Pathing) -> T) -> T {
        let pathing = self.pathing();
        let world = self.app.world_mut();
        world.resource_scope(|world, mut player: Mut<Player>| {
            act(&mut player, &mut world.resource_mut(), &pathing)
        })
    }

    fn select(&mut self, kinds: &[Kind]) -> &mut Self {
        self.act(|player, game, _| {
            let units = game.units().filter(|(_, troop, _)| kinds.contains(&troop.kind));
            player.select(game, units.map(|(id, ..)| id), Choosing::Instead);
        });
        self
    }

    fn order(&mut self, to: [f32; 2], object: Option<ObjectId>) -> &mut Self {
        self.act(|player, game, pathing| player.order(game, pathing, to.into(), object));
        self
    }

    fn selected_places(&mut self) -> Vec<Vec2> {
        self.act(|player, game, _| {
            player.selection.iter().map(|&id| game.unit(id).unwrap().1.position).collect()
        })
    }
}

#[test]
fn only_the_flyer_gets_onto_a_plateau_with_no_ramp() {
    let mut game = Game::on(&meadow(r#"{"tool":"cliff.raise","at":[[64,48]],"brush":{"radius":12}}"#));
    game.select(&[Kind::Soldier, Kind::Wagon]).order([64.0, 48.0], None).wait(12.0);
    let pathing = game.pathing();
    let level = |at: &Vec2| pathing.map().surface().level(*at).unwrap().0;
    assert_eq!(Vec::from_iter(game.selected_places().iter().map(level)), [2; 10]);
    assert!(game.rules().notice().unwrap().contains("no way there"));
    assert_eq!(game.sight([64.0, 48.0]), Sight::Unexplored);

    game.select(&[Kind::Airship]).order([64.0, 48.0], None).wait(10.0);
    assert!(game.selected_places()[0].distance(Vec2::new(64.0, 48.0)) < 1.0);
    assert_eq!(game.sight([64.0, 48.0]), Sight::Visible);
}

#[test]
fn workers_cut_their_way_to_a_tree_and_the_end_puts_all_back() {
    let (mut map, mut trees) = (meadow(""), Vec::new());
    for (x, z) in (0..5).flat_map(|x| (0..65).map(move |z| (x, z))) {
        let at = [44.0 + 1.5 * x as f32, 1.5 * z as f32];
        trees.push(put(&mut map, x * 100 + z, at, ObjectKind::Tree(Tree::new("oak"))));
    }
    let (goal, behind) = (trees[4 * 65 + 32], [54.0, 48.0]);
    let mut game = Game::on(&map);
    game.select(&[Kind::Worker, Kind::Soldier]).order([40.0, 48.0], Some(goal)).wait(10.0);
    assert_eq!((game.rules().felled.len(), game.sight(behind)), (0, Sight::Unexplored), "an army only moves");

    game.select(&[Kind::Worker]).order([50.0, 48.0], Some(goal)).wait(60.0);
    assert!(game.pathing().is_removed(goal), "{:?}", game.rules().notice());
    assert!((5..40).contains(&game.rules().felled.len()), "{}", game.rules().felled.len());
    assert!(
        game.rules()
            .units()
            .all(|(_, troop, state)| troop.chopping().is_none() && state.status != UnitStatus::Moving)
    );
    assert!(game.pathing().is_walkable([47.0, 48.0]) && !game.pathing().is_walkable([12.0, 48.0]));

    game.app.world_mut().entity_mut(game.terrain).remove::<Skirmish>();
    game.wait(0.2);
    assert!(trees.iter().all(|&tree| !game.pathing().is_removed(tree)));
    assert!(game.pathing().is_walkable([12.0, 48.0]), "the hall is gone");
    let world = game.app.world_mut();
    assert_eq!(
        world.query::<&Figure>().iter(world).count() + world.query::<&FogOfWar>().iter(world).count(),
        0
    );
}

#[test]
fn a_building_is_raised_only_where_it_fits_and_then_blocks_and_sees() {
    let mut game = Game::on(&meadow(r#"{"tool":"cliff.raise","at":[[40,20]],"brush":{"radius":6}}"#));
    let place = |game: &mut Game, at: [f32; 2]| {
        game.act(|player, game, pathing| {
            player.plan(game, 1);
            player.place(game, pathing, at.into(), false);
            game.notice().map(str::to_owned)
        })
    };
    assert_eq!(place(game.select(&[Kind::Soldier]), [60.0, 48.0]).unwrap(), "Select a worker to build");
    assert_eq!(place(game.select(&[Kind::Worker]), [46.0, 20.0]).unwrap(), "That does not fit there");
    place(&mut game, [40.0, 20.0]);
    game.wait(9.0);
    assert_eq!(game.rules().notice(), Some("The worker cannot reach the site"));

    place(&mut game, [60.3, 47.8]);
    assert!(game.pathing().is_walkable([61.5, 49.5]), "not before the worker is there");
    game.wait(12.0);
    assert!(!game.pathing().is_walkable([61.5, 49.5]) && game.pathing().is_walkable([62.5, 49.5]));
    game.order([10.0, 80.0], None).wait(14.0);
    assert_eq!(game.sight([70.0, 48.0]), Sight::Visible);
}

#[test]
fn each_player_has_their_own_units_groups_and_sight() {
    let mut game = Game::on(&meadow(""));
    let homes = game.rules().homes.values().map(|home| home.to_array()).collect::<Vec<_>>();
    game.act(|player, game, _| player.play_as(game, *game.homes.keys().next().unwrap()));
    game.select(&[Kind::Wagon]).act(|player, _, _| player.remember_group(3));
    let wagons = game.selected_places();
    assert_eq!(wagons.len(), 2);
    for (seen, recalled) in
        [([Sight::Unexplored, Sight::Visible], vec![]), ([Sight::Visible, Sight::Unexplored], wagons)]
    {
        game.act(|player, game, _| {
            player.play_as_next(game);
            player.recall_group(game, 3, Choosing::Instead);
        });
        game.wait(0.1);
        assert_eq!(([game.sight(homes[0]), game.sight(homes[1])], game.selected_places()), (seen, recalled));
    }
}

#[test]
fn a_map_with_no_start_or_no_ground_says_so() {
    let mut document = Document::new(Map::new(Layout::new(16, 16)).unwrap());
    let game = Game::on(document.map());
    assert!(game.rules().notice().unwrap().contains("no start location"));
    assert_eq!(game.rules().units().count(), 14);

    document.apply(&Action::new("ground.hole").at([16.0, 16.0]).radius(40.0)).unwrap();
    let mut game = Game::on(document.map());
    assert!(game.rules().notice().unwrap().contains("no room"));
    game.app.world_mut().despawn(game.terrain);
    game.wait(0.2);
    assert!(!game.app.world().contains_resource::<Match>());
}

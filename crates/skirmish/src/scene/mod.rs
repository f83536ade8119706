//! Starting and ending a match, and keeping its entities in step with it. They are all children of the terrain, so
//! their transforms are in map space.

mod buildings;
mod effects;
mod figures;
mod models;
mod preview;

use bevy::prelude::*;
use bevy_highground::FogLook;
use bevy_highground::prelude::*;
pub(crate) use figures::Figure;
pub(crate) use models::team_color;

use crate::controls::Pointer;
use crate::rules::{Happening, Match, Player};
use crate::{Skirmish, Step};

/// The terrain that is played on, and its child that holds everything of the match.
#[derive(Resource, Clone, Copy)]
pub(crate) struct Field {
    pub(crate) terrain: Entity,
    root: Entity,
}

#[derive(Message, Deref)]
struct Happened(Happening);

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Happened>().add_observer(end);
    app.add_systems(Update, begin.run_if(not(resource_exists::<Match>)).in_set(Step::Begin));
    app.add_systems(Update, (play, buildings::raise, figures::follow_units).chain().in_set(Step::Play));
}

/// What needs a renderer.
pub(crate) fn add_looks(app: &mut App) {
    let dressing = (models::provide, figures::dress, figures::animate, buildings::dress, buildings::grow);
    let marking = (preview::show_sites, effects::tread, effects::mark_happenings, effects::fade);
    app.add_systems(Update, (dressing.chain(), marking.chain()).chain().in_set(Step::Show));
}

fn begin(
    mut commands: Commands,
    terrains: Terrains,
    wanted: Query<Entity, With<Skirmish>>,
    cameras: Query<(&RtsCamera, &Camera)>,
) {
    let Some(terrain) = wanted.iter().find_map(|entity| terrains.get(entity)) else { return };
    let extent = terrain.pathing().map().layout().extent().to_vec2();
    let focus = cameras.iter().find(|(_, camera)| camera.is_active).map(|(view, _)| view.focus.xz());
    let focus = focus.map_or(extent / 2.0, |focus| terrain.to_map(focus).clamp(Vec2::ZERO, extent));
    let game = Match::new(terrain.pathing(), focus);
    let Some(player) = Player::new(&game, focus) else { return };
    let root = commands.spawn((Transform::default(), Visibility::default(), ChildOf(terrain.entity()))).id();
    game.units().for_each(|(id, troop, state)| figures::spawn(&mut commands, root, id, troop, state));
    commands.entity(terrain.entity()).insert((FogOfWar::shown_to(player.team), MinimapTexture::new(256)));
    commands.insert_resource(Field { terrain: terrain.entity(), root });
    commands.insert_resource(Pointer::default());
    commands.insert_resource(player);
    commands.insert_resource(game);
}

fn end(
    removed: On<Remove, (Skirmish, Terrain)>,
    mut commands: Commands,
    running: Option<(Res<Field>, Res<Match>)>,
    mut terrains: Query<&mut Terrain>,
) {
    let Some((field, game)) = running.filter(|(field, _)| field.terrain == removed.entity) else { return };
    if let Ok(mut terrain) = terrains.get_mut(field.terrain) {
        game.felled.iter().for_each(|&tree| _ = terrain.restore_object(tree));
    }
    commands.entity(field.root).try_despawn();
    commands.entity(field.terrain).try_remove::<(FogOfWar, FogLook, MinimapTexture)>();
    commands.remove_resource::<Match>();
    commands.remove_resource::<Player>();
    commands.remove_resource::<Field>();
}

fn play(
    time: Res<Time>,
    (field, player, mut game): (Res<Field>, Res<Player>, ResMut<Match>),
    mut terrains: Query<(&mut Terrain, &mut FogOfWar)>,
    mut happened: MessageWriter<Happened>,
) {
    let Ok((mut terrain, mut fog)) = terrains.get_mut(field.terrain) else { return };
    game.advance(terrain.pathing(), time.delta_secs());
    for happening in game.happenings.drain(..) {
        if let Happening::Felled(tree, _) = happening {
            terrain.remove_object(tree);
        }
        happened.write(Happened(happening));
    }
    let shown = player.has_fog.then_some(player.team);
    fog.reborrow().map_unchanged(|fog| &mut fog.shown).set_if_neq(shown);
}

/// Where a unit would stand at a point of the map.
fn on_ground(pathing: &highground::nav::Pathing, at: Vec2) -> Vec3 {
    let height =
        pathing.walking_height(at).unwrap_or_else(|| pathing.map().surface().footing(at.into()).to_f32());
    Vec3::new(at.x, height, at.y)
}

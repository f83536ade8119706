//! The meshes of units, buildings and specks. They have vertex colours.

mod designs;
mod kit;

use std::collections::HashMap;

use bevy::ecs::system::SystemParam;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use highground::mesh::player_color;
use highground::nav::Team;

use self::designs::{airship, hall, soldier, tower, wagon, worker};
use self::kit::{Kit, Paint};
use crate::rules::Kind;

/// A unit's has a radius of 1, and a building's reaches 1 each way. All face +Z.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Model {
    Unit(Kind),
    Hall,
    Tower,
}

pub(crate) fn team_color(team: Team) -> Paint {
    player_color(team.number())
}

#[derive(Resource)]
pub(super) struct Store {
    material: Handle<StandardMaterial>,
    haze: Handle<StandardMaterial>,
    /// With no model, a speck.
    meshes: HashMap<(Option<Model>, Paint), Handle<Mesh>>,
}

pub(super) fn provide(mut commands: Commands, store: Option<Res<Store>>, assets: Res<AssetServer>) {
    if store.is_none() {
        let matte = StandardMaterial { perceptual_roughness: 0.9, reflectance: 0.1, ..default() };
        let haze = StandardMaterial { unlit: true, ..Color::WHITE.with_alpha(0.3).into() };
        commands.insert_resource(Store {
            material: assets.add(matte),
            haze: assets.add(haze),
            meshes: HashMap::new(),
        });
    }
}

/// Makes each mesh when it is first asked for.
#[derive(SystemParam)]
pub(super) struct Models<'w> {
    store: ResMut<'w, Store>,
    meshes: ResMut<'w, Assets<Mesh>>,
}

type Drawn = (Mesh3d, MeshMaterial3d<StandardMaterial>);

impl Models<'_> {
    pub(super) fn get(&mut self, model: Model, team: Team) -> Drawn {
        self.find(Some(model), team_color(team))
    }

    pub(super) fn speck(&mut self, color: Paint, is_solid: bool) -> (Drawn, NotShadowCaster) {
        let (mesh, solid) = self.find(None, color);
        ((mesh, if is_solid { solid } else { self.store.haze.clone().into() }), NotShadowCaster)
    }

    fn find(&mut self, model: Option<Model>, color: Paint) -> Drawn {
        let mesh = self.store.meshes.entry((model, color)).or_insert_with(|| {
            let mut kit = Kit::default();
            match model {
                Some(Model::Unit(Kind::Worker)) => worker(&mut kit, color),
                Some(Model::Unit(Kind::Soldier)) => soldier(&mut kit, color),
                Some(Model::Unit(Kind::Wagon)) => wagon(&mut kit, color),
                Some(Model::Unit(Kind::Airship)) => airship(&mut kit, color),
                Some(Model::Hall) => hall(&mut kit, color),
                Some(Model::Tower) => tower(&mut kit, color),
                None => kit.ball([0.0; 3], [1.0; 3], color),
            }
            self.meshes.add(kit.finish())
        });
        (Mesh3d(mesh.clone()), MeshMaterial3d(self.store.material.clone()))
    }
}

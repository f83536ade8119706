//! A terrain over `bevy_replicon`, with any of its transports. It needs the cargo feature `replicon`.
//!
//! The server sends the map to each player who joins, and then the difference from what that player last had. Only the
//! server changes the map; players can ask it to.
//!
//! ```no_run
#![doc = include_str!("../../examples/multiplayer.rs")]
//! ```

mod client;
mod messages;
mod server;

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use highground::edit::{Action, Registry, Tool};
use highground::map::ContentHash;

use self::messages::{FromPlayer, ToPlayer};
use crate::{HighgroundSystems, Terrain, TerrainSystems};

/// Keeps the [`SharedTerrain`] of every client the same as the server's. Add it on both sides, after `RepliconPlugins`.
#[derive(Default)]
pub struct SharedTerrainPlugin {
    tools: Registry,
}

impl SharedTerrainPlugin {
    /// Lets an [`EditTerrain`] use one of the game's own tools. Only the server needs it.
    #[must_use]
    pub fn with_tool<T: Tool>(mut self) -> Self {
        self.tools.register::<T>();
        self
    }
}

impl Plugin for SharedTerrainPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<EditTerrain>().add_message::<EditRefused>();
        app.add_client_message::<FromPlayer>(Channel::Ordered)
            .add_server_message::<ToPlayer>(Channel::Ordered);
        // They name no entity, so they need not wait for a tick.
        app.make_message_independent::<ToPlayer>();
        app.insert_resource(server::Tools(self.tools.clone())).init_resource::<client::Download>();
        app.register_required_components::<AuthorizedClient, TerrainAgreement>();
        app.add_systems(OnExit(ClientState::Connected), client::forget);
        let receiving = (
            client::receive.run_if(in_state(ClientState::Connected)),
            server::receive.run_if(in_state(ClientState::Disconnected)),
        );
        app.add_systems(
            PreUpdate,
            receiving
                .chain()
                .after(ClientSystems::Receive)
                .after(ServerSystems::Receive)
                .after(TerrainSystems::Load),
        );
        let sending = (
            client::ask.run_if(in_state(ClientState::Connected)),
            server::edit_locally.run_if(in_state(ClientState::Disconnected)),
            follow_hash,
            server::send.run_if(in_state(ServerState::Running)),
        );
        app.add_systems(
            PostUpdate,
            sending.chain().before(HighgroundSystems).before(ClientSystems::Send).before(ServerSystems::Send),
        );
    }
}

/// Marks the one terrain that is shared, on each side. On the server it stands beside a [`Terrain`] or a
/// [`MapHandle`](crate::MapHandle). On a client it can stand alone, and gets a terrain once the map has come; one that
/// is there already keeps its content pack.
#[derive(Component, Default)]
pub struct SharedTerrain {
    hash: Option<ContentHash>,
}

impl SharedTerrain {
    /// The [content hash](ContentHash) of its map, as of the last `PostUpdate`.
    pub fn content_hash(&self) -> Option<u64> {
        self.hash.as_ref().map(ContentHash::value)
    }
}

fn follow_hash(mut terrains: Query<(Ref<Terrain>, &mut SharedTerrain)>) {
    for (terrain, mut shared) in &mut terrains {
        match &mut shared.bypass_change_detection().hash {
            Some(hash) if terrain.is_changed() => {
                if hash.value() != hash.update(Terrain::map(&terrain)) {
                    shared.set_changed();
                }
            }
            Some(_) => {}
            None => shared.hash = Some(ContentHash::new(Terrain::map(&terrain))),
        }
    }
}

/// On the server, on the entity of each authorised client: which map it has.
#[derive(Component, Default)]
pub struct TerrainAgreement {
    upload: server::Upload,
}

impl TerrainAgreement {
    /// Whether the client has worked out the same content hash for its copy as this terrain has. Wait for that before
    /// a match starts.
    pub fn agrees_with(&self, terrain: &SharedTerrain) -> bool {
        self.upload.settled_hash().is_some_and(|hash| Some(hash) == terrain.content_hash())
    }
}

/// On the server, on the entity of a client whose [`EditTerrain`]s are to be run. All others are refused.
#[derive(Component, Clone, Debug)]
pub struct MayEdit {
    tools: Option<BTreeSet<String>>,
}

impl MayEdit {
    /// With any tool. An action runs within the server's frame, and some take seconds.
    pub fn anything() -> Self {
        Self { tools: None }
    }

    /// With the tools that have these ids.
    pub fn only(tools: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { tools: Some(tools.into_iter().map(Into::into).collect()) }
    }
}

/// Asks for an action on the shared terrain. On a client it goes to the server, and shows when that has run it.
#[derive(Message, Clone, Debug)]
pub struct EditTerrain(pub Action);

/// An [`EditTerrain`] of this app's was not run.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EditRefused {
    /// Why not.
    pub reason: String,
}

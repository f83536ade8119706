//! Maps as Bevy assets.

use std::ops::Deref;
use std::sync::Arc;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoadError, AssetLoader, AssetTrackingSystems, LoadContext, LoadState};
use bevy::prelude::*;
use highground::prelude::{ContentPack, Map};

use crate::{MapLock, Terrain, TerrainSystems};

/// A `.rtsmap` file, as the `AssetServer` loads it. [`MapHandle`] shows one.
#[derive(Asset, TypePath, Clone)]
pub struct MapAsset(Arc<Map>);

impl From<Map> for MapAsset {
    fn from(map: Map) -> Self {
        Self(Arc::new(map))
    }
}

impl Deref for MapAsset {
    type Target = Map;

    fn deref(&self) -> &Map {
        &self.0
    }
}

/// Gives its entity a [`Terrain`] once the map has loaded, and follows the asset from then on. With Bevy's
/// `file_watcher` feature, that shows each save of the file. A map that cannot be loaded gives a
/// [`MapLoadFailed`], and leaves the terrain as it was.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_highground::{highground::prelude::{Layout, Map}, prelude::*};
/// let mut app = App::new();
/// app.add_plugins((MinimalPlugins, AssetPlugin::default(), HighgroundPlugin));
/// // For a file: `asset_server.load("valley.rtsmap")`.
/// let map = app.world_mut().add_asset::<MapAsset>(Map::new(Layout::new(32, 32))?);
/// let entity = app.world_mut().spawn(MapHandle::new(map)).id();
/// app.update();
/// assert_eq!(app.world().get::<Terrain>(entity).unwrap().map().layout().width, 32);
/// # Ok::<(), BevyError>(())
/// ```
#[derive(Component, Clone)]
#[require(Transform, Visibility)]
pub struct MapHandle {
    handle: Handle<MapAsset>,
    pack: Option<Arc<ContentPack>>,
    /// The version of the asset that the terrain was given.
    applied: Option<Arc<Map>>,
    reported: Option<Arc<AssetLoadError>>,
}

impl MapHandle {
    /// With the built-in content pack, or that of a terrain which the entity has already.
    pub fn new(handle: Handle<MapAsset>) -> Self {
        Self { handle, pack: None, applied: None, reported: None }
    }

    /// With this content pack.
    #[must_use]
    pub fn with_pack(self, pack: impl Into<Arc<ContentPack>>) -> Self {
        Self { pack: Some(pack.into()), ..self }
    }

    /// The asset.
    pub fn handle(&self) -> &Handle<MapAsset> {
        &self.handle
    }
}

/// The map of a [`MapHandle`] could not be loaded, or loaded again.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct MapLoadFailed {
    /// The entity with the handle.
    pub terrain: Entity,
    /// Names the file and the cause.
    pub message: String,
}

#[derive(TypePath)]
struct MapLoader;

impl AssetLoader for MapLoader {
    type Asset = MapAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, _: &(), _: &mut LoadContext<'_>) -> Result<MapAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let map = Map::from_bytes(&bytes)?;
        map.verify()?;
        Ok(map.into())
    }

    fn extensions(&self) -> &[&str] {
        &["rtsmap"]
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<MapLoadFailed>();
    if app.is_plugin_added::<AssetPlugin>() {
        app.init_asset::<MapAsset>().register_asset_loader(MapLoader);
        app.configure_sets(PreUpdate, TerrainSystems::Load.after(AssetTrackingSystems));
        app.add_systems(PreUpdate, (apply_maps, report_failures).chain().in_set(TerrainSystems::Load));
    }
}

fn apply_maps(
    mut commands: Commands,
    assets: Res<Assets<MapAsset>>,
    mut handles: Query<(Entity, &mut MapHandle, Option<&mut Terrain>, Has<MapLock>)>,
) {
    for (entity, mut handle, terrain, is_locked) in &mut handles {
        let Some(MapAsset(map)) = assets.get(&handle.handle) else { continue };
        if handle.applied.as_ref().is_some_and(|applied| Arc::ptr_eq(applied, map)) {
            continue;
        }
        match (terrain, handle.pack.clone()) {
            (Some(_), _) if is_locked => continue,
            (Some(mut terrain), pack) => {
                terrain.set_map(map);
                // Later the terrain may have a newer pack than the handle, from watching its files.
                pack.filter(|_| handle.applied.is_none()).into_iter().for_each(|pack| terrain.set_pack(pack));
            }
            (None, Some(pack)) => _ = commands.entity(entity).try_insert(Terrain::with_pack(map, pack)),
            (None, None) => _ = commands.entity(entity).try_insert(Terrain::new(map)),
        }
        handle.applied = Some(map.clone());
    }
}

/// Asks the server, since a handle can be spawned long after its failure was announced.
fn report_failures(
    server: Res<AssetServer>,
    mut handles: Query<(Entity, &mut MapHandle)>,
    mut failures: MessageWriter<MapLoadFailed>,
) {
    for (terrain, mut handle) in &mut handles {
        let Some(LoadState::Failed(error)) = server.get_load_state(&handle.handle) else { continue };
        if handle.reported.as_ref().is_some_and(|reported| Arc::ptr_eq(reported, &error)) {
            continue;
        }
        let message = match &*error {
            // Any further lines are a backtrace.
            AssetLoadError::AssetLoaderError(failure) => {
                format!("{}: {}", failure.path(), failure.error().to_string().lines().next().unwrap_or(""))
            }
            other => other.to_string(),
        };
        failures.write(MapLoadFailed { terrain, message });
        handle.reported = Some(error);
    }
}

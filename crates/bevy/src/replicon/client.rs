//! A player's side: putting the pieces together, and passing on its edits.

use bevy::prelude::*;
use highground::map::{ContentHash, Map, Patch};

use super::messages::{Ending, FromPlayer, ToPlayer, check_size};
use super::{EditRefused, EditTerrain, SharedTerrain};
use crate::Terrain;

type Shared<'w, 's> = Single<'w, 's, (Entity, Option<&'static mut Terrain>), With<SharedTerrain>>;

#[derive(Resource, Default)]
pub(super) struct Download {
    bytes: Vec<u8>,
    /// The server's map. The terrain has a clone, which is put back if the game changes it.
    copy: Option<ContentHash>,
}

impl Download {
    fn finish(&mut self, ending: Ending) -> Result<&ContentHash, String> {
        let (bytes, copy) = (std::mem::take(&mut self.bytes), self.copy.take());
        let copy = match copy {
            _ if ending.is_whole_map => {
                ContentHash::new(&Map::from_bytes(&bytes).map_err(|error| error.to_string())?)
            }
            Some(mut copy) => {
                let mut map = copy.map().clone();
                Patch::from_bytes(&bytes)
                    .and_then(|patch| patch.apply(&mut map))
                    .map_err(|error| error.to_string())?;
                copy.update(&map);
                copy
            }
            None => return Err("a change came before the map".into()),
        };
        match copy.value() == ending.hash {
            true => Ok(self.copy.insert(copy)),
            false => Err("its content hash is not the server's".into()),
        }
    }
}

pub(super) fn forget(mut download: ResMut<Download>) {
    *download = Download::default();
}

pub(super) fn receive(
    mut commands: Commands,
    mut messages: MessageReader<ToPlayer>,
    mut replies: MessageWriter<FromPlayer>,
    mut refusals: MessageWriter<EditRefused>,
    mut download: ResMut<Download>,
    terrain: Option<Shared>,
) {
    let mut has_news = false;
    for message in messages.read() {
        match message {
            ToPlayer::Refusal(reason) => _ = refusals.write(EditRefused { reason: reason.clone() }),
            ToPlayer::Piece(bytes, ending) => {
                download.bytes.extend(bytes);
                replies.write(FromPlayer::GotPiece);
                let Some(ending) = *ending else { continue };
                let had_map = download.copy.is_some();
                match download.finish(ending) {
                    Ok(copy) => _ = replies.write(FromPlayer::Has(copy.value())),
                    Err(cause) if ending.is_whole_map => error!("the server's map cannot be used: {cause}"),
                    Err(_) if had_map => _ = replies.write(FromPlayer::WantsMap),
                    Err(_) => {}
                }
                has_news = true;
            }
        }
    }
    let Some(((entity, terrain), copy)) = terrain.map(Single::into_inner).zip(download.copy.as_ref()) else {
        return;
    };
    match terrain {
        Some(mut terrain) if has_news || terrain.is_changed() && Terrain::map(&terrain) != copy.map() => {
            terrain.set_map(copy.map())
        }
        Some(_) => {}
        None => _ = commands.entity(entity).try_insert(Terrain::new(copy.map())),
    }
}

pub(super) fn ask(
    mut edits: ResMut<Messages<EditTerrain>>,
    mut messages: MessageWriter<FromPlayer>,
    mut refusals: MessageWriter<EditRefused>,
) {
    for EditTerrain(action) in edits.drain() {
        let line = serde_json::json!(action).to_string();
        match check_size(&line) {
            Ok(()) => _ = messages.write(FromPlayer::Edit(line)),
            Err(reason) => _ = refusals.write(EditRefused { reason }),
        }
    }
}

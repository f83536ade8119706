//! A player's side: putting the pieces together, and passing on its edits.

use std::collections::BTreeMap;

use bevy::prelude::*;
use highground::map::{ContentHash, Map, Patch};

use super::messages::{Ending, FromPlayer, Piece, ToPlayer, check_size};
use super::{EditRefused, EditTerrain, SharedTerrain};
use crate::Terrain;

type Shared<'w, 's> = Single<'w, 's, (Entity, Option<&'static mut Terrain>), With<SharedTerrain>>;

#[derive(Resource, Default)]
pub(super) struct Download {
    /// How many have been used, and those that wait for an earlier one.
    pieces: u64,
    early: BTreeMap<u64, Piece>,
    bytes: Vec<u8>,
    /// The server's map. The terrain has a clone, which is put back if the game changes it.
    copy: Option<ContentHash>,
}

impl Download {
    fn finish(&mut self, ending: Ending) -> Result<(), String> {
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
        self.copy = Some(copy).filter(|copy| copy.value() == ending.hash);
        self.copy.as_ref().map(drop).ok_or("its content hash is not the server's".into())
    }

    /// Uses the pieces that are next, and gives what the server is to be told.
    fn advance(&mut self) -> Vec<FromPlayer> {
        let (first, mut replies) = (self.pieces, Vec::new());
        while let Some(Piece { bytes, ending, .. }) = self.early.remove(&self.pieces) {
            self.pieces += 1;
            self.bytes.extend(bytes);
            let (Some(ending), had_map) = (ending, self.copy.is_some()) else { continue };
            match self.finish(ending) {
                Err(cause) if ending.is_whole_map => error!("the server's map cannot be used: {cause}"),
                Err(_) if had_map => replies.push(FromPlayer::WantsMap),
                _ => {}
            }
        }
        let hash = self.copy.as_ref().map(ContentHash::value);
        replies.extend((self.pieces > first).then_some(FromPlayer::Has { pieces: self.pieces, hash }));
        replies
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
    for message in messages.read() {
        match message {
            ToPlayer::Refusal(reason) => _ = refusals.write(EditRefused { reason: reason.clone() }),
            ToPlayer::Piece(piece) => _ = download.early.insert(piece.number, piece.clone()),
        }
    }
    let has_news = replies.write_batch(download.advance()).len() > 0;
    let Some(((entity, terrain), copy)) = terrain.map(Single::into_inner).zip(download.copy.as_ref()) else {
        return;
    };
    match terrain {
        Some(mut terrain) if (has_news || terrain.is_changed()) && Terrain::map(&terrain) != copy.map() => {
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

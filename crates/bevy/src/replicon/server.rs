//! The server's side: running what players may ask for, and sending each what it lacks.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use highground::edit::{Action, Document, Registry, Script};
use highground::map::{ContentHash, Patch};

use super::messages::{Ending, FromPlayer, PIECE_BYTES, PIECES_IN_FLIGHT, Piece, ToPlayer, check_size};
use super::{EditRefused, EditTerrain, MayEdit, SharedTerrain, TerrainAgreement};
use crate::Terrain;

/// From one player in one frame.
const MOST_EDITS: usize = 16;

#[derive(Resource)]
pub(super) struct Tools(pub(super) Registry);

/// A clone of a map costs nothing, so the server keeps no log: a slow player gets many changes as one patch.
#[derive(Default)]
pub(super) struct Upload {
    /// What the player has once all that is under way has come.
    promised: Option<ContentHash>,
    /// The bytes, and how many of them have gone.
    under_way: Option<(Arc<[u8]>, usize, Ending)>,
    /// In pieces.
    sent: u64,
    confirmed: u64,
    /// The hash that the player gave with the last of those.
    reported: Option<u64>,
}

impl Upload {
    /// The hash of the player's map, unless that is about to change.
    pub(super) fn settled_hash(&self) -> Option<u64> {
        self.reported.filter(|_| self.confirmed == self.sent && self.under_way.is_none())
    }
}

type Shared<'w, 's> = Option<Single<'w, 's, &'static mut Terrain, With<SharedTerrain>>>;

fn run(action: &Action, terrain: &mut Shared, tools: &Tools) -> Result<(), String> {
    let terrain = terrain.as_mut().ok_or("the server has no shared terrain")?;
    let mut document = Document::with_pack(terrain.map().clone(), terrain.pathing().pack().clone());
    *document.registry_mut() = tools.0.clone();
    // That has no history, so `undo` and `redo` are not among the tools.
    document.registry().find(&action.tool).map_err(|error| error.to_string())?;
    if document.apply(action).map_err(|error| error.to_string())?.changed {
        terrain.set_map(document.map());
    }
    Ok(())
}

/// [`Script::parse`] opens no file that the line names.
fn permitted(line: &str, rights: Option<&MayEdit>) -> Result<Action, String> {
    let rights = rights.ok_or("the server does not let this player edit")?;
    check_size(line)?;
    let script = Script::parse(line).map_err(|error| error.cause)?;
    let action = script.actions().next().ok_or("there is no action")?;
    let is_listed = |tool: &String| tool.eq_ignore_ascii_case(&action.tool);
    match rights.tools.as_ref().is_none_or(|tools| tools.iter().any(is_listed)) {
        true => Ok(action.clone()),
        false => Err(format!("the server does not let this player use {:.64}", action.tool)),
    }
}

pub(super) fn receive(
    mut messages: MessageReader<FromClient<FromPlayer>>,
    mut replies: MessageWriter<ToClients<ToPlayer>>,
    mut players: Query<(&mut TerrainAgreement, Option<&MayEdit>)>,
    mut terrain: Shared,
    tools: Res<Tools>,
) {
    let mut edits = BTreeMap::<Entity, usize>::new();
    for FromClient { client_id, message } in messages.read() {
        let Some(entity) = client_id.entity() else { continue };
        let Ok((mut player, rights)) = players.get_mut(entity) else { continue };
        let upload = &mut player.upload;
        match message {
            FromPlayer::WantsMap => upload.promised = None,
            &FromPlayer::Has { pieces, hash } if (upload.confirmed..=upload.sent).contains(&pieces) => {
                (upload.confirmed, upload.reported) = (pieces, hash);
            }
            FromPlayer::Has { .. } => {}
            FromPlayer::Edit(line) => {
                let count = edits.entry(entity).or_default();
                *count += 1;
                let result = match *count {
                    ..=MOST_EDITS => {
                        permitted(line, rights).and_then(|action| run(&action, &mut terrain, &tools))
                    }
                    _ => {
                        Err(format!("the server takes at most {MOST_EDITS} edits from a player in one frame"))
                    }
                };
                if let Err(reason) = result {
                    replies.write(ToClients {
                        targets: SendTargets::Single(*client_id),
                        message: ToPlayer::Refusal(reason),
                    });
                }
            }
        }
    }
}

pub(super) fn edit_locally(
    mut edits: ResMut<Messages<EditTerrain>>,
    mut refusals: MessageWriter<EditRefused>,
    mut terrain: Shared,
    tools: Res<Tools>,
) {
    let reasons = edits.drain().filter_map(|edit| run(&edit.0, &mut terrain, &tools).err());
    refusals.write_batch(reasons.map(|reason| EditRefused { reason }));
}

pub(super) fn send(
    terrain: Single<&SharedTerrain>,
    mut players: Query<(Entity, &mut TerrainAgreement)>,
    mut messages: MessageWriter<ToClients<ToPlayer>>,
) {
    let Some(present) = &terrain.hash else { return };
    // By the hash that they lead from, since most players need the same.
    let mut made = BTreeMap::<Option<u64>, Arc<[u8]>>::new();
    for (entity, mut player) in &mut players {
        let upload = &mut player.bypass_change_detection().upload;
        let had = upload.promised.as_ref().filter(|had| had.map().layout() == present.map().layout());
        let from = had.map(ContentHash::value);
        if upload.under_way.is_none() && from != Some(present.value()) {
            let bytes = made.entry(from).or_insert_with(|| match had {
                Some(had) => Patch::between(had.map(), present.map()).to_bytes().into(),
                None => present.map().to_bytes().into(),
            });
            let ending = Ending { is_whole_map: from.is_none(), hash: present.value() };
            (upload.under_way, upload.promised) = (Some((bytes.clone(), 0, ending)), Some(present.clone()));
        }
        while upload.sent - upload.confirmed < PIECES_IN_FLIGHT
            && let Some((bytes, start, ending)) = upload.under_way.take()
        {
            let end = bytes.len().min(start + PIECE_BYTES);
            let is_last = end == bytes.len();
            let piece = Piece {
                number: upload.sent,
                bytes: bytes[start..end].into(),
                ending: is_last.then_some(ending),
            };
            messages.write(ToClients {
                targets: SendTargets::Single(entity.into()),
                message: ToPlayer::Piece(piece),
            });
            (upload.under_way, upload.sent) = ((!is_last).then_some((bytes, end, ending)), upload.sent + 1);
        }
    }
}

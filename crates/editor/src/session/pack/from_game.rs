//! The pack of a game's terrain, which the editor takes as it finds it.

use std::sync::Arc;

use highground::prelude::ContentPack;

use crate::session::Session;

impl Session {
    pub(in crate::session) fn take_game_s_pack(&mut self, pack: Arc<ContentPack>) {
        self.trust_game_s_pack();
        if pack.folder.is_some() && pack.folder == self.document.pack().folder {
            // The game has read the same files again, so the history of their edits still holds.
            self.document.set_pack(pack);
        } else {
            self.leave_pack(|session| session.start_with_pack(pack));
        }
    }

    /// A game may show a map with another pack than it names, and that is not for the editor to correct.
    pub(in crate::session) fn trust_game_s_pack(&mut self) {
        self.pack_editing.followed = Some(self.document.map().info().pack.clone());
    }

    /// Writes what has been edited, and stops watching the files.
    pub(in crate::session) fn pause_pack(&mut self) {
        let writing = self.pack_editing.source.as_ref().map(|source| source.writing.clone());
        writing.inspect(|job| self.wait_for(job));
        self.write_pack();
        self.pack_editing.source.iter_mut().for_each(|source| source.watch = None);
    }
}

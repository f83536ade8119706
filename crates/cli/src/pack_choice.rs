//! Which content pack a command works with.

use std::path::{Path, PathBuf};

use anyhow::Context;
use highground::prelude::*;

use crate::files::load_map;
use crate::report::say;

#[derive(clap::Args)]
pub struct PackChoice {
    /// The folder of a content pack [default: the built-in pack]
    #[arg(long = "pack", value_name = "DIR", global = true)]
    pack_folder: Option<PathBuf>,
}

impl PackChoice {
    pub fn load(&self) -> anyhow::Result<ContentPack> {
        Ok(self.pack_folder.as_ref().map_or_else(|| Ok(ContentPack::builtin()), ContentPack::load)?)
    }

    /// The map too.
    pub fn load_with_map(&self, path: &Path) -> anyhow::Result<(Map, ContentPack)> {
        let map = load_map(path)?;
        self.load_for(path, &map).map(|pack| (map, pack))
    }

    /// For a question about a part of a map. Only the tiles that it reads are verified, since on the largest maps all
    /// of them take longer than loading does.
    pub fn ask<T>(
        &self,
        path: &Path,
        question: impl FnOnce(&Pathing) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let map = Map::load(path)?;
        let answer = question(&Pathing::new(&map, self.load_for(path, &map)?))?;
        map.verify_what_was_read().with_context(|| path.display().to_string())?;
        Ok(answer)
    }

    fn load_for(&self, path: &Path, map: &Map) -> anyhow::Result<ContentPack> {
        self.load().inspect(|pack| note_other_pack(&path.display().to_string(), map, pack))
    }
}

/// Says so if the map was made for another pack.
pub fn note_other_pack(name: &str, map: &Map, pack: &ContentPack) {
    let (named, used) = (&map.info().pack, &pack.id);
    if !named.eq_ignore_ascii_case(used) {
        say(format_args!(
            "{name}: note: it names the content pack {named:?}, but {used:?} is in use; --pack DIR picks one"
        ));
    }
}

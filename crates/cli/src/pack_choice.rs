//! Which content pack a command works with.

use std::path::{Path, PathBuf};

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

    /// The map too, with a note if it was made for another pack.
    pub fn load_with_map(&self, path: &Path) -> anyhow::Result<(Map, ContentPack)> {
        let (map, pack) = (load_map(path)?, self.load()?);
        let (named, used) = (&map.info().pack, &pack.id);
        if !named.eq_ignore_ascii_case(used) {
            let path = path.display();
            say(format_args!(
                "{path}: note: it names the content pack {named:?}, but {used:?} is in use; --pack DIR picks one"
            ));
        }
        Ok((map, pack))
    }
}

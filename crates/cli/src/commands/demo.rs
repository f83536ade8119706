//! `highground demo`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use serde_json::json;

use super::info::written;
use crate::files::{Overwrite, check_writable};
use crate::pack_choice::PackChoice;
use crate::report::Report;

/// Write the demo maps: Two Rivers, Four Kingdoms and Sandbox
#[derive(clap::Args)]
#[command(after_help = "Example:\n  highground demo maps && highground-studio maps/two-rivers.rtsmap")]
pub struct Demo {
    /// The folder to write them to, which is made if need be
    dir: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Demo {
    /// The maps are made for the built-in pack, whichever is chosen.
    pub fn run(self, _: &PackChoice) -> anyhow::Result<(Report, ExitCode)> {
        let folder = self.dir.display();
        ensure!(self.dir.is_dir() || !self.dir.exists(), "{folder}: it is a file, not a folder");
        std::fs::create_dir_all(&self.dir).with_context(|| folder.to_string())?;
        let path_of = |demo: &highground::Demo| self.dir.join(demo.file_stem()).with_extension("rtsmap");
        for path in highground::Demo::ALL.iter().map(path_of) {
            self.overwrite.check(&path)?;
            check_writable(&path)?;
        }
        let (mut maps, mut lines) = (Vec::new(), Vec::new());
        for demo in highground::Demo::ALL {
            let (map, path) = (demo.map(), path_of(demo));
            map.save(&path)?;
            let Report { mut json, text } = written(&map, &path);
            json["path"] = path.to_string_lossy().into();
            maps.push(json);
            lines.push(text);
        }
        Ok((Report { json: json!({"maps": maps}), text: lines.join("\n") }, ExitCode::SUCCESS))
    }
}

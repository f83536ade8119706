//! `highground demo`.

use std::path::PathBuf;

use serde_json::json;

use super::info::written;
use crate::files::{Overwrite, make_folder};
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
    pub fn run(self) -> anyhow::Result<Report> {
        make_folder(&self.dir)?;
        let path_of = |demo: &highground::Demo| self.dir.join(demo.file_stem()).with_extension("rtsmap");
        self.overwrite.check_all(highground::Demo::ALL.iter().map(path_of))?;
        let (mut maps, mut lines) = (Vec::new(), Vec::new());
        for demo in highground::Demo::ALL {
            let (map, path) = (demo.map(), path_of(demo));
            map.save(&path)?;
            let Report { mut json, text } = written(&map, &path);
            json["path"] = path.to_string_lossy().into();
            maps.push(json);
            lines.push(text);
        }
        Ok(Report { json: json!({"maps": maps}), text: lines.join("\n") })
    }
}

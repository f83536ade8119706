//! Writing the map in other forms.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use highground::exchange::{self, ExchangeError};
use highground::prelude::{Analysis, ContentPack, Map, Pathing};

use crate::session::Session;
use crate::session::jobs::Notice;
use crate::session::questions::{FileRequest, FileUse};

pub(crate) const PNG_FILES: (&str, &[&str]) = ("PNG pictures", &["png"]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Minimap,
    Heightmap,
    Pathing,
    Report,
    Arrays,
    MovingAi,
}

#[derive(Clone, Copy)]
pub(crate) struct Export {
    pub(crate) form: Form,
    /// Along the longer side of a minimap.
    pub(crate) pixels: u32,
    /// Of black and white in a heightmap, if not the map's lowest and highest.
    pub(crate) height_range: Option<[f64; 2]>,
}

impl Default for Export {
    fn default() -> Self {
        Self { form: Form::Minimap, pixels: 512, height_range: None }
    }
}

impl Export {
    fn request(&self, stem: &str) -> FileRequest {
        let (title, kind, ending): (_, (_, &[_]), _) = match self.form {
            Form::Minimap => ("Export the minimap", PNG_FILES, "-minimap.png"),
            Form::Heightmap => ("Export the heightmap", PNG_FILES, "-heights.png"),
            Form::Pathing => ("Export the pathing map", PNG_FILES, "-pathing.png"),
            Form::Report => ("Export the report", ("Web pages", &["html", "htm"]), "-report.html"),
            Form::Arrays => ("Choose a folder for the arrays", ("Folders", &[]), "-arrays"),
            Form::MovingAi => ("Export the grid", ("Moving AI grids", &["map"]), ".map"),
        };
        let purpose = if self.form == Form::Arrays { FileUse::Folder } else { FileUse::Save };
        FileRequest { title, purpose, kind, folder: None, name: format!("{stem}{ending}") }
    }

    /// Gives whatever else there is to say.
    fn write(&self, map: &Map, pack: Arc<ContentPack>, path: &Path) -> Result<String, ExchangeError> {
        match self.form {
            Form::Minimap => exchange::export_minimap(map, &pack, path, self.pixels)?,
            Form::Pathing => exchange::export_pathing(map, &pack, path)?,
            Form::Arrays => exchange::export_arrays(map, &pack, path)?,
            Form::MovingAi => exchange::export_movingai(map, &pack, path)?,
            Form::Report => {
                exchange::export_analysis(map, &pack, &Analysis::of(&Pathing::new(map, pack.clone())), path)?
            }
            Form::Heightmap => {
                let [low, high] = exchange::export_heightmap(map, path, self.height_range)?;
                return Ok(format!(". Black is {low:.3} m and white is {high:.3} m"));
            }
        }
        Ok(String::new())
    }
}

impl Session {
    /// Asks where to, and writes the map as `maps.export` says.
    pub(crate) fn ask_to_export(&mut self) {
        self.ask_for_file(self.maps.export.request(&self.file_stem()), Self::export_to);
    }

    fn export_to(&mut self, path: PathBuf) {
        let (export, map, pack) =
            (self.maps.export, self.document.map().clone(), self.document.pack().clone());
        self.start_job(
            Notice::Shown("Exporting".into()),
            move |_| export.write(&map, pack, &path).map(|more| format!("Exported {}{more}", path.display())),
            |session, written| match written {
                Ok(text) => session.say(text),
                Err(error) => session.report_failure("The map was not exported", error.to_string()),
            },
        );
    }
}

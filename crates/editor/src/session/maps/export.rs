//! Writing the map in other forms.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use highground::exchange::{self, ExchangeError, ExportOptions};
use highground::prelude::{Analysis, ContentPack, Map, Pathing};

use super::import::in_editor_words;
use crate::session::Session;
use crate::session::jobs::Notice;
use crate::session::questions::{FileRequest, FileUse, Question};
use crate::wording::capitalized;

const PNG_FILES: FileKind = ("PNG pictures", &["png"]);
const FOLDERS: FileKind = ("Folders", &[]);

type FileKind = (&'static str, &'static [&'static str]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Scene,
    Heightmap,
    Splat,
    Navmesh,
    Minimap,
    Pathing,
    Report,
    Arrays,
    MovingAi,
}

#[derive(Clone, Copy)]
pub(crate) struct Export {
    pub(crate) form: Form,
    /// Along the longer side of a minimap, and of a scene's baked ground.
    pub(crate) pixels: u32,
    pub(crate) ground_pixels: u32,
    /// The endings of the names that are suggested.
    pub(crate) heightmap_ending: &'static str,
    pub(crate) navmesh_ending: &'static str,
    /// Whether each ground layer gets a picture of its own.
    pub(crate) splits_splat: bool,
    /// But for their pixels.
    pub(crate) options: ExportOptions,
}

impl Default for Export {
    fn default() -> Self {
        Self {
            form: Form::Minimap,
            pixels: 512,
            ground_pixels: 4096,
            heightmap_ending: "png",
            navmesh_ending: "obj",
            splits_splat: false,
            options: ExportOptions::default(),
        }
    }
}

impl Export {
    fn request(&self, stem: &str) -> FileRequest {
        let heightmaps: &[_] = match self.heightmap_ending {
            "tif" => &["tif", "tiff"],
            "exr" => &["exr"],
            "raw" => &["raw", "r16", "r32"],
            _ => &["png"],
        };
        let meshes: &[_] = if self.navmesh_ending == "obj" { &["obj"] } else { &["glb", "gltf"] };
        let (title, kind, suffix): (_, FileKind, _) = match self.form {
            Form::Scene => ("Export the scene", ("glTF scenes", &["glb", "gltf"]), ""),
            Form::Heightmap => ("Export the heightmap", ("Heightmaps", heightmaps), "-heights"),
            Form::Splat if self.splits_splat => ("Choose a folder for the splat maps", FOLDERS, "-splat"),
            Form::Splat => ("Export the splat maps", PNG_FILES, "-splat"),
            Form::Navmesh => ("Export the navmesh", ("Meshes", meshes), "-navmesh"),
            Form::Minimap => ("Export the minimap", PNG_FILES, "-minimap"),
            Form::Pathing => ("Export the pathing map", PNG_FILES, "-pathing"),
            Form::Report => ("Export the report", ("Web pages", &["html", "htm"]), "-report"),
            Form::Arrays => ("Choose a folder for the arrays", FOLDERS, "-arrays"),
            Form::MovingAi => ("Export the grid", ("Moving AI grids", &["map"]), ""),
        };
        let (purpose, name) = match kind.1.first() {
            Some(ending) => (FileUse::Save, format!("{stem}{suffix}.{ending}")),
            None => (FileUse::Folder, format!("{stem}{suffix}")),
        };
        FileRequest { title, purpose, kind, folder: None, name }
    }

    /// Gives the forms that can have several files, still to be written, and writes the others.
    fn make(
        &self,
        map: &Map,
        pack: Arc<ContentPack>,
        path: &Path,
    ) -> Result<Option<exchange::Export>, ExchangeError> {
        let mut options = self.options;
        options.pixels = (self.form == Form::Scene).then_some(self.ground_pixels);
        match self.form {
            Form::Scene => return exchange::Export::gltf(map, &pack, path, &options).map(Some),
            Form::Heightmap => return exchange::Export::heightmap(map, path, &options).map(Some),
            Form::Splat => return exchange::Export::splat(map, &pack, path, &options).map(Some),
            Form::Navmesh => return exchange::Export::navmesh(map, &pack, path, &options).map(Some),
            Form::Minimap => exchange::export_minimap(map, &pack, path, self.pixels)?,
            Form::Pathing => exchange::export_pathing(map, &pack, path)?,
            Form::Arrays => exchange::export_arrays(map, &pack, path)?,
            Form::MovingAi => exchange::export_movingai(map, &pack, path)?,
            Form::Report => {
                exchange::export_analysis(map, &pack, &Analysis::of(&Pathing::new(map, pack.clone())), path)?
            }
        }
        Ok(None)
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
            move |_| export.make(&map, pack, &path).map(|files| (path, files)),
            |session, made| match made {
                Ok((path, Some(files))) => session.confirm_export(path, files),
                Ok((path, None)) => session.say(format!("Exported {}", path.display())),
                Err(error) => session.report_failure("The map was not exported", error.to_string()),
            },
        );
    }

    /// The file dialog has asked about the chosen file, but not about those that come with it.
    fn confirm_export(&mut self, path: PathBuf, files: exchange::Export) {
        let taken = files.paths().filter(|other| !path.is_file() && other.exists());
        let names: Vec<_> =
            taken.map(|other| other.file_name().unwrap_or_default().display().to_string()).collect();
        if names.is_empty() {
            return self.write_export(path, files);
        }
        let text = format!("The export also writes these, which exist already: {}.", names.join(", "));
        let question = Question::new("Replace these files?", text);
        self.open_dialog(
            question.choice("Replace", |session| session.write_export(path, files)).choice("Cancel", |_| {}),
        );
    }

    fn write_export(&mut self, path: PathBuf, files: exchange::Export) {
        self.start_job(
            Notice::Shown("Exporting".into()),
            move |_| files.write().map(|()| files),
            move |session, written| match written {
                Ok(files) => {
                    let range = files
                        .height_range()
                        .map(|[low, high]| format!("its heights run from {low:.3} to {high:.3} m"));
                    let remarks =
                        range.iter().chain(files.notes()).map(|remark| capitalized(&in_editor_words(remark)));
                    session.say(
                        Vec::from_iter([format!("Exported {}", path.display())].into_iter().chain(remarks))
                            .join(". "),
                    );
                }
                Err(error) => session.report_failure("The map was not exported", error.to_string()),
            },
        );
    }
}

//! Files that are dropped on the window or imported, each taken by its kind.

use std::path::{Path, PathBuf};

use highground::edit::Stamp;
use highground::exchange::import_movingai;

use crate::session::Session;
use crate::session::files::{EXTENSION, Leave};
use crate::session::jobs::Notice;
use crate::session::questions::{FileRequest, FileUse};
use crate::ui::maps::new_map::NewMapDialog;

const IMPORTED_FILES: (&str, &[&str]) =
    ("Heightmaps, grids, stamps and scripts", &["png", "map", Stamp::EXTENSION, "jsonl"]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    Map,
    Heightmap,
    /// A Moving AI grid.
    Grid,
    Stamp,
    Script,
    /// A picture that is no PNG, which only a pack has a use for.
    Texture,
    /// A model, a manifest or a folder.
    Content,
    Unknown,
}

impl FileKind {
    /// By its name alone.
    pub(crate) fn of(path: &Path) -> Self {
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            EXTENSION => Self::Map,
            "png" => Self::Heightmap,
            "map" => Self::Grid,
            Stamp::EXTENSION => Self::Stamp,
            "jsonl" => Self::Script,
            "jpg" | "jpeg" | "tif" | "tiff" | "tga" | "bmp" | "webp" | "exr" => Self::Texture,
            "gltf" | "glb" | "toml" | "" => Self::Content,
            _ => Self::Unknown,
        }
    }
}

impl Session {
    pub(crate) fn ask_to_import(&mut self) {
        let (purpose, kind) = (FileUse::Open, IMPORTED_FILES);
        let request = FileRequest { title: "Import", purpose, kind, folder: None, name: String::new() };
        self.ask_for_file(request, Self::import);
    }

    pub(crate) fn take_dropped_file(&mut self, path: PathBuf) {
        let kind = FileKind::of(&path);
        let is_for_pack =
            matches!(kind, FileKind::Heightmap | FileKind::Texture | FileKind::Content | FileKind::Unknown);
        if let Some(dialog) = self.dialog_mut::<NewMapDialog>().filter(|_| kind == FileKind::Heightmap) {
            dialog.use_heightmap(path);
        } else if !(is_for_pack && self.offer_to_pack(&path)) {
            if self.dialogs.is_empty() {
                self.import(path);
            } else {
                self.warn("Close the dialog first, and then drop the file again");
            }
        }
    }

    fn import(&mut self, path: PathBuf) {
        let name = path.file_name().unwrap_or(path.as_os_str()).display().to_string();
        match FileKind::of(&path) {
            _ if path.is_dir() => self.warn(format!(
                "“{name}” is a folder. To see its maps, use Change folder on the start screen"
            )),
            FileKind::Map => self.leave(Leave::Open(path)),
            FileKind::Heightmap => {
                let mut dialog = NewMapDialog::default();
                dialog.use_heightmap(path);
                self.open_dialog(dialog);
            }
            FileKind::Grid if self.refuses(Self::free_change_refusal) => {}
            FileKind::Grid => self.import_grid(path),
            FileKind::Stamp | FileKind::Script if self.maps.shows_start_screen => {
                self.warn(format!("Open or make a map first, to use “{name}” on"));
            }
            FileKind::Stamp => self.load_stamp(path),
            FileKind::Script => self.run_script(path),
            FileKind::Texture => self.warn(format!("To use “{name}” as a heightmap, save it as a grey PNG")),
            FileKind::Content | FileKind::Unknown => self.warn(format!(
                "The editor has no use for “{name}”. It takes maps, PNG heightmaps, Moving AI grids, stamps, \
                 scripts, glTF models and folders of textures"
            )),
        }
    }

    fn import_grid(&mut self, path: PathBuf) {
        let pack = self.document.pack().clone();
        self.start_job(
            Notice::Cancellable("Importing".into()),
            move |_| {
                let mut map = import_movingai(path).map_err(|error| error.to_string())?;
                map.edit_info(|info| pack.adopt(info)).map_err(|error| error.to_string())?;
                Ok::<_, String>(map)
            },
            |session, imported| match imported {
                Ok(map) => {
                    // Its walls are overrides, which show nowhere else.
                    session.overlays.shows_pathing = true;
                    session.leave(Leave::Made(map.into()));
                }
                Err(cause) => session.report_failure("The grid could not be imported", cause),
            },
        );
    }
}

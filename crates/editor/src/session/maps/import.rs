//! Files that are dropped on the window or imported, each taken by its kind.

use std::path::{Path, PathBuf};

use highground::edit::Stamp;
use highground::exchange::{self, ImportOptions, Imported};
use highground::map::pack::find_file;

use crate::session::Session;
use crate::session::files::{EXTENSION, Leave, disk};
use crate::session::jobs::Notice;
use crate::session::questions::{FileRequest, FileUse, Question};
use crate::ui::maps::new_map::NewMapDialog;
use crate::wording::capitalized;

const IMPORTED_FILES: (&str, &[&str]) = (
    "Heightmaps, Warcraft III maps, grids, stamps and scripts",
    &[
        "png",
        "jpg",
        "jpeg",
        "tga",
        "tif",
        "tiff",
        "exr",
        "r16",
        "r32",
        "raw",
        "asc",
        "hgt",
        "w3x",
        "w3m",
        "w3e",
        "map",
        Stamp::EXTENSION,
        "jsonl",
    ],
);
pub(crate) const HEIGHTMAP_FILES: (&str, &[&str]) = ("Heightmaps", IMPORTED_FILES.1.split_at(12).0);
pub(crate) const MASK_FILES: (&str, &[&str]) = ("Pictures", IMPORTED_FILES.1.split_at(7).0);
const WARCRAFT_TERRAIN: &str = "war3map.w3e";

/// The flags that the library's messages name, each with its field here.
const FIELDS: [(&str, &str); 9] = [
    ("--raw-size WxH", "“Samples”"),
    ("--raw-size", "“Samples”"),
    ("--raw-type", "“Type”"),
    ("--byte-order", "“Byte order”"),
    ("--height-range LOW,HIGH", "“Heights”"),
    ("--height-range", "“Heights”"),
    ("--smooth-steps", "“Smooth steps”"),
    ("--encoding", "“Colours”"),
    ("--as arrays", "“Arrays”"),
];

pub(crate) fn in_editor_words(message: &str) -> String {
    FIELDS.iter().fold(message.into(), |message, (flag, field)| message.replace(flag, field))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    Map,
    Heightmap,
    Warcraft,
    /// A Moving AI grid.
    Grid,
    Stamp,
    Script,
    /// A picture that is more often for a pack than a heightmap.
    Texture,
    /// A model, a manifest or a folder.
    Content,
    Unknown,
}

impl FileKind {
    /// By its name alone, and a folder by the names in it.
    pub(crate) fn of(path: &Path) -> Self {
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            EXTENSION => Self::Map,
            _ if path.is_dir() && find_file(path, WARCRAFT_TERRAIN.as_ref()).is_file() => Self::Warcraft,
            "w3x" | "w3m" | "w3e" => Self::Warcraft,
            "png" | "tif" | "tiff" | "exr" | "r8" | "r16" | "r32" | "raw" | "asc" | "hgt" => Self::Heightmap,
            "map" => Self::Grid,
            Stamp::EXTENSION => Self::Stamp,
            "jsonl" => Self::Script,
            "jpg" | "jpeg" | "tga" | "bmp" | "webp" => Self::Texture,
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
        let is_picture = matches!(kind, FileKind::Heightmap | FileKind::Texture);
        if let Some(dialog) = self.dialog_mut::<NewMapDialog>().filter(|_| is_picture) {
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
        let name = disk::name_of(&path);
        match FileKind::of(&path) {
            FileKind::Warcraft | FileKind::Grid if self.refuses(Self::free_change_refusal) => {}
            FileKind::Warcraft => {
                // The file dialog cannot choose a folder here, so an unpacked map is chosen by its terrain.
                let folder = path.parent().filter(|_| name.eq_ignore_ascii_case(WARCRAFT_TERRAIN));
                self.convert(folder.unwrap_or(&path).into(), Self::offer_converted);
            }
            _ if path.is_dir() => self.warn(format!(
                "“{name}” is a folder. To see its maps, use Change folder on the start screen"
            )),
            FileKind::Map => self.leave(Leave::Open(path)),
            FileKind::Heightmap | FileKind::Texture => {
                let mut dialog = NewMapDialog::default();
                dialog.use_heightmap(path);
                self.open_dialog(dialog);
            }
            FileKind::Grid => self.convert(path, |session, imported| {
                // Its walls are overrides, which show nowhere else.
                session.overlays.shows_pathing = true;
                session.leave(Leave::Made(imported.map.into()));
            }),
            FileKind::Stamp | FileKind::Script if self.maps.shows_start_screen => {
                self.warn(format!("Open or make a map first, to use “{name}” on"));
            }
            FileKind::Stamp => self.load_stamp(path),
            FileKind::Script => self.run_script(path),
            FileKind::Content | FileKind::Unknown => self.warn(format!(
                "The editor has no use for “{name}”. It takes maps, heightmaps, Warcraft III maps, Moving AI grids, \
                 stamps, scripts, glTF models and folders of textures"
            )),
        }
    }

    fn convert(&mut self, path: PathBuf, then: fn(&mut Self, Imported)) {
        let pack = self.document.pack().clone();
        self.start_job(
            Notice::Cancellable("Importing".into()),
            move |_| exchange::import(path, &pack, &ImportOptions::default()),
            move |session, imported| match imported {
                Ok(imported) => then(session, imported),
                Err(error) => session.report_failure("The map could not be imported", error.to_string()),
            },
        );
    }

    /// Says what could not be carried over, before the map takes the open one's place.
    fn offer_converted(&mut self, Imported { map, warnings, notes, .. }: Imported) {
        let sentence = |remark: &String| capitalized(remark) + ".";
        let remarks: Vec<_> = warnings.iter().chain(&notes).map(sentence).collect();
        let text =
            if remarks.is_empty() { "All of it was carried over.".into() } else { remarks.join("\n\n") };
        let question = Question::new(format!("“{}” is imported", map.info().name), text);
        let open = move |session: &mut Self| session.leave(Leave::Made(map.into()));
        self.open_dialog(question.choice("Open it", open).choice("Cancel", |_| {}));
    }
}

//! The stamp in hand: copying, turning, saving and loading it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::math::{DVec2, Vec2};
use highground::edit::{Action, Stamp};
use highground::map::{ContentPack, Layout, Point, Rect};
use highground::mesh::minimap;
use serde_json::{Map as JsonObject, Value};

use super::swatch::Swatch;
use crate::session::Session;
use crate::session::jobs::{Job, Notice};
use crate::session::questions::{FileRequest, FileUse};

const SWATCH_PIXELS: u32 = 192;
/// As for a stamp that a script names.
const MOST_FILE_BYTES: u64 = 256 << 20;

#[derive(Default)]
pub(super) struct Stamps {
    in_hand: Option<Stamp>,
    swatch: Option<Arc<Swatch>>,
    drawing: Job,
}

/// How a stamp is laid down: mirrored from west to east or not, and then turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Orientation {
    pub(crate) is_mirrored: bool,
    /// Clockwise, from 0 to 3.
    pub(crate) quarters: i64,
}

impl Orientation {
    /// From the settings of `stamp.place`.
    pub(super) fn of(settings: &JsonObject<String, Value>) -> Self {
        let flip = settings.get("flip").and_then(Value::as_str).unwrap_or("none");
        let quarters = settings.get("quarters").and_then(Value::as_i64).unwrap_or(0) % 4;
        Self {
            is_mirrored: flip != "none",
            quarters: (quarters + if flip == "z" { 2 } else { 0 }).rem_euclid(4),
        }
    }

    /// The part of the stamp that lands at this part of its place. Both run from 0 to 1.
    pub(crate) fn source(self, part: Vec2) -> Vec2 {
        let part = (0..self.quarters).fold(part, |part, _| Vec2::new(part.y, 1.0 - part.x));
        if self.is_mirrored { part.with_x(1.0 - part.x) } else { part }
    }

    /// The columns and rows of cells that a stamp covers.
    pub(crate) fn size(self, stamp: &Stamp) -> [i32; 2] {
        let [width, height] = stamp.map().layout().cells().max;
        if self.quarters % 2 == 0 { [width, height] } else { [height, width] }
    }
}

/// The cells that a stamp covers when it is placed at a point.
pub(crate) fn stamp_cells(stamp: &Stamp, orientation: Orientation, layout: &Layout, at: Point) -> Rect {
    let size = DVec2::from(orientation.size(stamp).map(f64::from));
    let corner = (at.to_dvec2() / layout.cell_size.to_f64() - size / 2.0).round();
    Rect::new(corner.as_ivec2().into(), (corner + size).as_ivec2().into())
}

impl Session {
    pub(crate) fn stamp(&self) -> Option<&Stamp> {
        self.gestures.stamps.in_hand.as_ref()
    }

    pub(crate) fn stamp_swatch(&self) -> Option<&Arc<Swatch>> {
        self.gestures.stamps.swatch.as_ref()
    }

    /// How the next click lays the stamp down. Only the tool that places it turns it.
    pub(crate) fn stamp_orientation(&self) -> Orientation {
        if self.is_placing_stamp() {
            Orientation::of(&self.tool_action().settings)
        } else {
            Orientation::default()
        }
    }

    pub(crate) fn is_placing_stamp(&self) -> bool {
        self.tool_in_use() == Some("stamp.place") && self.stamp().is_some()
    }

    /// Clockwise.
    pub(crate) fn turn_stamp(&mut self, quarters: i64) {
        let now = self.stamp_orientation();
        self.orient_stamp(Orientation { quarters: now.quarters + quarters, ..now });
    }

    /// From west to east as it lies now.
    pub(crate) fn mirror_stamp(&mut self) {
        let now = self.stamp_orientation();
        self.orient_stamp(Orientation { is_mirrored: !now.is_mirrored, quarters: -now.quarters });
    }

    pub(crate) fn ask_to_save_stamp(&mut self) {
        let Some(stamp) = self.stamp().cloned() else { return };
        let request = file_request("Save the stamp", FileUse::Save, &[Stamp::EXTENSION]);
        self.ask_for_file(request, |session, path| session.save_stamp(stamp, path));
    }

    pub(crate) fn ask_to_load_stamp(&mut self) {
        let request = file_request("Load a stamp", FileUse::Open, &[Stamp::EXTENSION, "rtsmap"]);
        self.ask_for_file(request, Self::load_stamp);
    }

    /// Takes a stamp, or a whole small map, in hand.
    pub(crate) fn load_stamp(&mut self, path: PathBuf) {
        self.start_job(
            Notice::Shown("Loading the stamp".into()),
            move |_| read(&path).map_err(|cause| format!("{}: {cause}", path.display())),
            |session, stamp| match stamp {
                Ok(stamp) => session.take_stamp(stamp, "Loaded"),
                Err(cause) => session.report_failure("The stamp could not be loaded", cause),
            },
        );
    }

    pub(super) fn copy_stamp(&mut self, action: Action) {
        self.apply_then(action, |session, _| {
            if let Some(stamp) = session.document.clipboard().cloned() {
                session.take_stamp(stamp, "Copied");
            }
        });
    }

    fn save_stamp(&mut self, stamp: Stamp, mut path: PathBuf) {
        // So that a slip cannot put a stamp in the place of a map.
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(Stamp::EXTENSION)) {
            path.add_extension(Stamp::EXTENSION);
        }
        self.start_job(
            Notice::Shown("Saving the stamp".into()),
            move |_| stamp.save(&path).map(|()| path),
            |session, saved| match saved {
                Ok(path) => session.say(format!("Saved {}", path.display())),
                Err(error) => session.report_failure("The stamp could not be saved", error.to_string()),
            },
        );
    }

    fn take_stamp(&mut self, stamp: Stamp, verb: &str) {
        let [width, height] = Orientation::default().size(&stamp);
        self.say(format!("{verb} a stamp of {width} × {height} cells"));
        self.choose_tool("stamp.place");
        self.orient_stamp(Orientation::default());
        self.gestures.stamps.drawing.cancel();
        let (in_hand, pack) = (Some(stamp.clone()), self.document.pack().clone());
        let drawing = self.start_job(
            Notice::Quiet,
            move |_| swatch_of(&stamp, &pack),
            |session, swatch| {
                session.gestures.stamps.swatch = Some(Arc::new(swatch));
                session.gestures.outlook.clear();
            },
        );
        self.gestures.stamps = Stamps { in_hand, swatch: None, drawing };
    }

    fn orient_stamp(&mut self, Orientation { is_mirrored, quarters }: Orientation) {
        let (settings, quarters) = (self.palette.settings_mut(), quarters.rem_euclid(4));
        settings.retain(|name, _| name != "flip" && name != "quarters");
        settings.extend(is_mirrored.then(|| ("flip".into(), "x".into())));
        settings.extend((quarters != 0).then(|| ("quarters".into(), quarters.into())));
    }
}

fn file_request(title: &'static str, purpose: FileUse, extensions: &'static [&'static str]) -> FileRequest {
    let name = format!("stamp.{}", Stamp::EXTENSION);
    FileRequest { title, purpose, kind: ("Stamps", extensions), folder: None, name }
}

fn read(path: &Path) -> Result<Stamp, String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MOST_FILE_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|error| error.to_string())? as u64 > MOST_FILE_BYTES {
        return Err(format!("a stamp's file can be {} MiB at most", MOST_FILE_BYTES >> 20));
    }
    Stamp::decode(&bytes).map_err(|error| error.to_string())
}

fn swatch_of(stamp: &Stamp, pack: &ContentPack) -> Swatch {
    // A minimap shows only what is playable, but all of a map is placed.
    let mut whole = stamp.map().clone();
    _ = whole.edit_info(|info| info.playable = None);
    let picture = minimap(&whole, pack, SWATCH_PIXELS);
    Swatch { size: [picture.width as usize, picture.height as usize], pixels: picture.pixels }
}

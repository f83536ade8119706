//! Small pictures that are laid on the ground: of a stamp, and of a picture brush.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::math::Vec2;
use highground::edit::{Action, BrushImage, Document};
use highground::map::{Layout, Map, Vertex, layers};

use crate::session::Session;
use crate::session::files::disk;
use crate::session::jobs::{Job, Notice};
use crate::session::questions::{FileRequest, FileUse};

/// The cells across the map on which a picture brush is tried.
const TRIAL_CELLS: u32 = 96;

pub(crate) struct Swatch {
    pub(crate) size: [usize; 2],
    /// In sRGB with alpha, row by row from the north.
    pub(crate) pixels: Vec<[u8; 4]>,
}

impl Swatch {
    /// `part` runs from 0 to 1 across it.
    pub(crate) fn at(&self, part: Vec2) -> [u8; 4] {
        let [x, y] =
            [0, 1].map(|axis| ((part[axis] * self.size[axis] as f32) as usize).min(self.size[axis] - 1));
        self.pixels[y * self.size[0] + x]
    }

    /// White, and as opaque as the brush is strong. It is read from a dab, and so cannot differ from one.
    fn of_brush(image: BrushImage) -> Option<Self> {
        let mut document = Document::new(Map::new(Layout::new(TRIAL_CELLS, TRIAL_CELLS)).ok()?);
        let middle = document.map().layout().extent().to_dvec2() / 2.0;
        let mut dab =
            Action::new("height.raise").at(middle).radius(middle.x).strength(1.0).setting("amount", 1);
        dab.brush_image = Some(image);
        document.apply(&dab).ok()?;
        let side = TRIAL_CELLS as i32 + 1;
        let pixels = (0..side * side).map(|index| {
            let raised = document.map().get(&layers::HEIGHT, Vertex { x: index % side, z: index / side });
            [255, 255, 255, (raised.unwrap_or_default().to_f32() * 255.0) as u8]
        });
        Some(Self { size: [side as usize; 2], pixels: pixels.collect() })
    }
}

#[derive(Default)]
pub(super) struct BrushSwatch {
    image: Option<BrushImage>,
    swatch: Option<Arc<Swatch>>,
    job: Job,
}

fn read_picture(path: &Path) -> Result<BrushImage, String> {
    let bytes = disk::read(path).map_err(|error| disk::trouble(path, &error))?;
    BrushImage::decode(&bytes).map_err(|error| format!("{}: {error}", path.display()))
}

impl Session {
    pub(crate) fn ask_for_brush_picture(&mut self) {
        let (title, kind) = ("Pick a grey picture for the brush", ("PNG pictures", &["png"][..]));
        let request = FileRequest { title, purpose: FileUse::Open, kind, folder: None, name: String::new() };
        self.ask_for_file(request, Self::load_brush_picture);
    }

    fn load_brush_picture(&mut self, path: PathBuf) {
        self.start_job(
            Notice::Shown("Reading the picture".into()),
            move |_| read_picture(&path),
            |session, image| match image {
                Ok(image) => session.palette.brush_image = Some(image),
                Err(cause) => session.report_failure("The picture could not be used", cause),
            },
        );
    }

    /// That of the brush's picture, if it has one.
    pub(crate) fn brush_swatch(&self) -> Option<&Arc<Swatch>> {
        self.gestures.brush_swatch.swatch.as_ref()
    }

    pub(super) fn update_brush_swatch(&mut self) {
        let image = self.palette.brush_image.clone();
        if image == self.gestures.brush_swatch.image {
            return;
        }
        std::mem::take(&mut self.gestures.brush_swatch).job.cancel();
        if let Some(image) = image {
            self.gestures.brush_swatch.image = Some(image.clone());
            self.gestures.brush_swatch.job = self.start_job(
                Notice::Quiet,
                |_| Swatch::of_brush(image),
                |session, swatch| session.gestures.brush_swatch.swatch = swatch.map(Arc::new),
            );
        }
    }
}

//! Ordering a picture of the map, and writing it once the renderer has made it.

use std::io;
use std::path::{Path, PathBuf};

use bevy_highground::RtsCamera;
use highground::map::replace_file;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ImageFormat};

use crate::session::Session;
use crate::session::jobs::Notice;

const JPEG_QUALITY: u8 = 90;
/// More would take gigabytes of the adapter's memory, and running out of that stops the editor.
const MOST_PIXELS: u64 = 8192 * 8192;

pub(crate) struct Screenshots {
    /// In pixels.
    pub(crate) size: [u32; 2],
    /// Rather than what the camera sees.
    pub(crate) shows_whole_map: bool,
    /// The longest side that the graphics adapter can draw.
    pub(crate) longest_side: u32,
    /// The one that the renderer is to make. Taking it away cancels that.
    pub(crate) order: Option<Order>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Order {
    pub(crate) size: [u32; 2],
    pub(crate) camera: RtsCamera,
    path: PathBuf,
}

impl Default for Screenshots {
    fn default() -> Self {
        Self { size: [1920, 1080], shows_whole_map: false, longest_side: 8192, order: None }
    }
}

impl Screenshots {
    /// Why a picture of this size cannot be made.
    pub(crate) fn refusal(&self) -> Option<String> {
        let ([width, height], longest) = (self.size, self.longest_side);
        if width.max(height) > longest {
            return Some(format!("This graphics adapter draws at most {longest} pixels a side."));
        }
        (u64::from(width) * u64::from(height) > MOST_PIXELS)
            .then(|| "A picture can have as many pixels as 8192 × 8192, and no more.".into())
    }
}

impl Session {
    pub(crate) fn order_screenshot(&mut self, path: PathBuf) {
        let (size, mut camera) = (self.maps.screenshots.size, self.navigation.camera);
        if self.maps.screenshots.shows_whole_map {
            camera.pitch = camera.pitch.max(20.0);
            camera.frame(self.shown_map(), size[0] as f32 / size[1] as f32);
        }
        self.maps.screenshots.order = Some(Order { size, camera, path });
    }

    /// `pixels` runs behind the frame.
    pub(crate) fn save_screenshot(
        &mut self,
        pixels: impl FnOnce() -> Result<DynamicImage, String> + Send + 'static,
    ) {
        let Some(Order { path, .. }) = self.maps.screenshots.order.take() else { return };
        self.start_job(
            Notice::Shown("Saving the screenshot".into()),
            move |_| match pixels().and_then(|pixels| write(pixels, &path).map_err(|error| error.to_string()))
            {
                Ok(()) => Ok(format!("Saved {}", path.display())),
                Err(cause) => Err(format!("{}: {cause}", path.display())),
            },
            |session, saved| match saved {
                Ok(text) => session.say(text),
                Err(cause) => session.report_failure("The screenshot was not saved", cause),
            },
        );
    }
}

fn write(pixels: DynamicImage, path: &Path) -> io::Result<()> {
    let pixels = pixels.into_rgb8();
    replace_file(path, |file| {
        let written = match ImageFormat::from_path(path) {
            Ok(ImageFormat::Jpeg) => {
                pixels.write_with_encoder(JpegEncoder::new_with_quality(file, JPEG_QUALITY))
            }
            _ => pixels.write_with_encoder(PngEncoder::new(file)),
        };
        written.map_err(io::Error::other)
    })
}

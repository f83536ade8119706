//! A picture of a map, with no window and no display.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use bevy::prelude::*;
use bevy_highground::{GroundMarks, Overlay, Quality, RtsCamera, TimeOfYear};
use highground::map::{Map, replace_file};
use image::ImageFormat;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;

use crate::offscreen::{Offscreen, Scene};

const JPEG_QUALITY: u8 = 82;

#[derive(clap::Args)]
pub struct Shot {
    /// Write a picture of the map and exit, with no window
    #[arg(long, value_name = "PNG", requires = "map")]
    screenshot: Option<PathBuf>,
    /// The point to look at, in metres [default: the whole map]
    #[arg(long, value_name = "X,Z", value_parser = point, allow_hyphen_values = true, requires = "screenshot")]
    look_at: Option<Vec2>,
    /// Metres from that point [default: 45]
    #[arg(long, value_name = "M", value_parser = between(1.0, 1e6), requires = "screenshot")]
    distance: Option<f32>,
    /// Degrees above the horizon [default: 55]
    #[arg(long, value_name = "DEG", value_parser = between(0.0, 90.0), requires = "screenshot")]
    pitch: Option<f32>,
    /// Degrees around the point: 0 looks north, 90 west [default: 0]
    #[arg(long, value_name = "DEG", value_parser = between(-360.0, 360.0), allow_negative_numbers = true, requires = "screenshot")]
    yaw: Option<f32>,
    /// winter, spring, summer or autumn, or a number from 0 (midwinter) to 1 [default: the map's]
    #[arg(long, value_name = "S", value_parser = season, requires = "screenshot")]
    season: Option<f32>,
    /// What to draw over the ground; several can be given, with commas
    #[arg(long, value_name = "NAME", ignore_case = true, value_delimiter = ',', requires = "screenshot")]
    overlay: Vec<OverlayName>,
    /// Replace the picture if it exists
    #[arg(long, requires = "screenshot")]
    force: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum OverlayName {
    None,
    Pathing,
    Grid,
    Levels,
    Slope,
}

pub fn between(low: f32, high: f32) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| (low..=high).contains(number));
        number.ok_or_else(|| format!("expected a number from {low} to {high}"))
    }
}

fn season(text: &str) -> Result<f32, &'static str> {
    match text.trim().to_lowercase().as_str() {
        "winter" => Ok(0.0),
        "spring" => Ok(0.25),
        "summer" => Ok(0.5),
        "autumn" | "fall" => Ok(0.75),
        _ => {
            between(0.0, 1.0)(text).or(Err("expected winter, spring, summer, autumn or a number from 0 to 1"))
        }
    }
}

pub fn point(text: &str) -> Result<Vec2, String> {
    let (x, z) = text.split_once(',').ok_or("expected two numbers and a comma, as in 40,12.5")?;
    let metres = between(-1e6, 1e6);
    Ok(Vec2::new(metres(x)?, metres(z)?))
}

impl Shot {
    pub fn is_wanted(&self) -> bool {
        self.screenshot.is_some()
    }

    pub fn take(&self, scene: Scene) -> anyhow::Result<()> {
        let Some(path) = &self.screenshot else { return Ok(()) };
        let name = path.display();
        ensure!(
            self.force || path.symlink_metadata().is_err(),
            "{name}: it exists already; replace it with --force"
        );
        let format = ImageFormat::from_path(path)
            .ok()
            .filter(|format| matches!(format, ImageFormat::Png | ImageFormat::Jpeg));
        ensure!(
            format.is_some(),
            "{name}: the picture is written as a PNG, so its name must end in .png; or in .jpg for a JPEG"
        );
        let camera = self.camera(&scene.map, scene.size)?;
        // With the clock stopped, wind and ripples are too, so the same map gives the same picture.
        let scene = Scene { quality: scene.quality.or(Some(Quality::High)), ..scene };
        let mut offscreen = Offscreen::new(&scene, camera, Duration::ZERO)?;
        let mut terrain = offscreen.app.world_mut().entity_mut(offscreen.terrain);
        if self.overlay.contains(&OverlayName::Pathing) {
            terrain.insert(Overlay::Pathing);
        }
        let mut marks = GroundMarks::default();
        [marks.grid, marks.levels, marks.slope] =
            [OverlayName::Grid, OverlayName::Levels, OverlayName::Slope]
                .map(|name| self.overlay.contains(&name));
        terrain.insert(marks);
        if let Some(season) = self.season {
            terrain.insert(TimeOfYear(season));
        }
        offscreen.prepare()?;
        offscreen.warn_of_problems();
        let pixels = offscreen.picture()?.try_into_dynamic()?.into_rgb8();
        replace_file(path, |file| {
            let written = match format {
                Some(ImageFormat::Jpeg) => {
                    pixels.write_with_encoder(JpegEncoder::new_with_quality(file, JPEG_QUALITY))
                }
                _ => pixels.write_with_encoder(PngEncoder::new(file)),
            };
            written.map_err(std::io::Error::other)
        })
        .with_context(|| name.to_string())?;
        println!("wrote {name}");
        Ok(())
    }

    fn camera(&self, map: &Map, size: UVec2) -> anyhow::Result<RtsCamera> {
        let mut camera = RtsCamera::default();
        camera.pitch = self.pitch.unwrap_or(camera.pitch);
        camera.yaw = self.yaw.unwrap_or(camera.yaw);
        match self.look_at {
            Some(at) if !map.layout().contains(at.into()) => {
                bail!(
                    "--look-at {},{} is off the map, which runs from 0,0 to {}",
                    at.x,
                    at.y,
                    map.layout().extent()
                )
            }
            Some(at) => camera.focus = Vec3::new(at.x, map.surface().footing(at.into()).to_f32(), at.y),
            None => camera.frame(map, size.x as f32 / size.y as f32),
        }
        camera.distance = self.distance.unwrap_or(camera.distance);
        Ok(camera)
    }
}

//! A picture of a map, with no window and no display.

use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use bevy::camera::{RenderTarget, Viewport};
use bevy::light::DirectionalLightShadowMap;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{CachedPipelineState, PipelineCache, PollType, TextureFormat};
use bevy::render::renderer::RenderDevice;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_highground::{HighgroundPlugin, Overlay, RtsCamera, Sun, Terrain, TerrainProgress};
use highground::map::{Map, replace_file};
use image::ImageEncoder;
use image::codecs::png::PngEncoder;

use crate::graphics::{Graphics, quiet_log};

/// Far more frames than loading shaders or reading a picture back has ever needed.
const MAX_FRAMES: usize = 500;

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
    /// What to draw over the ground
    #[arg(long, value_name = "NAME", ignore_case = true, requires = "screenshot")]
    overlay: Option<OverlayName>,
    /// Replace the picture if it exists
    #[arg(long, requires = "screenshot")]
    force: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum OverlayName {
    None,
    Pathing,
}

fn between(low: f32, high: f32) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| (low..=high).contains(number));
        number.ok_or_else(|| format!("expected a number from {low} to {high}"))
    }
}

fn point(text: &str) -> Result<Vec2, String> {
    let (x, z) = text.split_once(',').ok_or("expected two numbers and a comma, as in 40,12.5")?;
    let metres = between(-1e6, 1e6);
    Ok(Vec2::new(metres(x)?, metres(z)?))
}

impl Shot {
    pub fn is_wanted(&self) -> bool {
        self.screenshot.is_some()
    }

    pub fn take(&self, map: &Map, size: UVec2) -> anyhow::Result<()> {
        let Some(path) = &self.screenshot else { return Ok(()) };
        let name = path.display();
        ensure!(
            self.force || path.symlink_metadata().is_err(),
            "{name}: it exists already; replace it with --force"
        );
        let is_png = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
        ensure!(is_png, "{name}: the picture is written as a PNG, so its name must end in .png");
        let overlay =
            if matches!(self.overlay, Some(OverlayName::Pathing)) { Overlay::Pathing } else { Overlay::None };
        let camera = self.camera(map, size)?;
        Graphics::find()?;
        let pixels = render(map, overlay, camera, size)?.try_into_dynamic()?.into_rgb8();
        replace_file(path, |file| {
            PngEncoder::new(file)
                .write_image(&pixels, size.x, size.y, image::ExtendedColorType::Rgb8)
                .map_err(std::io::Error::other)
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

fn render(map: &Map, overlay: Overlay, view: RtsCamera, size: UVec2) -> anyhow::Result<Image> {
    let mut app = windowless_app();
    let target = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
    let target = app.world_mut().resource_mut::<Assets<Image>>().add(target);
    app.world_mut().spawn(Sun);
    let terrain = app.world_mut().spawn((Terrain::new(map), overlay)).id();
    // Drawing in software is slow, so the camera is off until there is a whole map to see, and then draws
    // only a corner until its shaders are ready.
    let corner = Viewport { physical_size: (size / 8).max(UVec2::ONE), ..default() };
    let switched_off = Camera { is_active: false, viewport: Some(corner), ..default() };
    let camera = app.world_mut().spawn((view, switched_off, RenderTarget::from(target.clone()))).id();
    while !app.world().get::<TerrainProgress>(terrain).is_some_and(TerrainProgress::is_done) {
        run_frame(&mut app)?;
    }
    if let Some(mut camera) = app.world_mut().get_mut::<Camera>(camera) {
        camera.is_active = true;
    }
    wait_for(&mut app, |app| shaders_are_ready(app).map(|is_ready| is_ready.then_some(())))?;

    if let Some(mut camera) = app.world_mut().get_mut::<Camera>(camera) {
        camera.viewport = None;
    }

    let (sender, receiver) = mpsc::channel();
    app.world_mut().spawn(Screenshot::image(target)).observe(move |captured: On<ScreenshotCaptured>| {
        let _ = sender.send(captured.image.clone());
    });
    run_frame(&mut app)?;
    app.world_mut().despawn(camera);
    wait_for(&mut app, |_| Ok(receiver.try_recv().ok()))
}

fn windowless_app() -> App {
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(quiet_log())
        .disable::<WinitPlugin>()
        .disable::<PipelinedRenderingPlugin>();
    let mut app = App::new();
    app.add_plugins((plugins, HighgroundPlugin));
    app.insert_resource(DirectionalLightShadowMap { size: 4096 });
    // With the clock stopped the ripples are too, so the same map gives the same picture.
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    app.finish();
    app.cleanup();
    app
}

fn run_frame(app: &mut App) -> anyhow::Result<()> {
    app.update();
    app.world().resource::<RenderDevice>().wgpu_device().poll(PollType::wait_indefinitely())?;
    ensure!(app.should_exit().is_none(), "drawing stopped on the error above");
    Ok(())
}

fn wait_for<T>(app: &mut App, mut poll: impl FnMut(&App) -> anyhow::Result<Option<T>>) -> anyhow::Result<T> {
    for _ in 0..MAX_FRAMES {
        run_frame(app)?;
        if let Some(result) = poll(app)? {
            return Ok(result);
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    bail!("the renderer did not finish the picture")
}

/// Shaders load in the background, and whatever waits for one is left out of the frame.
fn shaders_are_ready(app: &App) -> anyhow::Result<bool> {
    let cache = app.sub_app(bevy::render::RenderApp).world().resource::<PipelineCache>();
    if cache.waiting_pipelines().next().is_some() {
        return Ok(false);
    }
    match cache.pipelines().find_map(|pipeline| {
        if let CachedPipelineState::Err(error) = &pipeline.state { Some(error) } else { None }
    }) {
        Some(error) => bail!("a shader could not be built: {error}"),
        None => Ok(true),
    }
}

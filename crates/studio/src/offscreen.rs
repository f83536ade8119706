//! Drawing a map with no window and no display.

use std::collections::BTreeSet;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::{bail, ensure};
use bevy::camera::{RenderTarget, Viewport};
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{CachedPipelineState, PipelineCache, PollType, TextureFormat};
use bevy::render::renderer::RenderDevice;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::render::{RenderApp, RenderPlugin};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_highground::{HighgroundPlugin, PackProblems, Quality, RtsCamera, Sun, Terrain, TerrainProgress};
use highground::map::{ContentPack, Map};
use indicatif::{ProgressBar, ProgressStyle};

use crate::graphics::{quiet_log, require_adapter};
use crate::viewers::Viewers;

/// Far more frames than loading shaders or reading a picture back has ever needed.
const MAX_FRAMES: usize = 500;

/// What is drawn, and how.
pub struct Scene {
    pub map: Map,
    pub pack: Arc<ContentPack>,
    pub size: UVec2,
    /// None leaves the choice to the plugin.
    pub quality: Option<Quality>,
    pub viewers: Viewers,
}

pub struct Offscreen {
    pub app: App,
    pub terrain: Entity,
    pub camera: Entity,
    target: Handle<Image>,
    size: UVec2,
}

impl Offscreen {
    /// Each frame moves the clock on by `frame_time`.
    pub fn new(scene: &Scene, view: RtsCamera, frame_time: Duration) -> anyhow::Result<Self> {
        require_adapter()?;
        let plugins = DefaultPlugins
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .set(quiet_log())
            .disable::<WinitPlugin>()
            .disable::<PipelinedRenderingPlugin>();
        let mut app = App::new();
        app.add_plugins((plugins, HighgroundPlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(frame_time));
        if let Some(quality) = scene.quality {
            app.insert_resource(quality);
        }
        app.finish();
        app.cleanup();
        let (world, size) = (app.world_mut(), scene.size);
        let target = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
        let target = world.resource_mut::<Assets<Image>>().add(target);
        world.spawn(Sun);
        let terrain = scene.viewers.spawn(world, Terrain::with_pack(&scene.map, scene.pack.clone()));
        let camera = world.spawn((view, RenderTarget::from(target.clone()))).id();
        Ok(Self { app, terrain, camera, target, size })
    }

    /// Runs until the next frame will show all of the terrain.
    pub fn prepare(&mut self) -> anyhow::Result<()> {
        // Drawing in software is slow, so the camera is off until there is a whole map to see, and then draws
        // only a corner until its shaders are ready.
        let corner = Viewport { physical_size: (self.size / 8).max(UVec2::ONE), ..default() };
        self.edit_camera(|camera| (camera.is_active, camera.viewport) = (false, Some(corner)));
        let style = ProgressStyle::with_template("making textures {bar:30} {pos}/{len}")?;
        let bar = ProgressBar::no_length().with_style(style);
        // The terrain learns where the camera has moved to a frame late.
        self.run_frame()?;
        loop {
            self.run_frame()?;
            let progress = self.app.world().get::<TerrainProgress>(self.terrain).copied().unwrap_or_default();
            if progress.is_done() {
                break;
            } else if let Some([made, wanted]) = progress.textures() {
                bar.set_length(wanted as u64);
                bar.set_position(made as u64);
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        bar.finish_and_clear();
        self.edit_camera(|camera| camera.is_active = true);
        self.wait_for(|app| shaders_are_ready(app).map(|is_ready| is_ready.then_some(())))?;
        self.edit_camera(|camera| camera.viewport = None);
        Ok(())
    }

    pub fn warn_of_problems(&self) {
        let problems = self.app.world().get::<PackProblems>(self.terrain).into_iter();
        let sorted: BTreeSet<_> = problems.flat_map(PackProblems::messages).collect();
        sorted.into_iter().for_each(|message| eprintln!("warning: {message}; a placeholder is drawn"));
    }

    pub fn picture(mut self) -> anyhow::Result<Image> {
        let (sender, receiver) = mpsc::channel();
        self.app.world_mut().spawn(Screenshot::image(self.target.clone())).observe(
            move |captured: On<ScreenshotCaptured>| {
                let _ = sender.send(captured.image.clone());
            },
        );
        self.run_frame()?;
        self.edit_camera(|camera| camera.is_active = false);
        self.wait_for(|_| Ok(receiver.try_recv().ok()))
    }

    /// Returns once the frame has been drawn.
    pub fn run_frame(&mut self) -> anyhow::Result<()> {
        self.app.update();
        self.app.world().resource::<RenderDevice>().wgpu_device().poll(PollType::wait_indefinitely())?;
        ensure!(self.app.should_exit().is_none(), "drawing stopped on the error above");
        Ok(())
    }

    fn edit_camera(&mut self, edit: impl FnOnce(&mut Camera)) {
        if let Some(mut camera) = self.app.world_mut().get_mut::<Camera>(self.camera) {
            edit(&mut camera);
        }
    }

    fn wait_for<T>(&mut self, mut poll: impl FnMut(&App) -> anyhow::Result<Option<T>>) -> anyhow::Result<T> {
        for _ in 0..MAX_FRAMES {
            self.run_frame()?;
            if let Some(result) = poll(&self.app)? {
                return Ok(result);
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        bail!("the renderer did not finish the picture")
    }
}

/// Shaders load in the background, and whatever waits for one is left out of the frame.
fn shaders_are_ready(app: &App) -> anyhow::Result<bool> {
    let cache = app.sub_app(RenderApp).world().resource::<PipelineCache>();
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

//! `highground-studio`: the editor in a window of its own, or a picture of a map with no window at all.

mod benchmark;
mod graphics;
mod offscreen;
mod play_test;
mod screenshot;
mod viewers;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use anyhow::ensure;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy_highground::Quality;
use clap::{ArgGroup, CommandFactory, Parser};
use highground::prelude::{ContentPack, Layout, Map};
use highground_editor::EditorPlugin;
use highground_skirmish::Skirmish;

use crate::offscreen::Scene;
use crate::screenshot::Shot;
use crate::viewers::Viewers;

/// The Highground map editor
#[derive(Parser)]
#[command(
    version,
    group = ArgGroup::new("windowless").args(["screenshot", "benchmark"]).multiple(true),
    after_help = "Examples:
  highground-studio valley.rtsmap
  highground-studio valley.rtsmap --screenshot valley.png --look-at 60,40 --distance 70
  highground-studio valley.rtsmap --screenshot fog.png --viewer 60,40 --viewer 90,52,30
  highground-studio valley.rtsmap --benchmark --quality high --resolution 1920x1080"
)]
struct Arguments {
    /// The map to open [default: the start screen]
    map: Option<PathBuf>,
    /// The size of the window or the picture, in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = resolution)]
    resolution: UVec2,
    /// The folder of a content pack [default: the built-in pack]
    #[arg(long, value_name = "DIR")]
    pack: Option<PathBuf>,
    /// How much drawing may cost [default: what suits the graphics adapter; high for a picture]
    #[arg(long, value_name = "PRESET", ignore_case = true)]
    quality: Option<Preset>,
    /// Fly a fixed path with no window, and print frame times
    #[arg(long, requires = "map", conflicts_with = "screenshot")]
    benchmark: bool,
    /// How many frames each leg of that path has
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=100_000), requires = "benchmark")]
    frames: u32,
    /// Print which graphics adapter would draw, and stop
    #[arg(long, exclusive = true)]
    adapter: bool,
    /// Print a shell's completions, and stop
    #[arg(long, value_name = "SHELL", exclusive = true, ignore_case = true)]
    completions: Option<clap_complete::Shell>,
    /// Print the manual page, for packagers
    #[arg(long, exclusive = true, hide = true)]
    manual: bool,
    #[command(flatten)]
    shot: Shot,
    #[command(flatten)]
    viewers: Viewers,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Preset {
    Low,
    Medium,
    High,
}

fn resolution(text: &str) -> Result<UVec2, &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (16..=8192).contains(side));
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    sides.ok_or("expected a width and a height from 16 to 8192, as in 1920x1080")
}

fn main() -> ExitCode {
    #[cfg(target_os = "linux")]
    graphics::silence_device_selection();
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> anyhow::Result<()> {
    if arguments.adapter {
        return graphics::print_adapter();
    } else if let Some(shell) = arguments.completions {
        // Gathered first, as the generator panics if it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Arguments::command(), "highground-studio", &mut script);
        return Ok(std::io::stdout().write_all(&script)?);
    } else if arguments.manual {
        return Ok(clap_mangen::Man::new(Arguments::command()).render(&mut std::io::stdout())?);
    }
    let started = Instant::now();
    let pack = Arc::new(match arguments.pack.as_ref().map(ContentPack::load) {
        Some(Ok(pack)) => pack,
        Some(Err(error)) if arguments.shot.is_wanted() || arguments.benchmark => return Err(error.into()),
        // The editor tells of a pack that it cannot load, and offers to look for it.
        _ => ContentPack::builtin(),
    });
    let map = match &arguments.map {
        Some(path) => Map::load_verified(path)?,
        None => {
            let mut map = Map::new(Layout::default())?;
            map.edit_info(|info| pack.adopt(info))?;
            map
        }
    };
    let quality = arguments.quality.map(|preset| match preset {
        Preset::Low => Quality::Low,
        Preset::Medium => Quality::Medium,
        Preset::High => Quality::High,
    });
    arguments.viewers.check(&map)?;
    let scene = Scene { map, pack, size: arguments.resolution, quality, viewers: arguments.viewers };
    if arguments.shot.is_wanted() {
        return arguments.shot.take(scene);
    } else if arguments.benchmark {
        return benchmark::fly(&scene, arguments.frames, started);
    }
    graphics::require_display()?;
    graphics::require_adapter()?;
    let window = Window { title: "Highground".into(), resolution: arguments.resolution.into(), ..default() };
    // The editor closes the window itself, once it has asked about unsaved changes.
    let windows = WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() };
    let mut app = App::new();
    // Drawing one frame behind would make the brush trail the pointer.
    let plugins =
        DefaultPlugins.set(windows).set(graphics::quiet_log()).disable::<PipelinedRenderingPlugin>();
    graphics::open_display(|| _ = app.add_plugins(plugins))?;
    graphics::exit_on_a_second_panic(&mut app);
    let mut editor = EditorPlugin::new(scene.map, arguments.map.clone()).with_play_test(Skirmish::default());
    if let Some(folder) = arguments.pack {
        editor = editor.with_pack_folder(folder);
    }
    app.add_plugins(if arguments.map.is_some() { editor } else { editor.with_start_screen() });
    play_test::add_sample_game(&mut app);
    if let Some(quality) = quality {
        app.insert_resource(quality);
    }
    // These hold many short systems that follow one another, so waking threads for them costs more than it saves.
    for schedule in [Update.intern(), PostUpdate.intern()] {
        app.edit_schedule(schedule, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    }
    ensure!(app.run().is_success(), "the editor stopped on the error above");
    Ok(())
}

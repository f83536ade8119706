//! Flying a fixed path over a map, with no window, and printing how long its frames took.

use std::any::TypeId;
use std::collections::HashSet;
use std::f32::consts::TAU;
use std::time::{Duration, Instant};

use bevy::camera::visibility::{CascadesVisibleEntities, VisibleEntities};
use bevy::pbr::RenderMaterialInstances;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::render::sync_world::MainEntity;
use bevy_highground::{Quality, RtsCamera};
use highground::map::Map;

use crate::offscreen::{Offscreen, Scene};

/// Where the camera is, from 0 to 1 along one leg of the path.
type Leg = fn(&Map, f32, f32) -> RtsCamera;

/// In metres, so that the camera is as fast over any large map.
const WIDEST_RADIUS: f32 = 128.0;

/// Once around the middle of the map, at most half way to its edges.
fn playing(map: &Map, _: f32, along: f32) -> RtsCamera {
    let middle = map.layout().extent().to_vec2() / 2.0;
    let radii = (middle / 2.0).min(Vec2::splat(WIDEST_RADIUS));
    let at = middle + radii * Vec2::from_angle((along + 0.625) * TAU);
    let mut camera = RtsCamera::default();
    camera.focus = Vec3::new(at.x, map.surface().footing(at.into()).to_f32(), at.y);
    camera
}

/// A quarter of the way around the map, with all of it in view.
fn whole_map(map: &Map, aspect: f32, along: f32) -> RtsCamera {
    let mut camera = RtsCamera::default();
    camera.yaw = 90.0 * along;
    camera.frame(map, aspect);
    camera
}

/// `started` is when the program did.
pub fn fly(scene: &Scene, frames: u32, started: Instant) -> anyhow::Result<()> {
    let (map, aspect) = (&scene.map, scene.size.x as f32 / scene.size.y as f32);
    let loaded = started.elapsed();
    let mut offscreen = Offscreen::new(scene, playing(map, aspect, 0.0), Duration::from_secs(1) / 60)?;
    offscreen.prepare()?;
    offscreen.run_frame()?;
    let (first_frame, world) = (started.elapsed(), offscreen.app.world());
    let quality = format!("{:?}", world.resource::<Quality>()).to_lowercase();
    println!(
        "{}, {}x{}, {quality} quality",
        world.resource::<RenderAdapterInfo>().name,
        scene.size.x,
        scene.size.y
    );
    println!("{} x {} cells, {} objects", map.layout().width, map.layout().height, map.objects().len());
    let [loaded, first_frame] = [loaded, first_frame].map(|time| time.as_secs_f64());
    println!("map read after {loaded:.2} s, and first whole frame after {first_frame:.2} s");
    println!(
        "{:<16}{:>9}{:>10}{:>10}{:>10}{:>10}{:>10}{:>12}",
        "view", "ready s", "frames/s", "median ms", "95% ms", "worst ms", "peak MiB", "draw calls"
    );
    for (name, leg) in [("playing camera", playing as Leg), ("whole map", whole_map)] {
        offscreen.app.world_mut().entity_mut(offscreen.camera).insert(leg(map, aspect, 0.0));
        let moved = Instant::now();
        offscreen.prepare()?;
        let (ready, mut times, mut most_calls) = (moved.elapsed().as_secs_f64(), Vec::new(), 0);
        for frame in 0..frames {
            let view = leg(map, aspect, frame as f32 / frames as f32);
            offscreen.app.world_mut().entity_mut(offscreen.camera).insert(view);
            let begun = Instant::now();
            offscreen.run_frame()?;
            times.push(begun.elapsed().as_secs_f64() * 1000.0);
            most_calls = most_calls.max(draw_calls(&mut offscreen.app));
        }
        times.sort_by(f64::total_cmp);
        let rate = 1000.0 * f64::from(frames) / times.iter().sum::<f64>();
        let [median, most, worst] = [50, 95, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
        let peak = peak_mebibytes().map_or("?".into(), |peak| peak.to_string());
        println!(
            "{name:<16}{ready:>9.2}{rate:>10.1}{median:>10.1}{most:>10.1}{worst:>10.1}{peak:>10}{most_calls:>12}"
        );
    }
    offscreen.warn_of_problems();
    Ok(())
}

/// The most memory that the process has held so far, where the system tells.
fn peak_mebibytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? >> 10)
}

/// The distinct pairs of mesh and material in the view and in each shadow map, and the final copy. Bevy draws each
/// pair in one instanced call, and joins some of those where the adapter allows.
fn draw_calls(app: &mut App) -> usize {
    let world = app.world_mut();
    let mut passes: Vec<Vec<Entity>> = Vec::new();
    passes.extend(
        world.query::<&VisibleEntities>().iter(world).map(|seen| seen.get(TypeId::of::<Mesh3d>()).to_vec()),
    );
    for cascades in world.query::<&CascadesVisibleEntities>().iter(world) {
        passes.extend(cascades.entities.values().flatten().map(|seen| seen.entities.clone()));
    }
    let materials = &app.sub_app(RenderApp).world().resource::<RenderMaterialInstances>().instances;
    let pair = |&entity: &Entity| {
        Some((app.world().get::<Mesh3d>(entity)?.id(), materials.get(&MainEntity::from(entity))?.asset_id))
    };
    1 + passes.iter().map(|pass| pass.iter().filter_map(pair).collect::<HashSet<_>>().len()).sum::<usize>()
}

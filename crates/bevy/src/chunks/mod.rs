//! Keeping what is drawn in step with each terrain's map and the cameras, by rebuilding only what differs.

mod build;
mod drawing;
mod drawn;
mod queue;
mod survey;
mod tiers;
mod tract;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
pub(crate) use drawing::Drawing;
pub(crate) use drawn::GroundOf;
pub(crate) use tiers::Tier;
pub(crate) use tract::Tract;

use self::tiers::Viewer;
use crate::lighting::Sunlight;
use crate::look::{Moment, Stores};
use crate::tracking::ObjectEntities;
use crate::{
    GroundMarks, Overlay, PackProblems, Quality, SimpleLighting, Sun, Terrain, TerrainProgress,
    TerrainRebuilt, TimeOfYear,
};

type Shown<'a> = (Entity, Ref<'a, Terrain>, &'a Overlay, Option<&'a GroundMarks>, &'a GlobalTransform);

/// What all terrains are drawn for.
#[derive(SystemParam)]
pub(crate) struct Audience<'w, 's> {
    quality: Res<'w, Quality>,
    simple_lighting: Option<Res<'w, SimpleLighting>>,
    cameras: Query<'w, 's, (&'static Camera, &'static Projection, &'static GlobalTransform), With<Camera3d>>,
    sunlight: Sunlight<'w, 's>,
}

type Kept<'a> = (&'a ObjectEntities, &'a mut TerrainProgress, &'a mut PackProblems, Option<&'a mut Drawing>);

pub(crate) fn follow_maps(
    mut commands: Commands,
    mut stores: Stores,
    audience: Audience,
    mut terrains: Query<(Shown, Kept)>,
    mut abandoned: Query<(Entity, &mut Drawing), Without<Terrain>>,
    mut rebuilt: MessageWriter<TerrainRebuilt>,
) {
    for (entity, mut drawing) in &mut abandoned {
        drawing.clear(&mut commands);
        commands.entity(entity).remove::<Drawing>();
    }
    for ((entity, terrain, &overlay, marks, placed), (owners, mut shown_progress, mut problems, drawing)) in
        &mut terrains
    {
        let (quality, mut progress) = (*audience.quality, *shown_progress);
        let Some(mut drawing) = drawing else {
            commands.entity(entity).insert(Drawing::new(&terrain, overlay, quality));
            continue;
        };
        if terrain.is_changed() || !drawing.is_for(overlay, quality) {
            drawing.follow(&mut commands, &terrain, overlay, quality);
        }
        drawing.follow_sun(audience.sunlight.toward_sun(&terrain, placed));
        drawing.finish_loading(&mut stores, audience.simple_lighting.is_some());
        drawing.finish_batch(&mut commands, &mut stores, (entity, owners), &mut progress);
        let viewers = audience.cameras.iter().filter_map(|(camera, projection, eye)| {
            Viewer::new(camera, projection, placed.affine().inverse() * eye.affine(), terrain.pathing().map())
        });
        drawing.start_batch(&mut commands, viewers.collect());
        drawing.report(&mut progress);
        let is_tinting = marks.is_some_and(|marks| marks.tinting.is_behind(&drawing));
        progress.waiting = progress.waiting.map(|waiting| waiting + usize::from(is_tinting));
        // A map's change that needs no chunk built is caught up with at once.
        if progress.is_done() && (progress != *shown_progress || terrain.is_changed()) {
            rebuilt.write(TerrainRebuilt { terrain: entity });
        }
        if shown_progress.set_if_neq(progress)
            && let Some(look) = &drawing.look
        {
            let files = look.workshop.library.problems().iter().map(ToString::to_string).collect();
            problems.reborrow().map_unchanged(|problems| &mut problems.files).set_if_neq(files);
        }
    }
}

/// Tells the shaders of each terrain the time, the season and where it stands.
pub(crate) fn show_moment(
    mut stores: Stores,
    time: Res<Time>,
    suns: Query<(), With<Sun>>,
    terrains: Query<(Shown, Option<&TimeOfYear>, &Drawing)>,
) {
    for ((_, terrain, &overlay, marks, placed), time_of_year, drawing) in &terrains {
        let map = terrain.pathing().map();
        let moment = Moment {
            map,
            placed,
            seconds: time.elapsed_secs_wrapped(),
            time_of_year: time_of_year.map_or(map.environment().season.to_f32(), |time| time.0),
            has_overlay: overlay != Overlay::None || marks.is_some_and(GroundMarks::colors_ground),
            guides: marks.map_or(Vec3::ZERO, GroundMarks::guides),
            has_sun: !suns.is_empty(),
        };
        drawing.look.iter().for_each(|look| look.show(&moment, &mut stores));
    }
}

//! The editor's own places in a frame. Nothing else runs in them, so their systems can have the whole world.

use bevy::app::MainScheduleOrder;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

/// Where the window changes hands, so that all of a game's `Update` finds it in the same ones.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct BeforeUpdate;

/// When all that a frame shows is known.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct AfterLast;

pub(super) fn plugin(app: &mut App) {
    add(app, BeforeUpdate, PreUpdate);
    add(app, AfterLast, Last);
}

fn add(app: &mut App, label: impl ScheduleLabel + Clone, after: impl ScheduleLabel) {
    app.edit_schedule(label.clone(), |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    app.world_mut().resource_mut::<MainScheduleOrder>().insert_after(after, label);
}

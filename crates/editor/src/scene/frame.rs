//! The editor's own places in a frame. Nothing else runs in them, so their systems can have the whole world.

use bevy::app::MainScheduleOrder;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

/// Where the window changes hands, so that all of a game's `Update` finds it in the same ones.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct BeforeUpdate;

/// Before the terrain is drawn.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct AfterUpdate;

/// When all that a frame shows is known.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct AfterLast;

pub(super) fn plugin(app: &mut App) {
    add(app, BeforeUpdate, PreUpdate);
    add(app, AfterUpdate, Update);
    add(app, AfterLast, Last);
}

fn add(app: &mut App, label: impl ScheduleLabel + Clone, after: impl ScheduleLabel) {
    keep_on_one_thread(app, label.clone());
    app.world_mut().resource_mut::<MainScheduleOrder>().insert_after(after, label);
}

/// For systems that follow one another, where waking other threads costs more than it saves.
pub(super) fn keep_on_one_thread(app: &mut App, label: impl ScheduleLabel) {
    app.edit_schedule(label, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
}

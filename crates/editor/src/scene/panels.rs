//! The window's events on their way to the session, and the panels that show it. Both use the egui context of the
//! camera that has the component `Marker`.

use bevy::ecs::message::MessageCursor;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowEvent};
use bevy_egui::{EguiContext, EguiInput, egui};
use bevy_highground::{Terrain, TerrainProgress};

use super::{Edited, EditorSystems, Stage, frame, is_editing, pace};
use crate::input::Input;
use crate::input::window::{Keyboard, is_elsewhere};
use crate::session::Session;
use crate::ui;

#[derive(Resource, Default)]
pub(super) struct WindowInput {
    pub(super) input: Input,
    pub(super) keyboard: Keyboard,
    /// A hidden editor moves it on too, so that it starts with the event after the one that showed it.
    pub(super) unread: MessageCursor<WindowEvent>,
}

/// `pass` is the schedule of that context.
pub(super) fn add<Marker: Component>(app: &mut App, pass: impl ScheduleLabel + Clone) {
    app.add_systems(Update, read_events::<Marker>.in_set(Stage::Input));
    app.add_systems(pass.clone(), draw::<Marker>.run_if(is_editing).in_set(Drawing).in_set(EditorSystems));
    frame::keep_on_one_thread(app, pass);
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Drawing;

fn read_events<Marker: Component>(
    events: Res<Messages<WindowEvent>>,
    mut session: ResMut<Session>,
    input: ResMut<WindowInput>,
    window: Single<(Entity, &Window), With<PrimaryWindow>>,
    panels: Option<Single<&mut EguiInput, With<Marker>>>,
    time: Res<Time<Real>>,
) {
    let (WindowInput { input, keyboard, unread }, (entity, window)) = (input.into_inner(), *window);
    session.navigation.size = window.size().max(Vec2::ONE);
    let events = unread.read(&events).filter(|event| !is_elsewhere(event, entity));
    input.waiting.extend(events.flat_map(|event| keyboard.translate(event)));
    input.handle(&mut session, time.delta_secs());
    let Some(mut panels) = panels.filter(|_| !session.play_test.has_window()) else { return };
    // `bevy_egui` gives all of a frame's events the modifiers and the pointer's place as of its end. It also reports
    // the modifiers in every frame, which would keep egui asking for another.
    panels.events.retain(|event| {
        use egui::Event::*;
        !matches!(
            event,
            PointerMoved(_) | PointerGone | PointerButton { .. } | Key { .. } | Text(_) | ModifiersChanged(_)
        )
    });
    panels.events.append(&mut input.for_panels);
}

fn draw<Marker: Component>(
    context: Single<(Entity, &mut EguiContext), With<Marker>>,
    mut session: ResMut<Session>,
    mut input: ResMut<WindowInput>,
    terrain: Option<Single<(&Terrain, &TerrainProgress), With<Edited>>>,
    mut themed: Local<Option<Entity>>,
) {
    let (camera, mut context) = context.into_inner();
    let context = context.get_mut();
    pace::wake_for_egui(context, &session);
    // The fonts, and the size of a new camera's view, are there from the next pass on.
    if themed.replace(camera) != Some(camera) {
        ui::theme::install(context);
        return session.wake_within(std::time::Duration::ZERO);
    }
    let whole =
        egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    let mut ui = egui::Ui::new(context.clone(), "editor".into(), whole);
    let terrain = terrain.map(Single::into_inner).map(|(terrain, progress)| (terrain.pathing(), progress));
    input.input.coverage = ui::show(&mut ui, &mut session, terrain);
}

/// Egui forgets what is held down, since whoever feeds it next may never report the release.
pub(super) fn let_go(camera: &mut EntityWorldMut) {
    if let Some(mut context) = camera.get_mut::<EguiContext>() {
        ui::let_go(context.get_mut());
    }
}

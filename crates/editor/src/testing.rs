//! The whole editor with no window, driven as a user would: by the pointer, keys and the texts on its controls.

use std::any::Any;
use std::path::PathBuf;

use bevy::input::mouse::MouseButton;
use bevy::math::{Vec2, Vec3};
use bevy_egui::egui::{self, vec2};
use bevy_highground::TerrainProgress;
use highground::prelude::{Layout, Map, Pathing};
use serde_json::Value;

use crate::commands::Command;
use crate::commands::shortcut::Shortcut;
use crate::input::{Event, Input};
use crate::session::Session;
use crate::session::play_test::PlayTest;
use crate::session::pointer::Modifiers;
use crate::ui::file_picker::FilePicker;
use crate::ui::texts::texts_of;
use crate::ui::{self, theme};

/// 64 m square, and 4 m high.
pub(crate) fn flat() -> Map {
    Map::new(Layout::new(32, 32)).unwrap()
}

/// A flat map of so many cells a side, after these actions.
pub(crate) fn made_by(side: u32, actions: impl IntoIterator<Item = highground::edit::Action>) -> Map {
    let mut document = highground::edit::Document::new(Map::new(Layout::new(side, side)).unwrap());
    for action in actions {
        assert!(document.apply(&action).unwrap().changed, "{} changed nothing", action.tool);
    }
    document.map().clone()
}

/// That `present` has all that a file of an earlier version has. It may have gained keys.
pub(crate) fn assert_keeps(present: &Value, earlier: &Value) {
    match (present, earlier) {
        (Value::Object(_), Value::Object(keys)) => {
            keys.iter().for_each(|(key, value)| assert_keeps(&present[key], value))
        }
        (Value::Array(present), Value::Array(earlier)) if present.len() == earlier.len() => {
            present.iter().zip(earlier).for_each(|(present, earlier)| assert_keeps(present, earlier));
        }
        _ => assert_eq!(present, earlier),
    }
}

pub(crate) struct Editor {
    pub(crate) session: Session,
    pub(crate) pathing: Pathing,
    pub(crate) context: egui::Context,
    /// What the last frame showed.
    pub(crate) texts: Vec<(String, egui::Rect)>,
    input: Input,
    time: f64,
}

impl Editor {
    /// In a window of 1280 by 720, with the whole map in view.
    pub(crate) fn on(map: Map) -> Self {
        Self::with(Session::new(map, None))
    }

    pub(crate) fn with(session: Session) -> Self {
        let mut editor = Self {
            pathing: Pathing::new(session.document.map(), session.document.pack().clone()),
            session,
            context: egui::Context::default(),
            texts: Vec::new(),
            input: Input::default(),
            time: 0.0,
        };
        theme::install(&editor.context);
        editor.settle();
        editor
    }

    pub(crate) fn map(&self) -> &Map {
        self.session.document.map()
    }

    /// One frame, which waits for no job.
    pub(crate) fn frame(&mut self, seconds: f32) {
        self.time += f64::from(seconds);
        self.session.play_test = match self.session.play_test {
            PlayTest::Starting => PlayTest::Running,
            PlayTest::Stopping => PlayTest::Ready,
            other => other,
        };
        self.input.handle(&mut self.session, seconds);
        if self.session.play_test.has_window() {
            return self.texts.clear();
        }
        if !std::sync::Arc::ptr_eq(self.pathing.pack(), self.session.document.pack()) {
            self.pathing = Pathing::new(self.session.shown_map(), self.session.document.pack().clone());
        }
        self.session.update();
        self.pathing.update(self.session.shown_map());
        let size = self.session.navigation.size;
        let input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, vec2(size.x, size.y))),
            events: std::mem::take(&mut self.input.for_panels),
            time: Some(self.time),
            ..Default::default()
        };
        let mut output = self.context.run_ui(input, |ui| {
            self.input.coverage =
                ui::show(ui, &mut self.session, Some((&self.pathing, &TerrainProgress::default())));
        });
        output.textures_delta.clear();
        self.texts = texts_of(&output.shapes);
    }

    /// Frames that take no time, until all jobs are done and show.
    pub(crate) fn settle(&mut self) -> &mut Self {
        let mut quiet_frames = 0;
        for _ in 0..200 {
            self.session.navigation.advance(1.0);
            self.frame(0.0);
            let is_quiet = self.session.jobs.all().next().is_none() && self.input.waiting.is_empty();
            quiet_frames = if is_quiet { quiet_frames + 1 } else { 0 };
            if quiet_frames == 3 {
                return self;
            }
            self.session.wait_for_all();
        }
        panic!("the editor never comes to rest");
    }

    /// Lets time pass, so that a tooltip shows or the next click is no double click.
    pub(crate) fn wait(&mut self, seconds: f32) -> &mut Self {
        self.frame(seconds / 2.0);
        self.frame(seconds / 2.0);
        self.settle()
    }

    /// Queues an event for the next frame.
    pub(crate) fn send(&mut self, event: Event) -> &mut Self {
        self.input.waiting.push_back(event);
        self
    }

    pub(crate) fn choose(&mut self, tool: &'static str) -> &mut Self {
        self.session.palette.choose(tool);
        self.settle()
    }

    /// Runs the command with this id.
    pub(crate) fn run(&mut self, id: &str) -> &mut Self {
        Command::named(id).run(&mut self.session);
        self.settle()
    }

    /// Holds `Ctrl+Shift` or the like, and lets go of the others.
    pub(crate) fn hold(&mut self, names: &str) -> &mut Self {
        let [ctrl, shift, alt] = ["Ctrl", "Shift", "Alt"].map(|name| names.contains(name));
        self.send(Event::Modifiers(Modifiers { ctrl, shift, alt })).settle()
    }

    /// Presses `Ctrl+Z` or the like.
    pub(crate) fn key(&mut self, name: &str) -> &mut Self {
        let Shortcut { modifiers, key } = Shortcut::parse(name).unwrap();
        self.send(Event::Modifiers(modifiers)).frame(0.0);
        self.send(Event::KeyDown { key, is_repeat: false }).send(Event::KeyUp(key)).frame(0.0);
        self.hold("")
    }

    /// Into the field that has the focus.
    pub(crate) fn write(&mut self, text: &str) -> &mut Self {
        self.send(Event::Text(text.into())).settle()
    }

    pub(crate) fn point_at_pixel(&mut self, pixel: Vec2) -> &mut Self {
        self.send(Event::Pointer(Some(pixel))).settle()
    }

    pub(crate) fn pixel_of(&self, [x, z]: [f32; 2]) -> Vec2 {
        let height = self.session.document.settled_map().surface().footing(Vec2::new(x, z).into()).to_f32();
        self.session.navigation.pixel(Vec3::new(x, height, z)).unwrap()
    }

    /// At the ground, in metres.
    pub(crate) fn point_at(&mut self, at: [f32; 2]) -> &mut Self {
        self.point_at_pixel(self.pixel_of(at))
    }

    pub(crate) fn press(&mut self) -> &mut Self {
        self.send(Event::Press(MouseButton::Left)).settle()
    }

    pub(crate) fn release(&mut self) -> &mut Self {
        self.send(Event::Release(MouseButton::Left)).settle()
    }

    pub(crate) fn click_at(&mut self, at: [f32; 2]) -> &mut Self {
        self.drag(&[at])
    }

    pub(crate) fn drag(&mut self, points: &[[f32; 2]]) -> &mut Self {
        self.point_at(points[0]).press();
        points[1..].iter().for_each(|&at| _ = self.point_at(at));
        self.release().wait(1.0)
    }

    /// Whether some text on the screen has this in it.
    pub(crate) fn shows(&self, part: &str) -> bool {
        self.texts.iter().any(|(text, _)| text.contains(part))
    }

    /// Points at the foremost text that is this, with or without an icon before it.
    pub(crate) fn hover(&mut self, label: &str) -> &mut Self {
        let is_label =
            |text: &str| text == label || text.split_once("  ").is_some_and(|(_, rest)| rest == label);
        let Some((_, area)) = self.texts.iter().rfind(|(text, _)| is_label(text)) else {
            panic!("{label:?} is not among {:?}", Vec::from_iter(self.texts.iter().map(|(text, _)| text)));
        };
        self.point_at_pixel(Vec2::new(area.center().x, area.center().y))
    }

    pub(crate) fn click(&mut self, label: &str) -> &mut Self {
        self.hover(label).press().release().wait(1.0)
    }

    /// Answers the file dialog that is open.
    pub(crate) fn pick_file(&mut self, path: impl Into<PathBuf>) -> &mut Self {
        let dialog: Box<dyn Any> = self.session.dialogs.pop().expect("no dialog is open");
        dialog.downcast::<FilePicker>().expect("it asks for no file").pick(&mut self.session, path.into());
        self.settle()
    }
}

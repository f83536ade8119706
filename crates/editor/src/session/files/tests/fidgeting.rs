//! Input in an order that nobody planned: keys in the middle of drags, undo while an action runs, a lost focus.

use bevy::input::mouse::MouseButton;
use bevy::math::Vec2;
use highground::map::Seed;

use super::recording::replay;
use super::*;
use crate::commands::Command;
use crate::commands::shortcut::Shortcut;
use crate::input::Event;
use crate::session::palette::is_pointed;
use crate::session::pointer::Modifiers;

struct Fidgeter {
    seed: Seed,
    keys: Vec<Shortcut>,
    tools: Vec<&'static str>,
    is_pressing: bool,
}

impl Fidgeter {
    /// It keeps to the open map, so it leaves the File menu and its keys alone.
    fn new(seed: u64, session: &Session) -> Self {
        let commands = Command::all().filter(|(heading, _)| *heading != "File");
        let tools = session.document.registry().tools().iter().filter(|tool| is_pointed(tool));
        Self {
            seed: Seed::new(seed),
            keys: commands.flat_map(|(_, command)| command.usual_shortcuts()).collect(),
            tools: tools.map(|tool| tool.id).collect(),
            is_pressing: false,
        }
    }

    fn below(&mut self, limit: usize) -> usize {
        self.seed = self.seed.with(1);
        self.seed.bits() as usize % limit
    }

    fn point(&mut self, editor: &mut Editor, least: [usize; 2], size: [usize; 2]) {
        let [x, y] = [0, 1].map(|axis| (least[axis] + self.below(size[axis])) as f32);
        editor.send(Event::Pointer(Some(Vec2::new(x, y))));
    }

    fn key(editor: &mut Editor, Shortcut { modifiers, key }: Shortcut) {
        editor.send(Event::Modifiers(modifiers));
        editor.send(Event::KeyDown { key, is_repeat: false }).send(Event::KeyUp(key));
        editor.send(Event::Modifiers(Modifiers::default()));
    }

    fn fidget(&mut self, editor: &mut Editor) {
        let left = MouseButton::Left;
        match self.below(20) {
            0..6 => self.point(editor, [480, 240], [340, 260]),
            6..11 => {
                self.is_pressing = !self.is_pressing;
                editor.send(if self.is_pressing { Event::Press(left) } else { Event::Release(left) });
            }
            11 => {
                self.point(editor, [0, 40], [1280, 680]);
                editor.send(Event::Press(left)).send(Event::Release(left));
            }
            12..14 => {
                let index = self.below(self.keys.len());
                Self::key(editor, self.keys[index]);
            }
            14..16 => {
                let often = ["Ctrl+Z", "Ctrl+Y", "Esc", "Enter", "Space", "Ctrl+A", "Ctrl+D", "Delete", "F"];
                Self::key(editor, Shortcut::parse(often[self.below(often.len())]).unwrap());
            }
            16..18 => {
                let index = self.below(self.tools.len());
                editor.session.palette.choose(self.tools[index]);
            }
            18 => _ = editor.send(Event::Text(["7", "1e99", "-", "é\"", "0,5"][self.below(5)].into())),
            _ => _ = editor.send(Event::LostFocus),
        }
        editor.frame(0.03);
        // A dialog could lead to any folder of the machine.
        editor.session.dialogs.clear();
        if self.below(3) == 0 {
            editor.session.wait_for_all();
        }
    }
}

/// `HIGHGROUND_FIDGETS=500` makes it a long search.
#[test]
fn whatever_is_pressed_the_journal_the_recording_and_the_history_agree_with_the_map() {
    let rounds = std::env::var("HIGHGROUND_FIDGETS").map_or(6, |rounds| rounds.parse().unwrap());
    let mut steps = 0;
    for seed in 0..rounds {
        println!("seed {seed}");
        let home = Home::new();
        let mut editor = home.start();
        editor.session.palette.symmetry = Symmetry::Rotate2;
        editor.session.start_recording();
        let mut fidgeter = Fidgeter::new(seed, &editor.session);
        for _ in 0..400 {
            fidgeter.fidget(&mut editor);
        }
        editor.send(Event::LostFocus).settle().session.dialogs.clear();
        // One step for certain, so that there is a recording and a journal.
        editor.session.edit("Name", |map| map.edit_info(|info| info.name = "Last".into()).map(drop));
        let last = editor.settle().map().clone();
        steps += editor.session.document.steps_done() - 1;

        editor.run("script.stop").click("Save script…").pick_file(home.path("a.jsonl"));
        assert!(replay(&home, "a.start.rtsmap", "a.jsonl").0 == last.to_bytes(), "the recording differs");
        while editor.session.document.undo().unwrap() {}
        assert!(editor.map() == &flat(), "undoing all leaves something");
        drop(editor);
        assert!(home.start().click("Recover").map() == &last, "the journal differs");
    }
    assert!(steps as u64 > 3 * rounds, "only {steps} steps were made");
}

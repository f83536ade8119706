//! A long day's work on one document: random actions with undo, redo, saving and loading in between.
//! `HIGHGROUND_TEST_ACTIONS` says how many.

use std::collections::VecDeque;
use std::path::PathBuf;

use highground::map::{ContentHash, MapError};
use highground::prelude::*;

use crate::random::{Dice, rich_pack};

const HISTORY_LIMIT: usize = 1 << 20;
/// The map and what follows it, and what the history's own count leaves out.
const BESIDE_THE_HISTORY: usize = 5 << 20;
const ACTIONS_IN_A_ROUND: usize = 100;

struct Desk {
    dice: Dice,
    document: Document,
    path: PathBuf,
    pathing: Pathing,
    hash: ContentHash,
    /// The hash of each version that the history can reach, the oldest first.
    versions: VecDeque<u64>,
    steps: usize,
}

impl Desk {
    fn new(path: PathBuf) -> Self {
        let mut dice = Dice::new(11);
        let map = dice.map();
        let (pathing, hash) = (Pathing::new(&map, rich_pack()), ContentHash::new(&map));
        let mut document = Document::new(map);
        document.set_history_limit(HISTORY_LIMIT);
        Self { dice, document, path, pathing, versions: [hash.value()].into(), hash, steps: 0 }
    }

    /// An edit must become one step if it changes the map, and none if it does not.
    fn edit(&mut self, edit: impl FnOnce(&mut Document) -> bool) {
        let done = self.document.steps_done();
        let changed = edit(&mut self.document);
        let hash = self.hash.update(self.document.map());
        assert_eq!(changed, hash != self.versions[done], "after {} steps", self.steps);
        let kept = self.document.step_names().len();
        if changed {
            self.steps += 1;
            self.versions.truncate(done + 1);
            self.versions.push_back(hash);
            self.versions.drain(..self.versions.len() - kept - 1);
        }
        assert_eq!(kept + 1, self.versions.len());
        assert!(self.document.history_memory() <= HISTORY_LIMIT || kept == 1);
        self.pathing.update(self.document.map());
    }

    fn act(&mut self) {
        let action = self.dice.action(&self.document);
        self.edit(|document| document.apply(&action).is_ok_and(|outcome| outcome.changed));
    }

    /// A change that no tool makes, or another map altogether.
    fn replace(&mut self, map: Map) {
        self.edit(|document| {
            let differs = *document.map() != map;
            let put = |old: &mut Map| {
                *old = map;
                Ok::<_, MapError>(differs)
            };
            document.edit("By hand", put).unwrap()
        });
    }

    fn wander_in_the_history(&mut self) {
        let depth = self.dice.pick(&[1, 1, 1, 3, 3, 30]);
        let moves =
            [(Document::undo as fn(&mut Document) -> _, depth), (Document::redo, self.dice.below(depth + 2))];
        for (step, times) in moves {
            for _ in 0..times {
                step(&mut self.document).unwrap();
                assert_eq!(self.hash.update(self.document.map()), self.versions[self.document.steps_done()]);
            }
        }
        self.pathing.update(self.document.map());
    }

    /// Work goes on with the map that was read, and with the old history.
    fn save_and_load(&mut self) {
        self.document.map().save(&self.path).unwrap();
        let loaded = Map::load_verified(&self.path).unwrap();
        assert_eq!(ContentHash::new(&loaded).value(), self.hash.value());
        let rebuilt = Pathing::new(&loaded, rich_pack());
        assert!(rebuilt.squares().sites::<Texel>().all(|at| self.pathing.flags(at) == rebuilt.flags(at)));
        self.document.mark_saved(loaded);
        assert!(!self.document.has_unsaved_changes());
        self.replace(Map::load(&self.path).unwrap());
    }

    fn work_a_round(&mut self) {
        for _ in 0..ACTIONS_IN_A_ROUND {
            self.act();
            let mut map = self.document.map().clone();
            match self.dice.below(100) {
                // Resizing would leave it tiny for good, and adding blocks huge.
                _ if !(16..=4096).contains(&map.layout().cells().area()) => map = self.dice.map(),
                0..10 => self.dice.change(&mut map),
                10..20 => {
                    self.wander_in_the_history();
                    continue;
                }
                _ => continue,
            }
            self.replace(map);
        }
        self.save_and_load();
    }
}

#[test]
fn random_actions_with_undo_redo_saving_and_loading_break_nothing_and_hold_no_more_than_the_history_may() {
    let actions = std::env::var("HIGHGROUND_TEST_ACTIONS").map_or(2_000, |count| count.parse().unwrap());
    let folder = tempfile::tempdir().unwrap();
    // Allocations are counted by thread, so all the work stays on one.
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
        let (mut desk, mut held, mut most) = (Desk::new(folder.path().join("a.rtsmap")), 0, 0);
        for round in 1..=actions / ACTIONS_IN_A_ROUND {
            held += allocation_counter::measure(|| desk.work_a_round()).bytes_current;
            most = most.max(held);
            assert!(held < (HISTORY_LIMIT + BESIDE_THE_HISTORY) as i64, "{held} bytes after round {round}");
        }
        println!(
            "{actions} actions and {} steps; {held} bytes are held, and {most} were at most",
            desk.steps
        );
        assert!(desk.steps > actions / 3, "few actions did anything");
        assert!(desk.versions.len() < desk.steps / 2, "the history never came to its limit");
    });
}

//! What a click would do, found by trying it on a copy of the map behind the frame.

use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use highground::edit::{Action, Document, EditError, Gesture, Note, Progress};
use highground::map::{Lattice, LayerId, Map, Patch, Site, Vertex, layers};

use super::Session;

/// More would slow the frame, and say no more.
const MOST_SHORE_POINTS: usize = 4000;

/// A trial that is out of date may go on this long. Stopping it at once would show nothing while the pointer moves.
const GRACE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub(super) struct Outlook {
    /// The action and map of the latest trial.
    asked: Option<(Action, Map)>,
    trial: Option<Trial>,
    latest: Option<Prospect>,
}

struct Trial {
    start: Instant,
    progress: Progress,
    thread: JoinHandle<Option<Prospect>>,
}

pub(crate) struct Prospect {
    pub(crate) summary: Note,
    /// The vertices along the edge of the water that it would bring.
    pub(crate) shore: Vec<Vertex>,
}

impl Session {
    pub(crate) fn prospect(&self) -> Option<&Prospect> {
        self.outlook.latest.as_ref()
    }

    /// What a click would set off now, or letting go of a drag.
    fn next_action(&self) -> Option<Action> {
        let at = self.hover().filter(|_| !self.document.is_stroking() && !self.is_busy())?;
        let click = || self.palette.action(self.document.map(), self.inverts).at(at);
        match self.gesture() {
            Gesture::WholeMap => None,
            Gesture::Span | Gesture::Joints => self.sketch().cloned(),
            _ => Some(click()),
        }
    }

    /// Takes the last trial's result, if it is ready or `waits`, and starts the next if anything has changed.
    pub(crate) fn update_outlook(&mut self, waits: bool) {
        let wanted = self.next_action().map(|action| (action, self.document.map().clone()));
        let outlook = &mut self.outlook;
        if let Some(trial) = &outlook.trial
            && (wanted.is_none() || (wanted != outlook.asked && trial.start.elapsed() > GRACE))
        {
            trial.progress.cancel();
            outlook.asked = None;
        }
        if let Some(trial) = outlook.trial.take_if(|trial| waits || trial.thread.is_finished()) {
            outlook.latest = trial.thread.join().ok().flatten();
        }
        match wanted {
            None => (outlook.asked, outlook.latest) = (None, None),
            Some(wanted) if outlook.trial.is_none() && outlook.asked.as_ref() != Some(&wanted) => {
                outlook.trial = Some(Trial::start(self.document.fork(), wanted.0.clone()));
                outlook.asked = Some(wanted);
            }
            Some(_) => {}
        }
    }
}

impl Trial {
    fn start(fork: Document, action: Action) -> Self {
        let progress = Progress::default();
        let watched = progress.clone();
        let thread = thread::spawn(move || match fork.forecast(&action, &watched) {
            Ok(forecast) => {
                Some(Prospect { summary: forecast.summary, shore: shore(fork.map(), &forecast.map) })
            }
            Err(EditError::Cancelled) => None,
            Err(error) => Some(Prospect { summary: Note::warning(error.to_string()), shore: Vec::new() }),
        });
        Self { start: Instant::now(), progress, thread }
    }
}

fn shore(before: &Map, after: &Map) -> Vec<Vertex> {
    let is_wet = |vertex| {
        let surface = after.get(&layers::WATER, vertex).and_then(|water| water.height());
        surface.is_some() && surface > after.surface().vertex_height(vertex)
    };
    let is_new = |vertex| before.get(&layers::WATER, vertex) != after.get(&layers::WATER, vertex);
    let is_edge = |vertex: Vertex| {
        [[1, 0], [-1, 0], [0, 1], [0, -1]].iter().any(|&[x, z]| !is_wet(vertex.offset(x, z)))
    };
    let patch = Patch::between(before, after);
    let areas = patch.changed_cells().filter(|(layer, _)| **layer == LayerId::Water);
    let all = after.layout().sites(Lattice::Vertices);
    let vertices = areas.flat_map(|(_, cells)| cells.grown(1).intersection(all).sites());
    let shore: Vec<_> =
        vertices.filter(|&vertex| is_wet(vertex) && is_new(vertex) && is_edge(vertex)).collect();
    let step = shore.len().div_ceil(MOST_SHORE_POINTS).max(1);
    shore.into_iter().step_by(step).collect()
}

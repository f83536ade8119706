//! Asking pathing what the overlays and probes need to know: behind the frame, one job at a time, and only when
//! the question is a new one.

use std::sync::Arc;

use bevy::math::Vec2;
use highground::map::Rect;
use highground::nav::Path;
use highground::prelude::{ContentPack, Map, Movement, PathRequest, Pathing};

use super::Probe;
use super::sight::{Gaze, Lookout, View};
use super::tint::Room;
use super::units::Unit;
use super::wall_off::{Outcome, Wall};
use crate::session::Session;
use crate::session::jobs::{Job, Notice};
use crate::session::review::watch::{Watch, aside};

#[derive(Default)]
pub(super) struct Inquiry {
    watch: Watch,
    /// With the version of the map that it was about.
    asked: (Question, u64),
    pathing: Option<Pathing>,
    lookout: Option<Lookout>,
    job: Job,
}

impl Inquiry {
    pub(super) fn cancel(self) {
        self.job.cancel();
    }
}

#[derive(Clone, Default, PartialEq)]
struct Question {
    room: Option<Unit>,
    gaze: Option<Gaze>,
    ruler: Option<([Vec2; 2], Unit)>,
    wall: Option<Wall>,
}

struct Answer {
    pathing: Pathing,
    lookout: Option<Lookout>,
    /// The cells whose pathing may differ from that of the last answer.
    changed: Vec<Rect>,
    room: Option<Room>,
    view: Option<Arc<View>>,
    path: Option<Path>,
    outcomes: Vec<Outcome>,
}

impl Question {
    fn answer(
        self,
        map: &Map,
        pack: Arc<ContentPack>,
        older: Option<Pathing>,
        lookout: Option<Lookout>,
    ) -> Answer {
        let (pathing, changed) = match older.filter(|older| Arc::ptr_eq(older.pack(), &pack)) {
            Some(mut pathing) => {
                let (squares, resolution) = (pathing.update(map), map.layout().pathing_resolution.into());
                (pathing, squares.into_iter().map(|squares| squares.coarser(resolution)).collect())
            }
            None => (Pathing::new(map, pack), vec![map.layout().cells()]),
        };
        let mut lookout = self.gaze.map(|_| lookout.unwrap_or_else(|| Lookout::new(&pathing)));
        Answer {
            changed,
            room: self.room.map(|unit| Room::new(&pathing, unit)),
            view: self
                .gaze
                .zip(lookout.as_mut())
                .map(|(gaze, lookout)| Arc::new(lookout.view(&pathing, gaze))),
            lookout,
            path: self.ruler.map(|([from, to], unit)| {
                pathing.find_path(&PathRequest::new(from, to).radius(unit.radius).movement(unit.movement))
            }),
            outcomes: self.wall.map_or(Vec::new(), |wall| wall.test(&pathing)),
            pathing,
        }
    }
}

impl Session {
    pub(super) fn inquire(&mut self) {
        let report = self.review.report.clone().filter(|_| self.overlays.shows_territories);
        self.overlays.tinting.show_territories(report, self.document.map());
        let (question, inquiry) = (self.question(), &mut self.overlays.inquiry);
        if question == Question::default() {
            std::mem::take(inquiry).cancel();
            return self.overlays.tinting.show(None, None, &[], self.document.map());
        }
        inquiry.watch.follow(self.document.map(), self.document.pack());
        let wanted = (question, inquiry.watch.version());
        if wanted == inquiry.asked || inquiry.job.is_running() {
            return;
        }
        let (question, _) = wanted.clone();
        inquiry.asked = wanted;
        let (map, pack) = (self.document.map().clone(), self.document.pack().clone());
        let (older, lookout) = (inquiry.pathing.take(), inquiry.lookout.take());
        self.overlays.inquiry.job = self.start_job(
            Notice::Quiet,
            move |_| aside(|| question.answer(&map, pack, older, lookout)),
            |session, Answer { pathing, lookout, changed, room, view, path, outcomes }| {
                let overlays = &mut session.overlays;
                overlays.tinting.show(room, view, &changed, pathing.map());
                (overlays.ruler.path, overlays.wall_off.outcomes) = (path, outcomes);
                (overlays.inquiry.pathing, overlays.inquiry.lookout) = (Some(pathing), lookout);
            },
        );
    }

    fn question(&self) -> Question {
        let (overlays, (_, unit)) = (&self.overlays, self.chosen_unit());
        let (layout, probe) = (self.document.map().layout(), self.palette.probe);
        // The terrain's own overlay tells all there is to know for a walker that fits in one pathing cell.
        let is_plain = unit.movement == Movement::Ground
            && 2.0 * unit.radius * f32::from(layout.pathing_resolution) <= layout.cell_size.to_f32();
        Question {
            room: (overlays.shows_pathing && !is_plain).then_some(unit),
            gaze: overlays.eye.gaze(unit).filter(|_| overlays.shows_sight),
            ruler: overlays.ruler.ends.filter(|_| probe == Some(Probe::Ruler)).map(|ends| (ends, unit)),
            wall: overlays.wall_off.wall().filter(|_| probe == Some(Probe::WallOff)),
        }
    }
}

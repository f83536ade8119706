//! The maps that the start screen offers. All headers are read at once, and whole maps as their cards come into view.

mod card;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::PathBuf;

use highground::Demo;
use highground::prelude::ContentPack;

pub(crate) use self::card::{Card, Origin};
use crate::session::Session;
use crate::session::files::Leave;
use crate::session::jobs::{Job, Notice};

#[derive(Default)]
pub(crate) struct Browser {
    pub(crate) search: String,
    pub(crate) demos: Vec<Origin>,
    pub(crate) recent: Vec<Origin>,
    /// Those in the maps folder, the latest first.
    pub(crate) own: Vec<Origin>,
    /// Why the maps folder cannot be listed.
    pub(crate) folder_problem: Option<String>,
    pub(crate) cards: HashMap<Origin, Card>,
    /// The cards that were last drawn.
    pub(crate) in_view: Vec<Origin>,
    /// The one that was clicked, until it is open.
    pub(crate) chosen: Option<Origin>,
    listed: Option<Sources>,
    listing: Job,
    finishing: Job,
}

#[derive(Clone, PartialEq)]
struct Sources {
    recent: Vec<PathBuf>,
    folder: Option<PathBuf>,
}

impl Browser {
    pub(crate) fn with_demos(demos: &[Demo]) -> Self {
        let card = |demo: &Demo| (Origin::Demo(*demo), Card { name: demo.title().into(), ..Card::default() });
        Self {
            demos: demos.iter().copied().map(Origin::Demo).collect(),
            cards: demos.iter().map(card).collect(),
            ..Self::default()
        }
    }

    /// Has the files looked at again.
    pub(crate) fn refresh(&mut self) {
        self.listed = None;
    }

    pub(crate) fn is_listing(&self) -> bool {
        self.listing.is_running()
    }

    fn list(sources: Sources, pack: &ContentPack) -> Self {
        let own = sources.folder.map(|folder| {
            card::maps_in(&folder).map_err(|error| format!("{} cannot be read: {error}", folder.display()))
        });
        let folder_problem = own.as_ref().and_then(|own| own.as_ref().err().cloned());
        let mut own = own.and_then(Result::ok).unwrap_or_default();
        own.sort();
        let card = |path: &PathBuf| (Origin::File(path.clone()), Card::from_header(path, pack));
        let cards = HashMap::from_iter(sources.recent.iter().chain(&own).map(card));
        let [recent, mut own] =
            [sources.recent, own].map(|paths| Vec::from_iter(paths.into_iter().map(Origin::File)));
        own.sort_by_cached_key(|origin| Reverse(cards[origin].modified));
        Self { recent, own, folder_problem, cards, ..Self::default() }
    }

    /// Keeps the sharp pictures of files that are as they were.
    fn take_over(&mut self, mut fresh: Self) {
        for (origin, old) in self.cards.drain() {
            let is_sound = |card: &Card| card.problem.is_none();
            let is_same = |new: &Card| new.modified == old.modified && is_sound(new) && is_sound(&old);
            if matches!(origin, Origin::Demo(_)) || fresh.cards.get(&origin).is_some_and(is_same) {
                fresh.cards.insert(origin, old);
            }
        }
        (self.recent, self.own) = (fresh.recent, fresh.own);
        (self.cards, self.folder_problem) = (fresh.cards, fresh.folder_problem);
    }
}

impl Session {
    pub(super) fn update_browser(&mut self) {
        if !self.maps.shows_start_screen {
            let browser = &mut self.maps.browser;
            (browser.listed, browser.chosen) = (None, None);
            return browser.search.clear();
        }
        let sources = Sources { recent: self.settings.recent_maps.clone(), folder: self.maps_folder() };
        if self.maps.browser.listed.as_ref() != Some(&sources) {
            self.maps.browser.listing.cancel();
            self.maps.browser.listed = Some(sources.clone());
            let pack = self.document.pack().clone();
            self.maps.browser.listing = self.start_job(
                Notice::Quiet,
                move |_| Browser::list(sources, &pack),
                |session, fresh| session.maps.browser.take_over(fresh),
            );
        }
        self.follow_choice();
        self.finish_next_card();
    }

    /// A demo opens as a new map, once it has been made.
    pub(crate) fn open_card(&mut self, origin: Origin) {
        if let Origin::File(path) = &origin {
            self.leave(Leave::Open(path.clone()));
        }
        self.maps.browser.chosen = Some(origin);
        self.wake_within(std::time::Duration::ZERO);
    }

    fn follow_choice(&mut self) {
        let (is_opening, is_asking) = (self.is_opening(), !self.dialogs.is_empty());
        let browser = &mut self.maps.browser;
        browser.chosen.take_if(|origin| is_asking || matches!(origin, Origin::File(_)) && !is_opening);
        let made = browser.chosen.as_ref().and_then(|origin| browser.cards.get(origin)?.map.clone());
        if let Some(map) = made {
            browser.chosen = None;
            self.leave(Leave::New(map.into()));
        }
    }

    /// One at a time, so that opening a map does not have to wait for hundreds of pictures.
    fn finish_next_card(&mut self) {
        let browser = &mut self.maps.browser;
        if browser.finishing.is_running() || !self.maps.shows_start_screen {
            return;
        }
        let is_due = |origin: &&Origin| browser.cards.get(origin).is_some_and(|card| !card.is_finished);
        let chosen = browser.chosen.iter().filter(|origin| matches!(origin, Origin::Demo(_)));
        let Some(origin) = chosen.chain(&browser.in_view).find(is_due).cloned() else { return };
        // At once, so that a map that stops the work is not tried again and again.
        browser.cards.entry(origin.clone()).and_modify(|card| card.is_finished = true);
        let pack = self.document.pack().clone();
        self.maps.browser.finishing = self.start_job(
            Notice::Quiet,
            move |_| (Card::finished(&origin, &pack), origin),
            |session, (card, origin)| _ = session.maps.browser.cards.insert(origin, card),
        );
    }
}

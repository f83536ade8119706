//! What menus, keys, buttons and the finder can ask for. Each is described once, here.

mod brush;
mod drawing;
mod edit;
mod files;
mod help;
mod maps;
mod overlays;
mod pack;
mod play;
mod review;
mod selection;
mod sharing;
pub(crate) mod shortcut;
#[cfg(test)]
mod tests;
mod view;

use self::shortcut::Shortcut;
use crate::input::Hold;
use crate::session::Session;
use crate::session::settings::Settings;

/// Each menu's groups, between which it has lines.
pub(crate) const MENUS: [(&str, &[&[Command]]); 5] = [
    ("File", &[maps::OPENING, files::SAVING, sharing::SHARING, files::RECORDING, files::QUITTING]),
    ("Edit", &[edit::HISTORY, selection::CLIPBOARD, selection::ARRANGING, edit::PREFERENCES]),
    ("View", &[overlays::OVERLAYS, overlays::PROBES, view::CAMERA, view::PANELS]),
    ("Map", &[play::PLAYING, review::CHECKING, maps::EXCHANGE, pack::PACK]),
    ("Help", &[help::HELP]),
];

/// Those that only keys, buttons and the finder reach, by the heading that they are listed under. They come first
/// among commands that share a key.
const UNLISTED: [(&str, &[&[Command]]); 6] = [
    ("Tools", &[brush::CATEGORIES, drawing::DRAWING]),
    ("Brush", &[brush::BRUSH]),
    ("Camera", &[view::MOVES]),
    ("Selection", &[selection::HANDLES]),
    ("Panels", &[review::TABS, overlays::OPTIONS]),
    ("Content pack", &[pack::EDITING]),
];

pub(crate) struct Command {
    /// What the settings file names it by, so it never changes.
    pub(crate) id: &'static str,
    pub(crate) label: &'static str,
    pub(crate) icon: &'static str,
    /// A sentence for its tooltip.
    pub(crate) help: &'static str,
    /// Whether a key that is held down runs it again and again.
    pub(crate) repeats: bool,
    /// What it does for as long as its key is down, if that is how it works.
    pub(crate) hold: Option<Hold>,
    usual_keys: &'static [&'static str],
    run: fn(&mut Session),
    refusal: fn(&Session) -> Option<&'static str>,
    is_offered: fn(&Session) -> bool,
    is_on: fn(&Session) -> bool,
    subject: fn(&Session) -> Option<&str>,
}

impl Command {
    const fn new(
        id: &'static str,
        icon: &'static str,
        label: &'static str,
        help: &'static str,
        run: fn(&mut Session),
    ) -> Self {
        Self {
            id,
            label,
            icon,
            help,
            repeats: false,
            hold: None,
            usual_keys: &[],
            run,
            refusal: |_| None,
            is_offered: |_| true,
            is_on: |_| false,
            subject: |_| None,
        }
    }

    const fn held(id: &'static str, icon: &'static str, label: &'static str, hold: Hold) -> Self {
        Self { hold: Some(hold), ..Self::new(id, icon, label, "Acts while its key is down.", |_| {}) }
    }

    /// Such as `Ctrl+Shift+Z`. Of the commands that share a key, the first that can run gets it.
    const fn keys(self, usual_keys: &'static [&'static str]) -> Self {
        Self { usual_keys, ..self }
    }

    /// `refusal` gives the reason whenever it cannot run.
    const fn unless(self, refusal: fn(&Session) -> Option<&'static str>) -> Self {
        Self { refusal, ..self }
    }

    /// Otherwise no menu has it, and its keys do nothing.
    const fn only_when(self, is_offered: fn(&Session) -> bool) -> Self {
        Self { is_offered, ..self }
    }

    const fn on_when(self, is_on: fn(&Session) -> bool) -> Self {
        Self { is_on, ..self }
    }

    /// `subject` follows its label, as the name of a step follows Undo.
    const fn of(self, subject: fn(&Session) -> Option<&str>) -> Self {
        Self { subject, ..self }
    }

    const fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// Each with its heading.
    pub(crate) fn all() -> impl Iterator<Item = (&'static str, &'static Self)> {
        let sections = UNLISTED.into_iter().chain(MENUS);
        sections.flat_map(|(heading, groups)| {
            groups.iter().copied().flatten().map(move |command| (heading, command))
        })
    }

    /// All that are offered, or with no map in view those that need none.
    pub(crate) fn at_hand(session: &Session) -> impl Iterator<Item = (&'static str, &'static Self)> {
        let has_map = !session.maps.shows_start_screen && !session.lacks_terrain();
        Self::all().filter(move |(heading, command)| {
            command.is_offered(session)
                && (has_map || matches!(*heading, "File" | "Help") || command.id == "map.import")
        })
    }

    /// For ids that are written in the code.
    pub(crate) fn named(id: &str) -> &'static Self {
        let found = Self::all().find(|(_, command)| command.id == id);
        found.unwrap_or_else(|| panic!("there is no command {id}")).1
    }

    pub(crate) fn for_shortcut(pressed: Shortcut, session: &Session) -> Option<&'static Self> {
        let bound = Self::at_hand(session)
            .filter(|(_, command)| command.shortcuts(&session.settings).contains(&pressed));
        // If none can run, the reason to give is that of the tool in hand.
        let is_aside = |command: &Self| command.id.starts_with("select.") != session.is_selecting();
        bound
            .map(|(_, command)| command)
            .min_by_key(|command| command.refusal(session).map(|_| is_aside(command)))
    }

    pub(crate) fn shortcuts(&self, settings: &Settings) -> Vec<Shortcut> {
        match settings.keys.get(self.id) {
            Some(names) => names.iter().filter_map(|name| Shortcut::parse(name)).collect(),
            None => self.usual_shortcuts(),
        }
    }

    /// Takes any of the keys that are new to it away from other commands, and gives those commands.
    pub(crate) fn bind(&self, settings: &mut Settings, keys: &[Shortcut]) -> Vec<&'static Self> {
        let had = self.shortcuts(settings);
        let is_taken = |key: &Shortcut| keys.contains(key) && !had.contains(key);
        let shares_usually = |other: &Self, key: &Shortcut| {
            [self, other].iter().all(|command| command.usual_shortcuts().contains(key))
        };
        let mut robbed = Vec::new();
        for (_, other) in Self::all() {
            let mut kept = other.shortcuts(settings);
            if kept.extract_if(.., |key| is_taken(key) && !shares_usually(other, key)).count() > 0 {
                other.set_shortcuts(settings, &kept);
                robbed.push(other);
            }
        }
        self.set_shortcuts(settings, keys);
        robbed
    }

    pub(crate) fn usual_shortcuts(&self) -> Vec<Shortcut> {
        self.usual_keys.iter().filter_map(|name| Shortcut::parse(name)).collect()
    }

    fn set_shortcuts(&self, settings: &mut Settings, keys: &[Shortcut]) {
        if keys == self.usual_shortcuts() {
            settings.keys.remove(self.id);
        } else {
            settings.keys.insert(self.id.into(), keys.iter().map(Shortcut::to_string).collect());
        }
    }

    /// Its first key, or nothing.
    pub(crate) fn keys_text(&self, settings: &Settings) -> String {
        self.shortcuts(settings).first().map(Shortcut::to_string).unwrap_or_default()
    }

    pub(crate) fn title(&self, session: &Session) -> String {
        (self.subject)(session).map_or(self.label.into(), |subject| format!("{} {subject}", self.label))
    }

    pub(crate) fn refusal(&self, session: &Session) -> Option<&'static str> {
        (self.refusal)(session)
    }

    pub(crate) fn is_offered(&self, session: &Session) -> bool {
        (self.is_offered)(session)
    }

    pub(crate) fn is_on(&self, session: &Session) -> bool {
        (self.is_on)(session)
    }

    /// Or says why not.
    pub(crate) fn run(&self, session: &mut Session) {
        match self.refusal(session) {
            Some(reason) => session.say(reason),
            None => (self.run)(session),
        }
    }
}

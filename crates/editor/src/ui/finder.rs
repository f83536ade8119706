//! Finding any command or tool by typing a few letters of it.

use bevy_egui::egui::{self, Button, Context, Key, Modifiers, RichText, Ui};
use highground::edit::Gesture;

use super::dialog::Dialog;
use super::{theme, tool_panel, widgets};
use crate::commands::Command;
use crate::session::Session;
use crate::session::palette::is_pointed;

const MOST_SHOWN: usize = 12;

#[derive(Default)]
pub(crate) struct Finder {
    search: String,
    /// The row that Enter runs.
    marked: usize,
}

enum Target {
    Command(&'static Command),
    Tool(&'static str),
    MapAction(&'static str),
}

struct Entry {
    target: Target,
    icon: &'static str,
    title: String,
    heading: &'static str,
    help: String,
    keys: String,
    refusal: Option<&'static str>,
}

fn entries(session: &Session) -> Vec<Entry> {
    let tools = session
        .palette
        .tools(session.document.registry())
        .into_iter()
        .filter(|tool| !session.maps.shows_start_screen && tool.category != "Script");
    let tools = tools.filter_map(|tool| {
        let target = match tool.gesture {
            Gesture::WholeMap => Target::MapAction(tool.id),
            _ => is_pointed(tool).then_some(Target::Tool(tool.id))?,
        };
        let (icon, help) = (theme::icon_of(tool.id), tool_panel::description(tool));
        Some(Entry {
            target,
            icon,
            title: tool.name.into(),
            heading: tool.category,
            help,
            keys: String::new(),
            refusal: None,
        })
    });
    let commands =
        Command::at_hand(session).filter(|(_, command)| command.hold.is_none() && command.id != "help.find");
    let commands = commands.map(|(heading, command)| Entry {
        target: Target::Command(command),
        icon: command.icon,
        title: command.title(session),
        heading,
        help: command.help.into(),
        keys: command.keys_text(&session.settings),
        refusal: command.refusal(session),
    });
    tools.chain(commands).collect()
}

/// The lower the better, or nothing if it does not match.
fn rank(entry: &Entry, search: &str) -> Option<usize> {
    let (title, search) = (entry.title.to_lowercase(), search.trim().to_lowercase());
    let matches = [
        title.trim_end_matches('…') == search,
        title.starts_with(&search),
        widgets::is_found(&search, &title),
        widgets::is_found(&search, &format!("{title} {}", entry.heading)),
        widgets::is_found(&search, &format!("{title} {} {}", entry.heading, entry.help)),
    ];
    matches.iter().position(|is_match| *is_match)
}

impl Dialog for Finder {
    fn show(&mut self, context: &Context, session: &mut Session) -> bool {
        let id = egui::Id::new("finder");
        let area = egui::Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, 70.0]);
        let frame = egui::Frame::window(&context.global_style()).inner_margin(10);
        let modal =
            egui::Modal::new(id).area(area).frame(frame).show(context, |ui| self.contents(ui, session));
        match modal.inner {
            Some(Target::Command(command)) => command.run(session),
            Some(Target::Tool(tool)) => session.palette.choose(tool),
            Some(Target::MapAction(tool)) => session.open_map_action(tool),
            None => return !modal.should_close(),
        }
        false
    }
}

impl Finder {
    fn contents(&mut self, ui: &mut Ui, session: &Session) -> Option<Target> {
        ui.set_width(480.0);
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let field = widgets::search_field(ui, &mut self.search, "Type a command or tool");
        if !field.has_focus() {
            field.request_focus();
        }
        let mut found: Vec<_> = entries(session)
            .into_iter()
            .filter_map(|entry| Some((rank(&entry, &self.search)?, entry)))
            .collect();
        found.sort_by_key(|(rank, entry)| (*rank, entry.refusal.is_some()));
        found.truncate(MOST_SHOWN);
        if found.is_empty() {
            ui.colored_label(theme::FAINT, "Nothing is called that. Try another word for it.");
            return None;
        }
        let marked = if field.changed() { 0 } else { self.marked };
        self.marked = (marked + down).saturating_sub(up).min(found.len() - 1);
        let mut chosen = (enter > 0).then_some(self.marked);
        ui.spacing_mut().item_spacing.y = 1.0;
        for (index, (_, entry)) in found.iter().enumerate() {
            let heading = RichText::new(entry.heading).small().color(theme::FAINT);
            let row = Button::selectable(
                index == self.marked,
                (format!("{}  {}", entry.icon, entry.title), heading),
            );
            let row =
                row.gap(10.0).shortcut_text(&entry.keys).min_size(egui::vec2(ui.available_width(), 25.0));
            if widgets::press(ui, row, &entry.help, entry.refusal) {
                chosen = Some(index);
            }
        }
        ui.separator();
        let (_, marked) = &found[self.marked];
        ui.colored_label(theme::FAINT, marked.refusal.unwrap_or(&marked.help));
        Some(found.swap_remove(chosen?).1.target)
    }
}

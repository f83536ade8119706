//! The manual, in a window that can stay open while one works.

mod markdown;
#[cfg(test)]
mod tests;

use bevy_egui::egui::{self, Ui, vec2};
use highground::edit::ToolInfo;

use super::{form, theme, tool_panel};
use crate::session::Session;
use crate::wording::in_words;

macro_rules! page {
    ($folder:literal, $name:literal) => {
        ($name, include_str!(concat!("../../../", env!("HIGHGROUND_MANUAL"), "/", $folder, $name)))
    };
}

/// The pages of `docs` that are about the editor, by file name.
const PAGES: &[(&str, &str)] = &[
    page!("", "tutorial.md"),
    page!("", "editor.md"),
    page!("editor/", "drawing.md"),
    page!("editor/", "selection.md"),
    page!("editor/", "checking.md"),
    page!("editor/", "play-test.md"),
    page!("editor/", "maps.md"),
    page!("editor/", "packs.md"),
    page!("editor/", "saving.md"),
    page!("editor/", "together.md"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    Page(&'static str),
    Tool(&'static str),
}

fn title_of(page: &str) -> &str {
    page.lines().next().unwrap_or_default().trim_start_matches("# ")
}

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    let Some(mut topic) = session.help else { return };
    let registry = session.document.registry();
    let text = match topic {
        Topic::Page(name) => PAGES.iter().find(|(known, _)| *known == name).map(|(_, text)| text.to_string()),
        Topic::Tool(id) => registry.find(id).ok().map(tool_page),
    };
    let text = text.unwrap_or_default();
    let (screen, mut is_open) = (ui.ctx().content_rect(), true);
    // Under the right panel's tabs, so that they and the map stay in view.
    let size = vec2(340.0, (screen.height() * 0.5).min(620.0));
    let window =
        egui::Window::new(theme::bold("Help")).id("help".into()).open(&mut is_open).collapsible(false);
    window.default_size(size).default_pos(screen.max - size - vec2(12.0, 36.0)).show(ui.ctx(), |ui| {
        let contents = egui::ComboBox::from_id_salt("contents").width(ui.available_width()).height(400.0);
        let contents = contents.selected_text(title_of(&text)).show_ui(ui, |ui| {
            for (name, page) in PAGES {
                ui.selectable_value(&mut topic, Topic::Page(name), title_of(page));
            }
            ui.selectable_value(&mut topic, Topic::Tool(session.palette.tool), "The chosen tool");
        });
        contents.response.on_hover_text("The pages of the manual.");
        egui::ScrollArea::vertical().id_salt(topic).auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(ui.available_width() - 8.0);
            if let Some(page) = markdown::show(ui, &text, page_at) {
                topic = Topic::Page(page);
            }
        });
    });
    session.help = is_open.then_some(topic);
}

/// The page that a link leads to, if it is one of those here.
fn page_at(link: &str) -> Option<&'static str> {
    let file = link.split('#').next()?;
    let name = file.rsplit('/').next()?;
    // `docs/packs.md` is not `docs/editor/packs.md`.
    PAGES.iter().map(|(name, _)| *name).find(|known| *known == name && file != "../packs.md")
}

/// Made from its schema, so that a game's own tool has one too.
fn tool_page(tool: &ToolInfo) -> String {
    let mut page = format!("# {}\n\n{}\n\n", tool.name, tool_panel::description(tool));
    for (name, schema) in tool.settings["properties"].as_object().into_iter().flatten() {
        if super::gestures::is_set_by_gesture(tool.id, name) {
            continue;
        }
        page += &format!("**{}.** {}\n\n", in_words(name), form::description(schema));
        for (choice, about) in form::choices(schema).into_iter().filter(|(_, about)| *about != schema) {
            page += &format!("- {}: {}\n", in_words(choice), form::description(about));
        }
        page += "\n";
    }
    page + &format!(
        "See also [drawing](drawing.md) and the [mouse and keys](editor.md). In a script this tool is `{}`.",
        tool.id
    )
}

//! How the file picker looks, and what its keys do. The name always has the focus.

use std::path::PathBuf;

use bevy_egui::egui::{
    self, Align, Align2, Button, Color32, FontId, Id, Key, Label, Layout, Modifiers, Rect, RichText,
    ScrollArea, Sense, TextEdit, Ui, vec2,
};
use egui_phosphor::regular as icons;

use super::FilePicker;
use super::folders::Entry;
use crate::session::questions::FileUse;
use crate::ui::maps::controls;
use crate::ui::{theme, widgets};

const ROW_HEIGHT: f32 = 24.0;
const MOST_CRUMBS: usize = 5;

pub(super) enum Answer {
    None,
    Cancelled,
    Chosen(PathBuf),
}

impl FilePicker {
    pub(super) fn contents(&mut self, ui: &mut Ui, listed: Option<&Result<Vec<Entry>, String>>) -> Answer {
        let pressed = |modifiers, key| ui.input_mut(|input| input.count_and_consume_key(modifiers, key));
        let goes_up = pressed(Modifiers::ALT, Key::ArrowUp) > 0;
        let [up, down] = [Key::ArrowUp, Key::ArrowDown].map(|key| pressed(Modifiers::NONE, key));
        let has_name_focus = ui.memory(|memory| memory.focused().is_none_or(|id| id == name_field()));
        let is_entered = has_name_focus && pressed(Modifiers::NONE, Key::Enter) > 0;
        // Before the list, which follows what is typed in this very frame.
        let height = (ui.ctx().content_rect().height() - 250.0).clamp(120.0, 340.0);
        self.path_bar(ui, goes_up);
        let (_, middle) = ui.allocate_space(vec2(ui.available_width(), height));
        self.name_row(ui);

        let entries = self.narrowed(listed);
        let marked = entries.iter().position(|entry| self.marked.as_ref() == Some(&entry.path));
        let reached = (up + down > 0 && !entries.is_empty())
            .then(|| (marked.map_or(0, |at| at + 1) + down).saturating_sub(up + 1).min(entries.len() - 1));
        reached.inspect(|&index| self.mark(entries[index]));
        let (left, right) = middle.split_left_right_at_x(middle.left() + 150.0);
        self.places(&mut ui.new_child(egui::UiBuilder::new().max_rect(left.with_max_x(left.right() - 8.0))));
        ui.painter().rect_filled(right, 6, theme::WELL);
        match listed {
            Some(Err(problem)) => controls::placeholder(ui, right, icons::WARNING, theme::WARNING, problem),
            Some(Ok(_)) if entries.is_empty() => {
                let text = format!(
                    "No {} here",
                    if self.is_narrowed() { "such name" } else { "folders or files of this kind" }
                );
                controls::placeholder(ui, right, icons::FOLDER_DASHED, theme::FAINT, &text);
            }
            _ => {}
        }
        let list = &mut ui.new_child(egui::UiBuilder::new().max_rect(right.shrink(4.0)));
        let is_double_clicked = self.list(list, &entries, reached);
        match self.buttons(ui) {
            Some(false) => Answer::Cancelled,
            None if !is_entered && !is_double_clicked => Answer::None,
            _ => self.confirm(entries.first().copied()).map_or(Answer::None, Answer::Chosen),
        }
    }

    fn is_narrowed(&self) -> bool {
        self.is_typed && self.request.purpose == FileUse::Open
    }

    fn narrowed<'a>(&self, listed: Option<&'a Result<Vec<Entry>, String>>) -> Vec<&'a Entry> {
        let entries = listed.into_iter().flatten().flatten();
        let of_use = entries.filter(|entry| entry.is_folder || self.request.purpose != FileUse::Folder);
        of_use.filter(|entry| !self.is_narrowed() || widgets::is_found(&self.name, &entry.name)).collect()
    }

    fn path_bar(&mut self, ui: &mut Ui, goes_up: bool) {
        let folder = self.folder.clone();
        ui.horizontal(|ui| {
            let refusal = folder.parent().is_none().then_some("This is the top");
            let up = ui.add_enabled(refusal.is_none(), widgets::icon_button(icons::ARROW_UP, false));
            let up =
                widgets::tooltip(up, ("Up", "Alt+Up"), "Goes to the folder that this one is in.", refusal);
            if let Some(parent) = folder.parent().filter(|_| up.clicked() || goes_up) {
                self.go_to(parent.into());
            }
            ui.spacing_mut().item_spacing.x = 0.0;
            let crumbs = Vec::from_iter(folder.ancestors().take(MOST_CRUMBS));
            for (depth, crumb) in crumbs.into_iter().enumerate().rev() {
                let name = crumb.file_name().unwrap_or(crumb.as_os_str()).display().to_string();
                let short = &name[..name.floor_char_boundary(if depth == 0 { 32 } else { 16 })];
                let short = format!("{short}{}", if short == name { "" } else { "…" });
                let text =
                    if depth == 0 { theme::bold(short) } else { RichText::new(short).color(theme::FAINT) };
                if widgets::press(
                    ui,
                    Button::new(text).frame_when_inactive(false),
                    &crumb.display().to_string(),
                    None,
                ) {
                    self.go_to(crumb.into());
                }
                if depth > 0 {
                    ui.label(RichText::new(icons::CARET_RIGHT).size(10.0).color(theme::FAINT));
                }
            }
        });
    }

    fn places(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut chosen = None;
        for place in &self.places {
            let button =
                Button::selectable(place.path == self.folder, format!("{}  {}", place.icon, place.name));
            let button = button.right_text("").min_size(vec2(ui.available_width(), 26.0));
            if widgets::press(ui, button, &place.path.display().to_string(), None) {
                chosen = Some(place.path.clone());
            }
        }
        chosen.into_iter().for_each(|folder| self.go_to(folder));
    }

    /// Says whether a file was double-clicked.
    fn list(&mut self, ui: &mut Ui, entries: &[&Entry], reached: Option<usize>) -> bool {
        let mut is_double_clicked = false;
        ui.spacing_mut().item_spacing.y = 0.0;
        let scroll = ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false).animated(false);
        scroll.show_rows(ui, ROW_HEIGHT, entries.len(), |ui, rows| {
            if let Some(index) = reached {
                let top = ui.cursor().min + vec2(0.0, (index as f32 - rows.start as f32) * ROW_HEIGHT);
                ui.scroll_to_rect(Rect::from_min_size(top, vec2(1.0, ROW_HEIGHT)), None);
            }
            for entry in &entries[rows] {
                let (area, response) =
                    ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
                let is_marked = self.marked.as_ref() == Some(&entry.path);
                if is_marked || response.hovered() {
                    let fill = if is_marked { ui.visuals().selection.bg_fill } else { theme::CARD };
                    ui.painter().rect_filled(area, 4, fill);
                }
                row(ui, area, entry, if is_marked { theme::TEXT } else { theme::FAINT });
                if response.clicked() {
                    self.mark(entry);
                }
                if response.double_clicked() && entry.is_folder {
                    self.go_to(entry.path.clone());
                }
                is_double_clicked |= response.double_clicked() && !entry.is_folder;
            }
        });
        is_double_clicked
    }

    fn name_row(&mut self, ui: &mut Ui) {
        ui.add_space(2.0);
        ui.horizontal(|ui| {
            ui.label("Name");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.beside_name(ui);
                if self.wants_focus {
                    self.wants_focus = !controls::select_all(ui, name_field(), &self.name);
                } else if ui.memory(|memory| memory.focused().is_none()) {
                    ui.memory_mut(|memory| memory.request_focus(name_field()));
                }
                let hint = if self.request.purpose == FileUse::Folder {
                    "This folder"
                } else {
                    "A name, or a whole path"
                };
                let field = TextEdit::singleline(&mut self.name).id(name_field()).hint_text(hint);
                let tip = "Up and Down go through the list. A path can start with ~ or with two dots.";
                if controls::wide_text(ui, field).on_hover_text(tip).changed() {
                    (self.is_typed, self.marked, self.problem, self.to_replace) = (true, None, None, None);
                }
            });
        });
    }

    fn beside_name(&mut self, ui: &mut Ui) {
        let (kind, extensions) = self.request.kind;
        if self.request.purpose != FileUse::Open {
            let refusal = (!self.is_typed || self.name.trim().is_empty()).then_some("Type its name first");
            let button = Button::new(format!("{}  New folder", icons::FOLDER_PLUS));
            if widgets::press(
                ui,
                button,
                "Makes a folder with the name at the left, and goes into it.",
                refusal,
            ) {
                self.make_folder();
            }
        } else if !extensions.is_empty() {
            let tip = format!("{kind} end in .{}. This shows the other files too.", extensions.join(", ."));
            ui.checkbox(&mut self.shows_all_files, "All files").on_hover_text(tip);
        }
    }

    /// Says whether it was the main one that was clicked, if any was.
    fn buttons(&mut self, ui: &mut Ui) -> Option<bool> {
        let verb = match self.request.purpose {
            _ if self.to_replace.is_some() => "Replace",
            FileUse::Save if self.marked.as_ref().is_none_or(|path| path.ends_with(&self.name)) => "Save",
            FileUse::Open | FileUse::Save => "Open",
            FileUse::Folder => "Choose",
        };
        let replaced = self.to_replace.as_ref().and_then(|path| path.file_name());
        let warning = replaced.map(|name| format!("{} is there already. Replace it?", name.display()));
        ui.add_space(8.0);
        let size = vec2(ui.available_width(), widgets::LARGE_HEIGHT);
        let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            let main = widgets::tooltip(ui.add(widgets::primary(verb)), (verb, "Enter"), "", None);
            let cancel = widgets::tooltip(ui.add(widgets::secondary("Cancel")), ("Cancel", "Esc"), "", None);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let text = match self.problem.clone().or(warning) {
                    Some(text) => RichText::new(text).color(theme::WARNING),
                    None => RichText::new(self.request.kind.0).color(theme::FAINT),
                };
                ui.add(Label::new(text).truncate());
            });
            (main.clicked() || cancel.clicked()).then_some(main.clicked())
        });
        row.inner
    }
}

fn name_field() -> Id {
    Id::new("name of the file")
}

fn row(ui: &Ui, area: Rect, entry: &Entry, faint: Color32) {
    let (icon, color) = if entry.is_folder { (icons::FOLDER, theme::ACCENT) } else { (icons::FILE, faint) };
    let write = |at, align, text: &str, size, color| {
        ui.painter().text(at, align, text, FontId::proportional(size), color)
    };
    write(area.left_center() + vec2(6.0, 0.0), Align2::LEFT_CENTER, icon, 15.0, color);
    controls::line(ui, area.min + vec2(28.0, 3.0), entry.name.as_str(), area.width() - 220.0);
    let size = match entry.bytes {
        _ if entry.is_folder => String::new(),
        bytes @ ..0x10_0000 => format!("{} KiB", bytes.div_ceil(1 << 10)),
        bytes => format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20)),
    };
    for (text, inset) in [(size, 120.0), (entry.modified.map(controls::age).unwrap_or_default(), 12.0)] {
        write(area.right_center() - vec2(inset, 0.0), Align2::RIGHT_CENTER, &text, 11.5, faint);
    }
}

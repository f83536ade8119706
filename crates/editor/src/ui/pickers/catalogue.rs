//! The prototypes of one kind, narrowed by a search and a category.

use std::collections::BTreeSet;

use bevy_egui::egui::{ComboBox, Ui, vec2};
use highground::map::pack::Prototype;

pub(in crate::ui) use crate::session::pack::entry::of_kind;
use crate::ui::{theme, widgets};
use crate::wording::in_words;

/// A shorter list is taken in at a glance.
const LONG: usize = 9;
const CATEGORY_WIDTH: f32 = 92.0;

pub(in crate::ui) type Entry<'a> = (&'a str, &'a Prototype);

#[derive(Clone, Default)]
struct Filter {
    search: String,
    category: Option<String>,
}

fn category_words(category: Option<&str>) -> String {
    category.map_or("All".into(), |name| if name.is_empty() { "Other".into() } else { in_words(name) })
}

/// Shows the search and the categories if the list is long, and gives what passes them.
pub(in crate::ui) fn narrow<'a>(ui: &mut Ui, all: &[Entry<'a>]) -> Vec<Entry<'a>> {
    if all.len() < LONG {
        return all.to_vec();
    }
    let id = ui.id().with("filter");
    let mut filter: Filter = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let categories: BTreeSet<_> = all.iter().map(|(_, prototype)| prototype.category.as_str()).collect();
    let mut categories = Vec::from_iter(categories);
    categories.sort_by_key(|category| category.is_empty());
    filter.category.take_if(|category| !categories.contains(&category.as_str()));
    ui.horizontal(|ui| {
        let width = ui.available_width() - CATEGORY_WIDTH - ui.spacing().item_spacing.x;
        ui.allocate_ui(vec2(width, ui.spacing().interact_size.y), |ui| {
            widgets::search_field(ui, &mut filter.search, "Search")
                .on_hover_text("Finds them by name or category.")
        });
        let menu = ComboBox::from_id_salt("category").width(CATEGORY_WIDTH).truncate().height(320.0);
        let menu = menu.selected_text(category_words(filter.category.as_deref())).show_ui(ui, |ui| {
            for category in [None].into_iter().chain(categories.iter().copied().map(Some)) {
                ui.selectable_value(
                    &mut filter.category,
                    category.map(String::from),
                    category_words(category),
                );
            }
        });
        menu.response.on_hover_text("Shows one category.");
    });
    let passes = |(id, Prototype { name, category, .. }): &Entry| {
        filter.category.as_ref().is_none_or(|chosen| chosen == category)
            && (filter.search.is_empty()
                || widgets::is_found(&filter.search, &format!("{name} {id} {category}")))
    };
    let found: Vec<_> = all.iter().copied().filter(passes).collect();
    if found.is_empty() {
        ui.colored_label(theme::FAINT, "Nothing here has that name.");
    }
    ui.data_mut(|data| data.insert_temp(id, filter));
    found
}

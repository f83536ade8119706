//! Adding, copying and changing whole sections of a manifest.

use highground::prelude::ContentPack;
use toml_edit::{Array, ArrayOfTables, InlineTable};

use super::draft::Draft;
use super::entry::{BUILT_IN, Entry, Section};
use super::values;

pub(crate) const RULES: &str = "auto-paint";
pub(crate) const RESOURCES: &str = "resources";

impl Draft {
    /// Writes out what a change `within` an entry would otherwise lose, since a manifest gives it whole or not at all.
    pub(super) fn prepare(&mut self, entry: &Entry, within: &[&str], pack: &ContentPack) {
        match entry.section {
            // All of them, as the first that is written becomes the usual one.
            Section::Base => {
                pack.base_layouts.iter().for_each(|layout| self.spell_out(&entry.sibling(&layout.id), pack))
            }
            Section::Unit if self.get(&entry.place(&[])).is_none() => self.spell_out(entry, pack),
            Section::Tileset if within.first() == Some(&RULES) && !self.has_list(entry, RULES) => {
                let Some(tileset) = pack.tileset(&entry.id) else { return };
                let rules = tileset.auto_paint.iter().map(|rule| values::rule(rule, tileset).into_table());
                self.set(&entry.place(&[]), RULES, ArrayOfTables::from_iter(rules));
            }
            _ => {}
        }
    }

    fn has_list(&self, entry: &Entry, key: &str) -> bool {
        self.get(&entry.place(&[key])).is_some_and(|list| list.is_array() || list.is_array_of_tables())
    }

    /// Gives an entry a section that describes it even in a pack that leaves out what is built in.
    pub(super) fn spell_out(&mut self, entry: &Entry, pack: &ContentPack) {
        let (place, id) = (entry.place(&[]), &entry.id);
        match entry.section {
            Section::Base if !self.has_list(entry, RESOURCES) => {
                let Some(layout) = pack.base_layouts.iter().find(|layout| layout.id == *id) else { return };
                self.set(&place, "hall", values::pair(values::sides(layout.hall)));
                self.set(&place, RESOURCES, Array::new());
                for resource in &layout.resources {
                    self.insert_row(&entry.place(&[RESOURCES]), usize::MAX, values::resource(resource));
                }
            }
            Section::Marker | Section::Region => {
                let kinds =
                    if entry.section == Section::Marker { &pack.marker_kinds } else { &pack.region_kinds };
                let Some(kind) = kinds.get(id) else { return };
                self.set(&place, "name", &kind.name);
                self.set(&place, "icon", &kind.icon);
                let properties = kind.properties.iter().map(|(name, of)| (name, values::property(of)));
                self.set(&place, "properties", InlineTable::from_iter(properties));
            }
            Section::Unit => {
                let Some(unit) = pack.units.get(id) else { return };
                self.set(&place, "radius", values::number(unit.radius.to_f64()));
                self.set(&place, "flies", unit.flies);
            }
            Section::Building => {
                let Some(&half) = pack.buildings.get(id) else { return };
                self.set(&place, "footprint", values::pair(values::sides(half)));
            }
            _ => self.declare(&place),
        }
    }

    pub(super) fn add(&mut self, entry: &Entry, name: &str, pack: &ContentPack) {
        let place = entry.place(&[]);
        match entry.section {
            Section::Tileset => {
                self.declare(&place);
                self.set(&entry.place(&["layer", "grass"]), "based-on", "summer/grass");
                self.set(&entry.place(&["cliff", "stone"]), "based-on", "summer/stone");
            }
            Section::Layer | Section::Cliff => self.set(&place, "color", "#8c8070"),
            Section::Base => {
                self.prepare(entry, &[], pack);
                self.set(&place, "hall", values::pair([6.0; 2]));
            }
            Section::Unit => self.set(&place, "radius", 1),
            Section::Building => self.set(&place, "footprint", values::pair([4.0; 2])),
            _ => self.set(&place, "name", name),
        }
    }

    pub(super) fn duplicate(&mut self, original: &Entry, copy: &Entry, name: &str, pack: &ContentPack) {
        let (section, place) = (original.section, copy.place(&[]));
        self.prepare(original, &[], pack);
        // What a section starts from by its id alone, its copy has to name.
        let starts_from_id = match section {
            Section::Layer | Section::Cliff => {
                self.inherits(original, pack) && self.get(&original.place(&["replaces"])).is_none()
            }
            _ if section == Section::Tileset || section.prototype_kind().is_some() => {
                original.is_in(&BUILT_IN)
            }
            _ => {
                self.spell_out(original, pack);
                false
            }
        };
        self.copy(&original.parent(), &original.id, &copy.id);
        self.remove(&place, "replaces");
        if starts_from_id && self.get(&copy.place(&["based-on"])).is_none() {
            self.set(&place, "based-on", &original.id);
        }
        if section.has_names() {
            self.set(&place, "name", name);
        }
    }

    pub(super) fn rename_entry(&mut self, entry: &Entry, id: &str) {
        let names = [entry.id.as_str(), id];
        self.rename(&entry.parent(), &entry.id, id);
        self.retarget(&entry.parent(), "based-on", names);
        if entry.section == Section::Layer {
            for key in ["edge", "layer"] {
                self.retarget(&["tileset", &entry.tileset], key, names);
            }
        }
    }
}

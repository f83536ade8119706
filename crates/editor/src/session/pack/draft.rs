//! The text of a manifest as a tree to edit, with its comments and layout kept.
//!
//! A place in it is a list of keys, in any letter case. In a list, a key is the number of a row.

use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{Array, DocumentMut, InlineTable, Item, Key, Table, TableLike, Value};

#[derive(Clone, Default)]
pub(crate) struct Draft(DocumentMut);

impl Draft {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        text.parse().map(Self).map_err(|error: toml_edit::TomlError| error.message().into())
    }

    pub(super) fn text(&self) -> String {
        self.0.to_string()
    }

    pub(crate) fn get(&self, keys: &[&str]) -> Option<&Item> {
        keys.iter().try_fold(self.0.as_item(), |item, key| match item.as_table_like() {
            Some(table) => table.get(&spelling(table, key)),
            None => item.get(key.parse::<usize>().ok()?),
        })
    }

    /// Makes the tables that are missing on the way.
    fn reach(&mut self, keys: &[&str]) -> Option<&mut Item> {
        keys.iter().try_fold(self.0.as_item_mut(), |item, key| {
            if !item.is_table_like() {
                return item.get_mut(key.parse::<usize>().ok()?);
            }
            let table = item.as_table_like_mut()?;
            let key = spelling(table, key);
            if !table.contains_key(&key) {
                let mut blank = Table::new();
                blank.set_implicit(true);
                table.insert(&key, Item::Table(blank));
            }
            table.get_mut(&key)
        })
    }

    /// Gives a table a heading of its own, even if it has no keys.
    pub(super) fn declare(&mut self, keys: &[&str]) {
        if let Some(table) = self.reach(keys).and_then(Item::as_table_mut) {
            table.set_implicit(false);
        }
    }

    pub(crate) fn set(&mut self, table: &[&str], key: &str, item: impl Into<Item>) {
        let Some(table) = self.reach(table).and_then(Item::as_table_like_mut) else { return };
        let key = spelling(table, key);
        match (table.get_mut(&key), item.into()) {
            (Some(Item::Value(old)), Item::Value(mut new)) => {
                *new.decor_mut() = old.decor().clone();
                *old = new;
            }
            (_, item) => _ = table.insert(&key, item),
        }
    }

    pub(crate) fn remove(&mut self, parent: &[&str], key: &str) {
        let Some(old) = self.get(&[parent, &[key]].concat()).cloned() else { return };
        let row = key.parse().unwrap_or_default();
        match self.reach(parent) {
            // With no heading left, the list would be that of the base again.
            Some(list @ Item::ArrayOfTables(_)) if list.get(1).is_none() => *list = Array::new().into(),
            Some(Item::ArrayOfTables(rows)) => _ = rows.remove(row),
            Some(Item::Value(Value::Array(rows))) => _ = rows.remove(row),
            other => {
                other.and_then(Item::as_table_like_mut).map(|table| table.remove(&spelling(table, key)));
            }
        }
        old.as_table().inspect(|table| self.keep_comments_above(table));
    }

    /// Those that a blank line parts from a removed heading were not about it, and pass to the next.
    fn keep_comments_above(&mut self, removed: &Table) {
        let above = removed.decor().prefix().and_then(|text| text.as_str()).unwrap_or_default();
        let Some((kept, _)) = above.rsplit_once("\n\n").filter(|(kept, _)| kept.contains('#')) else {
            return;
        };
        let mut later = Vec::new();
        each_table(self.0.as_item_mut(), |table| later.extend(table.position()));
        let Some(next) = later.into_iter().filter(|&place| Some(place) > removed.position()).min() else {
            let end = format!("{kept}\n{}", self.0.trailing().as_str().unwrap_or_default());
            return self.0.set_trailing(end);
        };
        each_table(self.0.as_item_mut(), |table| {
            if table.position() == Some(next) {
                let own = table.decor().prefix().and_then(|text| text.as_str()).unwrap_or("\n");
                let both = format!("{kept}\n{own}");
                table.decor_mut().set_prefix(both);
            }
        });
    }

    /// Puts a copy of a table, or an empty one if there is none, after all the others of its parent.
    pub(super) fn copy(&mut self, parent: &[&str], from: &str, to: &str) {
        let original = self.get(&[parent, &[from]].concat()).cloned();
        let mut table = original.and_then(|item| item.into_table().ok()).unwrap_or_default();
        table.set_dotted(false);
        table.set_implicit(false);
        let mut copy = Item::Table(table);
        each_table(&mut copy, |table| {
            table.set_position(None);
            table.decor_mut().clear();
        });
        self.set(parent, to, copy);
    }

    /// It keeps its place, which is what numbers a layer.
    pub(crate) fn rename(&mut self, parent: &[&str], from: &str, to: &str) {
        self.rearrange(parent, |entries| {
            for (key, _) in entries.iter_mut().filter(|(key, _)| key.eq_ignore_ascii_case(from)) {
                *key = Key::new(to).with_leaf_decor(key.leaf_decor().clone());
            }
        });
    }

    pub(super) fn move_first(&mut self, parent: &[&str], key: &str) {
        self.rearrange(parent, |entries| {
            let mut places = Vec::new();
            for (_, item) in entries.iter_mut() {
                each_table(item, |table| places.extend(table.position()));
            }
            entries.sort_by_key(|(other, _)| !other.eq_ignore_ascii_case(key));
            if let Some((_, first)) = entries.first_mut() {
                each_table(first, |table| table.set_position(places.iter().copied().min()));
            }
        });
    }

    fn rearrange(&mut self, keys: &[&str], arrange: impl FnOnce(&mut Vec<(Key, Item)>)) {
        let Some(table) = self.reach(keys).and_then(Item::as_table_like_mut) else { return };
        let entry = |(name, item): (&str, &Item)| Some((table.key(name)?.clone(), item.clone()));
        let mut entries = table.iter().filter_map(entry).collect();
        arrange(&mut entries);
        table.clear();
        for (key, item) in entries {
            table.entry_format(&key).or_insert(item);
        }
    }

    /// In all tables under a place, changes the name that `key` gives.
    pub(super) fn retarget(&mut self, under: &[&str], key: &str, [from, to]: [&str; 2]) {
        struct Retarget<'a>([&'a str; 3]);
        impl VisitMut for Retarget<'_> {
            fn visit_table_like_kv_mut(&mut self, name: toml_edit::KeyMut<'_>, item: &mut Item) {
                let [key, from, to] = self.0;
                let is_meant = name.eq_ignore_ascii_case(key)
                    && item.as_str().is_some_and(|text| text.eq_ignore_ascii_case(from));
                match item {
                    Item::Value(value) if is_meant => {
                        let decor = value.decor().clone();
                        *value = to.into();
                        *value.decor_mut() = decor;
                    }
                    _ => self.visit_item_mut(item),
                }
            }
        }
        self.reach(under).into_iter().for_each(|item| Retarget([key, from, to]).visit_item_mut(item));
    }

    pub(crate) fn insert_row(&mut self, list: &[&str], number: usize, row: InlineTable) {
        match self.reach(list) {
            Some(Item::ArrayOfTables(rows)) => rows.insert(number.min(rows.len()), row.into_table()),
            Some(Item::Value(Value::Array(rows))) => {
                rows.insert_formatted(number.min(rows.len()), Value::from(row).decorated("\n    ", ""));
                if rows.len() == 1 {
                    rows.set_trailing_comma(true);
                    rows.set_trailing("\n");
                }
            }
            _ => {}
        }
    }

    /// Swaps a row with the next.
    pub(crate) fn swap_rows(&mut self, list: &[&str], number: usize) {
        match self.reach(list) {
            Some(Item::ArrayOfTables(rows)) if number + 1 < rows.len() => {
                let places: Vec<_> = rows.iter().map(Table::position).collect();
                let row = rows.remove(number);
                rows.insert(number + 1, row);
                rows.iter_mut().zip(places).for_each(|(row, place)| row.set_position(place));
            }
            Some(Item::Value(Value::Array(rows))) if number + 1 < rows.len() => {
                let row = rows.remove(number);
                rows.insert_formatted(number + 1, row);
            }
            _ => {}
        }
    }
}

/// A key in the letter case that the table has it in.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    table.iter().map(|(other, _)| other).find(|other| other.eq_ignore_ascii_case(key)).unwrap_or(key).into()
}

fn each_table(item: &mut Item, visit: impl FnMut(&mut Table)) {
    struct Each<F>(F);
    impl<F: FnMut(&mut Table)> VisitMut for Each<F> {
        fn visit_table_mut(&mut self, table: &mut Table) {
            self.0(table);
            visit_mut::visit_table_mut(self, table);
        }
    }
    Each(visit).visit_item_mut(item);
}

//! A manifest being edited, with its comments kept.

use std::path::Path;

use highground_map::pack::Manifest;
use highground_map::{ContentPack, replace_file};
use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use crate::Problem;

pub(super) struct Draft {
    manifest: Manifest,
    document: DocumentMut,
    is_changed: bool,
    /// What it describes, with the edits so far.
    pub(super) pack: ContentPack,
}

/// The same on every system.
pub(super) fn path_value(path: &Path) -> Value {
    path.iter().map(|name| name.to_string_lossy()).collect::<Vec<_>>().join("/").into()
}

impl Draft {
    pub(super) fn open(folder: &Path) -> Result<Self, Problem> {
        let manifest = Manifest::read(folder)?;
        let pack = manifest.parse()?;
        let document = manifest.text.parse().map_err(|error| Problem::new(&manifest.file, error))?;
        Ok(Self { manifest, document, is_changed: false, pack })
    }

    pub(super) fn folder(&self) -> &Path {
        self.manifest.folder()
    }

    pub(super) fn problem(&self, cause: impl ToString) -> Problem {
        Problem::new(&self.manifest.file, cause)
    }

    pub(super) fn has(&self, keys: &[&str]) -> bool {
        let found = keys.iter().try_fold(self.document.as_item(), |item, key| {
            let table = item.as_table_like()?;
            table.get(&spelling(table, key))
        });
        found.is_some()
    }

    /// Sets values in the table that `keys` lead to, making it if need be. The error is why the pack then fails.
    pub(super) fn set(&mut self, keys: &[&str], values: Vec<(&str, Value)>) -> Result<(), String> {
        let mut table: &mut dyn TableLike = self.document.as_table_mut();
        for key in keys {
            let key = spelling(table, key);
            if !table.contains_key(&key) {
                let mut blank = Table::new();
                blank.set_implicit(true);
                table.insert(&key, Item::Table(blank));
            }
            table = table
                .get_mut(&key)
                .and_then(Item::as_table_like_mut)
                .ok_or(format!("`{key}` is not a table"))?;
        }
        for (key, mut value) in values {
            let key = spelling(table, key);
            if let Some(old) = table.get_mut(&key).and_then(Item::as_value_mut) {
                *value.decor_mut() = old.decor().clone();
                *old = value;
            } else {
                table.insert(&key, value.into());
            }
        }
        (self.manifest.text, self.is_changed) = (self.document.to_string(), true);
        self.pack = self.manifest.parse().map_err(|error| error.cause)?;
        Ok(())
    }

    /// As UTF-8, with the line endings that it had.
    pub(super) fn save(&self) -> Result<(), Problem> {
        if !self.is_changed {
            return Ok(());
        }
        let ending = if crate::files::read(&self.manifest.file)?.contains(&b'\r') { "\r\n" } else { "\n" };
        let text = self.manifest.text.replace('\n', ending);
        replace_file(&self.manifest.file, |out| out.write_all(text.as_bytes()))
            .map_err(|error| self.problem(error))
    }
}

/// A key in the letter case that the table has it in.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    table.iter().map(|(other, _)| other).find(|other| other.eq_ignore_ascii_case(key)).unwrap_or(key).into()
}

//! The settings as JSON. Only what this editor has changed is written over what the file holds, so unknown keys,
//! edits by hand and the changes of another editor all stay.

use std::fs;
use std::path::{Path, PathBuf};

use highground::map::decode_text;
use highground::prelude::Action;
use serde_json::{Map as JsonObject, Value, json};

use crate::session::files::disk;
use crate::session::settings::Settings;

type Tree = JsonObject<String, Value>;

pub(super) struct Damage {
    /// Names the file, and each place in it.
    pub(super) cause: String,
    pub(super) copy: PathBuf,
}

pub(super) struct Store {
    path: PathBuf,
    /// The editor's settings when it last read or wrote them.
    known: Tree,
}

impl Store {
    pub(super) fn new(path: PathBuf) -> Self {
        Self { path, known: Tree::new() }
    }

    pub(super) fn start_from(&mut self, settings: &Settings) {
        self.known = tree_of(settings);
    }

    pub(super) fn read(&self) -> Result<(Settings, Option<Damage>), String> {
        let (tree, damage) = self.read_tree()?;
        Ok((settings_of(tree).unwrap_or_default(), damage))
    }

    pub(super) fn write(&mut self, settings: &Settings) -> Result<Option<Damage>, String> {
        let new = tree_of(settings);
        if new == self.known {
            return Ok(None);
        }
        let (mut tree, damage) = self.read_tree()?;
        for (key, value) in &new {
            tree.entry(key).or_insert_with(|| value.clone());
        }
        merge(&mut tree, &self.known, &new);
        self.write_tree(&tree)?;
        self.known = new;
        Ok(damage)
    }

    /// A damaged file is copied aside, and then loses the parts that cannot be read.
    fn read_tree(&self) -> Result<(Tree, Option<Damage>), String> {
        let bytes = match disk::read(&self.path) {
            Err(_) if self.path.try_exists().is_ok_and(|exists| !exists) => Vec::new(),
            read => read.map_err(|error| disk::trouble(&self.path, &error))?,
        };
        let (tree, faults) = parse(&bytes).map_or_else(|fault| (Tree::new(), vec![fault]), sift);
        if faults.is_empty() {
            return Ok((tree, None));
        }
        let cause = format!("{}: {}", self.path.display(), faults.join("; ").replace('`', "'"));
        let copy = disk::write_beside(&self.path, "damaged", "json", &bytes).map_err(|_| cause.clone())?;
        self.write_tree(&tree).map_err(|_| cause.clone())?;
        Ok((tree, Some(Damage { cause, copy })))
    }

    fn write_tree(&self, tree: &Tree) -> Result<(), String> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        fs::create_dir_all(folder).map_err(|error| disk::trouble(&self.path, &error))?;
        disk::write(&self.path, format!("{:#}\n", json!(tree)).as_bytes())
    }
}

fn parse(bytes: &[u8]) -> Result<Tree, String> {
    let text = decode_text(bytes).map_err(|line| format!("line {line}: this is not text"))?;
    if text.trim().is_empty() {
        return Ok(Tree::new());
    }
    serde_json::from_str(&text).map_err(|error| {
        let words = error.to_string();
        let cause = words.rsplit_once(" at line ").map_or(words.as_str(), |(cause, _)| cause);
        format!("line {}, column {}: {cause}", error.line(), error.column())
    })
}

/// Takes out each key whose value is wrong, and says what is wrong with it.
fn sift(mut tree: Tree) -> (Tree, Vec<String>) {
    let mut faults = Vec::new();
    tree.retain(|key, value| {
        let alone = settings_of(Tree::from_iter([(key.clone(), value.clone())]));
        alone.map_err(|cause| faults.push(format!("in \"{key}\": {cause}"))).is_ok()
    });
    (tree, faults)
}

fn settings_of(mut tree: Tree) -> Result<Settings, String> {
    // A brush refuses keys that it does not know, as it must in a script.
    if let Some(Value::Object(brush)) = tree.get_mut("brush") {
        let usual = json!(Settings::default().brush);
        brush.retain(|key, _| usual.get(key).is_some());
    }
    let settings: Settings = serde_json::from_value(tree.into()).map_err(|error| error.to_string())?;
    Action::from_json(json!({"tool": "", "brush": settings.brush})).map_err(|error| error.to_string())?;
    Ok(settings)
}

fn tree_of(settings: &Settings) -> Tree {
    // JSON holds only paths that are Unicode.
    let mut settings = settings.clone();
    let is_text = |path: &PathBuf| path.to_str().is_some();
    settings.recent_maps.retain(is_text);
    settings.recent_packs.retain(is_text);
    settings.maps_folder.take_if(|folder| !is_text(folder));
    match serde_json::to_value(settings) {
        Ok(Value::Object(tree)) => tree,
        _ => Tree::new(),
    }
}

/// Makes the changes from `old` to `new` in a tree that may have changes of its own.
fn merge(tree: &mut Tree, old: &Tree, new: &Tree) {
    tree.retain(|key, _| new.contains_key(key) || !old.contains_key(key));
    for (key, value) in new.iter().filter(|(key, value)| old.get(*key) != Some(value)) {
        match (tree.get_mut(key), old.get(key), value) {
            (Some(Value::Object(tree)), Some(Value::Object(old)), Value::Object(new)) => {
                merge(tree, old, new)
            }
            _ => _ = tree.insert(key.clone(), value.clone()),
        }
    }
}

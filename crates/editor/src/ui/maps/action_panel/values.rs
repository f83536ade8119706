//! An action's settings as Rust values, for the forms that are laid out by hand.

use bevy_egui::egui::Ui;
use highground::edit::Document;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map as JsonObject, Value, json};

use crate::ui::{form, widgets};

pub(super) struct Values<'a> {
    pub(super) schema: &'a Value,
    pub(super) present: &'a JsonObject<String, Value>,
    pub(super) settings: &'a mut JsonObject<String, Value>,
}

impl Values<'_> {
    fn usual(&self, name: &str) -> &Value {
        self.present.get(name).unwrap_or(&self.schema["properties"][name]["default"])
    }

    /// None while it is unset.
    pub(super) fn get<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        T::deserialize(self.settings.get(name).unwrap_or(self.usual(name))).ok()
    }

    pub(super) fn set(&mut self, name: &str, value: impl Serialize) {
        let value = json!(value);
        if value == *self.usual(name) {
            self.settings.remove(name);
        } else {
            self.settings.insert(name.into(), value);
        }
    }

    /// Sets it only if `edit` changes it. An unset one starts as `start`.
    pub(super) fn edit<T>(&mut self, name: &str, start: T, edit: impl FnOnce(&mut T))
    where
        T: Clone + PartialEq + Serialize + DeserializeOwned,
    {
        let before = self.get(name).unwrap_or(start);
        let mut value = before.clone();
        edit(&mut value);
        if value != before {
            self.set(name, value);
        }
    }

    /// [`Values::edit`] beside a label, with the setting's description as its tip.
    pub(super) fn row<T>(
        &mut self,
        ui: &mut Ui,
        [name, label]: [&str; 2],
        fields: impl FnOnce(&mut Ui, &mut T),
    ) where
        T: Clone + Default + PartialEq + Serialize + DeserializeOwned,
    {
        let tip = form::description(&self.schema["properties"][name]);
        self.edit(name, T::default(), |value| widgets::row(ui, label, &tip, |ui| fields(ui, value)));
    }

    /// The usual form, for the settings that are wanted.
    pub(super) fn form(&mut self, ui: &mut Ui, document: &Document, is_wanted: impl Fn(&str) -> bool) {
        let mut schema = self.schema.clone();
        if let Some(settings) = schema["properties"].as_object_mut() {
            settings.retain(|name, _| is_wanted(name));
        }
        form::show(ui, (&schema, self.present), self.settings, document);
    }
}

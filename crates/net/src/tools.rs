//! Running the script of an edit, in the same way on the server and on every client.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use highground_edit::{Action, Document, Progress, Registry, Script};
use highground_map::{ContentPack, Map};
use serde_json::json;

#[derive(Clone)]
pub(crate) struct Tools {
    pub(crate) registry: Registry,
    pub(crate) pack: Arc<ContentPack>,
}

impl Tools {
    pub(crate) fn document(&self, map: Map) -> Document {
        let mut document = Document::with_pack(map, self.pack.clone());
        *document.registry_mut() = self.registry.clone();
        document
    }

    /// [`Script::parse`] is what keeps a client from naming a file.
    pub(crate) fn run(&self, script: &[u8], map: &Map, progress: &Progress) -> Result<Map, String> {
        let run = || {
            let (script, mut document) = (Script::parse(script)?, self.document(map.clone()));
            script.run_watched(&mut document, progress).map(|_| document.map().clone())
        };
        // A game's own tool may have a fault, which must not end everyone's work.
        let result =
            panic::catch_unwind(AssertUnwindSafe(run)).map_err(|_| "a tool failed on an internal error")?;
        result.map_err(|error| error.to_string())
    }
}

pub(crate) fn script_of(actions: &[Action]) -> Vec<u8> {
    let line = |action: &Action| {
        let mut line = json!(action);
        // Four decimals name each 1/1024 m, in half the bytes.
        let short = |metres: f64| (metres * 1e4).round() / 1e4;
        line["at"] = action.at.iter().map(|point| json!(point.to_dvec2().to_array().map(short))).collect();
        format!("{line}\n")
    };
    actions.iter().map(line).collect::<String>().into_bytes()
}

//! What the left panel makes of a tool's schema, which is written for scripts first.

use highground::edit::{Document, ToolInfo};
use serde_json::{Value, json};

use crate::ui::gestures;

/// How many settings show before "More".
const MAIN_SETTINGS: usize = 3;
const SELDOM_SET: [&str; 4] = ["edge_width", "remove_old_edges", "properties", "from"];

/// Without the settings that the pointer decides, and with the pack's own words to choose from.
pub(crate) fn for_panel(tool: &ToolInfo, document: &Document) -> Value {
    let (pack, mut schema) = (document.pack(), tool.settings.clone());
    let Some(settings) = schema["properties"].as_object_mut() else { return schema };
    settings.retain(|name, _| !gestures::is_set_by_gesture(tool.id, name));
    let (is_short, mut main) = (settings.len() <= MAIN_SETTINGS + 1, 0);
    for (name, setting) in settings.iter_mut().filter(|(_, setting)| setting.is_object()) {
        if SELDOM_SET.contains(&name.as_str()) || (main >= MAIN_SETTINGS && !is_short) {
            setting["x-more"] = true.into();
        } else {
            main += 1;
        }
        match (tool.id, name.as_str()) {
            ("marker.point", "kind") => {
                setting["x-suggests"] = json!(Vec::from_iter(pack.marker_kinds.keys()))
            }
            ("marker.region", "kind") => {
                setting["x-suggests"] = json!(Vec::from_iter(pack.region_kinds.keys()))
            }
            ("road.draw", "material") => {
                let layers = pack.tileset(&document.map().info().tileset).map(|tileset| &tileset.layers);
                setting["x-suggests"] = layers.into_iter().flatten().map(|layer| &*layer.name).collect();
            }
            ("marker.start", "player") => {
                setting["x-counts-from-one"] = true.into();
                setting["description"] =
                    "The player whose start is placed or moved; if unset, the first who has none.".into();
            }
            _ => {}
        }
    }
    schema
}

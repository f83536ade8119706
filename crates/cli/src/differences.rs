//! Differences and conflicts, for people and for programs.

use highground::map::Difference;
use serde_json::{Value, json};

use crate::report::printable;

/// More places than this in one layer are left to the JSON.
const LINES_A_LAYER: usize = 20;

pub fn lines(differences: &[Difference]) -> String {
    let mut text = String::new();
    for places in differences.chunk_by(|one, next| one.layer == next.layer) {
        text.extend(places.iter().take(LINES_A_LAYER).map(|place| printable(&place.to_string()) + "\n"));
        if let more @ 1.. = places.len().saturating_sub(LINES_A_LAYER) {
            text += &format!("{}: {more} more, which --json lists\n", printable(&places[0].layer));
        }
    }
    text
}

pub fn json(differences: &[Difference]) -> Value {
    let one = |difference: &Difference| {
        let [min, max] = [0, 1].map(|corner| difference.area.map(|area| area[corner]));
        json!({
            "layer": difference.layer,
            "count": difference.count,
            "min": min,
            "max": max,
            "objects": difference.objects,
            "message": difference.to_string(),
        })
    };
    differences.iter().map(one).collect()
}

//! What the tools offer a pointer: picking, a status before the click, and taking a stroke back.

use highground::edit::{Note, Progress, Registry};
use highground::prelude::*;
use serde_json::{Value, json};

use crate::text_maps::{flat, scripted};

#[test]
fn a_tool_picks_the_value_that_it_would_repeat() {
    let map = scripted(
        r#"{"tool":"cliff.set","at":[10,10],"settings":{"level":5}}
           {"tool":"cliff.type","at":[10,10],"settings":{"type":2}}
           {"tool":"height.set","at":[10,10],"brush":{"strength":1},"settings":{"height":1.5}}
           {"tool":"paint.tile","at":[10,10],"settings":{"layer":"sand"}}
           {"tool":"detail.paint","at":[10,10],"brush":{"strength":1},"settings":{"prototypes":["poppy"],"density":1}}
           {"tool":"tree.place","at":[10,10],"settings":{"prototypes":["pine"],"scatter":false}}
           {"tool":"decor.place","at":[11,10],"settings":{"prototypes":["well"]}}
           {"tool":"water.paint","at":[10,10],"settings":{"height":13}}
           {"tool":"pathing.paint","at":[10,10],"settings":{"effect":"unflyable"}}
           {"tool":"marker.start","at":[10,10],"settings":{"player":3}}"#,
    );
    let picks = [
        ("cliff.set", json!({"level": 5})),
        ("cliff.type", json!({"type": 2})),
        ("height.set", json!({"height": 1.5})),
        ("paint.layer", json!({"layer": 3})),
        ("detail.paint", json!({"prototypes": ["poppy"], "density": 1.0})),
        ("tree.place", json!({"prototypes": ["pine"]})),
        ("decor.place", json!({"prototypes": ["well"]})),
        ("water.paint", json!({"height": 13.0})),
        ("pathing.paint", json!({"effect": "unflyable"})),
        ("marker.start", json!({"player": 3})),
    ];
    let (registry, pack) = (Registry::default(), ContentPack::builtin());
    for (tool, settings) in picks {
        let picked = registry.find(tool).unwrap().pick(&map, &pack, [10.0, 10.0]);
        assert_eq!(picked.map(Value::Object), Some(settings), "{tool}");
    }
}

#[test]
fn a_forecast_says_what_a_click_would_do_or_why_it_would_do_nothing() {
    let document = Document::new(flat(32, 32));
    let said =
        |action: Action| document.forecast(&action.at([10.0, 10.0]), &Progress::default()).unwrap().summary;
    assert_eq!(said(Action::new("ground.hole")), Note::status("changes hole"));
    assert_eq!(said(Action::new("marker.point").symmetry(Symmetry::Rotate2)), Note::status("adds 2 objects"));
    assert_eq!(said(Action::new("ground.hole").inverted()), Note::warning("there is no hole here"));
    assert!(!document.has_unsaved_changes());
}

#[test]
fn a_cancelled_stroke_leaves_no_step_and_undoing_to_the_saved_map_clears_the_mark() {
    let (mut document, hill) = (Document::new(flat(32, 32)), Action::new("height.raise").at([10.0, 10.0]));
    document.apply(&hill).unwrap();
    document.mark_saved(document.map().clone());
    document.begin_stroke(&hill).unwrap();
    assert!(document.has_unsaved_changes());
    document.cancel_stroke();
    assert_eq!((document.has_unsaved_changes(), document.steps_done()), (false, 1));

    document.apply(&hill).unwrap();
    let marks = [0; 2].map(|_| document.undo().unwrap() && document.has_unsaved_changes());
    assert_eq!(marks, [false, true]);
}

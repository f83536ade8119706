use highground::prelude::*;

use crate::text_maps::flat;

#[path = "../../../examples/creep.rs"]
mod creep;

#[test]
fn the_example_tool_is_short_and_gets_symmetry_undo_saving_scripts_and_whole_map_actions() {
    assert!(include_str!("../../../examples/creep.rs").lines().count() < 40);
    creep::main().unwrap();
    let mut document = Document::new(flat(32, 32));
    document.registry_mut().register::<creep::Creep>();
    let mut run = |script: &str| {
        Script::parse(script)
            .unwrap()
            .run(&mut document)
            .map(|_| Map::from_bytes(&document.map().to_bytes()).unwrap())
    };
    let owner = |map: Map, x, z| map.get(&layers::custom_on_cells("creep", 0u8), Cell { x, z });
    let painted = run(r#"{"tool":"game.creep","at":[5,5],"settings":{"owner":2},"symmetry":"mirror-x"}"#);
    assert_eq!(owner(painted.unwrap(), 30, 2), Some(3));
    let moved = run(
        r#"{"tool":"map.resize","settings":{"size":[40,40]}} {"tool":"map.transform","settings":{"flip":"z"}}"#,
    );
    assert_eq!(owner(moved.unwrap(), 34, 33), Some(3));
    assert_eq!(run(&r#"{"tool":"undo"}"#.repeat(3)), Ok(flat(32, 32)));
    let refused = run(r#"{"tool":"game.creep","at":[5,5],"settings":{"owner":16}}"#);
    assert_eq!(refused.unwrap_err().cause, "settings.owner is 16; it must be from 0 to 15");
}

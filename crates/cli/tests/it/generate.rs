//! `highground generate`.

use serde_json::json;

use crate::Folder;

#[test]
fn a_generated_map_passes_check_and_is_fair() {
    let folder = Folder::with_a_map();
    let made = folder.json("generate b.rtsmap --size 96x80 --players 4 --style Canyon --seed 3");
    assert_eq!(
        (&made["starts"], &made["symmetry"], &made["name"]),
        (&json!(4), &json!("mirror-xz"), &json!("Canyon 3"))
    );
    assert_eq!(folder.json("check b.rtsmap")["findings"], json!([]));
    assert_eq!(folder.json("analyze b.rtsmap")["fairness"], 1.0);
}

#[test]
fn the_same_request_gives_the_same_bytes_under_any_file_name() {
    let folder = Folder::with_a_map();
    let [one, same, other] = [("b", 1), ("c", 1), ("d", 2)].map(|(name, seed)| {
        folder.json(&format!("generate {name}.rtsmap --size 64 --seed {seed}"));
        std::fs::read(folder.path(&format!("{name}.rtsmap"))).unwrap()
    });
    assert!(one == same && one != other);
}

#[test]
fn stages_run_on_an_existing_map() {
    let folder = Folder::with_a_map();
    let made = folder.json("generate b.rtsmap --from a.rtsmap --stages trees,Grass --style forest");
    assert!(made["trees"].as_u64() > Some(20));
    assert_eq!((&made["starts"], &made["decor"], &made["name"]), (&json!(0), &json!(0), &json!("a")));
}

#[test]
fn impossible_requests_are_refused() {
    let folder = Folder::with_a_map();
    let refusal = folder.refusal("generate b.rtsmap --size 16x16 --players 8");
    assert!(
        refusal.starts_with(
            "b.rtsmap: 16x16 cells are too few for 8 players; the smallest size that would do is "
        )
    );
    assert_eq!(
        folder.refusal("generate b.rtsmap --players 9"),
        "b.rtsmap: the generator takes 2 to 8 players, not 9"
    );
    assert!(folder.refusal("generate b.rtsmap --players 3 --symmetry rotate4").ends_with("it suits 4, 8"));
    assert!(folder.refusal("generate b.rtsmap --size 5000").contains("4096"));
    assert!(folder.refusal("generate a.rtsmap").contains("--force"));
    assert_eq!(folder.run("generate b.rtsmap --style swamp", "").status.code(), Some(2));
}

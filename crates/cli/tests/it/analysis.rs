//! `highground analyze`.

use serde_json::json;

use crate::Folder;

/// Two plateaus, each with a base and a stair of 6 m.
fn with_two_bases() -> Folder {
    let folder = Folder::with_a_map();
    folder.json("new b.rtsmap --size 64x64 --name <script>");
    folder.write(
        "bases.jsonl",
        r#"{"tool":"cliff.raise","at":[28,28],"brush":{"radius":20},"symmetry":"rotate2"}
           {"tool":"cliff.stair","at":[49,28],"symmetry":"rotate2"}
           {"tool":"marker.base","at":[28,28],"settings":{"name":"Home\u001b[2J"},"symmetry":"rotate2"}
           {"tool":"marker.start","at":[28,28],"symmetry":"rotate2"}"#,
    );
    folder.json("apply b.rtsmap bases.jsonl");
    folder
}

#[test]
fn the_json_has_the_fairness_the_players_and_the_chokes() {
    let folder = with_two_bases();
    let analysis = folder.json("analyze b.rtsmap");
    let (player, path) = (&analysis["players"][1], folder.json("path b.rtsmap --from 28,28 --to 100,100"));
    assert_eq!((&analysis["fairness"], &player["player"]), (&json!(1.0), &json!(1)));
    assert!((player["distances"][0].as_f64().unwrap() / path["length"].as_f64().unwrap() - 1.0).abs() < 0.02);
    assert!((1050.0..1250.0).contains(&player["main_area"].as_f64().unwrap()));
    let choke = &analysis["chokes"][0];
    let [x, z] = [0, 1].map(|axis| choke["at"][axis].as_f64().unwrap());
    assert!(choke["width"] == 6.0 && (x - 49.0).hypot(z - 28.0) < 4.0, "{choke}");
}

#[test]
fn the_text_says_what_differs_and_steers_no_terminal() {
    let folder = with_two_bases();
    folder.write("door.jsonl", r#"{"tool":"cliff.stair","at":[28,49]}"#);
    folder.json("apply b.rtsmap door.jsonl");
    let output = folder.run("analyze b.rtsmap", "");
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && !text.contains('\u{1b}'));
    assert!(
        text.starts_with("fairness: 0.50\n  0.50  The number of ways into the main is 1 for player 2"),
        "{text}"
    );
    assert!(text.contains("2 entrances of 6.0 m, 6.0 m"), "{text}");
}

#[test]
fn a_map_with_no_starts_has_nobody_to_compare() {
    let folder = Folder::with_a_map();
    let analysis = folder.json("analyze a.rtsmap");
    assert_eq!((&analysis["players"], &analysis["chokes"]), (&json!([]), &json!([])));
    assert!(
        String::from_utf8(folder.run("analyze a.rtsmap", "").stdout).unwrap().contains("no start locations")
    );
}

#[test]
fn the_page_replaces_a_file_only_by_force_and_never_the_map() {
    let folder = with_two_bases();
    folder.write("b.html", "mine");
    assert_eq!(
        folder.refusal("analyze b.rtsmap --html b.html"),
        "b.html: it exists already; replace it with --force"
    );
    assert!(folder.refusal("analyze b.rtsmap --html ./b.rtsmap --force").contains("the map itself"));
    assert!(folder.refusal("analyze b.rtsmap --html missing/b.html").starts_with("missing/b.html: "));
    assert!(folder.refusal("analyze bases.jsonl --html c.html").starts_with("bases.jsonl: "));

    assert_eq!(folder.json("analyze b.rtsmap --html b.html --force"), folder.json("analyze b.rtsmap"));
    let page = std::fs::read_to_string(folder.path("b.html")).unwrap();
    assert!(page.contains("<h1>&lt;script&gt;</h1>") && !page.contains("<script"));
}

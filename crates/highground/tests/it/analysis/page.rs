use highground::exchange::analysis_page;

use super::*;
use crate::random::for_seeds;

fn page(map: &Map) -> String {
    analysis_page(map, &ContentPack::builtin(), &analyze(map))
}

fn two_rooms(text: &str) -> Map {
    let rooms = carved([160, 60], |x, z| (x - 80.0).abs() > 8.0 || (z - 30.0).abs() < 3.0);
    let mut map = with_starts(rooms, &[[20.0, 30.0], [130.0, 30.0]]);
    add(&mut map, [20.0, 30.0], marker("base", text));
    add(&mut map, [10.0, 30.0], marker("resource", text));
    add(&mut map, [60.0, 10.0], destructible_rock(2.0));
    map.edit_info(|info| {
        (info.name, info.author, info.description) = (text.into(), text.into(), text.into())
    })
    .unwrap();
    map
}

#[test]
fn the_page_shows_the_findings_and_needs_nothing_else() {
    let map = two_rooms("Valley");
    let (page, analysis) = (page(&map), analyze(&map));
    let parts =
        ["<h1>Valley</h1>", ">6 m</text>", "1 to 2: 110 m", "Valley (main)", "With the destructibles gone"];
    parts.into_iter().for_each(|part| assert!(page.contains(part), "{part}"));
    assert!(page.contains(&analysis.differences[1].to_string().replace('\'', "&#39;")));
    assert!(
        page.split("href=\"").skip(1).all(|link| link.starts_with('#') || link.starts_with("data:image/"))
    );
    assert!(["<script", "<link", "src=", "@import", "://"].iter().all(|outside| !page.contains(outside)));
}

#[test]
fn a_users_text_stays_text() {
    let markup = |page: &str| String::from_iter(page.chars().filter(|letter| "<>\"'".contains(*letter)));
    let plain = page(&two_rooms("Valley"));
    for (text, escaped) in [
        ("<script>", "&lt;script&gt;"),
        ("\"; --", "&quot;; --"),
        ("</title><b a='&lt;", "&lt;/title&gt;&lt;b a=&#39;&amp;lt;"),
    ] {
        let page = page(&two_rooms(text));
        assert_eq!(markup(&page), markup(&plain), "{text}");
        assert!(page.contains(&format!("<h1>{escaped}</h1>")));
    }
}

#[test]
fn any_map_has_a_page() {
    for_seeds(4, |dice| assert!(page(&dice.map()).ends_with("</html>\n")));
    assert!(page(&flat(2, 700)).contains("The map has no start locations"));
}

use egui_phosphor::regular as icons;
use highground::map::pack::{Effect, FootprintShape, Property, Style};

use super::*;
use crate::session::pack::entry::{BUILT_IN, Section};

const SUMMER: &str = "id = 'marsh'\n[tileset.fen]\nbased-on = 'summer'\n";

#[test]
fn an_edit_shows_at_once_and_changes_nothing_else_in_the_file() {
    for ending in ["\n", "\r\n"] {
        let text = MARSH.replace('\n', ending);
        let disk = Disk::with(&text);
        let mut editor = disk.editor();
        editor.type_over("#4a5230", "#102030");
        assert_eq!(editor.pack().tilesets[0].layers[0].color, [16, 32, 48]);
        assert_eq!(disk.manifest(), text.replace("4a5230", "102030"));
        editor.session.set_in_pack(
            "Scale",
            &editor.session.chosen_entry(Section::Layer),
            &[],
            vec![("scale", Some(9.into()))],
        );
        editor.settle();
        assert!(disk.manifest().contains("scale   = 9  # metres"));
    }
}

#[test]
fn looking_at_every_page_changes_nothing_and_keeps_the_panel_s_width() {
    let disk = Disk::with(SUMMER);
    let mut editor = disk.editor();
    let edge = editor.session.navigation.view.max.x;
    for (label, sign) in [
        ("Cliffs", "Edge layer"),
        ("Water", "Clarity"),
        ("Seasons", "Snow line"),
        ("Rules", "Everywhere"),
        ("Everywhere", "Coverage"),
        ("Tilesets", "Cliff kit"),
        ("Objects", "Blocks sight"),
        ("Grasses", "Per texel"),
        ("Decor", "Bridge"),
        ("Resources", "Footprint"),
        ("Kinds", "Icon"),
        ("Regions", "Default"),
        ("Game", "Town hall"),
        ("Units", "Flies"),
        ("Buildings", "Footprint"),
        ("Pack", "Redirects"),
    ] {
        assert!(editor.click(label).shows(sign), "{label}");
        assert_eq!(editor.session.navigation.view.max.x, edge, "{label}");
    }
    assert_eq!(disk.manifest(), SUMMER);
}

#[test]
fn a_slider_makes_one_step_when_it_is_let_go() {
    let disk = Disk::with(MARSH);
    let mut editor = disk.editor();
    let label = editor.texts.iter().rfind(|(text, _)| text == "Scale").unwrap().1;
    let at = |x: f32| Vec2::new(label.min.x + x, label.center().y);
    editor.point_at_pixel(at(120.0)).press().point_at_pixel(at(140.0)).point_at_pixel(at(160.0));
    assert_eq!(disk.manifest(), MARSH);
    assert!(editor.release().pack().tilesets[0].layers[0].look.scale > 20.0.into());
    editor.key("Ctrl+Z");
    assert_eq!(disk.manifest(), MARSH);
}

#[test]
fn undo_takes_back_the_last_thing_done_whether_to_the_map_or_the_pack() {
    let disk = Disk::with(MARSH);
    let mut editor = disk.editor();
    editor.click_beside("In rows").click_at([30.0, 30.0]);
    let state = |editor: &mut Editor| {
        (disk.tileset().layers[0].look.is_regular, editor.session.document.has_unsaved_changes())
    };
    assert_eq!(state(&mut editor), (true, true));
    assert_eq!(state(editor.key("Ctrl+Z")), (true, false));
    assert_eq!(state(editor.key("Ctrl+Z")), (false, false));
    assert_eq!(state(editor.key("Ctrl+Y")), (true, false));
    assert_eq!(state(editor.key("Ctrl+Y")), (true, true));
}

#[test]
fn what_is_being_typed_goes_to_the_layer_that_it_was_typed_for() {
    let disk = Disk::with(MARSH);
    let mut editor = disk.editor();
    editor.click("#4a5230").key("Ctrl+A").write("#ffffff").click("Peat");
    assert_eq!(
        Vec::from_iter(disk.tileset().layers.iter().map(|layer| layer.color)),
        [[255; 3], [48, 36, 24]]
    );
    editor.click("#302418").key("Ctrl+A").write("#000000").key("Esc").type_over("#302418", "purple");
    assert_eq!(disk.tileset().layers[1].color, [48, 36, 24]);
}

#[test]
fn layers_are_added_duplicated_renamed_and_removed() {
    let disk = Disk::with(MARSH);
    let mut editor = disk.editor();
    editor.click(icons::COPY).key("Enter").click("New…").write("PEAT");
    assert!(editor.key("Enter").shows("The pack has one of that name"));
    editor.write(" moss").key("Enter");
    assert_eq!(layer_names(&disk.tileset()), ["bog", "peat", "bog-2", "peat-moss"]);
    assert_eq!(disk.tileset().layers[2].color, disk.tileset().layers[0].color);

    editor.click(icons::TRASH).click("Peat").click(icons::PENCIL_SIMPLE).write("Turf").key("Enter");
    assert_eq!(layer_names(&disk.tileset()), ["bog", "turf", "bog-2"]);
    assert_eq!(disk.tileset().cliffs[0].edge_layer, Some(1));

    let before = disk.manifest();
    assert!(editor.click(icons::TRASH).shows("Maps store layers by number"));
    assert!(editor.click("Remove").shows("would break it: unknown layer \"turf\""));
    assert_eq!(disk.manifest(), before);
}

#[test]
fn a_full_tileset_says_so_and_an_inherited_layer_can_only_be_reset() {
    let disk = Disk::with(SUMMER);
    let mut editor = disk.editor();
    assert!(editor.click("Cliffs").hover("New…").wait(1.0).wait(1.0).shows("at most 4"));
    assert!(editor.hover(icons::TRASH).wait(1.0).wait(1.0).shows("It comes from the tileset"));
    assert!(editor.click_beside("In rows").pack().tilesets[0].cliffs[0].look.is_regular);
    editor.click(icons::ARROW_COUNTER_CLOCKWISE);
    assert_eq!(disk.manifest(), SUMMER);
}

#[test]
fn every_sort_of_thing_can_be_added_and_duplicated_and_removed_again() {
    use Section::*;
    let inline = "id = 'marsh'\ntileset.fen = { layer.bog = {}, cliff.bank.edge = 'bog' }\nunit = {}\n";
    for manifest in [MARSH, inline] {
        let disk = Disk::with(manifest);
        let (mut editor, before) = (disk.editor(), disk.pack());
        for section in
            [Layer, Cliff, Tree, Detail, Decor, Resource, Marker, Region, Base, Unit, Building, Tileset]
        {
            let original = editor.session.chosen_entry(section);
            editor.session.add_entry(&original, "Plain one", false);
            editor.session.add_entry(&original, "Twin", true);
            editor.settle();
            let pack = disk.pack();
            assert!(["plain-one", "twin"].iter().all(|id| original.sibling(id).is_in(&pack)), "{section:?}");
            if let Some((twin, of)) = pack.prototypes.get("twin").zip(pack.prototypes.get(&original.id)) {
                assert_eq!((&twin.look, twin.footprint, &*twin.name), (&of.look, of.footprint, "Twin"));
            }
            editor.session.remove_entry(&original.sibling("twin"));
            editor.session.remove_entry(&original.sibling("plain-one"));
            editor.settle();
            assert_eq!(disk.pack(), before, "{section:?}");
        }
    }
}

#[test]
fn a_removed_section_leaves_the_comments_that_were_not_its_own() {
    let disk = Disk::with(MARSH);
    disk.editor().click("Game").click("Units").click("Ogre").click(icons::TRASH);
    assert_eq!(disk.manifest(), MARSH.replace("[unit.ogre]\nradius = 1.5\n\n", ""));
}

#[test]
fn a_tileset_is_restyled_given_to_the_map_and_put_first() {
    let disk = Disk::with(MARSH);
    let mut editor = disk.editor();
    editor.click("Tilesets").click("Winter").click("Facets").click("Use for this map");
    assert_eq!((&*editor.map().info().tileset, &*disk.tileset().id), ("winter", "fen"));
    editor.click(icons::STAR);
    assert_eq!((&*disk.tileset().id, disk.tileset().style), ("winter", Style::Facets));
    assert!(editor.click("Fen").click("Terrain").shows("Fen is not the map's tileset"));
    assert_eq!(editor.click("Use it").map().info().tileset, "fen");
}

#[test]
fn changing_one_inherited_rule_keeps_the_others() {
    let disk = Disk::with(SUMMER);
    let (mut editor, mut rules) = (disk.editor(), disk.tileset().auto_paint);
    editor.click("Rules").click(icons::ARROW_UP);
    rules.swap(4, 5);
    assert_eq!(disk.tileset().auto_paint, rules);
    editor.click("Everywhere").click_beside("Slope").click(icons::TRASH);
    (rules[0].slope, _) = (Some([20.0, 90.0]), rules.pop());
    assert_eq!(disk.tileset().auto_paint, rules);
    (0..5).for_each(|_| _ = editor.click(icons::TRASH));
    assert_eq!(disk.tileset().auto_paint, []);
    editor.click("Add a rule").click(icons::COPY);
    assert_eq!(disk.tileset().auto_paint.len(), 2);
}

#[test]
fn decor_gets_a_footprint_an_effect_and_entities() {
    let disk = Disk::with(MARSH);
    let mut editor = disk.editor();
    editor.click("Objects").click("Decor").click("Search").write("bush").click("Bush").click("Box");
    editor.click("Unwalkable").click("Blocks sight").click("As entities");
    let bush = disk.pack().prototypes["bush"].clone();
    let footprint = bush.footprint.map(|footprint| (footprint.shape, footprint.effect));
    assert_eq!(footprint, Some((FootprintShape::Box([1.0.into(); 2]), Effect::BlocksSight)));
    assert!(bush.look.is_entity);
    editor.click_beside("Footprint");
    assert_eq!(disk.pack().prototypes["bush"].footprint, None);
}

#[test]
fn a_kind_gets_an_icon_and_typed_properties() {
    let disk = Disk::with(MARSH);
    let mut editor = disk.editor();
    editor.click("Kinds").click("New…").write("Old shrine").key("Enter");
    editor.click("map-pin").write("campfire").click(icons::CAMPFIRE);
    editor.click(icons::PLUS).type_over("property-1", "owner").click("Text").click("Choice");
    editor.type_over("first, second", "neutral, red,");
    let kind = disk.pack().marker_kinds["old-shrine"].clone();
    assert_eq!((&*kind.name, &*kind.icon), ("Old shrine", "campfire"));
    assert_eq!(
        kind.properties,
        [("owner".into(), Property::Choice(vec!["neutral".into(), "red".into()]))].into()
    );
    assert!(editor.type_over("neutral, red", ",").shows("would break it"));
    editor.click("Choice").click("Number");
    assert_eq!(disk.pack().marker_kinds["old-shrine"].properties["owner"], Property::Number(0.0.into()));
}

#[test]
fn changing_part_of_a_built_in_base_or_unit_keeps_the_rest() {
    let disk = Disk::with(MARSH);
    let mut editor = disk.editor();
    editor.click("Game").type_over("12500", "900");
    let mut layouts = BUILT_IN.base_layouts.clone();
    layouts[0].resources[0].amount = 900;
    assert_eq!(disk.pack().base_layouts, layouts);
    editor.click("Units").click("Large").click_beside("Flies");
    let large = disk.pack().units["large"];
    assert_eq!((large.radius, large.flies), (BUILT_IN.units["large"].radius, true));
}

use std::collections::BTreeSet;

use highground::map::surface::CellKind;
use highground::map::{Lattice, Rect, Site};
use highground::prelude::*;

use super::{after, layer_at, notes, places};
use crate::random::for_seeds;
use crate::text_maps::{flat, pathing, scripted};

const CAMP: &str = r#"{"tool":"cliff.raise","at":[12,12]}
                      {"tool":"paint.tile","at":[0,40],"settings":{"layer":"sand"}}
                      {"tool":"detail.paint","at":[12,12],"settings":{"prototypes":["poppy"]}}
                      {"tool":"marker.start","at":[12,12]}
                      {"tool":"tree.place","at":[60,60],"settings":{"scatter":false}}"#;

#[test]
fn settings_change_what_is_named_and_nothing_else() {
    let map = scripted(
        r#"{"tool":"map.info","settings":{"name":"Ash \"Vale\"","playable":[2,2,30,30]}}
           {"tool":"map.info","settings":{"symmetry":"mirror-x"}}
           {"tool":"map.rules","settings":{"walk_slope":30}}
           {"tool":"map.environment","settings":{"season":0.25,"sun_color":[1,2,3]}}"#,
    );
    let mut expected = flat(32, 32);
    expected
        .edit_info(|info| (info.name, info.symmetry) = ("Ash \"Vale\"".into(), Symmetry::MirrorX))
        .unwrap();
    expected.edit_info(|info| info.playable = Some(Rect::new([2, 2], [30, 30]))).unwrap();
    expected.edit_rules(|rules| rules.walk_slope = Fixed::whole(30)).unwrap();
    expected.edit_environment(|light| (light.season, light.sun_color) = (0.25.into(), [1, 2, 3])).unwrap();
    assert_eq!(map, expected);

    let mut document = Document::with_pack(map, ContentPack::builtin());
    document.apply(&Action::new("map.tileset").setting("tileset", "Winter")).unwrap();
    assert_eq!(document.map().info().tileset, "winter");
}

#[test]
fn resizing_takes_grass_and_objects_along_and_leaves_no_new_ground_black() {
    let map = scripted(CAMP);
    for (anchor, [x, z]) in [("north-west", [0, 0]), ("center", [8, 4]), ("east", [16, 4]), ("south", [8, 8])]
    {
        let grown = after(
            &map,
            &format!(r#"{{"tool":"map.resize","settings":{{"size":[48,40],"anchor":"{anchor}"}}}}"#),
        );
        let camp = [12 + 2 * x, 12 + 2 * z];
        assert_eq!(places(&grown)[0], format!("{},{}", camp[0], camp[1]));
        assert_eq!(grown.surface().level(camp.map(|metres| metres as f32)), Some(Level(3)));
        assert!(grown.get(&layers::detail("poppy"), Texel { x: camp[0], z: camp[1] }) > Some(0));
        assert_eq!(layer_at(&grown, [[0.0, (40 + 2 * z) as f32], [95.0, 79.0]]), [3, 0]);
        let shrunk = after(
            &grown,
            &format!(r#"{{"tool":"map.resize","settings":{{"size":[32,32],"anchor":"{anchor}"}}}}"#),
        );
        assert_eq!(shrunk, map);
    }
}

#[test]
fn what_falls_off_is_counted_and_undo_brings_it_back() {
    let (map, shrink) =
        (scripted(CAMP), r#"{"tool":"map.resize","settings":{"size":[16,32],"anchor":"west"}}"#);
    assert_eq!(notes(&map, shrink), ["warning: 512 cells and 1 object fell off the map"]);
    assert_eq!(places(&after(&map, shrink)), ["12,12"]);
    assert_eq!(after(&map, &format!(r#"{shrink} {{"tool":"undo"}}"#)).to_bytes(), map.to_bytes());
}

#[test]
fn the_centre_of_symmetry_and_the_playable_bounds_move_with_the_map() {
    let map = scripted(
        r#"{"tool":"map.info","settings":{"symmetry":"mirror-x","playable":[2,4,30,28]}}
           {"tool":"map.resize","settings":{"size":[40,32],"anchor":"west"}}
           {"tool":"map.transform","settings":{"quarters":1}}"#,
    );
    let info = map.info();
    assert_eq!((info.symmetry, info.symmetry_center), (Symmetry::MirrorZ, Some(Point::new(32.0, 32.0))));
    assert_eq!(info.playable, Some(Rect::new([4, 2], [28, 30])));
}

#[test]
fn turning_and_flipping_move_the_whole_surface_and_come_full_circle() {
    for_seeds(30, |dice| {
        let map = dice.map();
        let transformed = |map: &Map, settings: &str| {
            after(map, &format!(r#"{{"tool":"map.transform","settings":{{{settings}}}}}"#))
        };
        let (turned, flipped) = (transformed(&map, r#""quarters":1"#), transformed(&map, r#""flip":"x""#));
        let (extent, pathings) = (map.layout().extent(), [&map, &turned, &flipped].map(pathing));
        for at in (0..100).map(|_| dice.point(map.layout())) {
            let images = [at, Point { x: extent.z - at.z, z: at.x }, Point { x: extent.x - at.x, z: at.z }];
            let [first, rest @ ..] = [0, 1, 2].map(|index| {
                let (surface, at) = (pathings[index].map().surface(), images[index]);
                (
                    surface.footing(at),
                    surface.water(at),
                    surface.dominant_layer(at),
                    pathings[index].flags_at(at),
                )
            });
            assert_eq!(rest, [first; 2], "{at}");
        }
        assert_eq!(transformed(&turned, r#""quarters":3"#), map);
        assert_eq!(transformed(&transformed(&flipped, r#""flip":"z""#), r#""quarters":-2"#), map);
    });
}

#[test]
fn symmetrizing_keeps_one_part_and_is_done_once_it_is_done() {
    let map = scripted(CAMP);
    let west = after(&map, r#"{"tool":"map.symmetrize","symmetry":"mirror-x"}"#);
    assert_eq!(
        (places(&west), west.info().symmetry),
        (vec!["12,12".into(), "52,12".into()], Symmetry::MirrorX)
    );
    assert_eq!((west.surface().level([52.0, 12.0]), layer_at(&west, [[63.0, 40.0]])), (Some(Level(3)), [3]));
    assert_eq!(west.objects().starts().map(|(player, ..)| player).collect::<BTreeSet<_>>(), [0, 1].into());
    assert_eq!(after(&west, r#"{"tool":"map.symmetrize","settings":{"from":"east"}}"#), west);
    let south_east =
        after(&map, r#"{"tool":"map.symmetrize","symmetry":"rotate4","settings":{"from":"south-east"}}"#);
    assert_eq!(places(&south_east), ["4,4", "4,60", "60,4", "60,60"]);
    assert_eq!(south_east.surface().level([12.0, 12.0]), Some(Level(2)));
}

#[test]
fn noise_makes_smooth_hills_with_no_seam_between_its_copies() {
    for symmetry in Symmetry::ALL {
        let map = after(&flat(96, 96), &format!(r#"{{"tool":"map.noise","symmetry":"{symmetry}"}}"#));
        let (mut lowest, mut highest) = (0.0f64, 0.0f64);
        map.read(&layers::HEIGHT, map.layout().cells(), |vertex, height| {
            (lowest, highest) = (lowest.min(height.to_f64()), highest.max(height.to_f64()));
            let steps = [vertex.offset(1, 0), vertex.offset(0, 1)]
                .map(|next| map.get(&layers::HEIGHT, next).unwrap() - height);
            assert!(steps.iter().all(|step| step.abs().to_f64() < 1.2), "{symmetry} at {vertex:?}");
        });
        assert!(lowest >= -12.0 && highest <= 12.0 && highest - lowest > 6.0, "{symmetry}");
    }
}

#[test]
fn hills_become_levels_whose_terraces_are_all_connected_by_valid_ramps() {
    for_seeds(40, |dice| {
        let mut document = Document::new(flat(40 + dice.below(40) as u32, 40 + dice.below(40) as u32));
        let (symmetry, amount) = (dice.pick(Symmetry::ALL), dice.pick(&[10.0, 20.0, 60.0]));
        document
            .apply(
                &Action::new("map.noise")
                    .seed(dice.seed().bits())
                    .setting("amount", amount)
                    .symmetry(symmetry),
            )
            .unwrap();
        let hills = document.map().clone();
        document.apply(&Action::new("map.cliffs").symmetry(symmetry)).unwrap();
        let (map, pathing) = (document.map(), pathing(document.map()));
        let middle = |cell: Cell| map.layout().position(Lattice::Texels(1), cell).as_vec2();
        let cells =
            || map.layout().cells().sites().map(|cell| (middle(cell), map.surface().cell(cell).unwrap()));
        let terraces: Vec<_> =
            cells().filter(|(_, shape)| shape.kind == CellKind::Flat).map(|(at, _)| at).collect();
        assert!(terraces.iter().all(|&at| pathing.are_connected(terraces[0], at)));
        assert!(cells().all(|(_, shape)| shape.fine == [Fixed::ZERO; 4]
            && (shape.kind != CellKind::Ramp || shape.is_valid_ramp())));
        assert!(cells().any(|(_, shape)| shape.kind == CellKind::Cliff));
        let by_height = |one: &_, other: &_| {
            hills.surface().footing(Point::from(*one)).cmp(&hills.surface().footing(Point::from(*other)))
        };
        let [valley, peak] =
            [terraces.iter().copied().min_by(by_height), terraces.iter().copied().max_by(by_height)];
        assert!(map.surface().level(valley.unwrap()) < map.surface().level(peak.unwrap()));
    });
}

#[test]
fn a_game_s_layers_and_sections_and_all_ids_come_through_resizing_turning_and_symmetrizing() {
    let (mut map, mana) = (scripted(CAMP), layers::custom_on_vertices("mana", -5i16));
    map.set(&mana, Vertex { x: 32, z: 3 }, 9).unwrap();
    map.set_custom_section(*b"XGAM", Some(&b"rules"[..])).unwrap();
    let moved = after(
        &map,
        r#"{"tool":"map.resize","settings":{"size":[80,32],"anchor":"west"}}
           {"tool":"map.transform","settings":{"flip":"z"}}
           {"tool":"map.symmetrize","symmetry":"mirror-x"}"#,
    );
    assert_eq!([32, 33, 48].map(|x| moved.get(&mana, Vertex { x, z: 29 })), [9, -5, 9].map(Some));
    assert_eq!(moved.custom_section(*b"XGAM"), map.custom_section(*b"XGAM"));
    assert!(map.objects().iter().all(|(id, _)| moved.objects().get(id).is_some()));
}

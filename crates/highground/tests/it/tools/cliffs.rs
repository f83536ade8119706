use std::collections::BTreeSet;

use highground::glam::DVec2;
use highground::map::{Lattice, LayerId, Rect};
use highground::nav::Flags;
use highground::prelude::*;

use super::{after, heights, notes};
use crate::random::for_seeds;
use crate::text_maps::{flat, levels, pathing, scripted};

#[test]
fn a_cliff_stroke_never_stacks_and_only_raises_or_only_lowers() {
    let row = |text: &str| levels(&[text; 3].join("\n"));
    let there_and_back = Action::new("cliff.raise")
        .at([0.0, 2.0])
        .at([8.0, 2.0])
        .at([0.0, 2.0])
        .radius(2.0)
        .setting("edges", false);
    for (action, expected) in
        [(there_and_back.clone(), "3 3 5 3 3"), (there_and_back.inverted(), "1 1 1 0 1")]
    {
        let mut document = Document::new(row("2 2 5 0 2"));
        document.apply(&action).unwrap();
        assert_eq!(document.map(), &row(expected));
    }
}

#[test]
fn the_ramp_tool_counts_valid_cells_and_warns_of_tall_ones() {
    let mut document = Document::new(levels("2 3 3 5\n2 3 3 5\n2 3 3 5"));
    let notes = document.apply(&Action::new("cliff.ramp").at([3.0, 2.0])).unwrap().notes;
    let expected = ["note: valid ramp cells: 2", "warning: ramp cells that span more than one level: 2"];
    assert_eq!(notes.iter().map(ToString::to_string).collect::<Vec<_>>(), expected);
}

const PLATEAU: &str = r#"{"tool":"cliff.raise","at":[32,32],"brush":{"radius":15}}"#;

fn amount(map: &Map, layer: usize, at: DVec2) -> u8 {
    map.surface().weights(Texel { x: (at.x * 2.0) as i32, z: (at.y * 2.0) as i32 }).unwrap().amounts()[layer]
}

#[test]
fn a_rim_follows_the_rounded_outline_fades_out_and_is_ragged() {
    let (map, mut partial) = (scripted(PLATEAU), BTreeSet::new());
    let level = |at: DVec2| map.surface().level(at.as_vec2());
    for texel in Rect::new([12, 12], [116, 116]).sites::<Texel>() {
        let at = map.layout().position(Lattice::Texels(4), texel);
        // The nearest wall, found the slow way: by feeling for another level in ever wider rings.
        let has_wall = |radius: &f64| {
            (0..64).any(|step| level(at + DVec2::from_angle(f64::from(step) / 10.0) * *radius) != level(at))
        };
        let distance = (1..=24).map(|step| f64::from(step) / 10.0).find(has_wall).unwrap_or(9.0);
        let dirt = amount(&map, 1, at);
        assert!(
            (distance > 0.35 || dirt > 200) && (distance < 2.2 || dirt == 0),
            "{dirt} at {at}, {distance} m from the wall"
        );
        partial.extend((distance == 1.1).then_some(dirt));
    }
    assert!(partial.len() > 10 && partial.last().unwrap() - partial.first().unwrap() > 60, "{partial:?}");
}

#[test]
fn a_rim_goes_with_its_wall_whatever_its_width_and_leaves_the_paint_that_was_under_it() {
    let lower = r#"{"tool":"cliff.set","at":[32,32],"brush":{"radius":30}"#;
    let sand =
        scripted(r#"{"tool":"paint.tile","at":[20,32],"brush":{"radius":9},"settings":{"layer":"sand"}}"#);
    let wide = after(
        &sand,
        r#"{"tool":"cliff.raise","at":[32,32],"brush":{"radius":15},"settings":{"edge_width":9}}"#,
    );
    assert!(amount(&wide, 1, DVec2::new(51.0, 32.0)) > 50);
    assert_eq!(after(&wide, &format!("{lower}}}")), sand);
    let kept = after(&wide, &format!(r#"{lower},"settings":{{"remove_old_edges":false}}}}"#));
    assert!(amount(&kept, 1, DVec2::new(47.5, 32.0)) > 200);
    let bare = scripted(r#"{"tool":"cliff.raise","at":[32,32],"settings":{"edges":false}}"#);
    assert!(Patch::between(&flat(32, 32), &bare).changed_cells().all(|(layer, _)| *layer == LayerId::Level));
}

#[test]
fn ramps_get_no_rim_and_a_cliff_type_brings_its_own() {
    let (map, wall) = (scripted(PLATEAU), DVec2::new(47.2, 32.2));
    assert!(amount(&map, 1, wall) > 200);
    for tool in ["cliff.ramp", "cliff.stair"] {
        let ramp = after(&map, &format!(r#"{{"tool":"{tool}","at":[47,32]}}"#));
        assert_eq!(amount(&ramp, 1, wall), 0, "{tool}");
    }
    let typed = after(&map, r#"{"tool":"cliff.type","at":[47,32],"settings":{"type":"Sandstone"}}"#);
    assert_eq!(typed.surface().cell(Cell { x: 23, z: 16 }).unwrap().cliff_type, 2);
    assert!(amount(&typed, 3, wall) > 200 && amount(&typed, 1, wall) == 0);
}

/// The narrowest gap between the blocked pathing cells on the two sides of a line from the map's centre.
fn gap_at(map: &Map, click: DVec2) -> f64 {
    let (pathing, center) = (pathing(map), map.layout().extent().to_dvec2() / 2.0);
    let blocked = pathing.squares().sites().filter(|&square| !pathing.flags(square).has(Flags::WALKABLE));
    let near = blocked
        .map(|square| map.layout().position(Lattice::Texels(2), square))
        .filter(|at| at.distance(click) < 14.0);
    let (left, right): (Vec<_>, Vec<_>) = near.partition(|&at| (click - center).perp_dot(at - center) > 0.0);
    let gaps = left
        .iter()
        .flat_map(|one| right.iter().map(move |other| ((one - other).abs() - 1.0).max(DVec2::ZERO).length()));
    gaps.fold(f64::MAX, f64::min)
}

#[test]
fn a_stair_has_exactly_its_walkable_width_and_climbs_evenly_over_its_length() {
    let east_half = |level: u8| {
        scripted(&format!(
            r#"{{"tool":"cliff.set","at":[72,32],"brush":{{"radius":40,"shape":"square"}},"settings":{{"level":{level}}}}}"#
        ))
    };
    for (width, length) in [(2, 2), (4, 6), (6, 10), (12, 14)] {
        let stair = format!(
            r#"{{"tool":"cliff.stair","at":[30,33],"settings":{{"width":{width},"length":{length}}}}}"#
        );
        let map = after(&east_half(3), &stair);
        let across = (0..64).filter(|&z| pathing(&map).flags(Texel { x: 31, z }).has(Flags::WALKABLE));
        assert_eq!(across.count(), width);
        assert!(pathing(&map).are_connected([4.0, 33.0], [60.0, 33.0]));
        for x in 16..48 {
            let due = 5.0 + 2.0 * ((x as f32 - 31.0) / length as f32).clamp(-0.5, 0.5);
            assert!((heights(&map, [[x as f32, 33.0]])[0] - due).abs() < 0.01, "{x} of {stair}");
        }
        assert_eq!(after(&map, &stair), map);
        assert!(
            !pathing(&after(&map, &stair.replacen('{', r#"{"invert":true,"#, 1)))
                .are_connected([4.0, 33.0], [60.0, 33.0])
        );
    }
    let tall = after(&east_half(5), r#"{"tool":"cliff.stair","at":[30,33]}"#);
    assert!(pathing(&tall).are_connected([4.0, 33.0], [60.0, 33.0]));
    assert_eq!(
        notes(&east_half(3), r#"{"tool":"cliff.stair","at":[30,33],"settings":{"width":4.6}}"#),
        ["note: a ramp 4 m wide, as near as the grid allows, and 6 m long"]
    );
    assert_eq!(
        notes(&east_half(3), r#"{"tool":"cliff.stair","at":[9,9]}"#),
        ["warning: there is no wall under the brush"]
    );
}

#[test]
fn a_stair_anywhere_on_a_round_plateau_is_as_wide_as_it_says_and_can_be_climbed() {
    for_seeds(200, |dice| {
        let mut layout = Layout::new(48, 48);
        layout.level_height = dice.pick(&[2.0, 2.5, 3.0]).into();
        let (click, width) =
            (48.0 + DVec2::from_angle(dice.between(0.0, 6.3)) * 25.0, dice.pick(&[4.0, 6.0, 8.0]));
        let mut document = Document::new(Map::new(layout).unwrap());
        document.apply(&Action::new("cliff.raise").at([48.0, 48.0]).radius(25.0)).unwrap();
        let stair = Action::new("cliff.stair")
            .at(click)
            .setting("width", width)
            .setting("length", dice.between(2.0, 12.0));
        let note = document.apply(&stair).unwrap().notes.remove(0).text;
        let (promised, gap) =
            (note.split(' ').nth(2).unwrap().parse::<f64>().unwrap(), gap_at(document.map(), click));
        assert!(
            (promised - width).abs() < 0.71 && (gap - promised).abs() < 0.3,
            "{gap} m for {note}: {stair:?}"
        );
        let climb = PathRequest::new([8.0, 8.0], [48.0, 48.0]).radius(width as f32 / 2.0 - 1.0);
        assert_eq!(pathing(document.map()).find_path(&climb).status, PathStatus::Success);
    });
}

#[test]
fn cleaning_removes_spikes_pits_and_slivers_and_keeps_the_rest() {
    let messy = levels(
        "2 2 2 2 2 2 2 2 2 2 2 2
         2 2 2 2 2 2 2 2 2 2 2 2
         2 2 5 2 2 3 3 3 3 3 2 2
         2 2 2 2 2 3 3 3 3 3 2 2
         2 2 3 3 3 3 3 1 3 3 2 2
         2 2 2 2 2 3 3 3 3 3 2 2
         2 2 2 2 2 3 3 3 3 3 2 2
         2 2 0 2 2 2 2 2 2 2 2 2
         2 2 2 2 2 2 2 2 2 2 2 2",
    );
    let rows = ["2 2 2 2 2 2 2 2 2 2 2 2", "2 2 2 2 2 3 3 3 3 3 2 2"];
    let tidy = levels(&[0, 0, 1, 1, 1, 1, 1, 0, 0].map(|row| rows[row]).join("\n"));
    assert_eq!(
        after(
            &messy,
            r#"{"tool":"cliff.clean","at":[10,8],"brush":{"radius":30},"settings":{"edges":false}}"#
        ),
        tidy
    );
}

#[test]
fn hills_laid_over_a_long_ramp_do_not_block_it() {
    let mut map = scripted(
        r#"{"tool":"cliff.raise","at":[72,32],"brush":{"radius":40,"shape":"square"}} {"tool":"cliff.stair","at":[31,32],"settings":{"length":14}}"#,
    );
    map.update(&layers::HEIGHT, Rect::new([0, 0], [33, 33]), |at, height| {
        height - (0.4 * f64::from(at.x)).into()
    })
    .unwrap();
    assert!(pathing(&map).are_connected([4.0, 32.0], [60.0, 32.0]));
}

#[test]
fn a_stair_runs_the_way_that_it_is_told_and_fells_the_trees_on_it() {
    let map = scripted(&format!(
        r#"{PLATEAU} {{"tool":"tree.place","at":[50,32],"settings":{{"scatter":false}}}}"#
    ));
    let stair = |at: &str, settings: &str| {
        after(&map, &format!(r#"{{"tool":"cliff.stair","at":{at},"settings":{{{settings}}}}}"#))
    };
    let ways = |at| ["any", "straight", "diagonal"].map(|way| stair(at, &format!(r#""direction":"{way}""#)));
    let ([east, straight, diagonal], [south_east, along, across]) = (ways("[47,32]"), ways("[42.6,42.6]"));
    assert!(east == straight && east != diagonal && south_east == across && south_east != along);
    assert_eq!([east, stair("[47,32]", r#""clear_trees":false"#)].map(|map| map.objects().len()), [0, 1]);
}

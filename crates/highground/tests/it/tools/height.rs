use highground::edit::Registry;
use highground::map::{Lattice, LayerId, Rect, Site};
use highground::prelude::*;

use super::{after, heights};
use crate::random::for_seeds;
use crate::random_actions::apply;
use crate::text_maps::{flat, pathing, scripted};

#[test]
fn height_tools_change_fine_height_and_nothing_else() {
    for_seeds(40, |dice| {
        let (map, registry) = (dice.map(), Registry::default());
        let mut document = Document::new(map.clone());
        for tool in registry.tools().iter().filter(|tool| tool.category == "Height") {
            apply(&mut document, &dice.use_of(tool, &map));
        }
        assert!(
            Patch::between(&map, document.map()).changed_cells().all(|(layer, _)| *layer == LayerId::Height)
        );
    });
}

#[test]
fn smoothing_lowers_a_spike_and_leaves_an_even_slope_alone_up_to_the_edge() {
    let mut slope = flat(8, 8);
    slope
        .update(&layers::HEIGHT, slope.layout().sites(Lattice::Vertices), |at, _| {
            Fixed::whole(5 + at.x - 2 * at.z)
        })
        .unwrap();
    let smooth = Action::new("height.smooth").at([8.0, 8.0]).radius(99.0).strength(1.0);
    assert!(!Document::new(slope).apply(&smooth).unwrap().changed);

    let mut spike = flat(8, 8);
    spike.set(&layers::HEIGHT, Vertex::new(4, 4), Fixed::whole(8)).unwrap();
    let mut document = Document::new(spike);
    document.apply(&smooth).unwrap();
    assert_eq!(heights(document.map(), [[8.0, 8.0], [10.0, 8.0], [10.0, 10.0]]), [6.0, 5.0, 4.5]);
}

#[test]
fn flattening_goes_toward_where_the_stroke_began() {
    let flattened = |direction: &str| {
        let map = scripted(&format!(
            r#"{{"tool":"height.set","at":[10,10],"brush":{{"radius":3,"strength":1,"hardness":1}},"settings":{{"height":1}}}}
               {{"tool":"height.set","at":[30,10],"brush":{{"radius":3,"strength":1,"hardness":1}},"settings":{{"height":3}}}}
               {{"tool":"height.flatten","at":[[10,10],[30,10]],"brush":{{"strength":1}},"settings":{{"direction":"{direction}"}}}}"#
        ));
        heights(&map, [[20.0, 10.0], [30.0, 10.0]])
    };
    assert_eq!(["both", "up", "down"].map(flattened), [[5.0, 5.0], [5.0, 7.0], [4.0, 5.0]]);
}

#[test]
fn smoothing_at_the_edge_of_the_map_does_not_pull_it_down() {
    let high = scripted(
        r#"{"tool":"height.set","at":[32,32],"brush":{"radius":99,"strength":1,"hardness":1},"settings":{"height":20}}"#,
    );
    for toward in ["neighbors", "average"] {
        let smooth = format!(
            r#"{{"tool":"height.smooth","at":[[0,0],[64,0],[70,64]],"settings":{{"toward":"{toward}"}}}}"#
        );
        assert_eq!(after(&high, &smooth), high);
    }
}

#[test]
fn flattening_neither_makes_nor_breaks_ramps() {
    let map = scripted(
        r#"{"tool":"cliff.raise","at":[20,32],"brush":{"radius":14}}
           {"tool":"cliff.stair","at":[34,32]}
           {"tool":"height.raise","at":[20,32]}"#,
    );
    let flattened = after(
        &map,
        r#"{"tool":"height.flatten","at":[[50,32],[20,32],[20,10]],"brush":{"radius":20,"strength":1}}"#,
    );
    let kinds = |map: &Map| {
        map.layout().cells().sites().map(|cell| map.surface().cell(cell).unwrap().kind).collect::<Vec<_>>()
    };
    assert!(flattened != map && kinds(&flattened) == kinds(&map));
    assert!(pathing(&flattened).are_connected([50.0, 32.0], [20.0, 32.0]));
}

#[test]
fn noise_goes_both_ways_within_its_amount_and_inverts_exactly() {
    let noise = r#"{"tool":"height.noise","at":[32,32],"brush":{"radius":30,"strength":1},"settings":{"amount":2},"seed":4"#;
    let map = scripted(&format!("{noise}}}"));
    let fine: Vec<_> = Rect::new([0, 0], [33, 33])
        .sites()
        .map(|at| map.get(&layers::HEIGHT, at).unwrap().to_f64())
        .collect();
    assert!(
        fine.iter().any(|&at| at > 0.4)
            && fine.iter().any(|&at| at < -0.4)
            && fine.iter().all(|at| at.abs() <= 2.0)
    );
    assert_eq!(after(&map, &format!(r#"{noise},"invert":true}}"#)), flat(32, 32));
}

fn sloping(height: impl Fn(f64, f64) -> f64) -> Map {
    let mut map = flat(64, 64);
    map.update(&layers::HEIGHT, Rect::new([0, 0], [65, 65]), |at, _| height(at.x.into(), at.z.into()).into())
        .unwrap();
    map
}

#[test]
fn terracing_cuts_a_slope_into_flat_steps() {
    let terrace = r#"{"tool":"height.terrace","at":[20,20],"brush":{"radius":40,"strength":1,"hardness":1},"settings":{"step":2,"flatness":0.75}}"#;
    let map = after(&sloping(|x, _| x / 4.0), terrace);
    assert_eq!(heights(&map, [10.0, 16.0, 22.0, 24.0, 26.0].map(|x| [x, 20.0])), [6.0, 6.0, 6.0, 7.0, 8.0]);
}

#[test]
fn a_slope_runs_evenly_between_its_ends_as_wide_as_the_brush() {
    let step = sloping(|x, _| if x < 10.0 { 8.0 } else { 0.0 });
    let map =
        after(&step, r#"{"tool":"height.slope","at":[[10,20],[42,20]],"brush":{"radius":4,"hardness":1}}"#);
    assert_eq!(
        heights(&map, [[10.0, 20.0], [18.0, 24.0], [26.0, 16.0], [42.0, 20.0], [26.0, 26.0]]),
        [12.0, 10.0, 8.0, 4.0, 4.0]
    );
}

/// How often a line of heights dips by at least `depth` below both its shoulders.
fn valleys(heights: &[f32], depth: f32) -> usize {
    let highest = |side: &[f32]| side.iter().copied().fold(f32::MIN, f32::max);
    let is_floor = |around: &&[f32]| around.iter().all(|&at| at >= around[4]);
    heights
        .windows(9)
        .filter(is_floor)
        .filter(|around| highest(&around[..4]).min(highest(&around[5..])) - around[4] > depth)
        .count()
}

#[test]
fn rain_carves_valleys_down_a_hillside_and_leaves_silt_below() {
    let hillside = sloping(|x, z| (44.0 - z).max(0.0) + 0.1 * (x * 0.7).sin());
    let dabs = ["[64,50]"; 4].join(",");
    let brush = format!(
        r#"{{"tool":"height.erode","at":[{dabs}],"brush":{{"radius":90,"strength":1,"hardness":1}}}}"#
    );
    for script in [
        r#"{"tool":"map.erode","settings":{"kind":"hydraulic"}}"#,
        r#"{"tool":"map.erode","symmetry":"mirror-x"}"#,
        &brush,
    ] {
        let map = after(&hillside, script);
        let across =
            |map: &Map, z: f32| (0..64).map(|x| heights(map, [[2.0 * x as f32, z]])[0]).collect::<Vec<_>>();
        assert_eq!(valleys(&across(&hillside, 50.0), 0.5), 0);
        assert!(valleys(&across(&map, 50.0), 0.5) >= 4, "{script}: {:?}", across(&map, 50.0));
        assert!(
            across(&map, 92.0).iter().sum::<f32>() > across(&hillside, 92.0).iter().sum::<f32>() + 2.0,
            "{script}"
        );
    }
}

#[test]
fn steep_ground_slides_and_none_of_it_goes_missing() {
    let tower = sloping(|x, z| if (x - 32.0).hypot(z - 32.0) < 4.0 { 12.0 } else { 0.0 });
    let map = after(&tower, r#"{"tool":"map.erode","settings":{"kind":"thermal","talus":30,"rain":16}}"#);
    let volume = |map: &Map| {
        Rect::new([0, 0], [65, 65])
            .sites()
            .map(|at| map.get(&layers::HEIGHT, at).unwrap().to_f64())
            .sum::<f64>()
    };
    assert!((volume(&map) - volume(&tower)).abs() < 0.5);
    assert!((0..128).all(|x| map.surface().slope([x as f32, 65.0]).unwrap() < 36.0));
}

#[test]
fn smoothing_toward_the_average_levels_a_slope() {
    let smooth = r#"{"tool":"height.smooth","at":[40,40],"brush":{"strength":1,"hardness":1},"settings":{"toward":"average"}}"#;
    let map = after(&sloping(|x, _| x), smooth);
    assert_eq!(heights(&map, [36.0, 40.0, 44.0, 48.0].map(|x| [x, 40.0])), [24.0, 24.0, 24.0, 28.0]);
}

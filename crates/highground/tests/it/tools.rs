use highground::edit::Registry;
use highground::map::{Lattice, LayerId, Site, Weights};
use highground::prelude::*;

use crate::random::for_seeds;
use crate::random_actions::apply;
use crate::text_maps::{flat, levels, scripted};

fn heights<const N: usize>(map: &Map, places: [[f32; 2]; N]) -> [f32; N] {
    places.map(|at| map.surface().height(at).unwrap())
}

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
fn raising_follows_the_falloff_and_a_repeated_point_is_one_more_dab() {
    let map = scripted(
        r#"{"tool":"height.raise","at":[[20,20],[20,20]],"brush":{"radius":8,"strength":1,"hardness":0.5},"settings":{"amount":1}}
           {"tool":"height.raise","at":[50,50],"invert":true}"#,
    );
    assert_eq!(
        heights(&map, [[24.0, 20.0], [26.0, 20.0], [28.0, 20.0], [50.0, 50.0]]),
        [6.0, 5.0, 4.0, 3.75]
    );
}

#[test]
fn dabs_are_spaced_by_distance_and_not_by_points() {
    let stroke = |points: &str| scripted(&format!(r#"{{"tool":"height.raise","at":{points}}}"#));
    assert_eq!(stroke("[[8,20],[40,20]]"), stroke("[[8,20],[8.25,20],[9,20],[30.5,20],[40,20]]"));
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
fn a_cliff_stroke_never_stacks_and_only_raises_or_only_lowers() {
    let row = |text: &str| levels(&[text; 3].join("\n"));
    let there_and_back = Action::new("cliff.raise").at([0.0, 2.0]).at([8.0, 2.0]).at([0.0, 2.0]).radius(2.0);
    for (action, expected) in
        [(there_and_back.clone(), "3 3 5 3 3"), (there_and_back.inverted(), "1 1 1 0 1")]
    {
        let mut document = Document::new(row("2 2 5 0 2"));
        document.apply(&action).unwrap();
        assert_eq!(document.map(), &row(expected));
    }
}

#[test]
fn a_hard_stroke_selects_all_within_the_radius_of_its_line() {
    for shape in ["circle", "square", "diamond"] {
        let map = scripted(&format!(
            r#"{{"tool":"cliff.set","at":[[11,20],[51,20]],"brush":{{"radius":6,"shape":"{shape}"}},"settings":{{"level":5}}}}"#
        ));
        let row_is =
            |z, level| (6..=25).all(|x| map.get(&layers::LEVEL, Vertex { x, z }) == Some(Level(level)));
        assert!(row_is(13, 5) && row_is(14, 2) && row_is(7, 5) && row_is(6, 2), "{shape}");
    }
}

#[test]
fn the_ramp_tool_counts_valid_cells_and_warns_of_tall_ones() {
    let mut document = Document::new(levels("2 3 3 5\n2 3 3 5\n2 3 3 5"));
    let notes = document.apply(&Action::new("cliff.ramp").at([3.0, 2.0])).unwrap().notes;
    let expected = ["note: valid ramp cells: 2", "warning: ramp cells that span more than one level: 2"];
    assert_eq!(notes.iter().map(ToString::to_string).collect::<Vec<_>>(), expected);
}

#[test]
fn weights_always_sum_to_255() {
    for_seeds(200, |dice| {
        let mut weights = Weights::default();
        for _ in 0..50 {
            let (layer, any) = (1 + dice.below(15), dice.below(256) as u8);
            let amount = dice.pick(&[0, 255, any, any, any]);
            weights = weights.with(layer, amount);
            assert_eq!(
                (weights.amounts().map(u32::from).iter().sum::<u32>(), weights.amounts()[layer]),
                (255, amount)
            );
        }
    });
}

#[test]
fn paint_builds_up_to_its_target_weight_and_wears_away_again() {
    let dabs = format!("[{}]", ["[10,10]"; 60].join(","));
    let paint = format!(
        r#"{{"tool":"paint.layer","at":{dabs},"brush":{{"strength":0.2}},"settings":{{"layer":"sand","weight":0.6}}}}"#
    );
    assert_eq!(
        scripted(&paint).get(&layers::WEIGHTS, Texel::new(20, 20)).unwrap().amounts()[..4],
        [102, 0, 0, 153]
    );
    let erase = r#"{"tool":"paint.layer","at":[10,10],"brush":{"strength":1,"hardness":1},"settings":{"layer":3},"invert":true}"#;
    assert_eq!(scripted(&format!("{paint}\n{erase}")), flat(32, 32));
}

#[test]
fn water_lies_level_at_its_depth_over_where_the_stroke_began() {
    let map = scripted(
        r#"{"tool":"cliff.raise","at":[30,10],"invert":true}
           {"tool":"water.paint","at":[[10,10],[30,10]],"settings":{"depth":0.5}}
           {"tool":"water.paint","at":[10,40],"settings":{"height":7}}"#,
    );
    assert_eq!(
        [[10.0, 10.0], [30.0, 10.0], [10.0, 40.0]].map(|at| map.surface().water(at).unwrap().depth),
        [0.5, 2.5, 3.0]
    );
}

#[test]
fn a_wood_keeps_its_spacing_and_off_walls_ramps_and_water() {
    let ground = r#"{"tool":"cliff.raise","at":[20,20],"brush":{"radius":10}}
                    {"tool":"cliff.ramp","at":[30,20]}
                    {"tool":"water.paint","at":[44,44],"brush":{"radius":10}}"#;
    let wood = r#"{"tool":"tree.place","at":[32,32],"brush":{"radius":50,"strength":1},"settings":{"prototypes":["pine"],"spacing":3}}"#;
    let map = scripted(&format!("{ground}\n{wood}"));
    assert!(map.objects().len() > 150);
    for (_, tree) in map.objects().iter() {
        let (at, surface) = (tree.position, map.surface());
        assert_eq!((tree.prototype(), map.objects().within(2.99.into(), at).count()), (Some("pine"), 1));
        assert_eq!((surface.water(at), surface.slope(at)), (None, Some(0.0)));
        assert!(
            [[0.2, 0.2], [-0.2, 0.2]]
                .iter()
                .all(|&[x, z]| surface.footing(Point::new(at.x.to_f64() + x, at.z.to_f64() + z))
                    == surface.footing(at))
        );
    }
    let felled = r#"{"tool":"tree.place","at":[32,32],"brush":{"radius":50},"invert":true}"#;
    assert_eq!(scripted(&format!("{ground}\n{wood}\n{felled}")), scripted(ground));
}

#[test]
fn the_seventeenth_start_is_refused() {
    let mut document = Document::new(flat(32, 32));
    let starts = |x| Action::new("marker.start").at([x, 9.0]).symmetry(Symmetry::Rotate8);
    assert_eq!([20.0, 25.0, 30.0].map(|x| document.apply(&starts(x)).is_ok()), [true, true, false]);
    assert_eq!(document.map().objects().starts().count(), 16);
}

use super::*;
use crate::text_maps::after;

/// Three bases for each of two players, the second of player 1 at `natural`.
fn ladder(natural: [f64; 2]) -> Map {
    let base = |at: [f64; 2], name: &str, yaw: f64| {
        format!(r#"{{"tool":"marker.base","at":{at:?},"settings":{{"name":"{name}","yaw":{yaw}}}}}"#)
    };
    let script = [
        base([30.0, 30.0], "West", 90.0),
        base(natural, "West yard", 180.0),
        base([100.0, 30.0], "West field", 0.0),
        base([226.0, 30.0], "East", 270.0),
        base([226.0, 80.0], "East yard", 180.0),
        base([156.0, 30.0], "East field", 0.0),
    ];
    with_starts(after(&flat(128, 64), &script.join("\n")), &[[30.0, 30.0], [226.0, 30.0]])
}

#[test]
fn each_player_has_a_main_a_natural_and_a_third() {
    let analysis = analyze(&ladder([30.0, 80.0]));
    let names = analysis.players.iter().map(|player| {
        [player.main, player.natural.unwrap(), player.third.unwrap()]
            .map(|base| analysis.bases[base].name.as_str())
    });
    assert_eq!(
        Vec::from_iter(names),
        [["West", "West yard", "West field"], ["East", "East yard", "East field"]]
    );
    assert!(analysis.bases.iter().all(|base| base.harvest_distances == [Some(10.0)]));
    let west = &analysis.players[0];
    assert_eq!((analysis.fairness, west.resources, west.resource_amount), (1.0, 3.0, 37_500.0));
    assert_eq!(west.ground.round(), 128.0 * 128.0 - 3.0 * 16.0);
}

#[test]
fn a_base_moved_ten_metres_nearer_is_ten_metres_nearer() {
    let analysis = analyze(&ladder([30.0, 70.0]));
    let [west, east] =
        [0, 1].map(|nth| &analysis.players[nth]).map(|it| it.base_distances[it.natural.unwrap()].unwrap());
    assert_eq!(
        (west, east, analysis.players[0].base_distances[analysis.players[0].main]),
        (40.0, 50.0, Some(0.0))
    );
    assert_eq!(
        (analysis.differences[0].measure, analysis.fairness),
        (Measure::ExpansionDistance, west / east)
    );
    assert_eq!(
        analysis.differences[0].to_string(),
        "The walk to the nearest expansion is 40 m for player 1, but 50 m for player 2."
    );
}

#[test]
fn resources_with_no_base_marker_make_bases_of_their_own() {
    let mut map = with_starts(flat(64, 64), &[[20.0, 20.0]]);
    for (at, name) in
        [([20.0, 8.0], "Home"), ([70.0, 20.0], "Pair"), ([78.0, 20.0], "Twin"), ([110.0, 110.0], "Far")]
    {
        add(&mut map, at, marker("resource", name));
    }
    let analysis = analyze(&map);
    let bases = analysis.bases.iter().map(|base| (base.name.as_str(), base.at, base.resources.len()));
    assert_eq!(
        Vec::from_iter(bases),
        [("Start 1", [20.0, 20.0], 1), ("Pair", [74.0, 20.0], 2), ("Far", [110.0, 110.0], 1)]
    );
    let player = &analysis.players[0];
    assert_eq!((player.main, player.natural, player.third), (0, Some(1), Some(2)));
    assert_eq!(player.resource_distances[..2], [12.0, 50.0].map(Some));
}

#[test]
fn workers_walk_round_what_is_in_their_way() {
    let mut map = with_starts(carved([64, 64], |x, z| (z - 26.0).abs() > 1.0 || x > 40.0), &[[28.0, 32.0]]);
    add(&mut map, [28.0, 20.0], marker("resource", "Mine"));
    assert_near(analyze(&map).bases[0].harvest_distances[0], 2.0 * 12.5f64.hypot(4.5) + 3.0, 0.2);
}

#[test]
fn a_resource_halfway_is_shared_and_goes_over_smoothly() {
    let share = |x: f64| {
        let mut map = with_starts(flat(100, 16), &[[10.0, 16.0], [190.0, 16.0]]);
        add(&mut map, [x, 16.0], marker("resource", "Mine"));
        analyze(&map).players[0].resources
    };
    let shares = [100.0, 99.0, 95.0, 85.0].map(share);
    assert_eq!((shares[0], shares[3]), (0.5, 1.0));
    assert!(shares.is_sorted() && shares[1] > 0.5 && shares[1] < 0.55, "{shares:?}");
}

#[test]
fn high_ground_counts_for_who_reaches_it_and_against_whose_resources_it_overlooks() {
    let ledge = r#"{"tool":"cliff.raise","at":[63,30],"brush":{"radius":15,"shape":"square"}}
                   {"tool":"cliff.stair","at":[63,45],"settings":{"length":2}}"#;
    let mut map = with_starts(after(&flat(100, 32), ledge), &[[30.0, 30.0], [170.0, 30.0]]);
    [[40.0, 30.0], [160.0, 30.0]].into_iter().for_each(|at| add(&mut map, at, marker("resource", "Mine")));
    let analysis = analyze(&map);
    let [west, east] = [0, 1].map(|nth| &analysis.players[nth]);
    assert_near(west.high_ground, 30.0 * 28.0, 15.0);
    // The part of a disc of 16 m that lies more than 8 m from its middle.
    assert_near(west.overlooking_ground, 157.0, 8.0);
    assert_eq!((east.high_ground, east.overlooking_ground), (0.0, 0.0));
    assert!(analysis.overlooks_resources([52.0, 30.0]) && !analysis.overlooks_resources([60.0, 30.0]));
}

use highground::nav::analysis::Choke;

use super::*;
use crate::text_maps::after;

const PLATEAUS: &str = r#"{"tool":"cliff.raise","at":[40,40],"brush":{"radius":24},"symmetry":"rotate2"}
                          {"tool":"marker.start","at":[40,40],"symmetry":"rotate2"}"#;

fn plateaus(then: &str) -> Analysis {
    analyze(&after(&flat(80, 80), &format!("{PLATEAUS}\n{then}")))
}

fn stair(at: [f64; 2], width: f64) -> String {
    format!("{{\"tool\":\"cliff.stair\",\"at\":{at:?},\"settings\":{{\"width\":{width}}}}}\n")
}

fn widths(analysis: &Analysis, player: usize) -> Vec<f64> {
    analysis.players[player].entrances.iter().map(|entrance| entrance.width).collect()
}

#[test]
fn a_stair_is_an_entrance_and_a_choke_of_its_width() {
    // The tool says that the diagonal ones are as near as the grid allows.
    for (width, diagonal) in [(4.0, 4.24), (6.0, 5.66), (10.0, 9.9)] {
        let analysis = plateaus(&(stair([65.0, 40.0], width) + &stair([103.0, 103.0], width)));
        assert_eq!([widths(&analysis, 0), widths(&analysis, 1)], [[width], [diagonal]]);
        for player in &analysis.players {
            let entrance = &player.entrances[0];
            let is_it = |choke: &&Choke| apart(choke.at, entrance.at) < 5.0;
            let chokes = analysis.chokes.iter().filter(is_it).map(|choke| choke.width);
            assert_eq!(Vec::from_iter(chokes), [entrance.width]);
            assert_near(player.main_area, std::f64::consts::PI * 23.0 * 23.0, 100.0);
        }
    }
}

#[test]
fn a_back_door_is_a_second_entrance() {
    let analysis =
        plateaus(&[stair([65.0, 40.0], 8.0), stair([40.0, 65.0], 4.0), stair([95.0, 120.0], 8.0)].concat());
    assert_eq!((widths(&analysis, 0), widths(&analysis, 1)), (vec![8.0, 4.0], vec![8.0]));
    assert_eq!(analysis.fairness, 0.5);
    assert_eq!(
        analysis.differences[0].to_string(),
        "The number of ways into the main is 1 for player 2, but 2 for player 1."
    );
}

#[test]
fn a_plateau_with_a_waist_and_a_knoll_is_one_main() {
    let lobe = r#"{"tool":"cliff.set","at":[[40,40],[40,100]],"brush":{"radius":7},"settings":{"level":3}}
                  {"tool":"cliff.set","at":[40,104],"brush":{"radius":20},"settings":{"level":3}}
                  {"tool":"cliff.set","at":[36,106],"brush":{"radius":8},"settings":{"level":4}}
                  {"tool":"cliff.stair","at":[36,97],"settings":{"width":4,"length":2}}"#;
    let analysis = plateaus(&format!("{lobe}\n{}", stair([65.0, 40.0], 6.0)));
    assert_eq!(widths(&analysis, 0), [6.0]);
    assert_eq!(
        [[52.0, 104.0], [36.0, 106.0], [80.0, 80.0]].map(|at| analysis.is_in_main(0, at)),
        [true, true, false]
    );
}

#[test]
fn on_level_ground_a_main_is_the_space_behind_its_choke() {
    let rooms =
        carved([200, 60], |x, z| !(48.0..52.0).contains(&(x - 100.0).abs()) || (z - 30.0).abs() < 4.0);
    let analysis = analyze(&with_starts(rooms, &[[20.0, 20.0], [170.0, 30.0]]));
    for (nth, player) in analysis.players.iter().enumerate() {
        assert_near(player.main_area, 48.0 * 60.0, 32.0);
        assert_eq!((player.main_is_enclosed, widths(&analysis, nth)), (true, vec![8.0]));
    }
}

#[test]
fn on_an_empty_map_a_main_is_the_ground_around_the_start() {
    let analysis = analyze(&with_starts(flat(100, 50), &[[50.0, 50.0], [200.0, 100.0]]));
    let (disc, rim) = (std::f64::consts::PI * 32.0 * 32.0, std::f64::consts::TAU * 32.0);
    for (nth, part) in [(0, 1.0), (1, 0.25)] {
        assert!(!analysis.players[nth].main_is_enclosed);
        assert_near(analysis.players[nth].main_area, disc * part, disc * part * 0.06);
        assert_near(widths(&analysis, nth).iter().sum::<f64>(), rim * part, rim * part * 0.05);
    }
}

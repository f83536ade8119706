use super::*;
use crate::random::{Dice, for_seeds};
use crate::text_maps::after;

/// A round map of one sector, turned on the grid for each player: a plateau with a stair and a natural, around a pit.
fn turned_sectors(dice: &mut Dice, players: u32) -> Map {
    let cells = if players == 3 { 64 } else { 16 * players } + 2 * dice.below(12) as u32;
    let (middle, first, width) = (f64::from(cells), dice.between(0.0, 360.0), dice.pick(&[6.0, 8.0, 10.0]));
    let (radius, sector) = (dice.between(15.0, 19.0), 360.0 / f64::from(players));
    let (ring, lake) = (middle - radius - 3.0, dice.between(6.0, 12.0));
    let mut script =
        format!(r#"{{"tool":"ground.hole","at":[{middle},{middle}],"brush":{{"radius":{lake}}}}}"#);
    for player in 0..players {
        let degrees = first + sector * f64::from(player);
        let at = |out: f64, turn: f64| {
            (DVec2::from_angle((degrees + turn).to_radians()) * out + middle).to_array()
        };
        let (main, stair, natural) = (at(ring, 0.0), at(ring - radius, 0.0), at(ring - 8.0, sector / 2.0));
        let (yaw, natural_yaw) = ((-90.0 - degrees) % 360.0, (-90.0 - degrees - sector / 2.0) % 360.0);
        script += &format!(
            r#"
            {{"tool":"cliff.raise","at":{main:?},"brush":{{"radius":{radius}}}}}
            {{"tool":"cliff.stair","at":{stair:?},"settings":{{"width":{width}}}}}
            {{"tool":"marker.base","at":{main:?},"settings":{{"yaw":{yaw}}}}}
            {{"tool":"marker.base","at":{natural:?},"settings":{{"yaw":{natural_yaw}}}}}
            {{"tool":"marker.start","at":{main:?},"settings":{{"player":{player}}}}}"#
        );
    }
    after(&carved([2 * cells; 2], |x, z| apart([x, z], [middle; 2]) < middle), &script)
}

#[test]
fn rounding_a_turned_sector_to_the_grid_does_not_make_a_map_unfair() {
    for_seeds(16, |dice| {
        let players = dice.pick(&[3, 3, 5, 6, 7]);
        let analysis = analyze(&turned_sectors(dice, players));
        assert_eq!(analysis.players.len(), players as usize);
        assert!((0.8..1.0).contains(&analysis.fairness), "{players} players: {}", analysis.differences[0]);
    });
}

#[test]
fn a_smaller_main_gives_its_ratio() {
    let rooms = |x: f64, z: f64| {
        let beyond_gate = (x - 100.0).abs() - 50.0;
        beyond_gate < -4.0
            || (z - 30.0).abs() < 4.0
            || beyond_gate > 0.0 && (x < 100.0 || (z - 30.0).abs() < 15.0)
    };
    let analysis = analyze(&with_starts(carved([200, 60], rooms), &[[25.0, 30.0], [175.0, 30.0]]));
    let worst = &analysis.differences[0];
    assert_eq!((worst.measure, worst.players, worst.ratio), (Measure::MainArea, [1, 0], analysis.fairness));
    assert_eq!(analysis.fairness, analysis.players[1].main_area / analysis.players[0].main_area);
    assert_near(analysis.fairness, 0.5, 0.01);
    assert!(analysis.differences.is_sorted_by_key(|difference| difference.ratio));
}

#[test]
fn a_speck_of_high_ground_does_not_decide_a_map() {
    let knoll = r#"{"tool":"cliff.raise","at":[20,100],"brush":{"radius":4}}
                   {"tool":"cliff.ramp","at":[20,100],"brush":{"radius":9}}"#;
    let analysis = analyze(&with_starts(after(&flat(64, 64), knoll), &[[20.0, 40.0], [108.0, 40.0]]));
    assert!(analysis.players[0].high_ground > 20.0 && analysis.players[1].high_ground == 0.0);
    assert!((0.95..1.0).contains(&analysis.fairness), "{}", analysis.differences[0]);
}

#[test]
fn a_map_that_is_fair_only_while_its_rocks_stand_is_not_fair() {
    let is_open =
        |x: f64, z: f64| !(46.0..54.0).contains(&(x - 100.0).abs()) || ((z - 40.0).abs() - 20.0).abs() < 3.0;
    let mut map = with_starts(carved([200, 80], is_open), &[[20.0, 40.0], [180.0, 40.0]]);
    add(&mut map, [50.0, 20.0], destructible_rock(4.0));
    let mut lasting = Decor::new("boulder");
    lasting.scale = [4.0.into(); 3];
    add(&mut map, [150.0, 20.0], ObjectKind::Decor(lasting));
    let analysis = analyze(&map);
    assert!(analysis.differences.iter().all(|difference| difference.without_destructibles));
    assert_eq!(
        (analysis.fairness, analysis.differences[0].to_string().as_str()),
        (
            0.5,
            "With the destructibles gone, the number of ways into the main is 1 for player 2, but 2 for player 1."
        )
    );
}

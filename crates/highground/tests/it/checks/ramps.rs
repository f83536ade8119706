//! Ramps.

use highground::map::Rect;
use highground::map::objects::Decor;

use super::*;

/// Only the findings of ramps: the plateau behind a useless one has its own.
fn of_ramps(map: &Map) -> Vec<String> {
    findings(map).iter().filter(|it| it.code.starts_with("ramp")).map(Finding::to_string).collect()
}

/// The plateau with a ramp so many cells wide, from x = 44.
fn ramp_of(cells: i32) -> Map {
    let mut map = arena(PLATEAU);
    map.update(&layers::RAMP, Rect::new([22, 30], [23 + cells, 32]), |_, _| true).unwrap();
    map
}

#[test]
fn a_ramp_spans_one_level() {
    let two_levels = PLATEAU.replace("raise", "set").replace("}}", r#"},"settings":{"level":4}}"#);
    let ramps = of_ramps(&arena(&format!("{two_levels}\n{RAMP}")));
    assert!(ramps.len() == 1 && ramps[0].starts_with("warning ramp-invalid at 48,61: "), "{ramps:?}");
    assert_clean(&arena(&format!(
        r#"{two_levels}
        {{"tool":"cliff.stair","at":[[48,61]]}}"#
    )));
}

#[test]
fn finished_ramps_pass_in_every_direction() {
    for at in ["[48,33]", "[58,59]", "[37,38]", "[34,43]"] {
        assert_clean(&arena(&format!(
            r#"{{"tool":"cliff.raise","at":[[48,48]],"brush":{{"radius":15}}}}
               {{"tool":"cliff.stair","at":[{at}],"settings":{{"width":4}}}}"#
        )));
    }
}

#[test]
fn a_ramp_is_wide_enough_for_the_largest_unit() {
    assert_eq!(
        of_ramps(&ramp_of(1)),
        ["warning ramp-narrow at 45,61: This ramp is too narrow for any unit."]
    );
    assert_only(&ramp_of(2), "warning ramp-narrow at 46,61", "the largest unit, which is 2.5 m wide");
    assert_clean(&ramp_of(3));
}

#[test]
fn a_ramp_is_too_narrow_just_when_the_pathfinder_says_so() {
    let mut verdicts = [0, 0];
    for (cells, radius) in
        (1..6).flat_map(|cells| [0.4, 0.6, 1.5, 1.6, 2.5, 2.6].map(|radius| (cells, radius)))
    {
        let mut pack = ContentPack::builtin();
        pack.units.get_mut("large").unwrap().radius = radius.into();
        let pathing = Pathing::new(&ramp_of(cells), pack);
        let path = pathing.find_path(&PathRequest::new([48.0, 80.0], [48.0, 48.0]).radius(radius as f32));
        let is_narrow = Checks::default().run(&pathing).iter().any(|finding| finding.code == "ramp-narrow");
        assert_eq!(is_narrow, path.status != PathStatus::Success, "{cells} cells, radius {radius}");
        verdicts[usize::from(is_narrow)] += 1;
    }
    assert!(verdicts[0] > 5 && verdicts[1] > 5);
}

#[test]
fn nothing_stands_in_a_ramp() {
    let ramp = ramp_of(4);
    let wooded = with(&ramp, &oak(), [[48.0, 61.0]]);
    assert_only(&wooded, "warning ramp-blocked at 48,61", "for the largest unit by trees");
    assert_eq!(fixed(&wooded), ramp);
    assert_clean(&with(&ramp, &oak(), [[45.0, 61.0]]));

    let mut rock = Decor::new("boulder");
    rock.scale = [Fixed::whole(3); 3];
    let blocked = with(&ramp, &ObjectKind::Decor(rock.clone()), [[48.0, 61.0]]);
    assert!(
        of_ramps(&blocked)[0].starts_with("warning ramp-blocked at 48,61: This ramp is blocked by an object")
    );
    assert_eq!(fixed(&blocked), blocked);
    rock.destructible = true;
    assert_clean(&with(&ramp, &ObjectKind::Decor(rock), [[48.0, 61.0]]));

    let mut steep = ramp;
    steep.update(&layers::HEIGHT, Rect::new([18, 18], [31, 31]), |_, _| Fixed::whole(3)).unwrap();
    assert!(of_ramps(&steep)[0].starts_with("warning ramp-blocked at 48,61: This ramp is too steep"));
}

#[test]
fn a_ramp_leads_somewhere() {
    let ledge = |rows: i32| {
        let mut map = ramp_of(4);
        map.update(&layers::HOLE, Rect::new([17, 17], [31, 31]), |cell, _| {
            !Rect::new([22, 30 - rows], [26, 31]).contains(cell)
        })
        .unwrap();
        map
    };
    assert_only(&ledge(1), "warning ramp-dead-end at 48,61", "at its top");
    assert_clean(&ledge(2));
    assert_clean(&after(
        &ledge(1),
        r#"{"tool":"marker.point","at":[[48,59]],"settings":{"kind":"watchtower"}}"#,
    ));
}

//! Accepting findings, long lists, and a game's own checks.

use highground::edit::checks::{Fix, Severity, Survey};

use super::*;

const ISLAND: &str = r#"{"tool":"cliff.raise","at":[[72,24]],"brush":{"radius":12}}"#;

#[test]
fn an_accepted_finding_stays_accepted_when_its_outline_is_touched_up() {
    let mut map = arena(&format!("{ISLAND}\n{}", ISLAND.replace("72,24", "24,72")));
    findings(&map)[0].accept(&mut map).unwrap();
    map = after(&map, r#"{"tool":"cliff.set","at":[[84,24]],"brush":{"radius":5},"settings":{"level":3}}"#);
    assert_eq!(found(&map), ["warning ground-unreached at 24,72"]);
    assert_eq!(Checks::default().accepted(&pathing(&map)).len(), 1);
}

#[test]
fn accepting_takes_in_the_twins_and_keeps_a_fix_away() {
    let islands = ISLAND.replace("}}", r#"},"symmetry":"rotate2"}"#);
    let map = arena(&format!("{islands}\n{}", r#"{"tool":"map.info","settings":{"symmetry":"rotate2"}}"#));
    let mut map = with(&map, &oak(), [[-1.0, 40.0], [97.0, 56.0]]);
    let all = findings(&map);
    assert_eq!(all.len(), 4);
    Finding::accept_all([&all[0], &all[2]], &mut map).unwrap();
    assert_clean(&map);
    assert_eq!(fixed(&map), map);
}

#[test]
fn thousands_of_faults_of_a_kind_make_a_short_list() {
    let mut map = with(&arena(ISLAND), &oak(), (0..3000).map(|index| [f64::from(index), -5.0]));
    let listed = findings(&map);
    assert_eq!((listed.len(), listed[21].parts().len()), (22, 2980));
    assert_eq!(listed[21].message, "There are 2980 more of this kind.");
    assert_eq!(fixed(&map), arena(ISLAND));
    Finding::accept_all(&listed, &mut map).unwrap();
    assert_clean(&map);
}

#[test]
fn a_game_registers_its_own_check_and_fix() {
    let mut checks = Checks::default();
    checks.register(|survey: &Survey| {
        let fix = Fix::new("Sign it", |map| map.edit_info(|info| info.author = "Anonymous".into()));
        let unsigned = Finding::new(Severity::Note, "unsigned", "Nobody has signed this map.").with_fix(fix);
        Vec::from_iter(survey.map().info().author.is_empty().then_some(unsigned))
    });
    checks.register(|survey: &Survey| {
        let shrine = Finding::new(Severity::Error, "shrine", "The shrine is cut off.").at([72.0, 24.0]);
        Vec::from_iter((!survey.is_reached([72.0, 24.0])).then_some(shrine))
    });
    let codes = |findings: &[Finding]| Vec::from_iter(findings.iter().map(|finding| finding.code));
    assert_eq!(codes(&checks.run(&pathing(&arena("")))), ["unsigned"]);
    let fix_all = checks.fix_all(&pathing(&arena(ISLAND))).unwrap();
    assert_eq!(codes(&fix_all.fixed), ["unsigned"]);
    assert_eq!(codes(&fix_all.remaining), ["shrine", "ground-unreached"]);
}

#[test]
fn a_pack_with_nothing_in_it_can_be_checked_against() {
    let findings = Checks::default().run(&Pathing::new(&arena(ISLAND), ContentPack::default()));
    assert_eq!(Vec::from_iter(findings.iter().map(|it| it.code)), ["ground-unreached", "unknown-tileset"]);
}

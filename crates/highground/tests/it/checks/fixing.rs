//! "Fix all".

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

use highground::edit::checks::{Fix, Severity, Survey};

use super::*;
use crate::random::{Dice, for_seeds, rich_pack};

fn tally<'a>(findings: impl Iterator<Item = &'a Finding>) -> BTreeMap<(Severity, &'static str), usize> {
    let mut counts = BTreeMap::new();
    findings.for_each(|finding| *counts.entry((finding.severity, finding.code)).or_default() += 1);
    counts
}

fn messy(dice: &mut Dice) -> Map {
    let mut map = dice.map();
    for _ in 0..40 {
        let mut object = dice.object(map.layout());
        if dice.chance(0.1) {
            object.position.x = -object.position.x;
        }
        map.add_object(dice.seed(), object).unwrap();
    }
    map
}

#[test]
fn the_fixable_findings_go_and_no_new_one_comes() {
    let (checks, pack, mended) = (Checks::default(), Arc::new(rich_pack()), Cell::new(0));
    let run = |map: &Map| checks.run(&Pathing::new(map, pack.clone()));
    for_seeds(150, |dice| {
        let mut document = Document::with_pack(messy(dice), pack.clone());
        let symmetry = dice.pick(&[Symmetry::None, Symmetry::MirrorX, Symmetry::Rotate2, Symmetry::MirrorXz]);
        // It is refused with no symmetry, or with too many starts.
        let is_symmetric = document.apply(&Action::new("map.symmetrize").symmetry(symmetry)).is_ok();
        if !is_symmetric {
            document.edit("Declare", |map| map.edit_info(|info| info.symmetry = symmetry)).unwrap();
        }
        let map = document.map().clone();
        let before = run(&map);

        let fix_all = checks.fix_all(&Pathing::new(&map, pack.clone())).unwrap();
        fix_all.apply(&mut document).unwrap();
        let after = run(document.map());
        assert_eq!(format!("{after:?}"), format!("{:?}", fix_all.remaining));
        let left = Vec::from_iter(after.iter().filter(|it| it.fix.is_some()).map(Finding::to_string));
        assert_eq!(left, [""; 0]);
        let unfixable = tally(before.iter().flat_map(Finding::parts).filter(|it| it.fix.is_none()));
        for (kind, count) in tally(after.iter().flat_map(Finding::parts)) {
            assert!(Some(&count) <= unfixable.get(&kind), "{kind:?}");
        }
        if is_symmetric {
            let mut again = Document::with_pack(document.map().clone(), pack.clone());
            assert!(!again.apply(&Action::new("map.symmetrize")).unwrap().changed);
        }
        if !fix_all.fixed.is_empty() {
            assert_eq!(document.undo_name(), Some("Fix all"));
            document.undo().unwrap();
        }
        assert_eq!(document.map(), &map);
        mended.set(mended.get() + fix_all.fixed.len());
    });
    assert!(mended.get() > 500, "{mended:?}");
}

#[test]
fn a_fix_that_would_bring_a_new_finding_is_left_out() {
    let mut checks = Checks::default();
    checks.register(|survey: &Survey| {
        let fix = Fix::new("Add a player", |map| map.edit_info(|info| info.players = 3));
        let duel = Finding::new(Severity::Note, "duel", "It is for two.").with_fix(fix);
        Vec::from_iter((survey.map().info().players == 2).then_some(duel))
    });
    let mut document = Document::new(with(&arena(""), &oak(), [[-1.0, 5.0], [-1.0, 9.0]]));
    let fix_all = checks.fix_all(&pathing(document.map())).unwrap();
    assert_eq!((fix_all.fixed.len(), fix_all.remaining[0].code), (2, "duel"));
    fix_all.apply(&mut document).unwrap();
    assert_eq!(document.map(), &arena(""));

    let stale = fix_all.apply(&mut document).unwrap_err();
    assert_eq!(stale.to_string(), "the map has changed since it was checked");
}

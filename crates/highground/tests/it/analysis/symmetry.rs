use highground::map::Twin;
use highground::map::objects::Tree;
use highground::nav::analysis::Choke;

use super::*;
use crate::random::{Dice, for_seeds, rich_pack};

const EXACT: [Symmetry; 7] = [
    Symmetry::MirrorX,
    Symmetry::MirrorZ,
    Symmetry::MirrorXz,
    Symmetry::MirrorDiagonal,
    Symmetry::MirrorAntidiagonal,
    Symmetry::Rotate2,
    Symmetry::Rotate4,
];

/// Random ground and objects of every kind, each with all its twins.
fn symmetric_map(dice: &mut Dice, symmetry: Symmetry) -> (Map, Vec<Twin>) {
    let mut layout = dice.layout();
    (layout.width, layout.height) = (layout.width + 14, layout.height + 14);
    if matches!(symmetry, Symmetry::MirrorDiagonal | Symmetry::MirrorAntidiagonal | Symmetry::Rotate4) {
        layout.height = layout.width;
    }
    let (mut source, twins) = (Map::new(layout).unwrap(), symmetry.twins(&layout, None));
    (0..dice.below(90)).for_each(|_| dice.change(&mut source));
    let mut map = Map::new(layout).unwrap();
    for layer in source.layers() {
        let lattice = layer.lattice(&layout);
        let original = |site: [i32; 2]| twins.iter().map(|twin| twin.site(lattice, site)).min().unwrap();
        map.update_bits(layer, layout.sites(lattice), |site, _| {
            source.get_bits(layer, original(site)).unwrap()
        })
        .unwrap();
    }

    let kinds = [marker("base", "Base"), marker("resource", "Mine"), destructible_rock(2.0)];
    let mut objects: Vec<_> =
        (0..dice.below(9)).map(|_| Object::new(dice.point(&layout), dice.pick(&kinds))).collect();
    let wood = dice.point(&layout).to_dvec2();
    for _ in 0..dice.below(30) {
        let at = wood + DVec2::new(dice.between(-8.0, 8.0), dice.between(-8.0, 8.0));
        objects.push(Object::new(at, ObjectKind::Tree(Tree::new("oak"))));
    }
    objects.extend(source.objects().iter().map(|(_, it)| it.clone()).filter(|it| it.prototype().is_some()));
    for (object, twin) in objects.iter().flat_map(|object| twins.iter().map(move |twin| (object, twin))) {
        map.add_object(dice.seed(), twin.object(object)).unwrap();
    }
    let (start, margin) = (dice.point(&layout), dice.pick(&[0, 0, 3]));
    let mut map = with_starts(map, &Vec::from_iter(twins.iter().map(|twin| twin.point(start).into())));
    let declared = dice.pick(&[symmetry, Symmetry::None]);
    map.edit_info(|info| (info.symmetry, info.playable) = (declared, Some(layout.cells().grown(-margin))))
        .unwrap();
    (map, twins)
}

#[test]
fn an_exact_symmetry_gives_a_fairness_of_one_and_mirrored_answers() {
    let seen = std::cell::Cell::new(0);
    for symmetry in EXACT {
        for_seeds(30, |dice| {
            let (map, twins) = symmetric_map(dice, symmetry);
            let pathing = Pathing::new(&map, rich_pack());
            let analysis = Analysis::of(&pathing);
            assert_eq!((analysis.fairness, &analysis.differences[..]), (1.0, &[][..]), "{symmetry}");
            for (player, twin) in twins.into_iter().enumerate().skip(1) {
                assert_mirrored(&pathing, &analysis, twin, player);
            }
            seen.set(seen.get() + analysis.chokes.len());
        });
    }
    assert!(seen.get() > 200, "the maps have only {} chokes", seen.get());
}

/// `twin` carries the first player onto `player`.
fn assert_mirrored(pathing: &Pathing, analysis: &Analysis, twin: Twin, player: usize) {
    let is_twin = |one: &Choke, other: &Choke| {
        one.width == other.width && apart(twin.point(one.at.into()).into(), other.at) < 0.02
    };
    let entrances = [0, player].map(|player| &analysis.players[player].entrances);
    for [these, those] in [[&analysis.chokes; 2], entrances] {
        these.iter().for_each(|one| assert!(those.iter().any(|other| is_twin(one, other)), "{one:?}"));
    }
    let layout = pathing.map().layout();
    let said_of = |at: Point, player: usize| {
        let area = analysis.area_at(at).map(|area| analysis.areas[area].area);
        let is_own = analysis.territory_at(at).any(|other| other == player);
        (
            area,
            analysis.openness_at(at),
            is_own,
            analysis.is_in_main(player, at),
            analysis.overlooks_resources(at),
        )
    };
    for square in pathing.squares().sites::<Texel>().step_by(3) {
        let at = Point::from(layout.position(Lattice::Texels(layout.pathing_resolution), square));
        assert_eq!(said_of(at, 0), said_of(twin.point(at), player), "at {at}");
    }
}

#[test]
fn any_map_is_analysed_the_same_on_any_number_of_threads() {
    let pools = [1, 3].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    for_seeds(60, |dice| {
        let mut layout = dice.layout();
        layout.cell_size = dice.pick(&[0.25, 2.0, 9.0, 64.0]).into();
        let mut map = Map::new(layout).unwrap();
        (0..dice.below(120)).for_each(|_| dice.change(&mut map));
        let starts: Vec<_> = (0..dice.pick(&[0, 1, 2, 16])).map(|_| dice.point(&layout).into()).collect();
        let map = with_starts(map, &starts);
        let [one, other] =
            [0, 1].map(|nth| pools[nth].install(|| Analysis::of(&Pathing::new(&map, rich_pack()))));
        assert_eq!(one, other);
        assert!((0.0..=1.0).contains(&one.fairness));
    });
}

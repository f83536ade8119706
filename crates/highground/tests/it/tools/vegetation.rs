use std::collections::BTreeSet;

use highground::prelude::*;

use super::after;
use crate::text_maps::{flat, scripted};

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
fn felling_can_keep_to_one_kind_of_tree() {
    let wood = scripted(r#"{"tool":"tree.place","at":[32,32],"brush":{"radius":20}}"#);
    let kinds = |map: &Map| {
        map.objects()
            .iter()
            .filter_map(|(_, tree)| tree.prototype().map(String::from))
            .collect::<BTreeSet<_>>()
    };
    let felled = after(
        &wood,
        r#"{"tool":"tree.erase","at":[32,32],"brush":{"radius":20},"settings":{"prototypes":["Oak","pine"]}}"#,
    );
    assert_eq!((kinds(&wood).len(), kinds(&felled)), (3, ["birch".into()].into()));
}

#[test]
fn an_empty_list_plants_the_default_mix_but_fells_every_tree() {
    let planted = |marked: &[&str]| {
        let mut pack = ContentPack::builtin();
        pack.prototypes.iter_mut().for_each(|(id, of)| of.is_in_default_mix = marked.contains(&id.as_str()));
        let mut document = Document::with_pack(flat(32, 32), pack);
        document.apply(&Action::new("tree.place").at([32.0, 32.0]).radius(30.0)).unwrap();
        document.map().clone()
    };
    let kinds = |map: &Map| {
        map.objects()
            .iter()
            .filter_map(|(_, tree)| tree.prototype().map(String::from))
            .collect::<BTreeSet<_>>()
    };
    assert_eq!(kinds(&planted(&["palm", "cactus", "bush"])), ["cactus".into(), "palm".into()].into());
    let mixed = planted(&["bush"]);
    assert!(kinds(&mixed).is_superset(&["oak".into(), "palm".into(), "willow".into()].into()));
    assert_eq!(
        after(&mixed, r#"{"tool":"tree.erase","at":[32,32],"brush":{"radius":50}}"#).objects().len(),
        0
    );
}

#[test]
fn grass_builds_up_to_its_density_and_is_mown_to_nothing() {
    let dabs = format!(r#""at":[{}]"#, ["[10,10]"; 40].join(","));
    let map = scripted(&format!(
        r#"{{"tool":"detail.paint",{dabs},"settings":{{"prototypes":["poppy","clover"],"density":0.4}}}}"#
    ));
    let densities = |map: &Map| {
        ["poppy", "clover", "tall-grass"]
            .map(|id| map.get(&layers::detail(id), Texel { x: 10, z: 10 }).unwrap())
    };
    assert_eq!(densities(&map), [102, 102, 0]);
    assert_eq!(
        densities(&after(
            &map,
            &format!(r#"{{"tool":"detail.erase",{dabs},"settings":{{"prototypes":["poppy"]}}}}"#)
        )),
        [0, 102, 0]
    );
    assert_eq!(
        after(&map, &format!(r#"{{"tool":"detail.erase",{dabs},"brush":{{"radius":9}}}}"#)),
        flat(32, 32)
    );
}

#[test]
fn trees_vary_within_their_ranges_of_scale_and_tint() {
    let wood = scripted(
        r#"{"tool":"tree.place","at":[32,32],"brush":{"radius":20},"settings":{"scale":[0.5,2],"tint":0.5}}"#,
    );
    let (mut scales, mut shades) = (BTreeSet::new(), BTreeSet::new());
    for (_, object) in wood.objects().iter() {
        let ObjectKind::Tree(tree) = &object.kind else { panic!() };
        scales.insert(tree.scale.raw());
        shades.extend(tree.tint);
    }
    assert!(scales.len() > 20 && scales.iter().all(|scale| (512..=2048).contains(scale)), "{scales:?}");
    assert!(shades.len() > 20 && shades.first() >= Some(&127), "{shades:?}");
}

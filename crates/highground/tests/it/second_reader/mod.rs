//! `docs/format.md` is enough to write a reader from: one that was written from it gets all that the library does.

mod reader;

use std::collections::BTreeMap;

use highground::map::{Environment, Info, Lattice, LayerId, Rules, Weights};
use highground::prelude::*;
use serde_json::Value;

use self::reader::{File, Placed};
use crate::random::{Dice, for_seeds};

fn assert_same_settings(file: &File, map: &Map) {
    let (info, layout) = (map.info(), map.layout());
    for (tag, text) in [(b"NAME", &info.name), (b"AUTH", &info.author), (b"TSET", &info.tileset)] {
        assert_eq!(file.fields[tag], text.as_bytes());
    }
    assert_eq!(file.fields[b"SIZE"], [layout.width, layout.height].map(u32::to_le_bytes).concat());
    assert_eq!(file.fields[b"PLAY"], [info.players]);
    assert_eq!(serde_json::from_str::<Layout>(&file.grid).unwrap(), *layout);
    let settings: Value = serde_json::from_str(&file.info).unwrap();
    assert_eq!(serde_json::from_value::<Info>(settings["info"].clone()).unwrap(), *info);
    assert_eq!(serde_json::from_value::<Rules>(settings["rules"].clone()).unwrap(), *map.rules());
    let environment: Environment = serde_json::from_value(settings["environment"].clone()).unwrap();
    assert_eq!(environment, *map.environment());
    assert_eq!(file.game_sections.get(b"XGAM").map(Vec::as_slice), map.custom_section(*b"XGAM"));

    let page = include_str!("../../../../../docs/format.md");
    let groups =
        settings.as_object().unwrap().values().cloned().chain([serde_json::from_str(&file.grid).unwrap()]);
    for group in groups {
        group
            .as_object()
            .unwrap()
            .keys()
            .for_each(|key| assert!(page.contains(&format!("`{key}`")), "{key}"));
    }
}

fn assert_same_layers(file: &File, map: &Map) {
    let sites_of = |id: &LayerId| map.layout().sites(id.lattice(map.layout()));
    let stored: Vec<_> = map.layers().filter(|id| !map.is_untouched(id, sites_of(id))).collect();
    assert_eq!(file.layers.len(), stored.len());
    for (layer, id) in file.layers.iter().zip(stored) {
        let values: Vec<_> = sites_of(id).sites().map(|site| map.get_bits(id, site).unwrap()).collect();
        assert!(layer.columns == sites_of(id).size()[0] && layer.values == values, "{id}");
        assert_eq!(layer.name.is_some(), matches!(id, LayerId::Detail(_) | LayerId::Custom(_)));
        assert!(layer.name.iter().all(|name| id.to_string().ends_with(&format!("{name:?}"))), "{id}");
    }
}

fn assert_same_placed(placed: &Placed, object: &Object) {
    let own = match &object.kind {
        ObjectKind::Tree(tree) => (true, tree.tint, [0.0; 2], 0, [false; 3]),
        ObjectKind::Decor(decor) => {
            let (tilt, flags) =
                ([decor.pitch, decor.roll], [decor.locked, decor.ignores_pathing, decor.destructible]);
            (false, decor.tint, tilt.map(f64::from), decor.variant, flags)
        }
        other => panic!("{other:?} is neither a tree nor decor"),
    };
    let flags = [1, 2, 4].map(|bit| placed.flags & bit != 0);
    assert_eq!((placed.is_tree, placed.tint, [placed.pitch, placed.roll], placed.variant, flags), own);
    assert_eq!(Some(placed.prototype.as_str()), object.prototype());
    assert_eq!(placed.position, object.position.to_dvec2().to_array());
    assert_eq!([placed.lift, placed.yaw], [object.lift.to_f64(), object.yaw.degrees()]);
    assert_eq!(placed.scale, object.scale().map(f64::from));
}

fn assert_same_objects(file: &File, map: &Map) {
    let objects: BTreeMap<_, _> = map.objects().iter().map(|(id, object)| (u64::from(id), object)).collect();
    assert_eq!(file.placed.len() + file.landmarks.len(), objects.len());
    file.placed.iter().for_each(|(id, placed)| assert_same_placed(placed, objects[id]));
    for (id, json) in &file.landmarks {
        let mut object: Object = serde_json::from_str(json).unwrap();
        if let ObjectKind::Road(road) = &mut object.kind {
            (road.groundwork.levels, road.groundwork.layer) = file.roads.get(id).copied().unwrap_or_default();
        }
        assert_eq!(object, *objects[id]);
    }
}

fn assert_reads_alike(bytes: &[u8]) {
    let (file, map) = (reader::read(bytes), Map::from_bytes(bytes).unwrap());
    assert_same_settings(&file, &map);
    assert_same_layers(&file, &map);
    assert_same_objects(&file, &map);
}

#[test]
fn it_reads_data_of_several_blocks() {
    let (mut map, mut dice) = (Map::new(Layout::new(16, 16)).unwrap(), Dice::new(1));
    let texels = map.layout().sites(Lattice::Texels(4));
    map.update(&layers::WEIGHTS, texels, |_, _| Weights::from_shares([0; 16].map(|_| dice.below(9) as u16)))
        .unwrap();
    for length in [0, 32_768, 70_000] {
        map.set_custom_section(*b"XGAM", Some(&Vec::from_iter((0..length).map(|_| dice.below(3) as u8))))
            .unwrap();
        assert_reads_alike(&map.to_bytes());
    }
}

#[test]
fn it_reads_every_value_of_random_maps_a_demo_and_the_fixtures() {
    for_seeds(40, |dice| assert_reads_alike(&dice.map().to_bytes()));
    assert_reads_alike(&highground::Demo::TwoRivers.map().to_bytes());
    assert_reads_alike(include_bytes!("../../fixtures/format-1.rtsmap"));
    assert_reads_alike(include_bytes!("../../fixtures/road-and-rims.rtsstamp"));
}

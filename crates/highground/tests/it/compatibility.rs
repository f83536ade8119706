//! Files that released versions wrote, which every later one must open whole. Add fixtures; never change one.

use std::path::{Path, PathBuf};

use highground::map::Rect;
use highground::map::pack::{Effect, FootprintShape, Property, Style, TextureSource};
use highground::prelude::*;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn map_in(name: &str) -> Map {
    Map::load_verified(fixture(name)).unwrap()
}

#[test]
fn a_file_of_format_1_opens_whole() {
    let bytes = include_bytes!("../fixtures/format-1.rtsmap");
    let map = Map::from_bytes(bytes).unwrap();
    map.verify().unwrap();
    assert_eq!((map.layers().count(), map.objects().len()), (10, 43));
    assert!(map.to_bytes() == bytes, "saving it again must lose nothing");
}

#[test]
fn a_stamp_with_a_road_and_cliff_edges_opens_whole_and_its_edges_still_come_off() {
    let bytes = include_bytes!("../fixtures/road-and-rims.rtsstamp");
    let map = highground::edit::Stamp::decode(bytes).unwrap().map().clone();
    assert!(map.to_bytes() == bytes, "saving it again must lose nothing");
    let surface = map.surface();
    assert_eq!(
        (surface.dominant_layer([16.0, 26.0]), surface.height([16.0, 24.0])),
        (Some(2), surface.height([16.0, 28.0]))
    );
    assert_ne!(
        map.get(&layers::HEIGHT, Vertex { x: 8, z: 12 }),
        map.get(&layers::HEIGHT, Vertex { x: 8, z: 14 })
    );
    let mut document = Document::new(map);
    let is_painted =
        |document: &Document| !document.map().is_untouched(layers::WEIGHTS.id(), Rect::new([0, 0], [64, 64]));
    assert!(is_painted(&document));
    document.apply(&Action::new("cliff.set").at([10.0, 10.0]).radius(12.0)).unwrap();
    assert!(!is_painted(&document));
}

#[test]
fn a_patch_of_format_1_leads_to_the_same_map_and_back() {
    let patch = Patch::from_bytes(&std::fs::read(fixture("patch-1.bin")).unwrap()).unwrap();
    let mut map = map_in("format-1.rtsmap");
    patch.apply(&mut map).unwrap();
    assert!(map == map_in("patched-1.rtsmap") && map != map_in("format-1.rtsmap"));
    patch.reversed().apply(&mut map).unwrap();
    assert_eq!(map, map_in("format-1.rtsmap"));
}

#[cfg(feature = "net")]
#[test]
fn a_server_recovers_every_edit_from_a_log_of_format_1() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rtsmap");
    std::fs::copy(fixture("format-1.rtsmap"), &path).unwrap();
    std::fs::copy(fixture("log-1.edits"), folder.path().join("a.rtsmap.edits")).unwrap();
    let server = highground::net::Server::start(&path, "127.0.0.1:0", Default::default()).unwrap();
    assert_eq!(server.stop().unwrap(), map_in("patched-1.rtsmap"));
}

#[test]
fn a_manifest_with_every_key_of_the_first_release_loads() {
    let pack = ContentPack::load(fixture("pack-1")).unwrap();
    let tileset = &pack.tilesets[0];
    let bog = &tileset.layers[tileset.layer_named("bog").unwrap()];
    assert_eq!((pack.id.as_str(), tileset.style, tileset.auto_paint.len()), ("marsh", Style::Tiles, 2));
    assert_eq!((bog.effect, bog.travel_cost), (Some(Effect::Unbuildable), Some(2.5.into())));
    assert!(matches!(bog.look.source, TextureSource::Files { normal: Some(_), height: Some(_), .. }));
    let (id, alder) = pack.prototype("swamp-tree").unwrap();
    assert_eq!(
        (id, alder.variants, alder.footprint.unwrap().shape),
        ("alder", 2, FootprintShape::Circle(0.9.into()))
    );
    assert_eq!(pack.prototypes["boardwalk"].deck.unwrap().half_size, [1.5.into(), 6.0.into()]);
    assert_eq!((pack.base_layouts[0].resources[0].amount, pack.units["ogre"].radius), (4000, 1.5.into()));
    assert_eq!(pack.marker_kinds["shrine"].properties["charges"], Property::Integer(3));
    assert_eq!(
        (pack.region_kinds["mist"].name.as_str(), pack.buildings["mill"]),
        ("Marsh mist", [2.0.into(), 3.0.into()])
    );
}

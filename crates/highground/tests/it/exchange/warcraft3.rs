use highground::exchange::{ImportOptions, import};
use highground::map::Rect;
use highground::prelude::*;

use super::samples::{Warcraft, archive};
use super::{height, imported, plainly, says};

fn ridge() -> highground::exchange::Imported {
    plainly("a.w3x", Warcraft::REFORGED.archive(false)).unwrap()
}

#[test]
fn the_terrain_comes_in_north_up_with_a_ramp_that_can_be_walked() {
    let (map, pack) = (ridge().map, ContentPack::builtin());
    assert_eq!([[3, 0], [3, 8], [12, 8]].map(|at| height(&map, at)), [6.0, 4.0, 2.0]);
    assert!((map.surface().water([23.0, 15.0]).unwrap().depth - 1.6).abs() < 0.001);
    assert_eq!(map.playable(), Rect::new([1, 0], [12, 8]));
    let layer =
        |at: [f32; 2]| pack.tileset_of(&map).layers[map.surface().dominant_layer(at).unwrap()].name.as_str();
    assert_eq!([[8.0, 0.1], [8.0, 8.0], [4.0, 15.9]].map(layer), ["rock", "grass", "blight"]);

    let path = Pathing::new(&map, pack).find_path(&PathRequest::new([17.0, 11.0], [15.0, 3.0]));
    assert!(path.status == PathStatus::Success && path.waypoints.iter().any(|at| at.x < 12.0));
}

#[test]
fn objects_become_the_nearest_prototypes_and_the_rest_is_listed() {
    let imported = ridge();
    let (map, info) = (&imported.map, imported.map.info());
    assert_eq!(
        (&*info.name, &*info.author, &*info.description, info.players),
        ("Red Ridge", "Ada", "One\nTwo", 2)
    );
    let starts: Vec<_> = map
        .objects()
        .starts()
        .map(|(player, _, start)| (player, start.position, start.yaw.degrees()))
        .collect();
    assert_eq!(starts, [(0, Point::new(8.0, 2.0), 90.0), (15, Point::new(12.0, 14.0), 90.0)]);
    let at = |x, z| map.objects().within(Fixed::ZERO, [x, z]).next().unwrap().1;
    assert_eq!([at(22.0, 2.0), at(4.0, 10.0)].map(Object::prototype), [Some("pine"), Some("boulder")]);
    assert!(
        matches!(&at(4.0, 2.0).kind, ObjectKind::Marker(mine) if mine.prototype() == "gold" && mine.properties["amount"] == "9000")
    );

    // The tree, the blocker, the rock that blocks in the game, and the one that does not.
    let pathing = Pathing::new(map, ContentPack::builtin());
    let places = [[21.5, 1.5], [18.5, 2.5], [4.5, 10.5], [16.5, 12.5]];
    assert_eq!(places.map(|at| pathing.is_walkable(at)), [false, false, false, true]);
    for lost in ["2 doodads (AObd, LTlt)", "1 cliff doodad (YCx4)", "1 unit (nogr)", "its triggers", "(Qqqq)"]
    {
        assert!(says(&imported.notes, lost), "{lost}: {:?}", imported.notes);
    }
    assert!(imported.warnings.is_empty(), "{:?}", imported.warnings);
}

#[test]
fn every_version_and_container_gives_the_same_map() {
    let expected = ridge().map;
    for version in [11, 12] {
        for (widgets, has_skins) in
            [([7, 9], false), ([8, 9], false), ([8, 9], true), ([8, 11], false), ([8, 11], true)]
        {
            let file = Warcraft { version, widgets, has_skins }.archive(has_skins);
            assert_eq!(plainly("A.W3M", &file).unwrap().map, expected);
            assert_eq!(plainly("a.png", &file[512..]).unwrap().map, expected);
        }
    }
    let (folder, files) = (tempfile::tempdir().unwrap(), Warcraft::CLASSIC.files());
    files
        .iter()
        .for_each(|(name, bytes)| std::fs::write(folder.path().join(name.to_uppercase()), bytes).unwrap());
    assert_eq!(import(&folder, &ContentPack::builtin(), &ImportOptions::default()).unwrap().map, expected);

    let bare = plainly("war3map.w3e", &files[0].1).unwrap();
    assert!(bare.map.objects().is_empty() && super::heights(&bare.map) == super::heights(&expected));
}

#[test]
fn a_signature_after_the_archive_is_passed_over() {
    let signed = [&Warcraft::REFORGED.archive(false)[..], b"NGIS", &[7; 256]].concat();
    assert_eq!(plainly("a.w3x", signed).unwrap().map, ridge().map);
}

#[test]
fn a_boundary_closes_its_cell_and_water_below_the_ground_is_dry() {
    let mut terrain = Warcraft::CLASSIC.files().remove(0).1;
    let start = terrain.len() - 13 * 9 * 7;
    let flags = |x: usize, y: usize| start + (y * 13 + x) * 7 + 4;
    terrain[flags(8, 1)] |= 8 << 4;
    terrain[flags(4, 1)] |= 4 << 4;
    let map = plainly("war3map.w3e", terrain).unwrap().map;
    let pathing = Pathing::new(&map, ContentPack::builtin());
    assert_eq!(
        [[17.0, 13.0], [15.0, 13.0], [17.0, 15.0]].map(|at| pathing.is_walkable(at)),
        [false, true, true]
    );
    assert!(map.get(&layers::WATER, Vertex { x: 4, z: 7 }).is_some_and(|water| water.height().is_some()));
    assert!(map.surface().water([8.0, 14.0]).is_none());
}

#[test]
fn every_tree_of_the_game_is_a_tree_and_its_gates_and_barrels_are_not() {
    let trees = "ATtr BTtw CTtr DTsh FTtw GTsh ITtw JTct JTtw KTtw LTlt NTiw NTtw OTtw VTlt WTst WTtw YTct YTft YTst \
                 YTwt ZTtw Yts1 Ytsc ATtc BTtc CTtc ITtc NTtc ZTtc";
    for id in trees.split(' ').chain(["LTg1", "LTbr", "YTpb"]) {
        let mut files = Warcraft::CLASSIC.files();
        files[1].1[16..20].copy_from_slice(id.as_bytes());
        let map = plainly("a.w3x", archive(&files, false)).unwrap().map;
        let has_tree = map.objects().iter().any(|(_, object)| matches!(object.kind, ObjectKind::Tree(_)));
        assert_eq!(has_tree, trees.contains(id), "{id}");
    }
}

#[test]
fn another_scale_and_tileset_can_be_chosen() {
    let small = imported("a.w3x", Warcraft::CLASSIC.archive(false), |options| {
        (options.heightmap.layout.cell_size, options.heightmap.layout.level_height) =
            (1.0.into(), 1.0.into());
        (options.tileset, options.heightmap.size) = (Some("Winter".into()), Some([64, 64]));
    });
    let small = small.unwrap();
    assert_eq!((height(&small.map, [12, 8]), &*small.map.info().tileset), (1.0, "winter"));
    assert_eq!(small.map.objects().starts().next().unwrap().2.position, Point::new(4.0, 1.0));
    assert!(says(&small.warnings, "keeps its own size"));
}

#[test]
fn damage_names_the_file_in_the_archive_and_the_byte() {
    let cut = |index: usize, length| {
        let mut files = Warcraft::CLASSIC.files();
        files[index].1.truncate(length);
        plainly("a.w3x", archive(&files, false))
    };
    assert!(cut(0, 100).unwrap_err().starts_with("war3map.w3e: byte 53: the file is cut short"));
    assert!(cut(1, 100).unwrap_err().starts_with("war3map.doo: byte 12: the file is damaged or cut short"));
    let untitled = cut(3, 15).unwrap();
    assert!(says(&untitled.warnings, "war3map.w3i: byte 12") && untitled.map.info().name == "a");
    assert!(
        plainly("a.w3x", archive(&[("a.txt", vec![1])], false))
            .unwrap_err()
            .starts_with("there is no war3map.w3e")
    );
    assert!(plainly("a.w3x", "words").unwrap_err().starts_with("this Warcraft III map is damaged"));
}

use highground_map::pack::{Effect, FootprintShape, ModelSource, Property, Style, TextureSource};
use highground_map::{ContentPack, Fixed, Seed};

use crate::Pack;

fn reference() -> &'static str {
    let page = include_str!("../../../../docs/packs.md");
    page.split("```toml").nth(1).unwrap().split("```").next().unwrap()
}

#[test]
fn the_manual_s_example_means_what_it_says() {
    let folder = Pack::new("");
    folder.write("pack.toml", reference());
    let (pack, builtin) = (folder.load(), ContentPack::builtin());
    let (fen, summer) = (&pack.tilesets[0], &builtin.tilesets[0]);
    assert_eq!((&*pack.id, &*fen.id, fen.style), ("marsh", "fen", Style::Tiles));
    assert_eq!(pack.tilesets[1..], builtin.tilesets);
    let bog = summer.layers.len();
    assert_eq!((fen.layer_named("bog"), fen.layer_named("frost")), (Some(bog), summer.layer_named("blight")));
    assert_eq!(
        (fen.layers[bog].color, fen.layers[bog].effect),
        ([0x4a, 0x52, 0x30], Some(Effect::Unbuildable))
    );
    assert_eq!(
        fen.layers[fen.layer_named("frost").unwrap()].look.source,
        TextureSource::Builtin("winter/snow".into())
    );
    assert_eq!((&*fen.cliffs[3].name, fen.cliffs[3].edge_layer), ("peat", Some(bog as u8)));
    assert_eq!((fen.water.foam, fen.seasons.0[3].snow_line), (0.3.into(), Fixed::whole(40)));
    assert_eq!(
        fen.auto_paint.iter().map(|rule| (rule.layer, rule.noise)).collect::<Vec<_>>(),
        [(0, 1.0), (bog as u8, 0.6)]
    );
    let (id, alder) = pack.prototype("swamp-tree").unwrap();
    assert_eq!((id, alder.variants, alder.look.is_entity), ("alder", 2, true));
    assert_eq!(pack.prototypes["great-oak"].look.source, ModelSource::Builtin("oak".into()));
    let (boardwalk, half) = (&pack.prototypes["boardwalk"], [1.5.into(), Fixed::whole(6)]);
    assert_eq!(
        (boardwalk.footprint.unwrap().shape, boardwalk.deck.unwrap().half_size),
        (FootprintShape::Box(half), half)
    );
    assert_eq!((&*pack.base_layouts[0].id, pack.base_layouts[0].resources[0].amount), ("diggings", 4000));
    let shrine = &pack.marker_kinds["shrine"].properties;
    assert_eq!(
        (&shrine["charges"], shrine["owner"].default_text()),
        (&Property::Integer(3), "neutral".into())
    );
    assert_eq!((pack.units["ogre"].radius, pack.buildings["mill"]), (1.5.into(), [2, 3].map(Fixed::whole)));
}

#[test]
fn a_manifest_as_windows_saves_it_gives_the_same_pack() {
    let (folder, text) = (Pack::new(""), reference().replace("/bog", "/rock").replace("/reed", "/tuft"));
    folder.write("pack.toml", &text);
    let clean = folder.load();
    std::fs::remove_file(folder.path("pack.toml")).unwrap();
    let typed = format!(
        "\u{feff}{}",
        text.replace("textures/", "textures\\").replace("models/", ".\\\\models\\\\").replace('\n', "\r\n")
    );
    let utf16 = |bytes: fn(u16) -> [u8; 2]| typed.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for bytes in [typed.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        folder.write("Pack.TOML", bytes);
        assert_eq!(folder.load(), clean);
    }
}

#[test]
fn a_pack_can_change_what_is_built_in_or_do_without_it() {
    let mut expected = ContentPack::builtin().prototypes;
    expected.get_mut("oak").unwrap().look.size = Fixed::whole(2);
    assert_eq!(Pack::new("tree.Oak.size = 2").load().prototypes, expected);
    let bare = Pack::new("builtin = false\ntileset.cold.based-on = 'winter'").load();
    assert_eq!(
        (bare.tilesets.len(), bare.prototypes.len(), &*bare.tilesets[0].layers[0].name),
        (1, 0, "snow")
    );
}

#[test]
fn a_mistake_is_told_with_its_line() {
    let crowd: String = (0..17).map(|number| format!("[tileset.a.layer.l{number}]\n")).collect();
    for (text, line, cause) in [
        ("[tree.a]\n\nfootprnt = 1", 4, "unknown key \"footprnt\"; the nearest is \"footprint\""),
        ("[tileset.a]\nbased-on = 'sumer'", 3, "the nearest is \"summer\""),
        ("[tree.a]\nsize = nan", 3, "`size` must be a number from 0.001 to 1000"),
        ("[tree.a]\nmodel = [\n'a.glb',\n'x/../../a.glb']", 5, "inside the pack's folder"),
        ("tree.a.card = 'C:\\a.png'", 2, "inside the pack's folder"),
        ("tree.a.card = '/a.png'", 2, "inside the pack's folder"),
        ("[tree.a]\n[tree.a]", 3, "duplicate"),
        ("[tree.a]\n[decor.A]", 3, "duplicate"),
        ("tree.a.size = '2'", 2, "with no quotes"),
        ("builtin\u{a0}= true", 2, "no-break space"),
        ("[[tree]]", 2, "must be a table"),
        ("[tree.a]\ncolor = '#12'", 3, "must be a colour"),
        ("[redirects]\na = 'b'\nb = 'a'", 3, "unknown prototype"),
        ("[[tileset.summer.auto-paint]]\nlayer = 'drit'", 3, "the nearest is \"dirt\""),
        ("[[tileset.summer.auto-paint]]\nlayer = 1\nslope = [0, 91]", 4, "from 0 to 90"),
        ("builtin = false", 2, "needs a tileset"),
        (&crowd, 18, "past the limit of 16 layers"),
    ] {
        let folder = Pack::new(text);
        let error = ContentPack::load(&folder.0).unwrap_err();
        assert_eq!((&error.file, error.line), (&folder.path("pack.toml"), Some(line)), "{error}");
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn a_damaged_manifest_loads_or_is_refused_at_a_line_that_it_has() {
    let folder = Pack::new("");
    for round in 0..400 {
        let pick = |draw: i64, count: usize| Seed::new(round).with(draw).bits() as usize % count;
        let mut bytes = reference().as_bytes().to_vec();
        for draw in 0..3 {
            let at = pick(draw, bytes.len());
            bytes[at] = b"\"[]=.-09\\#\n{e\xff"[pick(draw + 9, 14)];
        }
        folder.write("pack.toml", &bytes);
        if let Err(error) = ContentPack::load(&folder.0) {
            assert!(
                error.line.is_some_and(|line| line <= bytes.split(|&byte| byte == b'\n').count()),
                "{error}"
            );
        }
    }
}

use std::f32::consts::SQRT_2;
use std::path::Path;

use highground::exchange::{Problem, export_movingai, import_movingai, is_movingai, read_scenario};
use highground::nav::Flags;
use highground::prelude::*;

use crate::random::{for_seeds, rich_pack};
use crate::text_maps::pathing;

const GRID: &str = "type octile\nheight 3\nwidth 5\nmap\n.G@S.\n.TW..\n....O\n";
const SCENARIO: &str =
    "version 1\n1\tmaps/yard.map\t5\t3\t0\t0\t4\t0\t7.41421\n0\tmaps/yard.map\t5\t3\t1\t0\t0\t1\t2\n";

fn with_file<T>(name: &str, bytes: impl AsRef<[u8]>, read: impl FnOnce(&Path) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    read(&folder.path().join(name))
}

fn grid(bytes: impl AsRef<[u8]>) -> Result<Map, String> {
    with_file("yard.map", bytes, |path| import_movingai(path).map_err(|error| error.cause))
}

/// A problem's start, goal and length.
type Parts = ([f32; 2], [f32; 2], f64);

fn scenario(bytes: impl AsRef<[u8]>) -> Result<Vec<Parts>, String> {
    let problems = with_file("yard.scen", bytes, |path| read_scenario(path, &grid(GRID).unwrap()));
    let parts = |problem: &Problem| (problem.start, problem.goal, problem.length);
    Ok(problems.map_err(|error| error.cause)?.iter().map(parts).collect())
}

fn picture(pathing: &Pathing) -> Vec<String> {
    let [columns, rows] = pathing.squares().max;
    let letter = |square| if pathing.flags(square).has(Flags::WALKABLE) { '.' } else { '@' };
    (0..rows).map(|z| (0..columns).map(|x| letter(Texel { x, z })).collect()).collect()
}

fn grid_length(pathing: &Pathing, from: [f32; 2], to: [f32; 2]) -> Option<f32> {
    let path = pathing.find_path(&PathRequest::new(from, to).allow_partial(false));
    (path.status == PathStatus::Success).then_some(path.grid_length)
}

/// The same text as other editors save it.
fn saved_otherwise(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    vec![
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        marked.clone().into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', " \t\n").into(),
        format!("\n{}", text.replace('\n', "\n\n")).into(),
        text.trim_end().into(),
        text.to_uppercase().into(),
        text.replace(' ', "\t").into(),
        text.replace([' ', '\t'], "  ").into(),
    ]
}

#[test]
#[ignore = "needs the public files named by HIGHGROUND_TEST_DATA"]
fn every_public_problem_gets_its_published_length() {
    let folder = Path::new(&std::env::var_os("HIGHGROUND_TEST_DATA").unwrap()).join("movingai");
    let files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    let (mut grids, mut solved) = (0, 0);
    for file in files.iter().filter(|file| file.extension().is_some_and(|extension| extension == "scen")) {
        let map = import_movingai(file.with_extension("")).unwrap();
        let pathing = pathing(&map);
        for problem in read_scenario(file, &map).unwrap() {
            let found = grid_length(&pathing, problem.start, problem.goal);
            let is_right = found.is_some_and(|found| (f64::from(found) - problem.length).abs() <= 0.006);
            assert!(is_right, "{}: {problem:?} gets {found:?}", file.display());
            solved += 1;
        }
        grids += 1;
    }
    assert_eq!((grids, solved), (8, 2747));
}

#[test]
fn a_character_is_a_pathing_cell_of_one_metre_and_padding_blocks() {
    let map = grid(GRID).unwrap();
    assert_eq!((*map.layout(), &*map.info().name), (Layout::new(3, 2), "yard"));
    assert_eq!(picture(&pathing(&map)), ["..@..@", ".@@..@", "....@@", "@@@@@@"]);
    let length = grid_length(&pathing(&map), [0.5, 0.5], [4.5, 0.5]).unwrap();
    assert!((length - 6.0 - SQRT_2).abs() < 1e-4, "{length}");

    let tiny = grid("type octile\nheight 1\nwidth 2\nmap\n█.").unwrap();
    assert_eq!(picture(&pathing(&tiny)), ["@.@@", "@@@@", "@@@@", "@@@@"]);
    let widest = grid(format!("type octile\nheight 1\nwidth 8192\nmap\n{}", ".".repeat(8192))).unwrap();
    assert_eq!(grid_length(&pathing(&widest), [0.5, 0.5], [8191.5, 0.5]), Some(8191.0));
}

#[test]
fn an_exported_grid_comes_back_with_the_same_cells_and_lengths() {
    for_seeds(24, |dice| {
        let (map, pack, folder) = (dice.map(), rich_pack(), tempfile::tempdir().unwrap());
        let file = folder.path().join("out.map");
        export_movingai(&map, &pack, &file).unwrap();
        let (before, after) = (Pathing::new(&map, pack), pathing(&import_movingai(&file).unwrap()));
        let is_walkable = |pathing: &Pathing, square| pathing.flags(square).has(Flags::WALKABLE);
        for square in before.squares().union(after.squares()).sites::<Texel>() {
            assert_eq!(is_walkable(&before, square), is_walkable(&after, square), "{square:?}");
        }
        let side = map.layout().cell_size.to_f32() / f32::from(map.layout().pathing_resolution);
        for _ in 0..20 {
            let [from, to] =
                [(); 2].map(|()| before.squares().size().map(|most| dice.below(most) as f32 + 0.5));
            let in_metres = |point: [f32; 2]| point.map(|squares| squares * side);
            let expected = grid_length(&before, in_metres(from), in_metres(to));
            let found = grid_length(&after, from, to);
            let agrees = match (expected, found) {
                (Some(expected), Some(found)) => (expected / side - found).abs() < 1e-3,
                _ => expected == found,
            };
            assert!(agrees, "{from:?} to {to:?}: {expected:?} m, and {found:?} cells of {side} m");
        }
    });
}

#[test]
fn files_saved_otherwise_give_the_same() {
    let mut grids = saved_otherwise(GRID);
    grids.push(GRID.replace("height 3\nwidth 5", "Width 5\nHeight 3").into());
    grids.push(GRID.replace("type octile\n", "").into());
    for bytes in grids {
        assert_eq!(grid(&bytes), Ok(grid(GRID).unwrap()), "{}", bytes.escape_ascii());
        assert!(with_file("yard.txt", &bytes, |path| is_movingai(path)), "{}", bytes.escape_ascii());
    }

    let mut scenarios = saved_otherwise(SCENARIO);
    scenarios.extend(
        [
            SCENARIO.to_owned(),
            SCENARIO.replace("version 1", "version 1.0"),
            SCENARIO.replace("version 1\n", ""),
            SCENARIO.replace("version 1\n", "").replace("\t5\t3", ""),
            SCENARIO.replace("version 1", "version 0").replace("\t5\t3", ""),
            SCENARIO.replace("maps/yard.map", "my maps/yard 2 .map").replace('\t', " "),
        ]
        .map(String::into_bytes),
    );
    let expected = vec![([0.5, 0.5], [4.5, 0.5], 7.41421), ([1.5, 0.5], [0.5, 1.5], 2.0)];
    for bytes in scenarios {
        assert_eq!(scenario(&bytes).as_ref(), Ok(&expected), "{}", bytes.escape_ascii());
    }
}

#[test]
fn a_wrong_grid_is_refused_with_its_line() {
    let cases = [
        (".TW..", ".TW.", "line 6: this row is 4 long, but the width is 5"),
        (".TW..", ".TW...", "line 6: this row is 6 long, but the width is 5"),
        ("....O\n", "", "line 6: the file ends after 2 of its 3 rows"),
        ("....O\n", "....O\n\n.....", "line 9: there are more rows than the height of 3"),
        ("height 3", "height 8193", "line 2: the height is 8193, outside the limit of 1 to 8192"),
        ("width 5", "width 99999999999", "line 3: the width is 99999999999, outside the limit of 1 to 8192"),
        ("width 5", "width 0", "line 3: the width is 0, outside the limit of 1 to 8192"),
        ("width 5", "width -5", r#"line 3: the width is "-5", not a whole number"#),
        ("width 5", "height 5", "line 3: the height is given twice"),
        ("width 5\n", "", "line 3: the header ends without a width"),
        ("octile", "hex", r#"line 1: the type is "hex"; only octile is read"#),
        ("map\n", "", "line 4: expected type, height, width or map"),
        (GRID, "", r#"line 1: the file ends before the line "map""#),
    ];
    for (right, wrong, expected) in cases {
        let error = grid(GRID.replace(right, wrong)).unwrap_err();
        assert!(error.starts_with(expected), "{wrong:?}: {error}");
    }
    assert_eq!(grid(b"type octile\n\xff").unwrap_err(), "line 2: this is not UTF-8 or UTF-16 text");
}

#[test]
fn a_grid_past_a_limit_is_refused_unread() {
    let refusal = |header: &str| {
        with_file("vast.map", header, |path| {
            std::fs::File::options().write(true).open(path).unwrap().set_len(200 << 20).unwrap();
            import_movingai(path).unwrap_err().cause
        })
    };
    assert_eq!(refusal("height 14000\n"), "line 1: the height is 14000, outside the limit of 1 to 8192");
    assert_eq!(refusal(GRID), "it is past the limit of 160 MiB");
}

#[test]
fn a_wrong_scenario_is_refused_with_its_line() {
    let cases = [
        ("0 maps/yard.map 5 3 5 0 0 0 1", "the start 5,0 is off the map of 5 × 3"),
        ("0 maps/yard.map 5 3 0 0 0 3 1", "the goal 0,3 is off the map of 5 × 3"),
        ("0 maps/yard.map 5 3 0 -1 0 0 1", r#"the start's y is "-1", not a whole number"#),
        ("0 maps/yard.map 5 3 0 0 1.5 0 1", r#"the goal's x is "1.5", not a whole number"#),
        ("0 maps/yard.map 5 3 0 0 1 0 NaN", r#"the length is "NaN", not a number"#),
        ("one maps/yard.map 5 3 0 0 1 0 1", r#"the bucket is "one", not a whole number"#),
        ("0 maps/yard.map 5 3 0 0 1 0", "expected 9 fields"),
        ("0 maps/yard.map 10 6 0 0 1 0 1", "this problem is for 10 × 6 pathing cells, but the map has 6 × 4"),
        ("0 maps/yard.map 4 3 0 0 1 0 1", "this problem is for 4 × 3 pathing cells"),
        ("0 maps/lawn.map 5 3 0 0 1 0 1", r#"this problem is on "maps/lawn.map", but the first is on"#),
    ];
    for (line, expected) in cases {
        for first in ["version 1", ""] {
            let error = scenario(SCENARIO.replace("version 1", first) + line).unwrap_err();
            assert!(error.starts_with(&format!("line 4: {expected}")), "{line}: {error}");
        }
    }
    assert_eq!(scenario("version 2").unwrap_err(), r#"line 1: the version is "2"; only 0 and 1 are read"#);
    assert_eq!(scenario("\n").unwrap_err(), "line 1: the file is empty");
    assert_eq!(scenario("version 1\n"), Ok(Vec::new()));
}

use tiff::encoder::colortype::{Gray16, Gray32Float, Gray64Float, GrayI16};

use super::samples::{ASCII_GRID, geotiff, hills};
use super::{height, heights, imported, plainly, says, worst_difference};
use crate::random::for_seeds;

#[test]
fn an_ascii_grid_keeps_its_metres_and_its_gap_is_filled() {
    let grid = plainly("a.asc", ASCII_GRID).unwrap();
    assert_eq!(heights(&grid.map)[..6], [5.0, 6.5, 7.0, 8.0, 9.0, 10.125]);
    assert!(says(&grid.notes, "1 of its 12 samples had no data") && says(&grid.notes, "stands for 30 m"));
    assert!(says(&grid.notes, "too steep to walk on; --height-range 0,1 makes"));
    let scaled =
        imported("a.asc", ASCII_GRID, |options| options.heightmap.height_range = Some([0.0, 22.0])).unwrap();
    assert_eq!([[0, 0], [2, 0], [3, 2]].map(|at| height(&scaled.map, at)), [0.0, 4.0, 22.0]);
}

#[test]
fn an_ascii_grid_is_the_same_however_it_is_saved() {
    let expected = plainly("a.asc", ASCII_GRID).unwrap().map;
    let texts = [
        ASCII_GRID.replace('\n', "\r\n") + "\u{1a}",
        ASCII_GRID.replace('\n', "\r"),
        format!("\u{feff}{ASCII_GRID}"),
        ASCII_GRID.replace(' ', "\t"),
        ASCII_GRID.to_uppercase(),
        ASCII_GRID.replace('\n', "  \n\n "),
        ASCII_GRID.replace('.', ","),
        ASCII_GRID.replace("8\n9 ", "8 9\n").replace("ncols 4", "ncols 4.0").trim_end().into(),
        ASCII_GRID.replace("NODATA_value -1\n", "").replace("-1 11", "-9999 1.1e1"),
        ASCII_GRID.replace("-1", "nan").replace("llcorner", "llcenter"),
        ASCII_GRID.replace("ncols 4\nnrows 3", "nrows 3\nncols 4"),
    ];
    let utf16 = format!("\u{feff}{ASCII_GRID}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        for name in ["a.ASC", "a.txt", "a.png"] {
            assert_eq!(
                plainly(name, &file).map(|grid| grid.map),
                Ok(expected.clone()),
                "{}",
                file.escape_ascii()
            );
        }
    }
}

#[test]
fn a_damaged_ascii_grid_names_the_line() {
    for (right, wrong, expected) in [
        ("11 12", "11 twelve", r#"line 8: "twelve" is not a number"#),
        ("11 12", "11", "line 8: this row has 3 heights, but ncols is 4"),
        ("11 12", "11 12 12", "line 8: this row has 5 heights, but ncols is 4"),
        ("13 14 15 16\n", "", "line 8: the file ends after 8 of its 4 × 3 heights"),
        ("16\n", "16\n1 2 3 4\n", "line 10: there are more than 4 × 3 heights"),
        ("nrows 3\n", "", "line 6: the header ends without nrows"),
        ("nrows 3", "nrows -3", r#"line 2: nrows is "-3", not a whole number"#),
        ("nrows 3", "ncols 3", "line 2: ncols is given twice"),
        ("cellsize", "sellsize", "line 5: expected a key of an Esri ASCII grid"),
        ("15", "16001", "column 2, row 2 is 16001 m high, outside the limit of ±16000 m"),
    ] {
        let error = plainly("a.asc", ASCII_GRID.replace(right, wrong)).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
    let empty = format!("ncols 3\nnrows 3\n{}", "-9999 ".repeat(9));
    assert_eq!(plainly("a.asc", empty).unwrap_err(), "none of its samples has data");
}

#[test]
fn a_geotiff_keeps_its_metres_in_any_kind_of_sample() {
    let metres = [100, 200, 300, 100, 7, 300, 100, 200, 300];
    let expected = [100.0, 200.0, 300.0].repeat(3);
    for file in [
        geotiff::<Gray16>([3, 3], &metres, "7", 9001),
        geotiff::<GrayI16>([3, 3], &metres.map(|metres| metres as i16), "7", 9001),
        geotiff::<Gray32Float>(
            [3, 3],
            &metres.map(|at| if at == 7 { f32::MIN } else { at.into() }),
            "-3.4e38",
            9001,
        ),
        geotiff::<Gray64Float>(
            [3, 3],
            &metres.map(|at| if at == 7 { f64::NAN } else { f64::from(at) / 0.3048 }),
            "nan",
            9002,
        ),
    ] {
        let land = plainly("a.tif", file).unwrap();
        assert!(worst_difference(&heights(&land.map), &expected) < 0.001);
        assert!(
            says(&land.notes, "--height-range 0,13.3 gives the slopes of the real land"),
            "{:?}",
            land.notes
        );
    }
}

#[test]
fn gaps_of_any_shape_are_filled_without_a_step_or_a_change_to_the_rest() {
    for_seeds(20, |dice| {
        let size = [20 + dice.below(40) as u32, 20 + dice.below(40) as u32];
        let truth: Vec<f32> = hills(size).into_iter().map(|share| 500.0 + 20.0 * share).collect();
        let (center, radius) = ([dice.between(0.0, 20.0), dice.between(0.0, 20.0)], dice.between(1.0, 12.0));
        let mut holed = truth.clone();
        for (index, sample) in (0..).zip(&mut holed) {
            let distance =
                (f64::from(index % size[0]) - center[0]).hypot(f64::from(index / size[0]) - center[1]);
            if distance < radius || dice.chance(0.05) {
                *sample = f32::NAN;
            }
        }
        let filled =
            heights(&plainly("a.tif", geotiff::<Gray32Float>(size, &holed, "nan", 9001)).unwrap().map);
        assert!(
            filled
                .iter()
                .zip(&holed)
                .all(|(filled, own)| own.is_nan() || (filled - f64::from(*own)).abs() < 0.001)
        );
        assert!(filled.iter().all(|height| (500.0..520.0).contains(height)));
        assert!(
            filled
                .chunks(size[0] as usize)
                .flat_map(|row| row.windows(2))
                .all(|pair| (pair[0] - pair[1]).abs() < 2.5)
        );
    });
}

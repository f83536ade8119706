use highground::exchange::{ByteOrder, RawType};

use super::samples::{grey, hills, words};
use super::{height, heights, imported, plainly, says, worst_difference};

fn bytes_of<T, const N: usize>(samples: impl IntoIterator<Item = T>, bytes: fn(T) -> [u8; N]) -> Vec<u8> {
    samples.into_iter().flat_map(bytes).collect()
}

#[test]
fn the_depth_and_byte_order_of_a_square_are_inferred_and_said() {
    for size in [[33, 33], [64, 64]] {
        let expected: Vec<f64> = hills(size).into_iter().map(|share| f64::from(share) * 32.0).collect();
        for (file, names, reading, slack) in [
            (bytes_of(words(size), u16::to_le_bytes), ["a.r16", "a.RAW"], "16-bit samples, little", 0.002),
            (bytes_of(words(size), u16::to_be_bytes), ["a.R16", "a.raw"], "16-bit samples, big", 0.002),
            (bytes_of(hills(size), f32::to_le_bytes), ["a.r32", "a.raw"], "float samples, little", 0.002),
            (bytes_of(hills(size), f32::to_be_bytes), ["a.r32", "a.raw"], "float samples, big", 0.002),
            (grey(size).into_bytes(), ["a.r8", "a.raw"], "8-bit samples;", 0.13),
        ] {
            for name in names {
                let raw = plainly(name, &file).unwrap_or_else(|error| panic!("{reading} as {name}: {error}"));
                assert!(says(&raw.notes, reading), "{reading} as {name}: {:?}", raw.notes);
                assert!(worst_difference(&heights(&raw.map), &expected) < slack, "{reading} as {name}");
            }
        }
    }
}

#[test]
fn an_unclear_shape_names_the_flag_that_settles_it() {
    // The last two have as many samples as a square.
    for size in [[40, 25], [128, 32], [32, 128]] {
        let file = bytes_of(words(size), u16::to_le_bytes);
        let error = plainly("a.r16", &file).map(drop).unwrap_err();
        assert!(error.ends_with("give its shape with --raw-size WxH"), "{error}");
        let shaped = imported("a.bin", &file, |options| options.heightmap.raw_size = Some(size)).unwrap();
        assert_eq!(shaped.map.layout().cells().max, size.map(|side| side as i32 - 1));
    }
    assert_eq!(
        plainly("a.r16", [0; 2000]).unwrap_err(),
        "2000 bytes is not a square of 16-bit samples; give its shape with --raw-size WxH"
    );
    assert!(
        plainly("a.raw", [0; 64])
            .unwrap_err()
            .contains("8 × 8 8-bit samples or 4 × 4 floats; say which with --raw-type")
    );
    let wrong = imported("a.r16", [0; 64], |options| options.heightmap.raw_size = Some([u32::MAX, u32::MAX]));
    assert!(wrong.unwrap_err().ends_with("check --raw-size"));
}

#[test]
fn flags_overrule_what_would_be_inferred() {
    let raw = imported("a.raw", [255, 254].repeat(9), |options| {
        (options.heightmap.raw_type, options.heightmap.byte_order) =
            (Some(RawType::I16), Some(ByteOrder::Big));
    });
    assert_eq!(heights(&raw.unwrap().map), [-2.0; 9]);
}

#[test]
fn an_srtm_tile_is_big_endian_metres_with_voids() {
    let tile = plainly(
        "N46E007.HGT",
        bytes_of([-20, 900, 900, 900, i16::MIN, 900, 900, 900, 4000], i16::to_be_bytes),
    );
    let tile = tile.unwrap();
    assert_eq!([[0, 0], [1, 1], [2, 2]].map(|at| height(&tile.map, at)), [-20.0, 900.0, 4000.0]);
}

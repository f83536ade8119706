//! Files that lie about their size, and files with random damage.

use highground::exchange::ImportOptions;
use image::ImageFormat;

use super::samples::{self, ASCII_GRID, Warcraft, archive, encoded, exr, grey, hills};
use super::{imported, plainly};
use crate::random::Dice;

fn patched(mut file: Vec<u8>, at: usize, bytes: &[u8]) -> Vec<u8> {
    file[at..at + bytes.len()].copy_from_slice(bytes);
    file
}

fn after(file: &[u8], mark: &[u8]) -> usize {
    file.windows(mark.len()).position(|bytes| bytes == mark).unwrap() + mark.len()
}

/// Small files that claim to be so many samples a side.
fn boasts(side: u16) -> Vec<(&'static str, Vec<u8>)> {
    let (picture, long) = (grey([8, 8]), u32::from(side));
    let png = patched(encoded(&picture, ImageFormat::Png), 16, &long.to_be_bytes().repeat(2));
    let sum = crc32fast::hash(&png[12..29]).to_be_bytes();
    let [jpeg, mut tiff] = [ImageFormat::Jpeg, ImageFormat::Tiff].map(|format| encoded(&picture, format));
    for tag in [[0, 1, 4, 0, 1, 0, 0, 0], [1, 1, 4, 0, 1, 0, 0, 0], [22, 1, 4, 0, 1, 0, 0, 0]] {
        tiff = patched(tiff.clone(), after(&tiff, &tag), &long.to_le_bytes());
    }
    let exr = exr([8, 8], "Y", &hills([8, 8]));
    vec![
        ("a.png", patched(png, 29, &sum)),
        ("a.jpg", patched(jpeg.clone(), after(&jpeg, &[0xff, 0xc0]) + 3, &side.to_be_bytes().repeat(2))),
        ("a.tga", patched(encoded(&picture, ImageFormat::Tga), 12, &side.to_le_bytes().repeat(2))),
        ("a.tif", tiff),
        (
            "a.exr",
            patched(
                exr.clone(),
                after(&exr, b"dataWindow\0box2i\0") + 12,
                &(long - 1).to_le_bytes().repeat(2),
            ),
        ),
        ("a.asc", ASCII_GRID.replace("4\nnrows 3", &format!("{side}\nnrows {side}")).into()),
        ("a.w3e", patched(Warcraft::CLASSIC.files().remove(0).1, 37, &long.to_le_bytes().repeat(2))),
        ("a.map", format!("type octile\nheight {side}\nwidth {side}\nmap\n..\n").into()),
    ]
}

fn assert_is_refused_in_little_memory(name: &str, refusal: impl FnOnce() -> Option<String>) -> String {
    let mut error = None;
    let memory = allocation_counter::measure(|| error = refusal());
    assert!(memory.bytes_max < 32 << 20, "{name} took {} bytes", memory.bytes_max);
    error.unwrap_or_else(|| panic!("{name} was taken"))
}

#[test]
fn a_file_that_claims_an_enormous_size_is_refused_before_the_memory_is_taken() {
    // The second is within the limit for a file that is resampled.
    for (side, size) in [(60_000, None), (16_000, None), (16_000, Some([64, 64]))] {
        for (name, file) in boasts(side) {
            let error = assert_is_refused_in_little_memory(name, || {
                imported(name, &file, |options| options.heightmap.size = size).err()
            });
            assert!(
                ["limit", "cannot hold", "cut short"].iter().any(|word| error.contains(word)),
                "{name}: {error}"
            );
        }
    }
}

#[test]
fn an_archive_that_unpacks_to_an_enormous_size_is_refused() {
    let mut files = Warcraft::CLASSIC.files();
    let many = patched(files[1].1.clone(), 12, &[255; 4]);
    for (doodads, expected) in
        [(vec![0; 33 << 20], "past the limit of 32 MiB"), (many, "claims 4294967295 entries")]
    {
        files[1].1 = doodads;
        let file = archive(&files, false);
        let error = assert_is_refused_in_little_memory(expected, || plainly("a.w3x", &file).err());
        assert!(error.starts_with("war3map.doo") && error.contains(expected), "{error}");
    }
    let tables = patched(Warcraft::CLASSIC.archive(false), 512 + 24, &(1u32 << 30).to_le_bytes().repeat(2));
    assert_is_refused_in_little_memory("tables", || plainly("a.w3x", &tables).err());
}

fn mutate(file: &mut Vec<u8>, dice: &mut Dice) {
    // Headers are near the start, and matter most.
    let reach = if dice.chance(0.5) { file.len() } else { file.len().min(96) };
    let at = dice.below(reach);
    match dice.below(6) {
        0 => file.truncate(at.max(1)),
        1 => file.insert(at, dice.pick(b"09 -.e\n\0\xff")),
        2 => file[at] ^= 1 << dice.below(8),
        3 => file[at] = dice.pick(&[0, 1, 127, 128, 255]),
        4 => file[at..].iter_mut().take(4).for_each(|byte| *byte = 255),
        _ => file[at] = dice.below(256) as u8,
    }
}

#[test]
fn a_damaged_file_is_imported_or_refused_by_name_and_never_panics() {
    let (folder, all, mut dice) = (tempfile::tempdir().unwrap(), samples::all(), Dice::new(9));
    let save = |name, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    all.iter().for_each(|(name, bytes)| save(name, bytes));
    let (mut options, mut refusals) = (ImportOptions::default(), 0);
    for (name, whole) in &all {
        save(name, whole);
        assert_eq!(samples::read(folder.path(), name, &ImportOptions::default()), Ok(()), "{name}");
        for _ in 0..150 {
            let mut file = whole.clone();
            (0..=dice.below(3)).for_each(|_| mutate(&mut file, &mut dice));
            save(name, &file);
            (options.heightmap.size, options.heightmap.smooths_steps) =
                (dice.chance(0.3).then_some([5, 11]), dice.chance(0.3));
            if let Err(error) = samples::read(folder.path(), name, &options) {
                assert!(
                    error.starts_with(folder.path().to_str().unwrap()) && error.lines().count() == 1,
                    "{name}: {error}"
                );
                refusals += 1;
            }
        }
        save(name, whole);
    }
    assert!((1000..4500).contains(&refusals), "{refusals}");
}

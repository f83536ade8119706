//! The largest map's figures of `docs/performance.md`: `cargo bench --bench largest [-- FOLDER]`. The maps are left in
//! the folder, if one is given.

mod trial;
#[allow(dead_code)]
mod workload;

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use highground::edit::Registry;
use highground::edit::generator::Generator;
use highground::map::{Lattice, MapError, Rect, Seed};
use highground::prelude::*;

use crate::workload::follow;

const SMALL: i32 = 256;
/// Which comes to a million on the large map.
const TREES_ON_THE_SMALL: usize = 3907;
const DECOR_ON_THE_SMALL: usize = 800;

fn main() {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if let [_, path] = &words[..] {
        return open_and_save(path.as_ref());
    }
    let temporary = tempfile::tempdir().unwrap();
    let folder = words.first().map_or(temporary.path().into(), PathBuf::from);
    let (small, side) = (small_map(), trial::or(4096, 512));
    let maps = [small.clone(), repeated(&small, side), Map::new(Layout::new(side, side)).unwrap()];
    for (name, map) in ["small", "large", "empty"].into_iter().zip(&maps) {
        let path = folder.join(format!("{name}.rtsmap"));
        let saving = milliseconds(|| map.save(&path).unwrap());
        let (bytes, copy) = (std::fs::read(&path).unwrap(), folder.join("baseline"));
        let writing = milliseconds(|| {
            std::fs::write(&copy, &bytes).and_then(|()| std::fs::File::open(&copy)?.sync_all()).unwrap()
        });
        std::fs::remove_file(copy).unwrap();
        println!("\n{name}: {} objects, {} KiB", map.objects().len(), bytes.len() >> 10);
        println!(
            "  saving with every tile new: {saving:.0} ms; baseline, writing those bytes: {writing:.0} ms"
        );
        // In a process of its own, for its memory, and five times, as the system's page cache makes runs differ.
        let mut opening = Command::new(std::env::current_exe().unwrap());
        opening.arg("open").arg(path);
        (0..5).for_each(|_| assert!(opening.status().unwrap().success()));
    }
    let pathings = [0, 1].map(|size| paths(&maps[size]));
    dabs(&pathings);
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let _result = black_box(work());
    start.elapsed().as_secs_f64() * 1000.0
}

/// Generated highlands, with cliffs, hills, water, paint and grass all over.
fn small_map() -> Map {
    let mut map = Map::new(Layout::new(SMALL as u32, SMALL as u32)).unwrap();
    Generator::new().seed(1).run(&mut map, &ContentPack::builtin()).unwrap();
    for (is_tree, kept) in [(true, TREES_ON_THE_SMALL), (false, DECOR_ON_THE_SMALL)] {
        let is_wanted = |object: &Object| {
            object.prototype().is_some() && matches!(object.kind, ObjectKind::Tree(_)) == is_tree
        };
        let mut ids: Vec<_> =
            map.objects().iter().filter(|(_, at)| is_wanted(at)).map(|(id, _)| id).collect();
        assert!(!is_tree || ids.len() >= kept);
        ids.sort_unstable();
        ids.iter().skip(kept).for_each(|&id| _ = map.remove_object(id));
    }
    map
}

/// The small map over and over, to fill `side` × `side` cells. No two tiles share their memory.
fn repeated(small: &Map, side: u32) -> Map {
    let mut layout = *small.layout();
    (layout.width, layout.height) = (side, side);
    let mut map = Map::new(layout).unwrap();
    for layer in small.layers() {
        let lattice = layer.lattice(&layout);
        let period = Rect::new([0, 0], [SMALL; 2]).finer(lattice.per_cell());
        let values: Vec<_> = period.sites().map(|site| small.get_bits(layer, site).unwrap()).collect();
        let copy = |area: Rect, tile: &mut [u128]| {
            for (site, value) in area.sites::<[i32; 2]>().zip(tile) {
                *value = values[period.index(site.map(|index| index % period.max[0]))];
            }
            Ok::<_, MapError>(())
        };
        map.update_tiles(layer, [layout.sites(lattice)], copy).unwrap();
    }
    for repeat in layout.cells().coarser(SMALL).sites::<[i32; 2]>() {
        let corner = layout.position(Lattice::Vertices, Rect::of(repeat).finer(SMALL).min);
        for (_, object) in small.objects().iter() {
            if repeat == [0, 0] || object.prototype().is_some() {
                let mut copy = object.clone();
                copy.position = (object.position.to_dvec2() + corner).into();
                map.add_object(Seed::new(0), copy).unwrap();
            }
        }
    }
    map
}

fn open_and_save(path: &Path) {
    let reading = milliseconds(|| std::fs::read(path).unwrap());
    let mut opened = None;
    let loading = milliseconds(|| {
        let pathing = Pathing::new(&Map::load(path).unwrap(), ContentPack::builtin());
        black_box((pathing.map().surface().height([99.0, 99.0]), pathing.is_walkable([99.0, 99.0])));
        opened = Some(pathing);
    });
    let mut document = Document::new(opened.unwrap().map().clone());
    let verifying = milliseconds(|| document.map().verify().unwrap());
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim();
    println!(
        "  opening to a first query: {loading:.1} ms, and {verifying:.1} more to verify; at most {peak}"
    );
    println!("  baseline, reading the file: {reading:.1} ms");
    document.apply(&Action::new("cliff.raise").at([99.0, 99.0])).unwrap();
    let copy = path.with_extension("copy");
    println!("  saving after a stroke: {:.0} ms", milliseconds(|| document.map().save(&copy).unwrap()));
    std::fs::remove_file(copy).unwrap();
}

/// Between the two starts of the north-west 256² cells, on either map.
fn paths(map: &Map) -> Pathing {
    let starts: Vec<_> = map.objects().starts().map(|(.., start)| start.position.to_vec2()).collect();
    let (mut pathing, request) =
        (Pathing::new(map, ContentPack::builtin()), PathRequest::new(starts[0], starts[1]));
    let find = |pathing: &Pathing| assert_eq!(pathing.find_path(&request).status, PathStatus::Success);
    let [first, again] = [(); 2].map(|()| milliseconds(|| find(&pathing)));
    let preparing = milliseconds(|| pathing.prepare(0.0, Movement::Ground));
    let mut document = Document::new(map.clone());
    document.apply(&Action::new("tree.place").at(starts[0] + 12.0)).unwrap();
    let after_an_edit = milliseconds(|| {
        pathing.update(document.map());
        find(&pathing);
    });
    println!(
        "\n{}²: the first path {first:.1} ms, again {again:.2}, preparing the rest {preparing:.0}, \
         a path after an edit {after_an_edit:.2}",
        map.layout().width
    );
    pathing
}

/// One dab of radius 16 m with `rotate4` as an undoable step, with its pathing and meshes, anywhere on each map in turn.
fn dabs(pathings: &[Pathing; 2]) {
    let dabs = trial::or(60, 2);
    println!("\nmean ms           256²  4096²  ratio");
    for tool in Registry::default().tools().iter().filter(|tool| tool.gesture.is_brushed()) {
        let mut times = [0.0; 2];
        for (index, size) in (0..dabs).flat_map(|index| [(index, 0), (index, 1)]) {
            let (mut pathing, seed) = (pathings[size].clone(), Seed::new(1).with(index));
            let mut document = Document::new(pathing.map().clone());
            // The same ground on both maps, in any of the large one's repeats. Near an edge it would differ.
            let repeats = pathing.map().layout().width as u64 / SMALL as u64;
            let [x, z] = [0, 1].map(|axis| {
                let repeat = (seed.with(axis + 2).bits() % repeats) as f64;
                (repeat + 0.06 + 0.88 * seed.with(axis).fraction()) * f64::from(2 * SMALL)
            });
            let action = Action::new(tool.id).at([x, z]).radius(16.0).symmetry(Symmetry::Rotate4);
            times[size] += milliseconds(|| {
                document.apply(&action).unwrap();
                follow(&mut pathing, document.map());
            }) / f64::from(dabs);
        }
        println!("{:<16}{:>6.2} {:>6.2} {:>6.2}", tool.id, times[0], times[1], times[1] / times[0]);
    }
}

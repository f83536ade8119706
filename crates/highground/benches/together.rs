//! The figures for working together in `docs/performance.md`: `cargo bench --features net --bench together`.

#[allow(dead_code, reason = "other benchmarks use the rest of it")]
mod workload;

use std::hint::black_box;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use highground::map::{Lattice, Seed};
use highground::net::{Client, ClientOptions, Server, ServerOptions};
use highground::prelude::*;

const CLIENTS: usize = 16;
const STROKES: u64 = 40;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    strokes(folder.path());
    diffs(folder.path());
}

/// Two seconds of a mouse at 60 Hz, along 40 m, with the usual brush and one symmetric copy.
fn stroke(tool: &str, number: u64) -> Action {
    let mut action = Action::new(tool).symmetry(Symmetry::Rotate2).seed(number);
    let [x, z] = [0, 1].map(|axis| Seed::new(number).with_text(tool).with(axis).between(20.0, 200.0));
    action.at = (0..120)
        .map(f64::from)
        .map(|step| Point::new(x + step / 3.0, z + 4.0 * (step / 19.0).sin()))
        .collect();
    if tool == "paint.layer" {
        action.setting("layer", ["dirt", "sand"][number as usize % 2])
    } else {
        action
    }
}

fn strokes(folder: &Path) {
    let path = folder.join("shared.rtsmap");
    workload::edited_map(256).save(&path).unwrap();
    let server = Server::start(&path, "127.0.0.1:0", ServerOptions::default()).unwrap();
    let ((metered, bytes), (sender, wakes)) = (meter(server.address().to_string()), mpsc::channel());
    let join = |number: usize| {
        let (mut options, sender) = (ClientOptions::default(), sender.clone());
        options.wake = Arc::new(move || _ = sender.send(Instant::now()));
        Client::join(&if number < 2 { metered.clone() } else { server.address().to_string() }, options)
            .unwrap()
    };
    let clients = Vec::from_iter((0..=CLIENTS).map(join));
    println!(
        "| stroke | up, KiB | down, KiB | as a patch, KiB | run alone, ms | in 16 maps, ms | worst of 40, ms |"
    );
    println!("|---|---|---|---|---|---|---|");
    for tool in ["height.raise", "cliff.raise", "paint.layer", "tree.place"] {
        let mut rows = Vec::new();
        for number in 0..STROKES {
            std::thread::sleep(Duration::from_millis(100));
            let (mut document, action) = (Document::new(clients[0].map()), stroke(tool, number));
            let alone = time(|| document.apply(&action).unwrap());
            let patch = Patch::between(&clients[0].map(), document.map());
            let (size, _) = (patch.clone().to_bytes().len(), wakes.try_iter().count());
            bytes.iter().for_each(|count| count.store(0, SeqCst));
            let start = Instant::now();
            clients[0].submit(tool, vec![action], patch);
            // Each client wakes its owner once its map has the stroke, and its hash has been checked.
            let last =
                std::iter::from_fn(|| wakes.recv_timeout(Duration::from_millis(150)).ok()).max().unwrap();
            assert!(clients.iter().all(|client| client.confirmed_map() == *document.map()));
            let [up, down] =
                [bytes[0].load(SeqCst), bytes[1].load(SeqCst) / 2].map(|bytes| bytes as f64 / 1024.0);
            rows.push([up, down, size as f64 / 1024.0, alone, (last - start).as_secs_f64() * 1000.0]);
        }
        let sorted = |column: usize| {
            let mut values = Vec::from_iter(rows.iter().map(|row| row[column]));
            values.sort_by(f64::total_cmp);
            values
        };
        let [up, down, patch, alone, all] = [0, 1, 2, 3, 4].map(|column| sorted(column)[rows.len() / 2]);
        let worst = sorted(4)[rows.len() - 1];
        println!("| `{tool}` | {up:.1} | {down:.1} | {patch:.1} | {alone:.1} | {all:.1} | {worst:.1} |");
    }
}

/// An address that leads to the server, and the bytes that have gone to it and come back.
fn meter(server: String) -> (String, Arc<[AtomicUsize; 2]>) {
    let (listener, bytes) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<[AtomicUsize; 2]>::default());
    let result = (listener.local_addr().unwrap().to_string(), bytes.clone());
    std::thread::spawn(move || {
        for client in listener.incoming().map(Result::unwrap) {
            let server = TcpStream::connect(&server).unwrap();
            for (way, ends) in [[&client, &server], [&server, &client]].into_iter().enumerate() {
                let ([mut from, mut to], bytes) = (ends.map(|end| end.try_clone().unwrap()), bytes.clone());
                to.set_nodelay(true).unwrap();
                std::thread::spawn(move || {
                    let mut buffer = vec![0; 1 << 16];
                    while let Ok(count @ 1..) = from.read(&mut buffer) {
                        bytes[way].fetch_add(count, SeqCst);
                        _ = to.write_all(&buffer[..count]);
                    }
                });
            }
        }
    });
    result
}

fn diffs(folder: &Path) {
    let base = workload::edited_map(2048);
    let mut document = Document::new(base.clone());
    for (tool, number) in ["height.raise", "paint.layer", "tree.place"].iter().cycle().zip(0..30) {
        document.apply(&stroke(tool, number)).unwrap();
    }
    let (mut raised, all) = (base.clone(), base.layout().sites(Lattice::Vertices));
    raised.update(&layers::HEIGHT, all, |_, height| height + Fixed::ONE).unwrap();
    let mut turned = Document::new(base.clone());
    turned.apply(&Action::new("map.transform").setting("quarters", 1)).unwrap();
    let paths = ["a.rtsmap", "b.rtsmap"].map(|name| folder.join(name));
    base.save(&paths[0]).unwrap();
    println!(
        "\n| two 2048² maps, {} objects | load, ms | load and verify, ms | diff, ms | places |",
        base.objects().len()
    );
    println!("|---|---|---|---|---|");
    for (name, other) in [
        ("30 strokes apart", document.map()),
        ("every height differs", &raised),
        ("one is turned, so all differs", turned.map()),
    ] {
        other.save(&paths[1]).unwrap();
        let (mut best, mut places) = ([f64::MAX; 3], 0);
        for _ in 0..3 {
            let mut maps = Vec::new();
            let loading = time(|| maps.extend(paths.iter().map(|path| Map::load(path).unwrap())));
            let verifying = time(|| maps.iter().for_each(|map| map.verify().unwrap()));
            let comparing = time(|| places = Patch::between(&maps[0], &maps[1]).differences().len());
            best = [best[0].min(loading), best[1].min(loading + verifying), best[2].min(comparing)];
        }
        println!("| {name} | {:.0} | {:.0} | {:.0} | {places} |", best[0], best[1], best[2]);
    }
}

/// In milliseconds.
fn time<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let _result = black_box(work());
    start.elapsed().as_secs_f64() * 1000.0
}

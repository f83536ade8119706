//! The figures for working together in `docs/performance.md`: `cargo bench --features net --bench together`.

mod trial;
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
const QUIET: Duration = Duration::from_millis(150);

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
    println!(
        "| stroke | up, KiB | down, KiB | as a patch, KiB | run alone, ms | at 16 sockets, ms | in one map, ms | in 16 maps, ms |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for tool in ["height.raise", "cliff.raise", "paint.layer", "tree.place"] {
        let [sockets, one, all] =
            [(0, CLIENTS), (1, 0), (CLIENTS, 0)].map(|(maps, sockets)| session(folder, tool, maps, sockets));
        let middle = |column: usize| format!("{:.1}", one[column][one[column].len() / 2]);
        let [up, down, patch, alone] = [0, 1, 2, 3].map(middle);
        let [sockets, one, all] = [&sockets[4], &one[4], &all[4]]
            .map(|times| format!("{:.1} ({:.0})", times[times.len() / 2], times[times.len() - 1]));
        println!("| `{tool}` | {up} | {down} | {patch} | {alone} | {sockets} | {one} | {all} |");
    }
}

/// One client draws, for others that keep a map and for bare sockets. Each column comes sorted: the bytes up and down,
/// those of the patch, the time of the action alone, and the time until the last of the others has the stroke.
fn session(folder: &Path, tool: &str, maps: usize, sockets: usize) -> [Vec<f64>; 5] {
    let path = folder.join("shared.rtsmap");
    workload::edited_map(256).save(&path).unwrap();
    let server = Server::start(&path, "127.0.0.1:0", ServerOptions::default()).unwrap();
    let (address, (sender, arrivals)) = (server.address().to_string(), mpsc::channel());
    let meters = [(); 2].map(|()| meter(address.clone()));
    let author = Client::join(&meters[0].0, ClientOptions::default()).unwrap();
    let join = |number: usize| {
        let (mut options, sender) = (ClientOptions::default(), sender.clone());
        // It is called once the client's map has the stroke, and its hash has been checked.
        options.wake = Arc::new(move || _ = sender.send(Instant::now()));
        Client::join(if number == 0 { &meters[1].0 } else { &address }, options).unwrap()
    };
    let clients = Vec::from_iter((0..maps).map(join));
    (0..sockets).for_each(|number| listen(&address, number, sender.clone()));
    let mut columns = [const { Vec::new() }; 5];
    for number in 0..trial::or(30, 1) {
        while arrivals.recv_timeout(QUIET).is_ok() {}
        let (mut document, action) = (Document::new(author.map()), stroke(tool, number));
        let alone = time(|| document.apply(&action).unwrap());
        let patch = Patch::between(&author.map(), document.map());
        let (size, counters) = (patch.to_bytes().len(), [&meters[0].1[0], &meters[1].1[1]]);
        counters.iter().for_each(|bytes| bytes.store(0, SeqCst));
        let start = Instant::now();
        author.submit(tool, vec![action], patch);
        let last = arrivals.iter().take(maps + sockets).max().unwrap();
        author.wait_until_confirmed().unwrap();
        assert!(clients.iter().all(|client| client.confirmed_map() == *document.map()));
        let [up, down] = counters.map(|bytes| bytes.load(SeqCst));
        let [up, down, size] = [up, down, size].map(|bytes| bytes as f64 / 1024.0);
        let row = [up, down, size, alone, (last - start).as_secs_f64() * 1000.0];
        columns.iter_mut().zip(row).for_each(|(column, value)| column.push(value));
    }
    columns.iter_mut().for_each(|column| column.sort_by(f64::total_cmp));
    columns
}

/// A client that only notes when each message has come, as if its work were on a machine of its own.
fn listen(address: &str, number: usize, arrivals: mpsc::Sender<Instant>) {
    let (mut socket, _) = tungstenite::connect(format!("ws://{address}")).unwrap();
    let hello = format!(r#"{{"type": "hello", "version": 1, "author": "{number:x}", "replays": true}}"#);
    socket.send(hello.into()).unwrap();
    std::thread::spawn(move || {
        while let Ok(message) = socket.read() {
            _ = message.is_binary().then(|| arrivals.send(Instant::now()));
        }
    });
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
    let base = workload::edited_map(trial::or(2048, 128));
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

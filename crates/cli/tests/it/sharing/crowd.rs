//! Eight clients, each a process, on a line that delays and cuts.

use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use highground::map::Seed;
use highground::prelude::*;

use super::proxy::Line;
use super::{Running, join, marker, wait_until};
use crate::Folder;

const CLIENTS: u32 = 8;
/// Makes this test's program one of the clients: its number, and the address.
const ROLE: &str = "HIGHGROUND_TEST_CLIENT";
const TOOLS: [&str; 7] = [
    "height.raise",
    "height.smooth",
    "cliff.raise",
    "paint.layer",
    "tree.place",
    "tree.erase",
    "water.paint",
];

/// Of each client. `HIGHGROUND_TEST_EDITS` asks for more, up to 1,000.
fn edits() -> u32 {
    std::env::var("HIGHGROUND_TEST_EDITS").map_or(125, |count| count.parse().unwrap())
}

#[test]
fn eight_clients_end_with_the_server_s_bytes() {
    if let Ok(role) = std::env::var(ROLE) {
        let (number, address) = role.split_once(' ').unwrap();
        return be_a_client(number.parse().unwrap(), address);
    }
    let folder = Folder::with_a_map();
    let server = folder.serve(&[]);
    let (line, address) = Line::to(&server.address);
    let start = |number| {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["--exact", "sharing::crowd::eight_clients_end_with_the_server_s_bytes", "--nocapture"]);
        let command = command.current_dir(&folder.0).env(ROLE, format!("{number} {address}"));
        Running(command.stdout(Stdio::null()).spawn().unwrap())
    };
    let mut clients = Vec::from_iter((0..CLIENTS).map(start));
    let mut wait_for_all = |what: &str| {
        wait_until(what, || {
            assert!(
                clients.iter_mut().all(|client| client.0.try_wait().unwrap().is_none_or(|end| end.success()))
            );
            (0..CLIENTS).all(|number| folder.path(&format!("{number}.{what}")).exists())
        });
    };
    wait_for_all("joined");
    line.is_faulty.store(true, SeqCst);
    folder.write("go", "");

    wait_for_all("half");
    drop(server);
    let server = folder.serve(&[]);
    line.server.lock().unwrap().clone_from(&server.address);

    wait_for_all("done");
    let end = folder.run(
        &format!("apply --join {} -", server.address),
        r#"{"tool":"map.info","settings":{"name":"End"}}"#,
    );
    assert!(end.status.success());
    wait_for_all("rtsmap");
    server.stop();
    let read = |name: String| std::fs::read(folder.path(&name)).unwrap();
    assert!((0..CLIENTS).all(|number| read(format!("{number}.rtsmap")) == read("a.rtsmap".into())));
    assert!(line.cuts.load(SeqCst) > 20, "the line was hardly ever cut");
}

fn be_a_client(number: u32, address: &str) {
    let (client, signal) =
        (join(address, &format!("Client {number}")), |what| std::fs::write(format!("{number}.{what}"), ""));
    signal("joined").unwrap();
    wait_until("the start", || Path::new("go").exists());
    // For each step that is done or undone, the marker that it placed.
    let (mut done, mut undone, mut seed, mut made) = (Vec::new(), Vec::new(), Seed::new(number.into()), 0);
    let mut roll = |low, high| {
        seed = seed.with(1);
        seed.between(low, high)
    };
    while made < edits() {
        match roll(0.0, 1.0) {
            ..0.2 if client.undo() => undone.extend(done.pop()),
            ..0.28 if client.redo() => done.extend(undone.pop()),
            ..0.28 => continue,
            kind => {
                let placed = (kind < 0.45).then_some(number * 1000 + made);
                let mut stroke =
                    Action::new(TOOLS[roll(0.0, 7.0) as usize]).radius(roll(2.0, 9.0)).seed(made.into());
                stroke.at = Vec::from_iter((0..2).map(|_| Point::new(roll(0.0, 64.0), roll(0.0, 64.0))));
                if !client.apply(&placed.map_or(stroke, marker)).unwrap().changed {
                    continue;
                }
                done.push(placed);
                undone.clear();
            }
        }
        made += 1;
        if made == edits() / 2 {
            signal("half").unwrap();
        }
        // It runs a few steps ahead of the server, as a quick hand on a slow line does.
        wait_until("the server", || client.unconfirmed() < 6);
        std::thread::sleep(Duration::from_secs_f64(roll(0.0, 0.01)));
    }
    client.wait_until_confirmed().unwrap();
    assert!(client.take_answers().iter().all(|answer| answer.refusal.is_none()));
    signal("done").unwrap();

    wait_until("the end", || client.map().info().name == "End");
    let map = client.map();
    let numbers = map.objects().landmarks().filter_map(|(_, object)| match &object.kind {
        ObjectKind::Marker(marker) => {
            Some(marker.name[1..].parse::<u32>().expect("a marker was placed twice"))
        }
        _ => None,
    });
    let mut own = Vec::from_iter(numbers.filter(|marker| marker / 1000 == number));
    own.sort_unstable();
    assert_eq!(own, Vec::from_iter(done.into_iter().flatten()), "each edit must count exactly once");
    map.save(format!("{number}.rtsmap")).unwrap();
}

//! `highground serve`, as a real process on loopback.

mod crowd;
mod guards;
mod proxy;
mod storage;
mod together;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use highground::net::{Client, ClientOptions};
use highground::prelude::*;
use serde_json::Value;

use crate::Folder;

/// Only reached by a test that is failing, however slow the machine.
const PATIENCE: Duration = Duration::from_secs(180);

fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Dropping it sends SIGKILL.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Served {
    process: Running,
    address: String,
    log: Arc<Mutex<Vec<String>>>,
}

impl Folder {
    /// Of `a.rtsmap`.
    fn serve(&self, flags: &[&str]) -> Served {
        let mut command = Command::new(env!("CARGO_BIN_EXE_highground"));
        command
            .current_dir(&self.0)
            .args(["serve", "a.rtsmap", "--listen", "127.0.0.1:0", "--json"])
            .args(flags);
        let mut process = Running(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        let (log, errors) = (Arc::<Mutex<Vec<String>>>::default(), process.0.stderr.take().unwrap());
        let shared = log.clone();
        std::thread::spawn(move || {
            BufReader::new(errors)
                .lines()
                .map_while(Result::ok)
                .for_each(|line| shared.lock().unwrap().push(line));
        });
        let line = BufReader::new(process.0.stdout.take().unwrap()).lines().next().expect("it did not start");
        let address =
            serde_json::from_str::<Value>(&line.unwrap()).unwrap()["address"].as_str().unwrap().into();
        Served { process, address, log }
    }

    fn served_map(&self) -> Map {
        Map::load(self.path("a.rtsmap")).unwrap()
    }
}

impl Served {
    fn join(&self, name: &str) -> Client {
        join(&self.address, name)
    }

    fn wait_for_line(&self, part: &str) {
        wait_until(part, || self.log.lock().unwrap().iter().any(|line| line.contains(part)));
    }

    /// With SIGTERM.
    fn stop(mut self) {
        assert!(
            Command::new("sh")
                .arg("-c")
                .arg(format!("kill {}", self.process.0.id()))
                .status()
                .unwrap()
                .success()
        );
        assert!(self.process.0.wait().unwrap().success());
    }

    /// The most that it has had, in MiB.
    fn peak_memory(&self) -> usize {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.0.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with("VmHWM")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<usize>().unwrap() >> 10
    }
}

fn join(address: &str, name: &str) -> Client {
    let mut options = ClientOptions::default();
    (options.name, options.timeout) = (name.into(), PATIENCE);
    Client::join(address, options).unwrap()
}

fn confirm(client: &Client, action: &Action) {
    assert!(client.apply(action).unwrap().changed);
    client.wait_until_confirmed().unwrap();
}

fn set_height(at: [f64; 2], radius: f64, height: f64) -> Action {
    Action::new("height.set")
        .at(at)
        .radius(radius)
        .hardness(1.0)
        .strength(1.0)
        .setting("height", height - 4.0)
}

/// Each has a place of its own on the map, so one that is lost or run twice shows in the count.
fn marker(number: u32) -> Action {
    let at = [f64::from(number % 100) * 0.6 + 1.0, f64::from(number / 100) * 0.6 + 1.0];
    Action::new("marker.point").at(at).seed(number.into()).setting("name", format!("m{number}"))
}

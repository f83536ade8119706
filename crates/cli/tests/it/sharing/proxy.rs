//! A bad line between clients and their server.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use highground::map::Seed;

#[derive(Default)]
pub struct Line {
    pub server: Mutex<String>,
    /// Delays bytes at random, and now and then cuts a connection in the middle of them.
    pub is_faulty: AtomicBool,
    /// Toward the server, and from it.
    pub is_held: [AtomicBool; 2],
    pub cuts: AtomicUsize,
    pub bytes_from_server: AtomicUsize,
    streams: Mutex<Vec<TcpStream>>,
}

impl Line {
    /// With the address for clients.
    pub fn to(server: &str) -> (Arc<Self>, String) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let line = Arc::new(Self { server: Mutex::new(server.into()), ..Self::default() });
        let weak = Arc::downgrade(&line);
        thread::spawn(move || {
            for (number, client) in (0..).zip(listener.incoming().map_while(Result::ok)) {
                let Some(line) = weak.upgrade() else { return };
                let Ok(server) = TcpStream::connect(&*line.server.lock().unwrap()) else { continue };
                for (way, [from, to]) in [[&client, &server], [&server, &client]].into_iter().enumerate() {
                    let (line, [from, to]) =
                        (line.clone(), [from, to].map(|stream| stream.try_clone().unwrap()));
                    thread::spawn(move || line.carry(way, from, to, Seed::new(2 * number + way as u64)));
                }
                let mut streams = line.streams.lock().unwrap();
                streams.retain(|stream| stream.peer_addr().is_ok());
                streams.push(client);
            }
        });
        (line, address)
    }

    /// Whatever is held is lost. It stays down until `server` is set again.
    pub fn take_down(&self) {
        self.server.lock().unwrap().clear();
        self.streams.lock().unwrap().drain(..).for_each(|stream| _ = stream.shutdown(Shutdown::Both));
    }

    fn carry(&self, way: usize, mut from: TcpStream, mut to: TcpStream, mut seed: Seed) {
        _ = to.set_nodelay(true);
        let mut buffer = vec![0; 1 << 20];
        while let Ok(mut count @ 1..) = from.read(&mut buffer) {
            while self.is_held[way].load(SeqCst) {
                thread::sleep(Duration::from_millis(2));
            }
            seed = seed.with(1);
            let is_cut = self.is_faulty.load(SeqCst) && seed.fraction() < 0.03;
            if self.is_faulty.load(SeqCst) && seed.with(2).fraction() < 0.2 {
                thread::sleep(Duration::from_secs_f64(seed.with(3).between(0.0, 0.03)));
            }
            if is_cut {
                self.cuts.fetch_add(1, SeqCst);
                // Half the time all gets through, and only the answer is lost.
                count = count.min(seed.with(4).between(0.0, 2.0 * count as f64) as usize);
            }
            self.bytes_from_server.fetch_add(way * count, SeqCst);
            if to.write_all(&buffer[..count]).is_err() || is_cut {
                break;
            }
        }
        [from, to].iter().for_each(|stream| _ = stream.shutdown(Shutdown::Both));
    }
}

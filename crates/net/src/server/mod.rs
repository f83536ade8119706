//! The owner of a shared map. One thread takes connections, one serves each of them, and the keeper runs all edits.

mod admission;
mod connection;
mod edit_log;
mod keeper;
mod room;
mod store;

use std::io::{ErrorKind, Write};
use std::net::SocketAddr;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use highground_edit::{Note, Progress, Registry};
use highground_map::{ContentPack, Map};
use mio::net::TcpListener;

use self::keeper::{Keeper, Submission};
use self::room::{MAX_MEMBERS, Room};
use self::store::Store;
use crate::address::Address;
use crate::protocol::Hex;
use crate::tools::Tools;
use crate::wire::{Bell, REFUSAL_HEADER, Sleeper};
use crate::{NetError, lock, random};

/// Members and strangers together.
const MAX_CONNECTIONS: usize = 3 * MAX_MEMBERS;

/// How a map is served.
#[derive(Clone)]
#[non_exhaustive]
pub struct ServerOptions {
    /// What a client must show to edit: 12 letters or more. Without one, only this machine can join.
    pub token: Option<String>,
    /// What a client can show instead, to watch.
    pub read_only_token: Option<String>,
    /// A client that reads nothing for this long is dropped. The default is 30 s.
    pub timeout: Duration,
    /// The content pack that actions are run with.
    pub pack: Arc<ContentPack>,
    /// The tools that actions can use.
    pub registry: Registry,
    /// Is told, on any thread, who comes and goes and why. Trouble with the map's file is a warning.
    pub report: Arc<dyn Fn(Note) + Send + Sync>,
}

impl Default for ServerOptions {
    fn default() -> Self {
        Self {
            token: None,
            read_only_token: None,
            timeout: Duration::from_secs(30),
            pack: ContentPack::builtin().into(),
            registry: Registry::default(),
            report: Arc::new(drop),
        }
    }
}

/// A token of 128 random bits.
pub fn new_token() -> Result<String, NetError> {
    Ok(format!("{:016x}{:016x}", random()?, random()?))
}

/// What the server's threads share.
struct Hub {
    options: ServerOptions,
    tools: Mutex<Tools>,
    room: Room,
    /// Nothing, to end the keeper's work.
    submissions: SyncSender<Option<Submission>>,
    /// Of whatever edit is running.
    progress: Progress,
}

impl Hub {
    fn tell(&self, news: String) {
        (self.options.report)(Note::status(news));
    }
}

/// Serves a map's file until it is stopped or dropped. An edit is confirmed only once it is on the disk, in a log
/// beside that file.
pub struct Server {
    hub: Arc<Hub>,
    address: SocketAddr,
    bell: Bell,
    threads: Option<Threads>,
}

struct Threads {
    keeper: JoinHandle<Result<Map, NetError>>,
    door: JoinHandle<()>,
}

impl Server {
    /// Listens on an address such as `127.0.0.1:7447`; port 0 is any that is free. Edits that a killed server left in
    /// its log are put into the map first.
    pub fn start(path: impl AsRef<Path>, listen: &str, options: ServerOptions) -> Result<Self, NetError> {
        let address = Address::parse(listen)?;
        let wrong = |cause: String| NetError::at(&address, cause);
        let places = address.resolve().map_err(wrong)?;
        admission::check_setup(&address, &places, &options).map_err(wrong)?;
        let (listener, bound, mut sleeper) = bind(&places).map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => wrong("another program listens on that port".into()),
            ErrorKind::AddrNotAvailable => wrong("that is not an address of this machine".into()),
            _ => wrong(error.to_string()),
        })?;
        let (store, map) = Store::open(path.as_ref(), options.report.clone())?;
        let (submissions, queue) = mpsc::sync_channel(MAX_MEMBERS);
        let hub = Arc::new(Hub {
            tools: Mutex::new(Tools { registry: options.registry.clone(), pack: options.pack.clone() }),
            room: Room::new(Hex(random()?), map.clone()),
            options,
            submissions,
            progress: Progress::default(),
        });
        let (keeper, bell, shared) =
            (Keeper { hub: hub.clone(), store, map }, sleeper.bell.clone(), hub.clone());
        let threads = Threads {
            keeper: thread::spawn(move || keeper.run(&queue)),
            door: thread::spawn(move || take_connections(&shared, &listener, &mut sleeper)),
        };
        Ok(Self { hub, address: bound, bell, threads: Some(threads) })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The content pack for all edits from now on.
    pub fn set_pack(&self, pack: Arc<ContentPack>) {
        lock(&self.hub.tools).pack = pack;
    }

    /// Saves the map, says goodbye to all clients, and returns the map. After an error its edits are still in the log.
    pub fn stop(mut self) -> Result<Map, NetError> {
        self.finish()
    }

    fn finish(&mut self) -> Result<Map, NetError> {
        let failed = || NetError("the server stopped on an internal error".into());
        let Threads { keeper, door } = self.threads.take().ok_or_else(failed)?;
        self.hub.progress.cancel();
        _ = self.hub.submissions.send(None);
        let saved = keeper.join();
        self.hub.room.close();
        self.bell.ring();
        _ = door.join();
        saved.map_err(|_| failed())?
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Whatever could not be saved is in the log.
        _ = self.finish();
    }
}

fn bind(places: &[SocketAddr]) -> std::io::Result<(TcpListener, SocketAddr, Sleeper)> {
    let (listener, sleeper) = (std::net::TcpListener::bind(places)?, Sleeper::new()?);
    listener.set_nonblocking(true)?;
    let (address, mut listener) = (listener.local_addr()?, TcpListener::from_std(listener));
    sleeper.watch(&mut listener)?;
    Ok((listener, address, sleeper))
}

fn take_connections(hub: &Hub, listener: &TcpListener, sleeper: &mut Sleeper) {
    let count = &AtomicUsize::new(0);
    thread::scope(|scope| {
        while !hub.room.is_closed() {
            let Ok((mut stream, from)) = listener.accept() else {
                sleeper.sleep(Duration::from_secs(1));
                continue;
            };
            if count.load(Ordering::Relaxed) >= MAX_CONNECTIONS {
                let reason = format!("the server has {MAX_CONNECTIONS} connections, which is its limit");
                _ = stream.write_all(
                    format!("HTTP/1.1 503 Service Unavailable\r\n{REFUSAL_HEADER}: {reason}\r\n\r\n")
                        .as_bytes(),
                );
                hub.tell(format!("refused {from}: {reason}"));
                continue;
            }
            count.fetch_add(1, Ordering::Relaxed);
            let serve = move || {
                connection::serve(hub, stream, from);
                count.fetch_sub(1, Ordering::Relaxed);
            };
            if thread::Builder::new().spawn_scoped(scope, serve).is_err() {
                count.fetch_sub(1, Ordering::Relaxed);
            }
        }
    });
}

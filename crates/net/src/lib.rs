//! A map that several people edit at once. A [`Server`] owns its file and puts all edits in one order; each [`Client`]
//! has a copy, with its own edits on top until the server has confirmed them. `docs/sharing.md` is the guide.
//!
//! ```
//! use highground_edit::Action;
//! use highground_map::{Layout, Map};
//! use highground_net::{Client, ClientOptions, Server, ServerOptions};
//!
//! let path = std::env::temp_dir().join(format!("shared-{}.rtsmap", std::process::id()));
//! Map::new(Layout::new(64, 64))?.save(&path)?;
//! let server = Server::start(&path, "127.0.0.1:0", ServerOptions::default())?;
//!
//! let client = Client::join(&server.address().to_string(), ClientOptions::default())?;
//! client.apply(&Action::new("cliff.raise").at([30.0, 30.0]).radius(10.0))?;
//! assert_eq!(client.map().surface().height([30.0, 30.0]), Some(6.0));
//!
//! client.wait_until_confirmed()?;
//! server.stop()?;
//! assert_eq!(Map::load(&path)?, client.map());
//! # std::fs::remove_file(path)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod address;
mod client;
mod protocol;
mod server;
mod tls;
mod tools;
mod wire;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use address::DEFAULT_PORT;
pub use client::{Answer, Client, ClientOptions, Status};
pub use protocol::{Cursor, Peer};
pub use server::{Server, ServerOptions, new_token};

/// Why a map cannot be served or joined. The text names the file or the address, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NetError(String);

impl NetError {
    fn at(place: impl std::fmt::Display, cause: impl std::fmt::Display) -> Self {
        Self(format!("{place}: {cause}"))
    }
}

/// One connection's thread that panics must not stop the others.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn random() -> Result<u64, NetError> {
    getrandom::u64().map_err(|error| NetError::at("the system's random numbers", error))
}

//! `highground serve`.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use highground::map::Map;
use highground::net::{DEFAULT_PORT, Server, ServerOptions};
use serde_json::json;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::pack_choice::{PackChoice, note_other_pack};
use crate::report::{Report, say};
use crate::values::token_or_variable;

/// Share a map, for editors and scripts to join; it saves every edit, and runs until Ctrl+C
#[derive(clap::Args)]
#[command(after_help = "Examples:
  highground serve valley.rtsmap
  HIGHGROUND_TOKEN=$(openssl rand -hex 16) highground serve valley.rtsmap --listen 0.0.0.0:7447")]
pub struct Serve {
    /// The map to share
    map: PathBuf,
    /// Where to listen. Any address but loopback needs a token; port 0 is any that is free
    #[arg(long, value_name = "ADDR", default_value_t = format!("127.0.0.1:{DEFAULT_PORT}"))]
    listen: String,
    /// What a client must show to edit, 12 letters or more [default: $HIGHGROUND_TOKEN]
    #[arg(long)]
    token: Option<String>,
    /// What a client can show instead, to watch [default: $HIGHGROUND_READ_ONLY_TOKEN]
    #[arg(long, value_name = "TOKEN")]
    read_only_token: Option<String>,
    /// Drop a client that reads nothing for this many seconds
    #[arg(long, value_name = "S", default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..=3600))]
    timeout: u64,
}

impl Serve {
    /// It prints its address as soon as it listens, and nothing else on standard output.
    pub fn run(self, pack: &PackChoice, as_json: bool) -> anyhow::Result<()> {
        let is_stopped = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            // A second one does not wait for the save, and the log still has every edit.
            signal_hook::flag::register_conditional_shutdown(signal, 1, is_stopped.clone())?;
            signal_hook::flag::register(signal, is_stopped.clone())?;
        }
        let mut options = ServerOptions::default();
        options.token = token_or_variable(self.token, "HIGHGROUND_TOKEN");
        options.read_only_token = token_or_variable(self.read_only_token, "HIGHGROUND_READ_ONLY_TOKEN");
        options.timeout = Duration::from_secs(self.timeout);
        options.pack = pack.load()?.into();
        note_other_pack(&self.map.display().to_string(), &Map::load(&self.map)?, &options.pack);
        options.report = Arc::new(|note| {
            say(format_args!("{}{}", if note.is_warning { "warning: " } else { "" }, note.text))
        });
        let server = Server::start(&self.map, &self.listen, options)?;
        let (map, address) = (self.map.display(), server.address());
        let json = json!({"map": map.to_string(), "address": address.to_string()});
        Report { json, text: format!("serving {map} on {address}") }.print(as_json)?;
        while !is_stopped.load(Ordering::Relaxed) {
            std::thread::sleep(Duration::from_millis(50));
        }
        server.stop()?;
        say(format_args!("stopped; {map} has every edit"));
        Ok(())
    }
}

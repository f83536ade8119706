//! Bash in a folder of its own, with both programs at hand.

use std::fs;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::{Verdict, program, require, stand_ins};

/// Only reached by a block that hangs, however slow the machine.
const PATIENCE: &str = "600s";

pub struct Shell {
    /// Where commands run, and their home.
    folder: TempDir,
    /// The test's own files.
    aside: TempDir,
    port: u16,
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

impl Shell {
    pub fn new() -> Self {
        let [folder, aside] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let shell = Self { folder, aside, port: free_port() };
        stand_ins::install(&shell);
        shell
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn aside(&self, name: &str) -> PathBuf {
        self.aside.path().join(name)
    }

    /// With loopback for every address, and a free port for the usual one.
    pub fn made_local(&self, text: &str) -> String {
        let port = highground::net::DEFAULT_PORT;
        text.replace("0.0.0.0", "127.0.0.1").replace(&format!(":{port}"), &format!(":{}", self.port))
    }

    pub fn run(&self, script: &str) -> Verdict {
        fs::write(self.aside("calls"), "").unwrap();
        fs::write(self.aside("script"), [include_str!("prelude.sh"), &self.made_local(script)].concat())
            .unwrap();
        let (programs, usual) = (program("highground"), std::env::var("PATH").unwrap());
        let programs = programs.parent().unwrap().display();
        // Not a pipe, which a process that is left over would hold open.
        let log = fs::File::create(self.aside("log")).unwrap();
        let mut bash = Command::new("timeout");
        bash.args([PATIENCE, "bash", "-e", "-o", "pipefail"])
            .arg(self.aside("script"))
            .current_dir(self.folder());
        let is_personal =
            |name: &str| ["GIT_", "XDG_", "HIGHGROUND_"].iter().any(|start| name.starts_with(start));
        for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_personal)) {
            bash.env_remove(name);
        }
        let status = bash
            .env_remove("DISPLAY")
            .env("PATH", format!("{}:{programs}:{usual}:/usr/sbin", self.aside("bin").display()))
            .env("HOME", self.folder())
            .env("ASIDE", self.aside.path())
            .env("PORT", self.port.to_string())
            .env("HIGHGROUND_CACHE", env!("CARGO_TARGET_TMPDIR"))
            .envs([("GIT_CONFIG_NOSYSTEM", "1"), ("GIT_ALLOW_PROTOCOL", "file")])
            .stdin(Stdio::null())
            .stdout(log.try_clone().unwrap())
            .stderr(log)
            .status()
            .unwrap();
        let log = fs::read(self.aside("log")).unwrap();
        require(status.success(), format!("{status}, after\n{}", String::from_utf8_lossy(&log)))
    }
}

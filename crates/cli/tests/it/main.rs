//! The `highground` command, run as a user runs it.

mod analysis;
mod checks;
mod commands;
mod compatibility;
mod demos;
mod exchange;
mod generate;
mod help;
mod merging;
mod packs;
mod paths;
mod refusals;
mod scripts;
#[cfg(target_os = "linux")]
mod sharing;
mod sight;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Output;

use serde_json::Value;

/// A folder to run the command in.
struct Folder(tempfile::TempDir);

impl Folder {
    /// With `a.rtsmap`, a flat map of 64 × 64 m.
    fn with_a_map() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.json("new a.rtsmap --size 32x32");
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn files(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let (mut waiting, mut files) = (vec![self.0.path().to_owned()], BTreeMap::new());
        while let Some(path) = waiting.pop() {
            waiting.extend(path.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()));
            files.insert(path.clone(), std::fs::read(path).ok());
        }
        files
    }

    fn run(&self, line: &str, input: &str) -> Output {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_highground"));
        command.current_dir(&self.0).args(line.split(' ')).write_stdin(input).output().unwrap()
    }

    /// Runs a command that must succeed, with `--json`.
    fn json(&self, line: &str) -> Value {
        let output = self.run(&format!("{line} --json"), "");
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Runs a command that must exit with 1, print one error and change no file. Returns that error.
    fn refusal(&self, line: &str) -> String {
        let before = self.files();
        let output = self.run(line, "");
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            (output.status.code(), error.lines().count(), output.stdout.len()),
            (Some(1), 1, 0),
            "{line}: {error}"
        );
        assert!(self.files() == before, "{line} changed a file");
        error.trim_end().strip_prefix("error: ").unwrap().into()
    }
}

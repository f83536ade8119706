//! The graphics adapter. The studio is asked for it, so that this command needs no graphics library.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, thread};

use highground::edit::checks::{Finding, Severity};

const STUDIO: &str = "highground-studio";
/// Far more than an answer or an error takes.
const MOST_BYTES: u64 = 64 << 10;

struct Answer {
    code: Option<i32>,
    output: String,
    errors: String,
}

/// Never an error, since only the studio draws.
pub fn check(timeout: Duration) -> Finding {
    let warning = |message: String| Finding::new(Severity::Warning, "adapter", message);
    let Some(studio) = find_studio() else {
        return warning(format!(
            "There is no {STUDIO} beside this program or on PATH, so the graphics adapter is unknown. \
             Only the editor and screenshots need it; `cargo install --locked --path crates/studio` in the source installs it."
        ));
    };
    let name = studio.display();
    let answer = match ask(&studio, timeout) {
        Ok(Some(answer)) => answer,
        Ok(None) => {
            return warning(format!(
                "{name} named no adapter in {} s. The graphics driver may be stuck; update it, or wait longer with --timeout.",
                timeout.as_secs()
            ));
        }
        Err(error) => return warning(format!("{name} could not be run: {error}. Install it again.")),
    };
    let field = |key: &str| answer.output.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(": "));
    let cause =
        answer.errors.lines().find_map(|line| line.strip_prefix("error: ")).or(answer.errors.lines().last());
    match (answer.code, field("adapter").zip(field("backend"))) {
        (Some(0), Some((adapter, backend))) if field("software") == Some("true") => warning(format!(
            "{adapter} draws in software ({backend}), so the editor will be slow. If there is a GPU, install its driver."
        )),
        (Some(0), Some((adapter, backend))) => {
            Finding::new(Severity::Note, "adapter", format!("{adapter} draws with {backend}."))
        }
        (Some(0 | 2), _) => warning(format!("{name} is of another release. Install both programs together.")),
        _ => {
            let cause: String = cause.unwrap_or("it stopped without a word").chars().take(300).collect();
            warning(format!("{name} cannot draw: {cause}. Install or update the graphics driver."))
        }
    }
}

fn find_studio() -> Option<PathBuf> {
    let beside = env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned()));
    let on_path = env::var_os("PATH").unwrap_or_default();
    // An empty or relative entry would run whatever has that name in the current folder.
    let folders = beside.into_iter().chain(env::split_paths(&on_path)).filter(|folder| folder.is_absolute());
    folders
        .map(|folder| folder.join(format!("{STUDIO}{}", env::consts::EXE_SUFFIX)))
        .find(|file| file.is_file())
}

/// None if it does not answer in time, and then it is stopped.
fn ask(studio: &Path, timeout: Duration) -> io::Result<Option<Answer>> {
    let deadline = Instant::now() + timeout;
    let mut command = Command::new(studio);
    command.arg("--adapter").stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn()?;
    let texts = [child.stdout.take().map(read_aside), child.stderr.take().map(read_aside)];
    while Instant::now() < deadline {
        if let Some(status) = child.try_wait()? {
            let [output, errors] = texts.map(|text| {
                let left = deadline.saturating_duration_since(Instant::now());
                text.and_then(|text| text.recv_timeout(left).ok()).unwrap_or_default()
            });
            return Ok(Some(Answer { code: status.code(), output, errors }));
        }
        thread::sleep(Duration::from_millis(10));
    }
    // It is not waited for: a process that is stuck in a driver may never end.
    let _ = child.kill();
    Ok(None)
}

/// On a thread of its own, so that a full pipe cannot stall the studio, nor an open one this command.
fn read_aside(mut pipe: impl Read + Send + 'static) -> mpsc::Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        let _ = pipe.by_ref().take(MOST_BYTES).read_to_end(&mut bytes);
        let _ = sender.send(String::from_utf8_lossy(&bytes).into_owned());
        let _ = io::copy(&mut pipe, &mut io::sink());
    });
    receiver
}

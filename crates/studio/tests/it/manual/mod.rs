//! Every command and snippet in the project's Markdown pages.

mod flags;
mod inputs;
mod pages;
mod shell;
mod stand_ins;
mod synopses;
mod workspace;

use std::path::{Path, PathBuf};

use self::pages::{Block, Page};
use self::shell::Shell;

/// What is wrong, if anything is.
type Verdict = Result<(), String>;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// `highground` or `highground-studio`.
fn program(name: &str) -> PathBuf {
    let path = Path::new(crate::STUDIO).with_file_name(name);
    assert!(path.exists(), "{} is missing; `cargo build --workspace` makes it", path.display());
    path
}

fn require(holds: bool, fault: impl Into<String>) -> Verdict {
    if holds { Ok(()) } else { Err(fault.into()) }
}

/// Tells all faults at once, since a run takes a while.
fn assert_no_faults(least: usize, verdicts: Vec<(String, Verdict)>) {
    assert!(verdicts.len() >= least, "only {} were found", verdicts.len());
    let faults =
        verdicts.into_iter().filter_map(|(place, verdict)| Some(format!("{place}: {}", verdict.err()?)));
    let faults = Vec::from_iter(faults);
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

/// A page's blocks run in order in one folder, as a reader would run them.
#[test]
fn every_shell_block_runs() {
    let mut verdicts = Vec::new();
    for page in pages::all() {
        let blocks = Vec::from_iter(page.blocks_in("sh"));
        if blocks.is_empty() {
            continue;
        }
        let shell = Shell::new();
        inputs::provide(&shell, &String::from_iter(blocks.iter().map(|block| block.text.as_str())));
        for block in blocks {
            let verdict = shell.run(&block.text).and_then(|()| stand_ins::check_calls(&shell));
            verdicts.push((page.place_of(block), verdict));
        }
    }
    assert_no_faults(25, verdicts);
}

#[test]
fn a_script_joins_through_the_reverse_proxy() {
    let mut verdicts = Vec::new();
    for page in pages::all() {
        for block in page.blocks_in("nginx") {
            let (shell, port) = (Shell::new(), shell::free_port().to_string());
            let settings = shell
                .made_local(&block.text)
                .replace("listen 443", &format!("listen 127.0.0.1:{port}"))
                .replace("/etc/ssl/maps", shell.folder().to_str().unwrap());
            let listening = settings.lines().filter(|line| line.contains("listen"));
            assert!(listening.eq([format!("    listen 127.0.0.1:{port} ssl;")]), "{settings}");
            std::fs::write(shell.folder().join("site.conf"), settings).unwrap();
            let script = format!("proxy_port={port}\n{}", include_str!("proxy.sh"));
            inputs::provide(&shell, &script);
            verdicts.push((page.place_of(block), shell.run(&script)));
        }
    }
    assert_no_faults(1, verdicts);
}

#[test]
fn every_other_block_is_in_a_language_that_is_tested() {
    let mut verdicts = Vec::new();
    for page in pages::all() {
        verdicts.extend(page.blocks.iter().map(|block| (page.place_of(block), is_tested(&page, block))));
    }
    assert_no_faults(40, verdicts);
}

fn is_tested(page: &Page, block: &Block) -> Verdict {
    match block.language.as_str() {
        // The tests above run the first two. The third is for output and diagrams.
        "sh" | "nginx" | "text" => Ok(()),
        "rust" | "rust,no_run" => require(page.is_a_doctest(), "no crate has this page among its doctests"),
        "json" => require(
            Path::new(&page.name).parent() == Some(Path::new("docs")),
            "`every_json_block_of_the_manual_runs` reads only the pages directly in docs",
        ),
        "toml" if block.text.contains("highground = ") => workspace::check_dependencies(&block.text),
        "toml" => {
            let folder = tempfile::tempdir().unwrap();
            std::fs::write(folder.path().join("pack.toml"), &block.text).unwrap();
            highground::prelude::ContentPack::load(folder.path()).map(drop).map_err(|error| error.to_string())
        }
        language => Err(format!("no test handles a block in {language:?}")),
    }
}

#[test]
fn every_command_in_the_text_runs() {
    let pages = pages::all();
    let all = Vec::from_iter(pages.iter().flat_map(Page::commands_in_the_text));
    let mut verdicts = Vec::new();
    for page in &pages {
        for command in page.commands_in_the_text() {
            verdicts.push((format!("{}: `{command}`", page.name), run_from_the_text(&command, &all)));
        }
    }
    assert_no_faults(55, verdicts);
}

/// Flags that are optional are held against the help.
fn run_from_the_text(command: &str, all: &[String]) -> Verdict {
    let words = Vec::from_iter(command.split_whitespace());
    if words[0].starts_with("highground") {
        flags::check(words[0], &words[1..])?;
    }
    if synopses::is_only_a_name(command, all) {
        return Ok(());
    }
    let (shell, script) = (Shell::new(), synopses::script_for(command));
    inputs::provide(&shell, &script);
    shell.run(&script).and_then(|()| stand_ins::check_calls(&shell))
}

#[test]
fn a_wrong_block_or_command_is_noticed() {
    let shell = Shell::new();
    for wrong in [
        "highground info gone.rtsmap\ntrue",
        "highground serve gone.rtsmap",
        "cargo bench --bench gone",
        "cargo test --features gone",
        "cargo install --path crates/gone",
        "cargo run -p highground-cli -- tools --gone",
        "scripts/gone",
        "scripts/editor --gone",
        "scripts/example gone",
        "sudo apt install ./gone.deb",
    ] {
        assert!(shell.run(wrong).and_then(|()| stand_ins::check_calls(&shell)).is_err(), "{wrong}");
    }
    assert!(!stand_ins::is_really_run("prepare.sh"));
    for wrong in ["gone", "pack gone", "info MAP [--force]", "info UNKNOWN", "path MAP --from X,Z", "info"] {
        assert!(run_from_the_text(&format!("highground {wrong}"), &[]).is_err(), "{wrong}");
    }
    let page =
        Page::parse("a.md".into(), "```\nbare\n```\n1. Then\n   ```python\n   pass\n   ```\n```rust\n```");
    assert_eq!(page.blocks.iter().filter(|block| is_tested(&page, block).is_err()).count(), 3);
}

//! Cargo, the scripts and `sudo`, which would compile or install. Stand-ins note how they are called, and all that
//! a call names must exist. They are really run by the scripts that test, which a test inside Cargo cannot be.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::shell::Shell;
use super::{Verdict, flags, require, root, workspace};

/// A line for each call, with a tab after each word.
const STAND_IN: &str = "#!/bin/sh\n{ printf '%s\\t' \"$0\" \"$@\"; echo; } >>\"$ASIDE/calls\"\n";

pub fn install(shell: &Shell) {
    let is_program =
        |path: &PathBuf| path.is_file() && path.metadata().unwrap().permissions().mode() & 0o111 != 0;
    let entries = ["scripts", ".ci"].into_iter().flat_map(|folder| root().join(folder).read_dir().unwrap());
    let scripts = entries.map(|entry| entry.unwrap().path()).filter(is_program);
    let scripts = scripts.map(|script| shell.folder().join(script.strip_prefix(root()).unwrap()));
    // Another test's child could inherit a file that is open here, which could then not be run. So `install` copies.
    fs::write(shell.aside("stand-in"), STAND_IN).unwrap();
    let original = shell.aside("bin/cargo");
    let mut copy = std::process::Command::new("install");
    assert!(copy.arg("-D").args([&shell.aside("stand-in"), &original]).status().unwrap().success());
    for link in scripts.chain([shell.aside("bin/sudo")]) {
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(&original, link).unwrap();
    }
}

/// Those of the last block that ran.
pub fn check_calls(shell: &Shell) -> Verdict {
    fs::read_to_string(shell.aside("calls")).unwrap().lines().try_for_each(|call| {
        let mut words = Vec::from_iter(call.split_terminator('\t'));
        words[0] = Path::new(words[0]).file_name().unwrap().to_str().unwrap();
        check(&words).map_err(|fault| format!("`{}`: {fault}", words.join(" ")))
    })
}

/// Whether it is one of the scripts that test, such as `.ci/run`, or one of those runs it.
pub fn is_really_run(script: &str) -> bool {
    let is_a_test = |name: &str| name.starts_with("try-") || ["check-targets", "fuzz", "run"].contains(&name);
    let scripts = root().join("scripts").read_dir().unwrap().map(Result::unwrap);
    let tests =
        scripts.filter(|entry| entry.file_name().to_str().is_some_and(is_a_test)).map(|entry| entry.path());
    let runs_it = |test: PathBuf| {
        let text = fs::read_to_string(test).unwrap();
        let mut words = text.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
        words.any(|word| word.strip_prefix("scripts/") == Some(script))
    };
    is_a_test(script) || tests.chain([root().join(".ci/run")]).any(runs_it)
}

fn check(words: &[&str]) -> Verdict {
    require(
        ["cargo", "sudo"].contains(&words[0]) || is_really_run(words[0]),
        "no script that tests runs it",
    )?;
    match words {
        ["cargo", rest @ ..] => workspace::check_cargo(rest),
        ["editor", rest @ ..] => flags::check("highground-studio", rest),
        ["example", name, ..] => workspace::check_cargo(&["run", "--example", *name]),
        ["fuzz", target, ..] => {
            let mut crates = root().join("fuzz").read_dir().unwrap().map(|entry| entry.unwrap().path());
            require(
                crates.any(|folder| folder.join(format!("src/bin/{target}.rs")).exists()),
                "no such target",
            )
        }
        ["sudo", "apt", "install", file] => require(
            file.starts_with("./dist/highground_") && file.ends_with(".deb"),
            "that is not the file that scripts/package writes",
        ),
        ["sudo", ..] => Err("no test handles this".into()),
        _ => Ok(()),
    }
}

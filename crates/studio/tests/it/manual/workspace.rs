//! Cargo's commands and manifests in the pages, held against what the workspaces have.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use super::{Verdict, flags, require, root};

/// Nothing is resolved or fetched.
fn packages(manifest: &Path) -> Result<Vec<Value>, String> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version", "1", "--manifest-path"]);
    let output = cargo.arg(manifest).output().unwrap();
    require(output.status.success(), String::from_utf8_lossy(&output.stderr))?;
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    Ok(list(&metadata["packages"]).to_vec())
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// The words after `cargo`.
pub fn check_cargo(words: &[&str]) -> Verdict {
    let (own, passed_on) = words.split_at(words.iter().position(|word| *word == "--").unwrap_or(words.len()));
    let after = |flag: &str| own.windows(2).find(|pair| pair[0] == flag).map(|pair| pair[1]);
    let manifest = match after("--path") {
        Some(folder) => root().join(folder).join("Cargo.toml"),
        None => root().join(after("--manifest-path").unwrap_or("Cargo.toml")),
    };
    let mut packages = packages(&manifest)?;
    let chosen = after("-p").or(after("--package"));
    packages.retain(|package| chosen.is_none_or(|name| package["name"] == name));
    require(!packages.is_empty(), "no such package")?;

    let (command, mut rest) = (own[0], own[1..].iter().copied());
    let commands = ["bench", "build", "check", "clippy", "doc", "fmt", "install", "run", "test"];
    require(commands.contains(&command), "no test handles this command")?;
    while let Some(word) = rest.next() {
        match word {
            "--bench" | "--bin" | "--example" | "--test" => {
                let name = rest.next().unwrap_or_default();
                let mut targets = packages.iter().flat_map(|package| list(&package["targets"]));
                let is_it = |target: &Value| target["name"] == name && target["kind"][0] == word[2..];
                require(targets.any(is_it), format!("there is no {word} {name}"))?;
            }
            "--features" => rest.next().unwrap_or_default().split([',', ' ']).try_for_each(|feature| {
                let has_it = |package: &Value| package["features"][feature].is_array();
                require(packages.iter().any(has_it), format!("there is no feature {feature}"))
            })?,
            "--git" | "--manifest-path" | "--package" | "--path" | "--profile" | "-p" => _ = rest.next(),
            "--all" | "--all-targets" | "--locked" | "--no-deps" | "--open" | "--release" | "--workspace" => {
            }
            _ if word.starts_with('-') => return Err(format!("no test handles the flag {word}")),
            // Elsewhere it picks tests or benchmarks by a part of their names.
            _ if command == "install" => {
                require(packages.iter().any(|package| package["name"] == word), "no such package")?;
            }
            _ => {}
        }
    }
    match (command, chosen, passed_on) {
        ("run", Some("highground-cli"), [_, rest @ ..]) => flags::check("highground", rest),
        ("run", Some("highground-studio"), [_, rest @ ..]) => flags::check("highground-studio", rest),
        _ => Ok(()),
    }
}

/// A part of a game's `Cargo.toml`. Our crates must have its features, and others be the versions that we use.
pub fn check_dependencies(text: &str) -> Verdict {
    let (game, heading) =
        (tempfile::tempdir().unwrap(), if text.starts_with('[') { "" } else { "[dependencies]" });
    let manifest =
        format!("[package]\nname = 'game'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n{heading}\n{text}");
    std::fs::write(game.path().join("Cargo.toml"), manifest).unwrap();
    let (game, ours) = (packages(&game.path().join("Cargo.toml"))?, packages(&root().join("Cargo.toml"))?);
    list(&game[0]["dependencies"]).iter().try_for_each(|wanted| {
        let name = &wanted["name"];
        let Some(package) = ours.iter().find(|package| package["name"] == *name) else {
            let version = wanted["req"].as_str().unwrap();
            let agrees =
                |own: &Value| own["name"] == *name && own["req"].as_str().unwrap().starts_with(version);
            let mut used = ours.iter().flat_map(|package| list(&package["dependencies"]));
            return require(used.any(agrees), format!("we do not use {name} {version}"));
        };
        let folder = Path::new(package["manifest_path"].as_str().unwrap()).parent().unwrap();
        let is_there = |path: &str| Path::new(path).ends_with(folder.strip_prefix(root()).unwrap());
        require(wanted["path"].as_str().is_none_or(is_there), format!("{name} is in another folder"))?;
        let has = |feature: &Value| package["features"][feature.as_str().unwrap()].is_array();
        require(list(&wanted["features"]).iter().all(has), format!("{name} lacks one of those features"))
    })
}

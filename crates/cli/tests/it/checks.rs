//! `check` and `doctor`.

use serde_json::{Value, json};

use crate::Folder;

const STARTS: &str = r#"{"tool":"marker.start","at":[[8,8]],"symmetry":"rotate2"}"#;
const PLATEAU: &str = r#"{"tool":"cliff.raise","at":[[32,32]],"brush":{"radius":12}}"#;
const WALL: &str = r#"{"tool":"pathing.paint","at":[[52,10]],"brush":{"radius":2,"shape":"square"}}"#;

fn edited(lines: &[&str]) -> Folder {
    let folder = Folder::with_a_map();
    assert!(folder.run("apply a.rtsmap -", &lines.join("\n")).status.success());
    folder
}

fn codes(findings: &Value) -> Vec<&str> {
    findings.as_array().unwrap().iter().map(|finding| finding["code"].as_str().unwrap()).collect()
}

#[test]
fn only_an_error_fails_the_check() {
    let output = Folder::with_a_map().run("check a.rtsmap --json", "");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(
        report["findings"],
        json!([{
            "severity": "error",
            "code": "start-missing",
            "message": "The map is for 2 players, but players 1 and 2 have no start.",
            "at": null,
            "fix": null,
        }])
    );
    let warning = &edited(&[STARTS, WALL]).json("check a.rtsmap")["findings"][0];
    assert_eq!((&warning["severity"], &warning["at"]), (&json!("warning"), &json!([52.0, 10.0])));
}

#[test]
fn fix_saves_in_place_or_elsewhere() {
    let folder = edited(&[STARTS, PLATEAU, WALL]);
    let report = folder.json("check a.rtsmap --fix -o b.rtsmap");
    assert_eq!(
        (codes(&report["fixed"]), codes(&report["findings"])),
        (vec!["invisible-wall"], vec!["ground-unreached"])
    );
    assert_eq!(codes(&folder.json("check a.rtsmap")["findings"]), ["ground-unreached", "invisible-wall"]);
    assert!(folder.refusal("check a.rtsmap --fix -o b.rtsmap").contains("--force"));
    assert_eq!(folder.run("check a.rtsmap -o c.rtsmap", "").status.code(), Some(2));

    let text = String::from_utf8(folder.run("check a.rtsmap --fix", "").stdout).unwrap();
    assert!(text.starts_with("fixed invisible-wall at 52,10: Lift the override from 16 m²\n"), "{text}");
    assert!(text.ends_with("a.rtsmap: 1 warning; wrote a.rtsmap\n"), "{text}");
    let files = folder.files();
    assert!(files[&folder.path("a.rtsmap")] == files[&folder.path("b.rtsmap")]);
}

#[test]
fn the_map_remembers_what_is_accepted() {
    let folder = edited(&[STARTS, PLATEAU, WALL]);
    assert_eq!(
        folder.refusal("check a.rtsmap --accept invisible-wall --accept ground-unreached@5,5"),
        r#"a.rtsmap: there is no finding "ground-unreached" within 8 m of 5,5 to accept"#
    );
    folder.json("check a.rtsmap --accept ground-unreached@30,33 --accept invisible-wall");
    let report = folder.json("check a.rtsmap --fix");
    assert_eq!([&report["findings"], &report["fixed"]], [&json!([]); 2]);
    assert_eq!(codes(&report["accepted"]), ["ground-unreached", "invisible-wall"]);

    folder.json("check a.rtsmap --reopen invisible-wall");
    assert_eq!(codes(&folder.json("check a.rtsmap")["findings"]), ["invisible-wall"]);
    assert!(folder.refusal("check a.rtsmap --reopen invisible-wall").contains("accepts no finding"));
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let base = r#"{"tool":"marker.base","at":[[1,30]],"settings":{"name":"\u001b[2J\n"}}"#;
    let text = String::from_utf8(edited(&[STARTS, base]).run("check a.rtsmap", "").stdout).unwrap();
    assert!(text.contains(r#"base "\u{1b}[2J\n""#) && !text.contains('\u{1b}'), "{text}");
}

#[cfg(target_os = "linux")]
mod doctor {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    /// The findings of a copy of the command that has no real studio beside it, and a shell script on its path.
    fn doctor(studio: Option<&str>, arguments: &[&str], settings: &[(&str, &str)]) -> Vec<String> {
        let folder = Folder(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
        std::fs::hard_link(env!("CARGO_BIN_EXE_highground"), folder.path("highground")).unwrap();
        folder.write("file", "");
        if let Some(script) = studio {
            folder.write("bin/highground-studio", format!("#!/bin/sh\n{script}\n"));
            std::fs::set_permissions(folder.path("bin/highground-studio"), PermissionsExt::from_mode(0o755))
                .unwrap();
        }
        let mut command = assert_cmd::Command::new(folder.path("highground"));
        command
            .current_dir(&folder.0)
            .env_clear()
            .env("PATH", folder.path("bin"))
            .env("HIGHGROUND_CACHE", "new/cache");
        let entries = || folder.0.path().read_dir().unwrap().count();
        let before = entries();
        let output =
            command.envs(settings.iter().copied()).args(["doctor", "--json"]).args(arguments).unwrap();
        assert_eq!(entries(), before);
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(codes(&report["findings"]), ["adapter", "display", "folder", "cache"]);
        let line =
            |finding: &Value| ["severity", "message"].map(|key| finding[key].as_str().unwrap()).join(": ");
        report["findings"].as_array().unwrap().iter().map(line).collect()
    }

    const GPU: &str =
        r#"[ "$1" = --adapter ] && printf 'adapter: Pixel 9000\nbackend: Vulkan\nsoftware: false\n'"#;

    #[test]
    fn a_sound_machine_has_only_notes() {
        let findings = doctor(Some(GPU), &[], &[("DISPLAY", "mock")]);
        assert_eq!(findings[0], "note: Pixel 9000 draws with Vulkan.");
        assert!(findings.iter().all(|finding| finding.starts_with("note: ")), "{findings:?}");
    }

    #[test]
    fn each_lack_comes_with_what_to_do() {
        let findings = doctor(None, &[], &[("HIGHGROUND_CACHE", "file/cache")]);
        let remedies =
            [(0, "cargo install"), (1, "on a desktop"), (3, "file is not a folder. Textures will be")];
        for (index, remedy) in remedies {
            assert!(
                findings[index].starts_with("warning: ") && findings[index].contains(remedy),
                "{findings:?}"
            );
        }
    }

    #[test]
    fn a_studio_that_cannot_draw_or_does_not_answer_is_explained() {
        let software = GPU.replace("false", "true");
        let studios = [
            (&*software, "20", "Pixel 9000 draws in software"),
            (
                "echo 'error: no graphics adapter was found' >&2; exit 1",
                "20",
                "cannot draw: no graphics adapter",
            ),
            ("exit 2", "20", "is of another release"),
            ("exec /bin/sleep 60", "1", "named no adapter in 1 s"),
        ];
        for (script, timeout, words) in studios {
            let adapter = &doctor(Some(script), &["--timeout", timeout], &[])[0];
            assert!(adapter.starts_with("warning: ") && adapter.contains(words), "{adapter}");
        }
    }
}

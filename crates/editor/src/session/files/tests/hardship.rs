//! Writes that the system itself refuses. Each test runs again in a process of its own, under the limit.
#![cfg(target_os = "linux")]

use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::Command;

use super::*;

const IS_LIMITED: &str = "HIGHGROUND_TEST_IS_LIMITED";

/// Says whether this is the run under the limit. If not, that run has passed.
fn is_run_by(shell_line: &str) -> bool {
    if std::env::var_os(IS_LIMITED).is_some() {
        return true;
    }
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{shell_line} \"$@\""), "sh"]).arg(std::env::current_exe().unwrap());
    shell.args(["--exact", std::thread::current().name().unwrap()]).env(IS_LIMITED, "1");
    let output = shell.output().unwrap();
    let [out, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success() && out.contains("1 passed"), "{out}{errors}");
    false
}

#[test]
fn a_disk_that_fills_up_in_the_middle_of_a_write_damages_neither_the_map_nor_the_journal() {
    if !is_run_by("trap '' XFSZ; ulimit -f 64; exec") {
        return;
    }
    let home = Home::new();
    let mut editor = home.open("Valley.rtsmap");
    raise(&mut editor, [20.0, 20.0]);
    let bulk: Vec<u8> =
        (0..100_000u32).flat_map(|n| crc32fast::hash(&n.to_le_bytes()).to_le_bytes()).collect();
    editor.session.edit("Bulk", |map| map.set_custom_section(*b"XTRA", Some(&bulk)));
    assert!(editor.settle().shows("The journal cannot be written"));
    assert!(editor.key("Ctrl+S").shows("Valley.rtsmap: the system allows no file this large"));
    assert_eq!(editor.map().custom_section(*b"XTRA"), Some(&bulk[..]));
    assert_eq!(load(&home.path("Valley.rtsmap")), named("Valley"));
    assert!(files_in(&home.path("")).iter().all(|path| path.extension().is_none_or(|end| end != "tmp")));

    assert!(editor.click("Cancel").key("Ctrl+Z").shows("caught up"));
    let last = raise(&mut editor, [40.0, 40.0]);
    drop(editor);
    assert_eq!(home.start().click("Recover").map(), &last);
}

#[test]
fn a_read_only_folder_gives_a_plain_message_and_loses_nothing() {
    let home = Home::new();
    // Permissions bind root only once it has given up the right to ignore them.
    let is_root = home.path("").metadata().unwrap().uid() == 0;
    if is_root && !is_run_by("exec setpriv --bounding-set=-dac_override --inh-caps=-dac_override") {
        return;
    }
    let mut editor = home.open("Valley.rtsmap");
    let allow = |mode| fs::set_permissions(home.path(""), fs::Permissions::from_mode(mode)).unwrap();
    allow(0o555);
    let ours = raise(&mut editor, [20.0, 20.0]);
    assert!(editor.shows("journals: you have no permission"));
    assert!(editor.key("Ctrl+S").shows("Valley.rtsmap: you have no permission"));
    allow(0o755);
    editor.click("Try again");
    assert_eq!(load(&home.path("Valley.rtsmap")), ours);
}

#[test]
fn a_full_disk_is_called_that() {
    let error = fs::write("/dev/full", "x").unwrap_err();
    assert_eq!(
        crate::session::files::disk::trouble("a.rtsmap".as_ref(), &error),
        "a.rtsmap: the disk is full"
    );
}

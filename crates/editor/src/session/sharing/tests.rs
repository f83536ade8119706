use std::time::{Duration, Instant};

use highground::net::{Server, ServerOptions};
use highground::prelude::*;
use tempfile::TempDir;

use crate::session::Session;
use crate::session::files::journal::Safety;
use crate::testing::{Editor, flat};

const WEST: [f32; 2] = [16.0, 32.0];
const EAST: [f32; 2] = [48.0, 32.0];

impl Editor {
    fn until(&mut self, what: &str, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !is_done(self.settle()) {
            assert!(start.elapsed() < Duration::from_secs(120), "gave up on {what}, with {:?}", self.texts);
            std::thread::sleep(Duration::from_millis(5));
        }
        self
    }

    fn until_levels(&mut self, levels: [u8; 2]) -> &mut Self {
        self.until("the levels", |editor| {
            levels_of(editor.map()) == levels && !editor.session.document.has_unsaved_changes()
        })
    }
}

fn levels_of(map: &Map) -> [u8; 2] {
    [WEST, EAST].map(|at| map.surface().level(at).unwrap().0)
}

fn saved_map() -> (TempDir, std::path::PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rtsmap");
    flat().save(&path).unwrap();
    (folder, path)
}

fn host(path: &std::path::Path) -> (Editor, String) {
    let mut host = Editor::with(Session::new(flat(), Some(path.into())));
    (host.session.settings.sharing.port, host.session.settings.sharing.name) = (0, "Host".into());
    host.choose("cliff.raise").run("share.host").click("Host");
    let invitation = host.session.sharing.as_ref().unwrap().hosting.as_ref().unwrap().invitations.0.clone();
    assert!(host.shows(&invitation));
    host.click("Done");
    (host, invitation)
}

fn guest(invitation: &str, role: &str) -> Editor {
    let mut guest = Editor::on(Map::new(Layout::new(8, 8)).unwrap());
    guest.session.settings.sharing.name = "Guest".into();
    guest.run("share.join").write(invitation).click(role).click("Join").choose("cliff.raise");
    guest
}

#[test]
fn host_and_guest_see_each_other_s_strokes_and_brushes_and_undo_their_own() {
    let (_folder, path) = saved_map();
    let (mut host, invitation) = host(&path);
    let mut guest = guest(&invitation, "Edit");
    host.click_at(WEST);
    guest.until_levels([3, 2]).click_at(EAST).until("the host's name", |guest| guest.shows("  Host"));
    host.until_levels([3, 3])
        .until("the guest", |host| host.shows("  Guest") && host.shows("Hosting · 2 here"));
    assert_eq!(Vec::from_iter(host.session.step_names()).len(), 1);

    host.key("Ctrl+Z");
    guest.until_levels([2, 3]);
    host.key("Ctrl+Y");
    guest.until_levels([3, 3]).click_at(WEST).until_levels([4, 3]);
    host.until_levels([4, 3])
        .key("Ctrl+Z")
        .until("the report", |host| host.shows("left what others have changed since: level"));

    host.run("share.end");
    assert!(host.shows("Still on the map: Guest"));
    host.click("Stop hosting");
    assert_eq!((host.session.path(), host.session.title().contains('*')), (Some(&*path), false));
    assert_eq!((&Map::load(&path).unwrap(), levels_of(host.map())), (host.map(), [4, 3]));
    guest.until("the news", |guest| guest.shows("Offline, as the server has stopped"));
}

#[test]
fn what_others_do_waits_for_the_end_of_one_s_own_stroke() {
    let (_folder, path) = saved_map();
    let (mut host, invitation) = host(&path);
    let mut guest = guest(&invitation, "Edit");
    guest.point_at(EAST).press();
    host.click_at(WEST).until_levels([3, 2]);
    guest.until("the step", |guest| {
        levels_of(&guest.session.sharing.as_ref().unwrap().client.map()) == [3, 2]
    });
    assert!(guest.session.document.is_stroking() && levels_of(guest.map()) == [2, 3]);
    guest.release().until_levels([3, 3]);
    host.until_levels([3, 3]);
}

#[test]
fn a_watcher_changes_nothing_and_a_wrong_address_is_explained() {
    let (_folder, path) = saved_map();
    let (mut host, invitation) = host(&path);
    let mut watcher = guest(&invitation, "Watch");
    assert!(watcher.click_at(EAST).shows(super::WATCHING) && watcher.shows("Watching"));
    host.click_at(WEST);
    watcher.until_levels([3, 2]).run("share.end").click_at(EAST);
    assert_eq!((levels_of(watcher.map()), levels_of(host.settle().map())), ([3, 3], [3, 2]));
    assert!(guest("no address", "Edit").shows("is not an address"));
}

#[test]
fn invitations_for_other_machines_carry_tokens_that_the_settings_never_keep() {
    let (_folder, path) = saved_map();
    let host = super::plan::host(path, "127.0.0.1:0", Some("localhost".into()), Default::default()).unwrap();
    let (editing, watching) = host.hosting.as_ref().unwrap().invitations.clone();
    let (address, _) = editing.split_once('#').unwrap();
    let (maker, watcher) = (guest(&editing, "Edit"), guest(&watching.unwrap(), "Edit"));
    assert!(maker.shows("Shared · ") && watcher.shows("Watching · "));
    assert_eq!(maker.session.remembered().sharing.address, address);
    assert!(guest(address, "Edit").shows("this server needs a token"));
}

#[test]
fn steps_made_offline_are_in_the_journal_and_reach_the_next_server() {
    let (folder, path) = saved_map();
    let server = Server::start(&path, "127.0.0.1:0", ServerOptions::default()).unwrap();
    let address = server.address().to_string();
    let mut guest = guest(&address, "Edit");
    guest.session.move_into(folder.path(), folder.path());
    guest.click_at(WEST).until_levels([3, 2]);
    assert_eq!(guest.session.safety(), Safety::NothingUnsaved);

    server.stop().unwrap();
    guest.until("the loss", |guest| guest.shows("Offline")).click_at(EAST);
    assert!(guest.shows("Offline · 1 step to send") && guest.session.safety() == Safety::Kept);
    let server = Server::start(&path, &address, ServerOptions::default()).unwrap();
    guest.until_levels([3, 3]).key("Ctrl+Z").key("Ctrl+Z").key("Ctrl+Y").until_levels([3, 2]);
    guest.session.sharing.as_ref().unwrap().client.wait_until_confirmed().unwrap();
    assert_eq!(levels_of(&server.stop().unwrap()), [3, 2]);
}

#[test]
fn the_changes_overlay_shows_what_differs_from_the_last_save() {
    let (_folder, path) = saved_map();
    let mut editor = Editor::with(Session::new(flat(), Some(path)));
    let tinted =
        |editor: &Editor| [WEST, EAST].map(|at| editor.session.overlays.tinting.tint.color(at.into())[3] > 0);
    assert!(editor.choose("cliff.raise").key("Shift+C").shows("Nothing has changed since the last save"));
    assert!(editor.click_at(WEST).shows("Level: ") && tinted(&editor) == [true, false]);
    assert_eq!(tinted(editor.key("Ctrl+S").click_at(EAST)), [false, true]);
    assert_eq!(tinted(editor.key("Shift+C")), [false; 2]);
}

//! Two real windows on one map: the editor's, and those of the example game.

use bevy::math::Vec2;
use highground::Demo;
use highground::net::{Client, ClientOptions, Cursor, Server, ServerOptions};
use highground::prelude::*;
use image::RgbImage;

use crate::desktop::{Desktop, Window};

/// How many pixels near a place look different.
fn changed_near(place: Vec2, [before, after]: [&RgbImage; 2]) -> usize {
    let pixels =
        (0..60 * 60).map(|index| (place.x as u32 - 30 + index % 60, place.y as u32 - 30 + index / 60));
    let differs =
        |&(x, y): &(u32, u32)| (0..3).any(|part| before[(x, y)][part].abs_diff(after[(x, y)][part]) > 20);
    pixels.filter(differs).count()
}

fn free_port() -> u16 {
    std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// The maker's pointer ends on a panel, so that only the ground itself can change the other's picture.
fn draw_for(maker: &mut Window, (desktop, viewer): (&Desktop, &mut Window), z: f32) {
    let (place, before) = (viewer.settle().pixel_of([48.0, 4.0, z]), desktop.picture());
    maker.key("2").drag(&[[30.0, 4.0, z], [48.0, 4.0, z], [66.0, 4.0, z]]).send("mousemove 2 300").settle();
    viewer.wait_until("the other's stroke", |viewer| {
        !viewer.shows("Maker") && changed_near(place, [&before, &desktop.picture()]) > 300
    });
}

#[test]
fn two_editors_each_show_the_other_s_stroke_and_name() {
    let folder = tempfile::tempdir().unwrap();
    let (path, port) = (folder.path().join("shared.rtsmap"), free_port());
    Map::new(Layout::new(48, 48)).unwrap().save(&path).unwrap();
    let [one, two] = ["Maker 1", "Maker 2"].map(|name| Desktop::new(960, 540).with_variable("USER", name));

    let mut host = one.start(&[&path]);
    host.click("File").click("Host this map…").click_beside("Port").key("ctrl+a").write(&port.to_string());
    host.key("Return")
        .click("Host")
        .wait_until("the invitation", |host| host.shows(&format!("localhost:{port}")));
    host.click("Done").send("mousemove 2 300").settle();
    let mut guest = two.start(&[]);
    guest.click("Join…").write(&format!("localhost:{port}")).key("Return");
    guest.wait_until("the map", |guest| guest.shows("Shared · 2 here"));
    guest.send("mousemove 2 300").settle();

    draw_for(&mut host, (&two, &mut guest), 26.0);
    draw_for(&mut guest, (&one, &mut host), 70.0);
    guest.point_at([48.0, 4.0, 48.0]);
    host.wait_until("the guest's brush", |host| host.shows("Maker 2"));
    assert!(guest.quit().success());
    host.wait_until("the guest to leave", |host| host.shows("Hosting · 1 here"));
    assert!(host.quit().success());
    let saved = Map::load(&path).unwrap();
    assert_eq!([26.0, 48.0, 70.0].map(|z| saved.surface().level([48.0, z]).unwrap().0), [3, 2, 3]);
}

#[test]
fn a_demo_on_a_server_shows_another_s_brush_and_what_has_changed() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut options) = (folder.path().join("shared.rtsmap"), ClientOptions::default());
    Demo::TwoRivers.map().save(&path).unwrap();
    let server = Server::start(&path, "127.0.0.1:0", ServerOptions::default()).unwrap();
    let (address, desktop) = (server.address().to_string(), Desktop::new(1280, 720));
    let mut window = desktop.start(&[]);
    window.click("Join…").write(&address).key("Return");
    window.wait_until("the map", |window| window.shows("Shared · 1 here"));
    window.key("2").point_at([70.0, 5.0, 60.0]).key("equal equal equal equal").point_at([56.0, 5.0, 84.0]);

    options.name = "Second maker".into();
    let other = Client::join(&address, options).unwrap();
    other.apply(&Action::new("cliff.raise").at([88.0, 56.0]).at([92.0, 72.0]).radius(7.0)).unwrap();
    other.point(Some(Cursor::new([92.0, 72.0], 7.0, "cliff.raise")));
    window.wait_until("the other's brush", |window| window.shows("Second maker"));
    window.key("shift+c").wait_until("the change", |window| window.shows("Level: "));
    window.key("shift+c");
    desktop.photograph_for_the_manual("together");
}

#[test]
fn the_multiplayer_example_sends_its_map_and_a_player_s_edit() {
    let (port, [one, two]) = (free_port().to_string(), [(); 2].map(|()| Desktop::new(1280, 720)));
    let first = format!("Map {:?}", highground::map::ContentHash::new(&Demo::Sandbox.map()));
    let mut host = one.launch_example("multiplayer", &[&"host", &port]);
    let mut player = two.launch_example("multiplayer", &[&"join", &port]);
    player.wait_until("the map", |player| player.title() == first);
    player
        .take_focus()
        .send("mousemove 640 360 click 1")
        .wait_until("the edit", |player| player.title() != first);
    host.wait_until("agreement", |host| {
        host.title() == format!("{}, and 1 of 1 players agree", player.title())
    });
}

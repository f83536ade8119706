//! Two editors on one desktop, and the system's clipboard between them.

use highground::map::Seed;
use highground::map::objects::Marker;
use highground::prelude::*;

use crate::desktop::Desktop;

#[test]
fn what_one_editor_copies_another_pastes() {
    let folder = tempfile::tempdir().unwrap();
    let [from, to] = ["from.rtsmap", "to.rtsmap"].map(|name| folder.path().join(name));
    let (mut map, mut gate) = (Map::new(Layout::new(16, 16)).unwrap(), Marker::default());
    map.save(&to).unwrap();
    gate.name = "Östra porten".into();
    gate.properties.insert("toll".into(), "007".into());
    map.add_object(Seed::new(0), Object::new([8.0, 8.0], ObjectKind::Marker(gate.clone()))).unwrap();
    map.save(&from).unwrap();

    let desktop = Desktop::new(1280, 720);
    let mut first = desktop.start(&[&from]);
    first.key("space").drag(&[[8.0, 4.0, 8.0]]).key("ctrl+c");
    let mut second = desktop.start(&[&to]);
    second.point_at([20.0, 4.0, 24.0]).key("ctrl+v").key("ctrl+s");
    let pasted: Vec<_> = Map::load(&to).unwrap().objects().iter().map(|(_, object)| object.clone()).collect();
    assert_eq!(pasted, [Object::new([20.0, 24.0], ObjectKind::Marker(gate))]);

    // Text goes from a field of one into a field of the other.
    second.key("ctrl+p").write("top-down cam").key("ctrl+a ctrl+c Escape");
    first.focus().key("ctrl+p ctrl+v Return");
    assert_eq!(first.camera().pitch, 90.0);
}

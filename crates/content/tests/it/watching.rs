use highground_content::PackWatch;
use highground_map::ContentPack;

use crate::{Gltf, Pack};

#[test]
fn each_change_to_a_file_in_use_is_told_once() {
    assert!(PackWatch::new(&ContentPack::builtin()).is_none());
    let pack =
        Pack::new("tree.a.model = 'm/a.gltf'\ntileset.b.layer.c.texture = 'c.png'\ndetail.d.card = 'd.png'");
    let mut watch = PackWatch::new(&pack.load()).unwrap();
    let mut write = |name: &str, text: &str| {
        pack.write(name, text);
        let polled = watch.poll().map(|loaded| loaded.map(|pack| pack.id).map_err(|error| error.line));
        assert_eq!(watch.poll(), None, "{name}");
        polled
    };
    assert_eq!(write("m/a.bin", "not in use yet"), None);
    let model = Gltf::textured_square("../skin.png").with_buffer_at(Some("a.bin"));
    for (name, text) in [
        ("m/a.gltf", &*model),
        ("m/a.bin", "1"),
        ("m/a.bin", "2"),
        ("SKIN.png", ""),
        ("c.png", ""),
        ("d.png", ""),
    ] {
        assert_eq!(write(name, text), Some(Ok("test".into())), "{name}");
    }
    assert_eq!(write("pack.toml", "\nid = "), Some(Err(Some(2))));
    assert_eq!(write("pack.toml", "id = 'mended'"), Some(Ok("mended".into())));
    assert_eq!(write("c.png", "no longer in use"), None);
}

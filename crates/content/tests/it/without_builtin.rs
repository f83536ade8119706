//! A build without the feature `builtin-pack`.

use highground_map::pack::TextureSource;

use crate::{Gltf, Pack, png};

#[test]
fn what_is_built_in_is_plain_and_its_problem_names_the_feature() {
    let pack = Pack::new("");
    let (content, library) = (pack.load(), pack.library());
    let grass = &content.tileset("summer").unwrap().layers[0];
    let TextureSource::Builtin(id) = &grass.look.source else { panic!("the grass is not built in") };

    let mean = *library.material(&grass.look, grass.color).color.pixels.last().unwrap();
    assert!(mean.iter().zip(grass.color).all(|(made, asked)| made.abs_diff(asked) <= 4), "{mean:?}");
    assert!(library.model("oak", 0) == library.model("unknown", 0));
    assert!(library.model("oak", 1).near[0].mesh.details[0].color == [1.0, 0.0, 1.0]);
    assert_eq!(
        pack.problems(&library),
        [format!("material {id:?}"), "model \"oak\"".into()]
            .map(|what| format!("pack.toml: the built-in {what} needs the cargo feature `builtin-pack`"))
    );
}

#[test]
fn a_user_s_own_models_and_pictures_load_with_no_problem() {
    let pack = Pack::new("decor.a.model = 'a.glb'\ntileset.own.layer.mud.texture = 'skin.png'");
    pack.write("a.glb", Gltf::textured_square("skin.png").glb());
    pack.write("skin.png", png(4, |_, _| [90, 60, 30, 255]));
    let (content, library) = (pack.load(), pack.library());
    let mud = content.tileset("own").unwrap().layers.last().unwrap();

    assert_eq!(library.material(&mud.look, mud.color).color.pixels[0][..3], [90, 60, 30]);
    assert_eq!(library.model("a", 0).near[0].mesh.indices.len(), 6);
    assert_eq!(library.problems(), []);
}

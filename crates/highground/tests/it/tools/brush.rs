use highground::edit::{BrushImage, Registry};
use highground::glam::DVec2;
use highground::map::{Lattice, Rect, Weights};
use highground::prelude::*;

use super::{heights, places};
use crate::random_actions::png;
use crate::text_maps::{flat, scripted};

#[test]
fn raising_follows_the_falloff_and_a_repeated_point_is_one_more_dab() {
    let map = scripted(
        r#"{"tool":"height.raise","at":[[20,20],[20,20]],"brush":{"radius":8,"strength":1,"hardness":0.5},"settings":{"amount":1}}
           {"tool":"height.raise","at":[50,50],"invert":true}"#,
    );
    assert_eq!(
        heights(&map, [[24.0, 20.0], [26.0, 20.0], [28.0, 20.0], [50.0, 50.0]]),
        [6.0, 5.0, 4.0, 3.75]
    );
}

#[test]
fn dabs_are_spaced_by_distance_and_not_by_points() {
    let stroke = |points: &str| scripted(&format!(r#"{{"tool":"height.raise","at":{points}}}"#));
    assert_eq!(stroke("[[8,20],[40,20]]"), stroke("[[8,20],[8.25,20],[9,20],[30.5,20],[40,20]]"));
}

#[test]
fn a_hard_stroke_selects_all_within_the_radius_of_its_line() {
    for shape in ["circle", "square", "diamond"] {
        let map = scripted(&format!(
            r#"{{"tool":"cliff.set","at":[[11,20],[51,20]],"brush":{{"radius":6,"shape":"{shape}"}},"settings":{{"level":5}}}}"#
        ));
        let row_is =
            |z, level| (6..=25).all(|x| map.get(&layers::LEVEL, Vertex { x, z }) == Some(Level(level)));
        assert!(row_is(13, 5) && row_is(14, 2) && row_is(7, 5) && row_is(6, 2), "{shape}");
    }
}

const FULL: &str = r#""tool":"height.raise","settings":{"amount":1}"#;

#[test]
fn each_falloff_has_its_own_curve() {
    let half_way = |falloff| {
        let brush = format!(r#"{{"radius":16,"strength":1,"hardness":0,"falloff":"{falloff}"}}"#);
        heights(&scripted(&format!(r#"{{{FULL},"at":[20,20],"brush":{brush}}}"#)), [[32.0, 20.0]])[0] - 4.0
    };
    let curves = ["smooth", "linear", "round", "sharp"].map(half_way);
    assert!(
        curves.iter().zip([0.156, 0.25, 0.661, 0.0625]).all(|(found, due)| (found - due).abs() < 0.001),
        "{curves:?}"
    );
}

#[test]
fn a_picture_is_the_brush_in_any_colour_type_and_turns_with_it() {
    let east_is = |on: [u8; 4], off: [u8; 4]| {
        image::RgbaImage::from_fn(8, 8, |x, _| if x >= 4 { on } else { off }.into())
    };
    let white = image::DynamicImage::from(east_is([255; 4], [0, 0, 0, 255]));
    let stencil = east_is([0, 0, 0, 255], [0; 4]);
    for file in [
        png(white.to_luma8()),
        png(white.to_luma16()),
        png(white.to_rgb8()),
        png(east_is([255; 4], [255, 255, 255, 0])),
        png(stencil),
    ] {
        for (rotation, expected) in [(0.0, [5.0, 4.0, 4.0]), (90.0, [5.0, 5.0, 4.0])] {
            let (mut document, mut action) =
                (Document::new(flat(32, 32)), Action::new("height.raise").at([20.0, 20.0]));
            action = action.radius(8.0).strength(1.0).setting("amount", 1);
            (action.brush_image, action.brush.rotation) =
                (Some(BrushImage::decode(&file).unwrap()), rotation);
            document.apply(&action).unwrap();
            assert_eq!(heights(document.map(), [[26.0, 14.0], [14.0, 14.0], [14.0, 26.0]]), expected);
        }
    }
    assert_eq!(BrushImage::decode(b"GIF89a").unwrap_err().to_string(), "it is not a PNG picture");
    assert!(
        BrushImage::decode(&png(image::GrayImage::new(5000, 1))).unwrap_err().to_string().contains("4096")
    );
}

#[test]
fn jitter_and_random_rotation_follow_the_seed_and_stay_within_their_bounds() {
    for (brush, reach) in [
        (r#"{"radius":2,"jitter":4}"#, 10.0),
        (r#"{"radius":8,"shape":"square","random_rotation":90}"#, 11.4),
    ] {
        let dabbed = |seed| {
            scripted(&format!(
                r#"{{"tool":"ground.hole","at":[[32,32],[32,32],[32,32]],"brush":{brush},"seed":{seed}}}"#
            ))
        };
        assert!(dabbed(1) == dabbed(1) && dabbed(1) != dabbed(2), "{brush}");
        let map = dabbed(1);
        map.read(&layers::HOLE, map.layout().cells(), |cell, is_hole| {
            assert!(
                !is_hole
                    || map.layout().position(Lattice::Texels(1), cell).distance(DVec2::splat(32.0)) <= reach
            );
        });
    }
}

#[test]
fn the_noise_brush_is_patchy_and_its_hard_outline_ragged() {
    let map = scripted(&format!(
        r#"{{{FULL},"at":[32,32],"brush":{{"radius":24,"strength":1,"hardness":1,"shape":"noise"}}}}"#
    ));
    let raised: Vec<_> =
        Rect::new([9, 9], [24, 24]).sites().map(|at| map.get(&layers::HEIGHT, at).unwrap()).collect();
    assert!(raised.contains(&Fixed::ZERO) && raised.contains(&Fixed::ONE));
    let map = scripted(r#"{"tool":"cliff.raise","at":[32,32],"brush":{"radius":24,"shape":"noise"}}"#);
    let ring = |radius: f64| {
        (0..36)
            .filter(|&step| {
                map.surface().level((32.0 + DVec2::from_angle(f64::from(step) / 5.7) * radius).as_vec2())
                    == Some(Level(3))
            })
            .count()
    };
    assert!(ring(10.0) == 36 && (4..32).contains(&ring(19.0)) && ring(26.0) == 0);
}

#[test]
fn a_mirrored_stroke_lands_on_the_mirrored_texels_and_not_one_off() {
    let map = scripted(
        r#"{"tool":"paint.layer","at":[10.25,10.25],"brush":{"radius":0.2,"strength":1},"symmetry":"mirror-x"}"#,
    );
    let mut painted = Vec::new();
    map.read(&layers::WEIGHTS, Rect::new([0, 0], [128, 128]), |texel, weights| {
        painted.extend((weights != Weights::default()).then_some([texel.x, texel.z]));
    });
    assert_eq!(painted, [[20, 20], [127 - 20, 20]]);
}

#[test]
fn a_copy_that_falls_off_the_map_is_not_clamped_onto_its_edge() {
    let ground = scripted(r#"{"tool":"map.noise","settings":{"amount":1}}"#);
    let brushed = Registry::default()
        .tools()
        .iter()
        .filter(|tool| !["Map", "Stamps", "Script"].contains(&tool.category))
        .cloned()
        .collect::<Vec<_>>();
    for tool in brushed {
        let results = [Symmetry::None, Symmetry::MirrorX].map(|symmetry| {
            let mut action = Action::new(tool.id).at([50.0, 30.0]).at([54.0, 34.0]).symmetry(symmetry);
            action.symmetry_center = Some(Point::new(4.0, 32.0));
            // Noise is mixed from all copies, so it differs; what counts is where the map changed.
            let mut document = Document::new(ground.clone());
            document.apply(&action).unwrap();
            let patch = Patch::between(&ground, document.map());
            (patch.changed_cells().any(|(_, cells)| cells.min[0] < 4), places(document.map()))
        });
        assert_eq!(results[0], results[1], "{}", tool.id);
    }
}

#[test]
fn spacing_parts_the_dabs_and_rotation_turns_a_square() {
    let dotted = scripted(&format!(
        r#"{{{FULL},"at":[[8,20],[40,20]],"brush":{{"radius":4,"strength":1,"hardness":1,"spacing":4}}}}"#
    ));
    assert_eq!(heights(&dotted, [8.0, 16.0, 24.0, 32.0, 40.0].map(|x| [x, 20.0])), [5.0, 4.0, 5.0, 4.0, 5.0]);
    let square = |rotation: i32| {
        let brush =
            format!(r#"{{"radius":9,"strength":1,"hardness":1,"shape":"square","rotation":{rotation}}}"#);
        heights(
            &scripted(&format!(r#"{{{FULL},"at":[32,32],"brush":{brush}}}"#)),
            [[40.0, 40.0], [44.0, 32.0]],
        )
    };
    assert_eq!([0, 45].map(square), [[5.0, 4.0], [4.0, 5.0]]);
}

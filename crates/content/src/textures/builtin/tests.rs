use std::sync::LazyLock;

use glam::{Vec3, Vec4};
use highground_map::ContentPack;
use highground_map::pack::{Style, TextureSource};
use rayon::prelude::*;

use super::*;
use crate::textures::field::SIDE;

struct Layer {
    tileset: String,
    id: String,
    color: Vec3,
    material: Material,
}

impl Layer {
    /// The colour and height of the mipmap with this side.
    fn mipmap(&self, side: usize) -> Vec<Vec4> {
        let start = (4 * SIDE * SIDE - 4 * side * side) / 3;
        self.material.color.pixels[start..][..side * side]
            .iter()
            .map(|pixel| pixel.map(f32::from).into())
            .collect()
    }

    fn mean(&self) -> Vec4 {
        self.mipmap(SIDE / 4).iter().sum::<Vec4>() * 16.0 / (SIDE * SIDE) as f32
    }
}

static LAYERS: LazyLock<Vec<Layer>> = LazyLock::new(|| {
    let (pack, mut wanted) = (ContentPack::builtin(), Vec::new());
    for tileset in pack.tilesets.iter().filter(|tileset| tileset.style == Style::Blended) {
        let ground = tileset.layers.iter().map(|layer| (&layer.look, layer.color));
        let layers = ground.chain(tileset.cliffs.iter().map(|layer| (&layer.look, layer.color)));
        wanted.extend(layers.map(|(look, color)| (tileset.id.clone(), look.source.clone(), color)));
    }
    assert_eq!(wanted.len(), 3 * 16);
    let make = |(tileset, source, color): (String, TextureSource, [u8; 3])| {
        let TextureSource::Builtin(id) = source else { panic!("{tileset} has a layer of {source:?}") };
        let material = builtin_material(&id).unwrap_or_else(|| panic!("{id} has no material"));
        Layer { tileset, id, color: color.map(f32::from).into(), material }
    };
    wanted.into_par_iter().map(make).collect()
});

#[test]
fn every_built_in_layer_tiles() {
    for layer in LAYERS.iter() {
        let pixels = layer.mipmap(SIDE);
        for (across, along) in [(1, SIDE), (SIDE, 1)] {
            let step_between = |a: usize, b: usize| -> f32 {
                (0..SIDE)
                    .map(|at| pixels[a * across + at * along].distance(pixels[b * across + at * along]))
                    .sum()
            };
            let largest_inside = (1..SIDE).map(|line| step_between(line - 1, line)).fold(0.0, f32::max);
            assert!(step_between(SIDE - 1, 0) <= 1.1 * largest_inside, "{} has a seam", layer.id);
        }
    }
}

#[test]
fn the_layers_of_a_tileset_differ_from_afar() {
    for (number, layer) in LAYERS.iter().enumerate() {
        for other in LAYERS[..number].iter().filter(|other| other.tileset == layer.tileset) {
            let pairs = layer.mipmap(64).into_iter().zip(other.mipmap(64));
            let difference = pairs.map(|(a, b)| (a - b).truncate().length()).sum::<f32>() / (64.0 * 64.0);
            assert!(difference > 20.0, "{} is like {}: {difference}", layer.id, other.id);
        }
    }
}

#[test]
fn heights_use_most_of_their_range_about_the_middle() {
    for layer in LAYERS.iter() {
        let mut heights: Vec<_> =
            layer.material.color.pixels[..SIDE * SIDE].iter().map(|pixel| pixel[3]).collect();
        heights.sort_unstable();
        let [low, high] = [2, 98].map(|percent| heights[heights.len() * percent / 100]);
        assert!(high - low > 150, "{} runs from {low} to {high}", layer.id);
        assert!((layer.mean().w - 128.0).abs() < 16.0, "{} has a mean of {}", layer.id, layer.mean().w);
    }
}

#[test]
fn minimap_colours_are_the_means_of_the_textures() {
    for layer in LAYERS.iter() {
        let mean = layer.mean().truncate();
        assert!(mean.distance(layer.color) < 8.0, "{} has a mean of {mean}", layer.id);
    }
}

#[test]
fn no_quarter_of_a_texture_stands_out() {
    for layer in LAYERS.iter() {
        for quarter in layer.mipmap(2) {
            let excess = (quarter - layer.mean()).truncate().element_sum() / 3.0;
            assert!(excess.abs() < 4.0, "{} has a blotch of {excess}", layer.id);
        }
    }
}

#[test]
fn a_material_is_the_same_every_time() {
    assert!(builtin_material(&LAYERS[0].id).as_ref() == Some(&LAYERS[0].material));
}

#[test]
fn an_unknown_id_has_no_material() {
    for id in ["", "grass", "summer/", "summer/snow", "spring/grass", "summer/grass/"] {
        assert!(builtin_material(id).is_none(), "{id}");
    }
}

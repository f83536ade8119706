//! Where grass grows, and where roads are drawn.

use highground::glam::{Vec2, Vec3Swizzles};
use highground::map::{Lattice, Rect};
use highground::mesh::{ChunkSize, Ribbon, Tuft, ribbons, scatter, stale_chunks};
use highground::prelude::*;

use crate::meshes::chunks;
use crate::styles::showcase;
use crate::text_maps::{flat, scripted};

fn overgrown(mut map: Map, density: u8) -> Map {
    let texels = map.layout().sites(Lattice::Texels(2));
    map.update(&layers::detail("poppy"), texels, |_, _| density).unwrap();
    map
}

fn tufts(map: &Map, size: ChunkSize) -> Vec<Tuft<'_>> {
    let pack = ContentPack::builtin();
    let mut all: Vec<_> =
        size.over(map.layout(), map.layout().cells()).flat_map(|chunk| scatter(map, &pack, chunk)).collect();
    all.sort_by_key(|tuft| (tuft.position.to_array().map(f32::to_bits), tuft.rank.to_bits()));
    all
}

#[test]
fn grass_is_scattered_the_same_way_every_time_in_chunks_of_any_size() {
    let map = showcase();
    let (first, loaded) = (tufts(&map, ChunkSize::Usual), Map::from_bytes(&map.to_bytes()).unwrap());
    assert!(first.len() > 1000);
    assert!(first == tufts(&loaded, ChunkSize::Small) && first == tufts(&showcase(), ChunkSize::Large));
}

#[test]
fn more_density_adds_tufts_and_moves_none() {
    let most = usize::from(ContentPack::builtin().prototypes["poppy"].look.most_per_texel);
    let [thin, full] = [64, 255].map(|density| overgrown(flat(16, 16), density));
    let [thin, full] = [&thin, &full].map(|map| tufts(map, ChunkSize::Usual));
    assert_eq!(full.len(), 32 * 32 * most);
    assert!(thin.len().abs_diff(full.len() / 4) < full.len() / 25);
    assert!(thin.iter().all(|tuft| full.iter().any(|other| other.position == tuft.position)));
}

#[test]
fn no_grass_grows_on_walls_or_roads_or_under_water() {
    let map = overgrown(showcase(), 80);
    let surface = map.surface();
    for tuft in tufts(&map, ChunkSize::Usual) {
        let at = tuft.position.xz();
        assert_eq!((surface.height(at), surface.water(at)), (Some(tuft.position.y), None));
        let around = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|step| surface.height(at + step * 0.5));
        assert!(
            around.into_iter().flatten().all(|height| (height - tuft.position.y).abs() < 1.0),
            "a wall at {at}"
        );
        assert!(tuft.rank > 0.05 || !surface.is_road(at.into()), "a road at {at}");
    }
}

#[test]
fn a_road_is_a_ribbon_of_its_width_and_makes_its_paint_stale() {
    let map = scripted(
        r#"{"tool":"road.draw","at":[[8,20.25],[56,20.25]],"settings":{"width":6,"material":"cobbles","paint":false,"level":false}}"#,
    );
    let across = ribbons(&map, Rect::new([60, 40], [61, 52]), 4);
    for (steps, nearness) in [(0, 1.0), (6, Ribbon::EDGE), (11, 0.0)] {
        assert!((across[steps].nearness - nearness).abs() < 0.07, "{across:?}");
    }
    assert_eq!(across[0].material, "cobbles");
    let stale = stale_chunks(&Map::new(*map.layout()).unwrap(), &map)[&chunks(&map).next().unwrap()];
    assert!(stale.paint && stale.details && !stale.ground);
}

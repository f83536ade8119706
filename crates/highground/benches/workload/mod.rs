//! What the benchmarks share: a map to work on, and what follows an edit.

use std::hint::black_box;

use highground::map::{Lattice, Rect, Seed};
use highground::mesh::{Chunk, Stale, ground_mesh, stale_chunks, water_mesh};
use highground::prelude::*;
use rayon::prelude::*;

/// Twin Fords, repeated to fill `side` × `side` cells, so that every size is edited as densely.
pub fn edited_map(side: u32) -> Map {
    const DEMO_SIDE: i32 = 96;
    let mut layout = Layout::new(DEMO_SIDE as u32, DEMO_SIDE as u32);
    layout.level_height = 2.5.into();
    let mut document = Document::new(Map::new(layout).unwrap());
    Script::parse(include_str!("../../../../demo/twin-fords.jsonl")).unwrap().run(&mut document).unwrap();
    let demo = document.map();

    (layout.width, layout.height) = (side, side);
    let mut map = Map::new(layout).unwrap();
    for layer in demo.layers() {
        let lattice = layer.lattice(&layout);
        let in_demo = |site: [i32; 2]| site.map(|index| index % (DEMO_SIDE * lattice.per_cell()));
        map.update_bits(layer, layout.sites(lattice), |site, _| demo.get_bits(layer, in_demo(site)).unwrap())
            .unwrap();
    }
    for repeat in layout.cells().coarser(DEMO_SIDE).sites::<[i32; 2]>() {
        let corner = layout.position(Lattice::Vertices, Rect::of(repeat).finer(DEMO_SIDE).min);
        for (_, tree) in demo.objects().iter().filter(|(_, object)| object.prototype().is_some()) {
            let mut tree = tree.clone();
            tree.position = (tree.position.to_dvec2() + corner).into();
            if layout.contains(tree.position) {
                map.add_object(Seed::new(0), tree).unwrap();
            }
        }
    }
    map
}

/// Brings the pathing up to date with a map, and builds the plain meshes of the chunks that differ on all cores.
pub fn follow(pathing: &mut Pathing, map: &Map) {
    let stale = stale_chunks(pathing.map(), map);
    let mesh = |(chunk, stale): (Chunk, Stale)| {
        black_box(stale.ground.then(|| ground_mesh(map, chunk)));
        black_box(stale.water.then(|| water_mesh(map, chunk)));
    };
    rayon::join(|| pathing.update(map), || stale.into_par_iter().for_each(mesh));
}

//! Fine height: gentle hills that can be built on, rough tops on crags, and the wear of rain.

use highground_map::{Fixed, Lattice, Map, MapError, Seed, layers};

use super::write;
use crate::Progress;
use crate::field::Field;
use crate::generator::Setting;
use crate::generator::attempt::Failure;
use crate::generator::guide::Guide;
use crate::ground::ease;
use crate::ground::erosion::Erosion;
use crate::noise::Noise;

pub(in crate::generator) fn raise(
    setting: &Setting,
    guide: &Guide,
    map: &mut Map,
    seed: Seed,
) -> Result<(), Failure> {
    let (arena, height) = (&setting.arena, setting.taste.hills);
    let (rolling, rugged) =
        (Noise::rough(seed, 24.0 + 13.0 * height, 3, 0.35), Noise::new(seed.with(0), 15.0, 2));
    let hills = arena.field(|vertex, at| {
        let crag = ease(f64::from(guide.crags[vertex]) / 9.0);
        let peak = if crag > 0.0 { crag * (1.5 + 4.5 * arena.noise(&rugged, at)) } else { 0.0 };
        (1.6 * height * arena.noise(&rolling, at) + peak) * arena.scale
    });
    Ok(add(guide, map, &hills)?)
}

pub(in crate::generator) fn erode(
    setting: &Setting,
    guide: &Guide,
    map: &mut Map,
    seed: Seed,
) -> Result<(), Failure> {
    let arena = &setting.arena;
    let heights = Field::of(map, &layers::HEIGHT, arena.vertices());
    let changes =
        Erosion::default().changes(&heights, map.layout().cell_size, (0.3, seed), &Progress::default())?;
    let motions = arena.grid_motions(Lattice::Vertices);
    let mean = arena.field(|vertex, _| {
        let sum: f32 = motions.iter().map(|motion| changes.nearest(motion.site(vertex))).sum();
        f64::from(sum) / motions.len() as f64
    });
    Ok(add(guide, map, &mean)?)
}

/// It fades out toward yards, and toward water, whose banks must hold it.
fn add(guide: &Guide, map: &mut Map, metres: &Field<f64>) -> Result<(), MapError> {
    let heights = Field::of(map, &layers::HEIGHT, metres.sites);
    let raised = Field::par_from_fn(metres.sites, |vertex| {
        let free = guide.yards[vertex].min(-guide.waters[vertex] - 3.0);
        heights[vertex] + Fixed::from(metres[vertex] * ease(f64::from(free) / 13.0))
    });
    write(map, &layers::HEIGHT, &raised)
}

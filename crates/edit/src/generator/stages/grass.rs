//! Grass and flowers on ground that nobody treads, ferns along woods and reeds along shores.

use highground_map::layers::Value;
use highground_map::{Lattice, Map, MapError, Seed, Texel, layers};

use super::{Rule, paint};
use crate::generator::Setting;
use crate::generator::attempt::Failure;
use crate::generator::guide::Guide;
use crate::ground::at_texel;
use crate::noise::Noise;

pub(in crate::generator) fn sow(
    setting: &Setting,
    guide: &Guide,
    map: &mut Map,
    seed: Seed,
) -> Result<(), Failure> {
    let (arena, palette) = (&setting.arena, &setting.palette);
    let (canopy, wetness) = (guide.surroundings.canopy(arena, map), guide.surroundings.wetness(arena, map));
    let [worn, ..] = paint::trodden(setting, map);
    let untrodden = |vertex: [i32; 2]| ((guide.tracks[vertex] - 2.5).min(worn[vertex]) / 2.0).clamp(0.0, 1.0);
    let open = |vertex: [i32; 2]| 1.0 - 1.5 * canopy[vertex] - 8.0 * wetness[vertex];
    let band = |value: f32, middle: f32| 1.0 - (value - middle).abs() / middle;
    // Where each thrives, the metres between its patches, and how much of the ground those leave bare.
    let plants: [(_, Rule, f64, f64); 4] = [
        (&palette.grasses, &open, 26.0, if palette.is_arid { 0.15 } else { -0.02 }),
        (&palette.flowers, &open, 30.0, 0.3),
        (&palette.ferns, &|vertex| band(canopy[vertex], 0.3), 14.0, -0.05),
        (&palette.reeds, &|vertex| band(wetness[vertex], 0.3), 16.0, 0.02),
    ];
    for (kinds, thrives, size, bare) in plants {
        for id in kinds.all() {
            let noise = Noise::new(seed.with_text(id), size, 2);
            let density = arena.field(|vertex, at| {
                let room = f64::from(thrives(vertex).clamp(0.0, 1.0) * untrodden(vertex));
                let patch =
                    if room > 0.0 { ((arena.noise(&noise, at) - bare) * 4.0).clamp(0.0, 0.7) } else { 0.0 };
                (255.0 * room * patch) as i32
            });
            let per_cell = map.layout().detail_resolution;
            let all = map.layout().sites(Lattice::Texels(per_cell));
            map.update_tiles::<MapError>(layers::detail(id).id(), [all], |texels, values| {
                for (texel, value) in texels.sites::<Texel>().zip(values) {
                    // In steps, which a file packs much tighter and the eye cannot tell.
                    *value = (at_texel(&density, per_cell.into(), texel) as u8 & 0xf0).to_bits();
                }
                Ok(())
            })?;
        }
    }
    Ok(())
}

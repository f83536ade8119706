//! The tileset's own paint, and over it what tells a player where they are: litter, tracks and paving.

use highground_map::layers::Value;
use highground_map::{Lattice, Map, ObjectKind, Seed, Texel, layers};

use super::Rule;
use crate::EditError;
use crate::field::Field;
use crate::generator::Setting;
use crate::generator::attempt::Failure;
use crate::generator::guide::Guide;
use crate::generator::lines::Outside;
use crate::ground::auto_paint::{AutoPaint, Profile};
use crate::ground::{at_texel, ease, rims};
use crate::noise::Noise;

/// A coat's value for a vertex that it covers fully; it covers none at minus that.
const FULL: f64 = 1024.0;

struct Coat {
    layer: usize,
    thickness: f64,
    cover: Field<i32>,
}

pub(in crate::generator) fn cover(
    setting: &Setting,
    guide: &Guide,
    map: &mut Map,
    seed: Seed,
) -> Result<(), Failure> {
    let (before, per_cell) = (map.clone(), map.layout().weight_resolution);
    let (coats, record) = (coats(setting, guide, map, seed), rims::record(map.layout()));
    let base = AutoPaint::new(&Profile::default(), setting.pack.tileset_of(map), seed)?;
    let all = map.layout().sites(Lattice::Texels(per_cell));
    map.update_tiles::<EditError>(layers::WEIGHTS.id(), [all], |texels, values| {
        let mut weights = base.bare_weights(&before, &setting.twins, texels);
        let corners = Lattice::Texels(per_cell).cells_touching(texels).grown(1);
        for coat in &coats {
            if corners.sites().all(|vertex: [i32; 2]| f64::from(coat.cover.nearest(vertex)) <= -FULL) {
                continue;
            }
            for (texel, weights) in texels.sites::<Texel>().zip(&mut weights.values) {
                let cover = ease(0.5 + at_texel(&coat.cover, per_cell.into(), texel) / (2.0 * FULL));
                if cover > 0.0 {
                    *weights = weights.coated(coat.layer, (255.0 * cover * coat.thickness) as u8);
                }
            }
        }
        before.read(&record, texels, |texel, rim| weights[texel] = rim.put_on(weights[texel]));
        values.iter_mut().zip(weights.values).for_each(|(value, weights)| *value = weights.to_bits());
        Ok(())
    })?;
    Ok(())
}

fn coats(setting: &Setting, guide: &Guide, map: &Map, seed: Seed) -> Vec<Coat> {
    let (arena, palette) = (&setting.arena, &setting.palette);
    let [fray, patches] = [(7.0, 2), (38.0, 3)].map(|(size, octaves)| {
        let noise = Noise::new(seed.with(octaves), size, octaves);
        arena.field(|_, at| arena.noise(&noise, at) as f32)
    });
    let (canopy, wetness) = (guide.surroundings.canopy(arena, map), guide.surroundings.wetness(arena, map));
    let levels = Field::of(map, &layers::LEVEL, arena.vertices());
    let [worn, cobbled, flagged] = trodden(setting, map);
    let bareness = if palette.is_arid { 3.0 } else { 0.4 };
    let dry = |vertex: [i32; 2]| 1.0 - 14.0 * wetness[vertex];
    // Each gives a vertex 1 or more for a full coat and -1 or less for none.
    let rules: [(Option<usize>, f64, Rule); 7] = [
        (palette.patches, 0.85, &|vertex| {
            let height = f32::from(levels[vertex].0) - f32::from(setting.floor);
            (7.0 * patches[vertex] + 0.3 - 1.1 * height + 6.0 * canopy[vertex]).min(dry(vertex))
        }),
        (palette.rock, 0.8, &|vertex| {
            (guide.crags[vertex] + 0.5).min(6.0 * patches[vertex] + 3.0 * fray[vertex] + bareness)
        }),
        (palette.litter, 0.85, &|vertex| 5.0 * canopy[vertex] + fray[vertex] - 1.9),
        (palette.soil, 0.9, &|vertex| {
            ((1.75 + 1.3 * fray[vertex] - guide.tracks[vertex]) / 1.1).min(4.0 - 6.0 * wetness[vertex])
        }),
        (palette.soil, 0.85, &|vertex| (4.0 * fray[vertex] - worn[vertex]) / 1.8),
        (palette.cobbles, 1.0, &|vertex| 2.0 * fray[vertex] - cobbled[vertex]),
        (palette.flagstones, 1.0, &|vertex| 2.5 * fray[vertex] - flagged[vertex]),
    ];
    let coat = |(layer, thickness, rule): (Option<usize>, f64, Rule)| {
        let cover = arena.field(|vertex, _| (f64::from(rule(vertex).clamp(-4.0, 4.0)) * FULL) as i32);
        Some(Coat { layer: layer?, thickness, cover })
    };
    rules.into_iter().filter_map(coat).collect()
}

/// How far outside the bare earth, the cobbles and the flagstones each vertex is.
pub(super) fn trodden(setting: &Setting, map: &Map) -> [Field<f32>; 3] {
    let arena = &setting.arena;
    let hall = setting.base.hall[0].to_f64().max(3.0) / arena.scale;
    let mut grounds = [0; 3].map(|_| Outside::new(arena));
    for (_, object) in map.objects().iter().filter(|(_, object)| !matches!(object.kind, ObjectKind::Tree(_)))
    {
        let category =
            object.prototype().and_then(|id| setting.pack.prototype(id)).map(|(_, of)| of.category.as_str());
        let radii = match (&object.kind, category) {
            (ObjectKind::Start(_), _) => [hall + 6.5, hall + 3.8, 0.0],
            (ObjectKind::Marker(marker), _) if marker.kind == "base" => [hall + 4.0, 0.0, hall + 1.2],
            (ObjectKind::Marker(marker), _) if marker.kind == "resource" => {
                [marker.radius.to_f64() + 2.2, 0.0, 0.0]
            }
            (ObjectKind::Marker(marker), _) if marker.kind == "watchtower" => [6.5, 0.0, 4.4],
            (_, Some("ruins")) => [3.0, 0.0, 2.0],
            (_, Some("camps")) => [2.8, 0.0, 0.0],
            _ => continue,
        };
        for (ground, radius) in grounds.iter_mut().zip(radii).filter(|(_, radius)| *radius > 0.0) {
            ground.add_once([arena.place_of(object.position); 2], radius);
        }
    }
    grounds.map(Outside::finish)
}

//! Ground weights that follow from the shape of the land, by rules.
//!
//! Each rule is judged on the vertices, as how far inside or outside its ranges they are. That is interpolated in
//! whole numbers, which gives smooth outlines and mirrored paint on mirrored ground.

use highground_map::pack::{PaintRule, Tileset};
use highground_map::{Fixed, Lattice, Map, Rect, Seed, Site, Texel, Twin, Weights, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::walls::NearestWalls;
use super::{at_texel, corners_around, ease, heights, rims, slope_at};
use crate::EditError;
use crate::field::Field;
use crate::noise::Noise;
use crate::tools::LayerChoice;

/// A range of distances that ends here or beyond has no end.
const ENDLESS: f64 = 64.0;
const FARTHEST_CELLS: f64 = 32.0;
/// A rule's score for a vertex that lies one whole soft edge inside its ranges.
const UNIT: f64 = 1024.0;

/// The settings that the brush and `map.autopaint` share.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Profile {
    /// Each rule paints over those before it. With none, the tileset's own are used.
    #[schemars(length(max = 32))]
    rules: Vec<Rule>,
}

/// One layer, and where it goes: wherever all of its ranges hold.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Rule {
    /// The layer's name in the tileset, or its number.
    #[schemars(extend("x-picks" = "layer"))]
    layer: LayerChoice,
    /// How thickly it is painted.
    #[schemars(range(min = 0, max = 1))]
    weight: f64,
    /// From and to, in degrees.
    #[schemars(inner(range(min = 0, max = 90)))]
    slope: Option<[f64; 2]>,
    /// From and to, in metres.
    #[schemars(inner(range(min = -32000, max = 32000)))]
    height: Option<[f64; 2]>,
    /// From and to, both included.
    level: Option<[u8; 2]>,
    /// From and to, in metres; 64 or more has no end. It sees 32 cells at most.
    #[schemars(inner(range(min = 0)))]
    cliff_distance: Option<[f64; 2]>,
    /// From and to, in metres, as for cliffs. Ground under water is at 0.
    #[schemars(inner(range(min = 0)))]
    water_distance: Option<[f64; 2]>,
    /// Roughly the part of the ground that it covers, in patches.
    #[schemars(range(min = 0, max = 1))]
    noise: f64,
    /// The metres from one patch to the next.
    #[schemars(range(min = 1, max = 4096))]
    noise_size: f64,
}

impl Default for Rule {
    fn default() -> Self {
        Self::from(&PaintRule::everywhere(1))
    }
}

impl From<&PaintRule> for Rule {
    fn from(rule: &PaintRule) -> Self {
        let &PaintRule {
            weight,
            slope,
            height,
            level,
            cliff_distance,
            water_distance,
            noise,
            noise_size,
            ..
        } = rule;
        let layer = LayerChoice::Number(rule.layer.min(15));
        Self { layer, weight, slope, height, level, cliff_distance, water_distance, noise, noise_size }
    }
}

/// The tileset's profile; for one that has none, grass, dirt, rock, sand and snow are found by name.
fn default_rules(tileset: &Tileset) -> Vec<Rule> {
    if !tileset.auto_paint.is_empty() {
        return tileset.auto_paint.iter().map(Rule::from).collect();
    }
    let any = Rule::default;
    let soil: &[&str] = &["dirt", "soil", "earth", "mud"];
    let by_name: [(&[&str], Rule); 7] = [
        (&["grass", "meadow", ""], any()),
        (soil, Rule { noise: 0.14, noise_size: 30.0, weight: 0.55, ..any() }),
        (soil, Rule { slope: Some([19.0, 90.0]), weight: 0.7, ..any() }),
        (soil, Rule { cliff_distance: Some([0.0, 3.0]), noise: 0.5, noise_size: 12.0, weight: 0.7, ..any() }),
        (&["snow"], Rule { height: Some([30.0, 32_000.0]), ..any() }),
        (&["rock", "stone"], Rule { slope: Some([30.0, 90.0]), ..any() }),
        (&["sand", "beach", "gravel"], Rule { water_distance: Some([0.0, 3.5]), ..any() }),
    ];
    let named =
        |word: &&str| tileset.layers.iter().position(|layer| layer.name.to_lowercase().contains(word));
    let found = by_name.into_iter().filter_map(|(words, rule)| {
        Some(Rule { layer: LayerChoice::Number(words.iter().find_map(named)?.min(15) as u8), ..rule })
    });
    found.collect()
}

/// A profile made ready for one tileset.
#[derive(Clone)]
pub(crate) struct AutoPaint {
    rules: Vec<(Rule, usize, Noise)>,
    raggedness: Noise,
}

impl AutoPaint {
    pub(crate) fn new(profile: &Profile, tileset: &Tileset, seed: Seed) -> Result<Self, EditError> {
        let rules = if profile.rules.is_empty() { default_rules(tileset) } else { profile.rules.clone() };
        let ready = rules.into_iter().enumerate().map(|(index, rule)| {
            let (layer, noise) =
                (rule.layer.number(tileset)?, Noise::new(seed.with(index as i64), rule.noise_size, 3));
            Ok((rule, layer, noise))
        });
        Ok(Self {
            rules: ready.collect::<Result<_, EditError>>()?,
            raggedness: Noise::new(seed.with(-1), 7.0, 1),
        })
    }

    /// The weights that the rules give these texels of the map. Cliff edges stay on top.
    pub(crate) fn weights(&self, map: &Map, twins: &[Twin], texels: Rect) -> Field<Weights> {
        let mut weights = self.bare_weights(map, twins, texels);
        map.read(&rims::record(map.layout()), texels, |texel, rim| {
            weights[texel] = rim.put_on(weights[texel])
        });
        weights
    }

    /// Without the cliff edges.
    pub(crate) fn bare_weights(&self, map: &Map, twins: &[Twin], texels: Rect) -> Field<Weights> {
        let (layout, mut weights) = (map.layout(), Field::of(map, &layers::WEIGHTS, texels));
        let (per_cell, texels) = (layout.weight_resolution, weights.sites);
        let land = Land::new(map, corners_around(Lattice::Texels(per_cell), texels), self);
        let noise_at = |noise: &Noise, vertex| noise.symmetric(twins, layout, Lattice::Vertices, vertex);
        let raggedness = Field::from_fn(land.vertices, |vertex: [i32; 2]| noise_at(&self.raggedness, vertex));
        for (rule, layer, noise) in &self.rules {
            let scores = Field::from_fn(land.vertices, |vertex: [i32; 2]| {
                let mut score = (land.score(rule, vertex) + raggedness[vertex]).min(3.0);
                if rule.noise < 1.0 && score > -3.0 {
                    score = score.min((noise_at(noise, vertex) + (rule.noise - 0.5) * 0.7) / 0.12);
                }
                (score.max(-3.0) * UNIT) as i32
            });
            if scores.values.iter().all(|&score| f64::from(score) <= -UNIT) {
                continue;
            }
            for (texel, weights) in texels.sites::<Texel>().zip(&mut weights.values) {
                let cover = ease(0.5 + at_texel(&scores, per_cell.into(), texel) / (2.0 * UNIT));
                if cover > 0.0 {
                    *weights = weights.coated(*layer, (255.0 * cover * rule.weight) as u8);
                }
            }
        }
        weights
    }
}

/// All that rules ask about a rectangle of vertices.
struct Land<'a> {
    map: &'a Map,
    vertices: Rect,
    fine: Field<Fixed>,
    heights: Field<Fixed>,
    walls: (NearestWalls, f64),
    water_distances: Field<f64>,
}

/// The metres, or degrees, over which a rule fades in at each end of a range.
const SOFT_SLOPE: f64 = 4.0;
const SOFT_METRES: f64 = 1.25;

impl<'a> Land<'a> {
    fn new(map: &'a Map, vertices: Rect, paint: &AutoPaint) -> Self {
        let reach = |range: fn(&Rule) -> Option<[f64; 2]>| {
            let ends = paint
                .rules
                .iter()
                .filter_map(|(rule, ..)| range(rule))
                .flatten()
                .filter(|&end| end < ENDLESS);
            let farthest = ends.map(|end| end + 4.0 * SOFT_METRES).fold(0.0, f64::max);
            farthest.min(FARTHEST_CELLS * map.layout().cell_size.to_f64())
        };
        let to_walls = reach(|rule| rule.cliff_distance);
        Self {
            map,
            vertices,
            fine: Field::of(map, &layers::HEIGHT, vertices.grown(1)),
            heights: heights(map, vertices),
            walls: (NearestWalls::new(map, Lattice::Vertices, vertices, to_walls), to_walls),
            water_distances: water_distances(map, vertices, reach(|rule| rule.water_distance)),
        }
    }

    /// How many soft edges a vertex lies inside all ranges of a rule; outside, it is negative.
    fn score(&self, rule: &Rule, vertex: [i32; 2]) -> f64 {
        // An end at the least or most that there can be is no end, or the rule would fade there.
        let inside = |[a, b]: [f64; 2], value: f64, [least, most]: [f64; 2], soft: f64| {
            let above = if a.min(b) > least { value - a.min(b) } else { f64::INFINITY };
            above.min(if a.max(b) < most { a.max(b) - value } else { f64::INFINITY }) / soft
        };
        let distance = |range, value| inside(range, value, [0.0, ENDLESS], SOFT_METRES);
        let (height, endless) = (self.heights[vertex], [f64::MIN, f64::MAX]);
        let level = (height - self.fine[vertex]).raw() / self.map.layout().level_height.raw();
        let to_wall = || self.walls.0.within(self.walls.1, vertex).map_or(f64::MAX, |(distance, _)| distance);
        [
            rule.slope.map(|range| {
                inside(
                    range,
                    slope_at(&self.fine, vertex, self.map.layout().cell_size.to_f64()),
                    [0.0, 90.0],
                    SOFT_SLOPE,
                )
            }),
            rule.height.map(|range| inside(range, height.to_f64(), endless, SOFT_METRES)),
            rule.level.map(|[a, b]| if (a.min(b)..=a.max(b)).contains(&(level as u8)) { 9.0 } else { -9.0 }),
            rule.cliff_distance.map(|range| distance(range, to_wall())),
            rule.water_distance.map(|range| distance(range, self.water_distances[vertex])),
        ]
        .into_iter()
        .flatten()
        .fold(f64::INFINITY, f64::min)
    }
}

/// The metres from each vertex to the nearest that is under water, if that is within `reach`.
fn water_distances(map: &Map, vertices: Rect, reach: f64) -> Field<f64> {
    let cell = map.layout().cell_size.to_f64();
    let (cells, far) = ((reach / cell) as i32, i32::MAX / 2);
    if map.is_untouched(layers::WATER.id(), vertices.grown(cells)) {
        return Field::filled(vertices, f64::MAX);
    }
    let (water, ground) =
        (Field::of(map, &layers::WATER, vertices.grown(cells)), heights(map, vertices.grown(cells)));
    let is_wet = |vertex: [i32; 2]| water[vertex].height().is_some_and(|surface| surface > ground[vertex]);
    // The squares of the distances, along the rows and then down the columns.
    let mut squares = Field::from_fn(water.sites, |vertex| if is_wet(vertex) { 0 } else { far });
    for [x, z] in [[1, 0], [0, 1]] {
        squares = Field::from_fn(water.sites, |vertex: [i32; 2]| {
            let through = |step: i32| Some(squares.get(vertex.offset(x * step, z * step))? + step * step);
            (-cells..=cells).filter_map(through).fold(far, i32::min)
        });
    }
    Field::from_fn(vertices, |vertex: [i32; 2]| {
        if squares[vertex] < far { f64::from(squares[vertex]).sqrt() * cell } else { f64::MAX }
    })
}

//! The `[tileset.ID]` sections.

use super::value::{Fault, Table, Value};
use crate::limits::TRAVEL_COSTS;
use crate::pack::{
    CliffLayer, ContentPack, GroundLayer, LayerLook, PaintRule, Season, Style, TextureSource, Tileset,
    WaterLook,
};
use crate::{Fixed, Weights};

const MAX_CLIFFS: usize = 4;
const GREY: [u8; 3] = [128; 3];
const LAYER_KEYS: &[&str] = &[
    "based-on",
    "replaces",
    "color",
    "texture",
    "normal",
    "normal-dx",
    "height",
    "tint",
    "scale",
    "regular",
];

/// The pack's own tilesets come first, so that new maps use them.
pub(super) fn read(root: &Table, builtin: &ContentPack, pack: &mut ContentPack) -> Result<(), Fault> {
    let mut own = Vec::new();
    for entry in root.each("tileset")? {
        let tileset = tileset(entry, &own.iter().chain(&builtin.tilesets).collect::<Vec<_>>())?;
        pack.tilesets.retain(|other| !other.id.eq_ignore_ascii_case(entry.key));
        own.push(tileset);
    }
    pack.tilesets.splice(..0, own);
    match root.get("builtin") {
        Some(switch) if pack.tilesets.is_empty() => {
            Err(switch.fault("is false, so the pack needs a tileset of its own"))
        }
        _ => Ok(()),
    }
}

fn tileset(entry: Value, known: &[&Tileset]) -> Result<Tileset, Fault> {
    let table = entry.table(&[
        "based-on",
        "style",
        "layer",
        "cliff",
        "water",
        "season",
        "cliff-kit",
        "auto-paint",
        "road-travel-cost",
    ])?;
    let ids = known.iter().map(|tileset| tileset.id.as_str());
    let base = match table.get("based-on") {
        Some(base) => Some(base.among("tileset", ids)?),
        None => ids.clone().position(|id| id.eq_ignore_ascii_case(entry.key)),
    };
    let blank = || Tileset { shallow_depth: 0.9.into(), ..Tileset::default() };
    let mut tileset = Tileset { id: entry.key.into(), ..base.map_or_else(blank, |base| known[base].clone()) };
    let styles = [("blended", Style::Blended), ("tiles", Style::Tiles), ("facets", Style::Facets)];
    table.set("style", &mut tileset.style, |value| value.choice(&styles))?;
    table.set("cliff-kit", &mut tileset.cliff_kit, |value| value.path().map(Some))?;
    table.set("road-travel-cost", &mut tileset.road_travel_cost, travel_cost)?;
    for entry in table.each("layer")? {
        ground_layer(entry, &mut tileset, known)?;
    }
    if tileset.layers.is_empty() {
        return Err(entry.fault("needs a layer, or `based-on` to take those of another tileset"));
    }
    for entry in table.each("cliff")? {
        cliff_layer(entry, &mut tileset, known)?;
    }
    if let Some(value) = table.get("water") {
        let table = value.table(&[
            "shallow-depth",
            "shallow-color",
            "deep-color",
            "clarity",
            "foam",
            "ripples",
            "travel-cost",
        ])?;
        table.set("shallow-depth", &mut tileset.shallow_depth, |value| value.fixed(0.0..=100.0))?;
        table.set("travel-cost", &mut tileset.shallow_travel_cost, travel_cost)?;
        water(&table, &mut tileset.water)?;
    }
    if let Some(value) = table.get("season") {
        let names = ["winter", "spring", "summer", "autumn"];
        let table = value.table(&names)?;
        for (name, field) in names.into_iter().zip(&mut tileset.seasons.0) {
            table.get(name).map_or(Ok(()), |value| season(value, field))?;
        }
    }
    if let Some(rules) = table.get("auto-paint") {
        let rules = rules.list(32)?.into_iter().map(|rule| paint_rule(rule, &tileset));
        tileset.auto_paint = rules.collect::<Result<_, _>>()?;
    }
    Ok(tileset)
}

/// What ground and cliff layers have in common.
trait Layer: Clone {
    const WHAT: &str;
    const MOST: usize;
    fn of(tileset: &Tileset) -> &[Self];
    fn name(&self) -> &str;
}

impl Layer for GroundLayer {
    const WHAT: &str = "layer";
    const MOST: usize = Weights::LAYERS;
    fn of(tileset: &Tileset) -> &[Self] {
        &tileset.layers
    }
    fn name(&self) -> &str {
        &self.name
    }
}

impl Layer for CliffLayer {
    const WHAT: &str = "cliff";
    const MOST: usize = MAX_CLIFFS;
    fn of(tileset: &Tileset) -> &[Self] {
        &tileset.cliffs
    }
    fn name(&self) -> &str {
        &self.name
    }
}

/// The number that a layer takes, and what it starts from, if anything.
fn place<T: Layer>(
    table: &Table,
    tileset: &Tileset,
    known: &[&Tileset],
) -> Result<(usize, Option<T>), Fault> {
    let (entry, layers) = (table.whole, T::of(tileset));
    let same = layers.iter().position(|layer| layer.name().eq_ignore_ascii_case(entry.key));
    let replaced =
        table.get("replaces").map(|name| name.among(T::WHAT, layers.iter().map(T::name))).transpose()?;
    let number = replaced.or(same).unwrap_or(layers.len());
    if same.is_some_and(|same| same != number) {
        return Err(entry.fault(format_args!("is a duplicate: the tileset has a {} of that name", T::WHAT)));
    }
    if number >= T::MOST {
        let (what, most) = (T::WHAT, T::MOST);
        return Err(entry.fault(format_args!(
            "is past the limit of {most} {what}s in a tileset; `replaces` lets it take the place of another"
        )));
    }
    let Some(base) = table.get("based-on") else {
        return Ok((number, same.filter(|_| replaced.is_none()).map(|same| layers[same].clone())));
    };
    let others = known
        .iter()
        .flat_map(|of| T::of(of).iter().map(|layer| (format!("{}/{}", of.id, layer.name()), layer)));
    let all: Vec<_> = layers.iter().map(|layer| (layer.name().to_owned(), layer)).chain(others).collect();
    Ok((number, Some(all[base.among(T::WHAT, all.iter().map(|(name, _)| name.as_str()))?].1.clone())))
}

fn put<T>(layers: &mut Vec<T>, number: usize, layer: T) {
    match layers.get_mut(number) {
        Some(old) => *old = layer,
        None => layers.push(layer),
    }
}

fn ground_layer(entry: Value, tileset: &mut Tileset, known: &[&Tileset]) -> Result<(), Fault> {
    let table = entry.table(&[LAYER_KEYS, &["surface", "effect", "travel-cost"]].concat())?;
    let (number, base) = place(&table, tileset, known)?;
    let blank = || GroundLayer { color: GREY, surface_kind: "dirt".into(), ..GroundLayer::default() };
    let mut layer = GroundLayer { name: entry.key.into(), ..base.unwrap_or_else(blank) };
    table.set("color", &mut layer.color, Value::color)?;
    table.set("surface", &mut layer.surface_kind, Value::id)?;
    table.set("effect", &mut layer.effect, Value::effect)?;
    table.set("travel-cost", &mut layer.travel_cost, travel_cost)?;
    look(&table, &mut layer.look)?;
    put(&mut tileset.layers, number, layer);
    Ok(())
}

fn travel_cost(value: Value) -> Result<Option<Fixed>, Fault> {
    value.fixed(TRAVEL_COSTS).map(Some)
}

fn cliff_layer(entry: Value, tileset: &mut Tileset, known: &[&Tileset]) -> Result<(), Fault> {
    let table = entry.table(&[LAYER_KEYS, &["edge"]].concat())?;
    let (number, base) = place(&table, tileset, known)?;
    let edge_layer = tileset.cliffs.get(number).and_then(|replaced| replaced.edge_layer);
    let blank = || CliffLayer { color: GREY, edge_layer, ..CliffLayer::default() };
    let mut layer = CliffLayer { name: entry.key.into(), ..base.unwrap_or_else(blank) };
    layer.edge_layer = layer.edge_layer.filter(|&edge| usize::from(edge) < tileset.layers.len());
    table.set("color", &mut layer.color, Value::color)?;
    table.set("edge", &mut layer.edge_layer, |value| match value.raw.as_str() {
        Some(word) if word.eq_ignore_ascii_case("none") => Ok(None),
        _ => layer_number(value, tileset).map(Some),
    })?;
    look(&table, &mut layer.look)?;
    put(&mut tileset.cliffs, number, layer);
    Ok(())
}

fn layer_number(value: Value, tileset: &Tileset) -> Result<u8, Fault> {
    match value.integer() {
        Some(_) => value.whole(0..=tileset.layers.len() as u8 - 1),
        None => Ok(value.among("layer", tileset.layers.iter().map(Layer::name))? as u8),
    }
}

fn look(table: &Table, look: &mut LayerLook) -> Result<(), Fault> {
    table.set("tint", &mut look.tint, Value::color)?;
    table.set("scale", &mut look.scale, |value| value.fixed(0.1..=1000.0))?;
    table.set("regular", &mut look.is_regular, Value::switch)?;
    table.set("texture", &mut look.source, |value| {
        Ok(TextureSource::Files { color: value.path()?, normal: None, normal_is_dx: false, height: None })
    })?;
    let TextureSource::Files { normal, normal_is_dx, height, .. } = &mut look.source else {
        let stray = ["normal", "normal-dx", "height"].into_iter().find_map(|key| table.get(key));
        return stray.map_or(Ok(()), |stray| Err(stray.fault("needs a `texture` beside it")));
    };
    table.set("height", height, |value| value.path().map(Some))?;
    match (table.get("normal"), table.get("normal-dx")) {
        (Some(_), Some(second)) => return Err(second.fault("cannot be given together with `normal`")),
        (gl, dx) => {
            if let Some(value) = gl.or(dx) {
                (*normal, *normal_is_dx) = (Some(value.path()?), dx.is_some());
            }
        }
    }
    Ok(())
}

fn water(table: &Table, water: &mut WaterLook) -> Result<(), Fault> {
    table.set("shallow-color", &mut water.shallow_color, Value::color)?;
    table.set("deep-color", &mut water.deep_color, Value::color)?;
    table.set("clarity", &mut water.clarity, |value| value.fixed(0.01..=100.0))?;
    table.set("foam", &mut water.foam, |value| value.fixed(0.0..=10.0))?;
    table.set("ripples", &mut water.ripples, |value| value.fixed(0.0..=10.0))
}

fn season(value: Value, season: &mut Season) -> Result<(), Fault> {
    let table = value.table(&["snow-line", "grass-line", "frost", "leaves"])?;
    table.set("snow-line", &mut season.snow_line, |value| value.fixed(-32_000.0..=32_000.0))?;
    table.set("grass-line", &mut season.grass_line, |value| value.fixed(-32_000.0..=32_000.0))?;
    table.set("frost", &mut season.frost, |value| value.fixed(0.0..=1.0))?;
    table.set("leaves", &mut season.leaves, |value| value.fixed(0.0..=2.0))
}

fn paint_rule(value: Value, tileset: &Tileset) -> Result<PaintRule, Fault> {
    let table = value.table(&[
        "layer",
        "weight",
        "slope",
        "height",
        "level",
        "cliff-distance",
        "water-distance",
        "noise",
        "noise-size",
    ])?;
    let mut rule = PaintRule::everywhere(layer_number(table.need("layer")?, tileset)?);
    let between =
        |low: f64, high: f64| move |value: Value| value.pair(|end| end.number(low..=high)).map(Some);
    table.set("weight", &mut rule.weight, |value| value.number(0.0..=1.0))?;
    table.set("slope", &mut rule.slope, between(0.0, 90.0))?;
    table.set("height", &mut rule.height, between(-32_000.0, 32_000.0))?;
    table.set("level", &mut rule.level, |value| value.pair(|end| end.whole(0..=255)).map(Some))?;
    table.set("cliff-distance", &mut rule.cliff_distance, between(0.0, 32_000.0))?;
    table.set("water-distance", &mut rule.water_distance, between(0.0, 32_000.0))?;
    table.set("noise", &mut rule.noise, |value| value.number(0.0..=1.0))?;
    table.set("noise-size", &mut rule.noise_size, |value| value.number(1.0..=4096.0))?;
    Ok(rule)
}

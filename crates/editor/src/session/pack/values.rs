//! The things of a pack, as a manifest writes them.

use std::path::Path;

use highground::map::Fixed;
use highground::map::pack::{BaseResource, PaintRule, Property, Style, TextureSource, Tileset};
use toml_edit::{InlineTable, Value};

/// Keys, each with its new value, or with none if it is to go.
pub(crate) type Values = Vec<(&'static str, Option<Value>)>;

/// To a thousandth, which is as fine as a pack keeps.
pub(crate) fn number(number: f64) -> Value {
    let number = (number * 1000.0).round() / 1000.0;
    if number.fract() == 0.0 { (number as i64).into() } else { number.into() }
}

pub(crate) fn pair(numbers: [f64; 2]) -> Value {
    numbers.into_iter().map(number).collect()
}

/// A width and a length, from how far a rectangle reaches each way.
pub(crate) fn sides(half: [Fixed; 2]) -> [f64; 2] {
    half.map(|half| (half.to_f64() * 200.0).round() / 100.0)
}

pub(crate) fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The same on every system.
pub(crate) fn path(path: &Path) -> Value {
    path.iter().map(|name| name.to_string_lossy()).collect::<Vec<_>>().join("/").into()
}

pub(crate) fn style(style: Style) -> &'static str {
    match style {
        Style::Tiles => "tiles",
        Style::Facets => "facets",
        _ => "blended",
    }
}

pub(crate) fn textures(source: &TextureSource) -> Values {
    let TextureSource::Files { color, normal, normal_is_dx, height } = source else {
        return ["texture", "normal", "normal-dx", "height"].map(|key| (key, None)).into();
    };
    let normal = |is_dx| normal.as_deref().filter(|_| *normal_is_dx == is_dx).map(path);
    vec![
        ("texture", Some(path(color))),
        ("normal", normal(false)),
        ("normal-dx", normal(true)),
        ("height", height.as_deref().map(path)),
    ]
}

pub(crate) fn property(property: &Property) -> Value {
    match property {
        Property::Switch(switch) => (*switch).into(),
        Property::Integer(whole) => (*whole).into(),
        // The decimal point is what gives it its type.
        Property::Number(any) => ((any.to_f64() * 1000.0).round() / 1000.0).into(),
        Property::Choice(words) => words.iter().collect(),
        other => other.default_text().into(),
    }
}

pub(crate) fn rule(rule: &PaintRule, tileset: &Tileset) -> InlineTable {
    let usual = PaintRule::everywhere(rule.layer);
    let unless_usual = |value: f64, usual: f64| (value != usual).then(|| number(value));
    let values = [
        ("layer", tileset.layers.get(usize::from(rule.layer)).map(|layer| (&layer.name).into())),
        ("slope", rule.slope.map(pair)),
        ("height", rule.height.map(pair)),
        ("level", rule.level.map(|levels| pair(levels.map(f64::from)))),
        ("cliff-distance", rule.cliff_distance.map(pair)),
        ("water-distance", rule.water_distance.map(pair)),
        ("noise", unless_usual(rule.noise, usual.noise)),
        ("noise-size", unless_usual(rule.noise_size, usual.noise_size)),
        ("weight", unless_usual(rule.weight, usual.weight)),
    ];
    values.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

pub(crate) fn resource(resource: &BaseResource) -> InlineTable {
    InlineTable::from_iter([
        ("resource", Value::from(&resource.prototype)),
        ("at", pair(resource.offset.to_dvec2().into())),
        ("amount", i64::from(resource.amount).into()),
    ])
}

/// `Black alder` as `black-alder`.
pub(crate) fn id_of(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").to_lowercase()
}

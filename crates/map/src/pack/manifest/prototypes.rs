//! The `[tree.ID]`, `[detail.ID]`, `[decor.ID]`, `[resource.ID]` and `[redirects]` sections.

use super::title;
use super::value::{Fault, Table, Value};
use crate::pack::{
    ContentPack, Deck, Effect, Footprint, FootprintShape, ModelSource, Prototype, PrototypeKind, UNKNOWN_TREE,
};

const SECTIONS: [(&str, PrototypeKind, &[&str]); 4] = [
    ("tree", PrototypeKind::Tree, &["footprint", "effect", "blocks-sight", "entity"]),
    ("detail", PrototypeKind::Detail, &["most-per-texel"]),
    ("decor", PrototypeKind::Decor, &["footprint", "effect", "blocks-sight", "entity", "deck"]),
    ("resource", PrototypeKind::Marker, &["footprint", "effect", "blocks-sight", "entity"]),
];
const KEYS: &[&str] =
    &["based-on", "name", "category", "model", "card", "size", "y-offset", "color", "wind", "default-mix"];

pub(super) fn read(root: &Table, builtin: &ContentPack, pack: &mut ContentPack) -> Result<(), Fault> {
    let mut own = std::collections::HashMap::new();
    for (section, kind, keys) in SECTIONS {
        for entry in root.each(section)? {
            if let Some(first) = own.insert(entry.key.to_ascii_lowercase(), section) {
                return Err(entry.fault(format_args!("is a duplicate: it is under `{first}` too")));
            }
            let table = entry.table(&[KEYS, keys].concat())?;
            let prototype = prototype(&table, start(&table, kind, builtin, pack)?)?;
            let same = pack.prototypes.keys().find(|id| id.eq_ignore_ascii_case(entry.key));
            pack.prototypes.insert(same.map_or(entry.key, |id| id).into(), prototype);
        }
    }
    let redirects = root.each("redirects")?;
    for entry in &redirects {
        if own.contains_key(&entry.key.to_ascii_lowercase()) {
            return Err(entry.fault("is a prototype of this pack, so it cannot be redirected"));
        }
        // A built-in prototype gives way, or its id would never be redirected.
        pack.prototypes.remove(entry.key);
        pack.redirects.insert(entry.key.into(), entry.id()?);
    }
    match redirects.into_iter().find(|entry| pack.prototype(entry.key).is_none()) {
        Some(entry) => {
            Err(entry.unknown("prototype", entry.text()?, pack.prototypes.keys().map(String::as_str)))
        }
        None => Ok(()),
    }
}

/// What a section changes: the prototype that it is based on, the built-in one with its id, or a blank.
fn start(
    table: &Table,
    kind: PrototypeKind,
    builtin: &ContentPack,
    pack: &ContentPack,
) -> Result<Prototype, Fault> {
    let (id, known) = (table.whole.key, pack.prototypes.iter().chain(&builtin.prototypes));
    let named =
        |id: &str| known.clone().find(|(other, _)| other.eq_ignore_ascii_case(id)).map(|(_, found)| found);
    if let Some(base) = table.get("based-on") {
        let name = base.text()?;
        let found = named(name)
            .ok_or_else(|| base.unknown("prototype", name, known.clone().map(|(id, _)| id.as_str())))?;
        return Ok(Prototype { name: title(id), kind, ..found.clone() });
    }
    let is_tree = kind == PrototypeKind::Tree;
    Ok(named(id).filter(|same| same.kind == kind).cloned().unwrap_or_else(|| Prototype {
        name: title(id),
        kind,
        footprint: is_tree.then_some(UNKNOWN_TREE),
        blocks_sight: is_tree,
        variants: 1,
        is_in_default_mix: is_tree || kind == PrototypeKind::Detail,
        ..Prototype::default()
    }))
}

fn prototype(table: &Table, mut prototype: Prototype) -> Result<Prototype, Fault> {
    table.set("name", &mut prototype.name, Value::id)?;
    table.set("category", &mut prototype.category, Value::id)?;
    table.set("blocks-sight", &mut prototype.blocks_sight, Value::switch)?;
    table.set("default-mix", &mut prototype.is_in_default_mix, Value::switch)?;
    table.set("deck", &mut prototype.deck, |value| deck(value).map(Some))?;
    prototype.footprint = footprint(table, prototype.footprint)?;
    let look = &mut prototype.look;
    table.set("size", &mut look.size, |value| value.fixed(0.001..=1000.0))?;
    table.set("y-offset", &mut look.y_offset, |value| value.fixed(-100.0..=100.0))?;
    table.set("color", &mut look.color, Value::color)?;
    table.set("wind", &mut look.wind, |value| value.fixed(0.0..=10.0))?;
    table.set("most-per-texel", &mut look.most_per_texel, |value| value.whole(1..=64))?;
    table.set("entity", &mut look.is_entity, Value::switch)?;
    match (table.get("model"), table.get("card")) {
        (Some(_), Some(card)) => return Err(card.fault("cannot be given together with `model`")),
        (Some(model), None) => {
            let files = model.list(255)?.into_iter().map(Value::path).collect::<Result<Vec<_>, _>>()?;
            if files.is_empty() {
                return Err(model.fault("must name at least one file"));
            }
            (prototype.variants, look.source) = (files.len() as u8, ModelSource::Files(files));
        }
        (None, Some(card)) => (prototype.variants, look.source) = (1, ModelSource::Card(card.path()?)),
        (None, None) => {}
    }
    Ok(prototype)
}

fn footprint(table: &Table, before: Option<Footprint>) -> Result<Option<Footprint>, Fault> {
    let mut shape = before.map(|footprint| footprint.shape);
    let mut effect = Some(before.map_or(Effect::Unwalkable, |footprint| footprint.effect));
    table.set("footprint", &mut shape, |value| match value.raw.as_str() {
        Some(word) if word.eq_ignore_ascii_case("none") => Ok(None),
        Some(_) => Err(value.fault("must be a radius, [width, length] or \"none\"")),
        None if value.raw.is_array() => Ok(Some(FootprintShape::Box(value.half_size()?))),
        None => Ok(Some(FootprintShape::Circle(value.fixed(0.01..=64.0)?))),
    })?;
    table.set("effect", &mut effect, Value::effect)?;
    match table.get("effect") {
        Some(value) if shape.is_none() && effect.is_some() => {
            Err(value.fault("needs a `footprint` to act in"))
        }
        _ => Ok(shape.zip(effect).map(|(shape, effect)| Footprint::new(shape, effect))),
    }
}

fn deck(value: Value) -> Result<Deck, Fault> {
    let table = value.table(&["size", "height", "arch"])?;
    let mut deck = Deck { half_size: table.need("size")?.half_size()?, ..Deck::default() };
    table.set("height", &mut deck.height, |value| value.fixed(-100.0..=100.0))?;
    table.set("arch", &mut deck.arch, |value| value.fixed(-100.0..=100.0))?;
    Ok(deck)
}

//! The `[base.ID]`, `[marker.ID]`, `[region.ID]`, `[unit.ID]` and `[building.ID]` sections.

use std::collections::BTreeMap;

use toml::de::DeValue;

use super::title;
use super::value::{Fault, Table, Value};
use crate::pack::{BaseLayout, BaseResource, ContentPack, Kind, Property, PrototypeKind, UnitSize};
use crate::{Fixed, Point};

pub(super) fn read(root: &Table, pack: &mut ContentPack) -> Result<(), Fault> {
    for (number, entry) in root.each("base")?.into_iter().enumerate() {
        let layout = base_layout(entry, pack)?;
        pack.base_layouts.retain(|other| !other.id.eq_ignore_ascii_case(entry.key));
        pack.base_layouts.insert(number, layout);
    }
    kinds(root.each("marker")?, &mut pack.marker_kinds, "map-pin")?;
    kinds(root.each("region")?, &mut pack.region_kinds, "selection")?;
    for entry in root.each("unit")? {
        let table = entry.table(&["radius", "flies"])?;
        let mut unit = UnitSize { radius: table.need("radius")?.fixed(0.0..=32.0)?, flies: false };
        table.set("flies", &mut unit.flies, Value::switch)?;
        pack.units.insert(entry.key.into(), unit);
    }
    for entry in root.each("building")? {
        pack.buildings.insert(entry.key.into(), entry.table(&["footprint"])?.need("footprint")?.half_size()?);
    }
    Ok(())
}

fn base_layout(entry: Value, pack: &ContentPack) -> Result<BaseLayout, Fault> {
    let table = entry.table(&["hall", "resources"])?;
    let known = pack.prototypes.iter().filter(|(_, of)| of.kind == PrototypeKind::Marker);
    let known: Vec<_> = known.map(|(id, _)| id.as_str()).collect();
    let resource = |value: Value| {
        let table = value.table(&["resource", "at", "amount"])?;
        let [x, z] = table.need("at")?.pair(|metres| metres.fixed(-128.0..=128.0))?;
        Ok(BaseResource {
            prototype: known[table.need("resource")?.among("resource", known.iter().copied())?].into(),
            offset: Point { x, z },
            amount: table.need("amount")?.whole(0..=u32::MAX)?,
        })
    };
    let mut layout = BaseLayout { id: entry.key.into(), hall: [Fixed::whole(3); 2], resources: Vec::new() };
    table.set("hall", &mut layout.hall, Value::half_size)?;
    table.set("resources", &mut layout.resources, |value| {
        value.list(64)?.into_iter().map(resource).collect()
    })?;
    Ok(layout)
}

fn kinds(entries: Vec<Value>, kinds: &mut BTreeMap<String, Kind>, icon: &str) -> Result<(), Fault> {
    for entry in entries {
        let table = entry.table(&["name", "icon", "properties"])?;
        let blank = || Kind { name: title(entry.key), icon: icon.into(), ..Kind::default() };
        let kind = kinds.entry(entry.key.into()).or_insert_with(blank);
        table.set("name", &mut kind.name, Value::id)?;
        table.set("icon", &mut kind.icon, Value::id)?;
        for value in table.each("properties")? {
            kind.properties.insert(value.key.into(), property(value)?);
        }
    }
    Ok(())
}

/// The default gives the type.
fn property(value: Value) -> Result<Property, Fault> {
    Ok(match value.raw {
        DeValue::Boolean(switch) => Property::Switch(*switch),
        DeValue::Integer(_) => Property::Integer(value.whole(i64::MIN..=i64::MAX)?),
        DeValue::Float(_) => Property::Number(value.fixed(-1e6..=1e6)?),
        DeValue::String(text) => Property::Text(text.to_string()),
        DeValue::Array(words) if !words.is_empty() => {
            Property::Choice(value.list(256)?.into_iter().map(Value::id).collect::<Result<_, _>>()?)
        }
        _ => {
            return Err(
                value.fault("must be true or false, a number, text, or a list of words to choose from")
            );
        }
    })
}

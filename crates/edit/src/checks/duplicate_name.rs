//! No two markers or regions have the same name, since a game finds them by it.

use std::collections::BTreeMap;

use highground_map::{Object, ObjectId};

use super::wording::quoted;
use super::{Finding, Fix, Severity, Survey};
use crate::twinning::{Names, keep_identity, name_of};

pub(super) fn check(survey: &Survey) -> Vec<Finding> {
    let mut by_name = BTreeMap::<&str, Vec<(ObjectId, &Object)>>::new();
    for (id, object) in survey.map().objects().landmarks() {
        if let Some(name) = name_of(object).filter(|name| !name.is_empty()) {
            by_name.entry(name).or_default().push((id, object));
        }
    }
    let mut names = Names::default();
    let findings = by_name.into_iter().filter(|(_, alike)| alike.len() > 1).map(|(name, mut alike)| {
        alike.sort_by_key(|(id, object)| (object.position, *id));
        let mut renamed: Vec<_> = alike[1..].iter().map(|&(id, object)| (id, object.clone())).collect();
        renamed.iter_mut().for_each(|(_, object)| names.make_unique(survey.map(), object));
        let (count, first) = (alike.len(), alike[0].1.position);
        let message =
            format!("{count} markers or regions are named {}; the first is at {first}.", quoted(name));
        Finding::new(Severity::Warning, "duplicate-name", message)
            .at(alike[1].1.position)
            .with_fix(rename(renamed))
    });
    findings.collect()
}

fn rename(renamed: Vec<(ObjectId, Object)>) -> Fix {
    let first = quoted(name_of(&renamed[0].1).unwrap_or_default());
    let description = match renamed.len() {
        1 => format!("Rename this one {first}"),
        count => format!("Number {count} of them, from {first} on"),
    };
    Fix::new(description, move |map| {
        renamed.iter().try_for_each(|(id, named)| {
            let Some(mut object) = map.objects().get(*id).cloned() else { return Ok(()) };
            keep_identity(&mut object, named);
            map.set_object(*id, object)
        })
    })
}

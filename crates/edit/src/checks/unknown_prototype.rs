//! The content pack has every prototype that the map names. There is no fix: the wrong pack may be in use.

use std::collections::BTreeMap;

use highground_map::{LayerId, ObjectKind, Point};

use super::wording::{quoted, the_pack};
use super::{Finding, Severity, Survey};
use crate::text::counted;

const CODE: &str = "unknown-prototype";

pub(super) fn check(survey: &Survey) -> Vec<Finding> {
    let (map, pack) = (survey.map(), survey.pack());
    let mut uses = BTreeMap::<&str, (usize, Point)>::new();
    for (_, object) in map.objects().iter() {
        let id = match &object.kind {
            ObjectKind::Marker(marker) if marker.kind == "resource" => {
                marker.properties.get("resource").map(String::as_str)
            }
            _ => object.prototype(),
        };
        if let Some(id) = id.filter(|id| pack.prototype(id).is_none()) {
            let (count, first) = uses.entry(id).or_insert((0, object.position));
            (*count, *first) = (*count + 1, object.position.min(*first));
        }
    }
    let lacks = |id: &str| format!("There is no {} in {}", quoted(id), the_pack(pack));
    let objects = uses.into_iter().map(|(id, (count, first))| {
        let message = format!("{}, so a placeholder stands in for {}.", lacks(id), counted(count, "object"));
        Finding::new(Severity::Warning, CODE, message).at(first)
    });
    let details = map.layers().filter_map(|layer| {
        let LayerId::Detail(id) = layer else { return None };
        pack.prototype(id).is_none().then_some(())?;
        let (lattice, mut first) = (layer.lattice(map.layout()), None);
        map.read_bits(layer, map.layout().sites(lattice), |site, density| {
            if density > 0 && first.is_none_or(|first| site < first) {
                first = Some(site);
            }
        });
        let message = format!("{}, though it is painted as grass or flowers.", lacks(id));
        Some(Finding::new(Severity::Warning, CODE, message).at(map.layout().position(lattice, first?)))
    });
    objects.chain(details).collect()
}

//! What a model's name and bounds suggest for its kind, size and footprint.

use glam::Vec3;
use toml_edit::Value;

use super::Role;
use super::names::mentions;

const TREES: &str =
    "tree oak pine birch fir spruce palm willow maple beech cedar cypress poplar aspen elm conifer";
const NOT_TREES: &str = "stump log plank cone branch table chair barrel crate fence door";
const BUILDINGS: &str =
    "building house home hut cottage tower castle church temple tavern barn mill windmill barracks";

pub(super) fn role_by_name(name: &str) -> Role {
    let is_tree = mentions(name, TREES) && !mentions(name, NOT_TREES) && !mentions(name, BUILDINGS);
    if is_tree { Role::Tree } else { Role::Decor }
}

/// The manifest's values for a model within these bounds, and a note if it is resized.
pub(super) fn measures(
    name: &str,
    role: Role,
    [low, high]: [Vec3; 2],
) -> (Vec<(&'static str, Value)>, Option<String>) {
    let (extent, is_building) = ((high - low).as_dvec3(), role == Role::Decor && mentions(name, BUILDINGS));
    // In metres: what is believable, and what anything else is brought to.
    let (what, across, believable, usual) = match role {
        Role::Tree => ("a tree", extent.y, 2.5..=30.0, 6.0),
        Role::Detail => ("a detail", extent.max_element(), 0.1..=2.5, 0.6),
        _ if is_building => ("a building", extent.max_element(), 3.0..=60.0, 6.0),
        _ => ("decor", extent.max_element(), 0.4..=40.0, 2.0),
    };
    let (mut values, mut note, mut size) = (Vec::new(), None, 1.0);
    if !believable.contains(&across) {
        let exact: f64 = (usual / across).clamp(0.001, 1000.0);
        size = format!("{exact:.1e}").parse().unwrap_or(exact);
        let flaw = if size > 1.0 { "tiny" } else { "huge" };
        note = Some(format!("at {across:.2} m it is {flaw} for {what}, so it has size = {size}"));
        values.push(("size", size.into()));
    }
    let reach = low.abs().max(high.abs()).as_dvec3() * size;
    let tenths = |metres: f64| (metres * 10.0).round() / 10.0;
    match role {
        // Units walk under the edge of a crown.
        Role::Tree => values.push(("footprint", tenths((reach.x.max(reach.z) / 2.0).clamp(0.5, 2.0)).into())),
        // What is ankle-high is stepped over.
        Role::Decor if f64::from(high.y) * size > 0.15 => {
            values.push((
                "footprint",
                [reach.x, reach.z].iter().map(|half| tenths(2.0 * half).clamp(0.2, 128.0)).collect(),
            ));
        }
        _ => {}
    }
    if is_building {
        values.push(("category", "buildings".into()));
    }
    (values, note)
}

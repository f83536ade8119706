//! What the tools do, in a map maker's words.

use highground::edit::{Document, Gesture, Note};
use highground::map::objects::RegionShape;
use highground::map::pack::GroundLayer;
use highground::map::{Fixed, Object, ObjectKind, Point, Vertex, layers};
use serde_json::Value;

use super::aim::setting;
use super::prospect::{Change, Landmark};
use super::sheet::Sheet;
use super::span::crosses_levels;
use crate::wording::{capitalized, counted, listed};

/// For when there is no action to try yet.
pub(super) fn how_to_use(tool: &str, gesture: Gesture, inverts: bool) -> &'static str {
    match (tool, gesture, inverts) {
        ("height.slope", ..) => "Drag from one end of the slope to the other",
        ("marker.region", _, true) => "Drag around the regions to remove",
        ("marker.region", ..) => "Drag from one corner of the region to the other",
        ("stamp.copy", ..) => "Drag from one corner of the area to the other",
        ("road.draw", _, true) => "Click a joint or a road to delete it",
        ("road.draw", ..) => "Click joint by joint, or drag along the road's way",
        ("cliff.stair", _, false) => "Click a wall to cut a ramp into it",
        ("water.fill", _, false) => "Click in a hollow to flood it",
        ("ground.block", _, false) => "Click beyond an edge of the map",
        (_, Gesture::Span, _) => "Drag from one point to the other",
        (_, Gesture::Joints, _) => "Click joint by joint, or drag along the way",
        (_, Gesture::Click, _) => "Click on the ground",
        _ => "Click or drag on the ground",
    }
}

/// `summary` is the forecast's own, which is all that is known of a game's tools.
pub(super) fn describe(
    change: &Change,
    summary: Note,
    landmarks: &[Landmark],
    sheet: Option<&Sheet>,
) -> Note {
    let (tool, is_idle) = (&*change.action.tool, change.patch.is_empty());
    // These do their work as they are dragged away from where they began.
    let is_dragged = matches!(tool, "height.flatten" | "height.slope");
    if summary.is_warning && is_idle && !(is_dragged && is_plain_idling(&summary)) {
        let here = if change.gesture().is_some_and(Gesture::is_brushed) { " here" } else { "" };
        return Note::warning(format!("Does nothing{here}: {}", summary.text));
    }
    let misfits = landmarks.iter().filter(|landmark| !landmark.fits).count();
    match tool {
        "marker.base" if misfits > 0 => {
            Note::warning("Does not fit: what is red is on ground that cannot be built on")
        }
        "height.slope" if matches!(change.action.at[..], [from, to] if crosses_levels(change.before, [from, to])) => {
            Note::warning("A slope leaves cliffs as they are; to join two levels, use a ramp")
        }
        "marker.start" if misfits > 0 => Note::warning("A town hall would not fit here"),
        _ if summary.is_warning && !is_idle => Note::warning(capitalized(&summary.text)),
        _ => {
            let words = ground_words(change, &summary.text, sheet).or_else(|| object_words(change));
            Note::status(words.unwrap_or_else(|| capitalized(&summary.text)))
        }
    }
}

/// As against an error in the settings.
fn is_plain_idling(summary: &Note) -> bool {
    summary.text.ends_with("already") || summary.text.starts_with("drag")
}

fn ground_words(change: &Change, summary: &str, sheet: Option<&Sheet>) -> Option<String> {
    let Change { document, action, before, after, .. } = *change;
    let value = |name| setting(document.registry(), action, name);
    let (at, cell) = (*action.at.first()?, before.layout().cell_size.to_f64());
    let nearest = (at.to_dvec2() / cell).round().as_ivec2();
    let level = after.get(&layers::LEVEL, Vertex { x: nearest.x, z: nearest.y }).map(|level| level.0);
    let (layer, area) =
        (|| layer_name(document, value("layer")), sheet.map_or(0.0, |sheet| sheet.square_metres));
    let plants = || prototype_names(document, value("prototypes")).unwrap_or("grass and flowers".into());
    let height = |at: Point| before.surface().footing(at).to_f32();
    Some(match (&*action.tool, action.invert) {
        ("height.raise", false) => "Raises the ground".into(),
        ("height.raise", true) => "Lowers the ground".into(),
        ("height.smooth", _) => "Evens out bumps".into(),
        ("height.flatten", _) => format!("Drag to level the ground to {:.1} m", height(at)),
        ("height.set", _) => {
            format!("Moves the ground toward {} m above its level", value("height").as_f64()?)
        }
        ("height.noise", _) => "Adds bumps and hollows".into(),
        ("height.terrace", _) => format!("Cuts the slope into steps of {} m", value("step").as_f64()?),
        ("height.erode", _) => "Wears the slope down".into(),
        ("height.slope", _) if change.patch.is_empty() => {
            "The ground between these ends is even already".into()
        }
        ("height.slope", _) => {
            format!("Makes a slope from {:.1} m to {:.1} m", height(at), height(*action.at.last()?))
        }
        ("cliff.raise", false) => format!("Raises a plateau to level {}", level?),
        ("cliff.raise", true) => format!("Digs a pit down to level {}", level?),
        ("cliff.set", _) => format!("Sets the ground to level {}", value("level")),
        ("cliff.ramp", false) => format!("Turns the wall into a ramp ({summary})"),
        ("cliff.stair", false) => format!("Cuts {summary}"),
        ("cliff.ramp" | "cliff.stair", true) => "Turns the ramp back into wall".into(),
        ("cliff.type", false) => format!("Gives walls the look of {}", cliff_name(document, value("type"))),
        ("cliff.type", true) => format!("Gives walls the look of {}", cliff_name(document, &0.into())),
        ("cliff.clean", _) => "Removes spikes, pits and slivers".into(),
        ("paint.layer", false) => format!("Paints {}", layer()),
        ("paint.tile", false) => format!("Paints whole cells with {}", layer()),
        ("paint.layer" | "paint.tile", true) => format!("Takes {} off the ground", layer()),
        ("paint.fill", _) => format!("Fills about {area:.0} m² with {}", layer()),
        ("paint.smooth", _) => "Blends the layers into each other".into(),
        ("paint.auto", _) => "Paints by the rules".into(),
        ("detail.paint", false) => format!("Sows {}", plants()),
        ("detail.paint" | "detail.erase", _) => format!("Thins {}", plants()),
        ("water.paint", false) => match after.surface().water(at) {
            Some(water) => format!("Paints water {:.1} m deep", water.depth),
            None => "Paints water, which lies under the ground here".into(),
        },
        ("water.paint" | "water.erase", _) => "Dries the ground".into(),
        ("water.fill", false) => summary.replacen("water over", "Floods", 1),
        ("water.fill", true) => "Drains this lake".into(),
        ("pathing.paint", false) => match value("effect").as_str()? {
            "blocks-sight" => "Makes the ground block sight".into(),
            effect => format!("Makes the ground {effect}"),
        },
        ("pathing.paint" | "pathing.clear", _) => "Lets the ground decide its pathing again".into(),
        ("ground.hole", false) => "Cuts a hole".into(),
        ("ground.hole", true) => "Closes the hole".into(),
        ("ground.block", inverts) => {
            let (verb, layout) = (if inverts { "Removes this" } else { "Adds a" }, after.layout());
            format!("{verb} block; the map will be {} × {} cells", layout.width, layout.height)
        }
        ("stamp.copy", _) => format!("Copies {summary}"),
        ("stamp.place", _) => "Places the stamp".into(),
        _ => return None,
    })
}

fn object_words(change: &Change) -> Option<String> {
    let (placed, removed) = (Vec::from_iter(change.placed()), change.removed().count());
    let is_kind = |object: &Object, kind| matches!(&object.kind, ObjectKind::Marker(of) if of.kind == kind);
    let bases = |objects: &mut dyn Iterator<Item = &Object>| objects.filter(|of| is_kind(of, "base")).count();
    let first = placed.first().and_then(|object| object.prototype());
    let is_one_kind = placed.iter().all(|object| object.prototype() == first);
    let name = first.filter(|_| is_one_kind).map(|id| prototype_name(change.document, id));
    let named = |things: String| name.as_ref().map_or(things.clone(), |name| format!("{things} ({name})"));
    let pieces = |count| format!("{} of decor", counted(count, "piece"));
    Some(match (&*change.action.tool, placed.len()) {
        ("tree.place" | "tree.erase", 0) => format!("Fells {}", counted(removed, "tree")),
        ("tree.place", count) => format!("Plants {}", named(counted(count, "tree"))),
        ("decor.place" | "decor.erase", 0) => format!("Removes {}", pieces(removed)),
        ("decor.place", count) => format!("Places {}", named(pieces(count))),
        ("marker.start", 0) => format!("Removes {}", counted(removed, "start location")),
        ("marker.start", count) => {
            let start = |object: &&Object| {
                if let ObjectKind::Start(of) = &object.kind { Some(of.player + 1) } else { None }
            };
            let mut players = Vec::from_iter(placed.iter().filter_map(start));
            players.sort_unstable();
            let (verb, s) = (if removed > 0 { "Moves" } else { "Places" }, if count > 1 { "s" } else { "" });
            format!("{verb} the start{s} of player{s} {}", listed(players.iter().map(u8::to_string)))
        }
        ("marker.base", 0) => {
            format!("Removes {} with the resources", counted(bases(&mut change.removed()), "base"))
        }
        ("marker.base", count) => {
            let halls = bases(&mut change.placed());
            let (resources, each) = ((count - halls) / halls.max(1), if halls > 1 { " each" } else { "" });
            format!("Places {} with {}{each}", counted(halls, "base"), counted(resources, "resource"))
        }
        ("marker.point", 0) => format!("Removes {}", counted(removed, "marker")),
        ("marker.point", count) => format!("Places {}", counted(count, "marker")),
        ("marker.region", 0) => format!("Removes {}", counted(removed, "region")),
        ("marker.region", _) => match &placed[0].kind {
            ObjectKind::Region(region) => format!("Marks a region of {}", region_size(region.shape)),
            _ => return None,
        },
        _ => return None,
    })
}

pub(crate) fn region_size(shape: RegionShape) -> String {
    let whole = |halves: &[Fixed]| {
        let sides = halves.iter().map(|half| ((half.to_f64() * 20.0).round() / 10.0).to_string());
        format!("{} m", Vec::from_iter(sides).join(" × "))
    };
    match shape {
        RegionShape::Rectangle { half_size } => whole(&half_size),
        RegionShape::Box { half_size: [x, y, z] } => whole(&[x, z, y]),
        RegionShape::Sphere { radius } => format!("{} across", whole(&[radius])),
        _ => String::new(),
    }
}

/// The layer that a setting gives by its name or number.
pub(super) fn layer_of<'a>(document: &'a Document, setting: &Value) -> Option<&'a GroundLayer> {
    let tileset = document.pack().tileset_of(document.map());
    let named = || tileset.layer_named(setting.as_str()?);
    tileset.layers.get(setting.as_u64().map(|number| number as usize).or_else(named)?)
}

pub(super) fn layer_name(document: &Document, setting: &Value) -> String {
    layer_of(document, setting).map_or_else(|| format!("layer {setting}"), |layer| layer.name.clone())
}

pub(super) fn cliff_name(document: &Document, setting: &Value) -> String {
    let cliffs = &document.pack().tileset_of(document.map()).cliffs;
    let numbered = setting.as_u64().and_then(|number| cliffs.get(number as usize)).map(|cliff| &*cliff.name);
    numbered.or(setting.as_str()).map_or_else(|| format!("type {setting}"), String::from)
}

fn prototype_name(document: &Document, id: &str) -> String {
    document.pack().prototype(id).map_or(id, |(_, prototype)| &prototype.name).into()
}

/// Those that a setting lists, if there are a few.
pub(super) fn prototype_names(document: &Document, setting: &Value) -> Option<String> {
    let ids = setting.as_array().filter(|ids| (1..=3).contains(&ids.len()))?;
    Some(listed(ids.iter().filter_map(Value::as_str).map(|id| prototype_name(document, id))))
}

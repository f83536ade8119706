//! Warcraft III maps. `files/` reads the game's formats into plain structs, and the rest makes a map of those.

mod container;
mod doodads;
mod files;
mod ground;
mod objects;
mod space;
mod tally;
mod tiles;

use std::path::Path;

use highground_map::limits::cut_name;
use highground_map::pack::Tileset;
use highground_map::{ContentPack, Fixed, Layout, Map};
use highground_nav::Pathing;

use self::container::Container;
pub(crate) use self::container::has_signature;
use self::files::{Description, GamePathing, Terrain, Widgets};
use self::space::Space;
use self::tally::Tally;
use crate::Imported;
use crate::error::Cause;
use crate::import::set_name;

const TERRAIN: &str = "war3map.w3e";
/// What is not read, with the bytes that it has when it holds nothing.
const UNREAD: [(&str, &str, usize); 11] = [
    ("war3map.j", "triggers", 0),
    ("scripts\\war3map.j", "triggers", 0),
    ("war3map.lua", "triggers", 0),
    ("war3map.w3r", "regions", 8),
    ("war3map.w3c", "cameras", 8),
    ("war3map.w3s", "sounds", 8),
    ("war3map.w3u", "custom units", 12),
    ("war3map.w3t", "custom items", 12),
    ("war3map.w3d", "custom doodads", 12),
    ("war3map.w3b", "custom destructibles", 12),
    ("war3map.imp", "imported models and textures", 8),
];

pub(crate) fn import(
    path: &Path,
    pack: &ContentPack,
    tileset: Option<&Tileset>,
    layout: Layout,
) -> Result<Imported, Cause> {
    let mut container = Container::open(path)?;
    let terrain = container.parse(TERRAIN, Terrain::parse)?;
    let terrain = terrain.ok_or(format!("there is no {TERRAIN} in it, so it is not a Warcraft III map"))?;
    let space = Space::new(&terrain, layout);
    let (mut imported, mut tally) = (Imported::of(Map::new(space.layout)?), Tally::default());
    let map = &mut imported.map;
    map.edit_info(|info| {
        pack.adopt(info);
        tileset
            .or(tiles::tileset(pack, terrain.tileset))
            .inspect(|tileset| info.tileset = tileset.id.clone());
    })?;
    if tiles::is_autumn(terrain.tileset) {
        map.edit_environment(|environment| environment.season = 0.75.into())?;
    }
    // The game lets units walk and build on hills of any steepness.
    map.edit_rules(|rules| (rules.walk_slope, rules.build_slope) = (Fixed::whole(80), Fixed::whole(80)))?;
    ground::shape(map, &terrain, &space)?;
    ground::paint(map, &terrain, pack.tileset_of(map), &mut tally)?;

    // Protected maps spoil on purpose what the game can do without.
    let mut spoilt = |cause: Cause| imported.warnings.push(format!("{cause}; it is passed over"));
    let game_pathing = container.parse("war3map.wpm", |bytes| GamePathing::parse(bytes, terrain.cells()));
    let game_pathing = game_pathing.map_err(&mut spoilt).ok().flatten();
    let strings = container.read("war3map.wts").map_err(&mut spoilt).ok().flatten().unwrap_or_default();
    let description = container.parse("war3map.w3i", |bytes| Description::parse(bytes, &strings));
    describe(map, description.map_err(spoilt).ok().flatten().unwrap_or_default(), path)?;

    let mut placer = objects::Placer { map, pack, space: &space, game_pathing, tally: &mut tally };
    if let Some(doodads) = container.parse("war3map.doo", Widgets::parse_doodads)? {
        placer.add_doodads(&doodads)?;
    }
    if let Some(units) = container.parse("war3mapUnits.doo", Widgets::parse_units)? {
        placer.add_units(&units)?;
    }
    for (name, what, empty) in UNREAD {
        if container.length(name).is_some_and(|length| length > empty as u64) {
            tally.add("file", what, None, 1);
        }
    }
    imported.notes.extend(tally.left_out());
    imported.conversions = tally.conversions();
    remark_on_starts(&mut imported, pack, container.is_bare());
    Ok(imported)
}

fn describe(map: &mut Map, description: Description, path: &Path) -> Result<(), Cause> {
    // Resolved, since a folder can be given as a dot.
    let path = if path.is_dir() { path.canonicalize()? } else { path.into() };
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    set_name(map, if description.name.is_empty() { &stem } else { &description.name })?;
    Ok(map.edit_info(|info| {
        (info.author, info.description) = (cut_name(&description.author).into(), description.about)
    })?)
}

fn remark_on_starts(imported: &mut Imported, pack: &ContentPack, is_bare: bool) {
    let starts: Vec<_> = imported.map.objects().starts().map(|(_, _, start)| start.position).collect();
    let pathing = Pathing::new(&imported.map, pack.clone());
    match starts.split_first() {
        None if is_bare => {
            imported.notes.push("this is the terrain alone; give its folder for the objects too".into())
        }
        None => imported.notes.push("it has no start locations that can be read".into()),
        Some((&first, others)) if others.iter().any(|&other| !pathing.are_connected(first, other)) => {
            imported.warnings.push(
                "its start locations do not all reach each other on foot; the game's bridges and waygates are not \
                 carried over"
                    .into(),
            );
        }
        Some(_) => {}
    }
}

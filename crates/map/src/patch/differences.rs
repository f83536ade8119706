//! A patch in a person's terms: what differs, by layer and place.

use std::collections::BTreeMap;
use std::fmt;

use rayon::prelude::*;
use serde_json::Value;

use super::Patch;
use super::places::{CellSet, Spot, gather};
use crate::layers::RIMS_NAME;
use crate::layers::change::{TILES_FOR_THREADS, TileChange};
use crate::layers::grid::Grid;
use crate::settings::Settings;
use crate::{Cell, Lattice, LayerId, Layout, Object, ObjectId, ObjectKind, Point, Rect};

/// A setting's value is cut to this many letters.
const LONGEST_VALUE: usize = 60;

/// The broad kind of a [`Difference`], by which it is coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Aspect {
    /// Whatever has no place: the layout, a setting or a section.
    Settings,
    /// Ground weights, cliff edges, grass and flowers.
    Paint,
    /// Pathing overrides and a game's own layers.
    Rules,
    /// Heights, cliffs, ramps and holes.
    Ground,
    /// Water.
    Water,
    /// Trees, decor, roads, starts, markers and regions.
    Objects,
}

/// What differs in one layer at one place. It displays as a line for people.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// Such as `height`, `trees`, `markers`, `layout` or `info.name`.
    pub layer: String,
    /// Its broad kind.
    pub aspect: Aspect,
    /// How many values or objects differ.
    pub count: usize,
    /// The north-west and south-east corners around them, if they have a place.
    pub area: Option<[Point; 2]>,
    /// The objects that differ, if it is about objects.
    pub objects: Vec<ObjectId>,
    words: String,
    cells: Vec<CellSet>,
}

impl Difference {
    /// The cells in which it lies. A vertex counts for the cell to its south-east, and what is off the map for the
    /// nearest cell on it.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.cells.iter().flat_map(CellSet::cells)
    }

    fn nowhere(layer: impl Into<String>, words: String) -> Self {
        let (layer, objects, cells) = (layer.into(), Vec::new(), Vec::new());
        Self { layer, aspect: Aspect::Settings, count: 1, area: None, objects, words, cells }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.layer, self.words)?;
        let short =
            |point: Point| point.to_dvec2().to_array().map(|metres| (metres * 10.0).round() / 10.0 + 0.0);
        match self.area.map(|corners| corners.map(short)) {
            Some([[x, z], other]) if other == [x, z] => write!(f, " at {x},{z}"),
            Some([[west, north], [east, south]]) => write!(f, " from {west},{north} to {east},{south}"),
            None => Ok(()),
        }
    }
}

/// An object before and after, with the version that says where it is.
type ObjectVersions<'a> = (ObjectId, [Option<&'a Object>; 2], &'a Object);

impl Patch {
    /// What it changes, by layer and place. Maps of different layouts are compared only in their settings.
    pub fn differences(&self) -> Vec<Difference> {
        if let Some([before, after]) = self.replaced.as_deref() {
            let words = changed_values([before, after].map(|map| layout_values(map.layout())));
            let words = Vec::from_iter(words.map(|(name, words)| format!("{name} {words}"))).join(", ");
            let settings = setting_differences([&before.settings, &after.settings]);
            return [Difference::nowhere("layout", words)].into_iter().chain(settings).collect();
        }
        let mut all = Vec::new();
        all.extend(self.settings.iter().flat_map(|[before, after]| setting_differences([before, after])));
        for (tag, versions) in &self.sections {
            let words = verb(versions.each_ref().map(Option::is_some));
            all.push(Difference::nowhere(format!("section {}", tag.escape_ascii()), words.into()));
        }
        all.extend(self.foreign.iter().map(|_| Difference::nowhere("unknown sections", "changed".into())));
        let in_layers = || {
            for (id, changes) in &self.layers {
                all.extend(layer_differences(&Grid::new(id.clone(), &self.layout), changes, &self.layout));
            }
        };
        let ((), in_objects) = rayon::join(in_layers, || self.object_differences());
        all.extend(in_objects);
        all
    }

    /// Trees and decor are told by the grove, and everything else singly.
    fn object_differences(&self) -> Vec<Difference> {
        let mut scattered = BTreeMap::<_, BTreeMap<[i32; 2], Spot<Vec<ObjectVersions>>>>::new();
        let mut landmarks = Vec::new();
        for (id, before, after) in self.changed_objects() {
            let Some(object) = after.or(before) else { continue };
            let cell = self.layout.cells().clamp(self.layout.squares_touching(1, object.position).min);
            let tile = cell.map(|index| index / Layout::TILE_CELLS);
            let empty = || Spot {
                tile,
                set: CellSet::new(tile, &self.layout),
                bounds: Rect::default(),
                what: Vec::new(),
            };
            let spot = match object.prototype() {
                Some(_) => scattered.entry(kind_of(object)).or_default().entry(tile).or_insert_with(empty),
                None => landmarks.push_mut(empty()),
            };
            let [column, row] = cell.map(|index| (index % Layout::TILE_CELLS) as usize);
            spot.set.insert(1 << column, row);
            spot.bounds = spot.bounds.union(Rect::of(cell));
            spot.what.push((id, [before, after], object));
        }
        landmarks.sort_by_key(|spot| (kind_of(spot.what[0].2), spot.bounds.min[1], spot.bounds.min[0]));
        let groves = scattered.into_values().flat_map(|spots| gather(spots.into_values()));
        groves.chain(landmarks.into_iter().map(|spot| vec![spot])).map(object_difference).collect()
    }
}

fn layout_values(layout: &Layout) -> Vec<(String, Value)> {
    let Ok(Value::Object(values)) = serde_json::to_value(layout) else { return Vec::new() };
    values.into_iter().collect()
}

/// The name of each value that differs, and words for how.
fn changed_values([before, after]: [Vec<(String, Value)>; 2]) -> impl Iterator<Item = (String, String)> {
    let short = |value: &Value| {
        let text = value
            .as_f64()
            .map_or_else(|| value.to_string(), |number| ((number * 1e3).round() / 1e3).to_string());
        text.char_indices().nth(LONGEST_VALUE).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
    };
    let changed = before.into_iter().zip(after).filter(|(before, after)| before != after);
    changed.map(move |((name, before), (_, after))| (name, format!("{} → {}", short(&before), short(&after))))
}

fn setting_differences(versions: [&Settings; 2]) -> impl Iterator<Item = Difference> + use<> {
    changed_values(versions.map(Settings::values)).map(|(name, words)| Difference::nowhere(name, words))
}

/// By whether something is there before, and after.
fn verb(is_there: [bool; 2]) -> &'static str {
    match is_there {
        [false, _] => "added",
        [_, false] => "removed",
        _ => "changed",
    }
}

fn layer_differences(grid: &Grid, changes: &[TileChange], layout: &Layout) -> Vec<Difference> {
    let spots: Vec<_> = changes
        .par_iter()
        .with_min_len(TILES_FOR_THREADS)
        .map(|change| layer_spot(grid, change, layout))
        .collect();
    let (name, aspect) = match &grid.id {
        LayerId::Custom(layer) if layer.name == RIMS_NAME => ("cliff edges".into(), Aspect::Paint),
        id if id.shapes_ground() => (id.to_string(), Aspect::Ground),
        id @ LayerId::Water => (id.to_string(), Aspect::Water),
        id @ (LayerId::Weights | LayerId::Detail(_)) => (id.to_string(), Aspect::Paint),
        id => (id.to_string(), Aspect::Rules),
    };
    let nouns = match grid.lattice {
        Lattice::Vertices => ["vertex", "vertices"],
        Lattice::Texels(1) => ["cell", "cells"],
        Lattice::Texels(_) => ["texel", "texels"],
    };
    let difference = |place: Vec<Spot<(usize, Rect)>>| {
        let count = place.iter().map(|spot| spot.what.0).sum();
        let sites = place.iter().fold(Rect::default(), |all, spot| all.union(spot.what.1));
        let corners = [sites.min, sites.max.map(|end| end - 1)];
        Difference {
            aspect,
            count,
            area: Some(corners.map(|site| layout.position(grid.lattice, site).into())),
            cells: place.into_iter().map(|spot| spot.set).collect(),
            ..Difference::nowhere(&name, format!("{count} {}", nouns[usize::from(count != 1)]))
        }
    };
    gather(spots).into_iter().map(difference).collect()
}

/// With how many sites differ, and the rectangle around them.
fn layer_spot(grid: &Grid, change: &TileChange, layout: &Layout) -> Spot<(usize, Rect)> {
    let (per_cell, (sites, marks)) = (grid.lattice.per_cell(), change.marks(grid));
    let within = |axis: usize, site: i32| {
        ((site / per_cell).min(layout.cells().max[axis] - 1) % Layout::TILE_CELLS) as usize
    };
    let mut set = CellSet::new(change.tile, layout);
    let columns = Vec::from_iter((sites.min[0]..sites.max[0]).map(|x| 1 << within(0, x)));
    for (marks, z) in marks.chunks(columns.len()).zip(sites.min[1]..) {
        // A mask where a branch or a shift would be, so that the loop is vectorised.
        let bit_if_marked = |(&mark, bit): (&u8, &u16)| bit & u16::from(mark != 0).wrapping_neg();
        let bits = marks.iter().zip(&columns).map(bit_if_marked).fold(0, |bits, bit| bits | bit);
        set.insert(bits, within(1, z));
    }
    // A tile has at most 128² sites.
    let count = usize::from(marks.iter().fold(0u16, |count, &mark| count.wrapping_add((mark != 0).into())));
    Spot {
        tile: change.tile,
        set,
        bounds: grid.lattice.cells_touching(change.sites),
        what: (count, change.sites),
    }
}

fn kind_of(object: &Object) -> &'static str {
    match object.kind {
        ObjectKind::Tree(_) => "trees",
        ObjectKind::Decor(_) => "decor",
        ObjectKind::Road(_) => "roads",
        ObjectKind::Start(_) => "starts",
        ObjectKind::Marker(_) => "markers",
        ObjectKind::Region(_) => "regions",
    }
}

fn object_difference(place: Vec<Spot<Vec<ObjectVersions>>>) -> Difference {
    let objects = Vec::from_iter(place.iter().flat_map(|spot| &spot.what));
    let (first, mut tally) = (objects[0].2, BTreeMap::<_, usize>::new());
    let mut area = [first.position; 2];
    for (_, versions, Object { position: Point { x, z }, .. }) in &objects {
        *tally.entry(verb(versions.map(|version| version.is_some()))).or_default() += 1;
        let [min, max] = &mut area;
        (min.x, min.z, max.x, max.z) = (min.x.min(*x), min.z.min(*z), max.x.max(*x), max.z.max(*z));
    }
    let name = match &first.kind {
        ObjectKind::Start(start) => Some(format!("player {}", start.player + 1)),
        ObjectKind::Marker(marker) => Some(format!("{:?}", marker.name)),
        ObjectKind::Region(region) => Some(format!("{:?}", region.name)),
        _ => None,
    };
    let told =
        tally.iter().map(|(verb, count)| format!("{} {verb}", name.clone().unwrap_or(count.to_string())));
    Difference {
        aspect: Aspect::Objects,
        count: objects.len(),
        area: Some(area),
        objects: objects.iter().map(|(id, ..)| *id).collect(),
        cells: place.iter().map(|spot| spot.set.clone()).collect(),
        ..Difference::nowhere(kind_of(first), Vec::from_iter(told).join(", "))
    }
}

//! The objects that a search finds, by kind, name and place. They are held in shared pieces, so that following a
//! step costs as much as the step has changed.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;

use highground::prelude::{ContentPack, Map, Object, ObjectId, ObjectKind, Patch, Point};

use super::FEW;
use super::kinds::{Kind, name_of};

/// A piece starts with so many lines, and is split when it has twice as many.
const PIECE: usize = 512;

/// A name and the number at its end, so that `Gate 9` comes before `Gate 10`.
type Order = Arc<(String, u64)>;
type Line = (Order, Point, ObjectId);

/// The objects of one kind.
#[derive(Clone, Default)]
pub(crate) struct Group {
    /// Sorted, and none is empty.
    pieces: Vec<Arc<Vec<Line>>>,
    pub(crate) found: usize,
    /// With those that the search does not find.
    pub(crate) total: usize,
}

impl Group {
    pub(super) fn ids(&self, rows: Range<usize>) -> impl Iterator<Item = ObjectId> {
        let lines = self.pieces.iter().flat_map(|piece| piece.iter());
        lines.skip(rows.start).take(rows.len()).map(|&(_, _, id)| id)
    }

    /// The piece that a line belongs in, and its place there.
    fn locate(&self, line: &Line) -> (usize, Result<usize, usize>) {
        let earlier = self.pieces.partition_point(|piece| piece.last() < Some(line));
        let piece = earlier.min(self.pieces.len().saturating_sub(1));
        (piece, self.pieces.get(piece).map_or(Err(0), |lines| lines.binary_search(line)))
    }

    fn insert(&mut self, line: Line) {
        let (piece, Ok(place) | Err(place)) = self.locate(&line);
        if self.pieces.is_empty() {
            self.pieces.push(Arc::default());
        }
        let lines = Arc::make_mut(&mut self.pieces[piece]);
        lines.insert(place, line);
        if lines.len() >= 2 * PIECE {
            let rest = lines.split_off(PIECE);
            self.pieces.insert(piece + 1, Arc::new(rest));
        }
        self.found += 1;
    }

    fn remove(&mut self, line: &Line) {
        let (piece, Ok(place)) = self.locate(line) else { return };
        Arc::make_mut(&mut self.pieces[piece]).remove(place);
        if self.pieces[piece].is_empty() {
            self.pieces.remove(piece);
        }
        self.found -= 1;
    }
}

/// What is looked for, and the pack that names it.
#[derive(Clone)]
pub(super) struct Search {
    pub(super) words: String,
    pub(super) pack: Arc<ContentPack>,
}

impl PartialEq for Search {
    fn eq(&self, other: &Self) -> bool {
        self.words == other.words && Arc::ptr_eq(&self.pack, &other.pack)
    }
}

impl Search {
    /// None if it does not find the object.
    fn order_of(&self, kind: Kind, object: &Object) -> Option<Order> {
        let sort = match &object.kind {
            ObjectKind::Marker(marker) => &marker.kind,
            ObjectKind::Region(region) => &region.kind,
            ObjectKind::Road(road) => &road.material,
            _ => object.prototype().unwrap_or_default(),
        };
        let name = name_of(object, &self.pack);
        let text = format!("{name} {sort} {}", kind.heading()).to_lowercase();
        let numbered =
            name.rsplit_once(' ').and_then(|(stem, number)| Some((stem, number.parse::<u64>().ok()?)));
        let (stem, number) = numbered.unwrap_or((name.as_str(), 0));
        let is_found = self.words.to_lowercase().split_whitespace().all(|word| text.contains(word));
        is_found.then(|| Arc::new((stem.to_lowercase(), number)))
    }

    fn line_of(&self, kind: Kind, id: ObjectId, object: &Object) -> Option<Line> {
        Some((self.order_of(kind, object)?, object.position, id))
    }
}

pub(crate) struct Listing {
    map: Map,
    pub(super) search: Search,
    groups: [Group; Kind::ALL.len()],
}

impl Listing {
    pub(super) fn new(map: Map, search: Search) -> Self {
        let mut groups: [Group; Kind::ALL.len()] = Default::default();
        let mut runs = BTreeMap::<(usize, Order), Vec<(Point, ObjectId)>>::new();
        // Trees and decor are many and their prototypes few, so a name is worked out once for each of those.
        let mut models = HashMap::new();
        for (id, object) in map.objects().iter() {
            let Some(kind) = Kind::of(object) else { continue };
            groups[kind as usize].total += 1;
            let order_of = || search.order_of(kind, object);
            let order = match object.prototype() {
                Some(prototype) => models.entry((kind as usize, prototype)).or_insert_with(order_of).clone(),
                None => order_of(),
            };
            if let Some(order) = order {
                runs.entry((kind as usize, order)).or_default().push((object.position, id));
            }
        }
        for ((kind, order), mut run) in runs {
            run.sort_unstable();
            let group = &mut groups[kind];
            group.found += run.len();
            for (at, id) in run {
                match group.pieces.last_mut().filter(|piece| piece.len() < PIECE) {
                    Some(piece) => Arc::make_mut(piece).push((order.clone(), at, id)),
                    None => group.pieces.push(Arc::new(vec![(order.clone(), at, id)])),
                }
            }
        }
        Self { map, search, groups }
    }

    /// That of another version of the map.
    pub(super) fn following(&self, map: Map) -> Self {
        let (patch, search) = (Patch::between(&self.map, &map), self.search.clone());
        if patch.replaces_map() || patch.changed_objects().count() > FEW.max(map.objects().len() / 16) {
            return Self::new(map, search);
        }
        let mut groups = self.groups.clone();
        for (id, before, after) in patch.changed_objects() {
            if let Some((object, kind)) = before.zip(before.and_then(Kind::of)) {
                let group = &mut groups[kind as usize];
                group.total -= 1;
                search.line_of(kind, id, object).into_iter().for_each(|line| group.remove(&line));
            }
            if let Some((object, kind)) = after.zip(after.and_then(Kind::of)) {
                let group = &mut groups[kind as usize];
                group.total += 1;
                search.line_of(kind, id, object).into_iter().for_each(|line| group.insert(line));
            }
        }
        Self { map, search, groups }
    }

    pub(crate) fn group(&self, kind: Kind) -> &Group {
        &self.groups[kind as usize]
    }

    /// How many objects come before this one, if it is found and of this kind.
    pub(super) fn place_of(&self, kind: Kind, id: ObjectId) -> Option<usize> {
        let (group, line) = (self.group(kind), self.search.line_of(kind, id, self.map.objects().get(id)?)?);
        let (piece, place) = group.locate(&line);
        Some(place.ok()? + group.pieces[..piece].iter().map(|lines| lines.len()).sum::<usize>())
    }
}

#[cfg(test)]
mod tests {
    use highground::map::Seed;
    use highground::map::objects::Tree;
    use highground::prelude::Layout;

    use super::*;

    /// So many trees from south to north, of which every third is an oak.
    fn plant(map: &mut Map, x: f64, count: u32) {
        for row in 0..count {
            let tree = ObjectKind::Tree(Tree::new(if row % 3 == 0 { "oak" } else { "pine" }));
            map.add_object(Seed::new(0), Object::new([x, 250.0 - f64::from(row) / 8.0], tree)).unwrap();
        }
    }

    #[test]
    fn following_steps_equals_listing_afresh_and_leaves_the_other_pieces_shared() {
        for words in ["", "PINE"] {
            let search = Search { words: words.into(), pack: Arc::new(ContentPack::builtin()) };
            let mut map = Map::new(Layout::new(128, 128)).unwrap();
            let mut listing = Listing::new(map.clone(), search.clone());
            let mut follow = |map: &Map| {
                let (new, fresh) =
                    (listing.following(map.clone()), Listing::new(map.clone(), search.clone()));
                let [group, whole] = [&new, &fresh].map(|listing| listing.group(Kind::Tree));
                assert!(group.ids(0..usize::MAX).eq(whole.ids(0..usize::MAX)));
                assert_eq!([group.found, group.total], [whole.found, map.objects().len()]);
                for row in (0..group.found).step_by(97) {
                    assert_eq!(new.place_of(Kind::Tree, group.ids(row..row + 1).next().unwrap()), Some(row));
                }
                let old = &listing.group(Kind::Tree).pieces;
                let copied = group
                    .pieces
                    .iter()
                    .filter(|piece| !old.iter().any(|old| Arc::ptr_eq(old, piece)))
                    .count();
                listing = new;
                copied
            };
            for x in [100.0, 20.0, 60.0] {
                plant(&mut map, x, 1900);
                assert!(follow(&map) > 1);
            }
            plant(&mut map, 40.0, 2);
            assert!(follow(&map) <= 4);
            for x in [60.0, 100.0, 20.0, 40.0] {
                let felled = Vec::from_iter(map.objects().in_area([x, 0.0], [x, 256.0]).map(|(id, _)| id));
                felled.into_iter().for_each(|id| _ = map.remove_object(id));
                follow(&map);
            }
            assert!(listing.group(Kind::Tree).pieces.is_empty());
        }
    }
}

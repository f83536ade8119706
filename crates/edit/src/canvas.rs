//! What a tool draws on.

use highground_map::layers::Value;
use highground_map::{Fixed, Layer, Map, Object, ObjectId, Point, Site};

use crate::stroke::{Changes, Placement};
use crate::{Dab, Note, View};

/// Takes the changes of one copy of one dab. They reach the map once all copies have run, so reading goes on
/// showing the map as it was before the dab.
pub struct Canvas<'a> {
    view: View<'a>,
    changes: &'a mut Changes,
    /// Objects and notes come from the original alone; the stroke makes the objects' twins.
    is_original: bool,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(view: View<'a>, changes: &'a mut Changes, is_original: bool) -> Self {
        Self { view, changes, is_original }
    }

    /// The map, for reading.
    pub fn view(&self) -> View<'a> {
        self.view
    }

    /// Writes a value, unless the site is off the map. Of several writes to one site in one dab, the largest
    /// change wins, then the greater value.
    pub fn set<S: Site, T: Value>(&mut self, layer: &Layer<S, T>, site: S, value: T) {
        self.change(layer, [site], |_, _| Some(value));
    }

    /// Replaces each value under the brush, given its site, the old value and the brush's weight there.
    pub fn blend<S: Site, T: Value>(
        &mut self,
        layer: &Layer<S, T>,
        dab: &Dab,
        mut new: impl FnMut(S, T, f64) -> T,
    ) {
        let (layout, lattice) = (self.view.layout(), layer.id().lattice(self.view.layout()));
        self.change(layer, self.view.sites_between(lattice, dab.bounds()).sites(), |site, old| {
            let weight = dab.weight(layout.position(lattice, site));
            (weight > 0.0).then(|| new(site, old, weight))
        });
    }

    /// Replaces each value within the brush's radius, given its site and the old value.
    pub fn select<S: Site, T: Value>(
        &mut self,
        layer: &Layer<S, T>,
        dab: &Dab,
        mut new: impl FnMut(S, T) -> T,
    ) {
        let (layout, lattice) = (self.view.layout(), layer.id().lattice(self.view.layout()));
        self.change(layer, self.view.sites_between(lattice, dab.bounds()).sites(), |site, old| {
            dab.selects(layout.position(lattice, site)).then(|| new(site, old))
        });
    }

    fn change<S: Site, T: Value>(
        &mut self,
        layer: &Layer<S, T>,
        sites: impl IntoIterator<Item = S>,
        mut new: impl FnMut(S, T) -> Option<T>,
    ) {
        let lattice = layer.id().lattice(self.view.layout());
        let writes = self.changes.writes_to(layer.id(), lattice);
        for site in sites {
            if let Some(old) = self.view.get(layer, site)
                && let Some(new) = new(site, old).filter(|new| *new != old)
            {
                writes.offer(self.view.on_map(lattice, site), old, new);
            }
        }
    }

    /// Adds an object and its twins. A start location replaces its player's old one, and that one's twins;
    /// its own twins go to the next players.
    pub fn place(&mut self, object: Object) {
        self.place_if(object, Fixed::ZERO, |_, _| true);
    }

    /// Adds an object and its twins, or none of them: each must stand where `is_allowed`, and at least
    /// `spacing` from all objects of its kind. `is_allowed` is given the real map, not a view of it.
    pub fn place_if(&mut self, object: Object, spacing: Fixed, is_allowed: fn(&Map, Point) -> bool) {
        if self.is_original {
            self.changes.placements.push(Placement { object, spacing, is_allowed });
        }
    }

    /// Removes an object.
    pub fn remove(&mut self, id: ObjectId) {
        self.changes.removals.push(id);
    }

    /// Tells the user something.
    pub fn note(&mut self, note: Note) {
        if self.is_original {
            self.changes.notes.push(note);
        }
    }
}

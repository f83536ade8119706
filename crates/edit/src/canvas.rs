//! What a tool draws on.

use highground_map::layers::Value;
use highground_map::{Fixed, Layer, LayerId, Map, Object, ObjectId, ObjectKind, Point, Rect, Site};

use crate::stroke::Changes;
use crate::twinning::Placement;
use crate::{Dab, EditError, Note, Progress, View};

/// Takes the changes of one copy of one dab. They reach the map once all copies have run, so reading goes on
/// showing the map as it was before the dab.
pub struct Canvas<'a> {
    view: View<'a>,
    changes: &'a mut Changes,
    /// Objects and notes come from the original alone; the stroke makes the objects' twins.
    is_original: bool,
    progress: &'a Progress,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(
        view: View<'a>,
        changes: &'a mut Changes,
        is_original: bool,
        progress: &'a Progress,
    ) -> Self {
        Self { view, changes, is_original, progress }
    }

    /// The map, for reading.
    pub fn view(&self) -> View<'a> {
        self.view
    }

    /// Writes a value, unless the site is off the map. Of several writes to one site in one dab, the largest
    /// change wins, then the greater value.
    pub fn set<S: Site, T: Value>(&mut self, layer: &Layer<S, T>, site: S, value: T) {
        self.change(layer, Rect::of(site), |_, _| Some(value));
    }

    /// Replaces each value under the brush, given its site, the old value and the brush's weight there.
    pub fn blend<S: Site, T: Value>(
        &mut self,
        layer: &Layer<S, T>,
        dab: &Dab,
        mut new: impl FnMut(S, T, f64) -> T,
    ) {
        let (layout, lattice) = (self.view.layout(), layer.id().lattice(self.view.layout()));
        self.change(layer, self.view.sites_between(lattice, dab.bounds()), |site, old| {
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
        self.change(layer, self.view.sites_between(lattice, dab.bounds()), |site, old| {
            dab.selects(layout.position(lattice, site)).then(|| new(site, old))
        });
    }

    /// Replaces the values of `area` for which `new` has one. It is called row by row.
    pub(crate) fn change<S: Site, T: Value>(
        &mut self,
        layer: &Layer<S, T>,
        area: Rect,
        new: impl FnMut(S, T) -> Option<T>,
    ) {
        self.change_layer(layer.id(), area, new);
    }

    /// [`Canvas::change`] for code that treats all layers alike.
    pub(crate) fn change_layer<S: Site, T: Value>(
        &mut self,
        layer: &LayerId,
        area: Rect,
        mut new: impl FnMut(S, T) -> Option<T>,
    ) {
        let lattice = layer.lattice(self.view.layout());
        let (olds, onto_map) = (self.view.read_layer(layer, area), self.view.onto_map(lattice));
        let writes = self.changes.writes_to::<T>(layer, lattice);
        for (site, old) in olds.sites.sites().zip(olds.values) {
            if let Some(new) = new(site, old).filter(|new| *new != old) {
                writes.offer(onto_map.site(site), new);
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
    pub(crate) fn place_if(&mut self, object: Object, spacing: Fixed, is_allowed: fn(&Map, Point) -> bool) {
        self.propose(Placement { spacing, is_allowed, ..Placement::anywhere(object) });
    }

    /// Whether this copy's objects and notes count, so that the others can save themselves the work.
    pub(crate) fn is_original(&self) -> bool {
        self.is_original
    }

    pub(crate) fn propose(&mut self, placement: Placement) {
        if self.is_original {
            self.changes.placements.push(placement);
        }
    }

    /// Removes an object.
    pub fn remove(&mut self, id: ObjectId) {
        self.changes.removals.push(id);
    }

    /// Removes the objects within the brush's radius that `is_meant` holds for. Locked decor stays.
    pub(crate) fn erase(&mut self, dab: &Dab, is_meant: impl Fn(&Object) -> bool) {
        for (id, object) in self.view.objects_between(dab.bounds()) {
            if is_meant(&object) && !is_locked(&object) && dab.selects(object.position.to_dvec2()) {
                self.remove(id);
            }
        }
    }

    /// For long work within one dab. It hears of a cancellation; the stroke counts its progress by whole dabs.
    pub(crate) fn progress(&self) -> Progress {
        self.progress.part(0, usize::MAX)
    }

    /// Fails the whole stroke.
    pub(crate) fn refuse(&mut self, error: EditError) {
        self.changes.refusal.get_or_insert(error);
    }

    /// Tells the user something.
    pub fn note(&mut self, note: Note) {
        if self.is_original {
            self.changes.notes.push(note);
        }
    }
}

pub(crate) fn is_locked(object: &Object) -> bool {
    matches!(&object.kind, ObjectKind::Decor(decor) if decor.locked)
}

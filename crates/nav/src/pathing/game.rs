//! What a running game changes without touching the map: its buildings, and what it has felled or destroyed.

use std::sync::Arc;

use glam::Vec2;
use highground_map::pack::Footprint;
use highground_map::{Angle, ObjectId, ObjectKind, Rect};

use super::Version;
use super::placed::{FootprintId, Placed};
use super::tile::SIDE;
use crate::Pathing;
use crate::passage::Passages;

impl Pathing {
    /// Lays a footprint at a point and a yaw in degrees, over all that the map says, and brings paths up to date.
    /// Footprints may overlap; where one denies what another grants, it is denied. None opens a wall.
    pub fn add_footprint(&mut self, footprint: Footprint, at: impl Into<Vec2>, yaw: f32) -> FootprintId {
        let placed = Placed { footprint, position: at.into().into(), yaw: Angle::from(f64::from(yaw)) };
        let id = FootprintId(self.next_footprint);
        self.next_footprint = self.next_footprint.wrapping_add(1);
        self.placed.insert(self.map.layout(), id, placed);
        self.restamp(placed.bounds(self.map.layout()));
        id
    }

    /// Takes away a footprint that the game added, and says whether it was there.
    pub fn remove_footprint(&mut self, id: FootprintId) -> bool {
        let layout = *self.map.layout();
        self.placed.remove(&layout, id).map(|placed| self.restamp(placed.bounds(&layout))).is_some()
    }

    /// Fells a tree, or destroys decor, a bridge or a resource: paths and sight ignore it from now on, though it
    /// stays in the map. Says whether it was standing. Roads cannot be removed.
    pub fn remove_object(&mut self, id: ObjectId) -> bool {
        let was_standing = self.is_removable(id) && Arc::make_mut(&mut self.removed).insert(id);
        if was_standing {
            self.standing.remove_object(id);
            self.rebuild_under(id);
        }
        was_standing
    }

    /// Undoes [`Pathing::remove_object`], and says whether the object had been removed.
    pub fn restore_object(&mut self, id: ObjectId) -> bool {
        let was_removed = self.removed.contains(&id) && Arc::make_mut(&mut self.removed).remove(&id);
        if let Some(object) = self.map.objects().get(id).filter(|_| was_removed) {
            // The map holds it, so a copy of the map with fewer objects can.
            _ = self.standing.set_object(id, object.clone());
            self.rebuild_under(id);
        }
        was_removed
    }

    /// Whether the game has [removed](Pathing::remove_object) an object.
    pub fn is_removed(&self, id: ObjectId) -> bool {
        self.removed.contains(&id)
    }

    /// All that the game has [removed](Pathing::remove_object), in order of id. The map may no longer have some of them.
    pub fn removed_objects(&self) -> impl Iterator<Item = ObjectId> {
        self.removed.iter().copied()
    }

    /// A copy without these objects, if there are any. It rebuilds each tile once, however many stood on it.
    pub(crate) fn without(&self, ids: impl Iterator<Item = ObjectId>) -> Option<Self> {
        let mut ids = ids.filter(|&id| self.is_removable(id)).peekable();
        ids.peek()?;
        let (mut copy, mut areas) = (Self { passages: Passages::default(), ..self.clone() }, Vec::new());
        for id in ids {
            Arc::make_mut(&mut copy.removed).insert(id);
            copy.standing.remove_object(id);
            areas.extend(self.map.objects().get(id).into_iter().flat_map(|it| self.areas_under(it)));
        }
        copy.rebuild(areas);
        Some(copy)
    }

    fn is_removable(&self, id: ObjectId) -> bool {
        self.map.objects().get(id).is_some_and(|object| !matches!(object.kind, ObjectKind::Road(_)))
    }

    /// Makes `standing` the map without the removed objects.
    pub(super) fn take_out_removed(&mut self) {
        let mut standing = self.map.clone();
        self.removed
            .iter()
            .filter(|&&id| self.is_removable(id))
            .for_each(|&id| _ = standing.remove_object(id));
        self.standing = standing;
    }

    fn rebuild_under(&mut self, id: ObjectId) {
        let areas: Vec<_> =
            self.map.objects().get(id).into_iter().flat_map(|it| self.areas_under(it)).collect();
        self.rebuild(areas);
    }

    /// Lays the game's footprints again in an area. The map's own flags are kept, so the ground is not read.
    fn restamp(&mut self, area: Rect) {
        for at in area.coarser(SIDE).sites() {
            let old = self.tiles.get(at).cloned();
            self.tiles.forget(at);
            if let Some(old) = old {
                self.tiles.get_or_build(at, || old.stamped(&self.map, &self.placed, at));
            }
        }
        self.version = Version::default();
        self.passages.follow(self, &[area]);
    }
}

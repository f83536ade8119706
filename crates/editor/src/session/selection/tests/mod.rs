//! A small map with one of everything, and ways to take hold of it.

mod arranging;
mod copying;
mod pulling;
mod selecting;

use bevy::math::{Vec2, Vec3};
use highground::map::Seed;
use highground::map::objects::{Decor, Tree};
use highground::prelude::*;

use super::handles::Grip;
use super::kinds::name_of;
use crate::testing::{Editor, flat};

pub(crate) const OAK: [f32; 2] = [12.0, 16.0];
pub(crate) const PINE: [f32; 2] = [22.0, 16.0];
pub(crate) const BOULDER: [f32; 2] = [24.0, 36.0];
pub(crate) const START: [f32; 2] = [8.0, 48.0];
pub(crate) const GATE: [f32; 2] = [54.0, 8.0];
/// The middle of a rectangle of 20 by 20 m.
pub(crate) const ZONE: [f32; 2] = [48.0, 34.0];
pub(crate) const ROAD: [f32; 2] = [40.0, 58.0];
pub(crate) const NOWHERE: [f32; 2] = [34.0, 4.0];

fn tree(at: impl Into<Vec2>, prototype: &str) -> Object {
    Object::new(at.into(), ObjectKind::Tree(Tree::new(prototype)))
}

/// With the Select tool in hand.
pub(crate) fn glade() -> Editor {
    let mut map = flat();
    let boulder = Object::new(Vec2::from(BOULDER), ObjectKind::Decor(Decor::new("boulder")));
    for object in [tree(OAK, "oak"), tree(PINE, "pine"), boulder] {
        map.add_object(Seed::new(0), object).unwrap();
    }
    let mut document = Document::new(map);
    for action in [
        Action::new("marker.start").at(Vec2::from(START)),
        Action::new("marker.point").at(Vec2::from(GATE)).setting("name", "Gate"),
        Action::new("marker.region").at([38.0, 24.0]).at([58.0, 44.0]).setting("name", "Zone"),
        Action::new("road.draw").at([24.0, 58.0]).at([56.0, 58.0]),
    ] {
        document.apply(&action).unwrap();
    }
    selecting_on(document.map().clone())
}

/// So many rows of 100 trees, which is more than are handled within a frame.
pub(crate) fn forest(rows: u16) -> Editor {
    let mut map = Map::new(Layout::new(128, 128)).unwrap();
    for (column, row) in (0..rows).flat_map(|row| (0..100u16).map(move |column| (column, row))) {
        let at = [4.0 + f32::from(column) * 2.5, 4.0 + f32::from(row) * 2.5];
        map.add_object(Seed::new(0), tree(at, if column == 0 { "birch" } else { "pine" })).unwrap();
    }
    selecting_on(map)
}

/// An oak, a boulder and their twins, mirrored from west to east.
fn mirrored() -> Editor {
    let mut map = flat();
    map.edit_info(|info| info.symmetry = Symmetry::MirrorX).unwrap();
    for x in [12.0, 52.0] {
        map.add_object(Seed::new(0), tree([x, 16.0], "oak")).unwrap();
        map.add_object(Seed::new(0), Object::new([x as f64, 44.0], ObjectKind::Decor(Decor::new("boulder"))))
            .unwrap();
    }
    selecting_on(map)
}

fn selecting_on(map: Map) -> Editor {
    let mut editor = Editor::on(map);
    editor.key("Space");
    editor
}

impl Editor {
    /// The names of what is selected, sorted and joined.
    pub(crate) fn selection(&self) -> String {
        let name = |&id| name_of(self.map().objects().get(id).unwrap(), self.session.document.pack());
        let mut names: Vec<_> = self.session.selected().iter().map(name).collect();
        names.sort();
        names.join(", ")
    }

    /// The one that is selected.
    pub(crate) fn object(&self) -> &Object {
        self.session.lone_object().unwrap_or_else(|| panic!("[{}] is selected", self.selection()))
    }

    pub(crate) fn step_list(&self) -> Vec<&str> {
        self.session.document.step_names().take(self.session.document.steps_done()).collect()
    }

    /// Of the objects with this name that the view shows, sorted.
    pub(crate) fn places_of(&self, name: &str) -> Vec<[f64; 2]> {
        let objects = self.session.shown_map().objects().iter().map(|(_, object)| object);
        let named = objects.filter(|object| name_of(object, self.session.document.pack()) == name);
        let mut places: Vec<_> = named.map(|object| object.position).collect();
        places.sort();
        places.into_iter().map(Into::into).collect()
    }

    fn knob(&self, grip: Grip) -> Vec2 {
        let handle = self.session.handles().into_iter().find(|handle| handle.grip == grip);
        handle.unwrap_or_else(|| panic!("there is no handle for {grip:?}")).knob
    }

    /// Presses on a handle, and takes it so many metres east, up and south.
    fn pull(&mut self, grip: Grip, way: [f32; 3]) -> &mut Self {
        let handle = self.session.handles().into_iter().find(|handle| handle.grip == grip).unwrap();
        let to = self.session.navigation.pixel(handle.point + Vec3::from(way)).unwrap();
        self.point_at_pixel(handle.knob).press().point_at_pixel(to)
    }

    fn let_go(&mut self) -> &mut Self {
        self.release().wait(1.0)
    }
}

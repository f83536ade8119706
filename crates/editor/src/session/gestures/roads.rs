//! Changing a road by its handles: joints, tangents and the middle line itself.

use bevy::math::{DVec2, Vec2, Vec3};
use highground::map::objects::Road;
use highground::map::{Map, ObjectId, ObjectKind, Point};
use highground::prelude::Action;

use super::joints::Draft;
use crate::session::Session;
use crate::session::pointer::Drag;

pub(crate) const ROAD_TOOL: &str = "road.draw";
/// How near the pointer must be to a joint or tangent, and to the middle line.
const KNOB_PIXELS: f32 = 10.0;
const LINE_PIXELS: f32 = 6.0;
/// A tangent that is shorter on the screen has no handles, as they would hide its joint.
pub(crate) const SHORTEST_TANGENT_PIXELS: f32 = 18.0;

/// The road that was last touched, and the joint of it if one was.
#[derive(Clone, Copy)]
pub(crate) struct RoadChoice {
    pub(crate) road: ObjectId,
    pub(crate) joint: Option<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Grip {
    Joint { is_end: bool },
    Tangent { joint: Point },
    Course,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Handle {
    pub(crate) road: ObjectId,
    pub(crate) grip: Grip,
    pub(crate) at: Point,
}

pub(crate) struct HandleDrag {
    pub(crate) handle: Handle,
    pressed_at: Vec2,
    /// Where it has been dragged to.
    pub(crate) reached: Option<Point>,
}

/// The roads that come within `reach` metres of a place, and some more, each with its position.
pub(crate) fn roads_near(map: &Map, at: DVec2, reach: f64) -> impl Iterator<Item = (ObjectId, Point, &Road)> {
    let cells = map.layout().cells_around(at.into(), reach.into());
    map.objects().landmarks_near(cells).filter_map(|(id, object)| match &object.kind {
        ObjectKind::Road(road) => Some((id, object.position, road)),
        _ => None,
    })
}

/// Each joint's place and tangent.
pub(crate) fn joints_of(position: Point, road: &Road) -> impl Iterator<Item = [DVec2; 2]> {
    let joints = road.joints.iter();
    joints.map(move |joint| [position.to_dvec2() + joint.offset.to_dvec2(), joint.tangent.to_dvec2()])
}

/// Where the handles of the tangent at one of `count` joints are. An end has only the one along the road.
pub(crate) fn tangent_ends(
    [at, tangent]: [DVec2; 2],
    index: usize,
    count: usize,
) -> impl Iterator<Item = DVec2> {
    [(index > 0).then_some(at - tangent), (index + 1 < count).then_some(at + tangent)].into_iter().flatten()
}

impl Session {
    pub(crate) fn chosen_road(&self) -> Option<RoadChoice> {
        self.gestures.road
    }

    /// The handle that a press would take.
    pub(crate) fn road_handle(&self) -> Option<Handle> {
        let is_free = self.tool_in_use() == Some(ROAD_TOOL) && self.gestures.draft.is_none();
        let pointer = self.pointer.hover.filter(|_| is_free && !self.pointer.is_dragging())?.as_dvec2();
        let reach = f64::from(self.navigation.camera.distance) / 8.0;
        let is_near = |at: DVec2| at.distance(pointer) <= reach;
        let (mut knobs, mut course) = (Vec::new(), Vec::new());
        for (id, position, road) in roads_near(self.document.map(), pointer, reach) {
            let (handle, count) =
                (|grip, at: DVec2| Handle { road: id, grip, at: at.into() }, road.joints.len());
            for (index, joint @ [at, _]) in joints_of(position, road).enumerate() {
                let is_end = index == 0 || index + 1 == count;
                knobs.extend(is_near(at).then(|| handle(Grip::Joint { is_end }, at)));
                let ends =
                    tangent_ends(joint, index, count).filter(|&end| is_near(end) && self.is_apart(at, end));
                knobs.extend(ends.map(|end| handle(Grip::Tangent { joint: at.into() }, end)));
            }
            let points = road.course(position, reach / 40.0, [pointer - reach, pointer + reach]);
            let nearest = points.min_by(|a, b| a.at.distance(pointer).total_cmp(&b.at.distance(pointer)));
            course.extend(nearest.map(|point| (handle(Grip::Course, point.at), road.width.to_f64() / 2.0)));
        }
        if self.pointer.modifiers.shift {
            // Shift deletes a joint, or else the road anywhere across its width.
            knobs.retain(|knob| matches!(knob.grip, Grip::Joint { .. }));
            let under = course.iter().find(|(handle, half)| handle.at.to_dvec2().distance(pointer) <= *half);
            if let Some(handle) =
                self.nearest(knobs.iter().copied(), KNOB_PIXELS).or(under.map(|pair| pair.0))
            {
                return Some(handle);
            }
        }
        let on_line = || self.nearest(course.iter().map(|(handle, _)| *handle), LINE_PIXELS);
        self.nearest(knobs.into_iter(), KNOB_PIXELS).or_else(on_line)
    }

    /// The joint under the pointer, or else the chosen one.
    pub(crate) fn joint_to_delete(&self) -> Option<(ObjectId, Point)> {
        let pointed = self.road_handle().filter(|handle| matches!(handle.grip, Grip::Joint { .. }));
        let chosen = || self.gestures.road.and_then(|choice| Some((choice.road, choice.joint?)));
        pointed.map(|handle| (handle.road, handle.at)).or_else(chosen)
    }

    pub(crate) fn delete_joint(&mut self) {
        if let Some((road, joint)) = self.joint_to_delete() {
            self.change_road(road, "delete-joint", &[joint]);
            self.gestures.road = Some(RoadChoice { road, joint: None });
        }
    }

    /// `edit` is one of the tool's that need no point.
    pub(crate) fn change_chosen_road(&mut self, edit: &str) {
        if let Some(choice) = self.gestures.road {
            self.change_road(choice.road, edit, &[]);
        }
    }

    /// So that a road that has just been drawn can be restyled at once.
    pub(super) fn choose_road_ending_at(&mut self, joints: &[Point]) {
        let Some(&end) = joints.last().filter(|_| self.tool_in_use() == Some(ROAD_TOOL)) else { return };
        let mut roads = roads_near(self.document.map(), end.to_dvec2(), 1.0);
        let drawn = roads
            .find(|&(_, position, road)| joints_of(position, road).any(|[at, _]| Point::from(at) == end));
        self.gestures.road = drawn.map(|(road, ..)| RoadChoice { road, joint: None });
    }

    pub(super) fn press_road_handle(&mut self, pressed_at: Vec2) -> Option<Box<dyn Drag>> {
        let handle = self.road_handle()?;
        self.gestures.road = Some(RoadChoice { road: handle.road, joint: None });
        Some(Box::new(HandleDrag { handle, pressed_at, reached: None }))
    }

    /// Lets go of a road or joint that an undo or a deletion has taken away.
    pub(super) fn follow_roads(&mut self) {
        let objects = self.document.map().objects();
        let has = |road, joint: Option<Point>| match objects.get(road).map(|of| (of.position, &of.kind)) {
            Some((position, ObjectKind::Road(road))) => {
                joint.is_none_or(|joint| joints_of(position, road).any(|[at, _]| Point::from(at) == joint))
            }
            _ => false,
        };
        if !self.is_applying() {
            let gestures = &mut self.gestures;
            gestures.draft.take_if(|draft| draft.continues.is_some_and(|id| !has(id, Some(draft.joints[0]))));
            gestures.road.take_if(|choice| !has(choice.road, choice.joint));
        }
    }

    /// How far the ground at a place shows from the pointer.
    pub(in crate::session) fn pixels_to(&self, at: DVec2) -> Option<f32> {
        Some(self.pixel_of_ground(at)?.distance(self.pointer.pixel?))
    }

    fn pixel_of_ground(&self, at: DVec2) -> Option<Vec2> {
        let (surface, at) = (self.document.map().surface(), at.as_vec2());
        let height = surface.water(at).map_or_else(|| surface.footing(at.into()).to_f32(), |wet| wet.height);
        self.navigation.pixel(Vec3::new(at.x, height, at.y))
    }

    fn is_apart(&self, joint: DVec2, end: DVec2) -> bool {
        let pixels = self.pixel_of_ground(joint).zip(self.pixel_of_ground(end));
        pixels.is_some_and(|(joint, end)| joint.distance(end) >= SHORTEST_TANGENT_PIXELS)
    }

    fn nearest(&self, handles: impl Iterator<Item = Handle>, most_pixels: f32) -> Option<Handle> {
        let measured = handles.filter_map(|handle| Some((self.pixels_to(handle.at.to_dvec2())?, handle)));
        let near = measured.filter(|(pixels, _)| *pixels <= most_pixels);
        near.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, handle)| handle)
    }

    fn change_road(&mut self, road: ObjectId, edit: &str, points: &[Point]) {
        let action = road_edit(self.take_tool_action(), road, edit, points);
        self.apply(action);
    }
}

fn road_edit(mut action: Action, road: ObjectId, edit: &str, points: &[Point]) -> Action {
    (action.at, action.invert) = (points.to_vec(), false);
    action.setting("edit", edit).setting("road", u64::from(road))
}

impl HandleDrag {
    /// `action` as letting go would apply it, once the handle has moved.
    pub(super) fn action(&self, action: Action) -> Option<Action> {
        let (edit, from) = match self.handle.grip {
            Grip::Joint { .. } => ("move-joint", self.handle.at),
            Grip::Tangent { joint } => ("set-tangent", joint),
            Grip::Course => ("insert-joint", self.handle.at),
        };
        Some(road_edit(action, self.handle.road, edit, &[from, self.reached?]))
    }

    fn click(&self, session: &mut Session) {
        let Handle { road, grip, at } = self.handle;
        let chosen = Some(RoadChoice { road, joint: Some(at) });
        match (grip, session.pointer.modifiers.shift) {
            (Grip::Joint { .. }, true) => session.change_road(road, "delete-joint", &[at]),
            (Grip::Course, true) => session.change_road(road, "delete", &[]),
            (Grip::Joint { is_end: true }, false) => {
                session.gestures.draft = Some(Draft { joints: vec![at], continues: Some(road) });
            }
            (Grip::Joint { .. }, false) => session.gestures.road = chosen,
            (Grip::Course, false) => {
                session.change_road(road, "insert-joint", &[at]);
                session.gestures.road = chosen;
            }
            (Grip::Tangent { joint }, _) if session.pointer.is_double_click => {
                session.change_road(road, "set-tangent", &[joint, joint]);
            }
            (Grip::Tangent { .. }, _) => {}
        }
    }
}

impl Drag for HandleDrag {
    fn update(&mut self, session: &mut Session) {
        if self.reached.is_some() || session.has_left(self.pressed_at) {
            self.reached = session.aimed_point().or(self.reached);
        }
    }

    fn end(self: Box<Self>, session: &mut Session) {
        if session.tool_in_use() != Some(ROAD_TOOL) {
            return;
        }
        let Some(action) = self.action(session.take_tool_action()) else { return self.click(session) };
        let joint = if let Grip::Tangent { joint } = self.handle.grip { Some(joint) } else { self.reached };
        session.gestures.road = Some(RoadChoice { road: self.handle.road, joint });
        session.apply(action);
    }
}

//! `road.draw`.

use std::ops::RangeInclusive;

use glam::DVec2;
use highground_map::objects::Road;
use highground_map::{Object, ObjectId, ObjectKind, Patch, Point};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::MAX_WIDTH_CELLS;
use super::spline::{MAX_JOINTS, Spline, nearest_point};
use crate::text::counted;
use crate::tools::LayerChoice;
use crate::tools::choices::existing;
use crate::tools::tree::is_tree;
use crate::{EditError, Gesture, Note, Tool, WholeMap};

/// Draws a road joint by joint, or changes one. The ground comes back when a road is moved or deleted; felled trees
/// do not. Inverted, it deletes. In a script the first point picks the road to change.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct DrawRoad {
    /// What the points mean.
    edit: Edit,
    /// The id of the road to change, if not the nearest under the brush.
    #[schemars(extend("x-picks" = "objects"))]
    road: Option<u64>,
    /// Its width in metres; at most 32 cells.
    #[schemars(range(min = 0.25, max = 64))]
    width: f64,
    /// The id of its material in the content pack.
    #[schemars(length(max = 200))]
    material: String,
    /// Levels the ground under it from side to side.
    level: bool,
    /// Paints the ground under it.
    paint: bool,
    /// The layer's name in the tileset, or its number.
    #[schemars(extend("x-picks" = "layer"))]
    layer: LayerChoice,
    /// Fells the trees in its way.
    clear_trees: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Edit {
    /// They are the joints of a new road.
    #[default]
    Draw,
    /// They carry a road on from its nearer end.
    AddJoints,
    /// A new joint goes into the road at the first point, and to the last.
    InsertJoint,
    /// The joint nearest to the first point goes to the last.
    MoveJoint,
    /// The tangent of the joint nearest to the first point reaches to the last.
    SetTangent,
    /// The joint nearest to the point goes.
    DeleteJoint,
    /// The road at the point takes these settings.
    Restyle,
    /// The road at the point goes.
    Delete,
}

/// Metres between a road's edge and the nearest trunk.
const VERGE: f64 = 0.75;

impl Default for DrawRoad {
    fn default() -> Self {
        Self {
            edit: Edit::Draw,
            road: None,
            width: 4.0,
            material: "dirt".into(),
            level: true,
            paint: true,
            layer: LayerChoice::default(),
            clear_trees: true,
        }
    }
}

impl Tool for DrawRoad {
    const ID: &str = "road.draw";
    const NAME: &str = "Road";
    const CATEGORY: &str = "Roads";
    const GESTURE: Gesture = Gesture::Joints;
    const POINTS: RangeInclusive<usize> = 0..=MAX_JOINTS;

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        let (edit, at) = (if whole.action.invert { Edit::Delete } else { self.edit }, &whole.action.at[..]);
        let needed = match edit {
            Edit::Draw | Edit::MoveJoint | Edit::SetTangent => 2,
            Edit::Restyle | Edit::Delete if self.road.is_some() => 0,
            _ => 1,
        };
        if at.len() < needed {
            return Err(EditError::Invalid(format!(
                "road.draw needs {} for this edit",
                counted(needed, "point")
            )));
        }
        let layer = self.layer.number(whole.pack.tileset_of(whole.map))? as u8;
        let style = |road: &mut Road| {
            (road.width, road.material) = (self.width.into(), self.material.clone());
            (road.groundwork.levels, road.groundwork.layer) = (self.level, self.paint.then_some(layer));
        };
        let layout = *whole.map.layout();
        if matches!(edit, Edit::Draw | Edit::Restyle)
            && self.width > MAX_WIDTH_CELLS * layout.cell_size.to_f64()
        {
            return Err(EditError::Invalid(format!(
                "settings.width is {} m; the limit is {MAX_WIDTH_CELLS} cells",
                self.width
            )));
        }
        if edit == Edit::Draw {
            let mut road = Road::default();
            style(&mut road);
            Spline::through(at).into_object(road, &layout)?.map(|road| whole.place(road)).transpose()?;
        } else {
            let Some((id, position, mut road)) = self.chosen(whole)? else {
                whole.notes.push(Note::warning("there is no road under the brush"));
                return Ok(());
            };
            let mut spline = Spline::of(position, &road);
            match edit {
                Edit::AddJoints => at.iter().for_each(|&point| spline.extend(point)),
                Edit::InsertJoint => spline.insert(
                    nearest_point(position, &road, at[0]).map_or(0, |(_, joint)| joint + 1),
                    at[at.len() - 1],
                ),
                Edit::MoveJoint => spline.move_joint(at[0], at[at.len() - 1]),
                Edit::SetTangent => spline.set_tangent(at[0], at[at.len() - 1]),
                Edit::DeleteJoint => spline.delete_joint(at[0]),
                Edit::Restyle => style(&mut road),
                Edit::Draw | Edit::Delete => spline = Spline::through(&[]),
            }
            whole.replace(id, spline.into_object(road, &layout)?)?;
        }
        if self.clear_trees { fell_trees(whole) } else { Ok(()) }
    }

    fn why_idle(invert: bool) -> &'static str {
        if invert { "there is no road here" } else { "drag along the way that the road should take" }
    }
}

impl DrawRoad {
    fn chosen(&self, whole: &WholeMap) -> Result<Option<(ObjectId, Point, Road)>, EditError> {
        let objects = whole.map.objects();
        let road_of = |id| match objects.get(id)? {
            Object { position, kind: ObjectKind::Road(road), .. } => Some((id, *position, road)),
            _ => None,
        };
        let found = if let Some(id) = self.road {
            Some(
                road_of(existing(whole.map, id)?)
                    .ok_or_else(|| EditError::Invalid(format!("{id} is not a road")))?,
            )
        } else {
            let (at, radius) = (whole.action.at[0], whole.action.brush.radius);
            let nearby = objects.landmarks_near(whole.map.layout().cells_around(at, radius.into()));
            let measured = nearby.filter_map(|(id, _)| road_of(id)).filter_map(|(id, position, road)| {
                let (distance, _) = nearest_point(position, road, at)?;
                (distance <= radius + road.width.to_f64() / 2.0).then_some((distance, (id, position, road)))
            });
            measured.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, found)| found)
        };
        Ok(found.map(|(id, position, road)| (id, position, road.clone())))
    }
}

/// Along every road that the action made or changed, twins included.
fn fell_trees(whole: &mut WholeMap) -> Result<(), EditError> {
    let (patch, extent) = (Patch::between(whole.before, whole.map), whole.map.layout().extent().to_dvec2());
    for object in patch.changed_objects().filter_map(|(_, _, after)| after) {
        let ObjectKind::Road(road) = &object.kind else { continue };
        let reach = road.width.to_f64() / 2.0 + VERGE;
        whole.progress.report(0.0)?;
        for point in road.course(object.position, reach / 3.0, [DVec2::splat(-reach), extent + reach]) {
            for (id, tree) in whole.before.objects().in_area(point.at - reach - 0.01, point.at + reach + 0.01)
            {
                if is_tree(tree) && tree.position.to_dvec2().distance(point.at) < reach {
                    whole.map.remove_object(id);
                }
            }
        }
    }
    Ok(())
}

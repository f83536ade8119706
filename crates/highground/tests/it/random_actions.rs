//! Random uses of any registered tool. Settings are drawn from its schema, so a new tool is covered from its
//! first day.

use std::io::Cursor;

use highground::edit::{BrushImage, Falloff, Gesture, Stamp, ToolInfo};
use highground::prelude::*;
use serde_json::{Value, json};

use crate::random::Dice;

pub fn png(picture: impl Into<image::DynamicImage>) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

impl Dice {
    pub fn action(&mut self, document: &Document) -> Action {
        let tools = document.registry().tools();
        let tool = &tools[self.below(tools.len())];
        self.use_of(tool, document.map())
    }

    /// Often where things go wrong: on an edge, a corner or an axis, on an object, or off the map.
    fn awkward_point(&mut self, map: &Map) -> Point {
        let objects: Vec<_> = map.objects().landmarks().chain(map.objects().iter().take(5)).collect();
        if !objects.is_empty() && self.chance(0.25) {
            return self.pick(&objects).1.position;
        }
        let (anywhere, size) = (self.point(map.layout()).to_dvec2(), map.layout().extent().to_dvec2());
        let [x, z] = [0, 1].map(|axis| match self.below(14) {
            0 => 0.0,
            1 => size[axis],
            2 | 3 => size[axis] / 2.0,
            4 => self.between(-0.3, 1.3) * size[axis],
            _ => anywhere[axis],
        });
        if self.chance(0.08) { Point::new(x, x) } else { Point::new(x, z) }
    }

    pub fn use_of(&mut self, tool: &ToolInfo, map: &Map) -> Action {
        use BrushShape::{Circle, Diamond, Noise, Square};
        let cells = if self.chance(0.5) { (1 + self.below(5)) as f64 } else { self.between(0.3, 6.0) };
        let mut action = Action::new(tool.id)
            .radius(cells * map.layout().cell_size.to_f64())
            .strength(self.between(0.1, 1.0))
            .hardness(self.pick(&[0.0, 0.4, 1.0]))
            .shape(self.pick(&[Circle, Square, Diamond, Noise]))
            .symmetry(self.pick(Symmetry::ALL))
            .seed(self.seed().bits());
        action.brush.falloff = self.pick(&[Falloff::Smooth, Falloff::Linear, Falloff::Round, Falloff::Sharp]);
        action.brush.rotation = self.pick(&[0.0, 0.0, 30.0]);
        action.brush.random_rotation = self.pick(&[0.0, 0.0, 0.0, 360.0]);
        action.brush.jitter = self.pick(&[0.0, 0.0, 0.0, 0.7]);
        action.brush.spacing = self.pick(&[0.25, 1.0, 2.0]);
        action.invert = self.chance(0.25);
        if self.chance(0.1) {
            let picture = image::GrayImage::from_fn(5, 4, |_, _| [self.below(256) as u8].into());
            action.brush_image = Some(BrushImage::decode(&png(picture)).unwrap());
        }
        if tool.id == "stamp.place" {
            action.stamp = Some(self.stamp(map.layout()));
        }
        let count = if tool.gesture == Gesture::Joints { 2 } else { 1 } + self.below(3);
        let count = count.clamp(*tool.points.start(), *tool.points.end());
        action.at = (0..count).map(|_| self.awkward_point(map)).collect();
        if count > 0 && count < *tool.points.end() && self.chance(0.2) {
            action.at.push(action.at[count - 1]);
        }
        action.settings = serde_json::from_value(self.settings(&tool.settings, map)).unwrap();
        if tool.id == "map.patch" {
            let mut changed = map.clone();
            (0..4).for_each(|_| self.change(&mut changed));
            action.settings = Action::from_patch(&Patch::between(map, &changed)).settings;
        }
        action
    }

    fn stamp(&mut self, like: &Layout) -> Stamp {
        let mut layout = self.layout();
        (layout.width, layout.height, layout.cell_size) =
            (2 + layout.width / 4, 2 + layout.height / 4, like.cell_size);
        let mut map = Map::new(layout).unwrap();
        (0..14).for_each(|_| self.change(&mut map));
        Stamp::new(map).unwrap()
    }

    fn settings(&mut self, schema: &Value, map: &Map) -> Value {
        let properties = schema["properties"].as_object().into_iter().flatten();
        let chosen = properties.filter_map(|(name, schema)| {
            Some((name.clone(), self.setting(schema, map).filter(|_| self.chance(0.5))?))
        });
        Value::Object(chosen.collect())
    }

    fn setting(&mut self, schema: &Value, map: &Map) -> Option<Value> {
        let is = |name: &str| schema["type"].to_string().contains(name);
        let low = schema["minimum"].as_f64().unwrap_or(0.0).max(-8.0);
        let high = schema["maximum"].as_f64().unwrap_or(f64::MAX).min(low.max(0.0) + 9.0);
        let branches = ["oneOf", "anyOf"].into_iter().find_map(|key| schema[key].as_array());
        let ids: Vec<_> = map.objects().iter().map(|(id, _)| id).collect();
        Some(match schema["x-picks"].as_str() {
            Some("objects") if is("array") && !ids.is_empty() => json!([self.pick(&ids), self.pick(&ids)]),
            Some("base") => json!("crystals"),
            Some("layer" | "cliff") => json!(self.below(4)),
            Some(_) => return None,
            None if schema["const"].is_string() => schema["const"].clone(),
            None if schema["enum"].is_array() => self.pick(schema["enum"].as_array()?),
            None if branches.is_some() => {
                let branch = self.pick(branches?);
                self.setting(&branch, map)?
            }
            None if is("boolean") => self.chance(0.5).into(),
            None if is("integer") => json!((self.between(low, high + 1.0).floor()) as i64),
            None if is("number") => json!(self.between(low, high)),
            None if is("object") => self.settings(schema, map),
            None if is("array") => {
                let count = schema["minItems"].as_u64().unwrap_or(2);
                (0..count).map(|_| self.setting(&schema["items"], map)).collect::<Option<_>>()?
            }
            None => return None,
        })
    }
}

/// Applies a random action, and says whether it changed the map. It may be refused only for what its schema
/// cannot know, and must then leave the map alone.
pub fn apply(document: &mut Document, action: &Action) -> bool {
    const REASONS: [&str; 11] = [
        "far off the map",
        "player",
        "a stamp needs two corners",
        "the stamp would reach level",
        "the last of the ground",
        "map.symmetrize needs",
        "the playable bounds",
        "the centre of symmetry",
        "the cliff margin",
        "no level places",
        "around the map's starts",
    ];
    let before = document.map().clone();
    match document.apply(action) {
        Ok(outcome) => outcome.changed,
        Err(error) => {
            assert!(REASONS.iter().any(|reason| error.to_string().contains(reason)), "{action:?}: {error}");
            assert_eq!(document.map(), &before);
            false
        }
    }
}

//! `highground probe`.

mod point_list;

use std::path::PathBuf;

use anyhow::{Context, ensure};
use highground::glam::Vec2;
use highground::prelude::*;
use serde_json::{Value, json};

use crate::files::{input_name, read_input};
use crate::pack_choice::PackChoice;
use crate::report::{Report, metres};
use crate::values;

/// Tell what the ground is like at some points
#[derive(clap::Args)]
#[command(after_help = "Example:\n  highground probe valley.rtsmap 40,40 100,62.5 --json")]
pub struct Probe {
    /// The map to read
    map: PathBuf,
    /// Points, in metres
    #[arg(value_name = "X,Z", value_parser = values::pair, required_unless_present = "points")]
    at: Vec<[f64; 2]>,
    /// A file with a point on each line; - is standard input
    #[arg(long, value_name = "FILE")]
    points: Option<PathBuf>,
}

impl Probe {
    pub fn run(self, pack: &PackChoice) -> anyhow::Result<Report> {
        pack.ask(&self.map, |pathing| self.answer(pathing))
    }

    fn answer(&self, pathing: &Pathing) -> anyhow::Result<Report> {
        let mut rows = Vec::new();
        for &point in &self.at {
            rows.push(probe(pathing, point).with_context(|| self.map.display().to_string())?);
        }
        if let Some(file) = &self.points {
            let name = input_name(file);
            for (line, point) in point_list::parse(&read_input(file)?).context(name.clone())? {
                rows.push(probe(pathing, point).with_context(|| format!("{name}: line {line}"))?);
            }
        }
        Ok(Report { text: rows.iter().map(sentence).collect(), json: rows.into() })
    }
}

fn probe(pathing: &Pathing, [x, z]: [f64; 2]) -> anyhow::Result<Value> {
    let (map, at) = (pathing.map(), Vec2::new(x as f32, z as f32));
    let (surface, extent) = (map.surface(), map.layout().extent());
    ensure!(map.layout().contains(at.into()), "{x},{z} is off the map, which runs from 0,0 to {extent}");
    Ok(json!({
        "x": x,
        "z": z,
        "height": surface.height(at).map(metres),
        "walking_height": pathing.walking_height(at).map(metres),
        "level": surface.level(at),
        "water_depth": surface.water(at).map(|wet| metres(wet.depth)),
        "walkable": pathing.is_walkable(at),
        "buildable": pathing.is_buildable(at),
        "slope": surface.slope(at).map(metres),
        "layer": surface.dominant_layer(at),
    }))
}

fn sentence(row: &Value) -> String {
    let number = |key: &str| row[key].as_f64().unwrap_or_default();
    let place = format!("{},{}", number("x"), number("z"));
    if row["height"].is_null() {
        return format!("{place}: a hole\n");
    }
    let water =
        row["water_depth"].as_f64().map_or("dry".into(), |depth| format!("under {depth:.2} m of water"));
    let [walkable, buildable] =
        ["walkable", "buildable"].map(|key| if row[key] == true { key.into() } else { format!("not {key}") });
    format!(
        "{place}: height {:.3} m, level {}, {water}, {walkable}, {buildable}\n",
        number("height"),
        row["level"]
    )
}

//! `highground path`.

mod scenario;

use std::path::PathBuf;

use highground::exchange::{import_movingai, is_movingai};
use highground::prelude::*;
use serde_json::json;

use crate::pack_choice::PackChoice;
use crate::report::{Report, metres};
use crate::values;

/// Find the shortest walk between two points, or run a Moving AI scenario
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  highground path valley.rtsmap --from 10,10 --to 40,40 --radius 0.8 --json\n  \
                  highground path arena.map --scen arena.map.scen"
)]
pub struct FindPath {
    /// The map to read: an .rtsmap, or a Moving AI .map
    map: PathBuf,
    /// The start, in metres
    #[arg(long, value_name = "X,Z", value_parser = values::pair, required_unless_present = "scenario")]
    from: Option<[f64; 2]>,
    /// The goal, in metres
    #[arg(long, value_name = "X,Z", value_parser = values::pair, required_unless_present = "scenario")]
    to: Option<[f64; 2]>,
    /// Solve and time every problem of a Moving AI .scen file, whose units are pathing cells
    #[arg(long = "scen", value_name = "FILE", conflicts_with_all = ["from", "to"])]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    unit: Unit,
    /// Stop once the unit's edge is this near the goal, in metres
    #[arg(long, value_name = "M", value_parser = values::not_negative, allow_negative_numbers = true, conflicts_with = "scenario")]
    within: Option<f64>,
    /// If the goal is out of reach, give no path in place of one to the nearest point
    #[arg(long)]
    no_partial: bool,
}

/// Who the path is for.
#[derive(clap::Args)]
struct Unit {
    /// The unit's radius, in metres
    #[arg(long, value_name = "M", default_value = "0", value_parser = values::not_negative, allow_negative_numbers = true)]
    radius: f64,
    /// What the unit can cross
    #[arg(long, value_name = "CLASS", value_enum, ignore_case = true, default_value = "ground")]
    movement: Class,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Class {
    /// Walkable ground and shallows
    Ground,
    /// Those and deep water
    Amphibious,
    /// Deep water
    Naval,
    /// All that is flyable
    Air,
}

impl Unit {
    fn movement(&self) -> Movement {
        match self.movement {
            Class::Ground => Movement::Ground,
            Class::Amphibious => Movement::Amphibious,
            Class::Naval => Movement::Naval,
            Class::Air => Movement::Air,
        }
    }

    fn prepare(&self, pathing: &Pathing) {
        pathing.prepare(self.radius as f32, self.movement());
    }

    fn request(&self, from: [f32; 2], to: [f32; 2]) -> PathRequest {
        PathRequest::new(from, to).radius(self.radius as f32).movement(self.movement())
    }
}

impl FindPath {
    pub fn run(self, pack: &PackChoice) -> anyhow::Result<Report> {
        let (map, pack) = match (is_movingai(&self.map), &self.scenario) {
            (true, _) => (import_movingai(&self.map)?, pack.load()?),
            (false, Some(_)) => pack.load_with_map(&self.map)?,
            (false, None) => return pack.ask(&self.map, |pathing| Ok(self.answer(pathing))),
        };
        match &self.scenario {
            Some(path) => scenario::run(path, &map, pack, &self.unit),
            None => Ok(self.answer(&Pathing::new(&map, pack))),
        }
    }

    fn answer(&self, pathing: &Pathing) -> Report {
        // Without a scenario, the parser has asked for both.
        let [from, to] =
            [self.from, self.to].map(|point| point.unwrap_or_default().map(|metres| metres as f32));
        let mut request = self.unit.request(from, to).allow_partial(!self.no_partial);
        if let Some(range) = self.within {
            request = request.within(range as f32);
        }
        let path = pathing.find_path(&request);
        let waypoints: Vec<_> = path.waypoints.iter().map(|point| point.to_array().map(metres)).collect();
        let headline = match path.status {
            PathStatus::Success => format!("success: {:.2} m", path.length),
            PathStatus::Partial => {
                format!("partial: the goal is out of reach; {:.2} m to the nearest point", path.length)
            }
            PathStatus::NoPath => "no path: the goal is out of reach".into(),
            PathStatus::InvalidStart => "invalid start: the unit cannot stand there".into(),
        };
        let steps = waypoints.iter().map(|[x, y, z]| format!("\n  {x},{z} at height {y:.2}"));
        Report {
            text: std::iter::once(headline).chain(steps).collect(),
            json: json!({
                "status": path.status,
                "length": metres(path.length),
                "grid_length": metres(path.grid_length),
                "cost": metres(path.cost),
                "waypoints": waypoints,
            }),
        }
    }
}

//! `highground path`.

use std::path::PathBuf;

use highground::prelude::*;
use serde_json::json;

use crate::pack_choice::PackChoice;
use crate::report::{Report, metres};
use crate::values;

/// Find the shortest walk between two points
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  highground path valley.rtsmap --from 10,10 --to 40,40 --radius 0.8 --json"
)]
pub struct FindPath {
    /// The map to read
    map: PathBuf,
    /// The start, in metres
    #[arg(long, value_name = "X,Z", value_parser = values::pair)]
    from: [f64; 2],
    /// The goal, in metres
    #[arg(long, value_name = "X,Z", value_parser = values::pair)]
    to: [f64; 2],
    /// The unit's radius, in metres
    #[arg(long, value_name = "M", default_value = "0", value_parser = values::not_negative, allow_negative_numbers = true)]
    radius: f64,
    /// If the goal is out of reach, give no path in place of one to the nearest point
    #[arg(long)]
    no_partial: bool,
}

impl FindPath {
    pub fn run(self, pack: &PackChoice) -> anyhow::Result<Report> {
        let (map, pack) = pack.load_with_map(&self.map)?;
        let pathing = Pathing::new(&map, pack);
        let [from, to] = [self.from, self.to].map(|point| point.map(|metres| metres as f32));
        let path = pathing.find_path(
            &PathRequest::new(from, to).radius(self.radius as f32).allow_partial(!self.no_partial),
        );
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
        Ok(Report {
            text: std::iter::once(headline).chain(steps).collect(),
            json: json!({
                "status": path.status,
                "length": metres(path.length),
                "grid_length": metres(path.grid_length),
                "waypoints": waypoints,
            }),
        })
    }
}

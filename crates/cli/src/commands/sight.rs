//! `highground sight`.

mod picture;

use std::path::PathBuf;

use anyhow::ensure;
use highground::exchange::export_picture;
use highground::glam::{DVec2, Vec2};
use highground::prelude::*;
use serde_json::json;

use self::picture::SightPicture;
use crate::files::{Overwrite, check_png_name};
use crate::pack_choice::PackChoice;
use crate::report::Report;
use crate::values;

/// Tell what one viewer sees
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  highground sight valley.rtsmap --from 40,40 --range 20 --at 55,40 -o view.png"
)]
pub struct Look {
    /// The map to read
    map: PathBuf,
    /// Where the viewer is, in metres
    #[arg(long, value_name = "X,Z", value_parser = values::pair)]
    from: [f64; 2],
    /// How far it sees, in metres
    #[arg(long, value_name = "M", value_parser = values::not_negative, allow_negative_numbers = true)]
    range: f64,
    /// It sees over high ground, trees and all else
    #[arg(long)]
    flying: bool,
    /// A point to ask about; give the flag once for each
    #[arg(long, value_name = "X,Z", value_parser = values::pair)]
    at: Vec<[f64; 2]>,
    /// Draw the view on the minimap
    #[arg(short, long, value_name = "PNG")]
    output: Option<PathBuf>,
    /// Pixels along the picture's longer side
    #[arg(long, value_name = "N", default_value_t = 1024, value_parser = clap::value_parser!(u32).range(1..=16_384))]
    pixels: u32,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Look {
    pub fn run(self, pack: &PackChoice) -> anyhow::Result<Report> {
        let Some(output) = &self.output else { return pack.ask(&self.map, |pathing| self.answer(pathing)) };
        check_png_name(output)?;
        self.overwrite.check(output)?;
        let (map, pack) = pack.load_with_map(&self.map)?;
        self.answer(&Pathing::new(&map, pack))
    }

    fn answer(&self, pathing: &Pathing) -> anyhow::Result<Report> {
        let map = pathing.map();
        let ([x, z], extent) = (self.from, map.layout().extent());
        let viewer = Viewer::new(Team::default(), place(self.from), self.range as f32).flying(self.flying);
        ensure!(
            map.layout().contains(viewer.at.into()),
            "{}: --from {x},{z} is off the map, which runs from 0,0 to {extent}",
            self.map.display()
        );
        let mut fog = Fog::new(pathing);
        fog.add_viewer(viewer);
        fog.update(pathing);

        let mut visible_cells = 0;
        fog.read(viewer.team, fog.cells(), |_, sight| visible_cells += u32::from(sight == Sight::Visible));
        let asked: Vec<_> = self.at.iter().copied().map(place).collect();
        let answers: Vec<_> = asked.iter().map(|&at| fog.is_visible(viewer.team, at)).collect();
        let mut text = format!("visible cells: {visible_cells}");
        for ([x, z], &is_visible) in self.at.iter().zip(&answers) {
            text += &format!("\n{x},{z}: {}", if is_visible { "visible" } else { "hidden" });
        }
        if let Some(output) = &self.output {
            let picture = SightPicture::draw(pathing, &fog, viewer, &asked, self.pixels);
            export_picture(&picture.picture, output)?;
            text += &format!("\nwrote {}", output.display());
        }
        Ok(Report { text, json: json!({"visible_cells": visible_cells, "at": answers}) })
    }
}

fn place(metres: [f64; 2]) -> Vec2 {
    DVec2::from(metres).as_vec2()
}

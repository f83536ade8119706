//! Fog of war in a picture or a benchmark.

use anyhow::ensure;
use bevy::prelude::*;
use bevy_highground::{FogOfWar, FogViewer, Terrain};
use highground::map::Map;
use highground::nav::{Team, Viewer};

use crate::screenshot::{between, point};

const TEAM: Team = Team::new(0).unwrap();
const RANGE: f32 = 20.0;

#[derive(clap::Args)]
pub struct Viewers {
    /// Draw fog of war, with a unit here that sees RANGE metres [default: 20]; repeat it for more
    #[arg(long, value_name = "X,Z[,RANGE]", value_parser = post, allow_hyphen_values = true, requires = "windowless")]
    viewer: Vec<Post>,
    /// As --viewer, for a unit that has gone and left the place explored
    #[arg(long, value_name = "X,Z[,RANGE]", value_parser = post, allow_hyphen_values = true, requires = "windowless")]
    explored: Vec<Post>,
}

#[derive(Clone, Copy)]
struct Post {
    at: Vec2,
    range: f32,
}

fn post(text: &str) -> Result<Post, String> {
    match text.split(',').collect::<Vec<_>>()[..] {
        [_, _] => Ok(Post { at: point(text)?, range: RANGE }),
        [x, z, range] => Ok(Post { at: point(&format!("{x},{z}"))?, range: between(0.0, 1e6)(range)? }),
        _ => Err("expected two or three numbers with commas between, as in 40,12.5 or 40,12.5,30".into()),
    }
}

impl Viewers {
    pub fn check(&self, map: &Map) -> anyhow::Result<()> {
        for (flag, posts) in [("--viewer", &self.viewer), ("--explored", &self.explored)] {
            for Post { at, .. } in posts {
                ensure!(
                    map.layout().contains((*at).into()),
                    "{flag} {},{} is off the map, which runs from 0,0 to {}",
                    at.x,
                    at.y,
                    map.layout().extent()
                );
            }
        }
        Ok(())
    }

    /// Spawns the terrain, under fog if there are any.
    pub fn spawn(&self, world: &mut World, terrain: Terrain) -> Entity {
        if self.viewer.is_empty() && self.explored.is_empty() {
            return world.spawn(terrain).id();
        }
        let mut fog_of_war = FogOfWar::new(&terrain, TEAM);
        let fog = fog_of_war.fog_mut();
        for post in &self.explored {
            let scout = fog.add_viewer(Viewer::new(TEAM, post.at, post.range));
            fog.update(terrain.pathing());
            fog.remove_viewer(scout);
        }
        for Post { at, range } in &self.viewer {
            world.spawn((FogViewer::new(TEAM, *range), Transform::from_xyz(at.x, 0.0, at.y)));
        }
        world.spawn((terrain, fog_of_war)).id()
    }
}

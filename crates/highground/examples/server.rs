//! A game server with no engine: it loads a map, walks each player's scout to the next player's start, and keeps
//! the fog. Run it with `cargo run --example server -- MAP.rtsmap`.

use highground::glam::{Vec2, Vec3Swizzles};
use highground::prelude::*;

const TICKS_A_SECOND: u32 = 30;
const SPEED: f32 = 5.0;

struct Scout {
    team: Team,
    at: Vec2,
    /// The next waypoint is the last.
    way: Vec<Vec2>,
    eyes: ViewerId,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let map = Map::load(std::env::args_os().nth(1).ok_or("give the path of a map")?)?;
    let pathing = Pathing::new(&map, ContentPack::builtin());
    let mut fog = Fog::new(&pathing);

    let objects = map.objects().iter().map(|(_, object)| object);
    let starts = objects.filter(|object| matches!(object.kind, ObjectKind::Start(_)));
    let starts: Vec<Vec2> = starts.map(|start| start.position.into()).collect();
    let mut scouts = Vec::new();
    for (team, (&at, &goal)) in Team::all().zip(starts.iter().zip(starts.iter().cycle().skip(1))) {
        let path = pathing.find_path(&PathRequest::new(at, goal).radius(0.5));
        println!("team {}: {:?}, {:.0} m", team.number(), path.status, path.length);
        let way = path.waypoints.iter().rev().map(|point| point.xz()).collect();
        scouts.push(Scout { team, at, way, eyes: fog.add_viewer(Viewer::new(team, at, 20.0)) });
    }

    let (mut tick, mut have_met) = (0, false);
    while scouts.iter().any(|scout| !scout.way.is_empty()) {
        for scout in &mut scouts {
            let Some(&next) = scout.way.last() else { continue };
            scout.at = scout.at.move_towards(next, SPEED / TICKS_A_SECOND as f32);
            scout.way.pop_if(|next| *next == scout.at);
            fog.move_viewer(scout.eyes, scout.at);
        }
        fog.update(&pathing);
        tick += 1;
        let sees = |one: &Scout, other: &Scout| one.team != other.team && fog.is_visible(one.team, other.at);
        if !have_met && scouts.iter().any(|one| scouts.iter().any(|other| sees(one, other))) {
            println!("first sight of an enemy after {} s", tick / TICKS_A_SECOND);
            have_met = true;
        }
    }
    // Machines in lockstep compare these.
    let hashes = [pathing.lockstep_hash(), fog.lockstep_hash()];
    println!("all have arrived after {} s, with hashes {hashes:x?}", tick / TICKS_A_SECOND);
    Ok(())
}

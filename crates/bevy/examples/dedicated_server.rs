//! A Bevy server with no window and no renderer. It loads the map that it is given, and marches an army from each
//! start to the middle, as fast as it can. `highground demo assets` writes the usual map.

use bevy::prelude::*;
use bevy_highground::highground::nav::{Crowd, Order, Team, Unit, UnitId, UnitStatus};
use bevy_highground::prelude::*;

#[derive(Resource, Default)]
struct Armies(Crowd);

#[derive(Component)]
struct Soldier(UnitId);

fn main() -> AppExit {
    App::new()
        .add_plugins((MinimalPlugins, AssetPlugin::default(), TransformPlugin, HighgroundPlugin))
        .init_resource::<Armies>()
        .add_systems(Startup, load)
        .add_systems(Update, (give_up, muster, march).chain())
        .run()
}

fn load(mut commands: Commands, assets: Res<AssetServer>) {
    let name = std::env::args().nth(1).unwrap_or("two-rivers.rtsmap".into());
    commands.spawn((MapHandle::new(assets.load(name)), FogOfWar::shown_to(None), MapLock));
}

fn give_up(mut failures: MessageReader<MapLoadFailed>, mut exit: MessageWriter<AppExit>) {
    for failure in failures.read() {
        eprintln!("error: {}", failure.message);
        exit.write(AppExit::error());
    }
}

fn muster(mut commands: Commands, terrain: Single<&Terrain, Added<Terrain>>, mut armies: ResMut<Armies>) {
    let (pathing, map) = (terrain.pathing(), terrain.map());
    for (team, (.., start)) in Team::all().zip(map.objects().starts()) {
        let recruit = |_| armies.0.add(pathing, Unit::new(start.position.to_vec2(), 0.5, 5.0));
        let army: Vec<_> = (0..20).filter_map(recruit).collect();
        armies.0.order(pathing, &army, &Order::to(map.layout().extent().to_vec2() / 2.0));
        commands.spawn_batch(army.into_iter().map(move |id| (Soldier(id), FogViewer::new(team, 20.0))));
    }
}

fn march(
    map: Single<(&Terrain, &FogOfWar)>,
    mut armies: ResMut<Armies>,
    mut soldiers: Query<(&Soldier, &mut Transform)>,
    mut exit: MessageWriter<AppExit>,
) {
    let ((terrain, fog), crowd) = (*map, &mut armies.0);
    crowd.step(terrain.pathing(), 0.05);
    for (soldier, mut transform) in &mut soldiers {
        crowd
            .get(soldier.0)
            .into_iter()
            .for_each(|unit| transform.translation = unit.position.extend(0.0).xzy());
    }
    if crowd.iter().all(|(_, unit)| unit.status != UnitStatus::Moving) {
        let seen =
            crowd.iter().filter(|(_, unit)| fog.fog().is_visible(Team::new(0).unwrap(), unit.position));
        println!(
            "the first team sees {} of {} soldiers; hash {:x}",
            seen.count(),
            crowd.len(),
            crowd.lockstep_hash()
        );
        exit.write(AppExit::Success);
    }
}

//! A game's own tool and check in its editor: `scripts/example custom_tool`. Press F2, and paint creep. The
//! check objects to more than the game can feed, and the game draws the creep and counts it in the window's title.

use bevy::prelude::*;
use bevy_highground::{GroundMarks, RtsCamera, Sun, Terrain};
use highground::edit::checks::{Finding, Severity, Survey};
use highground::edit::{Canvas, Dab, Gesture, Tool};
use highground::map::Layer;
use highground::prelude::{Cell, Layout, Map, layers};
use highground_editor::{EditorPlugin, EditorSystems};

const MOST_CELLS: usize = 100;

fn creep() -> Layer<Cell, u8> {
    layers::custom_on_cells("creep", 0)
}

fn count_creep(map: &Map) -> usize {
    let creep = creep();
    map.layout().cells().sites().filter(|&cell| map.get(&creep, cell) > Some(0)).count()
}

/// Spreads creep. Inverted, it burns creep away.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default)]
struct Creep {
    /// Whether it is the darker kind.
    thick: bool,
}

impl Tool for Creep {
    const ID: &str = "game.creep";
    const NAME: &str = "Creep";
    const CATEGORY: &str = "Game";
    const GESTURE: Gesture = Gesture::Select;

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        let opacity = if self.thick { 240 } else { 170 };
        canvas.select(&creep(), dab, |_, _| if dab.invert { 0 } else { opacity });
    }
}

fn check_creep(survey: &Survey) -> Vec<Finding> {
    let count = count_creep(survey.map());
    let message = format!("Creep covers {count} cells, and the game can feed {MOST_CELLS}.");
    Vec::from_iter((count > MOST_CELLS).then(|| Finding::new(Severity::Warning, "creep-starves", message)))
}

fn main() {
    let editor = EditorPlugin::in_game().with_tool::<Creep>().with_check(check_creep).with_allowed_tools([
        Creep::ID,
        "tree.place",
        "tree.erase",
    ]);
    App::new()
        .add_plugins((DefaultPlugins, editor))
        .add_systems(Startup, start)
        .add_systems(Update, show_creep.after(EditorSystems))
        .run();
}

fn start(mut commands: Commands) -> Result {
    let map = Map::new(Layout::new(48, 48))?;
    commands.spawn((Terrain::new(&map), GroundMarks::default()));
    commands.spawn(RtsCamera::framing(&map, 16.0 / 9.0));
    commands.spawn(Sun);
    Ok(())
}

fn show_creep(
    terrain: Single<(&Terrain, &mut GroundMarks), Changed<Terrain>>,
    mut window: Single<&mut Window>,
) {
    let (terrain, mut marks) = terrain.into_inner();
    let (map, creep) = (terrain.map().clone(), creep());
    window.title = format!("Creep: {} cells", count_creep(&map));
    marks.set_tint([map.layout().cells()], move |at| {
        let cell = (at / map.layout().cell_size.to_f32()).as_ivec2();
        [60, 8, 80, map.get(&creep, Cell { x: cell.x, z: cell.y }).unwrap_or(0)]
    });
}

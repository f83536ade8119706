//! A game's own tool, painting a game's own layer: `cargo run --example creep`. It gets symmetry, undo, saving
//! and scripts as it stands, and a panel from `EditorPlugin::new(map, path).with_tool::<Creep>()`.

use highground::edit::{Canvas, Dab, Gesture, Tool};
use highground::prelude::*;

/// Spreads creep. Inverted, it burns creep away.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default)]
pub struct Creep {
    /// The player whose creep it is, from 0.
    #[schemars(range(max = 15))]
    owner: u8,
}

impl Tool for Creep {
    const ID: &str = "game.creep";
    const NAME: &str = "Creep";
    const CATEGORY: &str = "Game";
    const GESTURE: Gesture = Gesture::Select;

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        let creep = layers::custom_on_cells("creep", 0u8);
        canvas.select(&creep, dab, |_, _| if dab.invert { 0 } else { self.owner + 1 });
    }
}

/// Paints one corner, and finds the creep in the opposite one after saving and loading.
pub fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut document = Document::new(Map::new(Layout::new(32, 32))?);
    document.registry_mut().register::<Creep>();
    let line = r#"{"tool":"game.creep","at":[5,5],"settings":{"owner":2},"symmetry":"rotate2"}"#;
    Script::parse(line)?.run(&mut document)?;
    let loaded = Map::from_bytes(&document.map().to_bytes())?;
    println!("{:?}", loaded.get(&layers::custom_on_cells("creep", 0u8), Cell { x: 30, z: 30 }));
    Ok(())
}

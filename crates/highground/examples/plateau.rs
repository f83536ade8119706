//! Builds a plateau with a ramp, and walks up it: `cargo run --example plateau`.

use highground::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut document = Document::new(Map::new(Layout::new(64, 64))?);
    document.apply(&Action::new("cliff.raise").at([40.0, 40.0]).radius(12.0))?;
    let mut pathing = Pathing::new(document.map(), ContentPack::builtin());
    let climb = PathRequest::new([10.0, 10.0], [40.0, 40.0]).radius(0.5);
    println!("without a ramp: {:?}", pathing.find_path(&climb).status);

    document.apply(&Action::new("cliff.ramp").at([52.0, 40.0]).radius(5.0))?;
    pathing.update(document.map());
    let path = pathing.find_path(&climb);
    println!("with one: {:?}, {:.1} m through {:?}", path.status, path.length, path.waypoints);
    Ok(())
}

//! Making a pack, adding to it and checking it.

mod add;
mod adder;
mod copies;
mod downloads;
mod draft;
mod intake;
mod measures;
mod names;

use std::path::Path;
use std::sync::Arc;

pub use add::{AddOptions, Added, Addition, Role, add_to_pack};
use highground_map::pack::{Manifest, ModelSource, PackError, TextureSource, find_file};
use highground_map::{ContentPack, replace_file};
pub use intake::{copy_into_pack, copy_set_into_pack};

use crate::{Library, Problem};

impl From<PackError> for Problem {
    fn from(error: PackError) -> Self {
        let place = error.line.map(|line| format!("line {line}: ")).unwrap_or_default();
        Self::new(error.file, place + &error.cause)
    }
}

/// Writes a commented manifest into a folder, which is made if need be and gives the pack its id. A manifest that
/// is there already is replaced.
///
/// ```
/// use highground_content::{check_pack, new_pack};
///
/// let folder = tempfile::tempdir()?;
/// let pack = new_pack(&folder.path().join("marsh"))?;
/// assert_eq!(pack.id, "marsh");
/// assert_eq!(check_pack(&pack), []);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn new_pack(folder: &Path) -> Result<ContentPack, Problem> {
    let failed = |error| Problem::new(folder, error);
    std::fs::create_dir_all(folder).map_err(failed)?;
    let name = folder.canonicalize().map_err(failed)?.file_name().unwrap_or_default().to_owned();
    let (id, builtin) = (names::id(&name.to_string_lossy()), ContentPack::builtin());
    let id = if id == builtin.id || builtin.tileset(&id).is_some() { format!("my-{id}") } else { id };
    let text = include_str!("template.toml")
        .replace(".{id}", &format!(".{}", toml_edit::Key::new(&id)))
        .replace("{id}", &id);
    let file = find_file(folder, Manifest::FILE_NAME.as_ref());
    replace_file(&file, |out| out.write_all(text.as_bytes())).map_err(|error| Problem::new(&file, error))?;
    Ok(ContentPack::load(folder)?)
}

/// Loads every picture, model and cliff kit that a pack names, past any cache, and says what is wrong with them.
pub fn check_pack(pack: &ContentPack) -> Vec<Problem> {
    let (library, mut sources) = (Library::with_cache(Arc::new(pack.clone()), None), Vec::new());
    for tileset in &pack.tilesets {
        for look in tileset
            .layers
            .iter()
            .map(|layer| &layer.look)
            .chain(tileset.cliffs.iter().map(|cliff| &cliff.look))
        {
            if matches!(look.source, TextureSource::Files { .. }) && !sources.contains(&&look.source) {
                sources.push(&look.source);
                library.material(look, [0; 3]);
            }
        }
        library.cliff_kit(tileset);
    }
    for (id, prototype) in &pack.prototypes {
        if !matches!(prototype.look.source, ModelSource::Builtin(_)) {
            (0..prototype.variants.max(1)).for_each(|variant| drop(library.model(id, variant)));
        }
    }
    library.problems()
}

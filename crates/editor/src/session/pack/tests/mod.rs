mod adding;
mod choosing;
mod disk;
mod editing;

use std::fs;
use std::path::PathBuf;

use bevy::math::Vec2;
use highground::map::pack::Tileset;
use highground::prelude::ContentPack;

use crate::session::Session;
use crate::testing::{Editor, flat};

/// Facets need no textures, and a plain layer's is quickly made.
const MARSH: &str = r##"# Made by hand.
id = "marsh"

[tileset.fen]
style = "facets"   # for speed

# The first layer.
[tileset.fen.layer.bog]
color = "#4a5230"
scale   = 6  # metres

[tileset.fen.layer.peat]
color = "#302418"

[tileset.fen.cliff.bank]
edge = "peat"

# ---- Things ----

[unit.ogre]
radius = 1.5

[building.mill]
footprint = [4, 6]
"##;

struct Disk(tempfile::TempDir);

impl Disk {
    /// With a pack in the folder `marsh`.
    fn with(manifest: &str) -> Self {
        let disk = Self(tempfile::tempdir().unwrap());
        disk.write("marsh/pack.toml", manifest);
        disk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    fn manifest(&self) -> String {
        fs::read_to_string(self.path("marsh/pack.toml")).unwrap()
    }

    fn pack(&self) -> ContentPack {
        ContentPack::load(self.path("marsh")).unwrap()
    }

    fn tileset(&self) -> Tileset {
        self.pack().tilesets.remove(0)
    }

    /// On a map of that pack, with the panel open in a window so tall that nothing scrolls.
    fn editor(&self) -> Editor {
        let mut map = flat();
        map.edit_info(|info| self.pack().adopt(info)).unwrap();
        let mut session = Session::new(map, None);
        session.start_with_pack_folder(self.path("marsh"));
        session.navigation.size.y = 1400.0;
        let mut editor = Editor::with(session);
        editor.key("Ctrl+K").notice_files();
        editor
    }
}

impl Editor {
    fn notice_files(&mut self) -> &mut Self {
        self.session.wait_for_watch();
        self.settle()
    }

    /// Types over the text of a field.
    fn type_over(&mut self, old: &str, new: &str) -> &mut Self {
        self.click(old).key("Ctrl+A").write(new).key("Enter")
    }

    /// Clicks the first control of the row with this label.
    fn click_beside(&mut self, label: &str) -> &mut Self {
        let area = self.texts.iter().rfind(|(text, _)| text == label).expect(label).1;
        self.point_at_pixel(Vec2::new(area.min.x + 94.0, area.center().y)).press().release().wait(1.0)
    }

    fn pack(&self) -> &ContentPack {
        self.session.document.pack()
    }
}

fn layer_names(tileset: &Tileset) -> Vec<&str> {
    tileset.layers.iter().map(|layer| layer.name.as_str()).collect()
}

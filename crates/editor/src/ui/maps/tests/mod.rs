mod actions;
mod exchange;
mod new_map;
mod start;

use std::path::{Path, PathBuf};

use crate::input::Event;
use crate::testing::{Editor, flat};

impl Editor {
    fn drop_file(&mut self, path: impl Into<PathBuf>) -> &mut Self {
        self.send(Event::FileDropped(path.into())).settle()
    }

    /// Types over a number, and presses Enter.
    fn retype(&mut self, shown: &str, typed: &str) -> &mut Self {
        self.click(shown).key("Ctrl+A").write(typed).key("Enter")
    }
}

fn save_map(folder: &Path, name: &str) -> PathBuf {
    let (mut map, path) = (flat(), folder.join(format!("{}.rtsmap", name.to_lowercase())));
    map.edit_info(|info| info.name = name.into()).unwrap();
    map.save(&path).unwrap();
    path
}

/// 17 pixels square, from black in the west to white in the east.
fn save_slope(folder: &Path) -> PathBuf {
    let path = folder.join("Slope.PNG");
    let picture = image::GrayImage::from_fn(17, 17, |x, _| [(x * 255 / 16) as u8].into());
    picture.save_with_format(&path, image::ImageFormat::Png).unwrap();
    path
}

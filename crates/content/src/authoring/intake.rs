//! Copying files into a pack for an editor that lists them itself.

use std::path::{Path, PathBuf};

use highground_map::pack::TextureSource;

use super::adder::picture;
use super::copies::Copies;
use super::downloads::Downloads;
use super::names::{self, Channel};
use crate::Problem;

/// Copies a picture, or a model with the files that it names, into the pack in `folder`. Gives its place there.
#[doc(hidden)]
pub fn copy_into_pack(folder: &Path, file: &Path) -> Result<PathBuf, Problem> {
    let (folder, file) = (absolute(folder)?, absolute(file)?);
    let (section, files) = if names::has_extension(&file, "gltf glb") {
        let models = Downloads::sort(&[file], &folder)?.models;
        ("models", models.into_iter().flat_map(|model| model.files).collect())
    } else {
        picture(&file)?;
        ("textures", vec![file])
    };
    if files.is_empty() {
        return Err(Problem::new(folder, "no model was given"));
    }
    Ok(copy(folder, section, &files)?.remove(0))
}

/// Copies the one texture set that `given` holds into the pack in `folder`. Gives it with its mean colour.
#[doc(hidden)]
pub fn copy_set_into_pack(folder: &Path, given: &Path) -> Result<(TextureSource, [u8; 3]), Problem> {
    let folder = absolute(folder)?;
    let sets = Downloads::sort(&[given.into()], &folder)?.sets;
    let [set] = &sets[..] else {
        return Err(Problem::new(
            given,
            format!("it holds {} texture sets, and a layer has one", sets.len()),
        ));
    };
    let files: Vec<_> = set.pictures.iter().map(|(_, file)| file.clone()).collect();
    let mean = picture(&files[0])?.mean_color();
    files[1..].iter().try_for_each(|file| picture(file).map(drop))?;
    let places = copy(folder, "textures", &files)?;
    let place = |wanted| {
        set.pictures.iter().position(|(channel, _)| *channel == wanted).map(|number| places[number].clone())
    };
    let source = TextureSource::Files {
        color: places[0].clone(),
        normal: place(Channel::NormalGl).or(place(Channel::NormalDx)),
        normal_is_dx: place(Channel::NormalDx).is_some(),
        height: place(Channel::Height),
    };
    Ok((source, mean))
}

fn absolute(path: &Path) -> Result<PathBuf, Problem> {
    path.canonicalize().map_err(|error| Problem::new(path, error))
}

fn copy(folder: PathBuf, section: &str, files: &[PathBuf]) -> Result<Vec<PathBuf>, Problem> {
    let mut copies = Copies::new(folder);
    let places = copies.plan(section, files)?;
    copies.make(|| Ok(()))?;
    Ok(places)
}

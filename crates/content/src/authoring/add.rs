//! Adding downloaded textures and models to a pack.

use std::path::{Path, PathBuf};

use super::adder::Adder;
use super::copies::Copies;
use super::downloads::Downloads;
use super::draft::Draft;
use super::measures::role_by_name;
use super::names;
use crate::Problem;

/// What a file becomes in a pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// A ground layer, from a texture set.
    Layer,
    /// A cliff layer, from a texture set.
    Cliff,
    /// A tree, from a model or a picture.
    Tree,
    /// Decor, from a model or a picture.
    Decor,
    /// Grass or flowers, from a model or a picture.
    Detail,
    /// The tileset's cliff kit, from a model.
    Kit,
}

impl Role {
    /// What the manifest calls it.
    #[doc(hidden)]
    pub fn key(self) -> &'static str {
        match self {
            Self::Layer => "layer",
            Self::Cliff => "cliff",
            Self::Tree => "tree",
            Self::Decor => "decor",
            Self::Detail => "detail",
            Self::Kit => "cliff-kit",
        }
    }
}

/// How [`add_to_pack`] takes its files.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct AddOptions {
    /// What they become. Without it, pictures become ground layers, and models trees or decor by their names.
    pub role: Option<Role>,
    /// The tileset that takes layers and kits, if not the first.
    pub tileset: Option<String>,
    /// The layer whose number a new one takes.
    pub replaces: Option<String>,
}

/// What came of [`add_to_pack`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Added {
    /// What the files are in the pack.
    pub additions: Vec<Addition>,
    /// The files that were left out, and why.
    pub ignored: Vec<Problem>,
}

/// One layer, prototype or kit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Addition {
    /// What it is.
    pub role: Role,
    /// What scripts name it by; for a kit, its tileset.
    pub id: String,
    /// Its model or colour picture, from the pack's folder.
    pub file: PathBuf,
    /// False if the pack had it already.
    pub is_new: bool,
    /// What was decided for the user.
    pub notes: Vec<String>,
}

/// Copies files, and what folders hold, into the pack in `folder` and lists them in its manifest. If one cannot be
/// used, nothing changes.
pub fn add_to_pack(folder: &Path, files: &[PathBuf], options: &AddOptions) -> Result<Added, Problem> {
    let draft = Draft::open(folder)?;
    let folder = draft.folder().canonicalize().map_err(|error| draft.problem(error))?;
    let Downloads { models, sets, mut ignored } = Downloads::sort(files, &folder)?;
    let tileset = options.tileset.as_ref().map_or(draft.pack.tilesets.first(), |id| draft.pack.tileset(id));
    let Some(tileset) = tileset.map(|tileset| tileset.id.clone()) else {
        return Err(
            draft.problem(format!("it has no tileset {:?}", options.tileset.as_deref().unwrap_or_default()))
        );
    };
    let makes_layers = matches!(options.role, None | Some(Role::Layer | Role::Cliff));
    if options.replaces.is_some() && (sets.len() != 1 || !makes_layers) {
        return Err(draft.problem("a layer can be replaced by exactly one texture set"));
    }
    if options.role == Some(Role::Kit) && models.len() > 1 {
        return Err(
            draft.problem(format!("a tileset has one cliff kit, and there are {} models", models.len()))
        );
    }
    let (mut adder, mut additions) = (Adder { draft, copies: Copies::new(folder), tileset }, Vec::new());
    for set in sets {
        match options.role.unwrap_or(Role::Layer) {
            role @ (Role::Layer | Role::Cliff) => {
                additions.push(adder.layer(role, &set, options.replaces.as_deref())?)
            }
            Role::Kit => ignored.extend(set.pictures.into_iter().map(|(_, file)| (file, "a kit is a model"))),
            role => {
                additions.push(adder.card(role, &set)?);
                ignored.extend(
                    set.pictures.into_iter().skip(1).map(|(_, file)| (file, "a card has only a colour")),
                );
            }
        }
    }
    for model in models {
        match options.role.unwrap_or_else(|| role_by_name(&names::stem(&model.files[0]))) {
            Role::Layer | Role::Cliff => {
                ignored.push((model.files[0].clone(), "a layer is made of pictures"))
            }
            Role::Kit => additions.push(adder.kit(&model)?),
            role => additions.push(adder.model(role, &model)?),
        }
    }
    if additions.is_empty() {
        let (file, reason) = ignored
            .into_iter()
            .next()
            .unwrap_or((files.first().cloned().unwrap_or_default(), "it holds no files"));
        return Err(Problem::new(file, format!("there is nothing to add: {reason}")));
    }
    adder.copies.make(|| adder.draft.save())?;
    Ok(Added {
        additions,
        ignored: ignored.into_iter().map(|(file, reason)| Problem::new(file, reason)).collect(),
    })
}

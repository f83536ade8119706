//! Adding one layer, prototype or kit to the draft of a pack.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use highground_map::pack::{ModelSource, TextureSource};
use toml_edit::Value;

use super::copies::Copies;
use super::downloads::{ModelFile, TextureSet};
use super::draft::{Draft, path_value};
use super::measures::measures;
use super::names::{self, Channel};
use super::{Addition, Role};
use crate::pictures::Picture;
use crate::{Library, Problem, cliff_kit, files, user_model};

const MAX_CLIFFS: usize = 4;
/// The words of a layer's name that tell what it is like underfoot. Anything else is dirt.
const SURFACES: [(&str, &str); 6] = [
    ("snow", "snow ice"),
    ("mud", "mud swamp"),
    ("sand", "sand beach dune"),
    ("grass", "grass meadow moss lawn"),
    ("stone", "stone rock brick cobblestone cobble paving gravel concrete tile"),
    ("wood", "wood plank"),
];

pub(super) struct Adder {
    pub(super) draft: Draft,
    pub(super) copies: Copies,
    pub(super) tileset: String,
}

impl Adder {
    pub(super) fn layer(
        &mut self,
        role: Role,
        set: &TextureSet,
        replaces: Option<&str>,
    ) -> Result<Addition, Problem> {
        let sources: Vec<_> = set.pictures.iter().map(|(_, file)| file.clone()).collect();
        let places = self.copies.plan("textures", &sources)?;
        let tileset = self.draft.pack.tileset(&self.tileset).cloned().unwrap_or_default();
        let layers: Vec<_> = match role {
            Role::Cliff => tileset.cliffs.into_iter().map(|cliff| (cliff.name, cliff.look.source)).collect(),
            _ => tileset.layers.into_iter().map(|layer| (layer.name, layer.look.source)).collect(),
        };
        let color = picture(&sources[0])?.mean_color();
        let mut values = Vec::new();
        for ((channel, source), place) in set.pictures.iter().zip(&places).skip(1) {
            picture(source)?;
            let key = match channel {
                Channel::NormalGl => "normal",
                Channel::NormalDx => "normal-dx",
                _ => "height",
            };
            values.push((key, path_value(place)));
        }
        let keys = |id| ["tileset", &self.tileset, role.key(), id];
        for (id, source) in &layers {
            let TextureSource::Files { color, normal, height, .. } = source else { continue };
            if is_same_place(color, &places[0]) {
                // Maps that come after their colour join it.
                values.retain(|(key, _)| if *key == "height" { height.is_none() } else { normal.is_none() });
                let is_new = !values.is_empty();
                if is_new {
                    self.draft.set(&keys(id), values).map_err(|cause| Problem::new(&sources[0], cause))?;
                }
                return Ok(Addition { is_new, ..present(role, id, color) });
            }
        }
        let is_kept = |id: &str| !replaces.is_some_and(|replaced| replaced.eq_ignore_ascii_case(id));
        let mut addition = fresh(role, &set.name, &places[0], |id| {
            self.draft.has(&["tileset", &self.tileset, role.key(), id])
                || layers.iter().any(|(other, _)| other.eq_ignore_ascii_case(id) && is_kept(id))
        });
        // The built-in tilesets have no cliff type to spare.
        let is_full = role == Role::Cliff && layers.len() == MAX_CLIFFS;
        let spare = layers.iter().rfind(|(_, source)| is_full && matches!(source, TextureSource::Builtin(_)));
        values.insert(0, ("texture", path_value(&places[0])));
        values.push(("color", format!("#{:02x}{:02x}{:02x}", color[0], color[1], color[2]).into()));
        if let Some((surface, _)) =
            SURFACES.iter().find(|(_, words)| role == Role::Layer && names::mentions(&set.name, words))
        {
            values.push(("surface", (*surface).into()));
        }
        if names::mentions(&set.name, "brick tile paving plank") {
            values.push(("regular", true.into()));
        }
        if let Some(replaced) = replaces.or(spare.map(|(id, _)| id.as_str())) {
            addition.notes.push(format!("it takes the place of {replaced:?}"));
            values.insert(0, ("replaces", replaced.into()));
        }
        let edit = self.draft.set(&["tileset", &self.tileset, role.key(), &addition.id], values);
        edit.map_err(|cause| Problem::new(&sources[0], cause.replace("`replaces`", "--replace NAME")))?;
        Ok(addition)
    }

    pub(super) fn model(&mut self, role: Role, model: &ModelFile) -> Result<Addition, Problem> {
        let parts = Library::with_cache(Arc::default(), None).parts(&model.open()?)?;
        let (name, place) =
            (names::stem(&model.files[0]), self.copies.plan("models", &model.files)?.remove(0));
        let (mut values, note) = measures(&name, role, user_model::bounds(&parts));
        values.insert(0, ("model", path_value(&place)));
        let mut addition = self.prototype(role, &names::id(&name), &place, values)?;
        addition.notes.extend(note.filter(|_| addition.is_new));
        Ok(addition)
    }

    pub(super) fn card(&mut self, role: Role, set: &TextureSet) -> Result<Addition, Problem> {
        let source = &set.pictures[0].1;
        picture(source)?;
        let place = self.copies.plan("textures", std::slice::from_ref(source))?.remove(0);
        let size = if role == Role::Tree { 6.0 } else { 0.7 };
        self.prototype(role, &set.name, &place, vec![("card", path_value(&place)), ("size", size.into())])
    }

    pub(super) fn kit(&mut self, model: &ModelFile) -> Result<Addition, Problem> {
        cliff_kit::read(&model.open()?)?;
        let place = self.copies.plan("kits", &model.files)?.remove(0);
        let mut addition = present(Role::Kit, &self.tileset, &place);
        let kit = self.draft.pack.tileset(&self.tileset).and_then(|tileset| tileset.cliff_kit.as_ref());
        if kit.is_none_or(|kit| !is_same_place(kit, &place)) {
            let values = vec![("style", "tiles".into()), ("cliff-kit", path_value(&place))];
            self.draft.set(&["tileset", &self.tileset], values).map_err(|cause| self.draft.problem(cause))?;
            addition.is_new = true;
            addition
                .notes
                .push("the tileset's style is now \"tiles\", which is the one that uses a kit".into());
        }
        Ok(addition)
    }

    fn prototype(
        &mut self,
        role: Role,
        name: &str,
        place: &Path,
        values: Vec<(&str, Value)>,
    ) -> Result<Addition, Problem> {
        let pack = &self.draft.pack;
        let uses_it = |source: &ModelSource| match source {
            ModelSource::Files(files) => files.iter().any(|file| is_same_place(file, place)),
            ModelSource::Card(file) => is_same_place(file, place),
            _ => false,
        };
        if let Some((id, _)) = pack.prototypes.iter().find(|(_, prototype)| uses_it(&prototype.look.source)) {
            let roles = [Role::Tree, Role::Decor, Role::Detail];
            return Ok(present(
                roles.into_iter().find(|role| self.draft.has(&[role.key(), id])).unwrap_or(role),
                id,
                place,
            ));
        }
        let is_taken = |id: &str| {
            pack.prototypes.keys().chain(pack.redirects.keys()).any(|other| other.eq_ignore_ascii_case(id))
        };
        let addition = fresh(role, name, place, is_taken);
        self.draft.set(&[role.key(), &addition.id], values).map_err(|cause| self.draft.problem(cause))?;
        Ok(addition)
    }
}

pub(super) fn picture(file: &Path) -> Result<Picture, Problem> {
    Picture::decode(&files::read(file)?).map_err(|cause| Problem::new(file, cause))
}

fn is_same_place(a: &Path, b: &Path) -> bool {
    a.as_os_str().eq_ignore_ascii_case(b)
}

fn present(role: Role, id: &str, file: &Path) -> Addition {
    Addition { role, id: id.into(), file: PathBuf::from(file), is_new: false, notes: Vec::new() }
}

/// Under its name, or with a number after that if it is taken.
fn fresh(role: Role, name: &str, file: &Path, is_taken: impl Fn(&str) -> bool) -> Addition {
    let mut addition = Addition { is_new: true, ..present(role, name, file) };
    let mut number = 1;
    while is_taken(&addition.id) {
        number += 1;
        (addition.id, addition.notes) =
            (format!("{name}-{number}"), vec![format!("the name {name:?} is taken")]);
    }
    addition
}

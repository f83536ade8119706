//! The textures and models that a pack names, ready to draw.

#[cfg(feature = "builtin-pack")]
mod builtin;
#[cfg(not(feature = "builtin-pack"))]
mod without_builtin;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use glam::Vec3;
use highground_map::ContentPack;
use highground_map::pack::{
    LayerLook, Manifest, ModelLook, ModelSource, Prototype, PrototypeKind, TextureSource, Tileset,
};
use highground_mesh::CliffKit;

use crate::cache::{self, Cache};
use crate::files::{Folder, Version, pictures_of};
use crate::gltf_file::{GltfFile, Paint, Primitive};
use crate::once_map::OnceMap;
use crate::pictures::{self, Picture, Sampling};
use crate::placeholder_model::placeholder_model;
use crate::{Material, Model, Part, Texture, cliff_kit, textures, user_model};

const MAX_TEXTURES_OF_A_MODEL: usize = 64;

/// Makes or loads the textures and models of a pack. It can be shared between threads.
///
/// Nothing here fails: what is missing or broken comes as a placeholder, and leaves a [`Problem`].
///
/// ```
/// use highground_content::Library;
/// use highground_map::ContentPack;
///
/// let folder = tempfile::tempdir()?;
/// std::fs::write(folder.path().join("pack.toml"), "id = 'marsh'\ntree.alder.model = 'alder.glb'")?;
/// let library = Library::with_cache(ContentPack::load(&folder)?.into(), None);
///
/// // The file is not there, so this is the placeholder.
/// let alder = library.model("alder", 0);
/// assert!(!alder.near[0].mesh.is_empty());
/// assert!(library.problems()[0].file.ends_with("alder.glb"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Library {
    pack: Arc<ContentPack>,
    cache: Cache,
    #[cfg(feature = "builtin-pack")]
    atlas: std::sync::OnceLock<Arc<Texture>>,
    models: OnceMap<(String, u8), Arc<Model>>,
    /// By a hash of the picture's bytes, so that copies of one are shared too.
    textures: OnceMap<(u64, Sampling), Result<Arc<Texture>, String>>,
    kits: OnceMap<PathBuf, Option<Arc<CliffKit>>>,
    problems: Mutex<Vec<Problem>>,
}

/// A file of a pack that could not be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", file.display())]
#[non_exhaustive]
pub struct Problem {
    /// The file.
    pub file: PathBuf,
    /// What is wrong with it.
    pub cause: String,
}

impl Problem {
    pub(crate) fn new(file: impl Into<PathBuf>, cause: impl ToString) -> Self {
        Self { file: file.into(), cause: cause.to_string() }
    }
}

impl Library {
    /// With the user's cache folder, or the one that the variable `HIGHGROUND_CACHE` names.
    pub fn new(pack: Arc<ContentPack>) -> Self {
        Self::with_cache(pack, cache::cache_folder())
    }

    /// With this cache folder, or with none.
    pub fn with_cache(pack: Arc<ContentPack>, folder: Option<PathBuf>) -> Self {
        let (models, textures, kits, problems) = Default::default();
        Self {
            pack,
            cache: Cache::new(folder),
            #[cfg(feature = "builtin-pack")]
            atlas: Default::default(),
            models,
            textures,
            kits,
            problems,
        }
    }

    /// The textures of a layer whose minimap colour is `color`. Its tint and scale are left to the renderer.
    pub fn material(&self, look: &LayerLook, color: [u8; 3]) -> Material {
        let made = match &look.source {
            TextureSource::Builtin(id) => self.builtin_material(id, color),
            TextureSource::Files { color, normal, normal_is_dx, height } => {
                let versions: Vec<_> =
                    pictures_of(&look.source).map(|path| Version::of(&self.folder().find(path))).collect();
                self.cache.get_or_make(("files", versions, normal.is_some(), normal_is_dx), || {
                    // All are read before any is given up on, so that each one's problem is told.
                    let read = |path: &PathBuf| self.picture(path).inspect_err(|problem| self.note(problem));
                    let (color, normal, height) =
                        (read(color), normal.as_ref().map(read), height.as_ref().map(read));
                    let (color, normal, height) = (color?, normal.transpose()?, height.transpose()?);
                    Ok(pair(pictures::material(
                        &color,
                        normal.as_ref().map(|map| (map, *normal_is_dx)),
                        height.as_ref(),
                    )))
                })
            }
            _ => self.plain_material(color),
        };
        let material = made.map(|[color, normal]| Material { color, normal });
        material
            .inspect_err(|problem| self.note(problem))
            .unwrap_or_else(|_| pictures::placeholder_material())
    }

    /// One variant of a prototype, with its size, offset, colour and wind applied. Each is made once.
    ///
    /// A variant past the count wraps around. A marker that has no model gives one with no parts.
    pub fn model(&self, prototype: &str, variant: u8) -> Arc<Model> {
        let Some((id, prototype)) = self.pack.prototype(prototype) else {
            return self.models.get_or_make(Default::default(), || Arc::new(placeholder_model()));
        };
        let variant = variant % prototype.variants.max(1);
        self.models.get_or_make((id.into(), variant), || {
            let made = self.make_model(id, prototype, variant).inspect_err(|problem| self.note(problem));
            Arc::new(made.unwrap_or_else(|_| placeholder_model()))
        })
    }

    /// A tileset's own cliff kit. It is `None` where the built-in kit is meant, or stands in for a broken one.
    pub fn cliff_kit(&self, tileset: &Tileset) -> Option<Arc<CliffKit>> {
        let path = tileset.cliff_kit.as_ref()?;
        self.kits.get_or_make(path.clone(), || {
            let kit = GltfFile::open(self.folder(), path).and_then(|file| cliff_kit::read(&file));
            kit.inspect_err(|problem| self.note(problem)).ok().map(Arc::new)
        })
    }

    /// What has gone wrong so far, each once, in the order met.
    pub fn problems(&self) -> Vec<Problem> {
        self.problems.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn note(&self, problem: &Problem) {
        let mut problems = self.problems.lock().unwrap_or_else(PoisonError::into_inner);
        if !problems.contains(problem) {
            problems.push(problem.clone());
        }
    }

    fn folder(&self) -> Folder<'_> {
        Folder::of(&self.pack)
    }

    fn manifest_problem(&self, cause: String) -> Problem {
        self.folder().problem(Manifest::FILE_NAME.as_ref(), cause)
    }

    fn plain_material(&self, color: [u8; 3]) -> Result<[Texture; 2], Problem> {
        self.cache.get_or_make(("plain", color), || Ok(pair(textures::plain_material(color))))
    }

    fn picture(&self, path: &Path) -> Result<Picture, Problem> {
        Picture::decode(&self.folder().read(path)?).map_err(|cause| self.folder().problem(path, cause))
    }

    fn make_model(&self, id: &str, prototype: &Prototype, variant: u8) -> Result<Model, Problem> {
        let finished = |parts| user_model::finished(parts, id, prototype.kind);
        let model = match &prototype.look.source {
            ModelSource::Builtin(id) => self.builtin_model(id, variant)?,
            ModelSource::Files(files) if !files.is_empty() => finished(
                self.parts(&GltfFile::open(self.folder(), &files[usize::from(variant) % files.len()])?)?,
            ),
            ModelSource::Card(path) => {
                let sampling = Sampling { cutoff: 128, is_pixel_art: false };
                let texture = self.texture(&self.folder().read(path)?, sampling);
                let texture = texture.map_err(|cause| self.folder().problem(path, cause))?;
                finished(vec![user_model::crossed_cards(texture, self.picture(path)?.aspect())])
            }
            _ if prototype.kind == PrototypeKind::Marker => Model::default(),
            _ => return Err(self.manifest_problem(format!("{id:?} has no `model` or `card`"))),
        };
        Ok(dressed(model, &prototype.look))
    }

    /// One part for each texture.
    pub(crate) fn parts(&self, file: &GltfFile) -> Result<Vec<Part>, Problem> {
        let mut parts: Vec<(Option<Paint>, Part)> = Vec::new();
        for Primitive { mesh, paint } in
            file.primitives()?.into_iter().filter(|primitive| !primitive.mesh.is_empty())
        {
            if let Some((_, Part { mesh: whole, .. })) = parts.iter_mut().find(|(other, _)| *other == paint) {
                let first = whole.positions.len() as u32;
                whole.indices.extend(mesh.indices.iter().map(|index| first + index));
                whole.positions.extend(mesh.positions);
                whole.normals.extend(mesh.normals);
                whole.details.extend(mesh.details);
            } else if parts.len() < MAX_TEXTURES_OF_A_MODEL {
                parts.push((paint, Part { mesh, texture: None }));
            } else {
                return Err(
                    file.problem(format!("it is past the limit of {MAX_TEXTURES_OF_A_MODEL} textures"))
                );
            }
        }
        if parts.is_empty() {
            return Err(file.problem("its scene has no triangles"));
        }
        let textured = parts.into_iter().map(|(paint, part)| {
            let Some(Paint { image, sampling }) = paint else { return Ok(part) };
            let (bytes, holder) = file.picture(image)?;
            let texture = self.texture(&bytes, sampling).map_err(|cause| match holder {
                Some(holder) => Problem::new(holder, cause),
                None => file.problem(format!("image {image}: {cause}")),
            })?;
            Ok(Part { texture: Some(texture), ..part })
        });
        textured.collect()
    }

    fn texture(&self, bytes: &[u8], sampling: Sampling) -> Result<Arc<Texture>, String> {
        let key = (cache::hash(bytes), sampling);
        self.textures.get_or_make(key, || {
            let make = || Picture::decode(bytes).map(|picture| [pictures::model_texture(&picture, sampling)]);
            self.cache.get_or_make(("model", key), make).map(|[texture]| Arc::new(texture))
        })
    }
}

/// As the cache keeps it.
fn pair(material: Material) -> [Texture; 2] {
    [material.color, material.normal]
}

fn dressed(mut model: Model, look: &ModelLook) -> Model {
    let (size, lift, tint) =
        (look.size.to_f32(), Vec3::Y * look.y_offset.to_f32(), pictures::linear_color(look.color));
    let parts = model.near.iter_mut().chain(&mut model.middle);
    for mesh in parts.map(|part| &mut part.mesh).chain([&mut model.far]) {
        for (position, detail) in mesh.positions.iter_mut().zip(&mut mesh.details) {
            *position = (Vec3::from(*position) * size + lift).into();
            detail.color = (Vec3::from(detail.color) * tint).into();
            detail.sway *= size * look.wind.to_f32();
        }
    }
    model
}

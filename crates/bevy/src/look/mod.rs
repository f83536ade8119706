//! A tileset and its pack as Bevy assets, for one terrain.

mod layers;
mod loading;
mod values;

use std::collections::HashMap;
use std::sync::Arc;

use bevy::camera::primitives::Aabb;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use highground_content::{Model, Texture};
pub(crate) use layers::linear;
pub(crate) use loading::{Loading, Workshop};
pub(crate) use values::Moment;

use self::loading::Loaded;
use crate::materials::{
    Form, GroundBindings, GroundMaterial, ModelMaterial, ModelMesh, Placing, WaterMaterial, square_image,
    tiling_image,
};

/// Where drawn things are kept.
#[derive(SystemParam)]
pub(crate) struct Stores<'w> {
    pub(crate) meshes: ResMut<'w, Assets<Mesh>>,
    pub(crate) images: ResMut<'w, Assets<Image>>,
    pub(crate) grounds: ResMut<'w, Assets<GroundMaterial>>,
    pub(crate) waters: ResMut<'w, Assets<WaterMaterial>>,
    models: ResMut<'w, Assets<ModelMaterial>>,
    device: Res<'w, RenderDevice>,
    queue: Res<'w, RenderQueue>,
}

pub(crate) type DrawnPart = (Mesh3d, MeshMaterial3d<ModelMaterial>, Aabb);

/// What was made from a source in one of two ways. Holding the source keeps its address from being used again.
type ByAddress<Source, Made> = HashMap<(usize, bool), (Source, Made)>;

/// What all chunks of a terrain share.
pub(crate) struct Look {
    pub(crate) workshop: Arc<Workshop>,
    /// With no textures of a chunk yet.
    pub(crate) ground: GroundMaterial,
    atlas_revision: u64,
    skins: ByAddress<Option<Arc<Texture>>, Handle<ModelMaterial>>,
    models: ByAddress<Arc<Model>, Vec<DrawnPart>>,
}

impl Look {
    pub(crate) fn new(loaded: Loaded, form: Form, stores: &mut Stores) -> Self {
        let own = GroundBindings {
            noise: stores.images.add(loaded.noise),
            colors: loaded.colors.map(|image| stores.images.add(image)),
            normals: loaded.normals.map(|image| stores.images.add(image)),
            ..default()
        };
        let ground = GroundMaterial { form, look: values::buffer(&stores.device), own };
        Self {
            workshop: Arc::new(loaded.workshop),
            ground,
            atlas_revision: 0,
            skins: default(),
            models: default(),
        }
    }

    /// Uploads the transition atlas if it has new tiles, and says whether it had.
    pub(crate) fn refresh_atlas(&mut self, stores: &mut Stores) -> bool {
        let Some(atlas) = self.workshop.atlas().filter(|atlas| atlas.revision() != self.atlas_revision)
        else {
            return false;
        };
        self.ground.own.transitions = Some(stores.images.add(square_image(atlas.side(), atlas.pixels())));
        self.atlas_revision = atlas.revision();
        true
    }

    pub(crate) fn skin(
        &mut self,
        texture: &Option<Arc<Texture>>,
        is_grass: bool,
        stores: &mut Stores,
    ) -> MeshMaterial3d<ModelMaterial> {
        let address = texture.as_ref().map_or(0, |texture| Arc::as_ptr(texture).addr());
        let (_, material) = self.skins.entry((address, is_grass)).or_insert_with(|| {
            let image = texture
                .as_ref()
                .map(|texture| stores.images.add(tiling_image(&[texture], self.ground.form.quality)));
            (texture.clone(), stores.models.add(self.ground.models(image, is_grass)))
        });
        MeshMaterial3d(material.clone())
    }

    /// Far models share the one skin that has no texture.
    fn bare_far_crowns(&self, are_bare: bool, stores: &mut Stores) {
        let Some((_, skin)) = self.skins.get(&(0, false)) else { return };
        if stores.models.get(skin).is_some_and(|material| material.form.has_bare_crowns != are_bare)
            && let Some(mut material) = stores.models.get_mut(skin)
        {
            material.form.has_bare_crowns = are_bare;
        }
    }

    /// The near or the middle level of a model.
    pub(crate) fn parts(&mut self, model: &Arc<Model>, is_near: bool, stores: &mut Stores) -> &[DrawnPart] {
        let key = (Arc::as_ptr(model).addr(), is_near);
        if !self.models.contains_key(&key) {
            let parts = if is_near { &model.near } else { &model.middle }.iter().filter_map(|part| {
                let mut mesh = ModelMesh::default();
                mesh.add(&part.mesh, Placing::AS_IT_IS);
                let (mesh, bounds) = mesh.finish()?;
                Some((Mesh3d(stores.meshes.add(mesh)), self.skin(&part.texture, false, stores), bounds))
            });
            let parts = parts.collect();
            self.models.insert(key, (model.clone(), parts));
        }
        &self.models[&key].1
    }
}

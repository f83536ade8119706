//! See-through models of what a click would place, and sheets over what it would change.

pub(super) mod material;
mod shapes;

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bevy::prelude::*;
use highground::map::ContentPack;
use highground_content::{Library, Texture};

use self::material::{Finish, GhostMaterial};
use self::shapes::Piece;
use super::terrain::Placement;
use crate::session::Session;
use crate::session::gestures::figures::Look;
use crate::session::gestures::sheet::Sheet;
use crate::session::jobs::Notice;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(material::plugin).init_resource::<Cast>();
}

/// Until the editor next shows the session.
pub(super) fn clear(world: &mut World) {
    for (entity, _) in std::mem::take(&mut world.resource_mut::<Cast>().entities) {
        // A game may have cleared the world of meshes.
        _ = world.try_despawn(entity);
    }
}

/// One mesh to draw.
#[derive(Clone, PartialEq)]
struct Drawn {
    mesh: Handle<Mesh>,
    material: Handle<GhostMaterial>,
    transform: Transform,
}

/// For a ghost, and for a refused one.
type Materials = [Handle<GhostMaterial>; 2];
type Part = (Handle<Mesh>, Materials);

enum Shape {
    /// A job leaves it here.
    Loading(Arc<OnceLock<Vec<Piece>>>),
    Ready(Vec<Part>),
}

/// What has been made for the ghosts of one pack.
struct Wardrobe {
    pack: Arc<ContentPack>,
    library: Arc<Library>,
    shapes: HashMap<Look, Shape>,
    materials: Vec<(Option<Arc<Texture>>, Materials)>,
}

#[derive(Resource, Default)]
pub(super) struct Cast {
    wardrobe: Option<Wardrobe>,
    sheet: Option<(Arc<Sheet>, Handle<Mesh>)>,
    sheet_material: Option<Handle<GhostMaterial>>,
    entities: Vec<(Entity, Drawn)>,
}

#[derive(bevy::ecs::system::SystemParam)]
pub(super) struct Stores<'w> {
    meshes: ResMut<'w, Assets<Mesh>>,
    images: ResMut<'w, Assets<Image>>,
    materials: ResMut<'w, Assets<GhostMaterial>>,
}

pub(super) fn show_ghosts(
    mut commands: Commands,
    mut session: ResMut<Session>,
    mut stores: Stores,
    mut cast: ResMut<Cast>,
    placement: Placement,
) {
    let mut wanted = Vec::from_iter(cast.sheet(&session, &mut stores));
    cast.wardrobe.take_if(|wardrobe| !Arc::ptr_eq(&wardrobe.pack, session.document.pack()));
    for figure in session.ghosts() {
        let wardrobe = cast.wardrobe.get_or_insert_with(|| Wardrobe::new(session.document.pack()));
        let transform = Transform::from_matrix(figure.transform.into());
        wanted.extend(wardrobe.parts(&figure.look, &mut session, &mut stores).iter().map(
            |(mesh, materials)| Drawn {
                mesh: mesh.clone(),
                material: materials[usize::from(figure.is_refused)].clone(),
                transform,
            },
        ));
    }
    let to_world = Transform::from_matrix(placement.to_world().into());
    wanted.iter_mut().for_each(|drawn| drawn.transform = to_world * drawn.transform);
    if cast.entities.iter().map(|(_, drawn)| drawn).eq(&wanted) {
        return;
    }
    // The renderer is a frame behind.
    session.wake_within(Duration::ZERO);
    let mut spare = std::mem::take(&mut cast.entities);
    for drawn in wanted {
        let alike =
            spare.iter().rposition(|(_, old)| old.mesh == drawn.mesh && old.material == drawn.material);
        let entity = match alike {
            Some(index) => {
                let entity = spare.swap_remove(index).0;
                // A game may have despawned it.
                commands.entity(entity).try_insert(drawn.transform).id()
            }
            None => commands
                .spawn((Mesh3d(drawn.mesh.clone()), MeshMaterial3d(drawn.material.clone()), drawn.transform))
                .id(),
        };
        cast.entities.push((entity, drawn));
    }
    spare.into_iter().for_each(|(entity, _)| commands.entity(entity).try_despawn());
}

impl Cast {
    fn sheet(&mut self, session: &Session, stores: &mut Stores) -> Option<Drawn> {
        let wanted = session.prospect().and_then(|prospect| prospect.sheet.as_ref());
        self.sheet.take_if(|(shown, _)| wanted.is_none_or(|wanted| !Arc::ptr_eq(shown, wanted)));
        let wanted = wanted?;
        let (_, mesh) =
            self.sheet.get_or_insert_with(|| (wanted.clone(), stores.meshes.add(shapes::of_sheet(wanted))));
        let material = self
            .sheet_material
            .get_or_insert_with(|| stores.materials.add(GhostMaterial::new(Finish::Sheet, None)));
        Some(Drawn { mesh: mesh.clone(), material: material.clone(), transform: Transform::IDENTITY })
    }
}

impl Wardrobe {
    fn new(pack: &Arc<ContentPack>) -> Self {
        let library = Arc::new(Library::new(pack.clone()));
        Self { pack: pack.clone(), library, shapes: HashMap::new(), materials: Vec::new() }
    }

    /// None until they are loaded, which the first call sets off.
    fn parts(&mut self, look: &Look, session: &mut Session, stores: &mut Stores) -> &[Part] {
        let shape = self.shapes.entry(look.clone()).or_insert_with(|| {
            let (look, library, loaded) = (look.clone(), self.library.clone(), Arc::<OnceLock<_>>::default());
            let shape = Shape::Loading(loaded.clone());
            session.start_job(
                Notice::Quiet,
                move |_| _ = loaded.set(shapes::of_look(&look, &library)),
                |_, ()| {},
            );
            shape
        });
        if let Shape::Loading(loaded) = shape
            && let Some(pieces) = Arc::get_mut(loaded).and_then(OnceLock::take)
        {
            let part = |Piece { mesh, texture }| {
                (stores.meshes.add(mesh), materials_for(&mut self.materials, texture, stores))
            };
            *shape = Shape::Ready(pieces.into_iter().map(part).collect());
        }
        match shape {
            Shape::Ready(parts) => parts,
            Shape::Loading(_) => &[],
        }
    }
}

fn materials_for(
    known: &mut Vec<(Option<Arc<Texture>>, Materials)>,
    texture: Option<Arc<Texture>>,
    stores: &mut Stores,
) -> Materials {
    let address = |texture: &Option<Arc<Texture>>| texture.as_ref().map(Arc::as_ptr);
    if let Some((_, materials)) = known.iter().find(|(other, _)| address(other) == address(&texture)) {
        return materials.clone();
    }
    let skin = texture.as_deref().map(|texture| stores.images.add(shapes::image(texture)));
    let materials = [Finish::Ghost, Finish::Refused]
        .map(|finish| stores.materials.add(GhostMaterial::new(finish, skin.clone())));
    known.push((texture, materials.clone()));
    materials
}

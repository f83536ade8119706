//! A terrain from above, as an image.

use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use highground::mesh::{Picture, minimap};
use highground::prelude::{ContentPack, Map};

use crate::Terrain;
use crate::background::Background;

/// Beside a [`Terrain`], keeps an image of its playable part from above, north up. It follows edits and felled trees
/// a few frames behind. It needs a renderer; [`highground::mesh::minimap`] does not.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_highground::{highground::prelude::{Layout, Map}, prelude::*};
/// let mut world = World::new();
/// let entity = world.spawn((Terrain::new(&Map::new(Layout::new(32, 32))?), MinimapTexture::new(256))).id();
/// // Until the plugin has drawn it:
/// assert!(world.get::<MinimapTexture>(entity).unwrap().image().is_none());
/// # Ok::<(), BevyError>(())
/// ```
#[derive(Component)]
pub struct MinimapTexture {
    size: u32,
    image: Option<Handle<Image>>,
    area: Rect,
    is_stale: bool,
    drawn: Option<Drawn>,
    drawing: Option<Background<Drawn>>,
}

struct Drawn {
    picture: Picture,
    /// Without the objects that the game has removed.
    map: Map,
    pack: Arc<ContentPack>,
}

impl MinimapTexture {
    /// With its longer side this many pixels long, from 1 to 2048.
    pub fn new(size: u32) -> Self {
        let size = size.clamp(1, 2048);
        Self { size, image: None, area: Rect::EMPTY, is_stale: true, drawn: None, drawing: None }
    }

    /// The image, once it has been drawn. The handle stays the same from then on.
    pub fn image(&self) -> Option<&Handle<Image>> {
        self.image.as_ref()
    }

    /// What the image covers, in the map's metres.
    pub fn area(&self) -> Rect {
        self.area
    }

    fn show(&mut self, drawn: Drawn, images: &mut Assets<Image>) {
        let Picture { width, height, ref pixels, .. } = drawn.picture;
        let image = Image::new(
            Extent3d { width, height, depth_or_array_layers: 1 },
            TextureDimension::D2,
            pixels.as_flattened().to_vec(),
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::default(),
        );
        let handle = self.image.get_or_insert_with(|| images.reserve_handle());
        // It cannot fail while this holds the handle.
        _ = images.insert(&*handle, image);
        let (cells, cell_size) = (drawn.map.playable(), drawn.map.layout().cell_size.to_f32());
        let [min, max] = [cells.min, cells.max].map(|corner| IVec2::from(corner).as_vec2() * cell_size);
        (self.area, self.drawn) = (Rect { min, max }, Some(drawn));
    }
}

fn draw(terrain: &Terrain, size: u32, older: Option<Drawn>) -> Drawn {
    let (mut map, pack) = (terrain.map().clone(), terrain.pathing().pack().clone());
    terrain.removed.iter().for_each(|&id| _ = map.remove_object(id));
    let picture = match older.filter(|older| Arc::ptr_eq(&older.pack, &pack)) {
        Some(mut older) => {
            older.picture.update_minimap(&older.map, &map, &pack);
            older.picture
        }
        None => minimap(&map, &pack, size),
    };
    Drawn { picture, map, pack }
}

pub(crate) fn draw_minimaps(
    mut terrains: Query<(Ref<Terrain>, &mut MinimapTexture)>,
    mut images: ResMut<Assets<Image>>,
) {
    for (terrain, mut minimap) in &mut terrains {
        if let Some(task) = minimap.bypass_change_detection().drawing.take_if(|task| task.is_finished()) {
            minimap.show(task.finish(), &mut images);
        }
        let minimap = minimap.bypass_change_detection();
        minimap.is_stale |= terrain.is_changed();
        if minimap.drawing.is_none() && std::mem::take(&mut minimap.is_stale) {
            let (terrain, size, older) = (Terrain::clone(&terrain), minimap.size, minimap.drawn.take());
            minimap.drawing = Some(Background::start(move || draw(&terrain, size, older)));
        }
    }
}

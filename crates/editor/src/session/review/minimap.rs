//! The picture of the minimap, which is redrawn behind the frame where the map has changed.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::math::Vec2;
use bevy_egui::egui::ColorImage;
use highground::mesh::{Picture, minimap};
use highground::prelude::{ContentPack, Map};

use super::watch::Watch;
use crate::session::Session;
use crate::session::jobs::{Job, Notice};

/// Each new picture costs the frame an upload, so a stroke gets no more than one in this time.
const STROKE_INTERVAL: Duration = Duration::from_millis(150);

#[derive(Default)]
pub(crate) struct Minimap {
    /// How many pixels the panel has for its longer side.
    pub(crate) size: u32,
    pub(crate) image: Option<Arc<ColorImage>>,
    /// Each with its player.
    pub(crate) starts: Vec<(u8, Vec2)>,
    pub(super) job: Job,
    watch: Watch,
    /// The version and size that the last job was for.
    asked: (u64, u32),
    drawn: Option<Drawn>,
    /// When that job started, if that was during the present stroke.
    last_in_stroke: Option<Instant>,
}

struct Drawn {
    picture: Picture,
    map: Map,
    pack: Arc<ContentPack>,
}

impl Drawn {
    fn new(map: Map, pack: Arc<ContentPack>, size: u32, older: Option<Self>) -> Self {
        let suits = |older: &Self| {
            Arc::ptr_eq(&older.pack, &pack) && older.picture.width.max(older.picture.height) == size
        };
        let picture = match older.filter(suits) {
            Some(mut older) => {
                older.picture.update_minimap(&older.map, &map, &pack);
                older.picture
            }
            None => minimap(&map, &pack, size),
        };
        Self { picture, map, pack }
    }

    fn image(&self) -> ColorImage {
        let Picture { width, height, pixels, .. } = &self.picture;
        ColorImage::from_rgba_unmultiplied([*width as usize, *height as usize], pixels.as_flattened())
    }

    fn starts(&self) -> Vec<(u8, Vec2)> {
        self.map.objects().starts().map(|(player, _, start)| (player, start.position.to_vec2())).collect()
    }
}

impl Session {
    pub(super) fn update_minimap(&mut self) {
        let (minimap, is_stroking) = (&mut self.review.minimap, self.document.is_stroking());
        minimap.watch.follow(self.document.map(), self.document.pack());
        minimap.last_in_stroke.take_if(|_| !is_stroking);
        let wanted @ (_, size) = (minimap.watch.version(), minimap.size);
        if wanted == minimap.asked || size == 0 || minimap.job.is_running() {
            return;
        }
        if let Some(left) =
            minimap.last_in_stroke.and_then(|last| STROKE_INTERVAL.checked_sub(last.elapsed()))
        {
            return self.wake_within(left);
        }
        (minimap.asked, minimap.last_in_stroke) = (wanted, is_stroking.then(Instant::now));
        let (map, pack, older) =
            (self.document.map().clone(), self.document.pack().clone(), minimap.drawn.take());
        self.review.minimap.job = self.start_job(
            Notice::Quiet,
            move |_| {
                let drawn = Drawn::new(map, pack, size, older);
                (Arc::new(drawn.image()), drawn.starts(), drawn)
            },
            |session, (image, starts, drawn)| {
                let minimap = &mut session.review.minimap;
                (minimap.image, minimap.starts, minimap.drawn) = (Some(image), starts, Some(drawn));
            },
        );
    }
}

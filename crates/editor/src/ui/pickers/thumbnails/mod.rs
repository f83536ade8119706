//! Small pictures of a pack's layers and models, made behind the frame when they are first seen.

mod portrait;
mod sampling;
mod swatch;

use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::epaint::RectShape;
use bevy_egui::egui::{Color32, ColorImage, Context, Id, Rect, TextureHandle, TextureOptions, Ui, pos2};
use highground::prelude::ContentPack;
use highground_content::Library;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::ui) enum Subject {
    /// By its tileset's id and its number, as is a cliff.
    Layer(String, usize),
    Cliff(String, usize),
    Model(String),
}

/// With a width and height in pixels, so that none is ever scaled.
type Order = (Subject, [usize; 2]);

#[derive(Default)]
struct Thumbnails {
    source: Option<(Arc<ContentPack>, Arc<Library>)>,
    /// Counts the packs. A picture from an earlier one shows until its successor is ready.
    edition: u64,
    ready: HashMap<Order, (u64, TextureHandle)>,
    /// Those that were in view in the last pass that lacked any, in the order seen.
    wanted: Vec<Order>,
    wanted_in_pass: u64,
    is_working: bool,
}

type Shared = Arc<Mutex<Thumbnails>>;

fn of(context: &Context) -> Shared {
    context.data_mut(|data| data.get_temp_mut_or_default::<Shared>(Id::NULL).clone())
}

fn lock(shared: &Shared) -> MutexGuard<'_, Thumbnails> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Fills `area` with the picture, and says whether there is one yet.
pub(in crate::ui) fn paint(
    ui: &Ui,
    area: Rect,
    corners: u8,
    pack: &Arc<ContentPack>,
    subject: Subject,
) -> bool {
    let (context, scale) = (ui.ctx(), ui.pixels_per_point());
    let size = (area.size() * scale).round();
    if !ui.is_rect_visible(area) || size.min_elem() < 1.0 {
        return false;
    }
    let (order, pass) = ((subject, [size.x as usize, size.y as usize]), context.cumulative_pass_nr());
    let shared = of(context);
    let mut thumbnails = lock(&shared);
    thumbnails.follow(pack);
    let found = thumbnails.ready.get(&order).map(|(edition, texture)| (*edition, texture.id()));
    if found.is_none_or(|(edition, _)| edition != thumbnails.edition) {
        if std::mem::replace(&mut thumbnails.wanted_in_pass, pass) != pass {
            thumbnails.wanted.clear();
        }
        thumbnails.wanted.push(order);
        if !std::mem::replace(&mut thumbnails.is_working, true) {
            let (context, shared) = (context.clone(), shared.clone());
            thread::spawn(move || work(&context, &shared));
        }
    }
    let Some((_, texture)) = found else { return false };
    let area = Rect::from_min_size(area.min.round_to_pixels(scale), size / scale);
    let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
    ui.painter().add(RectShape::filled(area, corners, Color32::WHITE).with_texture(texture, whole));
    true
}

impl Thumbnails {
    fn follow(&mut self, pack: &Arc<ContentPack>) {
        let before = self.source.as_ref().map(|(before, _)| before);
        if before.is_some_and(|before| Arc::ptr_eq(before, pack)) {
            return;
        }
        if before.is_some_and(|before| before.folder != pack.folder) {
            self.ready.clear();
        }
        self.source = Some((pack.clone(), Arc::new(Library::new(pack.clone()))));
        self.edition += 1;
    }

    fn next_order(&mut self) -> Option<Order> {
        let is_due = |order: &&Order| self.ready.get(order).is_none_or(|(made, _)| *made != self.edition);
        let order = self.wanted.iter().find(is_due).cloned();
        self.is_working = order.is_some();
        order
    }
}

fn work(context: &Context, shared: &Shared) {
    loop {
        let mut thumbnails = lock(shared);
        let Some((order, (pack, library))) = thumbnails.next_order().zip(thumbnails.source.clone()) else {
            return;
        };
        let edition = thumbnails.edition;
        drop(thumbnails);
        // Whatever cannot be drawn stays blank, so that it is not asked for again and again.
        let picture = panic::catch_unwind(AssertUnwindSafe(|| draw(&pack, &library, &order))).ok().flatten();
        let picture = picture.unwrap_or_else(|| ColorImage::filled([1, 1], Color32::TRANSPARENT));
        let texture = context.load_texture("thumbnail", picture, TextureOptions::LINEAR);
        lock(shared).ready.insert(order, (edition, texture));
        context.request_repaint();
    }
}

fn draw(pack: &ContentPack, library: &Library, (subject, size): &Order) -> Option<ColorImage> {
    let (look, color) = match subject {
        Subject::Model(id) => return portrait::draw(&library.model(id, 0), *size),
        Subject::Layer(tileset, number) => {
            pack.tileset(tileset)?.layers.get(*number).map(|layer| (&layer.look, layer.color))?
        }
        Subject::Cliff(tileset, number) => {
            pack.tileset(tileset)?.cliffs.get(*number).map(|cliff| (&cliff.look, cliff.color))?
        }
    };
    Some(swatch::draw(&library.material(look, color), look.tint, *size))
}

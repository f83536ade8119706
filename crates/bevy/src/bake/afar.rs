//! The parts of a tract of many chunks, which is so far away that a few samples of the map will do for each pixel.

use std::cell::OnceCell;

use bevy::camera::primitives::Aabb;
use bevy::math::Affine3A;
use bevy::prelude::*;
use highground::map::pack::Style;
use highground::map::{Fixed, Object, ObjectId, ObjectKind, Rect};
use highground::mesh::Distant;
use highground::nav::Pathing;

use super::ground::{convert, ground_color};
use super::objects::corners;
use super::paint::{Amounts, heaviest};
use super::{Batches, Objects, Paint, Placer, shade};
use crate::Quality;
use crate::chunks::Tract;
use crate::look::Workshop;
use crate::materials::Field;
use crate::terrain::IsHidden;
use crate::tracking::{is_any_wanted, wants_entity};

/// The metres of a wood that one tree takes up, along each axis.
const TREE_SPACING: f32 = 3.0;
/// On plots of more metres than this, decor is too small to see.
const WIDEST_WITH_DECOR: f32 = 16.0;

type Standing<'a> = (ObjectId, &'a Object);

pub(crate) struct Afar<'a> {
    pathing: &'a Pathing,
    workshop: &'a Workshop,
    hidden: Option<&'a IsHidden>,
    tract: Tract,
    land: Distant<'a>,
    census: OnceCell<Census<'a>>,
}

/// What stands on a tract, by plots of two squares a side.
struct Census<'a> {
    area: Rect,
    plots: Vec<Plot<'a>>,
    entities: Vec<Standing<'a>>,
}

/// One tree is drawn for all of its trees, and one piece for all of its decor.
#[derive(Clone, Copy, Default)]
struct Plot<'a> {
    trees: u32,
    tree: Option<Standing<'a>>,
    decor: Option<Standing<'a>>,
}

impl<'a> Afar<'a> {
    pub(crate) fn new(
        pathing: &'a Pathing,
        workshop: &'a Workshop,
        tract: Tract,
        hidden: Option<&'a IsHidden>,
    ) -> Self {
        let land = Distant::new(pathing.map(), tract.cells(pathing.map().layout()), tract.step());
        Self { pathing, workshop, hidden, tract, land, census: OnceCell::new() }
    }

    pub(crate) fn ground(&self) -> Option<(Mesh, Aabb)> {
        let plain = self.land.ground_mesh();
        // Facets are too small to see, so each vertex is the middle of its own.
        let facets = (self.workshop.tileset.style == Style::Facets).then(|| {
            let middles = plain.positions.iter().map(|&[x, y, z]| (Vec2::new(x, z), Vec2::new(y, 0.0)));
            middles.collect::<(Vec<_>, Vec<_>)>()
        });
        let (mut mesh, bounds) = convert(plain, ground_color)?;
        if let Some((middles, heights)) = facets {
            mesh.insert_attribute(Mesh::ATTRIBUTE_UV_0, middles);
            mesh.insert_attribute(Mesh::ATTRIBUTE_UV_1, heights);
        }
        Some((mesh, bounds))
    }

    pub(crate) fn water(&self) -> Option<(Mesh, Aabb)> {
        convert(self.land.water_mesh(), Vec4::splat)
    }

    pub(crate) fn paint(&self) -> Paint {
        let texels = (self.land.squares().finer(2), self.land.side() / 2.0);
        let amounts: Vec<Amounts> =
            self.land.weights().into_iter().map(|weights| weights.amounts().map(u16::from)).collect();
        match self.workshop.quality {
            Quality::Low => Paint::coded(self.workshop, texels, amounts.iter().map(heaviest)),
            _ => Paint::blended(self.workshop, texels, &amounts, 255.0),
        }
    }

    pub(crate) fn shade(&self) -> Field {
        let (census, squares, side) = (self.census(), self.land.squares(), self.land.side());
        let pixel = |square: [i32; 2]| {
            let plot = census.area.index(census.area.clamp(square.map(|index| index / 2)));
            let cover = census.plots[plot].trees as f32 * (TREE_SPACING / (2.0 * side)).powi(2);
            shade::pixel(1.0 - 0.4 * cover.min(1.0), 1.0, self.land.depth(square), 0.0)
        };
        Field::new(squares, side, squares.sites().map(pixel).collect())
    }

    pub(crate) fn objects(&self) -> Objects {
        let (census, plot_side) = (self.census(), 2.0 * self.land.side());
        let (mut placer, mut batches) =
            (Placer::new(self.pathing, &self.workshop.library), Batches::default());
        for plot in &census.plots {
            let tree = plot.tree.and_then(|(id, tree)| {
                let (at, scale) = (tree.position.to_vec2(), Vec3::from(tree.scale().map(Fixed::to_f32)));
                let width = (plot.trees as f32).sqrt().min(plot_side / (TREE_SPACING * scale.x)).max(1.0);
                let placement = Affine3A::from_scale_rotation_translation(
                    scale * Vec3::new(width, 1.0, width),
                    Quat::from_rotation_y(tree.yaw.radians()),
                    Vec3::new(at.x, self.land.height(at) + tree.lift.to_f32(), at.y),
                );
                placer.place_at(id, tree, || placement)
            });
            let decor = plot.decor.filter(|_| plot_side <= WIDEST_WITH_DECOR);
            for placed in tree.into_iter().chain(decor.and_then(|(id, decor)| placer.place(id, decor))) {
                batches.with_texture(&None).add(&placed.model.far, placed.placing());
            }
        }
        let entities = census.entities.iter().filter_map(|&(id, object)| placer.place(id, object)).collect();
        Objects { entities, batches: batches.finish() }
    }

    fn census(&self) -> &Census<'a> {
        self.census.get_or_init(|| {
            let (pathing, layout) = (self.pathing, self.pathing.map().layout());
            let (cells, width) = (self.tract.cells(layout), 2 * self.tract.step());
            let (area, [from, to]) = (cells.coarser(width), corners(layout, cells));
            let mut census = Census { area, plots: vec![Plot::default(); area.area()], entities: Vec::new() };
            let has_entities = is_any_wanted(pathing);
            for (id, object) in pathing.map().objects().in_area(from, to) {
                let cell = layout.cells().clamp(layout.squares_touching(1, object.position).min);
                if !cells.contains(cell)
                    || pathing.is_removed(id)
                    || self.hidden.is_some_and(|test| test(object))
                {
                    continue;
                }
                let plot = &mut census.plots[area.index(cell.map(|index| index / width))];
                match object.kind {
                    _ if has_entities && wants_entity(pathing, object) => census.entities.push((id, object)),
                    ObjectKind::Tree(_) => {
                        plot.trees += 1;
                        // The least id, so that they stand all over their plots and not in one corner of each.
                        plot.tree = plot.tree.filter(|&(known, _)| known < id).or(Some((id, object)));
                    }
                    ObjectKind::Decor(_) | ObjectKind::Marker(_) => plot.decor = Some((id, object)),
                    _ => {}
                }
            }
            census
        })
    }
}

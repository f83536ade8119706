//! Roads as they are drawn: a field over the ground rather than a mesh above it, so that they follow every level
//! of detail, cannot flicker, and merge where they cross.

use glam::DVec2;
use highground_map::objects::Road;
use highground_map::pack::Tileset;
use highground_map::{ContentPack, Fixed, Lattice, Layout, Map, Object, ObjectKind, Rect, Weights};

/// The road that a texel is most on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Ribbon<'a> {
    /// 1 on its middle line, [`Ribbon::EDGE`] at its edge, and 0 far from any road.
    pub nearness: f32,
    /// The id of its material.
    pub material: &'a str,
}

impl Ribbon<'_> {
    /// The nearness at the edge of a road.
    pub const EDGE: f32 = 0.4;

    /// How much of the ground it hides, from 0 to 1.
    pub fn cover(self) -> f32 {
        ((self.nearness - Self::EDGE) * 3.5 + 0.5).clamp(0.0, 1.0)
    }
}

/// The ground layers of a tileset that roads and worn ground show.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct RoadLayers {
    worn: usize,
    /// Layer numbers by name: the tileset's own, then those of the pack's other tilesets.
    names: Vec<(String, usize)>,
}

impl RoadLayers {
    /// For a tileset of this pack.
    pub fn new(pack: &ContentPack, tileset: &Tileset) -> Self {
        let tilesets = [tileset].into_iter().chain(&pack.tilesets);
        let layers = tilesets.flat_map(|tileset| tileset.layers.iter().zip(0..Weights::LAYERS));
        let worn = tileset.cliffs.first().and_then(|cliff| cliff.edge_layer).map_or(1, usize::from);
        let names = layers.map(|(layer, number)| (layer.name.clone(), number)).collect();
        Self { worn: worn.min(Weights::LAYERS - 1), names }
    }

    /// The layer that shows where ground is trodden bare, as on a ramp.
    pub fn worn(&self) -> usize {
        self.worn
    }

    /// The layer that a road of this material shows. An unknown one is worn ground.
    pub fn of_road(&self, material: &str) -> usize {
        let named = self.names.iter().find(|(name, _)| name.eq_ignore_ascii_case(material));
        named.map_or(self.worn, |&(_, number)| number)
    }
}

fn reach(road: &Road) -> f64 {
    road.width.to_f64() / 2.0 / f64::from(1.0 - Ribbon::EDGE)
}

/// The roads on texels of which `per_cell` lie along a cell's side, row by row; empty if no road is near.
#[doc(hidden)]
pub fn ribbons(map: &Map, texels: Rect, per_cell: u8) -> Vec<Ribbon<'_>> {
    let (layout, lattice, mut field) = (map.layout(), Lattice::Texels(per_cell), Vec::<Ribbon>::new());
    let texel_size = layout.cell_size.to_f64() / f64::from(per_cell);
    for (_, object) in map.objects().landmarks_near(texels.coarser(per_cell.into()).grown(1)) {
        let ObjectKind::Road(road) = &object.kind else { continue };
        let (reach, step) = (reach(road), (reach(road) / 6.0).max(texel_size / 4.0));
        let bounds =
            [layout.position(lattice, texels.min) - reach, layout.position(lattice, texels.max) + reach];
        for point in road.course(object.position, step, bounds) {
            field.resize(texels.area(), Ribbon::default());
            let corner = |at: DVec2| (at / texel_size).floor().as_ivec2().to_array();
            let square = Rect::new(corner(point.at - reach), corner(point.at + reach + texel_size));
            for texel in square.intersection(texels).sites::<[i32; 2]>() {
                let nearness = (1.0 - layout.position(lattice, texel).distance(point.at) / reach) as f32;
                let nearest = &mut field[texels.index(texel)];
                if (nearness, road.material.as_str()) > (nearest.nearness, nearest.material) {
                    *nearest = Ribbon { nearness, material: &road.material };
                }
            }
        }
    }
    field
}

/// The cells on which an object shows as a road, in overlapping squares.
pub(crate) fn ribbon_cells(layout: &Layout, object: &Object) -> impl Iterator<Item = Rect> {
    let road = if let ObjectKind::Road(road) = &object.kind { Some(road) } else { None };
    road.into_iter().flat_map(move |road| {
        let step = reach(road).max(2.0 * layout.cell_size.to_f64());
        let bounds = [DVec2::splat(-2.0 * step), layout.extent().to_dvec2() + 2.0 * step];
        let points = road.course(object.position, step, bounds);
        points.map(move |point| layout.cells_around(point.at.into(), Fixed::from(2.0 * step)))
    })
}

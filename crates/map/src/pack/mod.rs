//! What a content pack says about its layers and prototypes.
//!
//! Maps store layer numbers and prototype ids; the pack gives them names, footprints and effects. Textures
//! and models are only named here, so a server opens none.

mod builtin;
mod gameplay;
mod look;
mod manifest;
mod paint_rule;
mod paths;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::LazyLock;

pub use gameplay::{Kind, Property, UnitSize};
pub use look::{LayerLook, ModelLook, ModelSource, Season, Seasons, Style, TextureSource, WaterLook};
pub use manifest::{Manifest, PackError};
pub use paint_rule::PaintRule;
pub use paths::{find_file, relative_path};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Fixed, Info, Map, Object, ObjectKind, Point};

/// The tilesets and prototypes that maps can use.
///
/// ```
/// use highground_map::ContentPack;
///
/// let folder = tempfile::tempdir()?;
/// std::fs::write(folder.path().join("pack.toml"), "id = 'marsh'\ntree.alder.based-on = 'oak'")?;
/// let pack = ContentPack::load(&folder)?;
/// assert!(pack.prototype("alder").is_some_and(|(_, alder)| alder.blocks_sight));
/// assert!(ContentPack::builtin().prototype("alder").is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ContentPack {
    /// What maps name it by.
    pub id: String,
    /// Its tilesets; the first stands in for any that is unknown.
    pub tilesets: Vec<Tileset>,
    /// Its prototypes, by stable id.
    pub prototypes: BTreeMap<String, Prototype>,
    /// Old prototype ids, each with the id that replaces it.
    pub redirects: BTreeMap<String, String>,
    /// The ways in which it arranges resources around a town hall; the first is the usual one.
    pub base_layouts: Vec<BaseLayout>,
    /// The kinds of marker, by the word that markers name them with.
    pub marker_kinds: BTreeMap<String, Kind>,
    /// The kinds of region, by the word that regions name them with.
    pub region_kinds: BTreeMap<String, Kind>,
    /// The game's sizes of unit, by name.
    pub units: BTreeMap<String, UnitSize>,
    /// How far each of the game's buildings reaches each way along X and Z, by name.
    pub buildings: BTreeMap<String, [Fixed; 2]>,
    /// The folder that it was loaded from, which its paths start at.
    pub folder: Option<PathBuf>,
}

/// A town hall with its resources.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BaseLayout {
    /// What scripts name it by.
    pub id: String,
    /// How far the hall's footprint reaches each way along X and Z.
    pub hall: [Fixed; 2],
    /// What lies around the hall.
    pub resources: Vec<BaseResource>,
}

/// One resource of a [`BaseLayout`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BaseResource {
    /// The id of a [`PrototypeKind::Marker`] prototype, which gives its footprint.
    pub prototype: String,
    /// From a hall that faces +Z to the resource.
    pub offset: Point,
    /// How much it holds.
    pub amount: u32,
}

/// A set of ground and cliff layers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tileset {
    /// What maps name it by.
    pub id: String,
    /// Up to 16 ground layers.
    pub layers: Vec<GroundLayer>,
    /// Up to 4 cliff layers, one for each cliff type.
    pub cliffs: Vec<CliffLayer>,
    /// Water up to this depth can be waded; with zero, all water blocks.
    pub shallow_depth: Fixed,
    /// The travel cost of wading, in place of the ground's own.
    pub shallow_travel_cost: Option<Fixed>,
    /// The travel cost of a road, in place of the ground's own.
    pub road_travel_cost: Option<Fixed>,
    /// How it draws a map.
    pub style: Style,
    /// How its water looks.
    pub water: WaterLook,
    /// What the year does to it.
    pub seasons: Seasons,
    /// A glTF file with the cliff pieces for [`Style::Tiles`], instead of the built-in ones.
    pub cliff_kit: Option<PathBuf>,
    /// What automatic painting does when it is given no rules. Each rule paints over those before it.
    pub auto_paint: Vec<PaintRule>,
}

/// One kind of ground.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GroundLayer {
    /// What scripts name it by.
    pub name: String,
    /// Its sRGB colour on the minimap.
    pub color: [u8; 3],
    /// What it sounds like underfoot.
    pub surface_kind: String,
    /// What it does to pathing where it is the dominant layer.
    pub effect: Option<Effect>,
    /// What a metre across it counts as, if not 1. It is taken to the nearest hundredth, within the
    /// [limits](crate::limits::TRAVEL_COSTS).
    pub travel_cost: Option<Fixed>,
    /// Its surface.
    pub look: LayerLook,
}

/// One kind of wall.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CliffLayer {
    /// What scripts name it by.
    pub name: String,
    /// Its sRGB colour on the minimap.
    pub color: [u8; 3],
    /// The number of the ground layer that rims its walls.
    pub edge_layer: Option<u8>,
    /// Its surface.
    pub look: LayerLook,
}

/// What objects of one sort have in common.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prototype {
    /// What people call it.
    pub name: String,
    /// What it is for.
    pub kind: PrototypeKind,
    /// The ground that it takes up at a scale of 1.
    pub footprint: Option<Footprint>,
    /// Whether units cannot see past it.
    pub blocks_sight: bool,
    /// How many models it has; 0 counts as 1.
    pub variants: u8,
    /// The group that an editor lists it in, such as `rocks`.
    pub category: String,
    /// Whether tools place it when they are given no list. If none of its kind is so marked, all of them are used.
    pub is_in_default_mix: bool,
    /// The way across it, if it is a bridge.
    pub deck: Option<Deck>,
    /// How it is drawn.
    pub look: ModelLook,
}

/// The walkable top of a bridge, which runs along its own Z. It is a parabola from end to end, and level across.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deck {
    /// How far it reaches each way along X and Z.
    pub half_size: [Fixed; 2],
    /// Its height at both ends, above the bridge's origin.
    pub height: Fixed,
    /// How much higher it is in the middle.
    pub arch: Fixed,
}

/// What a prototype is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PrototypeKind {
    /// Trees.
    Tree,
    /// Decor.
    #[default]
    Decor,
    /// Grass and flowers.
    Detail,
    /// Markers whose kind is this prototype's id, and resources whose `resource` property is.
    Marker,
}

/// An outline on the ground, and what it does to the pathing there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Footprint {
    /// Its outline.
    pub shape: FootprintShape,
    /// What it does.
    pub effect: Effect,
}

/// An outline about an object's position, which turns with its yaw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FootprintShape {
    /// A circle of this radius.
    Circle(Fixed),
    /// A rectangle that reaches this far each way along X and Z.
    Box([Fixed; 2]),
}

/// A change to the pathing map, by a ground layer, a footprint or an override.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Effect {
    /// Nothing walks or builds here.
    Unwalkable,
    /// Units walk here, whatever the ground.
    Walkable,
    /// Nothing is built here.
    Unbuildable,
    /// Buildings fit here, whatever the ground.
    Buildable,
    /// Nothing flies here.
    Unflyable,
    /// Flyers pass here.
    Flyable,
    /// Units walk through, but do not see through.
    BlocksSight,
}

impl Footprint {
    /// This effect inside this outline.
    pub fn new(shape: FootprintShape, effect: Effect) -> Self {
        Self { shape, effect }
    }
}

impl FootprintShape {
    /// How far it reaches from its centre, at most.
    pub fn reach(self) -> Fixed {
        match self {
            Self::Circle(radius) => radius,
            Self::Box([x, z]) => x + z,
        }
    }

    fn scaled(self, [x, _, z]: [Fixed; 3]) -> Self {
        let times = |size: Fixed, scale: Fixed| Fixed::from(size.to_f64() * scale.to_f64());
        match self {
            Self::Circle(radius) => Self::Circle(times(radius, x.max(z))),
            Self::Box([half_x, half_z]) => Self::Box([times(half_x, x), times(half_z, z)]),
        }
    }
}

impl Tileset {
    /// The number of the ground layer with this name, in any letter case.
    pub fn layer_named(&self, name: &str) -> Option<usize> {
        self.layers.iter().position(|layer| layer.name.eq_ignore_ascii_case(name))
    }
}

/// 0.8 m.
const UNKNOWN_TREE: Footprint =
    Footprint { shape: FootprintShape::Circle(Fixed::from_raw(819)), effect: Effect::Unwalkable };

impl ContentPack {
    /// The tileset with this id, in any letter case.
    pub fn tileset(&self, id: &str) -> Option<&Tileset> {
        self.tilesets.iter().find(|tileset| tileset.id.eq_ignore_ascii_case(id))
    }

    /// Makes a map's description name this pack and its first tileset, as a new map's should.
    pub fn adopt(&self, info: &mut Info) {
        info.pack = self.id.clone();
        info.tileset = self.tilesets.first().map(|tileset| tileset.id.clone()).unwrap_or_default();
    }

    /// The tileset that a map names, or else the first, or else one with no layers.
    pub fn tileset_of(&self, map: &Map) -> &Tileset {
        static EMPTY: LazyLock<Tileset> = LazyLock::new(Tileset::default);
        self.tileset(&map.info().tileset).or(self.tilesets.first()).unwrap_or(&EMPTY)
    }

    /// The prototype that an id leads to, through any redirects, with its present id.
    pub fn prototype(&self, id: &str) -> Option<(&str, &Prototype)> {
        let ids = std::iter::successors(Some(id), |id| self.redirects.get(*id).map(String::as_str));
        let found = ids.take(self.redirects.len() + 1).find_map(|id| self.prototypes.get_key_value(id));
        found.map(|(id, prototype)| (id.as_str(), prototype))
    }

    /// The ground that an object takes up, at its scale. An unknown tree still blocks; unknown decor does not.
    pub fn footprint_of(&self, object: &Object) -> Option<Footprint> {
        let footprint = match &object.kind {
            ObjectKind::Tree(tree) => {
                self.prototype(&tree.prototype).map_or(Some(UNKNOWN_TREE), |(_, of)| of.footprint)
            }
            ObjectKind::Decor(decor) if !decor.ignores_pathing => {
                self.prototype(&decor.prototype)?.1.footprint
            }
            ObjectKind::Marker(marker) => {
                self.prototype(marker.prototype())
                    .filter(|(_, of)| of.kind == PrototypeKind::Marker)?
                    .1
                    .footprint
            }
            _ => None,
        }?;
        Some(Footprint { shape: footprint.shape.scaled(object.scale()), ..footprint })
    }

    /// How far the footprint of any object in this map can reach from its position.
    #[doc(hidden)]
    pub fn footprint_reach(&self, map: &Map) -> Fixed {
        let footprints =
            self.prototypes.values().filter_map(|prototype| prototype.footprint).chain([UNKNOWN_TREE]);
        let scale = [map.objects().scale_bound(); 3];
        footprints.map(|footprint| footprint.shape.scaled(scale).reach()).max().unwrap_or_default()
    }
}

//! Rings, discs and rectangles that lie on the ground. All of them are one mesh.

use std::f32::consts::TAU;

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::light::NotShadowCaster;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

use crate::query::Pose;
use crate::{PlacedTerrain, Terrain, Terrains};

/// Metres above the ground or water.
const LIFT: f32 = 0.07;
/// The usual metres between vertices.
const SPACING: f32 = 0.4;
/// Sorts the mesh after all water, and brings it a thousandth nearer to the eye.
const DEPTH_BIAS: f32 = 10_000.0;

/// Draws a shape on the ground, bridge or water under its entity: a selection ring, a building's site, a shadow. It
/// follows the entity's place and yaw, and its visibility a frame later, but not its height or scale. Its cost is that of its vertices in
/// every frame in which any shape changes, so colour wide areas with [`GroundMarks`](crate::GroundMarks).
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_highground::prelude::*;
/// let mut world = World::new();
/// let ring = GroundShape::circle(0.8, Color::srgb(0.2, 1.0, 0.3)).outline(0.1);
/// let unit = world.spawn((ring, Transform::from_xyz(20.0, 0.0, 20.0))).id();
/// assert_eq!(world.get::<GroundShape>(unit).unwrap().half_size, Vec2::splat(0.8));
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, Visibility)]
#[non_exhaustive]
pub struct GroundShape {
    /// How far it reaches each way along its own X and Z.
    pub half_size: Vec2,
    /// Whether it is round, and not a rectangle.
    pub is_round: bool,
    /// The width of its line, inside its edge; with none it is filled.
    pub line: Option<f32>,
    /// Its colour and opacity. It takes no light.
    pub color: Color,
}

impl GroundShape {
    /// A filled circle.
    pub fn circle(radius: f32, color: impl Into<Color>) -> Self {
        Self { is_round: true, ..Self::rectangle(radius, radius, color) }
    }

    /// A filled rectangle.
    pub fn rectangle(half_x: f32, half_z: f32, color: impl Into<Color>) -> Self {
        Self { half_size: Vec2::new(half_x, half_z), is_round: false, line: None, color: color.into() }
    }

    /// Only a line of this width.
    #[must_use]
    pub fn outline(self, width: f32) -> Self {
        Self { line: Some(width), ..self }
    }

    /// Closed loops with the same number of points, from its edge inward.
    fn loops(self) -> impl Iterator<Item = impl Iterator<Item = Vec2>> {
        let steps = |length: f32, least: usize, most| ((length / SPACING).ceil() as usize).clamp(least, most);
        let inner = self.line.map_or(Vec2::ZERO, |width| (self.half_size - width).max(Vec2::ZERO));
        let longest = self.half_size.max_element();
        let bands = steps((self.half_size - inner).max_element() / 2.0, 1, 16);
        let per_side = steps(1.5 * longest, if self.is_round { 6 } else { 1 }, 64);
        (0..=bands).map(move |band| {
            let half = self.half_size.lerp(inner, band as f32 / bands as f32);
            (0..4 * per_side).map(move |index| {
                let (side, along) = (index / per_side, (index % per_side) as f32 / per_side as f32);
                half * match self.is_round {
                    true => Vec2::from_angle(TAU * (side as f32 + along) / 4.0),
                    false => {
                        [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y][side].rotate(Vec2::new(1.0, 2.0 * along - 1.0))
                    }
                }
            })
        })
    }
}

#[derive(Default)]
struct Sheet {
    positions: Vec<Vec3>,
    colors: Vec<Vec4>,
    indices: Vec<u32>,
}

impl Sheet {
    fn add(&mut self, shape: GroundShape, placed: &GlobalTransform, terrain: PlacedTerrain) {
        let (turn, center, mut outer) = (Pose::of(placed).turn, placed.translation().xz(), None);
        for points in shape.loops() {
            let first = self.positions.len();
            self.positions.extend(points.map(|offset| {
                let at = center + (turn * offset.extend(0.0).xzy()).xz();
                let water = terrain.water(at).map_or(f32::NAN, |wet| wet.height);
                at.extend(terrain.walking_height(at).unwrap_or(f32::NAN).max(water) + LIFT).xzy()
            }));
            let count = self.positions.len() - first;
            for (outer, index) in
                outer.replace(first).into_iter().flat_map(|at| (0..count).map(move |it| (at, it)))
            {
                let next = (index + 1) % count;
                self.add_triangle([outer + index, first + index, outer + next]);
                self.add_triangle([outer + next, first + index, first + next]);
            }
        }
        self.colors.resize(self.positions.len(), shape.color.to_linear().to_vec4());
    }

    /// Leaves out what would hang down a wall, or lies over no ground.
    fn add_triangle(&mut self, corners: [usize; 3]) {
        let [a, b, c] = corners.map(|corner| self.positions[corner]);
        if [a - b, b - c, c - a].iter().all(|edge| edge.y.abs() <= 1.2 * edge.xz().length() + 0.2) {
            self.indices.extend(corners.map(|corner| corner as u32));
        }
    }

    fn into_mesh(mut self) -> Mesh {
        self.positions.iter_mut().filter(|point| !point.is_finite()).for_each(|point| *point = Vec3::ZERO);
        if self.indices.is_empty() {
            // Bevy cannot upload an empty mesh.
            self = Self { positions: vec![Vec3::ZERO], colors: vec![Vec4::ZERO], indices: vec![0; 3] };
        }
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Y; self.positions.len()])
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colors)
            .with_inserted_indices(Indices::U32(self.indices))
    }
}

/// On the entity of the mesh, the shapes that it shows and how many terrains there were.
#[derive(Component, PartialEq)]
pub(super) struct Draped(Vec<(GroundShape, GlobalTransform)>, usize);

type Altered = (With<Terrain>, Or<(Changed<Terrain>, Changed<GlobalTransform>)>);

/// A mesh must change before transforms are propagated, to be drawn in the same frame. So this works out the
/// shapes' places itself, or rings would trail their units.
pub(super) fn drape(
    mut commands: Commands,
    (terrains, altered): (Terrains, Query<(), Altered>),
    (shapes, places): (Query<(Entity, &GroundShape, &InheritedVisibility)>, TransformHelper),
    mut draped: Query<(Entity, &Mesh3d, &mut Draped)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let draped = draped.single_mut().ok();
    if shapes.is_empty() {
        return draped.into_iter().for_each(|(entity, ..)| commands.entity(entity).try_despawn());
    }
    let shown = shapes.iter().filter(|(.., visibility)| visibility.get());
    let placed =
        shown.filter_map(|(entity, &shape, _)| Some((shape, places.compute_global_transform(entity).ok()?)));
    let wanted = Draped(placed.collect(), terrains.iter().count());
    if altered.is_empty() && draped.as_ref().is_some_and(|(.., draped)| **draped == wanted) {
        return;
    }
    let mut sheet = Sheet::default();
    for (shape, placed) in &wanted.0 {
        if let Some(terrain) = terrains.under(placed.translation().xz()) {
            sheet.add(*shape, placed, terrain);
        }
    }
    if let Some((_, mesh, mut draped)) = draped {
        // It cannot fail while the entity holds the handle.
        (_, *draped) = (meshes.insert(mesh, sheet.into_mesh()), wanted);
        return;
    }
    let material = materials.add(StandardMaterial {
        unlit: true,
        alpha_mode: AlphaMode::Blend,
        cull_mode: None,
        depth_bias: DEPTH_BIAS,
        ..default()
    });
    let mesh = Mesh3d(meshes.add(sheet.into_mesh()));
    commands.spawn((wanted, mesh, MeshMaterial3d(material), NoFrustumCulling, NotShadowCaster));
}

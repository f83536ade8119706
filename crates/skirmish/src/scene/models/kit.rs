//! Putting a mesh together from simple shapes.

use std::f32::consts::{FRAC_PI_4, SQRT_2};

use bevy::asset::RenderAssetUsages;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;

/// In sRGB.
pub(super) type Paint = [u8; 3];

#[derive(Default)]
pub(super) struct Kit {
    positions: Vec<Vec3>,
    colors: Vec<Vec4>,
}

impl Kit {
    pub(super) fn add(&mut self, shape: impl Into<Mesh>, place: Transform, [red, green, blue]: Paint) {
        let shape = shape.into();
        let corners = shape.triangles().into_iter().flatten().flat_map(|triangle| triangle.vertices);
        self.positions.extend(corners.map(|corner| place.transform_point(corner)));
        self.colors.resize(self.positions.len(), Color::srgb_u8(red, green, blue).to_linear().to_vec4());
    }

    pub(super) fn block(&mut self, middle: [f32; 3], size: [f32; 3], paint: Paint) {
        self.add(Cuboid::from_size(size.into()), Transform::from_translation(middle.into()), paint);
    }

    pub(super) fn ball(&mut self, middle: [f32; 3], radii: [f32; 3], paint: Paint) {
        let place = Transform::from_translation(middle.into()).with_scale(radii.into());
        self.add(Sphere::new(1.0).mesh().uv(8, 5), place, paint);
    }

    /// Upright on `foot`, with a radius there and another at its top.
    pub(super) fn drum(
        &mut self,
        foot: [f32; 3],
        height: f32,
        [radius_bottom, radius_top]: [f32; 2],
        paint: Paint,
    ) {
        let place = Transform::from_translation(Vec3::from(foot) + Vec3::Y * height / 2.0);
        self.add(ConicalFrustum { radius_top, radius_bottom, height }.mesh().resolution(8), place, paint);
    }

    /// With its axis along `axis`.
    pub(super) fn disc(&mut self, middle: [f32; 3], axis: Vec3, [radius, length]: [f32; 2], paint: Paint) {
        let place =
            Transform::from_translation(middle.into()).with_rotation(Quat::from_rotation_arc(Vec3::Y, axis));
        self.add(Cylinder::new(radius, length).mesh().resolution(10), place, paint);
    }

    /// With four sides, from a square of the first half width to one of the second.
    pub(super) fn roof(&mut self, eaves: f32, height: f32, half_widths: [f32; 2], paint: Paint) {
        let [radius_bottom, radius_top] = half_widths.map(|half| half * SQRT_2);
        let place = Transform::from_xyz(0.0, eaves + height / 2.0, 0.0)
            .with_rotation(Quat::from_rotation_y(FRAC_PI_4));
        self.add(ConicalFrustum { radius_top, radius_bottom, height }.mesh().resolution(4), place, paint);
    }

    pub(super) fn finish(self) -> Mesh {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colors)
            .with_computed_flat_normals()
    }
}

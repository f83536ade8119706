//! The numbers that all of a terrain's shaders read. They lie in one buffer, so a change of season, wind or place
//! costs one small write and rebuilds nothing.

use bevy::prelude::*;
use bevy::render::render_resource::encase::UniformBuffer;
use bevy::render::render_resource::{Buffer, BufferDescriptor, BufferUsages, ShaderType};
use bevy::render::renderer::RenderDevice;
use highground::map::Map;

use super::{Look, Stores, linear};

/// How far a season's leaves have turned when the first falls, as in `model_vertex.wgsl`.
const FIRST_FALL: f32 = 1.15;

/// What can differ in each frame.
pub(crate) struct Moment<'a> {
    pub(crate) map: &'a Map,
    pub(crate) placed: &'a GlobalTransform,
    pub(crate) seconds: f32,
    pub(crate) time_of_year: f32,
    pub(crate) has_overlay: bool,
    pub(crate) guides: Vec3,
    /// Whether the light follows the map's environment, as baked shadows do.
    pub(crate) has_sun: bool,
}

/// As `look.wgsl` declares it.
#[derive(ShaderType)]
struct Values {
    to_map: Mat4,
    wind: Vec3,
    time: f32,
    snow_line: f32,
    grass_line: f32,
    frost: f32,
    leaves: f32,
    shallow_color: Vec3,
    wading_depth: f32,
    deep_color: Vec3,
    clarity: f32,
    foam: f32,
    ripples: f32,
    water_opacity: f32,
    cell_size: f32,
    base_height: f32,
    level_height: f32,
    shadow_reach: f32,
    grass_reach: f32,
    worn_layer: u32,
    guides: Vec3,
    slope_limits: Vec2,
    layers: [Vec4; 21],
}

pub(super) fn buffer(device: &RenderDevice) -> Buffer {
    device.create_buffer(&BufferDescriptor {
        label: Some("terrain look"),
        size: Values::min_size().get(),
        usage: BufferUsages::UNIFORM | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

impl Look {
    pub(crate) fn show(&self, moment: &Moment, stores: &mut Stores) {
        let (layout, environment, rules) =
            (moment.map.layout(), moment.map.environment(), moment.map.rules());
        let (tileset, layers, allowance) =
            (&self.workshop.tileset, &self.workshop.layers, self.workshop.quality.allowance());
        let (season, base_height) =
            (tileset.seasons.at(moment.time_of_year), layout.height_of(layout.base_level).to_f32());
        let wind = Quat::from_rotation_y(environment.wind_yaw.radians())
            * Vec3::Z
            * environment.wind_strength.to_f32().min(4.0);
        let values = Values {
            to_map: moment.placed.to_matrix().inverse(),
            wind: moment.placed.rotation() * wind,
            time: moment.seconds,
            snow_line: base_height + season.snow_line.to_f32(),
            grass_line: base_height + season.grass_line.to_f32(),
            frost: season.frost.to_f32(),
            leaves: season.leaves.to_f32(),
            shallow_color: linear(tileset.water.shallow_color),
            wading_depth: tileset.shallow_depth.to_f32(),
            deep_color: linear(tileset.water.deep_color),
            clarity: tileset.water.clarity.to_f32().max(0.01),
            foam: tileset.water.foam.to_f32(),
            ripples: tileset.water.ripples.to_f32(),
            water_opacity: if moment.has_overlay { 0.3 } else { 1.0 },
            cell_size: layout.cell_size.to_f32(),
            base_height,
            level_height: layout.level_height.to_f32(),
            shadow_reach: if moment.has_sun { allowance.shadow_reach().max(0.01) } else { f32::MAX },
            grass_reach: allowance.grass_reach,
            worn_layer: layers.worn_code(),
            guides: moment.guides,
            slope_limits: [rules.build_slope, rules.walk_slope]
                .map(|limit| limit.to_f32().min(89.0).to_radians().tan())
                .into(),
            layers: std::array::from_fn(|number| layers.color(number).extend(layers.code(number) as f32)),
        };
        let mut bytes = UniformBuffer::new(Vec::new());
        if bytes.write(&values).is_ok() {
            stores.queue.write_buffer(&self.ground.look, 0, bytes.as_ref());
        }
        self.bare_far_crowns(values.leaves > FIRST_FALL, stores);
    }
}

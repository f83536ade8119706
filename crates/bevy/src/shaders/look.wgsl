// What all materials of one terrain share. Textures are laid out in the map's own space, so they move and turn
// with the terrain.
#define_import_path highground::look

// As `look/values.rs` writes it. Heights are in map space, and colours linear.
struct Look {
    to_map: mat4x4<f32>,
    // In world space, as long as the wind is strong.
    wind: vec3<f32>,
    time: f32,
    snow_line: f32,
    grass_line: f32,
    frost: f32,
    leaves: f32,
    shallow_color: vec3<f32>,
    wading_depth: f32,
    deep_color: vec3<f32>,
    clarity: f32,
    foam: f32,
    ripples: f32,
    water_opacity: f32,
    cell_size: f32,
    base_height: f32,
    level_height: f32,
    // Metres from the camera.
    shadow_reach: f32,
    grass_reach: f32,
    // The code of the layer that shows where ground is worn.
    worn_layer: u32,
    // 1 for each that shows: the grid, levels and slope.
    guides: vec3<f32>,
    // The tangents of the steepest slopes that can be built and walked on.
    slope_limits: vec2<f32>,
    // Ground layers, cliffs, then snow: a plain colour and a code.
    layers: array<vec4<f32>, 21>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> look: Look;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var noise: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var tiling: sampler;

const SNOW: vec3<f32> = vec3(0.70, 0.76, 0.86);

fn point_on_map(world: vec3<f32>) -> vec3<f32> {
    return (look.to_map * vec4(world, 1.0)).xyz;
}

fn rotation_to_map() -> mat3x3<f32> {
    return mat3x3(look.to_map[0].xyz, look.to_map[1].xyz, look.to_map[2].xyz);
}

// The size of a pixel here, in metres. Mipmaps are picked by this, so that any lookup can be skipped.
fn pixel_size(world: vec3<f32>) -> f32 {
    let across = dpdx(world);
    let down = dpdy(world);
    return sqrt(sqrt(dot(across, across) * dot(down, down)));
}

// The noise texture about zero, repeating every so many metres.
fn noise_at(at: vec2<f32>, metres: f32, pixel: f32) -> vec4<f32> {
    return textureSampleLevel(noise, tiling, at / metres, log2(pixel * 256.0 / metres)) - 0.5;
}

// Patches tens of metres wide. Turned off the axes, so that their repeats do not line up with those of the layers.
fn broad_noise(at: vec2<f32>, pixel: f32) -> vec2<f32> {
    return noise_at(vec2(0.8 * at.x + 0.6 * at.y, 0.8 * at.y - 0.6 * at.x), 151.0, pixel).rg;
}

// Textures hold sRGB as plain bytes, which a software rasteriser filters several times faster.
fn to_linear(color: vec3<f32>) -> vec3<f32> {
    return color * color * (0.75 + 0.25 * color);
}

fn luminance(color: vec3<f32>) -> f32 {
    return dot(color, vec3(0.3, 0.6, 0.1));
}

// From 0 well below the snow line to 1 well above it.
fn snowfall(height: f32, broad: vec2<f32>) -> f32 {
    return saturate((height - look.snow_line) / 12.0 + 0.5 + 0.9 * broad.y);
}

// Grass in lush and dry patches, and withered above the grass line.
fn weathered_grass(color: vec3<f32>, height: f32, broad: vec2<f32>) -> vec3<f32> {
    let patchy = color * (1.0 + broad.x * vec3(1.15, 0.4, -0.25) + 0.4 * broad.y);
    let withered = saturate((height - look.grass_line) / 14.0 + 0.45 + 1.1 * broad.x);
    return mix(patchy, luminance(patchy) * vec3(1.62, 1.1, 0.3), 0.8 * withered);
}

// Each level up is lighter and warmer, so that levels can be read at a glance.
fn level_tint(height: f32) -> vec3<f32> {
    let levels = (height - look.base_height) / look.level_height;
    return 1.0 + vec3(0.46, 0.34, 0.2) * levels / (2.2 + abs(levels));
}

// The ground: four layers blended by their height maps, and rock on walls and steep slopes.
// The vertex colour holds a `GroundDetail`, with its kind in blue:
//   top (0): shelter, wear, and in alpha the levels above the map's base.
//   wall (1): metres above the foot.
//   skirt (2): nothing more.

#import bevy_pbr::forward_io::VertexOutput
#import highground::{lighting::lit, map_space::{map_space, sample_tiled}}

struct Rectangles {
    weights: vec4<f32>,
    overlay: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> rectangles: Rectangles;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var colors: texture_2d_array<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var tiling: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var normals: texture_2d_array<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var noise: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var weights: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(6) var clamped: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(7) var overlay: texture_2d<f32>;

const FIRST_CLIFF = 4;
const REPEAT_METRES = 8.0;
const TEXTURE_SIDE = 512.0;

struct Sample {
    color: vec3<f32>,
    height: f32,
    // How the normal is pushed, in map space.
    bump: vec3<f32>,
}

// `across` and `down` are the map-space axes of the texture. The mipmap is explicit so that this can be skipped.
fn sample_layer(layer: i32, at: vec3<f32>, across: vec3<f32>, down: vec3<f32>, mipmap: f32) -> Sample {
    let uv = vec2(dot(at, across), dot(at, down)) / REPEAT_METRES;
    let color = textureSampleLevel(colors, tiling, uv, layer, mipmap);
    let normal = textureSampleLevel(normals, tiling, uv, layer, mipmap).xy * 2.0 - 1.0;
    return Sample(color.rgb, color.a, across * normal.x + down * normal.y);
}

fn blend(a: Sample, b: Sample, part: f32) -> Sample {
    return Sample(mix(a.color, b.color, part), mix(a.height, b.height, part), mix(a.bump, b.bump, part));
}

// Where layers meet the taller wins, so grass grows between stones and does not fade over them.
fn painted_ground(at: vec3<f32>, mix_of_layers: vec4<f32>, mipmap: f32) -> Sample {
    var ground = Sample(vec3(0.0), 0.0, vec3(0.0));
    var total = 0.0;
    var pending = mix_of_layers;
    // Strongest first, and only those in use: most of a map needs one turn of this loop.
    loop {
        let weight = max(max(pending.x, pending.y), max(pending.z, pending.w));
        if weight < 0.02 { break; }
        let layer = select(select(select(3, 2, pending.z == weight), 1, pending.y == weight), 0, pending.x == weight);
        pending[layer] = 0.0;
        let next = sample_layer(layer, at, vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, 1.0), mipmap);
        let share = weight * exp2(9.0 * (weight + 0.9 * next.height));
        total += share;
        ground = blend(ground, next, share / total);
    }
    return ground;
}

// Projected from the south and from the east, so that no wall stretches it.
fn rock_face(cliff: i32, at: vec3<f32>, normal: vec3<f32>, mipmap: f32) -> Sample {
    let down = vec3(0.0, -1.0, 0.0);
    let from_south = sample_layer(cliff, at, vec3(1.0, 0.0, 0.0), down, mipmap);
    let from_east = sample_layer(cliff, at, vec3(0.0, 0.0, 1.0), down, mipmap);
    let eastness = abs(normal.x) / (abs(normal.x) + abs(normal.z) + 0.0001);
    return blend(from_south, from_east, smoothstep(0.42, 0.58, eastness + 0.3 * (from_east.height - from_south.height)));
}

// Value noise from -0.5 to 0.5.
fn grain(at: vec2<f32>) -> f32 {
    let cell = bitcast<vec2<u32>>(vec2<i32>(floor(at)));
    var corners = (cell.x + vec4(0u, 1u, 0u, 1u)) * 0x9e3779b1u + (cell.y + vec4(0u, 0u, 1u, 1u)) * 0x85ebca77u;
    corners = (corners ^ (corners >> vec4(15u))) * 0x2c1b3c6du;
    let values = vec4<f32>(corners >> vec4(24u)) / 255.0 - 0.5;
    let rows = mix(values.xz, values.yw, fract(at.x));
    return mix(rows.x, rows.y, fract(at.y));
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let here = map_space(in);
    let at = here.position;
    let is_top = in.color.b < 0.5;
    let pixel = here.pixel;
    let mipmap = log2(pixel * TEXTURE_SIDE / REPEAT_METRES) - 0.25;
    // Turned off the axes, so that its repeats do not line up with those of the layers.
    let askew = vec2(0.8 * at.x + 0.6 * at.z, 0.8 * at.z - 0.6 * at.x);
    // From far away the patches fade, or they would hide the relief.
    let broad = (sample_tiled(noise, tiling, askew, 173.0, pixel).rg - 0.5) * (1.0 - 0.75 * smoothstep(0.3, 1.2, pixel));
    let fine = sample_tiled(noise, tiling, askew, 11.0, pixel).rg - 0.5;

    let weights_at = (at.xz - rectangles.weights.xy) * rectangles.weights.zw;
    var layers = textureSampleLevel(weights, clamped, weights_at, 0.0);
    // Noise frays the edges of paint, and leaves full and empty weights as they are.
    layers *= 1.0 + 1.3 * vec4(fine.x, -fine.x, fine.y, -fine.y);
    layers /= dot(layers, vec4(1.0));

    var rockiness = 1.0;
    var cliff = FIRST_CLIFF;
    var shade = vec3(1.0);
    if is_top {
        let shelter = in.color.r;
        let wear = in.color.g;
        // Grass is trodden bare on ramps and thins at the foot of a wall. Rock shows along the rim, which is all
        // that can be seen of a wall that faces away.
        let bare = layers.x * saturate(max(wear * 0.72, abs(shelter) * 0.8) * (1.0 + 1.4 * fine.x));
        layers += vec4(-bare, bare, 0.0, 0.0);
        layers = mix(layers, vec4(0.0, 0.0, 1.0, 0.0), smoothstep(0.15, 0.85, -shelter + 0.7 * fine.y * abs(shelter)));
        rockiness = 1.0 - smoothstep(0.68, 0.80, here.normal.y + 0.12 * fine.y + wear);
        shade = vec3(1.0 - 0.45 * max(shelter, 0.0) * shelter) + vec3(0.3, 0.18, 0.0) * max(-shelter, 0.0);
        // Each level up is lighter and warmer, so that levels can be read at a glance.
        shade *= 1.0 + vec3(0.3, 0.2, 0.08) * tanh(in.color.a / 2.5) * 2.0;
        // Treads worn across a ramp show that it climbs. They fade out before they get too small to draw.
        let climb = fract(in.color.a + 0.001);
        let treads = smoothstep(0.25, 1.0, fract(climb * 5.0 + fine.x)) * (1.0 - smoothstep(0.1, 0.3, pixel));
        shade *= 1.0 - smoothstep(0.01, 0.12, min(climb, 1.0 - climb)) * (0.08 + 0.3 * treads);
    } else {
        let foot = mix(0.7, 1.45, smoothstep(0.0, 1.6, in.color.r));
        cliff += i32(in.color.g + 0.5);
        shade = vec3(1.08, 1.0, 0.88) * select(foot, 0.8, in.color.b > 1.5);
    }

    // A slow drift of the textures keeps their repeats from lining up.
    let drift = sin(at.zx * 0.071) * 2.2 + sin(at.xz * 0.043 + at.zx * 0.117) * 0.9;
    let drifted = at + vec3(drift.x, 0.2 * drift.y, drift.y);
    var surface = Sample(vec3(0.0), 0.0, vec3(0.0));
    if rockiness < 1.0 {
        // From far away only a texture's largest blotches are left, and they would show its repeat.
        // Grass gives way there to a grain that has none.
        let far = smoothstep(0.08, 0.3, pixel);
        surface = painted_ground(drifted, layers, mipmap + 3.0 * far * layers.x);
        var dryness = vec3(1.0) + broad.x * vec3(0.95, 0.35, 0.0) + (broad.y * 0.45 + mix(fine.y * 0.14, grain(askew * 1.3) * 0.3, far) * (1.0 - smoothstep(0.5, 1.2, pixel)));
        // Slopes and heights dry out, which shows the lie of the land even where nothing is painted.
        let exposure = smoothstep(0.002, 0.09, 1.0 - here.normal.y) * (1.0 - in.color.g) + smoothstep(6.0, 40.0, at.y);
        dryness += exposure * vec3(0.75, 0.12, 0.2);
        surface.color *= mix(vec3(1.0 + 0.3 * broad.y), dryness, layers.x);
    }
    if rockiness > 0.0 {
        let rock = rock_face(cliff, drifted, here.normal, mipmap);
        let ragged = saturate(rockiness + 4.0 * rockiness * (1.0 - rockiness) * (rock.height - 0.5));
        surface = blend(surface, rock, ragged);
    }

    var color = surface.color * shade;
    if rectangles.overlay.z > 0.0 {
        let size = vec2<f32>(textureDimensions(overlay));
        let square = (at.xz - rectangles.overlay.xy) * rectangles.overlay.zw * size;
        let tint = textureLoad(overlay, vec2<i32>(clamp(square, vec2(0.0), size - 1.0)), 0);
        color = mix(color, tint.rgb, tint.a);
    }
    // Slopes are lit as if half as steep again, since gentle hills vanish under a high camera.
    let normal = normalize(here.normal * vec3(1.5, 1.0, 1.5)) + surface.bump;
    return vec4(lit(in, color, here.to_world * normal, 0.0), 1.0);
}

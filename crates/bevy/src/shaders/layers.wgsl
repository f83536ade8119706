// The ground's layers: which ones lie at a place, and what they look like together.
//
// A layer goes by its code, as `look/layers.rs` packs it, so that no pixel has to look anything up. A key is a
// weight above a code, so sorting keys sorts layers by weight.
#define_import_path highground::layers

#import highground::{look::{look, tiling, to_linear}, shade::clamped}

struct Paint {
    rectangle: vec4<f32>,
    cells_rectangle: vec4<f32>,
    overlay_rectangle: vec4<f32>,
    tint_rectangle: vec4<f32>,
    // The codes of the four layers in each slice of `weights`.
    palette: array<vec4<u32>, 4>,
    slices: u32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(6) var<uniform> paint: Paint;
@group(#{MATERIAL_BIND_GROUP}) @binding(7) var weights: texture_2d_array<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(8) var colors: texture_2d_array<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(9) var normals: texture_2d_array<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(10) var cells: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(11) var transitions: texture_2d<f32>;

const NUMBER = 31u;
const IS_REGULAR = 32u;
const IS_GRASS = 64u;
const IS_STONE = 128u;
const FIRST_CLIFF = 16u;
const SNOW_LAYER = 20u;
const TEXTURE_SIDE: f32 = 512.0;
const LAST_MIPMAP: i32 = 9;
const TILE_SIDE = 32.0;

struct Sample {
    // Linear.
    color: vec3<f32>,
    height: f32,
    // How the normal is pushed, in map space.
    bump: vec3<f32>,
    // How much of it is grass, and how much stone.
    kinds: vec2<f32>,
}

fn blend(a: Sample, b: Sample, part: f32) -> Sample {
    return Sample(mix(a.color, b.color, part), mix(a.height, b.height, part), mix(a.bump, b.bump, part), mix(a.kinds, b.kinds, part));
}

fn code_of(layer: u32) -> u32 {
    return u32(look.layers[layer].w);
}

fn kinds_of(code: u32) -> vec2<f32> {
    return vec2<f32>((vec2(code) & vec2(IS_GRASS, IS_STONE)) != vec2(0u));
}

// `at` is in metres along the map-space axes `across` and `down`.
fn sample_layer(code: u32, at: vec2<f32>, across: vec3<f32>, down: vec3<f32>, pixel: f32) -> Sample {
    let log_repeats = (128.0 - f32(code >> 8u & 255u)) / 16.0;
    let uv = at * exp2(log_repeats);
    let mipmap = log2(pixel * TEXTURE_SIDE) + log_repeats - 0.4;
    let color = textureSampleLevel(colors, tiling, uv, code & NUMBER, mipmap);
    let normal = textureSampleLevel(normals, tiling, uv, code & NUMBER, mipmap).xy * 2.0 - 1.0;
    // Grass is calmed toward its mean, the more so from afar, where its tufts would be mere grain.
    let calm = kinds_of(code).x * mix(0.2, 0.7, smoothstep(0.03, 0.25, pixel));
    let seen = mix(to_linear(color.rgb), to_linear(textureLoad(colors, vec2(0), code & NUMBER, LAST_MIPMAP).rgb), calm);
    return Sample(seen, color.a, (across * normal.x + down * normal.y) * (1.0 - calm), kinds_of(code));
}

// The land is cut into winding patches, each of which shows its textures at another offset, so none repeats.
// `region` counts them, and has a fraction between two.
fn sample_ground(code: u32, at: vec2<f32>, region: f32, pixel: f32) -> Sample {
    let shuffled = select(region, 0.0, (code & IS_REGULAR) != 0u);
    let nearest = round(shuffled);
    let east = vec3(1.0, 0.0, 0.0);
    let south = vec3(0.0, 0.0, 1.0);
    let own = sample_layer(code, at + nearest * vec2(3.17, 5.71), east, south, pixel);
    let astray = abs(shuffled - nearest);
    if astray > 0.32 {
        let next = nearest + sign(shuffled - nearest);
        let other = sample_layer(code, at + next * vec2(3.17, 5.71), east, south, pixel);
        return blend(own, other, smoothstep(0.46, 0.54, astray + 0.2 * clamp(other.height - own.height, -0.7, 0.7)));
    }
    return own;
}

// Noise frays the edges of paint, and leaves full and empty weights as they are.
fn keys_of(amounts: vec4<f32>, codes: vec4<u32>, fray: vec2<f32>) -> vec4<u32> {
    let push = select(fray.xxxx, fray.yyyy, (codes & vec4(2u)) != vec4(0u));
    let frayed = amounts * (1.0 + select(push, -push, (codes & vec4(1u)) != vec4(0u)));
    return vec4<u32>(max(frayed, vec4(0.0)) * 4096.0) << vec4(16u) | codes;
}

// Adds a key to the four greatest, which are in falling order.
fn with_key(best: vec4<u32>, key: u32) -> vec4<u32> {
    return max(best, min(vec4(key), vec4(0xffffffffu, best.xyz)));
}

fn with_keys(best: vec4<u32>, keys: vec4<u32>) -> vec4<u32> {
    return with_key(with_key(with_key(with_key(best, keys.x), keys.y), keys.z), keys.w);
}

// The keys of the four heaviest layers at a place. `worn` adds that much of the worn layer.
fn heaviest_layers(at: vec2<f32>, fray: vec2<f32>, worn: f32) -> vec4<u32> {
    var best = vec4(0u);
    var total = 0.0;
    var trodden = 0.0;
    let uv = (at - paint.rectangle.xy) * paint.rectangle.zw;
    for (var slice = 0u; slice < paint.slices; slice++) {
        var amounts = textureSampleLevel(weights, clamped, uv, slice, 0.0);
        total += dot(amounts, vec4(1.0));
        // Stone does not wear.
        let lost = amounts * select(vec4(worn), vec4(0.0), (paint.palette[slice] & vec4(IS_STONE)) != vec4(0u));
        trodden += dot(lost, vec4(1.0));
        best = with_keys(best, keys_of(amounts - lost, paint.palette[slice], fray));
    }
#ifdef TILES
    // Here the weights hold roads alone.
    let in_cells = (at - paint.cells_rectangle.xy) / look.cell_size;
    let cell = vec4<u32>(textureLoad(cells, vec2<i32>(in_cells), 0) * 255.0 + 0.5);
    let in_atlas = vec2<f32>(cell.zw) * TILE_SIDE + 0.5 + fract(in_cells) * (TILE_SIDE - 1.0);
    let shares = textureSampleLevel(transitions, clamped, in_atlas / vec2<f32>(textureDimensions(transitions)), 0.0);
    let codes = vec4(code_of(cell.x & 15u), code_of(cell.x >> 4u), code_of(cell.y & 15u), code_of(cell.y >> 4u));
    let uncovered = saturate(1.0 - total);
    trodden += worn * uncovered;
    best = with_keys(best, keys_of(shares * uncovered * (1.0 - worn), codes, vec2(0.0)));
#endif
    return with_key(best, u32(trodden * 4096.0) << 16u | look.worn_layer);
}

// Where layers meet the taller wins, so grass grows between stones and does not fade over them.
fn painted_ground(keys: vec4<u32>, at: vec2<f32>, region: f32, pixel: f32) -> Sample {
    // Weights count from the first one that is left out, so that a layer has faded before it is dropped.
    let heavy = vec4<f32>(keys >> vec4(16u));
    var amounts = heavy.xyz - heavy.w + vec3(1.0, 0.0, 0.0);
    amounts /= dot(amounts, vec3(1.0));
    var pending = keys.xyz;
    var ground: Sample;
    var total = 0.0;
    var strongest = 0.0;
    // Most of a map needs one turn of this loop.
    loop {
        let next = sample_ground(pending.x, at, region, pixel);
        let share = (amounts.x - 0.07) * exp2(17.0 * (amounts.x + 0.95 * next.height));
        total += share;
        strongest = max(strongest, share);
        ground = blend(ground, next, share / total);
        amounts = vec3(amounts.yz, 0.0);
        pending = pending.yzz;
        if amounts.x < 0.075 { break; }
    }
    // A thin shadow where one layer lies on another, as a painter would put it.
    ground.color *= 0.55 + 0.45 * strongest / total;
    return ground;
}

// Projected along whichever axes the rock faces, so that nothing stretches it.
fn rock_face(cliff: u32, at: vec3<f32>, normal: vec3<f32>, pixel: f32) -> Sample {
    let code = code_of(FIRST_CLIFF + cliff);
    var shares = abs(normal) * vec3(1.0, 0.7, 1.0);
    var rock: Sample;
    var total = 0.0;
    let greatest = max(shares.x, max(shares.y, shares.z));
    for (var turn = 0; turn < 3; turn++) {
        let share = max(shares.x, max(shares.y, shares.z));
        if share <= 0.7 * greatest { break; }
        let is_side = shares.x == share;
        let is_top = !is_side && shares.y == share;
        let across = select(vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, 1.0), is_side);
        let down = select(vec3(0.0, -1.0, 0.0), vec3(0.0, 0.0, 1.0), is_top);
        shares *= vec3<f32>(vec3(!is_side, !is_top, is_side || is_top));
        let next = sample_layer(code, vec2(dot(at, across), dot(at, down)), across, down, pixel);
        let lead = share / greatest - 0.7;
        let weight = lead * exp2(22.0 * lead + 7.0 * next.height);
        total += weight;
        rock = blend(rock, next, weight / total);
    }
    return rock;
}

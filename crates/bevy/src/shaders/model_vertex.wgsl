// The vertices of trees, decor and grass, as `materials/model_mesh.rs` packs them, and how they move.
#define_import_path highground::model_vertex

#import bevy_pbr::{mesh_functions::get_world_from_local, mesh_view_bindings::view}
#import highground::look::{look, point_on_map, tiling}

@group(#{MATERIAL_BIND_GROUP}) @binding(3) var skin: texture_2d<f32>;

const BARK: i32 = 1;
const EVERGREEN: i32 = 2;
const LEAVES: i32 = 3;
const GLOW: i32 = 4;

struct Vertex {
    @builtin(instance_index) instance_index: u32,
    @location(0) position: vec3<f32>,
    @location(1) normal_and_matter: vec4<f32>,
    @location(2) uv: vec2<f32>,
    @location(3) color_and_sway: vec4<f32>,
    @location(4) root_and_rank: vec4<f32>,
}

fn matter_of(vertex: Vertex) -> i32 {
    return i32(vertex.normal_and_matter.w * 127.0 + 0.5);
}

// In world space.
fn normal_of(vertex: Vertex) -> vec3<f32> {
    return normalize((get_world_from_local(vertex.instance_index) * vec4(vertex.normal_and_matter.xyz, 0.0)).xyz);
}

// The share of the leaves that have fallen.
fn bareness() -> f32 {
    return saturate((look.leaves - 1.15) / 0.7);
}

// From afar a crown is one lump. This is where a vertex of it lies from the fork of the trunk, as the view
// sees it, and a number of the tree's own.
fn fan_of(vertex: Vertex) -> vec3<f32> {
    return vec3((view.view_from_world * vec4(normal_of(vertex) + vec3(0.0, 0.5, 0.0), 0.0)).xy, vertex.root_and_rank.w);
}

// Cuts that lump into eight boughs, which fork and taper.
fn is_between_boughs(fan: vec3<f32>, matter: i32) -> bool {
    let reach = length(fan.xy);
    let around = atan2(fan.x, fan.y + 0.0001) * 1.2732 + fan.z * 9.0 + 0.1 * sin(reach * 7.0);
    let aside = abs(abs(fract(around) - 0.5) - 0.4 * max(reach - 0.5, 0.0));
    return matter == LEAVES && aside > mix(0.5, 0.25 - 0.15 * reach, bareness());
}

// In world space.
fn placed(vertex: Vertex) -> vec3<f32> {
    let to_world = get_world_from_local(vertex.instance_index);
    var at = (to_world * vec4(vertex.position, 1.0)).xyz;
    // Gusts run across the land as waves, and each twig flutters in them.
    let gust = sin(dot(at, normalize(look.wind + 0.001)) * 0.23 - look.time * 1.5 + 1.5 * sin(at.z * 0.11 + at.x * 0.07));
    let flutter = sin(look.time * 4.3 + dot(at, vec3(1.7, 2.1, 1.3)));
    at += (look.wind * (0.35 + 0.75 * gust) + look.wind.zyx * vec3(0.3, 0.0, -0.3) * flutter) * vertex.color_and_sway.a;
#ifdef GRASS
    // Tufts shrink away one by one with distance, and under snow, so that none pops.
    let root = (to_world * vec4(vertex.position + vertex.root_and_rank.xyz * 4.0, 1.0)).xyz;
    let reach = look.grass_reach * (1.0 - 0.45 * vertex.root_and_rank.w);
    let buried = smoothstep(-4.0, 4.0, point_on_map(root).y - look.snow_line);
    at = mix(at, root, max(smoothstep(0.8, 1.0, distance(root, view.world_position) / reach), buried));
#endif
    return at;
}

// Colour in sRGB, and alpha that is 0 where leaves have fallen.
fn skin_at(uv: vec2<f32>, matter: i32) -> vec4<f32> {
#ifdef TEXTURED
    var texel = textureSample(skin, tiling, uv);
#ifndef GRASS
    if matter == LEAVES && bareness() > fract(texel.g * 7.0) {
        texel.a = 0.0;
    }
#endif
    return texel;
#else
    return vec4(1.0);
#endif
}

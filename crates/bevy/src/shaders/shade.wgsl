// What `bake/shade.rs` has worked out about each place of a chunk.
#define_import_path highground::shade

#import bevy_pbr::mesh_view_bindings::view
#import highground::look::look

// A rectangle is where a texture starts in map space, then one over its size.
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var<uniform> shade_rectangle: vec4<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var shade_texture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var clamped: sampler;

struct Shade {
    // 1 in the open, less under trees and below walls, and more on crests.
    openness: f32,
    sun: f32,
    // Metres of water, but less beside a wall; negative on land.
    depth: f32,
    // As `Ribbon::nearness`.
    road: f32,
}

fn shade_at(at: vec2<f32>, world: vec3<f32>) -> Shade {
    let texel = textureSampleLevel(shade_texture, clamped, (at - shade_rectangle.xy) * shade_rectangle.zw, 0.0);
    // Baked shadows take over where the shadow maps end.
    let baked = smoothstep(0.7, 0.95, distance(world, view.world_position) / look.shadow_reach);
    return Shade(texel.r * 1.25, mix(1.0, texel.g, baked), texel.b * texel.b * 4.0 - 0.25, texel.a);
}

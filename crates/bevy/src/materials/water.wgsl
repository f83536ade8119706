// Water: colour and clarity by depth, moving ripples, and foam at the shore.
// The vertex colour's red is the depth in metres.

#import bevy_pbr::{forward_io::VertexOutput, mesh_view_bindings::globals}
#import highground::{lighting::lit, map_space::{map_space, sample_tiled}}

// x: the depth that can be waded. y: opacity.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> settings: vec4<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var noise: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var tiling: sampler;

const SHALLOW = vec3(0.02, 0.30, 0.29);
const DEEP = vec3(0.008, 0.10, 0.20);
const SKY = vec3(0.30, 0.46, 0.60);
const FOAM = vec3(0.78, 0.84, 0.82);

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let here = map_space(in);
    let depth = in.color.r;
    let swell = sample_tiled(noise, tiling, here.position.xz + globals.time * vec2(0.23, 0.115), 23.0, here.pixel);
    let chop = sample_tiled(noise, tiling, here.position.zx - globals.time * vec2(0.135, 0.18), 9.0, here.pixel);
    let slope = (swell.ba - 0.5) + (chop.ab - 0.5) * 0.8;

    // The colour turns fastest where wading ends, so that fords can be told from deeps.
    let deepness = 0.55 * smoothstep(settings.x - 0.45, settings.x + 0.45, depth) + 0.45 * smoothstep(0.0, 3.0, depth);
    var color = mix(SHALLOW, DEEP, deepness) * (0.9 + 0.2 * swell.r);
    color = mix(color, SKY, 0.2 * smoothstep(0.1, 0.6, slope.y + 0.4 * slope.x));
    var alpha = mix(0.35, 0.985, 1.0 - exp(-depth * depth * 1.1 - depth * 0.8));

    let lap = 0.03 * sin(globals.time * 1.3 + swell.g * 14.0);
    let foam = 1.0 - smoothstep(0.02, 0.09, depth + lap - (chop.r - 0.45) * 0.3);
    color = mix(color, FOAM, foam * 0.8);
    alpha = mix(alpha, 0.7, foam) * smoothstep(0.0, 0.035, depth);

    let normal = here.to_world * vec3(slope.x * 0.35, 1.0, slope.y * 0.35);
    return vec4(lit(in, color, normal, 1.0 - foam), alpha * settings.y);
}

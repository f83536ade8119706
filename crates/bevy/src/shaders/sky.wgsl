// The sky, behind everything: haze at the horizon, blue with clouds above it, and a dusky deep below, against
// which the map stands out.

#import bevy_pbr::mesh_view_bindings::{globals, lights, view}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> haze: vec4<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var noise: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var tiling: sampler;

struct Varyings {
    @builtin(position) position: vec4<f32>,
    @location(0) direction: vec3<f32>,
}

@vertex
fn vertex(@location(0) corner: vec3<f32>) -> Varyings {
    let near = view.world_from_clip * vec4(corner.xy, 1.0, 1.0);
    let far = view.world_from_clip * vec4(corner.xy, 0.001, 1.0);
    return Varyings(vec4(corner.xy, 0.0, 1.0), far.xyz / far.w - near.xyz / near.w);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4<f32> {
    let direction = normalize(in.direction);
    if direction.y < 0.0 {
        return vec4(haze.rgb * mix(vec3(1.0), vec3(0.1, 0.11, 0.14), smoothstep(0.0, 0.95, -direction.y)), 1.0);
    }
    var color = haze.rgb * mix(vec3(1.0), vec3(0.36, 0.58, 1.0), smoothstep(0.0, 0.4, direction.y));
    let sun = lights.directional_lights[0].color.rgb * (view.exposure / 3.14159);
    let overhead = direction.xz / (direction.y + 0.12) * 0.09 + globals.time * 0.0008;
    let billows = textureSampleLevel(noise, tiling, overhead, 0.0).r + 0.25 * textureSampleLevel(noise, tiling, overhead * 4.3, 0.0).g;
    let cloud = mix(sun * 0.55 + haze.rgb * 0.55, haze.rgb * 1.15, smoothstep(0.72, 1.0, billows));
    color = mix(color, cloud, smoothstep(0.64, 0.76, billows) * smoothstep(0.0, 0.1, direction.y));
    let nearness = saturate(dot(direction, lights.directional_lights[0].direction_to_light));
    return vec4(color + sun * (0.25 * pow(nearness, 24.0) + smoothstep(0.9992, 0.9996, nearness)), 1.0);
}

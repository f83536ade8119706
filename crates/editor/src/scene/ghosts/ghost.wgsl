#import bevy_pbr::forward_io::VertexOutput

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> wash: vec4<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var skin: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var skin_sampler: sampler;

const LIGHT: vec3<f32> = vec3(-0.45, 0.8, 0.4);
const OPACITY: f32 = 0.6;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
#ifdef SHEET
    return in.color;
#else
    let own = textureSample(skin, skin_sampler, in.uv) * in.color;
    if own.a < 0.5 {
        discard;
    }
    let light = 1.1 + 0.5 * dot(normalize(in.world_normal), LIGHT);
    return vec4(mix(own.rgb, wash.rgb, wash.a) * light, OPACITY);
#endif
}

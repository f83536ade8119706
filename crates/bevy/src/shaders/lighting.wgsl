// Bevy's own lighting, with every light and effect that a game may add; or, where every instruction counts, one
// sun, ambient light and linear haze.
#define_import_path highground::lighting

#import bevy_pbr::{forward_io::VertexOutput, mesh_view_bindings::{lights, view}}

#ifdef SIMPLE_LIGHTING
#import bevy_pbr::shadows::fetch_directional_shadow
#ifdef DISTANCE_FOG
#import bevy_pbr::mesh_view_bindings::fog
#endif
#else
#import bevy_pbr::{
    pbr_fragment::pbr_input_from_vertex_output,
    pbr_functions::{apply_pbr_lighting, main_pass_post_lighting_processing},
    pbr_types::STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT,
}
#endif

const LINEAR_FOG = 1u;

struct Surface {
    color: vec3<f32>,
    // In world space, of any length.
    normal: vec3<f32>,
    // 0 where a baked shadow hides the sun.
    sun: f32,
    // Light that it gives off, as it is seen.
    glow: vec3<f32>,
}

// Bevy's ambient light keeps this much of what falls on a rough surface.
fn ambient_light() -> vec3<f32> {
    return lights.ambient_color.rgb * (0.452 * view.exposure);
}

fn sunlight() -> vec3<f32> {
    return lights.directional_lights[0].color.rgb * (view.exposure / 3.14159);
}

fn toward_sun() -> vec3<f32> {
    return lights.directional_lights[0].direction_to_light;
}

fn lit(in: VertexOutput, surface: Surface) -> vec3<f32> {
#ifdef SIMPLE_LIGHTING
    var sun = surface.sun * saturate(dot(normalize(surface.normal), toward_sun()));
#ifndef LOW_QUALITY
    let view_z = (view.view_from_world * in.world_position).z;
    sun *= fetch_directional_shadow(0u, in.world_position, in.world_normal, view_z, in.position.xy);
#endif
    var seen = surface.color * (sunlight() * sun + ambient_light()) + surface.glow;
#ifdef DISTANCE_FOG
    let haze = saturate((distance(in.world_position.xyz, view.world_position) - fog.be.x) / (fog.be.y - fog.be.x));
    seen = select(seen, mix(seen, fog.base_color.rgb, haze * fog.base_color.a), fog.mode == LINEAR_FOG);
#endif
    return seen;
#else
    var input = pbr_input_from_vertex_output(in, true, false);
    input.material.base_color = vec4(surface.color, 1.0);
    input.material.perceptual_roughness = 0.8;
    input.material.reflectance = vec3(0.0);
    input.material.flags |= STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT;
    input.N = normalize(surface.normal);
    let seen = apply_pbr_lighting(input).rgb;
    let shaded = mix(min(seen, surface.color * ambient_light()), seen, surface.sun);
    return main_pass_post_lighting_processing(input, vec4(shaded + surface.glow, 1.0)).rgb;
#endif
}

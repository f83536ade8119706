// Stands in for full_lighting.wgsl where every instruction counts: one sun, ambient light and linear haze.
#define_import_path highground::lighting

#import bevy_pbr::{
    forward_io::VertexOutput,
    mesh_view_bindings::{lights, view},
    shadows::fetch_directional_shadow,
}
#ifdef DISTANCE_FOG
#import bevy_pbr::mesh_view_bindings::fog
#endif

const LINEAR_FOG = 1u;

fn lit(in: VertexOutput, color: vec3<f32>, world_normal: vec3<f32>, gloss: f32) -> vec3<f32> {
    let view_z = (view.view_from_world * in.world_position).z;
    let shadow = fetch_directional_shadow(0u, in.world_position, in.world_normal, view_z, in.position.xy);
    let facing = saturate(dot(normalize(world_normal), lights.directional_lights[0].direction_to_light));
    let sun = lights.directional_lights[0].color.rgb * facing * shadow / 3.14159;
    // Bevy's ambient light keeps 0.452 of what falls on a rough surface.
    var seen = color * (sun + lights.ambient_color.rgb * 0.452) * view.exposure;
#ifdef DISTANCE_FOG
    let haze = saturate((distance(in.world_position.xyz, view.world_position) - fog.be.x) / (fog.be.y - fog.be.x));
    seen = select(seen, mix(seen, fog.base_color.rgb, haze * fog.base_color.a), fog.mode == LINEAR_FOG);
#endif
    return seen;
}

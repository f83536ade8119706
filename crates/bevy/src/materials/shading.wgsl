// What the ground, water and foliage shaders share: map space, and Bevy's lighting.
#define_import_path highground::shading

#import bevy_pbr::{
    forward_io::VertexOutput,
    mesh_functions::get_world_from_local,
    pbr_fragment::pbr_input_from_vertex_output,
    pbr_functions::{apply_pbr_lighting, main_pass_post_lighting_processing},
    pbr_types::STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT,
}

// Textures are laid out in the map's own space, so they move and turn with the terrain.
struct MapSpace {
    position: vec3<f32>,
    normal: vec3<f32>,
    to_world: mat3x3<f32>,
}

fn map_space(in: VertexOutput) -> MapSpace {
    let placed = get_world_from_local(in.instance_index);
    let to_world = mat3x3(placed[0].xyz, placed[1].xyz, placed[2].xyz);
    return MapSpace((in.world_position.xyz - placed[3].xyz) * to_world, normalize(in.world_normal) * to_world, to_world);
}

// A `gloss` of 0 is chalk, and 1 is water.
fn lit(in: VertexOutput, color: vec3<f32>, world_normal: vec3<f32>, gloss: f32) -> vec3<f32> {
    var surface = pbr_input_from_vertex_output(in, true, false);
    surface.material.base_color = vec4(color, 1.0);
    surface.material.perceptual_roughness = mix(0.8, 0.16, gloss);
    surface.material.reflectance = vec3(mix(0.1, 0.4, gloss));
    surface.material.flags |= STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT;
    surface.N = normalize(world_normal);
    return main_pass_post_lighting_processing(surface, apply_pbr_lighting(surface)).rgb;
}

// Bevy's own lighting, with every light and effect that a game may add.
#define_import_path highground::lighting

#import bevy_pbr::{
    forward_io::VertexOutput,
    pbr_fragment::pbr_input_from_vertex_output,
    pbr_functions::{apply_pbr_lighting, main_pass_post_lighting_processing},
    pbr_types::STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT,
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

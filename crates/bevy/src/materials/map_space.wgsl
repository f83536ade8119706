// Textures are laid out in the map's own space, so they move and turn with the terrain.
#define_import_path highground::map_space

#import bevy_pbr::{forward_io::VertexOutput, mesh_functions::get_world_from_local}

struct MapSpace {
    position: vec3<f32>,
    normal: vec3<f32>,
    to_world: mat3x3<f32>,
    // The size of a pixel here, in metres. Pick mipmaps by this: derivatives of `position` are wrong along the
    // edges of triangles in Mesa's software rasteriser, which reads no mesh data for pixels outside them.
    pixel: f32,
}

fn map_space(in: VertexOutput) -> MapSpace {
    let placed = get_world_from_local(in.instance_index);
    let to_world = mat3x3(placed[0].xyz, placed[1].xyz, placed[2].xyz);
    let world = in.world_position.xyz;
    let pixel = sqrt(length(dpdx(world)) * length(dpdy(world)));
    return MapSpace((world - placed[3].xyz) * to_world, normalize(in.world_normal) * to_world, to_world, pixel);
}

// A texture at a place, repeating every so many metres.
fn sample_tiled(image: texture_2d<f32>, tiling: sampler, at: vec2<f32>, metres: f32, pixel: f32) -> vec4<f32> {
    return textureSampleLevel(image, tiling, at / metres, log2(pixel * f32(textureDimensions(image).x) / metres));
}

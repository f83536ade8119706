// The ground.
// The vertex colour holds a `GroundDetail`, with its kind in alpha:
//   top (0): shelter, wear and level.
//   wall (1 + cliff type): metres above the foot, metres below the rim, and hollow.
//   skirt (5): nothing more.

#import bevy_pbr::forward_io::VertexOutput
#import highground::{layers::paint, lighting::lit, look::point_on_map}
#ifdef LOW_QUALITY
#import highground::ground_quick
#else
#import highground::ground_fine
#endif

@group(#{MATERIAL_BIND_GROUP}) @binding(12) var overlay: texture_2d<f32>;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
#ifdef LOW_QUALITY
    var surface = ground_quick::ground_surface(in);
#else
    var surface = ground_fine::ground_surface(in);
#endif
#ifdef OVERLAY
    let size = vec2<f32>(textureDimensions(overlay));
    let square = (point_on_map(in.world_position.xyz).xz - paint.overlay_rectangle.xy) * paint.overlay_rectangle.zw * size;
    let mark = textureLoad(overlay, vec2<i32>(clamp(square, vec2(0.0), size - 1.0)), 0);
    surface.color = mix(surface.color, mark.rgb, mark.a);
#endif
    return vec4(lit(in, surface), 1.0);
}

// Trees: vertex colours, times the sRGB tint that each one carries in its mesh tag.

#import bevy_pbr::{forward_io::VertexOutput, mesh_functions::get_tag}
#import highground::lighting::lit

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let tint = unpack4x8unorm(get_tag(in.instance_index)).rgb;
    // Shadows are looked up a little outside the crown, or each leaf would cast a hard one on the next.
    var outside = in;
    outside.world_position += vec4(in.world_normal * 0.45, 0.0);
    return vec4(lit(outside, in.color.rgb * tint * tint, in.world_normal, 0.0), 1.0);
}

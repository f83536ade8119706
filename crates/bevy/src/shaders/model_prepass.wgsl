// Trees, decor and grass in shadow maps and prepasses, where they must move and be cut out as they are when drawn.

#import bevy_pbr::{
    mesh_view_bindings::view,
    prepass_bindings::previous_view_uniforms,
}
#import highground::model_vertex::{Vertex, fan_of, is_between_boughs, matter_of, normal_of, placed, skin_at}
#ifdef PREPASS_FRAGMENT
#import bevy_pbr::prepass_io::FragmentOutput
#endif

struct Varyings {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) @interpolate(flat) matter: i32,
#ifdef PREPASS_FRAGMENT
    @location(2) world_normal: vec3<f32>,
    // With the depth before it was clamped.
    @location(3) world_position: vec4<f32>,
#endif
#ifdef BARE_CROWNS
    @location(4) fan: vec3<f32>,
#endif
}

@vertex
fn vertex(vertex: Vertex) -> Varyings {
    var out: Varyings;
    let world = placed(vertex);
    out.position = view.clip_from_world * vec4(world, 1.0);
    out.uv = vertex.uv;
    out.matter = matter_of(vertex);
#ifdef BARE_CROWNS
    out.fan = fan_of(vertex);
#endif
#ifdef PREPASS_FRAGMENT
    out.world_normal = normal_of(vertex);
    out.world_position = vec4(world, out.position.z);
#endif
#ifdef UNCLIPPED_DEPTH_ORTHO_EMULATION
    out.position.z = min(out.position.z, 1.0);
#endif
    return out;
}

fn is_cut_out(in: Varyings) -> bool {
#ifdef BARE_CROWNS
    return is_between_boughs(in.fan, in.matter);
#else
    return skin_at(in.uv, in.matter).a < 0.5;
#endif
}

#ifdef PREPASS_FRAGMENT
@fragment
fn fragment(in: Varyings) -> FragmentOutput {
    if is_cut_out(in) { discard; }
    var out: FragmentOutput;
#ifdef NORMAL_PREPASS
    out.normal = vec4(normalize(in.world_normal) * 0.5 + 0.5, 1.0);
#endif
#ifdef MOTION_VECTOR_PREPASS
    let now = view.unjittered_clip_from_world * vec4(in.world_position.xyz, 1.0);
    let before = previous_view_uniforms.clip_from_world * vec4(in.world_position.xyz, 1.0);
    out.motion_vector = (now.xy / now.w - before.xy / before.w) * vec2(0.5, -0.5);
#endif
#ifdef UNCLIPPED_DEPTH_ORTHO_EMULATION
    out.frag_depth = in.world_position.w;
#endif
    return out;
}
#else
@fragment
fn fragment(in: Varyings) {
    if is_cut_out(in) { discard; }
}
#endif

// Trees, decor and grass: a texture times vertex colours, in the wind and the season.

#import bevy_pbr::{
    forward_io::VertexOutput,
    mesh_functions::get_tag,
    view_transformations::position_world_to_clip,
}
#import highground::{
    lighting::{Surface, lit, sunlight},
    look::{SNOW, broad_noise, level_tint, look, luminance, point_on_map, snowfall, to_linear, weathered_grass},
    model_vertex::{BARK, EVERGREEN, GLOW, LEAVES, Vertex, bareness, fan_of, is_between_boughs, matter_of, normal_of, placed, skin_at},
}

struct Varyings {
    @builtin(position) position: vec4<f32>,
    // With how much snow falls there.
    @location(0) world_position: vec4<f32>,
    @location(1) world_normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
    @location(3) color: vec3<f32>,
    // The colour that leaves turn to, and how far they have.
    @location(4) @interpolate(flat) turning: vec4<f32>,
    @location(5) @interpolate(flat) matter_and_instance: vec2<u32>,
#ifdef BARE_CROWNS
    @location(6) fan: vec3<f32>,
#endif
}

@vertex
fn vertex(vertex: Vertex) -> Varyings {
    let world = placed(vertex);
    let at = point_on_map(world);
    let matter = matter_of(vertex);
    // The tag is the object's tint, inverted so that none is white, and a random number.
    let tag = unpack4x8unorm(get_tag(vertex.instance_index));
    let chance = fract(tag.a + vertex.root_and_rank.w);
    var color = vertex.color_and_sway.rgb * vertex.color_and_sway.rgb * 2.0;
    color *= select(to_linear(1.0 - tag.rgb), vec3(1.0), matter == BARK);
    var turning = vec4(0.0);
    var snow = max(snowfall(at.y - 3.0, vec2(0.0)), look.frost);
#ifdef GRASS
    if matter == LEAVES {
        let weathered = weathered_grass(vec3(0.2), at.y, broad_noise(at.xz, 0.0));
        color *= weathered * 5.0 * level_tint(at.y);
        turning = vec4(1.62, 1.1, 0.3, 0.7 * max(saturate((at.y - look.grass_line) / 14.0 + 0.45), look.frost));
    }
    snow *= 0.5;
#else
    if matter == LEAVES {
        let autumn = mix(vec3(2.6, 0.5, 0.12), vec3(2.2, 1.35, 0.12), smoothstep(0.05, 0.75, chance));
        turning = vec4(autumn, saturate(look.leaves * 1.6 - 0.75 * fract(chance * 7.0)));
#ifdef BARE_CROWNS
        turning = mix(turning, vec4(0.85, 0.6, 0.45, 1.0), bareness());
        snow *= 1.0 - 0.7 * bareness();
#endif
    }
#endif
    let normal = normal_of(vertex);
    let matter_and_instance = vec2(u32(matter), vertex.instance_index);
    return Varyings(
        position_world_to_clip(world), vec4(world, snow), normal, vertex.uv, color, turning, matter_and_instance,
#ifdef BARE_CROWNS
        fan_of(vertex),
#endif
    );
}

@fragment
fn fragment(in: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    let matter = i32(in.matter_and_instance.x);
    let texel = skin_at(in.uv, matter);
    var alpha = 1.0;
#ifdef BARE_CROWNS
    if is_between_boughs(in.fan, matter) { discard; }
#endif
#ifdef TEXTURED
#ifdef ALPHA_TO_COVERAGE
    alpha = saturate((texel.a - 0.5) / max(fwidth(texel.a), 0.001) + 0.5);
    if alpha <= 0.0 { discard; }
#else
    if texel.a < 0.5 { discard; }
#endif
#endif
    var color = to_linear(texel.rgb) * in.color;
    color = mix(color, luminance(color) * in.turning.rgb, in.turning.a);
    let is_foliage = matter == EVERGREEN || matter == LEAVES;
#ifdef GRASS
    let normal = in.world_normal;
#else
    let normal = select(-in.world_normal, in.world_normal, is_front || is_foliage);
#endif
#ifdef LOW_QUALITY
    color = mix(color, SNOW, saturate(normal.y * 4.0 - 2.8) * in.world_position.w * 0.6);
#else
    // Snow settles on what faces up, and first where that is lightest.
    let settled = normal.y + 1.5 * min(luminance(color), 0.2) - select(1.55, 1.38, matter == EVERGREEN) + 0.75 * in.world_position.w;
    // What is built shows through in drifts, or a bridge would vanish against the land.
    let drifts = sin(in.world_position.x * 1.9 + 2.0 * sin(in.world_position.z * 1.3)) * sin(in.world_position.z * 1.6);
    let depth = select(0.25 + 0.6 * smoothstep(0.0, 0.5, drifts), 1.0, is_foliage) * f32(matter != GLOW);
    color = mix(color, SNOW, smoothstep(0.0, 0.14, settled) * saturate(4.0 * in.world_position.w) * depth);
#endif

    var base: VertexOutput;
    base.position = in.position;
    base.world_normal = normal;
    base.world_position = vec4(in.world_position.xyz, 1.0);
#ifndef GRASS
    // Shadows are looked up a little outside a crown, or each leaf would cast a hard one on the next.
    base.world_position += vec4(normal * select(0.03, 0.5, is_foliage), 0.0);
#endif
#ifdef VERTEX_OUTPUT_INSTANCE_INDEX
    base.instance_index = in.matter_and_instance.y;
#endif
    // Light comes through leaves, and bounces off the ground onto all else.
    var glow = color * sunlight() * select(vec3(0.1, 0.09, 0.06) * (1.0 - abs(normal.y)), vec3(0.1, 0.11, 0.04), is_foliage);
#ifdef GRASS
    glow = vec3(0.0);
#endif
    if matter == GLOW {
        glow = color * 0.8;
        color *= 0.45;
    }
    return vec4(lit(base, Surface(color, normal, 1.0, glow)), alpha);
}

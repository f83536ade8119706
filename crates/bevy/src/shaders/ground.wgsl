// The ground.
// The vertex colour holds a `GroundDetail`, with its kind in alpha:
//   top (0): shelter, wear and level.
//   wall (1 + cliff type): metres above the foot, metres below the rim, and hollow.
//   skirt (5): nothing more.

#import bevy_pbr::forward_io::VertexOutput
#import highground::{layers::paint, lighting::lit, look::{look, luminance, point_on_map}}
#ifdef LOW_QUALITY
#import highground::ground_quick
#else
#import highground::ground_fine
#endif

@group(#{MATERIAL_BIND_GROUP}) @binding(12) var overlay: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(13) var tint: texture_2d<f32>;

fn texel_at(at: vec2<f32>, rectangle: vec4<f32>, size: vec2<u32>) -> vec2<i32> {
    let sides = vec2<f32>(size);
    return vec2<i32>(clamp((at - rectangle.xy) * rectangle.zw * sides, vec2(0.0), sides - 1.0));
}

#ifdef GUIDES
// 1 on lines so many pixels wide where a value is whole. They fade out before they crowd together.
fn lines(value: f32, width: f32) -> f32 {
    let per_pixel = max(length(vec2(dpdx(value), dpdy(value))), 1e-6);
    let pixels_off = abs(fract(value + 0.5) - 0.5) / per_pixel;
    return saturate(0.5 + 0.5 * width - pixels_off) * (1.0 - smoothstep(0.12, 0.3, per_pixel));
}

// The editor's legend has these colours, and those of slopes.
fn level_color(level: f32) -> vec3<f32> {
    var colors = array(
        vec3(0.05, 0.10, 0.55), vec3(0.03, 0.38, 0.50), vec3(0.10, 0.42, 0.10), vec3(0.68, 0.60, 0.08),
        vec3(0.75, 0.26, 0.04), vec3(0.55, 0.05, 0.07), vec3(0.36, 0.10, 0.52), vec3(0.75, 0.75, 0.78),
    );
    let below = u32(max(level, 0.0));
    return mix(colors[below % 8u], colors[(below + 1u) % 8u], max(level, 0.0) - f32(below));
}

fn slope_color(rise: f32) -> vec3<f32> {
    let gentle = mix(vec3(0.10, 0.24, 0.45), vec3(0.10, 0.55, 0.12), saturate(1.5 * rise / max(look.slope_limits.x, 0.001)));
    return select(select(gentle, vec3(0.80, 0.45, 0.03), rise > look.slope_limits.x), vec3(0.62, 0.03, 0.04), rise > look.slope_limits.y);
}

fn with_guide_colors(in: VertexOutput, color: vec3<f32>) -> vec3<f32> {
    let top = f32(in.color.a < 0.5);
    let rise = length(in.world_normal.xz) / max(in.world_normal.y, 0.001);
    let leveled = mix(color, level_color(in.color.b), 0.72 * top * look.guides.y);
    return mix(leveled, slope_color(rise), 0.8 * top * look.guides.z * (1.0 - smoothstep(0.3, 0.7, in.color.g)));
}

fn with_guide_lines(in: VertexOutput, at: vec3<f32>, color: vec3<f32>) -> vec3<f32> {
    let top = f32(in.color.a < 0.5);
    let cell = at.xz / look.cell_size;
    let fine = max(lines(cell.x, 1.0), lines(cell.y, 1.0));
    let coarse = max(lines(cell.x / 8.0, 1.5), lines(cell.y / 8.0, 1.5));
    // A little above the round heights, at which level ground lies.
    let levels = (at.y - look.base_height) / look.level_height - 0.02;
    let contour = max(0.65 * lines(levels * 4.0, 1.0), 0.9 * lines(levels, 1.8));
    let contoured = mix(color, vec3(0.02, 0.012, 0.005), contour * top * look.guides.y);
    let ink = select(vec3(0.85), vec3(0.03), luminance(color) > 0.45);
    return mix(contoured, ink, max(0.2 * fine, 0.45 * coarse) * top * look.guides.x);
}
#endif

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
#ifdef LOW_QUALITY
    var surface = ground_quick::ground_surface(in);
#else
    var surface = ground_fine::ground_surface(in);
#endif
    let at = point_on_map(in.world_position.xyz);
#ifdef GUIDES
    surface.color = with_guide_colors(in, surface.color);
#endif
#ifdef OVERLAY
    let mark = textureLoad(overlay, texel_at(at.xz, paint.overlay_rectangle, textureDimensions(overlay)), 0);
    // On the skirt it would run down in stripes.
    surface.color = mix(surface.color, mark.rgb, mark.a * f32(in.color.a < 4.5));
#endif
#ifdef TINT
    let own = textureLoad(tint, texel_at(at.xz, paint.tint_rectangle, textureDimensions(tint)), 0);
    surface.color = mix(surface.color, own.rgb, own.a);
#endif
#ifdef GUIDES
    surface.color = with_guide_lines(in, at, surface.color);
#endif
    return vec4(lit(in, surface), 1.0);
}

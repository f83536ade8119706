// The ground for a software rasteriser, which runs both sides of every branch: four lookups for any pixel. One
// layer shows at each place, picked through noise so that its edges are ragged.
#define_import_path highground::ground_quick

#import bevy_pbr::forward_io::VertexOutput
#import highground::{
    layers::{IS_GRASS, NUMBER, SNOW_LAYER, TEXTURE_SIDE, colors, paint, weights},
    lighting::Surface,
    look::{SNOW, level_tint, look, noise, pixel_size, point_on_map, snowfall, tiling, to_linear, weathered_grass},
    shade::{clamped, shade_rectangle, shade_texture},
}

// A smooth wave from -1 to 1 with a period of 1, cheaper than a sine.
fn wave(phase: vec2<f32>) -> vec2<f32> {
    let saw = fract(phase) - 0.5;
    return saw * (8.0 - 16.0 * abs(saw));
}

fn ground_surface(in: VertexOutput) -> Surface {
    let exactly = point_on_map(in.world_position.xyz);
    let detail = in.color;
    let is_top = detail.a < 0.5;
    let shade = textureSampleLevel(shade_texture, clamped, (exactly.xz - shade_rectangle.xy) * shade_rectangle.zw, 0.0);
#ifdef FACETS
    let at = vec3(in.uv.x, in.uv_b.x, in.uv.y);
    let fine = vec2(in.uv_b.y * 0.3);
#else
    let at = exactly;
    let fine = textureSampleLevel(noise, tiling, at.zx / 7.0, 0.0).xy - 0.5;
#endif
    let drift = wave(at.zx / 61.0 + 0.3 * wave(at.xz / 83.0));
    let broad = vec2(drift.x * drift.y, drift.x - drift.y) * vec2(0.2, 0.08);

    let size = vec2<f32>(textureDimensions(weights));
    let texel = clamp((at.xz + fine * 1.2 - paint.rectangle.xy) * paint.rectangle.zw * size, vec2(0.0), size - 1.0);
    let bytes = vec2<u32>(textureLoad(weights, vec2<i32>(texel), 0, 0).xy * 255.0 + 0.5);
    var code = bytes.x | bytes.y << 8u;
    let is_worn = is_top && max(detail.g, detail.r * 0.8) + fine.x > 0.62 && (code & IS_GRASS) != 0u;
    code = select(code, look.worn_layer, is_worn);
    let is_snowy = snowfall(at.y, broad) * select(0.5, 1.0, (code & IS_GRASS) != 0u) + fine.y > 0.6 && shade.b < 0.2;
    code = select(code, u32(look.layers[SNOW_LAYER].w), is_snowy);
    let slope = in.world_normal.y;
    let is_rock = select(detail.a > 4.5 || detail.g + 0.5 * fine.y > 0.2, slope + detail.g + 0.2 * fine.y < 0.74, is_top);
    let cliffs = vec4(look.layers[16].w, look.layers[17].w, look.layers[18].w, look.layers[19].w);
    let cliff = select(select(cliffs.x, cliffs.y, detail.a > 1.5), select(cliffs.z, cliffs.w, detail.a > 3.5), detail.a > 2.5);
    code = select(code, u32(cliff), is_rock);

#ifdef FACETS
    var color = select(look.layers[code & NUMBER].rgb, SNOW, is_snowy && !is_rock) * (1.0 + fine.x);
#else
    let along = select(at.x, at.z, abs(in.world_normal.x) > abs(in.world_normal.z));
    let log_repeats = (128.0 - f32(code >> 8u)) / 16.0;
    let uv = select(at.xz + drift * 0.9, vec2(along, -at.y), is_rock) * exp2(log_repeats);
    let sharpest = log2(pixel_size(in.world_position.xyz) * TEXTURE_SIDE) + log_repeats;
    // From afar, grass is blurred until its repeat is gone.
    let mipmap = sharpest + select(0.0, 1.5 * max(sharpest - 2.0, 0.0), (code & IS_GRASS) != 0u);
    var color = to_linear(textureSampleLevel(colors, tiling, uv, code & NUMBER, mipmap).rgb);
#endif
    color = select(color, weathered_grass(color, at.y, broad), (code & IS_GRASS) != 0u);

    let on_top = shade.r * 1.25 * (1.0 - 0.35 * max(detail.r, 0.0));
    let on_wall = select(min(0.7 + 0.35 * detail.r, 1.25) * (1.0 - 0.55 * detail.b), 0.7, detail.a > 4.5);
    color *= mix(level_tint(at.y), vec3(0.9), saturate(color.b * 2.0)) * select(on_wall, on_top, is_top);
    let sun = select(1.0, max(shade.g, -detail.r), is_top && look.shadow_reach < 1.0);
    return Surface(color, in.world_normal * vec3(1.4, 1.0, 1.4), sun, color * 0.1 * (1.0 - slope));
}

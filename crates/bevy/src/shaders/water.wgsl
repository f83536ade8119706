// Water: colour and clarity by depth, moving ripples, glints, and foam at the shore. The bed's own shader bends
// what is seen through it. The vertex colour's red is the depth in metres.

#import bevy_pbr::{forward_io::VertexOutput, mesh_view_bindings::view}
#import highground::{
    lighting::{Surface, ambient_light, lit, sunlight, toward_sun},
    look::{look, noise_at, pixel_size, point_on_map, rotation_to_map, snowfall},
    shade::shade_at,
}

const FOAM = vec3(0.80, 0.86, 0.86);
const ICE = vec3(0.46, 0.62, 0.72);

// Bright where noise passes through zero, which draws a net of winding lines.
fn veins(value: f32, width: f32) -> f32 {
    return saturate(1.0 - abs(value) / width);
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let world = in.world_position.xyz;
    let pixel = pixel_size(world);
    let exactly = point_on_map(world);
    let depth = in.color.r;
#ifdef FACETS
    // Triangles that tilt with the waves.
    let skewed = vec2(exactly.x + 0.5 * exactly.z, exactly.z) / 1.7;
    let at = (floor(skewed) + select(0.33, 0.67, fract(skewed.x) > fract(skewed.y)) * vec2(1.0, -1.0)) * 1.7;
    let detail = 0.0;
#else
    let at = exactly.xz;
    let detail = 1.0 - smoothstep(0.08, 0.3, pixel);
#endif
    let swell = noise_at(at + look.time * vec2(0.23, 0.115), 27.0, pixel);

    // The colour turns fastest where wading ends, so that fords can be told from deeps.
    let past_wading = smoothstep(-0.3, 0.45, depth - look.wading_depth);
    let deepness = 0.55 * past_wading + 0.45 * smoothstep(0.0, 1.4 * look.clarity, depth);
    var color = mix(look.shallow_color, look.deep_color, deepness * (2.0 - deepness));
    var alpha = mix(0.3, 0.97, max(depth / (depth + 0.4 * look.clarity), 0.9 * past_wading));
#ifdef LOW_QUALITY
    let edge = 1.0 - smoothstep(0.06, 0.14, depth + 0.15 * swell.b);
    color = mix(color * (1.05 + 0.6 * swell.a * look.ripples + 0.2 * swell.r), FOAM, 0.7 * edge * min(look.foam, 1.0));
    return vec4(lit(in, Surface(color, in.world_normal, 1.0, vec3(0.0))), max(alpha, 0.7 * edge) * saturate(depth * 25.0) * look.water_opacity);
#else
    let shade = shade_at(exactly.xz, world);
    let chop = noise_at(at.yx + swell.ba * 0.8 - look.time * vec2(0.135, 0.18), 10.0, pixel);
    let sparkle = noise_at(at * vec2(0.6, 1.0) + chop.ab * 0.3 + look.time * vec2(-0.1, 0.12), 2.9, pixel);
    let slope = (swell.ba + chop.ab * 0.8) * look.ripples;
    color *= 1.0 + 0.3 * swell.r + 0.3 * (slope.y + 0.4 * slope.x);
    // A net of light plays on the bed of the shallows, and fainter crests run over the deep.
    let net = veins(chop.r + 0.6 * swell.g, 0.06) * detail * smoothstep(0.05, 0.4, depth);
    let crests = smoothstep(0.1, 0.4, swell.a + 0.45 * chop.b) * detail * min(look.ripples, 1.0);
    color += (look.shallow_color + 0.2) * (net * net * mix(0.55, 0.06, past_wading) + 0.11 * crests);

    // A line at the water's edge, and wavelets that roll in toward it.
    let inshore = min(depth, shade.depth + 0.02) + 0.16 * chop.g + 0.07 * sparkle.r;
    let edge = 1.0 - smoothstep(0.11, 0.17, inshore + 0.03 * sin(look.time * 1.3 + swell.g * 14.0));
    let wavelet = smoothstep(0.66, 0.85, fract(inshore * 2.9 + look.time * 0.22 + swell.r * 2.0));
    let rolling = wavelet * (1.0 - smoothstep(0.2, 0.6, inshore)) * smoothstep(-0.12, 0.1, chop.r) * detail;
    let foam = saturate(max(edge * (0.7 + chop.r + sparkle.g), 0.6 * rolling) * look.foam);
    // In the cold a shelf of ice grows from the shore. It hides no ford, and changes no path.
    let cold = max(snowfall(exactly.y, vec2(0.0)), look.frost);
    let ice = 1.0 - smoothstep(-0.02, 0.02, min(depth, shade.depth) + 0.3 * noise_at(at, 11.0, pixel).r - 0.7 * cold + 0.2);
    color = mix(mix(color, FOAM, foam), ICE * (1.25 - depth), ice);
    alpha = mix(alpha, 0.85, max(foam, ice)) * smoothstep(0.0, 0.05, depth);

    let tilt = vec3(slope.x, 0.0, slope.y) * (1.0 - ice) * rotation_to_map();
    let normal = normalize(in.world_normal + 0.25 * tilt);
    let to_eye = normalize(view.world_position - world);
    let glancing = 1.0 - saturate(dot(normal, to_eye));
    let sky = ambient_light() * 1.4 * pow(glancing, 5.0);
    // Ripples that lean toward the sun's reflection glint. A true reflection would seldom meet a camera this high.
    let halfway = normalize(to_eye + toward_sun());
    let leaning = dot(tilt, normalize(halfway * vec3(1.0, 0.0, 1.0) + 0.001)) + 0.6 * swell.r + 0.8 * halfway.y - 0.7;
    let glint = smoothstep(0.0, 0.25, leaning) * smoothstep(0.28, 0.46, sparkle.g) * detail * shade.sun * (1.0 - ice);
    let glow = sky + sunlight() * glint * 0.85;
    return vec4(lit(in, Surface(color, normal, mix(shade.sun, 1.0, 0.4), glow)), min(alpha + glint * alpha, 1.0) * look.water_opacity);
#endif
}

// The ground in full: painted layers, roads, rock on walls and steep slopes, snow, and the bed under water.
#define_import_path highground::ground_fine

#import bevy_pbr::forward_io::VertexOutput
#import highground::{
    layers::{
        FIRST_CLIFF, NUMBER, SNOW_LAYER, Sample, blend, code_of, heaviest_layers, kinds_of, painted_ground,
        rock_face, sample_ground,
    },
    lighting::{Surface, sunlight},
    look::{
        SNOW, broad_noise, level_tint, look, luminance, noise_at, pixel_size, point_on_map, rotation_to_map, snowfall,
        weathered_grass,
    },
    shade::{Shade, shade_at},
}

struct Place {
    at: vec3<f32>,
    // Where `at` is a facet's middle, the pixel's own place.
    exactly: vec2<f32>,
    // Of the mesh as a smooth surface, and of this very triangle.
    normal: vec3<f32>,
    face: vec3<f32>,
    pixel: f32,
    detail: vec4<f32>,
    shade: Shade,
    broad: vec2<f32>,
    // Patches of a metre or so, and the slopes of ripples.
    fine: vec4<f32>,
}

fn is_top(place: Place) -> bool {
    return place.detail.a < 0.5;
}

fn farness(place: Place) -> f32 {
    return smoothstep(0.08, 0.35, place.pixel);
}

fn is_skirt(place: Place) -> bool {
    return place.detail.a > 4.5;
}

// A skirt is earth.
fn cliff_type(place: Place) -> u32 {
    return u32(clamp(place.detail.a - 0.5, 0.0, 3.0));
}

// How much shows the painted ground and not rock.
fn ground_cover(place: Place) -> f32 {
    if is_top(place) {
        // Rock breaks through along the rim, which is all that can be seen of a wall that faces away.
        let rim = smoothstep(0.35, 1.0, -place.detail.r * (1.0 + 1.5 * place.fine.y));
        return smoothstep(0.66, 0.82, place.normal.y + 0.15 * place.fine.y + place.detail.g) * (1.0 - 0.75 * rim);
    }
    let lip = 0.72 * (1.0 - smoothstep(0.1, 0.55, place.detail.g * (1.0 + 1.2 * place.fine.y) + 0.3 * place.fine.y));
    let moss = smoothstep(0.5, 0.85, place.face.y) * saturate(0.3 + 2.0 * place.fine.x) * step(place.detail.g, 8.0);
    return select(max(lip, 0.8 * moss), 0.0, is_skirt(place));
}

// Ground is trodden bare on ramps, and thins at the foot of a wall.
fn wear(place: Place) -> f32 {
    let bare = max(place.detail.g * 0.8, place.detail.r * 0.72) * (1.0 + 1.2 * place.fine.x);
    return select(0.0, saturate(bare), is_top(place));
}

#ifdef FACETS
fn material(place: Place) -> Sample {
    // A road keeps its own outline, which facets would turn into teeth.
    let at = select(place.at.xz, place.exactly, place.shade.road > 0.02);
    let code = heaviest_layers(at, vec2(0.0), step(0.55, wear(place)) * step(0.5, place.detail.g)).x;
    let is_ground = select(place.face.y > 0.8 && !is_skirt(place), place.face.y > 0.72 || place.detail.g > 0.5, is_top(place));
    var flat: Sample;
    flat.color = look.layers[select(FIRST_CLIFF + cliff_type(place), code & NUMBER, is_ground)].rgb;
    flat.kinds = kinds_of(code) * f32(is_ground);
    flat.height = 0.5 + place.fine.x;
    let grass = weathered_grass(flat.color, place.at.y, place.broad + vec2(1.0 - place.face.y, 0.0));
    flat.color = mix(flat.color, grass, flat.kinds.x) * (1.0 + 0.3 * place.fine.z) * select(1.25, 1.0, is_ground);
    return flat;
}
#else
fn material(place: Place) -> Sample {
    let cover = ground_cover(place);
    var seen: Sample;
    if cover > 0.0 {
        // On a wall it is the upper ground, draped over the edge.
        let wall = f32(!is_top(place));
        var at = place.at.xz + place.normal.xz * wall * min(place.detail.g, 0.6);
        // Ripples bend the light on its way to the bed.
        let depth = clamp(place.shade.depth, 0.0, 1.0) * (1.0 - wall);
        let phase = place.at.zx * 2.3 + place.fine.xy * 9.0 + look.time * 1.7;
        at += (abs(fract(phase * 0.159) - 0.5) - 0.25) * (0.7 * depth * look.ripples);
        let keys = heaviest_layers(place.at.xz - place.normal.xz * wall * 0.5, place.fine.xy * 1.1, wear(place));
        seen = painted_ground(keys, at, place.broad.y * 26.0 + place.fine.x * 1.3, place.pixel);
        // Slopes dry out, which shows the lie of the land even where nothing is painted.
        let exposure = smoothstep(0.002, 0.12, 1.0 - place.normal.y) * (1.0 - wall) * 0.22;
        // From afar the patches fade, or they would hide the levels.
        let patches = place.broad * (1.0 - 0.5 * farness(place)) + vec2(exposure, 0.0) + place.fine.yx * vec2(0.16, 0.22);
        let grass = weathered_grass(seen.color, place.at.y, patches);
        seen.color = mix(seen.color * (1.0 + patches.y * 0.25 + patches.x * vec3(0.16, 0.06, -0.1)), grass, seen.kinds.x);
    }
        if cover < 1.0 {
        let drift = vec3(place.broad.x * 5.0, place.broad.y * 2.0, place.broad.y * 5.0);
        var rock = rock_face(cliff_type(place), place.at + drift, normalize(place.normal + 0.4 * place.face), place.pixel);
        rock.color *= 1.0 + place.broad.x * vec3(0.5, 0.25, -0.05);
        let lead = cover + 2.0 * cover * (1.0 - cover) * (seen.height - rock.height);
        seen = blend(rock, seen, smoothstep(0.44, 0.56, lead));
        // What hangs over the rock shades it.
        seen.color *= 1.0 - 0.4 * smoothstep(0.15, 0.42, lead) * (1.0 - smoothstep(0.44, 0.6, lead));}
#ifdef TILES
    // Treads are worn smooth and pale, and risers dark, or the steps would be lost in their textures.
    let is_riser = !is_top(place) && place.detail.g > 8.9;
    let paving = look.layers[FIRST_CLIFF].rgb * select(1.35 + 0.8 * place.fine.x, 0.6, is_riser);
    let stepped = select(smoothstep(0.75, 0.95, place.detail.g) * f32(is_top(place)), 1.0, is_riser);
    seen = blend(seen, Sample(paving, 0.9, vec3(0.0), vec2(0.0)), 0.72 * stepped);
#endif
    return seen;
}
#endif

// What shape and shelter do to the colour.
fn occlusion(place: Place, seen: Sample) -> vec3<f32> {
    if is_skirt(place) {
        return vec3(0.95, 0.85, 0.75) * mix(0.3, 0.95, smoothstep(-3.0, look.base_height + 1.0, place.at.y));
    } else if !is_top(place) {
        // Steps and loose stones have no rim, and no foot to be dark at.
        let foot = mix(0.45, 1.1, max(smoothstep(-0.2, 1.9, place.detail.r), 0.3 * step(8.9, place.detail.g)));
        return mix(vec3(1.04, 1.02, 0.94), vec3(0.42, 0.45, 0.56), place.detail.b * place.detail.b) * foot;
    }
    let foot = max(place.detail.r, 0.0);
    let rim = max(-place.detail.r, 0.0);
    let openness = mix(place.shade.openness, 1.1, rim) * (1.0 - 0.42 * foot);
    // Shelter is cool, and crests are warm.
    var light = 1.0 + (openness - 1.0) * vec3(1.12, 0.96, 0.75);
    light *= 1.0 + farness(place) * (rim * vec3(0.7, 0.5, 0.6) - 0.4 * foot);
#ifdef BLENDED
    // Treads worn across a ramp show that it climbs. They fade out before they get too small to draw.
    let climb = fract(place.detail.b + 0.001);
    let treads = smoothstep(0.3, 1.0, fract(climb * 4.0 + 1.2 * place.fine.x + 0.3 * seen.height)) * (1.0 - smoothstep(0.1, 0.3, place.pixel));
    light *= 1.0 + smoothstep(0.01, 0.15, min(climb, 1.0 - climb)) * (0.06 - 0.3 * treads);
#endif
    // A paved road has a kerb, and any other has ruts.
    let road = place.shade.road + 0.06 * place.fine.y;
    let ruts = 0.14 * smoothstep(0.4, 0.55, road) - 0.3 * (1.0 - smoothstep(0.0, 0.09, abs(road - 0.72))) * saturate(0.8 + 2.0 * place.fine.x);
    let kerb = 0.28 * (1.0 - smoothstep(0.03, 0.07, abs(place.shade.road - 0.47))) - 0.25 * (1.0 - smoothstep(0.0, 0.04, abs(place.shade.road - 0.55)));
    light *= 1.0 + mix(ruts, kerb, seen.kinds.y) * (1.0 - seen.kinds.x);
    // The shore is dark with damp.
    return light * (1.0 - 0.3 * smoothstep(-0.2, -0.02, place.shade.depth));
}

// Snow fills hollows first, and lies thinner on paths and paving, so that they can still be followed.
fn with_snow(place: Place, bare: Sample) -> Sample {
    let fallen = snowfall(place.at.y, place.broad);
    var lying = max(fallen, look.frost) * smoothstep(0.25, 0.75, place.face.y + 0.6 * bare.bump.y) * f32(!is_skirt(place));
    if is_top(place) {
        lying = fallen * smoothstep(0.55, 0.8, place.normal.y + 0.3 * place.detail.g) * mix(0.52, 1.0, bare.kinds.x);
        lying *= (1.0 - smoothstep(-0.22, -0.05, place.shade.depth)) * (1.0 - 0.5 * place.shade.road) * min(place.shade.openness + 0.15, 1.0);
    }
    if lying <= 0.0 {
        return bare;
    }
#ifdef FACETS
    let snow = Sample(SNOW * (1.0 + 0.12 * place.fine.z), 0.5, vec3(0.0), vec2(0.0));
    return blend(bare, snow, step(0.55, lying + 0.2 * place.fine.y));
#else
    let snow = sample_ground(code_of(SNOW_LAYER), place.at.xz, place.broad.y * 26.0 + place.fine.x * 1.3, place.pixel);
    return blend(bare, snow, smoothstep(-0.1, 0.1, lying * 1.2 - 0.2 - 0.75 * bare.height + 0.3 * place.fine.y * lying));
#endif
}

fn ground_surface(in: VertexOutput) -> Surface {
    let world = in.world_position.xyz;
    let to_map = rotation_to_map();
    let exactly = point_on_map(world);
    var place: Place;
    place.pixel = pixel_size(world);
    place.normal = normalize(to_map * in.world_normal);
    place.shade = shade_at(exactly.xz, world);
#ifdef FACETS
    // A facet takes all from its middle.
    place.at = vec3(in.uv.x, in.uv_b.x, in.uv.y);
    place.face = place.normal;
    place.fine = vec4(noise_at(place.at.xz, 11.0, 0.0).xy, in.uv_b.y, 0.0);
    place.broad = broad_noise(place.at.xz, 0.0);
#else
    place.at = exactly;
    place.face = normalize(to_map * cross(dpdy(world), dpdx(world)));
    place.fine = noise_at(exactly.zx + exactly.y * 0.7, 11.0, place.pixel);
    place.broad = broad_noise(exactly.xz, place.pixel);
#endif
    place.detail = in.color;
    place.exactly = exactly.xz;

    let seen = with_snow(place, material(place));
    // Bright ground has less room to grow lighter.
    let brightness = smoothstep(0.25, 0.65, luminance(seen.color));
    let levels = mix(level_tint(place.at.y), vec3(1.0), 0.15 - 0.55 * farness(place));
    let tint = mix(levels, 0.72 + 0.17 * levels, brightness);
    let color = seen.color * occlusion(place, seen) * tint;
    // Slopes are lit as if half as steep again, since gentle hills vanish under a high camera.
    let shape = select(normalize(0.55 * place.normal + place.face), normalize(place.normal * vec3(1.5, 1.0, 1.5)), is_top(place));
    let sun = select(1.0, max(place.shade.sun, -place.detail.r), is_top(place));
    // The ground throws warm light back onto walls, which keeps those in shade readable.
    let bounce = color * vec3(0.13, 0.11, 0.07) * (1.0 - abs(shape.y)) * sunlight();
    return Surface(color, (shape + 0.7 * seen.bump) * to_map, sun, bounce);
}

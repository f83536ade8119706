// Fog of war over all that has been drawn. A pixel's depth tells which cell it stands over.

// As `fog/pass.rs` writes it. A rectangle is its least corner, then its greatest.
struct Fog {
    cells_from_pixel: mat4x4<f32>,
    viewport: vec4<f32>,
    // In cells: what this terrain's fog covers.
    bounds: vec4<f32>,
    unexplored: vec4<f32>,
    // A tint, and the saturation that is left.
    explored: vec4<f32>,
    sky_clearness: f32,
}

@group(0) @binding(0) var<uniform> fog: Fog;
@group(0) @binding(1) var screen: texture_2d<f32>;
#if SAMPLES > 1
@group(0) @binding(2) var depths: texture_multisampled_2d<f32>;
#else
@group(0) @binding(2) var depths: texture_2d<f32>;
#endif
@group(0) @binding(3) var shares: texture_2d<f32>;
@group(0) @binding(4) var clamped: sampler;

fn is_within(at: vec2<f32>, rectangle: vec4<f32>) -> bool {
    return all(at >= rectangle.xy) && all(at <= rectangle.zw);
}

// How visible and how explored it is around a place.
fn shares_at(at: vec2<f32>) -> vec2<f32> {
    let texel = 1.0 / vec2<f32>(textureDimensions(shares));
#ifdef LOW_QUALITY
    return textureSampleLevel(shares, clamped, at * texel, 0.0).rg;
#else
    // A cubic B-spline has no crease between cells. Each lookup weighs two by two of its sixteen texels.
    let cell = floor(at - 0.5);
    let ahead = at - 0.5 - cell;
    let behind = 1.0 - ahead;
    let first = behind * behind * behind / 6.0;
    let last = ahead * ahead * ahead / 6.0;
    let far_weight = last + 2.0 / 3.0 - behind * behind * (1.0 - 0.5 * behind);
    let near = (cell + 0.5 - first / (1.0 - far_weight)) * texel;
    let far = (cell + 1.5 + last / far_weight) * texel;
    let north = mix(textureSampleLevel(shares, clamped, near, 0.0).rg, textureSampleLevel(shares, clamped, vec2(far.x, near.y), 0.0).rg, far_weight.x);
    let south = mix(textureSampleLevel(shares, clamped, vec2(near.x, far.y), 0.0).rg, textureSampleLevel(shares, clamped, far, 0.0).rg, far_weight.x);
    return mix(north, south, far_weight.y);
#endif
}

// How much is left of what is seen at a depth: as it is, and as it is remembered.
fn clearness(pixel: vec2<f32>, depth: f32) -> vec2<f32> {
    let place = fog.cells_from_pixel * vec4(pixel, depth, 1.0);
    let at = place.xz / place.w;
    // The edge lies mostly outside the cells in sight, so that a wall or tree that ends the view is itself seen.
    let eased = smoothstep(vec2(0.0), vec2(0.8), shares_at(at));
    let of_land = select(vec2(1.0), eased * eased, is_within(at, fog.bounds));
    return select(vec2(fog.sky_clearness), of_land, depth > 0.0);
}

@fragment
fn fragment(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let pixel = vec2<i32>(position.xy);
    let seen = textureLoad(screen, pixel, 0);
#if SAMPLES > 1
    // An outline has two surfaces, far apart. Mixing the fog of the nearest and the farthest keeps it smooth.
    var nearest = 0.0;
    var farthest = 1.0;
    var mean = 0.0;
    for (var index = 0; index < i32(#{SAMPLES}); index++) {
        let depth = textureLoad(depths, pixel, index).r;
        nearest = max(nearest, depth);
        farthest = min(farthest, depth);
        mean += depth / f32(#{SAMPLES});
    }
    let nearness = saturate((mean - farthest) / max(nearest - farthest, 1e-20));
    let clear = mix(clearness(position.xy, farthest), clearness(position.xy, nearest), nearness);
#else
    let clear = clearness(position.xy, textureLoad(depths, pixel, 0).r);
#endif
    let remembered = mix(vec3(dot(seen.rgb, vec3(0.3, 0.6, 0.1))), seen.rgb, fog.explored.a) * fog.explored.rgb;
    let unknown = mix(remembered, fog.unexplored.rgb, fog.unexplored.a);
    let fogged = mix(mix(unknown, remembered, clear.y), seen.rgb, clear.x);
    return vec4(select(seen.rgb, fogged, is_within(position.xy, fog.viewport)), seen.a);
}

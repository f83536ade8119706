// For what writes only its depth.

@fragment
fn fragment() -> @location(0) vec4<f32> {
    return vec4(0.0);
}

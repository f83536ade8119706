//! Which pathing cells an outline on the ground covers.

use highground_map::pack::FootprintShape;
use highground_map::{Angle, Fixed, Layout, Point, Rect, Site, Texel};

/// The pathing cells whose centres lie in the outline, on the map or off it. An outline too small to hold a
/// centre still covers the cells that its position touches.
pub(crate) fn covered(
    layout: &Layout,
    shape: FootprintShape,
    position: Point,
    yaw: Angle,
    within: Rect,
) -> impl Iterator<Item = Texel> {
    // Lengths are multiplied by twice the resolution, which makes the centres whole numbers.
    let scaled = move |length: Fixed, resolution: u8| i128::from(length.raw()) * 2 * i128::from(resolution);
    let (resolution, side) = (layout.pathing_resolution, i128::from(layout.cell_size.raw()));
    let touched = layout.squares_touching(resolution, position);
    let (sin, cos) = if matches!(shape, FootprintShape::Box(_)) { yaw.sin_cos() } else { (0, 0) };
    let (sin, cos) = (i128::from(sin), i128::from(cos));
    around(layout, shape, position).intersection(within).sites().filter(move |&square: &Texel| {
        let [x, z] = square.xz().map(|index| (2 * i128::from(index) + 1) * side);
        let (x, z) = (x - scaled(position.x, resolution), z - scaled(position.z, resolution));
        touched.contains(square)
            || match shape {
                FootprintShape::Circle(radius) => x * x + z * z <= scaled(radius, resolution).pow(2),
                FootprintShape::Box(half_size) => {
                    let [half_x, half_z] =
                        half_size.map(|half| scaled(half, resolution) * i128::from(Angle::UNIT));
                    (x * cos - z * sin).abs() <= half_x && (x * sin + z * cos).abs() <= half_z
                }
            }
    })
}

/// A rectangle of pathing cells that holds all that the outline covers, at any yaw.
pub(crate) fn around(layout: &Layout, shape: FootprintShape, position: Point) -> Rect {
    let corner = |reach: Fixed| {
        layout.squares_touching(
            layout.pathing_resolution,
            Point { x: position.x + reach, z: position.z + reach },
        )
    };
    corner(-shape.reach()).union(corner(shape.reach()))
}

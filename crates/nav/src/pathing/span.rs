//! The deck of one bridge where it stands, in integers.

use highground_map::pack::Deck;
use highground_map::{Angle, Fixed, Map, Object, Point, Rect, Site, Texel};

/// The most that a unit steps up or down between a deck and what lies beside it: 0.6 m, in 1/1024 m.
pub(super) const STEP: i64 = 614;

/// Lengths on the ground are in 1/1024 m times twice the pathing resolution, which makes the centres of pathing
/// cells whole numbers. Heights are in 1/1024 m. Every rounding treats mirrored bridges alike.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    per_point: i128,
    half_square: i128,
    center: [i128; 2],
    sin: i128,
    cos: i128,
    half_width: i128,
    half_length: i128,
    /// The height of the ground at its back and front ends.
    pub(super) banks: [Fixed; 2],
    /// The height of its ends above those.
    rise: Fixed,
    arch: Fixed,
    /// The pathing cells that it covers or borders, and some more.
    pub(super) bounds: Rect,
}

pub(super) fn scaled(length: Fixed, scale: Fixed) -> Fixed {
    Fixed::from(length.to_f64() * scale.to_f64())
}

impl Span {
    pub(super) fn new(map: &Map, object: &Object, deck: Deck, yaw: Angle) -> Self {
        let (layout, position, [x, y, z]) = (map.layout(), object.position, object.scale());
        let half_size = [scaled(deck.half_size[0], x), scaled(deck.half_size[1], z)];
        let (sin, cos) = yaw.sin_cos();
        let [east, south] = [sin, cos]
            .map(|part| Fixed::from_raw((part * i64::from(half_size[1].raw()) / Angle::UNIT) as i32));
        let ends =
            [(-east, -south), (east, south)].map(|(x, z)| Point { x: position.x + x, z: position.z + z });
        let per_point = 2 * i128::from(layout.pathing_resolution);
        let [half_width, half_length] = half_size.map(|half| (i128::from(half.raw()) * per_point).max(1));
        let cells = layout.cells_around(position, half_size[0].abs() + half_size[1].abs());
        Self {
            per_point,
            half_square: layout.cell_size.raw().into(),
            center: [position.x, position.z].map(|metres| i128::from(metres.raw()) * per_point),
            sin: sin.into(),
            cos: cos.into(),
            half_width,
            half_length,
            banks: ends.map(|end| map.surface().footing(end)),
            rise: object.lift + scaled(deck.height, y),
            arch: scaled(deck.arch, y),
            bounds: cells.grown(1).finer(layout.pathing_resolution.into()),
        }
    }

    /// The deck's height abreast of a pathing cell's centre, and whether that centre is on it.
    pub(super) fn at_square(&self, square: Texel) -> (i64, bool) {
        self.at(square.xz().map(|index| (2 * i128::from(index) + 1) * self.half_square))
    }

    /// The deck's height abreast of a point, and whether the point is on it.
    pub(super) fn at_point(&self, point: Point) -> (i64, bool) {
        self.at([point.x, point.z].map(|metres| i128::from(metres.raw()) * self.per_point))
    }

    fn at(&self, place: [i128; 2]) -> (i64, bool) {
        let [x, z] = [0, 1].map(|axis| place[axis] - self.center[axis]);
        let [across, along] =
            [x * self.cos - z * self.sin, x * self.sin + z * self.cos].map(|it| it / i128::from(Angle::UNIT));
        let is_on = across.abs() <= self.half_width && along.abs() <= self.half_length;
        let half = self.half_length;
        let along = along.clamp(-half, half);
        let [back, front, arch] = [self.banks[0], self.banks[1], self.arch].map(|it| i128::from(it.raw()));
        let sum = (back * (half - along) + front * (half + along)) * half
            + 2 * arch * (half * half - along * along);
        (sum.div_euclid(2 * half * half) as i64 + i64::from(self.rise.raw()), is_on)
    }
}

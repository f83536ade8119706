//! Symmetry modes, and the exact integer motions that carry one part of a map onto its twins.

use std::fmt;
use std::str::FromStr;

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Angle, Fixed, Lattice, Layout, MapError, Object, ObjectKind, Point, Rect, Site};

/// How a map, or an edit, repeats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Symmetry {
    /// No copies.
    #[default]
    None,
    /// West mirrors east.
    MirrorX,
    /// North mirrors south.
    MirrorZ,
    /// Both mirrors: four copies.
    MirrorXz,
    /// A mirror from the north-west corner to the south-east.
    MirrorDiagonal,
    /// A mirror from the north-east corner to the south-west.
    MirrorAntidiagonal,
    /// Two copies, half a turn apart.
    Rotate2,
    /// Three copies, as nearly as the grid allows.
    Rotate3,
    /// Four copies, a quarter turn apart.
    Rotate4,
    /// Six copies; opposite ones are exact.
    Rotate6,
    /// Eight copies; those a quarter turn apart are exact.
    Rotate8,
}

impl Symmetry {
    /// Every mode.
    pub const ALL: &[Self] = &[
        Self::None,
        Self::MirrorX,
        Self::MirrorZ,
        Self::MirrorXz,
        Self::MirrorDiagonal,
        Self::MirrorAntidiagonal,
        Self::Rotate2,
        Self::Rotate3,
        Self::Rotate4,
        Self::Rotate6,
        Self::Rotate8,
    ];

    /// Its name in scripts and files.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::MirrorX => "mirror-x",
            Self::MirrorZ => "mirror-z",
            Self::MirrorXz => "mirror-xz",
            Self::MirrorDiagonal => "mirror-diagonal",
            Self::MirrorAntidiagonal => "mirror-antidiagonal",
            Self::Rotate2 => "rotate2",
            Self::Rotate3 => "rotate3",
            Self::Rotate4 => "rotate4",
            Self::Rotate6 => "rotate6",
            Self::Rotate8 => "rotate8",
        }
    }

    /// The copies that this mode makes about `center` (the map's, if none), the original first.
    ///
    /// The centre snaps to the half cell. Diagonal mirrors and quarter turns keep to the grid only about a
    /// vertex or a cell's centre, so for them a centre on a cell's side moves half a cell north.
    pub fn twins(self, layout: &Layout, center: Option<Point>) -> Vec<Twin> {
        const SAME: Motion = Motion { swap: false, flip: [false, false] };
        const HALF: Motion = Motion { swap: false, flip: [true, true] };
        const FLIP_X: Motion = Motion { swap: false, flip: [true, false] };
        const FLIP_Z: Motion = Motion { swap: false, flip: [false, true] };
        const QUARTERS: &[Motion] = &[
            SAME,
            Motion { swap: true, flip: [false, true] },
            HALF,
            Motion { swap: true, flip: [true, false] },
        ];
        let (motions, turns): (&[Motion], &[i32]) = match self {
            Self::None => (&[SAME], &[0]),
            Self::MirrorX => (&[SAME, FLIP_X], &[0]),
            Self::MirrorZ => (&[SAME, FLIP_Z], &[0]),
            Self::MirrorXz => (&[SAME, FLIP_X, HALF, FLIP_Z], &[0]),
            Self::MirrorDiagonal => (&[SAME, Motion { swap: true, flip: [false, false] }], &[0]),
            Self::MirrorAntidiagonal => (&[SAME, Motion { swap: true, flip: [true, true] }], &[0]),
            Self::Rotate2 => (&[SAME, HALF], &[0]),
            Self::Rotate3 => (&[SAME], &[0, 120, 240]),
            Self::Rotate4 => (QUARTERS, &[0]),
            Self::Rotate6 => (&[SAME, HALF], &[0, 60, 120]),
            Self::Rotate8 => (QUARTERS, &[0, 45]),
        };
        let cell_size = layout.cell_size;
        let mut center = center.map_or(layout.cells().max, |point| {
            [point.x, point.z].map(|metres| (metres.to_f64() * 2.0 / cell_size.to_f64()).round() as i32)
        });
        if motions.iter().any(|motion| motion.swap) {
            center[1] -= (center[0] ^ center[1]) & 1;
        }
        let twins_of = |&motion| {
            turns.iter().map(move |&turn| Twin { motion, turn: Angle::whole(turn), center, cell_size })
        };
        motions.iter().flat_map(twins_of).collect()
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Symmetry {
    type Err = MapError;

    fn from_str(name: &str) -> Result<Self, MapError> {
        Self::ALL.iter().copied().find(|mode| mode.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|mode| mode.name()).collect();
            MapError::Invalid(format!("unknown symmetry {name:?}; the modes are {}", names.join(", ")))
        })
    }
}

/// One of the eight motions that carry a square grid onto itself: swap the axes, then flip them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Motion {
    swap: bool,
    flip: [bool; 2],
}

impl Motion {
    fn offset(self, [x, z]: [i64; 2]) -> [i64; 2] {
        let swapped = if self.swap { [z, x] } else { [x, z] };
        [0, 1].map(|axis| if self.flip[axis] { -swapped[axis] } else { swapped[axis] })
    }

    /// Moves a place about a centre, both given doubled so that half steps stay whole.
    fn about(self, center: [i64; 2], at: [i64; 2]) -> [i64; 2] {
        let offset = self.offset([at[0] - center[0], at[1] - center[1]]);
        [center[0] + offset[0], center[1] + offset[1]]
    }
}

/// One copy of a [`Symmetry`]: a turn that the grid cannot follow (mostly none), then a motion that it
/// follows exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Twin {
    motion: Motion,
    turn: Angle,
    /// In half cells.
    center: [i32; 2],
    cell_size: Fixed,
}

impl Twin {
    /// The part of this copy that the grid cannot follow; zero for an exact one.
    #[doc(hidden)]
    pub fn loose_turn(self) -> Angle {
        self.turn
    }

    /// This copy without its [loose turn](Self::loose_turn).
    #[must_use]
    #[doc(hidden)]
    pub fn exact_part(self) -> Self {
        Self { turn: Angle::default(), ..self }
    }

    /// What undoes the [exact part](Self::exact_part).
    #[must_use]
    #[doc(hidden)]
    pub fn exact_inverse(self) -> Self {
        let Motion { swap, flip: [x, z] } = self.motion;
        Self { motion: Motion { swap, flip: if swap { [z, x] } else { [x, z] } }, ..self.exact_part() }
    }

    /// Whether it changes left for right.
    pub fn is_mirror(self) -> bool {
        self.motion.swap ^ self.motion.flip[0] ^ self.motion.flip[1]
    }

    /// The centre of the symmetry.
    pub fn center(self) -> DVec2 {
        DVec2::from(self.center.map(f64::from)) * self.cell_size.to_f64() / 2.0
    }

    /// Where the [loose turn](Self::loose_turn) alone takes a place.
    #[doc(hidden)]
    pub fn loosely_turned(self, at: DVec2) -> DVec2 {
        if self.turn == Angle::default() { at } else { self.center() + self.turn.turn(at - self.center()) }
    }

    /// Where the [exact part](Self::exact_part) takes a site.
    pub fn site<S: Site>(self, lattice: Lattice, site: S) -> S {
        let half = i64::from(lattice.half_steps());
        let center = self.center.map(|at| i64::from(at) * i64::from(lattice.per_cell()));
        let moved = self.motion.about(center, site.xz().map(|at| i64::from(at) * 2 + half));
        let [x, z] = moved.map(|at| saturate((at - half) >> 1));
        S::new(x, z)
    }

    /// Where the [exact part](Self::exact_part) takes a rectangle of sites that is not empty.
    pub fn rect(self, lattice: Lattice, sites: Rect) -> Rect {
        Rect::of(self.site(lattice, sites.min)).union(Rect::of(self.site(lattice, sites.max.offset(-1, -1))))
    }

    /// The copy of a point.
    pub fn point(self, point: Point) -> Point {
        let point = Point::from(self.loosely_turned(point.to_dvec2()));
        let center = self.center.map(|at| i64::from(at) * i64::from(self.cell_size.raw()));
        let moved = self.motion.about(center, [point.x, point.z].map(|at| i64::from(at.raw()) * 2));
        let [x, z] = moved.map(|at| Fixed::from_raw(saturate(at >> 1)));
        Point { x, z }
    }

    /// The copy of a direction.
    pub fn yaw(self, yaw: Angle) -> Angle {
        let mut yaw = yaw + self.turn;
        if self.motion.swap {
            yaw = Angle::whole(90) - yaw;
        }
        if self.motion.flip[0] {
            yaw = -yaw;
        }
        if self.motion.flip[1] { Angle::whole(180) - yaw } else { yaw }
    }

    /// The copy of an object.
    pub fn object(self, object: &Object) -> Object {
        let mut copy = object.clone();
        copy.position = self.point(object.position);
        copy.yaw = self.yaw(object.yaw);
        match &mut copy.kind {
            ObjectKind::Decor(decor) if self.is_mirror() => decor.roll = -decor.roll,
            ObjectKind::Road(road) => {
                let about_origin = Self { center: [0, 0], ..self };
                for joint in &mut road.joints {
                    joint.offset = about_origin.point(joint.offset);
                    joint.tangent = about_origin.point(joint.tangent);
                }
            }
            _ => {}
        }
        copy
    }
}

fn saturate(value: i64) -> i32 {
    value.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

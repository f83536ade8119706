//! Fixed-point numbers. Whatever a map stores mirrors, compares and compresses exactly, which floats do not.

use std::borrow::Cow;
use std::fmt;
use std::ops::{Add, Neg, Sub};

use glam::{DVec2, Vec2};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};

/// A number in steps of 1/1024: metres, unless a field says otherwise. Arithmetic saturates.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
pub struct Fixed(i32);

impl Fixed {
    /// Zero.
    pub const ZERO: Self = Self(0);
    /// One metre.
    pub const ONE: Self = Self(1024);

    /// From a count of 1/1024ths.
    #[inline]
    pub const fn from_raw(raw: i32) -> Self {
        Self(raw)
    }

    /// From a whole number.
    pub const fn whole(value: i32) -> Self {
        Self(value.saturating_mul(Self::ONE.0))
    }

    /// The count of 1/1024ths.
    #[inline]
    pub const fn raw(self) -> i32 {
        self.0
    }

    /// The nearest `f32`, which is exact within ±16 km.
    #[inline]
    pub fn to_f32(self) -> f32 {
        self.0 as f32 / 1024.0
    }

    /// The same number, exactly.
    #[inline]
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / 1024.0
    }

    /// The size without the sign.
    pub fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }
}

/// Rounds to the nearest step. NaN becomes the lowest value, so that every limit refuses it.
impl From<f64> for Fixed {
    #[inline]
    fn from(value: f64) -> Self {
        // The cast then gives what `round` would, without its call into the C library.
        let nudge = 0.5f64.next_down().copysign(value);
        if value.is_nan() { Self(i32::MIN) } else { Self((value * 1024.0 + nudge) as i32) }
    }
}

impl From<Fixed> for f64 {
    fn from(value: Fixed) -> Self {
        value.to_f64()
    }
}

impl Add for Fixed {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Fixed {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Neg for Fixed {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

/// Shows millimetres: enough to tell any two limits apart, without the noise of binary fractions.
impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ((self.to_f64() * 1000.0).round() / 1000.0).fmt(f)
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f64().fmt(f)
    }
}

impl JsonSchema for Fixed {
    fn schema_name() -> Cow<'static, str> {
        "Fixed".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        f64::json_schema(generator)
    }

    fn inline_schema() -> bool {
        true
    }
}

/// A place on the ground, in metres. Its JSON form is `[x, z]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
pub struct Point {
    /// Metres east of the origin.
    pub x: Fixed,
    /// Metres south of the origin.
    pub z: Fixed,
}

impl Point {
    /// The nearest point to these metres.
    pub fn new(x: f64, z: f64) -> Self {
        Self { x: x.into(), z: z.into() }
    }

    /// As `(x, z)`.
    pub fn to_vec2(self) -> Vec2 {
        Vec2::new(self.x.to_f32(), self.z.to_f32())
    }

    /// As `(x, z)`, exactly.
    pub fn to_dvec2(self) -> DVec2 {
        DVec2::new(self.x.to_f64(), self.z.to_f64())
    }

    /// The square of the distance, in (1/1024 m)².
    pub fn distance_squared(self, other: Self) -> u128 {
        let square = |a: Fixed, b: Fixed| u128::from(a.0.abs_diff(b.0)).pow(2);
        square(self.x, other.x) + square(self.z, other.z)
    }

    /// Whether `other` is at most `radius` away.
    pub fn is_within(self, radius: Fixed, other: Self) -> bool {
        radius.0 >= 0 && self.distance_squared(other) <= u128::from(radius.0.unsigned_abs()).pow(2)
    }
}

impl From<[f64; 2]> for Point {
    fn from([x, z]: [f64; 2]) -> Self {
        Self::new(x, z)
    }
}

impl From<Point> for [f64; 2] {
    fn from(point: Point) -> Self {
        point.to_dvec2().into()
    }
}

impl From<Vec2> for Point {
    fn from(at: Vec2) -> Self {
        at.as_dvec2().into()
    }
}

impl From<DVec2> for Point {
    fn from(at: DVec2) -> Self {
        Self::new(at.x, at.y)
    }
}

impl From<Point> for Vec2 {
    fn from(point: Point) -> Self {
        point.to_vec2()
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.z)
    }
}

impl JsonSchema for Point {
    fn schema_name() -> Cow<'static, str> {
        "Point".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        <[f64; 2]>::json_schema(generator)
    }

    fn inline_schema() -> bool {
        true
    }
}

/// Degrees from 0 up to 360, in steps of 1/1024. As a yaw, 0 faces +Z and 90 faces +X.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
pub struct Angle(i32);

impl Angle {
    /// What [`Angle::sin_cos`] gives for 1.
    #[doc(hidden)]
    pub const UNIT: i64 = 1 << 24;
    const QUARTER: i32 = 90 * 1024;

    /// From whole degrees.
    pub const fn whole(degrees: i32) -> Self {
        Self(degrees.rem_euclid(360) * 1024)
    }

    pub(crate) fn from_raw(raw: i32) -> Self {
        Self(raw.rem_euclid(4 * Self::QUARTER))
    }

    pub(crate) fn raw(self) -> i32 {
        self.0
    }

    /// In degrees.
    pub fn degrees(self) -> f64 {
        f64::from(self.0) / 1024.0
    }

    /// In radians.
    pub fn radians(self) -> f32 {
        self.degrees().to_radians() as f32
    }

    /// Sine and cosine, times [`Angle::UNIT`]. Both come from one quarter wave, so mirrored angles and
    /// angles a quarter turn apart give exactly the same sizes.
    #[doc(hidden)]
    pub fn sin_cos(self) -> (i64, i64) {
        let wave =
            |raw: i32| (libm::sin(Self(raw).degrees().to_radians()) * Self::UNIT as f64).round() as i64;
        let within = self.0 % Self::QUARTER;
        let (sin, cos) = (wave(within), wave(Self::QUARTER - within));
        match self.0 / Self::QUARTER {
            0 => (sin, cos),
            1 => (cos, -sin),
            2 => (-sin, -cos),
            _ => (-cos, sin),
        }
    }

    /// Turns an offset on the ground by this yaw.
    pub fn turn(self, offset: DVec2) -> DVec2 {
        if self.0 == 0 {
            return offset;
        }
        let (sin, cos) = self.sin_cos();
        let (sin, cos) = (sin as f64 / Self::UNIT as f64, cos as f64 / Self::UNIT as f64);
        DVec2::new(offset.x * cos + offset.y * sin, offset.y * cos - offset.x * sin)
    }
}

/// From degrees.
impl From<f64> for Angle {
    fn from(degrees: f64) -> Self {
        Self::from_raw(((degrees % 360.0) * 1024.0).round() as i32)
    }
}

impl From<Angle> for f64 {
    fn from(angle: Angle) -> Self {
        angle.degrees()
    }
}

impl Add for Angle {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::from_raw(self.0 + other.0)
    }
}

impl Sub for Angle {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::from_raw(self.0 - other.0)
    }
}

impl Neg for Angle {
    type Output = Self;
    fn neg(self) -> Self {
        Self::from_raw(-self.0)
    }
}

//! Whether the pieces of a kit fit together.

use glam::{Vec2, Vec3, Vec3Swizzles};
use highground_map::surface::CellShape;

use super::piece::TOLERANCE;
use super::{CORNERS, CliffKit, KitError, KitPiece, Piece};

pub(super) const SIDE_NAMES: [&str; 4] = ["north", "east", "south", "west"];

/// What is wrong with a mesh by itself, if anything.
pub(super) fn flaw_in_mesh(mesh: &KitPiece) -> Option<String> {
    let KitPiece { positions, normals, indices, .. } = mesh;
    let (low, high) = (Vec3::new(0.0, -0.5, 0.0) - TOLERANCE, Vec3::new(1.0, 1.5, 1.0) + TOLERANCE);
    let is_inside = |at: Vec3| at.cmpge(low).all() && at.cmple(high).all();
    if indices.len() / 3 > CliffKit::MOST_TRIANGLES {
        Some(format!("it has {} triangles; the limit is {}", indices.len() / 3, CliffKit::MOST_TRIANGLES))
    } else if indices.is_empty() || indices.len() % 3 != 0 {
        Some(format!("its {} indices are not a list of triangles", indices.len()))
    } else if let Some(index) = indices.iter().find(|&&index| index as usize >= positions.len()) {
        Some(format!("it has {} vertices, but a triangle uses number {index}", positions.len()))
    } else if !normals.is_empty() && normals.len() != positions.len() {
        Some(format!("it has {} positions but {} normals", positions.len(), normals.len()))
    } else {
        let at = positions.iter().find(|&&at| !is_inside(at.into()))?;
        Some(format!("its vertex at {at:?} is outside the cell: x and z go from 0 to 1, y from -0.5 to 1.5"))
    }
}

/// Each side of a piece must be open along the outline that its raised corners call for.
pub(super) fn check_sides(piece: &Piece) -> Result<(), KitError> {
    for (side, [from, to]) in CellShape::SIDES.into_iter().enumerate() {
        let profile = &piece.profiles[side];
        let ends_well = |end: Option<&u32>, corner: usize| {
            end.map(|&end| piece.position(end)).is_some_and(|end| match piece.raised.has(corner) {
                true => end.xz() == CORNERS[corner] && end.y == 1.0,
                false => end.y <= 0.0,
            })
        };
        let has_ends = ends_well(profile.first(), to) && ends_well(profile.last(), from);
        let (is_right, rule) = match [from, to].map(|corner| piece.raised.has(corner)) {
            [false, false] => (profile.is_empty(), "has no raised corner, so the piece must not reach it"),
            [true, true] => (
                has_ends && profile.iter().all(|&at| piece.position(at).y == 1.0),
                "must be a straight edge at y = 1 from corner to corner, of faces that look up",
            ),
            _ => (
                has_ends,
                "must be one edge from the raised corner at y = 1 to y = 0, of faces that look out",
            ),
        };
        if !is_right {
            let cause = format!("its {} side {rule}", SIDE_NAMES[side]);
            return Err(KitError::Malformed { piece: piece.name.clone(), cause });
        }
    }
    Ok(())
}

pub(super) fn check_joints(pieces: &[&Piece]) -> Result<(), KitError> {
    // Meeting is transitive, so it is enough to hold every profile against one that lies opposite.
    for (piece, side) in pieces.iter().flat_map(|&piece| (0..4).map(move |side| (piece, side))) {
        let ends = |piece: &Piece, side: usize| CellShape::SIDES[side].map(|end| piece.raised.has(end));
        let ([from, to], opposite) = (ends(piece, side), (side + 2) % 4);
        let Some(other) = pieces.iter().find(|other| from != to && ends(other, opposite) == [to, from])
        else {
            continue;
        };
        let [here, there] = [outline(piece, side), outline(other, opposite)];
        if !lies_along(&here, &there) || !lies_along(&there, &here) {
            let (first, second) = (piece.name.clone(), other.name.clone());
            return Err(KitError::SidesDiffer { first, second });
        }
    }
    for lower in pieces {
        let reach = |corners: &[Vec3; 3]| corners.iter().any(|corner| corner.y > 0.5);
        let faces = lower.triangles.iter().map(|corners| corners.map(|corner| lower.position(corner)));
        let mut faces: Vec<_> = faces.filter(reach).collect();
        faces.sort_by(|a, b| b[0].y.total_cmp(&a[0].y));
        for upper in pieces.iter().filter(|upper| lower.raised.holds(upper.raised)) {
            let edges = upper.foot.iter().map(|edge| edge.map(|end| upper.position(end) + Vec3::Y));
            let mut foot = edges.flat_map(|[from, to]| [from, from.midpoint(to), to]);
            if !foot.all(|at| faces.iter().any(|&face| is_under(at, face))) {
                return Err(KitError::Overhangs { upper: upper.name.clone(), lower: lower.name.clone() });
            }
        }
    }
    Ok(())
}

/// A profile as distances along its side, and heights.
fn outline(piece: &Piece, side: usize) -> Vec<Vec2> {
    let points = piece.profiles[side].iter().map(|&at| piece.position(at));
    points.map(|at| Vec2::new(at.xz()[side % 2], at.y)).collect()
}

fn lies_along(points: &[Vec2], line: &[Vec2]) -> bool {
    points.iter().all(|&at| line.array_windows().any(|&[from, to]| is_near(at, from, to)))
}

fn is_near(at: Vec2, from: Vec2, to: Vec2) -> bool {
    let along = ((at - from).dot(to - from) / from.distance_squared(to).max(1e-12)).clamp(0.0, 1.0);
    at.distance(from.lerp(to, along)) <= TOLERANCE
}

/// Whether a point is on or below a face that looks up.
fn is_under(point: Vec3, [a, b, c]: [Vec3; 3]) -> bool {
    let (normal, at) = ((b - a).cross(c - a), point.xz());
    let edges = [[a, b], [b, c], [c, a]].map(|ends| ends.map(Vec3::xz));
    normal.y > 0.0
        && normal.dot(point - a) <= TOLERANCE * normal.length()
        && (edges.iter().all(|&[from, to]| (to - from).perp_dot(at - from) <= 0.0)
            || edges.iter().any(|&[from, to]| is_near(at, from, to)))
}

//! Makes the built-in pieces, by bending a face of rock along the line of each wall.

use glam::{Vec2, Vec3};
use highground_map::Seed;

use super::rock::{self, Carved};
use super::{CORNERS, Piece, PieceVertex, Raised};

/// Faces that meet at a sharper angle than the one with this cosine keep an edge between them.
const CREASE: f32 = 0.72;

type Face = [PieceVertex; 3];

/// The line of a wall, from left to right for someone who faces it.
struct Line {
    /// The middles of two sides.
    ends: [Vec2; 2],
    /// The raised corner on each of those sides.
    corners: [usize; 2],
    /// How far its middle is drawn toward the cell's centre, as a fraction of the way.
    bow: f32,
}

const NORTH: Vec2 = Vec2::new(0.5, 0.0);
const EAST: Vec2 = Vec2::new(1.0, 0.5);
const SOUTH: Vec2 = Vec2::new(0.5, 1.0);
const WEST: Vec2 = Vec2::new(0.0, 0.5);

/// The four pieces of which the others are turns.
const SHAPES: [(Raised, &[Line]); 4] = [
    (Raised(0b0001), &[Line { ends: [WEST, NORTH], corners: [0, 0], bow: 0.12 }]),
    (Raised(0b0011), &[Line { ends: [WEST, EAST], corners: [0, 1], bow: 0.0 }]),
    (Raised(0b0111), &[Line { ends: [SOUTH, EAST], corners: [2, 1], bow: 0.06 }]),
    (
        Raised(0b1001),
        &[
            Line { ends: [WEST, SOUTH], corners: [0, 3], bow: 0.45 },
            Line { ends: [EAST, NORTH], corners: [3, 0], bow: 0.45 },
        ],
    ),
];

pub(super) fn rock_pieces() -> Vec<Piece> {
    let variants = (0..3).flat_map(|variant| SHAPES.map(|shape| (variant, shape)));
    let carve = |(variant, (raised, lines)): (usize, (Raised, &[Line]))| {
        let drawing = &if raised == Raised(0b0011) { rock::STRAIGHT } else { rock::DIAGONAL }[variant];
        let seed = Seed::new(raised.0.into()).with(variant as u32);
        // A piece with two walls has half the triangles for each.
        let columns = (0..drawing[0].len()).filter(|column| lines.len() == 1 || ![1, 6].contains(column));
        piece(raised, lines, &columns.map(|column| rock::column(drawing, column, seed)).collect::<Vec<_>>())
    };
    variants.map(carve).collect()
}

pub(super) fn plain_pieces() -> Vec<Piece> {
    let plain = |(raised, lines): (Raised, &[Line])| {
        let places: &[f32] = if lines.len() == 1 { &[0.0, 1.0] } else { &[0.0, 0.5, 1.0] };
        piece(raised, lines, &places.iter().map(|&along| rock::plain_column(along)).collect::<Vec<_>>())
    };
    SHAPES.map(plain).into()
}

pub(super) fn floor() -> Piece {
    Piece::new(Raised::ALL.name(), Raised::ALL, [[0, 2, 1], [1, 2, 3]].map(|face| face.map(top_corner)))
}

fn top_corner(corner: usize) -> PieceVertex {
    let position = Vec3::new(CORNERS[corner].x, 1.0, CORNERS[corner].y);
    PieceVertex { position, normal: Vec3::Y, ..PieceVertex::default() }
}

fn piece(raised: Raised, lines: &[Line], columns: &[Vec<Carved>]) -> Piece {
    let mut faces = Vec::new();
    for line in lines {
        let grid: Vec<Vec<_>> =
            columns.iter().map(|column| column.iter().map(|&point| line.bend(point)).collect()).collect();
        faces.extend(line.shaded(&wall(&grid)));
        let rim: Vec<_> = grid.iter().map(|column| PieceVertex { normal: Vec3::Y, ..column[0] }).collect();
        let ([left, right], middle) = (line.corners.map(top_corner), rim.len() / 2);
        if raised == Raised(0b0111) {
            // Its own two corners see the rim so nearly edge on that a fan from them could fold.
            let outline: Vec<_> = [left].into_iter().chain(rim).chain([right]).collect();
            faces.extend(outline.array_windows().map(|&[from, to]| [top_corner(0), from, to]));
        } else {
            faces.extend(rim[..=middle].array_windows().map(|&[from, to]| [left, from, to]));
            faces.extend(rim[middle..].array_windows().map(|&[from, to]| [right, from, to]));
            faces.push([left, rim[middle], right]);
        }
    }
    Piece::new(raised.name(), raised, faces)
}

/// Each quad is cut along the diagonal that makes it bulge, as stone does.
fn wall(grid: &[Vec<PieceVertex>]) -> Vec<Face> {
    let mut faces = Vec::new();
    for [left, right] in grid.array_windows() {
        for (&[a, b], &[d, c]) in left.array_windows().zip(right.array_windows()) {
            let bulges = area([a, b, c]).dot(d.position - a.position) <= 0.0;
            faces.extend(if bulges { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] });
        }
    }
    faces
}

fn area([a, b, c]: Face) -> Vec3 {
    (b.position - a.position).cross(c.position - a.position)
}

impl Line {
    fn bend(&self, Carved { along, height, out, hollow }: Carved) -> PieceVertex {
        let [from, to] = self.ends;
        let bow = (0.5 - from.midpoint(to)) * self.bow * 4.0 * along * (1.0 - along);
        let [first, last] = [0, 1].map(|end| 2.0 * (self.ends[end] - CORNERS[self.corners[end]]));
        let outward = first.lerp(last, along);
        let at = from.lerp(to, along) + bow + outward * out;
        PieceVertex { position: Vec3::new(at.x, height, at.y), outward, hollow, ..PieceVertex::default() }
    }

    /// Gives faces their normals. At its ends a wall looks straight out, as the next one in line will.
    fn shaded(&self, faces: &[Face]) -> Vec<Face> {
        let run = (self.ends[1] - self.ends[0]).normalize();
        let shade = |face: Face, vertex: PieceVertex| {
            let own = area(face).normalize();
            let around = faces.iter().filter(|other| other.iter().any(|it| it.position == vertex.position));
            let mut normal: Vec3 =
                around.map(|&other| area(other)).filter(|other| other.normalize().dot(own) > CREASE).sum();
            if [vertex.position.x, vertex.position.z].iter().any(|it| (it - 0.5).abs() > 0.499) {
                normal = normal.reject_from_normalized(Vec3::new(run.x, 0.0, run.y));
            }
            let is_rim = vertex.position.y == 1.0 && own.y > 0.5;
            PieceVertex { normal: if is_rim { Vec3::Y } else { normal.normalize_or(own) }, ..vertex }
        };
        faces.iter().map(|&face| face.map(|vertex| shade(face, vertex))).collect()
    }
}

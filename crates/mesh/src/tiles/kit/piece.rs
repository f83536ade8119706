//! One mesh of a kit, with the outlines by which it is joined to others.

use std::collections::{BTreeMap, HashMap};

use glam::{Vec2, Vec3, Vec3Swizzles};
use highground_map::surface::CellShape;

use super::{CORNERS, Raised};

/// How far apart, in cells, two things may be and still count as meeting.
pub(super) const TOLERANCE: f32 = 0.002;

/// A vertex in the unit cell.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::tiles) struct PieceVertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// Where it moves when its wall moves out by a cell. Zero in a piece that must keep its shape.
    pub outward: Vec2,
    pub hollow: f32,
    pub is_top: bool,
}

#[derive(Clone, Debug)]
pub(in crate::tiles) struct Piece {
    /// What it was called when it was given, before any turn.
    pub name: String,
    pub raised: Raised,
    pub vertices: Vec<PieceVertex>,
    pub triangles: Vec<[u32; 3]>,
    /// The open edge in each side of the cell. It runs against the direction of [`CellShape::SIDES`].
    pub profiles: [Vec<u32>; 4],
    /// The open edges at the bottom, from left to right for someone who faces the wall.
    pub foot: Vec<[u32; 2]>,
    /// How far all of its foot reaches below the ground, in levels.
    pub buried: f32,
}

impl Piece {
    /// Leaves out the faces in the cell's sides and floor, which the mesher makes where they are needed.
    pub fn new(name: String, raised: Raised, faces: impl IntoIterator<Item = [PieceVertex; 3]>) -> Self {
        let (mut vertices, mut triangles, mut known) = (Vec::new(), Vec::new(), HashMap::new());
        for face in faces {
            let face = face.map(|vertex| PieceVertex { position: snapped(vertex.position), ..vertex });
            let corners @ [a, b, c] = face.map(|vertex| vertex.position);
            let is_in_side = (0..4).any(|side| corners.iter().all(|&corner| is_on_side(corner, side)));
            if a == b || b == c || c == a || is_in_side || corners.iter().all(|corner| corner.y <= 0.0) {
                continue;
            }
            let is_top = (b - a).cross(c - a).normalize_or_zero().y > 0.7 && a.y.min(b.y).min(c.y) > 0.9;
            triangles.push(face.map(|vertex| {
                *known.entry((bits(vertex.position), bits(vertex.normal), is_top)).or_insert_with(|| {
                    vertices.push(PieceVertex { is_top, ..vertex });
                    vertices.len() as u32 - 1
                })
            }));
        }
        let edges = open_edges(&vertices, &triangles);
        let position = |index: u32| vertices[index as usize].position;
        let profiles = [0, 1, 2, 3].map(|side| {
            let in_side = edges.iter().filter(|edge| edge.iter().all(|&end| is_on_side(position(end), side)));
            longest_chain(&vertices, &in_side.copied().collect::<Vec<_>>())
        });
        let foot: Vec<_> =
            edges.into_iter().filter(|edge| edge.iter().all(|&end| position(end).y <= 0.0)).collect();
        let buried = foot.iter().flatten().map(|&end| -position(end).y).fold(1.0, f32::min);
        Self { name, raised, vertices, triangles, profiles, foot, buried }
    }

    /// After a quarter turn that takes north-west to north-east.
    pub fn turned(&self) -> Self {
        let mut piece = self.clone();
        piece.raised = self.raised.turned();
        piece.profiles.rotate_right(1);
        for PieceVertex { position, normal, outward, .. } in &mut piece.vertices {
            *position = Vec3::new(1.0 - position.z, position.y, position.x);
            *normal = Vec3::new(-normal.z, normal.y, normal.x);
            *outward = outward.perp();
        }
        piece
    }

    pub fn position(&self, index: u32) -> Vec3 {
        self.vertices[index as usize].position
    }
}

/// On a grid on which turns are exact, and on the cell's side, floor or top if it is nearly there.
fn snapped(position: Vec3) -> Vec3 {
    position.map(|value| match value.round() {
        whole if (value - whole).abs() <= TOLERANCE => whole + 0.0,
        _ => (value * 4096.0).round() / 4096.0,
    })
}

fn bits(vector: Vec3) -> [u32; 3] {
    vector.to_array().map(f32::to_bits)
}

fn is_on_side(position: Vec3, side: usize) -> bool {
    let [from, to] = CellShape::SIDES[side].map(|corner| CORNERS[corner]);
    (to - from).perp_dot(position.xz() - from) == 0.0
}

/// The edges that no other triangle runs back along.
fn open_edges(vertices: &[PieceVertex], triangles: &[[u32; 3]]) -> Vec<[u32; 2]> {
    let edges = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let by_place: BTreeMap<_, _> =
        edges.map(|edge| (edge.map(|end| bits(vertices[end as usize].position)), edge)).collect();
    let is_open = |[from, to]: [[u32; 3]; 2]| !by_place.contains_key(&[to, from]);
    by_place.iter().filter(|(ends, _)| is_open(**ends)).map(|(_, &edge)| edge).collect()
}

/// The longest run of edges that has a start, as vertices.
fn longest_chain(vertices: &[PieceVertex], edges: &[[u32; 2]]) -> Vec<u32> {
    let place = |index: u32| bits(vertices[index as usize].position);
    let mut onward: HashMap<_, _> = edges.iter().map(|&[from, to]| (place(from), to)).collect();
    let back: HashMap<_, _> = edges.iter().map(|&[from, to]| (place(to), from)).collect();
    let starts = edges.iter().map(|edge| edge[0]).filter(|&from| !back.contains_key(&place(from)));
    let chain = |start| std::iter::successors(Some(start), |&at| onward.remove(&place(at))).collect();
    starts.map(chain).max_by_key(Vec::len).unwrap_or_default()
}

//! The pieces that cliffs are built from: the built-in rock, or an artist's meshes.

mod check;
mod corners;
mod piece;
mod rock;
mod sculpt;

use std::sync::{Arc, LazyLock};

use glam::Vec3;
use highground_map::Seed;

pub(super) use self::corners::{CORNERS, Raised, weights};
pub(super) use self::piece::{Piece, PieceVertex};

/// The 15 pieces of the `tiles` style's cliffs: one for each set of a cell's corners that can be raised.
///
/// # Making a kit
///
/// - **Names.** A piece is called `cliff` and then its raised corners: `cliff_nw`, `cliff_nw_ne`,
///   `cliff_nw_se`, `cliff_nw_ne_sw`. Those four are enough, since a missing piece is made by turning one that
///   was given. A suffix after a dot, as in `cliff_nw.001`, makes a variant. Letter case does not matter.
/// - **Space.** A piece fills a unit cell: x goes from 0 in the west to 1, z from 0 in the north to 1, and y
///   from 0 at its foot to 1 on its top, a level higher. It is stretched to the map's cells and levels.
/// - **Faces.** It holds the wall, and the top over its raised corners. Faces in the floor or in the sides
///   of the cell are ignored. Those above y = 0.9 that look up show the painted ground, and the others rock.
/// - **Sides.** A wall crosses each side that has one raised corner, near its middle and with the same
///   profile in every piece. Between two raised corners the top ends in a straight edge at y = 1.
/// - **Stacks.** Taller walls are stacked, so a piece's foot must stand on the top of every piece that raises
///   its corners, itself included.
/// - `cliff_nw_ne_sw_se` is the ground on which a stack stands. It is flat if it is left out.
#[derive(Clone, Debug)]
pub struct CliffKit {
    /// The variants of each piece, by the bits of its raised corners.
    pieces: Arc<[Vec<Piece>; 16]>,
    has_own_floor: bool,
}

/// A named mesh, as a [`CliffKit`] takes it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct KitPiece {
    /// Says which corners it raises.
    pub name: String,
    /// In the unit cell.
    pub positions: Vec<[f32; 3]>,
    /// One for each position, or none for flat shading.
    pub normals: Vec<[f32; 3]>,
    /// Three for each triangle, counter-clockwise seen from the front.
    pub indices: Vec<u32>,
}

impl KitPiece {
    /// From its parts.
    pub fn new(
        name: impl Into<String>,
        positions: Vec<[f32; 3]>,
        normals: Vec<[f32; 3]>,
        indices: Vec<u32>,
    ) -> Self {
        Self { name: name.into(), positions, normals, indices }
    }

    fn faces(&self) -> impl Iterator<Item = [PieceVertex; 3]> {
        self.indices.as_chunks().0.iter().map(|corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|index| Vec3::from(self.positions[index as usize]));
            let flat = (b - a).cross(c - a).normalize_or(Vec3::Y);
            corners.map(|index| PieceVertex {
                position: self.positions[index as usize].into(),
                normal: self
                    .normals
                    .get(index as usize)
                    .map_or(flat, |&it| Vec3::from(it).normalize_or(flat)),
                ..PieceVertex::default()
            })
        })
    }
}

/// Why meshes do not make a [`CliffKit`]. Pieces go by the names that they were given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum KitError {
    /// A piece is not there, nor any that can be turned into it.
    #[error("the cliff kit has no piece `{piece}`, nor a quarter turn of it")]
    Missing {
        /// Its name.
        piece: String,
    },
    /// A piece breaks a rule by itself.
    #[error("cliff piece `{piece}`: {cause}")]
    Malformed {
        /// Its name.
        piece: String,
        /// What is wrong.
        cause: String,
    },
    /// Two pieces would leave a gap side by side.
    #[error(
        "cliff pieces `{first}` and `{second}` do not meet: their walls must cross the cell's side with the same profile"
    )]
    SidesDiffer {
        /// One of them.
        first: String,
        /// The other, which may be the same piece.
        second: String,
    },
    /// Two pieces would leave a gap one upon the other.
    #[error(
        "cliff pieces `{upper}` and `{lower}` do not meet when stacked: the foot of the first must stand on the top of the second"
    )]
    Overhangs {
        /// The one on top.
        upper: String,
        /// The one below, which may be the same piece.
        lower: String,
    },
}

impl CliffKit {
    /// The most triangles in a piece.
    pub const MOST_TRIANGLES: usize = 4096;
    /// The most variants of a piece.
    pub const MOST_VARIANTS: usize = 8;

    /// Boulders and ledges under an overhanging lip, in three variants.
    pub fn builtin() -> Self {
        static KIT: LazyLock<CliffKit> = LazyLock::new(|| CliffKit::completed(sculpt::rock_pieces()));
        KIT.clone()
    }

    /// Plain walls, which stand in for any kit in the distance.
    pub(super) fn coarse() -> &'static Self {
        static KIT: LazyLock<CliffKit> = LazyLock::new(|| CliffKit::completed(sculpt::plain_pieces()));
        &KIT
    }

    /// From an artist's meshes. Those whose names are not of a piece are ignored.
    pub fn new(meshes: impl IntoIterator<Item = KitPiece>) -> Result<Self, KitError> {
        let mut given = Vec::<Piece>::new();
        for mesh in meshes {
            let Some(raised) = Raised::named(&mesh.name) else { continue };
            let is_surplus = given.iter().filter(|it| it.raised == raised).count() == Self::MOST_VARIANTS;
            let surplus = is_surplus.then(|| format!("a piece has at most {} variants", Self::MOST_VARIANTS));
            if let Some(cause) = surplus.or_else(|| check::flaw_in_mesh(&mesh)) {
                return Err(KitError::Malformed { piece: mesh.name, cause });
            }
            let piece = Piece::new(mesh.name.clone(), raised, mesh.faces());
            check::check_sides(&piece)?;
            given.push(piece);
        }
        let kit = Self::completed(given);
        if let Some(raised) = Raised::every().find(|raised| kit.pieces[usize::from(raised.0)].is_empty()) {
            return Err(KitError::Missing { piece: raised.name() });
        }
        check::check_joints(&kit.pieces.iter().flatten().collect::<Vec<_>>())?;
        Ok(kit)
    }

    /// Whether [`CliffKit::new`] takes a mesh of this name for a piece.
    #[doc(hidden)]
    pub fn is_piece_name(name: &str) -> bool {
        Raised::named(name).is_some()
    }

    /// Every variant of all 15 pieces, as a start for a kit of one's own.
    pub fn pieces(&self) -> impl Iterator<Item = KitPiece> {
        self.pieces.iter().flat_map(|variants| variants.iter().enumerate()).map(|(variant, piece)| KitPiece {
            name: piece.raised.name() + &if variant == 0 { String::new() } else { format!(".{variant:03}") },
            positions: piece.vertices.iter().map(|vertex| vertex.position.into()).collect(),
            normals: piece.vertices.iter().map(|vertex| vertex.normal.into()).collect(),
            indices: piece.triangles.as_flattened().to_vec(),
        })
    }

    /// Fills in what turning can make.
    fn completed(given: Vec<Piece>) -> Self {
        let mut pieces: [Vec<Piece>; 16] = Default::default();
        for piece in given {
            pieces[usize::from(piece.raised.0)].push(piece);
        }
        let floors = &mut pieces[usize::from(Raised::ALL.0)];
        let has_own_floor = !floors.is_empty();
        if !has_own_floor {
            floors.push(sculpt::floor());
        }
        for raised in (0..3).flat_map(|_| Raised::every()) {
            let [from, to] = [raised, raised.turned()].map(|raised| usize::from(raised.0));
            if pieces[to].is_empty() {
                pieces[to] = pieces[from].iter().map(Piece::turned).collect();
            }
        }
        Self { pieces: Arc::new(pieces), has_own_floor }
    }

    pub(super) fn piece(&self, raised: Raised, seed: Seed) -> &Piece {
        let variants = &self.pieces[usize::from(raised.0)];
        &variants[(seed.bits() % variants.len() as u64) as usize]
    }

    /// About how many vertices a cliff cell takes.
    pub(super) fn usual_vertices(&self) -> usize {
        self.piece(Raised(0b0011), Seed::new(0)).vertices.len() + 16
    }

    /// The artist's ground under a stack, if there is one.
    pub(super) fn floor(&self, seed: Seed) -> Option<&Piece> {
        self.has_own_floor.then(|| self.piece(Raised::ALL, seed))
    }
}

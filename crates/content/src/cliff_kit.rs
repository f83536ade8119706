//! A user's cliff kit, from the nodes of a glTF file.

use glam::Vec3;
use highground_mesh::{CliffKit, KitPiece};

use crate::Problem;
use crate::gltf_file::GltfFile;

/// More than a kit can hold, so that it is the kit that says what is wrong with a smaller file.
const MAX_PIECES: usize = 16 * CliffKit::MOST_VARIANTS;

pub(crate) fn read(file: &GltfFile) -> Result<CliffKit, Problem> {
    let nodes = file.nodes_named(CliffKit::is_piece_name)?;
    if nodes.len() > MAX_PIECES {
        return Err(file.problem(format!("the cliff kit is past the limit of {MAX_PIECES} pieces")));
    }
    let mut pieces = Vec::new();
    for (name, (node, to_scene)) in nodes {
        let mut piece = KitPiece::new(name, Vec::new(), Vec::new(), Vec::new());
        for mesh in file.primitives_under(vec![(node, to_scene)])?.into_iter().map(|it| it.mesh) {
            for &corner in &mesh.indices {
                piece.indices.push(piece.positions.len() as u32);
                piece.positions.push(mesh.positions[corner as usize]);
                piece.normals.push(mesh.normals[corner as usize]);
            }
        }
        bring_home(&mut piece.positions, to_scene.w_axis.truncate());
        // The kit refuses such a piece, so no more need be read.
        let is_last = piece.indices.len() > 3 * CliffKit::MOST_TRIANGLES;
        pieces.push(piece);
        if is_last {
            break;
        }
    }
    CliffKit::new(pieces).map_err(|error| file.problem(error))
}

/// Pieces are laid out side by side to be worked on. One goes back to the unit cell by its node's origin, or
/// where that is not the cell's corner, by whole cells.
fn bring_home(positions: &mut [[f32; 3]], origin: Vec3) {
    let points = positions.iter().map(|&point| Vec3::from(point));
    let [low, high] = points.fold([Vec3::MAX, Vec3::MIN], |[low, high], at| [low.min(at), high.max(at)]);
    let fits = |shift: &Vec3| {
        (low - *shift).min_element() > -0.01 && (high - *shift).with_y(0.0).max_element() < 1.01
    };
    let whole_cells = low.midpoint(high).floor().with_y(0.0);
    let shift = [origin, whole_cells].into_iter().find(fits).unwrap_or(origin);
    positions.iter_mut().for_each(|point| *point = (Vec3::from(*point) - shift).into());
}

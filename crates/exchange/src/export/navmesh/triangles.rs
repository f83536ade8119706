//! Rectangles as triangles that share whole edges, which is how engines tell what is joined.

use std::collections::HashMap;

use glam::IVec2;
use highground_map::Rect;

use super::Floor;
use crate::export::gltf::Primitive;

pub(super) fn of(floor: &Floor, rectangles: &[Rect]) -> Primitive {
    let corners_of = |&Rect { min, max }: &Rect| [min, [min[0], max[1]], max, [max[0], min[1]]];
    let lattice = Rect::new([0, 0], floor.squares().max.map(|side| side + 1));
    let mut is_corner = vec![false; lattice.area()];
    rectangles.iter().flat_map(corners_of).for_each(|corner| is_corner[lattice.index(corner)] = true);
    // The vertex at each corner, counted from 1, and the few second ones.
    let (mut numbers, mut seconds) = (vec![0u32; lattice.area()], HashMap::new());
    let mut mesh = Primitive::default();
    for rectangle in rectangles {
        let mut vertex = |corner: [i32; 2]| {
            let around = Floor::around(corner);
            let own = around.into_iter().find(|&square| rectangle.contains(square)).unwrap_or(corner);
            // Where two cells touch only at a corner no unit passes, so each gets a vertex of its own.
            let is_pinched = matches!(
                around.map(|at| floor.is_open(at)),
                [true, false, false, true] | [false, true, true, false]
            );
            let number = if is_pinched && own[1] == corner[1] {
                seconds.entry(corner).or_insert(0)
            } else {
                &mut numbers[lattice.index(corner)]
            };
            if *number == 0 {
                mesh.positions.push(floor.position(corner, own));
                *number = mesh.positions.len() as u32;
            }
            *number - 1
        };
        // Counter-clockwise from above, through every corner of a neighbour too.
        let ends = corners_of(rectangle).map(IVec2::from);
        let sides = (0..4).flat_map(|side| {
            let (from, along) = (ends[side], ends[(side + 1) % 4] - ends[side]);
            (0..along.abs().max_element()).map(move |step| from + along.signum() * step)
        });
        let outline = sides
            .filter(|at| is_corner[lattice.index(at.to_array())])
            .map(|at| (at, vertex(at.into())))
            .collect();
        clip_ears(outline, &mut mesh.indices);
    }
    mesh
}

/// Triangulates a convex outline that has points in line, with no triangle that is flat. Short cuts come first.
fn clip_ears(mut outline: Vec<(IVec2, u32)>, indices: &mut Vec<u32>) {
    while outline.len() >= 3 {
        let count = outline.len();
        let at = |index: usize| outline[index % count];
        let turns = |a: usize, b: usize, c: usize| (at(b).0 - at(a).0).perp_dot(at(c).0 - at(b).0) != 0;
        // What is left must keep an area too.
        let leaves_area =
            |first: usize| count == 3 || (3..count).any(|other| turns(first, first + 2, first + other));
        let is_ear = |&first: &usize| turns(first, first + 1, first + 2) && leaves_area(first);
        let shortest =
            (0..count).filter(is_ear).min_by_key(|&first| at(first).0.distance_squared(at(first + 2).0));
        let Some(first) = shortest else { return };
        indices.extend([0, 1, 2].map(|step| at(first + step).1));
        outline.remove((first + 1) % count);
    }
}

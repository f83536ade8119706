//! The outline of a set of samples, as an SVG path.

use std::collections::BTreeMap;

use super::view::View;

/// A loop of fewer steps is a speck, such as the hole that one tree leaves.
const SHORTEST_LOOP: usize = 17;

/// A path of this class and colour around the samples whose numbers `holds` accepts; nothing if there are none.
pub(super) fn shape(view: &View, class: &str, color: &str, holds: impl Fn(usize) -> bool) -> String {
    let is_in = |at: [i32; 2]| view.samples.contains(at) && holds(view.samples.index(at));
    // From the middle of each outer side to that of the next, clockwise, in half samples.
    let mut onward = BTreeMap::new();
    for [x, z] in view.samples.sites().filter(|&at| is_in(at)) {
        for [out_x, out_z] in [[0, -1], [1, 0], [0, 1], [-1, 0]] {
            if is_in([x + out_x, z + out_z]) {
                continue;
            }
            let [on_x, on_z] = [-out_z, out_x];
            let step = match (is_in([x + on_x, z + on_z]), is_in([x + on_x + out_x, z + on_z + out_z])) {
                (false, _) => [on_x - out_x, on_z - out_z],
                (true, false) => [2 * on_x, 2 * on_z],
                (true, true) => [on_x + out_x, on_z + out_z],
            };
            onward.insert([2 * x + 1 + out_x, 2 * z + 1 + out_z], step);
        }
    }
    let mut path = String::new();
    while let Some((first, step)) = onward.pop_first() {
        let (mut at, mut steps) = ([first[0] + step[0], first[1] + step[1]], vec![step]);
        while let Some(step) = onward.remove(&at) {
            at = [at[0] + step[0], at[1] + step[1]];
            steps.push(step);
        }
        if steps.len() >= SHORTEST_LOOP {
            path += &format!("M{} {}l", first[0], first[1]);
            for line in steps.chunk_by(|one, other| one == other) {
                let [x, z] = line[0].map(|part| part * line.len() as i32);
                path += &format!(" {x} {z}");
            }
            path.push('z');
        }
    }
    if path.is_empty() {
        return path;
    }
    let [x, z] = view.pitch().map(|pitch| pitch / 2.0);
    format!(
        "<path class=\"shape {class}\" color=\"{color}\" transform=\"scale({x:.5} {z:.5})\" d=\"{path}\"/>\n"
    )
}

//! The eight steps on the grid, and which of them are worth taking.

use highground_map::Texel;

/// The lengths of steps. Their ratio is √2 to 13 digits, so two ways of under a million steps compare as they
/// would exactly.
pub(crate) const STRAIGHT: u64 = 2_744_210;
pub(crate) const DIAGONAL: u64 = 3_880_899;

/// East, south, west and north, then the diagonal that follows each.
pub(crate) const STEPS: [[i32; 2]; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// Unlike `Site::offset`, this spends no time on overflow: searches stay on the map.
#[inline(always)]
pub(crate) fn stepped(from: Texel, [x, z]: [i32; 2]) -> Texel {
    Texel { x: from.x + x, z: from.z + z }
}

/// The bit of a step's end among [`Passage::neighbors`](crate::passage::Passage::neighbors).
const fn neighbor_bit([x, z]: [i32; 2]) -> usize {
    1 << (3 * (z + 1) + x + 1)
}

/// For each set of open neighbours, a bit for each of the [`STEPS`] that cuts no corner.
pub(crate) static ALLOWED_STEPS: [u8; 512] = {
    let (mut allowed, mut entry) = ([0; 512], 0);
    while entry < 512 * STEPS.len() {
        let (neighbors, step) = (entry / STEPS.len(), entry % STEPS.len());
        let [x, z] = STEPS[step];
        let needed = neighbor_bit([x, z]) | neighbor_bit([x, 0]) | neighbor_bit([0, z]);
        allowed[neighbors] |= ((neighbors & needed == needed) as u8) << step;
        entry += 1;
    }
    allowed
};

/// The numbers of the set bits.
#[inline]
pub(crate) fn each_step(mut steps: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let step = (steps != 0).then(|| steps.trailing_zeros() as usize % STEPS.len())?;
        steps &= steps - 1;
        Some(step)
    })
}

#[inline]
pub(crate) fn step_length(step: usize) -> u64 {
    std::hint::select_unpredictable(step < 4, STRAIGHT, DIAGONAL)
}

/// The length of the shortest way over so many columns and rows of open ground.
#[inline]
pub(super) fn octile(columns: u32, rows: u32) -> u64 {
    u64::from(columns.max(rows)) * STRAIGHT + u64::from(columns.min(rows)) * (DIAGONAL - STRAIGHT)
}

/// For the step that reached a cell, and the cell's open neighbours if they all cost what it does: the steps to go on
/// with. The cell before has a way to the other neighbours that is shorter, or as short and ends straight.
pub(crate) static STEPS_AFTER: [[u8; 512]; 8] = {
    let (mut after, mut entry) = ([[0; 512]; 8], 0);
    while entry < 8 * 512 {
        let (step, neighbors) = (entry / 512, entry % 512);
        let ([x, z], right, left) = (STEPS[step], (step + 1) % 4, (step + 3) % 4);
        let mut steps = 1 << step;
        if step >= 4 {
            steps |= 1 << (step % 4) | 1 << right;
        }
        if step < 4 && neighbors & neighbor_bit([-z - x, x - z]) == 0 {
            steps |= 1 << right | 1 << (4 + step);
        }
        if step < 4 && neighbors & neighbor_bit([z - x, -x - z]) == 0 {
            steps |= 1 << left | 1 << (4 + left);
        }
        after[step][neighbors] = steps & ALLOWED_STEPS[neighbors];
        entry += 1;
    }
    after
};

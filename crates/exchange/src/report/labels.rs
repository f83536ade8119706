//! Words on a picture, each put where it covers no other.

use super::text::Escaped;

const HEIGHT: f64 = 19.0;
const LETTER_WIDTH: f64 = 9.6;
const MOST_LETTERS: usize = 22;

pub(super) struct Labels {
    size: [f64; 2],
    /// The centre and the half size of all that must stay in view.
    taken: Vec<[[f64; 2]; 2]>,
}

impl Labels {
    pub(super) fn new(size: [f64; 2]) -> Self {
        Self { size, taken: Vec::new() }
    }

    pub(super) fn keep_clear(&mut self, at: [f64; 2], radius: f64) {
        self.taken.push([at, [radius; 2]]);
    }

    /// A text `gap` units to one side of a point; nothing if no side has room.
    pub(super) fn beside(&mut self, at: [f64; 2], gap: f64, class: &str, text: &str) -> String {
        let mut shown: String = text.chars().take(MOST_LETTERS).collect();
        shown.extend((shown.len() < text.len()).then_some('…'));
        let half = [shown.chars().count() as f64 * LETTER_WIDTH / 2.0, HEIGHT / 2.0];
        let sides = [[0.0, 1.0], [0.0, -1.0], [1.0, 0.0], [-1.0, 0.0]];
        let tries = [gap, gap + HEIGHT].into_iter().flat_map(|gap| sides.map(|side| (gap, side)));
        let mut places = tries.map(|(gap, side)| {
            [0, 1].map(|axis| {
                (at[axis] + side[axis] * (gap + half[axis])).min(self.size[axis] - half[axis]).max(half[axis])
            })
        });
        let is_free = |place: &[f64; 2]| {
            let is_apart = |[center, reach]: &[[f64; 2]; 2]| {
                (0..2).any(|axis| (center[axis] - place[axis]).abs() >= reach[axis] + half[axis])
            };
            self.taken.iter().all(is_apart)
        };
        let Some([x, y]) = places.find(is_free) else { return String::new() };
        self.taken.push([[x, y], half]);
        format!("<text class=\"{class}\" x=\"{x:.0}\" y=\"{y:.0}\">{}</text>\n", Escaped(&shown))
    }
}

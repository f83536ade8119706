//! A bar on standard error for work that takes a while. It shows only on a terminal.

use std::time::Duration;

use highground::edit::Progress;
use indicatif::{ProgressBar, ProgressStyle};

const STEPS: u64 = 1000;
/// Quicker work would only make it flicker.
const DELAY: Duration = Duration::from_millis(150);

/// Runs `work` with a bar, which is gone again afterwards.
pub fn with_progress_bar<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let style =
        ProgressStyle::with_template("{bar:40} {percent:>3}%  {elapsed}  Ctrl+C leaves the map as it was");
    let bar = ProgressBar::new(STEPS).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let shown = bar.clone();
    let result = work(&Progress::watched_by(move |progress| {
        let position = (progress.fraction() * STEPS as f64) as u64;
        if position != shown.position() && shown.elapsed() > DELAY {
            shown.set_position(position);
        }
    }));
    bar.finish_and_clear();
    result
}

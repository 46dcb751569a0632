//! The progress bar.

use super::{Job, Runner};
use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use std::ops::Range;

pub(crate) fn games_in<J: Job>(work: &[(&J, Range<u64>)]) -> u64 {
    work.iter().map(|(job, samples)| job.size().0 * (samples.end - samples.start)).sum()
}

impl Runner {
    pub(crate) fn bar<J: Job>(&self, label: &str, work: &[(&J, Range<u64>)]) -> ProgressBar {
        if !self.shows_progress {
            return ProgressBar::hidden();
        }
        let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            write!(out, "{:.0}", state.per_sec()).unwrap_or_default();
        };
        let style =
            ProgressStyle::with_template("{msg:22} {bar:30} {human_pos}/{human_len} games, {rate} games/s, {eta} left");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).with_key("rate", rate);
        let bar = ProgressBar::new(games_in(work)).with_style(style);
        bar.with_message(label.to_owned()).with_finish(ProgressFinish::AndClear)
    }
}

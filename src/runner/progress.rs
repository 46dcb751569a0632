//! The progress bar, which only a build with the `cli` feature draws.

use super::{Job, Runner};
use std::ops::Range;

#[cfg(feature = "cli")]
pub(crate) use indicatif::ProgressBar;

pub(crate) fn games_in<J: Job>(work: &[(&J, Range<u64>)]) -> u64 {
    work.iter().map(|(job, samples)| job.size().0 * (samples.end - samples.start)).sum()
}

impl Runner {
    pub(crate) fn bar<J: Job>(&self, label: &str, work: &[(&J, Range<u64>)]) -> ProgressBar {
        self.bar_of(label, games_in(work))
    }

    pub(super) fn bar_of(&self, label: &str, games: u64) -> ProgressBar {
        if self.shows_progress { bar(label, games) } else { ProgressBar::hidden() }
    }
}

#[cfg(feature = "cli")]
fn bar(label: &str, games: u64) -> ProgressBar {
    use indicatif::{ProgressFinish, ProgressState, ProgressStyle};

    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        write!(out, "{:.0}", state.per_sec()).unwrap_or_default();
    };
    let style =
        ProgressStyle::with_template("{msg:22} {bar:30} {human_pos}/{human_len} games, {rate} games/s, {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).with_key("rate", rate);
    ProgressBar::new(games).with_style(style).with_message(label.to_owned()).with_finish(ProgressFinish::AndClear)
}

#[cfg(not(feature = "cli"))]
fn bar(_label: &str, _games: u64) -> ProgressBar {
    ProgressBar::hidden()
}

#[cfg(not(feature = "cli"))]
pub(crate) struct ProgressBar;

#[cfg(not(feature = "cli"))]
impl ProgressBar {
    pub fn hidden() -> Self {
        Self
    }

    pub fn inc(&self, _games: u64) {}

    pub fn set_length(&self, _games: u64) {}

    pub fn suspend<T>(&self, work: impl FnOnce() -> T) -> T {
        work()
    }

    pub fn position(&self) -> u64 {
        0
    }
}

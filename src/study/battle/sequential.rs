//! Playing two bots until their gap is settled.

use crate::runner::{Need, Tally};
use crate::stats::paired::{self, PairCounts};
use crate::stats::{Confidence, Interval, sprt};
use crate::study::duel::{Duel, DuelTally};
use crate::{Error, Runner};

const MOST_TEST_GAMES: u64 = 100_000;
const FEWEST_PAIRS_A_LOOK: u64 = 16;

/// Where a sequential test of the first bot against the second stopped.
#[derive(Clone, Copy, Debug)]
pub struct Sequential {
    pub bounds: (f64, f64),
    pub log_likelihood_ratio: f64,
    /// Whether the upper bound was accepted; nothing if the games ran out.
    pub accepts_upper: Option<bool>,
    pub pairs: [u64; 5],
    pub elo: Interval,
}

/// Looks at the ratio after fixed numbers of pairs, so that threads cannot change where it stops.
pub(super) fn test(
    duels: &[(Duel, u64)],
    bounds: (f64, f64),
    most: Option<u64>,
    runner: &Runner,
) -> Result<(Vec<DuelTally>, Sequential), Error> {
    let most = most.unwrap_or(MOST_TEST_GAMES.div_ceil(2 * duels.len().max(1) as u64));
    let (mut tallies, mut all, mut done) = (vec![DuelTally::default(); duels.len()], PairCounts::default(), 0);
    let bar = runner.bar("sequential test", &duels.iter().map(|(duel, _)| (duel, 0..most)).collect::<Vec<_>>());
    loop {
        let next = (done + (done / 16).max(FEWEST_PAIRS_A_LOOK.div_ceil(duels.len().max(1) as u64))).min(most);
        let work: Vec<_> = duels.iter().map(|(duel, _)| (duel, done..next)).collect();
        for (tally, fresh) in tallies.iter_mut().zip(runner.play_each(&bar, Need::Staged, &work)?) {
            all.add(fresh.pairs);
            tally.add(fresh);
        }
        done = next;
        let pairs = paired::by_total(&all);
        let ratio = sprt::log_likelihood_ratio(&pairs, bounds.0, bounds.1);
        let accepts_upper = (ratio.abs() >= sprt::BOUND && !runner.is_stopped()).then_some(ratio > 0.0);
        if accepts_upper.is_some() || done == most || runner.is_stopped() {
            let elo = Interval::score(&pairs, Confidence::USUAL).elo(2 * pairs.iter().sum::<u64>());
            return Ok((tallies, Sequential { bounds, log_likelihood_ratio: ratio, accepts_upper, pairs, elo }));
        }
    }
}

//! How much to play: a number of games, a level of effort, or until intervals are narrow.

use crate::runner::{Job, Need, ProgressBar, Tally, games_in};
use crate::stats::Confidence;
use crate::{Error, Player, Runner};
use std::ops::Range;

/// A run for precision that is given no number of games plays at most this many times the usual.
const MOST_FOR_PRECISION: u64 = 1000;
const FIRST_LOOK: u64 = 200;
/// A plan for more than this many times the samples so far is often twice what is needed.
const SUREST_GROWTH: f64 = 8.0;
/// An interval that is still unbounded at this look is given up.
const LAST_HOPE: u32 = 3;

/// Picks the bots and game counts that are not given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Effort {
    Quick,
    #[default]
    Normal,
    Deep,
}

impl Effort {
    /// The games that fit some milliseconds at normal effort, as a round number up to `most`.
    ///
    /// Time is reckoned from the bots' settings and never from the clock, so the count is repeatable.
    fn games(self, milliseconds: u64, players: [&Player; 2], most: u64) -> u64 {
        let scale = [1, 8, 64][self as usize];
        let fitting = (milliseconds * 1_000_000 * scale / 8 / game_cost(players)).min(most * scale / 8).max(scale);
        let unit = 10u64.pow(fitting.ilog10());
        (fitting / unit * unit).max(10)
    }
}

/// A rough time for one game, in nanoseconds.
pub(crate) fn game_cost(players: [&Player; 2]) -> u64 {
    players.iter().map(|player| player.cost().saturating_mul(120 * player.moves_in_a_turn)).fold(0, u64::saturating_add)
}

/// How much a study plays. A number converts to that many games.
#[derive(Clone, Copy, Debug, Default)]
pub struct Amount {
    /// Games for each row. With a precision, the most games.
    pub games: Option<u64>,
    /// The wanted half-width of each interval.
    pub precision: Option<f64>,
    pub effort: Effort,
}

impl From<u64> for Amount {
    fn from(games: u64) -> Self {
        Self { games: Some(games), ..Self::default() }
    }
}

impl Amount {
    /// The most games for a row whose usual share is given as for [`Effort::games`].
    pub(crate) fn most(&self, milliseconds: u64, players: [&Player; 2], most: u64) -> u64 {
        let usual = || self.effort.games(milliseconds, players, most);
        self.games.unwrap_or_else(|| usual() * self.precision.map_or(1, |_| MOST_FOR_PRECISION))
    }

    /// The games for a figure that only supports another, which `games` may lower and never raises.
    pub(crate) fn on_the_side(&self, milliseconds: u64, players: [&Player; 2], most: u64) -> u64 {
        self.effort.games(milliseconds, players, most).min(self.games.unwrap_or(u64::MAX))
    }

    /// Plays each job's number of samples, or stops a job earlier once `margin` is within the precision.
    /// Each tally comes with the confidence at which its intervals hold in spite of the looks.
    pub(crate) fn play<J: Job>(
        &self,
        runner: &Runner,
        bar: &ProgressBar,
        work: &[(J, u64)],
        margin: impl Fn(&J, &J::Tally, Confidence) -> f64,
    ) -> Result<Vec<(J::Tally, Confidence)>, Error> {
        let Some(precision) = self.precision else {
            let ranges: Vec<_> = work.iter().map(|(job, samples)| (job, 0..*samples)).collect();
            return Ok(runner
                .play_each(bar, Need::Final, &ranges)?
                .into_iter()
                .map(|tally| (tally, Confidence::USUAL))
                .collect());
        };
        let mut results: Vec<_> = work.iter().map(|_| (J::Tally::default(), Confidence::USUAL)).collect();
        let first = |(job, (_, most)): (usize, &(J, u64))| Stage {
            job,
            samples: 0..FIRST_LOOK.min(*most),
            look: 0,
            is_pilot: false,
        };
        let mut open: Vec<_> = work.iter().enumerate().map(first).collect();
        while !open.is_empty() && !runner.is_stopped() {
            let ranges: Vec<_> = open.iter().map(|stage| (&work[stage.job].0, stage.samples.clone())).collect();
            bar.set_length(bar.position() + games_in(&ranges));
            let mut fresh = runner.play_each(bar, Need::Staged, &ranges)?.into_iter();
            open.retain_mut(|stage| {
                let ((job, most), (tally, confidence)) = (&work[stage.job], &mut results[stage.job]);
                tally.add(fresh.next().unwrap_or_default());
                *confidence = Confidence::at_look(stage.look);
                if !stage.is_pilot {
                    let now = margin(job, tally, *confidence);
                    if now <= precision || (!now.is_finite() && stage.look >= LAST_HOPE) {
                        return false;
                    }
                    stage.look += 1;
                }
                stage.plan(margin(job, tally, Confidence::at_look(stage.look)) / precision, *most);
                !stage.samples.is_empty()
            });
        }
        Ok(results)
    }
}

/// The samples that a job plays next, in a run for precision.
struct Stage {
    job: usize,
    samples: Range<u64>,
    /// The number of the next look that may stop it.
    look: u32,
    /// These samples only serve a better plan. The job never stops after them, so they take none of the risk.
    is_pilot: bool,
}

impl Stage {
    /// Moves on, given how many times too wide the margin would be at the next look.
    fn plan(&mut self, excess: f64, most: u64) {
        // Margins fall as the root of the games. A tenth more makes another look unlikely.
        let needed = 1.1 * excess * excess;
        let growth = if needed.is_finite() { needed.max(1.25) } else { 4.0 };
        self.is_pilot = growth > SUREST_GROWTH;
        let growth = if self.is_pilot { (growth / 4.0).min(100.0) } else { growth };
        self.samples = self.samples.end..((self.samples.end as f64 * growth) as u64).min(most);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::{Dice, Interval};

    /// Tosses of a coin that shows heads three times in ten.
    struct Coin(u64);

    impl Job for Coin {
        type Tally = [u64; 2];

        fn identity(&self) -> Option<String> {
            None
        }

        fn size(&self) -> (u64, u64) {
            (1, 10)
        }

        fn play(&self, samples: impl Iterator<Item = u64>) -> Result<[u64; 2], Error> {
            let mut counts = [0; 2];
            samples.for_each(|toss| counts[usize::from(Dice::new(self.0 << 32 | toss).fraction() < 0.3)] += 1);
            Ok(counts)
        }
    }

    #[test]
    fn a_misleading_first_look_does_not_waste_games() {
        // Like a ratio's, this margin falls faster at first than the root of the samples. It needs about 4,400.
        let margin = |_: &Coin, counts: &[u64; 2], _| {
            let samples = (counts[0] + counts[1]) as f64;
            (1.0 + 200.0 / samples) / samples.sqrt()
        };
        let amount = Amount { precision: Some(0.0158), ..Amount::default() };
        let results = amount.play(&Runner::default(), &ProgressBar::hidden(), &[(Coin(1), 1 << 20)], margin).unwrap();
        assert!((4300..6000).contains(&results[0].0.iter().sum::<u64>()), "{results:?}");
    }

    #[test]
    fn intervals_are_as_narrow_as_asked_and_still_cover_the_truth() {
        let rate = |&[tails, heads]: &[u64; 2], confidence| Interval::rate(heads, heads + tails, confidence);
        let (amount, coins) = (
            Amount { precision: Some(0.03), ..Amount::default() },
            Vec::from_iter((0..1000).map(|seed| (Coin(seed), 1 << 20))),
        );
        let margin = |_: &Coin, counts: &[u64; 2], confidence| rate(counts, confidence).margin();
        let results = amount.play(&Runner::default(), &ProgressBar::hidden(), &coins, margin).unwrap();
        let rates = Vec::from_iter(results.iter().map(|(counts, confidence)| rate(counts, *confidence)));
        assert!(rates.iter().all(|rate| (0.02..=0.03).contains(&rate.margin())));
        assert!((950..995).contains(&rates.iter().filter(|rate| rate.contains(0.3)).count()));
    }
}

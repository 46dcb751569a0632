//! When a mission's games are decided. One set of games then gives the clear rate under every shorter move limit.

use crate::Error;
use crate::board::{Geometry, on_geometry};
use crate::game::{Goal, Verdict};
use crate::runner::{Arena, Best, Job, tally};
use crate::stats::{Confidence, Interval};
use crate::study::attempts::Attempts;
use std::collections::BTreeMap;

tally! {
    pub(super) struct Clock {
        /// By the player's moves: the games that failed, and those that cleared.
        ends: BTreeMap<u16, [u64; 2]>,
        pub forfeit: Best<String>,
    }
}

impl Clock {
    fn ended_within(&self, moves: u16) -> [u64; 2] {
        self.ends.range(..=moves).fold([0; 2], |sum, (_, counts)| [sum[0] + counts[0], sum[1] + counts[1]])
    }

    pub fn games(&self) -> u64 {
        self.ended_within(u16::MAX).iter().sum()
    }

    /// The share of the games that ended within some moves.
    pub fn share_within(&self, moves: u16) -> f64 {
        self.ended_within(moves).iter().sum::<u64>() as f64 / self.games().max(1) as f64
    }

    /// Under a limit that is at most the one that was played.
    pub fn rate(&self, goal: Goal, limit: u16) -> Interval {
        let ([failed, cleared], games) = (self.ended_within(limit), self.games());
        Interval::rate(if goal == Goal::Survive { games - failed } else { cleared }, games, Confidence::USUAL)
    }
}

/// A sample is one game.
pub(super) struct Timed<'a>(pub Attempts<'a>);

impl Timed<'_> {
    fn play_in<G: Geometry>(&self, mut arena: Arena<G>, samples: impl Iterator<Item = u64>) -> Result<Clock, Error> {
        let (Self(attempts), mut clock) = (self, Clock::default());
        let dealer = attempts.dealer();
        for number in samples {
            let verdict = attempts.objective.verdict(dealer.play(&mut arena, number)?);
            let moves = attempts.objective.moves_in(arena.game.position().ply(), arena.game.start().turn());
            clock.ends.entry(moves).or_default()[usize::from(verdict == Verdict::Cleared)] += 1;
            arena.forfeit.take().into_iter().for_each(|reason| clock.forfeit.offer(reason));
        }
        Ok(clock)
    }
}

impl Job for Timed<'_> {
    type Tally = Clock;

    fn identity(&self) -> Option<String> {
        self.0.identity().map(|attempts| format!("clock {attempts}"))
    }

    fn size(&self) -> (u64, u64) {
        self.0.size()
    }

    fn play(&self, samples: impl Iterator<Item = u64>) -> Result<Clock, Error> {
        on_geometry!(self.0.arena()?, |arena| self.play_in(arena, samples))
    }
}

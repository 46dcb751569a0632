//! A planned mission, its games so far, and the move limit that brings it nearest to a clear rate.

use super::clock::Clock;
use super::palette::Role;
use super::plan::Plan;
use crate::Mission;
use crate::game::Objective;
use crate::stats::outside;
use crate::study::race::{Merit, best};
use std::ops::RangeInclusive;

/// How much it counts that a middling limit would do, beside whether any would.
const WEIGHT_OF_MIDDLE: f64 = 0.3;

#[derive(Clone)]
pub(super) struct Candidate {
    pub plan: Plan,
    /// With the longest limit.
    pub mission: Mission,
    pub newcomers: Vec<Role>,
    pub clock: Clock,
}

/// A place on the curve, and the limits with which it may be met.
#[derive(Clone)]
pub(super) struct Aim {
    pub wanted: f64,
    pub limits: RangeInclusive<u16>,
}

impl Aim {
    fn middle(&self) -> u16 {
        self.limits.end() * 2 / 3
    }

    /// By how much it is too easy under a limit.
    fn excess(&self, candidate: &Candidate, limit: u16) -> f64 {
        candidate.clock.rate(candidate.mission.objective.goal, limit).value - self.wanted
    }

    /// The same under a middling limit. One that needs a far shorter limit is only a race against the clock.
    pub fn ease(&self, candidate: &Candidate) -> f64 {
        self.excess(candidate, self.middle())
    }

    pub fn merit(&self, candidate: &Candidate) -> Merit {
        let [short, long] = [self.limits.start(), self.limits.end()].map(|&limit| self.excess(candidate, limit));
        let miss = outside(0.0, (short.min(long), short.max(long)));
        (miss + WEIGHT_OF_MIDDLE * self.ease(candidate).abs(), 0.0)
    }

    /// The mission under the best limit, and how far its clear rate is off.
    pub fn fitted(&self, candidate: &Candidate) -> (Mission, f64) {
        let misses = self.limits.clone().map(|limit| (limit, self.excess(candidate, limit).abs()));
        let (limit, miss) = best(misses, 1, |&(limit, miss)| (miss, limit.abs_diff(self.middle()).into()))[0];
        let objective = Objective { move_limit: Some(limit), ..candidate.mission.objective };
        (Mission { objective, ..candidate.mission.clone() }, miss)
    }
}

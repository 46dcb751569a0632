//! What the games so far say of an army: the sum of its pieces' strengths, corrected by its own results.

use super::bout::Meeting;
use super::shop::{Army, count};
use crate::rules::Kind;
use crate::stats::paired::{self, Fit, Pairing};
use crate::stats::{Confidence, Interval, logistic};
use std::collections::BTreeMap;

/// How far an army is expected to lie from the sum of its pieces, as a standard deviation in logits.
const DEPARTURE: f64 = 0.5;

/// Points scored beyond those expected, and their variance.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Surprise {
    pub points: f64,
    pub variance: f64,
}

pub(super) struct Model<'a> {
    pub kinds: &'a [Kind],
    /// A strength for each of those.
    pub fit: Fit,
    surprises: BTreeMap<Army, Surprise>,
}

impl<'a> Model<'a> {
    pub fn new(kinds: &'a [Kind], meetings: &[Meeting]) -> Self {
        let pairing = |Meeting { armies: [first, second], pairs }: &Meeting| Pairing {
            features: kinds.iter().map(|&kind| count(first, kind) as f64 - count(second, kind) as f64).collect(),
            pairs: *pairs,
        };
        let fit = paired::fit(kinds.len(), &Vec::from_iter(meetings.iter().map(pairing)));
        let mut model = Self { kinds, fit, surprises: BTreeMap::new() };
        model.observe(meetings);
        model
    }

    /// Corrects the armies that played, and leaves the pieces' strengths as they are.
    pub fn observe(&mut self, meetings: &[Meeting]) {
        for meeting in meetings {
            let surprise = self.surprise(meeting);
            for (army, sign) in meeting.armies.iter().zip([1.0, -1.0]) {
                let sum = self.surprises.entry(army.clone()).or_default();
                sum.points += sign * surprise.points;
                sum.variance += surprise.variance;
            }
        }
    }

    /// Of the first army.
    pub fn surprise(&self, meeting: &Meeting) -> Surprise {
        let (games, [first, second]) = (meeting.games() as f64, &meeting.armies);
        let chance = logistic(self.sum(first) - self.sum(second));
        Surprise {
            points: games * (meeting.score(Confidence::USUAL).value - chance),
            variance: games * chance * (1.0 - chance),
        }
    }

    fn sum(&self, army: &[Kind]) -> f64 {
        self.kinds.iter().zip(&self.fit.coefficients).map(|(&kind, each)| count(army, kind) as f64 * each).sum()
    }

    /// In logits.
    pub fn strength(&self, army: &[Kind]) -> f64 {
        let surprise = self.surprises.get(army).copied().unwrap_or_default();
        self.sum(army) + surprise.points / (surprise.variance + DEPARTURE.powi(-2))
    }

    pub fn elo(&self, kind: Kind) -> Interval {
        self.fit.elo(|index| f64::from(self.kinds[index] == kind), Confidence::USUAL)
    }
}

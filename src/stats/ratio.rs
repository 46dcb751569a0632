use super::{Confidence, Interval};
use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

/// Sums for a ratio of two totals, such as captures to lives. Each game is one sample of both,
/// since what happens within a game is not independent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ratio([u128; 6]);

impl Ratio {
    pub fn record(&mut self, amount: u64, per: u64) {
        let (x, y) = (u128::from(amount), u128::from(per));
        self.add(Self([u128::from(per > 0), x, y, x * x, x * y, y * y]));
    }

    pub fn add(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, part)| *sum = sum.saturating_add(part));
    }

    /// The sum of the denominators.
    pub fn count(&self) -> u64 {
        self.0[2] as u64
    }

    /// By the delta method. One imagined sample is off by a `unit`, so a constant sample is not certain.
    pub fn interval(&self, unit: f64) -> Option<Interval> {
        let [samples, x, y, xx, xy, yy] = self.0.map(|sum| sum as f64);
        let t =
            StudentsT::new(0.0, 1.0, (samples - 1.0).min(1000.0)).ok()?.inverse_cdf(1.0 - Confidence::USUAL.risk / 2.0);
        let value = x / y;
        let spread = (xx - 2.0 * value * xy + value * value * yy).max(0.0) * samples / (samples - 1.0) + unit * unit;
        let interval = Interval::around(value, t * spread.sqrt() / y);
        Some(Interval { low: interval.low.max(0.0), ..interval }.times(1.0 / unit))
    }

    /// For a ratio that cannot pass 1.
    pub fn share(&self) -> Option<Interval> {
        self.interval(1.0).map(|share| Interval { high: share.high.min(1.0), ..share })
    }
}

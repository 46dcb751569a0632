//! Intervals, ratings, the sequential test and regression. Nothing here knows of games.

mod dice;
mod distinct;
pub(crate) mod forecast;
mod interval;
pub(crate) mod lead;
pub(crate) mod material;
pub(crate) mod paired;
mod ratio;
pub(crate) mod scale;
pub(crate) mod spread;
pub(crate) mod sprt;
pub(crate) mod threshold;

pub use dice::Dice;
pub(crate) use distinct::Distinct;
pub use interval::Interval;
pub(crate) use interval::{Confidence, ELO_PER_LOGIT};
pub(crate) use ratio::Ratio;

pub(crate) fn logistic(logit: f64) -> f64 {
    1.0 / (1.0 + (-logit).exp())
}

/// How far a value lies outside a range.
pub(crate) fn outside(value: f64, (low, high): (f64, f64)) -> f64 {
    (low - value).max(value - high).max(0.0)
}

#[cfg(test)]
mod tests;

//! How far the true rates of some cases lie apart, given a few trials of each.

use super::{Confidence, Interval};

/// The standard deviation of the true rates. `cases[k]` had `k` successes, out of one less than the length of `cases`.
///
/// Chance alone scatters the measured rates, but two trials of a case agree more often than chance only if the true
/// rates differ. That excess is their variance. Its interval is by the delta method, with the case as the sample.
pub fn spread(cases: &[u64], confidence: Confidence) -> Option<Interval> {
    let (trials, count) = (cases.len().saturating_sub(1) as f64, cases.iter().sum::<u64>() as f64);
    if trials < 2.0 || count < 2.0 {
        return None;
    }
    let total = |of: &dyn Fn(f64) -> f64| cases.iter().enumerate().map(|(k, &n)| n as f64 * of(k as f64)).sum::<f64>();
    let rate = total(&|k| k / trials) / count;
    let excess = |k: f64| k * (k - 1.0) / (trials * (trials - 1.0)) - 2.0 * rate * k / trials + rate * rate;
    let mean = total(&excess) / count;
    let rate_variance = total(&|k| (k / trials - rate).powi(2)) / (count * (count - 1.0));
    // Rare extremes may be missing from the sample, so one imagined case fails always and one never.
    let squared = |k: f64| (excess(k) - mean).powi(2);
    let error = (total(&squared) + squared(0.0) + squared(trials)).sqrt() / count;
    let Interval { value, low, high } = Interval::around(mean + rate_variance, confidence.z() * error);
    // An error in the mean rate, either way, also hides its square. Near a rate of a half that is all of the error.
    let low = low - confidence.z().powi(2) * rate_variance;
    let [value, low, high] = [value, low, high].map(|variance| variance.clamp(0.0, 0.25).sqrt());
    Some(Interval { value, low, high })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Dice;

    #[test]
    fn intervals_cover_the_true_spread() {
        let mut dice = Dice::new(11);
        let one_in_ten = [0.0, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7];
        for rates in [&[0.5][..], &[0.1], &[0.3, 0.7], &[0.0, 0.2, 0.5, 0.9], &one_in_ten, &[0.0, 0.0, 0.0, 1.0]] {
            let mean = |power| rates.iter().map(|rate: &f64| rate.powi(power)).sum::<f64>() / rates.len() as f64;
            let truth = (mean(2) - mean(1).powi(2)).max(0.0).sqrt();
            for count in [30, 100] {
                let (mut covered, mut width) = (0, 0.0);
                for _ in 0..400 {
                    let mut cases = [0; 7];
                    for _ in 0..count {
                        let rate = dice.pick(rates).unwrap();
                        cases[(0..6).filter(|_| dice.fraction() < rate).count()] += 1;
                    }
                    let interval = spread(&cases, Confidence::USUAL).unwrap();
                    covered += u32::from(interval.contains(truth));
                    width += (interval.high - interval.low) / 400.0;
                }
                assert!(covered >= 368, "{covered} of 400 for {count} of {rates:?}");
                assert!(count < 100 || width < 0.17, "{width} for {rates:?}");
            }
        }
    }
}

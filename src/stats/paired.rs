//! Logistic regression on pairs of games played from both sides. Ratings and piece values both use it.
//!
//! A contender's expected score is σ(x·β + a) with the advantage and σ(x·β − a) without it.
//! Each group, such as a layout, has its own advantage `a`. A draw is half a point.

use super::{Confidence, ELO_PER_LOGIT, Interval};
use nalgebra::{DMatrix, DVector};

/// Normal priors keep a clean sweep finite, and its interval of use. These are their standard deviations.
const COEFFICIENT_PRIOR_ELO: f64 = 500.0;
const ADVANTAGE_PRIOR_ELO: f64 = 1000.0;

/// Counts of pairs, by the contender's half points with the advantage and then without.
pub type PairCounts = [[u64; 3]; 3];

/// The pairs by their total: LL, LD, WL or DD, WD, WW.
pub fn by_total(pairs: &PairCounts) -> [u64; 5] {
    let mut totals = [0; 5];
    for (first, second, count) in cells(pairs) {
        totals[first + second] += count;
    }
    totals
}

fn cells(pairs: &PairCounts) -> impl Iterator<Item = (usize, usize, u64)> {
    (0..9).map(|cell| (cell / 3, cell % 3, pairs[cell / 3][cell % 3])).filter(|cell| cell.2 > 0)
}

/// Pairs that were played under the same conditions.
pub struct Pairing {
    pub features: Vec<f64>,
    pub group: usize,
    pub pairs: PairCounts,
}

/// Coefficients in logits, with a covariance for which the pair is the sample.
#[derive(Clone, Debug)]
pub struct Fit {
    pub coefficients: DVector<f64>,
    pub covariance: DMatrix<f64>,
}

impl Fit {
    /// A weighted sum of the coefficients, in Elo.
    pub fn elo(&self, weight: impl Fn(usize) -> f64, confidence: Confidence) -> Interval {
        let sum = self.coefficients.iter().enumerate().map(|(index, coefficient)| weight(index) * coefficient).sum();
        Interval::around(sum, confidence.z() * self.error(weight)).times(ELO_PER_LOGIT)
    }

    /// The standard error of a weighted sum of the coefficients, in logits.
    pub fn error(&self, weight: impl Fn(usize) -> f64) -> f64 {
        let weights = DVector::from_fn(self.coefficients.len(), |index, _| weight(index));
        weights.dot(&(&self.covariance * &weights)).max(0.0).sqrt()
    }
}

/// One group's advantage, and its row of the Newton system.
#[derive(Clone)]
struct Group {
    advantage: f64,
    slope: f64,
    curvature: f64,
    coupling: DVector<f64>,
}

pub fn fit(features: usize, pairings: &[Pairing]) -> Fit {
    let [prior, advantage_prior] =
        [COEFFICIENT_PRIOR_ELO, ADVANTAGE_PRIOR_ELO].map(|elo| (ELO_PER_LOGIT / elo).powi(2));
    let group_count = pairings.iter().map(|pairing| pairing.group + 1).max().unwrap_or(0);
    let rows: Vec<_> = pairings.iter().map(|pairing| DVector::from_column_slice(&pairing.features)).collect();
    let mut coefficients = DVector::zeros(features);
    let mut groups =
        vec![Group { advantage: 0.0, slope: 0.0, curvature: 0.0, coupling: coefficients.clone() }; group_count];
    let mut inverse = DMatrix::identity(features, features) / prior;
    let expected = |edge: f64, group: &Group| {
        [edge + group.advantage, edge - group.advantage].map(|logit| 1.0 / (1.0 + (-logit).exp()))
    };

    for _ in 0..200 {
        let mut slope = -prior * &coefficients;
        let mut curvature = DMatrix::identity(features, features) * prior;
        for group in &mut groups {
            (group.slope, group.curvature) = (-advantage_prior * group.advantage, advantage_prior);
            group.coupling.fill(0.0);
        }
        for (pairing, row) in pairings.iter().zip(&rows) {
            let group = &mut groups[pairing.group];
            let [with, without] = expected(row.dot(&coefficients), group);
            let sum = |term: &dyn Fn(f64, f64) -> f64| -> f64 {
                cells(&pairing.pairs)
                    .map(|(first, second, count)| {
                        count as f64 * term(first as f64 / 2.0 - with, second as f64 / 2.0 - without)
                    })
                    .sum()
            };
            let [weight_with, weight_without] = [with, without].map(|chance| sum(&|_, _| chance * (1.0 - chance)));
            slope.axpy(sum(&|first, second| first + second), row, 1.0);
            curvature.ger(weight_with + weight_without, row, row, 1.0);
            group.slope += sum(&|first, second| first - second);
            group.curvature += weight_with + weight_without;
            group.coupling.axpy(weight_with - weight_without, row, 1.0);
        }
        // Eliminating the advantages keeps the work linear in the number of groups.
        for group in &groups {
            slope.axpy(-group.slope / group.curvature, &group.coupling, 1.0);
            curvature.ger(-1.0 / group.curvature, &group.coupling, &group.coupling, 1.0);
        }
        let Some(factors) = curvature.cholesky() else { break };
        inverse = factors.inverse();
        let step = &inverse * slope;
        let group_steps: Vec<_> =
            groups.iter().map(|group| (group.slope - group.coupling.dot(&step)) / group.curvature).collect();
        let longest = group_steps.iter().chain(&step).fold(0.0, |longest: f64, step| longest.max(step.abs()));
        let damping = 1.0 / longest.max(1.0);
        coefficients.axpy(damping, &step, 1.0);
        groups.iter_mut().zip(group_steps).for_each(|(group, step)| group.advantage += damping * step);
        if longest < 1e-8 {
            break;
        }
    }

    // The sandwich estimator. It starts as if each feature had seen one more win and one more loss,
    // so that a sweep or a run of draws is not taken for certainty.
    let mut spread = DMatrix::identity(features, features) * (0.5 + prior);
    for (pairing, row) in pairings.iter().zip(&rows) {
        let group = &groups[pairing.group];
        let [with, without] = expected(row.dot(&coefficients), group);
        for (first, second, count) in cells(&pairing.pairs) {
            let (first, second) = (first as f64 / 2.0 - with, second as f64 / 2.0 - without);
            let influence = row * (first + second) - &group.coupling * ((first - second) / group.curvature);
            spread.ger(count as f64, &influence, &influence, 1.0);
        }
    }
    Fit { coefficients, covariance: &inverse * spread * &inverse }
}

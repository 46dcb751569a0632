//! Weights that are sums of shared parameters, and Adam's steps towards the most probable ones.

use super::sharing::{Likeness, Share};
use indexmap::IndexSet;

const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.99;

/// Each weight and each parameter is `N` numbers. Parameters count in standard deviations of their priors.
pub(super) struct Parameters<const N: usize> {
    pub weights: Vec<[f32; N]>,
    /// Of the loss, by each weight. A step uses them up.
    pub gradients: Vec<[f32; N]>,
    pub values: Vec<[f32; N]>,
    /// A weight, a parameter, and how much of the second is in the first.
    links: Vec<(u32, u32, f32)>,
    /// The running means of each parameter's gradient, and of its square.
    moments: Vec<[[f32; N]; 2]>,
    /// The share of those means that is still their start at 0.
    unfilled: [f32; 2],
}

#[inline(always)]
pub(super) fn add_times<const N: usize>(sum: &mut [f32; N], times: f32, part: &[f32; N]) {
    *sum = std::array::from_fn(|index| sum[index] + times * part[index]);
}

impl<const N: usize> Parameters<N> {
    /// From the parts of each weight, and where each parameter starts.
    pub fn new(weights: impl Iterator<Item = Vec<Share>>, mut first: impl FnMut(Likeness) -> f32) -> Self {
        let (mut names, mut links, mut count) = (IndexSet::new(), Vec::new(), 0);
        for shares in weights {
            links.extend(shares.into_iter().map(|(name, width)| (count, names.insert_full(name).0 as u32, width)));
            count += 1;
        }
        let mut parameters = Self {
            weights: vec![[0.0; N]; count as usize],
            gradients: vec![[0.0; N]; count as usize],
            values: names.iter().map(|&name| std::array::from_fn(|_| first(name))).collect(),
            links,
            moments: vec![[[0.0; N]; 2]; names.len()],
            unfilled: [1.0; 2],
        };
        parameters.compose();
        parameters
    }

    #[inline(always)]
    fn compose(&mut self) {
        self.weights.fill([0.0; N]);
        for &(weight, parameter, width) in &self.links {
            add_times(&mut self.weights[weight as usize], width, &self.values[parameter as usize]);
        }
    }

    /// `evidence` turns the gradients of one batch into those of the log-likelihood of all the samples.
    #[inline(always)]
    pub fn step(&mut self, rate: f32, evidence: f32) {
        // The prior's gradient is the value itself.
        let mut slopes = self.values.clone();
        for &(weight, parameter, width) in &self.links {
            add_times(&mut slopes[parameter as usize], evidence * width, &self.gradients[weight as usize]);
        }
        self.gradients.fill([0.0; N]);
        self.unfilled = [self.unfilled[0] * MOMENTUM, (self.unfilled[1] * MEMORY)]
            .map(|share| if share < 1e-6 { 0.0 } else { share });
        let rate = rate * (1.0 - self.unfilled[1]).sqrt() / (1.0 - self.unfilled[0]);
        for ((value, [mean, square]), slope) in self.values.iter_mut().zip(&mut self.moments).zip(slopes) {
            *mean = std::array::from_fn(|lane| MOMENTUM * mean[lane] + (1.0 - MOMENTUM) * slope[lane]);
            *square =
                std::array::from_fn(|lane| MEMORY * square[lane] + (1.0 - MEMORY) * (slope[lane] * slope[lane] + 1.0));
            *value = std::array::from_fn(|lane| value[lane] - rate * mean[lane] / square[lane].sqrt());
        }
        self.compose();
    }
}

//! Fitting a correction to the evaluation. It uses one thread, and only arithmetic that is the same on every machine.

use super::parameters::{Parameters, add_times};
use super::samples::{Sample, Samples, expectation};
use super::sharing::{Likeness, Sharing, TERM_WIDTH};
use crate::board::{Side, Wide};
use crate::bot::eval::{Inputs, Lesson, SATURATED, TERM_UNIT, UNITS};
use crate::bot::interrupt;
use crate::stats::Dice;

/// The units that look from one side.
const VIEW: usize = UNITS / 2;
/// A fit takes this many steps, and sees each sample about this many times.
const STEPS: usize = 400;
const EPOCHS: usize = 4;
const BATCH: [usize; 2] = [16, 2048];
/// The first step, in standard deviations of a prior. Later ones shrink to nothing.
const RATE: f32 = 0.06;
/// The width of the prior for a unit's weight, in hundredths of a pawn.
const OUTPUT_WIDTH: f32 = 100.0;
/// What a lesson adds is taken to stay within this many times its usual size.
const SPREAD: f32 = 2.0;

pub(super) struct Fit {
    /// The weights of the terms that it starts from.
    known: Vec<[i16; 2]>,
    terms: Parameters<2>,
    direct: Parameters<2>,
    /// For each input, White's view and then Black's.
    rows: Parameters<VIEW>,
    /// For the view of the side to move, and for the other.
    outputs: Parameters<VIEW>,
    /// The inputs below this number are pieces on squares.
    pieces: usize,
    spread: f32,
    dice: Dice,
}

impl Fit {
    /// Without inputs, it fits the terms alone. `caution` divides the width of their priors.
    pub fn new(known: &[[i16; 2]], terms: usize, inputs: Option<(&Inputs<Wide>, Sharing)>, caution: f32) -> Self {
        let (mut dice, mut known) = (Dice::new(0), known.to_vec());
        known.resize(terms, [0; 2]);
        let all = inputs.map(|(inputs, sharing)| (inputs.all(), inputs.hidden(), sharing));
        let direct = all.iter().flat_map(|(all, _, sharing)| all.iter().map(|&input| sharing.direct(input)));
        let rows = all.iter().flat_map(|(all, hidden, sharing)| {
            all[..*hidden].iter().flat_map(|&input| Side::BOTH.map(|viewer| sharing.hidden(input, viewer)))
        });
        // Units must differ from the start, or they would all learn the same.
        let first = |likeness| if likeness == Likeness::Always { 1.0 } else { dice.fraction() as f32 - 0.5 };
        let outputs = [true, false].map(|is_mover| vec![(Likeness::ToMove(is_mover), OUTPUT_WIDTH)]);
        let term = |term| vec![(Likeness::Term(term), TERM_WIDTH / caution)];
        Self {
            known,
            terms: Parameters::new((0..terms).map(term), |_| 0.0),
            direct: Parameters::new(direct, |_| 0.0),
            rows: Parameters::new(rows, first),
            outputs: Parameters::new(outputs.into_iter(), |_| 0.0),
            pieces: inputs.map_or(0, |(inputs, _)| inputs.pieces()),
            spread: 0.0,
            dice,
        }
    }

    /// Goes on from the weights so far.
    pub fn improve(&mut self, rounds: &[Samples]) {
        let places = |(round, samples): (usize, &Samples)| (0..samples.list.len() as u32).map(move |at| (round, at));
        let mut order = Vec::from_iter(rounds.iter().enumerate().flat_map(places));
        self.dice.shuffle(&mut order);
        let size = (order.len() * EPOCHS / STEPS).clamp(BATCH[0], BATCH[1]);
        let steps = (order.len() * EPOCHS / size).min(STEPS);
        let (mut order, evidence) = (order.iter().cycle(), order.len() as f32 / size as f32);
        for step in (0..steps).take_while(|_| !interrupt::is_requested()) {
            let batch = Vec::from_iter(order.by_ref().take(size).map(|&(round, at)| (&rounds[round], at as usize)));
            descend(self, &batch, RATE * (1.0 - step as f32 / steps as f32), evidence);
        }
    }

    pub fn lesson(&self) -> Lesson {
        let whole = |weight: f32| weight.round() as i16;
        let term = |(known, change): (&[i16; 2], &[f32; 2])| [0, 1].map(|at| whole(f32::from(known[at]) + change[at]));
        let row = |views: &[[f32; VIEW]; 2]| {
            std::array::from_fn(|unit| whole(views.as_flattened()[unit] * f32::from(SATURATED)))
        };
        Lesson {
            terms: self.known.iter().zip(&self.terms.weights).map(term).collect(),
            direct: self.direct.weights.iter().map(|pair| pair.map(whole)).collect(),
            rows: self.rows.weights.as_chunks().0.iter().map(row).collect(),
            outputs: [0, 1].map(|turn| std::array::from_fn(|unit| whole(self.output(turn, unit / VIEW)[unit % VIEW]))),
            spread: (SPREAD * self.spread) as i32,
            ..Lesson::default()
        }
    }

    /// The weights of one view's units, for White.
    #[inline(always)]
    fn output(&self, turn: usize, view: usize) -> [f32; VIEW] {
        let (weights, sign) = (&self.outputs.weights[usize::from(turn != view)], [1.0, -1.0][view]);
        std::array::from_fn(|unit| sign * weights[unit])
    }

    /// Adds one sample's gradients, and returns the part of its score that the running evaluation would not hold.
    #[inline(always)]
    fn learn_from(&mut self, samples: &Samples, at: usize) -> f32 {
        let Sample { known, phase, turn, target, hidden, direct } = &samples.list[at];
        let has_inputs = usize::from(self.pieces > 0);
        let hidden = &samples.inputs.hidden[hidden.start as usize..][..hidden.len() * has_inputs];
        let direct = &samples.inputs.direct[direct.start as usize..][..direct.len() * has_inputs];
        let (turn, count) = (usize::from(*turn), self.known.len());
        let terms = &samples.terms[at * count.next_multiple_of(2)..][..count];
        // The side to move comes first, and has its direct weight already.
        let pieces = hidden.get(1..).unwrap_or_default();

        let (mut placed, mut added, mut sums) = ([0.0; 2], [0.0; 2], [[0.0; VIEW]; 2]);
        for (&amount, weight) in terms.iter().zip(&self.terms.weights) {
            add_times(&mut placed, f32::from(amount) / f32::from(TERM_UNIT), weight);
        }
        for &input in pieces.iter().filter(|&&input| usize::from(input) < self.pieces) {
            add_times(&mut placed, 1.0, &self.direct.weights[usize::from(input)]);
        }
        for &input in direct {
            add_times(&mut added, 1.0, &self.direct.weights[usize::from(input)]);
        }
        for &input in hidden {
            let [white, black] = &self.rows.weights.as_chunks().0[usize::from(input)];
            add_times(&mut sums[0], 1.0, white);
            add_times(&mut sums[1], 1.0, black);
        }
        let (outputs, mut squares, mut slopes) = ([self.output(turn, 0), self.output(turn, 1)], sums, sums);
        let mut extra = added[0] * phase[0] + added[1] * phase[1];
        for view in 0..2 {
            for unit in 0..VIEW {
                let (sum, weight) = (sums[view][unit].clamp(0.0, 1.0), outputs[view][unit]);
                squares[view][unit] = sum * sum;
                slopes[view][unit] = if sum < 1.0 { 2.0 * sum * weight } else { 0.0 };
            }
            extra += squares[view].iter().zip(outputs[view]).map(|(square, weight)| square * weight).sum::<f32>();
        }

        let score = known + placed[0] * phase[0] + placed[1] * phase[1] + extra;
        let error = (expectation(score / samples.scale) - target) / samples.scale;
        for (&amount, gradient) in terms.iter().zip(&mut self.terms.gradients) {
            add_times(gradient, error * f32::from(amount) / f32::from(TERM_UNIT), phase);
        }
        for &input in pieces.iter().filter(|&&input| usize::from(input) < self.pieces).chain(direct) {
            add_times(&mut self.direct.gradients[usize::from(input)], error, phase);
        }
        for &input in hidden {
            let [white, black] = &mut self.rows.gradients.as_chunks_mut().0[usize::from(input)];
            add_times(white, error, &slopes[0]);
            add_times(black, error, &slopes[1]);
        }
        for (view, sign) in [(0, 1.0), (1, -1.0)] {
            add_times(&mut self.outputs.gradients[usize::from(turn != view)], sign * error, &squares[view]);
        }
        extra
    }
}

hot!(
    fn descend(fit: &mut Fit, batch: &[(&Samples, usize)], rate: f32, evidence: f32) {
        let mut squares = 0.0;
        for &(samples, at) in batch {
            let extra = fit.learn_from(samples, at);
            squares += extra * extra;
        }
        fit.spread += ((squares / batch.len() as f32).sqrt() - fit.spread) / 16.0;
        fit.terms.step(rate, evidence);
        fit.direct.step(rate, evidence);
        fit.rows.step(rate, evidence);
        fit.outputs.step(rate, evidence);
    }
);

//! What a search has learned about one game, and how it adds that to the evaluation.

use super::Tapered;
use super::inputs::{Inputs, Reader};
use super::placement::Placement;
use super::weights::Weights;
use crate::board::{Geometry, Side};
use crate::bot::Values;
use crate::game::Position;
use crate::rules::Rules;
use serde::{Deserialize, Serialize};
use std::{fmt, sync::Arc};

/// The hidden units that look from White's side, and as many from Black's.
pub(in crate::bot) const UNITS: usize = 32;
/// A unit's sum counts from 0 up to this, and its square is its output.
pub(in crate::bot) const SATURATED: i16 = 1024;

/// Weights are in hundredths of a pawn for White. A pair is one for the middle game and one for the end game.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lesson {
    /// The piece values that it corrects. Without them, it suits any.
    pub(in crate::bot) base: Option<Values>,
    /// They take the place of the general weights.
    pub(in crate::bot) terms: Vec<[i16; 2]>,
    /// One for each input, or none.
    pub(in crate::bot) direct: Vec<[i16; 2]>,
    /// What each input adds to the sums of the hidden units.
    pub(in crate::bot) rows: Vec<[i16; UNITS]>,
    /// The weight of each unit, by the side to move.
    pub(in crate::bot) outputs: [[i16; UNITS]; 2],
    /// What it adds beyond placement is seldom more than this.
    pub(in crate::bot) spread: i32,
    /// What the pieces turned out to be worth. The search sorts and prunes captures by them.
    pub(in crate::bot) values: Option<Values>,
}

impl Lesson {
    pub(in crate::bot) fn of_terms(terms: Vec<[i16; 2]>) -> Self {
        Self { terms, ..Self::default() }
    }

    pub(in crate::bot) fn general() -> Self {
        Self::of_terms(Weights::general().to_vec())
    }
}

impl fmt::Debug for Lesson {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("..")
    }
}

/// The part of a lesson that is worked out for each position.
pub(super) struct Network<G: Geometry> {
    inputs: Inputs<G>,
    lesson: Arc<Lesson>,
}

impl<G: Geometry> Network<G> {
    pub fn new(rules: &Rules<G>, lesson: &Arc<Lesson>) -> Option<Self> {
        (!lesson.direct.is_empty()).then(|| Self { inputs: Inputs::new(rules), lesson: lesson.clone() })
    }

    /// Puts the weights of pieces on squares into the running evaluation, where they cost nothing.
    pub fn correct(&self, rules: &Rules<G>, placement: &mut Placement<G>) {
        for (side, kind) in Side::BOTH.into_iter().flat_map(|side| rules.kinds().map(move |kind| (side, kind))) {
            for square in rules.squares() {
                placement.correct(side, kind, square, self.lesson.direct[self.inputs.piece(side, kind, square)].into());
            }
        }
    }
}

struct Sums<'a> {
    rows: &'a [[i16; UNITS]],
    weights: &'a [[i16; 2]],
    units: [i16; UNITS],
    direct: [i16; 2],
}

/// Sums wrap, which lets them be added as vectors in every build. Fitted weights are far too small to reach the end.
impl Reader for Sums<'_> {
    #[inline(always)]
    fn hidden(&mut self, input: usize) {
        let row = &self.rows[input];
        self.units = std::array::from_fn(|unit| self.units[unit].wrapping_add(row[unit]));
    }

    #[inline(always)]
    fn direct(&mut self, input: usize) {
        let [middle, end] = self.weights[input];
        self.direct = [self.direct[0].wrapping_add(middle), self.direct[1].wrapping_add(end)];
    }
}

hot!(
    /// White's lead.
    pub(super) fn score<G: Geometry>(network: &Network<G>, position: &Position<G>, phase: i32, progress: i32) -> i32 {
        let Lesson { rows, direct, outputs, .. } = &*network.lesson;
        let mut sums = Sums { rows, weights: direct, units: [0; UNITS], direct: [0; 2] };
        network.inputs.read(position, progress, &mut sums);
        let (mut hidden, weights) = (0i32, &outputs[position.turn().index()]);
        for (sum, &weight) in sums.units.into_iter().zip(weights) {
            let sum = i32::from(sum.clamp(0, SATURATED));
            hidden = hidden.wrapping_add((sum.wrapping_mul(sum) >> SATURATED.ilog2()).wrapping_mul(weight.into()));
        }
        hidden / i32::from(SATURATED) + Tapered::from(sums.direct).at(phase)
    }
);

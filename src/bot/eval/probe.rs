//! How much of each term a position has. It is found by trying weights, so the evaluation need not list its terms twice.

use super::inputs::{Inputs, Reader};
use super::weights::TERMS;
use super::{Evaluator, Lesson, Tapered, WIN, details, phase};
use crate::board::Geometry;
use crate::bot::Values;
use crate::game::{Game, Position};
use crate::rules::Rules;
use std::sync::Arc;

/// A term is measured in this many parts.
pub(in crate::bot) const TERM_UNIT: i16 = 256;

/// What the fit needs of a position, besides its inputs and terms.
pub(in crate::bot) struct Reading {
    /// White's lead by the lesson that the fit starts from.
    pub score: i32,
    /// From 0 in the end game to 256.
    pub phase: i32,
}

pub(in crate::bot) struct Probe<G: Geometry> {
    pub inputs: Inputs<G>,
    known: Evaluator<G>,
    /// It has no weight on any term.
    blank: Evaluator<G>,
    /// Each has a weight on two terms: on one in the middle game, and on the next in the end game.
    pairs: Vec<Evaluator<G>>,
}

/// The terms of a lesson for some rules.
pub(in crate::bot) fn term_count<G: Geometry>(rules: &Rules<G>) -> usize {
    TERMS.len() + rules.kinds().count()
}

impl<G: Geometry> Probe<G> {
    pub fn new(game: &Game<G>, values: &Values, known: &[[i16; 2]], terms: usize) -> Self {
        let with = |terms| Evaluator::taught(game, values, Some(&Arc::new(Lesson::of_terms(terms))));
        let pair = |first| with([vec![[0; 2]; first], vec![[TERM_UNIT, 0], [0, TERM_UNIT]]].concat());
        Self {
            inputs: Inputs::new(game.rules()),
            known: with(known.to_vec()),
            blank: with(Vec::new()),
            pairs: (0..terms).step_by(2).map(pair).collect(),
        }
    }

    /// Adds the position's terms to a list, and shows its inputs. One whose score ignores them has no reading.
    pub fn read(
        &self,
        rules: &Rules<G>,
        position: &Position<G>,
        terms: &mut Vec<i16>,
        reader: &mut impl Reader,
    ) -> Option<Reading> {
        let balance = self.known.balance(position);
        if self.known.is_drawish(rules, position, balance) {
            return None;
        }
        let total =
            |by: &Evaluator<G>| -> Tapered { by.placement.total(position).worth + details(by, rules, position) };
        let blank = total(&self.blank);
        for pair in &self.pairs {
            let amounts = total(pair) - blank;
            terms.extend([amounts.middle(), amounts.end()].map(|amount| amount.clamp(-32_000, 32_000) as i16));
        }
        self.inputs.read(position, self.known.lead(rules, position), reader);
        let score = self.known.score(rules, position, balance, (-WIN, WIN));
        Some(Reading { score: score * i32::from(position.turn().sign()), phase: phase(balance) })
    }
}

//! Quiet positions from practice games, each with the score that the rest of its game suggests.

use super::practice::{Practice, Record, Records};
use crate::board::{Geometry, on_geometry};
use crate::bot::eval::{Probe, Reader, Reading};
use crate::game::{Game, Position, TooManyMoves};
use crate::rules::Rules;
use std::ops::Range;

/// The share of a target that comes from later plies, as in TD(λ). Results alone are too noisy for so few games.
const LAMBDA: f32 = 0.8;
/// The leads, in hundredths of a pawn, that may multiply the odds of winning by e.
const SCALES: [f32; 7] = [100.0, 125.0, 150.0, 180.0, 220.0, 260.0, 300.0];
/// Positions beyond this many in a round are left out, which bounds memory.
const MOST_SAMPLES: usize = 100_000;

/// The expected score at a lead in logits.
#[inline(always)]
pub(super) fn expectation(logits: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-logits))
}

/// The scale by which the search's scores best foretell the results.
pub(super) fn scale_of(records: &Records) -> f32 {
    let error = |scale: f32| -> f32 {
        let of_game = |record: &Record| {
            let result = f32::from(record.result?) / 2.0;
            let misses =
                record.plies.iter().filter_map(|ply| Some(expectation(f32::from(ply.score?) / scale) - result));
            Some(misses.map(|miss| miss * miss).sum::<f32>())
        };
        records.values().filter_map(of_game).sum()
    };
    let errors = SCALES.map(|scale| (error(scale), scale));
    errors.into_iter().rev().min_by(|a, b| a.0.total_cmp(&b.0)).map_or(SCALES[0], |best| best.1)
}

/// White's expected score before each ply. What follows a random move says nothing of what came before it.
fn targets(record: &Record, scale: f32) -> Vec<Option<f32>> {
    let mut later = record.result.map(|points| f32::from(points) / 2.0);
    let mut targets = vec![None; record.plies.len()];
    for (ply, target) in record.plies.iter().zip(&mut targets).rev() {
        later = later.filter(|_| !ply.is_random);
        if let Some(score) = ply.score {
            let now = expectation(f32::from(score) / scale);
            later = Some(later.map_or(now, |later| now + LAMBDA * (later - now)));
            *target = later;
        }
    }
    targets
}

pub(super) struct Sample {
    /// White's lead before any learning.
    pub known: f32,
    /// The shares of middle game and end game.
    pub phase: [f32; 2],
    pub turn: u8,
    pub target: f32,
    pub hidden: Range<u32>,
    pub direct: Range<u32>,
}

/// The samples of one round.
#[derive(Default)]
pub(super) struct Samples {
    pub scale: f32,
    pub list: Vec<Sample>,
    /// The same number for each sample.
    pub terms: Vec<i16>,
    pub inputs: InputLists,
}

#[derive(Default)]
pub(super) struct InputLists {
    pub hidden: Vec<u16>,
    pub direct: Vec<u16>,
}

impl Reader for InputLists {
    fn hidden(&mut self, input: usize) {
        self.hidden.push(input as u16);
    }

    fn direct(&mut self, input: usize) {
        self.direct.push(input as u16);
    }
}

/// Shows each position of some games that the search would judge without looking further, with its target.
pub(super) fn each_quiet<G: Geometry>(
    (practice, records, scale): (&Practice, &Records, f32),
    game: &mut Game<G>,
    mut visit: impl FnMut(&Position<G>, f32) -> bool,
) -> Result<(), TooManyMoves> {
    let rules = game.rules();
    for (&number, record) in records.iter().filter(|(_, record)| !record.plies.is_empty()) {
        let Some((start, _)) = practice.start_of(rules, number) else { continue };
        game.restart(start)?;
        for (ply, target) in record.plies.iter().zip(targets(record, scale)) {
            let (position, Some(mv)) = (game.position(), game.moves().get(ply.choice as usize)) else { break };
            if let Some(target) = target.filter(|_| mv.is_quiet() && !ply.is_random)
                && position.royal_is_attacked(rules, position.turn()) == Ok(false)
                && !visit(position, target)
            {
                return Ok(());
            }
            if game.play_unchecked(mv).is_err() {
                break;
            }
        }
    }
    Ok(())
}

impl Samples {
    /// The fit will correct the `known` weights of this many terms.
    pub fn of(games: (&Practice, &Records, f32), known: &[[i16; 2]], terms: usize) -> Result<Self, TooManyMoves> {
        on_geometry!(games.0.builder.rules.fastest(), |rules| Self::read(rules, games, known, terms))
    }

    fn read<G: Geometry>(
        rules: &Rules<G>,
        games @ (practice, _, scale): (&Practice, &Records, f32),
        known: &[[i16; 2]],
        term_count: usize,
    ) -> Result<Self, TooManyMoves> {
        let (mut game, mut samples) = (practice.board(rules)?, Self { scale, ..Self::default() });
        let probe = Probe::new(&game, &practice.values(), known, term_count);
        let Self { list, terms, inputs, .. } = &mut samples;
        each_quiet(games, &mut game, |position, target| {
            let before = (inputs.hidden.len() as u32, inputs.direct.len() as u32);
            if let Some(Reading { score, phase }) = probe.read(rules, position, terms, inputs) {
                let middle = phase as f32 / 256.0;
                list.push(Sample {
                    known: score as f32,
                    phase: [middle, 1.0 - middle],
                    turn: position.turn().index() as u8,
                    target,
                    hidden: before.0..inputs.hidden.len() as u32,
                    direct: before.1..inputs.direct.len() as u32,
                });
            }
            list.len() < MOST_SAMPLES
        })?;
        Ok(samples)
    }
}

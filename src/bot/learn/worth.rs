//! What a lesson makes each kind of piece worth.

use super::practice::{Practice, Records};
use super::samples::each_quiet;
use crate::board::{Geometry, on_geometry};
use crate::bot::Values;
use crate::bot::eval::{Evaluator, Lesson, WIN};
use crate::game::{Position, TooManyMoves};
use crate::rules::{Kind, Rules};
use std::sync::Arc;

/// One position in this many is looked at, until there are this many.
const STRIDE: usize = 7;
const POSITIONS: usize = 1000;
/// Once a side has no more pieces than this, hunts and dead draws decide the score.
const BARE: u32 = 4;

/// The mean loss to a side when one piece is taken off the board, in positions from some games.
pub(super) fn values(games: (&Practice, &Records, f32), lesson: &Arc<Lesson>) -> Result<Values, TooManyMoves> {
    on_geometry!(games.0.builder.rules.fastest(), |rules| values_on(rules, games, lesson))
}

fn values_on<G: Geometry>(
    rules: &Rules<G>,
    games @ (practice, ..): (&Practice, &Records, f32),
    lesson: &Arc<Lesson>,
) -> Result<Values, TooManyMoves> {
    let (mut game, before) = (practice.board(rules)?, practice.values());
    let evaluator = Evaluator::taught(&game, &before, Some(lesson));
    let score = |position: &Position<G>| evaluator.score(rules, position, evaluator.balance(position), (-WIN, WIN));
    let (mut losses, mut seen) = ([(0i64, 0i64); Kind::SLOTS], 0);
    each_quiet(games, &mut game, |position, _| {
        seen += 1;
        let us = position.turn();
        if seen % STRIDE == 0 && position.side(us).len().min(position.side(!us).len()) > BARE {
            let whole = score(&position.with_pieces(rules, position.pieces()));
            for (square, side, kind) in position.pieces().filter(|piece| !rules.piece(piece.2).is_royal()) {
                let loss = whole - score(&position.with_pieces(rules, position.pieces().filter(|it| it.0 != square)));
                let (sum, count) = &mut losses[kind.index()];
                (*sum, *count) = (*sum + i64::from(if side == us { loss } else { -loss }), *count + 1);
            }
        }
        seen < STRIDE * POSITIONS
    })?;
    let estimates = Values::estimated(rules);
    Ok(Values::scaled(rules, |kind| {
        let (sum, count) = losses[kind.index()];
        let worth = if count > 0 { sum as f64 / count as f64 } else { before.of(kind).into() };
        // A bot that thought a piece worthless would give it away, and so prove itself right.
        worth.max(f64::from(estimates.of(kind)) / 4.0)
    }))
}

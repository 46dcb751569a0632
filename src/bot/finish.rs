//! Moves that meet a way to win at once.

use crate::board::{Bitboard, Geometry};
use crate::game::{Ending, Goal, Move, Moves, Objective, Outcome, Position, Referee, Win};
use crate::rules::Condition;

/// The ways to win that every bot watches for. A mission's lone goal of one arrival, or of taking all of a kind,
/// is not among them: the original game has those, and its bots know nothing of them.
#[inline(always)]
pub(super) fn contested<'a, G: Geometry>(referee: &'a Referee<G>) -> &'a [Win<G>] {
    let is_original = |objective: Objective| matches!(objective.goal, Goal::Capture(_) | Goal::Reach(..));
    if referee.wins.len() == 1 && referee.objective.is_some_and(is_original) { &[] } else { &referee.wins }
}

/// Where a step, a leap, a slide or a drop must end to win for the side to move. It is empty if no move can.
#[inline(always)]
pub(super) fn decisive_squares<G: Geometry>(referee: &Referee<G>, position: &Position<G>) -> Bitboard<G> {
    let us = position.turn();
    let squares = |win: &Win<G>| match win.condition {
        Condition::Reach { zone, .. } => zone,
        Condition::Capture { .. } => position.side(!us),
        Condition::Checks { count } => Bitboard::all_if(position.checks_given(us) >= count.saturating_sub(1)),
    };
    contested(referee).iter().filter(|win| win.side == us).fold(Bitboard::EMPTY, |all, win| all | squares(win))
}

hot!(
    /// One of some moves that meets a condition. Of those in batches, it tries only the ones onto `squares`.
    pub(super) fn winning_move<G: Geometry>(
        referee: &Referee<G>,
        position: &Position<G>,
        moves: &Moves<G>,
        squares: Bitboard<G>,
    ) -> Option<Move<G>> {
        let (won, mut found) = (Outcome::won(position.turn(), Ending::GoalMet), None);
        moves.each_onto(squares, |mv| {
            if found.is_none() {
                let after = &mut position.copied();
                let mover = after.play(referee.rules, mv);
                found = (referee.sudden_end(mover, mv, after) == Some(won)).then_some(mv);
            }
        });
        found
    }
);

//! Looking past a turn of several moves, whose every line no bot can afford to follow.
//! Pieces make their best captures, and those that have none are taken to stay where they are.

use super::eval::{Balance, Evaluator, WIN, checking_moves};
use crate::board::{Bitboard, Geometry, Square, lines};
use crate::game::{Move, Moves, Position, Referee, Scope, TooManyMoves};
use crate::rules::{ForcedCapture, Rules, Turn};

/// A game that ends in an exchange is not proven to, since moves were left out.
const LIKELY_WIN: i32 = 20_000;
const MOST_TURNS: u8 = 4;

/// Lists the moves of the side to move, and in a turn of every piece those of all that are still to move.
#[inline(always)]
pub(super) fn list_for_turn<G: Geometry>(
    moves: &mut Moves<G>,
    rules: &Rules<G>,
    position: &Position<G>,
    scope: Scope,
) -> Result<(), TooManyMoves> {
    match position.waiting().any() {
        true => moves.list_unchecked(rules, position, position.waiting(), scope),
        false => moves.generate(rules, position, scope),
    }
}

/// The best capture of the first piece to have one that gains, or any if it `is_obliged`, with its worth.
/// The position skips to that piece.
#[inline(always)]
pub(super) fn next_capture<G: Geometry>(
    moves: &mut Moves<G>,
    rules: &Rules<G>,
    position: &mut Position<G>,
    is_obliged: bool,
    worth: impl Fn(&Position<G>, Move<G>) -> Result<i64, TooManyMoves>,
) -> Result<Option<(Move<G>, i64)>, TooManyMoves> {
    list_for_turn(moves, rules, position, Scope::Captures)?;
    let mut takers = moves.iter().map(Move::from).collect::<Bitboard<G>>();
    while takers.any() {
        position.skip_to(takers);
        let (movers, mut best) = (position.movers(rules), None);
        for mv in moves.iter().filter(|mv| movers.contains(mv.from())) {
            let gain = worth(position, mv)?;
            if best.map_or(is_obliged || gain > 0, |(_, most)| gain > most) {
                best = Some((mv, gain));
            }
        }
        if best.is_some() {
            return Ok(best);
        }
        takers &= !movers;
    }
    Ok(None)
}

/// One line of captures through the rest of this turn and the next few. It takes the place of quiescence.
pub(super) struct Exchange<'a, G: Geometry> {
    pub referee: &'a Referee<'a, G>,
    pub evaluator: &'a Evaluator<G>,
    pub moves: &'a mut Moves<G>,
    pub played: u64,
}

impl<G: Geometry> Exchange<'_, G> {
    /// The score for the side to move. It is exact if it lies in the window.
    pub fn score(&mut self, position: &Position<G>, balance: Balance, window: (i32, i32)) -> Result<i32, TooManyMoves> {
        turn(self, position, balance, Bitboard::EMPTY, MOST_TURNS, window)
    }

    /// Whether the side to move, at the start of its turn, can attack the last royal and then take it.
    #[inline(always)]
    fn takes_royal_in_two(&mut self, position: &Position<G>) -> Result<bool, TooManyMoves> {
        let (rules, us) = (self.referee.rules, position.turn());
        let has_time = matches!(rules.settings.of(us).turn, Turn::Moves(2..));
        let squares = if has_time { checking_moves(rules, position, us) } else { Bitboard::EMPTY };
        let mut takes = Ok(false);
        if squares.any() {
            self.moves.generate(rules, position, Scope::All)?;
            self.moves.each_onto(squares, |mv| {
                if takes == Ok(false) {
                    let after = position.after(rules, mv);
                    takes = after.royal_is_attacked(rules, !us).map(|is_attacked| is_attacked && after.turn() == us);
                }
            });
        }
        takes
    }
}

/// Whether, in a turn of every piece, all that stands between a slider and the other side's royal will have gone
/// when the slider moves. Those of the other side go only if they were `spared` a move that they have to make.
#[inline(always)]
fn uncovers_royal<G: Geometry>(rules: &Rules<G>, position: &Position<G>, spared: Bitboard<G>) -> bool {
    let (us, movable) = (position.turn(), position.waiting() | spared);
    let Some(royal) = position.royals(!us).first().filter(|_| position.waiting().any()) else { return false };
    let in_sight = position.sliders_in_sight(royal, position.obstacles() & !movable);
    position.plain_attackers(rules, us, royal, in_sight, in_sight & position.waiting()).iter().any(|slider| {
        let (line, mut later) = (lines::between(slider, royal), *position);
        later.skip_to(slider.bit());
        let goes = |at: Square<G>| match position.side(us).contains(at) {
            true => !later.waiting().contains(at) && (position.steps_of(rules, us, at) & !line).any(),
            false => {
                let steps = position.steps_of(rules, !us, at);
                steps.any() && (steps & (line | slider.bit())).is_empty()
            }
        };
        let (taker, target) = (position.kind_on(slider), royal.bit());
        (position.survivors_of(rules, taker, target) | position.immune_to(rules, taker, target)).is_empty()
            && (line & position.occupied()).iter().all(goes)
    })
}

/// What a capture gains, less the piece if the other side can then strike it.
#[inline(always)]
fn profit<G: Geometry>(
    rules: &Rules<G>,
    evaluator: &Evaluator<G>,
    position: &Position<G>,
    mv: Move<G>,
    spared: Bitboard<G>,
) -> Result<i64, TooManyMoves> {
    let us = position.turn();
    if (mv.victims() & !spared).is_empty() {
        return Ok(0);
    }
    let gain = evaluator.gain(rules, position, mv);
    if (mv.victims() & position.royals(!us)).any() {
        return Ok((gain + LIKELY_WIN).into());
    }
    let risk = match position.royals(us).contains(mv.from()) && position.health_on(rules, mv.from()) == 1 {
        true => LIKELY_WIN,
        false => evaluator.stakes.blow(rules, position, mv.from()),
    };
    if gain <= 0 || gain > risk {
        return Ok(gain.into());
    }
    let after = position.after(rules, mv);
    let can_flee = after.turn() == us && rules.settings.of(us).turn != Turn::Each;
    let is_struck = !can_flee && after.side(us).contains(mv.to()) && after.is_attacked(rules, !us, mv.to())?;
    // An even trade is still worth a look.
    Ok((gain - i32::from(is_struck) * (risk - 1)).into())
}

hot!(
    /// The pieces that are `spared` had a move to spare, and are taken to have used it to get away.
    fn turn<G: Geometry>(
        exchange: &mut Exchange<G>,
        position: &Position<G>,
        mut balance: Balance,
        mut spared: Bitboard<G>,
        turns_left: u8,
        (alpha, beta): (i32, i32),
    ) -> Result<i32, TooManyMoves> {
        let (referee, evaluator, us) = (exchange.referee, exchange.evaluator, position.turn());
        let (rules, is_begun) = (referee.rules, position.last_mover() == us);
        let standing = if is_begun { -LIKELY_WIN } else { evaluator.score(rules, position, balance, (-WIN, WIN)) };
        if !is_begun && (standing >= beta || turns_left == 0) {
            return Ok(standing);
        }
        let is_open = !is_begun && position.royals(!us).len() == 1 && (position.royals(!us) & spared).is_empty();
        if is_open && (exchange.takes_royal_in_two(position)? || uncovers_royal(rules, position, spared)) {
            return Ok(LIKELY_WIN);
        }
        spared = (spared & position.side(!us)) | position.waiting();
        let (after, mut taker) = (&mut position.copied(), Bitboard::EMPTY);
        let is_obliged = rules.settings.of(us).forced_capture != ForcedCapture::No;
        while after.turn() == us
            && let Some((mv, _)) = next_capture(exchange.moves, rules, after, is_obliged, |position, mv| {
                profit(rules, evaluator, position, mv, spared)
            })?
        {
            exchange.played += 1;
            let mover = evaluator.placement.play(rules, after, &mut balance, mv);
            if let Some(outcome) = referee.sudden_end(mover, mv, after) {
                return Ok(if outcome.winner == Some(us) { LIKELY_WIN } else { standing });
            }
            (spared, taker) = (spared & !mv.from().bit(), mv.to().bit());
        }
        if taker.is_empty() && !is_begun {
            return Ok(standing);
        }
        if after.turn() == us {
            spared |= (after.royals(us) | taker) & Bitboard::all_if(rules.settings.of(us).turn != Turn::Each);
            *after = after.passed(rules);
        }
        let floor = if is_obliged { -LIKELY_WIN } else { standing };
        Ok(floor.max(-turn(exchange, after, balance, spared, turns_left - 1, (-beta, -alpha.max(floor)))?))
    }
);

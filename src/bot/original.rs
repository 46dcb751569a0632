//! The original game's bots. They know nothing of goals, or of what `greedy.rs` does.

use super::good_settings::{GoodSettings, Prices};
use super::{Bot, BotError, any_move};
use crate::board::Geometry;
use crate::game::{Game, Move, Moves, Position, Scope, TooManyMoves};
use crate::rules::{ForcedCapture, Piece, Rules};
use crate::stats::Dice;

pub(super) struct Random;

impl<G: Geometry> Bot<G> for Random {
    fn choose(&mut self, game: &Game<G>, dice: &mut Dice) -> Result<Move<G>, BotError> {
        Ok(any_move(game, dice))
    }

    fn scores(&mut self, game: &Game<G>, _: &mut Dice) -> Result<Vec<f64>, BotError> {
        Ok(vec![0.0; game.moves().len()])
    }
}

/// Takes the most that it can.
pub(super) struct Easy;

impl<G: Geometry> Bot<G> for Easy {
    fn choose(&mut self, game: &Game<G>, dice: &mut Dice) -> Result<Move<G>, BotError> {
        Ok(choose_easy(game, dice))
    }

    fn scores(&mut self, game: &Game<G>, _: &mut Dice) -> Result<Vec<f64>, BotError> {
        Ok(game.moves().iter().map(|mv| points(game.position().price_of(game.rules(), mv.victims()))).collect())
    }
}

pub(super) fn points(price: i64) -> f64 {
    price as f64 / Piece::POINT as f64
}

hot!(
    fn choose_easy<G: Geometry>(game: &Game<G>, dice: &mut Dice) -> Move<G> {
        let (mut best, mut richest, mut ties) = (None, 0, 0);
        game.moves().each_capture(|mv| {
            let price = game.position().price_of(game.rules(), mv.victims());
            if price > richest {
                (best, richest, ties) = (Some(mv), price, 1);
            } else if price == richest {
                ties += 1;
                best = if dice.below(ties) == 0 { Some(mv) } else { best };
            }
        });
        best.unwrap_or_else(|| any_move(game, dice))
    }
);

/// Takes the most that it can, less the best reply, and likes to threaten a royal.
pub(super) struct Good<G: Geometry> {
    settings: GoodSettings,
    prices: Prices,
    /// On this move.
    sees_replies: bool,
    win: i64,
    replies: Moves<G>,
    candidates: Vec<Candidate<G>>,
}

struct Candidate<G: Geometry> {
    mv: Move<G>,
    /// The most that it can score.
    ceiling: i64,
    is_exact: bool,
}

impl<G: Geometry> Good<G> {
    pub fn new(rules: &Rules<G>, settings: GoodSettings) -> Self {
        let prices = settings.prices(rules);
        let win = prices.win();
        Self { settings, prices, sees_replies: true, win, replies: Moves::default(), candidates: Vec::new() }
    }

    /// A move's score if that is above `floor`, and otherwise something no higher than `floor`.
    #[inline(always)]
    fn score(&mut self, game: &Game<G>, mv: Move<G>, may_win: bool, floor: i64) -> Result<i64, TooManyMoves> {
        let (rules, position) = (game.rules(), game.position());
        let (them, after) = (!position.turn(), &mut position.copied());
        after.play(rules, mv);
        if may_win && after.has_lost_royals(them) {
            return Ok(self.win);
        }
        let is_attacked = after.royal_is_attacked(rules, them)?;
        let lists_all = may_win && !after.surely_moves(rules, is_attacked);
        if lists_all && self.leaves_no_move(game, after)? {
            return Ok(self.win);
        }
        let threatens = is_attacked && may_take_royal(rules, after)?;
        let gain = self.prices.of(position, mv.victims()) + Piece::POINT * i64::from(threatens);
        if gain <= floor || !self.sees_replies {
            return Ok(gain);
        }
        if !lists_all {
            self.replies.generate(rules, after, Scope::Captures)?;
        }
        Ok(gain - self.replies.richest_capture(|victims| self.prices.of(after, victims)))
    }

    fn leaves_no_move(&mut self, game: &Game<G>, after: &Position<G>) -> Result<bool, TooManyMoves> {
        let us = !after.turn();
        self.replies.generate(game.rules(), after, Scope::All)?;
        Ok(self.replies.is_empty()
            && !after.has_lost_royals(us)
            && game.referee.without_moves(after)?.winner == Some(us))
    }
}

/// The duty to take the most may forbid taking an attacked royal.
#[inline(always)]
pub(super) fn may_take_royal<G: Geometry>(rules: &Rules<G>, after: &Position<G>) -> Result<bool, TooManyMoves> {
    let takes_royal = |mv: Move<G>| (mv.victims() & after.royals(after.turn())).any();
    Ok(rules.settings.of(!after.turn()).forced_capture != ForcedCapture::Longest
        || after.passed(rules).legal_moves(rules)?.iter().any(takes_royal))
}

impl<G: Geometry> Bot<G> for Good<G> {
    fn choose(&mut self, game: &Game<G>, dice: &mut Dice) -> Result<Move<G>, BotError> {
        self.sees_replies = self.settings.sees_replies(dice);
        Ok(choose_good(self, game, dice)?)
    }

    fn scores(&mut self, game: &Game<G>, dice: &mut Dice) -> Result<Vec<f64>, BotError> {
        self.sees_replies = self.settings.sees_replies(dice);
        let score = |mv| self.score(game, mv, true, i64::MIN).map(points);
        Ok(game.moves().iter().map(score).collect::<Result<_, _>>()?)
    }
}

hot!(
    /// The first best move in a random order is a fair draw among the best.
    /// A move whose ceiling is no higher than the best score so far then needs no look at all.
    fn choose_good<G: Geometry>(good: &mut Good<G>, game: &Game<G>, dice: &mut Dice) -> Result<Move<G>, TooManyMoves> {
        let (position, mut candidates) = (game.position(), std::mem::take(&mut good.candidates));
        let them = !position.turn();
        // A move that takes nothing blocks two squares at most, in castling. Under the check rule it may mate.
        let may_mate = game.rules().settings.check && position.royals(them).any();
        let may_block = may_mate || !position.has_free_steps(game.rules(), them, 3);
        let threat = Piece::POINT * i64::from(position.royals(them).any());
        candidates.clear();
        game.moves().each(
            #[inline(always)]
            |mv| candidates.push(Candidate { mv, ceiling: threat, is_exact: may_block | mv.victims().any() }),
        );
        let (mut best, mut best_score, mut highest) = (Move::default(), i64::MIN, i64::MIN);
        for candidate in &mut candidates {
            if candidate.is_exact {
                candidate.ceiling = good.score(game, candidate.mv, true, best_score)?;
                best_score = best_score.max(candidate.ceiling - 1);
            }
            highest = highest.max(candidate.ceiling);
        }
        while best_score < highest && !candidates.is_empty() {
            let Candidate { mv, ceiling, is_exact } = candidates.swap_remove(dice.below(candidates.len()));
            let score =
                if is_exact || ceiling <= best_score { ceiling } else { good.score(game, mv, false, best_score)? };
            if score > best_score {
                (best, best_score) = (mv, score);
            }
        }
        good.candidates = candidates;
        Ok(best)
    }
);

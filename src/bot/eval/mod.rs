//! An evaluation made from the rules alone. No table is written for a named piece.

mod cache;
mod contest;
mod control;
mod danger;
mod placement;
mod pursuit;
mod stakes;
mod structure;
mod tactics;
mod tapered;
mod weights;

pub(super) use placement::Balance;
pub(super) use tactics::Tactics;

use super::values::Values;
use crate::board::{Bitboard, Geometry, Side, Square, Wide};
use crate::game::{Game, Move, Position};
use crate::rules::group;
use crate::rules::{Kind, Rules};
use cache::Cache;
use control::Control;
use placement::Placement;
use pursuit::Pursuit;
use stakes::Stakes;
use tapered::Tapered;

/// The score of a won game, less one for each ply to it.
pub(super) const WIN: i32 = 1_000_000;
/// What a draw is worth to the side whose goal it serves. A first repetition only threatens one.
pub(super) const USEFUL_DRAW: i32 = 3000;
pub(super) const USEFUL_REPETITION: i32 = 150;
/// With this much force on the board, a game is all middle game.
const FULL_FORCE: i32 = 6400;
/// A side with no more pieces than this is hunted down, if it is this far behind.
const HUNTED: (u32, i32) = (4, 50);

#[inline(always)]
pub(super) fn is_proven(score: i32) -> bool {
    score.abs() >= WIN - 1000
}

/// A score as people are shown it. `unit` is from [`Values::unit`].
pub(super) fn in_listed_values(score: i32, unit: f64) -> f64 {
    if is_proven(score) { score.into() } else { (f64::from(score) / unit * 100.0).round() / 100.0 }
}

pub(super) struct Evaluator<G: Geometry = Wide> {
    pub values: [i32; Kind::SLOTS],
    pub stakes: Stakes,
    /// Most games have none.
    pub tactics: Option<Box<Tactics<G>>>,
    pub placement: Placement<G>,
    control: Control<G>,
    pursuit: Pursuit<G>,
    details: Cache,
    /// The quiet plies after which the game is drawn, or a draw can be claimed. 0 is never.
    quiet_limit: u16,
}

impl<G: Geometry> Evaluator<G> {
    pub fn new(game: &Game<G>, values: &Values) -> Self {
        let (rules, estimates) = (game.rules(), Values::estimated(game.rules()));
        let mut placement = Placement::new(rules, values, &estimates, game.referee.goals());
        let pursuit = Pursuit::new(game, &mut placement);
        Self {
            values: std::array::from_fn(|index| values.of(Kind::new(index))),
            stakes: Stakes::new(rules, values),
            tactics: Tactics::new(game, values),
            placement,
            control: Control::new(rules, &estimates),
            pursuit,
            details: Cache::new(),
            quiet_limit: if game.referee.has_move_limit() { 0 } else { rules.settings.quiet_limit },
        }
    }

    pub fn balance(&self, position: &Position<G>) -> Balance {
        self.placement.balance(position, &self.values)
    }

    /// Starts to fetch what scoring a position will need, so that the wait overlaps other work.
    #[inline(always)]
    pub fn prefetch(&self, position: &Position<G>) {
        self.details.prefetch(position.pieces_hash());
    }

    /// The material that a move wins at once.
    #[inline(always)]
    pub fn gain(&self, rules: &Rules<G>, position: &Position<G>, mv: Move<G>) -> i32 {
        self.stakes.gain(rules, position, mv)
    }

    /// Roughly where a piece could take, given what it sees along the lines.
    #[inline(always)]
    pub fn aim(&self, side: Side, kind: Kind, from: Square<G>, lines: Bitboard<G>) -> Bitboard<G> {
        self.control.aim(side, kind, from, lines)
    }

    /// How well a side stands towards a mission's goal, which it seeks or guards.
    #[inline(always)]
    pub fn progress(&self, position: &Position<G>, side: Side) -> i32 {
        self.pursuit.progress(position) * i32::from(side.sign())
    }

    /// The score for the side to move by placement alone, with nothing for having the move.
    #[inline(always)]
    pub fn rough_score(&self, rules: &Rules<G>, position: &Position<G>, balance: Balance) -> i32 {
        let tempo = if rules.settings.is_giveaway() { 0 } else { weights::TO_MOVE };
        self.score(rules, position, balance, (0, 0)) - tempo
    }

    /// The score for the side to move. If placement alone puts it outside `doubt`, the rest is not looked at.
    #[inline(always)]
    pub fn score(&self, rules: &Rules<G>, position: &Position<G>, balance: Balance, doubt: (i32, i32)) -> i32 {
        let (sign, phase) = (i32::from(position.turn().sign()), balance.force.min(FULL_FORCE) / (FULL_FORCE / 256));
        if rules.settings.is_giveaway() {
            // Where having no move wins, every piece is a burden.
            return sign * (self.pursuit.progress(position) - balance.material / 4);
        }
        let leader = if balance.material >= 0 { Side::White } else { Side::Black };
        let mut score = balance.worth.at(phase) + balance.material * (256 - phase) * weights::THINNING / 65536;
        score += self.pursuit.progress(position);
        if let Some(tactics) = &self.tactics {
            score += tactics.score(rules, position);
        }
        let is_hunt = position.side(!leader).len() <= HUNTED.0 && balance.material.abs() >= HUNTED.1;
        if is_hunt {
            let prey = if position.royals(!leader).any() { position.royals(!leader) } else { position.side(!leader) };
            // Trades bring the end nearer.
            score += i32::from(leader.sign()) * self.pursuit.hunt(position, leader, prey)
                + balance.material / (2 + 2 * position.side(!leader).len() as i32);
        }
        // A small lead with nothing to promote seldom traps a royal.
        let is_drawish = (position.group(group::PROMOTES) & position.side(leader)).is_empty()
            && balance.material.abs() < 400
            && balance.force < FULL_FORCE / 4
            && position.royals(!leader).any()
            && !self.pursuit.has_goals();
        if is_drawish {
            score /= 4;
        } else if (doubt.0..doubt.1).contains(&(sign * score)) {
            score += self.details.get_or(position.pieces_hash(), || details(self, rules, position).at(phase));
        }
        // A lead fades as the quiet limit nears, which makes the leader get on with it.
        if self.quiet_limit > 0 && position.quiet_plies() > 8 {
            let quiet = position.quiet_plies().min(self.quiet_limit);
            score -= (i64::from(score) * i64::from(quiet) / (4 * i64::from(self.quiet_limit))) as i32;
        }
        sign * score + weights::TO_MOVE
    }
}

hot!(
    fn details<G: Geometry>(evaluator: &Evaluator<G>, rules: &Rules<G>, position: &Position<G>) -> Tapered {
        let cheap = [position.cheap_attacks(rules, Side::White), position.cheap_attacks(rules, Side::Black)];
        evaluator.control.score(position, cheap)
            + structure::score(&evaluator.placement, position, Side::White, cheap[0], rules.squares())
            - structure::score(&evaluator.placement, position, Side::Black, cheap[1], rules.squares())
    }
);

//! An evaluation made from the rules alone. No table is written for a named piece.

mod cache;
mod contest;
mod control;
mod danger;
mod inputs;
mod lesson;
mod placement;
mod probe;
mod pursuit;
mod stakes;
mod structure;
mod tactics;
mod tapered;
mod weights;

pub(super) use danger::checking_moves;
pub(super) use inputs::{Counted, Input, Inputs, PROGRESS_STEPS, Reader};
pub(crate) use lesson::Lesson;
pub(super) use lesson::{SATURATED, UNITS};
pub(super) use placement::Balance;
pub(super) use probe::{Probe, Reading, TERM_UNIT, term_count};
pub(super) use tactics::Tactics;
pub(super) use weights::TERMS;

use super::values::Values;
use crate::board::{Bitboard, Geometry, Side, Square, Wide};
use crate::game::{Game, Move, Position};
use crate::rules::group;
use crate::rules::{Kind, Rules};
use cache::Cache;
use control::Control;
use lesson::Network;
use placement::Placement;
use pursuit::Pursuit;
use stakes::Stakes;
use std::sync::Arc;
use tapered::Tapered;
use weights::Weights;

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
    weights: Weights,
    control: Control<G>,
    network: Option<Network<G>>,
    is_taught: bool,
    /// How much further than usual a score may lie from what placement alone says.
    spread: i32,
    pursuit: Pursuit<G>,
    details: Cache,
    /// The quiet plies after which the game is drawn, or a draw can be claimed. 0 is never.
    quiet_limit: u16,
}

impl<G: Geometry> Evaluator<G> {
    pub fn new(game: &Game<G>, values: &Values) -> Self {
        Self::taught(game, values, None)
    }

    /// With a lesson that was learned under the game's rules.
    pub fn taught(game: &Game<G>, values: &Values, lesson: Option<&Arc<Lesson>>) -> Self {
        let (rules, estimates) = (game.rules(), Values::estimated(game.rules()));
        let values = lesson.and_then(|lesson| lesson.base.as_ref()).unwrap_or(values);
        let weights = Weights::new(lesson.map_or(Weights::general(), |lesson| &lesson.terms));
        let mut placement = Placement::new(rules, values, &estimates, game.referee.goals(), &weights);
        let pursuit = Pursuit::new(game, &mut placement);
        let network = lesson.and_then(|lesson| Network::new(rules, lesson));
        network.iter().for_each(|network| network.correct(rules, &mut placement));
        let worth = lesson.and_then(|lesson| lesson.values.as_ref()).unwrap_or(values);
        Self {
            values: std::array::from_fn(|index| worth.of(Kind::new(index))),
            stakes: Stakes::new(rules, worth),
            tactics: Tactics::new(game, values),
            placement,
            control: Control::new(rules, &estimates, &weights),
            weights,
            spread: lesson.map_or(0, |lesson| lesson.spread),
            network,
            is_taught: lesson.is_some(),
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
        self.details.prefetch(self.key(position));
    }

    /// The material that a move wins at once.
    #[inline(always)]
    pub fn gain(&self, rules: &Rules<G>, position: &Position<G>, mv: Move<G>) -> i32 {
        self.stakes.gain(rules, position, mv)
    }

    /// How much more than its material a capture may gain, by a lesson.
    #[inline(always)]
    pub fn prospects(&self, position: &Position<G>, mv: Move<G>) -> i32 {
        let beyond = |at| {
            let kind = position.kind_on(at);
            (self.placement.at_best(!position.turn(), kind, at) - self.values[kind.index()]).max(0)
        };
        self.spread + mv.victims().first().filter(|_| self.is_taught).map_or(0, beyond)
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
        let (sign, phase) = (i32::from(position.turn().sign()), phase(balance));
        let progress = self.lead(rules, position);
        if rules.settings.is_giveaway() {
            // Where having no move wins, every piece is a burden.
            let score = progress - balance.material / 4;
            if !self.is_taught {
                return sign * score;
            }
            let learned = balance.worth.at(phase) - balance.material + self.finer(rules, position, phase, progress);
            return sign * (score + learned);
        }
        let leader = balance.leader();
        let mut score = balance.worth.at(phase) + balance.material * (256 - phase) * weights::THINNING / 65536;
        score += progress;
        let is_hunt = position.side(!leader).len() <= HUNTED.0 && balance.material.abs() >= HUNTED.1;
        if is_hunt {
            let prey = if position.royals(!leader).any() { position.royals(!leader) } else { position.side(!leader) };
            // Trades bring the end nearer.
            score += i32::from(leader.sign()) * self.pursuit.hunt(position, leader, prey)
                + balance.material / (2 + 2 * position.side(!leader).len() as i32);
        }
        if self.is_drawish(rules, position, balance) {
            score /= 4;
        } else if (doubt.0 - self.spread..doubt.1 + self.spread).contains(&(sign * score)) {
            score += self.finer(rules, position, phase, progress);
        }
        // A lead fades as the quiet limit nears, which makes the leader get on with it.
        if self.quiet_limit > 0 && position.quiet_plies() > 8 {
            let quiet = position.quiet_plies().min(self.quiet_limit);
            score -= (i64::from(score) * i64::from(quiet) / (4 * i64::from(self.quiet_limit))) as i32;
        }
        sign * score + weights::TO_MOVE
    }

    /// White's lead towards the ways to win, and in danger to the royals.
    #[inline(always)]
    fn lead(&self, rules: &Rules<G>, position: &Position<G>) -> i32 {
        let tactics = self.tactics.as_ref().filter(|_| !rules.settings.is_giveaway());
        self.pursuit.progress(position) + tactics.map_or(0, |tactics| tactics.score(rules, position))
    }

    /// A small lead with nothing to promote seldom traps a royal.
    #[inline(always)]
    fn is_drawish(&self, rules: &Rules<G>, position: &Position<G>, balance: Balance) -> bool {
        (position.group(group::PROMOTES) & position.side(balance.leader())).is_empty()
            && balance.material.abs() < 400
            && balance.force < FULL_FORCE / 4
            && position.royals(!balance.leader()).any()
            && !self.pursuit.has_goals()
            && !rules.settings.is_giveaway()
    }

    /// White's lead in all that takes time to work out.
    #[inline(always)]
    fn finer(&self, rules: &Rules<G>, position: &Position<G>, phase: i32, progress: i32) -> i32 {
        self.details.get_or(self.key(position), || {
            let learned = self.network.as_ref().map_or(0, |network| lesson::score(network, position, phase, progress));
            details(self, rules, position).at(phase) + learned
        })
    }

    /// Only a lesson looks at more than the pieces on the board.
    #[inline(always)]
    fn key(&self, position: &Position<G>) -> u64 {
        if self.network.is_some() { position.hash() } else { position.pieces_hash() }
    }
}

/// From 0 in the end game to 256.
#[inline(always)]
fn phase(balance: Balance) -> i32 {
    balance.force.min(FULL_FORCE) / (FULL_FORCE / 256)
}

hot!(
    fn details<G: Geometry>(evaluator: &Evaluator<G>, rules: &Rules<G>, position: &Position<G>) -> Tapered {
        let cheap = [position.cheap_attacks(rules, Side::White), position.cheap_attacks(rules, Side::Black)];
        let Evaluator { weights, placement, control, .. } = evaluator;
        control.score(weights, position, cheap)
            + structure::score(weights, placement, position, Side::White, cheap[0], rules.squares())
            - structure::score(weights, placement, position, Side::Black, cheap[1], rules.squares())
    }
);

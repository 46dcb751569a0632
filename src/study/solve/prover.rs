//! An exact AND/OR search: can the attacker force a win within some plies? Draws go to the defender.
//!
//! A repetition depends on the path, which a transposition table forgets. But the rule only adds draws, and
//! the quickest win never repeats a position, so the search can ignore it. The one exception is a repetition
//! that resets the quiet count, so a win that comes near the quiet limit is proved again, path by path.

use crate::board::{Geometry, Side};
use crate::game::{History, Moves, Referee, Scope, TooManyMoves};
use crate::{Game, Move, Position};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// Just fits a table of 2²⁰ slots, which takes 17 MB.
const MOST_ENTRIES: usize = 900_000;

pub(super) enum Halt {
    Budget,
    TooManyMoves,
}

impl From<TooManyMoves> for Halt {
    fn from(_: TooManyMoves) -> Self {
        Self::TooManyMoves
    }
}

/// The attacker wins within `enough` plies, and does not within `too_few`.
#[derive(Clone, Copy)]
struct Bounds {
    too_few: u16,
    enough: u16,
}

pub(super) struct Prover<'r, G: Geometry> {
    referee: Referee<'r, G>,
    start: Position<G>,
    attacker: Side,
    nodes: u64,
    budget: u64,
    known: FxHashMap<u64, Bounds>,
    /// The earlier positions, while repetitions are judged. Otherwise it is empty.
    path: History,
    judges_repetitions: bool,
    /// By ply: the move that last settled a position.
    killers: Vec<Move<G>>,
    replies: Moves<G>,
}

impl<'r, G: Geometry> Prover<'r, G> {
    pub fn new(game: &Game<'r, G>, attacker: Side, budget: u64) -> Self {
        Self {
            referee: game.referee.clone(),
            start: *game.position(),
            attacker,
            nodes: 0,
            budget,
            known: FxHashMap::default(),
            path: History::default(),
            judges_repetitions: false,
            killers: vec![Move::default(); usize::from(game.referee.horizon) + 1],
            replies: Moves::default(),
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn is_forced(&mut self, plies: u16) -> Result<bool, Halt> {
        let start = self.start;
        self.judges_repetitions = false;
        let is_forced = self.wins(&start, plies)?;
        self.judges_repetitions = is_forced && self.referee.draws.repetitions != 0 && self.may_run_quiet(&start, plies);
        if self.judges_repetitions { self.wins(&start, plies) } else { Ok(is_forced) }
    }

    /// Plays out the last answer of [`Self::is_forced`]. The losing side holds out as long as it can.
    pub fn line(&mut self, mut game: Game<G>, plies: u16, is_forced: bool) -> Result<Vec<Move<G>>, TooManyMoves> {
        // This asks again what the proof has answered, so the work is bounded without a budget.
        self.budget = u64::MAX;
        for left in (0..plies).rev() {
            let position = *game.position();
            let attacks = position.turn() == self.attacker;
            let horizon = if is_forced && !attacks { left.saturating_sub(2) } else { left };
            let mut moves = self.ordered(&position, game.moves().iter().collect())?.into_iter();
            let Some(first) = moves.clone().next() else { break };
            self.enter(&position);
            let chosen = loop {
                let Some(mv) = moves.next() else { break first };
                if self.wins_after(&position, mv, horizon).map_err(|_| TooManyMoves)? == attacks {
                    break mv;
                }
            };
            game.play_unchecked(chosen)?;
        }
        Ok(game.played().to_vec())
    }

    /// Whether a win is forced once this first move is made, in a game without draw limits.
    pub fn is_forced_after(&mut self, mv: Move<G>, plies: u16) -> Result<bool, Halt> {
        let start = self.start;
        self.wins_after(&start, mv, plies - 1)
    }

    fn may_run_quiet(&self, position: &Position<G>, plies: u16) -> bool {
        (1..=position.quiet_plies().saturating_add(plies)).contains(&self.referee.draws.quiet_limit)
    }

    fn enter(&mut self, position: &Position<G>) {
        if self.judges_repetitions {
            self.path.push(position.hash());
        }
    }

    /// Equal for positions that have the same future within some plies.
    fn key(&self, position: &Position<G>, plies: u16) -> u64 {
        let quiet = if self.may_run_quiet(position, plies) { 1 + u64::from(position.quiet_plies()) } else { 0 };
        let path = self.path.hashes().iter().fold(u64::from(self.judges_repetitions) << 32, |sum, hash| {
            sum.wrapping_add(hash.wrapping_mul(hash | 1).rotate_left(32))
        });
        position.hash() ^ quiet.wrapping_add(path).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    #[inline(always)]
    fn wins_after(&mut self, position: &Position<G>, mv: Move<G>, plies: u16) -> Result<bool, Halt> {
        self.nodes += 1;
        if self.nodes > self.budget {
            return Err(Halt::Budget);
        }
        let (rules, attacker) = (self.referee.rules, Some(self.attacker));
        let next = position.after(rules, mv);
        if let Some(outcome) = self.referee.sudden_end(position.mover(mv), mv, &next) {
            return Ok(outcome.winner == attacker);
        }
        // Most nodes are leaves, and few of them need their moves listed.
        let is_checked = || Ok::<_, TooManyMoves>(rules.settings.check && next.royal_is_attacked(rules, next.turn())?);
        if plies == 0
            && (next.surely_moves(rules, is_checked()?) || self.referee.without_moves(&next)?.winner != attacker)
        {
            return Ok(false);
        }
        self.wins(&next, plies)
    }

    fn wins(&mut self, position: &Position<G>, plies: u16) -> Result<bool, Halt> {
        self.replies.generate(self.referee.rules, position, Scope::All)?;
        if self.replies.is_empty() {
            return Ok(self.referee.without_moves(position)?.winner == Some(self.attacker));
        }
        if plies == 0 || self.referee.by_limits(position, position.hash(), &self.path).is_some() {
            return Ok(false);
        }
        let key = self.key(position, plies);
        let mut bounds = self.known.get(&key).copied().unwrap_or(Bounds { too_few: 0, enough: u16::MAX });
        if plies <= bounds.too_few || plies >= bounds.enough {
            return Ok(plies >= bounds.enough);
        }
        self.enter(position);
        let wins = expand(self, position, plies)?;
        self.path.pop();
        *(if wins { &mut bounds.enough } else { &mut bounds.too_few }) = plies;
        if self.known.len() >= MOST_ENTRIES {
            self.known.clear();
        }
        self.known.insert(key, bounds);
        Ok(wins)
    }

    /// Forcing moves first: those that end the game, attack a royal, take the most, and leave the fewest replies.
    #[inline(always)]
    fn ordered(&mut self, position: &Position<G>, moves: Vec<Move<G>>) -> Result<Vec<Move<G>>, TooManyMoves> {
        let rules = self.referee.rules;
        let mut ranked = Vec::with_capacity(moves.len());
        for mv in moves {
            let next = position.after(rules, mv);
            self.replies.generate(rules, &next, Scope::All)?;
            let ends = self.referee.sudden_end(position.mover(mv), mv, &next).is_some() || self.replies.is_empty();
            let force = (ends, next.royal_is_attacked(rules, next.turn())?, position.price_of(rules, mv.victims()));
            ranked.push((Reverse(force), self.replies.len(), mv));
        }
        ranked.sort_unstable();
        Ok(ranked.into_iter().map(|(.., mv)| mv).collect())
    }
}

hot!(
    /// Tries the moves in `prover.replies` until one settles the position in favour of the side to move.
    fn expand<G: Geometry>(prover: &mut Prover<G>, position: &Position<G>, plies: u16) -> Result<bool, Halt> {
        let (attacks, ply) = (position.turn() == prover.attacker, usize::from(position.ply()));
        let mut moves = Vec::with_capacity(prover.replies.len());
        prover.replies.each(|mv| moves.push(mv));
        if let Some(index) = moves.iter().position(|&mv| mv == prover.killers[ply])
            && prover.wins_after(position, moves.swap_remove(index), plies - 1)? == attacks
        {
            return Ok(attacks);
        }
        for mv in if plies > 1 { prover.ordered(position, moves)? } else { moves } {
            if prover.wins_after(position, mv, plies - 1)? == attacks {
                prover.killers[ply] = mv;
                return Ok(attacks);
            }
        }
        Ok(!attacks)
    }
);

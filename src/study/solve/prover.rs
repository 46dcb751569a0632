//! An exact AND/OR search: can the attacker force a win within some plies? Draws go to the defender.
//! A ply is one side's whole turn, which may hold several moves.
//!
//! A repetition depends on the path, which a transposition table forgets. But where it draws, the rule only adds draws,
//! and the quickest win never repeats a position, so the search can ignore it. The one exception is a repetition
//! that resets the quiet count, so a win that comes near the quiet limit is proved again, path by path.
//! Where a repetition loses, every proof is made path by path.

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

/// A position whose moves are being tried.
struct Node<G: Geometry> {
    position: Position<G>,
    plies: u16,
    key: u64,
    bounds: Bounds,
    /// The next to try is the last.
    untried: Vec<Move<G>>,
    /// The killer is tried before the others are ordered, which it often spares.
    is_ordered: bool,
    trying: Option<Move<G>>,
}

pub(super) struct Prover<'r, G: Geometry> {
    referee: Referee<'r, G>,
    start: Position<G>,
    attacker: Side,
    nodes: u64,
    budget: u64,
    known: FxHashMap<u64, Bounds>,
    /// The line that is being searched. Long turns make it too deep for recursion.
    stack: Vec<Node<G>>,
    /// The earlier positions, while repetitions are judged. Otherwise it is empty.
    path: History,
    judges_repetitions: bool,
    /// By depth: the move that last settled a position.
    killers: Vec<Option<Move<G>>>,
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
            stack: Vec::new(),
            path: History::default(),
            judges_repetitions: false,
            killers: Vec::new(),
            replies: Moves::default(),
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn is_forced(&mut self, plies: u16) -> Result<bool, Halt> {
        let (start, can_repeat) = (self.start, self.referee.draws.repetitions != 0);
        if !(can_repeat && self.referee.rules.settings.repeating_loses) {
            self.judges_repetitions = false;
            let is_forced = self.wins(&start, plies)?;
            if !(is_forced && can_repeat && self.may_run_quiet(&start, plies)) {
                return Ok(is_forced);
            }
        }
        self.judges_repetitions = true;
        self.wins(&start, plies)
    }

    /// Plays out the last answer of [`Self::is_forced`]. The losing side holds out as long as it can.
    pub fn line(&mut self, mut game: Game<G>, plies: u16, is_forced: bool) -> Result<Vec<Move<G>>, TooManyMoves> {
        // This asks again what the proof has answered, so the work is bounded without a budget.
        self.budget = u64::MAX;
        while game.outcome().is_none() && game.position().ply() < plies {
            let position = *game.position();
            let (attacks, left) = (position.turn() == self.attacker, plies - position.ply());
            let horizon = if is_forced && !attacks { left.saturating_sub(2).max(1) } else { left };
            let mut moves = self.ordered(&position, game.moves().iter().collect())?;
            let Some(&first) = moves.last() else { break };
            self.enter(&position);
            let chosen = loop {
                let Some(mv) = moves.pop() else { break first };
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
        self.judges_repetitions = self.referee.rules.settings.repeating_loses;
        self.path.truncate(0);
        self.enter(&start);
        self.wins_after(&start, mv, plies)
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

    fn wins(&mut self, position: &Position<G>, plies: u16) -> Result<bool, Halt> {
        let verdict = self.open(position, plies)?;
        settle(self, verdict)
    }

    fn wins_after(&mut self, position: &Position<G>, mv: Move<G>, plies: u16) -> Result<bool, Halt> {
        let verdict = self.open_after(position, mv, plies)?;
        settle(self, verdict)
    }

    /// As [`Self::open`], after a move. `plies` includes the turn of that move.
    #[inline(always)]
    fn open_after(&mut self, position: &Position<G>, mv: Move<G>, plies: u16) -> Result<Option<bool>, Halt> {
        self.nodes += 1;
        if self.nodes > self.budget {
            return Err(Halt::Budget);
        }
        let (rules, attacker) = (self.referee.rules, Some(self.attacker));
        let next = position.after(rules, mv);
        if let Some(outcome) = self.referee.sudden_end(position.mover(mv), mv, &next) {
            return Ok(Some(outcome.winner == attacker));
        }
        let plies = plies - u16::from(next.turn() != position.turn());
        // Most nodes are leaves, and few of them need their moves listed.
        let is_checked = || Ok::<_, TooManyMoves>(rules.settings.check && next.royal_is_attacked(rules, next.turn())?);
        if plies == 0
            && (!self.judges_repetitions || position.turn() == self.attacker)
            && (next.surely_moves(rules, is_checked()?) || self.referee.without_moves(&next)?.winner != attacker)
        {
            return Ok(Some(false));
        }
        self.open(&next, plies)
    }

    /// Says whether the attacker wins, or else puts the position on the stack to be searched.
    fn open(&mut self, position: &Position<G>, plies: u16) -> Result<Option<bool>, Halt> {
        self.replies.generate(self.referee.rules, position, Scope::All)?;
        let outcome = match self.replies.is_empty() {
            true => Some(self.referee.without_moves(position)?),
            false => self.referee.by_limits(position, position.hash(), &self.path),
        };
        if plies == 0 || outcome.is_some() {
            return Ok(Some(outcome.is_some_and(|outcome| outcome.winner == Some(self.attacker))));
        }
        let key = self.key(position, plies);
        let bounds = self.known.get(&key).copied().unwrap_or(Bounds { too_few: 0, enough: u16::MAX });
        if plies <= bounds.too_few || plies >= bounds.enough {
            return Ok(Some(plies >= bounds.enough));
        }
        let mut untried = Vec::with_capacity(self.replies.len());
        self.replies.each(|mv| untried.push(mv));
        untried.reverse();
        self.killers.resize(self.killers.len().max(self.stack.len() + 1), None);
        self.enter(position);
        self.stack.push(Node {
            position: *position,
            plies,
            key,
            bounds,
            untried,
            is_ordered: plies == 1,
            trying: None,
        });
        Ok(None)
    }

    #[inline(always)]
    fn next_move(&mut self, depth: usize) -> Result<Option<Move<G>>, TooManyMoves> {
        let (node, killer) = (&mut self.stack[depth], self.killers[depth]);
        if node.trying.is_none()
            && let Some(index) = node.untried.iter().position(|&mv| Some(mv) == killer)
        {
            return Ok(Some(node.untried.swap_remove(index)));
        }
        if !std::mem::replace(&mut node.is_ordered, true) {
            let (position, untried) = (node.position, std::mem::take(&mut node.untried));
            self.stack[depth].untried = self.ordered(&position, untried)?;
        }
        Ok(self.stack[depth].untried.pop())
    }

    /// Takes the last position off the stack, and remembers whether the attacker wins it.
    fn close(&mut self, wins: bool) {
        let Some(Node { plies, key, mut bounds, .. }) = self.stack.pop() else { return };
        self.path.pop();
        *(if wins { &mut bounds.enough } else { &mut bounds.too_few }) = plies;
        if self.known.len() >= MOST_ENTRIES {
            self.known.clear();
        }
        self.known.insert(key, bounds);
    }

    /// Forcing moves last: those that end the game, attack a royal, take the most, and leave the fewest replies.
    #[inline(always)]
    fn ordered(&mut self, position: &Position<G>, moves: Vec<Move<G>>) -> Result<Vec<Move<G>>, TooManyMoves> {
        let (rules, them) = (self.referee.rules, !position.turn());
        let mut ranked = Vec::with_capacity(moves.len());
        for mv in moves {
            let next = position.after(rules, mv);
            self.replies.generate(rules, &next, Scope::All)?;
            let ends = self.referee.sudden_end(position.mover(mv), mv, &next).is_some() || self.replies.is_empty();
            let force = (ends, next.royal_is_attacked(rules, them)?, position.price_of(rules, mv.victims()));
            ranked.push((Reverse(force), if next.turn() == them { self.replies.len() } else { 0 }, mv));
        }
        ranked.sort_unstable();
        Ok(ranked.into_iter().rev().map(|(.., mv)| mv).collect())
    }
}

hot!(
    /// Searches until the stack is empty. `verdict` is that of the position which was opened or closed last.
    fn settle<G: Geometry>(prover: &mut Prover<G>, mut verdict: Option<bool>) -> Result<bool, Halt> {
        while let Some(&Node { position, plies, .. }) = prover.stack.last() {
            let (depth, attacks) = (prover.stack.len() - 1, position.turn() == prover.attacker);
            verdict = loop {
                if verdict == Some(attacks) {
                    prover.killers[depth] = prover.stack[depth].trying;
                    break verdict;
                }
                let Some(mv) = prover.next_move(depth)? else { break Some(!attacks) };
                prover.stack[depth].trying = Some(mv);
                verdict = prover.open_after(&position, mv, plies)?;
                if verdict.is_none() {
                    break None;
                }
            };
            if let Some(wins) = verdict {
                prover.close(wins);
            }
        }
        Ok(verdict == Some(true))
    }
);

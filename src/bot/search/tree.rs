//! The search of one move's tree.

use super::order::{CAPTURE, KILLER, Ordering, REMEMBERED, tag};
use super::sight::Sight;
use super::table::{Bound, Entry, Table};
use super::{DEEPEST, Feature, Finding};
use crate::bot::eval::{Balance, Evaluator};
use crate::game::{History, Move, Moves, Outcome, Position, Referee, Scope, TooManyMoves, Verdict};
use crate::rules::tables::group;
use crate::rules::{ForcedCapture, NoMoves};

pub(super) const WIN: i32 = 1_000_000;
const HIGHEST: i32 = 2 * DEEPEST as i32;
/// What a draw is worth to the side whose goal it serves. A first repetition only threatens one.
const USEFUL_DRAW: i32 = 3000;
const USEFUL_REPETITION: i32 = 150;
/// Exchanges longer than this are cut short. Infection can make them endless.
const LONGEST_EXCHANGE: i32 = 10;

pub(super) fn is_proven(score: i32) -> bool {
    score.abs() >= WIN - 2 * HIGHEST
}

pub(super) enum Stop {
    Budget,
    TooManyMoves,
}

impl From<TooManyMoves> for Stop {
    fn from(_: TooManyMoves) -> Self {
        Self::TooManyMoves
    }
}

pub(super) struct Node {
    pub position: Position,
    pub balance: Balance,
    /// Plies from the root.
    pub height: i32,
}

pub(super) struct Tree<'a> {
    pub referee: Referee<'a>,
    pub evaluator: &'a Evaluator,
    pub table: &'a mut Table,
    pub ordering: &'a mut Ordering,
    pub history: &'a mut History,
    pub moves: &'a mut Moves,
    pub sight: Sight,
    pub salt: u64,
    pub noise: i32,
    pub without: Option<Feature>,
    /// Moves played.
    pub nodes: u64,
    pub budget: u64,
}

impl Tree<'_> {
    /// Searches every root move, and keeps the best in front. `finding` is valid even after a stop.
    pub fn root(
        &mut self,
        root: &Node,
        moves: &mut [(Move, i32)],
        depth: i32,
        finding: &mut Finding,
    ) -> Result<(), Stop> {
        let mut alpha = -WIN;
        for index in 0..moves.len() {
            let mv = moves[index].0;
            let is_late = index >= 4 && depth >= 3 && is_quiet(mv) && self.uses(Feature::Reductions);
            let reduction = (index > 0).then_some(i32::from(is_late));
            let child = self.play(root, mv)?;
            let score = self.explore(root, mv, &child, depth, reduction, (alpha, WIN))?;
            if score > alpha {
                (alpha, finding.best, finding.score) = (score, mv, score);
                moves[..=index].rotate_right(1);
            }
        }
        Ok(())
    }

    pub fn score_exactly(&mut self, root: &Node, mv: Move, depth: i32) -> Result<i32, Stop> {
        let child = self.play(root, mv)?;
        self.explore(root, mv, &child, depth, None, (-WIN, WIN))
    }

    #[inline(always)]
    fn uses(&self, feature: Feature) -> bool {
        self.without != Some(feature)
    }

    #[inline(always)]
    fn play(&mut self, node: &Node, mv: Move) -> Result<Node, Stop> {
        if self.nodes >= self.budget {
            return Err(Stop::Budget);
        }
        self.nodes += 1;
        let rules = self.referee.rules;
        let balance = self.evaluator.after(rules, node.balance, &node.position, mv);
        Ok(Node { position: node.position.after(rules, mv), balance, height: node.height + 1 })
    }

    /// The score of a move. One with a `reduction` is expected to fail, and is first tested that cheaply.
    #[inline(always)]
    fn explore(
        &mut self,
        node: &Node,
        mv: Move,
        child: &Node,
        depth: i32,
        reduction: Option<i32>,
        (alpha, beta): (i32, i32),
    ) -> Result<i32, Stop> {
        if let Some(outcome) = self.referee.sudden_end(&node.position, mv, &child.position) {
            return Ok(-self.value(outcome, child));
        }
        if let Some(reduction) = reduction {
            let mut score = -search(self, child, depth - 1 - reduction, -alpha - 1, -alpha)?;
            if score > alpha && reduction > 0 {
                score = -search(self, child, depth - 1, -alpha - 1, -alpha)?;
            }
            if score <= alpha || score >= beta {
                return Ok(score);
            }
        }
        Ok(-search(self, child, depth - 1, -beta, -alpha)?)
    }

    /// A finished game, for the side to move.
    fn value(&self, outcome: Outcome, node: &Node) -> i32 {
        match outcome.half_points(node.position.turn()) {
            0 => node.height - WIN,
            2 => WIN - node.height,
            _ => USEFUL_DRAW * self.taste_for_draws(node),
        }
    }

    /// 1 if a draw serves the side to move, -1 if it serves the other, and 0 without a goal.
    fn taste_for_draws(&self, node: &Node) -> i32 {
        let draw = Outcome { winner: None, ending: crate::game::Ending::Repetition };
        self.referee.objective.map_or(0, |objective| {
            if (objective.verdict(draw) == Verdict::Cleared) == (objective.player == node.position.turn()) {
                1
            } else {
                -1
            }
        })
    }

    /// The score of a position that is drawn by a limit, or has been seen before.
    #[inline(always)]
    fn drawn(&mut self, node: &Node, hash: u64) -> Result<Option<i32>, Stop> {
        if let Some(draw) = self.referee.by_limits(&node.position, self.history) {
            self.moves.generate(self.referee.rules, &node.position, Scope::All)?;
            let outcome = if self.moves.is_empty() { self.referee.without_moves(&node.position)? } else { draw };
            return Ok(Some(self.value(outcome, node)));
        }
        Ok(self.history.has(hash, 1).then(|| USEFUL_REPETITION * self.taste_for_draws(node)))
    }

    #[inline(always)]
    fn evaluate(&self, node: &Node, hash: u64) -> i32 {
        let roll = (hash.wrapping_mul(self.salt) >> 48) as i32;
        self.evaluator.score(self.referee.rules, &node.position, node.balance) + ((roll * (2 * self.noise + 1)) >> 16)
            - self.noise
    }

    /// Puts the generated moves on the stack, best first, and returns where they begin.
    #[inline(always)]
    fn list(&mut self, node: &Node, remembered: u16) -> usize {
        let (position, level) = (&node.position, self.ordering.top());
        let killer = if self.uses(Feature::Killers) { self.ordering.killers[node.height as usize] } else { 0 };
        let Self { moves, ordering, evaluator, referee, sight, .. } = self;
        moves.each(|mv| {
            let rank = if tag(mv) == remembered {
                REMEMBERED
            } else if !is_quiet(mv) {
                let royal = if (mv.victims() & position.group(group::ROYAL)).any() { 2000 } else { 0 };
                let risked = evaluator.values[position.kind_on(mv.from()).index()] / 16;
                CAPTURE
                    + (4 * (evaluator.gain(referee.rules, position, mv) + royal) - risked)
                        .clamp(0, REMEMBERED - CAPTURE - 1)
            } else if tag(mv) == killer {
                KILLER
            } else {
                ordering.history(position, mv)
            };
            if !sight.has_gaps() || !sight.misses(position, mv) {
                ordering.push(level, mv, rank);
            }
        });
        level
    }

    /// Whether a capture wins less than the piece that the opponent can then take back.
    #[inline(always)]
    fn loses_exchange(&self, node: &Node, mv: Move, child: &Node) -> Result<bool, Stop> {
        let (rules, position) = (self.referee.rules, &node.position);
        let risked = self.evaluator.values[position.kind_on(mv.from()).index()];
        let is_dear = self.evaluator.gain(rules, position, mv) + 60 < risked
            && (mv.victims() & position.group(group::ROYAL)).is_empty();
        let may_skip = self.uses(Feature::Exchanges)
            && !self.sight.has_gaps()
            && self.referee.objective.is_none_or(|objective| objective.goal.is_plain());
        Ok(is_dear && may_skip && child.position.is_attacked(rules, child.position.turn(), mv.to())?)
    }
}

#[inline(always)]
fn is_quiet(mv: Move) -> bool {
    mv.victims().is_empty() && mv.promotion().is_none()
}

#[inline(always)]
fn search(tree: &mut Tree, node: &Node, depth: i32, alpha: i32, beta: i32) -> Result<i32, Stop> {
    if depth > 0 { full_width(tree, node, depth, alpha, beta) } else { exchanges(tree, node, 0, alpha, beta) }
}

hot! {
    fn full_width(tree: &mut Tree, node: &Node, mut depth: i32, mut alpha: i32, beta: i32) -> Result<i32, Stop> {
        let (rules, position, hash) = (tree.referee.rules, &node.position, node.position.hash());
        if let Some(score) = tree.drawn(node, hash)? {
            return Ok(score);
        }
        if node.height >= HIGHEST {
            return Ok(tree.evaluate(node, hash));
        }
        let is_scout = beta - alpha == 1;
        let entry = tree.table.get(hash).filter(|_| tree.uses(Feature::Table));
        if let Some(entry) = entry.filter(|entry| is_scout && i32::from(entry.depth) >= depth) {
            let score = entry.score - if is_proven(entry.score) { entry.score.signum() * node.height } else { 0 };
            if entry.bound != if score >= beta { Bound::AtMost } else { Bound::AtLeast } {
                return Ok(score);
            }
        }

        let in_danger = position.royal_is_attacked(rules, position.turn())?;
        let is_forcing = rules.settings.forced_capture != ForcedCapture::No;
        if is_forcing {
            tree.moves.generate(rules, position, Scope::Captures)?;
        }
        // Standing still is no guide where a capture must be made, or where losing pieces wins.
        let is_calm = is_scout && !in_danger && !is_proven(beta) && (!is_forcing || tree.moves.is_empty()) && rules.settings.no_moves != NoMoves::Win;
        let standing = if is_calm { tree.evaluate(node, hash) } else { 0 };
        let prunes = is_calm && tree.uses(Feature::Futility) && position.side(position.turn()).len() > 2;
        if prunes && depth <= 4 && standing - 85 * depth >= beta {
            return Ok(standing);
        }
        // With only pawns and royals, having to move is too often the trouble.
        let officers = position.side(position.turn()) & !position.group(group::PROMOTES) & !position.group(group::ROYAL);
        if is_calm && depth >= 2 && standing >= beta && !is_forcing && officers.any() && tree.uses(Feature::NullMove) {
            let passed = Node { position: position.passed(), balance: node.balance, height: node.height + 1 };
            if -search(tree, &passed, depth - 3 - depth / 4, -beta, 1 - beta)? >= beta {
                return Ok(beta);
            }
        }

        tree.moves.generate(rules, position, Scope::All)?;
        if tree.moves.is_empty() {
            return Ok(tree.value(tree.referee.without_moves(position)?, node));
        }
        let stored_depth = depth as u8;
        if (in_danger || tree.moves.len() == 1) && node.height < 16 && tree.uses(Feature::Extensions) {
            depth += 1;
        }
        let level = tree.list(node, entry.map_or(0, |entry| entry.best));
        tree.history.push(hash);
        let (mut best, mut best_tag, mut bound, mut tried) = (-WIN, entry.map_or(0, |entry| entry.best), Bound::AtMost, 0);
        while let Some((mv, rank)) = tree.ordering.next(level) {
            let is_ordinary = rank < KILLER && tried > 0 && !in_danger;
            let is_hopeless = depth <= 3 && (tried > 3 + 3 * depth * depth || standing + 60 + 90 * depth <= alpha);
            if is_ordinary && prunes && is_hopeless && !is_proven(best) {
                best = best.max(standing.min(alpha));
                break;
            }
            let child = tree.play(node, mv)?;
            let mut reduction = 0;
            if is_ordinary && depth >= 3 && tried >= 2 && tree.uses(Feature::Reductions) {
                reduction = (i32::from(is_scout) + i32::from(tried >= 6) + i32::from(tried >= 12 && depth >= 5)).min(depth - 2);
            }
            let score = tree.explore(node, mv, &child, depth, (tried > 0).then_some(reduction), (alpha, beta))?;
            tried += 1;
            best = best.max(score);
            if is_quiet(mv) && tree.uses(Feature::History) {
                tree.ordering.credit(position, mv, (if score >= beta { 64 } else { -8 } * depth * depth).clamp(-1000, 2000));
            }
            if score > alpha {
                (alpha, best_tag, bound) = (score, tag(mv), Bound::Exact);
            }
            if score >= beta {
                bound = Bound::AtLeast;
                if is_quiet(mv) {
                    tree.ordering.killers[node.height as usize] = tag(mv);
                }
                break;
            }
        }
        tree.history.pop();
        tree.ordering.close(level);
        if tried == 0 {
            // Every move was overlooked.
            return Ok(tree.evaluate(node, hash));
        }
        let score = best + if is_proven(best) { best.signum() * node.height } else { 0 };
        tree.table.put(hash, Entry { score, best: best_tag, depth: stored_depth, bound });
        Ok(best)
    }
}

hot! {
    /// Plays captures out, and escapes from the first threats to a royal.
    fn exchanges(tree: &mut Tree, node: &Node, length: i32, mut alpha: i32, beta: i32) -> Result<i32, Stop> {
        let (rules, position, hash) = (tree.referee.rules, &node.position, node.position.hash());
        if let Some(score) = tree.drawn(node, hash)? {
            return Ok(score);
        }
        if length >= LONGEST_EXCHANGE || node.height >= HIGHEST {
            return Ok(tree.evaluate(node, hash));
        }
        let us = position.turn();
        let is_forcing = rules.settings.forced_capture != ForcedCapture::No;
        let must_escape = (length < 2 || rules.settings.check) && position.royal_is_attacked(rules, us)?;
        // A side that is nearly wiped out may have no move at all.
        let sees_all = must_escape || is_forcing || position.side(us).len() <= 2;
        let mut may_stand = !must_escape;
        if sees_all {
            tree.moves.generate(rules, position, Scope::All)?;
            let Some(first) = tree.moves.get(0) else { return Ok(tree.value(tree.referee.without_moves(position)?, node)) };
            may_stand &= !is_forcing || first.victims().is_empty();
        }
        let standing = if may_stand { tree.evaluate(node, hash) } else { -WIN };
        if standing >= beta || (may_stand && is_forcing) {
            return Ok(standing);
        }
        if may_stand {
            tree.moves.generate(rules, position, Scope::Captures)?;
        }
        alpha = alpha.max(standing);
        let (mut best, level) = (standing, tree.list(node, 0));
        while let Some((mv, rank)) = tree.ordering.next(level) {
            // One escape shows that the royal is not lost.
            if rank < CAPTURE && !is_proven(best) {
                break;
            }
            let child = tree.play(node, mv)?;
            let score = match tree.referee.sudden_end(position, mv, &child.position) {
                Some(outcome) => -tree.value(outcome, &child),
                None if may_stand && tree.loses_exchange(node, mv, &child)? => continue,
                None => -exchanges(tree, &child, length + 1, -beta, -alpha)?,
            };
            best = best.max(score);
            alpha = alpha.max(score);
            if score >= beta {
                break;
            }
        }
        tree.ordering.close(level);
        Ok(if best == -WIN { tree.evaluate(node, hash) } else { best })
    }
}

//! Principal variation search, for a position that has depth left.

use super::ordering::tag;
use super::picker::Picker;
use super::quiescence::quiescence;
use super::transposition::{Bound, Entry};
use super::tree::{MOST_PLIES, Node, Stop, Tree};
use super::{Feature, margins};
use crate::board::Geometry;
use crate::bot::eval::{WIN, is_proven};
use crate::game::{Move, Scope};
use crate::rules::ForcedCapture;

impl<G: Geometry> Tree<'_, G> {
    #[inline(always)]
    fn search(&mut self, node: &Node<G>, child: &Node<G>, depth: i32, window: (i32, i32)) -> Result<i32, Stop> {
        node.score_of(
            child,
            window,
            #[inline(always)]
            |alpha, beta| {
                if depth > 0 {
                    alpha_beta(self, child, depth, alpha, beta)
                } else {
                    quiescence(self, child, 0, alpha, beta)
                }
            },
        )
    }

    /// The score of a move. One with a `reduction`, even of 0, is first tested with a null window
    /// for being any better than `alpha`.
    #[inline(always)]
    pub fn explore(
        &mut self,
        node: &Node<G>,
        mv: Move<G>,
        depth: i32,
        reduction: Option<i32>,
        (alpha, beta): (i32, i32),
    ) -> Result<i32, Stop> {
        self.spend()?;
        let child = &mut Node { position: node.position.copied(), ..*node };
        if let Some(score) = self.play(node, mv, child) {
            return Ok(score);
        }
        if let Some(mut reduction) = reduction {
            loop {
                let score = self.search(node, child, depth - 1 - reduction, (alpha, alpha + 1))?;
                if score <= alpha || (score >= beta && reduction == 0) {
                    return Ok(score);
                }
                if std::mem::take(&mut reduction) == 0 {
                    break;
                }
            }
        }
        self.search(node, child, depth - 1, (alpha, beta))
    }

    /// The score, in a null window, if the side to move could pass.
    #[inline(always)]
    fn pass(&mut self, node: &Node<G>, depth: i32, beta: i32) -> Result<i32, Stop> {
        self.spend()?;
        let position = node.position.passed(self.referee.rules);
        let child = Node { position, height: node.height + 1, trail: node.trail.then_pass(), ..*node };
        self.search(node, &child, depth, (beta - 1, beta))
    }
}

hot!(
    fn alpha_beta<G: Geometry>(
        tree: &mut Tree<G>,
        node: &Node<G>,
        mut depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> Result<i32, Stop> {
        let (rules, position, hash) = (tree.referee.rules, &node.position, node.position.hash());
        if let Some(score) = tree.drawn(node, hash)? {
            return Ok(score);
        }
        if node.height >= MOST_PLIES {
            return Ok(tree.evaluate(node, hash, (alpha, beta)));
        }
        let (is_null_window, key, us) = (beta - alpha == 1, tree.key(node, hash), position.turn());
        tree.evaluator.prefetch(position);
        let entry = tree.table.get(key, node.height).filter(|_| tree.uses(Feature::Table));
        if let Some(entry) =
            entry.filter(|entry| is_null_window && i32::from(entry.depth) >= depth && entry.settles(beta))
        {
            return Ok(entry.score);
        }

        let mut in_danger = position.royal_is_attacked(rules, us)?;
        if let Some(tactics) = &tree.evaluator.tactics {
            if tree.can_win(tactics, node, us)? {
                return Ok(WIN - node.height - 1);
            }
            // A threat may stand through a whole turn, and must not lengthen each of its moves.
            in_danger = position.last_mover() != us && (in_danger || tree.can_win(tactics, node, !us)?);
        }
        let is_forcing = rules.settings.of(us).forced_capture != ForcedCapture::No;
        let must_take = is_forcing && tree.generate(node, Scope::All)?.get(0).is_none_or(|mv| mv.victims().any());
        // Standing still is no guide where a capture must be made, or where losing pieces wins.
        let prunes = is_null_window
            && !in_danger
            && !must_take
            && !is_proven(beta)
            && !rules.settings.is_giveaway()
            && position.side(us).len() > 2
            && tree.uses(Feature::Futility);
        let mut stand_pat = 0;
        if prunes {
            let window =
                (alpha - margins::FUTILITY_PER_PLY * (depth - 1), beta + margins::REVERSE_FUTILITY * (depth - 1));
            stand_pat = tree.evaluate(node, hash, window);
            // A search of any depth knows better.
            if let Some(entry) = entry.filter(|entry| entry.settles(stand_pat) && !is_proven(entry.score)) {
                stand_pat = entry.score;
            }
            // In the middle of a turn, the answer to its moves so far is still to come.
            let is_ahead = stand_pat - margins::REVERSE_FUTILITY * depth >= beta && position.last_mover() != us;
            if depth <= margins::REVERSE_FUTILITY_PLIES && is_ahead {
                return Ok(stand_pat);
            }
        }

        let count =
            if is_forcing { tree.lists[node.height as usize].len() } else { tree.generate(node, Scope::All)?.len() };
        if count == 0 {
            return tree.value_without_moves(node);
        }
        if prunes && depth >= 2 && stand_pat >= beta && tree.may_pass(node, count) {
            let left =
                depth - 1 - margins::NULL_REDUCTION - depth / 4 - ((stand_pat - beta) / margins::NULL_LEAD).min(2);
            let score = tree.pass(node, left, beta)?;
            if score >= beta {
                if depth < margins::NULL_VERIFIED_PLIES {
                    return Ok(if is_proven(score) { beta } else { score });
                }
                depth = left.max(1);
            }
        }
        if depth >= margins::UNKNOWN_PLIES
            && entry.is_none_or(|entry| entry.best == 0)
            && tree.uses(Feature::Reductions)
        {
            depth -= 1;
        }
        let (stored_depth, hash_move) = (depth as u8, entry.map_or(0, |entry| entry.best));
        if (in_danger || count == 1) && node.height < 16 && tree.uses(Feature::Extensions) {
            depth += 1;
        }
        let is_shallow = prunes && depth <= margins::FUTILITY_PLIES;
        let is_futile = stand_pat + margins::FUTILITY + margins::FUTILITY_PER_PLY * depth <= alpha && tree.is_calm;
        let most_tries = if is_futile { 0 } else { margins::LATE_MOVES + margins::LATE_MOVES_GROWTH * depth * depth };
        let mut picker = Picker::new(tree, hash_move);
        tree.history.push(hash);
        let (mut best, mut best_tag, mut bound, mut tried) = (-WIN, hash_move, Bound::UPPER, 0);
        // Once one move is known not to lose, others may be skipped.
        while let Some(mv) = picker.next(tree, node, !is_shallow || tried < most_tries || is_proven(best)) {
            if is_shallow && !is_proven(best) && tree.loses(position, mv, margins::LOSS_PER_PLY * depth) {
                continue;
            }
            let reduction =
                (tried > 0).then(|| if in_danger { 0 } else { tree.reduction(node, mv, depth, tried, is_null_window) });
            let score = tree.explore(node, mv, depth, reduction, (alpha, beta))?;
            tried += 1;
            best = best.max(score);
            if mv.is_quiet() && tree.uses(Feature::History) {
                let bonus = if score >= beta { margins::CREDIT } else { -margins::BLAME };
                tree.ordering.history.credit(position, mv, bonus * depth.min(8));
                if tree.uses(Feature::Continuations) {
                    tree.ordering.history.credit_continuation(position, mv, node.trail, bonus * depth.min(8));
                }
            }
            if score > alpha {
                (alpha, best_tag, bound) = (score, tag(mv), Bound::EXACT);
            }
            if score >= beta {
                bound = Bound::LOWER;
                break;
            }
        }
        tree.history.pop();
        tree.ordering.close(picker.level);
        if tried == 0 {
            // Every move was overlooked.
            return Ok(tree.evaluate(node, hash, (alpha, beta)));
        }
        if is_shallow && bound == Bound::UPPER {
            best = best.max(stand_pat.min(alpha));
        }
        tree.table.put(key, node.height, Entry { score: best, best: best_tag, depth: stored_depth, bound });
        Ok(best)
    }
);

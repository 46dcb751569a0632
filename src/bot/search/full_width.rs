//! The search of a position that has depth left.

use super::order::{Picker, tag};
use super::table::{Bound, Entry};
use super::tree::{HIGHEST, Node, Stop, Tree, WIN, is_proven};
use super::{Feature, margins};
use crate::game::Scope;
use crate::rules::{ForcedCapture, NoMoves};

hot!(
    pub(super) fn full_width(
        tree: &mut Tree,
        node: &Node,
        mut depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> Result<i32, Stop> {
        let (rules, position, hash) = (tree.referee.rules, &node.position, node.position.hash());
        if let Some(score) = tree.drawn(node, hash)? {
            return Ok(score);
        }
        if node.height >= HIGHEST {
            return Ok(tree.evaluate(node, hash, (alpha, beta)));
        }
        let (is_scout, key, us) = (beta - alpha == 1, tree.key(node, hash), position.turn());
        tree.evaluator.expect(position);
        let entry = tree.table.get(key, node.height).filter(|_| tree.uses(Feature::Table));
        if let Some(entry) = entry.filter(|entry| is_scout && i32::from(entry.depth) >= depth && entry.settles(beta)) {
            return Ok(entry.score);
        }

        let in_danger = position.royal_is_attacked(rules, us)?;
        let is_forcing = rules.settings.forced_capture != ForcedCapture::No;
        let must_take = is_forcing && tree.generate(node, Scope::All)?.get(0).is_none_or(|mv| mv.victims().any());
        // Standing still is no guide where a capture must be made, or where losing pieces wins.
        let prunes = is_scout
            && !in_danger
            && !must_take
            && !is_proven(beta)
            && rules.settings.no_moves != NoMoves::Win
            && position.side(us).len() > 2
            && tree.uses(Feature::Futility);
        let mut standing = 0;
        if prunes {
            let window = (alpha - margins::HOPELESS_PER_PLY * (depth - 1), beta + margins::LEAD_PER_PLY * (depth - 1));
            standing = tree.evaluate(node, hash, window);
            if depth <= margins::LEAD_PLIES && standing - margins::LEAD_PER_PLY * depth >= beta {
                return Ok(standing);
            }
        }

        let count =
            if is_forcing { tree.lists[node.height as usize].len() } else { tree.generate(node, Scope::All)?.len() };
        if count == 0 {
            return tree.value_without_moves(node);
        }
        let (stored_depth, remembered) = (depth as u8, entry.map_or(0, |entry| entry.best));
        if (in_danger || count == 1) && node.height < 16 && tree.uses(Feature::Extensions) {
            depth += 1;
        }
        let is_shallow = prunes && depth <= margins::HOPELESS_PLIES;
        let is_hopeless = standing + margins::HOPELESS + margins::HOPELESS_PER_PLY * depth <= alpha && tree.is_plain;
        let most_tries = if is_hopeless { 0 } else { margins::TRIES + margins::TRIES_GROWTH * depth * depth };
        let mut picker = Picker::new(tree, remembered);
        tree.history.push(hash);
        let (mut best, mut best_tag, mut bound, mut tried) = (-WIN, remembered, Bound::AT_MOST, 0);
        // Once one move is known not to lose, others may be skipped.
        while let Some(mv) = picker.next(tree, node, !is_shallow || tried < most_tries || is_proven(best)) {
            if is_shallow && !is_proven(best) && tree.loses(position, mv, margins::LOSS_PER_PLY * depth) {
                continue;
            }
            let score = tree.explore(node, mv, depth, tried > 0, (alpha, beta))?;
            tried += 1;
            best = best.max(score);
            if mv.is_quiet() && tree.uses(Feature::History) {
                let bonus = if score >= beta { margins::CREDIT } else { -margins::BLAME };
                tree.ordering.credit(position, mv, bonus * depth.min(8));
            }
            if score > alpha {
                (alpha, best_tag, bound) = (score, tag(mv), Bound::EXACT);
            }
            if score >= beta {
                bound = Bound::AT_LEAST;
                break;
            }
        }
        tree.history.pop();
        tree.ordering.close(picker.level);
        if tried == 0 {
            // Every move was overlooked.
            return Ok(tree.evaluate(node, hash, (alpha, beta)));
        }
        if is_shallow && bound == Bound::AT_MOST {
            best = best.max(standing.min(alpha));
        }
        tree.table.put(key, node.height, Entry { score: best, best: best_tag, depth: stored_depth, bound });
        Ok(best)
    }
);

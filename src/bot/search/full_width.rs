//! The search of a position that has depth left.

use super::order::{CAPTURE, KILLER, Picker, tag};
use super::table::{Bound, Entry};
use super::tree::{HIGHEST, Node, Stop, Tree, WIN, is_proven};
use super::{Feature, margins};
use crate::game::Scope;
use crate::rules::tables::group;
use crate::rules::{ForcedCapture, NoMoves};

hot! {
    pub(super) fn full_width(tree: &mut Tree, node: &Node, mut depth: i32, mut alpha: i32, beta: i32) -> Result<i32, Stop> {
        let (rules, position, hash) = (tree.referee.rules, &node.position, node.position.hash());
        if let Some(score) = tree.drawn(node, hash)? {
            return Ok(score);
        }
        if node.height >= HIGHEST {
            return Ok(tree.evaluate(node, hash, (alpha, beta)));
        }
        let (is_scout, key, us) = (beta - alpha == 1, tree.key(node, hash), position.turn());
        let entry = tree.table.get(key, node.height).filter(|_| tree.uses(Feature::Table));
        if let Some(entry) = entry.filter(|entry| is_scout && i32::from(entry.depth) >= depth && entry.settles(beta)) {
            return Ok(entry.score);
        }

        let in_danger = position.royal_is_attacked(rules, us)?;
        let is_forcing = rules.settings.forced_capture != ForcedCapture::No;
        let must_take = is_forcing && tree.generate(node, Scope::All)?.get(0).is_none_or(|mv| mv.victims().any());
        // Standing still is no guide where a capture must be made, or where losing pieces wins.
        let is_calm = is_scout && !in_danger && !must_take && !is_proven(beta) && rules.settings.no_moves != NoMoves::Win;
        let prunes = is_calm && tree.uses(Feature::Futility) && position.side(us).len() > 2;
        let mut standing = 0;
        if is_calm {
            standing = tree.evaluate(node, hash, (alpha - margins::HOPELESS_PER_PLY * (depth - 1), beta + margins::LEAD_PER_PLY * (depth - 1)));
            if prunes && depth <= margins::LEAD_PLIES && standing - margins::LEAD_PER_PLY * depth >= beta {
                return Ok(standing);
            }
            if depth >= 2 && standing >= beta && !is_forcing && survives_a_pass(tree, node, depth, beta)? {
                return Ok(beta);
            }
        }

        let count = if is_forcing { tree.lists[node.height as usize].len() } else { tree.generate(node, Scope::All)?.len() };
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
        let (mut best, mut best_tag, mut bound, mut tried) = (-WIN, remembered, Bound::AtMost, 0);
        // Once one move is known not to lose, others may be skipped.
        while let Some((mv, rank)) = picker.next(tree, node, !is_shallow || tried < most_tries || is_proven(best)) {
            if is_shallow && !is_proven(best) && tree.loses(position, mv, margins::LOSS_PER_PLY * depth) {
                continue;
            }
            let mut reduction = 0;
            if rank < CAPTURE && depth >= 3 && tried >= 2 && !in_danger && tree.uses(Feature::Reductions) {
                let lateness = margins::REDUCTION + margins::REDUCTION_GROWTH * (depth.ilog2() * tried.ilog2()) as i32;
                reduction = (lateness / 256 + i32::from(is_scout) - i32::from(rank >= KILLER)).clamp(0, depth - 2);
            }
            let score = tree.explore(node, mv, depth, (tried > 0).then_some(reduction), (alpha, beta))?;
            tried += 1;
            best = best.max(score);
            if mv.is_quiet() && tree.uses(Feature::History) {
                let bonus = if score >= beta { margins::CREDIT } else { -margins::BLAME };
                tree.ordering.credit(position, mv, bonus * depth.min(8));
            }
            if score > alpha {
                (alpha, best_tag, bound) = (score, tag(mv), Bound::Exact);
            }
            if score >= beta {
                bound = Bound::AtLeast;
                if mv.is_quiet() {
                    tree.ordering.killers[node.height as usize] = tag(mv);
                }
                break;
            }
        }
        tree.history.pop();
        tree.ordering.close(picker.level);
        if tried == 0 {
            // Every move was overlooked.
            return Ok(tree.evaluate(node, hash, (alpha, beta)));
        }
        if is_shallow && bound == Bound::AtMost {
            best = best.max(standing.min(alpha));
        }
        tree.table.put(key, node.height, Entry { score: best, best: best_tag, depth: stored_depth, bound });
        Ok(best)
    }
}

/// Whether the side to move is so well off that it could give the other two moves in a row.
#[inline(always)]
fn survives_a_pass(tree: &mut Tree, node: &Node, depth: i32, beta: i32) -> Result<bool, Stop> {
    let position = &node.position;
    // With only pawns and royals, having to move is too often the trouble.
    let officers = position.side(position.turn()) & !position.group(group::PROMOTES) & !position.group(group::ROYAL);
    if officers.is_empty() || !tree.uses(Feature::NullMove) {
        return Ok(false);
    }
    let passed = Node { position: position.passed(), balance: node.balance, height: node.height + 1 };
    Ok(-tree.search(&passed, depth - margins::PASS_REDUCTION - depth / 4, -beta, 1 - beta)? >= beta)
}

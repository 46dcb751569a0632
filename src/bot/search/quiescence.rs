//! Quiescence, the search past the last ply: captures are played out, and royals escape.

use super::ordering::tag;
use super::picker::{list_captures, list_quiet};
use super::transposition::{Bound, Entry};
use super::tree::{MOST_PLIES, Node, Stop, Tree};
use super::{Feature, margins};
use crate::board::Geometry;
use crate::bot::eval::{WIN, is_proven};
use crate::game::Scope;
use crate::rules::ForcedCapture;

/// Exchanges longer than this are cut short. Infection can make them endless.
const LONGEST: i32 = 10;

hot!(
    pub(super) fn quiescence<G: Geometry>(
        tree: &mut Tree<G>,
        node: &Node<G>,
        length: i32,
        mut alpha: i32,
        beta: i32,
    ) -> Result<i32, Stop> {
        let (rules, position, hash) = (tree.referee.rules, &node.position, node.position.hash());
        if let Some(score) = tree.drawn(node, hash)? {
            return Ok(score);
        }
        if length >= LONGEST || node.height >= MOST_PLIES {
            return Ok(tree.evaluate(node, hash, (alpha, beta)));
        }
        let (us, key) = (position.turn(), tree.key(node, hash));
        tree.table.prefetch(key);
        tree.evaluator.prefetch(position);
        let is_forcing = rules.settings.of(us).forced_capture != ForcedCapture::No;
        let mut must_escape = (length < 2 || rules.settings.check) && position.royal_is_attacked(rules, us)?;
        if let Some(tactics) = &tree.evaluator.tactics {
            if let Some(score) = tree.settled(tactics, node, (alpha, beta))? {
                return Ok(score);
            }
            must_escape = must_escape || (length < 2 && tree.can_win(tactics, node, !us)?);
        }
        // A side that is nearly wiped out may have no move at all.
        let sees_all = must_escape || is_forcing || position.side(us).len() <= 2;
        let mut may_stand = !must_escape;
        if sees_all {
            let Some(first) = tree.generate(node, Scope::All)?.get(0) else { return tree.value_without_moves(node) };
            may_stand &= !is_forcing || first.victims().is_empty();
        }
        let stand_pat = if may_stand { tree.evaluate(node, hash, (alpha, beta)) } else { -WIN };
        if stand_pat >= beta || (may_stand && is_forcing) {
            return Ok(stand_pat);
        }
        if beta - alpha == 1
            && tree.uses(Feature::Table)
            && let Some(entry) = tree.table.get(key, node.height)
            && entry.settles(beta)
        {
            return Ok(entry.score);
        }
        if !sees_all {
            tree.generate(node, Scope::Captures)?;
        }
        // Taking a side's last pieces may win more than they are worth.
        let prunes = may_stand && tree.is_calm && position.side(!us).len() > 2 && tree.uses(Feature::Futility);
        let level = tree.ordering.top();
        list_captures(tree, node, level, None, if prunes { alpha - stand_pat - margins::DELTA } else { i32::MIN });
        alpha = alpha.max(stand_pat);
        let (mut best, mut tried, mut has_quiet) = (stand_pat, 0, must_escape);
        loop {
            // One escape shows that the royal is not lost.
            let Some(mv) = tree.ordering.next(level) else {
                if !std::mem::take(&mut has_quiet) || !is_proven(best) {
                    break;
                }
                list_quiet(tree, node, level, None);
                continue;
            };
            if (prunes && tried >= margins::CAPTURES) || (mv.is_quiet() && !is_proven(best)) {
                break;
            }
            if may_stand && tree.loses(position, mv, margins::EVEN) {
                continue;
            }
            tree.spend()?;
            tried += 1;
            let child = &mut Node { position: node.position.copied(), ..*node };
            let score = match tree.play(node, mv, child) {
                Some(score) => score,
                None => {
                    node.score_of(child, (alpha, beta), |alpha, beta| quiescence(tree, child, length + 1, alpha, beta))?
                }
            };
            best = best.max(score);
            alpha = alpha.max(score);
            if score >= beta {
                tree.table.put(key, node.height, Entry { score, best: tag(mv), depth: 0, bound: Bound::LOWER });
                break;
            }
        }
        tree.ordering.close(level);
        Ok(if best == -WIN { tree.evaluate(node, hash, (alpha, beta)) } else { best })
    }
);

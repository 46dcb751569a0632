//! The search past the last ply: captures are played out, and royals escape.

use super::order::{list_captures, list_quiet, tag};
use super::table::{Bound, Entry};
use super::tree::{HIGHEST, Node, Stop, Tree, WIN, is_proven};
use super::{Feature, margins};
use crate::game::{Move, Position, Scope};
use crate::rules::ForcedCapture;
use crate::rules::tables::group;

/// Exchanges longer than this are cut short. Infection can make them endless.
const LONGEST: i32 = 10;

hot!(
    pub(super) fn exchanges(tree: &mut Tree, node: &Node, length: i32, mut alpha: i32, beta: i32) -> Result<i32, Stop> {
        let (rules, position, hash) = (tree.referee.rules, &node.position, node.position.hash());
        if let Some(score) = tree.drawn(node, hash)? {
            return Ok(score);
        }
        if length >= LONGEST || node.height >= HIGHEST {
            return Ok(tree.evaluate(node, hash, (alpha, beta)));
        }
        let (us, key) = (position.turn(), tree.key(node, hash));
        tree.table.expect(key);
        tree.evaluator.expect(position);
        let is_forcing = rules.settings.forced_capture != ForcedCapture::No;
        let must_escape = (length < 2 || rules.settings.check) && position.royal_is_attacked(rules, us)?;
        // A side that is nearly wiped out may have no move at all.
        let sees_all = must_escape || is_forcing || position.side(us).len() <= 2;
        let mut may_stand = !must_escape;
        if sees_all {
            let Some(first) = tree.generate(node, Scope::All)?.get(0) else { return tree.value_without_moves(node) };
            may_stand &= !is_forcing || first.victims().is_empty();
        }
        let standing = if may_stand { tree.evaluate(node, hash, (alpha, beta)) } else { -WIN };
        if standing >= beta || (may_stand && is_forcing) {
            return Ok(standing);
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
        let prunes = may_stand && tree.is_plain && position.side(!us).len() > 2 && tree.uses(Feature::Futility);
        let level = tree.ordering.top();
        list_captures(tree, node, level, None, if prunes { alpha - standing - margins::WINDFALL } else { i32::MIN });
        alpha = alpha.max(standing);
        let (mut best, mut tried, mut has_quiet) = (standing, 0, must_escape);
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
            let child = &mut { *node };
            let score = match tree.play(node, mv, child) {
                Some(score) => score,
                None => -exchanges(tree, child, length + 1, -beta, -alpha)?,
            };
            best = best.max(score);
            alpha = alpha.max(score);
            if score >= beta {
                tree.table.put(key, node.height, Entry { score, best: tag(mv), depth: 0, bound: Bound::AT_LEAST });
                break;
            }
        }
        tree.ordering.close(level);
        Ok(if best == -WIN { tree.evaluate(node, hash, (alpha, beta)) } else { best })
    }
);

impl Tree<'_> {
    /// Whether a move seems to lose more than `margin`, once the piece is taken and, if it is guarded, avenged.
    #[inline(always)]
    pub fn loses(&self, position: &Position, mv: Move, margin: i32) -> bool {
        let (rules, values) = (self.referee.rules, &self.evaluator.values);
        let risked = values[mv.promotion().unwrap_or(position.kind_on(mv.from())).index()];
        let loss = risked - self.evaluator.gain(rules, position, mv) - margin;
        loss > 0 && is_lost(self, position, mv, loss)
    }
}

hot!(
    fn is_lost(tree: &Tree, position: &Position, mv: Move, loss: i32) -> bool {
        let (rules, values, us) = (tree.referee.rules, &tree.evaluator.values, position.turn());
        let may_skip = tree.is_plain && tree.uses(Feature::Exchanges) && !tree.sight.has_gaps();
        if !may_skip || (mv.victims() & position.group(group::ROYAL)).any() {
            return false;
        }
        let gone = mv.from().bit() | mv.victims();
        let (to, blocked) = (mv.to(), position.blocked() & !gone);
        let sliders = position.sliders_in_sight(to, blocked);
        let takers = position.plain_attackers(rules, !us, to, sliders, !gone);
        if takers.is_empty() {
            return position.jump_attacks(rules, !us, gone, !blocked).contains(to);
        }
        let is_cheap = |taker| values[position.kind_on(taker).index()] < loss;
        (takers & !position.group(group::ROYAL)).iter().any(is_cheap)
            || position.plain_attackers(rules, us, to, sliders, !gone).is_empty()
    }
);

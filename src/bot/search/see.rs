//! Static exchange evaluation, two captures deep.

use super::Feature;
use super::tree::Tree;
use crate::board::Geometry;
use crate::game::{Move, Position};
use crate::rules::group;

impl<G: Geometry> Tree<'_, G> {
    /// Whether a move seems to lose more than `margin`, once the piece is taken and, if it is guarded, avenged.
    #[inline(always)]
    pub fn loses(&self, position: &Position<G>, mv: Move<G>, margin: i32) -> bool {
        let (rules, values) = (self.referee.rules, &self.evaluator.values);
        let risked = values[mv.promotion().unwrap_or(position.mover(mv)).index()];
        let loss = risked - self.evaluator.gain(rules, position, mv) - margin;
        loss > 0 && is_lost(self, position, mv, loss)
    }
}

hot!(
    fn is_lost<G: Geometry>(tree: &Tree<G>, position: &Position<G>, mv: Move<G>, loss: i32) -> bool {
        let (rules, values, us) = (tree.referee.rules, &tree.evaluator.values, position.turn());
        let may_skip = tree.is_about_material && tree.uses(Feature::StaticExchange) && !tree.oversight.has_gaps();
        if !may_skip
            || !tree.evaluator.stakes.is_plain(position, mv)
            || (mv.victims() & position.group(group::ROYAL)).any()
        {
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

//! What could be taken, without listing moves.

use super::limit::{TooManyMoves, Visited};
use super::strikes::visit_strikes;
use super::{Move, Position};
use crate::board::{Bitboard, Geometry, Quad, Side, Square, lines};
use crate::rules::{Mechanics, Rules, group};

#[derive(Default)]
pub(super) struct Menaces<G: Geometry> {
    /// Where some position would let a strike take.
    pub squares: Bitboard<G>,
    /// A move from or to one of these squares may expose the royal to a strike.
    pub sensitive: Bitboard<G>,
}

impl<G: Geometry> Position<G> {
    /// Whether the other side could take one of `side`'s royals, if it were to move.
    #[inline(always)]
    pub(crate) fn royal_is_attacked(&self, rules: &Rules<G>, side: Side) -> Result<bool, TooManyMoves> {
        if self.has(Mechanics::INDIRECT_ATTACKS) {
            return self.royal_could_fall(rules, side);
        }
        for royal in self.royals(side) {
            if self.is_attacked(rules, !side, royal)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether a move would leave a royal of its side attacked, or blow it up.
    #[inline(always)]
    pub(super) fn exposes_royal(&self, rules: &Rules<G>, mv: Move<G>) -> Result<bool, TooManyMoves> {
        exposes_royal(self, rules, mv)
    }

    /// Plays as much of a move as tells what is attacked afterwards, under the check rule.
    #[inline(always)]
    pub(super) fn try_out(&mut self, rules: &Rules<G>, mv: Move<G>) {
        if self.is_simple(mv) {
            self.advance(rules, mv, &mut ());
        } else {
            try_out_fully(self, rules, mv.rebuilt());
        }
    }

    /// As [`Self::royal_is_attacked`] under the check rule, for many positions whose chains share one limit.
    #[inline(always)]
    pub(super) fn royal_is_exposed(
        &self,
        rules: &Rules<G>,
        side: Side,
        visited: &mut Visited<G>,
    ) -> Result<bool, TooManyMoves> {
        let Some(royal) = self.royals(side).first() else { return Ok(false) };
        self.is_attacked_or(rules, !side, royal, || is_struck(self, rules, !side, royal, visited))
    }

    /// Whether `by` could take the enemy on `target`, forced captures and en passant aside.
    #[inline(always)]
    pub(crate) fn is_attacked(&self, rules: &Rules<G>, by: Side, target: Square<G>) -> Result<bool, TooManyMoves> {
        G::shared(
            #[inline(always)]
            move || {
                self.is_attacked_or(rules, by, target, || is_struck(self, rules, by, target, &mut Visited::default()))
            },
        )
    }

    /// Whether `by` could take the enemy on `target` in some other way than by a step, a leap or a slide.
    #[inline(always)]
    pub(crate) fn is_struck_at(&self, rules: &Rules<G>, by: Side, target: Square<G>) -> Result<bool, TooManyMoves> {
        Ok(self.may_be_struck(rules, by, target) && is_struck(self, rules, by, target, &mut Visited::default())?)
    }

    #[inline(always)]
    pub(super) fn may_be_struck(&self, rules: &Rules<G>, by: Side, target: Square<G>) -> bool {
        (self.strikers(by) & rules.tables.sides[by.index()].menace_sources[target.index()]).any()
    }

    /// Looks at leaps and slides, and asks `by_strike` only if they leave the answer open.
    #[inline(always)]
    fn is_attacked_or(
        &self,
        rules: &Rules<G>,
        by: Side,
        target: Square<G>,
        by_strike: impl FnOnce() -> Result<bool, TooManyMoves>,
    ) -> Result<bool, TooManyMoves> {
        let sliders = self.sliders_in_sight(target, self.obstacles());
        let attacked = self.plain_attackers(rules, by, target, sliders, Bitboard::FULL).any();
        if attacked || !self.may_be_struck(rules, by, target) { Ok(attacked) } else { by_strike() }
    }

    /// The pieces that may have a strike. Short jumpers are sifted set-wise.
    #[inline(always)]
    pub(super) fn ready_strikers(&self, rules: &Rules<G>, side: Side) -> Bitboard<G> {
        let (own, free) = (self.side(side), !self.blocked());
        let jumpers = self.group(group::SHORT_JUMPS) & own;
        let mut takers = self.group(group::STRIKES) & own;
        if jumpers.any() {
            for jumps in rules.tables.sides[side.index()].short_jumps() {
                let victims = Quad::of(free).shifted(&jumps.back) & self.side(!side);
                takers |= (victims.shifted(&jumps.back) & jumps.sources).union() & jumpers;
            }
        }
        takers
    }

    /// The pieces of a side that have captures other than steps, leaps and slides.
    #[inline(always)]
    pub(super) fn strikers(&self, side: Side) -> Bitboard<G> {
        (self.group(group::STRIKES) | self.group(group::SHORT_JUMPS)) & self.side(side)
    }

    /// What the strikers of the side that has just moved might do to the other's royal.
    #[inline(always)]
    pub(super) fn menaces(&self, rules: &Rules<G>, royal: Square<G>) -> Menaces<G> {
        let mut menaces = Menaces::default();
        for from in self.strikers(!self.turn()) {
            let menace = rules.tables.kind(!self.turn(), self.kind_on(from)).menace[from.index()];
            menaces.squares |= menace;
            if menace.contains(royal) {
                menaces.sensitive |= lines::spanned(from, royal) | Bitboard::all_if(menace == Bitboard::FULL);
            }
        }
        menaces
    }
}

#[inline(always)]
fn is_struck<G: Geometry>(
    position: &Position<G>,
    rules: &Rules<G>,
    by: Side,
    target: Square<G>,
    visited: &mut Visited<G>,
) -> Result<bool, TooManyMoves> {
    match position.has(Mechanics::HINDERED_STRIKES) {
        true => find_strike::<G, true>(position, rules, by, target, visited),
        false => find_strike::<G, false>(position, rules, by, target, visited),
    }
}

hot!(
    fn find_strike<G: Geometry, const HINDERED: bool>(
        position: &Position<G>,
        rules: &Rules<G>,
        by: Side,
        target: Square<G>,
        visited: &mut Visited<G>,
    ) -> Result<bool, TooManyMoves> {
        // A jump of any length crosses two opposite neighbours of its victim, and only the jumper may stand there.
        let takers = if lines::can_cross(target, !position.side(!by) & !position.walls) {
            position.ready_strikers(rules, by)
        } else {
            position.group(group::STRIKES) & position.side(by)
        };
        for from in takers {
            if !rules.tables.kind(by, position.kind_on(from)).menace[from.index()].contains(target) {
                continue;
            }
            let mut struck =
                position.unmasked_attacks::<HINDERED>(rules, by, from, position.occupied()).contains(target);
            let visit = |mv: Move<G>, _, _| struck |= mv.victims.contains(target);
            visit_strikes::<G, HINDERED>(rules, position, by, from, visited, visit)?;
            if struck {
                return Ok(true);
            }
        }
        Ok(false)
    }
);

hot!(
    fn exposes_royal<G: Geometry>(position: &Position<G>, rules: &Rules<G>, mv: Move<G>) -> Result<bool, TooManyMoves> {
        let after = &mut position.copied();
        after.try_out(rules, mv);
        Ok(after.has_lost_royals(position.turn()) || after.royal_is_attacked(rules, position.turn())?)
    }
);

hot!(
    fn try_out_fully<G: Geometry>(position: &mut Position<G>, rules: &Rules<G>, mv: Move<G>) {
        position.resolve(rules, mv, &mut ());
        position.end_turn(rules, &mut ());
    }
);

//! What a move would do, without playing it.

use super::effect::{Observer, Stage, perform};
use super::{Move, Position};
use crate::board::{Bitboard, Geometry, Side, Square};
use crate::rules::{Kind, Rules};

struct Preview<'a, G: Geometry, O>(&'a Position<G>, &'a mut O);

impl<G: Geometry, O: Observer<G>> Stage<G> for Preview<'_, G, O> {
    #[inline(always)]
    fn position(&self) -> &Position<G> {
        self.0
    }

    #[inline(always)]
    fn events(&mut self) -> &mut impl Observer<G> {
        self.1
    }
}

hot!(
    /// Effects depend on each other, so they need a position that follows them.
    fn rehearse<G: Geometry, O: Observer<G>>(
        position: &Position<G>,
        rules: &Rules<G>,
        mv: Move<G>,
        mut observer: O,
    ) -> O {
        position.copied().resolve(rules, mv, &mut observer);
        observer
    }
);

/// The squares whose contents change.
struct Touched<G: Geometry>(Bitboard<G>);

impl<G: Geometry> Observer<G> for Touched<G> {
    #[inline(always)]
    fn remove(&mut self, _: Side, _: Kind, at: Square<G>) {
        self.0 |= at.bit();
    }

    #[inline(always)]
    fn put(&mut self, _: Side, _: Kind, at: Square<G>) {
        self.0 |= at.bit();
    }

    #[inline(always)]
    fn wound(&mut self, _: Side, _: Kind, at: Square<G>, _: u8, _: u8) {
        self.0 |= at.bit();
    }
}

impl<G: Geometry> Position<G> {
    /// Tells an observer what a move would do, without playing it.
    #[inline(always)]
    pub(crate) fn preview<O: Observer<G>>(&self, rules: &Rules<G>, mv: Move<G>, mut observer: O) -> O {
        if !self.is_simple(mv) {
            return rehearse(self, rules, mv.rebuilt(), observer);
        }
        perform(&mut Preview(self, &mut observer), rules, mv);
        observer
    }

    #[inline(always)]
    pub(super) fn touched_by(&self, rules: &Rules<G>, mv: Move<G>) -> Bitboard<G> {
        self.preview(rules, mv, Touched(Bitboard::EMPTY)).0
    }
}

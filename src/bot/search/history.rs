//! The history heuristic: quiet moves that have refuted others are tried early, and searched deeply.

use crate::board::{BySquare, Geometry, Side};
use crate::game::{Move, Position};
use crate::rules::Kind;

const HISTORY_RANGE: i32 = 8192;
const CONTINUATIONS: usize = 16_384;

/// The last two moves of a line, each as a place among the continuations. A pass is 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Trail([u16; 2]);

impl Trail {
    #[inline(always)]
    pub fn then<G: Geometry>(self, side: Side, kind: Kind, mv: Move<G>) -> Self {
        let name = (1 + side.index() + 2 * kind.index() + 64 * mv.to().serial()) as u32;
        Self([(name.wrapping_mul(0x9e37_79b9) >> 16) as u16 | 1, self.0[0]])
    }

    #[inline(always)]
    pub fn then_pass(self) -> Self {
        Self([0, self.0[0]])
    }

    #[inline(always)]
    pub fn ends_in_pass(self) -> bool {
        self.0[0] == 0
    }

    #[inline(always)]
    fn places<G: Geometry>(self, kind: Kind, mv: Move<G>) -> [usize; 2] {
        let name = 64 * kind.index() + mv.to().serial();
        [(usize::from(self.0[0]) + name) % CONTINUATIONS, (usize::from(!self.0[1]) + name) % CONTINUATIONS]
    }
}

/// How well each quiet move has done.
pub(super) struct Histories<G: Geometry> {
    /// By side, kind and end square.
    anywhere: [[BySquare<G, i16>; Kind::SLOTS]; 2],
    /// After a given move, one or two plies before. Pairs of moves share places, so that the table stays in cache.
    continuations: [i16; CONTINUATIONS],
}

impl<G: Geometry> Default for Histories<G> {
    fn default() -> Self {
        Self { anywhere: Default::default(), continuations: [0; CONTINUATIONS] }
    }
}

impl<G: Geometry> Histories<G> {
    #[inline(always)]
    pub fn of(&self, side: Side, kind: Kind, mv: Move<G>, trail: Trail) -> i32 {
        let [reply, sequel] = trail.places(kind, mv);
        i32::from(self.anywhere[side.index()][kind.index()][mv.to().index()])
            + i32::from(self.continuations[reply])
            + i32::from(self.continuations[sequel])
    }

    #[inline(always)]
    pub fn credit(&mut self, position: &Position<G>, mv: Move<G>, bonus: i32) {
        let (side, kind) = (position.turn(), position.mover(mv));
        nudge(&mut self.anywhere[side.index()][kind.index()][mv.to().index()], bonus);
    }

    #[inline(always)]
    pub fn credit_continuation(&mut self, position: &Position<G>, mv: Move<G>, trail: Trail, bonus: i32) {
        for place in trail.places(position.mover(mv), mv) {
            nudge(&mut self.continuations[place], bonus);
        }
    }
}

/// Moves a history towards the end of its range.
#[inline(always)]
fn nudge(history: &mut i16, bonus: i32) {
    *history += (bonus - i32::from(*history) * bonus.abs() / HISTORY_RANGE) as i16;
}

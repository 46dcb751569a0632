//! What decides a position's future besides its pieces, its walls and its extras.

use super::zobrist::mix;
use crate::board::{Bitboard, Geometry, Side, Square};

/// A pawn-like piece that has just made a double step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EnPassant<G: Geometry> {
    pub passed: Square<G>,
    pub victim: Square<G>,
}

/// A position is equal to another, and has its hash, only if all of this agrees. The solver's proofs rest on that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct State<G: Geometry> {
    /// The partners that may still castle.
    pub castling: Bitboard<G>,
    pub en_passant: Option<EnPassant<G>>,
    pub turn: Side,
}

impl<G: Geometry> State<G> {
    pub fn new(turn: Side) -> Self {
        Self { castling: Bitboard::EMPTY, en_passant: None, turn }
    }

    pub fn on<H: Geometry>(self) -> State<H> {
        let en_passant =
            self.en_passant.map(|right| EnPassant { passed: right.passed.on(), victim: right.victim.on() });
        State { castling: self.castling.on(), en_passant, turn: self.turn }
    }

    /// Gives the move to the other side.
    #[inline(always)]
    pub fn end_move(&mut self) {
        (self.turn, self.en_passant) = (!self.turn, None);
    }

    #[inline(always)]
    pub fn hash(&self) -> u64 {
        // Every field is named, so that a new one cannot be left out.
        let Self { castling, en_passant, turn } = self;
        if castling.is_empty() & en_passant.is_none() {
            return const { [mix(0), mix(1 << 32)] }[turn.index()];
        }
        let passed = en_passant.map_or(0, |right| 1 + right.passed.serial() + 64 * right.victim.serial());
        // Partners may stand on any rank, so their squares are scrambled before other bits join them.
        mix(mix(castling.digest()) ^ (passed as u64) << 16 ^ (*turn as u64) << 32)
    }
}

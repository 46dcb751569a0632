//! What a position needs beyond the kernel of steps, slides, jumps, sweeps and shots.
//! One test of these flags keeps each mechanic from slowing the games that lack it.

use super::{Capture, Piece, Settings, Turn};
use crate::board::Side;
use std::ops::{BitOr, BitOrAssign};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mechanics(u16);

impl Mechanics {
    pub const NONE: Self = Self(0);
    pub const ANY: Self = Self(u16::MAX);
    /// A move may do more than take its victims, move its piece and hand over the turn.
    pub const EFFECTS: Self = Self(1);
    /// The kernel's moves must be cut down, changed or added to.
    pub const BOARD_MOVES: Self = Self(1 << 1);
    /// A side may have a drop or a pass.
    pub const OTHER_MOVES: Self = Self(1 << 2);
    /// A condition of the rules has been met.
    pub const WON: Self = Self(1 << 3);
    /// A royal may fall to a move that is not aimed at it, or stand in one that is.
    pub const INDIRECT_ATTACKS: Self = Self(1 << 4);
    /// Health, immunity, terrain or a zone may stop a sweep, a shot or a jump, or let it pass.
    pub const HINDERED_STRIKES: Self = Self(1 << 5);
    /// A capture may destroy pieces of the mover's own side.
    pub const BLASTS: Self = Self(1 << 6);
    /// Pieces may come, or fail to, without a move of theirs.
    pub const WAVES: Self = Self(1 << 9);
    /// Indirect attacks may come from afar, so the check rule must try out every move.
    pub const FAR_ATTACKS: Self = Self(1 << 10);
    pub const GENERATION: Self =
        Self(Self::BOARD_MOVES.0 | Self::OTHER_MOVES.0 | Self::WON.0 | Self::HINDERED_STRIKES.0);

    /// The checks that a side gives are counted.
    pub const fn checks_by(side: Side) -> Self {
        Self(1 << (7 + side.index()))
    }

    #[inline(always)]
    pub fn has(self, any: Self) -> bool {
        self.0 & any.0 != 0
    }

    #[inline(always)]
    pub fn when(self, is_so: bool) -> Self {
        if is_so { self } else { Self::NONE }
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// What every position of some rules needs.
    pub(super) fn of(settings: &Settings, pieces: &[Piece]) -> Self {
        let mut all = (Self::EFFECTS | Self::OTHER_MOVES).when(settings.drops);
        for side in Side::BOTH {
            let own = settings.of(side);
            all |= Self::EFFECTS.when(!own.wins.is_empty())
                | Self::checks_by(side).when(own.wins.iter().any(|win| win.checks().is_some()))
                | Self::OTHER_MOVES.when(own.may_pass)
                | Self::EFFECTS.when(own.turn != Turn::Moves(1))
                | Self::BOARD_MOVES.when(own.turn == Turn::Each);
        }
        // A piece that ends elsewhere than on its victim, or a convert, may carry an explosion further.
        let carries = |piece: &Piece| piece.can(Capture::Jump) || piece.can(Capture::Sweep) || piece.infects.is_some();
        let has_carriers = pieces.iter().any(carries);
        for piece in pieces {
            let blasts = !piece.blasts.is_empty() || !piece.explodes.is_empty();
            let is_immune = !piece.immune.is_empty();
            let is_indirect = blasts || !piece.flanks.is_empty() || (piece.royal && (is_immune || piece.health > 1));
            let is_local = piece.blasts.is_empty() && piece.flanks.is_empty() && !has_carriers && !piece.royal;
            let alters_moves = piece.is_guarded() || piece.is_crafty();
            all |= Self::EFFECTS.when(blasts || alters_moves || piece.becomes.is_some())
                | Self::BLASTS.when(blasts)
                | Self::INDIRECT_ATTACKS.when(is_indirect)
                | Self::FAR_ATTACKS.when(is_indirect && !is_local)
                | Self::BOARD_MOVES.when(alters_moves || (settings.check && is_indirect))
                | Self::HINDERED_STRIKES.when(piece.health > 1 || is_immune || piece.confined.is_some());
        }
        all
    }
}

impl Piece {
    /// Whether landing on it may do something else than empty its square.
    pub(crate) fn is_guarded(&self) -> bool {
        self.health > 1 || !self.immune.is_empty() || self.leaves.is_some() || !self.explodes.is_empty()
    }

    /// Whether it has moves or duties that the kernel does not know.
    pub(super) fn is_crafty(&self) -> bool {
        !self.flanks.is_empty() || !self.pushes.is_empty() || self.must_capture
    }
}

impl BitOr for Mechanics {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Mechanics {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

//! Judging the ways to win: whether one is met, and how far off it is.

use super::{Move, Position};
use crate::board::{Bitboard, Geometry, Side, Square, Wide};
use crate::rules::{Condition, Kind, Kinds, Mechanics, Rules};

/// A condition, and the side that wins by it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Win<G: Geometry = Wide> {
    pub side: Side,
    pub condition: Condition<G>,
}

/// What is still to do for a win.
pub(crate) enum Gap<G: Geometry> {
    /// To take these pieces.
    Prey(Bitboard<G>),
    /// To make this many moves, if it can be done at all.
    Moves(Option<u8>),
    /// To give this many checks.
    Checks(u8),
}

impl<G: Geometry> Position<G> {
    /// Those `among` some pieces that are of these kinds.
    #[inline(always)]
    pub(crate) fn of_kinds(&self, kinds: Kinds, among: Bitboard<G>) -> Bitboard<G> {
        if kinds == Kinds::ALL { among } else { among.iter().filter(|&at| kinds.contains(self.kind_on(at))).collect() }
    }

    /// How many of some kinds a side has off the board: in hand, and in waves to come.
    #[inline(always)]
    pub(crate) fn in_reserve(&self, side: Side, kinds: Kinds) -> u32 {
        let held = self.hand(side).filter(|&(kind, _)| kinds.contains(kind));
        held.map(|(_, count)| u32::from(count)).sum::<u32>() + self.still_to_come(side, kinds)
    }

    /// Notes who has met one of the rules' `wins`: after a move by a piece of some kind, or at the start.
    #[inline(always)]
    pub(super) fn judge_wins(&mut self, rules: &Rules<G>, last: Option<(Kind, Move<G>)>) {
        for side in [self.last_mover(), !self.last_mover()] {
            for &condition in &rules.tables.wins[side.index()] {
                let win = Win { side, condition };
                if last.map_or_else(|| win.is_met_in(self), |(mover, mv)| win.is_met_by(mover, mv, self)) {
                    self.extras.winner = Some(side);
                    self.mechanics |= Mechanics::WON;
                    return;
                }
            }
        }
    }
}

impl<G: Geometry> Win<G> {
    pub fn on<H: Geometry>(self) -> Win<H> {
        Win { side: self.side, condition: self.condition.on() }
    }

    #[inline(always)]
    pub fn is_met_in(&self, position: &Position<G>) -> bool {
        match self.condition {
            Condition::Reach { zone, pieces, count } => {
                position.of_kinds(pieces, zone & position.side(self.side)).len() >= count.into()
            }
            Condition::Capture { kinds, left } => {
                let standing = position.of_kinds(kinds, position.side(!self.side)).len();
                standing <= left.into() && standing + position.in_reserve(!self.side, kinds) <= left.into()
            }
            Condition::Checks { count } => position.checks_given(self.side) >= count,
        }
    }

    /// As [`Self::is_met_in`], just after a move. A piece that promotes as it arrives counts as what it was, too.
    #[inline(always)]
    pub(super) fn is_met_by(&self, mover: Kind, mv: Move<G>, after: &Position<G>) -> bool {
        match self.condition {
            Condition::Reach { zone, pieces, count } => {
                let inside = zone & after.side(self.side);
                inside.any() && {
                    let is_promoted = mv.promotion == Some(after.kind_on(mv.to)) && self.side == after.last_mover();
                    let promoted = inside & mv.to.bit() & Bitboard::all_if(is_promoted && pieces.contains(mover));
                    (after.of_kinds(pieces, inside) | promoted).len() >= count.into()
                }
            }
            Condition::Capture { .. } => (!mv.is_quiet() || after.has(Mechanics::WAVES)) && self.is_met_in(after),
            Condition::Checks { .. } => self.is_met_in(after),
        }
    }

    /// `distance` gives the moves that a piece needs to get to [`Condition::zone_for`] its kind.
    #[inline(always)]
    pub fn gap(&self, position: &Position<G>, distance: impl Fn(Square<G>, Kind) -> Option<u8>) -> Gap<G> {
        match self.condition {
            Condition::Reach { count, .. } => {
                let (mut runners, mut total) = (position.side(self.side), 0u8);
                for _ in 0..count {
                    let ways = runners.iter().filter_map(|at| Some((distance(at, position.kind_on(at))?, at)));
                    let Some((moves, nearest)) = ways.min_by_key(|&(moves, _)| moves) else { return Gap::Moves(None) };
                    (runners, total) = (runners ^ nearest.bit(), total.saturating_add(moves));
                }
                Gap::Moves(Some(total))
            }
            Condition::Capture { kinds, .. } => Gap::Prey(position.of_kinds(kinds, position.side(!self.side))),
            Condition::Checks { count } => Gap::Checks(count.saturating_sub(position.checks_given(self.side))),
        }
    }

    /// Whether it stands or falls with pieces of this side and kind.
    pub fn hinges_on(&self, side: Side, kind: Kind) -> bool {
        self.condition.hinges_on(kind, side == self.side)
    }
}

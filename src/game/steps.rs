//! A move as a client shows it.

use super::effect::Observer;
use super::{Move, Position};
use crate::board::{Bitboard, Side, Square, lines};
use crate::rules::{Kind, Rules};

/// One thing that happens in a move, for a client to animate without knowing the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A piece goes to an empty square.
    Move { from: Square, to: Square },
    /// A piece leaves the board.
    Take { at: Square },
    /// A victim appears on an empty square, as a piece of the mover's side.
    Convert { at: Square, into: Kind },
    /// The mover becomes another piece.
    Promote { at: Square, into: Kind },
    /// A piece loses health, and has this much left.
    Wound { at: Square, health: u8 },
    /// A piece that was taken enters a side's hand.
    Stow { side: Side, kind: Kind },
    /// A piece goes from the mover's hand to an empty square.
    Drop { at: Square, kind: Kind },
    /// A piece comes to an empty square in a wave, or is left there by one that was taken.
    Appear { at: Square, side: Side, kind: Kind },
}

/// The events of a move, with the mover's way drawn hop by hop.
#[derive(Default)]
struct Animation {
    path: Vec<Square>,
    /// Victims that are shown until the mover passes them.
    standing: Bitboard,
    steps: Vec<Step>,
    /// It is shown after the converts and the partner in castling.
    promotion: Option<Step>,
    /// They are shown last, when their pieces have left the board.
    stowed: Vec<Step>,
    is_dropping: bool,
}

impl Animation {
    fn show(&mut self, step: Step) {
        self.steps.extend(self.promotion.take().into_iter().chain([step]));
    }

    fn take(&mut self, squares: Bitboard, seen_from: Square) {
        let mut taken: Vec<_> = (self.standing & squares).iter().collect();
        taken.sort_by_key(|&at| seen_from.distance(at));
        self.steps.extend(taken.into_iter().map(|at| Step::Take { at }));
        self.standing &= !squares;
    }
}

impl Observer for Animation {
    fn remove(&mut self, _: Side, _: Kind, at: Square) {
        if self.path.is_empty() { self.show(Step::Take { at }) } else { self.standing |= at.bit() }
    }

    fn put(&mut self, _: Side, into: Kind, at: Square) {
        self.steps.push(Step::Convert { at, into });
    }

    fn relocate(&mut self, _: Side, kind: Kind, from: Square, to: Square, becomes: Kind) {
        self.promotion = self.promotion.or((becomes != kind).then_some(Step::Promote { at: to, into: becomes }));
        if self.path.first() != Some(&from) {
            return self.steps.extend((from != to).then_some(Step::Move { from, to }));
        }
        let path = std::mem::take(&mut self.path);
        for (&from, &to) in path.iter().zip(&path[1..]) {
            self.take(lines::between(from, to) | to.bit(), from);
            self.steps.push(Step::Move { from, to });
        }
        self.take(Bitboard::FULL, from);
    }

    fn appear(&mut self, side: Side, kind: Kind, at: Square) {
        let is_dropped = std::mem::take(&mut self.is_dropping);
        self.show(if is_dropped { Step::Drop { at, kind } } else { Step::Appear { at, side, kind } });
    }

    fn wound(&mut self, _: Side, _: Kind, at: Square, _: u8, health: u8) {
        self.show(Step::Wound { at, health });
    }

    fn stow(&mut self, side: Side, kind: Kind) {
        self.stowed.push(Step::Stow { side, kind });
    }

    fn unstow(&mut self, _: Side, _: Kind) {
        self.is_dropping = true;
    }
}

impl Move {
    /// The steps that turn `position` into the position after this move.
    pub fn steps(self, rules: &Rules, position: &Position) -> Vec<Step> {
        let mut shown = Animation { path: self.path(rules, position), ..Animation::default() };
        { *position }.play_observed(rules, self, &mut shown);
        shown.steps.into_iter().chain(shown.promotion).chain(shown.stowed).collect()
    }
}

use super::Position;
use crate::board::{Bitboard, Square};
use crate::rules::{Kind, Rules};

/// A change to a position. Two moves are one when start, end, victims and resulting piece agree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    pub(super) from: Square,
    pub(super) to: Square,
    pub(super) victims: Bitboard,
    pub(super) promotion: Option<Kind>,
    pub(super) castles: bool,
}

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
}

impl Move {
    #[inline(always)]
    pub(super) fn new(from: Square, to: Square, victims: Bitboard) -> Self {
        Self { from, to, victims, promotion: None, castles: false }
    }

    pub fn from(self) -> Square {
        self.from
    }

    /// Where the piece ends. After a shot that is where it stood.
    pub fn to(self) -> Square {
        self.to
    }

    pub fn victims(self) -> Bitboard {
        self.victims
    }

    pub fn promotion(self) -> Option<Kind> {
        self.promotion
    }

    /// Whether it neither takes nor promotes.
    #[inline(always)]
    pub(crate) fn is_quiet(self) -> bool {
        self.victims.is_empty() & self.promotion.is_none()
    }

    /// Where the victims of an infecting piece appear.
    #[inline(always)]
    pub(crate) fn converts(self) -> Bitboard {
        self.victims ^ ((self.to.bit() | self.from.bit()) & Bitboard::all_if(self.victims.contains(self.to)))
    }

    /// The start and end of the other piece in castling.
    #[inline(always)]
    pub(crate) fn partner(self, rules: &Rules) -> Option<(Square, Square)> {
        if !self.castles {
            return None;
        }
        let file = if self.to > self.from { rules.size.files - 1 } else { 0 };
        Some((Square::new(file, self.from.rank())?, self.from.midway(self.to)))
    }

    /// The steps that turn `position` into the position after this move.
    pub fn steps(self, rules: &Rules, position: &Position) -> Vec<Step> {
        let path = self.path(rules, position);
        let mut standing = self.victims;
        let mut steps = Vec::new();
        let mut take = |steps: &mut Vec<Step>, squares: Bitboard, seen_from: Square| {
            let mut taken: Vec<_> = (standing & squares).iter().collect();
            taken.sort_by_key(|&at| seen_from.distance(at));
            steps.extend(taken.into_iter().map(|at| Step::Take { at }));
            standing &= !squares;
        };
        for (&from, &to) in path.iter().zip(&path[1..]) {
            take(&mut steps, crate::board::lines::between(from, to) | to.bit(), from);
            steps.push(Step::Move { from, to });
        }
        take(&mut steps, Bitboard::FULL, self.from);
        steps.extend(self.partner(rules).map(|(from, to)| Step::Move { from, to }));
        if let Some(into) = rules.piece(position.kind_on(self.from)).infects {
            steps.extend(self.converts().iter().map(|at| Step::Convert { at, into }));
        }
        steps.extend(self.promotion.map(|into| Step::Promote { at: self.to, into }));
        steps
    }
}

use super::{Side, Square};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

/// A set of squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bitboard(u64);

impl Bitboard {
    pub const EMPTY: Self = Self(0);
    pub const FULL: Self = Self(u64::MAX);
    /// The squares of the colour of a1.
    pub(crate) const DARK: Self = Self(0xaa55_aa55_aa55_aa55);

    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    pub(crate) const fn bits(self) -> u64 {
        self.0
    }

    pub(crate) const fn rank(rank: i8) -> Self {
        Self(0xff << (8 * rank))
    }

    /// Everything or nothing, for choosing without a branch.
    pub(crate) const fn all_if(condition: bool) -> Self {
        Self((condition as u64).wrapping_neg())
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn any(self) -> bool {
        self.0 != 0
    }

    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    pub const fn first(self) -> Option<Square> {
        if self.0 == 0 { None } else { Some(Square::from_index(self.0.trailing_zeros() as usize)) }
    }

    pub fn iter(self) -> Squares {
        Squares(self)
    }

    pub(crate) const fn without_first(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }

    /// Moves every square on by `steps` indices, modulo 64. The caller masks out those that would wrap.
    pub(crate) const fn rotated(self, steps: u32) -> Self {
        Self(self.0.rotate_left(steps))
    }

    /// The squares one file to either side.
    #[inline(always)]
    pub(crate) const fn beside(self) -> Self {
        const FILE_A: u64 = 0x0101_0101_0101_0101;
        Self((self.0 & !FILE_A) >> 1 | (self.0 << 1) & !FILE_A)
    }

    #[inline(always)]
    pub(crate) fn widened(self) -> Self {
        self | self.beside()
    }

    #[inline(always)]
    const fn advanced(self, side: Side, ranks: u32) -> Self {
        Self(if matches!(side, Side::White) { self.0 << (8 * ranks) } else { self.0 >> (8 * ranks) })
    }

    #[inline(always)]
    pub(crate) const fn ahead_by_one(self, side: Side) -> Self {
        self.advanced(side, 1)
    }

    /// Every square in front of these, as one side sees it.
    #[inline(always)]
    pub(crate) fn ahead(self, side: Side) -> Self {
        let near = self.advanced(side, 1) | self.advanced(side, 2);
        let further = near | near.advanced(side, 2);
        further | further.advanced(side, 4)
    }

    /// Every square on the files of these.
    #[inline(always)]
    pub(crate) const fn files(self) -> Self {
        let halves = self.0 | self.0.rotate_left(32);
        let quarters = halves | halves.rotate_left(16);
        Self(quarters | quarters.rotate_left(8))
    }

    /// The square with `n` squares of the set before it.
    #[inline(always)]
    pub(crate) fn nth(self, n: u32) -> Square {
        // Nearly without a branch: a loop of n rounds is mispredicted on most random moves.
        let (mut rest, mut tails) = (self, [self; 8]);
        for _ in 0..=n / 8 {
            for tail in &mut tails {
                (*tail, rest) = (rest, rest.without_first());
            }
        }
        Square::from_index(tails[n as usize % 8].0.trailing_zeros() as usize)
    }
}

/// The squares of a set, from a1 to h8.
#[derive(Clone, Debug)]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0 = self.0.without_first();
        Some(square)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | square.bit())
    }
}

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

macro_rules! set_operators {
    ($($operator:ident $method:ident $assigning:ident $assign:ident;)*) => {$(
        impl $operator for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $assigning for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    )*};
}

set_operators! {
    BitAnd bitand BitAndAssign bitand_assign;
    BitOr bitor BitOrAssign bitor_assign;
    BitXor bitxor BitXorAssign bitxor_assign;
}

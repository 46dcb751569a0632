use super::{Geometry, Side, Square, Wide};
use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

/// A set of squares.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bitboard<G: Geometry = Wide>(pub(super) G::Bits);

impl<G: Geometry> Bitboard<G> {
    pub const EMPTY: Self = Self(G::EMPTY);
    /// Every square of the geometry, on the board or not.
    pub const FULL: Self = Self(G::FULL);
    /// The squares of the colour of a1.
    pub(crate) const DARK: Self = Self(G::DARK);

    /// Those of these squares that another geometry has.
    #[inline(always)]
    pub(crate) fn on<H: Geometry>(self) -> Bitboard<H> {
        Bitboard(H::narrowed(G::widened(self.0)))
    }

    /// A word to hash, which is the same on every geometry.
    #[inline(always)]
    pub(crate) fn digest(self) -> u64 {
        G::digest(self.0)
    }

    /// The squares whose [`Square::serial`] is this, modulo 64.
    #[inline(always)]
    pub(crate) fn with_serial(serial: usize) -> Self {
        Self(G::alike(serial))
    }

    #[inline(always)]
    pub(crate) fn rank(rank: i8) -> Self {
        Self(G::rank(rank))
    }

    /// Everything or nothing, for choosing without a branch.
    #[inline(always)]
    pub(crate) fn all_if(condition: bool) -> Self {
        Self(G::all_if(condition))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == G::EMPTY
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        !self.is_empty()
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        G::count(self.0)
    }

    #[inline(always)]
    pub fn contains(self, square: Square<G>) -> bool {
        G::has(self.0, square.index())
    }

    #[inline(always)]
    pub fn first(self) -> Option<Square<G>> {
        if self.is_empty() { None } else { Some(Square::from_index(G::lowest(self.0))) }
    }

    #[inline(always)]
    pub(crate) fn last(self) -> Option<Square<G>> {
        (self & Self(G::from_highest(self.0))).first()
    }

    #[inline(always)]
    pub fn iter(self) -> Squares<G> {
        Squares(self)
    }

    #[inline(always)]
    pub(crate) fn without_first(self) -> Self {
        Self(self.0 & G::decremented(self.0))
    }

    /// Moves every square back by the indices of one step or leap. The caller masks out those that leave the board.
    #[inline(always)]
    pub(crate) fn shifted_back(self, back: usize) -> Self {
        Self(G::shifted(self.0, (back.wrapping_neg() % G::WRAP) as u64, back as u64))
    }

    /// The squares one file to either side.
    #[inline(always)]
    pub(crate) fn beside(self) -> Self {
        Self(G::lowered((self & !Self(G::FILE_A)).0, 1) | G::raised((self & !Self(G::LAST_FILE)).0, 1))
    }

    #[inline(always)]
    pub(crate) fn widened(self) -> Self {
        self | self.beside()
    }

    /// By one or two ranks.
    #[inline(always)]
    fn advanced(self, side: Side, ranks: u32) -> Self {
        let steps = ranks * u32::from(G::STRIDE);
        Self(if side == Side::White { G::raised(self.0, steps) } else { G::lowered(self.0, steps) })
    }

    #[inline(always)]
    pub(crate) fn ahead_by_one(self, side: Side) -> Self {
        self.advanced(side, 1)
    }

    /// Every square in front of these, as one side sees it.
    #[inline(always)]
    pub(crate) fn ahead(self, side: Side) -> Self {
        let by_four = |set: Self| set.advanced(side, 2).advanced(side, 2);
        let near = self.advanced(side, 1) | self.advanced(side, 2);
        let further = near | near.advanced(side, 2);
        let far = further | by_four(further);
        if G::SIDE > 8 { far | by_four(far) } else { far }
    }

    /// Every square on the files of these.
    #[inline(always)]
    pub(crate) fn files(self) -> Self {
        Self(G::files(self.0))
    }

    /// The square with `n` squares of the set before it.
    #[inline(always)]
    pub(crate) fn nth(self, n: u32) -> Square<G> {
        // Nearly without a branch: a loop of n rounds is mispredicted on most random moves.
        let (mut rest, mut tails) = (self, [self; 8]);
        for _ in 0..=n / 8 {
            for tail in &mut tails {
                (*tail, rest) = (rest, rest.without_first());
            }
        }
        Square::from_index(G::lowest(tails[n as usize % 8].0))
    }
}

impl<G: Geometry> fmt::Debug for Bitboard<G> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_set().entries(*self).finish()
    }
}

/// The squares of a set, from a1 upwards.
#[derive(Clone, Debug)]
pub struct Squares<G: Geometry = Wide>(Bitboard<G>);

impl<G: Geometry> Iterator for Squares<G> {
    type Item = Square<G>;

    #[inline(always)]
    fn next(&mut self) -> Option<Square<G>> {
        let square = self.0.first()?;
        self.0 = self.0.without_first();
        Some(square)
    }
}

impl<G: Geometry> IntoIterator for Bitboard<G> {
    type Item = Square<G>;
    type IntoIter = Squares<G>;

    #[inline(always)]
    fn into_iter(self) -> Squares<G> {
        Squares(self)
    }
}

impl<G: Geometry> FromIterator<Square<G>> for Bitboard<G> {
    fn from_iter<I: IntoIterator<Item = Square<G>>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | square.bit())
    }
}

impl<G: Geometry> Not for Bitboard<G> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0 ^ G::FULL)
    }
}

macro_rules! set_operators {
    ($($operator:ident $method:ident $assigning:ident $assign:ident;)*) => {$(
        impl<G: Geometry> $operator for Bitboard<G> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl<G: Geometry> $assigning for Bitboard<G> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0 = self.0.$method(other.0);
            }
        }
    )*};
}

set_operators! {
    BitAnd bitand BitAndAssign bitand_assign;
    BitOr bitor BitOrAssign bitor_assign;
    BitXor bitxor BitXorAssign bitxor_assign;
}

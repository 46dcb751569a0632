use super::Bitboard;
use std::array::from_fn;
use std::ops::{BitAnd, BitOr};

/// Four sets side by side, which fit one vector register.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Quad(pub [Bitboard; 4]);

/// For each set of a [`Quad`], a number of indices from 0 to 63.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Shifts {
    up: [u64; 4],
    /// The rest of a full turn. Vectors have no rotation, and the compiler would not use them for one.
    pub down: [u64; 4],
}

impl Shifts {
    pub fn set(&mut self, lane: usize, offset: i8) {
        (self.up[lane], self.down[lane]) = (offset as u64 % 64, -offset as u64 % 64);
    }
}

impl Quad {
    #[inline(always)]
    pub fn of(set: Bitboard) -> Self {
        Self([set; 4])
    }

    #[inline(always)]
    pub fn rotated(self, shifts: &Shifts) -> Self {
        let turn = |bits: u64, lane: usize| bits << (shifts.up[lane] % 64) | bits >> (shifts.down[lane] % 64);
        Self(from_fn(|lane| Bitboard::from_bits(turn(self.0[lane].bits(), lane))))
    }

    #[inline(always)]
    pub fn union(self) -> Bitboard {
        self.0[0] | self.0[1] | self.0[2] | self.0[3]
    }
}

impl BitAnd<Bitboard> for Quad {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, set: Bitboard) -> Self {
        self & Self::of(set)
    }
}

impl BitAnd for Quad {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|lane| self.0[lane] & other.0[lane]))
    }
}

impl BitOr for Quad {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|lane| self.0[lane] | other.0[lane]))
    }
}

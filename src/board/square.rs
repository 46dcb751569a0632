use super::{Bitboard, Geometry, Wide};
use std::{fmt, marker::PhantomData};

/// A square, ordered a1, b1 … l12.
///
/// ```
/// use evenmatch::board::Square;
/// let square = Square::parse("E9").unwrap();
/// assert_eq!(square.offset(1, 2).unwrap().to_string(), "f11");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square<G: Geometry = Wide>(u8, PhantomData<G>);

impl Square {
    /// One more than the highest [`Self::index`].
    pub const NUM: usize = super::wide::INDICES;

    /// Files and ranks count from 0.
    pub const fn new(file: i8, rank: i8) -> Option<Self> {
        Self::at(file, rank)
    }

    pub fn parse(text: &str) -> Option<Self> {
        Self::split_off(text.trim()).filter(|(_, rest)| rest.is_empty()).map(|(square, _)| square)
    }

    /// The square with which a text begins, and the rest of the text.
    pub(crate) fn split_off(text: &str) -> Option<(Self, &str)> {
        let file = text.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase() - b'a';
        let rest = text[1..].trim_start_matches(|c: char| c.is_ascii_digit());
        let rank: i8 = Some(&text[1..text.len() - rest.len()]).filter(|rank| !rank.starts_with('0'))?.parse().ok()?;
        Some((Self::new(file as i8, rank - 1)?, rest))
    }
}

impl<G: Geometry> Square<G> {
    #[inline(always)]
    pub(crate) const fn at(file: i8, rank: i8) -> Option<Self> {
        let (file, rank) = (file as u8, rank as u8);
        if file < G::SIDE && rank < G::SIDE { Some(Self(rank * G::STRIDE + file, PhantomData)) } else { None }
    }

    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Self {
        Self((index % G::WRAP) as u8, PhantomData)
    }

    /// The same square on another geometry, which must have it.
    #[inline(always)]
    pub(crate) const fn on<H: Geometry>(self) -> Square<H> {
        Square::from_index(self.rank() as usize * H::STRIDE as usize + self.file() as usize)
    }

    /// A number for tables. It rises with the square, and has gaps between ranks.
    #[inline(always)]
    pub const fn index(self) -> usize {
        // The remainder lets the compiler drop bounds checks.
        self.0 as usize % G::WRAP
    }

    /// A number below 256 that is the same on every geometry.
    #[inline(always)]
    pub(crate) const fn serial(self) -> usize {
        let (file, rank) = (self.file() as usize, self.rank() as usize);
        if G::STRIDE == 8 { self.index() } else { 8 * (rank % 8) + file % 8 + 64 * (file / 8) + 128 * (rank / 8) }
    }

    #[inline(always)]
    pub const fn file(self) -> i8 {
        (self.0 % G::STRIDE) as i8
    }

    #[inline(always)]
    pub const fn rank(self) -> i8 {
        (self.index() as u8 / G::STRIDE) as i8
    }

    #[inline(always)]
    pub fn bit(self) -> Bitboard<G> {
        Bitboard(G::bit(self.index()))
    }

    #[inline(always)]
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        Self::at(self.file().wrapping_add(files), self.rank().wrapping_add(ranks))
    }

    /// The number of king steps between two squares.
    #[inline(always)]
    pub fn distance(self, other: Self) -> u8 {
        G::distance(self.index(), other.index())
    }
}

impl<G: Geometry> fmt::Display for Square<G> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", (b'a' + self.file() as u8) as char, self.rank() + 1)
    }
}

impl<G: Geometry> fmt::Debug for Square<G> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

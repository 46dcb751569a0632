//! Squares, sets of squares and attacks along lines. Every board lies in the a1 corner of an 8×8 grid.

mod bitboard;
pub(crate) mod lines;
mod quad;
mod side;
mod square;

pub use bitboard::Bitboard;
pub(crate) use quad::{Quad, Shifts};
pub use side::Side;
pub use square::Square;

//! A balancing simulator for chess-like tactics games.

/// Compiles a hot function twice, and picks the one with bit-counting instructions at run time.
macro_rules! hot {
    ($function:item) => {
        #[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
        $function
    };
}

pub mod board;
pub mod game;
pub mod input;
pub mod rules;
pub mod stats;

mod error;

pub use error::Error;
pub use game::{Game, Move, Position};
pub use rules::Rules;

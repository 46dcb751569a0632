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

pub mod bot;
mod error;
pub mod mission;
mod output;
pub mod route;
pub mod runner;

pub use bot::{Bot, BotError, Player};
pub use mission::{Campaign, Mission};
pub use runner::Runner;
pub use stats::Dice;

pub use error::Error;
pub use game::{Game, Move, Position};
pub use rules::Rules;

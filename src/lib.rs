//! A balancing simulator for chess-like tactics games.

/// Compiles a hot function twice, and picks the one with bit-counting instructions at run time.
macro_rules! hot {
    ($function:item) => {
        #[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
        $function
    };
}

pub mod board;
pub mod bot;
#[doc(hidden)]
pub mod cli;
pub mod game;
pub mod input;
pub mod mission;
pub mod route;
pub mod rules;
pub mod runner;
pub mod stats;
pub mod study;

mod error;
mod output;
mod report;

pub use bot::{Bot, BotError, Player};
pub use error::Error;
pub use game::{Game, Move, Position};
pub use mission::{Campaign, Mission};
pub use rules::Rules;
pub use runner::Runner;
pub use stats::Dice;

//! Intervals, ratings, the sequential test and regression. Nothing here knows of games.

mod dice;

pub use dice::Dice;

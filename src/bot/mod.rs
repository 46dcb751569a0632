//! Choosing a move: the original game's bots, the search, and bots from outside.

mod abilities;
#[doc(hidden)]
pub mod audit;
mod engine;
mod engine_option;
mod eval;
mod finish;
mod good_settings;
mod greedy;
mod group;
#[doc(hidden)]
pub mod human;
mod interrupt;
pub(crate) mod learn;
mod long_turn;
mod mcts;
mod narrowed;
mod original;
mod player;
mod process;
mod search;
mod spec;
mod timeouts;
mod values;

pub use engine::Engine;
pub(crate) use human::SKILLS;
pub(crate) use interrupt::interruptible;
pub(crate) use narrowed::Search;
pub use player::Player;
pub(crate) use search::{DEEPEST, Finding, SearchSettings, Searcher};
pub(crate) use spec::{NAMES as BOT_NAMES, PRACTICE};
pub(crate) use values::Values;

use crate::board::{Geometry, Wide};
use crate::game::{Game, Move, PlayError, TooManyMoves};
use crate::stats::Dice;

/// Why a bot gave no move.
#[derive(Debug, thiserror::Error)]
pub enum BotError {
    /// The bot loses this game, and the run goes on.
    #[error("{0}")]
    Forfeit(String),
    /// The run cannot go on.
    #[error(transparent)]
    TooManyMoves(#[from] TooManyMoves),
}

/// For a bot that tries moves in a copy of the game.
impl From<PlayError> for BotError {
    fn from(error: PlayError) -> Self {
        match error {
            PlayError::Illegal => Self::Forfeit("it played an illegal move".to_owned()),
            PlayError::TooManyMoves(error) => error.into(),
        }
    }
}

/// Something that chooses moves. [`Player::custom`] turns one into a player for the studies.
///
/// A bot that takes all its chance from the dice, and forgets earlier games, gives repeatable results.
pub trait Bot<G: Geometry = Wide> {
    /// Called before each game.
    fn new_game(&mut self) {}

    /// Chooses one of `game.moves()`, which is never empty.
    fn choose(&mut self, game: &Game<G>, dice: &mut Dice) -> Result<Move<G>, BotError>;

    /// A score for each of `game.moves()`, in their order. The bot chooses among the highest.
    fn scores(&mut self, game: &Game<G>, dice: &mut Dice) -> Result<Vec<f64>, BotError> {
        let chosen = self.choose(game, dice)?;
        Ok(game.moves().iter().map(|mv| f64::from(mv == chosen)).collect())
    }

    /// The chance that it chooses each of `game.moves()`, if it can tell.
    fn chances(&mut self, _game: &Game<G>) -> Result<Option<Vec<f64>>, BotError> {
        Ok(None)
    }
}

/// Any legal move, with equal chance.
#[inline(always)]
pub(crate) fn any_move<G: Geometry>(game: &Game<G>, dice: &mut Dice) -> Move<G> {
    game.moves().get(dice.below(game.moves().len())).unwrap_or_default()
}

//! The rule language again, square by square and with no thought for speed. It shares nothing with `src`.

mod betza;
mod board;
mod built_in;
mod description;
mod effects;
mod ends;
mod legal;
mod mechanics;
mod moves;
mod random;
mod rule_file;
mod scatter;
mod text;
mod zone;

pub use board::{Board, Man, Move, Square, Wave};
pub use built_in::{BOARD_GAMES, BUILT_IN, built_in};
pub use description::{Condition, Description};
pub use ends::End;
pub use mechanics::{condition, mixed_rules, with_clashing_mechanics, with_mechanics, without_clashes};
pub use random::{random_chess_like_rules, random_pawn_rules, random_rules, rules_of_every_size};
pub use scatter::{random_battlefield, random_board};
pub use text::name_of;

/// A way to make up rules, and one to set up a position under them.
pub type Family = fn(&mut evenmatch::Dice) -> Description;
pub type Scatter = for<'a> fn(&'a Description, &mut evenmatch::Dice) -> Option<Board<'a>>;

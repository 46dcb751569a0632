//! Games that are played on the squares of one colour, as checkers is.

use crate::board::{Bitboard, Side, Square};
use crate::route::Travel;
use crate::{Position, Rules};

pub(crate) fn is_dark(square: Square) -> bool {
    Bitboard::DARK.contains(square)
}

/// Whether no piece ever changes colour, so that pieces on the other colour would never meet it.
pub(crate) fn are_kept(rules: &Rules) -> bool {
    let keeps = |kind, from| {
        Travel::Any.steps(rules, Side::White, kind, from, Bitboard::EMPTY).iter().all(|to| is_dark(to) == is_dark(from))
    };
    rules.kinds().all(|kind| rules.squares().iter().all(|from| keeps(kind, from)))
}

/// The squares on which a piece would take part in the game.
pub(crate) fn squares_in_play(rules: &Rules, start: &Position) -> Bitboard {
    let colours = [rules.squares() & Bitboard::DARK, rules.squares() & !Bitboard::DARK];
    let shared = colours.into_iter().find(|&colour| (start.occupied() & !colour).is_empty());
    shared.filter(|_| are_kept(rules)).unwrap_or(rules.squares())
}

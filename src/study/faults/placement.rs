//! Pieces that stand where they cannot do what their rules say.

use super::Flaw;
use crate::board::Bitboard;
use crate::game::Placed;
use crate::route::Territory;
use crate::{Position, Rules};

/// The pieces that pass a test, in words, if there are any.
fn named(rules: &Rules, start: &Position, test: impl Fn(Placed) -> bool) -> Option<String> {
    let name = |(square, side, kind): Placed| format!("the {side} {} on {square}", rules.piece(kind).name());
    let names: Vec<_> = start.pieces().filter(|&piece| test(piece)).map(name).collect();
    (!names.is_empty()).then(|| names.join(" and "))
}

/// Other pieces may move or be taken, so only walls, water, zones and the edge hold a piece for ever.
pub(super) fn stuck(rules: &Rules, start: &Position) -> Option<Flaw> {
    let pieces = named(rules, start, |(from, side, kind)| {
        let piece = rules.piece(kind);
        let may_castle = start.has_castling_rights() && (piece.castles || piece.is_royal());
        // A piece that the rules give no move at all is scenery, and is meant to stand still.
        let is_scenery = piece.actions.is_empty() && piece.pushes.is_empty();
        let (steps, victims) = Territory::empty(side, start).acts(rules, kind, from);
        (steps | victims).is_empty()
            && !(may_castle || is_scenery || is_unpromoted(rules, (from, side, kind)))
            && Territory::of_piece(rules, start, (from, side, kind)).stands() == from.bit()
    })?;
    let remedy = "put it on another square, or take away a wall";
    Some(Flaw::new("stuck piece", format!("{pieces} can never move"), remedy))
}

/// A kind that others promote into belongs on the far rank, even if it promotes in its turn.
fn is_unpromoted(rules: &Rules, (square, side, kind): Placed) -> bool {
    (rules.promotion_zone(side, kind) & !rules.declining_zone(side, kind)).contains(square)
        && rules.kinds().all(|other| !rules.piece(other).promotes.contains(&kind))
}

pub(super) fn unpromoted(rules: &Rules, start: &Position) -> Option<Flaw> {
    let pieces = named(rules, start, |piece| is_unpromoted(rules, piece))?;
    let has_zones = rules.kinds().any(|kind| rules.piece(kind).promotes_in.is_some());
    let place = if has_zones { "in the zone of promotion" } else { "on the far rank" };
    let detail = format!("{pieces} will start unpromoted {place}, since only a move promotes");
    Some(Flaw::new("unpromoted piece", detail, "put the promoted piece there, or check the colour and the rank"))
}

/// Elsewhere `i` means "has not moved", so a designer may expect the move from any starting square.
pub(super) fn without_initial_move(rules: &Rules, start: &Position) -> Option<Flaw> {
    let pieces = named(rules, start, |(square, side, kind)| {
        let piece = rules.piece(kind);
        let mut lines = piece.initial_actions().map(|action| action.line).peekable();
        // A designer who gives a `home` knows where the move starts.
        if lines.peek().is_none() || piece.home.is_some() {
            return false;
        }
        let fits = lines.any(|line| (0..rules.size.ranks).contains(&(1 + line.forward)));
        let second_rank = Bitboard::rank(rules.size.rank_for(side, 1));
        // It is usual for a piece that promotes to have left its second rank for good.
        let never_returns = || {
            let stands = Territory::of_piece(rules, start, (square, side, kind)).stands();
            piece.promotes.is_empty() && (stands & second_rank).is_empty()
        };
        !fits || rules.size.rank_for(side, square.rank()) == 0 || never_returns()
    })?;
    let detail = format!(
        "{pieces} cannot make the move marked `i` from there: it leads only from a side's second rank, \
         to a square on the board"
    );
    Some(Flaw::new(
        "no initial move",
        detail,
        "start it on its second rank, give it a `home`, or change the `i` move in the rules",
    ))
}

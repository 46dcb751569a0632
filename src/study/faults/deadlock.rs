//! Material with which nobody can win, proved by a visit to every position that can arise.

use super::Flaw;
use crate::board::{Geometry, Side, on_geometry};
use crate::game::{Goal, Moves, Referee, Scope, TooManyMoves};
use crate::rules::Mechanics;
use crate::{Mission, Position, Rules};
use rustc_hash::FxHashSet;

/// Three pieces have half a million positions, and four would have thirty million.
const MOST_PIECES: usize = 3;

pub(super) fn nobody_can_win(rules: &Rules, mission: &Mission) -> Result<Option<Flaw>, TooManyMoves> {
    let (start, goal) = (&mission.start, mission.objective.goal);
    let is_simple = |(_, _, kind)| {
        let piece = rules.piece(kind);
        piece.promotes.is_empty() && piece.infects.is_none() && !piece.en_passant
    };
    let is_small = start.pieces().count() <= MOST_PIECES && start.pieces().all(is_simple);
    // The visit knows a position by its pieces alone, and no win but by the royals or the lack of a move.
    let has_more = start.has_castling_rights() || start.has(Mechanics::ANY) || rules.settings.repeating_loses;
    if mission.objective.wins().next().is_some() || !is_small || has_more {
        return Ok(None);
    }
    let is_always_drawn = |careful| {
        on_geometry!(rules.fastest(), |rules| {
            let referee = Referee::new(rules, None, start.turn());
            Explorer { referee, replies: Moves::default() }.is_always_drawn(&start.on(), careful)
        })
    };
    let has_lone_royals = Side::BOTH.iter().all(|&side| start.side(side).len() == 1 && start.royals(side).any());
    let is_dead = is_always_drawn(false)?;
    if !(is_dead || (has_lone_royals && is_always_drawn(true)?)) {
        return Ok(None);
    }
    let [white, black] = Side::BOTH.map(|side| {
        let names: Vec<_> = start.side(side).iter().map(|square| rules.piece(start.kind_on(square)).name()).collect();
        names.join(" and ")
    });
    let when = if is_dead { ", whatever is played" } else { " unless the other plays a move that loses at once" };
    let detail = format!("with {white} against {black}, neither side can win{when}");
    let flaw = Flaw::new("nobody can win", detail, "add a piece, or choose another goal");
    Ok(Some(Flaw { is_fatal: is_dead && goal == Goal::Defeat, ..flaw }))
}

struct Explorer<'r, G: Geometry> {
    referee: Referee<'r, G>,
    replies: Moves<G>,
}

impl<G: Geometry> Explorer<'_, G> {
    /// Whether no game has a winner. Sides that are `careful` never play a move that loses at once, if they have another.
    fn is_always_drawn(&mut self, start: &Position<G>, careful: bool) -> Result<bool, TooManyMoves> {
        let rules = self.referee.rules;
        // A position is many times the size of its few pieces, and most of them may wait here at once.
        let pack = |position: &Position<G>| {
            let mut pieces = position.pieces();
            (position.turn(), [(); MOST_PIECES].map(|()| pieces.next()))
        };
        let (mut waiting, mut seen, mut moves) = (vec![pack(start)], FxHashSet::default(), Moves::default());
        while let Some((turn, pieces)) = waiting.pop() {
            let position = Position::new(rules, turn, start.walls(), pieces.into_iter().flatten());
            moves.generate(rules, &position, Scope::All)?;
            let mut has_choice = moves.is_empty();
            for mv in moves.iter() {
                let next = position.after(rules, mv);
                if !seen.contains(&next.hash()) {
                    if careful && self.can_win_at_once(&next)? {
                        continue;
                    }
                    if self.winner(&next)?.is_some() {
                        return Ok(false);
                    }
                    seen.insert(next.hash());
                    waiting.push(pack(&next));
                }
                has_choice = true;
            }
            if !has_choice {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn can_win_at_once(&mut self, position: &Position<G>) -> Result<bool, TooManyMoves> {
        let rules = self.referee.rules;
        for mv in position.legal_moves(rules)?.iter() {
            if self.winner(&position.after(rules, mv))? == Some(position.turn()) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn winner(&mut self, position: &Position<G>) -> Result<Option<Side>, TooManyMoves> {
        if let Some(loser) = position.side_without_royals() {
            return Ok(Some(!loser));
        }
        self.replies.generate(self.referee.rules, position, Scope::All)?;
        Ok(if self.replies.is_empty() { self.referee.without_moves(position)?.winner } else { None })
    }
}

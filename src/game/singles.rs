//! Moves that are listed one by one: strikes, promotions, moves with effects, and en passant.

use super::limit::{MOST_MOVES, TooManyMoves};
use super::strikes::visit_strikes;
use super::{Move, Moves, Position};
use crate::board::{Bitboard, Geometry};
use crate::rules::{Kind, Rules, group};

/// The quiet moves of some pieces onto some squares, which are known to be legal.
#[derive(Clone, Copy, Default)]
pub(super) struct Trusted<G: Geometry> {
    pub pieces: Bitboard<G>,
    pub squares: Bitboard<G>,
}

/// Adds a move of a piece of `kind`, once for each choice that it has of what to become.
#[inline(always)]
pub(super) fn push<G: Geometry>(
    singles: &mut Vec<Move<G>>,
    rules: &Rules<G>,
    position: &Position<G>,
    kind: Kind,
    mv: Move<G>,
) {
    let tables = rules.tables.kind(position.turn(), kind);
    if tables.promotion_zone.contains(mv.to) {
        if tables.declines.contains(mv.to) {
            singles.push(mv);
        }
        singles.extend(rules.piece(kind).promotes.iter().map(|&into| Move { promotion: Some(into), ..mv }));
    } else {
        singles.push(mv);
    }
}

/// Adds the strikes of some pieces, and the moves of those that are irregular onto a free square or an unguarded enemy.
#[inline(always)]
pub(super) fn add<G: Geometry, const HINDERED: bool>(
    out: &mut Moves<G>,
    rules: &Rules<G>,
    position: &Position<G>,
    pieces: Bitboard<G>,
    free: Bitboard<G>,
    trusted: Trusted<G>,
) -> Result<(), TooManyMoves> {
    if pieces.any() { add_pieces::<G, HINDERED>(out, rules, position, pieces, free, trusted) } else { Ok(()) }
}

#[inline(always)]
pub(super) fn add_en_passant<G: Geometry>(
    out: &mut Moves<G>,
    rules: &Rules<G>,
    position: &Position<G>,
    idle: Bitboard<G>,
) {
    let Some(right) = position.state.en_passant else { return };
    for from in position.passant_takers(rules, right.passed) & !idle {
        let (kind, taking) = (position.kind_on(from), Move::new(from, right.passed, right.victim.bit()));
        if position.immune_to(rules, kind, taking.victims).is_empty() {
            // A jump over the same victim onto the same square is the same move.
            out.singles.retain(|&mv| Move { promotion: None, ..mv } != taking);
            push(&mut out.singles, rules, position, kind, taking);
        }
    }
}

hot!(
    fn add_pieces<G: Geometry, const HINDERED: bool>(
        out: &mut Moves<G>,
        rules: &Rules<G>,
        position: &Position<G>,
        pieces: Bitboard<G>,
        free: Bitboard<G>,
        trusted: Trusted<G>,
    ) -> Result<(), TooManyMoves> {
        let them = position.side(!position.turn());
        let prey = them & !(position.extras.guarded & Bitboard::all_if(HINDERED));
        for from in pieces {
            let (kind, start) = (position.kind_on(from), out.singles.len());
            let tables = rules.tables.kind(position.turn(), kind);
            if position.group(group::IRREGULAR).contains(from) {
                let (quiet, capture) = match HINDERED {
                    true => position.targets_of(rules, position.turn(), from),
                    false => tables.moves.targets(from, position.blocked(), position.walls),
                };
                let targets = (quiet & free) | (capture & prey);
                let listed = tables.promotion_zone | them | Bitboard::all_if(!trusted.pieces.contains(from));
                out.add_from(from, targets & !listed & trusted.squares);
                for to in targets & listed {
                    push(&mut out.singles, rules, position, kind, Move::new(from, to, to.bit() & them));
                }
            }
            // Moves that were listed above still need sorting: their order is part of what a seed plays.
            if (tables.menace[from.index()] & them).is_empty() && out.singles.len() == start {
                continue;
            }
            let singles = &mut out.singles;
            visit_strikes::<G, HINDERED>(
                rules,
                position,
                position.turn(),
                from,
                &mut out.visited,
                #[inline(always)]
                |mv, kind, moved| {
                    if moved { push(singles, rules, position, kind, mv) } else { singles.push(mv) }
                },
            )?;
            if out.singles.len() > start + 1 {
                drop_repeats(&mut out.singles, start);
            }
        }
        if out.singles.len() > MOST_MOVES { Err(TooManyMoves) } else { Ok(()) }
    }
);

#[inline(always)]
pub(super) fn drop_repeats<G: Geometry>(singles: &mut Vec<Move<G>>, start: usize) {
    if singles[start..].is_sorted_by(|earlier, later| earlier < later) {
        return;
    }
    singles[start..].sort_unstable();
    let mut kept = start + 1;
    for index in start + 1..singles.len() {
        singles[kept] = singles[index];
        kept += usize::from(singles[kept] != singles[kept - 1]);
    }
    singles.truncate(kept);
}

//! Moves that are listed one by one: chains, sweeps, shots, promotions, en passant and castling.

use super::chain::{Chains, Visited};
use super::moves::{MOST_MOVES, Moves, TooManyMoves};
use super::{Move, Position};
use crate::board::{Bitboard, Side, Square, lines};
use crate::rules::tables::group;
use crate::rules::{Kind, Rules};

/// Adds a move of a piece of `kind`, once for each promotion if it ends on the far rank.
#[inline(always)]
pub(super) fn push(singles: &mut Vec<Move>, rules: &Rules, position: &Position, kind: Kind, mv: Move) {
    if rules.tables.kind(position.turn, kind).promotion_zone.contains(mv.to) {
        singles.extend(rules.piece(kind).promotes.iter().map(|&into| Move { promotion: Some(into), ..mv }));
    } else {
        singles.push(mv);
    }
}

/// Adds every move that the tables of regular moves leave out, but for castling.
/// The quiet moves of the `trusted` pieces are legal if they end on its squares, and are not tried.
#[inline(always)]
pub(super) fn add(
    out: &mut Moves,
    rules: &Rules,
    position: &Position,
    pieces: Bitboard,
    free: Bitboard,
    trusted: (Bitboard, Bitboard),
) -> Result<(), TooManyMoves> {
    if pieces.any() {
        add_pieces(out, rules, position, pieces, free, trusted)?;
    }
    if let Some(right) = position.en_passant {
        for from in position.passant_takers(rules, right.passed) {
            let taking = Move::new(from, right.passed, right.victim.bit());
            // A jump over the same victim onto the same square is the same move.
            out.singles.retain(|&mv| Move { promotion: None, ..mv } != taking);
            push(&mut out.singles, rules, position, position.kind_on(from), taking);
        }
    }
    Ok(())
}

hot!(
    fn add_pieces(
        out: &mut Moves,
        rules: &Rules,
        position: &Position,
        pieces: Bitboard,
        free: Bitboard,
        trusted: (Bitboard, Bitboard),
    ) -> Result<(), TooManyMoves> {
        let them = position.side(!position.turn);
        for from in pieces {
            let (kind, start) = (position.kind_on(from), out.singles.len());
            let tables = rules.tables.kind(position.turn, kind);
            if position.group(group::IRREGULAR).contains(from) {
                let (quiet, capture) = tables.moves.targets(from, position.blocked(), position.walls);
                let targets = (quiet & free) | (capture & them);
                let listed = tables.promotion_zone | them | Bitboard::all_if(!trusted.0.contains(from));
                out.add_from(from, targets & !listed & trusted.1);
                for to in targets & listed {
                    push(&mut out.singles, rules, position, kind, Move::new(from, to, to.bit() & them));
                }
            }
            // Moves that were listed above still need sorting: their order is part of what a seed plays.
            if (tables.menace[from.index()] & them).is_empty() && out.singles.len() == start {
                continue;
            }
            let singles = &mut out.singles;
            visit_strikes(
                rules,
                position,
                position.turn,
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
fn drop_repeats(singles: &mut Vec<Move>, start: usize) {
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

/// Visits the sweeps, shots and chains of one piece, each with the piece's kind at the end
/// and whether it may still promote there. A move may come more than once.
#[inline(always)]
pub(super) fn visit_strikes(
    rules: &Rules,
    position: &Position,
    side: Side,
    from: Square,
    visited: &mut Visited,
    mut visit: impl FnMut(Move, Kind, bool),
) -> Result<(), TooManyMoves> {
    let kind = position.kind_on(from);
    let (tables, them) = (rules.tables.kind(side, kind), position.side(!side));
    if (tables.sweeps[from.index()] & them).any() {
        let stoppers = position.side(side) | position.walls;
        let open = tables.sweeps[from.index()] & lines::star(from, stoppers) & !stoppers;
        for first in open & them & lines::star(from, position.blocked()) {
            for to in first.bit() | (lines::beyond(from, first) & open) {
                let victims = (lines::between(from, to) | to.bit()) & them;
                if victims.len() <= tables.max_captures {
                    visit(Move::new(from, to, victims), kind, true);
                }
            }
        }
    }
    if let Some(shots) = &tables.shots {
        for victim in shots.targets(from, position.blocked(), position.walls).1 & them {
            visit(Move::new(from, from, victim.bit()), kind, false);
        }
    }
    let reach = tables.jumps[from.index()];
    if ((reach.short | reach.flying) & them).any() {
        Chains::new(rules, position, side, from, visited).each(
            #[inline(always)]
            |mv, kind, _| visit(mv, kind, mv.promotion.is_none()),
        )?;
    }
    Ok(())
}

/// The royal goes two squares towards a partner in the corner, which lands on the square between.
#[inline(always)]
pub(super) fn castle(
    out: &mut Moves,
    rules: &Rules,
    position: &Position,
    royal: Square,
    free: Bitboard,
    danger: Option<Bitboard>,
) -> Result<(), TooManyMoves> {
    for partner in position.castling & position.side(position.turn) & Bitboard::rank(royal.rank()) {
        let way = lines::between(royal, partner);
        if (way & !free).is_empty()
            && let Some(to) = royal.offset(if partner > royal { 2 } else { -2 }, 0).filter(|&to| way.contains(to))
        {
            let castling = Move { castles: true, ..Move::new(royal, to, Bitboard::EMPTY) };
            let is_safe = match danger {
                Some(danger) if (danger & (royal.bit() | royal.midway(to).bit())).any() => false,
                // An attack along the rank through the royal's square may be blocked by the partner.
                Some(danger) if !danger.contains(to) => true,
                Some(_) if (Bitboard::rank(royal.rank()) & position.side(!position.turn)).is_empty() => false,
                _ => !rules.settings.check || castles_safely(rules, position, castling)?,
            };
            if is_safe {
                out.singles.push(castling);
            }
        }
    }
    Ok(())
}

hot!(
    fn castles_safely(rules: &Rules, position: &Position, castling: Move) -> Result<bool, TooManyMoves> {
        let halfway = Move::new(castling.from, castling.from.midway(castling.to), Bitboard::EMPTY);
        for moment in [*position, position.after(rules, halfway), position.after(rules, castling)] {
            if moment.royal_is_attacked(rules, position.turn)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
);

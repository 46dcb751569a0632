//! Captures other than steps, leaps and slides. The move list and the check rule both come here for them.

use super::chain::Chains;
use super::limit::{TooManyMoves, Visited};
use super::{Move, Position};
use crate::board::{Bitboard, Geometry, Side, Square, lines};
use crate::rules::{Kind, Rules};

/// Visits the sweeps, shots and chains of one piece, each with the piece's kind at the end
/// and whether it may still promote there. A move may come more than once.
/// Unless `HINDERED`, the position must not have [`crate::rules::Mechanics::HINDERED_STRIKES`].
#[inline(always)]
pub(super) fn visit_strikes<G: Geometry, const HINDERED: bool>(
    rules: &Rules<G>,
    position: &Position<G>,
    side: Side,
    from: Square<G>,
    visited: &mut Visited<G>,
    mut visit: impl FnMut(Move<G>, Kind, bool),
) -> Result<(), TooManyMoves> {
    let kind = position.kind_on(from);
    let (tables, them) = (rules.tables.kind(side, kind), position.side(!side));
    let ground = |is_aloft| if HINDERED { position.ground(is_aloft) } else { position.walls };
    let immune = |among| if HINDERED { position.immune_to(rules, kind, among) } else { Bitboard::EMPTY };
    if (tables.sweeps[from.index()] & them).any() {
        let (ground, in_line) = (ground(rules.tables.traits[kind.index()].flies), tables.sweeps[from.index()]);
        let closed = position.side(side) | immune(in_line & them);
        let survivors = if HINDERED { position.survivors_of(rules, kind, in_line & them) } else { Bitboard::EMPTY };
        let open = in_line & lines::queen_attacks(from, closed | survivors | ground) & !(closed | position.walls);
        for first in open & them & lines::queen_attacks(from, position.occupied() | ground) {
            for last in first.bit() | (lines::beyond(from, first) & open) {
                let victims = (lines::between(from, last) | last.bit()) & them;
                let to = if HINDERED && survivors.contains(last) { stop_before(position, from, last) } else { last };
                if victims.len() <= tables.max_captures && (!HINDERED || to == from || tables.confines.contains(to)) {
                    visit(Move::new(from, to, victims), kind, !HINDERED || to != from);
                }
            }
        }
    }
    if let Some(shots) = &tables.shots {
        let targets = shots.targets(from, position.occupied() | ground(true), ground(true)).1 & them;
        for victim in targets & !immune(targets) {
            visit(Move::new(from, from, victim.bit()), kind, false);
        }
    }
    let masks = tables.jumps[from.index()];
    if ((masks.short | masks.flying) & them).any() {
        Chains::<G, HINDERED>::new(rules, position, side, from, visited).each(
            #[inline(always)]
            |mv, kind, _| visit(mv, kind, mv.promotion.is_none()),
        )?;
    }
    Ok(())
}

/// Where a sweep ends that meets a survivor: on the last square before it on which a piece can stand.
#[cold]
fn stop_before<G: Geometry>(position: &Position<G>, from: Square<G>, survivor: Square<G>) -> Square<G> {
    let way: Bitboard<G> = lines::between(from, survivor) & !position.walls;
    (if survivor > from { way.last() } else { way.first() }).unwrap_or(from)
}

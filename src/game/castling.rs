use super::change::Special;
use super::{Move, Moves, Position, TooManyMoves};
use crate::board::{Bitboard, Geometry, Square, lines};
use crate::rules::Rules;

/// The royal goes two squares towards a partner, or to its square of `castles_to`. The partner lands on its inner side.
#[inline(always)]
pub(super) fn castle<G: Geometry, const HINDERED: bool>(
    out: &mut Moves<G>,
    rules: &Rules<G>,
    position: &Position<G>,
    royal: Square<G>,
    free: Bitboard<G>,
    danger: Option<Bitboard<G>>,
) -> Result<(), TooManyMoves> {
    let (us, rank) = (position.turn(), Bitboard::rank(royal.rank()));
    for partner in position.state.castling & position.side(us) & rank {
        let way = lines::between(royal, partner);
        if (way & !free).any() {
            continue;
        }
        let to = match &rules.settings.castles_to {
            None => royal.offset(if partner > royal { 2 } else { -2 }, 0).filter(|&to| way.contains(to)),
            Some(ends) => end_of(ends.of(us), royal, partner, free),
        };
        let Some(to) = to else { continue };
        let castling = Move { special: Special::castling(partner.file()), ..Move::new(royal, to, Bitboard::EMPTY) };
        let crossed = royal.bit() | lines::between(royal, to);
        let is_safe = match danger {
            Some(danger) if (danger & crossed).any() => false,
            // Along the rank, the partner may open or block an attack.
            Some(danger) if (rank & position.side(!us)).is_empty() => !danger.contains(to),
            _ => !rules.settings.check || castles_safely(rules, position, castling, crossed)?,
        };
        let may_end = |(from, to)| rules.tables.kind(us, position.kind_on(from)).confines.contains(to);
        if is_safe && (!HINDERED || (may_end((royal, to)) && castling.partner().is_some_and(may_end))) {
            out.singles.push(castling);
        }
    }
    Ok(())
}

/// The royal's square among the `ends` of `castles_to`, if the ways of both pieces are free.
#[inline(never)]
fn end_of<G: Geometry>(
    ends: Bitboard<G>,
    royal: Square<G>,
    partner: Square<G>,
    free: Bitboard<G>,
) -> Option<Square<G>> {
    let end = if partner > royal { ends.last() } else { ends.first() };
    let to = Square::at(end?.file(), royal.rank()).filter(|_| royal != partner)?;
    let beside = to.offset(if partner > royal { -1 } else { 1 }, 0)?;
    let ways = lines::between(royal, to) | to.bit() | lines::between(partner, beside) | beside.bit();
    (ways & !(free | royal.bit() | partner.bit())).is_empty().then_some(to)
}

hot!(
    fn castles_safely<G: Geometry>(
        rules: &Rules<G>,
        position: &Position<G>,
        castling: Move<G>,
        crossed: Bitboard<G>,
    ) -> Result<bool, TooManyMoves> {
        for square in crossed {
            if position.with_piece_moved(rules, castling.from, square).royal_is_attacked(rules, position.turn())? {
                return Ok(false);
            }
        }
        Ok(!position.exposes_royal(rules, castling)?)
    }
);

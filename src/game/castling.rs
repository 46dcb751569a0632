use super::change::Special;
use super::{Move, Moves, Position, TooManyMoves};
use crate::board::{Bitboard, Geometry, Square, lines};
use crate::rules::Rules;

/// The royal goes two squares towards a partner, or to its square of `castles_to`. The partner lands on its inner side.
#[inline(always)]
pub(super) fn castle<G: Geometry>(
    out: &mut Moves<G>,
    rules: &Rules<G>,
    position: &Position<G>,
    royal: Square<G>,
    free: Bitboard<G>,
    danger: Option<Bitboard<G>>,
) -> Result<(), TooManyMoves> {
    for partner in position.state.castling & position.side(position.turn()) & Bitboard::rank(royal.rank()) {
        if (lines::between(royal, partner) & !free).is_empty() {
            out.singles.extend(castling_with(rules, position, (royal, partner), danger)?);
        }
    }
    Ok(())
}

hot!(
    fn castling_with<G: Geometry>(
        rules: &Rules<G>,
        position: &Position<G>,
        pair: (Square<G>, Square<G>),
        danger: Option<Bitboard<G>>,
    ) -> Result<Option<Move<G>>, TooManyMoves> {
        let (us, (royal, partner)) = (position.turn(), pair);
        let to = match rules.settings.castles_to.map(|zone| zone.of::<G>(us)) {
            Some(ends) => (if partner > royal { ends.last() } else { ends.first() })
                .and_then(|end| Square::at(end.file(), royal.rank())),
            None => royal.offset(if partner > royal { 2 } else { -2 }, 0).filter(|_| royal.distance(partner) >= 3),
        };
        let Some(to) = to.filter(|_| royal != partner) else { return Ok(None) };
        let castling = Move { special: Special::castling(partner.file()), ..Move::new(royal, to, Bitboard::EMPTY) };
        let Some((_, beside)) = castling.partner() else { return Ok(None) };
        let crossed = royal.bit() | lines::between(royal, to);
        let ways = crossed | to.bit() | lines::between(partner, beside) | beside.bit();
        let may_end = |from, to| rules.tables.kind(us, position.kind_on(from)).confines.contains(to);
        if (ways & position.blocked() & !(royal.bit() | partner.bit())).any()
            || !may_end(royal, to)
            || !may_end(partner, beside)
        {
            return Ok(None);
        }
        let is_safe = match danger {
            Some(danger) if (danger & crossed).any() => false,
            // Along the rank, the partner may open or block an attack.
            Some(danger) if (Bitboard::rank(royal.rank()) & position.side(!us)).is_empty() => !danger.contains(to),
            _ => !rules.settings.check || castles_safely(rules, position, castling, crossed)?,
        };
        Ok(is_safe.then_some(castling))
    }
);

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

//! The fields of a FEN for castling and en passant, in the dialects of Chess960 too.

use super::{Move, Position};
use crate::board::{Bitboard, Geometry, Side, Square};
use crate::rules::Rules;

pub(super) fn cased(side: Side, letter: char) -> char {
    if side == Side::White { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() }
}

/// The pieces of a side on a rank that are of a kind that castles.
fn partners<G: Geometry>(rules: &Rules<G>, position: &Position<G>, side: Side, rank: i8) -> Bitboard<G> {
    (position.side(side) & Bitboard::rank(rank))
        .iter()
        .filter(|&at| rules.piece(position.kind_on(at)).castles)
        .collect()
}

/// The squares that `K` and `Q` name: the corners, or with `castles_to` the outermost partners beyond a royal.
fn outermost<G: Geometry>(rules: &Rules<G>, position: &Position<G>, side: Side, rank: i8) -> [Option<Square<G>>; 2] {
    if rules.settings.castles_to.is_none() {
        return [rules.size.files - 1, 0].map(|file| Square::at(file, rank));
    }
    let (royals, partners) = (position.royals(side) & Bitboard::rank(rank), partners(rules, position, side, rank));
    [
        partners.last().filter(|&partner| royals.first().is_some_and(|royal| royal < partner)),
        partners.first().filter(|&partner| royals.last().is_some_and(|royal| royal > partner)),
    ]
}

/// A letter other than `K` and `Q` is the partner's file.
pub(super) fn castling(rules: &Rules, position: &Position, field: &str) -> Result<Bitboard, String> {
    if !rules.settings.castling {
        return Err("this FEN has castling rights, and these rules have no castling".to_owned());
    }
    let partner = |letter: char| {
        let side = if letter.is_uppercase() { Side::White } else { Side::Black };
        let end: Option<Square> = rules.settings.castles_to.and_then(|zone| zone.of(side).first());
        let rank = end.map_or(rules.size.rank_for(side, 0), Square::rank);
        let (royals, partners) = (position.royals(side) & Bitboard::rank(rank), partners(rules, position, side, rank));
        let (last_file, is_free) = (rules.size.files - 1, end.is_some());
        let square = match letter.to_ascii_lowercase() {
            'k' => outermost(rules, position, side, rank)[0],
            'q' => outermost(rules, position, side, rank)[1],
            file @ 'a'..='l' if (file as u8 - b'a') as i8 <= last_file => Square::new((file as u8 - b'a') as i8, rank),
            _ => return Err(format!("`{letter}` is not one of KQkq, nor the file of a piece that castles")),
        };
        let has_room =
            |partner: Square| royals.iter().any(|royal| royal.distance(partner) >= if is_free { 1 } else { 3 });
        square.filter(|&square| partners.contains(square) && has_room(square)).ok_or_else(|| match square {
            Some(square) if !is_free => {
                format!("`{letter}` needs a piece that castles on {square}, and a royal on that rank at least three files away")
            }
            _ => format!("`{letter}` needs a royal on rank {}, with a piece that castles to that side of it", rank + 1),
        })
    };
    field.chars().map(partner).collect()
}

/// As after a move, the right is kept only if a piece may use it.
pub(super) fn en_passant(rules: &Rules, position: &mut Position, field: &str) -> Result<(), String> {
    if !rules.settings.en_passant {
        return Err("this FEN has an en passant square, and these rules have no en passant".to_owned());
    }
    let mover = !position.turn();
    let (first, second) = field.split_at(Square::split_off(field).map_or(0, |(_, rest)| field.len() - rest.len()));
    // Fairy-Stockfish writes the lower square first, which after Black's step is the piece's own.
    let is_reversed =
        !second.is_empty() && Square::parse(first).is_some_and(|square| position.side(mover).contains(square));
    let (passed, victim) = if is_reversed { (second, first) } else { (first, second) };
    let double_step = |sideways: i8| {
        let passed = Square::parse(passed)?;
        let (from, to) = (passed.offset(-sideways, -mover.sign())?, passed.offset(sideways, mover.sign())?);
        let (_, kind) = position.piece_on(to).filter(|&(side, kind)| side == mover && rules.piece(kind).en_passant)?;
        let vacant = (position.blocked() & (from.bit() | passed.bit())).is_empty();
        let is_named = victim.is_empty() || Square::parse(victim) == Some(to);
        let tables = rules.tables.kind(mover, kind);
        (vacant && is_named && tables.double_step_starts.contains(from) && tables.moves.horizon(from).0.contains(to))
            .then(|| Move::new(from, to, Bitboard::EMPTY))
    };
    let mv = [0, -1, 1].into_iter().find_map(double_step).ok_or(format!("no piece has just passed `{field}`"))?;
    position.grant_en_passant(rules, mv);
    Ok(())
}

/// Both fields.
pub(super) fn text<G: Geometry>(rules: &Rules<G>, position: &Position<G>) -> String {
    let mut rights = String::new();
    for side in Side::BOTH {
        for partner in Vec::from_iter(position.state.castling & position.side(side)).into_iter().rev() {
            let letter = match outermost(rules, position, side, partner.rank()).map(|named| named == Some(partner)) {
                [true, _] => 'K',
                [_, true] => 'Q',
                _ => char::from(b'a' + partner.file() as u8),
            };
            rights.push(cased(side, letter));
        }
    }
    let passed = match position.state.en_passant {
        None => "-".to_owned(),
        Some(right) if right.passed.file() == right.victim.file() => right.passed.to_string(),
        // More than one piece may have crossed the square, so a diagonal step names its end too.
        Some(right) => format!("{}{}", right.passed, right.victim),
    };
    format!("{} {passed}", if rights.is_empty() { "-" } else { &rights })
}

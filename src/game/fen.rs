//! Forsyth–Edwards notation, with the letters of the rules and the marks of terrain.

use super::parts::Parts;
use super::token::{Complaint, MUD, TERRAIN, Token, health_of, kind_of, square_of};
use super::{Position, fen_rights};
use crate::board::{Geometry, Side, Square};
use crate::input::Defect;
use crate::rules::{Kind, Rules};

const EXAMPLE: &str = "a FEN reads like 4k3/8/8/8/8/8/8/4K2R w K - 0 1";

fn piece(rules: &Rules, letter: char) -> Result<(Side, Kind), Complaint> {
    Ok((if letter.is_uppercase() { Side::White } else { Side::Black }, kind_of(rules, letter)?))
}

/// The first character of each piece, wall and run of empty squares in a rank, with the squares that it covers.
/// Where no run can reach ten, each digit is a run of its own.
fn cells(mut row: &str, files: i8) -> impl Iterator<Item = (char, u32)> {
    std::iter::from_fn(move || {
        let first = row.chars().next()?;
        let digits = if files < 10 { 0 } else { row.bytes().take_while(u8::is_ascii_digit).count() };
        let cell;
        (cell, row) = row.split_at(digits.max(first.len_utf8()));
        Some((first, if first.is_ascii_digit() { cell.parse().unwrap_or(u32::MAX) } else { 1 }))
    })
}

pub(super) fn read(rules: &Rules, text: &str) -> Result<Position, Defect> {
    let defect = |part: &str, (problem, remedy): (String, String)| {
        let start = part.as_ptr() as usize - text.as_ptr() as usize;
        Defect::new(start..start + part.len(), problem, remedy)
    };
    let malformed = |part: &str, problem: &str| defect(part, (problem.to_owned(), EXAMPLE.to_owned()));
    let fields: Vec<_> = text.trim_end().trim_end_matches([',', ';']).split_whitespace().collect();
    let [board, turn, rest @ ..] = &fields[..] else {
        return Err(malformed(text, "this FEN lacks the side to move"));
    };
    let turn = turn
        .parse()
        .ok()
        .and_then(Side::from_letter)
        .ok_or_else(|| malformed(turn, "the side to move is `w` or `b`"))?;
    let (board, pocket) = board.strip_suffix(']').and_then(|board| board.split_once('[')).unwrap_or((board, ""));
    let (size, rows) = (rules.size, board.split('/').collect::<Vec<_>>());
    if rows.len() != size.ranks as usize {
        return Err(malformed(board, &format!("this FEN has {} ranks, and the board has {}", rows.len(), size.ranks)));
    }
    let mut parts = Parts::default();
    for letter in pocket.chars().filter(|&letter| letter != '-') {
        let held = piece(rules, letter).and_then(|(side, kind)| parts.add(Token::InHand(side, kind)));
        held.map_err(|complaint| defect(pocket, complaint))?;
    }
    for (rank, row) in (0..).zip(rows.into_iter().rev()) {
        let width = cells(row, size.files).fold(0u32, |width, (_, run)| width.saturating_add(run));
        if width != size.files as u32 {
            return Err(malformed(
                row,
                &format!("rank {} has {width} squares, and the board has {}", rank + 1, size.files),
            ));
        }
        let mut file = 0;
        for (c, run) in cells(row, size.files) {
            if let Some(square) = Square::new(file, rank).filter(|_| !c.is_ascii_digit()) {
                let token = match TERRAIN.iter().position(|&mark| mark == c) {
                    Some(terrain) => Ok(Token::Terrain(square, terrain)),
                    None => {
                        piece(rules, c).map(|(side, kind)| Token::Piece(square, side, kind, rules.piece(kind).health()))
                    }
                };
                token.and_then(|token| parts.add(token)).map_err(|complaint| defect(row, complaint))?;
            }
            file += run as i8;
        }
    }
    let (mut position, mut standard) = (parts.position(rules, turn), Vec::new());
    for &field in rest {
        match field {
            _ if field.starts_with(TERRAIN[MUD]) || field.contains(':') => remark(rules, &mut position, field),
            _ if field.contains('+') => checks(rules, &mut position, field),
            _ => {
                standard.push(field);
                Ok(())
            }
        }
        .map_err(|complaint| defect(field, complaint))?;
    }
    // Fairy-Stockfish leaves out both fields of rights in a game that has neither.
    let first = if standard.len() == 2 && standard[0].parse::<u16>().is_ok() { 2 } else { 0 };
    for (index, field) in (first..).zip(standard).filter(|(_, field)| *field != "-") {
        let dash =
            |problem| defect(field, (problem, "write `-` in this field, or change the rules or the pieces".to_owned()));
        match (index, field.parse()) {
            (0, _) => position.state.castling = fen_rights::castling(rules, &position, field).map_err(dash)?,
            (1, _) => fen_rights::en_passant(rules, &mut position, field).map_err(dash)?,
            (2, Ok(plies)) => position.quiet_plies = plies,
            (3, Ok(_)) => {}
            _ => return Err(malformed(field, "a FEN ends with two whole numbers")),
        }
    }
    position.restart_turn(rules);
    Ok(position)
}

/// Reads what the ranks cannot hold: mud under a piece, as in `%e4`, or the health of a wounded one, as in `e1:2`.
fn remark(rules: &Rules, position: &mut Position, field: &str) -> Result<(), Complaint> {
    let Some((square, health)) = field.split_once(':') else {
        let mud = square_of(rules, field.trim_start_matches(TERRAIN[MUD]))?;
        *position = position.with_terrain(rules, position.walls(), position.water(), position.mud() | mud.bit());
        return Ok(());
    };
    let square = square_of(rules, square)?;
    let nobody = || (format!("no piece stands on {square}"), "give the square of a wounded piece".to_owned());
    let (_, kind) = position.piece_on(square).ok_or_else(nobody)?;
    *position = position.with_health(rules, square, health_of(rules, kind, health)?);
    Ok(())
}

/// Reads the checks that the sides still need, as in `3+3`, or have given, as in `+0+0`.
fn checks(rules: &Rules, position: &mut Position, field: &str) -> Result<(), Complaint> {
    if Side::BOTH.iter().all(|&side| rules.checks_to_win(side).is_none()) {
        let remedy = "leave this field out, or add `wins = [{ checks = 3 }]` under [game]";
        return Err(("this FEN counts checks, and these rules do not".to_owned(), remedy.to_owned()));
    }
    let counts = field.trim_start_matches('+').split_once('+').map_or([""; 2], <[_; 2]>::from);
    for (side, count) in Side::BOTH.into_iter().zip(counts) {
        let most = rules.checks_to_win(side).unwrap_or(0);
        let count: u8 = count.parse().ok().filter(|&count| count <= most).ok_or_else(|| {
            (
                format!("{side} needs from 0 to {most} more checks"),
                "give White's and then Black's, as in 3+3".to_owned(),
            )
        })?;
        position.set_checks(side, if field.starts_with('+') { count } else { most - count });
    }
    Ok(())
}

impl<G: Geometry> Position<G> {
    /// The position as a FEN.
    pub fn fen(&self, rules: &Rules<G>) -> String {
        let mut board = String::with_capacity(96);
        for rank in (0..rules.size.ranks).rev() {
            let mut gap = 0;
            for glyph in (0..rules.size.files).filter_map(|file| Square::at(file, rank)).map(|at| self.glyph(rules, at))
            {
                gap = if glyph == '.' { gap + 1 } else { 0 };
                if gap > 1 {
                    board.pop();
                }
                board.extend((gap == 10).then_some('1'));
                board.push(if gap > 0 { char::from(b'0' + gap % 10) } else { glyph });
            }
            board.extend((rank > 0).then_some('/'));
        }
        let held = |side| self.hand(side).flat_map(move |(kind, count)| vec![letter(rules, side, kind); count.into()]);
        let mut pocket: Vec<_> = Side::BOTH.into_iter().flat_map(held).collect();
        pocket.sort_unstable();
        if rules.settings.drops || !pocket.is_empty() {
            board += &format!("[{}]", String::from_iter(pocket));
        }
        let mut fen = format!("{board} {} {}", self.turn().letter(), fen_rights::text(rules, self));
        let needed = Side::BOTH.map(|side| Some(rules.checks_to_win(side)?.saturating_sub(self.checks_given(side))));
        if needed != [None; 2] {
            fen += &format!(" {}+{}", needed[0].unwrap_or(0), needed[1].unwrap_or(0));
        }
        fen += &format!(" {} {}", self.quiet_plies, self.ply / 2 + 1);
        fen.extend((self.mud() & self.occupied()).iter().map(|at| format!(" {}{at}", TERRAIN[MUD])));
        fen.extend(self.wounded().iter().map(|at| format!(" {at}:{}", self.health_on(rules, at))));
        fen
    }

    /// A White piece's letter in upper case, a Black one's in lower case, the mark of the terrain, or `.` for nothing.
    pub(crate) fn glyph(&self, rules: &Rules<G>, square: Square<G>) -> char {
        let piece = self.piece_on(square).map(|(side, kind)| letter(rules, side, kind));
        piece.or(self.terrain_mark(square)).unwrap_or('.')
    }

    /// `*` for a wall, `~` for water and `%` for mud.
    pub(crate) fn terrain_mark(&self, square: Square<G>) -> Option<char> {
        let terrain = [self.ground(true), self.water(), self.mud()];
        terrain.iter().position(|squares| squares.contains(square)).map(|index| TERRAIN[index])
    }
}

fn letter<G: Geometry>(rules: &Rules<G>, side: Side, kind: Kind) -> char {
    fen_rights::cased(side, rules.piece(kind).letter())
}

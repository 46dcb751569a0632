//! The parts of a layout: `Kwe1`, `Kwe1:2`, `Pw@`, `*e4`, `~e4` and `%e4`.

use crate::board::{Side, Square};
use crate::rules::{Kind, Rules};
use std::ops::Range;

/// The marks of a wall, of water and of mud.
pub(super) const TERRAIN: [char; 3] = ['*', '~', '%'];
pub(super) const MUD: usize = 2;

/// A problem and its remedy.
pub(super) type Complaint = (String, String);

#[derive(Clone, Copy)]
pub(super) enum Token {
    /// With its health.
    Piece(Square, Side, Kind, u8),
    InHand(Side, Kind),
    /// With its place in [`TERRAIN`].
    Terrain(Square, usize),
}

/// The tokens of a layout. Spaces inside a token mean nothing, and between tokens they separate.
pub(super) fn tokens(text: &str) -> Vec<(String, Range<usize>)> {
    let span = |part: &str| {
        let start = part.as_ptr() as usize - text.as_ptr() as usize;
        start..start + part.len()
    };
    let mut tokens = Vec::new();
    for part in text.split([',', ';']).map(str::trim).filter(|part| !part.is_empty()) {
        let joined: String = part.split_whitespace().collect();
        let placed =
            joined.rsplit_once(':').filter(|(_, health)| health.len() == 1).map_or(&*joined, |(placed, _)| placed);
        let longest = 4 + usize::from(placed.bytes().rev().take_while(u8::is_ascii_digit).count() == 2);
        if placed.chars().count() <= longest && (placed.starts_with(TERRAIN) || !placed.contains(TERRAIN)) {
            tokens.push((joined, span(part)));
        } else {
            tokens.extend(part.split_whitespace().map(|word| (word.to_owned(), span(word))));
        }
    }
    tokens
}

pub(super) fn read_token(rules: &Rules, token: &str) -> Result<Token, Complaint> {
    token.chars().try_for_each(latin)?;
    let shape = || {
        "write a piece as letter, colour and square, as in Kwe1, one in hand as Pw@, and a wall, water or mud as *e4, ~e4 or %e4"
            .to_owned()
    };
    if let Some(terrain) = TERRAIN.iter().position(|&mark| token.starts_with(mark)) {
        return Ok(Token::Terrain(square_of(rules, &token[1..])?, terrain));
    }
    let (placed, health) = token.split_once(':').map_or((token, None), |(placed, health)| (placed, Some(health)));
    let (&[letter, colour, b'@'] | &[letter, colour, _, _] | &[letter, colour, _, _, _]) = placed.as_bytes() else {
        return Err(("this is neither a piece nor a wall".to_owned(), shape()));
    };
    let kind = kind_of(rules, letter.into())?;
    let side = Side::from_letter(colour.into())
        .ok_or_else(|| (format!("`{}` is not a colour, w or b", char::from(colour)), shape()))?;
    match (&placed[2..], health) {
        ("@", None) => Ok(Token::InHand(side, kind)),
        ("@", Some(_)) => Err(("a piece in hand has all its health".to_owned(), format!("write {placed}"))),
        (square, None) => Ok(Token::Piece(square_of(rules, square)?, side, kind, rules.piece(kind).health())),
        (square, Some(health)) => {
            Ok(Token::Piece(square_of(rules, square)?, side, kind, health_of(rules, kind, health)?))
        }
    }
}

pub(super) fn square_of(rules: &Rules, text: &str) -> Result<Square, Complaint> {
    let off_board =
        || (format!("`{text}` is off the board"), format!("use a square from a1 to {}", rules.size.corner()));
    Square::parse(text).filter(|&square| rules.size.contains(square)).ok_or_else(off_board)
}

pub(super) fn health_of(rules: &Rules, kind: Kind, text: &str) -> Result<u8, Complaint> {
    let (name, whole) = (rules.piece(kind).name(), rules.piece(kind).health());
    text.parse().ok().filter(|health| (1..=whole).contains(health)).ok_or_else(|| {
        let remedy = format!("after the colon give the health that is left, or raise `health` under [pieces.{name}]");
        (format!("the health of a {name} is at least 1 and at most {whole}"), remedy)
    })
}

/// Look-alike letters are named, since the eye cannot tell them from Latin ones.
fn latin(c: char) -> Result<(), Complaint> {
    let script = match c {
        '\0'..='\x7f' => return Ok(()),
        '\u{370}'..='\u{3ff}' => "a Greek letter",
        '\u{400}'..='\u{52f}' => "a Cyrillic letter",
        _ => "not a Latin letter",
    };
    Err((format!("`{c}` (U+{:04X}) is {script}", u32::from(c)), "type it again on a Latin keyboard layout".to_owned()))
}

pub(super) fn kind_of(rules: &Rules, letter: char) -> Result<Kind, Complaint> {
    latin(letter)?;
    rules.kind_lettered(letter).ok_or_else(|| {
        let known: Vec<_> =
            rules.kinds().map(|kind| format!("{} {}", rules.piece(kind).letter(), rules.piece(kind).name())).collect();
        (format!("no piece has the letter `{letter}`"), format!("the letters are: {}", known.join(", ")))
    })
}

//! Waves as text. No layout or FEN holds them, so they go beside it.

use super::token::{Complaint, Token, read_token, tokens};
use super::{Position, Wave};
use crate::board::{Bitboard, Side, Square};
use crate::identity::Identity;
use crate::input::{Defect, Faults, Place, Source};
use crate::rules::{Kind, Rules};

type Placed = (Square, Side, Kind);

impl Wave {
    /// Reads pieces such as `Zbc8,Zbf8`, none of which may come onto the `walls`.
    pub(crate) fn parse_pieces(
        rules: &Rules,
        text: &str,
        place: &Place,
        walls: Bitboard,
    ) -> Result<Vec<Placed>, Faults> {
        let (mut pieces, mut defects) = (Vec::new(), Vec::new());
        for (token, span) in tokens(text) {
            match newcomer(rules, &token, walls, &pieces) {
                Ok(piece) => pieces.push(piece),
                Err((problem, remedy)) => defects.push(Defect::new(span, format!("`{token}`: {problem}"), remedy)),
            }
        }
        if pieces.is_empty() && defects.is_empty() {
            defects.push(Defect::new(0..text.len(), "this wave has no pieces", "list them, as in Zbc8,Zbf8"));
        }
        if defects.is_empty() { Ok(pieces) } else { Err(Faults::within(place, text, defects)) }
    }

    /// Its pieces as a layout spells them.
    pub(crate) fn spell(rules: &Rules, pieces: &[Placed]) -> String {
        let token = |&(square, side, kind): &Placed| format!("{}{}{square}", rules.piece(kind).letter(), side.letter());
        pieces.iter().map(token).collect::<Vec<_>>().join(",")
    }
}

fn newcomer(rules: &Rules, token: &str, walls: Bitboard, earlier: &[Placed]) -> Result<Placed, Complaint> {
    let complaint = |problem: &str, remedy: &str| Err((problem.to_owned(), remedy.to_owned()));
    if token.parse().ok().and_then(Side::from_letter).is_some() {
        return complaint("a wave has no side to move", "list only its pieces, as in Zbc8,Zbf8");
    }
    let Token::Piece(square, side, kind, health) = read_token(rules, token)? else {
        return complaint("a wave brings only pieces, onto squares", "put terrain and pieces in hand in `layout`");
    };
    if rules.piece(kind).is_royal() {
        complaint("a royal cannot come in a wave", "put it in `layout`, or send a kind that is not royal")
    } else if health < rules.piece(kind).health() {
        complaint("a piece comes with all its health", "leave out the colon and the number")
    } else if walls.contains(square) {
        complaint("it could never appear, since the layout has a wall or water there", "choose another square")
    } else if earlier.iter().any(|piece| piece.0 == square) {
        complaint("its square is used twice in this wave", "move one of the two to another square")
    } else {
        Ok((square, side, kind))
    }
}

impl Position {
    /// All that decides the games from here: its FEN, and its waves if it has any.
    pub(crate) fn identity(&self, rules: &Rules) -> String {
        let Some(next) = self.extras.waves.first() else { return self.fen(rules) };
        let waves = self.waves().map(|wave| format!("{} {}", wave.after, Wave::spell(rules, &wave.pieces)));
        Identity::of("start").with("fen", self.fen(rules)).with("player", next.player).each("wave", waves).text()
    }

    /// Reads a text as a position with the waves of this one, whether or not a game can start from it.
    pub(crate) fn with_text(&self, rules: &Rules, text: &str) -> Option<Self> {
        let read = Self::parse_unchecked(rules, text, &Source::new("layout", text).whole()).ok()?;
        let waves = |player| read.with_waves(rules, player, &Vec::from_iter(self.waves()));
        Some(self.extras.waves.first().map_or(read, |next| waves(next.player)))
    }
}

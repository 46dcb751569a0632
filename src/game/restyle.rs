//! Writing a layout as a small edit of another, so that a comparison of the two files shows only the change.

use super::Position;
use super::token::{Token, read_token, tokens};
use crate::board::{Side, Square};
use crate::rules::{Kind, Rules};

impl Position {
    /// This position in the order and spacing of `model`, as far as only the pieces on the board differ.
    pub(crate) fn in_the_style_of(&self, rules: &Rules, model: &str) -> String {
        let read = |text: &str| self.with_text(rules, text);
        let Some(old) = read(model) else { return self.text(rules) };
        if old == *self {
            return model.to_owned();
        }
        if model.contains('/') {
            let fen = self.fen(rules);
            // EPD has four fields, which serve if they say it all.
            let short = fen.split(' ').take(model.split_whitespace().count()).collect::<Vec<_>>().join(" ");
            return if read(&short) == Some(*self) { short } else { fen };
        }
        let (bare, old_bare) = (self.with_pieces(rules, []), old.with_pieces(rules, []));
        if bare != old_bare {
            return self.text(rules);
        }
        let spell = |(square, ..): (Square, Side, Kind)| {
            self.token_on(rules, square).map(|token| token.to_string()).unwrap_or_default()
        };
        let is_changed = |at| (self.piece_on(at), self.wounds_on(at)) != (old.piece_on(at), old.wounds_on(at));
        let mut added: Vec<_> = self.pieces().filter(|&(at, ..)| is_changed(at)).collect();
        let (mut text, mut end) = (String::new(), 0);
        for (token, span) in tokens(model) {
            let gap = &model[std::mem::replace(&mut end, span.end)..span.start];
            match read_token(rules, &token) {
                Ok(Token::Piece(square, side, kind, _)) if is_changed(square) => {
                    let heir = added.iter().position(|new| new.0 == square || (new.1, new.2) == (side, kind));
                    text.extend(heir.map(|heir| gap.to_owned() + &spell(added.remove(heir))));
                }
                _ => text += &(gap.to_owned() + &model[span]),
            }
        }
        added.into_iter().fold(text, |text, piece| format!("{text},{}", spell(piece))) + &model[end..]
    }
}

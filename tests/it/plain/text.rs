//! A position as a FEN.

use super::{Board, Man, Square};

pub fn name_of((file, rank): Square) -> String {
    format!("{}{}", char::from(b'a' + file as u8), rank + 1)
}

fn cased(white: bool, letter: char) -> char {
    if white { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() }
}

fn glyph(man: &Man) -> char {
    cased(man.white, man.letter)
}

impl Board<'_> {
    pub fn fen(&self) -> String {
        let passed = match self.usable_double_step() {
            None => "-".to_owned(),
            Some((passed, end)) if passed.0 == end.0 => name_of(passed),
            Some((passed, end)) => name_of(passed) + &name_of(end),
        };
        let turn = if self.white_to_move { "w" } else { "b" };
        let mut fields = vec![self.rows() + &self.pocket(), turn.to_owned(), self.rights(), passed];
        let needed = [true, false].map(|white| {
            self.rules.checks_to_win(white).map(|checks| checks.saturating_sub(self.checks[usize::from(white)]))
        });
        if needed != [None; 2] {
            fields.push(needed.map(|checks| checks.unwrap_or(0).to_string()).join("+"));
        }
        fields.extend([self.quiet_plies, self.ply / 2 + 1].map(|count| count.to_string()));
        let occupied = || self.rules.squares().filter(|at| self.men.contains_key(at));
        fields.extend(occupied().filter(|at| self.mud.contains(at)).map(|at| format!("%{}", name_of(at))));
        let wounded = occupied().filter(|at| self.men[at].wounds > 0);
        fields.extend(wounded.map(|at| format!("{}:{}", name_of(at), self.health_on(at))));
        fields.join(" ")
    }

    fn rows(&self) -> String {
        let cell = |square| match self.men.get(&square) {
            Some(man) => glyph(man),
            None if self.walls.contains(&square) => '*',
            None if self.water.contains(&square) => '~',
            None if self.mud.contains(&square) => '%',
            None => '.',
        };
        let row = |rank| (0..self.rules.files).map(|file| cell((file, rank))).collect::<String>();
        let rows = (0..self.rules.ranks).rev().map(row).collect::<Vec<_>>().join("/");
        (1..=12).rev().fold(rows, |rows, run| rows.replace(&".".repeat(run), &run.to_string()))
    }

    fn pocket(&self) -> String {
        let hand = |white| self.hands.iter().filter(move |man| man.white == white).map(glyph);
        let letters: String = hand(true).chain(hand(false)).collect();
        if letters.is_empty() && !self.rules.drops { letters } else { format!("[{letters}]") }
    }

    /// `K` and `Q` are the outermost partners, and any other goes by its file.
    fn rights(&self) -> String {
        let mut rights = String::new();
        for white in [true, false] {
            for &(file, rank) in self.castling.iter().rev().filter(|at| self.men[at].white == white) {
                let is_outermost = |outwards: i8| {
                    let beyond = |at: &Square| if at.1 == rank { (at.0 - file).signum() * outwards } else { 0 };
                    self.royals(white).iter().any(|royal| beyond(royal) < 0)
                        && !self.squares_of(white).any(|at| beyond(&at) > 0 && self.piece_on(at).castles)
                };
                let letter = match () {
                    () if is_outermost(1) => 'K',
                    () if is_outermost(-1) => 'Q',
                    () => char::from(b'a' + file as u8),
                };
                rights.push(cased(white, letter));
            }
        }
        if rights.is_empty() { "-".to_owned() } else { rights }
    }
}

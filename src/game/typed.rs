//! Moves as people type them.

use super::{Game, Move};
use crate::board::Square;
use crate::rules::Rules;

impl Game<'_> {
    /// The legal moves that some text may mean: `e2-e4`, `e2 e4`, `c3xe5xg7`, `Nf3`, `exd5`, `e8=Q`, `N@f3` or `O-O`.
    pub(crate) fn moves_like(&self, text: &str) -> Vec<Move> {
        if let Some(mv) = self.find_move(text) {
            return vec![mv];
        }
        let (rules, position) = (self.rules(), self.position());
        let marks: String = text.chars().filter(|&c| !c.is_whitespace() && !"-–>,:*=+#!?".contains(c)).collect();
        if let Some(is_short) = [("oo", true), ("ooo", false)]
            .iter()
            .find_map(|(name, is_short)| (marks.to_lowercase().replace('0', "o") == *name).then_some(*is_short))
        {
            return self
                .moves()
                .iter()
                .filter(|mv| mv.partner().is_some_and(|(partner, _)| (partner > mv.from) == is_short))
                .collect();
        }
        if let Some((letter, square)) = marks.split_once('@') {
            let is_named = |kind| letter.chars().all(|letter| rules.piece(kind).letter().eq_ignore_ascii_case(&letter));
            let fits = |mv: &Move| mv.dropped().is_some_and(is_named) && Some(mv.to) == Square::parse(square);
            return self.moves().iter().filter(fits).collect();
        }
        let Some(Typed { before, squares, after }) = Typed::read(rules, &marks) else { return Vec::new() };
        let is_letter = |kind, letter: char| rules.piece(kind).letter().eq_ignore_ascii_case(&letter);
        let fits = |mv: &Move| {
            let (path, mover) = (mv.path(rules, position), position.mover(*mv));
            // A shot goes nowhere, and is aimed at its victims.
            let stops = if path.len() == 1 { path.into_iter().chain(mv.victims.iter()).collect() } else { path };
            let mut left = stops.iter();
            let goes_there = squares.iter().all(|square| left.any(|stop| stop == square))
                && (squares.len() == 1 || squares[0] == mv.from)
                && squares.last() != Some(&mv.from).filter(|_| squares.len() == 1);
            let is_from = |mark: char| match mark.is_ascii_uppercase() {
                true => is_letter(mover, mark),
                false => mv.from.to_string().contains(mark),
            };
            let becomes = after.chars().all(|letter| mv.promotion.is_some_and(|into| is_letter(into, letter)));
            goes_there && before.chars().all(is_from) && becomes
        };
        let ends_there = |mv: &Move| squares.last().is_some_and(|&last| mv.to == last || mv.to == mv.from);
        let moves = narrowed(self.moves().iter().filter(fits).collect(), ends_there);
        // As in chess, a move without a capital letter is a pawn's, if a piece that promotes can make it.
        narrowed(moves, |mv| !rules.piece(position.mover(*mv)).promotes.is_empty())
    }
}

/// The moves that pass a test, or all if none does.
fn narrowed(mut moves: Vec<Move>, passes: impl Fn(&Move) -> bool) -> Vec<Move> {
    if moves.iter().any(&passes) {
        moves.retain(passes);
    }
    moves
}

/// Some squares, and the marks around them.
#[derive(Default)]
struct Typed {
    /// A piece's letter, and the file or rank that it leaves.
    before: String,
    squares: Vec<Square>,
    /// The letter of what it becomes.
    after: String,
}

impl Typed {
    fn read(rules: &Rules, mut marks: &str) -> Option<Self> {
        let mut typed = Self::default();
        while let Some(mark) = marks.chars().next() {
            let square = Square::split_off(marks).filter(|&(square, _)| rules.squares().contains(square));
            marks = square.map_or(&marks[mark.len_utf8()..], |(_, rest)| rest);
            match square {
                Some((square, _)) => typed.squares.push(square),
                None if mark == 'x' || (mark == 'X' && !typed.squares.is_empty() && !marks.is_empty()) => {}
                None if typed.squares.is_empty() => typed.before.push(mark),
                None => typed.after.push(mark),
            }
        }
        (!typed.squares.is_empty() && typed.after.len() <= 1).then_some(typed)
    }
}

//! How a game ends.

use super::description::{Condition, Limits, Turn};
use super::{Board, Square};

/// Whether White won, if either side did, and why the game ended.
pub type End = (Option<bool>, &'static str);

impl Board<'_> {
    /// A win by the royals or by a condition, just after a side's move.
    pub(super) fn win_after(&self, mover: bool, promoted: Option<(Square, char)>) -> Option<End> {
        let first = if self.rules.has_blasts() { mover } else { !mover };
        let has_lost = |white: &bool| self.crowned.contains(white) && self.royals(*white).is_empty();
        if let Some(loser) = [first, !first].into_iter().find(has_lost) {
            return Some((Some(!loser), "royal taken"));
        }
        let has_won = |&white: &bool| self.rules.wins(white).iter().any(|win| self.meets(white, win, promoted));
        [mover, !mover].into_iter().find(has_won).map(|winner| (Some(winner), "goal met"))
    }

    fn meets(&self, white: bool, condition: &Condition, promoted: Option<(Square, char)>) -> bool {
        match condition {
            Condition::Reach { zone, piece, count } => {
                let counts = |at| piece.is_none_or(|kind| self.men[&at].letter == kind || promoted == Some((at, kind)));
                let arrived = self.squares_of(white).filter(|&at| zone.contains(white, at, self.rules.ranks));
                arrived.filter(|&at| counts(at)).count() >= *count
            }
            Condition::Capture { kinds, left } => {
                let all = self.men.values().chain(&self.hands).chain(self.men_to_come());
                all.filter(|man| man.white != white && kinds.contains(&man.letter)).count() <= *left
            }
            Condition::Checks(checks) => self.checks[usize::from(white)] >= *checks,
        }
    }

    /// The end of a game that came here by a move from the last of the `earlier` positions.
    pub fn end(&self, earlier: &[Self]) -> Option<End> {
        if self.legal_moves().is_empty() {
            return self.won.or_else(|| Some(self.without_moves()));
        }
        let limits = self.rules.limits.unwrap_or(Limits { quiet_limit: 100, repetitions: 3, ply_limit: 400 });
        let mover = earlier.last()?.white_to_move;
        let occurrences = 1 + earlier.iter().filter(|other| self.repeats(other)).count();
        match () {
            () if self.has_drawn_material() => Some((None, "too little material")),
            () if (1..=self.quiet_plies).contains(&limits.quiet_limit) => Some((None, "quiet limit")),
            () if (1..=occurrences).contains(&limits.repetitions) => {
                Some((self.rules.repeating_loses.then_some(!mover), "repetition"))
            }
            () => (self.ply >= limits.ply_limit).then_some((None, "ply limit")),
        }
    }

    fn without_moves(&self) -> End {
        let stuck = self.white_to_move;
        if self.rules.check && self.is_attacked(stuck) {
            return (Some(!stuck), "checkmate");
        }
        let winner = match self.rules.term(stuck, |terms| terms.no_moves) {
            Some("win") => Some(stuck),
            Some("draw") if self.has_pieces(stuck) => None,
            _ => Some(!stuck),
        };
        (winner, if self.has_pieces(stuck) { "no move left" } else { "no pieces left" })
    }

    fn has_drawn_material(&self) -> bool {
        let is_army = |white, letters: &String| {
            let mut listed = Vec::from_iter(letters.chars());
            let mut present = Vec::from_iter(self.squares_of(white).map(|at| self.men[&at].letter));
            listed.sort();
            present.sort();
            listed == present
        };
        let fits = |[one, other]: &[String; 2]| [true, false].iter().any(|&w| is_army(w, one) && is_army(!w, other));
        self.hands.is_empty() && self.waves.is_empty() && self.rules.draws.iter().any(fits)
    }

    /// Whether two positions of one game are the same.
    pub fn repeats(&self, other: &Self) -> bool {
        (&self.men, &self.hands, &self.castling, &self.waves)
            == (&other.men, &other.hands, &other.castling, &other.waves)
            && (self.white_to_move, self.checks, self.moves_made)
                == (other.white_to_move, other.checks, other.moves_made)
            && (self.rules.turn(self.white_to_move) != Turn::Each || self.queue() == other.queue())
            && self.usable_double_step() == other.usable_double_step()
    }
}

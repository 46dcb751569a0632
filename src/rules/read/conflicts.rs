//! Keys that cannot work together, or without another. Each is refused with its reason.

use crate::board::Side;
use crate::input::{Entries, Faults, Fields};
use crate::rules::{Kind, Piece, Settings, Turn};

struct Conflicts<'a> {
    entries: &'a Entries,
    faults: Faults,
}

impl Conflicts<'_> {
    /// It says whether the table has the key.
    fn refuse(&mut self, table: &[&str], key: &str, is_conflict: bool, problem: &str, remedy: &str) -> bool {
        let place = is_conflict.then(|| Fields::new(self.entries, table).given(key)).flatten();
        place.inspect(|place| self.faults.push(place.fault(problem, remedy))).is_some()
    }

    /// Whether no file has a key. One that a later file clears takes the keys that depend on it along.
    fn lacks(&self, table: &[&str], key: &str) -> bool {
        Fields::new(self.entries, table).entry(key).is_none()
    }

    fn of_game(&mut self, settings: &Settings, pieces: &[Piece]) {
        let (game, has) = (["game"], |wanted: fn(&Piece) -> bool| pieces.iter().any(wanted));
        let remedy = "give the rook `castles = true`, and the king `royal = true`";
        self.refuse(
            &game,
            "castling",
            !has(|piece| piece.castles) || !has(Piece::is_royal),
            "no piece can castle",
            remedy,
        );
        let remedy = "give the pawn `en_passant = true`";
        self.refuse(&game, "en_passant", !has(|piece| piece.en_passant), "no piece can take en passant", remedy);
        let lacks_castling = self.lacks(&game, "castling");
        self.refuse(&game, "castles_to", lacks_castling, "these rules have no castling", "add `castling = true`");
        let (never_repeats, remedy) = (settings.repetitions == 0, "set `repetitions` to 2 or more");
        self.refuse(&game, "repeating", never_repeats && settings.repeating_loses, "repetitions are off", remedy);
        let with_check = (
            "with `check = true` a turn has one move, since a second could take the royal",
            "set `check = false`, so that royals are simply taken",
        );
        let with_drops =
            ("a side in which each piece moves has no move for a drop", "give `turn` a number, or set `drops = false`");
        for side in Side::BOTH {
            let turn = settings.of(side).turn;
            let conflicts = [
                (settings.check && turn != Turn::Moves(1), with_check),
                (settings.drops && turn == Turn::Each, with_drops),
            ];
            for (is_conflict, (problem, remedy)) in conflicts {
                if !self.refuse(&["game", &side.to_string()], "turn", is_conflict, problem, remedy)
                    && self.refuse(&game, "turn", is_conflict, problem, remedy)
                {
                    return;
                }
            }
        }
    }

    fn of_piece(&mut self, settings: &Settings, piece: &Piece, pieces: &[Piece]) {
        let (table, is_royal) = (["pieces", piece.name()], |kind: Kind| pieces[kind.index()].is_royal());
        for key in ["promotes_in", "may_decline"] {
            let never_promotes = self.lacks(&table, "promotes");
            self.refuse(&table, key, never_promotes, "this piece does not promote", "add `promotes = [\"NAME\"]`");
        }
        let problem = "a promotion in the middle of a chain cannot be declined";
        self.refuse(&table, "may_decline", piece.promotes_mid_chain, problem, "leave out it or `promotes_mid_chain`");
        let (lacks_drops, remedy) = (self.lacks(&["game"], "drops"), "add `drops = true` under [game]");
        self.refuse(&table, "returns_as", lacks_drops, "taken pieces go to no hand", remedy);
        let has_royal = piece.is_royal() || piece.returns_as.is_some_and(is_royal);
        self.refuse(&table, "returns_as", has_royal, "a royal never goes to a hand", "leave this key out");
        if !settings.check {
            return;
        }
        let problem = "with `check = true` a royal is never taken, so it has no use for health";
        self.refuse(&table, "health", piece.is_royal() && piece.health() > 1, problem, "set `check = false`");
        let changes_royals = [
            ("infects", piece.infects.is_some_and(is_royal)),
            ("leaves", piece.leaves.is_some_and(is_royal)),
            ("promotes", piece.promotes.iter().any(|&kind| is_royal(kind) != piece.is_royal())),
            ("becomes", piece.becomes.is_some_and(|kind| is_royal(kind) != piece.is_royal())),
            ("en_passant", piece.is_royal()),
        ];
        for (key, changes) in changes_royals {
            let problem = "with `check = true` a side keeps exactly the royal that it starts with";
            self.refuse(&table, key, changes, problem, &format!("change `{key}`, or set `check = false`"));
        }
    }
}

pub(super) fn find(entries: &Entries, settings: &Settings, pieces: &[Piece]) -> Faults {
    let mut conflicts = Conflicts { entries, faults: Faults::default() };
    conflicts.of_game(settings, pieces);
    pieces.iter().for_each(|piece| conflicts.of_piece(settings, piece, pieces));
    conflicts.faults
}

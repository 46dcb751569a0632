//! A description as the rule file that the program reads.

use super::betza::Lines;
use super::description::{Condition, Description, Limits, Piece, Terms, Turn};
use super::name_of;
use std::fmt::Display;

/// The text so far, and the lines of its `[zones]` table.
struct Writer<'a> {
    rules: &'a Description,
    text: String,
    zones: Vec<String>,
}

fn quoted(text: impl Display) -> String {
    format!("'{text}'")
}

/// Spaces keep two like atoms from reading as a rider.
fn betza(all: &[Lines]) -> Option<String> {
    let terms: Vec<_> = all.iter().map(|lines| lines.term.betza()).collect();
    (!terms.is_empty()).then(|| quoted(terms.join(" ")))
}

impl Description {
    pub fn toml(&self) -> String {
        let Self { files, ranks, check, forced_capture, pieces, .. } = self;
        let (castling, en_passant) = (self.has_castling(), pieces.iter().any(|piece| piece.en_passant));
        let text = format!(
            "[board]\nfiles = {files}\nranks = {ranks}\n[game]\ncheck = {check}\nforced_capture = '{forced_capture}'\n\
             castling = {castling}\nen_passant = {en_passant}\n"
        );
        let mut file = Writer { rules: self, text, zones: Vec::new() };
        file.game();
        pieces.iter().for_each(|piece| file.piece(piece));
        if file.zones.is_empty() { file.text } else { format!("{}[zones]\n{}", file.text, file.zones.concat()) }
    }
}

impl Writer<'_> {
    fn key(&mut self, key: &str, value: Option<impl Display>) {
        self.text.extend(value.map(|value| format!("{key} = {value}\n")));
    }

    fn game(&mut self) {
        let rules = self.rules;
        let draws: Vec<_> = rules.draws.iter().map(|armies| armies.join(" v ")).collect();
        self.key("draws", (!draws.is_empty()).then(|| format!("{draws:?}")));
        self.key("repeating", rules.repeating_loses.then_some("'loss'"));
        self.key("castles_to", rules.castles_to.map(|squares| quoted(squares.map(name_of).join(" "))));
        self.key("drops", rules.drops.then_some(true));
        if let Some(Limits { quiet_limit, repetitions, ply_limit }) = rules.limits {
            self.text +=
                &format!("quiet_limit = {quiet_limit}\nrepetitions = {repetitions}\nply_limit = {ply_limit}\n");
        }
        for (prefix, terms) in [("", &rules.both), ("white.", &rules.white), ("black.", &rules.black)] {
            self.terms(prefix, terms);
        }
    }

    fn terms(&mut self, prefix: &str, terms: &Terms) {
        let wins = terms.wins.as_ref().map(|wins| Vec::from_iter(wins.iter().map(|win| self.condition(win))));
        let turn = |turn| if let Turn::Moves(moves) = turn { moves.to_string() } else { quoted("each") };
        for (key, value) in [
            ("wins", wins.map(|wins| format!("[{}]", wins.join(", ")))),
            ("no_moves", terms.no_moves.map(quoted)),
            ("forced_capture", terms.forced_capture.map(quoted)),
            ("may_pass", terms.may_pass.map(|may| may.to_string())),
            ("turn", terms.turn.map(turn)),
        ] {
            self.key(&format!("{prefix}{key}"), value);
        }
    }

    /// Defaults are left out.
    fn condition(&mut self, condition: &Condition) -> String {
        let keys = match condition {
            Condition::Reach { zone, piece, count } => vec![
                Some(format!("reach = {}", zone.value(&mut self.zones))),
                piece.map(|letter| format!("piece = '{letter}'")),
                (*count != 1).then(|| format!("count = {count}")),
            ],
            Condition::Capture { kinds, left } => vec![
                Some(match kinds[..] {
                    [only] => format!("capture = '{only}'"),
                    _ if kinds.len() == self.rules.pieces.len() => "capture = '*'".to_owned(),
                    _ => format!("capture = {kinds:?}"),
                }),
                (*left != 0).then(|| format!("left = {left}")),
            ],
            Condition::Checks(checks) => vec![Some(format!("checks = {checks}"))],
        };
        format!("{{ {} }}", Vec::from_iter(keys.into_iter().flatten()).join(", "))
    }

    fn piece(&mut self, piece: &Piece) {
        self.text += &format!("[pieces.{0}]\nletter = '{0}'\nvalue = 1\n", piece.letter);
        for (key, all) in [
            ("moves", &piece.moves),
            ("jumps", &piece.jumps),
            ("sweeps", &piece.sweeps),
            ("shoots", &piece.shoots),
            ("flanks", &piece.flanks),
            ("blasts", &piece.blasts),
            ("pushes", &piece.pushes),
            ("explodes", &piece.explodes),
        ] {
            self.key(key, betza(all));
        }
        for (key, is_on) in [
            ("royal", piece.royal),
            ("promotes_mid_chain", piece.promotes_mid_chain),
            ("castles", piece.castles),
            ("en_passant", piece.en_passant && piece.en_passant_from.is_none()),
            ("may_decline", piece.may_decline),
            ("must_capture", piece.must_capture),
            ("blast_proof", piece.blast_proof),
            ("flies", piece.flies),
        ] {
            self.key(key, is_on.then_some(true));
        }
        for (key, letter) in [
            ("infects", piece.infects),
            ("becomes", piece.becomes),
            ("returns_as", piece.returns_as),
            ("leaves", piece.leaves),
        ] {
            self.key(key, letter.map(quoted));
        }
        for (key, zone) in [
            ("en_passant", &piece.en_passant_from),
            ("home", &piece.home),
            ("confined", &piece.confined),
            ("promotes_in", &piece.promotes_in),
            ("drops_in", &piece.drops_in),
        ] {
            let value = zone.as_ref().map(|zone| zone.value(&mut self.zones));
            self.key(key, value);
        }
        for (zone, all) in &piece.moves_in {
            let key = format!("moves_in.{}", zone.key(&mut self.zones));
            self.key(&key, betza(all));
        }
        let to_all = piece.immune.len() == self.rules.pieces.len();
        let immune = if to_all { "true".to_owned() } else { format!("{:?}", piece.immune) };
        self.key("immune", (!piece.immune.is_empty()).then_some(immune));
        self.key("max_captures", piece.max_captures);
        self.key("health", piece.health);
        self.key("damage", piece.damage);
        self.text += &format!("promotes = {:?}\n", piece.promotes);
    }
}

//! Moves as text.

use super::chain::Chains;
use super::limit::Visited;
use super::{Game, Move, Moves, Position};
use crate::board::{Square, lines};
use crate::rules::Rules;

impl Move {
    /// The squares that the piece stands on, from its start. A shot has only that one, and a drop or a pass none.
    pub fn path(self, rules: &Rules, position: &Position) -> Vec<Square> {
        if self.is_pass() || self.dropped().is_some() {
            return Vec::new();
        }
        let mut path = None;
        if self.victims.any() && !self.victims.contains(self.to) && !self.is_push() {
            let flanked = position.flanked(rules, self.from, self.to);
            // The move was generated, so its chains are within the limit.
            let _ = Chains::<_, true>::new(rules, position, position.turn(), self.from, &mut Visited::default())
                .within(self.victims)
                .each(|chain, _, squares| {
                    if (chain.to, chain.victims | flanked) == (self.to, self.victims)
                        && chain.promotion.is_none_or(|into| Some(into) == self.promotion)
                    {
                        path.get_or_insert_with(|| squares.to_vec());
                    }
                });
        }
        path.unwrap_or_else(|| if self.from == self.to { vec![self.from] } else { vec![self.from, self.to] })
    }

    /// The squares visited, such as `c3-e5-g7=D`, `c3*d4` for a shot or a blow that does not kill,
    /// `P@e4` for a drop, or `pass`.
    ///
    /// If another legal move would read the same, a capture adds its victims (`c3-e5xd4`),
    /// a push adds `>`, and castling adds the partner's move (`e1-g1/h1-f1`).
    pub fn text(self, rules: &Rules, position: &Position) -> String {
        self.text_among(rules, position, &position.legal_moves(rules).unwrap_or_default())
    }

    pub(crate) fn text_among(self, rules: &Rules, position: &Position, legal: &Moves) -> String {
        let path = self.path(rules, position);
        if path.is_empty() {
            return if self.is_pass() { "pass".to_owned() } else { self.coordinates(rules, false) };
        }
        let mut text = path.iter().map(Square::to_string).collect::<Vec<_>>().join("-");
        let victims = |mark| self.victims.iter().map(|victim| format!("{mark}{victim}")).collect::<String>();
        // A path of several hops fixes the victims, so only a single hop can be ambiguous.
        let on_the_way =
            || lines::between(self.from, self.to) | self.to.bit() | position.flanked(rules, self.from, self.to);
        let is_twin = |other: Move| {
            other != self
                && (other.from, other.to, other.promotion) == (self.from, self.to, self.promotion)
                && (other.victims & !on_the_way()).len() <= 1
                && other.path(rules, position) == path
        };
        if path.len() == 1 && !self.castles() {
            text += &victims('*');
        } else if path.len() == 1 || (path.len() == 2 && legal.iter().any(is_twin)) {
            let mark = |(from, to)| format!("/{from}-{to}");
            text += &self.partner().map_or_else(|| victims('x') + if self.is_push() { ">" } else { "" }, mark);
        }
        text.extend(self.promotion.iter().flat_map(|&into| ['=', rules.piece(into).letter()]));
        text
    }

    /// The move as chess programs write it, such as `e7e8q`, `P@e4`, or `0000` for a pass. It does not tell chains apart.
    /// In the dialect of Chess960 a royal that castles is shown to take its partner.
    pub(crate) fn coordinates(self, rules: &Rules, is_chess960: bool) -> String {
        // A castling of less than two squares would read as a step in any dialect.
        let partner = self.partner().filter(|_| is_chess960 || self.from.distance(self.to) < 2);
        self.coordinates_to(rules, partner.map_or(self.to, |(start, _)| start))
    }

    fn coordinates_to(self, rules: &Rules, to: Square) -> String {
        let promotion = self.promotion.map(|into| rules.piece(into).letter().to_ascii_lowercase());
        match self.dropped() {
            Some(kind) => format!("{}@{to}", rules.piece(kind).letter()),
            None if self.is_pass() => "0000".to_owned(),
            None => format!("{}{to}{}", self.from, promotion.map(String::from).unwrap_or_default()),
        }
    }
}

impl Game<'_> {
    /// The text of one of the legal moves.
    pub fn move_text(&self, mv: Move) -> String {
        mv.text_among(self.rules(), self.position(), self.moves())
    }

    /// The legal move with this text, or the only one with these UCI coordinates.
    pub fn find_move(&self, text: &str) -> Option<Move> {
        let (rules, start) = (self.rules(), Square::split_off(text));
        let is_on_board = |mv: &Move| !mv.is_pass() && mv.dropped().is_none();
        let starts_so = move |mv: &Move| is_on_board(mv).then_some(mv.from) == start.map(|(from, _)| from);
        let candidates = || self.moves().iter().filter(starts_so);
        let only = |fits: &dyn Fn(&Move) -> bool| {
            let mut fitting = candidates().filter(fits);
            fitting.next().filter(|_| fitting.next().is_none())
        };
        // The square that a piece is aimed at, though it does not end there.
        let aim = |mv: &Move| mv.partner().map(|(start, _)| start).or(mv.victims.first().filter(|_| mv.from == mv.to));
        // Fairy-Stockfish writes a pass as a move that goes nowhere.
        let stays = start.is_some_and(|(from, rest)| Square::parse(rest) == Some(from));
        only(&|mv| mv.coordinates(rules, false).eq_ignore_ascii_case(text))
            .or_else(|| candidates().find(|&mv| self.move_text(mv).eq_ignore_ascii_case(text)))
            .or_else(|| only(&|mv| aim(mv).is_some_and(|to| mv.coordinates_to(rules, to).eq_ignore_ascii_case(text))))
            .or_else(|| self.moves().iter().find(|mv| stays && mv.is_pass()))
    }
}

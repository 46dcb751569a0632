//! Layout text, such as `w,Pwa2,Kwa1,Zbe3,*e4`.

use super::parts::Parts;
use super::token::{read_token, tokens};
use super::{Ending, Game, Objective, Outcome, Position, fen};
use crate::board::{Geometry, LONGEST_SIDE, Side, Square};
use crate::input::{Defect, Fault, Faults, Place, Source};
use crate::rules::{Rules, Turn};
use std::fmt::Write;

/// Some times a full board with generous spacing.
const LONGEST_TEXT: usize = 8192;

fn over(why: String) -> Fault {
    Fault::new(format!("the game is over before it starts: {why}"), "change the pieces or the side to move")
}

impl Objective {
    /// Whether a layout is a game, with the goal still to meet.
    pub(crate) fn can_start_from(&self, rules: &Rules, start: &Position) -> bool {
        start.check_playable(rules).is_ok() && !self.is_met_in(start)
    }
}

impl Position {
    /// Reads a layout or a FEN, and checks that a game can start from it.
    ///
    /// ```
    /// use evenmatch::{Position, Rules};
    /// let rules = Rules::load("zombies")?;
    /// let position = Position::parse(&rules, "W; zbe3; Kwa1;")?;
    /// assert_eq!(position.text(&rules), "w,Kwa1,Zbe3");
    /// # Ok::<(), evenmatch::Error>(())
    /// ```
    pub fn parse(rules: &Rules, text: &str) -> Result<Self, Faults> {
        Self::parse_at(rules, text, &Source::new("layout", text).whole())
    }

    /// The `start` of the rules.
    pub fn start(rules: &Rules) -> Result<Self, Faults> {
        let missing =
            || Fault::new("these rules have no start position", "give a layout, or set `start` under [board]");
        let start = rules.start.as_ref().ok_or_else(missing)?;
        Self::parse_at(rules, &start.value, &start.place)
    }

    pub(crate) fn parse_at(rules: &Rules, text: &str, place: &Place) -> Result<Self, Faults> {
        let position = Self::parse_legal(rules, text, place)?;
        position.check_playable(rules).map_err(|fault| fault.at(place.clone()))?;
        Ok(position)
    }

    /// Reads a position in which the game may be over.
    pub(crate) fn parse_legal(rules: &Rules, text: &str, place: &Place) -> Result<Self, Faults> {
        let mut position = Self::parse_unchecked(rules, text, place)?;
        position.check_legal(rules).map_err(|fault| fault.at(place.clone()))?;
        position.judge_wins(rules, None);
        Ok(position)
    }

    /// Reads a position that may still lack pieces. [`Self::check_playable`] judges it once it is whole.
    pub(crate) fn parse_unchecked(rules: &Rules, text: &str, place: &Place) -> Result<Self, Faults> {
        if text.len() > LONGEST_TEXT {
            let beginning = place.source.at(place.span.start..place.span.start);
            return Err(beginning
                .fault(
                    format!("this layout is longer than the limit of {LONGEST_TEXT} bytes"),
                    "write one layout a line",
                )
                .into());
        }
        let read =
            if text.contains('/') { fen::read(rules, text).map_err(|defect| vec![defect]) } else { read(rules, text) };
        read.map_err(|defects| Faults::within(place, text, defects))
    }

    /// Whether a text is a layout or a FEN under some rules, or would be but for a few slips.
    pub(crate) fn is_attempted_in(text: &str) -> bool {
        let text = &text[..text.floor_char_boundary(LONGEST_TEXT)];
        let is_side = |word: &str| word.parse().ok().and_then(Side::from_letter).is_some();
        let is_piece = |token: &str| {
            let letters: Vec<_> = token.trim_matches(|c: char| !c.is_alphanumeric()).chars().collect();
            matches!(letters[..], [_, side, _, '0'..='9'] | [_, side, _, '1', '0'..='2'] if Side::from_letter(side).is_some())
        };
        let is_rank = |row: &&str| row.len() <= LONGEST_SIDE + 2 && row.contains(|c: char| c.is_ascii_digit());
        let (tokens, words) = (tokens(text), text.split_whitespace().collect::<Vec<_>>());
        tokens.iter().filter(|token| is_piece(&token.0)).count() >= 2
            || text.split_once([',', ';']).is_some_and(|(first, _)| is_side(first.trim()))
            || words.windows(2).any(|pair| pair[0].contains('/') && is_side(pair[1].trim_end_matches(['"', ',', ';'])))
            || words.iter().any(|word| !word.contains("://") && word.split('/').filter(is_rank).count() >= 4)
    }

    /// Whether a game can start here.
    pub(crate) fn check_playable(&self, rules: &Rules) -> Result<(), Fault> {
        self.check_legal(rules)?;
        match Game::new(rules, *self, None)?.outcome() {
            Some(Outcome { winner: Some(winner), ending: Ending::GoalMet }) => {
                Err(over(format!("{winner} has already met one of the rules' `wins`")))
            }
            Some(outcome) => Err(over(format!("{} for {}", outcome.ending.name(), self.turn()))),
            None => Ok(()),
        }
    }

    fn check_legal(&self, rules: &Rules) -> Result<(), Fault> {
        for side in Side::BOTH {
            if !self.has_pieces(side) && !self.awaits_wave(side) {
                return Err(over(format!("{side} has no pieces")));
            }
            if self.hand(side).any(|(kind, _)| rules.piece(kind).is_royal()) {
                return Err(Fault::new(format!("{side} has a royal piece in hand"), "put it on the board"));
            }
            if self.has_hand(side) && rules.settings.of(side).turn == Turn::Each {
                let problem =
                    format!("{side} has a piece in hand, and a side in which each piece moves has no move for a drop");
                return Err(Fault::new(problem, "put it on the board, or give `turn` a number"));
            }
            if rules.settings.check && self.royals(side).len() > 1 {
                return Err(Fault::new(
                    format!("{side} has more than one royal piece"),
                    "keep one, or set `check = false`",
                ));
            }
        }
        if rules.settings.check && self.royal_is_attacked(rules, !self.turn())? {
            return Err(over(format!("{} is in check, and it is not their move", !self.turn())));
        }
        Ok(())
    }
}

impl<G: Geometry> Position<G> {
    /// The layout, or a FEN if the position has rights that a layout cannot hold.
    pub fn text(&self, rules: &Rules<G>) -> String {
        let has_checks =
            Side::BOTH.iter().any(|&side| self.checks_given(side) > 0 && rules.checks_to_win(side).is_some());
        let has_rights = self.state.castling.any() || self.state.en_passant.is_some() || has_checks;
        if has_rights { self.fen(rules) } else { self.layout(rules) }
    }

    pub(crate) fn layout(&self, rules: &Rules<G>) -> String {
        let mut text = self.turn().letter().to_string();
        // Writing to memory cannot fail.
        for square in self.obstacles() {
            if let Some(mark) = self.terrain_mark(square) {
                let _ = write!(text, ",{mark}{square}");
            }
            if let Some(token) = self.token_on(rules, square) {
                let _ = write!(text, ",{token}");
            }
        }
        for side in Side::BOTH {
            for (kind, count) in self.hand(side) {
                text += &format!(",{}{}@", rules.piece(kind).letter(), side.letter()).repeat(count.into());
            }
        }
        text
    }

    /// The piece on a square as a layout gives it.
    pub(super) fn token_on(&self, rules: &Rules<G>, square: Square<G>) -> Option<impl std::fmt::Display> {
        let (side, kind) = self.piece_on(square)?;
        Some(std::fmt::from_fn(move |out| {
            write!(out, "{}{}{square}", rules.piece(kind).letter(), side.letter())?;
            if self.wounded().contains(square) { write!(out, ":{}", self.health_on(rules, square)) } else { Ok(()) }
        }))
    }
}

fn read(rules: &Rules, text: &str) -> Result<Position, Vec<Defect>> {
    let mut tokens = tokens(text).into_iter().enumerate().peekable();
    let mut defects = Vec::new();
    let turn = tokens.peek().and_then(|(_, (token, _))| Side::from_letter(token.parse().ok()?));
    if turn.is_none() {
        let span = tokens.peek().map_or(0..text.len(), |(_, (_, span))| span.clone());
        defects.push(Defect::new(
            span,
            "a layout starts with the side to move",
            "begin with `w` or `b`, as in w,Kwe1,Sbd6",
        ));
    }
    tokens.next_if(|(_, (token, _))| token.chars().count() == 1);
    let mut parts = Parts::default();
    for (index, (token, span)) in tokens {
        if let Err((problem, remedy)) = read_token(rules, &token).and_then(|token| parts.add(token)) {
            defects.push(Defect::new(span, format!("token {}, `{token}`: {problem}", index + 1), remedy));
        }
    }
    turn.filter(|_| defects.is_empty()).map(|turn| parts.position(rules, turn)).ok_or(defects)
}

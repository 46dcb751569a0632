//! Goals in words, such as "capture every cube within 20 moves".

use super::MOST_MOVES;
use crate::board::{Bitboard, MOST_SQUARES, Side};
use crate::game::Goal;
use crate::input::{Fault, one_of};
use crate::rules::{Condition, Kind, Kinds, MOST_CHECKS, Reading, Rules};
use std::ops::{Range, RangeInclusive};

const EXAMPLES: &str = "write a goal such as: defeat; survive 12 moves; capture every cube; capture all but 2 peons; \
                        reach g8 or h8 with the king; bring 2 pawns to rank 8; give 3 checks";
const LONGEST_TEXT: usize = 1000;
const MOST_PIECES: u8 = MOST_SQUARES as u8;

const DEFEAT: [&str; 5] = ["defeat", "win", "mate", "checkmate", "beat"];
const SURVIVE: [&str; 3] = ["survive", "hold", "last"];
const CAPTURE: [&str; 4] = ["capture", "take", "kill", "destroy"];
const REACH: [&str; 5] = ["reach", "reaches", "bring", "get", "move"];

/// A goal, and the move limit that its words may give.
pub(super) struct Phrase {
    pub goal: Goal,
    pub move_limit: Option<u16>,
}

impl Phrase {
    /// As the opponent's goal. Every opponent tries to win, so "defeat" adds nothing.
    pub fn for_opponent(self) -> Result<Option<Condition>, Fault> {
        if self.move_limit.is_some() || self.goal == Goal::Survive {
            let remedy = "the player fails when `move_limit` runs out, so set that, and leave the moves out here";
            return Err(Fault::new("the opponent's goal cannot count moves", remedy));
        }
        Ok(self.goal.condition())
    }
}

/// Lower-case words. A hyphen stays inside its word, so that a8-h8 is not taken for two squares.
fn words(text: &str) -> Vec<(String, Range<usize>)> {
    let is_gap = |c: char| c.is_whitespace() || ",;:={}[]()\"'“”‘’".contains(c);
    let word = |word: &str| {
        let start = word.as_ptr() as usize - text.as_ptr() as usize;
        (word.to_lowercase(), start..start + word.len())
    };
    text.trim_end().trim_end_matches(['.', '!']).split(is_gap).filter(|word| !word.is_empty()).map(word).collect()
}

/// Takes "within 20 moves" or the like off the end, and gives the number and its stretch.
fn take_limit(words: &mut Vec<(String, Range<usize>)>) -> Option<(String, Range<usize>)> {
    let is = |index: usize, wanted: &[&str]| words.get(index).is_some_and(|word| wanted.contains(&word.0.as_str()));
    let at =
        words.len().checked_sub(if is(words.len().checked_sub(1)?, &["moves", "move", "turns"]) { 2 } else { 1 })?;
    let is_introduced = is(at.checked_sub(1)?, &["in", "within", "for"]);
    let is_limit = is_introduced || is(at - 1, &SURVIVE) || at + 2 == words.len();
    let limit = Some(words[at].clone()).filter(|word| is_limit && is_number(&word.0))?;
    words.truncate(at - usize::from(is_introduced));
    Some(limit)
}

/// The text with another move limit, if it gives one.
pub(super) fn with_limit(text: &str, moves: u16) -> Option<String> {
    let (_, span) = take_limit(&mut words(text))?;
    Some(format!("{}{moves}{}", &text[..span.start], &text[span.end..]))
}

/// The piece whose name, or its plural, the words start with, and the number of words in that name.
fn piece_at(rules: &Rules, rest: &[&str]) -> Option<(Kind, usize)> {
    let named = |kind: Kind| {
        let name: Vec<_> = words(rules.piece(kind).name()).into_iter().map(|word| word.0).collect();
        let written = rest.get(..name.len()).filter(|written| !written.is_empty())?.join(" ");
        let ending = written.strip_prefix(&name.join(" ")).filter(|ending| ["", "s", "es"].contains(ending))?;
        Some((kind, name.len(), ending.is_empty()))
    };
    rules
        .kinds()
        .filter_map(named)
        .max_by_key(|&(_, length, is_exact)| (length, is_exact))
        .map(|found| (found.0, found.1))
}

fn not_a_goal() -> Fault {
    Fault::new("this is not a goal", EXAMPLES)
}

/// Every word must mean something, so that a goal that the game lacks is not read as a like one.
pub(super) fn read(rules: &Rules, text: &str, side: Side) -> Result<Phrase, Fault> {
    let mut words = words(Some(text).filter(|text| text.len() <= LONGEST_TEXT).ok_or_else(not_a_goal)?);
    let limit = take_limit(&mut words).map(|(digits, _)| {
        let fault =
            || Fault::new(format!("{digits} cannot be a move limit"), format!("give from 1 to {MOST_MOVES} moves"));
        digits.parse().ok().filter(|moves| (1..=MOST_MOVES).contains(moves)).ok_or_else(fault)
    });
    let words: Vec<_> = words.iter().map(|word| word.0.as_str()).collect();
    let only = |rest: &[&str], known: &[&str]| rest.iter().all(|word| known.contains(word));
    let goal = match &words[..] {
        [verb, rest @ ..] if DEFEAT.contains(verb) && only(rest, &["the", "game", "opponent", "enemy"]) => Goal::Defeat,
        [verb, rest @ ..] if SURVIVE.contains(verb) && only(rest, &["out"]) => Goal::Survive,
        [verb, rest @ ..] if CAPTURE.contains(verb) => Goal::meeting(capture(rules, rest)?),
        ["give", count, "check" | "checks"]
        | [count, "check" | "checks"]
        | ["check" | "checks", count]
        | ["check", count, "time" | "times"] => Goal::meeting(checks(rules, count)?),
        words if words.iter().any(|word| REACH.contains(word) || *word == "to") => {
            Goal::meeting(reach(rules, words, side)?)
        }
        _ => return Err(not_a_goal()),
    };
    Ok(Phrase { goal, move_limit: limit.transpose()? })
}

fn number(word: &str, range: RangeInclusive<u8>) -> Result<u8, Fault> {
    let remedy = || format!("give a number from {} to {}, in digits", range.start(), range.end());
    let number = word.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| Fault::new(format!("`{word}` cannot be the number in this goal"), remedy()))
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

fn checks(rules: &Rules, count: &str) -> Result<Condition, Fault> {
    let condition = Condition::Checks { count: number(count, 1..=MOST_CHECKS)? };
    condition.check(rules.kinds().any(|kind| rules.piece(kind).is_royal())).map(|()| condition)
}

fn capture(rules: &Rules, mut rest: &[&str]) -> Result<Condition, Fault> {
    const FILLERS: [&str; 7] = ["the", "all", "every", "both", "of", "enemy", "and"];
    let (mut kinds, mut left) = (Kinds::default(), None);
    while let [word, later @ ..] = rest {
        // A piece may have the name of a filler, and is then the last word.
        let piece =
            piece_at(rules, rest).filter(|&(_, length)| length > 1 || later.is_empty() || !FILLERS.contains(word));
        rest = match (piece, rest) {
            (Some((kind, length)), _) => {
                kinds.set(kind, true);
                &rest[length..]
            }
            (_, ["but" | "left", count, later @ ..]) if left.is_none() => {
                left = Some(number(count, 0..=MOST_PIECES)?);
                later
            }
            (_, ["*" | "piece" | "pieces" | "everything", ..]) if kinds.is_empty() => {
                kinds = Kinds::ALL;
                later
            }
            _ if FILLERS.contains(word) => later,
            (_, [name]) => return Err(rules.kind_named(name).err().unwrap_or_else(not_a_goal)),
            _ => return Err(not_a_goal()),
        }
    }
    Some(Condition::Capture { kinds, left: left.unwrap_or(0) }).filter(|_| !kinds.is_empty()).ok_or_else(not_a_goal)
}

fn reach(rules: &Rules, mut rest: &[&str], side: Side) -> Result<Condition, Fault> {
    const FILLERS: [&str; 13] =
        ["to", "or", "with", "the", "a", "an", "any", "your", "piece", "pieces", "square", "by", "count"];
    let squares = |text: &str| rules.zones.parse(text, Reading::AsWritten).map(|zone| zone.of(side));
    let (mut zone, mut runners, mut count): (Bitboard, _, _) = (Bitboard::EMPTY, Kinds::default(), None);
    while let [word, later @ ..] = rest {
        let is_filler = REACH.contains(word) || FILLERS.contains(word);
        rest = match (piece_at(rules, rest).filter(|_| runners.is_empty() || !is_filler), rest) {
            (Some((kind, length)), _) => {
                runners.set(kind, true);
                &rest[length..]
            }
            (_, [line @ ("rank" | "file"), which, later @ ..]) => {
                zone |= squares(&if *line == "rank" { format!("*{which}") } else { format!("{which}*") })?;
                later
            }
            _ if is_filler => later,
            _ if is_number(word) && count.is_none() => {
                count = Some(number(word, 1..=MOST_PIECES)?);
                later
            }
            _ => {
                let is_meant_as_zone = word.ends_with(|c: char| c.is_ascii_digit() || c == '*');
                zone |=
                    squares(word).map_err(|fault| if is_meant_as_zone { fault } else { meaningless(rules, word) })?;
                later
            }
        };
    }
    let pieces = if runners.is_empty() { Kinds::ALL } else { runners };
    let condition = Some(Condition::Reach { zone, pieces, count: count.unwrap_or(1) }).filter(|_| zone.any());
    condition.ok_or_else(not_a_goal).and_then(|condition| condition.check(true).map(|()| condition))
}

fn meaningless(rules: &Rules, word: &str) -> Fault {
    let pieces = one_of(word, rules.kinds().map(|kind| rules.piece(kind).name()));
    Fault::new(format!("`{word}` means nothing in this goal"), format!("{EXAMPLES}. For a piece, {pieces}"))
}

//! Goals and zones in words. `phrase` reads them back.

use super::Mission;
use crate::board::{Bitboard, Square, lines};
use crate::game::Goal;
use crate::rules::{Condition, Kinds, Rules};

/// Fewer squares than this are named one by one, whatever their shape.
const SMALLEST_RECTANGLE: u32 = 4;
/// More squares than this are named by their rectangles.
const LONGEST_LIST: u32 = 12;

pub(super) fn plural(noun: &str) -> String {
    let hisses = ["s", "x", "ch", "sh"].iter().any(|ending| noun.ends_with(ending));
    format!("{noun}{}", if hisses { "es" } else { "s" })
}

/// "1 move" or "3 moves".
pub(super) fn so_many(number: impl Into<u16>, noun: &str) -> String {
    let number = number.into();
    format!("{number} {}", if number == 1 { noun.to_owned() } else { plural(noun) })
}

/// "rank 8", "file a", "d1-f3" or "g8 or h8".
pub(crate) fn zone_text(rules: &Rules, zone: Bitboard) -> String {
    let Some((first, last)) = zone.first().zip(zone.last()) else { return "no square".to_owned() };
    let is_file = |file: i8| zone == rules.squares().iter().filter(|square| square.file() == file).collect();
    if zone == Bitboard::rank(first.rank()) & rules.squares() {
        format!("rank {}", first.rank() + 1)
    } else if is_file(first.file()) {
        format!("file {}", &first.to_string()[..1])
    } else if zone.len() >= SMALLEST_RECTANGLE && zone == lines::spanned(first, last) {
        format!("{first}-{last}")
    } else if zone.len() > LONGEST_LIST {
        rules.zone_text(zone).replace(' ', " or ")
    } else {
        zone.iter().map(|square: Square| square.to_string()).collect::<Vec<_>>().join(" or ")
    }
}

pub(crate) fn condition_text(rules: &Rules, condition: Condition) -> String {
    let names = |kinds: Kinds, count: u8, joint: &str| {
        let all = (kinds == Kinds::ALL).then(|| vec!["piece"]);
        let names = all.unwrap_or_else(|| kinds.iter().map(|kind| rules.piece(kind).name()).collect());
        let inflected = names.into_iter().map(|name| if count > 1 { plural(name) } else { name.to_owned() });
        inflected.collect::<Vec<_>>().join(joint)
    };
    match condition {
        Condition::Capture { kinds, left: 0 } => format!("capture every {}", names(kinds, 1, " and ")),
        Condition::Capture { kinds, left } => format!("capture all but {left} {}", names(kinds, left, " and ")),
        Condition::Checks { count } => format!("give {}", so_many(count, "check")),
        Condition::Reach { zone, pieces, count } => {
            let number = match count {
                1 if pieces == Kinds::ALL => "any".to_owned(),
                1 => "a".to_owned(),
                _ => count.to_string(),
            };
            format!("bring {number} {} to {}", names(pieces, count, " or "), zone_text(rules, zone))
        }
    }
}

impl Mission {
    /// The goal in words, such as "capture every cube within 20 moves", and then the opponent's if it has one.
    pub fn goal_text(&self, rules: &Rules) -> String {
        let within = if self.objective.goal == Goal::Survive { "" } else { " within" };
        let limit = self.objective.move_limit.map(|moves| format!("{within} {}", so_many(moves, "move")));
        let threat = self.opponent_goal_text(rules).map(|goal| format!(", and not let the opponent {goal}"));
        self.goal_text_without_limit(rules) + &limit.unwrap_or_default() + &threat.unwrap_or_default()
    }

    pub(crate) fn goal_text_without_limit(&self, rules: &Rules) -> String {
        match self.objective.goal.condition() {
            Some(condition) => condition_text(rules, condition),
            None if self.objective.goal == Goal::Survive => "survive".to_owned(),
            None => "win".to_owned(),
        }
    }

    pub(crate) fn opponent_goal_text(&self, rules: &Rules) -> Option<String> {
        self.objective.opponent_goal.map(|condition| condition_text(rules, condition))
    }

    /// What its layout does not show, as sentences: the pieces that are drawn, and those that come later.
    pub(crate) fn setup_text(&self, rules: &Rules) -> String {
        let drawn = self.pools.iter().map(|pool| format!("Drawn afresh for each game: {}.", pool.text(rules)));
        let coming = self.waves.iter().map(|wave| format!("A wave brings {}.", wave.text(rules)));
        drawn.chain(coming).collect::<Vec<_>>().join(" ")
    }
}

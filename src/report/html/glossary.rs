//! The names that the page uses, in a designer's words.

use crate::report::{Report, listed};
use indexmap::IndexSet;

const OUTSIDE_ENGINE: &str = "is an outside engine";

/// How a bot plays, as the rest of a sentence that starts with its name.
fn manner(bot: &str) -> String {
    let name = bot.split(':').next().unwrap_or(bot);
    let manner = match name.to_lowercase().as_str() {
        "random" => "plays any move",
        "easy" => "captures the most that it can",
        "good" => "weighs a capture against the reply",
        "novice" => "plays like a beginner: it sees few moves, and seldom thinks past an exchange",
        "casual" => "plays like a casual player: it sees the moves that catch the eye, and short tricks",
        "skilled" => "plays like a club player: it sees most moves, and follows forcing lines",
        "human" => "notices and overlooks moves as people do",
        "hard" | "search" => "searches ahead for its best move",
        "expert" => "searches far ahead for its best move",
        "mcts" => "tries out random games",
        "learner" => "searches ahead for its best move, with what it has learned by playing these rules against itself",
        _ => return OUTSIDE_ENGINE.to_owned(),
    };
    if name == bot { manner.to_owned() } else { format!("{manner}, except as its settings say") }
}

/// The bot whose clear rates the page shows, if that is not the campaign's reference player.
pub fn stand_in<'a>(report: &'a Report) -> Option<&'a String> {
    Some(&report.difficulty.bots[report.difficulty.reference])
        .filter(|bot| !bot.eq_ignore_ascii_case(&report.campaign.reference))
}

/// Every bot that the page names, with how it plays. The reference player is the first.
pub fn bots<'a>(report: &'a Report) -> Vec<(&'a str, String)> {
    let Report { difficulty, battle, power, .. } = report;
    let opponents = difficulty.levels.iter().flat_map(|level| &level.rows).map(|row| &row.opponent);
    let holders =
        power.hands.iter().flat_map(|hand| [&hand.bot].into_iter().chain(hand.odds.iter().map(|odds| &odds.0)));
    let first = match &report.sides {
        Some(sides) => sides.levels.iter().map(|level| &level.bot).collect(),
        None => vec![&report.campaign.reference],
    };
    let players =
        first.into_iter().chain(&battle.bots).chain(difficulty.bots.iter().filter(|_| report.sides.is_none()));
    let names: IndexSet<_> = players.chain(holders).chain(opponents).collect();
    names.into_iter().map(|bot| (bot.as_str(), manner(bot))).collect()
}

/// The pieces that the campaign accepts, if there are any.
pub fn accepted(report: &Report) -> Option<String> {
    let (rules, kinds) = (&report.campaign.rules, &report.campaign.accepted);
    (!kinds.is_empty()).then(|| listed(kinds.iter().map(|&kind| rules.piece(kind).name())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_bot_is_explained() {
        assert!(crate::bot::BOT_NAMES.iter().all(|name| manner(name) != OUTSIDE_ENGINE));
        assert_eq!(manner("sf:nodes=5"), OUTSIDE_ENGINE);
        assert_eq!(manner("hard:blunder=0.5"), "searches ahead for its best move, except as its settings say");
    }
}

//! What a learner gained, as a table and as text.

use super::terminal::paragraph;
use super::{Cell, Table, cells, counted, row, span};
use crate::study::Learning;

pub fn table(learning: &Learning) -> Table {
    let Learning { bot, games, match_games, score, is_kept, .. } = learning;
    let line = [row![bot, *games, *match_games], cells(*score, Cell::Rate), row![*is_kept]].concat();
    Table::new("learning", "bot,games,match_games,score,low,high,kept", [line])
}

/// Two sentences on its practice, and on the match that tested it.
pub fn outcome(learning: &Learning) -> String {
    format!(
        "`{}` practised for {} {}. It then scored {} in {} against the same search without practice{}.",
        learning.bot,
        counted(learning.games, "game"),
        if learning.is_from_start { "from the start position" } else { "between random armies" },
        span(learning.score, Cell::Rate, ""),
        counted(learning.match_games, "fresh game"),
        if learning.is_kept { "" } else { ", so it drops the lesson and plays as that search does" }
    )
}

pub fn text(learning: &Learning) -> String {
    let advice = match learning.is_kept {
        true => "It keeps the lesson. Name it wherever a bot is named.",
        false => "More --games may teach it something.",
    };
    paragraph("", &format!("{} {advice}", outcome(learning)))
}

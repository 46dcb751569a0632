//! The legal moves of a position, and what a bot thinks of them.

use super::terminal::{paragraph, sections};
use super::{Cell, Table, board, counted, listed, row};
use crate::{Game, Move};

const COLUMNS: &str = "move,from,to,captures,layout,piece,victims,result";

/// By start square, or the best first if there are scores.
pub fn table(game: &Game, scores: Option<&[f64]>) -> Table {
    let (rules, position) = (game.rules(), game.position());
    let name = |square| rules.piece(position.kind_on(square)).name();
    let scored = game.moves().iter().enumerate().map(|(index, mv)| (scores.map_or(0.0, |scores| scores[index]), mv));
    let mut moves: Vec<(f64, Move)> = scored.collect();
    moves.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    let (mut next, mut rows) = (game.clone(), Vec::new());
    for &(score, mv) in &moves {
        next.rewind_to(game);
        // A reply too rich to list means that the game goes on.
        let outcome = next.play(mv).ok().and(next.outcome());
        let victims: Vec<_> = mv.victims().iter().map(|square| format!("{} {square}", name(square))).collect();
        let result = outcome.map(super::replay::outcome);
        let [from, to] = [mv.from(), mv.to()].map(|square| square.to_string());
        let layout = next.position().text(rules);
        let mut row =
            row![game.move_text(mv), from, to, victims.len(), layout, name(mv.from()), victims.join(", "), result];
        row.extend(scores.into_iter().flat_map(|_| row![Cell::exact(score), score == moves[0].0]));
        rows.push(row);
    }
    Table::new("moves", &format!("{COLUMNS}{}", scores.map_or("", |_| ",score,best")), rows)
}

pub fn text(game: &Game, table: &Table, bot: Option<&str>) -> String {
    let mut finding = format!("{} for {}.", counted(table.rows.len() as u64, "move"), game.position().turn());
    if let Some(bot) = bot {
        let best: Vec<_> = table.rows.iter().filter(|row| row.last() == Some(&Cell::Flag(true))).collect();
        let verb = if best.len() == 1 { "plays" } else { "draws lots among" };
        finding += &format!(" `{bot}` {verb} {}.", listed(best.iter().map(|row| row[0].plain())));
    }
    let mut view =
        table.view(bot.map_or("move,piece,takes=victims,result", |_| "move,piece,score,takes=victims,result"));
    while view.rows.iter().all(|row| row.last().is_some_and(|cell| cell.plain().is_empty())) {
        view.columns.pop();
        view.rows.iter_mut().for_each(|row| row.truncate(view.columns.len()));
    }
    sections([paragraph("", &finding), board::position(game.rules(), game.position()), view.text()])
}

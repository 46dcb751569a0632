//! The legal moves of a position, and what a bot thinks of them.

use super::terminal::{paragraph, sections};
use super::{Cell, Table, board, counted, listed, replay, row};
use crate::{Game, Move};

const COLUMNS: &str = "move,from,to,captures,layout,piece,victims,result";

/// Enough for the rarest move to differ from 0.
const CHANCE_DECIMALS: usize = 9;

/// What a bot makes of each move, in the game's order.
pub struct Opinion {
    pub scores: Vec<f64>,
    pub chances: Option<Vec<f64>>,
}

/// By start square, or else the likeliest or the best first.
pub fn table(game: &Game, opinion: Option<&Opinion>) -> Table {
    let (rules, position) = (game.rules(), game.position());
    let (scores, chances) =
        (opinion.map(|opinion| &opinion.scores), opinion.and_then(|opinion| opinion.chances.as_ref()));
    let rank = |index: usize| chances.or(scores).map_or(0.0, |ranks| ranks[index]);
    let highest = scores.into_iter().flatten().copied().fold(f64::MIN, f64::max);
    let mut moves: Vec<(usize, Move)> = game.moves().iter().enumerate().collect();
    moves.sort_by(|a, b| rank(b.0).total_cmp(&rank(a.0)).then(a.1.cmp(&b.1)));
    let (mut next, mut rows) = (game.clone(), Vec::new());
    for &(index, mv) in &moves {
        next.rewind_to(game);
        // A reply too rich to list means that the game goes on.
        let outcome = next.play(mv).ok().and(next.outcome());
        let name = |(square, _, kind)| format!("{} {square}", rules.piece(kind).name());
        let victims: Vec<_> = replay::taken(rules, position, mv).into_iter().map(name).collect();
        let wounds =
            mv.toll(rules, position).wounded.into_iter().map(|(piece, left)| format!("{} ({left} left)", name(piece)));
        let struck = victims.iter().cloned().chain(wounds).collect::<Vec<_>>().join(", ");
        let (result, piece) = (outcome.map(replay::outcome), replay::mover(rules, position, mv));
        let to = (!mv.is_pass()).then(|| mv.to().to_string());
        let from = to.as_ref().filter(|_| mv.dropped().is_none()).map(|_| mv.from().to_string());
        let layout = next.position().text(rules);
        let mut row = row![game.move_text(mv), from, to, victims.len(), layout, piece, struck, result];
        row.extend(scores.into_iter().flat_map(|scores| row![Cell::exact(scores[index]), scores[index] == highest]));
        row.extend(chances.map(|chances| Cell::Number(chances[index], CHANCE_DECIMALS)));
        rows.push(row);
    }
    let columns = [COLUMNS, scores.map_or("", |_| ",score,best"), chances.map_or("", |_| ",chance")];
    Table::new("moves", &columns.concat(), rows)
}

pub fn text(game: &Game, table: &Table, bot: Option<&str>) -> String {
    let mut finding = format!("{} for {}.", counted(table.rows.len() as u64, "move"), game.position().turn());
    let mut table = table.clone();
    for cell in table.rows.iter_mut().filter_map(|row| row.last_mut()) {
        if let Cell::Number(chance, _) = *cell {
            *cell = Cell::Rate(chance);
        }
    }
    let has_chances = table.columns.last().is_some_and(|column| column == "chance");
    if let Some((bot, likeliest)) = bot.zip(table.rows.first()).filter(|_| has_chances) {
        finding += &format!(" `{bot}` most often plays {}.", likeliest[0].text());
    } else if let Some(bot) = bot {
        let best: Vec<_> = table.rows.iter().filter(|row| row.last() == Some(&Cell::Flag(true))).collect();
        let verb = if best.len() == 1 { "plays" } else { "draws lots among" };
        finding += &format!(" `{bot}` {verb} {}.", listed(best.iter().map(|row| row[0].text())));
    }
    let opinion = if has_chances { "chance,score," } else { bot.map_or("", |_| "score,") };
    let mut view = table.view(&format!("move,piece,{opinion}takes=victims,result"));
    while view.rows.iter().all(|row| row.last().is_some_and(|cell| cell.text().is_empty())) {
        view.columns.pop();
        view.rows.iter_mut().for_each(|row| row.truncate(view.columns.len()));
    }
    sections([paragraph("", &finding), board::position(game.rules(), game.position()), view.text()])
}

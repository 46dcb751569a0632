//! Routes as a table and as boards.

use super::terminal::{paragraph, sections};
use super::{Table, board, counted, row};
use crate::board::Square;
use crate::route::{Route, Search};
use crate::{Position, Rules};

fn steps(search: &Search) -> &[(Square, u32)] {
    if let Route::Found(steps) = &search.route { steps } else { &[] }
}

fn cost(steps: &[(Square, u32)]) -> u64 {
    steps.iter().map(|step| u64::from(step.1)).sum()
}

/// Each search stands with the name of its goal.
pub fn table(searches: &[(String, Search)]) -> Table {
    let line = |(goal, search): &(String, Search)| {
        let status = match search.route {
            Route::Found(_) => "found",
            Route::Outside => "outside",
            Route::Blocked => "blocked",
            Route::Unreachable => "unreachable",
        };
        let steps = steps(search);
        let path = steps.iter().map(|step| step.0.to_string()).collect::<Vec<_>>().join("-");
        let [explored, frontier] = [search.explored, search.frontier].map(|squares| u64::from(squares.len()));
        row![goal, status, steps.first().map(|_| cost(steps)), path, explored, frontier]
    };
    Table::new("route", "to,status,cost,path,explored,frontier", searches.iter().map(line))
}

pub fn text(rules: &Rules, position: &Position, from: Square, searches: &[(String, Search)], explored: bool) -> String {
    let piece = format!("the {} on {from}", rules.piece(position.kind_on(from)).name());
    let answer = |(goal, search): &(String, Search)| {
        let steps = steps(search);
        let finding = match &search.route {
            Route::Outside => format!("outside the board, which ends at {}.", rules.size.corner()),
            Route::Blocked => "blocked: a wall, water or another piece is there.".to_owned(),
            Route::Unreachable => format!("unreachable: no moves of {piece} lead there."),
            Route::Found(_) => {
                let way = steps[1..].iter().fold(from.to_string(), |way, (to, cost)| format!("{way} {to}(+{cost})"));
                format!(
                    "{piece} needs {}, at a cost of {}: {way}",
                    counted(steps.len() as u64 - 1, "move"),
                    cost(steps)
                )
            }
        };
        let cell = |square| match steps.iter().rposition(|step| step.0 == square) {
            _ if position.blocked().contains(square) => position.glyph(rules, square).to_string(),
            Some(step) => cost(&steps[..=step]).to_string(),
            None if explored && search.explored.contains(square) => "+".to_owned(),
            None if explored && search.frontier.contains(square) => "?".to_owned(),
            None => position.glyph(rules, square).to_string(),
        };
        let is_drawn = steps.len() > 1 || (explored && search.explored.any());
        paragraph(&format!("{goal}: "), &finding) + &if is_drawn { board::grid(rules, cell) } else { String::new() }
    };
    let key = format!(
        "A number is the cost so far{}.\n",
        if explored { ", + was explored and ? is the frontier" } else { "" }
    );
    let has_board = explored || searches.iter().any(|(_, search)| steps(search).len() > 1);
    sections(searches.iter().map(answer).chain(has_board.then_some(key)))
}

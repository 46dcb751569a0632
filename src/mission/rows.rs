//! Spreadsheets with a mission in each row.

use super::terms::{SIDES, Terms, bot_name};
use super::{MOST_MOVES, Mission, Unused, list, phrase};
use crate::board::Side;
use crate::game::Position;
use crate::input::sheet::{Cell, Key, Row, Sheet};
use crate::input::{Fault, Faults, Source, choose_from, numbers};
use crate::rules::Rules;
use std::collections::HashMap;
use std::sync::Arc;

const KEYS: [Key; 12] = [
    ("layout", &["fen", "position", "layouts"]),
    ("id", &[]),
    ("name", &["title", "mission name", "level name", "mission", "level"]),
    ("player", &["player colour", "player color", "player side"]),
    ("opponent", &["opponent bot"]),
    ("goal", &["objective"]),
    ("opponent_goal", &["enemy goal", "opponent objective"]),
    ("move_limit", &["max moves", "turn limit", "limit"]),
    ("lock", &["locks"]),
    ("target", &["target rate", "target clear rate", "target range"]),
    ("target_low", &["target min", "min target", "low target", "target from"]),
    ("target_high", &["target max", "max target", "high target", "target to", "target 2"]),
];
/// A row that fills one of these is a mission, and needs a layout.
const SETTINGS: [&str; 8] =
    ["player", "opponent", "goal", "opponent_goal", "move_limit", "target", "target_low", "target_high"];
/// Nobody expects these columns to be read.
const REMARKS: [&str; 5] = ["note", "notes", "comment", "comments", "description"];
/// A row that starts with one of these sums up the others.
const TOTALS: [&str; 7] = ["total", "totals", "grand total", "subtotal", "sum", "average", "mean"];

fn sheet(source: &Arc<Source>) -> Result<Sheet<'_>, Faults> {
    Sheet::new(source, &KEYS, &["layout"])
}

pub(super) fn has_headings(source: &Arc<Source>) -> bool {
    sheet(source).is_ok()
}

/// Whether its layouts are headed FEN, and have the letters of chess.
pub(super) fn is_chess(source: &Arc<Source>) -> bool {
    let is_chess = |cell: Cell| list::has_chess_letters(&cell.text);
    sheet(source).is_ok_and(|sheet| {
        sheet.heading("layout").is_some_and(|heading| heading.eq_ignore_ascii_case("fen"))
            && sheet.rows().flatten().filter_map(|row| row.cell("layout")).all(is_chess)
    })
}

/// Up to `most` missions. `unused` gains the columns and rows that were passed over.
pub(super) fn read(
    source: &Arc<Source>,
    rules: &Rules,
    defaults: &Terms,
    most: usize,
    unused: &mut Vec<Unused>,
) -> Result<Vec<Mission>, Faults> {
    let (sheet, mut faults, mut missions) = (sheet(source)?, Faults::default(), Vec::new());
    let mut pass_over = |part: String, reason: &str| {
        unused.push(Unused {
            name: format!("{part} of {}", source.file_name()),
            reason: reason.to_owned(),
            may_hold_missions: true,
        })
    };
    for heading in sheet.other_headings().filter(|heading| !REMARKS.contains(&heading.to_lowercase().as_str())) {
        pass_over(format!("the column `{heading}`"), "no mission key has that name");
    }
    for (index, row) in sheet.rows().enumerate() {
        if index == most {
            return Err(super::campaign::too_many_missions(source).into());
        }
        let Some(row) = faults.keep(row) else { continue };
        // Units or further headings may stand right under the headings.
        let is_setting = |cell: Cell| index > 0 || cell.text.contains(|c: char| c.is_ascii_digit());
        match row.cell("layout") {
            Some(layout) => missions.extend(faults.keep(mission(&row, layout, rules, defaults))),
            None if TOTALS.contains(&row.first_text().trim_end_matches(':').to_lowercase().as_str()) => {}
            None if SETTINGS.iter().filter_map(|key| row.cell(key)).any(is_setting) => {
                faults.push(
                    row.place().fault("this row has no layout", "fill it in, or delete the row if it is no mission"),
                );
            }
            None => pass_over(format!("line {}", row.line()), "it has no layout"),
        }
    }
    faults.or(Some(missions))
}

fn parsed<T>(cell: &Cell, parse: impl Fn(&str) -> Result<T, Fault>) -> Result<T, Fault> {
    parse(&cell.text).map_err(|fault| fault.at(cell.place.clone()))
}

fn mission(row: &Row, layout: Cell, rules: &Rules, defaults: &Terms) -> Result<Mission, Faults> {
    let mut faults = Faults::default();
    let start = faults.keep(Position::parse_at(rules, &layout.text, &layout.place));
    let side = |text: &str| choose_from("player", text, &SIDES);
    let player = row.cell("player").and_then(|cell| faults.keep(parsed(&cell, side)));
    let opponent = row.cell("opponent").and_then(|cell| faults.keep(parsed(&cell, |name| bot_name(name, rules))));
    let move_limit = row.cell("move_limit").and_then(|cell| faults.keep(cell.count(1..=MOST_MOVES.into())));
    let target = faults.keep(target(row)).flatten();
    let goal = row.cell("goal");
    let side = player.or(defaults.player).unwrap_or(Side::White);
    let phrase = goal.as_ref().and_then(|cell| faults.keep(parsed(cell, |text| phrase::read(rules, text, side))));
    let threat = |text: &str| phrase::read(rules, text, !side)?.for_opponent();
    let opponent_goal = row.cell("opponent_goal").and_then(|cell| Some((faults.keep(parsed(&cell, threat))??, cell)));
    let lock =
        row.cell("lock").and_then(|cell| faults.keep(parsed(&cell, |text| defaults.lock.clone().with(rules, text))));
    let terms = Terms {
        lock: lock.unwrap_or_else(|| defaults.lock.clone()),
        player: player.or(defaults.player),
        opponent: opponent.unwrap_or_else(|| defaults.opponent.clone()),
        target: target.or(defaults.target),
    };
    let mut mission = Mission::on_line(row.line(), faults.or(start)?, layout.place, terms);
    mission.objective.move_limit = move_limit.map(|moves| moves as u16);
    ["id", "name"].into_iter().filter_map(|key| row.cell(key)).for_each(|cell| mission.set_title(&cell.text));
    if let Some((phrase, cell)) = phrase.zip(goal) {
        mission.set_goal(phrase).map_err(|fault| fault.at(cell.place))?;
    }
    if let Some((condition, cell)) = opponent_goal {
        mission.set_opponent_goal(condition).map_err(|fault| fault.at(cell.place))?;
    }
    Ok(mission)
}

/// The cells of the target's two ends, or the one cell that holds both.
fn target_cells(row: &Row) -> [Option<Cell>; 2] {
    [row.cell("target_low").or_else(|| row.cell("target")), row.cell("target_high")]
}

fn target(row: &Row) -> Result<Option<(f64, f64)>, Fault> {
    let wanted =
        "the lowest and highest clear rate, such as 40% to 70%, or one each in the columns target_low and target_high";
    let lone = |end: Cell| end.place.fault("this target has only one end", format!("give {wanted}"));
    match target_cells(row) {
        [None, None] => Ok(None),
        [None, Some(end)] => Err(lone(end)),
        [Some(end), None] if numbers::rate(&end.text).is_some() => Err(lone(end)),
        [Some(low), high] => low.rates(high.as_ref()).map(Some).ok_or_else(|| low.fault(wanted)),
    }
}

/// The file with some of its missions changed.
pub(super) fn edited(
    source: &Arc<Source>,
    rules: &Rules,
    defaults: &Terms,
    changed: &[&Mission],
) -> Result<String, Faults> {
    let sheet = sheet(source)?;
    let changed: HashMap<_, _> = changed.iter().map(|mission| (mission.line, mission)).collect();
    let cells = |row: &Row| {
        let Some(mission) = changed.get(&Some(row.line())) else { return Vec::new() };
        let text = |key| row.cell(key).map(|cell| cell.text).unwrap_or_default();
        let mut cells = vec![("layout", mission.start.in_the_style_of(rules, &text("layout")))];
        if let Some(moves) = mission.objective.move_limit {
            let goal = phrase::with_limit(&text("goal"), moves);
            let has_own_cell = goal.is_none() || row.cell("move_limit").is_some();
            cells.extend(goal.map(|goal| ("goal", goal)));
            cells.extend(has_own_cell.then(|| ("move_limit", moves.to_string())));
        }
        if let Some((low, high)) =
            mission.target.filter(|&new| target(row).ok().flatten().or(defaults.target) != Some(new))
        {
            let (low, high) = (sheet.percent(low), sheet.percent(high));
            match sheet.has("target_low") || row.cell("target_high").is_some() {
                true => cells.extend([
                    (if sheet.has("target_low") { "target_low" } else { "target" }, low),
                    ("target_high", high),
                ]),
                false => cells.push(("target", format!("{low} to {high}"))),
            }
        }
        cells.retain(|(key, new)| *new != text(key));
        cells
    };
    Ok(sheet.edited(cells)?)
}

/// The file with another bot in place of each opponent that it names.
pub(super) fn with_opponent(source: &Arc<Source>, opponent: &str) -> Result<String, Faults> {
    let names_one = |row: &Row| row.cell("layout").and(row.cell("opponent")).is_some();
    Ok(sheet(source)?.edited(|row| Vec::from_iter(names_one(row).then(|| ("opponent", opponent.to_owned()))))?)
}

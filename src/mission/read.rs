//! From the text of a mission file to missions.

use super::{MOST_MOVES, Mission};
use crate::board::{Bitboard, Side, Square};
use crate::game::{Goal, Objective, Position};
use crate::input::{Entries, Fault, Faults, Fields, Place, Source, choose_from, parse_toml};
use crate::rules::Rules;
use serde_json::Value;
use std::sync::Arc;

/// Turns the name of a bot into its plain form, or says what is wrong with it.
pub(crate) type CheckBot<'a> = &'a dyn Fn(&str, &Rules) -> Result<String, Fault>;

impl Mission {
    /// A mission of which only the layout is given.
    pub(crate) fn plain(id: String, start: Position, place: Place) -> Self {
        let objective = Objective { player: Side::White, goal: Goal::Defeat, move_limit: None };
        Self { title: id.clone(), id, start, objective, opponent: "good".to_owned(), target: None, place }
    }
}

/// One layout a line.
pub(super) fn list(source: &Arc<Source>, rules: &Rules, faults: &mut Faults) -> Vec<Mission> {
    let mut missions = Vec::new();
    let mut offset = 0;
    let ending = if source.text.contains('\n') { '\n' } else { '\r' };
    for (number, line) in (1..).zip(source.text.split_inclusive(ending)) {
        let written = line.split('#').next().unwrap_or_default();
        // Strings copied out of a program keep their quotes.
        let is_padding = |c: char| c.is_whitespace() || "\"',;".contains(c);
        let layout = written.trim_matches(is_padding);
        let start = offset + written.len() - written.trim_start_matches(is_padding).len();
        offset += line.len();
        if !layout.is_empty() {
            let place = source.at(start..start + layout.len());
            let position = faults.keep(Position::parse_at(rules, layout, &place));
            missions.extend(
                position.map(|position| Mission::plain(format!("{}:{number}", source.stem()), position, place)),
            );
        }
    }
    missions
}

/// One mission, or none if this is a rule file that lies among the missions.
pub(super) fn single(source: &Arc<Source>, rules: &Rules, check_bot: CheckBot) -> Result<Option<Mission>, Faults> {
    let entries = parse_toml(source)?;
    let mut fields = Fields::new(&entries, &[]);
    let has = |key| fields.keys().contains_key(key);
    if !has("layout") && (has("extends") || has("pieces")) {
        return Ok(None);
    }
    fields.require("layout", &source.at(0..0), "\"w,Kwe1,Rwa1,Cbd8\"");
    let layout = fields.text("layout");
    let start =
        layout.as_ref().and_then(|layout| fields.faults.keep(Position::parse_at(rules, &layout.value, &layout.place)));
    let title = fields.text("name").filter(|name| !name.value.trim().is_empty());
    let player = fields.choice("player", &[("white", Side::White), ("black", Side::Black)]).unwrap_or(Side::White);
    let opponent = fields.text("opponent").and_then(|name| fields.parsed(&name, |name| check_bot(name, rules)));
    let move_limit = fields.whole("move_limit", 1..=MOST_MOVES);
    let target = fields.typed("target", "the lowest and highest clear rate, from 0 to 1, such as [0.4, 0.7]", target);
    let goal = goal(&mut fields, &entries, rules);
    let objective = Objective { player, goal: goal.unwrap_or(Goal::Defeat), move_limit };
    if let Some(&place) = fields.keys().get("goal") {
        if goal == Some(Goal::Survive) {
            fields.require("move_limit", place, "20");
        }
        if start.is_some_and(|start| objective.is_met_in(&start)) {
            fields.faults.push(
                place.fault("the goal is met before the mission starts", "change the goal, the player or the layout"),
            );
        }
    }
    let mission = start.zip(layout).map(|(start, layout)| {
        let plain = Mission::plain(source.stem().to_owned(), start, layout.place);
        Mission {
            title: title.map_or(plain.title, |title| title.value),
            opponent: opponent.unwrap_or(plain.opponent),
            target: target.map(|target| target.value),
            objective,
            ..plain
        }
    });
    fields.finish().or(mission).map(Some)
}

fn target(value: &Value) -> Option<(f64, f64)> {
    let [low, high] = value.as_array()?.as_slice() else { return None };
    Some((low.as_f64()?, high.as_f64()?)).filter(|&(low, high)| 0.0 <= low && low < high && high <= 1.0)
}

fn goal(fields: &mut Fields, entries: &Entries, rules: &Rules) -> Option<Goal> {
    let remedy = "write \"defeat\", \"survive\", { capture = \"cube\" } or { reach = [\"h8\"], piece = \"king\" }";
    let place = *fields.keys().get("goal")?;
    if let Some(entry) = fields.entry("goal") {
        let named = choose_from(
            "goal",
            entry.value.as_str().unwrap_or_default(),
            &[("defeat", Goal::Defeat), ("survive", Goal::Survive)],
        );
        return fields.faults.keep(named.map_err(|_| entry.place.fault("this is not a goal", remedy)));
    }
    let mut table = Fields::new(entries, &["goal"]);
    let mut kind = |key| table.text(key).map(|name| table.parsed(&name, |name| rules.kind_named(name)));
    let (capture, piece) = (kind("capture"), kind("piece"));
    let on_board = |name: &str| {
        let square = Square::parse(name).filter(|&square| rules.size.contains(square));
        square.ok_or_else(|| {
            Fault::new(
                format!("`{name}` is not a square of the board"),
                format!("use a square from a1 to {}", rules.size.corner()),
            )
        })
    };
    let names = table.names("reach");
    let squares: Bitboard = names.iter().filter_map(|name| table.parsed(name, on_board)).collect();
    let goal = match (capture, piece, names.is_empty()) {
        (Some(kind), None, true) => kind.map(Goal::Capture),
        (None, piece, false) => Some(Goal::Reach(squares, piece.flatten())),
        _ => {
            table.faults.push(place.fault("a goal is one of `capture` and `reach`", remedy));
            None
        }
    };
    fields.faults.push(table.finish());
    goal
}

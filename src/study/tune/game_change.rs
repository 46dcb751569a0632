//! Small changes to the numbers of `[game]`: the length of a turn, and what a way to win asks for.

use crate::board::Side;
use crate::mission::{EditKind, condition_text};
use crate::rules::{Patch, Rules, Turn, toml_value};
use serde_json::Value;

/// In place of a turn in which every piece moves.
const FEW_MOVES: [u8; 3] = [2, 3, 4];
const STEPS: [i64; 4] = [-2, -1, 1, 2];

#[derive(Clone, Debug)]
pub(super) struct GameChange {
    pub kind: EditKind,
    /// The dotted key that it sets.
    pub key: String,
    pub patch: Patch,
    pub text: String,
}

/// Only numbers that the rules use are varied: a game of single moves gets no longer turns. Some may not be valid.
pub(super) fn possible(rules: &Rules) -> Vec<GameChange> {
    let has_long_turns = rules.settings.sides.iter().any(|side| side.turn != Turn::Moves(1));
    let turns = Side::BOTH.into_iter().filter(|_| has_long_turns).flat_map(|side| turns(rules, side));
    turns
        .chain(["game.wins", "game.white.wins", "game.black.wins"].into_iter().flat_map(|key| wins(rules, key)))
        .collect()
}

fn turns(rules: &Rules, side: Side) -> Vec<GameChange> {
    let (old, lengths) = match rules.settings.of(side).turn {
        Turn::Each => ("one for each piece".to_owned(), FEW_MOVES.to_vec()),
        Turn::Moves(moves) => (moves.to_string(), vec![moves - 1, moves + 1]),
    };
    let change = |moves: u8| {
        let (key, text) =
            (format!("game.{side}.turn"), format!("change the moves in {side}'s turn from {old} to {moves}"));
        Some(GameChange { kind: EditKind::Turn, patch: Patch::setting(&format!("{key}={moves}")).ok()?, key, text })
    };
    lengths.into_iter().filter_map(change).collect()
}

/// The tables under a key, which may be a list of them or one alone.
fn conditions(rules: &Rules, key: &str) -> Vec<Value> {
    let (path, mut lone) = (Vec::from_iter(key.split('.').map(str::to_owned)), Value::Null);
    for (inner, value) in rules.patch().values().filter(|(inner, _)| inner.starts_with(&path)) {
        *inner[path.len()..].iter().fold(&mut lone, |table, key| &mut table[key]) = value.clone();
    }
    match lone {
        Value::Array(tables) => tables,
        lone => vec![lone],
    }
}

fn wins(rules: &Rules, key: &str) -> Vec<GameChange> {
    let (tables, mut changes) = (conditions(rules, key), Vec::new());
    for (index, table) in tables.iter().enumerate() {
        // In a valid table the one number is its `count`, `left` or `checks`.
        let mut numbers = table.as_object().into_iter().flatten().filter_map(|(name, it)| Some((name, it.as_i64()?)));
        let Some((name, old)) = numbers.next() else { continue };
        changes.extend(STEPS.into_iter().filter_map(|step| {
            let mut tables = tables.clone();
            tables[index][name] = (old + step).into();
            let patch = Patch::setting(&format!("{key}={}", toml_value(&tables.into()))).ok()?;
            let text = win_text(rules, &rules.with(patch.clone()).ok()?)?;
            Some(GameChange { kind: EditKind::Wins, key: key.to_owned(), patch, text })
        }));
    }
    changes
}

/// Nothing, if no side's ways to win differ.
fn win_text(old: &Rules, new: &Rules) -> Option<String> {
    let difference = |side: Side| {
        let mut pairs = old.settings.of(side).wins.iter().zip(&new.settings.of(side).wins);
        let (&before, &after) = pairs.find(|(before, after)| before != after && before.check(true).is_ok())?;
        Some(format!("from \"{}\" to \"{}\"", condition_text(old, before), condition_text(new, after)))
    };
    match Side::BOTH.map(difference) {
        [Some(white), Some(_)] => Some(format!("change white's way to win {white}, and black's to match")),
        [Some(white), None] => Some(format!("change white's way to win {white}")),
        [None, black] => black.map(|black| format!("change black's way to win {black}")),
    }
}

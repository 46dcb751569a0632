//! TOML files with one mission each.

use super::phrase::{self, Phrase};
use super::{MOST_MOVES, Mission, Terms, WaveSeries, pool, waves};
use crate::board::Side;
use crate::game::{Goal, Position, Wave};
use crate::input::{Draft, Fault, Faults, Fields, Located, Source, parse_toml};
use crate::rules::{CONDITION_EXAMPLES, Rules};
use std::sync::Arc;

const EXAMPLE_LAYOUT: &str = "\"w,Kwe1,Rwa1,Cbd8\"";
/// No rule file has these.
const MISSION_KEYS: [&str; 8] =
    ["goal", "opponent_goal", "move_limit", "opponent", "player", "target", "waves", "random"];

/// One mission, or none if this is a rule file that lies among the missions.
/// A report that `is_recorded` may hold any file without a `layout` that was once taken for rules.
pub(super) fn read(
    source: &Arc<Source>,
    rules: &Rules,
    defaults: &Terms,
    is_recorded: bool,
) -> Result<Option<Mission>, Faults> {
    let entries = parse_toml(source)?;
    let mut fields = Fields::new(&entries, &[]);
    let keys = fields.keys();
    let has_any = |wanted: &[&str]| wanted.iter().any(|key| keys.contains_key(key));
    if !has_any(&["layout"]) && has_any(&["extends", "pieces", "board", "game"]) {
        let lists_pieces =
            fields.entry("pieces").is_some_and(|entry| entry.value.is_string() || entry.value.is_array());
        let is_mission = lists_pieces || has_any(&MISSION_KEYS);
        let misnamed = ["pieces", "board"].into_iter().find(|key| {
            fields.entry(key).is_some_and(|entry| entry.value.is_string()) || is_mission && keys.contains_key(key)
        });
        match misnamed {
            _ if is_recorded => return Ok(None),
            Some(key) => Err(keys[key].fault(
                format!("`{key}` is a table of a rule file, and this looks like a mission"),
                format!("did you mean `layout`? A mission places its pieces with layout = {EXAMPLE_LAYOUT}"),
            ))?,
            None if is_mission => {}
            None => return Ok(None),
        }
    }
    fields.require("layout", &source.at(0..0), EXAMPLE_LAYOUT);
    let mission = mission(&mut fields, source, rules, defaults);
    fields.finish().or(mission).map(Some)
}

fn mission(fields: &mut Fields, source: &Source, rules: &Rules, defaults: &Terms) -> Option<Mission> {
    let text = fields.text("layout");
    let layout =
        text.as_ref().and_then(|text| fields.faults.keep(Position::parse_unchecked(rules, &text.value, &text.place)));
    let title = fields.text("name").filter(|name| !name.value.trim().is_empty());
    let terms = defaults.overridden(fields, Some(rules));
    let (player, move_limit) = (terms.player.unwrap_or(Side::White), fields.whole("move_limit", 1..=MOST_MOVES));
    let (own_goal, opponent_goal) =
        (goal(fields, "goal", rules, player), goal(fields, "opponent_goal", rules, !player));
    let worded_limit = own_goal.as_ref().and_then(|goal| goal.value.move_limit);
    let waves = waves::read(fields, rules, layout.as_ref(), move_limit.or(worded_limit));
    let (pools, waves, text) = (pool::read(fields, rules)?, waves?, text?);

    let layout = waves::scheduled(rules, layout?, player, &waves);
    let bare = Mission::to_defeat(source.stem().to_owned(), layout, text.place.clone(), terms);
    let mut mission = Mission { waves, pools, ..bare };
    mission.title = title.map_or(mission.title, |title| title.value);
    // A faulty limit has its own fault, and is not missing too.
    let is_faulty = fields.entry("move_limit").is_some_and(|entry| entry.value != false && entry.value != "");
    mission.objective.move_limit = move_limit.or(is_faulty.then_some(1));
    if !mission.is_random() {
        fields.faults.keep(layout.check_playable(rules).map_err(|fault| fault.at(text.place)))?;
    }
    if let Some(Located { value, place }) = own_goal {
        fields.faults.keep(mission.set_goal(value).map_err(|fault| fault.at(place)))?;
    }
    if let Some(Located { value, place }) = opponent_goal {
        let set = value.for_opponent().and_then(|goal| goal.map_or(Ok(()), |goal| mission.set_opponent_goal(goal)));
        fields.faults.keep(set.map_err(|fault| fault.at(place)))?;
    }
    if mission.is_random() { fields.faults.keep(mission.with_layout(rules, layout)) } else { Some(mission) }
}

/// One side's goal, in words or as a table, at the place of its key.
fn goal(fields: &mut Fields, key: &str, rules: &Rules, side: Side) -> Option<Located<Phrase>> {
    let (entry, place) = (fields.entry(key), *fields.keys().get(key)?);
    let value = match entry {
        Some(entry) => {
            let words = if key == "goal" { "\"defeat\", \"survive\", " } else { "" };
            let not_a_goal = || Fault::new("this is not a goal", format!("write {words}{CONDITION_EXAMPLES}"));
            let phrase = entry.value.as_str().ok_or_else(not_a_goal).and_then(|text| phrase::read(rules, text, side));
            fields.faults.keep(phrase.map_err(|fault| fault.at(entry.place.clone())))?
        }
        None => {
            let condition = fields.within(key, |table| rules.condition(table, place, side))?;
            Phrase { goal: Goal::meeting(condition), move_limit: None }
        }
    };
    Some(Located { value, place: place.clone() })
}

/// The file of a mission that has changed.
pub(super) fn edited(
    source: &Arc<Source>,
    rules: &Rules,
    defaults: &Terms,
    mission: &Mission,
) -> Result<String, Fault> {
    let mut draft = Draft::new(source)?;
    let layout = mission.layout().in_the_style_of(rules, draft.text("layout").unwrap_or_default());
    draft.set(&["layout"], layout.into());
    if let Some(moves) = mission.objective.move_limit {
        let goal = draft.text("goal").and_then(|text| phrase::with_limit(text, moves));
        if goal.is_none() || draft.has("move_limit") {
            draft.set(&["move_limit"], i64::from(moves).into());
        }
        goal.into_iter().for_each(|goal| draft.set(&["goal"], goal.into()));
    }
    let entries = parse_toml(source)?;
    let mut fields = Fields::new(&entries, &[]);
    edit_tables(&mut draft, &mut fields, rules, mission);
    let written = defaults.target_in(&mut fields);
    if let Some((low, high)) = mission.target.filter(|&new| written != Some(new)) {
        draft.set(&["target"], [low, high].into_iter().collect());
    }
    Ok(draft.to_string())
}

/// Sets those keys of `[[waves]]` and `[[random]]` in which a mission differs from the `written` one.
fn edit_tables(draft: &mut Draft, written: &mut Fields, rules: &Rules, mission: &Mission) {
    let old_waves = waves::read(written, rules, None, None).unwrap_or_default();
    for (index, (old, new)) in old_waves.iter().zip(&mission.waves).enumerate() {
        let numbers =
            |wave: &WaveSeries| [("after", Some(wave.after)), ("every", wave.every), ("times", Some(wave.times))];
        for (_, (key, number)) in numbers(old).into_iter().zip(numbers(new)).filter(|(old, new)| old != new) {
            number.into_iter().for_each(|number| draft.set_in("waves", index, key, i64::from(number).into()));
        }
        if old.pieces != new.pieces {
            draft.set_in("waves", index, "pieces", Wave::spell(rules, &new.pieces).into());
        }
    }
    let old_pools = pool::read(written, rules).unwrap_or_default();
    for (index, (_, new)) in old_pools.iter().zip(&mission.pools).enumerate().filter(|(_, (a, b))| a.quota != b.quota) {
        let (key, number) = new.quota.setting();
        draft.set_in("random", index, key, if number.fract() == 0.0 { (number as i64).into() } else { number.into() });
    }
}

/// The file with another bot in place of the opponent that it names, if it names one.
pub(super) fn with_opponent(source: &Arc<Source>, opponent: &str) -> Result<String, Fault> {
    let mut draft = Draft::new(source)?;
    if !draft.has("opponent") {
        return Ok(source.text.clone());
    }
    draft.set(&["opponent"], opponent.into());
    Ok(draft.to_string())
}

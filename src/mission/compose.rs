//! Missions that come from no file, and the files of a new campaign.

use super::{CAMPAIGN_FILE, Campaign, Files, Mission, Terms, Texts};
use crate::game::{Goal, Objective};
use crate::input::{Faults, Source, printable};
use crate::rules::{Condition, Kinds};
use crate::{Player, Position, Rules};
use std::sync::Arc;
use toml_edit::{InlineTable, Value};

/// A condition as a mission file gives it.
fn condition_value(rules: &Rules, condition: Condition) -> Value {
    let names = |kinds: Kinds| match kinds.only() {
        _ if kinds == Kinds::ALL => "*".into(),
        Some(kind) => rules.piece(kind).name().into(),
        None => Value::from_iter(kinds.iter().map(|kind| rules.piece(kind).name())),
    };
    let number = |number: u8, usual: u8| (number != usual).then(|| i64::from(number).into());
    let keys = match condition {
        Condition::Reach { zone, pieces, count } => vec![
            ("reach", Some(zone.iter().map(|square| square.to_string()).collect())),
            ("piece", (pieces != Kinds::ALL).then(|| names(pieces))),
            ("count", number(count, 1)),
        ],
        Condition::Capture { kinds, left } => vec![("capture", Some(names(kinds))), ("left", number(left, 0))],
        Condition::Checks { count } => vec![("checks", number(count, 0))],
    };
    InlineTable::from_iter(keys.into_iter().filter_map(|(key, value): (_, Option<Value>)| Some((key, value?)))).into()
}

fn lines<'k>(keys: impl IntoIterator<Item = (&'k str, Option<Value>)>) -> String {
    keys.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))).collect()
}

impl Mission {
    pub(crate) fn composed(start: Position, objective: Objective, opponent: &Player) -> Self {
        let terms = Terms { player: Some(objective.player), opponent: opponent.name().to_owned(), ..Terms::default() };
        let mission = Self::to_defeat("new mission".to_owned(), start, Source::new("new mission", "").whole(), terms);
        Self { objective, outside_opponent: opponent.is_outside().then(|| Arc::new(opponent.clone())), ..mission }
    }

    /// The file of a composed mission. It holds all its terms, so that it can be moved to another campaign.
    fn text(&self, rules: &Rules) -> String {
        let Objective { player, goal, move_limit, opponent_goal } = self.objective;
        let word = if goal == Goal::Survive { "survive" } else { "defeat" };
        lines([
            ("name", Some(self.title.as_str().into())),
            ("layout", Some(self.start.text(rules).into())),
            ("player", Some(player.to_string().into())),
            // No file can name an outside bot.
            ("opponent", self.outside_opponent.is_none().then(|| self.opponent.as_str().into())),
            ("goal", Some(goal.condition().map_or(word.into(), |condition| condition_value(rules, condition)))),
            ("opponent_goal", opponent_goal.map(|condition| condition_value(rules, condition))),
            ("move_limit", move_limit.map(|moves| i64::from(moves).into())),
            ("target", self.target.map(|(low, high)| [low, high].into_iter().collect())),
        ])
    }
}

impl Campaign {
    /// Other missions under the same rules.
    pub(crate) fn with_missions(&self, missions: Vec<Mission>) -> Result<Self, Faults> {
        Ok(Self {
            name: self.name.clone(),
            rules: Rules::compile(self.rules.patch().clone())?,
            missions,
            reference: self.reference.clone(),
            accepted: self.accepted.clone(),
            unused: Vec::new(),
            defaults: Terms::default(),
            sole_opponent: None,
            is_two_player: false,
            files: Files::default(),
        })
    }

    /// The files of a campaign of composed missions, each with a remark or none. `named` is the value of `--rules`.
    pub(crate) fn texts_of<'m>(
        &self,
        missions: impl IntoIterator<Item = (&'m Mission, Option<String>)>,
        reference: &str,
        named: Option<&str>,
    ) -> Result<Texts, Faults> {
        let accepted = self.accepted.iter().map(|&kind| self.rules.piece(kind).name());
        let header = lines([
            ("name", Some(self.name.as_str().into())),
            ("reference", Some(reference.into())),
            ("accepted", Some(accepted.collect())),
        ]);
        let name = self.files.named(CAMPAIGN_FILE).map_or(CAMPAIGN_FILE, |header| header.file_name());
        let mut texts = Texts::from([(name.to_owned(), header)]);
        for (mission, remark) in missions {
            let remark = remark.map(|remark| format!("# {}\n", printable(&remark))).unwrap_or_default();
            texts.insert(format!("{}.toml", mission.id), remark + &mission.text(&self.rules));
        }
        self.add_rules(&mut texts, &self.rules, named, true)?;
        Ok(texts)
    }
}

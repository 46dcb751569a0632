//! Reading `NAME[:KEY=VALUE…]`.

use super::engine::{EngineBot, EnginePool};
use super::good_settings::GoodSettings;
use super::human::{HumanSettings, SKILLS};
use super::learn::Course;
use super::player::{Brain, Factory};
use super::search::{DEEPEST, Feature};
use super::timeouts::Timeouts;
use super::{Engine, Player, SearchSettings, Values};
use crate::game::Position;
use crate::input::{Fault, choose_from, one_of};
use crate::rules::{Kind, Rules};
use std::{fmt::Display, ops::RangeInclusive, str::FromStr, sync::Arc, time::Duration};

pub(crate) const NAMES: [&str; 12] =
    ["random", "easy", "good", "novice", "casual", "skilled", "human", "hard", "expert", "learner", "search", "mcts"];
const PEOPLE: [(&str, u16); 4] =
    [("novice", 700), ("casual", Player::CASUAL_SKILL), ("skilled", 1900), ("human", Player::CASUAL_SKILL)];
/// With one of these, `novice`, `casual` and `skilled` are searches that overlook captures.
const SEARCH_KEYS: [&str; 6] = ["nodes", "depth", "blunder", "blind", "noise", "without"];
const HARD_NODES: u64 = 1500;
pub(crate) const PRACTICE: RangeInclusive<u64> = 24..=100_000;
const MOST_NODES: u64 = 10_000_000_000;

fn preset(name: &str) -> Option<SearchSettings> {
    let plain = SearchSettings::PLAIN;
    let person = |depth, nodes, blunder, blind, noise| SearchSettings {
        depth: Some(depth),
        nodes: Some(nodes),
        blunder,
        blind,
        noise,
        ..SearchSettings::PLAIN
    };
    Some(match name {
        "novice" => person(1, 200, 0.12, 0.4, 60),
        "casual" => person(2, 400, 0.04, 0.2, 30),
        "skilled" => person(4, 800, 0.01, 0.05, 12),
        "hard" => SearchSettings { nodes: Some(HARD_NODES), ..plain },
        "expert" => SearchSettings { nodes: Some(30_000), ..plain },
        "search" | "learner" => plain,
        _ => return None,
    })
}

type Options<'a> = [(&'a str, &'a str)];

impl Player {
    /// Reads the name of a built-in bot, with its options.
    ///
    /// ```
    /// use evenmatch::{Player, Rules};
    /// let player = Player::parse("Search:nodes=5000:blunder=0.05", &Rules::load("chess")?)?;
    /// assert_eq!(player.name(), "search:nodes=5000:blunder=0.05");
    /// # Ok::<(), evenmatch::Error>(())
    /// ```
    pub fn parse(text: &str, rules: &Rules) -> Result<Self, Fault> {
        Self::parse_among(text, rules, &[])
    }

    /// Reads the name of a built-in bot or of one of these engines, with its options.
    pub fn parse_among(text: &str, rules: &Rules, engines: &[Engine]) -> Result<Self, Fault> {
        let mut parts = text.split(':').map(str::trim);
        let name = parts.next().unwrap_or_default().to_lowercase();
        if let Some(engine) = engines.iter().find(|engine| engine.name == name) {
            return outside(engine, text);
        }
        let mut options = Vec::new();
        for part in parts {
            options.push(key_and_value(part, text)?);
        }
        let is_search = |(key, _): &(&str, &str)| SEARCH_KEYS.contains(&key.to_lowercase().as_str());
        let person = PEOPLE.iter().find(|person| person.0 == name);
        let person = person.filter(|_| name == "human" || !options.iter().any(is_search));
        let brain = match (name.as_str(), preset(&name)) {
            _ if let Some(&(_, skill)) = person => Brain::Human(human(skill, &options, rules)?),
            ("learner", Some(settings)) => Brain::Search(learner(settings, &options, rules)?),
            (_, Some(settings)) => Brain::Search(search(settings, &options, &[], rules)?),
            ("mcts", ..) => options.iter().try_fold(Brain::Mcts { playouts: 1000 }, |_, &(key, value)| {
                choose_from("option", key, &[("playouts", ())])?;
                number(key, value, 1..=10_000_000).map(|playouts| Brain::Mcts { playouts })
            })?,
            ("random" | "easy", ..) if !options.is_empty() => {
                return Err(Fault::new(
                    format!("the bot `{name}` takes no options"),
                    "leave them out, or use `good` or `search`",
                ));
            }
            ("random", ..) => Brain::Random,
            ("easy", ..) => Brain::Easy,
            ("good", ..) => good(&options, rules)?,
            _ => {
                let known = NAMES.into_iter().chain(engines.iter().map(|engine| engine.name.as_str()));
                return Err(Fault::new(format!("unknown bot `{name}`"), one_of(&name, known)));
            }
        };
        Ok(Self { name: full_name(name, &options).to_lowercase(), brain, moves_in_a_turn: rules.settings.usual_turn() })
    }
}

fn key_and_value<'a>(option: &'a str, bot: &str) -> Result<(&'a str, &'a str), Fault> {
    option.split_once('=').map(|(key, value)| (key.trim(), value.trim())).ok_or_else(|| {
        Fault::new(
            format!("the option `{option}` of the bot `{bot}` has no value"),
            "write NAME:KEY=VALUE, such as search:nodes=5000",
        )
    })
}

fn full_name(name: String, options: &Options) -> String {
    options.iter().fold(name, |name, (key, value)| format!("{name}:{key}={value}"))
}

fn number<T: FromStr + PartialOrd + Display>(key: &str, value: &str, range: RangeInclusive<T>) -> Result<T, Fault> {
    let fault = || {
        Fault::new(
            format!("a bot's `{key}` cannot be `{value}`"),
            format!("give a number from {} to {}", range.start(), range.end()),
        )
    };
    value.replace('_', "").parse().ok().filter(|number| range.contains(number)).ok_or_else(fault)
}

/// Reads `value.PIECE`, the option that is left when a bot's `known` others are ruled out.
fn piece_value(bot: &str, (key, value): (&str, &str), known: &[&str], rules: &Rules) -> Result<(Kind, f64), Fault> {
    let lower = key.to_lowercase();
    let unknown = || Fault::new(format!("unknown option `{key}` for {bot}"), one_of(&lower, known.iter().copied()));
    let piece = lower.strip_prefix("value.").ok_or_else(unknown)?;
    Ok((rules.kind_named(piece)?, number(key, value, 0.001..=1e9)?))
}

fn good(options: &Options, rules: &Rules) -> Result<Brain, Fault> {
    let mut settings = GoodSettings::default();
    for &(key, value) in options {
        match key.to_lowercase().as_str() {
            "blunder" => settings.blunder = number(key, value, 0.0..=1.0)?,
            _ => settings.values.extend([piece_value("`good`", (key, value), &["blunder", "value.PIECE"], rules)?]),
        }
    }
    Ok(Brain::Good(settings))
}

/// Reads `values` and `value.PIECE`, the options that are left when a bot's `own` keys are ruled out.
fn values(bot: &str, options: &Options, own: &[&str], rules: &Rules) -> Result<Option<Values>, Fault> {
    let (mut source, mut repriced) = (None, Vec::new());
    for &(key, value) in options {
        if key.eq_ignore_ascii_case("values") {
            let sources = [("listed", None), ("rules", Some(Values::estimated(rules)))];
            source = choose_from("source of values", value, &sources)?;
        } else {
            repriced.push(piece_value(bot, (key, value), &[own, &["values", "value.PIECE"]].concat(), rules)?);
        }
    }
    let value = |kind| {
        repriced.iter().rfind(|(other, _)| *other == kind).map_or(rules.piece(kind).value(), |&(_, value)| value)
    };
    Ok(if repriced.is_empty() { source } else { Some(Values::scaled(rules, value)) })
}

fn human(usual: u16, options: &Options, rules: &Rules) -> Result<HumanSettings, Fault> {
    let (skills, others): (Vec<_>, Vec<_>) = options.iter().partition(|(key, _)| key.eq_ignore_ascii_case("skill"));
    let skill = skills.into_iter().try_fold(usual, |_, (key, value)| number(key, value, SKILLS))?;
    Ok(HumanSettings { skill, values: values("a `human`", &others, &["skill"], rules)? })
}

/// A bot may have `more` options, which are read elsewhere.
fn search(
    mut settings: SearchSettings,
    options: &Options,
    more: &[&str],
    rules: &Rules,
) -> Result<SearchSettings, Fault> {
    let mut of_values = Vec::new();
    for &(key, value) in options {
        match key.to_lowercase().as_str() {
            "nodes" => settings.nodes = Some(number(key, value, 1..=MOST_NODES)?),
            "depth" => settings.depth = Some(number(key, value, 1..=DEEPEST)?),
            "blunder" => settings.blunder = number(key, value, 0.0..=1.0)?,
            "blind" => settings.blind = number(key, value, 0.0..=1.0)?,
            "noise" => settings.noise = number(key, value, 0..=2000)?,
            "without" => settings.without = Some(choose_from("search feature", value, &Feature::NAMES)?),
            _ => of_values.push((key, value)),
        }
    }
    settings.values = values("a search bot", &of_values, &[&SEARCH_KEYS, more].concat(), rules)?;
    if settings.depth.is_none() {
        settings.nodes.get_or_insert(HARD_NODES);
    }
    Ok(settings)
}

fn learner(settings: SearchSettings, options: &Options, rules: &Rules) -> Result<SearchSettings, Fault> {
    let (games, others): (Vec<_>, Vec<_>) = options.iter().partition(|(key, _)| key.eq_ignore_ascii_case("games"));
    let games = games.into_iter().try_fold(None, |_, (key, value)| number(key, value, PRACTICE).map(Some))?;
    let settings = search(settings, &others, &["games"], rules)?;
    let start = Position::start(rules).ok().map(|start| start.fen(rules));
    let course = Course { start, games, is_brief: false, values: settings.values.clone(), is_tested: true };
    Ok(SearchSettings { course: Some(course), ..settings })
}

/// Keys that are not limits are the engine's own UCI options.
fn outside(engine: &Engine, text: &str) -> Result<Player, Fault> {
    // A value may hold colons, as paths do, so only a colon with `KEY=` after it starts an option.
    let mut parts = Vec::<String>::new();
    for part in text.split(':').skip(1) {
        let has_key = part.split_once('=').is_some_and(|(key, _)| !key.contains(['/', '\\']));
        match parts.last_mut().filter(|_| !has_key) {
            Some(option) => option.extend([":", part]),
            None => parts.push(part.to_owned()),
        }
    }
    let options = parts.iter().map(|part| key_and_value(part, text)).collect::<Result<Vec<_>, _>>()?;
    let (mut limits, mut settings, mut timeout, mut thinking) = (String::new(), Vec::new(), None, 0);
    for &(key, value) in &options {
        match key.to_lowercase().as_str() {
            limit @ ("nodes" | "depth" | "movetime") => {
                let amount = number(key, value, 1..=MOST_NODES)?;
                limits += &format!(" {limit} {amount}");
                thinking = if limit == "movetime" { amount } else { thinking };
            }
            "timeout" => timeout = Some(Duration::from_secs_f64(number(key, value, 0.01..=3600.0)?)),
            _ => settings.push((key, value)),
        }
    }
    let limits = if limits.is_empty() { format!(" nodes {HARD_NODES}") } else { limits };
    let pool =
        Arc::new(EnginePool::new(engine, limits, &settings, Timeouts::new(timeout, Duration::from_millis(thinking)))?);
    let brain = Brain::Outside(Factory(Arc::new(move || Box::new(EngineBot::new(pool.clone())))));
    Ok(Player::new(full_name(engine.name.clone(), &options), brain))
}

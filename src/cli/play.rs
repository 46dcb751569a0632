//! Options that say who plays, how much, and on what.

use super::Exit;
use super::console::{Output, warn};
use super::input::{Loaded, Subject};
use super::machine::Machine;
use crate::bot::Engine;
use crate::input::{Fault, Faults, Source};
use crate::report::invocation::{given, is_engine_of};
use crate::report::{Invocation, Table, counted};
use crate::runner::Shard;
use crate::study::{Amount, Effort};
use crate::{Error, Player, Rules, Runner};

const MOST_GAMES: u64 = 10_000_000_000;
const MOST_BOTS: usize = 64;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Play")]
pub struct Play {
    /// Bots, each NAME[:KEY=VALUE…]: random, easy, good, novice, casual, skilled, human, hard, expert, learner, search, mcts
    #[arg(long, value_name = "A,B,…", value_delimiter = ',', action = clap::ArgAction::Set)]
    pub bots: Option<Vec<String>>,
    /// The bot that the player faces, in place of each mission's own
    #[arg(long, value_name = "BOT")]
    pub opponent: Option<String>,
    /// Name a UCI program of your own, for use in --bots and --opponent
    #[arg(long, value_name = "NAME=COMMAND")]
    pub engine: Vec<String>,
    /// Games for each row of battle and missions, and for each bot in pieces
    #[arg(long, value_name = "N", value_parser = games)]
    pub games: Option<u64>,
    /// Picks the bots and game counts that are not given
    #[arg(long, value_enum, default_value = "normal", ignore_case = true)]
    pub effort: Effort,
    /// The same inputs and seed give the same results
    #[arg(long, value_name = "N", default_value_t = Runner::DEFAULT_SEED)]
    pub seed: u64,
    #[command(flatten)]
    machine: Machine,
}

fn games(text: &str) -> Result<u64, String> {
    let games = text.replace('_', "").parse().ok().filter(|games| (1..=MOST_GAMES).contains(games));
    games.ok_or(format!("give a whole number from 1 to {MOST_GAMES}"))
}

impl Play {
    /// A bot named by an option. It may be one of the engines.
    pub fn player(&self, option: &str, name: &str, rules: &Rules) -> Result<Player, Fault> {
        let engines = self.engine.iter().map(|text| Engine::parse(text)).collect::<Result<Vec<_>, _>>()?;
        Player::parse_among(name, rules, &engines).map_err(|fault| fault.at(Source::new(option, name).whole()))
    }

    /// `--opponent`, or else that of the report whose `run.json` is played.
    fn opponent_for<'a>(&'a self, subject: &'a Subject) -> Option<&'a str> {
        self.opponent.as_deref().or_else(|| subject.record().ok()??.options.opponent.as_deref())
    }

    /// Gives the missions their real opponent, before any study sees them.
    pub fn with_opponent(&self, subject: &Subject, mut loaded: Loaded) -> Result<Loaded, Error> {
        if let Some(name) = self.opponent_for(subject) {
            let is_recorded = subject.record()?.is_some_and(|record| record.options.opponent.as_deref() == Some(name));
            let lacks_engine = is_recorded && self.engine.is_empty();
            let opponent = match self.player("--opponent", name, &loaded.campaign.rules) {
                Err(_) if lacks_engine && subject.rules.rules.is_none() => Err(Fault::new(
                    format!("that report's opponent, `{name}`, is no built-in bot, and a file cannot start a program"),
                    "give its --engine NAME=COMMAND again, or another --opponent",
                )),
                other => other,
            }?;
            loaded.heading += &format!(" The opponent is `{}`.", opponent.name());
            loaded.campaign.set_opponent(opponent);
        }
        Ok(loaded)
    }

    /// The bots of `--bots`, or else these and each engine but the opponent. A repeated one counts once.
    pub fn players(&self, rules: &Rules, default: &[&str]) -> Result<Vec<Player>, Error> {
        let engines = self.engine.iter().filter_map(|text| text.split('=').next());
        let engines = engines.filter(|engine| !self.opponent.as_deref().is_some_and(|bot| is_engine_of(engine, bot)));
        let names: Vec<_> = match &self.bots {
            Some(names) => names.iter().map(String::as_str).filter(|name| !name.trim().is_empty()).collect(),
            None => default.iter().copied().chain(engines).collect(),
        };
        if !(1..=MOST_BOTS).contains(&names.len()) {
            return Err(Error::input(
                format!("--bots names {} bots", names.len()),
                format!("name from 1 to {MOST_BOTS}, such as good,hard"),
            ));
        }
        let (mut faults, mut players) = (Faults::default(), Vec::<Player>::new());
        for name in names {
            let player = faults.keep(self.player("--bots", name, rules));
            players.extend(player.filter(|new| players.iter().all(|old| old.name() != new.name())));
        }
        Ok(faults.or(Some(players))?)
    }

    /// For a command that has no use for several bots.
    pub fn sole_player(&self, command: &str, rules: &Rules, default: &str) -> Result<Player, Error> {
        match &self.players(rules, &[default])?[..] {
            [player] => Ok(player.clone()),
            _ => Err(Error::input(format!("`{command}` aims at one bot"), "name just one in --bots")),
        }
    }

    pub fn amount(&self) -> Amount {
        Amount { games: self.games, precision: None, effort: self.effort }
    }

    /// The effort's name, unless it is the usual one.
    pub fn named_effort(&self) -> Option<String> {
        (self.effort != Effort::default()).then(|| format!("{:?}", self.effort).to_lowercase())
    }

    /// What a suggested command needs, to play the same campaign as this run does.
    pub fn invocation(&self, subject: &Subject) -> Invocation {
        let amount = [
            ("--effort", self.named_effort()),
            ("--games", self.games.map(|games| games.to_string())),
            ("--seed", (self.seed != Runner::DEFAULT_SEED).then(|| self.seed.to_string())),
        ];
        let opponent = self.opponent_for(subject).map(str::to_owned);
        Invocation { engines: self.engine.clone(), opponent, amount: given(amount), ..subject.invocation() }
    }

    pub fn runner(&self) -> Result<Runner, Error> {
        self.machine.runner(self.seed)
    }
}

/// Says why a run has no whole result, if it has none: it was interrupted, or it is one shard.
pub fn unfinished(runner: &Runner) -> Option<Exit> {
    if runner.is_stopped() {
        let advice = if runner.store.is_some() { " Run the same command again to go on from here." } else { "" };
        warn(&format!("Interrupted: the results are partial, and no file was written.{advice}"));
        return Some(Exit::Interrupted);
    }
    let Shard { index, count } = runner.shard?;
    let played = counted(runner.games().0, "game");
    warn(&format!("Shard {index}/{count} played {played}. The same command without --shard assembles the result."));
    Some(Exit::Done)
}

/// Ends a command that played games. Partial results are shown, and never written.
pub fn conclude(
    runner: &Runner,
    output: &Output,
    tables: &[Table],
    text: impl FnOnce() -> String,
) -> Result<Exit, Error> {
    let output = Output { out: output.out.clone().filter(|_| !runner.is_stopped()), ..*output };
    if runner.shard.is_none() {
        output.finish(tables, text)?;
    }
    Ok(unfinished(runner).unwrap_or(Exit::Done))
}

/// The options of every command that measures a campaign.
#[derive(clap::Args)]
pub struct Study {
    #[command(flatten)]
    pub subject: Subject,
    #[command(flatten)]
    pub play: Play,
    /// Play until each interval is within this of its middle, such as 0.05. --games is then the most to play
    #[arg(long, value_name = "MARGIN", value_parser = margin, help_heading = "Play")]
    pub precision: Option<f64>,
    #[command(flatten)]
    pub output: Output,
}

fn margin(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|margin| (0.0001..=1.0).contains(margin))
        .ok_or("give a number from 0.0001 to 1, such as 0.05")
}

impl Study {
    pub fn amount(&self) -> Amount {
        Amount { precision: self.precision, ..self.play.amount() }
    }

    pub fn with_opponent(&self, loaded: Loaded) -> Result<Loaded, Error> {
        self.play.with_opponent(&self.subject, loaded)
    }

    pub fn invocation(&self) -> Invocation {
        self.play.invocation(&self.subject)
    }

    /// Checks that these tables can be written, and only then gets ready to play and says what is played.
    pub fn begin(&self, tables: &[&str], heading: &str) -> Result<Runner, Error> {
        self.output.check(tables)?;
        let runner = self.play.runner()?;
        self.output.note(heading).map(|()| runner)
    }
}

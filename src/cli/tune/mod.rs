mod ways;

use super::Exit;
use super::console::{Format, Output};
use super::input::{Loaded, Subject};
use super::pieces::Band;
use super::play::{Play, conclude};
use crate::input::{Source, numbers, one_of};
use crate::mission::{Destination, RULES_FILE};
use crate::report::invocation::given;
use crate::report::{Invocation, Table, listed, tune};
use crate::{Campaign, Error, Mission};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// The narrowest target that the most games of a confirmation can settle.
const NARROWEST: f64 = 0.02;
/// The name under which a copy records what `--by rules` changed.
const RULES_FIX: &str = "the rules";
/// The same for the start of a two-player game.
const START_FIX: &str = "the start";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum By {
    /// Edit each mission's layout and move limit
    #[value(alias = "layout", alias = "layouts")]
    Missions,
    /// Make one or two changes to the rules of pieces, for all missions at once
    Rules,
}

#[derive(clap::Args)]
#[command(after_help = "--bots names one bot: by default the reference player, or `hard` with --piece alone.
Rules with a `start` and no missions get the smallest change of that start which evens the sides for `hard`.

Examples:
  evenmatch tune --by rules
  evenmatch tune --out tuned
  evenmatch tune missions/05-the-cube.toml --bots good --target 0.4..0.6 --out tuned
  evenmatch tune --piece cube --out tuned
  evenmatch tune --rules my-game.toml --out tuned")]
pub struct Args {
    /// Write the whole campaign, tuned, to this folder. Only --by rules and two-player games can do without
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// What to change, to bring missions into their targets [default: missions]
    #[arg(long, value_enum, ignore_case = true)]
    by: Option<By>,
    /// The clear rate wanted, or White's score in a two-player game, such as 0.4..0.6 or 40%..60% [default: each mission's own]
    #[arg(long, value_name = "LOW..HIGH", value_parser = target)]
    target: Option<(f64, f64)>,
    /// Tune only these missions, and copy the others
    #[arg(long, value_name = "A,B,…", value_delimiter = ',')]
    mission: Vec<String>,
    /// The most edits to one mission [default: 8], or changes of rules [default: 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=32))]
    edits: Option<u8>,
    /// Make this piece fair, and leave the missions as they are. With --by rules, change only this piece
    #[arg(long, value_name = "NAME")]
    piece: Option<String>,
    #[command(flatten)]
    band: Band,
    /// How to print the main table
    #[arg(long, value_enum, default_value = "table", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    play: Play,
}

fn target(text: &str) -> Result<(f64, f64), String> {
    let rates = text.split_once("..").and_then(|(low, high)| numbers::rate(low).zip(numbers::rate(high)));
    rates.filter(|&(low, high)| 0.0 <= low && high - low > NARROWEST - 1e-9 && high <= 1.0).ok_or(format!(
        "give two clear rates from 0 to 1, the lower first and at least {NARROWEST} apart, such as 0.4..0.6"
    ))
}

pub fn run(args: Args) -> Result<Exit, Error> {
    let loaded = if args.wants_fairness() { args.subject.load_for_pieces()? } else { args.subject.load()? };
    let is_start = loaded.campaign.is_two_player() && !args.wants_fairness();
    args.check(is_start)?;
    let Loaded { mut campaign, heading } = args.play.with_opponent(&args.subject, loaded)?;
    let missions = chosen(&campaign, &args.mission)?;
    for &mission in missions.iter().filter(|_| args.is_by_rules() && args.target.is_some()) {
        campaign.missions[mission].target = args.target;
    }
    let default = if args.wants_fairness() || is_start { "hard" } else { &campaign.reference };
    let player = args.play.sole_player("tune", &campaign.rules, default)?;
    let kind = super::input::kinds(&campaign.rules, "--piece", args.piece.as_slice())?.pop();
    let redone = match kind {
        _ if is_start => vec![START_FIX.to_owned()],
        _ if args.is_by_rules() => vec![RULES_FIX.to_owned()],
        Some(kind) => vec![piece_fix(&campaign, kind)],
        None => missions.iter().map(|&mission| campaign.missions[mission].id.clone()).collect(),
    };
    let destination =
        args.out.as_deref().map(|out| args.destination(out, &campaign, &redone, (player.name(), default)));
    let destination = destination.transpose()?;
    let output = Output { format: args.format, out: None };
    let mut runner = args.play.runner()?;
    output.note(&heading)?;
    let (texts, fixes, tables, text) = match kind {
        _ if is_start => ways::start(&args, &campaign, player, &runner)?,
        _ if args.is_by_rules() => ways::rules(&args, &campaign, &missions, kind, &player, &runner)?,
        Some(kind) => ways::piece(&args, &campaign, kind, &player, &mut runner)?,
        None => ways::each_mission(&args, &campaign, &missions, player, &runner)?,
    };
    let out = args.out.as_deref().filter(|_| runner.is_whole());
    let rules = if texts.contains_key(RULES_FILE) { format!(", with its {RULES_FILE},") } else { String::new() };
    if let Some((destination, _)) = destination.zip(out) {
        destination.write(texts, tables.iter().map(Table::file).collect(), fixes)?;
    }
    let exit = conclude(&runner, &output, &tables, || text)?;
    if let Some(out) = out {
        let path = campaign.path_in(out);
        output.note(&format!("The campaign{rules} is in {}. The originals are as they were.", path.display()))?;
        if let Some(opponent) = &campaign.sole_opponent {
            let copy = Invocation {
                path: Some(path.display().to_string()),
                rules: Vec::new(),
                ..args.play.invocation(&args.subject)
            };
            output.note_with_command(&tune::opponent_note(opponent), opponent.is_outside().then(|| copy.missions()))?;
        }
    }
    Ok(exit)
}

fn chosen(campaign: &Campaign, ids: &[String]) -> Result<Vec<usize>, Error> {
    let is = |mission: &Mission, id: &str| mission.id.to_lowercase() == id.trim().to_lowercase();
    if let Some(id) = ids.iter().find(|id| !campaign.missions.iter().any(|mission| is(mission, id))) {
        let remedy = one_of(id, campaign.missions.iter().map(|mission| mission.id.as_str()));
        return Err(Source::new("--mission", id).whole().fault(format!("unknown mission `{id}`"), remedy).into());
    }
    let is_chosen = |&mission: &usize| ids.is_empty() || ids.iter().any(|id| is(&campaign.missions[mission], id));
    Ok((0..campaign.missions.len()).filter(is_chosen).collect())
}

fn piece_fix(campaign: &Campaign, kind: crate::rules::Kind) -> String {
    format!("the {}", campaign.rules.piece(kind).name())
}

impl Args {
    fn is_by_rules(&self) -> bool {
        self.by == Some(By::Rules)
    }

    fn wants_fairness(&self) -> bool {
        self.piece.is_some() && !self.is_by_rules()
    }

    fn check(&self, is_start: bool) -> Result<(), Error> {
        let aims_at_missions =
            self.by.is_some() || self.target.is_some() || self.edits.is_some() || !self.mission.is_empty();
        let (problem, remedy) = match () {
            _ if self.wants_fairness() && aims_at_missions => (
                "--piece alone makes a piece fair for its price, so it cannot be used with options about missions",
                "give --by rules, to bring missions into their targets by changing that piece",
            ),
            _ if is_start && (self.is_by_rules() || self.play.opponent.is_some()) => (
                "--by rules and --opponent are for missions, and these rules have none",
                "leave them out, to even the sides by changing the start",
            ),
            _ if self.out.is_none() && !self.is_by_rules() && !is_start => {
                ("`tune` writes a copy of the campaign, and --out is missing", "add --out DIR, such as --out tuned")
            }
            _ if self.is_by_rules() && self.edits > Some(2) => {
                ("--by rules makes at most two changes", "give --edits 1, or leave it out")
            }
            _ if self.is_by_rules() && self.band.band.is_some() => {
                ("--band is about prices, and --by rules aims at clear rates", "leave it out, or give --target")
            }
            _ => return Ok(()),
        };
        Err(Error::input(problem, remedy))
    }

    fn invocation(&self) -> Invocation {
        Invocation { band: self.band.band, ..self.play.invocation(&self.subject) }
    }

    fn target_text(&self) -> Option<String> {
        self.target.map(|(low, high)| format!("{low}..{high}"))
    }

    /// Refuses to replace a copy that holds a change which this run would not make again.
    fn destination(
        &self,
        out: &Path,
        campaign: &Campaign,
        redone: &[String],
        (bot, usual_bot): (&str, &str),
    ) -> Result<Destination, Error> {
        let destination = Destination::new(out, campaign, &["tune", "effects"].map(Table::file_name))?;
        let redone: HashSet<_> = redone.iter().collect();
        let lost: Vec<_> =
            destination.pending_fixes(campaign).into_iter().filter(|fix| !redone.contains(fix)).collect();
        if lost.is_empty() {
            return Ok(destination);
        }
        let mut invocation = self.invocation();
        let mut missions = self.mission.clone();
        if destination.has_files_of(campaign) {
            invocation.path = Some(campaign.path_in(out).display().to_string());
            invocation.rules.clear();
            if self.piece.is_none() && !self.is_by_rules() && missions.is_empty() && !campaign.is_two_player() {
                missions = campaign.missions.iter().map(|mission| mission.id.clone()).collect();
            }
        }
        let options = [
            ("--by", self.is_by_rules().then(|| "rules".to_owned())),
            ("--piece", self.piece.clone()),
            ("--mission", (!missions.is_empty()).then(|| missions.join(","))),
            ("--target", self.target_text()),
            ("--edits", self.edits.map(|edits| edits.to_string())),
        ];
        let command = invocation.tune(given(options), (bot, usual_bot), "tuned");
        let problem = format!("{} holds the fix of {}, which this run would drop", out.display(), listed(lost));
        Err(Error::input(problem, format!("to keep both, run: {command}")))
    }
}

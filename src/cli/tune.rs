use super::Exit;
use super::console::{Format, Output, warn};
use super::input::{Loaded, Subject};
use super::pieces::Band;
use super::play::{Play, conclude};
use crate::input::{Source, one_of};
use crate::mission::{Destination, RULES_FILE, Texts};
use crate::report::{Table, tune};
use crate::study::{self, Amount, TuneSettings, USUAL_TARGET};
use crate::{Campaign, Error, Mission, Player, Runner};
use std::path::PathBuf;

/// The narrowest target that the most games of a confirmation can settle.
const NARROWEST: f64 = 0.02;

#[derive(clap::Args)]
#[command(after_help = "--bots names one bot: by default the reference player, or `hard` with --piece.

Examples:
  evenmatch tune --out tuned
  evenmatch tune missions/05-the-cube.toml --bots good --target 0.4..0.6 --out tuned
  evenmatch tune --piece cube --out tuned")]
pub struct Args {
    /// Write the whole campaign, tuned, to this folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The clear rate wanted, such as 0.4..0.6 or 40%..60% [default: each mission's own]
    #[arg(long, value_name = "LOW..HIGH", value_parser = target)]
    target: Option<(f64, f64)>,
    /// Tune only these missions, and copy the others
    #[arg(long, value_name = "A,B,…", value_delimiter = ',')]
    mission: Vec<String>,
    /// The most edits to one mission
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u8).range(1..=32))]
    edits: u8,
    /// Make this piece fair, and leave the missions as they are
    #[arg(long, value_name = "NAME", conflicts_with_all = ["target", "mission", "edits"])]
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
    let rate = |text: &str| match text.trim().strip_suffix('%') {
        Some(percent) => percent.trim().parse().ok().map(|percent: f64| percent / 100.0),
        None => text.trim().parse().ok(),
    };
    let rates = text.split_once("..").and_then(|(low, high)| rate(low).zip(rate(high)));
    rates.filter(|&(low, high)| 0.0 <= low && high - low > NARROWEST - 1e-9 && high <= 1.0).ok_or(format!(
        "give two clear rates from 0 to 1, the lower first and at least {NARROWEST} apart, such as 0.4..0.6"
    ))
}

/// The tuned campaign's files, its tables, and the text for people.
type Tuned = (Texts, Vec<Table>, String);

pub fn run(args: Args) -> Result<Exit, Error> {
    let Loaded { campaign, heading } = args.subject.load()?;
    let default = args.piece.as_ref().map_or(campaign.reference.as_str(), |_| "hard");
    let player = match &args.play.players(&campaign.rules, &[default])?[..] {
        [player] => player.clone(),
        _ => return Err(Error::input("`tune` aims at one bot", "name just one in --bots")),
    };
    let named =
        |name: &String| campaign.rules.kind_named(name).map_err(|fault| fault.at(Source::new("--piece", name).whole()));
    let (kind, missions) = (args.piece.as_ref().map(named).transpose()?, chosen(&campaign, &args.mission)?);
    let (destination, output) =
        (Destination::new(&args.out, &campaign)?, Output { format: args.format, out: Some(args.out.clone()) });
    output.check(&["tune", "effects"])?;
    let mut runner = args.play.runner()?;
    output.note(&heading)?;
    let (texts, tables, text) = match kind {
        Some(kind) => piece(&args, &campaign, kind, &player, &mut runner)?,
        None => each_mission(&args, &campaign, &missions, player, &runner)?,
    };
    let is_whole = runner.is_whole();
    if is_whole {
        destination.write(&texts)?;
    }
    let exit = conclude(&runner, &output, &tables, || text)?;
    if is_whole {
        let rules = if texts.contains_key(RULES_FILE) { format!(", with its {RULES_FILE},") } else { String::new() };
        output.note(&format!("The campaign{rules} is in {}. The originals are as they were.", args.out.display()))?;
    }
    Ok(exit)
}

fn chosen<'c>(campaign: &'c Campaign, ids: &[String]) -> Result<Vec<&'c Mission>, Error> {
    let is = |mission: &Mission, id: &str| mission.id.to_lowercase() == id.trim().to_lowercase();
    if let Some(id) = ids.iter().find(|id| !campaign.missions.iter().any(|mission| is(mission, id))) {
        let remedy = one_of(id, campaign.missions.iter().map(|mission| mission.id.as_str()));
        return Err(Source::new("--mission", id).whole().fault(format!("unknown mission `{id}`"), remedy).into());
    }
    Ok(campaign.missions.iter().filter(|mission| ids.is_empty() || ids.iter().any(|id| is(mission, id))).collect())
}

impl Args {
    fn amount(&self) -> Amount {
        Amount { games: self.play.games, precision: None, effort: self.play.effort }
    }
}

fn each_mission(
    args: &Args,
    campaign: &Campaign,
    missions: &[&Mission],
    player: Player,
    runner: &Runner,
) -> Result<Tuned, Error> {
    let (rules, settings) = (&campaign.rules, TuneSettings::new(campaign, player, args.amount(), args.edits.into()));
    let mut tunings = Vec::new();
    for mission in missions.iter().take_while(|_| !runner.is_stopped()) {
        let target = args.target.or(mission.target).unwrap_or(USUAL_TARGET);
        tunings.push(study::tune_mission(rules, mission, target, &settings, runner)?);
    }
    // The mission at which a run was stopped has no whole result.
    tunings.truncate(tunings.len().saturating_sub(runner.is_stopped().into()));
    let changed: Vec<_> = tunings.iter().filter_map(|tuning| Some(&tuning.chosen()?.mission)).collect();
    let (mut texts, bot) = (campaign.texts_with(&changed)?, settings.player.name());
    campaign.add_rules(&mut texts, rules, args.subject.rules.rules.as_deref(), false)?;
    Ok((texts, vec![tune::missions::table(rules, bot, &tunings)], tune::missions::text(rules, bot, &tunings)))
}

fn piece(
    args: &Args,
    campaign: &Campaign,
    kind: crate::rules::Kind,
    player: &Player,
    runner: &mut Runner,
) -> Result<Tuned, Error> {
    warn(&format!("This takes up to eight experiments, each like `pieces --bots {}`.", player.name()));
    let mending = study::tune_piece(campaign, kind, player, args.band.settings(args.amount()), runner)?;
    let rules = campaign.rules.with(mending.chosen().unwrap_or(&mending.original).patch.clone())?;
    let (mut texts, bot) = (campaign.texts_with(&[])?, player.name());
    campaign.add_rules(&mut texts, &rules, args.subject.rules.rules.as_deref(), true)?;
    let tables = vec![tune::piece::table(&campaign.rules, bot, &mending), tune::piece::effects(campaign, &mending)];
    Ok((texts, tables, tune::piece::text(campaign, bot, &mending)))
}

use super::Exit;
use super::console::{Format, Output};
use super::input::{Loaded, Subject, kinds};
use super::play::{Play, conclude};
use crate::input::numbers;
use crate::mission::{Destination, Fixes};
use crate::report::invocation::command;
use crate::report::{Invocation, Table, generate, listed, tune};
use crate::study::{self, GenerateSettings, Generated, Task, Terrain};
use crate::{Campaign, Error};
use std::path::{Path, PathBuf};

/// The name under which a folder records its missions, so that `tune` does not replace them with another campaign's.
const MADE_HERE: &str = "the generated missions";

#[derive(clap::Args)]
#[command(after_help = "--bots names the one bot whose clear rates follow the curve: by default the reference player.
--games is the number for each mission's reported clear rate.

Examples:
  evenmatch generate my-game --count 10 --clears 0.9..0.2 --out more
  evenmatch generate --count 6 --opponent-pieces peon,zombie --goals survive,reach --terrain water --out marsh
  evenmatch generate --rules chess --count 10 --puzzles 2 --out mates")]
pub struct Args {
    /// Write the new campaign to this folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many missions to make
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=500))]
    count: u16,
    /// The clear rates of the first mission and the last. The others lie between, in even steps
    #[arg(long, value_name = "FIRST..LAST", default_value = "0.9..0.2", value_parser = curve)]
    clears: (f64, f64),
    /// Make puzzles instead: a forced win in this many moves, with exactly one first move that wins
    #[arg(long, value_name = "MOVES", value_parser = clap::value_parser!(u16).range(1..=6))]
    puzzles: Option<u16>,
    /// The pieces that the player may have, besides a royal [default: those of PATH's missions]
    #[arg(long, value_name = "A,B,…", value_delimiter = ',')]
    player_pieces: Vec<String>,
    /// The same for the opponent
    #[arg(long, value_name = "A,B,…", value_delimiter = ',')]
    opponent_pieces: Vec<String>,
    /// The sorts of goal, which share the missions evenly [default: as in PATH's missions]
    #[arg(long, value_name = "A,B,…", value_delimiter = ',', value_enum, ignore_case = true)]
    goals: Vec<Task>,
    /// The sorts of terrain, of which each mission has one [default: as in PATH's missions]
    #[arg(long, value_name = "A,B,…", value_delimiter = ',', value_enum, ignore_case = true)]
    terrain: Vec<Terrain>,
    /// How to print the main table
    #[arg(long, value_enum, default_value = "table", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    play: Play,
}

fn curve(text: &str) -> Result<(f64, f64), &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    numbers::rate(first)
        .zip(numbers::rate(last))
        .ok_or("give two clear rates from 0 to 1, such as 0.9..0.2 or 90%..20%")
}

fn destination(out: &Path, campaign: &Campaign) -> Result<Destination, Error> {
    let destination = Destination::new(out, campaign, &[Table::file_name(generate::TABLE)])?;
    let lost = Vec::from_iter(destination.pending_fixes(campaign).into_iter().filter(|fix| fix != MADE_HERE));
    if !lost.is_empty() {
        let problem = format!("{} holds the fix of {}, which this run would drop", out.display(), listed(lost));
        return Err(Error::input(problem, "give --out another folder"));
    }
    Ok(destination)
}

pub fn run(args: Args) -> Result<Exit, Error> {
    let loaded = args.subject.load_even_without_missions()?;
    let Loaded { campaign, heading } = args.play.with_opponent(&args.subject, loaded)?;
    let rules = &campaign.rules;
    let settings = GenerateSettings {
        count: args.count.into(),
        clears: args.clears,
        pieces: [
            kinds(rules, "--player-pieces", &args.player_pieces)?,
            kinds(rules, "--opponent-pieces", &args.opponent_pieces)?,
        ],
        tasks: args.goals.clone(),
        terrains: args.terrain.clone(),
        puzzle_moves: args.puzzles,
        reference: args.play.sole_player("generate", rules, &campaign.reference)?,
        amount: args.play.amount(),
    };
    let bot = settings.reference.name();
    if settings.reference.is_outside() {
        let problem =
            format!("`{bot}` would be the new campaign's reference player, and a file cannot start a program");
        return Err(Error::input(problem, "name a built-in bot in --bots. An engine may be the --opponent"));
    }
    let (destination, output) = (destination(&args.out, &campaign)?, Output { format: args.format, out: None });
    let runner = args.play.runner()?;
    output.note(&heading)?;
    let generated = study::generate(&campaign, &settings, &runner)?;
    let (report, missions) =
        (generate::Report { rules, settings: &settings, generated: &generated }, generated.missions());
    let table = report.table();
    if runner.is_whole() {
        let first = missions.first().ok_or_else(|| report.refusal())?;
        let remark = |index: usize| match &generated {
            Generated::Puzzles(puzzles) => Some(format!("The one first move that wins: {}", puzzles[index].answer)),
            Generated::Missions(..) => None,
        };
        let remarked = missions.iter().enumerate().map(|(index, &mission)| (mission, remark(index)));
        let texts = campaign.texts_of(remarked, bot, args.subject.rules.rules.as_deref())?;
        let fixes = Fixes::from([(MADE_HERE.to_owned(), format!("{}.toml", first.id))]);
        destination.write(texts, vec![table.file()], fixes)?;
        output.aside(report.findings().into_iter().map(|finding| finding.text));
    }
    let exit = conclude(&runner, &output, std::slice::from_ref(&table), || report.text(runner.is_whole()))?;
    if runner.is_whole() {
        let path = Some(args.out.display().to_string());
        let written = format!("The new campaign is in {}. This lets you play it:", args.out.display());
        output.note_with_command(&written, Some(command("play", path.clone(), &[])))?;
        if let Some(opponent) = campaign.sole_opponent.as_ref().filter(|opponent| opponent.is_outside()) {
            let copy = Invocation { path, rules: Vec::new(), ..args.play.invocation(&args.subject) };
            output.note_with_command(&tune::opponent_note(opponent), Some(copy.missions()))?;
        }
    }
    Ok(exit)
}

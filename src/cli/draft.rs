use super::Exit;
use super::console::Output;
use super::input::{Loaded, Subject, kinds};
use super::play::{Play, conclude, unfinished};
use crate::Error;
use crate::board::MOST_SQUARES;
use crate::report::draft;
use crate::report::invocation::given;
use crate::study::{self, DraftSettings};

/// It looks about two moves ahead, and plays six games in the time that `hard` takes for one.
const USUAL_BOT: &str = "search:nodes=250";
const LARGEST_BUDGET: f64 = 1e12;

#[derive(clap::Args)]
#[command(after_help = "--bots names the one bot that plays every army: by default search:nodes=250.
--games is the number for each search.

Examples:
  evenmatch draft --budget 30
  evenmatch draft my-game --budget 15 --pieces pawn,knight,tower --copies 3 --out drafted")]
pub struct Args {
    /// What an army may cost, in the pieces' listed values. Its royal is free
    #[arg(long, value_name = "N", value_parser = budget)]
    budget: f64,
    /// The pieces that are for sale [default: all that are not royal]
    #[arg(long, value_name = "A,B,…", value_delimiter = ',')]
    pieces: Vec<String>,
    /// The most pieces of one kind in an army
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MOST_SQUARES as i64))]
    copies: Option<u8>,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    play: Play,
    #[command(flatten)]
    output: Output,
}

fn budget(text: &str) -> Result<f64, &'static str> {
    let budget = text.trim().parse().ok().filter(|&budget| 0.0 < budget && budget <= LARGEST_BUDGET);
    budget.ok_or("give a number above 0 and up to a million million, such as 30")
}

pub fn run(args: Args) -> Result<Exit, Error> {
    if args.play.opponent.is_some() {
        return Err(Error::input("--opponent is for missions, and a draft has none", "name its one bot in --bots"));
    }
    let Loaded { campaign, .. } = args.subject.load_even_without_missions()?;
    let rules = &campaign.rules;
    let settings = DraftSettings {
        budget: args.budget,
        kinds: kinds(rules, "--pieces", &args.pieces)?,
        copies: args.copies.map_or(usize::MAX, usize::from),
        player: args.play.sole_player("draft", rules, USUAL_BOT)?,
        amount: args.play.amount(),
    };
    if let Some(royal) = settings.kinds.iter().map(|&kind| rules.piece(kind)).find(|piece| piece.is_royal()) {
        let problem = format!("the {} is royal, so every army has one for free", royal.name());
        return Err(Error::input(problem, "leave it out of --pieces"));
    }
    args.output.check(&draft::TABLES)?;
    let (runner, bot) = (args.play.runner()?, settings.player.name());
    args.output.note(&format!("{}: armies for a budget of {}, played by `{bot}`.", rules.name(), args.budget))?;
    let found = study::draft(rules, &settings, &runner);
    // Half a search ranks nothing.
    if let Some(exit) = unfinished(&runner) {
        return if runner.is_stopped() { Ok(exit) } else { found.map(|_| exit) };
    }
    let found = found?;
    let options = given([
        ("--budget", Some(found.budget.to_string())),
        ("--pieces", (!args.pieces.is_empty()).then(|| args.pieces.join(","))),
        ("--copies", args.copies.map(|copies| copies.to_string())),
    ]);
    let again = |settings: &[String]| args.play.invocation(&args.subject).draft(settings, options, (bot, USUAL_BOT));
    let report = draft::Report::new(rules, &found, args.budget, again);
    args.output.aside(report.remarks());
    conclude(&runner, &args.output, &report.tables(), || report.text())
}

use super::Exit;
use super::console::Output;
use super::input::{Loaded, Subject};
use super::play::{Play, Precision, conclude};
use crate::report::{self, findings};
use crate::study::{self, Effort};
use crate::{Campaign, Error};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  evenmatch missions
  evenmatch missions levels.txt --bots casual,hard --games 500")]
pub struct Args {
    /// The bot to play against, in place of each mission's own
    #[arg(long, value_name = "BOT")]
    opponent: Option<String>,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    play: Play,
    #[command(flatten)]
    precision: Precision,
    #[command(flatten)]
    output: Output,
}

pub const TABLES: [&str; 3] = ["missions", "difficulty", "failures"];

/// The reference player always plays.
pub fn default_bots(effort: Effort, campaign: &Campaign) -> Vec<&str> {
    let ladder: &[&str] = match effort {
        Effort::Quick => &["good", "casual", "hard"],
        Effort::Normal => &["easy", "good", "novice", "casual", "skilled", "hard"],
        Effort::Deep => &["easy", "good", "novice", "casual", "skilled", "hard", "expert"],
    };
    [ladder, &[campaign.reference.as_str()]].concat()
}

pub fn run(args: Args) -> Result<Exit, Error> {
    let Loaded { campaign, heading } = args.subject.load()?;
    let players = args.play.players(&campaign.rules, &default_bots(args.play.effort, &campaign))?;
    let opponent = args.opponent.map(|name| args.play.player("--opponent", &name, &campaign.rules)).transpose()?;
    args.output.check(&TABLES)?;
    let runner = args.play.runner()?;
    args.output.note(&heading)?;
    let difficulty =
        study::difficulty_against(&campaign, &players, opponent.as_ref(), args.precision.amount(&args.play), &runner)?;
    let flaws = findings::missions::flaws(&campaign, &study::faults(&campaign)?);
    args.output.aside(flaws.iter().map(|flaw| flaw.text.clone()));
    let findings = [flaws, findings::missions::all(&campaign, &difficulty)].concat();
    let tables = report::missions::tables(&campaign, &difficulty);
    conclude(&runner, &args.output, &tables, || report::missions::text(&campaign, &difficulty, &findings))
}

use super::Exit;
use super::input::Loaded;
use super::play::{Study, conclude};
use crate::report::{self, findings};
use crate::study::{self, Effort};
use crate::{Campaign, Error};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  evenmatch missions
  evenmatch missions levels.txt --bots casual,hard --games 500")]
pub struct Args {
    #[command(flatten)]
    study: Study,
}

pub const TABLES: [&str; 5] = ["missions", "difficulty", "failures", "setups", "drawn"];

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
    let Loaded { campaign, heading } = args.study.with_opponent(args.study.subject.load()?)?;
    let players = args.study.play.players(&campaign.rules, &default_bots(args.study.play.effort, &campaign))?;
    let runner = args.study.begin(&TABLES, &heading)?;
    let mut difficulty = study::difficulty(&campaign, &players, args.study.amount(), &runner)?;
    study::rate(&campaign, &players, &mut difficulty, args.study.amount(), &runner)?;
    study::compare_setups(&campaign, &players, &mut difficulty, args.study.amount(), &runner)?;
    let flaws = findings::missions::flaws(&campaign, &study::faults(&campaign)?);
    args.study.output.aside(flaws.iter().map(|flaw| flaw.text.clone()));
    let findings = [flaws, findings::missions::all(&campaign, &difficulty, &[], &args.study.invocation())].concat();
    let tables = report::missions::tables(&campaign, &difficulty);
    conclude(&runner, &args.study.output, &tables, || report::missions::text(&campaign, &difficulty, &findings))
}

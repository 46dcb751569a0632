use super::Exit;
use super::console::Output;
use super::input::RuleOptions;
use super::machine::Machine;
use super::play::{conclude, unfinished};
use crate::bot::PRACTICE;
use crate::{Error, Player, Runner, report, study};

#[derive(clap::Args)]
#[command(after_help = "Any command that names `learner` does this by itself, once. The lesson is kept in the store.

Examples:
  evenmatch learn --rules russian
  evenmatch learn --rules my-game.toml --games 20000")]
pub struct Args {
    /// Games of practice, as for `learner:games=N` [default: about half a minute's worth for one core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(PRACTICE))]
    games: Option<u64>,
    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<Exit, Error> {
    let rules = args.rules.load()?;
    let player = Player::parse(&args.games.map_or("learner".into(), |games| format!("learner:games={games}")), &rules)?;
    args.output.check(&["learning"])?;
    let runner = args.machine.runner(Runner::DEFAULT_SEED)?;
    let Some(learning) = study::learning(&rules, &player, &runner)? else {
        return Ok(unfinished(&runner).unwrap_or(Exit::Done));
    };
    conclude(&runner, &args.output, &[report::learning::table(&learning)], || report::learning::text(&learning))
}

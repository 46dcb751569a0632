use super::Exit;
use super::console::Output;
use super::input::{Loaded, Subject};
use super::machine::Threads;
use crate::study::{MOST_MOVES_TO_SOLVE, solve};
use crate::{Error, report};
use indicatif::{ProgressBar, ProgressFinish};
use rayon::prelude::*;

#[derive(clap::Args)]
#[command(after_help = "A proof holds against every defence, whichever bot the mission names.

Examples:
  evenmatch solve --moves 3
  evenmatch solve puzzles.epd --moves 4")]
pub struct Args {
    /// The player's moves, counted as move_limit counts them. A mission's own lower limit still holds
    #[arg(long, value_name = "N", default_value_t = 3)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=i64::from(MOST_MOVES_TO_SOLVE)))]
    moves: u16,
    /// The positions to look at in each mission, before the verdict is `unknown`
    #[arg(long, value_name = "N", default_value_t = 30_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<Exit, Error> {
    let Loaded { campaign, heading } = args.subject.load()?;
    args.output.check(&["solve"])?;
    args.threads.start()?;
    args.output.note(&heading)?;
    let bar = ProgressBar::new(campaign.missions.len() as u64).with_finish(ProgressFinish::AndClear);
    // One mission may take a million times as long as the next, so each is a task of its own.
    let missions = campaign.missions.par_iter().with_max_len(1);
    let solutions = missions.map(|mission| solve(&campaign.rules, mission, args.moves, args.nodes));
    let solutions: Vec<_> = solutions.inspect(move |_| bar.inc(1)).collect::<Result<_, _>>()?;
    args.output.aside(report::solve::player_remark(&campaign));
    let text = || report::solve::text(&campaign, &solutions, args.nodes, &args.subject.invocation());
    args.output.finish(&[report::solve::table(&campaign, &solutions)], text)
}

use super::Exit;
use super::console::print;
use super::input::{RuleOptions, position};
use crate::Error;
use crate::game::perft;

#[derive(clap::Args)]
#[command(after_help = "It uses one thread and no hashing, and the draw limits do not apply.

Example:
  evenmatch perft --rules chess --depth 5")]
pub struct Args {
    /// A layout or a FEN [default: the start of the rules]
    layout: Option<String>,
    /// The length of the sequences, in plies
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=64))]
    depth: u8,
    /// Has no effect, and lets a script give the same options to every command
    #[arg(long, hide = true)]
    threads: Option<u16>,
    #[command(flatten)]
    rules: RuleOptions,
}

pub fn run(args: Args) -> Result<Exit, Error> {
    let rules = args.rules.load()?;
    let count = perft(&rules, &position(&rules, args.layout.as_deref())?, args.depth)?;
    print(format!("{count}\n")).map(|()| Exit::Done)
}

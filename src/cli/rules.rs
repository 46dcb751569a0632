use super::Exit;
use super::console::Output;
use super::input::RuleOptions;
use crate::input::Source;
use crate::{Error, report};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  evenmatch rules
  evenmatch rules cube --set pieces.cube.sweeps=R2")]
pub struct Args {
    /// Draw only these pieces, by name or letter
    #[arg(value_name = "PIECE")]
    pieces: Vec<String>,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<Exit, Error> {
    let rules = args.rules.load()?;
    let named = |name: &String| {
        let lettered = name.parse().ok().and_then(|letter| rules.kind_lettered(letter));
        rules.kind_named(name).or_else(|fault| lettered.ok_or(fault.at(Source::new("PIECE", name).whole())))
    };
    let kinds: Vec<_> = match args.pieces.is_empty() {
        true => rules.kinds().collect(),
        false => args.pieces.iter().map(named).collect::<Result<_, _>>()?,
    };
    args.output.finish(&[report::rules::table(&rules, &kinds)], || report::rules::text(&rules, &kinds))
}

use super::Exit;
use super::console::Output;
use super::input::{RuleOptions, position};
use crate::board::Square;
use crate::input::Source;
use crate::route::{Router, Search};
use crate::{Error, report};

#[derive(clap::Args)]
#[command(after_help = "The piece uses its non-capturing moves, and the rest of the board stands still.

Example:
  evenmatch route 'w,Nwb1,Sbd5,*c3' b1 h8 e4 --danger 5")]
pub struct Args {
    /// A layout or a FEN
    layout: String,
    /// The square of the piece
    from: String,
    /// The squares to go to
    #[arg(required = true, value_delimiter = ',')]
    to: Vec<String>,
    /// A step costs 1, and this much more where the piece could be taken
    #[arg(long, value_name = "COST", default_value_t = 0)]
    danger: u16,
    /// Also draw the squares that the search explored, and its frontier
    #[arg(long)]
    explored: bool,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    output: Output,
}

/// A letter and a number name a square, though perhaps of no board.
fn square(argument: &str, text: &str) -> Result<Option<Square>, Error> {
    match text.trim().as_bytes() {
        [file, rank @ ..] if file.is_ascii_alphabetic() && !rank.is_empty() && rank.iter().all(u8::is_ascii_digit) => {
            Ok(Square::parse(text))
        }
        _ => {
            let place = Source::new(argument, text).whole();
            Err(place
                .fault(format!("`{text}` is not a square"), "write a Latin letter and a number, such as e4")
                .into())
        }
    }
}

pub fn run(args: Args) -> Result<Exit, Error> {
    let rules = args.rules.load()?;
    let position = position(&rules, Some(&args.layout))?;
    let start =
        square("FROM", &args.from)?.and_then(|from| Some((from, Router::new(&rules, &position, from, args.danger)?)));
    let (from, mut router) = start.ok_or_else(|| {
        let pieces = report::listed(position.occupied().iter().map(|square| square.to_string()));
        let place = Source::new("FROM", &args.from).whole();
        place.fault(format!("no piece stands on {}", args.from), format!("there are pieces on {pieces}"))
    })?;
    let mut searches = Vec::new();
    for goal in &args.to {
        let search = square("TO", goal)?.map_or(Ok(Search::OUTSIDE), |goal| router.to(goal))?;
        searches.push((goal.trim().to_ascii_lowercase(), search));
    }
    let text = || report::route::text(&rules, &position, from, &searches, args.explored);
    args.output.finish(&[report::route::table(&searches)], text)
}

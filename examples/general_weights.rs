//! Fits the weights by which `hard` and `expert` judge positions, from games that start with none.
//!
//! ```sh
//! cargo run --release --example general_weights > general.csv && mv general.csv src/bot/eval/
//! ```
//!
//! Arguments name other rules to fit them to.

use evenmatch::{Error, Rules, Runner};

const RULES: [&str; 4] = ["chess", "zombies", "checkers", "russian"];
const GAMES: u64 = 6000;

fn main() -> Result<(), Error> {
    let mut names = Vec::from_iter(std::env::args().skip(1));
    if names.is_empty() {
        names.extend(RULES.map(String::from));
    }
    let rule_sets = names.iter().map(|name| Rules::load(name)).collect::<Result<Vec<_>, _>>()?;
    let mut runner = Runner::default();
    runner.shows_progress = true;
    print!("{}", runner.general_weights(&rule_sets, GAMES)?);
    Ok(())
}

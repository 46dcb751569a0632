//! Known answers of the rule language.

mod clashes;
mod endings;
mod files;
mod layouts;
mod limits;
mod manual;
mod mistakes;
mod patches;
mod pieces;
mod stray_text;

pub use stray_text::damaged;

use evenmatch::{Game, Position, Rules};
use proptest::test_runner::{Config, RngSeed};

/// A built-in rule set with changes.
fn extended(base: &str, changes: &str) -> Rules {
    Rules::parse(&format!("extends = '{base}'\n{changes}")).unwrap_or_else(|faults| panic!("{faults}"))
}

fn game<'r>(rules: &'r Rules, layout: &str) -> Game<'r> {
    Game::new(rules, Position::parse(rules, layout).unwrap_or_else(|faults| panic!("{faults}")), None).unwrap()
}

/// The game after some moves, separated by spaces.
fn played<'r>(rules: &'r Rules, layout: &str, moves: &str) -> Game<'r> {
    let mut game = game(rules, layout);
    for text in moves.split_whitespace() {
        game.play(game.find_move(text).unwrap_or_else(|| panic!("{text} is not legal"))).unwrap();
    }
    game
}

#[track_caller]
fn assert_faults<T>(result: Result<T, impl ToString>, phrases: &[&str]) {
    let message = result.err().expect("the input is faulty").to_string();
    for phrase in phrases {
        assert!(message.contains(phrase), "`{phrase}` is not in:\n{message}");
    }
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

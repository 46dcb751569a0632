//! The built-in bots.

mod human;
mod learner;
mod mechanics;
mod names;
mod original;
mod search;
mod strength;

use crate::program::Sandbox;
use evenmatch::game::{Objective, Outcome};
use evenmatch::{Dice, Game, Player, Position, Rules};

fn game<'r>(rules: &'r Rules, layout: &str, objective: Option<Objective>) -> Game<'r> {
    Game::new(rules, Position::parse(rules, layout).unwrap_or_else(|faults| panic!("{faults}")), objective).unwrap()
}

/// The text of the move that a bot chooses with each of some seeds.
fn choices(game: &Game, bot: &str, seeds: u64) -> Vec<String> {
    let mut bot = Player::parse(bot, game.rules()).unwrap().bot(game);
    let choose = |seed| {
        bot.new_game();
        game.move_text(bot.choose(game, &mut Dice::new(seed)).unwrap())
    };
    (0..seeds).map(choose).collect()
}

/// Plays a copy of a game to its end, with White's bot and Black's.
fn finish(game: &Game, bots: [&str; 2], seed: u64) -> Outcome {
    let (mut game, mut dice) = (game.clone(), Dice::new(seed));
    let mut bots = bots.map(|name| Player::parse(name, game.rules()).unwrap().bot(&game));
    while game.outcome().is_none() {
        let mv = bots[game.position().turn().index()].choose(&game, &mut dice).unwrap();
        assert!(game.moves().iter().any(|legal| legal == mv));
        game.play(mv).unwrap();
    }
    game.outcome().unwrap()
}

/// A change that means to alter play puts the new signature in src/study/id.rs, and so retires the old game ids.
#[test]
fn the_bench_signature_is_pinned() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.ok("bench").lines().next(), Some(&*format!("Signature: {}", evenmatch::study::SIGNATURE)));
    assert!(!sandbox.path("cache").exists());
}

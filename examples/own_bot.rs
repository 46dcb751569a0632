// A Rust game tests its missions against its own enemy: `cargo run --example own_bot [CAMPAIGN]`.

use evenmatch::{Bot, BotError, Campaign, Dice, Game, Move, Player, Runner, study};

/// The game's enemy. It takes as many pieces as it can, and draws lots among equal moves.
struct Glutton;

impl Bot for Glutton {
    fn choose(&mut self, game: &Game, dice: &mut Dice) -> Result<Move, BotError> {
        let most = game.moves().iter().map(|mv| mv.victims().len()).max();
        let best: Vec<Move> = game.moves().iter().filter(|mv| Some(mv.victims().len()) == most).collect();
        Ok(best[dice.below(best.len())])
    }
}

fn main() -> Result<(), evenmatch::Error> {
    let campaign = std::env::args_os().nth(1).map_or_else(Campaign::built_in, Campaign::load)?;
    let player = campaign.reference_player()?;
    let enemy = Player::custom("glutton", || Glutton);

    let results = study::difficulty_against(&campaign, &[player], Some(&enemy), 30.into(), &Runner::default())?;

    for (mission, level) in campaign.missions.iter().zip(&results.levels) {
        let attempts = &level.rows[0];
        println!("{}: cleared {} of {}", mission.id, attempts.cleared, attempts.games());
        assert!(attempts.cleared > 0, "{} was never cleared", mission.id);
    }
    Ok(())
}

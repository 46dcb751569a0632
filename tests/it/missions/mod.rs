//! Mission files, proofs, flaws, tuning and the bundled campaign.

mod bundled;
mod chances;
mod defaults;
mod epd;
mod files;
mod flaws;
mod goals;
mod judging;
mod mend;
mod move_limit;
mod setups;
mod sheets;
mod solve;
mod solve_mechanics;
mod strays;
mod tune;
mod tune_tactics;

use crate::plain;
use crate::program::Sandbox;
use evenmatch::game::{Goal, Objective};
use evenmatch::{Campaign, Dice, Mission, Position, Rules, board::Side};

/// A campaign of one mission, under `zombies` with changes.
fn campaign(changes: &str, mission: &str) -> Campaign {
    let sandbox = Sandbox::new();
    sandbox.write("rules.toml", format!("extends = 'zombies'\n{changes}"));
    sandbox.write("mission.toml", mission);
    Campaign::load(sandbox.path("mission.toml")).unwrap_or_else(|error| panic!("{error}"))
}

/// Each mission that a file or folder holds, in one line.
fn described(sandbox: &Sandbox, path: &str) -> Vec<String> {
    let Campaign { rules, missions, .. } = Campaign::load(sandbox.path(path)).unwrap_or_else(|error| panic!("{error}"));
    let line = |mission: &Mission| {
        let Mission { id, opponent, target, objective, .. } = mission;
        format!("{id}: {} against {opponent}, {}, {target:?}", objective.player, mission.goal_text(&rules))
    };
    missions.iter().map(line).collect()
}

/// Calls `visit` with campaigns of one small random mission, under random rules with tight draw limits.
fn random_missions(rule_sets: usize, dice: &mut Dice, mut visit: impl FnMut(&Campaign, &mut Dice)) {
    let mut campaign = campaign("", "layout = 'w,Kwa1,Kbh8'");
    for _ in 0..rule_sets {
        let mut description = plain::random_rules(dice);
        (description.files, description.ranks) = (2 + dice.below(3) as i8, 3 + dice.below(3) as i8);
        let limits = format!(
            "[game]\nno_moves = '{}'\nquiet_limit = {}\nrepetitions = {}\nply_limit = {}",
            ["loss", "loss", "draw", "win"][dice.below(4)],
            [0, 2, 3, 4, 5, 100][dice.below(6)],
            [0, 2, 2, 3][dice.below(4)],
            [5, 400, 400, 400][dice.below(4)],
        );
        campaign.rules = Rules::parse(&description.toml().replace("[game]", &limits)).unwrap();
        for _ in 0..8 {
            let Some(board) = plain::random_board(&description, dice) else { continue };
            let start = Position::parse(&campaign.rules, &board.fen()).unwrap();
            (campaign.missions[0].start, campaign.missions[0].objective) =
                (start, objective(&campaign.rules, &start, dice));
            visit(&campaign, dice);
        }
    }
}

fn objective(rules: &Rules, start: &Position, dice: &mut Dice) -> Objective {
    let player = Side::BOTH[dice.below(2)];
    let mut kind_of = |side| dice.pick(&start.pieces().filter(|piece| piece.1 == side).collect::<Vec<_>>()).unwrap().2;
    let (own, enemy) = (kind_of(player), kind_of(!player));
    let square = dice.pick(&(rules.squares() & !start.side(player)).iter().collect::<Vec<_>>()).unwrap().bit();
    let goals =
        [Goal::Defeat, Goal::Survive, Goal::Capture(enemy), Goal::Reach(square, None), Goal::Reach(square, Some(own))];
    Objective {
        player,
        goal: dice.pick(&goals).unwrap(),
        move_limit: Some(1 + dice.below(4) as u16),
        opponent_goal: None,
    }
}

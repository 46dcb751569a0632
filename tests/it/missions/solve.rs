use super::{campaign, random_missions};
use crate::program::Sandbox;
use evenmatch::game::{Goal, Verdict};
use evenmatch::study::{Proof, solve};
use evenmatch::{Dice, Game, Mission, Move, Rules};
use std::collections::HashMap;

/// Tries every line of a real game, in which the player has at most some more turns.
fn is_forced(game: &Game, turns: u16) -> bool {
    let (objective, mover) = (game.objective().unwrap(), game.position().turn());
    let follows = |mv| {
        let mut next = game.clone();
        next.play(mv).unwrap();
        is_forced(&next, turns - u16::from(mover == objective.player && next.position().turn() != mover))
    };
    let replies_count = turns > 0 || objective.goal == Goal::Survive;
    match game.outcome() {
        Some(outcome) => objective.verdict(outcome) == Verdict::Cleared,
        None if mover != objective.player => replies_count && game.moves().iter().all(follows),
        None => turns > 0 && game.moves().iter().any(follows),
    }
}

fn game_of<'r>(rules: &'r Rules, mission: &Mission) -> Game<'r> {
    Game::new(rules, mission.start, Some(mission.objective)).unwrap()
}

fn verdict_of(mut game: Game, line: &[Move]) -> Verdict {
    for &mv in line {
        assert!(game.moves().iter().any(|legal| legal == mv));
        game.play(mv).unwrap();
    }
    game.objective().unwrap().verdict(game.outcome().expect("the line ends the game"))
}

/// Returns the moves of the win, if there is one.
pub(super) fn agree(rules: &Rules, mission: &Mission, limit: u16) -> Option<u16> {
    let fewest = if mission.objective.goal == Goal::Survive { limit } else { 1 };
    let expected = (fewest..=limit).find(|&moves| is_forced(&game_of(rules, mission), moves));
    let waves = Vec::from_iter(mission.start.waves());
    let context = format!("{}\n{} {:?} {waves:?}", rules.patch(), mission.start.fen(rules), mission.objective);
    match solve(rules, mission, limit, u64::MAX).unwrap().proof {
        Proof::Win { moves, line } => {
            assert_eq!(Some(moves), expected, "{context}");
            assert_eq!(verdict_of(game_of(rules, mission), &line), Verdict::Cleared, "{context}");
        }
        Proof::NoWin { line, .. } => {
            assert_eq!(None, expected, "{context}");
            assert!(line.is_empty() || verdict_of(game_of(rules, mission), &line) == Verdict::Lost, "{context}");
        }
        Proof::Unknown { .. } => panic!("there is no budget"),
    }
    expected
}

#[test]
fn proofs_equal_brute_force_for_every_goal() {
    let mut kinds = HashMap::<_, u32>::new();
    random_missions(250, &mut Dice::new(1), |campaign, _| {
        let (rules, mut mission) = (&campaign.rules, campaign.missions[0].clone());
        let (goal, limit) = (mission.objective.goal, mission.objective.move_limit.unwrap());
        let is_long = agree(rules, &mission, limit).map(|moves| moves > 1);
        *kinds.entry((std::mem::discriminant(&goal), is_long)).or_default() += 1;
        // Only without a move limit do the draw limits hold.
        if goal != Goal::Survive {
            mission.objective.move_limit = None;
            agree(rules, &mission, limit);
        }
    });
    assert!(kinds.len() == 4 * 3 && kinds.values().all(|&count| count >= 10), "{kinds:?}");
}

/// The knight needs two quiet moves, and the quiet count has no room for them. The pawn resets it,
/// but only by stepping into the knight's way and back, which repeats the first position.
#[test]
fn a_win_that_must_repeat_a_position_depends_on_the_repetition_rule() {
    let proof = |repetitions, limit| {
        let rules = format!(
            "board = {{ files = 4, ranks = 4 }}\ngame = {{ quiet_limit = 5, repetitions = {repetitions} }}\n\
             pieces.pawn.moves = 'msW'\npieces.adviser.moves = 'mW'\npieces.knight.moves = 'mfW'"
        );
        let mission = "layout = '**a1/1***/1P**/N*** w - - 3'\ngoal = { reach = ['a3'] }";
        let campaign = campaign(&rules, &format!("{mission}\n{limit}"));
        agree(&campaign.rules, &campaign.missions[0], 6)
    };
    assert_eq!([proof(0, ""), proof(2, ""), proof(3, "")], [Some(4), None, Some(4)]);
    assert_eq!(proof(2, "move_limit = 6"), Some(2));
}

#[test]
fn mates_are_found_at_their_true_length() {
    let sandbox = Sandbox::new();
    let mates = [
        "6k1/5ppp/8/8/8/8/8/R3K3 w - -",
        "kbK5/pp6/1P6/8/8/8/8/R7 w - -",
        "r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq -",
        "4r2k/6pp/8/6N1/8/8/8/3Q2K1 w - -",
    ];
    for (index, fen) in mates.iter().enumerate() {
        let player = if fen.contains(" w ") { "white" } else { "black" };
        sandbox.write(&format!("mates/{index}.toml"), format!("layout = '{fen}'\nplayer = '{player}'"));
    }
    let rows = sandbox.table("solve mates --rules chess --moves 3 --threads 1");
    let found: Vec<_> = rows.iter().map(|row| (row["verdict"].as_str(), row["moves"].as_str())).collect();
    assert_eq!(found, [("win", "1"), ("win", "2"), ("win", "3"), ("no-win", "")]);
    assert!(rows[0]["line"] == "a1-a8" && rows[1]["line"].starts_with("a1-a6 "));
}

#[test]
fn a_spent_budget_gives_unknown_and_is_stated() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.table("solve --rules chess --moves 5 --nodes 2000")[0]["verdict"], "unknown");
    assert!(sandbox.ok("solve --rules chess --moves 5 --nodes 2000").contains("2,000 nodes"));
    assert!(sandbox.refused("solve --moves 0").contains("--moves"));
}

#[test]
fn surviving_only_the_first_moves_is_no_win() {
    let sandbox = Sandbox::new();
    sandbox.write("watch.toml", "layout = 'w,Kwa1,Sbh8'\ngoal = 'survive'\nmove_limit = 3");
    let verdict = |moves| sandbox.table(&format!("solve watch.toml --moves {moves}"))[0]["verdict"].clone();
    assert_eq!([verdict(2), verdict(3)], ["unknown", "win"]);
}

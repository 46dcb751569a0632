//! Proofs stay exact under every key of the rules.

use super::solve::agree;
use super::{campaign, objective};
use crate::generator::{compiled, start_of};
use crate::plain::{self, Board, Description};
use evenmatch::game::{Goal, Objective};
use evenmatch::rules::{Condition, Kinds};
use evenmatch::study::{Proof, solve};
use evenmatch::{Dice, Game, Position, Rules, board::Side};
use std::collections::BTreeMap;

/// The most positions that brute force may have to visit.
const MOST_LINES: usize = 3000;

/// Counts the positions within some plies, but stops when none are `left` to count.
fn fits(rules: &Rules, position: &Position, plies: u16, left: &mut usize) -> bool {
    *left = left.saturating_sub(1);
    let moves = || position.legal_moves(rules).unwrap();
    *left > 0
        && (position.ply() == plies || moves().iter().all(|mv| fits(rules, &position.after(rules, mv), plies, left)))
}

/// A way for a side to win that is not met yet.
fn condition(rules: &Rules, start: &Position, side: Side, dice: &mut Dice) -> Condition {
    let open = Vec::from_iter(rules.squares() & !start.side(side));
    match dice.below(3) {
        0 if start.royals(!side).any() => {
            Condition::Checks { count: start.checks_given(side) + 1 + dice.below(2) as u8 }
        }
        1 => Condition::Capture { kinds: Kinds::ALL, left: start.side(!side).len() as u8 - 1 },
        _ => {
            let zone = (0..3).filter_map(|_| dice.pick(&open)).collect();
            Condition::Reach { zone, pieces: Kinds::ALL, count: 1 + dice.below(2) as u8 }
        }
    }
}

pub(super) fn any_objective(rules: &Rules, start: &Position, dice: &mut Dice) -> Objective {
    let mut objective = objective(rules, start, dice);
    let [own, theirs] = [objective.player, !objective.player].map(|side| condition(rules, start, side, dice));
    objective.goal = [objective.goal, objective.goal, Goal::Defeat, Goal::meeting(own)][dice.below(4)];
    Objective { opponent_goal: (dice.below(3) == 0).then_some(theirs), ..objective }
}

/// What a mission makes use of.
fn features(rules: &Description, board: &Board, objective: &Objective) -> Vec<&'static str> {
    let text = rules.toml();
    let keys =
        ["turn = 2", "turn = 'each'", "repeating", "wins", "checks", "draws", "may_pass = true", "health", "blasts"];
    let others = [
        ("waves", !board.waves.is_empty()),
        ("hands", !board.hands.is_empty()),
        ("opponent_goal", objective.opponent_goal.is_some()),
    ];
    let all = keys.into_iter().map(|key| (key, text.contains(key))).chain(others);
    all.filter(|(_, is_used)| *is_used).map(|(name, _)| name).collect()
}

/// Returns how many wins of several turns were proved with each feature.
fn compare_with_brute_force(rule_sets: usize, dice: &mut Dice) -> BTreeMap<&'static str, u32> {
    let (mut mission, mut long_wins) = (campaign("", "layout = 'w,Kwa1,Kbh8'").missions.remove(0), BTreeMap::new());
    for _ in 0..rule_sets {
        let (files, ranks) = (2 + dice.below(3) as i8, 3 + dice.below(3) as i8);
        let description = plain::with_mechanics(Description { files, ranks, ..plain::random_rules(dice) }, dice);
        let rules = compiled(&description);
        for _ in 0..6 {
            let Some(board) = plain::random_battlefield(&description, dice) else { continue };
            let start = start_of(&rules, &board);
            let Some(limit) = (1..=5).rev().find(|turns| fits(&rules, &start, 2 * turns, &mut { MOST_LINES })) else {
                continue;
            };
            let mut objective = any_objective(&rules, &start, dice);
            // Only without a move limit do the draw limits hold.
            objective.move_limit = Some(limit).filter(|_| objective.goal == Goal::Survive || dice.below(2) == 0);
            (mission.start, mission.objective) = (start, objective);
            if agree(&rules, &mission, limit) > Some(1) {
                features(&description, &board, &objective)
                    .iter()
                    .for_each(|&name| *long_wins.entry(name).or_default() += 1);
            }
        }
    }
    long_wins
}

#[test]
fn proofs_equal_brute_force_with_all_keys_mixed() {
    let long_wins = compare_with_brute_force(150, &mut Dice::new(1));
    assert!(long_wins.len() == 12 && long_wins.values().all(|&count| count >= 2), "{long_wins:?}");
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn proofs_equal_brute_force_at_length() {
    assert_eq!(compare_with_brute_force(700, &mut Dice::new(2)).len(), 12);
}

/// The turns of the shortest forced win, within six.
fn turns_to_win(rules: &str, mission: &str) -> Option<u16> {
    let campaign = campaign(rules, mission);
    agree(&campaign.rules, &campaign.missions[0], 6)
}

#[test]
fn a_race_is_lost_to_an_opponent_that_arrives_first() {
    let race = |black: &str| {
        let rules = "board = { files = 3, ranks = 6 }\ngame.wins = [{ reach = '*6' }]\npieces.pawn.moves = 'fmW'";
        turns_to_win(rules, &format!("layout = 'w,Pwa3,{black}'"))
    };
    assert_eq!([race("Pbc4"), race("Pbc3")], [Some(3), None]);
}

#[test]
fn a_limit_counts_turns_and_not_moves() {
    let walk = |turn| {
        let rules =
            format!("board = {{ files = 2, ranks = 7 }}\ngame.white.turn = {turn}\npieces.adviser.moves = 'mvW'");
        turns_to_win(&rules, "layout = 'w,Awa1,Abb7'\ngoal = { reach = ['a7'] }\nmove_limit = 3")
    };
    assert_eq!([1, 2, 3].map(walk), [None, Some(3), Some(2)]);
}

/// Each side can only step to and fro, so Black's second move brings the first position back.
#[test]
fn a_defender_that_must_repeat_loses_where_repeating_does() {
    let shuffle = |repeating| {
        let rules = format!(
            "board = {{ files = 3, ranks = 2 }}\ngame = {{ repetitions = 2, repeating = '{repeating}' }}\n\
             pieces.adviser.moves = 'mvW'"
        );
        turns_to_win(&rules, "layout = 'w,Awa1,Abc2'")
    };
    assert_eq!(["draw", "loss"].map(shuffle), [None, Some(3)]);
}

#[test]
fn a_line_of_thousands_of_moves_needs_no_deep_stack() {
    let rules = "board = { files = 3, ranks = 2 }\ngame.turn = 9\npieces.adviser.moves = 'mvW'";
    let campaign = campaign(rules, "layout = 'w,Awa1,Abc2'\ngoal = 'survive'\nmove_limit = 200");
    let (rules, mission) = (&campaign.rules, &campaign.missions[0]);
    let Proof::Win { moves: 200, line } = solve(rules, mission, 200, u64::MAX).unwrap().proof else { panic!() };
    let mut game = Game::new(rules, mission.start, Some(mission.objective)).unwrap();
    line.iter().for_each(|&mv| game.play(mv).unwrap());
    assert_eq!((line.len(), game.outcome().is_some()), (2 * 200 * 9, true));
}

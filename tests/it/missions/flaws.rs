use super::solve_mechanics::any_objective;
use super::{campaign, random_missions};
use crate::generator::{compiled, start_of};
use crate::plain::{self, Description};
use crate::program::Sandbox;
use evenmatch::game::{Ending, Step, Verdict};
use evenmatch::study::faults;
use evenmatch::{Campaign, Dice, Game, Player};
use std::collections::BTreeMap;

const WALL: &str = "*a4,*b4,*c4,*d4,*e4,*f4,*g4,*h4";

fn found(mission: &str) -> Vec<(&'static str, bool)> {
    found_under("", mission)
}

fn found_under(changes: &str, mission: &str) -> Vec<(&'static str, bool)> {
    faults(&campaign(changes, mission)).unwrap().iter().map(|flaw| (flaw.check, flaw.is_fatal)).collect()
}

#[test]
fn a_piece_on_its_crowning_row_is_named() {
    for layout in ["w,Pwa8,Kwe1,Sbd6", "w,Swb8,Kwe1,Sbc7", "w,Kwe4,Sbb1,Sbd6"] {
        assert_eq!(found(&format!("layout = '{layout}'")), [("unpromoted piece", false)], "{layout}");
    }
    assert_eq!(found("layout = 'w,Swb1,Dwd8,Kwe1,Sbc7'"), []);
}

#[test]
fn an_initial_move_is_missed_from_the_first_rank() {
    let found = |layout| found_under("pieces.adviser.moves = 'WiF3'", &format!("layout = '{layout}'"));
    assert_eq!(found("w,Awc1,Kwe1,Sbd6"), [("no initial move", false)]);
    assert_eq!(found("w,Kwe1,Rwa1,Abd8"), [("no initial move", false)]);
    assert_eq!(found("w,Awc2,Kwe1,Sbd6"), []);
}

#[test]
fn king_against_king_cannot_be_won() {
    let chess = "game = { check = true, no_moves = 'draw' }";
    for layout in ["w,Kwe1,Kbe8", "w,Kwe1,Nwb1,Kbe8"] {
        assert_eq!(found_under(chess, &format!("layout = '{layout}'")), [("nobody can win", true)], "{layout}");
    }
    assert_eq!(found_under(chess, "layout = 'w,Kwe1,Rwa1,Kbe8'"), []);
    // Where kings are simply taken, one may still step next to the other.
    assert_eq!(found("layout = 'w,Kwe1,Kbe8'"), [("nobody can win", false)]);
    assert_eq!(found("layout = 'w,Kwe1,Kbe8'\ngoal = { reach = ['a4'] }"), []);
}

#[test]
fn an_attacked_royal_is_named_with_the_moves_that_lose_it() {
    // The knight can block on e2, and the king has four squares off the file.
    let flaws = faults(&campaign("", "layout = 'w,Kwe1,Nwg1,Pwa2,Pwb2,Rbe8'")).unwrap();
    assert!(matches!(&flaws[..], [flaw] if flaw.check == "royal attacked" && !flaw.is_fatal), "{flaws:?}");
    assert!(flaws[0].detail.contains("7 of 12"), "{flaws:?}");
    assert_eq!(found("layout = 'w,Kwa1,Rbh1,Rbh2'"), [("royal attacked", true)]);
    assert_eq!(found_under("game.check = true", "layout = 'w,Kwe1,Nwg1,Pwa2,Pwb2,Rbe8'"), []);
}

#[test]
fn a_piece_is_stuck_behind_walls_and_not_behind_friends() {
    assert_eq!(found("layout = 'w,Bwa1,*b2,Kwe1,Sbd6'"), [("stuck piece", false)]);
    assert_eq!(found("layout = 'w,Pwa7,*a8,*b8,Kwe1,Sbd6'"), [("stuck piece", false)]);
    assert_eq!(found("layout = 'w,Bwa1,Pwb2,Kwe1,Sbd6'"), []);
    assert_eq!(found("layout = 'w,Nwa1,*a2,*b1,*b2,Kwe1,Sbd6'"), []);
}

#[test]
fn walls_and_square_colour_put_a_goal_out_of_reach() {
    assert_eq!(found(&format!("layout = 'w,Kwe1,Rwa1,Abe8,{WALL}'")), [("goal out of reach", true)]);
    assert_eq!(found(&format!("layout = 'w,Kwe1,Nwa1,Abe8,{WALL}'")), []);
    assert_eq!(found("layout = 'w,Bwc1,Zbe8'"), [("goal out of reach", true)]);
    assert_eq!(found("layout = 'w,Bwc1,Zbd8'"), []);
    // The king can still win the game, which clears any goal.
    let reach = |square| format!("layout = 'w,Bwc1,Kwe1,Sbd6'\ngoal = {{ reach = ['{square}'], piece = 'bishop' }}");
    assert_eq!((found(&reach("a8")), found(&reach("h8"))), (vec![("goal out of reach", false)], vec![]));
}

#[test]
fn flaws_know_what_crosses_water_and_who_is_immune() {
    let moat = format!("layout = 'w,Kwe1,Rwa1,Abe8,{}'", WALL.replace('*', "~"));
    assert_eq!(found(&moat), [("goal out of reach", true)]);
    for key in ["flies = true", "shoots = 'R'"] {
        assert_eq!(found_under(&format!("pieces.rook.{key}"), &moat), [], "{key}");
    }
    assert_eq!(found(&moat.replace("Rwa1", "Rw@")), []);
    assert_eq!(found_under("game.white.wins = [{ reach = 'h3' }]", &moat), []);
    let open = "layout = 'w,Kwe1,Rwa1,Abe8'\ngoal = { capture = 'adviser' }";
    assert_eq!(found_under("pieces.adviser.immune = ['king', 'rook']", open)[0].0, "goal out of reach");
    assert_eq!(found_under("pieces.adviser.immune = ['king']", open), []);
    assert_eq!(found_under("pieces.rook.confined = 'h8'", "layout = 'w,Kwe1,Rwa1,Abe8'"), [("stuck piece", false)]);
}

#[test]
fn a_royal_is_exposed_by_a_blast_and_not_by_a_blow_that_it_survives() {
    assert_eq!(found_under("pieces.rook.blasts = 'K'", "layout = 'b,Kwa1,Pwb2,Rbb8,Sbh6'")[0], ("royal exposed", true));
    assert_eq!(found_under("pieces.king.health = 2", "layout = 'b,Pwa2,Kwb2,Sbc3'"), []);
}

#[test]
fn a_move_limit_puts_a_goal_out_of_reach() {
    let reach = |limit| format!("layout = 'w,Kwe1,Sba5'\ngoal = {{ reach = ['e8'] }}\nmove_limit = {limit}");
    assert_eq!((found(&reach(6)), found(&reach(7))), (vec![("goal out of reach", false)], vec![]));
}

#[test]
fn an_exposed_royal_is_fatal_if_the_opponent_is_sure_to_take_it() {
    assert_eq!(found("layout = 'b,Pwa2,Kwb2,Sbc3'"), [("royal exposed", true)]);
    assert_eq!(found("layout = 'b,Pwa2,Kwb2,Sbc3'\nopponent = 'random'"), [("royal exposed", false)]);
    assert_eq!(found("layout = 'b,Pwa2,Kwb2,Sbc3'\nplayer = 'black'"), [("royal exposed", false)]);
    assert_eq!(found("layout = 'w,Pwa2,Kwb2,Sbc3'"), []);
}

#[test]
fn a_duplicate_names_the_first_of_its_kind() {
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", "w,Kwe1,Sbd6\nw,Kwe1,Sbb6\nW; sbd6; kwe1");
    let flaws = faults(&Campaign::load(sandbox.path("list.txt")).unwrap()).unwrap();
    assert!(matches!(&flaws[..], [flaw] if flaw.mission == 2 && flaw.detail.contains("list:1")), "{flaws:?}");
}

/// Plays games under each flaw of a mission, and counts the flaws in `seen`.
fn try_to_contradict(campaign: &Campaign, dice: &mut Dice, seen: &mut BTreeMap<(&str, bool), u32>) {
    let (rules, mission) = (&campaign.rules, &campaign.missions[0]);
    for flaw in faults(campaign).unwrap() {
        *seen.entry((flaw.check, flaw.is_fatal)).or_default() += 1;
        // Without a limit games wander further, but a flaw may rest on the limit.
        let move_limit = mission.objective.move_limit.filter(|_| flaw.detail.contains("limit"));
        let objective = evenmatch::game::Objective { move_limit, ..mission.objective };
        let mut game = Game::new(rules, mission.start, Some(objective)).unwrap();
        let mut bot =
            Player::parse(if flaw.check.starts_with("royal") { "good" } else { "random" }, rules).unwrap().bot(&game);
        let context = format!("{flaw:?}\n{}\n{} {objective:?}", rules.patch(), mission.start.fen(rules));
        for _ in 0..30 {
            game.restart(mission.start).unwrap();
            while game.outcome().is_none() {
                game.play(bot.choose(&game, dice).unwrap()).unwrap();
            }
            let outcome = game.outcome().unwrap();
            assert!(!flaw.is_fatal || objective.verdict(outcome) != Verdict::Cleared, "{context}");
            let is_by_goal = outcome.ending == Ending::GoalMet
                && outcome.winner == Some(objective.player)
                && game.position().winner() != outcome.winner;
            assert!(flaw.check != "goal out of reach" || !is_by_goal, "{context}");
            let mut stuck =
                mission.start.occupied().iter().filter(|at| flaw.detail.contains(&format!("on {at}"))).collect();
            for (before, mv) in game.turns().filter(|_| flaw.check == "stuck piece") {
                assert!(mv.is_pass() || (mv.from().bit() & stuck).is_empty(), "{context}");
                for step in mv.steps(rules, &before) {
                    if let Step::Take { at } = step {
                        stuck &= !at.bit();
                    }
                }
            }
        }
    }
}

#[test]
fn no_game_contradicts_a_flaw_with_all_keys_mixed() {
    let (mut campaign, mut seen, dice) = (campaign("", "layout = 'w,Kwa1,Kbh8'"), BTreeMap::new(), &mut Dice::new(3));
    for _ in 0..400 {
        let (files, ranks) = (2 + dice.below(3) as i8, 3 + dice.below(3) as i8);
        let description = plain::with_mechanics(Description { files, ranks, ..plain::random_rules(dice) }, dice);
        campaign.rules = compiled(&description);
        for _ in 0..6 {
            let Some(board) = plain::random_battlefield(&description, dice) else { continue };
            let start = start_of(&campaign.rules, &board);
            let objective =
                evenmatch::game::Objective { move_limit: Some(4), ..any_objective(&campaign.rules, &start, dice) };
            (campaign.missions[0].start, campaign.missions[0].objective) = (start, objective);
            try_to_contradict(&campaign, dice, &mut seen);
        }
    }
    assert!(seen[&("goal out of reach", false)] >= 10 && seen[&("stuck piece", false)] >= 10, "{seen:?}");
}

#[test]
fn no_game_contradicts_a_flaw() {
    let mut seen = BTreeMap::new();
    random_missions(500, &mut Dice::new(2), |campaign, dice| try_to_contradict(campaign, dice, &mut seen));
    // Few random missions have so few pieces that nobody can win.
    assert!(
        seen.len() == 11 && seen.iter().all(|(flaw, &count)| count >= 20 || flaw.0 == "nobody can win"),
        "{seen:?}"
    );
}

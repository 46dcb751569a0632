//! What the search sees, finishes and plays for.

use super::{choices, finish, game};
use crate::plain;
use crate::program::{Sandbox, number};
use evenmatch::board::{Side, Square};
use evenmatch::game::{Goal, Objective, Verdict};
use evenmatch::{Dice, Game, Move, Player, Rules};
use std::collections::BTreeSet;

/// Whether the mover wins by force within this many more plies.
fn wins(game: &Game, mv: Move, plies: u8) -> bool {
    let mut after = game.clone();
    after.play(mv).unwrap();
    let answers = |reply| {
        let mut again = after.clone();
        again.play(reply).unwrap();
        again.moves().iter().any(|mv| wins(&again, mv, plies - 2))
    };
    match after.outcome() {
        Some(outcome) => outcome.winner == Some(game.position().turn()),
        None => plies >= 2 && after.moves().iter().all(answers),
    }
}

#[test]
fn hard_finds_wins_that_are_three_plies_away() {
    let (rules, description, mut dice) = (Rules::load("zombies").unwrap(), plain::built_in("zombies"), Dice::new(5));
    let (mut puzzles, mut solved) = (0, 0);
    while puzzles < 60 {
        let Some(board) = plain::random_board(&description, &mut dice) else { continue };
        let game = game(&rules, &board.fen(), None);
        if !game.moves().iter().any(|mv| wins(&game, mv, 0)) && game.moves().iter().any(|mv| wins(&game, mv, 2)) {
            puzzles += 1;
            solved += u32::from(wins(&game, game.find_move(&choices(&game, "hard", 1)[0]).unwrap(), 2));
        }
    }
    assert!(solved >= 57, "{solved} of {puzzles}");
}

#[test]
fn hard_draws_lots_among_equal_moves() {
    let rules = Rules::load("zombies").unwrap();
    let game = game(&rules, "w,Nwb1,Nwf1,Kbd2", None);
    assert_eq!(BTreeSet::from_iter(choices(&game, "hard", 20)).len(), 2);
    let table = Sandbox::new().table("battle --rules chess --opening 0 --bots hard --games 20 --threads 1");
    assert!(number(&table[0], "distinct_games") >= 18.0, "{table:?}");
}

#[test]
fn a_move_does_not_depend_on_earlier_games() {
    let rules = Rules::load("zombies").unwrap();
    let game = game(&rules, "w,Kwe1,Rwa1,Nwg1,Pwd2,Pwe2,Cbd8,Zbc6,Sbf6,Sbg7", None);
    for name in ["hard", "casual", "mcts:playouts=50"] {
        let player = Player::parse(name, &rules).unwrap();
        let fresh = |seed| game.move_text(player.bot(&game).choose(&game, &mut Dice::new(seed)).unwrap());
        assert_eq!(choices(&game, name, 20), Vec::from_iter((0..20).map(fresh)), "{name}");
    }
}

#[test]
fn hard_finishes_won_games_against_itself() {
    for (name, layout) in [
        ("chess", "w,Kwa1,Rwb1,Kbe5"),
        ("chess", "w,Kwh1,Qwa2,Kbd4"),
        ("chess", "w,Kwe1,Pwa2,Pwb2,Kbe8"),
        ("zombies", "w,Kwa1,Rwb1,Kbe5"),
        ("zombies", "w,Kwa1,Rwh1,Awb1,Zbe6"),
        ("checkers", "w,Kwa1,Kwc1,Kbb8"),
        ("checkers", "w,Kwa1,Kwc1,Kwe1,Kbh6"),
        ("russian", "w,Kwa1,Kwc1,Kwe1,Kwg1,Kwb2,Kbb8"),
    ] {
        let rules = Rules::load(name).unwrap();
        let game = game(&rules, layout, None);
        let won = (0..10).filter(|&seed| finish(&game, ["hard", "hard"], seed).winner == Some(Side::White)).count();
        assert!(won >= 9, "{name}: {layout} was won {won} times in 10");
    }
}

#[test]
fn hard_plays_for_the_goal_and_against_it() {
    let rules = Rules::load("zombies").unwrap();
    let kind = |name| rules.kind_named(name).unwrap();
    let reach = |square, name| Goal::Reach(Square::parse(square).unwrap().bit(), Some(kind(name)));
    let mission = |layout, player, goal, moves| {
        game(&rules, layout, Some(Objective { player, goal, move_limit: Some(moves), opponent_goal: None }))
    };
    for (game, opponent) in [
        (mission("w,Kwa1,*b2,*c3,*d4,*e5,*f6,*g7,Sba7", Side::White, reach("h8", "king"), 14), "good"),
        (mission("b,Nbh8,Kbg8,Pwa2,Kwa1", Side::Black, reach("b1", "knight"), 8), "random"),
        (mission("w,Kwa1,Qwb1,Rwc1,Abf6,*h1,Pbh2", Side::White, Goal::Capture(kind("adviser")), 12), "good"),
        (mission("b,Kbe5,Kwa1,Rwb1,Nwc1", Side::Black, Goal::Survive, 8), "hard"),
    ] {
        let objective = game.objective().unwrap();
        let bots = if objective.player == Side::White { ["hard", opponent] } else { [opponent, "hard"] };
        let cleared = (0..10).filter(|&seed| objective.verdict(finish(&game, bots, seed)) == Verdict::Cleared).count();
        assert!(cleared >= 9, "{objective:?} was cleared {cleared} times in 10");
    }

    // The player passes up a queen for the goal, and the opponent passes one up to foil it.
    let pawn = Goal::Capture(kind("pawn"));
    for (game, best) in [
        (mission("w,Rwd4,Qbd8,Pbh4", Side::White, pawn, 1), "d4-h4"),
        (mission("b,Rbd4,Pba7,Qwd8,Nwg4", Side::White, reach("h6", "knight"), 5), "d4-g4"),
        (mission("b,Rbb1,Qwb8,Pbh4,Nwg2,*h2,*e3,*e1,*f4,*a1,*c1,*d8,*c7", Side::White, pawn, 1), "h4-h3"),
        (mission("w,Kwa1,Nwh1,Qbg3,Rba8,*b1", Side::White, Goal::Survive, 1), "a1-b2"),
    ] {
        assert_eq!(choices(&game, "hard", 5), [best; 5], "{:?}", game.objective());
    }
}

#[test]
fn given_values_change_what_it_takes() {
    let rules = Rules::load("zombies").unwrap();
    let game = game(&rules, "w,Qwd4,Pwh2,Rbg1,Nba4,Pbh7", None);
    assert_eq!(choices(&game, "search:depth=1:value.rook=20", 1), ["d4-g1"]);
    assert_eq!(choices(&game, "search:depth=1:value.knight=20", 1), ["d4-a4"]);
}

#[test]
fn a_blind_player_misses_far_and_backward_captures_but_not_near_ones() {
    let rules = Rules::load("zombies").unwrap();
    let takes = |layout, capture: &str| {
        let chosen = choices(&game(&rules, layout, None), "search:depth=1:blind=0.4", 200);
        chosen.iter().filter(|&text| text == capture).count()
    };
    let [near, behind, far] =
        [("w,Rwa4,Nba5,Pbh7", "a4-a5"), ("w,Rwa4,Nba3,Pbh7", "a4-a3"), ("w,Rwa1,Nba8,Pbh7", "a1-a8")]
            .map(|(layout, capture)| takes(layout, capture));
    assert!(near == 200 && (100..150).contains(&behind) && far < 70, "{near} {behind} {far}");
}

#[test]
fn every_bot_finishes_games_under_random_rules() {
    let mut dice = Dice::new(6);
    for seed in 0..120 {
        let description = plain::random_rules(&mut dice);
        let rules = Rules::parse(&description.toml()).unwrap();
        let rules = rules.with(evenmatch::rules::Patch::setting("game.ply_limit=24").unwrap()).unwrap();
        if let Some(board) = plain::random_board(&description, &mut dice) {
            let bots = [["search:nodes=300", "novice"], ["casual:blind=1", "mcts:playouts=20"]][seed as usize % 2];
            finish(&game(&rules, &board.fen(), None), bots, seed);
        }
    }
}

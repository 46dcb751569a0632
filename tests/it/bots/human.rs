//! The player who fails where people fail.

use super::{choices, finish, game};
use crate::program::{Sandbox, number};
use evenmatch::board::{Side, Square};
use evenmatch::game::{Goal, Objective, Verdict};
use evenmatch::{Game, Player, Rules};

const SMOTHERED_MATE: &str = "5r1k/6pp/7N/3Q4/8/8/6PP/6K1 w - - 0 1";

fn chances(game: &Game, bot: &str) -> Vec<(String, f64)> {
    let chances = Player::parse(bot, game.rules()).unwrap().bot(game).chances(game).unwrap().unwrap();
    game.moves().iter().map(|mv| game.move_text(mv)).zip(chances).collect()
}

fn chance(game: &Game, bot: &str, is_meant: impl Fn(&str) -> bool) -> f64 {
    chances(game, bot).iter().filter(|(mv, _)| is_meant(mv)).map(|(_, chance)| chance).sum()
}

#[test]
fn it_plays_each_move_as_often_as_its_chance_says() {
    const DRAWS: f64 = 4000.0;
    for (rules, layout, bot) in [
        ("chess", SMOTHERED_MATE, "casual"),
        ("chess", "r1bqk2r/pppp1ppp/2n2n2/2b1p1N1/2B1P3/8/PPPP1PPP/RNBQK2R b KQkq - 0 1", "novice"),
        ("zombies", "w,Kwe1,Rwa1,Nwc3,Pwd2,Pwf2,Cbe8,Zbb4,Dbh6", "casual"),
        ("russian", "w,Mwc3,Mwe3,Mwg3,Mwd2,Mwf2,Mbb6,Mbc5,Mbe5,Mbf6,Mbe7", "skilled"),
    ] {
        let rules = Rules::load(rules).unwrap();
        let game = game(&rules, layout, None);
        let (played, chances) = (choices(&game, bot, DRAWS as u64), chances(&game, bot));
        assert!((chances.iter().map(|(_, chance)| chance).sum::<f64>() - 1.0).abs() < 1e-9);
        for (mv, chance) in chances {
            let count = played.iter().filter(|&other| *other == mv).count() as f64;
            let error = (DRAWS * chance * (1.0 - chance)).sqrt();
            assert!((count - DRAWS * chance).abs() < 4.0 * error + 2.0, "{layout} {mv}: {count} for {chance}");
        }
    }
}

#[test]
fn a_sacrifice_takes_more_skill_than_a_plain_mate() {
    let rules = Rules::load("chess").unwrap();
    let [plain, deep] = ["6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1", SMOTHERED_MATE].map(|fen| game(&rules, fen, None));
    let finds = ["novice", "casual", "skilled", "human:skill=2400"].map(|bot| chance(&deep, bot, |mv| mv == "d5-g8"));
    assert!(finds.is_sorted() && finds[0] < 0.3 && finds[3] > 0.8, "{finds:?}");
    assert!(chance(&plain, "casual", |mv| mv == "d1-d8") > 0.8);
}

#[test]
fn a_poisoned_capture_lures_the_weak() {
    let rules = Rules::load("chess").unwrap();
    // The rook that takes the knight leaves the home rank to a mate.
    let game = game(&rules, "4r1k1/5ppp/8/3n4/8/8/5PPP/3R2K1 w - - 0 1", None);
    let [weak, strong] = ["novice", "human:skill=2400"].map(|bot| chance(&game, bot, |mv| mv == "d1-d5"));
    assert!(weak > 0.25 && strong < 0.02, "{weak} {strong}");
}

#[test]
fn it_nearly_always_saves_its_royal_and_takes_the_other() {
    let rules = Rules::load("zombies").unwrap();
    // A queen is there for the taking, and the cube aims at the king.
    let attacked = game(&rules, "w,Kwe1,Rwa1,Nwb1,Pwg2,Pwh2,Cbe8,Qba7", None);
    let winning = game(&rules, "b,Kwe1,Qwb8,Pwg2,Cbe8,Sbc7,Sbg7", None);
    for (bot, least) in [("novice", 0.98), ("casual", 0.995)] {
        assert!(chance(&attacked, bot, |mv| mv.starts_with("e1-") && mv != "e1-e2") > least, "{bot}");
    }
    assert!(chance(&winning, "casual", |mv| mv.starts_with("e8") && mv.ends_with("e1")) > 0.98);
}

#[test]
fn it_plays_for_any_goal() {
    let rules = Rules::load("zombies").unwrap();
    let kind = |name| rules.kind_named(name).unwrap();
    for (layout, goal, moves) in [
        ("w,Kwa1,Rwh1,Nwb1,Sbh8,Dbh6", Goal::Reach(Square::parse("a8").unwrap().bit(), Some(kind("king"))), 14),
        ("w,Kwa1,Qwd1,Rwh1,Sbb7,Sbd7,Sbf7,Zbh8", Goal::Capture(kind("zombie")), 10),
        ("w,Kwe1,Pwd2,Pwe2,Cba8,Dbf8", Goal::Survive, 10),
    ] {
        let objective = Objective { player: Side::White, goal, move_limit: Some(moves), opponent_goal: None };
        let game = game(&rules, layout, Some(objective));
        let clears = |bot| {
            (0..100).filter(|&seed| objective.verdict(finish(&game, [bot, "good"], seed)) == Verdict::Cleared).count()
        };
        let [casual, random] = ["casual", "random"].map(clears);
        assert!(casual >= 75 && casual >= random + 30, "{goal:?}: {casual} and {random}");
    }
}

#[test]
fn presets_are_skills_unless_they_have_options_of_the_search() {
    let rules = Rules::load("chess").unwrap();
    let skill = |name| Player::parse(name, &rules).unwrap().skill();
    let names = ["novice", "casual", "skilled", "human", "Human:Skill=2400", "casual:value.queen=5"];
    assert_eq!(names.map(skill), [700, 1200, 1900, 1200, 2400, 1200].map(Some));
    assert_eq!(["casual:blind=0.2", "novice:blunder=0.1", "skilled:nodes=50"].map(skill), [None; 3]);
    for (name, phrase) in [("human:skill=399", "from 400 to 2400"), ("human:skil=900", "`skill`")] {
        assert!(Player::parse(name, &rules).unwrap_err().to_string().contains(phrase));
    }
}

#[test]
fn moves_lists_the_chances_with_the_likeliest_first() {
    let sandbox = Sandbox::new();
    let command = format!("moves '{SMOTHERED_MATE}' --rules chess --bot");
    let chances = Vec::from_iter(sandbox.table(&format!("{command} casual")).iter().map(|row| number(row, "chance")));
    assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-6 && chances.iter().rev().is_sorted());
    assert!(chances.iter().all(|&chance| chance > 0.0));
    assert!(sandbox.ok(&format!("{command} human:skill=2400")).contains("most often plays d5-g8"));
    assert!(!sandbox.table(&format!("{command} good"))[0].contains_key("chance"));
}

//! The bots play for each mechanic, and against it.

use super::game;
use crate::generator::{compiled, start_of};
use crate::plain;
use evenmatch::board::{Side, Square};
use evenmatch::bot::audit;
use evenmatch::game::{Goal, Objective, Wave};
use evenmatch::rules::{Condition, Kinds};
use evenmatch::{Dice, Game, Move, Player, Position, Rules};

const LOOKING: [&str; 3] = ["good", "skilled", "hard"];
const ALL: [&str; 6] = ["easy", "good", "novice", "skilled", "hard", "mcts:playouts=300"];
const KEG: &str = "pieces.keg = { letter = 'G', value = 7, moves = 'mW', explodes = 'K' }";

fn zombies_with(changes: &str) -> Rules {
    Rules::parse(&format!("extends = 'zombies'\n{changes}")).unwrap_or_else(|faults| panic!("{faults}"))
}

/// A move's start, and its first victim or else its end.
fn squares(mv: Move) -> String {
    format!("{}{}", mv.from(), mv.victims().first().unwrap_or(mv.to()))
}

/// Each bot's choice passes a test with every seed, or a person's with most.
#[track_caller]
fn assert_choices(game: &Game, bots: &[&str], is_right: impl Fn(&str) -> bool) {
    for name in bots {
        let player = Player::parse(name, game.rules()).unwrap();
        let choose = |seed| squares(player.bot(game).choose(game, &mut Dice::new(seed)).unwrap());
        let wrong = Vec::from_iter((0..10).map(choose).filter(|choice| !is_right(choice)));
        assert!(wrong.len() <= if player.skill().is_some() { 2 } else { 0 }, "{name} plays {wrong:?}");
    }
}

#[test]
fn they_push_an_enemy_into_water_and_keep_away_from_it() {
    let rules = zombies_with("pieces.adviser.moves = 'mK'\npieces.adviser.pushes = 'W'");
    let pieces = "Kwa1,Awd4,Pwh2,Kbh8,Nbd5,Pba7,~d6";
    assert_choices(&game(&rules, &format!("w,{pieces}"), None), &["easy", "good", "skilled", "hard"], |mv| {
        mv == "d4d5"
    });
    assert_choices(&game(&rules, &format!("b,{pieces}"), None), &LOOKING, |mv| mv.starts_with("d5"));
}

#[test]
fn they_finish_a_wounded_piece() {
    let rules = zombies_with("pieces.knight.health = 3");
    for (knights, blow) in [("Nbd7:1,Nbg4", "d4d7"), ("Nbd7,Nbg4:1", "d4g4")] {
        let game = game(&rules, &format!("w,Kwa1,Rwd4,Kbh8,{knights}"), None);
        assert_choices(&game, &["easy", "good", "skilled", "hard"], |mv| mv == blow);
    }
}

#[test]
fn they_leave_a_keg_alone_beside_their_own_king() {
    let rules = zombies_with(KEG);
    let with_kings = |kings| game(&rules, &format!("w,Pwc4,Pwh2,Gbd5,Pbc5,{kings}"), None);
    assert_choices(&with_kings("Kwe4,Kbh8"), &ALL, |mv| !mv.ends_with("d5"));
    assert_choices(&with_kings("Kwh1,Kbh8"), &["easy", "good", "hard"], |mv| mv == "c4d5");
    assert_choices(&with_kings("Kwh1,Kbe6"), &ALL, |mv| mv == "c4d5");
}

#[test]
fn they_count_all_that_a_blast_takes() {
    // The knight is the dearer victim, but the queen stands beside the pawn.
    let rules = Rules::load("atomic").unwrap();
    let game = game(&rules, "w,Kwa1,Rwd4,Kbh8,Pbd7,Qbe8,Nbg4", None);
    assert_choices(&game, &["easy", "good", "skilled", "hard"], |mv| mv == "d4d7");
}

#[test]
fn they_take_a_win_before_a_queen_and_stop_the_opponents() {
    let cases = [
        (
            "{ reach = '*8', piece = 'pawn' }",
            "Kwe1,Pwb7,Nwf3,Qbh4,Kbg8",
            "b7b8",
            "Kwe1,Pwb7,Qwh3,Kbg8,Nbd6,Pbg4",
            "d6b7",
        ),
        (
            "{ reach = 'a8 b8', count = 2 }",
            "Kwe1,Pwb7,Awa8,Nwf3,Qbh4,Kbg8",
            "b7b8",
            "Kwe1,Pwb7,Bwa8,Qwh3,Kbg7,Nbd6,Pbg4",
            "d6b7",
        ),
        (
            "{ capture = 'peon', left = 1 }",
            "Kwe1,Nwf3,Qbh4,Sbd4,Sbb8,Kbg8",
            "f3d4",
            "Kwe1,Nwb3,Qwh1,Kbg8,Sba5,Sbb8,Bbe4,Pba4,*b4",
            "a4b3",
        ),
    ];
    for (condition, to_win, win, to_stop, stop) in cases {
        let rules = zombies_with(&format!("game.white.wins = [{condition}]"));
        assert_choices(&game(&rules, &format!("w,{to_win}"), None), &ALL, |mv| mv == win);
        assert_choices(&game(&rules, &format!("b,{to_stop}"), None), &["easy", "good", "skilled", "hard"], |mv| {
            mv == stop
        });
    }
}

#[test]
fn they_give_the_last_check_and_prevent_it() {
    let rules = Rules::load("threecheck").unwrap();
    assert_choices(&game(&rules, "6k1/8/8/3N4/1q6/8/8/7K w - - 1+3 0 1", None), &ALL, |mv| {
        ["d5e7", "d5f6"].contains(&mv)
    });
    let to_stop = game(&rules, "6k1/3r2pp/8/3N4/8/8/2r4P/2Q4K b - - 1+3 0 1", None);
    let is_safe = |text: &str| {
        let mut after = to_stop.clone();
        after.play(to_stop.moves().iter().find(|&mv| squares(mv) == text).unwrap()).unwrap();
        after.moves().iter().all(|reply| after.position().after(&rules, reply).winner().is_none())
    };
    assert!(!is_safe("h7h6"));
    assert_choices(&to_stop, &["easy", "good", "skilled", "hard"], is_safe);
}

#[test]
fn they_know_an_opponents_goal_in_a_mission() {
    let rules = Rules::load("zombies").unwrap();
    let zone = Square::parse("b1").unwrap().bit();
    let opponent_goal = Some(Condition::Reach { zone, pieces: Kinds::ALL, count: 1 });
    let objective = Some(Objective { opponent_goal, ..Objective::new(Side::White, Goal::Defeat) });
    let pieces = "Kwg1,Nwd3,Pwg5,Pbb2,Abh6,Rbh5,Kbh8";
    assert_choices(&game(&rules, &format!("b,{pieces}"), objective), &ALL, |mv| mv == "b2b1");
    assert_choices(&game(&rules, &format!("w,{pieces}"), objective), &["easy", "good", "skilled", "hard"], |mv| {
        mv == "d3b2"
    });
}

#[test]
fn they_block_the_kings_road_in_tablut() {
    let rules = Rules::load("tablut").unwrap();
    let game = game(&rules, "b,Kwc5,Swb5,Swd5,Swc4,Sba8,Sbh2,Sbg3", None);
    assert_choices(&game, &["easy", "good", "skilled", "hard"], |mv| mv == "a8c8");
}

#[test]
fn they_mate_with_a_drop() {
    let rules = Rules::load("loop").unwrap();
    assert_choices(&game(&rules, "6rk/6pp/8/8/8/8/8/K7[N] w", None), &LOOKING, |mv| mv == "f7f7");
}

#[test]
fn they_do_not_repeat_where_that_loses() {
    let rules = zombies_with("game.repeating = 'loss'\ngame.repetitions = 2");
    let mut game = game(&rules, "w,Kwa1,Qwd4,Kbh7,*g6,*h6,*g7", None);
    for text in ["a1-a2", "h7-h8", "a2-a1"] {
        game.play(game.find_move(text).unwrap()).unwrap();
    }
    assert_choices(&game, &ALL, |mv| mv == "h8g8");
}

#[test]
fn they_see_the_answer_at_the_end_of_a_long_turn() {
    // The rook that guards the pawn on a7 is the last of eight pieces to move, and so is White's king.
    let pieces = "w,Qwa4,Kwh1,Pwb2,Pwc2,Pwd2,Pwe2,Pwf2,Pwg2,Pba7,Rba8,Pbc5,Pbd5,Pbe5,Pbf5,Pbg5,Pbh5";
    for turns in ["game.turn = 'each'", "game.black.turn = 'each'", "game.black.turn = 2"] {
        let rules = zombies_with(turns);
        assert_choices(&game(&rules, pieces, None), &LOOKING, |mv| mv != "a4a7");
        assert_choices(&game(&rules, &pieces.replace("Rba8", "Rbh8"), None), &["easy", "good"], |mv| mv == "a4a7");
    }
}

#[test]
fn hard_sees_a_line_that_will_open_during_a_turn() {
    // The knight moves before the rook, and so a king that takes the pawn is lost.
    let rules = zombies_with("game.black.turn = 'each'");
    let game = game(&rules, "w,Kwd1,Pbe2,Nbe6,Rbe8,Kbh8", None);
    assert_choices(&game, &["search:depth=1", "hard"], |mv| mv != "d1e2");
}

#[test]
fn hard_uses_both_moves_of_a_turn() {
    let rules = zombies_with("game.turn = 2");
    assert_choices(&game(&rules, "w,Kwa1,Nwe4,Kbg8,Pbc5", None), &["hard"], |mv| mv == "e4f6");
    // Taking the adviser would leave the knight two moves from the king.
    let mut game = game(&rules, "w,Kwa1,Rwh1,Pwg2,Kbc8,Nbd4,Abh7", None);
    game.play(game.find_move("g2-g3").unwrap()).unwrap();
    assert_choices(&game, &["search:depth=1", "hard"], |mv| mv.starts_with("a1"));
}

#[test]
fn hard_stands_where_a_wave_would_come() {
    let rules = Rules::load("zombies").unwrap();
    let pieces = vec![(Square::parse("a7").unwrap(), Side::Black, rules.kind_named("queen").unwrap())];
    let start = Position::parse(&rules, "w,Kwe1,Rwa1,Kbh3").unwrap();
    let start = start.with_waves(&rules, Side::White, &[Wave { after: 1, pieces }]);
    assert_choices(&Game::new(&rules, start, None).unwrap(), &["hard"], |mv| mv == "a1a7");
}

#[test]
fn each_side_heads_for_its_own_zone() {
    let rules = zombies_with("pieces.peon.moves = 'mW'\npieces.peon.promotes_in = { white = 'a*', black = '*8' }");
    let shallow = ["search:depth=1"];
    assert_choices(&game(&rules, "w,Swc6,Sbh1,Sbh2", None), &shallow, |mv| mv == "c6b6");
    assert_choices(&game(&rules, "b,Sbc6,Swh1,Swh2", None), &shallow, |mv| mv == "c6c7");
}

#[test]
fn a_runner_goes_round_mud_and_a_flier_over_water() {
    for (flies, terrain, first) in [(false, "%a3,%a5,%a7,*b8", "a1h1"), (true, "~a2,~a3,*b8,*a7,*h2", "a1a6")] {
        let goal = "game.white.wins = [{ reach = 'h8', piece = 'rook' }]";
        let rules = zombies_with(&format!("pieces.rook.flies = {flies}\n{goal}"));
        let walls = "*b2,*c2,*d2,*e2,*f2,*g2";
        let game = game(&rules, &format!("w,Rwa1,Pbd7,{walls},{terrain}"), None);
        let is_nearer = |mv: &str| mv == first || (flies && ["a1a4", "a1a5"].contains(&mv));
        assert_choices(&game, &["easy", "hard"], is_nearer);
    }
}

#[test]
fn only_the_side_that_wins_by_it_gives_its_pieces_away() {
    let rules = zombies_with("game.white.no_moves = 'win'");
    let pieces = "Rwd4,Pwh2,Pwg2,Rbd8,Pba7,Pbb7";
    assert_choices(&game(&rules, &format!("w,{pieces}"), None), &["easy", "hard"], |mv| mv == "d4d8");
    assert_choices(&game(&rules, &format!("b,{pieces}"), None), &["easy", "good"], |mv| mv != "d8d4");
}

#[test]
fn a_mechanic_that_plays_no_part_leaves_the_scores_of_easy_and_good_alone() {
    let (mut dice, mut compared) = (Dice::new(7), 0);
    for _ in 0..60 {
        let description = plain::random_rules(&mut dice);
        let rules = Rules::parse(&description.toml()).unwrap();
        let other = rules.with(evenmatch::rules::Patch::setting("game.repeating=loss").unwrap()).unwrap();
        let Some(board) = plain::random_board(&description, &mut dice) else { continue };
        for name in ["easy", "good"] {
            let [before, after] = [&rules, &other].map(|rules| {
                let game = game(rules, &board.fen(), None);
                Player::parse(name, rules).unwrap().bot(&game).scores(&game, &mut Dice::new(1)).unwrap()
            });
            assert_eq!(before, after, "{name} in {} under\n{}", board.fen(), rules.patch());
            compared += before.len();
        }
    }
    assert!(compared > 500, "{compared}");
}

/// Returns the moves that were played.
fn play_under_mixed_rules(rule_sets: usize, seed: u64) -> usize {
    let names =
        ["random", "easy", "good", "novice", "skilled", "search:nodes=200", "casual:blind=0.2", "mcts:playouts=4"];
    let (mut dice, mut played) = (Dice::new(seed), 0);
    for _ in 0..rule_sets {
        let description = plain::mixed_rules(&mut dice);
        let rules = compiled(&description);
        let Some(board) = plain::random_battlefield(&description, &mut dice) else { continue };
        let zone = rules.squares().iter().filter(|_| dice.below(8) == 0).collect();
        let conditions = [
            Condition::Reach { zone, pieces: Kinds::ALL, count: 2 },
            Condition::Capture { kinds: Kinds::ALL, left: 1 },
            Condition::Checks { count: 2 },
        ];
        let goal = Goal::meeting(dice.pick(&conditions).unwrap());
        let mission = Objective { opponent_goal: dice.pick(&conditions), ..Objective::new(Side::White, goal) };
        let mut game = Game::new(&rules, start_of(&rules, &board), (dice.below(3) == 0).then_some(mission)).unwrap();
        let names = [(); 2].map(|()| dice.pick(&names).unwrap());
        let mut bots = names.map(|name| Player::parse(name, &rules).unwrap().bot(&game));
        while game.outcome().is_none() && game.played().len() < 24 {
            let result =
                bots[game.position().turn().index()].choose(&game, &mut dice).and_then(|mv| Ok(game.play(mv)?));
            result.unwrap_or_else(|error| panic!("{names:?}: {error} from {} under\n{}", board.fen(), rules.patch()));
        }
        assert_eq!(audit::first_wrong_evaluation(&game), None, "{} under\n{}", board.fen(), rules.patch());
        played += game.played().len();
    }
    played
}

#[test]
fn no_bot_fails_with_all_keys_mixed() {
    assert!(play_under_mixed_rules(150, 1) > 1000);
}

#[test]
#[ignore = "plays under two thousand rule sets"]
fn no_bot_fails_under_many_more_mixed_rules() {
    assert!(play_under_mixed_rules(2000, 2) > 12_000);
}

#[test]
fn estimated_values_follow_each_key() {
    let adviser = |change: &str| {
        let rules = zombies_with(&format!("{KEG}\npieces.knight.health = 3\n{change}"));
        audit::estimated_value(&rules, rules.kind_named("adviser").unwrap())
    };
    let gains = [
        "health = 2",
        "damage = 2",
        "immune = ['pawn']",
        "flanks = 'W'",
        "pushes = 'W'",
        "explodes = 'K'",
        "leaves = 'pawn'",
        "becomes = 'queen'",
        "flies = true",
        "blast_proof = true",
        "moves_in = { '*4' = 'N' }",
    ];
    let (plain, with) = (adviser(""), |key| adviser(&format!("pieces.adviser.{key}")));
    gains.into_iter().for_each(|key| assert!(with(key) > plain, "{key}"));
    ["confined = 'a1-h4'", "must_capture = true"].into_iter().for_each(|key| assert!(with(key) < plain, "{key}"));
    assert!(with("health = 3") > with("health = 2"));
}

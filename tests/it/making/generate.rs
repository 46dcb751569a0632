use crate::program::{Sandbox, number, rows};
use evenmatch::board::Side;
use evenmatch::study::{Proof, faults, solve};
use evenmatch::{Campaign, Game, Mission, Position};
use std::collections::HashSet;

/// A small game in which the king keeps to a palace, and a runner wins on the far rank.
const PALACE: &str = r#"
name = "Palace"
[board]
files = 5
ranks = 6
[game]
wins = [{ reach = "*6", piece = "runner" }]
[pieces]
king = { letter = "K", value = 100, moves = "K", royal = true, confined = "b1-d2" }
runner = { letter = "P", value = 1, moves = "fmWfcF" }
knight = { letter = "N", value = 3, moves = "N" }
guard = { letter = "G", value = 3, moves = "K", confined = "a1-e3" }
"#;

fn starter() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok("init game");
    sandbox
}

fn pieces(mission: &Mission) -> HashSet<String> {
    mission.start.pieces().map(|piece| format!("{piece:?}")).collect()
}

#[test]
fn missions_follow_the_curve_on_a_new_seed_and_bring_in_one_kind_at_a_time() {
    let sandbox = starter();
    let command = "generate game --count 3 --clears 0.8..0.4 --games 300 --out new";
    let made = sandbox.table(command);
    assert!(made.len() == 3 && made.iter().all(|row| row["status"] == "ok"), "{made:?}");
    let again = sandbox.table("missions new --bots casual --games 400 --seed 99");
    for (row, wanted) in again.iter().zip([0.8, 0.6, 0.4]) {
        assert!(number(row, "low") < wanted + 0.05 && wanted - 0.05 < number(row, "high"), "{row:?}");
    }
    let campaign = Campaign::load(sandbox.path("new")).unwrap();
    assert_eq!(faults(&campaign).unwrap(), []);
    let mut known = HashSet::new();
    for (place, mission) in campaign.missions.iter().enumerate() {
        let new = mission.start.pieces().filter(|&(_, _, kind)| known.insert(kind)).count();
        assert!(place == 0 || new <= 1);
        assert!(matches!(solve(&campaign.rules, mission, 2, 1 << 20).unwrap().proof, Proof::NoWin { .. }));
        for earlier in &campaign.missions[..place] {
            assert!(2 * pieces(mission).intersection(&pieces(earlier)).count() <= pieces(mission).len());
        }
    }
    // The games come from the store, and its own files are replaced.
    assert_eq!(sandbox.table(&format!("{command} --threads 1")), made);
    assert!(sandbox.refused("tune game --out new").contains("the generated missions"));
    let first = format!("new/{}.toml", made[0]["mission"]);
    sandbox.write(&first, "# mine");
    assert!(sandbox.refused(command).contains("was edited") && sandbox.read(&first) == "# mine");
}

#[test]
fn options_and_zones_hold_under_rules_that_have_no_mission() {
    let sandbox = Sandbox::new();
    sandbox.write("game/rules.toml", PALACE);
    let options = "--player-pieces runner,knight --opponent-pieces guard --goals defeat,capture --terrain water,mud";
    sandbox.ok(&format!("generate game --count 2 --clears 0.6 --games 100 {options} --out new"));
    let Campaign { rules, missions, .. } = Campaign::load(sandbox.path("new")).unwrap();
    assert!(missions[0].start.water().any() && missions[1].start.mud().any());
    assert!(missions[1].goal_text(&rules).starts_with("capture every guard"));
    for (square, side, kind) in missions.iter().flat_map(|mission| mission.start.pieces()) {
        let rank = if side == Side::White { square.rank() } else { 5 - square.rank() };
        match rules.piece(kind).name() {
            "king" => assert!(rank < 2 && (1..4).contains(&square.file())),
            "guard" => assert!(side == Side::Black && rank < 3),
            _ => assert_eq!(side, Side::White),
        }
    }
}

#[test]
fn a_curve_out_of_reach_gets_the_nearest_mission_and_the_reason() {
    let sandbox = starter();
    // Random pawns will never take the king of a bot that looks ahead.
    let options =
        "--bots search:nodes=50 --opponent random --player-pieces tower --opponent-pieces pawn --goals survive";
    let ran = sandbox.run(&format!("generate game --count 1 --clears 0 --games 20 {options} --out new --format csv"));
    assert_eq!((ran.status, &rows(&ran.out)[0]["status"][..]), (0, "off the curve"), "{ran:?}");
    assert!(ran.err.contains("is the nearest that was found") && ran.err.contains("clears it 100%"), "{ran:?}");
    assert_eq!(Campaign::load(sandbox.path("new")).unwrap().missions.len(), 1);
}

/// Whether the player wins within some moves, by trying every line.
fn wins(game: &Game, player: Side, moves: u16) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.winner == Some(player);
    }
    let is_own = game.position().turn() == player;
    let mut results = game.moves().iter().map(|mv| {
        let mut next = game.clone();
        next.play(mv).unwrap();
        wins(&next, player, moves - u16::from(is_own))
    });
    moves > 0 && if is_own { results.any(|wins| wins) } else { results.all(|wins| wins) }
}

#[test]
fn a_puzzle_has_one_winning_first_move_and_puzzles_come_in_order_of_rating() {
    let sandbox = starter();
    let made = sandbox.table("generate game --count 3 --puzzles 2 --games 40 --out new");
    assert!(made.len() == 3 && made.is_sorted_by(|a, b| number(a, "rating") <= number(b, "rating")), "{made:?}");
    let campaign = Campaign::load(sandbox.path("new")).unwrap();
    for (mission, row) in campaign.missions.iter().zip(&made) {
        assert_eq!(mission.start, Position::parse(&campaign.rules, &row["layout"]).unwrap());
        let game = Game::new(&campaign.rules, mission.start, Some(mission.objective)).unwrap();
        let is_answer = |&mv: &_| {
            let mut next = game.clone();
            next.play(mv).unwrap();
            wins(&next, Side::White, 1)
        };
        assert_eq!(
            Vec::from_iter(game.moves().iter().filter(is_answer).map(|mv| game.move_text(mv))),
            [&*row["answer"]]
        );
        assert!(!wins(&game, Side::White, 1));
    }
}

#[test]
fn bad_options_and_the_campaigns_own_folder_are_refused() {
    let sandbox = starter();
    sandbox.write("notes/level.toml", "mine");
    for (options, complaint) in [
        ("--out new --count 0", "1..=500"),
        ("--out new --clears 2..1", "from 0 to 1"),
        ("--out new --terrain lava", "water"),
        ("--out new --player-pieces towre", "tower"),
        ("--out new --puzzles 2 --goals survive", "other --goals"),
        ("--out new/../game", "originals are never changed"),
        ("--out notes", "was not written by this command"),
    ] {
        assert!(sandbox.refused(&format!("generate game {options}")).contains(complaint), "{options}");
    }
    assert!(!sandbox.path("new").exists());
}

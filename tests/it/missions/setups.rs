//! Waves and random set-ups.

use super::campaign;
use crate::program::{Sandbox, number, rows};
use evenmatch::board::{Side, Square};
use evenmatch::{Dice, Game};
use std::collections::BTreeSet;

pub(super) const WAVES: &str = "layout = 'w,Kwe1,Rwa1,Nwb1'\ngoal = 'survive 9 moves'\n\
                                [[waves]]\nafter = 2\nevery = 3\ntimes = 2\npieces = 'Zbc8,Zbf8'\n";
pub(super) const RANDOM: &str = "layout = 'w,Kwe1,Rwa1,Nwb1,~d4'\ngoal = 'survive 9 moves'\n\
                                 [[random]]\nside = 'black'\npieces = ['peon', 'cube']\nbudget = 11\nzone = 'a7-h8'\n";

#[test]
fn waves_come_on_time_to_a_side_that_starts_with_nothing() {
    let campaign = campaign("", &WAVES.replace("Zbc8,Zbf8", "Sbc8"));
    let mission = &campaign.missions[0];
    let mut game = Game::new(&campaign.rules, mission.start, Some(mission.objective)).unwrap();
    let mut armies = Vec::new();
    for text in ["e1-e2", "e2-f2", "f2-f1", "f1-g1", "g1-h1", "h1-h2"] {
        game.play(game.find_move(text).unwrap()).unwrap();
        armies.push(game.position().side(Side::Black).len());
        game.play(game.moves().get(0).unwrap()).unwrap();
    }
    assert_eq!(armies, [0, 1, 1, 1, 2, 2]);
}

#[test]
fn a_draw_spends_its_budget_inside_its_zones_and_never_starts_a_lost_game() {
    let pool = "[[random]]\nside = 'black'\npieces = ['peon', 'cube']\nbudget = 11\nzone = 'a7-h8'";
    let campaign = campaign("pieces.peon.confined = 'a1-c8'", &format!("layout = 'b,Kwe1,~d4,*h8,Pw@'\n{pool}"));
    let (rules, mission, mut dice) = (&campaign.rules, &campaign.missions[0], Dice::new(5));
    let (cube, mut layouts, mut armies) = (rules.kind_named("cube").unwrap(), BTreeSet::new(), BTreeSet::new());
    for _ in 0..500 {
        let start = mission.draw(rules, &mut dice);
        for (square, _, kind) in start.pieces().filter(|piece| piece.1 == Side::Black) {
            // A cube on the king's file would take it at once.
            assert!(square.rank() >= 6 && if kind == cube { square.file() != 4 } else { square.file() < 3 });
        }
        assert!(start.water() == Square::parse("d4").unwrap().bit() && start.hand(Side::White).count() == 1);
        armies.insert((start.squares_of(Side::Black, cube).len(), start.side(Side::Black).len()));
        layouts.insert(start.text(rules));
    }
    assert_eq!(Vec::from_iter(armies), [(0, 5), (1, 3)]);
    assert!(layouts.len() > 100);
}

#[test]
fn games_are_stored_and_replayed_with_their_waves_draws_and_goals() {
    let sandbox = Sandbox::new();
    let threatened = |text: &str| format!("opponent_goal = 'reach rank 4'\n{text}");
    let versions = [
        WAVES.to_owned(),
        WAVES.replace("after = 2", "after = 1"),
        threatened(WAVES),
        RANDOM.to_owned(),
        RANDOM.replace("11", "18"),
    ];
    let mut settings = BTreeSet::new();
    for text in &versions {
        sandbox.write("c/m.toml", text);
        let run = |store: &str| sandbox.table(&format!("missions c --bots good --games 30 {store}")).remove(0);
        let row = run("");
        assert_eq!(row, run("--store none"));
        let id = &row["shortest_game"];
        assert!(number(&row, "cleared") > 0.0 && sandbox.ok(&format!("replay {id} c")).contains("cleared"));
        settings.insert(id.split('/').next().unwrap().to_owned());
    }
    assert_eq!(settings.len(), versions.len());
}

#[test]
fn play_and_positions_tell_what_no_layout_holds() {
    let sandbox = Sandbox::new();
    sandbox.write("waves.toml", WAVES);
    sandbox.write("random.toml", RANDOM);
    let session = sandbox.fed("play waves.toml", "e1-e2\nlayout\n");
    assert!(session.contains("A wave brings") && session.contains("after = 4\npieces = \"Zbc8,Zbf8\""), "{session}");
    assert!(
        sandbox.ok("positions waves.toml --count 1").contains(r#"{"player":"white","after":5,"pieces":"Zbc8,Zbf8"}"#)
    );

    let session = sandbox.fed("play random.toml", "layout\ne1-e2\nundo\nlayout\nrestart\nlayout\n");
    let layouts = Vec::from_iter(session.lines().filter(|line| line.starts_with("w,")));
    assert!(layouts[0] == layouts[1] && layouts[0] != layouts[2], "{session}");
    assert!(sandbox.table("solve random.toml --moves 1")[0]["detail"].contains("for one draw only: w,"));
}

/// The opponent's rook meets its goal at once. With a statue it has no move, and loses.
#[test]
fn the_report_finds_the_piece_that_makes_a_quarter_of_the_draws_hopeless() {
    let sandbox = Sandbox::new();
    sandbox.write("c/campaign.toml", "reference = 'random'\nopponent = 'search:nodes=200'");
    sandbox.write("c/rules.toml", "extends = 'zombies'\npieces.statue = { letter = 'T', value = 1 }");
    let mission = "layout = 'w,Kwa1'\ngoal = 'survive 1 move'\nopponent_goal = 'reach rank 1'\nrandom = [\n\
                   { side = 'black', pieces = ['rook', 'statue', 'statue', 'statue'], count = 1, zone = 'h8' },\n\
                   { side = 'white', pieces = ['pawn', 'adviser'], count = 1, zone = 'a3' }]";
    sandbox.write("c/m.toml", mission);
    let text = sandbox.ok("missions c --bots random --games 800 --out out").replace("\n  ", " ");
    assert!(text.contains("of the draws are hopeless") && text.contains("Draws with a black"), "{text}");
    let row = &rows(&sandbox.read("out/setups.csv"))[0];
    for (figure, truth) in [("", 0.75), ("spread_", f64::sqrt(0.75 * 0.25)), ("hopeless_", 0.25)] {
        let [low, high] = ["low", "high"].map(|end| number(row, &format!("{figure}{end}")));
        assert!(low <= truth && truth <= high && high - low < 0.15, "{figure} {row:?}");
    }
    assert!(row["hopeless_layout"].contains("Rbh8"));
    assert!(sandbox.ok(&format!("replay {} c", row["hopeless_game"])).contains("failed"));
    for piece in rows(&sandbox.read("out/drawn.csv")) {
        assert_eq!(piece["decides"] == "true", piece["side"] == "black", "{piece:?}");
        assert!(piece["piece"] != "rook" || number(&piece, "effect") == -1.0);
    }
}

#[test]
fn a_faulty_set_up_gets_its_line_and_remedy() {
    let mistakes = [
        (WAVES, "Zbc8", "Kbc8", 7, "a royal cannot come"),
        (WAVES, "Zbc8", "Zbf8", 7, "used twice"),
        (WAVES, "Zbc8", "*c8", 7, "in `layout`"),
        (WAVES, "Nwb1", "~c8", 7, "could never appear"),
        (WAVES, "times = 2", "", 5, "`every` needs `times`"),
        (WAVES, "every = 3", "", 6, "`times` needs `every`"),
        (WAVES, "times = 2", "times = 1001", 6, "from 1 to 1000"),
        (WAVES, "every = 3", "every = 5000", 3, "lower `times` or `every`"),
        (WAVES, "after = 2", "after = 10", 3, "never comes"),
        (WAVES, "after = 2", "", 3, "`after` is missing"),
        (RANDOM, "budget = 11", "budget = 6", 3, "the cube is never drawn"),
        (RANDOM, "budget = 11", "budget = 500", 3, "lower `budget`"),
        (RANDOM, "budget = 11", "", 3, "either `budget` or `count`"),
        (RANDOM, "'cube'", "'cub'", 5, "did you mean `cube`"),
        (RANDOM, "a7-h8", "*1", 3, "it would promote"),
        (RANDOM, "a7-h8", "a7-h9", 7, "off the board"),
        (RANDOM, "survive 9 moves", "capture every dame", 3, "gives a game: the goal is met"),
        (RANDOM, "w,Kwe1", "w,Kbe2,Kwe1", 3, "the first move can take black's royal"),
    ];
    let sandbox = Sandbox::new();
    for (text, old, new, line, remedy) in mistakes {
        sandbox.write("m.toml", text.replace(old, new));
        let message = sandbox.refused("solve m.toml");
        assert!(message.contains(&format!("m.toml:{line}:")) && message.contains(remedy), "{new}\n{message}");
        assert_eq!(message.matches("error:").count(), 1, "{message}");
    }
}

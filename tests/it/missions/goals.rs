//! The ways to win, for the player and for the opponent.

use super::{campaign, described};
use crate::program::{Sandbox, number};
use evenmatch::game::Objective;

const LAYOUT: &str = "layout = 'w,Kwe1,Rwa1,Nwb1,Pwa2,Pwb2,Kbe8,Sbb6,Sbd6,Sbf6,Zbh6'";
const ZONES: &str = "[zones]\nhill = 'd4-e5'\ncamp = { white = 'h1', black = 'a8' }\nfar = 'a8 b8'";

fn objective(keys: &str) -> (Objective, String) {
    let campaign = campaign(ZONES, &format!("{LAYOUT}\n{keys}"));
    (campaign.missions[0].objective, campaign.missions[0].goal_text(&campaign.rules))
}

#[test]
fn each_table_has_words_that_mean_the_same() {
    let forms = [
        ("{ capture = 'zombie' }", "capture every zombie"),
        ("{ capture = 'peon', left = 2 }", "capture all but 2 peons"),
        ("{ capture = ['peon', 'zombie'], left = 1 }", "capture all but 1 peon and zombie"),
        ("{ capture = '*' }", "capture every piece"),
        ("{ checks = 3 }", "give 3 checks"),
        ("{ reach = ['g8', 'h8'], piece = 'king' }", "bring a king to g8 or h8"),
        ("{ reach = '*8', piece = 'pawn', count = 2 }", "bring 2 pawns to rank 8"),
        ("{ reach = 'h*', piece = ['knight', 'rook'] }", "bring a knight or rook to file h"),
        ("{ reach = 'hill', count = 3 }", "bring 3 pieces to d4-e5"),
        ("{ reach = 'camp' }", "bring any piece to h1"),
    ];
    for (table, words) in forms {
        let read = objective(&format!("goal = {table}"));
        assert_eq!(read.1, words);
        assert_eq!(objective(&format!("goal = '{words}'")), read);
        // A spreadsheet's cell may hold the table as text.
        assert_eq!(objective(&format!("goal = \"{table}\"")), read);
    }
}

#[test]
fn squares_are_never_mirrored() {
    let words = |keys: &str| objective(keys).1;
    assert_eq!(words("player = 'black'\ngoal = { reach = 'far' }"), "bring any piece to a8 or b8");
    assert_eq!(words("player = 'black'\ngoal = 'reach camp'"), "bring any piece to a8");
    let threat = words("goal = 'survive 9 moves'\nopponent_goal = { reach = '*1', piece = 'zombie' }");
    assert_eq!(threat, "survive 9 moves, and not let the opponent bring a zombie to rank 1");
}

#[test]
fn the_opponents_goal_loses_the_mission() {
    let sandbox = Sandbox::new();
    // The king is too far away to stop the peon.
    let row = "\"w,Kwh8,Sba3\",survive 5 moves";
    sandbox.write("m.csv", format!("name,layout,goal,opponent goal\nopen,{row},\nraid,{row},reach rank 1\n"));
    assert!(described(&sandbox, "m.csv")[1].contains("not let the opponent bring any piece to rank 1"));
    let solved = sandbox.table("solve m.csv --moves 5");
    assert_eq!([&solved[0]["verdict"], &solved[1]["verdict"]], ["win", "no-win"]);
    let command = "missions m.csv --bots hard --opponent search:nodes=200 --games 10";
    let played = sandbox.table(command);
    assert_eq!([0, 1].map(|mission| number(&played[mission], "cleared")), [10.0, 0.0]);
    assert!(sandbox.ok(command).contains("the opponent's goal met"));
}

#[test]
fn a_faulty_goal_gets_its_line_and_remedy() {
    let mistakes = [
        ("goal = { reach = 'h9' }", "use squares from a1 to h8"),
        ("goal = { reach = 'h8', count = 2 }", "lower `count`"),
        ("goal = 'bring 2 pawns to h8'", "lower `count`"),
        ("goal = { capture = 'peon', count = 2 }", "`count` belongs with `reach`"),
        ("goal = 'capture 2 peons'", "capture all but 2 peons"),
        ("goal = 'reach g8 and h8'", "`and` means nothing"),
        ("goal = 'give 100 checks'", "from 1 to 99"),
        ("goal = { capture = 'peon', left = 3 }", "the goal is met before"),
        ("opponent_goal = { reach = '*6' }", "the opponent's goal is met before"),
        ("opponent_goal = 'survive 5 moves'", "cannot count moves"),
        ("opponent_goal = { captur = 'rook' }", "did you mean `capture`"),
    ];
    let sandbox = Sandbox::new();
    for (keys, remedy) in mistakes {
        sandbox.write("m.toml", format!("{LAYOUT}\n{keys}"));
        let message = sandbox.refused("solve m.toml");
        assert!(message.contains("m.toml:2:") && message.contains(remedy), "{keys}\n{message}");
    }
}

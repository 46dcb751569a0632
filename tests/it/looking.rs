//! The commands that look at one position or piece: `moves`, `rules` and `perft`.

use crate::program::Sandbox;

#[test]
fn moves_gives_the_originals_test_its_answer() {
    let rows = Sandbox::new().table("moves b,Pwa2,Kwb2,Sbc3 --bot easy");
    let cells = |row: usize| {
        ["move", "from", "to", "captures", "layout", "score", "best"].map(|column| rows[row][column].as_str())
    };
    assert_eq!(cells(0), ["c3-a1=D", "c3", "a1", "1", "w,Dba1,Pwa2", "100", "true"]);
    assert_eq!(cells(1), ["c3-d2", "c3", "d2", "0", "w,Pwa2,Kwb2,Sbd2", "0", "false"]);
}

#[test]
fn perft_prints_the_number_alone() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.ok("perft --rules chess --depth 3"), "8902\n");
    assert!(sandbox.refused("perft --depth 3").contains("no start position"));
}

/// The squares that bear a mark in the diagram under a caption.
fn marked(text: &str, caption: &str, mark: char) -> String {
    let mut lines = text.lines().skip_while(|line| !line.starts_with("    ") || !line.contains(caption));
    let column = lines.next().unwrap_or_else(|| panic!("no `{caption}` in:\n{text}")).find(caption).unwrap();
    let row = |(rank, line): (u8, &str)| {
        let cells = ('a'..='h').zip(line.chars().skip(column).step_by(2));
        cells.filter(|&(_, cell)| cell == mark).map(|(file, _)| format!("{file}{rank}")).collect::<Vec<_>>()
    };
    (1..=8).rev().zip(lines).flat_map(row).collect::<Vec<_>>().join(" ")
}

#[test]
fn rules_draws_every_kind_of_capture() {
    let sandbox = Sandbox::new();
    let drawn = |keys: &str| sandbox.ok(&format!("rules A --set 'pieces.adviser={{{keys}}}'"));
    assert_eq!(marked(&drawn("moves = \"lhN\""), "moves", 'o'), "c6 b5 b3 c2");
    assert_eq!(marked(&drawn("moves = \"mWcfF\""), "takes", 'x'), "c5 e5");
    assert_eq!(marked(&drawn("jumps = \"vW\""), "jumps over", 'x'), "d5 d3");
    assert_eq!(marked(&drawn("sweeps = \"fR3\""), "sweeps through", 'x'), "d7 d6 d5");
    assert_eq!(marked(&drawn("shoots = \"sD\""), "shoots", 'x'), "b4 f4");
    let cannon = drawn("moves = \"cfpR\"");
    assert_eq!([marked(&cannon, "takes by a hop", '+'), marked(&cannon, "takes by a hop", 'x')], ["d5", "d8 d7 d6"]);
    assert_eq!(marked(&sandbox.ok("rules pawn"), "moves from rank 2", 'o'), "d4 d3");
    assert_eq!(marked(&sandbox.ok("rules zombie"), "after", 'Z').split(' ').count(), 4);
    assert!(sandbox.ok("rules").lines().all(|line| line.chars().count() <= 100));
    assert!(sandbox.refused("rules cub").contains("did you mean `cube`"));
}

#[test]
fn rules_draws_zones_and_effects() {
    let sandbox = Sandbox::new();
    let drawn = |keys: &str| sandbox.ok(&format!("rules A --set 'pieces.adviser={{{keys}}}'"));
    let palace = drawn("confined = \"d1-e2\"");
    assert_eq!([marked(&palace, "stays within", '#'), marked(&palace, "moves", 'o')], ["d2 e2 d1 e1", "e2 d1 e1"]);
    let pusher = drawn("pushes = \"fW\"");
    assert_eq!([marked(&pusher, "pushes x", 'x'), marked(&pusher, "pushes x", '+')], ["d5", "d6"]);
    assert_eq!(marked(&drawn("flanks = \"sW\""), "flanks x", '+'), "b4 f4");
    assert_eq!(marked(&drawn("explodes = \"F\""), "explodes on", 'x'), "c5 e5 c3 e3");
    assert_eq!(marked(&drawn("moves = \"fW\", moves_in = { a1 = \"N\" }"), "moves from a1", 'o'), "b3 a2 c2");
    assert_eq!(marked(&sandbox.ok("rules --rules kingofthehill"), "white wins on", '#'), "d5 e5 d4 e4");
    let words = sandbox.ok("rules --rules tablut").replace('\n', " ");
    assert!(
        words.contains("White wins if it manages to bring a king to a* or ") && !words.contains("Black wins"),
        "{words}"
    );
}

#[test]
fn moves_names_what_a_blast_takes_and_a_blow_wounds() {
    let sandbox = Sandbox::new();
    let row = |arguments: &str, text: &str| {
        let rows = sandbox.table(&format!("moves {arguments}"));
        let row = rows.iter().find(|row| row["move"] == text).unwrap_or_else(|| panic!("no {text} in {rows:?}"));
        ["from", "to", "piece", "captures", "victims"].map(|column| row[column].clone())
    };
    assert_eq!(row("w,Kwa1,Rwe1,Nbe7,Kbe8 --rules atomic", "e1-e7"), ["e1", "e7", "rook", "2", "knight e7, king e8"]);
    let ogre = "w,Kwa1,Rwe1,Nw@,Abe7 --set pieces.adviser.health=3 --set game.may_pass=true";
    assert_eq!(row(ogre, "e1*e7"), ["e1", "e1", "rook", "0", "adviser e7 (2 left)"]);
    assert_eq!(row(ogre, "N@c4"), ["", "c4", "knight", "0", ""]);
    assert_eq!(row(ogre, "pass"), ["", "", "", "0", ""]);
}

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

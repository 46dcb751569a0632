//! A mistake in a key is told with its line, the problem and the remedy.

use super::{assert_faults, extended};
use evenmatch::{Position, Rules};

/// Each case is one line that is added to a built-in rule set, and what the message must say.
#[track_caller]
fn assert_mistakes(base: &str, cases: &[(&str, &str, &str)]) {
    for (line, problem, remedy) in cases {
        assert_faults(Rules::parse(&format!("extends = '{base}'\n{line}")), &[&format!("2 | {line}"), problem, remedy]);
    }
}

#[test]
fn in_a_zone() {
    for key in ["home", "confined", "promotes_in", "drops_in", "en_passant"] {
        let [off, vague, number] = ["'a1-i9'", "'middle'", "4"].map(|zone| format!("pieces.pawn.{key} = {zone}"));
        assert_mistakes(
            "chess",
            &[
                (&off, "`a1-i9` is off the board", "from a1 to h8"),
                (&vague, "`middle` is not a zone", "a rectangle (d1-f3)"),
                (&number, key, "a zone in double quotes"),
            ],
        );
    }
    assert_mistakes(
        "kingofthehill",
        &[
            ("pieces.king.confined = 'hil'", "`hil` is not a zone", "did you mean `hill`"),
            ("pieces.king.confined = { whit = '*1' }", "`whit`", "did you mean `white`"),
            ("zones.e4 = '*1'", "`e4` reads as squares", "another name"),
            ("pieces.pawn.moves_in = 'sW'", "`moves_in` must be a table", "give each zone its moves"),
            ("pieces.pawn.moves_in = { '*9' = 'sW' }", "`*9` is off the board", "from a1 to h8"),
            ("pieces.pawn.moves_in = { hill = 'sX' }", "`X` is not supported", "then an atom"),
        ],
    );
}

#[test]
fn in_a_way_to_win() {
    assert_mistakes(
        "chess",
        &[
            ("game.wins = 'e4'", "`wins`", "{ checks = 3 }"),
            ("game.wins = [{ piece = 'king' }]", "is one of `reach`, `capture` and `checks`", "{ checks = 3 }"),
            ("game.wins = [{ reach = 'e4', checks = 2 }]", "is one of `reach`, `capture` and `checks`", "write {"),
            ("game.wins = [{ reach = 'e9' }]", "`e9` is off the board", "from a1 to h8"),
            ("game.wins = [{ reach = 'e4', piece = 'kng' }]", "`kng`", "did you mean `king`"),
            ("game.wins = [{ reach = 'e4', count = 2 }]", "no room for 2 pieces", "lower `count`"),
            ("game.wins = [{ reach = 'e4', cont = 1 }]", "`cont`", "did you mean `count`"),
            ("game.wins = [{ reach = 'e4', left = 1 }]", "`left` belongs with `capture`", "leave it out"),
            ("game.wins = [{ capture = 'rok' }]", "`rok`", "did you mean `rook`"),
            ("game.wins = [{ capture = [] }]", "nothing to capture", "name a piece"),
            ("game.wins = [{ capture = 'rook', left = -1 }]", "`left`", "from 0 to 128"),
            ("game.black.wins = [{ checks = 0 }]", "`checks`", "from 1 to 99"),
        ],
    );
    assert_mistakes("checkers", &[("game.wins = [{ checks = 3 }]", "no piece can be checked", "`royal = true`")]);
}

#[test]
fn in_the_game_table() {
    assert_mistakes(
        "chess",
        &[
            ("game.draws = ['KN K']", "does not name two armies", "\"KN v K\""),
            ("game.draws = ['KX v K']", "no piece has the letter `X`", "\"KN v K\""),
            ("game.repeating = 'los'", "`los`", "did you mean `loss`"),
            ("game = { repeating = 'loss', repetitions = 0 }", "repetitions are off", "2 or more"),
            ("game.may_pass = 'yes'", "`may_pass`", "true or false"),
            ("game.drops = 1", "`drops`", "true or false"),
            ("game.castles_to = 'c1 g2'", "two squares of one rank", "\"c1 g1\""),
            ("game.turn = 2", "a second could take the royal", "`check = false`"),
            ("game.black.turn = 'each'", "a second could take the royal", "`check = false`"),
            ("game.white.may_pas = true", "`may_pas`", "did you mean `may_pass`"),
            ("game.white.drops = true", "`drops`", "forced_capture"),
        ],
    );
    assert_mistakes(
        "zombies",
        &[
            ("game.castles_to = 'c1 g1'", "no castling", "`castling = true`"),
            ("game.turn = 0", "`turn`", "from 1 to 9, or \"each\""),
            ("game = { turn = 'each', drops = true }", "no move for a drop", "give `turn` a number"),
        ],
    );
}

#[test]
fn in_a_piece() {
    let mistake = |keys: &[&str], value: &str, problem: &str, remedy: &str| {
        keys.iter()
            .for_each(|key| assert_mistakes("loop", &[(&format!("pieces.pawn.{key} = {value}"), problem, remedy)]))
    };
    mistake(&["becomes", "returns_as", "leaves", "immune"], "'rok'", "`rok`", "did you mean `rook`");
    mistake(&["becomes", "returns_as", "leaves"], "['rook', 'queen']", "takes only one piece", "name one");
    mistake(
        &["may_decline", "must_capture", "blast_proof", "flies"],
        "'yes'",
        "cannot have this value",
        "true or false",
    );
    mistake(&["flanks", "pushes"], "'N'", "`N` is not supported here", "the steps W, F and K");
    mistake(&["blasts", "explodes"], "'R'", "`R` is not supported here", "single leaps");
    mistake(&["health", "damage"], "10", "cannot have this value", "from 1 to 9");
    mistake(&["becomes", "leaves"], "'king'", "keeps exactly the royal", "`check = false`");
    mistake(&["returns_as"], "'king'", "a royal never goes to a hand", "leave this key out");
    assert_mistakes(
        "chess",
        &[
            ("pieces.rook.promotes_in = '*7'", "does not promote", "add `promotes"),
            ("pieces.rook.may_decline = true", "does not promote", "add `promotes"),
            ("pieces.rook.returns_as = 'pawn'", "go to no hand", "`drops = true`"),
            ("pieces.king.health = 2", "no use for health", "`check = false`"),
        ],
    );
    assert_mistakes("russian", &[("pieces.man.may_decline = true", "cannot be declined", "`promotes_mid_chain`")]);
}

#[test]
fn in_a_layout() {
    let rules = extended("zombies", "pieces.king.health = 3\ngame.black.turn = 'each'\ngame.wins = [{ checks = 2 }]");
    for (layout, problem, remedy) in [
        ("w,Kwe1:4,Sbd6", "at most 3", "raise `health` under [pieces.king]"),
        ("w,Kwe1,Sbd6,Pw@:1", "has all its health", "write Pw@"),
        ("w,Kwe1,Sbd6,Kw@", "a royal piece in hand", "put it on the board"),
        ("w,Kwe1,Sbd6,Sb@", "no move for a drop", "give `turn` a number"),
        ("w,Kwe1,Sbd6,~d6", "d6 is used twice", "a free square"),
        ("w,Kwe1,Sbd6,%i1", "`i1` is off the board", "from a1 to h8"),
        ("8/8/3s4/8/8/8/8/4K3 w - - 0 1 e2:1", "no piece stands on e2", "a wounded piece"),
        ("8/8/3s4/8/8/8/8/4K3 w - - 3+1 0 1", "from 0 to 2 more checks", "as in 3+3"),
        ("8/8/3s4/8/8/8/8/4K3[X] w", "no piece has the letter `X`", "K king"),
        ("8/8/3s4/8/8/8/8/4K3 w - - 0+1 0 1", "has already met one of the rules' `wins`", "change the pieces"),
    ] {
        assert_faults(Position::parse(&rules, layout), &[problem, remedy]);
    }
}

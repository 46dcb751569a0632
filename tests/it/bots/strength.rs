//! Each bot beats the one below it.

use crate::program::{Sandbox, number};

const ARMIES: &str = "--layout 'rnzckdar/pspsspsp/8/8/8/8/PSPSSPSP/RNZCKDAR w' --opening 4";

fn assert_order(subject: &str, bots: &str, games: u32) {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("battle {subject} --bots {bots} --games {games} --threads 1 --store none --out ."));
    let ratings = crate::program::rows(&sandbox.read("ratings.csv"));
    assert_eq!(Vec::from_iter(ratings.iter().map(|row| row["bot"].as_str())).join(","), bots, "{subject}");
    assert!(number(&ratings[0], "lead_low") > 0.0, "{subject}: {ratings:?}");
}

#[test]
fn hard_beats_good() {
    for subject in [ARMIES, "--rules chess", "--rules russian"] {
        assert_order(subject, "hard,good", 8);
    }
}

#[test]
#[ignore = "plays 800 games"]
fn hard_leads_good_by_300_elo_in_each_board_game() {
    let names = "antichess atomic breakthrough capablanca horde international kingofthehill loop tablut threecheck";
    for name in names.split(' ') {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("battle --rules {name} --bots hard,good --games 40 --store none --out ."));
        let leader = &crate::program::rows(&sandbox.read("ratings.csv"))[0];
        assert!(leader["bot"] == "hard" && number(leader, "lead_low") >= 300.0, "{name}: {leader:?}");
    }
}

#[test]
fn each_preset_leads_the_one_before_by_150_elo() {
    for subject in [ARMIES, "--rules chess", "--rules checkers", "--rules russian", "--rules brazilian"] {
        for (bots, games) in [("casual,novice", 200), ("skilled,casual", 120)] {
            let sandbox = Sandbox::new();
            sandbox.ok(&format!("battle {subject} --bots {bots} --games {games} --store none --out ."));
            let leader = &crate::program::rows(&sandbox.read("ratings.csv"))[0];
            assert!(bots.starts_with(&leader["bot"]) && number(leader, "lead") >= 150.0, "{subject}: {leader:?}");
        }
    }
}

#[test]
fn people_play_to_lose_their_pieces_where_that_wins() {
    assert_order("--rules checkers --set game.no_moves=win", "skilled,casual,random", 40);
}

#[test]
fn mcts_beats_random() {
    assert_order("--rules checkers", "mcts:playouts=100,random", 8);
    assert_order("--layout 'w,Kwe1,Cwa1,Swd2,Swf2,Kbe8,Cbh8,Sbc7,Sbe7'", "mcts:playouts=100,random", 8);
}

#[test]
fn hard_gives_its_pieces_away_where_that_wins() {
    assert_order("--rules checkers --set game.no_moves=win", "hard,random", 8);
}

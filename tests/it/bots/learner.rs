//! What `learner` gains, and that it learns the same everywhere.

use crate::program::{Sandbox, number, rows};

#[test]
fn it_learns_a_game_that_the_general_weights_do_not_foresee() {
    let sandbox = Sandbox::new();
    let learning = &sandbox.table("learn --rules antichess --games 300")[0];
    assert!(learning["kept"] == "true" && number(learning, "games") >= 300.0, "{learning:?}");
    sandbox.ok("battle --rules antichess --bots learner:games=300:nodes=300,search:nodes=300 --games 100 --out .");
    let leader = &rows(&sandbox.read("ratings.csv"))[0];
    assert!(leader["bot"].starts_with("learner") && number(leader, "lead_low") > 50.0, "{leader:?}");
}

#[test]
fn a_lesson_that_wins_no_match_is_dropped() {
    let sandbox = Sandbox::new();
    let rules =
        "[board]\nfiles = 4\nranks = 4\nstart = 'w,Awa1,Abd4'\n[pieces.a]\nletter = 'A'\nvalue = 1\nmoves = 'mK'\n";
    sandbox.write("peace.toml", rules);
    let learning = &sandbox.table("learn --rules peace.toml --games 24")[0];
    assert_eq!((number(learning, "score"), learning["kept"].as_str()), (0.5, "false"));
    let scores = |bot| sandbox.ok(&format!("moves --rules peace.toml --bot {bot} --format csv"));
    assert_eq!(scores("learner:games=24"), scores("hard"));
}

#[test]
fn threads_shards_and_the_store_change_no_byte() {
    let sandbox = Sandbox::new();
    let run = |more: &str| {
        sandbox.ok(&format!(
            "battle --rules antichess --bots learner:games=64:nodes=100,good --games 8 --format csv {more}"
        ))
    };
    let alone = run("--threads 1 --store none");
    assert_eq!(run("--threads 3 --store none"), alone);
    for shard in ["1/2", "2/2"] {
        run(&format!("--store shared --shard {shard}"));
    }
    assert_eq!(run("--store shared"), alone);
}

#[test]
fn it_practises_with_hands_health_checks_and_long_turns() {
    let sandbox = Sandbox::new();
    let tactics = "--rules zombies --set game.turn=2 --set pieces.rook.health=3 --set pieces.peon.explodes=K";
    for rules in ["--rules loop", "--rules threecheck", "--rules tablut", tactics] {
        let learning = &sandbox.table(&format!("learn {rules} --set game.ply_limit=30 --games 24"))[0];
        assert_eq!((number(learning, "games"), number(learning, "match_games")), (24.0, 32.0), "{rules}");
    }
}

#[test]
fn its_games_between_random_armies_can_be_replayed() {
    let sandbox = Sandbox::new();
    sandbox.ok("pieces --rules antichess --bots learner:games=200:nodes=60 --games 30 --out out");
    assert!(rows(&sandbox.read("out/pieces.csv")).iter().all(|row| number(row, "practice_games") >= 200.0));
    for life in rows(&sandbox.read("out/evidence.csv")).iter().filter(|life| life["piece"] == "queen") {
        let game = sandbox.table(&format!("replay {} --rules antichess", life["biggest_game"]));
        assert_eq!(game[number(life, "biggest_ply") as usize - 1]["piece"], "queen");
    }
}

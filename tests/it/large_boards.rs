//! Every command works past the eighth file and rank.

use crate::program::{Sandbox, number, rows};
use std::collections::BTreeSet;

const LAYOUT: &str = "w,Kwl1,Rwa1,Qwk2,Pwj2,Pwl9,Kba10,Sbc9,Zbi8,*f5";

fn campaign() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("rules.toml", "extends = 'zombies'\nboard = { files = 12, ranks = 10 }");
    sandbox.write("missions/campaign.toml", "rules = '../rules.toml'\nreference = 'good'");
    sandbox.write("missions/1.toml", format!("layout = '{LAYOUT}'\nmove_limit = 30"));
    sandbox.write(
        "missions/2.toml",
        "layout = 'w,Kwa1,Nwi6,Sbb9'\ngoal = { reach = ['k10'], piece = 'knight' }\nmove_limit = 4",
    );
    sandbox
}

#[test]
fn a_board_past_a_limit_is_refused_by_its_name() {
    let refusal =
        |files, ranks| Sandbox::new().refused(&format!("rules --set board.files={files} --set board.ranks={ranks}"));
    assert!(refusal(12, 11).contains("has 132 squares, and the limit is 128"));
    assert!(refusal(13, 2).contains("from 2 to 12"));
}

#[test]
fn squares_and_runs_of_two_digits_are_read_and_written() {
    let sandbox = campaign();
    let moves = sandbox.table("moves --rules rules.toml 'k11/11P/12/12/12/12/12/12/12/R10K w'");
    let after = |text: &str| moves.iter().find(|row| row["move"] == text).map(|row| row["layout"].as_str());
    assert_eq!(after("l9-l10=Q"), Some("b,Rwa1,Kwl1,Kba10,Qwl10"));
    assert_eq!(after("a1-a10"), Some("b,Kwl1,Pwl9,Rwa10"));
    assert_eq!(moves.len(), 1 + 3 + 9 + 10);
    assert_eq!(sandbox.ok("perft --rules rules.toml --depth 1 'w, Rw a1, K w l10, Kb b10'").trim(), "23");
    assert!(sandbox.refused("moves --rules rules.toml w,Kwa11,Kba1").contains("from a1 to l10"));
}

#[test]
fn a_range_of_seven_is_a_limit_only_where_lines_are_longer() {
    let count = |files| {
        Sandbox::new().ok(&format!("perft --depth 1 --set board.files={files} --set pieces.rook.moves=sR7 w,Rwa1,Kba8"))
    };
    assert_eq!([8, 12].map(count), ["7\n", "7\n"]);
    let flies =
        |files| Sandbox::new().run(&format!("rules dame --set board.files={files} --set pieces.dame.jumps=B7")).status;
    assert_eq!([8, 12].map(flies), [0, 2]);
}

#[test]
fn diagrams_and_routes_cover_the_board() {
    let sandbox = campaign();
    let diagram = sandbox.ok("rules rook --rules rules.toml");
    assert!(diagram.contains(" 5  o o o o o R o o o o o o") && diagram.contains("\n10  . . . . . o"), "{diagram}");
    let route = sandbox.table("route --rules rules.toml w,Bwc1,Sbb9 c1 l10");
    assert_eq!(number(&route[0], "cost"), 1.0);
}

#[test]
fn the_solver_and_every_bot_find_a_far_goal() {
    let sandbox = campaign();
    assert_eq!(sandbox.table("solve missions/2.toml --rules rules.toml")[0]["moves"], "2");
    let bots = "random,easy,good,casual,hard,mcts:playouts=300";
    let results = sandbox.table(&format!("missions missions/2.toml --rules rules.toml --games 10 --bots {bots}"));
    let rate = |bot: &str| number(results.iter().find(|row| row["bot"].starts_with(bot)).unwrap(), "clear_rate");
    assert!(rate("hard") == 1.0 && rate("casual") > 0.5 && rate("mcts") > 0.5 && rate("random") < 0.5, "{results:?}");
}

#[test]
fn a_report_draws_the_board_and_its_games_replay() {
    let sandbox = campaign();
    sandbox.ok("report --bots easy,good --games 20");
    assert!(sandbox.read("reports/latest/report.html").contains("M5 5h1v1h-1z"), "the wall on f5");
    let battle = rows(&sandbox.read("reports/latest/battle.csv"));
    let replay = sandbox.ok(&format!("replay {}", battle[0]["first_game"]));
    assert!(replay.contains("a b c d e f g h i j k l     "), "{replay}");
}

#[test]
fn an_engine_speaks_of_far_squares() {
    let sandbox = campaign();
    let talk = "position fen k11/12/12/12/12/12/12/12/12/1R9K w moves b1b10\ngo nodes 500\n";
    assert!(sandbox.fed("uci --rules rules.toml", talk).contains("bestmove a10b10"));
}

#[test]
fn every_command_that_reads_rules_runs_on_a_large_board() {
    let sandbox = campaign();
    sandbox.write("players.csv", "mission,attempts,cleared\n1,40,20\n2,40,30");
    let (rules, quick) = ("--rules rules.toml", "--bots good --games 4");
    let runs = [
        (format!("report {quick}"), "report.html"),
        ("diff reports/latest reports/latest".to_owned(), "The inputs are the same"),
        (format!("impact {quick} --format csv"), "queen,player"),
        (format!("missions {quick}"), "bring a knight to k10"),
        (format!("battle {quick} --format csv"), "good,good,4"),
        (format!("pieces {quick} --format csv"), "cube"),
        (format!("sides {rules} --set board.start={LAYOUT} {quick}"), "White scores"),
        ("check missions/2.toml --rules rules.toml --bots good --games 100".to_owned(), "1 mission"),
        (format!("calibrate missions players.csv {quick}"), "reference = "),
        ("solve --moves 2".to_owned(), "-k10"),
        (format!("tune --mission 1 --target 0..1 --out tuned {quick}"), "1 of 1 mission met the target"),
        (format!("moves {rules} {LAYOUT} --bot casual"), "l9-l10=Q"),
        (format!("route {rules} {LAYOUT} a1 k10"), "k10(+1)"),
        (format!("rules {rules}"), "12 × 10"),
        (format!("perft {rules} --depth 1 w,Rwl10,Sba2"), "20"),
        ("positions --count 1".to_owned(), "l9-l10=Q"),
        (format!("learn {rules} --set board.start={LAYOUT} --games 24"), "learner"),
        (format!("draft --budget 6 --pieces pawn,knight {quick}"), "army"),
        ("generate --count 1 --puzzles 1 --out made --effort quick".to_owned(), "made"),
        ("play".to_owned(), "a b c d e f g h i j k l"),
    ];
    for (command, wanted) in &runs {
        let ran = sandbox.run(command);
        // `check` may find a failure, which is an answer.
        assert!(ran.status < 2 && ran.out.contains(wanted), "{command}: {ran:?}");
    }

    // Other tests here run `replay` and `uci`, and the rest read no rules.
    let others = ["replay", "uci", "init", "bench", "completions", "help"];
    let help = sandbox.ok("--help");
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).filter(|name| !name.is_empty());
    let tried = runs.iter().filter_map(|(command, _)| command.split(' ').next()).chain(others);
    assert_eq!(BTreeSet::from_iter(names), BTreeSet::from_iter(tried));
}

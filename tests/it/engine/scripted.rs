//! Starting engines and setting their options, with shell scripts as the engines.

use super::outside::naming;
use crate::program::{Sandbox, number};

const OPTIONS: &str = "option name Layouts type check default true
option name UCI_LimitStrength type check default false
option name Skill Level type spin default 20 min 0 max 20
option name Book type string default <empty>";

/// Writes an engine that runs `at_start`, logs its options, and runs `at_go` before it plays the last legal move.
/// Gives the option that names it `mine`.
pub fn script(sandbox: &Sandbox, at_start: &str, at_go: &str) -> String {
    let text = format!(
        r#"{at_start}
        while read -r line; do case "$line" in
            uci) echo '{OPTIONS}'; echo uciok;;
            isready) echo readyok;;
            setoption*) printf '%s\n' "$line" >> options.log;;
            go*) {at_go}
                echo "bestmove ${{line##* }}";;
        esac; done"#
    );
    sandbox.write("bot.sh", text);
    naming("sh bot.sh")
}

const BATTLE: &str = "battle --rules checkers --games 1 --threads 1";

fn flowing(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_bot_that_cannot_start_is_an_error_that_quotes_it_in_every_command() {
    let sandbox = Sandbox::new();
    sandbox.write("m.toml", "layout = 'w,Kwa1,Rwb1,Sbd6'\ntarget = [0.1, 0.2]");
    let mine = script(&sandbox, "echo 'weights.bin is missing' >&2; exit 7", "");
    for command in [
        "check m.toml --bots mine",
        "missions m.toml --bots mine",
        "report m.toml --bots mine",
        "tune m.toml --bots mine --out tuned",
        "pieces --bots mine",
        "battle --rules chess --bots mine,good --sprt 0,5",
        "moves --rules chess --bot mine",
    ] {
        let message = flowing(&sandbox.refused(&format!("{command} {mine}")));
        assert!(message.contains("`weights.bin is missing`") && message.contains("status: 7"), "{command}: {message}");
    }
}

#[test]
fn a_bot_that_starts_only_once_is_an_error_too() {
    let sandbox = Sandbox::new();
    let mine = script(&sandbox, "mkdir lock || exit", "exit");
    let message = flowing(&sandbox.refused(&format!("{BATTLE} {mine} --bots mine,random")));
    assert!(message.contains("cannot start") && message.contains("mkdir"), "{message}");
}

#[test]
fn a_short_timeout_leaves_time_to_start() {
    let sandbox = Sandbox::new();
    let mine = script(&sandbox, "sleep 2.5", "");
    let rows = sandbox.table(&format!("{BATTLE} {mine} --bots mine:timeout=1,random"));
    assert_eq!(rows.iter().map(|row| number(row, "white_forfeits") + number(row, "black_forfeits")).sum::<f64>(), 0.0);
}

#[test]
fn options_and_values_that_the_engine_does_not_list_are_refused() {
    let sandbox = Sandbox::new();
    let mine = script(&sandbox, "", "");
    for (option, remedy) in [
        ("UCI_LimitStrenght=true", "UCI_LimitStrength"),
        ("node=5", "nodes"),
        ("UCI_LimitStrength=yes", "true"),
        ("Skill Level=21", "from 0 to 20"),
    ] {
        let message = flowing(&sandbox.refused(&format!("{BATTLE} {mine} --bots 'mine:{option},random'")));
        assert!(message.contains(remedy), "{message}");
    }
}

#[test]
fn a_value_can_hold_colons() {
    for book in [r"C:\books\a.bin", "/one:/two", "file:///a?b=c"] {
        let sandbox = Sandbox::new();
        let mine = script(&sandbox, "", "");
        sandbox.ok(&format!("{BATTLE} {mine} --bots 'mine:Book={book}:skill level=3:nodes=5,random'"));
        let expected = format!("setoption name Book value {book}\nsetoption name Skill Level value 3\n");
        assert!(sandbox.read("options.log").starts_with(&expected), "{}", sandbox.read("options.log"));
    }
}

/// What a chess engine with some options hears, until it gives up after its moves.
fn overheard(options: &[&str], arguments: &str, moves: &str) -> String {
    let sandbox = Sandbox::new();
    let listed =
        String::from_iter(options.iter().map(|name| format!("echo option name {name} type check default false;")));
    let text = format!(
        r#"set -- {moves}
        while read -r line; do echo "$line" >> heard.log; case "$line" in
            uci) {listed} echo uciok;;
            isready) echo readyok;;
            go*) echo "bestmove $1"; shift;;
        esac; done"#
    );
    sandbox.write("bot.sh", text);
    sandbox.ok(&format!("battle {arguments} {} --opening 0 --games 1 --threads 1", naming("sh bot.sh")));
    sandbox.read("heard.log")
}

#[test]
fn a_chess_engine_is_told_of_chess960_where_the_rules_or_the_user_ask_for_it() {
    let heard = |arguments: &str| {
        let subject = "--rules chess --layout '4k3/8/8/8/8/8/8/4K2R w K - 0 1'";
        overheard(&["UCI_Chess960"], &format!("{subject} {arguments}"), "e1h1 0000")
    };
    let (is_on, free) = ("setoption name UCI_Chess960 value true", "--set 'game.castles_to=c1 g1'");
    for arguments in [&format!("{free} --bots mine,random"), "--bots mine:UCI_Chess960=true,random"] {
        let heard = heard(arguments);
        assert!(heard.contains(is_on) && heard.contains("moves e1h1 "), "{heard}");
    }
    for arguments in ["--bots mine,random", &format!("{free} --bots mine:UCI_Chess960=false,random")] {
        let heard = heard(arguments);
        assert!(!heard.contains(is_on) && heard.contains("moves e1g1 "), "{heard}");
    }
}

#[test]
fn a_chess_engine_drops_and_passes_in_its_own_dialect() {
    let arguments = "--rules loop --set game.may_pass=true --layout w,Kwa1,Kbh8,Nw@ --bots mine,random";
    for (options, pass) in [(&[][..], "0000"), (&["UCI_Variant"], "a1a1")] {
        let heard = overheard(options, arguments, "0000 N@c2 0000x");
        let start = format!("position fen 7k/8/8/8/8/8/8/K7[N] w - - 0 1 moves {pass} ");
        assert!(heard.lines().any(|line| line.starts_with(&start) && line.contains(" N@c2 ")), "{heard}");
    }
}

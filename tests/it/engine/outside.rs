use crate::program::{Row, Sandbox, number, rows};
use std::{path::Path, process::Command};

/// Compiles a program of one file into the sandbox, and gives the option that names it `mine`.
fn engine(sandbox: &Sandbox, source: &str) -> impl Fn(&str) -> String + use<> {
    let program = sandbox.path(&format!("bot{}", std::env::consts::EXE_SUFFIX));
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join(source)).args(["--edition", "2024", "-o"]).arg(&program);
    assert!(rustc.status().unwrap().success());
    move |arguments| naming(&format!("\"{}\" {arguments}", program.display()))
}

pub fn naming(command: &str) -> String {
    format!("--engine {}", shlex::try_quote(&format!("mine={command}")).unwrap())
}

/// The sum of a column over the rows in which a bot has each colour. `{}` stands for the colour.
fn total(table: &[Row], bot: &str, column: &str) -> f64 {
    let as_colour = |colour| {
        let own = table.iter().filter(|row| row[colour].starts_with(bot));
        own.map(|row| number(row, &column.replace("{}", colour))).sum::<f64>()
    };
    as_colour("white") + as_colour("black")
}

#[test]
fn the_example_bot_plays_any_rules_and_beats_random() {
    let sandbox = Sandbox::new();
    let mine = engine(&sandbox, "examples/uci_bot.rs")("");
    let layout = "--layout 'w,Kwe1,Cwa1,Dwc1,Zwd2,Swf2,Pwg2,*d5,Kbe8,Cbh8,Dbf8,Zbe7,Sbc7,Pbb7'";
    for subject in [layout, "--rules chess", "--rules russian"] {
        let table = sandbox.table(&format!("battle {subject} {mine} --bots mine,random --games 12 --threads 1"));
        assert_eq!(total(&table, "mine", "{}_forfeits"), 0.0, "{subject}");
        if subject == layout {
            assert!(total(&table, "mine", "{}_wins") > total(&table, "random", "{}_wins"), "{table:?}");
        }
    }
}

#[test]
fn a_faulty_bot_forfeits_each_game_and_is_restarted() {
    let sandbox = Sandbox::new();
    let mine = engine(&sandbox, "tests/it/engine/faulty_bot.rs");
    for (fault, bot, reason, plies) in [
        ("crash", "mine", "`out of ideas`", 2.0),
        ("hang", "mine:timeout=0.5", "did not answer in time", 2.0),
        ("flood", "mine", "flooded its output", 2.0),
        ("illegal", "mine", "is not legal", 2.0),
    ] {
        let options = "--rules checkers --opening 0 --games 2 --threads 2 --format csv";
        let ran = sandbox.run(&format!("battle {} --bots {bot},random {options}", mine(fault)));
        let table = rows(&ran.out);
        assert_eq!(ran.status, 0, "{ran:?}");
        assert!(ran.err.replace('\n', " ").contains(reason) && !ran.err.contains('\u{1b}'), "{ran:?}");
        assert_eq!([total(&table, "mine", "{}_forfeits"), total(&table, "random", "{}_wins")], [4.0; 2], "{fault}");
        assert_eq!(total(&table, "random", "{}_forfeits"), 0.0);
        // Only a fresh process makes the first move of a later game.
        let as_white = table.iter().find(|row| row["white"] == bot).unwrap();
        assert_eq!(number(as_white, "mean_plies"), plies, "{fault}");
    }
}

#[test]
fn a_program_that_cannot_start_is_bad_input() {
    let message = Sandbox::new().refused("battle --rules chess --engine mine=./missing --bots mine,random");
    assert!(message.contains("cannot start `./missing`"), "{message}");
}

#[test]
fn a_mission_file_cannot_name_an_engine() {
    let sandbox = Sandbox::new();
    sandbox.write("m.toml", "layout = 'w,Kwa1,Sbd6'\nopponent = 'mine'");
    let ours = naming(&format!("\"{}\" uci", env!("CARGO_BIN_EXE_evenmatch")));
    assert!(sandbox.refused(&format!("missions m.toml {ours} --bots good")).contains("unknown bot `mine`"));
}

#[test]
fn our_own_engine_plays_through_layouts() {
    for rules in ["chess", "russian"] {
        let ours = naming(&format!("\"{}\" uci --rules {rules}", env!("CARGO_BIN_EXE_evenmatch")));
        let table = Sandbox::new().table(&format!("battle --rules {rules} {ours} --bots mine,easy --games 3"));
        assert_eq!(total(&table, "mine", "{}_wins"), 6.0, "{table:?}");
    }
}

#[test]
fn our_own_engine_plays_drops_passes_and_long_turns_without_a_forfeit() {
    for rules in ["loop --set game.may_pass=true", "checkers --set game.white.turn=each --set game.black.turn=2"] {
        let ours = naming(&format!("\"{}\" uci --bot good --rules {rules}", env!("CARGO_BIN_EXE_evenmatch")));
        let table = Sandbox::new().table(&format!("battle --rules {rules} {ours} --bots mine,random --games 2"));
        assert!(total(&table, "mine", "{}_forfeits") == 0.0 && total(&table, "mine", "{}_wins") > 0.0, "{table:?}");
    }
}

#[test]
fn an_opponent_that_loses_to_random_gets_a_finding_and_a_warning() {
    let sandbox = Sandbox::new();
    let mine = engine(&sandbox, "tests/it/engine/faulty_bot.rs")("illegal");
    sandbox.write("m/campaign.toml", "rules = 'checkers'");
    sandbox.write("m/1.toml", "layout = 'w,Mwa1,Mwc1,Mbf8,Mbh8'");
    let options = format!("m {mine} --opponent mine --bots random --games 20");
    assert!(sandbox.ok(&format!("missions {options}")).contains("`mine` is weaker than `random`"));
    let checks = rows(&sandbox.run(&format!("check {options} --format csv")).out);
    assert!(checks.iter().any(|row| row["check"] == "opponent" && row["status"] == "warn"), "{checks:?}");
}

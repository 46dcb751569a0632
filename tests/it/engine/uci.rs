use crate::program::Sandbox;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};

struct Engine {
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Engine {
    fn start(sandbox: &Sandbox, options: &str) -> Self {
        let mut command = sandbox.command(&format!("uci {options}"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { output: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    /// Everything that it says up to the line that starts with `last`.
    fn ask(&mut self, commands: &str, last: &str) -> String {
        writeln!(self.child.stdin.as_mut().unwrap(), "{commands}").unwrap();
        let mut heard = String::new();
        loop {
            let line = self.output.next().unwrap_or_else(|| panic!("no `{last}` in:\n{heard}")).unwrap();
            heard += &format!("{line}\n");
            if line.starts_with(last) {
                return heard;
            }
        }
    }

    fn best(&mut self, position: &str, limits: &str) -> String {
        let heard = self.ask(&format!("position {position}\ngo {limits}"), "bestmove");
        heard.split_whitespace().last().unwrap().to_owned()
    }

    /// The last score of a search, as its unit and its number.
    fn score(&mut self, position: &str, limits: &str) -> (String, i32) {
        let heard = self.ask(&format!("position {position}\ngo {limits}"), "bestmove");
        let words: Vec<_> = heard.rsplit_once("score ").expect(&heard).1.split_whitespace().collect();
        (words[0].to_owned(), words[1].parse().unwrap())
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        assert!(self.child.wait().unwrap().success() || std::thread::panicking());
    }
}

const MATE_IN_ONE: &str = "fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
/// Black's only move is to g8, and then White mates.
const ONLY_MOVE: &str = "fen 7k/8/6K1/8/8/8/8/R7 b - - 0 1";
const MATED: &str = "fen R5k1/5ppp/8/8/8/8/8/4K3 b - - 1 1";
const STALEMATE: &str = "fen 7k/5Q2/8/8/8/8/8/K7 b - - 0 1";

#[test]
fn every_kind_of_limit_gets_an_answer() {
    let sandbox = Sandbox::new();
    let mut engine = Engine::start(&sandbox, "");
    assert!(engine.ask("uci", "uciok").contains("option name Layouts"));
    engine.ask("setoption name Hash value 16\nnonsense\n\nucinewgame\r\nisready", "readyok");
    for limits in ["", "nodes 1", "depth 2", "mate 1", "movetime 20", "wtime 400 btime 400 winc 5", "wtime -3 btime 1"]
    {
        assert_eq!(engine.best(MATE_IN_ONE, limits), "a1a8", "{limits}");
        assert_eq!(engine.best("startpos moves e2e4", limits).len(), 4, "{limits}");
    }
    assert!(engine.ask("position startpos\ngo nodes 3000", "bestmove").contains(" nodes 3000 "));
    assert!(!engine.ask("go depth 3", "bestmove").contains("depth 4"));
    assert!(engine.ask(&format!("position {MATE_IN_ONE}\ngo depth 4"), "bestmove").contains("score mate 1 "));
    assert_eq!(engine.best(MATE_IN_ONE, "depth 3 searchmoves e1e2"), "e1e2");
}

#[test]
fn an_endless_search_answers_isready_and_waits_for_stop() {
    let sandbox = Sandbox::new();
    let mut engine = Engine::start(&sandbox, "");
    for position in ["startpos", MATE_IN_ONE, ONLY_MOVE, MATED, STALEMATE, "fen 8/8 w"] {
        engine.ask(&format!("position {position}\ngo infinite"), "info");
        assert!(!engine.ask("isready", "readyok").contains("bestmove"));
        engine.ask("stop", "bestmove");
    }
    // The end of the input ends this one.
    engine.ask("position startpos\ngo infinite", "info");
}

#[test]
fn it_plays_on_past_draws_that_nobody_claimed() {
    let sandbox = Sandbox::new();
    let mut engine = Engine::start(&sandbox, "");
    let shuffling = format!("startpos moves{}", " g1f3 g8f6 f3g1 f6g8".repeat(3));
    assert_ne!(engine.best(&shuffling, "depth 2"), "0000");
    assert_eq!(engine.best(&MATE_IN_ONE.replace("0 1", "120 200"), "depth 2"), "a1a8");
}

#[test]
fn a_faulty_or_finished_position_gets_the_null_move() {
    let sandbox = Sandbox::new();
    let mut engine = Engine::start(&sandbox, "");
    for position in ["fen 8/8 w", "startpos moves e2e5", "", &format!("{MATE_IN_ONE} moves a1a8")] {
        assert_eq!(engine.best(position, "depth 2"), "0000", "{position}");
    }
}

#[test]
fn it_speaks_layouts_with_any_bot() {
    let sandbox = Sandbox::new();
    let mut engine = Engine::start(&sandbox, "--rules zombies --bot easy");
    assert_eq!(engine.best("layout b,Pwa2,Kwb2,Sbc3", "searchmoves c3-d2 c3-a1=D"), "c3-a1=D");
    engine.ask("setoption name Bot value hard\nisready", "readyok");
    assert!(engine.ask("position layout w,Kwa1,Rwb1,Kbe8,Rbh8\ngo nodes 9000", "bestmove").contains(" nodes 1500 "));
}

#[test]
fn finished_positions_and_only_moves_have_true_scores() {
    let sandbox = Sandbox::new();
    let mut engine = Engine::start(&sandbox, "");
    let mating = format!("{MATE_IN_ONE} moves a1a8");
    for (position, unit, score) in
        [(ONLY_MOVE, "mate", -1), (MATED, "mate", 0), (&mating, "mate", 0), (STALEMATE, "cp", 0)]
    {
        assert_eq!(engine.score(position, "depth 4"), (unit.to_owned(), score), "{position}");
    }
}

#[test]
fn a_won_position_stays_won_however_long_the_game() {
    let sandbox = Sandbox::new();
    let mut engine = Engine::start(&sandbox, "");
    for rounds in [25, 99, 100, 300] {
        let shuffling = " e1e2 e8e7 e2e1 e7e8".repeat(rounds);
        for last in ["", " h2h3 h7h6", " h2h3 h7h6 e1e2 e8e7"] {
            let position = format!("fen 4k3/7p/8/8/8/8/7P/3QK3 w - - 0 1 moves{shuffling}{last}");
            assert!(engine.score(&position, "depth 4").1 > 500, "{rounds}{last}");
        }
    }
}

#[test]
fn the_fifty_move_rule_is_seen_and_no_piece_is_given_away_before_it() {
    let sandbox = Sandbox::new();
    let mut engine = Engine::start(&sandbox, "");
    assert!(engine.best("fen 4k3/8/8/8/8/8/7P/3QK3 w - - 99 90", "depth 4").starts_with("h2"));
    let drawn = "fen 8/8/8/3k4/8/8/2Q5/7K w - - 99 90";
    assert_eq!(engine.score(drawn, "depth 4"), ("cp".to_owned(), 0));
    for _ in 0..30 {
        assert!(!["c2c4", "c2c5", "c2c6", "c2e4"].contains(&engine.best(drawn, "depth 4").as_str()));
    }
}

#[test]
fn the_ply_limit_of_the_rules_is_not_the_callers() {
    let sandbox = Sandbox::new();
    let mut engine = Engine::start(&sandbox, "--set game.ply_limit=5");
    let position = "fen 4k3/7p/8/8/8/8/7P/3QK3 w - - 0 1 moves h2h3 h7h6 h3h4 h6h5";
    assert!(engine.score(position, "depth 4").1 > 500);
}

#[test]
fn it_drops_and_passes() {
    let sandbox = Sandbox::new();
    let mut engine = Engine::start(&sandbox, "--rules loop --set game.may_pass=true");
    let smothered = "fen 6rk/6pp/8/8/8/8/8/K7[N] w - - 0 1";
    assert_eq!(engine.best(smothered, "depth 2"), "N@f7");
    assert_eq!(engine.score(&format!("{smothered} moves N@f7"), "depth 2"), ("mate".to_owned(), 0));
    for passes in ["0000 0000", "pass pass", "a1a1 h8h8"] {
        assert_eq!(engine.best(&format!("{smothered} moves {passes}"), "depth 2"), "N@f7", "{passes}");
    }
    assert_eq!(engine.best("layout w,Kwa1,Kbh8", "searchmoves pass"), "pass");
}

#[test]
fn it_castles_in_chess960_once_that_is_switched_on() {
    let sandbox = Sandbox::new();
    let mut engine = Engine::start(&sandbox, "");
    let mut moves = |commands: &str| engine.ask(&format!("{commands}\ngo perft 1"), "Nodes searched");
    let usual = "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1";
    assert!(moves(usual).contains("e1g1: 1\n"));
    assert!(moves(&format!("setoption name UCI_Chess960 value true\n{usual}")).contains("e1h1: 1\n"));
    for rights in ["KQ", "GA"] {
        let shuffled = format!("position fen 4k3/8/8/8/8/8/8/R4KR1 w {rights} - 0 1");
        assert!(["f1a1: 1", "f1g1: 1"].iter().all(|castling| moves(&shuffled).contains(castling)), "{rights}");
        assert!(moves(&format!("{shuffled} moves f1g1 e8e7")).contains("f1f8: 1"), "{rights}");
    }
}

#[test]
fn it_counts_moves() {
    let heard = Engine::start(&Sandbox::new(), "").ask("go perft 0\ngo perft 3", "Nodes searched");
    assert!(
        ["from 1 to 20", "e2e4: 600\n", "Nodes searched: 8902\n"].iter().all(|part| heard.contains(part)),
        "{heard}"
    );
}

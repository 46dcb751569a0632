//! The command line. Only this module prints or exits.

mod battle;
mod bench;
mod calibrate;
mod check;
mod console;
mod diff;
mod draft;
mod generate;
mod impact;
mod init;
mod input;
mod learn;
mod machine;
mod missions;
mod moves;
mod perft;
mod pieces;
mod play;
mod positions;
mod replay;
mod report;
mod report_folder;
mod route;
mod rules;
mod sides;
mod signals;
mod sitting;
mod solve;
mod tune;
mod uci;

use crate::Error;
use clap::{CommandFactory, Parser};
use std::process::ExitCode;

/// A balancing simulator for chess-like tactics games.
///
/// Bots of several strengths play your missions, and you learn which missions are too hard,
/// which pieces are overpowered, and what to change.
#[derive(Parser)]
#[command(name = "evenmatch", version, max_term_width = 100)]
#[command(after_help = "Examples:\n  evenmatch report\n  evenmatch init my-game && evenmatch report my-game")]
enum Command {
    /// Start a campaign of your own
    Init(init::Args),
    /// Run impact, missions, battle and pieces, write the files and print a summary
    Report(report::Args),
    /// Find which bot is stronger
    Battle(battle::Args),
    /// Find how hard each mission is, and for whom
    Missions(missions::Args),
    /// Find which pieces make the missions too hard or too easy, and what mends that
    Impact(impact::Args),
    /// Find which pieces are stronger than their price
    Pieces(pieces::Args),
    /// Find which side is favoured in a game for two players
    Sides(sides::Args),
    /// Let `learner` teach itself the rules, and see what that gains
    Learn(learn::Args),
    /// Say whether a campaign may ship, for use in CI
    Check(check::Args),
    /// Show what changed between two reports, beyond noise
    Diff(diff::Args),
    /// Show one game again, from its id
    Replay(replay::Args),
    /// Fit the reference player to real players' results, and predict theirs in every mission
    Calibrate(calibrate::Args),
    /// Play a mission yourself, against its opponent
    Play(sitting::Args),
    /// Prove that a mission can be won by force, or that it cannot
    Solve(solve::Args),
    /// Propose the smallest change that meets a target, or that makes a piece fair
    Tune(tune::Args),
    /// Make new missions along a curve of clear rates, or puzzles with one answer
    Generate(generate::Args),
    /// Find the strongest armies that a budget buys, and prices that make more pieces worth buying
    Draft(draft::Args),
    /// Draw how each piece moves and captures
    Rules(rules::Args),
    /// List the legal moves, and what a bot thinks of them
    Moves(moves::Args),
    /// Find a piece's cheapest way to some squares
    Route(route::Args),
    /// Print positions with their legal moves as JSON lines, to test your game's code
    Positions(positions::Args),
    /// Count move sequences, to test rules against known figures
    Perft(perft::Args),
    /// Act as a UCI engine, so that chess tools can drive the bots
    Uci(uci::Args),
    /// Print this build's speed, and a signature of its play
    Bench(bench::Args),
    /// Print shell completions
    #[command(
        after_help = "Example:\n  evenmatch completions bash > ~/.local/share/bash-completion/completions/evenmatch"
    )]
    Completions { shell: clap_complete::Shell },
}

/// How a command that did not fail ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    Done = 0,
    CheckFailed = 1,
    Interrupted = 130,
}

const BAD_INPUT: u8 = 2;

fn run(command: Command) -> Result<Exit, Error> {
    machine::Machine::default().tutor(Default::default());
    match command {
        Command::Report(args) => report::run(args.with_recorded_options()?),
        Command::Init(args) => init::run(args),
        Command::Check(args) => check::run(args),
        Command::Diff(args) => diff::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Impact(args) => impact::run(args),
        Command::Pieces(args) => pieces::run(args),
        Command::Missions(args) => missions::run(args),
        Command::Battle(args) => battle::run(args),
        Command::Calibrate(args) => calibrate::run(args),
        Command::Play(args) => sitting::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Tune(args) => tune::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Draft(args) => draft::run(args),
        Command::Rules(args) => rules::run(args),
        Command::Moves(args) => moves::run(args),
        Command::Route(args) => route::run(args),
        Command::Learn(args) => learn::run(args),
        Command::Sides(args) => sides::run(args),
        Command::Positions(args) => positions::run(args),
        Command::Perft(args) => perft::run(args),
        Command::Uci(args) => uci::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "evenmatch", &mut script);
            console::print(script).map(|()| Exit::Done)
        }
    }
}

pub fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(exit) => ExitCode::from(exit as u8),
        Err(error) => {
            console::eprint(&format!("{error}\n"));
            ExitCode::from(BAD_INPUT)
        }
    }
}

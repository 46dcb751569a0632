//! Writes what `human` sees in chess positions, for `checks/fit_human.py`.
//!
//! Each line of the input is `FEN,MOVE,LIMIT`: a position, its right move in coordinates, and the moves left for a
//! mate, or nothing. The output is a line of the cues' names, and then little-endian `f32`s for each legal move: the
//! line's number, whether it is the right move, its soundness, its cues, and for each level `is_preferred` and then
//! `is_tolerable`.

use evenmatch::bot::human::evidence;
use evenmatch::game::{Goal, Objective};
use evenmatch::{Game, Position, Rules};
use std::io::{BufWriter, Write, stdin, stdout};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (rules, mut out) = (Rules::load("chess")?, BufWriter::new(stdout().lock()));
    writeln!(out, "{}", evidence::cue_names().join(","))?;
    for (number, line) in stdin().lines().enumerate() {
        let line = line?;
        let [fen, right, limit] = line.split(',').collect::<Vec<_>>()[..] else {
            return Err(format!("line {} is not FEN,MOVE,LIMIT", number + 1).into());
        };
        let start = Position::parse(&rules, fen).map_err(|faults| faults.to_string())?;
        let mate = |limit| Objective {
            player: start.turn(),
            goal: Goal::Defeat,
            move_limit: Some(limit),
            opponent_goal: None,
        };
        let game = Game::new(&rules, start, limit.parse().ok().map(mate))?;
        let right = game.find_move(right).ok_or_else(|| format!("{right} is no move in {fen}"))?;
        for seen in evidence::gather(&game, right)? {
            let flags = seen.is_preferred.into_iter().chain(seen.is_tolerable).map(f32::from);
            for value in
                [number as f32, f32::from(seen.mv == right), seen.soundness].into_iter().chain(seen.cues).chain(flags)
            {
                out.write_all(&value.to_le_bytes())?;
            }
        }
    }
    Ok(out.flush()?)
}

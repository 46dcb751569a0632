//! The peer's side of `benches/speed.py`: cozy-chess, used as its own examples use it.
//!
//! `cozy perft DEPTH FEN` prints the leaves, and `cozy games COUNT` the plies of that many random games.

use cozy_chess::Board;
use fastrand::Rng;

/// As in our built-in chess.
const PLY_LIMIT: u64 = 400;

fn perft(board: &Board, depth: u8) -> u64 {
    let mut leaves = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            leaves += moves.len() as u64;
            return false;
        }
        for mv in moves {
            let mut next = board.clone();
            next.play_unchecked(mv);
            leaves += perft(&next, depth - 1);
        }
        false
    });
    leaves
}

fn random_games(count: u64) -> u64 {
    let (start, mut dice, mut list, mut plies) = (Board::default(), Rng::with_seed(1), Vec::new(), 0);
    for _ in 0..count {
        let mut board = start.clone();
        for _ in 0..PLY_LIMIT {
            list.clear();
            board.generate_moves(|moves| {
                list.extend(moves);
                false
            });
            if list.is_empty() || board.halfmove_clock() >= 100 {
                break;
            }
            board.play_unchecked(list[dice.usize(..list.len())]);
            plies += 1;
        }
    }
    plies
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["perft", depth, fen] => println!("{}", perft(&fen.parse()?, depth.parse()?)),
        ["games", count] => println!("{}", random_games(count.parse()?)),
        _ => println!("Run the benchmark with: python3 benches/speed.py"),
    }
    Ok(())
}

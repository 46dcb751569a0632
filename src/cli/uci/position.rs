//! The words after `position` and `history`.

use crate::game::Ending;
use crate::{Error, Game, Position, Rules};

/// Reads `startpos`, `fen …` or `layout …`, and then any `moves`.
pub fn read<'r>(rules: &'r Rules, words: &[&str]) -> Result<Game<'r>, Error> {
    let (setup, moves) = words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
    let start = match setup {
        ["startpos"] => Position::start(rules)?,
        ["fen", fields @ ..] => {
            Position::parse(rules, &fields.join(" ")).or_else(|_| without_counters(rules, fields))?
        }
        ["layout", tokens @ ..] => Position::parse(rules, &tokens.join(" "))?,
        _ => return Err(Error::input("this is no position", "write startpos, fen FEN or layout LAYOUT")),
    };
    let mut game = Game::new(rules, start, None)?;
    for text in moves.iter().skip(1) {
        let illegal =
            || Error::input(format!("`{text}` is not a legal move"), "check the moves before it, and --rules");
        game.play(game.find_move(text).ok_or_else(illegal)?)?;
        // It is for the caller to claim a draw, and it may play on.
        if let Some(Ending::QuietLimit | Ending::Repetition | Ending::PlyLimit) = game.outcome().map(|end| end.ending) {
            let fen = game.position().fen(rules);
            game.restart(without_counters(rules, &fen.split(' ').collect::<Vec<_>>())?)?;
        }
    }
    Ok(game)
}

fn without_counters(rules: &Rules, fields: &[&str]) -> Result<Position, Error> {
    Ok(Position::parse(rules, &fields[..fields.len().min(4)].join(" "))?)
}

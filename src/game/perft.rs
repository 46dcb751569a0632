use super::{Moves, Position, Scope, TooManyMoves};
use crate::board::{Geometry, on_geometry};
use crate::rules::Rules;

/// Counts the move sequences of a length, without hashing and without the draw limits.
///
/// ```
/// use evenmatch::{Position, Rules, game::perft};
/// let rules = Rules::load("chess")?;
/// assert_eq!(perft(&rules, &Position::start(&rules)?, 3)?, 8902);
/// # Ok::<(), evenmatch::Error>(())
/// ```
pub fn perft(rules: &Rules, position: &Position, depth: u8) -> Result<u64, TooManyMoves> {
    on_geometry!(rules.fastest(), |rules| count(rules, &position.on(), &mut vec![Moves::default(); depth.into()]))
}

hot!(
    fn count<G: Geometry>(
        rules: &Rules<G>,
        position: &Position<G>,
        lists: &mut [Moves<G>],
    ) -> Result<u64, TooManyMoves> {
        let Some((moves, deeper)) = lists.split_first_mut() else { return Ok(1) };
        moves.generate(rules, position, Scope::All)?;
        if deeper.is_empty() {
            return Ok(moves.len() as u64);
        }
        let (mut total, next) = (0, &mut position.copied());
        if let [leaves] = deeper {
            for mv in moves.iter() {
                next.follow(position, rules, mv);
                leaves.generate(rules, next, Scope::All)?;
                total += leaves.len() as u64;
            }
            return Ok(total);
        }
        for mv in moves.iter() {
            next.follow(position, rules, mv);
            total += count(rules, next, deeper)?;
        }
        Ok(total)
    }
);

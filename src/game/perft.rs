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
        let mut total = 0;
        match deeper {
            [] => total = moves.len() as u64,
            [leaves] => {
                let next = &mut { *position };
                for mv in moves.iter() {
                    next.return_to(position);
                    next.play(rules, mv);
                    leaves.generate(rules, next, Scope::All)?;
                    total += leaves.len() as u64;
                }
            }
            _ => {
                for mv in moves.iter() {
                    total += count(rules, &position.after(rules, mv), deeper)?;
                }
            }
        }
        Ok(total)
    }
);

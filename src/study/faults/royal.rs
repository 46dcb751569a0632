//! Royals that are under attack before the first move.

use super::Flaw;
use crate::game::{Ending, Outcome, Verdict};
use crate::{Error, Game, Mission, Move, Rules};

/// The first move can take a royal.
pub(super) fn exposed(rules: &Rules, mission: &Mission) -> Result<Option<Flaw>, Error> {
    let (start, objective) = (&mission.start, mission.objective);
    let game = Game::new(rules, *start, Some(objective))?;
    let royals_taken = |mv: Move| {
        let mut taken = mv.toll(rules, start).taken;
        taken.retain(|&(_, side, kind)| side != start.turn() && rules.piece(kind).is_royal());
        (mv, taken)
    };
    let worst =
        game.moves().iter().filter(|mv| mv.victims().any()).map(royals_taken).max_by_key(|(_, taken)| taken.len());
    let Some((mv, (royal, _, kind))) = worst.and_then(|(mv, taken)| Some((mv, *taken.first()?))) else {
        return Ok(None);
    };
    let name = rules.piece(kind).name();
    let detail = format!("the first move can take the {} {name} on {royal}: {}", !start.turn(), game.move_text(mv));
    let is_fatal = start.turn() != objective.player
        && sudden_end(&game, mv).is_some_and(|outcome| objective.verdict(outcome) == Verdict::Lost)
        && never_misses_a_win(rules, mission)?;
    let remedy = "move or shield the royal, or let the other side move first";
    Ok(Some(Flaw { is_fatal, ..Flaw::new("royal exposed", detail, remedy) }))
}

/// The side to move must save its royal, and most of its moves do not.
pub(super) fn attacked(rules: &Rules, mission: &Mission) -> Result<Option<Flaw>, Error> {
    let (start, side) = (&mission.start, mission.start.turn());
    let Some(royal) = start.royals(side).first() else { return Ok(None) };
    if !start.royal_is_attacked(rules, side)? {
        return Ok(None);
    }
    let game = Game::new(rules, *start, Some(mission.objective))?;
    let (mut trial, mut losing, loss) = (game.clone(), 0, Some(Outcome::won(!side, Ending::RoyalTaken)));
    for mv in game.moves().iter() {
        trial.rewind_to(&game);
        trial.play_unchecked(mv)?;
        losing += usize::from(trial.moves().iter().any(|reply| sudden_end(&trial, reply) == loss));
    }
    let moves = game.moves().len();
    if 2 * losing <= moves {
        return Ok(None);
    }
    let name = rules.piece(start.kind_on(royal)).name();
    let detail =
        format!("the {side} {name} on {royal} starts under attack, and is lost after {losing} of {moves} first moves");
    let is_fatal = losing == moves && side == mission.objective.player && never_misses_a_win(rules, mission)?;
    Ok(Some(Flaw { is_fatal, ..Flaw::new("royal attacked", detail, "move or shield the royal, or move its attacker") }))
}

fn sudden_end(game: &Game, mv: Move) -> Option<Outcome> {
    let position = game.position();
    game.referee.sudden_end(position.mover(mv), mv, &position.after(game.rules(), mv))
}

fn never_misses_a_win(rules: &Rules, mission: &Mission) -> Result<bool, Error> {
    let opponent = mission.opponent_player(rules)?;
    Ok(opponent.is_careful() || opponent.name() == "good")
}

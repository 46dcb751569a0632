//! One game again, from its id.

use super::attempts::scene;
use super::duel::{BROAD, Duel};
use super::id::{self, GameId, Origin};
use super::pieces::{replay_survey, survey_setting};
use crate::board::Side;
use crate::game::Outcome;
use crate::{Campaign, Error, Game, Mission, Player, Rules};

/// A finished game, and who played it.
#[derive(Clone, Debug)]
pub struct Replay<'c> {
    pub id: GameId,
    pub game: Game<'c>,
    /// White's and Black's bots.
    pub players: [String; 2],
    /// The mission whose layout it began from. Games between random armies have none.
    pub mission: Option<&'c Mission>,
}

pub(super) fn mission_of<'c>(campaign: &'c Campaign, id: &GameId) -> Option<&'c Mission> {
    let rules = &campaign.rules;
    let start_of = |mission: &Mission| match id.origin {
        Origin::Mission => scene(rules, std::slice::from_ref(mission.layout()), &mission.pools, mission.objective),
        _ => mission.start.identity(rules),
    };
    let candidates = if id.needs_only_rules() { &[] } else { &campaign.missions[..] };
    candidates.iter().find(|mission| id::setting(rules, &start_of(mission)) == id.setting)
}

fn retrace<'r>(rules: &'r Rules, played: &Game) -> Result<Game<'r>, Error> {
    let mut game = Game::new(rules, *played.start(), played.objective())?;
    if played.played().iter().try_for_each(|&mv| game.play(mv)).is_err() || game.outcome().is_none() {
        game.end(Outcome::ABANDONED);
    }
    Ok(game)
}

/// Plays a game again. There is none if the campaign lacks its rules or its mission.
/// An id from a version that played other games is an error.
pub fn replay<'c>(campaign: &'c Campaign, id: &GameId) -> Result<Option<Replay<'c>>, Error> {
    id.check_edition()?;
    let (rules, mission) = (&campaign.rules, mission_of(campaign, id));
    if mission.is_none() && survey_setting(rules) != id.setting {
        return Ok(None);
    }
    let players = [Player::parse(&id.players[0], rules)?, Player::parse(&id.players[1], rules)?];
    let played = match (id.origin, mission) {
        (Origin::Mission, Some(mission)) => {
            Some((mission.attempts(rules, players.each_ref(), id.seed).replay(id.number)?, mission.objective.player))
        }
        (Origin::Battle, Some(mission)) => {
            let is_broad = id.detail.as_deref() == Some(BROAD);
            let Ok(opening) = id.detail.as_deref().filter(|_| !is_broad).map_or(Ok(0), str::parse) else {
                return Ok(None);
            };
            let duel =
                Duel { rules, start: &mission.start, players: players.each_ref(), opening, is_broad, seed: id.seed };
            Some((duel.replay(id.number)?, Side::White))
        }
        (Origin::Survey, None) => replay_survey(rules, players.each_ref(), id)?,
        _ => None,
    };
    let Some((played, first_side)) = played else { return Ok(None) };
    // The game that was played borrows the players, which end here.
    let game = retrace(rules, &played)?;
    let players = Side::BOTH.map(|side| id.players[usize::from(side != first_side)].clone());
    Ok(Some(Replay { id: id.clone(), game, players, mission }))
}

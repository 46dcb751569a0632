//! The games that a report shows. Their moves are kept in the store, so that a second report plays none.

use super::id::Origin;
use super::{GameId, Replay, replay};
use crate::runner::{Best, Job, Need};
use crate::{Campaign, Error, Game, Position, Runner};

/// A game's start, the number of each move among the legal ones, and White's and Black's bots.
type Score = (String, Vec<usize>, [String; 2]);

struct Rerun<'a> {
    campaign: &'a Campaign,
    id: &'a GameId,
}

impl Job for Rerun<'_> {
    type Tally = Best<Score>;

    fn identity(&self) -> Option<String> {
        Some(format!("replay {} {}", self.id, self.campaign.rules.patch()))
    }

    /// It repeats a game that was already counted.
    fn size(&self) -> (u64, u64) {
        (0, 1)
    }

    fn play(&self, mut samples: impl Iterator<Item = u64>) -> Result<Best<Score>, Error> {
        let mut tally = Best::default();
        if samples.next().is_some()
            && let Some(Replay { game, players, .. }) = replay(self.campaign, self.id)?
        {
            let (rules, mut numbers) = (game.rules(), Vec::new());
            for (position, mv) in game.turns() {
                numbers.extend(position.legal_moves(rules)?.iter().position(|legal| legal == mv));
            }
            tally.offer((game.start().text(rules), numbers, players));
        }
        Ok(tally)
    }
}

/// As [`replay`], for several games at once.
pub(crate) fn replays<'c>(
    campaign: &'c Campaign,
    ids: &[&GameId],
    runner: &Runner,
) -> Result<Vec<Option<Replay<'c>>>, Error> {
    let jobs: Vec<_> = ids.iter().map(|&id| Rerun { campaign, id }).collect();
    let restore = |(tally, &id): (&Best<Score>, &&GameId)| {
        let (start, numbers, players) = tally.items().first()?;
        let (rules, mission) = (&campaign.rules, super::replay::mission_of(campaign, id));
        let objective = mission.filter(|_| id.origin == Origin::Mission).map(|mission| mission.objective);
        let start = mission.map_or_else(|| Position::parse(rules, start).ok(), |one| one.start.with_text(rules, start));
        let mut game = Game::new(rules, start?, objective).ok()?;
        numbers.iter().try_for_each(|&number| game.play(game.moves().get(number)?).ok())?;
        game.outcome()?;
        Some(Replay { id: id.clone(), game, players: players.clone(), mission })
    };
    Ok(runner.play("replays", Need::Final, &jobs, 0..1)?.iter().zip(ids).map(restore).collect())
}

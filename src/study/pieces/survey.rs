//! Whole games between equal armies, watched move by move.

use super::evidence::{self, Lives};
use super::health::{self, HealthTally};
use crate::army::ArmyBuilder;
use crate::board::{Geometry, Side, on_geometry};
use crate::bot::Values;
use crate::game::{Moves, Outcome, TooManyMoves};
use crate::runner::{Arena, Job, Need, Seeds, tally};
use crate::study::Amount;
use crate::study::amount::game_cost;
use crate::study::duel::{USUAL_OPENING, play_opening};
use crate::study::id::{self, GameId, Origin};
use crate::{Dice, Error, Game, Player, Position, Rules, Runner};
use std::collections::BTreeMap;

/// A survey's share of time at normal effort, and its most games.
const MILLISECONDS: u64 = 2400;
const MOST_GAMES: u64 = 1000;

tally! {
    pub(super) struct SurveyTally {
        /// By the index of the kind.
        pub lives: BTreeMap<u8, Lives>,
        pub health: HealthTally,
    }
}

/// A sample is one game. The first player is White in those with an even number.
#[derive(Clone, Copy)]
pub(super) struct Survey<'a, 'r> {
    pub builder: &'a ArmyBuilder<'r>,
    pub players: [&'a Player; 2],
    /// The values by which the players, if they take any, and the survey judge material.
    pub values: &'a Values,
    /// Games begin here, after a random opening, and not from random armies.
    pub start: Option<Position>,
    pub seed: u64,
}

pub(crate) fn setting(rules: &Rules) -> String {
    id::setting(rules, "random armies")
}

/// A survey's game again, and the side of its first player.
pub(crate) fn replay<'r>(
    rules: &'r Rules,
    players: [&Player; 2],
    id: &GameId,
) -> Result<Option<(Game<'r>, Side)>, TooManyMoves> {
    let Some(values) = id.detail.as_deref().map_or(Some(Values::estimated(rules)), Values::from_code) else {
        return Ok(None);
    };
    let (builder, players) = (ArmyBuilder::new(rules), players.map(|player| player.with_values(&values)));
    let survey = Survey { builder: &builder, players: players.each_ref(), values: &values, start: None, seed: id.seed };
    let mut arena = Arena::new(rules, builder.empty_board(), None, survey.players)?;
    let side = survey.game(&mut arena, &mut Moves::default(), survey.seeds().dice(id.number), id.number)?;
    Ok(side.map(|(side, _)| (arena.game, side)))
}

impl<'r> Survey<'_, 'r> {
    pub fn games(&self, amount: Amount) -> u64 {
        amount.on_the_side(MILLISECONDS, self.players, MOST_GAMES)
    }

    pub fn run(&self, amount: Amount, runner: &Runner) -> Result<SurveyTally, Error> {
        let label = format!("watching {}", self.players[0].name());
        Ok(runner.play(&label, Need::Final, &[*self], 0..self.games(amount))?.pop().unwrap_or_default())
    }

    pub fn id(&self, number: u64) -> Option<GameId> {
        let detail = self.players.iter().any(|player| player.looks_ahead()).then(|| self.values.code());
        GameId::new(Origin::Survey, setting(self.builder.rules), self.players, self.seed, number)
            .map(|id| GameId { detail, ..id })
    }

    fn seeds(&self) -> Seeds {
        Seeds::new(self.seed, &["survey", &self.players[0].identity(), &self.players[1].identity()])
    }

    /// Plays a game on the arena, which it sets up if need be, and returns the first player's side.
    fn game<G: Geometry>(
        &self,
        arena: &mut Arena<'r, G>,
        moves: &mut Moves<G>,
        mut dice: Dice,
        number: u64,
    ) -> Result<Option<(Side, Outcome)>, TooManyMoves> {
        let army = self.builder.army((self.builder.room() * 3).div_ceil(4), 50, &mut dice);
        let random = || Some(self.builder.set_up(arena.game.rules(), [&army, &army], moves, &mut dice)?[0]);
        let Some(start) = self.start.as_ref().map(Position::on).or_else(random) else {
            return Ok(None);
        };
        play_opening(&mut arena.game, start, self.start.map_or(0, |_| USUAL_OPENING), Dice::new(dice.bits()))?;
        let side = Side::BOTH[(number % 2) as usize];
        Ok(Some((side, arena.play_out(side, dice))))
    }
}

impl Job for Survey<'_, '_> {
    type Tally = SurveyTally;

    fn identity(&self) -> Option<String> {
        let rules = self.builder.rules;
        let identity = (
            "survey",
            rules.identity(),
            self.players.map(Player::identity),
            self.values,
            self.start.map(|start| start.fen(rules)),
        );
        id::is_repeatable(self.players)
            .then(|| format!("{identity:?} {}", self.players[0].name() == self.players[1].name()))
    }

    fn size(&self) -> (u64, u64) {
        (1, game_cost(self.players).saturating_add(20_000))
    }

    fn play(&self, samples: impl Iterator<Item = u64>) -> Result<SurveyTally, Error> {
        let start = self.start.unwrap_or_else(|| self.builder.empty_board());
        on_geometry!(Arena::fastest(self.builder.rules, start, None, self.players)?, |arena| self
            .play_in(arena, samples))
    }
}

impl<'r> Survey<'_, 'r> {
    fn play_in<G: Geometry>(
        &self,
        mut arena: Arena<'r, G>,
        samples: impl Iterator<Item = u64>,
    ) -> Result<SurveyTally, Error> {
        let (mut tally, mut moves, seeds) = (SurveyTally::default(), Moves::default(), self.seeds());
        let is_equal = self.players[0].name() == self.players[1].name();
        for number in samples {
            let played = self.game(&mut arena, &mut moves, seeds.dice(number), number)?;
            let (Some((side, outcome)), game) = (played, &arena.game) else { continue };
            evidence::watch(&mut tally.lives, game, number, |owner| is_equal || owner == side);
            health::watch(&mut tally.health, game, outcome, side, self.values, &mut moves)?;
        }
        Ok(tally)
    }
}

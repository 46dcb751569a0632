//! Finding the armies that are worth a place in the tournament.

use super::bout::{Meeting, Venue};
use super::model::Model;
use super::shop::{Army, Shop};
use crate::rules::Kind;
use crate::study::race::{self, Race, trial_games};
use crate::{Dice, Error};
use std::cell::RefCell;
use std::collections::BTreeSet;

/// Armies in a survey spend from this share of the budget up. If all spent the same, the games
/// could not tell a strong piece from a dear one.
const LEAST_SPENT: f64 = 0.6;
/// The pairs of games of each army in a survey.
const SURVEY_PAIRS: u64 = 2;
/// Armies are bred without games: so many at random, and then generations from the best.
const RANDOM_ARMIES: usize = 600;
const GENERATIONS: usize = 4;
const CHILDREN: usize = 30;
const RACES: u64 = 2;
const ENTRANTS: usize = 16;
const FINALISTS: usize = 6;
/// The most armies that stand for a piece which the finalists lack, or for doing without one.
const MOST_CHALLENGERS: usize = 10;

pub(super) struct Search<'a, 'v> {
    pub shop: &'a Shop<'a>,
    pub venue: &'a mut Venue<'v>,
    /// Those of earlier searches too, since prices have no part in a game.
    pub meetings: &'a mut Vec<Meeting>,
    pub dice: Dice,
}

fn strongest(model: &Model, armies: impl IntoIterator<Item = Army>, count: usize) -> Vec<Army> {
    let rated = armies.into_iter().map(|army| (model.strength(&army), army));
    race::best(rated, count, |(strength, _)| (-strength, 0.0)).into_iter().map(|(_, army)| army).collect()
}

/// The best army that differs from all of the leaders in having a kind, or in lacking it, for each kind.
fn challengers(model: &Model, leaders: &[Army], ranked: &[Army]) -> BTreeSet<Army> {
    let challenger = |(kind, has): (&Kind, bool)| {
        let fits = |army: &&Army| army.contains(kind) == has;
        ranked.iter().find(fits).filter(|_| !leaders.iter().any(|leader| fits(&leader))).cloned()
    };
    model.kinds.iter().flat_map(|kind| [(kind, true), (kind, false)]).filter_map(challenger).collect()
}

impl Search<'_, '_> {
    /// Random armies meet random rivals, which shows what each piece adds.
    pub fn survey(&mut self, games: u64) -> Result<(), Error> {
        let mut army = |_| {
            let budget = self.shop.budget.min(self.shop.dearest()) as f64;
            let budget = (budget * (LEAST_SPENT + (1.0 - LEAST_SPENT) * self.dice.fraction())) as i64;
            let budget = if self.dice.below(2) == 0 { budget } else { self.shop.budget };
            Shop { budget, ..self.shop.clone() }.random(&mut self.dice)
        };
        let armies = Vec::from_iter((0..(games / 2 / SURVEY_PAIRS).clamp(4, 4000)).map(&mut army));
        let pairs = (games / 2 / armies.len() as u64).max(SURVEY_PAIRS);
        let entries = armies.windows(1 + SURVEY_PAIRS as usize).map(|row| (&row[0], &row[1..]));
        self.meetings.extend(self.venue.play("survey", entries, trial_games(0..pairs))?);
        Ok(())
    }

    /// The best armies that the races find, and their challengers.
    pub fn field(&mut self, games: u64) -> Result<Vec<Army>, Error> {
        let (mut finalists, mut ranked) = (Vec::new(), Vec::new());
        let mut model = Model::new(self.shop.kinds, self.meetings);
        for _ in 0..RACES {
            let massed = Vec::from_iter(self.shop.kinds.iter().map(|&kind| self.shop.massed(kind, &mut self.dice)));
            ranked = self.breed(&model, [&finalists[..], &massed].concat());
            let leaders = &ranked[..ranked.len().min(ENTRANTS)];
            let panel = &leaders[..leaders.len().min(FINALISTS)];
            // A piece may gain from its own numbers, which no sum of strengths foresees.
            let massed = strongest(&model, massed.into_iter().filter(|army| ranked.contains(army)), FINALISTS);
            let outsiders = strongest(&model, challengers(&model, leaders, &ranked), MOST_CHALLENGERS);
            let entrants = BTreeSet::from_iter([leaders, &massed, &outsiders, &finalists].concat());
            finalists = self.race(model, Vec::from_iter(entrants), panel, games / RACES)?;
            model = Model::new(self.shop.kinds, self.meetings);
        }
        let outsiders = challengers(&model, &finalists, &strongest(&model, ranked, usize::MAX));
        Ok([finalists, strongest(&model, outsiders, MOST_CHALLENGERS)].concat())
    }

    /// Many armies with which a game can start, the strongest first.
    fn breed(&mut self, model: &Model, founders: Vec<Army>) -> Vec<Army> {
        // Where a piece surely harms its owner, the best army leaves money unspent.
        let fillers = self.shop.kinds.iter().copied().filter(|&kind| model.elo(kind).high > 0.0).collect();
        let shop = Shop { fillers, ..self.shop.clone() };
        let mut new = Vec::from_iter((0..RANDOM_ARMIES).map(|_| shop.random(&mut self.dice)).chain(founders));
        let (mut seen, mut ranked) = (BTreeSet::new(), Vec::new());
        for _ in 0..=GENERATIONS {
            ranked.extend(new.drain(..).filter(|army| seen.insert(army.clone()) && self.venue.admits(army)));
            ranked = strongest(model, ranked, usize::MAX);
            let leaders = &ranked[..ranked.len().min(FINALISTS)];
            for parent in leaders.iter().chain(&challengers(model, leaders, &ranked)) {
                new.extend((0..CHILDREN).map(|_| shop.neighbour(parent, &mut self.dice)));
            }
        }
        ranked
    }

    fn race(&mut self, model: Model, entrants: Vec<Army>, panel: &[Army], games: u64) -> Result<Vec<Army>, Error> {
        if entrants.len() <= FINALISTS {
            return Ok(entrants);
        }
        // The first heat takes about half of the games.
        let first = games / 4 / entrants.len() as u64;
        let model = RefCell::new(model);
        let play = |entrants: &mut [Army], pairs| {
            let meetings = self.venue.play("race", entrants.iter().map(|army| (army, panel)), pairs)?;
            model.borrow_mut().observe(&meetings);
            self.meetings.extend(meetings);
            Ok(())
        };
        let race = Race { finalists: FINALISTS, ..Race::new(first, 3 * first) };
        race.run(entrants, play, |army| (-model.borrow().strength(army), 0.0))
    }
}

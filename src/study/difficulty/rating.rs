//! Each mission's rating: the skill of the `human` that clears it half of the time.

use super::{Difficulty, MissionRow, opponents};
use crate::board::{Geometry, on_geometry};
use crate::game::Verdict;
use crate::runner::{Arena, Job, Need, Tally, tally};
use crate::stats::threshold::Threshold;
use crate::stats::{Confidence, Interval};
use crate::study::Amount;
use crate::study::attempts::Attempts;
use crate::{Campaign, Error, Player, Runner};
use std::collections::{BTreeMap, HashMap};

/// A rating of 0 is met by random moves. One at the upper end stands for that or more.
pub const RATINGS: (f64, f64) = (0.0, 3000.0);
/// Higher skills are slow, so ratings above this come from how often it clears the mission.
const HIGHEST_SKILL: u16 = 2600;
/// The games of one sample.
const GAMES: u64 = 10;
/// The most samples of each round. A round starts from all that the earlier ones found.
const ROUNDS: [u64; 3] = [1, 3, u64::MAX];
/// A mission's share of time at normal effort, and the most games that it then asks for.
const MILLISECONDS: u64 = 950;
const USUAL_GAMES: u64 = 100;
/// With more, the interval would be narrower than the logistic curve is true.
const MOST_GAMES: u64 = 2000;
/// Each game asked for pays for this many moves of `casual`. So slow games are fewer, and short ones more.
const MOVES_PAID_FOR: u64 = 25;
const MOST_GAMES_FOR_ONE: f64 = 5.0;
const BEYOND_DOUBT: Confidence = Confidence { risk: 0.005 };

tally! {
    struct Trials {
        /// The failures and clears at each skill.
        results: BTreeMap<u16, [u64; 2]>,
        /// The player's moves.
        moves: u64,
    }
}

/// A sample is a row of games, each pair at the skills that the games before it suggest.
struct Staircase<'a> {
    /// Its player lends the piece values and the dice.
    attempts: Attempts<'a>,
    /// What every sample starts from.
    known: Trials,
}

impl Staircase<'_> {
    /// The plain clear rates of `human` players, by skill, keep it from contradicting them.
    fn rating(&self, rates: impl IntoIterator<Item = (u16, Interval)>) -> Interval {
        let mut threshold = Threshold::new(&self.known.results);
        rates.into_iter().for_each(|(skill, rate)| threshold.bound(skill, rate));
        let Interval { value, low, high } = threshold.estimate(Confidence::USUAL);
        let [value, low, high] = [value, low, high].map(|skill| skill.clamp(RATINGS.0, RATINGS.1).round());
        Interval { value, low, high }
    }

    fn played(&self) -> u64 {
        self.known.results.values().flatten().sum()
    }

    /// A rough time for a move of each side in a game near the rating, in nanoseconds.
    fn move_cost(&self) -> u64 {
        Player::human(HIGHEST_SKILL.min(self.rating([]).value as u16))
            .cost()
            .saturating_add(self.attempts.players[1].cost())
    }

    /// The samples that bring it to the time of the games that were asked for.
    fn samples_left(&self, amount: Amount) -> u64 {
        let (players, played) = (self.attempts.players, self.played());
        let given = amount.games.filter(|_| amount.precision.is_none());
        let games = given.unwrap_or_else(|| amount.on_the_side(MILLISECONDS, players, USUAL_GAMES));
        if played == 0 {
            return 1;
        }
        let paid = (MOVES_PAID_FOR * played) as f64 * players.map(|player| player.cost() as f64).iter().sum::<f64>();
        let share = (paid / (self.known.moves as f64 * self.move_cost() as f64)).min(MOST_GAMES_FOR_ONE);
        ((games as f64 * share) as u64).min(MOST_GAMES).saturating_sub(played).div_ceil(GAMES)
    }
}

impl Job for Staircase<'_> {
    type Tally = Trials;

    fn identity(&self) -> Option<String> {
        self.attempts.identity().map(|attempts| format!("{:?}", ("rating", attempts, &self.known)))
    }

    fn size(&self) -> (u64, u64) {
        let moves = self.known.moves.checked_div(self.played()).map_or(MOVES_PAID_FOR, |moves| moves + 1);
        (GAMES, self.move_cost().saturating_mul(GAMES * moves))
    }

    fn play(&self, samples: impl Iterator<Item = u64>) -> Result<Trials, Error> {
        on_geometry!(self.attempts.arena()?, |arena| self.play_in(arena, samples))
    }
}

impl Staircase<'_> {
    fn play_in<G: Geometry>(&self, mut arena: Arena<G>, samples: impl Iterator<Item = u64>) -> Result<Trials, Error> {
        let Attempts { objective, players: [player, _], .. } = self.attempts;
        let (dealer, mut bots, mut trials) = (self.attempts.dealer(), HashMap::new(), Trials::default());
        let start = Threshold::new(&self.known.results);
        for sample in samples {
            let (mut threshold, mut number) = (start.clone(), self.played() + sample * GAMES);
            for _ in 0..GAMES / 2 {
                for skill in threshold.next_levels(HIGHEST_SKILL) {
                    let bot =
                        bots.entry(skill).or_insert_with(|| Some(player.with_skill(skill).built_in_bot(&arena.game)));
                    arena.swap_first(bot);
                    let is_cleared = objective.verdict(dealer.play(&mut arena, number)?) == Verdict::Cleared;
                    arena.swap_first(bot);
                    let counts = [u64::from(!is_cleared), u64::from(is_cleared)];
                    threshold.observe(skill, counts);
                    trials.results.entry(skill).or_default().add(counts);
                    trials.moves +=
                        u64::from(objective.moves_in(arena.game.position().ply(), arena.game.start().turn()));
                    number += 1;
                }
            }
        }
        Ok(trials)
    }
}

/// Gives each mission its [`rating`](super::Level::rating), if the player by which they are judged is a `human`.
///
/// ```
/// use evenmatch::{Campaign, Runner, study};
/// let (campaign, runner) = (Campaign::built_in()?, Runner::default());
/// let players = [campaign.reference_player()?];
/// let mut difficulty = study::difficulty(&campaign, &players, 10.into(), &runner)?;
/// study::rate(&campaign, &players, &mut difficulty, 10.into(), &runner)?;
/// assert!(difficulty.levels[0].rating.is_some());
/// # Ok::<(), evenmatch::Error>(())
/// ```
pub fn rate(
    campaign: &Campaign,
    players: &[Player],
    difficulty: &mut Difficulty,
    amount: Amount,
    runner: &Runner,
) -> Result<(), Error> {
    let Some(reference) = players.get(difficulty.reference).filter(|player| player.skill().is_some()) else {
        return Ok(());
    };
    // A rating does not depend on the reference player's skill, and so neither do its dice.
    let (player, opponents) = (reference.with_skill(Player::CASUAL_SKILL), opponents(campaign)?);
    let mut staircases = Vec::from_iter(campaign.missions.iter().map(|mission| Staircase {
        attempts: mission.attempts(&campaign.rules, [&player, &opponents[mission.opponent.as_str()]], runner.seed),
        known: Trials::default(),
    }));
    for most in ROUNDS {
        let work = Vec::from_iter(staircases.iter().map(|each| (each, 0..each.samples_left(amount).min(most))));
        let need = if most == u64::MAX { Need::Final } else { Need::Staged };
        let found = runner.play_each(&runner.bar("ratings", &work), need, &work)?;
        staircases.iter_mut().zip(found).for_each(|(staircase, trials)| staircase.known.add(trials));
    }
    for (level, staircase) in difficulty.levels.iter_mut().zip(&staircases) {
        let rate = |row: &MissionRow| {
            let skill = players.get(row.bot)?.skill()?;
            let is_alike = players[row.bot].identity() == reference.with_skill(skill).identity();
            is_alike.then(|| (skill, Interval::rate(row.cleared, row.games(), BEYOND_DOUBT)))
        };
        level.rating = (staircase.played() > 0).then(|| staircase.rating(level.rows.iter().filter_map(rate)));
    }
    Ok(())
}

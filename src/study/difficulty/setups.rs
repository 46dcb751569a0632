//! In a mission with a random set-up, how much does the draw decide?

use super::{Difficulty, opponents};
use crate::board::{Geometry, Side, on_geometry};
use crate::game::Verdict;
use crate::rules::Kind;
use crate::runner::{Arena, Best, Job, Need, Tally, tally};
use crate::stats::spread::spread;
use crate::stats::{Confidence, Interval};
use crate::study::attempts::Attempts;
use crate::study::{Amount, GameId};
use crate::{Campaign, Error, Mission, Player, Runner};
use std::collections::{BTreeMap, BTreeSet};

/// The games of every draw.
const TRIES: usize = 6;
/// A draw is hopeless if this many games all fail. One that is cleared a tenth of the time seldom does that.
pub const HOPELESS_AFTER: u64 = 40;
/// A mission's share of time at normal effort, and the most games that it then asks for.
const MILLISECONDS: u64 = 2000;
const USUAL_GAMES: u64 = 400;
/// There is one draw for so many games that were asked for.
const GAMES_FOR_A_DRAW: u64 = 4;
const FEWEST_DRAWS: u64 = 30;
/// The later games of a draw have numbers that no other game has.
const NUMBERS_APART: u64 = 1 << 48;

/// How many draws were cleared in none of their tries, in one, and so on.
type Clears = [u64; TRIES + 1];

tally! {
    struct DrawTally {
        /// By how many pieces the draw had of each side and kind that can be drawn.
        by_army: BTreeMap<Vec<u8>, Clears>,
        hopeless: u64,
        /// Its number and layout.
        first_hopeless: Best<(u64, String)>,
    }
}

/// The draws with more of one kind, against those with fewer.
#[derive(Clone, Debug)]
pub struct DrawnPiece {
    pub side: Side,
    pub kind: Kind,
    /// The number of drawn pieces from which a draw counts as having more. It halves the draws as nearly as any does.
    pub at_least: u8,
    /// The draws with more, and their clear rate.
    pub more: (u64, Interval),
    pub fewer: (u64, Interval),
    /// The first rate less the second. It holds for all the mission's drawn pieces at once.
    pub effect: Interval,
}

impl DrawnPiece {
    pub fn decides(&self) -> bool {
        !self.effect.contains(0.0)
    }
}

/// What the reference player's games of many draws show. The draw is the sample of every interval.
#[derive(Clone, Debug)]
pub struct Setups {
    pub draws: u64,
    /// The standard deviation of the draws' true clear rates.
    pub spread: Interval,
    /// The share of the draws in which all of [`HOPELESS_AFTER`] games failed.
    pub hopeless: Interval,
    /// The layout of one of them, and one of its games.
    pub hopeless_example: Option<(String, Option<GameId>)>,
    /// The surest effect first.
    pub pieces: Vec<DrawnPiece>,
}

/// A sample is one draw. Its first game is the mission's own game of that number.
struct Draws<'a> {
    attempts: Attempts<'a>,
    kinds: Vec<(Side, Kind)>,
}

impl<'a> Draws<'a> {
    fn new(mission: &Mission, attempts: Attempts<'a>) -> Self {
        let kinds = mission.pools.iter().flat_map(|pool| pool.kinds.iter().map(|&kind| (pool.side, kind)));
        Self { attempts, kinds: BTreeSet::from_iter(kinds).into_iter().collect() }
    }

    fn play_in<G: Geometry>(
        &self,
        mut arena: Arena<G>,
        samples: impl Iterator<Item = u64>,
    ) -> Result<DrawTally, Error> {
        let (attempts, dealer, mut tally) = (&self.attempts, self.attempts.dealer(), DrawTally::default());
        for number in samples {
            let (start, mut cleared, mut tries) = (dealer.start(number), 0, 0);
            while tries < TRIES as u64 || (cleared == 0 && tries < HOPELESS_AFTER) {
                let outcome = dealer.play_from(&mut arena, start, number + tries * NUMBERS_APART)?;
                let is_cleared = attempts.objective.verdict(outcome) == Verdict::Cleared;
                if is_cleared && tries >= TRIES as u64 {
                    break;
                }
                (cleared, tries) = (cleared + usize::from(is_cleared), tries + 1);
            }
            let drawn = |&(side, kind): &(Side, Kind)| {
                (start.squares_of(side, kind).len() - attempts.starts[0].squares_of(side, kind).len()) as u8
            };
            tally.by_army.entry(self.kinds.iter().map(drawn).collect()).or_default()[cleared] += 1;
            if tries == HOPELESS_AFTER {
                tally.hopeless += 1;
                tally.first_hopeless.offer((number, start.on().text(attempts.rules)));
            }
        }
        Ok(tally)
    }

    fn piece(&self, tally: &DrawTally, index: usize) -> Option<DrawnPiece> {
        let halves = |at_least: u8| [true, false].map(|more| tally.clears(|army| (army[index] >= at_least) == more));
        let draws = |clears: &Clears| clears.iter().sum::<u64>();
        // Where to part them follows from the draws alone, so no result has a part in choosing it.
        let numbers = BTreeSet::from_iter(tally.by_army.keys().map(|army| army[index])).into_iter().skip(1);
        let at_least = numbers.max_by_key(|&number| halves(number).iter().map(draws).min())?;
        let (halves, (side, kind)) = (halves(at_least), self.kinds[index]);
        let [more, fewer] = halves.map(|clears| (draws(&clears), Interval::score(&clears, Confidence::USUAL)));
        let [above, below] =
            halves.map(|clears| Interval::score(&clears, Confidence::USUAL.shared_by(self.kinds.len())));
        Some(DrawnPiece { side, kind, at_least, more, fewer, effect: above.minus(below) })
    }

    fn summary(&self, tally: &DrawTally) -> Option<Setups> {
        let clears = tally.clears(|_| true);
        let mut pieces = Vec::from_iter((0..self.kinds.len()).filter_map(|index| self.piece(tally, index)));
        let surely = |piece: &DrawnPiece| piece.effect.low.max(-piece.effect.high);
        pieces.sort_by(|a, b| surely(b).total_cmp(&surely(a)));
        let (draws, example) = (clears.iter().sum(), tally.first_hopeless.items().first());
        Some(Setups {
            draws,
            spread: spread(&clears, Confidence::USUAL)?,
            hopeless: Interval::rate(tally.hopeless, draws, Confidence::USUAL),
            hopeless_example: example.map(|(number, layout)| (layout.clone(), self.attempts.id(*number))),
            pieces,
        })
    }
}

impl DrawTally {
    fn clears(&self, counts: impl Fn(&[u8]) -> bool) -> Clears {
        let mut sum = Clears::default();
        self.by_army.iter().filter(|(army, _)| counts(army)).for_each(|(_, &clears)| sum.add(clears));
        sum
    }
}

impl Job for Draws<'_> {
    type Tally = DrawTally;

    fn identity(&self) -> Option<String> {
        self.attempts.identity().map(|attempts| format!("draws {attempts}"))
    }

    fn size(&self) -> (u64, u64) {
        (TRIES as u64, self.attempts.size().1.saturating_mul(TRIES as u64))
    }

    fn play(&self, samples: impl Iterator<Item = u64>) -> Result<DrawTally, Error> {
        on_geometry!(self.attempts.arena()?, |arena| self.play_in(arena, samples))
    }
}

/// Gives each mission that has a random set-up its [`setups`](super::Level::setups), for the player who judges them.
pub fn compare_setups(
    campaign: &Campaign,
    players: &[Player],
    difficulty: &mut Difficulty,
    amount: Amount,
    runner: &Runner,
) -> Result<(), Error> {
    let (Some(player), opponents) = (players.get(difficulty.reference), opponents(campaign)?) else { return Ok(()) };
    let levels = difficulty.levels.iter_mut().filter(|level| campaign.missions[level.mission].is_random());
    let levels = Vec::from_iter(levels);
    let jobs = Vec::from_iter(levels.iter().map(|level| {
        let mission = &campaign.missions[level.mission];
        let players = [player, &opponents[mission.opponent.as_str()]];
        Draws::new(mission, mission.attempts(&campaign.rules, players, runner.seed))
    }));
    let draws = |job: &Draws| {
        let given = amount.games.filter(|_| amount.precision.is_none());
        let games = given.unwrap_or_else(|| amount.on_the_side(MILLISECONDS, job.attempts.players, USUAL_GAMES));
        (games / GAMES_FOR_A_DRAW).max(FEWEST_DRAWS)
    };
    let work = Vec::from_iter(jobs.iter().map(|job| (job, 0..draws(job))));
    let tallies = runner.play_each(&runner.bar("random set-ups", &work), Need::Final, &work)?;
    for (level, (job, tally)) in levels.into_iter().zip(jobs.iter().zip(&tallies)) {
        level.setups = job.summary(tally);
    }
    Ok(())
}

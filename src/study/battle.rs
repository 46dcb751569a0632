//! Which bot is stronger?

use super::duel::{Duel, DuelTally, USUAL_OPENING};
use super::{Amount, GameId};
use crate::runner::{Need, Tally};
use crate::stats::paired::{self, PairCounts, Pairing};
use crate::stats::{Confidence, Interval, sprt};
use crate::{Campaign, Error, Player, Position, Runner};

/// A row's share of time at normal effort, and its most games.
const ROW_MILLISECONDS: u64 = 200;
const ROW_GAMES: u64 = 200;
const MOST_TEST_GAMES: u64 = 100_000;
const FEWEST_PAIRS_A_LOOK: u64 = 16;

/// The games of one bot as White against another on one layout. Fields that are indices point into
/// the campaign's missions and the players.
#[derive(Clone, Debug)]
pub struct BattleRow {
    pub layout: usize,
    pub white: usize,
    pub black: usize,
    /// Black's wins, draws and White's wins.
    pub results: [u64; 3],
    pub white_score: Interval,
    pub mean_plies: f64,
    pub distinct_games: u64,
    /// White's and Black's. They count as losses too.
    pub forfeits: [u64; 2],
    /// Why one of them happened.
    pub forfeit: Option<String>,
    pub first_game: Option<GameId>,
}

impl BattleRow {
    pub fn games(&self) -> u64 {
        self.results.iter().sum()
    }
}

#[derive(Clone, Debug)]
pub struct Rating {
    pub bot: usize,
    /// Above the mean of all the bots.
    pub elo: Interval,
    /// Above the next bot down.
    pub lead: Option<Interval>,
    pub games: u64,
    pub forfeits: u64,
}

/// Where a sequential test of the first bot against the second stopped.
#[derive(Clone, Copy, Debug)]
pub struct Sequential {
    pub bounds: (f64, f64),
    pub log_likelihood_ratio: f64,
    /// Whether the upper bound was accepted; nothing if the games ran out.
    pub accepts_upper: Option<bool>,
    pub pairs: [u64; 5],
    pub elo: Interval,
}

#[derive(Clone, Debug)]
pub struct Battle {
    pub bots: Vec<String>,
    pub rows: Vec<BattleRow>,
    /// The strongest first. A single bot has none.
    pub ratings: Vec<Rating>,
    /// `scores[a][b]` is a's score against b over all layouts.
    pub scores: Vec<Vec<Option<Interval>>>,
    pub sequential: Option<Sequential>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct BattleSettings {
    pub amount: Amount,
    /// Random plies before the bots take over. By default only the rules' own start gets any.
    pub opening: Option<u16>,
    /// Elo bounds for a sequential test, which needs two bots.
    pub sprt: Option<(f64, f64)>,
}

/// A duel's place in the battle, and its results.
struct Played {
    layout: usize,
    bots: [usize; 2],
    pairs: PairCounts,
    rows: Vec<BattleRow>,
}

/// Plays every pair of bots on both sides of every mission's layout, without its goal.
pub fn battle(
    campaign: &Campaign,
    players: &[Player],
    settings: BattleSettings,
    runner: &Runner,
) -> Result<Battle, Error> {
    let (rules, amount) = (&campaign.rules, settings.amount);
    let own_start = Position::start(rules).ok();
    let mut pairings: Vec<_> = (0..players.len()).flat_map(|a| (a + 1..players.len()).map(move |b| [a, b])).collect();
    pairings.extend((players.len() == 1).then_some([0, 0]));
    let places = || (0..campaign.missions.len()).flat_map(|layout| pairings.iter().map(move |&bots| (layout, bots)));
    let duel = |(layout, bots): (usize, [usize; 2])| {
        let (start, players) = (&campaign.missions[layout].start, bots.map(|bot| &players[bot]));
        let opening = settings.opening.unwrap_or(if own_start == Some(*start) { USUAL_OPENING } else { 0 });
        // One start carries the whole battle, so it gets the share of several missions.
        let share = if own_start == Some(*start) { 16 } else { 1 };
        (
            Duel { rules, start, players, opening, seed: runner.seed },
            amount.most(share * ROW_MILLISECONDS, players, share * ROW_GAMES),
        )
    };
    let duels: Vec<_> = places().map(duel).collect();
    let mut places = places();
    let mut summarise = |duels: &[(Duel, u64)], tallies: Vec<(DuelTally, Confidence)>| -> Vec<_> {
        duels
            .iter()
            .zip(tallies)
            .zip(&mut places)
            .map(|(((duel, _), tally), place)| Played::new(duel, place, tally))
            .collect()
    };
    let (played, sequential) = match settings.sprt {
        Some(_) if players.len() != 2 => {
            return Err(Error::input("a sequential test needs exactly two bots", "give --bots NEW,OLD"));
        }
        Some(bounds) => {
            let most = amount.games.unwrap_or(MOST_TEST_GAMES.div_ceil(2 * duels.len().max(1) as u64));
            let (tallies, sequential) = test(&duels, bounds, most, runner)?;
            (summarise(&duels, tallies.into_iter().map(|tally| (tally, Confidence::USUAL)).collect()), Some(sequential))
        }
        None => {
            let margin = |duel: &Duel, tally: &DuelTally, confidence| {
                tally.seatings[..duel.seatings()]
                    .iter()
                    .map(|seating| Interval::score(&seating.results, confidence).margin())
                    .fold(0.0, f64::max)
            };
            let mut played = Vec::new();
            runner.in_batches("battle", &duels, |bar, batch| {
                played.extend(summarise(batch, amount.play(runner, bar, batch, margin)?));
                Ok(())
            })?;
            (played, None)
        }
    };
    Ok(Battle {
        bots: players.iter().map(|player| player.name().to_owned()).collect(),
        ratings: ratings(players.len(), &played),
        scores: scores(players.len(), &played),
        rows: played.into_iter().flat_map(|played| played.rows).collect(),
        sequential,
    })
}

impl Played {
    fn new(duel: &Duel, (layout, bots): (usize, [usize; 2]), (tally, confidence): (DuelTally, Confidence)) -> Self {
        let row = |white: usize| {
            let seating = &tally.seatings[white];
            let games: u64 = seating.results.iter().sum();
            (games > 0).then(|| BattleRow {
                layout,
                white: bots[white],
                black: bots[1 - white],
                results: seating.results,
                white_score: Interval::score(&seating.results, confidence),
                mean_plies: seating.plies as f64 / games as f64,
                distinct_games: seating.distinct.count(games),
                forfeits: seating.forfeits,
                forfeit: seating.forfeit.items().first().cloned(),
                first_game: duel.first_game(white),
            })
        };
        Self { layout, bots, pairs: tally.pairs, rows: (0..2).filter_map(row).collect() }
    }
}

/// Looks at the ratio after fixed numbers of pairs, so that threads cannot change where it stops.
fn test(
    duels: &[(Duel, u64)],
    bounds: (f64, f64),
    most: u64,
    runner: &Runner,
) -> Result<(Vec<DuelTally>, Sequential), Error> {
    let (mut tallies, mut all, mut done) = (vec![DuelTally::default(); duels.len()], PairCounts::default(), 0);
    let bar = runner.bar("sequential test", &duels.iter().map(|(duel, _)| (duel, 0..most)).collect::<Vec<_>>());
    loop {
        let next = (done + (done / 16).max(FEWEST_PAIRS_A_LOOK.div_ceil(duels.len().max(1) as u64))).min(most);
        let work: Vec<_> = duels.iter().map(|(duel, _)| (duel, done..next)).collect();
        for (tally, fresh) in tallies.iter_mut().zip(runner.play_each(&bar, Need::Staged, &work)?) {
            all.add(fresh.pairs);
            tally.add(fresh);
        }
        done = next;
        let pairs = paired::by_total(&all);
        let ratio = sprt::log_likelihood_ratio(&pairs, bounds.0, bounds.1);
        let accepts_upper = (ratio.abs() >= sprt::BOUND && !runner.is_stopped()).then_some(ratio > 0.0);
        if accepts_upper.is_some() || done == most || runner.is_stopped() {
            let elo = Interval::score(&pairs, Confidence::USUAL).elo(2 * pairs.iter().sum::<u64>());
            return Ok((tallies, Sequential { bounds, log_likelihood_ratio: ratio, accepts_upper, pairs, elo }));
        }
    }
}

/// One Bradley–Terry fit, in which each layout has its own advantage for White.
fn ratings(bots: usize, played: &[Played]) -> Vec<Rating> {
    let is = |one: usize, other: usize| f64::from(one == other);
    let pairing = |played: &Played| Pairing {
        features: (0..bots).map(|bot| is(bot, played.bots[0]) - is(bot, played.bots[1])).collect(),
        group: played.layout,
        pairs: played.pairs,
    };
    let fit = paired::fit(bots, &played.iter().map(pairing).collect::<Vec<_>>());
    let rating = |bot| {
        let elo = fit.elo(|other| is(other, bot) - 1.0 / bots as f64, Confidence::USUAL);
        Rating { bot, elo, lead: None, games: 0, forfeits: 0 }
    };
    let mut ratings: Vec<_> = (0..bots).map(rating).collect();
    for row in played.iter().flat_map(|played| &played.rows) {
        for (bot, forfeits) in [row.white, row.black].into_iter().zip(row.forfeits) {
            ratings[bot].games += row.games();
            ratings[bot].forfeits += forfeits;
        }
    }
    ratings.retain(|rating| bots > 1 && rating.games > 0);
    ratings.sort_by(|a, b| b.elo.value.total_cmp(&a.elo.value));
    for index in 1..ratings.len() {
        let (upper, lower) = (ratings[index - 1].bot, ratings[index].bot);
        ratings[index - 1].lead = Some(fit.elo(|bot| is(bot, upper) - is(bot, lower), Confidence::USUAL));
    }
    ratings
}

fn scores(bots: usize, played: &[Played]) -> Vec<Vec<Option<Interval>>> {
    let mut totals = vec![vec![[0; 5]; bots]; bots];
    for Played { bots: [first, second], pairs, .. } in played {
        let mut by_total = paired::by_total(pairs);
        totals[*first][*second].add(by_total);
        by_total.reverse();
        totals[*second][*first].add(by_total);
    }
    let score =
        |counts: &[u64; 5]| counts.iter().any(|&count| count > 0).then(|| Interval::score(counts, Confidence::USUAL));
    totals.iter().map(|row| row.iter().map(score).collect()).collect()
}

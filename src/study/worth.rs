//! What is one piece worth in each mission?

use super::Amount;
use super::attempts::{AttemptTally, Attempts};
use super::difficulty::{Difficulty, difficulty, opponents};
use crate::board::Side;
use crate::mission::Setup;
use crate::rules::Kind;
use crate::runner::Need;
use crate::stats::{Confidence, Interval};
use crate::{Campaign, Error, Mission, Player, Position, Rules, Runner};

/// A row's share of time at normal effort, and its most games.
const ROW_MILLISECONDS: u64 = 300;
const ROW_GAMES: u64 = 100;
/// Missions whose changed layouts are in memory at once.
const MISSIONS_AT_ONCE: usize = 128;

/// A mission with one piece taken away. Where a side has several of the kind, each is missing in turn.
#[derive(Clone, Debug)]
pub struct Worth {
    /// An index into the campaign's missions.
    pub mission: usize,
    pub bot: String,
    pub side: Side,
    pub kind: Kind,
    pub games: u64,
    /// The clear rates with the piece and without it.
    pub with: Interval,
    pub without: Interval,
}

impl Worth {
    pub fn change(&self) -> Interval {
        self.without.minus(self.with)
    }
}

/// The layouts that lack one such piece, and are still missions. Pieces that are drawn or come later stay.
fn lacking(rules: &Rules, mission: &Mission, side: Side, kind: Kind) -> Vec<Position> {
    let start = mission.layout();
    let without = |square| start.with_pieces(rules, start.pieces().filter(|piece| piece.0 != square));
    let is_mission = |layout: &Position| Setup { layout, ..mission.setup(rules) }.example().is_ok();
    start.squares_of(side, kind).iter().map(without).filter(is_mission).collect()
}

/// Lets a player attempt each mission with one piece of each kind and side taken away. Royals stay.
pub fn worth(campaign: &Campaign, player: &Player, amount: Amount, runner: &Runner) -> Result<Vec<Worth>, Error> {
    worth_beside(campaign, player, &difficulty(campaign, std::slice::from_ref(player), amount, runner)?, amount, runner)
}

/// As [`worth`], for the reference player of a study. A mission then has one clear rate in all tables.
pub(super) fn worth_beside(
    campaign: &Campaign,
    player: &Player,
    difficulty: &Difficulty,
    amount: Amount,
    runner: &Runner,
) -> Result<Vec<Worth>, Error> {
    let (rules, opponents, mut rows) = (&campaign.rules, opponents(campaign)?, Vec::new());
    for (chunk, missions) in campaign.missions.chunks(MISSIONS_AT_ONCE).enumerate() {
        let (mut jobs, mut places) = (Vec::new(), Vec::new());
        for (index, mission) in (chunk * MISSIONS_AT_ONCE..).zip(missions) {
            let players = [player, &opponents[mission.opponent.as_str()]];
            let games = amount.on_the_side(ROW_MILLISECONDS, players, ROW_GAMES);
            for (side, kind) in Side::BOTH.into_iter().flat_map(|side| rules.commoners().map(move |kind| (side, kind)))
            {
                let starts = lacking(rules, mission, side, kind);
                if !starts.is_empty() {
                    places.push((index, side, kind));
                    jobs.push((
                        Attempts { starts: starts.into(), ..mission.attempts(rules, players, runner.seed) },
                        games,
                    ));
                }
            }
        }
        let work: Vec<_> = jobs.iter().map(|(job, games)| (job, 0..*games)).collect();
        let tallies = runner.play_each(&runner.bar("worth in missions", &work), Need::Final, &work)?;
        let row = |((mission, side, kind), tally): ((usize, Side, Kind), AttemptTally)| {
            let with = difficulty.levels[mission].row(difficulty.reference)?.rate;
            let (bot, without) = (player.name().to_owned(), tally.rate(Confidence::USUAL));
            (tally.games() > 0).then(|| Worth { mission, bot, side, kind, games: tally.games(), with, without })
        };
        rows.extend(places.into_iter().zip(tallies).filter_map(row));
    }
    Ok(rows)
}

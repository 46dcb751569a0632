//! What is each piece worth as shipped: in the missions' own layouts, on its own side, in its holder's hands?

mod blame;
mod diagnosis;
mod variants;

pub(crate) use blame::{Charge, Culprit, culprits};
pub(crate) use diagnosis::Diagnosis;

use super::difficulty::opponents;
use super::{Amount, Effort, Fairness};
use crate::board::Side;
use crate::rules::Kind;
use crate::runner::{Need, Tally};
use crate::stats::material::{self, Exchange, Observation};
use crate::stats::{Confidence, ELO_PER_LOGIT, Interval};
use crate::{Campaign, Error, Mission, Player, Runner};
use std::collections::{BTreeMap, BTreeSet};
use variants::{VariantTally, Variants};

/// The games in all, by effort. They are cheap, and fewer than these would settle nothing.
const GAMES: [u64; 3] = [4000, 6000, 48_000];
/// Slow bots play as many as fit this share of time at normal effort.
const MILLISECONDS: u64 = 240_000;
/// A mission's games begin with two short rounds, each of which sets how the next leans. Their length is fixed, so
/// that more games add to those in the store.
const PILOT_GAMES: u64 = 40;
/// A longer campaign is judged from about this many of its missions.
const MOST_MISSIONS: usize = 40;

/// Whose a piece is in a mission.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Holder {
    Player,
    Opponent,
}

impl Holder {
    const BOTH: [Self; 2] = [Self::Player, Self::Opponent];

    pub fn name(self) -> &'static str {
        ["player", "opponent"][self as usize]
    }

    pub fn side(self, mission: &Mission) -> Side {
        if self == Self::Player { mission.objective.player } else { !mission.objective.player }
    }

    /// Which way a useful piece of this holder moves the clear rate.
    fn sign(self) -> f64 {
        if self == Self::Player { 1.0 } else { -1.0 }
    }
}

/// One kind of piece in one holder's hands.
#[derive(Clone, Debug)]
pub struct Shipped {
    pub kind: Kind,
    pub holder: Holder,
    /// The bots that hold it.
    pub bots: Vec<String>,
    /// The missions in which the holder has it, as indices into the campaign's.
    pub missions: Vec<usize>,
    /// The games in which it could be varied.
    pub games: u64,
    /// What one more of it adds to its holder on average over its missions. The intervals hold for all pieces at once.
    pub elo: Option<Interval>,
    /// Its worth over its listed value.
    pub ratio: Option<Interval>,
    pub verdict: Fairness,
    /// Its strength in logits, in each mission that was played.
    local: BTreeMap<usize, f64>,
}

impl Shipped {
    /// In logits. Where it was not measured, its mean stands in.
    fn strength_in(&self, mission: usize) -> f64 {
        self.local.get(&mission).copied().or(self.elo.map(|elo| elo.value / ELO_PER_LOGIT)).unwrap_or_default()
    }

    /// The ratio, unless it is too unsure to act on.
    pub fn usable_ratio(&self) -> Option<Interval> {
        self.ratio.filter(|&ratio| self.verdict.can_use(ratio))
    }

    /// Whether its holder surely does better without it.
    pub fn is_harmful(&self) -> bool {
        self.elo.is_some_and(|elo| elo.high < 0.0)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Impact {
    /// The bot that stood for the player.
    pub player: String,
    pub games: u64,
    /// The furthest above its price first.
    pub pieces: Vec<Shipped>,
    /// Whether some mission has pieces that are drawn, which are measured, or pieces in waves, which are not.
    pub has_random_setups: bool,
    pub has_waves: bool,
    logits_per_point: f64,
}

impl Impact {
    pub(crate) fn of_opponent(&self, kind: Kind) -> Option<&Shipped> {
        self.pieces.iter().find(|piece| piece.kind == kind && piece.holder == Holder::Opponent)
    }
}

/// Lets a player attempt varied copies of the missions against their own opponents, and fits the pieces across them.
/// Worths from `1 / band` to `band` times the listed value are fair.
pub fn impact(
    campaign: &Campaign,
    player: &Player,
    amount: Amount,
    band: f64,
    runner: &Runner,
) -> Result<Impact, Error> {
    let (rules, opponents, mut pieces) = (&campaign.rules, opponents(campaign)?, holdings(campaign, player));
    let (numbers, mut jobs): (Vec<_>, Vec<_>) = sample(campaign, &pieces)
        .into_iter()
        .map(|number| {
            let mission = &campaign.missions[number];
            let attempts = mission.attempts(rules, [player, &opponents[mission.opponent.as_str()]], runner.seed);
            (number, Variants { mission, attempts, groups: variants::groups(rules, mission), tilt: 0.0 })
        })
        .filter(|(_, job)| !job.groups.is_empty())
        .unzip();
    let tallies = play(&mut jobs, amount, runner)?;

    let (mut measured, mut observations) = (indexmap::IndexMap::<_, u64>::new(), Vec::new());
    for (mission, (job, tally)) in jobs.iter().zip(&tallies).enumerate() {
        for (counts, &[failed, cleared]) in tally {
            let change = |(group, &count): (&variants::Group, &i8)| {
                let entry = measured.entry((group.holder, group.kind));
                let index = entry.index();
                *entry.or_default() += failed + cleared;
                (count != 0).then_some((index, f64::from(count) * group.holder.sign()))
            };
            let changes = job.groups.iter().zip(counts).filter_map(change).collect();
            observations.push(Observation { mission, changes, failed, cleared });
        }
    }
    let fit = material::fit(measured.len(), jobs.len(), &observations);
    let prices = Vec::from_iter(measured.keys().map(|&(_, kind)| rules.piece(kind).value()));
    let (exchange, confidence) = (
        Exchange::new(&fit.strengths, &prices, &Vec::from_iter(measured.values().copied()), band),
        Confidence::USUAL.shared_by(prices.len()),
    );
    for piece in &mut pieces {
        let Some((index, _, &games)) = measured.get_full(&(piece.holder, piece.kind)) else { continue };
        let elo = fit.strengths.elo(|other| f64::from(other == index), confidence);
        (piece.games, piece.elo) = (games, Some(elo));
        let own = fit.local.iter().filter(|(key, _)| key.1 == index);
        piece.local = own.map(|(&(mission, _), &strength)| (numbers[mission], strength)).collect();
        piece.ratio = exchange.ratio(index, confidence).filter(|_| prices.len() > 1);
        // A piece can tower over the rest beyond doubt even where they count for too little to give it a figure.
        let towers = elo.low > 0.0 && prices.len() > 1 && exchange.errors_above(index, band) > confidence.z();
        let unmeasured = if towers { Fairness::Overpowered } else { Fairness::Unclear };
        piece.verdict = piece.ratio.map_or(unmeasured, |ratio| Fairness::of(ratio, band));
    }
    let surely = |piece: &Shipped| piece.elo.map_or(f64::MIN, |elo| elo.low / rules.piece(piece.kind).value());
    pieces.sort_by(|a, b| surely(b).total_cmp(&surely(a)));
    Ok(Impact {
        player: player.name().to_owned(),
        games: observations.iter().map(|seen| seen.failed + seen.cleared).sum(),
        pieces,
        has_random_setups: campaign.missions.iter().any(Mission::is_random),
        has_waves: campaign.missions.iter().any(|mission| mission.start.waves().next().is_some()),
        logits_per_point: exchange.logits_per_point(),
    })
}

/// Who has which pieces in which missions, with nothing measured yet.
fn holdings(campaign: &Campaign, player: &Player) -> Vec<Shipped> {
    let holding = |holder: Holder, kind| {
        let has_it = |mission: &Mission| mission.may_start_with(holder.side(mission), kind);
        let missions =
            Vec::from_iter((0..campaign.missions.len()).filter(|&number| has_it(&campaign.missions[number])));
        let bot = |&number: &usize| match holder {
            Holder::Player => player.name(),
            Holder::Opponent => &campaign.missions[number].opponent,
        };
        let bots = BTreeSet::from_iter(missions.iter().map(bot)).into_iter().map(str::to_owned).collect();
        let verdict = Fairness::Unclear;
        (!missions.is_empty()).then_some(Shipped {
            kind,
            holder,
            bots,
            missions,
            games: 0,
            elo: None,
            ratio: None,
            verdict,
            local: BTreeMap::new(),
        })
    };
    let of_holder = |holder| campaign.rules.commoners().filter_map(move |kind| holding(holder, kind));
    Holder::BOTH.into_iter().flat_map(of_holder).collect()
}

/// All missions, or for each piece a few that have it, spread over the campaign.
fn sample(campaign: &Campaign, pieces: &[Shipped]) -> BTreeSet<usize> {
    if campaign.missions.len() <= MOST_MISSIONS {
        return (0..campaign.missions.len()).collect();
    }
    let each = MOST_MISSIONS.div_ceil(pieces.len().max(1));
    let spread = |(turn, piece): (usize, &Shipped)| {
        let place = |step: usize| (step * pieces.len() + turn) * piece.missions.len() / (each * pieces.len());
        Vec::from_iter((0..each).map(|step| piece.missions[place(step)]))
    };
    pieces.iter().enumerate().flat_map(spread).collect()
}

fn play(jobs: &mut [Variants], amount: Amount, runner: &Runner) -> Result<Vec<VariantTally>, Error> {
    let missions = jobs.len().max(1) as u64;
    let games = |job: &Variants| {
        let at_leisure = Amount { effort: amount.effort.max(Effort::Normal), ..Amount::default() };
        let usual = at_leisure.most(MILLISECONDS / missions, job.attempts.players, u32::MAX.into());
        let usual = usual.min(GAMES[amount.effort as usize] / missions);
        // A fit needs several times the games of one clear rate.
        amount.games.map_or(usual, |games| usual.clamp(games, 6 * games))
    };
    let totals = Vec::from_iter(jobs.iter().map(games));
    let all = Vec::from_iter(jobs.iter().zip(&totals).map(|(job, &total)| (job, 0..total)));
    let (bar, mut tallies) = (runner.bar("pieces as shipped", &all), vec![VariantTally::new(); jobs.len()]);
    for (round, need) in (0..).zip([Need::Staged, Need::Staged, Need::Final]) {
        let samples = |total: u64| {
            let pilot = PILOT_GAMES.min(total / 3);
            round * pilot..if need == Need::Final { total } else { (round + 1) * pilot }
        };
        let work = Vec::from_iter(jobs.iter().zip(&totals).map(|(job, &total)| (job, samples(total))));
        let fresh = runner.play_each(&bar, need, &work)?;
        for ((job, tally), fresh) in jobs.iter_mut().zip(&mut tallies).zip(fresh) {
            job.lean(&fresh);
            tally.add(fresh);
        }
    }
    Ok(tallies)
}

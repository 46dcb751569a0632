//! A campaign's missions, played by one player against their real opponents, under changed rules.

use super::rewrite::Rewrite;
use crate::board::Side;
use crate::game::Verdict;
use crate::route::Territory;
use crate::rules::{Kind, Kinds};
use crate::runner::Need;
use crate::stats::{Confidence, Interval, outside};
use crate::study::forfeit::Forfeit;
use crate::study::{USUAL_TARGET, faults};
use crate::{Campaign, Error, Mission, Player, Rules, Runner};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

/// Tallies of this many missions are in memory at once.
const AT_ONCE: usize = 1024;

/// Clear rates, by the mission's index.
pub(super) type Rates = BTreeMap<usize, Interval>;

/// A mission under other rules, if it still is a game. A position holds the tables of its rules, so it is read again.
pub(super) fn under(rules: &Rules, campaign: &Campaign, mission: &Mission) -> Option<Mission> {
    let layout = mission.layout().with_text(rules, &mission.layout().fen(&campaign.rules))?;
    mission.clone().with_layout(rules, layout).ok()
}

/// Some kinds, and all that they can turn into or bring onto the board.
fn with_heirs(rules: &Rules, kinds: impl Iterator<Item = Kind>) -> Kinds {
    let (mut all, mut waiting) = (Kinds::default(), Vec::from_iter(kinds));
    while let Some(kind) = waiting.pop() {
        let piece = rules.piece(kind);
        all.set(kind, true);
        waiting.extend(piece.successors().chain(piece.infects).chain(piece.leaves).filter(|&heir| !all.contains(heir)));
    }
    all
}

/// For each kind, the missions in which it can appear, if only by promotion or infection, and who has it there.
pub(super) struct Holders(BTreeMap<Kind, Vec<(usize, Side)>>);

impl Holders {
    pub fn new(rules: &Rules, campaign: &Campaign) -> Self {
        let mut holders = BTreeMap::<_, Vec<_>>::new();
        for (index, mission) in campaign.missions.iter().enumerate() {
            let Some(mission) = under(rules, campaign, mission) else { continue };
            for (side, army) in Side::BOTH.into_iter().zip(Territory::of_armies(rules, &mission.start)) {
                let is_unseen =
                    |&kind: &Kind| mission.may_draw(side, kind) || mission.start.still_to_come(side, kind.into()) > 0;
                let kinds = with_heirs(rules, rules.kinds().filter(is_unseen)).iter().chain(army.kinds(rules));
                Kinds::from_iter(kinds).iter().for_each(|kind| holders.entry(kind).or_default().push((index, side)));
            }
        }
        Self(holders)
    }

    pub fn of(&self, kind: Kind) -> &[(usize, Side)] {
        self.0.get(&kind).map_or(&[], Vec::as_slice)
    }

    pub fn missions_with(&self, kind: Kind) -> Vec<usize> {
        let mut missions: Vec<_> = self.of(kind).iter().map(|&(mission, _)| mission).collect();
        missions.dedup();
        missions
    }

    /// The missions whose lock forbids a change to a piece.
    pub fn locks(&self, campaign: &Campaign, kind: Kind, rewrite: &Rewrite) -> Vec<usize> {
        let forbids = |&&(mission, side): &&(usize, Side)| {
            let lock = &campaign.missions[mission].lock;
            lock.holds_kind(side, kind) || rewrite.kinds().any(|edit| lock.forbids(edit))
        };
        self.of(kind).iter().filter(forbids).map(|&(mission, _)| mission).collect()
    }
}

pub(super) struct Course<'a> {
    pub campaign: &'a Campaign,
    pub player: &'a Player,
    /// One for each mission.
    pub opponents: Vec<&'a Player>,
    pub runner: &'a Runner,
    /// For a figure that is reported.
    pub games: u64,
    /// The first that spoiled such a figure.
    pub forfeit: OnceLock<Forfeit>,
}

/// One mission under some rules, and its games so far.
pub(super) struct Trial {
    pub index: usize,
    mission: Mission,
    cleared: u64,
    pub games: u64,
    pub forfeit: Option<Forfeit>,
}

impl Trial {
    pub fn rate(&self) -> Interval {
        Interval::rate(self.cleared, self.games, Confidence::USUAL)
    }
}

impl Course<'_> {
    /// Whether the figures so far can be trusted.
    pub fn is_sound(&self) -> bool {
        !self.runner.is_stopped() && self.forfeit.get().is_none()
    }

    pub fn target(&self, mission: usize) -> (f64, f64) {
        self.campaign.missions[mission].target.unwrap_or(USUAL_TARGET)
    }

    pub fn misses(&self, mission: usize, rate: Interval) -> bool {
        outside(rate.value, self.target(mission)) > 0.0
    }

    /// Nothing, if these rules leave one of the missions no game, or give it a new flaw.
    pub fn trials(&self, rules: &Rules, missions: &[usize]) -> Option<Vec<Trial>> {
        let trial = |&index: &usize| {
            let original = &self.campaign.missions[index];
            let mission = under(rules, self.campaign, original)?;
            let flaws = |rules, mission| faults::of_mission(rules, mission).map_or(usize::MAX, |flaws| flaws.len());
            let now = flaws(rules, &mission);
            let is_sound = now == 0 || now <= flaws(&self.campaign.rules, original);
            is_sound.then_some(Trial { index, mission, cleared: 0, games: 0, forfeit: None })
        };
        missions.par_iter().map(trial).collect()
    }

    /// The missions under the campaign's own rules.
    pub fn as_they_are(&self, missions: &[usize]) -> Vec<Trial> {
        let trial = |&index: &usize| Trial {
            index,
            mission: self.campaign.missions[index].clone(),
            cleared: 0,
            games: 0,
            forfeit: None,
        };
        missions.iter().map(trial).collect()
    }

    pub fn play(&self, mut trials: Vec<(&Rules, &mut Trial)>, games: Range<u64>) -> Result<(), Error> {
        for batch in trials.chunks_mut(AT_ONCE) {
            let jobs: Vec<_> = batch
                .iter()
                .map(|(rules, one)| {
                    one.mission.attempts(rules, [self.player, self.opponents[one.index]], self.runner.seed)
                })
                .collect();
            let tallies = self.runner.play("rules", Need::Staged, &jobs, games.clone())?;
            for ((_, trial), tally) in batch.iter_mut().zip(tallies) {
                trial.forfeit = trial.forfeit.take().or_else(|| Forfeit::of(&trial.mission.id, &tally));
                trial.cleared += tally.results[Verdict::Cleared as usize];
                trial.games += tally.games();
            }
        }
        Ok(())
    }

    pub fn rates(&self, rules: &Rules, mut trials: Vec<Trial>, games: Range<u64>) -> Result<Rates, Error> {
        self.play(trials.iter_mut().map(|trial| (rules, trial)).collect(), games)?;
        if let Some(forfeit) = trials.iter_mut().find_map(|trial| trial.forfeit.take()) {
            self.forfeit.get_or_init(|| forfeit);
        }
        Ok(trials.iter().map(|trial| (trial.index, trial.rate())).collect())
    }
}

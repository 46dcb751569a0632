//! Making, dropping and confirming the candidates for one mission.

use super::Proposal;
use super::aim::{Aim, draws};
use super::edit::{self, Edit};
use crate::input::printable;
use crate::rules::Kind;
use crate::runner::Tally;
use crate::stats::outside;
use crate::study::attempts::AttemptTally;
use crate::study::faults;
use crate::study::forfeit::Forfeit;
use crate::study::race::{Merit, Race, fresh_games, sort_by_merit};
use crate::{Dice, Error, Mission, Player, Rules, Runner};
use std::collections::HashSet;

/// A clear rate that an edit has left this far from its target calls for new kinds of piece.
const FAR: f64 = 0.25;

/// The highest standard deviation of one game's result at a clear rate inside the target.
pub(super) fn deviation((low, high): (f64, f64)) -> f64 {
    let rate = 0.5f64.max(low).min(high);
    (rate * (1.0 - rate)).sqrt()
}

#[derive(Clone)]
pub(super) struct Candidate {
    pub edits: Vec<Edit>,
    pub mission: Mission,
    pub tally: AttemptTally,
}

pub(super) struct Tuner<'a> {
    pub rules: &'a Rules,
    pub players: [&'a Player; 2],
    pub runner: &'a Runner,
    pub aim: Aim,
    pub target: (f64, f64),
    /// For a figure that is reported.
    pub games: u64,
    pub original: &'a Mission,
    /// For each side, the kinds that it may gain when its own are not enough.
    pub allies: &'a [Vec<Kind>; 2],
    pub flaws: usize,
    pub seen: HashSet<String>,
}

impl Tuner<'_> {
    pub fn play(&self, candidates: &mut [Candidate], games: std::ops::Range<u64>) -> Result<(), Error> {
        let label = printable(&self.original.id);
        let missions = candidates.iter().map(|one| &one.mission);
        let tallies = self.aim.play(&label, (self.rules, missions), self.players, games, self.runner)?;
        if let Some(forfeit) = tallies.iter().find_map(|tally| Forfeit::of(&self.original.id, tally)) {
            return Err(forfeit.refusal());
        }
        candidates.iter_mut().zip(tallies).for_each(|(candidate, tally)| candidate.tally.add(tally));
        Ok(())
    }

    /// New missions with one more edit and no more flaws. Each sort of edit gets an even share of the places.
    pub fn children(&mut self, parents: &[Candidate]) -> Result<Vec<Candidate>, Error> {
        let (mut dice, mut drawn) = (Dice::new(self.runner.seed), Vec::new());
        for parent in parents {
            let rate = self.aim.rate(&parent.tally).value;
            let is_far = !parent.edits.is_empty() && outside(rate, self.target) > FAR;
            let (allies, easier) = (is_far.then_some(self.allies), rate < self.target.0.midpoint(self.target.1));
            let length = parent.tally.moves as f64 / parent.tally.games().max(1) as f64;
            let mut edits = edit::possible(self.rules, &parent.mission, self.original, allies, easier, length);
            self.aim.fit(&mut edits, &parent.mission);
            edits.retain(|edit| !parent.edits.iter().any(|earlier| edit.overlaps(*earlier)));
            dice.shuffle(&mut edits);
            let turn = |index: usize| edits[..index].iter().filter(|earlier| earlier.is_like(edits[index])).count();
            drawn.extend(edits.iter().enumerate().map(|(index, &edit)| (turn(index), parent, edit)));
        }
        drawn.sort_by_key(|&(turn, ..)| turn);
        let (places, mut children) = ((self.games / 16).clamp(48, 144) as usize, Vec::new());
        for (_, parent, edit) in drawn {
            if children.len() == places {
                break;
            }
            let Some(mission) = edit.apply(self.rules, &parent.mission) else { continue };
            if self.seen.insert(mission.identity(self.rules)) && self.is_sound(&mission)? {
                let edits = [&parent.edits[..], &[edit]].concat();
                children.push(Candidate { edits, mission, tally: AttemptTally::default() });
            }
        }
        Ok(children)
    }

    /// The missions with all but one of these edits.
    pub fn without_one(&self, edits: &[Edit]) -> Result<Vec<Candidate>, Error> {
        let mut candidates = Vec::new();
        for left_out in (0..edits.len()).filter(|_| edits.len() > 1) {
            let edits = [&edits[..left_out], &edits[left_out + 1..]].concat();
            let mission =
                edits.iter().try_fold(self.original.clone(), |mission, edit| edit.apply(self.rules, &mission));
            if let Some(mission) = mission
                && self.is_sound(&mission)?
            {
                candidates.push(Candidate { edits, mission, tally: AttemptTally::default() });
            }
        }
        Ok(candidates)
    }

    fn is_sound(&self, mission: &Mission) -> Result<bool, Error> {
        Ok(faults::of_mission(self.rules, mission)?.len() <= self.flaws)
    }

    pub fn halve(&self, candidates: Vec<Candidate>) -> Result<Vec<Candidate>, Error> {
        let race = Race::new((self.games / 100).max(12), self.games / 4);
        race.run(candidates, |all, games| self.play(all, games), |candidate| self.merit(candidate))
    }

    /// Lower is better. Candidates that may lie well inside the target go by size, and the others by distance.
    /// Where every game ends alike, only the material tells which is nearer.
    fn merit(&self, candidate: &Candidate) -> Merit {
        let ((low, high), rate) = (self.target, self.aim.rate(&candidate.tally));
        let inset = (3.0 * deviation(self.target) / (self.games as f64).sqrt()).min((high - low) / 2.5);
        let core = (if low > 0.0 { low + inset } else { low }, if high < 1.0 { high - inset } else { high });
        let miss = (outside(rate.value, core) - rate.margin() / 4.0).max(0.0)
            + (self.aim.excess_draws(&candidate.tally) - rate.margin()).max(0.0);
        let gain: f64 =
            candidate.edits.iter().map(|edit| edit.gain(self.rules, candidate.mission.objective.player)).sum();
        (miss, if miss == 0.0 { self.size(&candidate.edits) } else { gain * (rate.value - low).signum() })
    }

    pub fn is_promising(&self, candidate: &Candidate) -> bool {
        self.merit(candidate).0 == 0.0
    }

    fn size(&self, edits: &[Edit]) -> f64 {
        edits.iter().map(|edit| edit.size(self.rules, self.original.layout())).sum()
    }

    pub fn confirm(&self, finalists: &[Candidate]) -> Result<Vec<Proposal>, Error> {
        let mut fresh: Vec<_> =
            finalists.iter().map(|one| Candidate { tally: AttemptTally::default(), ..one.clone() }).collect();
        self.play(&mut fresh, fresh_games(self.games))?;
        Ok(fresh.iter().map(|candidate| self.proposal(candidate)).collect())
    }

    pub fn proposal(&self, Candidate { edits, mission, tally }: &Candidate) -> Proposal {
        let (rate, draws) = (self.aim.rate(tally), draws(tally));
        let is_confirmed = self.target.0 <= rate.low
            && rate.high <= self.target.1
            && self.aim.excess_draws(tally) == 0.0
            && !self.runner.is_stopped();
        Proposal { edits: edits.clone(), mission: mission.clone(), games: tally.games(), rate, draws, is_confirmed }
    }

    pub fn rank(&self, proposals: &mut Vec<Proposal>) {
        let overhang = |one: &Proposal| outside(one.rate.low, self.target).max(outside(one.rate.high, self.target));
        sort_by_merit(proposals, |proposal| {
            (overhang(proposal) + f64::from(!proposal.is_confirmed), self.size(&proposal.edits))
        });
        let mut seen = HashSet::new();
        proposals.retain(|proposal| {
            seen.len() < Race::USUAL_FINALISTS && seen.insert(proposal.mission.identity(self.rules))
        });
    }
}

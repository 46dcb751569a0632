//! The price, and the smallest changes of rules, that make a piece fair.

use super::course::{Holders, under};
use super::piece_search::{FINALISTS, PieceSearch, miss};
use super::rewrite::{self, Rewrite};
use crate::rules::{Kind, Patch};
use crate::runner::Need;
use crate::stats::{Confidence, Interval};
use crate::study::difficulty::opponents;
use crate::study::race::{confirm_in_turn, sort_by_merit};
use crate::study::{Amount, Fairness, Hand, PieceSettings, PieceValue, pieces};
use crate::{Campaign, Dice, Error, Mission, Player, Rules, Runner};
use std::collections::BTreeSet;

/// A mission's share of time at normal effort, and its most games.
const MISSION_MILLISECONDS: u64 = 400;
const MISSION_GAMES: u64 = 1000;
/// Fewer games than this show only a change of tens of points, whatever the effort.
const FEWEST_MISSION_GAMES: u64 = 100;

/// The reference player's clear rate in a mission, before and after a change of rules.
#[derive(Clone, Debug)]
pub struct Effect {
    pub mission: usize,
    pub before: Interval,
    /// There is none if the change leaves the mission with no game to play.
    pub after: Option<Interval>,
    /// Whether the two differ beyond noise, given how many such pairs there are.
    pub is_real: bool,
}

/// A change of rules, measured on a seed that had no part in choosing it.
#[derive(Clone, Debug)]
pub struct Revision {
    pub patch: Patch,
    pub games: u64,
    pub value: PieceValue,
    /// For the missions in which the piece can appear.
    pub effects: Vec<Effect>,
}

impl Revision {
    /// Whether the estimate, if not its whole interval, is fair.
    pub fn looks_fair(&self, band: f64) -> bool {
        self.value.ratio.is_some_and(|ratio| (1.0 / band..=band).contains(&ratio.value))
    }
}

#[derive(Clone, Debug)]
pub struct Mending {
    pub band: f64,
    /// The piece as it is. If it looks fair, or has no measured value, nothing is proposed.
    pub original: Revision,
    pub price: Option<Revision>,
    /// Changes of its moves: the fair ones, then those that look fair, each smallest first, and then the nearest.
    pub rewrites: Vec<Revision>,
    pub candidates: usize,
    /// The missions whose lock ruled out a change.
    pub locks: BTreeSet<usize>,
    /// The run was stopped, so only the figures that it had by then are here.
    pub is_partial: bool,
}

impl Mending {
    pub fn chosen(&self) -> Option<&Revision> {
        self.rewrites.iter().chain(&self.price).find(|mend| mend.looks_fair(self.band) && !self.is_partial)
    }
}

/// Measures a piece in a player's hands, and looks for what would make it fair.
pub fn tune_piece(
    campaign: &Campaign,
    kind: Kind,
    player: &Player,
    settings: PieceSettings,
    runner: &mut Runner,
) -> Result<Mending, Error> {
    let (rules, name) = (&campaign.rules, campaign.rules.piece(kind).name());
    if rules.piece(kind).is_royal() {
        return Err(Error::input(
            format!("`{name}` is royal, and royals have no measured value"),
            "name another piece",
        ));
    }
    let hand = pieces(rules, std::slice::from_ref(player), settings, runner)?.hands.pop();
    let original = mend(Patch::default(), kind, hand.as_ref());
    let mut mending = Mending {
        band: settings.band,
        original,
        price: None,
        rewrites: Vec::new(),
        candidates: 0,
        locks: BTreeSet::new(),
        is_partial: runner.is_stopped(),
    };
    let mut search = PieceSearch { rules, kind, player, settings, seeds: Dice::new(runner.seed), runner };
    let is_needed = mending.original.value.ratio.is_some() && !mending.original.looks_fair(settings.band);
    let hand = hand.filter(|_| is_needed);
    let Some((hand, ratio)) = hand.as_ref().and_then(|hand| Some((hand, search.ratio(hand, kind)?))) else {
        return Ok(mending);
    };

    let (games, half) = (mending.original.games, mending.original.games.div_ceil(2));
    let confirm = |search: &mut PieceSearch, patch: Patch, games| {
        search.measure(patch.clone(), games).map(|hand| mend(patch, kind, hand.as_ref()))
    };
    let price: f64 = format!("{:.1e}", ratio * rules.piece(kind).value()).parse().unwrap_or_default();
    if price >= 0.001 {
        let value = if price.fract() == 0.0 { (price as i64).into() } else { price.into() };
        mending.price = Some(confirm(&mut search, Patch::of_piece(name, [("value", &value)]), half)?);
    }
    let holders = Holders::new(rules, campaign);
    let locks = |rewrite: &Rewrite| holders.locks(campaign, kind, rewrite);
    let (allowed, locked): (Vec<_>, Vec<_>) =
        rewrite::possible(rules, kind, ratio > 1.0).into_iter().partition(|rewrite| locks(rewrite).is_empty());
    mending.locks = locked.iter().flat_map(locks).collect();
    let (rewrites, candidates) = search.finalists(hand, ratio, allowed, games)?;
    mending.candidates = candidates;
    let measure = |rewrite: Rewrite| Ok((rewrite.size(), confirm(&mut search, rewrite.patch(name), games)?));
    let mut finalists = confirm_in_turn(rewrites, FINALISTS, measure, |(_, mend)| mend.looks_fair(settings.band))?;
    sort_by_merit(&mut finalists, |(size, mend)| {
        let miss = mend.value.ratio.map_or(f64::MAX, |ratio| miss(ratio.value));
        let doubt = f64::from(mend.value.verdict != Fairness::Fair);
        if mend.looks_fair(settings.band) { (doubt, *size as f64 + miss) } else { (2.0, miss) }
    });
    mending.rewrites = finalists.into_iter().map(|(_, mend)| mend).collect();
    add_effects(campaign, kind, mending.price.iter_mut().chain(&mut mending.rewrites), settings.amount, runner)?;
    if runner.is_stopped() {
        mending.is_partial = true;
        mending.price.take_if(|mend| mend.games == 0);
        mending.rewrites.retain(|mend| mend.games > 0);
        mending.price.iter_mut().chain(&mut mending.rewrites).for_each(|mend| mend.effects.clear());
    }
    Ok(mending)
}

fn mend(patch: Patch, kind: Kind, hand: Option<&Hand>) -> Revision {
    let cause = Some("no game was played");
    let unmeasured = PieceValue { kind, ratio: None, elo: None, verdict: Fairness::Unclear, games_needed: None, cause };
    let value = hand.and_then(|hand| hand.pieces.iter().find(|piece| piece.kind == kind)).cloned();
    Revision {
        patch,
        games: hand.map_or(0, |hand| hand.games),
        value: value.unwrap_or(unmeasured),
        effects: Vec::new(),
    }
}

fn add_effects<'m>(
    campaign: &Campaign,
    kind: Kind,
    mends: impl Iterator<Item = &'m mut Revision>,
    amount: Amount,
    runner: &Runner,
) -> Result<(), Error> {
    let (player, opponents) = (campaign.reference_player()?, opponents(campaign)?);
    let rate = |rules: &Rules, mission: &Mission| -> Result<_, Error> {
        let Some(mission) = under(rules, campaign, mission) else { return Ok(None) };
        let players = [&player, &opponents[mission.opponent.as_str()]];
        let games = amount.on_the_side(MISSION_MILLISECONDS, players, MISSION_GAMES).max(FEWEST_MISSION_GAMES);
        let mut tallies =
            runner.play("missions", Need::Staged, &[mission.attempts(rules, players, runner.seed)], 0..games)?;
        Ok(tallies.pop())
    };
    let mut mends =
        mends.map(|mend| Ok((campaign.rules.with(mend.patch.clone())?, mend))).collect::<Result<Vec<_>, Error>>()?;
    let affected = Holders::new(&campaign.rules, campaign).missions_with(kind);
    let strict = Confidence::USUAL.shared_by(affected.len() * mends.len());
    for index in affected {
        let mission = &campaign.missions[index];
        let before = rate(&campaign.rules, mission)?.unwrap_or_default();
        for (rules, mend) in &mut mends {
            let after = rate(rules, mission)?;
            mend.effects.push(Effect {
                mission: index,
                before: before.rate(Confidence::USUAL),
                is_real: after
                    .as_ref()
                    .is_some_and(|after| !after.rate(strict).minus(before.rate(strict)).contains(0.0)),
                after: after.map(|after| after.rate(Confidence::USUAL)),
            });
        }
    }
    Ok(())
}

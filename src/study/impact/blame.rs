//! Which pieces are the cause of what players meet in the missions?

use super::{Holder, Impact, Shipped};
use crate::Campaign;
use crate::stats::{ELO_PER_LOGIT, logistic};
use crate::study::{Difficulty, Fairness, Hardness, Mend, Power, USUAL_TARGET};
use std::collections::HashSet;

/// A piece changes a mission if it moves the clear rate by this much, and decides it if by that much.
const CHANGES: f64 = 0.1;
const DECIDES: f64 = 0.25;
/// A piece stands out if it is this many times as strong as its price, or as any other piece of its side.
const STANDS_OUT: f64 = 2.0;
/// Rates are kept this far from none and all, where odds would hide any change.
const EDGE: f64 = 0.02;

/// What a piece does to the missions that it is blamed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charge {
    /// It takes them off their targets: too hard if the opponent holds it, and too easy if the player does.
    OffTarget,
    /// They are too hard, and the player holds it and gets far less from it than its price says.
    TooWeak,
    /// They are too hard, and it is their goal, so only a change of its rules can show whether it is the cause.
    Suspected,
    /// They are on target, but it is overpowered in any hands, and sways them by more than its price allows.
    Dominant,
}

#[derive(Clone, Debug)]
pub struct Culprit {
    pub piece: Shipped,
    pub charge: Charge,
    pub missions: Vec<usize>,
    /// The clear rate that it costs or gives beyond its price, summed over those missions.
    pub effect: f64,
    /// A change of its rules that mends missions, if one was sought and found.
    pub fix: Option<Mend>,
}

struct Case<'a> {
    campaign: &'a Campaign,
    impact: &'a Impact,
    difficulty: &'a Difficulty,
}

/// The pieces to blame, the likeliest first. A mission is laid to one piece only, and a piece is blamed once.
pub fn culprits<'a>(campaign: &Campaign, impact: &'a Impact, difficulty: &Difficulty, power: &Power) -> Vec<Culprit> {
    let (case, mut explained, mut found) = (Case { campaign, impact, difficulty }, HashSet::new(), Vec::new());
    let of_piece = |piece: &'a Shipped| {
        let as_weak = (piece.holder == Holder::Player).then_some((piece, Hardness::TooHard, true));
        let wrong = if piece.holder == Holder::Player { Hardness::TooEasy } else { Hardness::TooHard };
        std::iter::once((piece, wrong, false)).chain(as_weak)
    };
    let suspect = |(piece, wrong, is_weak): (&'a Shipped, _, _)| (piece, case.missed(piece, wrong), is_weak);
    let mut suspects = Vec::from_iter(impact.pieces.iter().flat_map(of_piece).map(suspect));
    // The best account is a piece that is far off its price, in many missions that miss and in few others.
    let weight = |(piece, missed, is_weak): &(&Shipped, Vec<usize>, bool)| {
        let strength = piece.elo.map_or(0.0, |elo| elo.value / ELO_PER_LOGIT);
        let gap = if *is_weak { case.paid_for(piece) - strength } else { strength };
        gap * (missed.len() as f64).powi(3) / (piece.missions.len() as f64).powi(2)
    };
    suspects.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    for (piece, mut missed, is_weak) in suspects {
        missed.retain(|mission| !explained.contains(mission));
        let charge = if is_weak { case.weakness(piece, &missed) } else { case.charge(piece, &missed) };
        explained.extend(missed.iter().copied().filter(|_| charge.is_some_and(|charge| charge != Charge::Suspected)));
        found.extend(charge.map(|charge| case.culprit(piece, charge, missed)));
    }
    for piece in impact.pieces.iter().filter(|piece| piece.holder == Holder::Opponent) {
        let is_strong_at_best = power.at_best(piece.kind).is_some_and(|value| value.verdict == Fairness::Overpowered);
        if piece.verdict == Fairness::Overpowered && is_strong_at_best {
            let sways = |&mission: &usize| case.sway(piece, mission) >= CHANGES;
            let missions = Vec::from_iter(piece.missions.iter().copied().filter(sways));
            found.extend((!missions.is_empty()).then(|| case.culprit(piece, Charge::Dominant, missions)));
        }
    }
    let mut blamed = HashSet::new();
    found.retain(|culprit| blamed.insert(culprit.piece.kind));
    found
}

impl Case<'_> {
    fn culprit(&self, piece: &Shipped, charge: Charge, missions: Vec<usize>) -> Culprit {
        let effect = |&mission: &usize| {
            let miss = self.difficulty.miss(self.campaign, mission);
            self.sway(piece, mission).abs().max(miss)
        };
        Culprit { piece: piece.clone(), charge, effect: missions.iter().map(effect).sum(), missions, fix: None }
    }

    /// The missions that have the piece and miss their targets in this way, if one of them does beyond doubt.
    fn missed(&self, piece: &Shipped, wrong: Hardness) -> Vec<usize> {
        let row = |mission: usize| self.difficulty.levels[mission].row(self.difficulty.reference);
        let is_sure = |&mission: &usize| row(mission).is_some_and(|row| row.verdict == wrong);
        let seems_to = |&mission: &usize| {
            let (low, _) = self.campaign.missions[mission].target.unwrap_or(USUAL_TARGET);
            let is_on_that_side = |rate: f64| (rate < low) == (wrong == Hardness::TooHard);
            row(mission).is_some_and(|row| row.verdict == Hardness::Unclear && is_on_that_side(row.rate.value))
        };
        let has_one = piece.missions.iter().any(is_sure);
        piece.missions.iter().copied().filter(|mission| has_one && (is_sure(mission) || seems_to(mission))).collect()
    }

    /// The logits that its price pays for.
    fn paid_for(&self, piece: &Shipped) -> f64 {
        self.campaign.rules.piece(piece.kind).value() * self.impact.logits_per_point.max(0.0)
    }

    /// How far a mission's clear rate would move against the holder, if it lost these logits of strength.
    fn shift(&self, piece: &Shipped, mission: usize, logits: f64) -> f64 {
        let Some(row) = self.difficulty.levels[mission].row(self.difficulty.reference) else { return 0.0 };
        let rate = row.rate.value.clamp(EDGE, 1.0 - EDGE);
        (rate - logistic((rate / (1.0 - rate)).ln() - piece.holder.sign() * logits)) * piece.holder.sign()
    }

    fn count(&self, piece: &Shipped, mission: usize) -> f64 {
        let layout = &self.campaign.missions[mission];
        // The draw that stands for a random mission may lack it.
        layout.start.squares_of(piece.holder.side(layout), piece.kind).len().max(1) as f64
    }

    /// As [`Self::shift`], if each of the holder's pieces of the kind were only as strong as its price.
    fn sway(&self, piece: &Shipped, mission: usize) -> f64 {
        self.shift(piece, mission, self.count(piece, mission) * (piece.strength_in(mission) - self.paid_for(piece)))
    }

    /// Whether most of these missions would be far different without one or two of it, and no longer miss as they do.
    fn decides(&self, piece: &Shipped, missed: &[usize]) -> bool {
        // One mission can miss for many reasons, so it takes more to lay it to a piece.
        let least = if missed.len() > 1 { DECIDES } else { 2.0 * DECIDES };
        let is_decided = |&&mission: &&usize| {
            let logits = self.count(piece, mission).min(2.0) * piece.strength_in(mission);
            self.shift(piece, mission, logits) >= least.max(self.difficulty.miss(self.campaign, mission))
        };
        2 * missed.iter().filter(is_decided).count() > missed.len()
    }

    /// Players get little from many pieces, so nearly all of its missions must bear the charge out.
    fn weakness(&self, piece: &Shipped, missed: &[usize]) -> Option<Charge> {
        let is_feeble = piece.verdict == Fairness::Underpowered && piece.ratio?.value < 1.0 / STANDS_OUT;
        let is_the_rule = missed.len() > 2 && 4 * missed.len() >= 3 * piece.missions.len();
        let changes = missed.iter().any(|&mission| self.sway(piece, mission) <= -CHANGES);
        (is_feeble && is_the_rule && changes).then_some(Charge::TooWeak)
    }

    fn charge(&self, piece: &Shipped, missed: &[usize]) -> Option<Charge> {
        // A piece that is in many sound missions is not what sets the unsound ones apart.
        let (is_usual, is_repeated) = (2 * missed.len() >= piece.missions.len(), missed.len() > 1);
        let Some(elo) = piece.elo else {
            return (piece.holder == Holder::Opponent && is_usual && is_repeated).then_some(Charge::Suspected);
        };
        let is_underpriced = piece.verdict == Fairness::Overpowered;
        let is_far_underpriced = is_underpriced && piece.ratio.is_none_or(|ratio| ratio.low > STANDS_OUT);
        let is_to_blame = match piece.holder {
            // Players are meant to hold strong pieces, so it takes more to blame one.
            Holder::Player => is_underpriced && missed.len() > 2 && 4 * missed.len() >= 3 * piece.missions.len(),
            // A price can be right and the piece still too much for the missions.
            Holder::Opponent => {
                let comrades =
                    self.impact.pieces.iter().filter(|it| it.holder == piece.holder && it.kind != piece.kind);
                let next = comrades.filter_map(|it| Some(it.elo?.value.max(0.0))).reduce(f64::max);
                let towers = next.is_some_and(|next| elo.low > next && elo.value > STANDS_OUT * next);
                (is_underpriced && is_usual) || (is_repeated && (is_far_underpriced || (towers && is_usual)))
            }
        };
        (is_to_blame && self.decides(piece, missed)).then_some(Charge::OffTarget)
    }
}

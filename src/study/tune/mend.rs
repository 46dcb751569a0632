//! What a change of rules does to each mission, and whether that is beyond noise.

use crate::rules::{Kind, Patch};
use crate::stats::{Interval, outside};

/// A change to the rules of one piece, or of the whole game.
#[derive(Clone, Debug)]
pub struct RuleChange {
    pub piece: Option<Kind>,
    /// Such as "let the cube take only one piece in a move".
    pub text: String,
}

/// How a change leaves a mission.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// Brought into its target, by a difference beyond noise.
    Mended,
    /// Left further from its target than it was, by a difference beyond noise.
    Harmed,
    /// Brought nearer to its target, by a difference beyond noise.
    Nearer,
    InTarget,
    OffTarget,
}

impl Fate {
    pub fn name(self) -> &'static str {
        ["mended", "harmed", "nearer", "in target", "off target"][self as usize]
    }
}

/// One mission's clear rate before and after a change.
#[derive(Clone, Copy, Debug)]
pub struct Shift {
    /// An index into the campaign's missions.
    pub mission: usize,
    pub target: (f64, f64),
    pub before: Interval,
    pub after: Interval,
}

impl Shift {
    pub fn fate(&self) -> Fate {
        let [was, is] = [self.before, self.after].map(|rate| outside(rate.value, self.target));
        let is_real = !self.after.minus(self.before).contains(0.0);
        match () {
            _ if is_real && was > 0.0 && is == 0.0 => Fate::Mended,
            _ if is == 0.0 => Fate::InTarget,
            _ if is_real && is > was => Fate::Harmed,
            _ if is_real => Fate::Nearer,
            _ => Fate::OffTarget,
        }
    }
}

/// One or two changes of rules, measured on games that had no part in finding them.
#[derive(Clone, Debug)]
pub struct Mend {
    pub changes: Vec<RuleChange>,
    pub patch: Patch,
    /// For each clear rate.
    pub games: u64,
    /// The missions that it can affect, in their order.
    pub shifts: Vec<Shift>,
}

impl Mend {
    /// The changes in words.
    pub fn text(&self) -> String {
        self.changes.iter().map(|change| change.text.as_str()).collect::<Vec<_>>().join(", and ")
    }

    /// The changes as arguments for `--set`.
    pub fn settings(&self) -> Vec<String> {
        self.patch.settings()
    }

    /// Nothing, if it cannot affect this mission.
    pub fn shift(&self, mission: usize) -> Option<Shift> {
        self.shifts.binary_search_by_key(&mission, |shift| shift.mission).ok().map(|place| self.shifts[place])
    }

    pub fn with_fate(&self, fate: Fate) -> impl Iterator<Item = &Shift> {
        self.shifts.iter().filter(move |shift| shift.fate() == fate)
    }

    /// Whether it mends more missions than it harms, and brings them nearer to their targets beyond noise.
    pub(crate) fn helps(&self) -> bool {
        self.balance() > 0 && is_nearer(self.shifts.iter().copied())
    }

    /// The same, against another mend from the same games.
    pub(super) fn beats(&self, other: &Self) -> bool {
        let after = |mend: &Self, shift: &Shift| mend.shift(shift.mission).map_or(shift.before, |own| own.after);
        let between = |shift: &Shift| Shift { before: after(other, shift), after: after(self, shift), ..*shift };
        let mut shifts: Vec<_> = self.shifts.iter().chain(&other.shifts).map(between).collect();
        shifts.sort_by_key(|shift| shift.mission);
        shifts.dedup_by_key(|shift| shift.mission);
        self.balance() > other.balance() && is_nearer(shifts.into_iter().filter(|shift| shift.before != shift.after))
    }

    fn balance(&self) -> isize {
        self.with_fate(Fate::Mended).count() as isize - self.with_fate(Fate::Harmed).count() as isize
    }
}

/// Whether the summed distance to the targets falls beyond noise. A rate that is surely inside adds no noise.
fn is_nearer(shifts: impl Iterator<Item = Shift>) -> bool {
    let (mut gain, mut squared_margin) = (0.0, 0.0);
    for Shift { target, before, after, .. } in shifts {
        gain += outside(before.value, target) - outside(after.value, target);
        let may_miss = |rate: &Interval| rate.low < target.0 || rate.high > target.1;
        squared_margin += [before, after].into_iter().filter(may_miss).map(|rate| rate.margin().powi(2)).sum::<f64>();
    }
    gain > f64::sqrt(squared_margin)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dice;
    use crate::stats::Confidence;

    /// How many of 400 changes with these true rates pass for a help, at 200 games for each rate.
    fn helping(rates: &[(f64, f64)]) -> usize {
        let mut dice = Dice::new(5);
        let mut measured = |rate: f64| {
            Interval::rate((0..200).filter(|_| dice.fraction() < rate).count() as u64, 200, Confidence::USUAL)
        };
        let mut mend = || {
            let shift = |(mission, &(before, after))| Shift {
                mission,
                target: (0.4, 0.7),
                before: measured(before),
                after: measured(after),
            };
            let shifts = rates.iter().enumerate().map(shift).collect();
            Mend { changes: Vec::new(), patch: Patch::default(), games: 200, shifts }
        };
        (0..400).filter(|_| mend().helps()).count()
    }

    #[test]
    fn noise_seldom_passes_for_a_mend_and_a_real_one_seldom_fails() {
        assert!(helping(&[(0.36, 0.36), (0.38, 0.38), (0.74, 0.74), (0.4, 0.4), (0.1, 0.1)]) <= 10);
        assert!(helping(&[(0.15, 0.55), (0.55, 0.95)]) == 0);
        assert!(helping(&[(0.15, 0.55), (0.5, 0.5), (0.6, 0.6), (0.45, 0.5)]) >= 380);
    }
}

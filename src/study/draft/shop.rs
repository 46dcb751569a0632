//! The armies that a budget can buy.

use crate::rules::Kind;
use crate::{Dice, Rules};

/// The most kinds that a random army is built around.
const MOST_KINDS: usize = 4;

/// The pieces that a side has bought, in the order of the rules. Its royal is free, and is not among them.
pub type Army = Vec<Kind>;

pub(super) fn count(army: &[Kind], kind: Kind) -> usize {
    army.iter().filter(|&&other| other == kind).count()
}

#[derive(Clone)]
pub(super) struct Shop<'a> {
    pub rules: &'a Rules,
    /// Those for sale. The budget buys at least one of each.
    pub kinds: &'a [Kind],
    /// Those with which spare money is used up.
    pub fillers: Vec<Kind>,
    /// In the units of [`Piece::price`](crate::rules::Piece::price).
    pub budget: i64,
    /// The most pieces in an army, and the most of one kind.
    pub room: usize,
    pub copies: usize,
}

impl Shop<'_> {
    pub fn cost(&self, army: &[Kind]) -> i64 {
        army.iter().map(|&kind| self.rules.piece(kind).price()).sum()
    }

    fn can_add(&self, army: &[Kind], kind: Kind) -> bool {
        army.len() < self.room && count(army, kind) < self.copies && self.cost(army) + self.cost(&[kind]) <= self.budget
    }

    /// Buys at random from the favourites while one fits, and then from the fillers.
    fn filled(&self, mut army: Army, favourites: &[Kind], dice: &mut Dice) -> Army {
        let favourites = Vec::from_iter(favourites.iter().copied().filter(|kind| self.fillers.contains(kind)));
        for kinds in [&favourites, &self.fillers] {
            let fitting = |army: &[Kind]| Vec::from_iter(kinds.iter().copied().filter(|&it| self.can_add(army, it)));
            while let Some(kind) = dice.pick(&fitting(&army)) {
                army.push(kind);
            }
        }
        army.sort();
        army
    }

    /// As many as possible of one kind.
    pub fn massed(&self, kind: Kind, dice: &mut Dice) -> Army {
        self.filled(vec![kind], &[kind], dice)
    }

    pub fn random(&self, dice: &mut Dice) -> Army {
        let mut kinds = self.kinds.to_vec();
        dice.shuffle(&mut kinds);
        kinds.truncate(1 + dice.below(MOST_KINDS));
        self.filled(kinds[..1].to_vec(), &kinds, dice)
    }

    /// Sells one piece or more, to buy another.
    pub fn neighbour(&self, army: &[Kind], dice: &mut Dice) -> Army {
        let (mut kept, new) = (army.to_vec(), self.kinds[dice.below(self.kinds.len())]);
        dice.shuffle(&mut kept);
        kept.truncate(kept.len().saturating_sub(1 + dice.below(2)));
        while !self.can_add(&kept, new) && kept.pop().is_some() {}
        kept.push(new);
        let favourites = if dice.below(2) == 0 { kept.clone() } else { Vec::new() };
        self.filled(kept, &favourites, dice)
    }

    /// The kind of which several copies take more than half of what an army costs.
    pub fn filling(&self, army: &[Kind]) -> Option<Kind> {
        let fills = |&kind: &Kind| {
            let copies = count(army, kind) as i64;
            copies > 1 && 2 * copies * self.cost(&[kind]) > self.cost(army)
        };
        self.kinds.iter().copied().find(fills)
    }

    /// What the dearest army would cost, if there were no budget.
    pub fn dearest(&self) -> i64 {
        let copies = |&kind: &Kind| std::iter::repeat_n(self.cost(&[kind]), self.copies.min(self.room));
        let mut prices = Vec::from_iter(self.kinds.iter().flat_map(copies));
        prices.sort_unstable();
        prices.iter().rev().take(self.room).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_army_keeps_to_the_limits_and_has_no_room_for_more() {
        let (rules, mut dice) = (Rules::load("zombies").unwrap(), Dice::new(1));
        let kinds = Vec::from_iter(rules.commoners());
        for _ in 0..300 {
            let budget = (9 + dice.below(40) as i64) * crate::rules::Piece::POINT;
            let (room, copies) = (1 + dice.below(12), 1 + dice.below(5));
            let shop = Shop { rules: &rules, kinds: &kinds, fillers: kinds.clone(), budget, room, copies };
            let first = shop.random(&mut dice);
            for army in [shop.neighbour(&first, &mut dice), shop.massed(first[0], &mut dice), first] {
                assert!(shop.cost(&army) <= budget.min(shop.dearest()) && (1..=room).contains(&army.len()));
                assert!(kinds.iter().all(|&kind| count(&army, kind) <= copies && !shop.can_add(&army, kind)));
            }
        }
    }
}

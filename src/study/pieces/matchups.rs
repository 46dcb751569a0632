//! Which pieces the two sides of a trial get.

use crate::army::ArmyBuilder;
use crate::bot::Values;
use crate::rules::Kind;
use crate::stats::Dice;

/// Pairs draw their changes from this many, which bounds a tally however many games there are.
pub(super) const MATCHUPS: usize = 8192;
/// The most pieces that one side has and the other lacks. Longer lists tell more, but of another game:
/// a crowd of cheap pieces feeds a piece that takes several at once, and so raises its value.
const PLAIN_CHANGES: usize = 3;
const BALANCED_CHANGES: usize = 4;
const MOST_KINDS_CHANGED: usize = 6;
const BALANCE_TRIES: usize = 100;
/// Nearly any two sets of changes lie within this window.
pub(super) const WIDEST_WINDOW: i32 = 600;
/// The share of the shared army that promotes, in hundredths.
const FOOTMEN: usize = 75;
const BALANCED_FOOTMEN: usize = 90;

/// How the armies differ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::study) enum Design {
    /// Random changes, whatever they are worth.
    Plain,
    /// Changes that share no kind, and whose values differ by at most `window` hundredths of the mean piece.
    /// Games that either side may win, between very different armies, say most.
    Balanced { window: i32 },
    /// The first player has up to this many pieces more. Each player's changes are counted apart.
    Unequal { odds: i32 },
}

pub(super) struct Matchups<'a> {
    pub builder: &'a ArmyBuilder<'a>,
    pub values: &'a Values,
    pub design: Design,
}

impl Matchups<'_> {
    /// The pieces that only the first army has, and those that only the second has.
    pub fn changes(&self, matchup: u16) -> [Vec<Kind>; 2] {
        let (builder, mut dice) = (self.builder, Dice::new(matchup.into()));
        let most = builder.room().div_ceil(2);
        let any = |count, dice: &mut Dice| Vec::from_iter((0..count).filter_map(|_| dice.pick(&builder.kinds)));
        match self.design {
            Design::Plain => [(); 2].map(|()| any(dice.below(most.min(PLAIN_CHANGES) + 1), &mut dice)),
            Design::Balanced { window } => self.balanced(most.min(BALANCED_CHANGES), window, &mut dice),
            Design::Unequal { odds } => {
                let mut armies = self.balanced(most, WIDEST_WINDOW, &mut dice);
                let (favoured, other) = if odds > 0 { (0, 1) } else { (1, 0) };
                let odds = odds.unsigned_abs() as usize;
                armies[favoured].extend(any(odds.div_ceil(2), &mut dice));
                armies[favoured].truncate(builder.room());
                // At the longest odds the other side has no shared pieces left to give up.
                armies[other].truncate(builder.room().saturating_sub(odds));
                armies
            }
        }
    }

    /// The two whole armies: a random shared one, and each side's changes.
    pub fn armies(&self, matchup: u16, dice: &mut Dice) -> [Vec<Kind>; 2] {
        let (changes, room) = (self.changes(matchup), self.builder.room());
        let usual = room / 2 - dice.below(room / 5 + 1).min(room / 2);
        let (size, footmen) = match self.design {
            // Values depend on how many pieces are about, and of what sort. These changes are longer than
            // plain ones and mostly officers, so the shared army makes room for them.
            Design::Balanced { .. } => {
                let changed = changes[0].len() + changes[1].len();
                ((2 * usual + PLAIN_CHANGES + dice.below(2)).saturating_sub(changed) / 2, BALANCED_FOOTMEN)
            }
            Design::Plain | Design::Unequal { .. } => (usual, FOOTMEN),
        };
        let shared = self.builder.army(size.max(1), footmen, dice);
        let odds = if let Design::Unequal { odds } = self.design { odds } else { 0 };
        [0, 1].map(|army| {
            let handicap = ([-odds, odds][army].max(0) / 2) as usize;
            let kept = shared.len().saturating_sub(handicap).max(1).min(room - changes[army].len()).min(shared.len());
            [&shared[..kept], &changes[army]].concat()
        })
    }

    fn worth(&self, army: &[Kind]) -> i32 {
        army.iter().map(|&kind| self.values.of(kind)).sum()
    }

    /// Changes whose values differ by at most the window, or as nearly so as a few tries come.
    fn balanced(&self, most: usize, window: i32, dice: &mut Dice) -> [Vec<Kind>; 2] {
        let window = window * self.worth(&self.builder.kinds) / self.builder.kinds.len().max(1) as i32 / 100;
        let gap = |[first, second]: &[Vec<Kind>; 2]| (self.worth(first) - self.worth(second)).abs().max(window);
        let mut best = self.far_apart(most, dice);
        for _ in 0..BALANCE_TRIES {
            if gap(&best) == window {
                break;
            }
            best = std::cmp::min_by_key(best, self.far_apart(most, dice), gap);
        }
        best
    }

    /// Changes that share no kind. Pieces come several at a time: a cheap one alone is lost in the noise,
    /// and four middling pieces against a dear one measure its ratio directly.
    fn far_apart(&self, most: usize, dice: &mut Dice) -> [Vec<Kind>; 2] {
        let (mut armies, mut kinds) = ([Vec::new(), Vec::new()], self.builder.kinds.clone());
        dice.shuffle(&mut kinds);
        let first = dice.below(2);
        for (index, &kind) in kinds.iter().enumerate().take(2 + dice.below(MOST_KINDS_CHANGED - 1)) {
            let army = &mut armies[if index < 2 { (first + index) % 2 } else { dice.below(2) }];
            let count = 1 + dice.below(BALANCED_CHANGES);
            army.extend(std::iter::repeat_n(kind, count.min(most - army.len())));
        }
        armies
    }
}

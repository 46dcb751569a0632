//! Making and dropping the candidates for one piece.

use super::rewrite::{self, Rewrite};
use super::sort_by_merit;
use crate::bot::Values;
use crate::rules::{Kind, Patch};
use crate::study::{Hand, PieceSettings, pieces};
use crate::{Dice, Error, Player, Rules, Runner};
use statrs::statistics::{Data, Median};
use std::collections::HashSet;

/// Each finalist costs a whole experiment, so those after the second are tried only while none is fair.
pub(super) const FINALISTS: usize = 2;
const MOST_FINALISTS: usize = 4;
/// The most candidates in the first experiment, and the single changes and the pairs in the second.
const FIRST_ROUND: usize = 14;
const SECOND_ROUND: usize = 3;
/// A second change must bring the logarithm of the ratio this much nearer to fair.
const PRICE_OF_A_CHANGE: f64 = 0.08;

/// A rewrite, and the ratio that is expected of it.
type Candidate = (Rewrite, f64);

/// How far a ratio is from fair.
pub(super) fn miss(ratio: f64) -> f64 {
    ratio.max(0.01).ln().abs()
}

fn best(candidates: impl IntoIterator<Item = Candidate>, count: usize) -> Vec<Candidate> {
    let mut candidates = Vec::from_iter(candidates);
    sort_by_merit(&mut candidates, |(rewrite, ratio)| (miss(*ratio) + PRICE_OF_A_CHANGE * rewrite.size() as f64, 0.0));
    candidates.truncate(count);
    candidates
}

pub(super) struct Workshop<'a> {
    pub rules: &'a Rules,
    pub kind: Kind,
    pub player: &'a Player,
    pub settings: PieceSettings,
    pub runner: &'a mut Runner,
    /// Gives each experiment after the first a seed of its own.
    pub seeds: Dice,
}

impl Workshop<'_> {
    pub fn measure(&mut self, change: Patch, games: u64) -> Result<Option<Hand>, Error> {
        let settings = PieceSettings { amount: games.into(), ..self.settings };
        let (rules, seed) = (self.rules.with(change)?, std::mem::replace(&mut self.runner.seed, self.seeds.bits()));
        let power = pieces(&rules, std::slice::from_ref(self.player), settings, self.runner);
        self.runner.seed = seed;
        Ok(power?.hands.pop())
    }

    /// The worth of a kind at the tuned piece's price, on the scale of the other pieces alone.
    pub fn ratio(&self, hand: &Hand, kind: Kind) -> Option<f64> {
        let elo = |kind| Some(hand.pieces.iter().find(|piece| piece.kind == kind)?.elo?.value);
        let others = self.rules.commoners().filter(|&other| other != self.kind);
        let units: Vec<_> = others.filter_map(|other| Some(elo(other)? / self.rules.piece(other).value())).collect();
        let unit = Some(Data::new(units).median()).filter(|&unit| unit > 0.0)?;
        Some(elo(kind)? / self.rules.piece(self.kind).value() / unit)
    }

    /// Measures single changes, then the best of those with the pairs that they suggest.
    /// Returns the finalists, and how many candidates there were.
    pub fn finalists(&mut self, before: f64, games: u64) -> Result<(Vec<Rewrite>, usize), Error> {
        let (rules, kind) = (self.rules, self.kind);
        let mut seen = HashSet::from([rules.substance().to_owned()]);
        let mut if_new = |rewrite: &Rewrite| {
            let changed = rules.with(rewrite.patch(rules.piece(kind).name())).ok()?;
            seen.insert(changed.substance().to_owned()).then_some(changed)
        };
        // Before any game, the reach that a change leaves the piece is the only guide.
        let estimate = |rules: &Rules| f64::from(Values::estimated(rules).of(kind));
        let guess = |rewrite| if_new(&rewrite).map(|changed| (rewrite, before * estimate(&changed) / estimate(rules)));
        let mut singles = best(rewrite::possible(rules, kind, before > 1.0).into_iter().filter_map(guess), FIRST_ROUND);
        self.weigh(&mut singles, games, 1.0)?;

        let both =
            |one: &Candidate, other: &Candidate| Some((one.0.and(&other.0, rules, kind)?, one.1 * other.1 / before));
        let pairs =
            best(singles.iter().flat_map(|one| singles.iter().filter_map(|other| both(one, other))), usize::MAX);
        let pairs: Vec<_> = pairs.into_iter().filter(|pair| if_new(&pair.0).is_some()).take(SECOND_ROUND).collect();
        let count = singles.len() + pairs.len();
        let mut field = [best(singles, SECOND_ROUND), pairs].concat();
        // Fewer pieces share the second experiment, so it says more than the first.
        self.weigh(&mut field, games, 0.7)?;
        Ok((best(field, MOST_FINALISTS).into_iter().map(|(rewrite, _)| rewrite).collect(), count))
    }

    /// Candidates join the rules as new pieces, as far as letters are free, so that one experiment measures all.
    /// Each ratio moves towards the measured one by `weight`.
    fn weigh(&mut self, candidates: &mut [Candidate], games: u64, weight: f64) -> Result<(), Error> {
        let letters = ('A'..='Z').filter(|&letter| self.rules.kind_lettered(letter).is_none());
        let copies: Vec<_> = candidates.iter().zip(letters).map(|(one, letter)| self.copy(&one.0, letter)).collect();
        if candidates.len() <= FINALISTS || copies.is_empty() {
            return Ok(());
        }
        let hand = self.measure(copies.into_iter().fold(Patch::default(), Patch::then), games)?;
        for (index, (_, ratio)) in (self.rules.kinds().count()..).zip(candidates) {
            let measured = hand.as_ref().and_then(|hand| self.ratio(hand, Kind::new(index)));
            *ratio += weight * (measured.unwrap_or(*ratio).max(0.0) - *ratio);
        }
        Ok(())
    }

    /// The rewritten piece as a new kind. If the piece infects its victims with itself, so does the copy.
    fn copy(&self, rewrite: &Rewrite, letter: char) -> Patch {
        let piece = self.rules.piece(self.kind);
        let name = format!("{} as {letter}", piece.name()).to_lowercase();
        let inherited = self.rules.patch().values().filter_map(|(path, value)| match path {
            [table, owner, key] if table == "pieces" && owner == piece.name() => Some((key.as_str(), value)),
            _ => None,
        });
        let (letter, itself) = (letter.to_string().into(), name.as_str().into());
        let own =
            [("letter", &letter)].into_iter().chain((piece.infects == Some(self.kind)).then_some(("infects", &itself)));
        Patch::of_piece(&name, inherited.chain(own)).then(rewrite.patch(&name))
    }
}

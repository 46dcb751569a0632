//! Making and dropping the candidates for one piece.

use super::rewrite::Rewrite;
use crate::bot::Values;
use crate::rules::{Kind, Patch};
use crate::stats::{Confidence, Interval};
use crate::study::race::{Merit, best, heat};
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

/// The error of an expected ratio, as a share of it.
const EXPECTATION_ERROR: f64 = 0.35;

/// A rewrite, and the ratio that is expected of it.
type Candidate = (Rewrite, f64);

/// How far a ratio is from fair.
pub(super) fn miss(ratio: f64) -> f64 {
    ratio.max(0.01).ln().abs()
}

fn elo_of(hand: &Hand, kind: Kind) -> Option<Interval> {
    hand.pieces.iter().find(|piece| piece.kind == kind)?.elo
}

fn merit((rewrite, ratio): &Candidate) -> Merit {
    (miss(*ratio) + PRICE_OF_A_CHANGE * rewrite.size() as f64, 0.0)
}

pub(super) struct PieceSearch<'a> {
    pub rules: &'a Rules,
    pub kind: Kind,
    pub player: &'a Player,
    pub settings: PieceSettings,
    pub runner: &'a mut Runner,
    /// Gives each experiment after the first a seed of its own.
    pub seeds: Dice,
}

impl PieceSearch<'_> {
    pub fn measure(&mut self, change: Patch, games: u64) -> Result<Option<Hand>, Error> {
        let settings = PieceSettings { amount: games.into(), ..self.settings };
        let (rules, seed) = (self.rules.with(change)?, std::mem::replace(&mut self.runner.seed, self.seeds.bits()));
        let power = pieces(&rules, std::slice::from_ref(self.player), settings, self.runner);
        self.runner.seed = seed;
        Ok(power?.hands.pop())
    }

    /// The worth of a kind at the tuned piece's price, on the scale of the other pieces alone.
    pub fn ratio(&self, hand: &Hand, kind: Kind) -> Option<f64> {
        let elo = |kind| elo_of(hand, kind).map(|elo| elo.value);
        let others = self.rules.commoners().filter(|&other| other != self.kind);
        let units: Vec<_> = others.filter_map(|other| Some(elo(other)? / self.rules.piece(other).value())).collect();
        let unit = Some(Data::new(units).median()).filter(|&unit| unit > 0.0)?;
        Some(elo(kind)? / self.rules.piece(self.kind).value() / unit)
    }

    /// Measures single changes, then the best of those with the pairs that they suggest.
    /// Returns the finalists, and how many candidates there were.
    pub fn finalists(
        &mut self,
        original: &Hand,
        before: f64,
        singles: Vec<Rewrite>,
        games: u64,
    ) -> Result<(Vec<Rewrite>, usize), Error> {
        let (rules, kind) = (self.rules, self.kind);
        let total = rules.commoners().filter_map(|kind| self.ratio(original, kind)).sum();
        let mut seen = HashSet::from([rules.identity().to_owned()]);
        let mut if_new = |rewrite: &Rewrite| {
            let changed = rules.with(rewrite.patch(rules.piece(kind).name())).ok()?;
            seen.insert(changed.identity().to_owned()).then_some(changed)
        };
        // Before any game, the reach that a change leaves the piece is the only guide.
        let estimate = |rules: &Rules| f64::from(Values::estimated(rules).of(kind));
        let guess = |rewrite| if_new(&rewrite).map(|changed| (rewrite, before * estimate(&changed) / estimate(rules)));
        let mut singles = best(singles.into_iter().filter_map(guess), FIRST_ROUND, merit);
        self.weigh(&mut singles, games, total)?;

        let both =
            |one: &Candidate, other: &Candidate| Some((one.0.and(&other.0, rules, kind)?, one.1 * other.1 / before));
        let pairs =
            best(singles.iter().flat_map(|one| singles.iter().filter_map(|other| both(one, other))), usize::MAX, merit);
        let pairs: Vec<_> = pairs.into_iter().filter(|pair| if_new(&pair.0).is_some()).take(SECOND_ROUND).collect();
        let count = singles.len() + pairs.len();
        let field = [best(singles, SECOND_ROUND, merit), pairs].concat();
        let finalists = heat(field, MOST_FINALISTS, |field| self.weigh(field, games, total), merit)?;
        Ok((finalists.into_iter().map(|(rewrite, _)| rewrite).collect(), count))
    }

    /// Candidates join the rules as new pieces, as far as letters are free, so that one experiment measures all.
    /// Each ratio moves towards the measured one as far as that is certain. Among so many pieces a median is
    /// mostly noise, so the scale comes from `total`, what the rules' own pieces are worth together.
    fn weigh(&mut self, candidates: &mut [Candidate], games: u64, total: f64) -> Result<(), Error> {
        let letters = ('A'..='Z').filter(|&letter| self.rules.kind_lettered(letter).is_none());
        let copies: Vec<_> = candidates.iter().zip(letters).map(|(one, letter)| self.copy(&one.0, letter)).collect();
        if candidates.len() <= FINALISTS || copies.is_empty() {
            return Ok(());
        }
        let hand = self.measure(copies.into_iter().fold(Patch::default(), Patch::then), games)?;
        let elo = |kind| elo_of(hand.as_ref()?, kind);
        let own: f64 = self.rules.commoners().filter_map(elo).map(|elo| elo.value).sum();
        for (index, (_, ratio)) in (self.rules.kinds().count()..).zip(candidates) {
            let Some(measured) = elo(Kind::new(index)).filter(|_| own > 0.0).map(|elo| elo.times(total / own)) else {
                continue;
            };
            let error = measured.margin() / Confidence::USUAL.z();
            *ratio +=
                (measured.value.max(0.0) - *ratio) / (1.0 + (error / (EXPECTATION_ERROR * ratio.max(0.5))).powi(2));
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

//! Kinds that are worth more together than apart.

use super::bout::{Meeting, Venue};
use super::model::Model;
use super::shop::{Army, Shop, count};
use crate::Error;
use crate::rules::Kind;
use crate::stats::{Confidence, Interval};
use crate::study::race::{self, fresh_games};

/// The likeliest pairs get games of their own.
const TESTED: usize = 3;

/// An army that is half one kind and half another, against the two armies of one kind.
#[derive(Clone, Debug)]
pub struct Synergy {
    pub kinds: [Kind; 2],
    pub mixed: Army,
    pub apart: [Army; 2],
    /// Its mean lead over the two, in Elo. If strengths simply add, that is 0 whatever the prices are.
    pub gain: Interval,
    pub games: u64,
    /// Allowing for the number of pairs that were tested.
    pub is_sure: bool,
}

/// By how many standard errors armies with both kinds did better than their pieces suggest.
fn promise(model: &Model, meetings: &[Meeting], kinds: [Kind; 2]) -> f64 {
    let (mut points, mut variance) = (0.0, 1.0);
    for meeting in meetings {
        let [first, second] = meeting.armies.each_ref().map(|army| count(army, kinds[0]).min(count(army, kinds[1])));
        if first != second {
            let (surprise, couples) = (model.surprise(meeting), first as f64 - second as f64);
            points += couples * surprise.points;
            variance += couples * couples * surprise.variance;
        }
    }
    points / variance.sqrt()
}

/// The best first.
pub(super) fn synergies(shop: &Shop, venue: &mut Venue, seen: &[Meeting], games: u64) -> Result<Vec<Synergy>, Error> {
    let (model, kinds) = (Model::new(shop.kinds, seen), shop.kinds);
    let half = |kind: Kind| {
        let affordable = (shop.budget + shop.cost(&[kind]) / 2) / 2 / shop.cost(&[kind]);
        vec![kind; (affordable as usize).min(shop.room / 2).max(1)]
    };
    let armies = |[one, other]: [Kind; 2]| [[one, other], [one; 2], [other; 2]].map(|kinds| kinds.map(half).concat());
    let pairs = (0..kinds.len()).flat_map(|index| kinds[index + 1..].iter().map(move |&other| [kinds[index], other]));
    let pairs = pairs.filter(|&pair| shop.room > 1 && armies(pair).iter().all(|army| venue.admits(army)));
    let likeliest = race::best(pairs.map(|pair| (pair, promise(&model, seen, pair))), TESTED, |it| (-it.1, 0.0));
    let mut found = Vec::new();
    for &(kinds, _) in &likeliest {
        let [mixed, apart @ ..] = armies(kinds);
        let pairs = fresh_games((games / 2 / TESTED as u64).max(2));
        let meetings = venue.play("pairs", [(&mixed, &apart[..])], pairs)?;
        let gain = |confidence| Interval::mean(meetings.iter().map(|it| it.score(confidence).elo(it.games())));
        let is_sure = gain(Confidence::USUAL.shared_by(likeliest.len())).is_some_and(|gain| gain.low > 0.0);
        let games = meetings.iter().map(Meeting::games).sum();
        let gain = gain(Confidence::USUAL).filter(|_| meetings.len() == apart.len());
        found.extend(gain.map(|gain| Synergy { kinds, mixed, apart, gain, games, is_sure }));
    }
    race::sort_by_merit(&mut found, |synergy| (-synergy.gain.value, 0.0));
    Ok(found)
}

//! The rounds of practice and fitting, and the match that decides whether their lesson is kept.

use super::fit::Fit;
use super::practice::{Practice, Records};
use super::samples::{Samples, scale_of};
use super::sharing::Sharing;
use super::{Course, Learned, School, worth};
use crate::Error;
use crate::army::ArmyBuilder;
use crate::bot::eval::{Inputs, Lesson, term_count};
use crate::bot::{SearchSettings, Values};
use crate::game::Position;
use crate::rules::Rules;
use crate::stats::{Confidence, Interval};
use std::sync::Arc;

/// The nodes for a move in practice. Many quick games teach more than a few careful ones.
const PRACTICE_NODES: u64 = 200;
const PRACTICE_NOISE: u16 = 10;
/// Each round's share of the games. The first ones are short, because they change the play most.
const ROUNDS: [u64; 8] = [1, 1, 2, 2, 3, 4, 5, 6];
/// A fit sees the games of this many rounds. Older ones were judged by worse weights.
const ROUNDS_SEEN: usize = 4;
/// A short course has only the first rounds, so that a share is at least this many games.
const FEWEST_IN_A_SHARE: u64 = 16;
/// The nodes of a usual course, and of a brief one.
const USUAL_NODES: [u64; 2] = [100_000_000, 14_000_000];
/// These games tell how long games are. They are the first of the first round.
const PILOT_GAMES: u64 = 16;
/// However short the games are, this many nodes buy at most one.
const NODES_FOR_A_GAME: u64 = 2000;
/// How much longer a node takes on a large board, in tenths.
const WIDE_COST: u64 = 25;
/// The nodes for a move in the match. The learner gets fewer, because each takes it longer.
const MATCH_NODES: [u64; 2] = [400, 500];
/// The match looks after this many pairs, and then after twice as many, up to one for this many practice games.
const FIRST_LOOK: u64 = 64;
const GAMES_FOR_A_PAIR: u64 = 20;
const FEWEST_PAIRS: u64 = 16;

pub(super) fn practising(values: Option<Values>, lesson: Option<Lesson>) -> SearchSettings {
    let (nodes, lesson) = (Some(PRACTICE_NODES), lesson.map(Arc::new));
    SearchSettings { nodes, noise: PRACTICE_NOISE, values, lesson, ..SearchSettings::PLAIN }
}

/// Takes a course. What comes of one that was stopped must be dropped.
pub(crate) fn take(rules: &Rules, course: &Course, school: &dyn School) -> Result<Learned, Error> {
    let builder = ArmyBuilder::new(rules);
    let start = course.start.as_ref().and_then(|text| Position::parse(rules, text).ok());
    let base = course
        .values
        .clone()
        .unwrap_or_else(|| start.map_or_else(|| Values::estimated(rules), |_| Values::listed(rules)));
    let mut practice =
        Practice { builder: &builder, start, player: practising(Some(base.clone()), None), rival: None, round: 0 };
    let games = course.games.map_or_else(|| usual_games(&practice, course.is_brief, school), Ok)?;
    let fits = |&count: &usize| ROUNDS[..count].iter().sum::<u64>() * FEWEST_IN_A_SHARE <= games;
    let shares = &ROUNDS[..(1..=ROUNDS.len()).rfind(fits).unwrap_or(1)];
    let parts = shares.iter().sum::<u64>();
    let most_pairs = if course.is_tested { (games / GAMES_FOR_A_PAIR).max(FEWEST_PAIRS) } else { 0 };
    let part = games.div_ceil(parts).max(1);
    school.expect(part * parts + 2 * most_pairs);

    // Where losing pieces wins, the general weights say nothing.
    let known = if rules.settings.is_giveaway() { Vec::new() } else { Lesson::general().terms };
    let (terms, sharing) = (term_count(rules), Sharing::new(rules, start.as_ref(), &base));
    let mut fit = Fit::new(&known, terms, Some((&Inputs::new(rules), sharing)), 1.0);
    let (mut rounds, mut scale, mut lesson) = (Vec::new(), None, Lesson::default());
    for (round, share) in (0..).zip(shares).take_while(|_| !school.is_stopped()) {
        practice.round = round;
        let records = school.play(&practice, 0..share * part)?;
        let games = (&practice, &records, *scale.get_or_insert_with(|| scale_of(&records)));
        rounds.drain(..(rounds.len() + 1).saturating_sub(ROUNDS_SEEN));
        rounds.push(Samples::of(games, &known, terms)?);
        fit.improve(&rounds);
        lesson = Lesson { base: Some(base.clone()), ..fit.lesson() };
        lesson.values = Some(worth::values(games, &Arc::new(lesson.clone()))?);
        practice.player.lesson = Some(Arc::new(lesson.clone()));
    }
    drop(rounds);

    let values = lesson.values.clone().unwrap_or_else(|| base.clone());
    // Between random armies every search is given the values that were found, so the lesson must add to them.
    let rival_values = if start.is_none() && course.values.is_none() { values.clone() } else { base };
    let [player, rival] = MATCH_NODES.map(|nodes| SearchSettings { nodes: Some(nodes), ..SearchSettings::PLAIN });
    let test = Practice {
        player: SearchSettings { lesson: practice.player.lesson.clone(), ..player },
        rival: Some(SearchSettings { values: Some(rival_values), ..rival }),
        round: ROUNDS.len() as u64,
        ..practice
    };
    let pairs = if course.is_tested { contest(&test, most_pairs, school)? } else { [0; 5] };
    Ok(Learned { lesson, values, games: part * parts, pairs })
}

fn usual_games(practice: &Practice, is_brief: bool, school: &dyn School) -> Result<u64, Error> {
    let pilot = school.play(practice, 0..PILOT_GAMES)?.values().map(|record| record.nodes).sum::<u64>();
    let cost = pilot / PILOT_GAMES * if practice.builder.rules.narrow().is_some() { 10 } else { WIDE_COST } / 10;
    Ok(USUAL_NODES[usize::from(is_brief)] / cost.max(NODES_FOR_A_GAME))
}

/// Plays pairs until one player surely leads, and counts them by the first player's half points.
fn contest(test: &Practice, most: u64, school: &dyn School) -> Result<[u64; 5], Error> {
    let (mut pairs, mut played) = ([0; 5], 0);
    for look in 0.. {
        let end = (FIRST_LOOK << look).min(most);
        let records: Records = school.play(test, 2 * played..2 * end)?;
        let points = Vec::from_iter(records.values().map(|record| usize::from(record.result.unwrap_or(1))));
        points.as_chunks().0.iter().for_each(|[first, second]| pairs[first + 2 - second] += 1);
        played = end;
        if played >= most || !Interval::score(&pairs, Confidence::at_look(look)).contains(0.5) || school.is_stopped() {
            break;
        }
    }
    Ok(pairs)
}

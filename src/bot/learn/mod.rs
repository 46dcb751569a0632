//! How `learner` teaches itself a game: it plays itself, and fits a correction to the evaluation.
//!
//! What it learns depends on the rules and the course alone, and not on a run's seed.

mod course;
mod fit;
mod general;
mod parameters;
mod practice;
mod samples;
mod sharing;
mod worth;

pub(crate) use course::take;
pub(crate) use general::general_weights;
pub(crate) use practice::{Practice, Record, Records};

use super::eval::Lesson;
use super::{Values, interrupt};
use crate::Error;
use crate::identity::Identity;
use crate::rules::{Patch, Rules};
use crate::stats::{Confidence, Interval};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

/// What a learner practises, and for how long.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Course {
    /// The layout that games begin from. Without one, they are between random armies.
    pub start: Option<String>,
    /// Without a number, it plays as many as fit a fixed number of nodes.
    pub games: Option<u64>,
    /// Whether that number of nodes is a small one, because a report waits for the lesson.
    pub is_brief: bool,
    /// The piece values that it starts from, if not the listed ones or, between random armies, the estimates.
    pub values: Option<Values>,
    /// Whether a match tests the lesson. Without one, only the piece values are of use.
    pub is_tested: bool,
}

impl Course {
    /// The course for the games in which pieces are measured.
    pub fn between_armies(&self) -> Self {
        Self { start: None, is_brief: true, ..self.clone() }
    }

    /// Everything that decides what is learned under some rules.
    pub fn key(&self, rules: &Rules) -> String {
        format!("lesson {} {}", rules.identity(), self.identity())
    }

    pub fn identity(&self) -> String {
        let Self { start, games, is_brief, values, is_tested } = self;
        let identity = Identity::of("course")
            .each("start", start)
            .each("games", games)
            .flag("brief", *is_brief && games.is_none());
        identity.each("values", values.iter().map(Values::code)).flag("untested", !is_tested).text()
    }

    /// What was learned, if this process has taken the course.
    pub fn recall(&self, rules: &Rules) -> Option<Arc<Learned>> {
        LEARNED.lock().unwrap_or_else(PoisonError::into_inner).get(&self.key(rules)).cloned()
    }

    pub fn remember(&self, rules: &Rules, learned: Learned) -> Arc<Learned> {
        let mut all = LEARNED.lock().unwrap_or_else(PoisonError::into_inner);
        all.entry(self.key(rules)).or_insert(Arc::new(learned)).clone()
    }

    /// The lesson to play by. Under a runner, a course that is still to be taken is left to it, and the games wait.
    pub(super) fn lesson(&self, rules: &Rules) -> Option<Arc<Lesson>> {
        let learned = self.recall(rules).or_else(|| {
            if interrupt::postpone(|| Enrolment { rules: rules.patch().clone(), course: self.clone() }) {
                return None;
            }
            let tutor = TUTOR.lock().unwrap_or_else(PoisonError::into_inner).clone();
            let tutored = tutor.and_then(|tutor| tutor(rules, self).ok());
            tutored.unwrap_or_else(|| Some(self.remember(rules, take(rules, self, &Alone).ok()?)))
        })?;
        learned.is_kept().then(|| Arc::new(learned.lesson.clone()))
    }
}

type Tutor = dyn Fn(&Rules, &Course) -> Result<Option<Arc<Learned>>, Error> + Send + Sync;

static TUTOR: Mutex<Option<Arc<Tutor>>> = Mutex::new(None);

/// Says who takes the courses of bots that are made outside a run, so that those too have threads, a bar and a store.
pub(crate) fn appoint(tutor: Arc<Tutor>) {
    *TUTOR.lock().unwrap_or_else(PoisonError::into_inner) = Some(tutor);
}

/// A course that games are waiting for.
pub(crate) struct Enrolment {
    pub rules: Patch,
    pub course: Course,
}

/// Names are read again for each mission and each game that is replayed, and must not learn again.
static LEARNED: Mutex<BTreeMap<String, Arc<Learned>>> = Mutex::new(BTreeMap::new());

/// What came of a course.
#[derive(Serialize, Deserialize)]
pub(crate) struct Learned {
    lesson: Lesson,
    pub values: Values,
    pub games: u64,
    /// The pairs of its match against the search without the lesson, by the learner's half points.
    pub pairs: [u64; 5],
}

impl Learned {
    pub fn score(&self) -> Interval {
        Interval::score(&self.pairs, Confidence::USUAL)
    }

    pub fn match_games(&self) -> u64 {
        2 * self.pairs.iter().sum::<u64>()
    }

    pub fn is_kept(&self) -> bool {
        self.match_games() > 0 && self.score().value > 0.5
    }
}

/// Where the games of a course are played.
pub(crate) trait School {
    fn play(&self, practice: &Practice, games: Range<u64>) -> Result<Records, Error>;

    /// Hears how many games are still to come, at most.
    fn expect(&self, _games: u64) {}

    fn is_stopped(&self) -> bool {
        false
    }
}

/// On this thread, without a store.
struct Alone;

impl School for Alone {
    fn play(&self, practice: &Practice, games: Range<u64>) -> Result<Records, Error> {
        Ok(practice.play(games)?)
    }
}

//! A learner's course, with its games on threads and its lesson in the store.

use super::{Job, Need, ProgressBar, Runner, Tally};
use crate::bot::interruptible;
use crate::bot::learn::{self, Course, Learned, Practice, Record, Records, School};
use crate::{Error, Rules};
use std::{ops::Range, sync::Arc};

/// Blocks hold different games, so a record is only ever added to an empty one.
impl Tally for Record {
    fn add(&mut self, other: Self) {
        *self = other;
    }
}

/// A job whose games are the same whatever the run's seed.
struct Drill<'a>(&'a Practice<'a>);

impl Job for Drill<'_> {
    type Tally = Records;

    fn identity(&self) -> Option<String> {
        Some(self.0.identity())
    }

    fn size(&self) -> (u64, u64) {
        (1, self.0.cost())
    }

    fn play(&self, samples: impl Iterator<Item = u64>) -> Result<Records, Error> {
        Ok(self.0.play(samples)?)
    }
}

struct Classroom<'a> {
    runner: &'a Runner,
    bar: ProgressBar,
}

impl School for Classroom<'_> {
    fn play(&self, practice: &Practice, games: Range<u64>) -> Result<Records, Error> {
        Ok(self.runner.play_each(&self.bar, Need::Staged, &[(&Drill(practice), games)])?.pop().unwrap_or_default())
    }

    fn expect(&self, games: u64) {
        self.bar.set_length(self.bar.position() + games);
    }

    fn is_stopped(&self) -> bool {
        self.runner.is_stopped()
    }
}

impl Runner {
    fn classroom(&self) -> Classroom<'_> {
        Classroom { runner: self, bar: self.bar_of("learning the game", 0) }
    }

    /// Takes a course, unless this process or the store has its lesson. A run that is stopped learns nothing.
    pub(crate) fn learn(&self, rules: &Rules, course: &Course) -> Result<Option<Arc<Learned>>, Error> {
        if let Some(learned) = course.recall(rules) {
            return Ok(Some(learned));
        }
        let key = course.key(rules);
        if let Some(learned) = self.store.as_ref().and_then(|store| store.get(&key)) {
            return Ok(Some(course.remember(rules, learned)));
        }
        let learned = interruptible(&self.stop, || learn::take(rules, course, &self.classroom())).0??;
        if self.is_stopped() {
            return Ok(None);
        }
        self.store.iter().try_for_each(|store| store.put(&key, &learned))?;
        Ok(Some(course.remember(rules, learned)))
    }

    /// Fits the weights of `hard` and `expert` afresh, to some games under each of the rules, and returns them as CSV.
    #[doc(hidden)]
    pub fn general_weights(&self, rule_sets: &[Rules], games: u64) -> Result<String, Error> {
        learn::general_weights(rule_sets, games, &self.classroom())
    }
}

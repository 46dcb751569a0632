//! Playing many games: seeds, blocks on threads, tallies that add, and the store.

mod arena;
mod progress;
mod school;
mod seed;
#[cfg(feature = "cli")]
mod store;
#[cfg(not(feature = "cli"))]
#[path = "no_store.rs"]
mod store;
mod tally;

pub(crate) use arena::Arena;
pub(crate) use progress::{ProgressBar, games_in};
pub(crate) use seed::{Seeds, digest};
pub use store::Store;
pub(crate) use tally::{Best, Tally, tally};

use crate::bot::{interruptible, learn::Enrolment};
use crate::{Error, Rules};
use rayon::prelude::*;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// A block should take about this many nanoseconds: long beside a file operation, short beside a run.
const BLOCK_COST: u64 = 25_000_000;
/// Tallies of this many jobs are in memory at once.
const JOBS_AT_ONCE: usize = 1024;

/// Numbered samples, each one game or one pair, whose results depend on nothing but the job and the number.
pub(crate) trait Job: Sync {
    type Tally: Tally;

    /// Everything that decides the results. A job with an outside bot has none, and is never stored.
    fn identity(&self) -> Option<String>;

    /// The games in one sample, and a rough time for it in nanoseconds.
    fn size(&self) -> (u64, u64);

    fn play(&self, samples: impl Iterator<Item = u64>) -> Result<Self::Tally, Error>;
}

/// Whether later work waits for these results.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    /// A shard plays only its share.
    Final,
    /// A shard plays its share, and then whatever the other shards have not stored yet.
    Staged,
}

/// Part `index` of `count`, from 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shard {
    pub index: u64,
    pub count: u64,
}

/// How games are played. Nothing here but the seed affects a result.
///
/// Games run on rayon's current thread pool.
#[derive(Debug)]
pub struct Runner {
    pub seed: u64,
    pub store: Option<Store>,
    pub(crate) shard: Option<Shard>,
    /// Whether to draw a bar on standard error, if that is a terminal. It needs the `cli` feature.
    pub shows_progress: bool,
    /// Set this to stop. Games in progress are dropped, and studies return what is known so far.
    pub stop: Arc<AtomicBool>,
    stages_all: AtomicBool,
    played: AtomicU64,
    reused: AtomicU64,
}

impl Default for Runner {
    fn default() -> Self {
        Self::new(Self::DEFAULT_SEED)
    }
}

struct Block {
    job: usize,
    samples: Range<u64>,
    /// How many places after this shard its owner comes.
    turn: u64,
}

impl Runner {
    pub const DEFAULT_SEED: u64 = 1;

    /// A quiet runner without a store.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            store: None,
            shard: None,
            shows_progress: false,
            stop: Arc::default(),
            stages_all: false.into(),
            played: 0.into(),
            reused: 0.into(),
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// Whether results are whole: the run is no shard, and was not stopped.
    pub(crate) fn is_whole(&self) -> bool {
        self.shard.is_none() && !self.is_stopped()
    }

    /// Does work whose results later work waits for, as if all of it were [`Need::Staged`].
    pub(crate) fn staged<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.stages_all.swap(true, Relaxed);
        let result = work();
        self.stages_all.store(before, Relaxed);
        result
    }

    /// The games played so far, and those taken from the store.
    pub fn games(&self) -> (u64, u64) {
        (self.played.load(Relaxed), self.reused.load(Relaxed))
    }

    /// Plays the same samples of every job.
    pub(crate) fn play<J: Job>(
        &self,
        label: &str,
        need: Need,
        jobs: &[J],
        samples: Range<u64>,
    ) -> Result<Vec<J::Tally>, Error> {
        let work: Vec<_> = jobs.iter().map(|job| (job, samples.clone())).collect();
        self.play_each(&self.bar(label, &work), need, &work)
    }

    /// Calls `play` on a limited number of jobs at a time, each with its number of samples,
    /// so that memory holds their results and not their tallies.
    pub(crate) fn in_batches<J: Job>(
        &self,
        label: &str,
        jobs: &[(J, u64)],
        mut play: impl FnMut(&ProgressBar, &[(J, u64)]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let bar = self.bar(label, &jobs.iter().map(|(job, samples)| (job, 0..*samples)).collect::<Vec<_>>());
        jobs.chunks(JOBS_AT_ONCE).try_for_each(|batch| play(&bar, batch))
    }

    /// Plays the given samples of each job.
    pub(crate) fn play_each<J: Job>(
        &self,
        bar: &ProgressBar,
        need: Need,
        work: &[(&J, Range<u64>)],
    ) -> Result<Vec<J::Tally>, Error> {
        let identities: Vec<_> = work
            .par_iter()
            .map(|(job, _)| self.store.as_ref().and_then(|_| job.identity()).map(|text| digest(&[&text])))
            .collect();
        let tallies: Vec<Mutex<J::Tally>> = work.iter().map(|_| Mutex::default()).collect();
        // Slow jobs go first, so that no thread is left alone with a long block at the end.
        let mut order: Vec<_> = (0..work.len()).collect();
        order.sort_by_key(|&job| std::cmp::Reverse(work[job].0.size().1));
        let is_staged = need == Need::Staged || self.stages_all.load(Relaxed);
        let turns = if is_staged { self.shard.map_or(1, |shard| shard.count) } else { 1 };
        let (identities, order) = (&identities, &order);
        let blocks = |turn| {
            let of_job = move |&job: &usize| self.blocks(job, work[job].0, work[job].1.clone(), identities[job]);
            order.iter().flat_map(of_job).filter(move |block| block.turn == turn)
        };
        let failed = AtomicBool::new(false);
        let goes_on = || !self.is_stopped() && !failed.load(Relaxed);
        let (mut fresh, mut waiting) = ((0..turns).flat_map(blocks), Vec::new());
        loop {
            // Blocks whose bots have yet to learn the rules, which can be done only while no block is played.
            let (postponed, awaited) = (Mutex::new(Vec::new()), OnceLock::new());
            let next = || (goes_on() && awaited.get().is_none()).then(|| waiting.pop().or_else(|| fresh.next()))?;
            std::iter::from_fn(next).par_bridge().try_for_each(|block: Block| {
                let job = work[block.job].0;
                let key = identities[block.job].map(|identity| format!("{identity} {} {:?}", self.seed, block.samples));
                let games = job.size().0 * (block.samples.end - block.samples.start);
                let tally = self.tally(job, block.samples.clone(), key, games, goes_on);
                match tally.inspect_err(|_| failed.store(true, Relaxed))? {
                    Ok(tally) => {
                        tallies[block.job].lock().unwrap_or_else(PoisonError::into_inner).add(tally);
                        bar.inc(games);
                    }
                    Err(enrolment) => {
                        awaited.get_or_init(|| enrolment);
                        postponed.lock().unwrap_or_else(PoisonError::into_inner).push(block);
                    }
                }
                Ok::<_, Error>(())
            })?;
            let Some(Enrolment { rules, course }) = awaited.into_inner() else { break };
            bar.suspend(|| self.learn(&Rules::compile(rules)?, &course))?;
            waiting.extend(postponed.into_inner().unwrap_or_else(PoisonError::into_inner));
        }
        Ok(tallies.into_iter().map(|tally| tally.into_inner().unwrap_or_else(PoisonError::into_inner)).collect())
    }

    /// Blocks begin at multiples of their size, so a longer run shares them with a shorter one.
    fn blocks<J: Job>(
        &self,
        index: usize,
        job: &J,
        samples: Range<u64>,
        identity: Option<blake3::Hash>,
    ) -> impl Iterator<Item = Block> + use<J> {
        let size = (BLOCK_COST / job.size().1.max(1)).max(1);
        let offset = identity.map(|identity| u64::from(seed::short(identity)));
        let shard = self.shard;
        (samples.start / size..samples.end.div_ceil(size)).map(move |number| Block {
            job: index,
            samples: (number * size).max(samples.start)..((number + 1) * size).min(samples.end),
            // What cannot be stored is no shard's own, and waits for the run that assembles the report.
            turn: shard.map_or(0, |Shard { index, count }| {
                offset.map_or(count - 1, |offset| (offset + number + count - index % count) % count)
            }),
        })
    }

    fn tally<J: Job>(
        &self,
        job: &J,
        samples: Range<u64>,
        key: Option<String>,
        games: u64,
        goes_on: impl Fn() -> bool,
    ) -> Result<Result<J::Tally, Enrolment>, Error> {
        let entry = self.store.as_ref().zip(key);
        if let Some(tally) = entry.as_ref().and_then(|(store, key)| store.get(key)) {
            self.reused.fetch_add(games, Relaxed);
            return Ok(Ok(tally));
        }
        let (tally, awaited) = interruptible(&self.stop, || job.play(samples.take_while(|_| goes_on())));
        // Its last game may have been cut short.
        if self.is_stopped() {
            return Ok(Ok(J::Tally::default()));
        }
        if let Some(enrolment) = awaited {
            return Ok(Err(enrolment));
        }
        let tally = tally??;
        if goes_on() {
            self.played.fetch_add(games, Relaxed);
            entry.map_or(Ok(()), |(store, key)| store.put(&key, &tally))?;
        }
        Ok(Ok(tally))
    }
}

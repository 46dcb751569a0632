//! Options that say where games are played and kept. None changes a result.

use super::console::warn;
use crate::bot::learn;
use crate::runner::{Shard, Store};
use crate::{Error, Runner};
use std::path::{Path, PathBuf};
use std::sync::{Arc, atomic::AtomicBool};

#[derive(Clone, Default, clap::Args)]
pub struct Threads {
    /// Threads to work on [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn start(&self) -> Result<(), Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into()).stack_size(16 << 20);
        pool.build_global()
            .map_err(|error| Error::input(format!("cannot start the threads: {error}"), "lower --threads"))
    }
}

#[derive(Clone, Default, clap::Args)]
pub struct Machine {
    #[command(flatten)]
    threads: Threads,
    /// Where finished games are kept [default: your cache folder]
    #[arg(long, value_name = "DIR|none")]
    store: Option<PathBuf>,
    /// Play only part I of N, into the store. The same command without it assembles the result
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<Shard>,
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let shard = || {
        text.split_once('/')
            .and_then(|(index, count)| Some(Shard { index: index.parse().ok()?, count: count.parse().ok()? }))
    };
    shard()
        .filter(|shard| (1..=shard.count).contains(&shard.index) && shard.count <= 10_000)
        .ok_or("write I/N, such as 2/16, with I from 1 to N, and N at most 10000")
}

impl Machine {
    /// Starts the threads, opens the store, and takes over Ctrl-C.
    pub fn runner(&self, seed: u64) -> Result<Runner, Error> {
        self.threads.start()?;
        let runner = self.with_store(seed)?;
        super::signals::stop_on_signals(&runner.stop);
        self.clone().tutor(runner.stop.clone());
        Ok(runner)
    }

    /// Lets a learner that plays outside a run find its lesson in the store, or leave it there.
    pub fn tutor(self, stop: Arc<AtomicBool>) {
        learn::appoint(Arc::new(move |rules, course| {
            let mut runner = self.with_store(Runner::DEFAULT_SEED)?;
            runner.stop = stop.clone();
            runner.learn(rules, course)
        }));
    }

    fn with_store(&self, seed: u64) -> Result<Runner, Error> {
        let mut runner = Runner::new(seed);
        (runner.shard, runner.shows_progress) = (self.shard, true);
        runner.store = match &self.store {
            Some(path) if path == Path::new("none") => None,
            Some(path) => Some(Store::open(path, None)?),
            None => dirs::cache_dir().and_then(|cache| {
                let store = Store::open(&cache.join("evenmatch"), Some(Store::DEFAULT_CAP));
                store
                    .inspect_err(|_| {
                        warn("The cache folder cannot be written, so no game is kept. --store DIR names another.")
                    })
                    .ok()
            }),
        };
        if self.shard.is_some() && runner.store.is_none() {
            return Err(Error::input("a shard leaves its games in the store, and there is none", "give --store DIR"));
        }
        Ok(runner)
    }
}

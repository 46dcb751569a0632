//! Lets a bot in the middle of a move see that the run was stopped, stop it with a fault, or put off its games.

use super::BotError;
use super::learn::Enrolment;
use crate::input::Fault;
use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

struct Watch {
    stop: Arc<AtomicBool>,
    fault: Option<Fault>,
    awaited: Option<Enrolment>,
}

thread_local! {
    static WATCH: RefCell<Option<Watch>> = const { RefCell::new(None) };
}

/// Once `stop` is set, the bots that play within `work` give up their games. The caller must discard those.
/// So must it if they wait for a course, and then play them again once that is taken.
pub(crate) fn interruptible<T>(
    stop: &Arc<AtomicBool>,
    work: impl FnOnce() -> T,
) -> (Result<T, Fault>, Option<Enrolment>) {
    let outer = WATCH.replace(Some(Watch { stop: stop.clone(), fault: None, awaited: None }));
    let result = work();
    let (fault, awaited) = WATCH.replace(outer).map_or((None, None), |watch| (watch.fault, watch.awaited));
    (fault.map_or(Ok(result), Err), awaited)
}

/// Makes the games of the enclosing [`interruptible`] wait for a course. It says whether there is one.
pub(super) fn postpone(enrolment: impl FnOnce() -> Enrolment) -> bool {
    WATCH.with_borrow_mut(|watch| watch.as_mut().map(|watch| watch.awaited.get_or_insert_with(enrolment)).is_some())
}

/// Makes the enclosing [`interruptible`] fail, whatever the games' outcomes.
pub(super) fn abort(fault: Fault) {
    WATCH.with_borrow_mut(|watch| {
        if let Some(watch) = watch {
            watch.fault.get_or_insert(fault);
        }
    });
}

pub(super) fn is_requested() -> bool {
    WATCH.with_borrow(|watch| {
        watch.as_ref().is_some_and(|watch| watch.fault.is_some() || watch.awaited.is_some() || watch.stop.load(Relaxed))
    })
}

/// The error with which a bot gives up its game, if the run was stopped.
pub(super) fn check() -> Result<(), BotError> {
    if is_requested() { Err(BotError::Forfeit("the run was stopped".to_owned())) } else { Ok(()) }
}

//! An outside bot's forfeit, which stops a search: nothing may be fitted to its faults.

use super::attempts::AttemptTally;
use crate::Error;
use crate::input::printable;

/// The forfeit in words.
#[derive(Clone, Debug)]
pub struct Forfeit(String);

impl Forfeit {
    pub(super) fn of(mission: &str, tally: &AttemptTally) -> Option<Self> {
        let text = |reason| format!("an outside bot forfeited a game of {}: {reason}", printable(mission));
        tally.forfeit.items().first().map(text).map(Self)
    }

    pub fn refusal(self) -> Error {
        Error::input(self.0, "mend the bot, since a mission would be tuned to its faults")
    }
}

//! An outside bot's forfeit, which stops a search: nothing may be fitted to its faults.

use super::attempts::AttemptTally;
use crate::input::printable;
use crate::{Error, Player};

/// The forfeit in words.
#[derive(Clone, Debug)]
pub struct Forfeit(String);

impl Forfeit {
    pub(super) fn of(mission: &str, tally: &AttemptTally) -> Option<Self> {
        let text = |reason| format!("an outside bot forfeited a game of {}: {reason}", printable(mission));
        tally.forfeit.items().first().map(text).map(Self)
    }

    pub(super) fn by(player: &Player) -> Self {
        Self(format!("the outside bot `{}` forfeited a game", printable(player.name())))
    }

    pub fn refusal(self) -> Error {
        Error::input(self.0, "mend the bot, since the result would be fitted to its faults")
    }
}

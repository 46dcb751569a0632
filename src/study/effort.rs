//! How much to play when the user does not say.

use crate::Player;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Effort {
    Quick,
    Normal,
    Deep,
}

impl Effort {
    /// The games that fit a share of time, given in milliseconds at normal effort, as a round number.
    ///
    /// Time is reckoned from the bots' settings and never from the clock, so the count is repeatable.
    pub fn games(self, milliseconds: u64, players: [&Player; 2], most: u64) -> u64 {
        let scale = [1, 8, 64][self as usize];
        let fitting = (milliseconds * 1_000_000 * scale / 8 / game_cost(players)).clamp(5 * scale, most * scale / 8);
        let unit = 10u64.pow(fitting.max(1).ilog10());
        (fitting / unit * unit).max(20)
    }
}

/// A rough time for one game, in nanoseconds.
pub(crate) fn game_cost(players: [&Player; 2]) -> u64 {
    players.iter().map(|player| player.cost().saturating_mul(40)).fold(0, u64::saturating_add)
}

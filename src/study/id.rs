//! The name of one game, from which it can be played again.

use crate::input::{Fault, Source};
use crate::runner::digest;
use crate::{Error, Player, Rules, Runner};
use std::{fmt, str::FromStr};

/// The signature that `evenmatch bench` gives. A test holds it to that, so no change of play passes without a new one,
/// and an id never stands for two games.
pub const SIGNATURE: &str = "8f49a0f985955c97";

/// Which study played a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Mission,
    Battle,
    Survey,
}

const LETTERS: [(char, Origin); 3] = [('m', Origin::Mission), ('b', Origin::Battle), ('g', Origin::Survey)];

/// A game's id, such as `m3fa9c21b07v51e8/hard/good/17`: its setting, the start of [`SIGNATURE`], its bots and its number.
/// `+DETAIL` holds the opening's length or the bots' piece values, and `@SEED` any seed but the default.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameId {
    pub(crate) origin: Origin,
    pub(crate) setting: String,
    /// Which play it is from. The ids of version 0.2.0 have none.
    pub(crate) edition: String,
    pub(crate) players: [String; 2],
    pub(crate) number: u64,
    pub(crate) detail: Option<String>,
    pub(crate) seed: u64,
}

/// A short hash of the rules and of where a game starts.
pub(crate) fn setting(rules: &Rules, start: &str) -> String {
    digest(&[rules.identity(), start]).to_hex()[..10].to_owned()
}

impl GameId {
    /// Whether its armies came from its seed, and not from a mission.
    pub(crate) fn needs_only_rules(&self) -> bool {
        self.origin == Origin::Survey
    }

    /// An outside bot may not play a game the same way twice, so its games have no ids.
    pub(crate) fn new(origin: Origin, setting: String, players: [&Player; 2], seed: u64, number: u64) -> Option<Self> {
        let names = players.map(|player| player.name().to_owned());
        let edition = edition();
        is_repeatable(players).then_some(Self { origin, setting, edition, players: names, number, detail: None, seed })
    }

    /// Refuses a game that this program might play differently.
    pub(crate) fn check_edition(&self) -> Result<(), Error> {
        let problem = format!("the game {self} is from another version of evenmatch, whose games were different");
        let remedy = "replay it with the version that named it, or run that command again and take an id from there";
        if self.edition == edition() { Ok(()) } else { Err(Error::input(problem, remedy)) }
    }
}

/// It follows the setting, so it starts with a letter that no setting has.
fn edition() -> String {
    format!("v{}", &SIGNATURE[..4])
}

pub(crate) fn is_repeatable(players: [&Player; 2]) -> bool {
    !players.iter().any(|player| player.is_outside())
}

impl fmt::Display for GameId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { origin, setting, edition, players: [first, second], number, detail, seed } = self;
        write!(out, "{}{setting}{edition}/{first}/{second}/{number}", LETTERS[*origin as usize].0)?;
        detail.iter().try_for_each(|detail| write!(out, "+{detail}"))?;
        if *seed == Runner::DEFAULT_SEED { Ok(()) } else { write!(out, "@{seed}") }
    }
}

impl FromStr for GameId {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let read = || {
            let [setting, first, second, rest] = text.trim().split('/').collect::<Vec<_>>()[..] else { return None };
            let (rest, seed) =
                rest.split_once('@').map_or((rest, Ok(Runner::DEFAULT_SEED)), |(rest, seed)| (rest, seed.parse()));
            let (number, detail) =
                rest.split_once('+').map_or((rest, None), |(number, detail)| (number, Some(detail.to_owned())));
            let (setting, origin) =
                LETTERS.iter().find_map(|&(letter, origin)| Some((setting.strip_prefix(letter)?, origin)))?;
            let (setting, edition) =
                setting.split_at(setting.find(|c: char| !c.is_ascii_hexdigit()).unwrap_or(setting.len()));
            Some(Self {
                origin,
                setting: setting.to_owned(),
                edition: edition.to_owned(),
                players: [first, second].map(str::to_owned),
                number: number.parse().ok()?,
                detail,
                seed: seed.ok()?,
            })
        };
        let remedy = "copy an id from a report, such as m3fa9c21b07v51e8/hard/good/17";
        read().ok_or_else(|| Source::new("GAME", text).whole().fault("this is not the id of a game", remedy))
    }
}

//! Missions and campaigns, and their files.

mod campaign;
mod compose;
#[cfg(feature = "cli")]
mod destination;
mod epd;
mod files;
mod format;
mod list;
mod load;
mod lock;
mod lookup;
mod phrase;
mod pool;
mod results;
mod rows;
mod setup;
mod single;
mod start;
mod terms;
mod unused;
mod waves;
mod words;

pub(crate) use words::{condition_text, zone_text};
mod write;

pub use campaign::Campaign;
pub(crate) use campaign::Overrides;
#[cfg(feature = "cli")]
pub(crate) use destination::{Destination, Fixes};
pub(crate) use files::{CAMPAIGN_FILE, Files, RULES_FILE};
pub(crate) use lock::{EditKind, Lock};
pub(crate) use lookup::Lookup;
pub(crate) use pool::{Pool, Quota};
pub(crate) use results::read_results;
pub(crate) use setup::Setup;
pub(crate) use start::{EVEN, start_setting};
pub(crate) use terms::Terms;
pub use unused::Unused;
pub(crate) use waves::WaveSeries;
pub(crate) use write::Texts;

use crate::Player;
use crate::board::Side;
use crate::game::{Goal, Objective, Position};
use crate::identity::Identity;
use crate::input::{Fault, Place};
use crate::rules::{Condition, Rules};
use format::Format;
use phrase::Phrase;
use std::sync::Arc;

/// The longest move limit.
pub(crate) const MOST_MOVES: u16 = 5000;

/// A layout, a goal and an opponent.
#[derive(Clone, Debug)]
pub struct Mission {
    /// The name in tables: the file's stem, the name that a row or an EPD record gives, or `stem:line`.
    pub id: String,
    /// The name for players.
    pub title: String,
    /// With the waves that are to come. If the mission [is random](Self::is_random), this is one of its draws.
    pub start: Position,
    pub objective: Objective,
    /// The bot that the player faces.
    pub opponent: String,
    /// That bot, if it is not a built-in one.
    pub(crate) outside_opponent: Option<Arc<Player>>,
    /// The clear rates wanted for the reference player.
    pub target: Option<(f64, f64)>,
    pub(crate) lock: Lock,
    /// As its file gives them. The start holds them too.
    pub(crate) waves: Vec<WaveSeries>,
    pub(crate) pools: Vec<Pool>,
    /// The layout, if there are pools.
    pub(crate) undrawn: Option<Box<Position>>,
    /// Where the layout was written.
    pub(crate) place: Place,
    /// Its line, in a file of many missions.
    pub(crate) line: Option<usize>,
    /// No file says who the player is.
    pub(crate) is_player_assumed: bool,
}

impl Mission {
    /// A mission to defeat the opponent, without a move limit.
    fn to_defeat(id: String, start: Position, place: Place, terms: Terms) -> Self {
        Self {
            title: id.clone(),
            id,
            start,
            objective: Objective::new(terms.player.unwrap_or(Side::White), Goal::Defeat),
            opponent: terms.opponent,
            outside_opponent: None,
            target: terms.target,
            lock: terms.lock,
            waves: Vec::new(),
            pools: Vec::new(),
            undrawn: None,
            place,
            line: None,
            is_player_assumed: terms.player.is_none(),
        }
    }

    fn on_line(line: usize, start: Position, place: Place, terms: Terms) -> Self {
        Self { line: Some(line), ..Self::to_defeat(format!("{}:{line}", place.source.stem()), start, place, terms) }
    }

    /// `stem:line`, in a file of many missions.
    pub(crate) fn line_id(&self) -> Option<String> {
        Some(format!("{}:{}", self.place.source.stem(), self.line?))
    }

    /// The first name that a row or a record gives is its id too, without the commas at which `--mission` splits.
    fn set_title(&mut self, name: &str) {
        let id = name.replace(',', " ").split_whitespace().collect::<Vec<_>>().join(" ");
        if !id.is_empty() {
            self.title = name.split_whitespace().collect::<Vec<_>>().join(" ");
            if self.line_id().as_ref() == Some(&self.id) {
                self.id = id;
            }
        }
    }

    fn set_player(&mut self, player: Side) {
        (self.objective.player, self.is_player_assumed) = (player, false);
    }

    /// Call it last: the goal must fit the player, the layout and the move limit.
    fn set_goal(&mut self, Phrase { goal, move_limit }: Phrase) -> Result<(), Fault> {
        if let Some((worded, own)) = move_limit.zip(self.objective.move_limit).filter(|(worded, own)| worded != own) {
            return Err(Fault::new(
                format!("the goal allows {worded} moves, and `move_limit` {own}"),
                "keep one of the two",
            ));
        }
        self.objective = Objective { goal, move_limit: move_limit.or(self.objective.move_limit), ..self.objective };
        if goal == Goal::Survive && self.objective.move_limit.is_none() {
            return Err(Fault::new(
                "`move_limit` is missing",
                "give a `move_limit`, or write the goal as \"survive 20 moves\"",
            ));
        }
        self.check_goals()
    }

    /// Call it after [`Self::set_goal`].
    fn set_opponent_goal(&mut self, condition: Condition) -> Result<(), Fault> {
        self.objective.opponent_goal = Some(condition);
        self.check_goals()
    }

    /// With random pieces, each draw is checked instead.
    fn check_goals(&self) -> Result<(), Fault> {
        if self.is_random() { Ok(()) } else { setup::goal_is_met(self.objective, &self.start) }
    }

    /// Whether its file has a place for a target.
    pub(crate) fn can_hold_target(&self) -> bool {
        self.place.source.format() != Format::List
    }

    /// Whether its file has a place for a move limit. EPD's `dm` claims a forced mate, so none is added.
    pub(crate) fn can_hold_move_limit(&self) -> bool {
        self.can_hold_target() || self.objective.move_limit.is_some()
    }

    /// All that decides its games besides the rules. Its name does not.
    pub(crate) fn identity(&self, rules: &Rules) -> String {
        let identity = Identity::of("mission").with("layout", self.layout().identity(rules));
        let identity = identity.each("pool", self.pools.iter().map(Pool::identity));
        identity.with("opponent", &self.opponent).with("objective", self.objective.identity()).text()
    }
}

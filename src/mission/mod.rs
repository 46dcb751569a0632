//! Missions and campaigns, and their files.

mod campaign;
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
mod results;
mod rows;
mod single;
mod start;
mod terms;
mod unused;
mod write;

pub use campaign::Campaign;
pub(crate) use campaign::Overrides;
#[cfg(feature = "cli")]
pub(crate) use destination::{Destination, Fixes};
pub(crate) use files::{CAMPAIGN_FILE, Files, RULES_FILE};
pub(crate) use lock::{EditKind, Lock};
pub(crate) use lookup::Lookup;
pub(crate) use results::read_results;
pub(crate) use start::{EVEN, start_setting};
pub(crate) use terms::Terms;
pub use unused::Unused;
pub(crate) use write::Texts;

use crate::Player;
use crate::board::{Bitboard, Side};
use crate::game::{Goal, Objective, Position};
use crate::input::{Fault, Place};
use crate::rules::Rules;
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
    pub start: Position,
    pub objective: Objective,
    /// The bot that the player faces.
    pub opponent: String,
    /// That bot, if it is not a built-in one.
    pub(crate) outside_opponent: Option<Arc<Player>>,
    /// The clear rates wanted for the reference player.
    pub target: Option<(f64, f64)>,
    pub(crate) lock: Lock,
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
        if self.objective.is_met_in(&self.start) {
            return Err(Fault::new(
                "the goal is met before the mission starts",
                "change the goal, the player or the layout",
            ));
        }
        Ok(())
    }

    /// Whether its file has a place for a target.
    pub(crate) fn can_hold_target(&self) -> bool {
        self.place.source.format() != Format::List
    }

    /// Whether its file has a place for a move limit. EPD's `dm` claims a forced mate, so none is added.
    pub(crate) fn can_hold_move_limit(&self) -> bool {
        self.can_hold_target() || self.objective.move_limit.is_some()
    }

    /// The goal in words, such as "capture every cube within 20 moves".
    pub fn goal_text(&self, rules: &Rules) -> String {
        let goal = self.goal_text_without_limit(rules);
        match self.objective.move_limit {
            Some(moves) => {
                let within = if self.objective.goal == Goal::Survive { "" } else { " within" };
                format!("{goal}{within} {moves} {}", if moves == 1 { "move" } else { "moves" })
            }
            None => goal,
        }
    }

    pub(crate) fn goal_text_without_limit(&self, rules: &Rules) -> String {
        match self.objective.goal {
            Goal::Defeat => "win".to_owned(),
            Goal::Survive => "survive".to_owned(),
            Goal::Capture(kind) => format!("capture every {}", rules.piece(kind).name()),
            Goal::Meet(_) => "meet the goal".to_owned(),
            Goal::Reach(squares, kind) => {
                let is_rank = |rank: &i8| squares == Bitboard::rank(*rank) & rules.squares();
                let rank = (0..rules.size.ranks).find(is_rank).map(|rank| vec![format!("rank {}", rank + 1)]);
                let squares = rank.unwrap_or_else(|| squares.iter().map(|square| square.to_string()).collect());
                format!(
                    "bring {} to {}",
                    kind.map_or("any piece".to_owned(), |kind| format!("a {}", rules.piece(kind).name())),
                    squares.join(" or ")
                )
            }
        }
    }

    /// All that decides its games besides the rules. Its name does not.
    pub(crate) fn identity(&self, rules: &Rules) -> String {
        format!("{} {} {}", self.start.fen(rules), self.opponent, self.objective.identity())
    }
}

//! From a mission's layout and its random pieces to the start of one game.

use super::{Mission, Pool};
use crate::board::Side;
use crate::game::Objective;
use crate::input::Fault;
use crate::rules::Kind;
use crate::{Dice, Position, Rules};

/// A set-up is refused unless this many of so many draws are games.
const SOUND_DRAWS: usize = 10;
const TRIAL_DRAWS: usize = 2000;
/// With so many, a set-up that was not refused never fails to give a game.
const MOST_DRAWS: usize = 100_000;
/// Those trials are the same in every run, and so is the draw that stands for the mission.
const TRIAL_SEED: u64 = 0;

pub(super) fn goal_is_met(objective: Objective, start: &Position) -> Result<(), Fault> {
    let Some(win) = objective.wins().find(|win| win.is_met_in(start)) else { return Ok(()) };
    let whose = if win.side == objective.player { "goal" } else { "opponent's goal" };
    Err(Fault::new(
        format!("the {whose} is met before the mission starts"),
        "change the goal, the player or the layout",
    ))
}

/// What the games of a mission start from.
#[derive(Clone, Copy)]
pub(crate) struct Setup<'a> {
    pub rules: &'a Rules,
    /// Without the pieces that are drawn.
    pub layout: &'a Position,
    pub pools: &'a [Pool],
    pub objective: Objective,
}

impl Setup<'_> {
    /// The start of one game.
    pub fn draw(&self, dice: &mut Dice) -> Position {
        let tries = if self.pools.is_empty() { 0 } else { MOST_DRAWS };
        (0..tries).find_map(|_| self.try_draw(dice).ok()).unwrap_or(*self.layout)
    }

    fn try_draw(&self, dice: &mut Dice) -> Result<Position, Fault> {
        let (rules, mut free, mut pieces) = (self.rules, !self.layout.blocked(), Vec::from_iter(self.layout.pieces()));
        if let Some(pool) = self.pools.iter().find(|pool| !pool.draw(rules, &mut free, &mut pieces, dice)) {
            let remedy = format!("give `zone` more free squares, or lower `{}`", pool.quota.setting().0);
            return Err(pool.place.fault("the zone has no room for the pieces", remedy));
        }
        let start = self.layout.with_pieces(rules, pieces);
        self.check(&start)?;
        if start.royal_is_attacked(rules, !start.turn())? {
            let remedy = "shield the royal, move the zone, or let the other side move first";
            return Err(Fault::new(format!("the first move can take {}'s royal", !start.turn()), remedy));
        }
        Ok(start)
    }

    fn check(&self, start: &Position) -> Result<(), Fault> {
        start.check_playable(self.rules).and_then(|()| goal_is_met(self.objective, start))
    }

    /// A start that stands for all, or why there is none.
    pub fn example(&self) -> Result<Position, Fault> {
        let Some(first) = self.pools.first() else { return self.check(self.layout).map(|()| *self.layout) };
        self.pools.iter().try_for_each(|pool| pool.check(self.rules, self.layout))?;
        let (mut dice, mut sound, mut reason) = (Dice::new(TRIAL_SEED), Vec::new(), None);
        for _ in 0..TRIAL_DRAWS {
            match self.try_draw(&mut dice) {
                Ok(start) => sound.push(start),
                Err(fault) => reason = Some(fault),
            }
            if sound.len() == SOUND_DRAWS {
                return Ok(sound[0]);
            }
        }
        let lead = format!("only {} of {TRIAL_DRAWS} draws gave a game. In the last that failed", sound.len());
        let lead = if sound.is_empty() { "no draw of these pieces gives a game" } else { &lead };
        Err(reason.map_or_else(|| Fault::new(lead, ""), |reason| reason.led_by(lead)).at(first.place.clone()))
    }
}

impl Mission {
    /// Whether each game starts with pieces that are drawn for it. [`Self::start`] is then only one such start.
    pub fn is_random(&self) -> bool {
        !self.pools.is_empty()
    }

    /// The start of one game, with the mission's random pieces drawn by these dice.
    pub fn draw(&self, rules: &Rules, dice: &mut Dice) -> Position {
        self.setup(rules).draw(dice)
    }

    /// The start without the pieces that are drawn.
    pub(crate) fn layout(&self) -> &Position {
        self.undrawn.as_deref().unwrap_or(&self.start)
    }

    pub(crate) fn setup<'a>(&'a self, rules: &'a Rules) -> Setup<'a> {
        Setup { rules, layout: self.layout(), pools: &self.pools, objective: self.objective }
    }

    /// Gives it another layout, if it then still is a game with a goal to meet. Call it after any change of its pools.
    pub(crate) fn with_layout(mut self, rules: &Rules, layout: Position) -> Result<Self, Fault> {
        self.start = Setup { layout: &layout, ..self.setup(rules) }.example()?;
        self.undrawn = self.is_random().then(|| Box::new(layout));
        Ok(self)
    }

    pub(crate) fn may_draw(&self, side: Side, kind: Kind) -> bool {
        self.pools.iter().any(|pool| pool.side == side && pool.kinds.contains(&kind))
    }

    /// Whether a game may have such a piece, at its start or in a wave.
    pub(crate) fn may_field(&self, side: Side, kind: Kind) -> bool {
        self.may_start_with(side, kind) || self.start.still_to_come(side, kind.into()) > 0
    }

    /// Whether a game may start with such a piece on the board.
    pub(crate) fn may_start_with(&self, side: Side, kind: Kind) -> bool {
        self.layout().squares_of(side, kind).any() || self.may_draw(side, kind)
    }
}

//! The games that a learner plays to learn from, and those that test it.

use crate::army::ArmyBuilder;
use crate::board::{Geometry, Side, on_geometry};
use crate::bot::{Bot, SearchSettings, Searcher, Values, interrupt};
use crate::game::{Game, Moves, Position, TooManyMoves};
use crate::rules::{Kind, Rules};
use crate::stats::Dice;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// From the rules' start, a game begins with up to this many random plies. A match has fewer, and stays closer.
const OPENING: [usize; 2] = [10, 6];
/// One move in this many is random, so that it also meets the positions that its own taste would avoid.
const PLIES_FOR_A_RANDOM_MOVE: usize = 40;
/// The most pieces that one random army has and the other lacks.
const CHANGES: usize = 2;
/// A game is cut short once a side has led by this much for some plies, or neither has and nothing happens.
const DECIDED: (i32, u32) = (900, 6);
const IDLE: (i32, u16) = (60, 30);
/// One game in this many is played out all the same, which shows what such leads are worth.
const PLAYED_OUT: u64 = 3;
/// No practice game is longer.
const MOST_PLIES: usize = 600;
/// Choosing and playing a move takes about as long as this many nodes, besides the search.
const NODES_FOR_A_PLY: u64 = 30;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Ply {
    /// The move's place among the legal ones.
    pub choice: u32,
    /// What the search made of the position, for White.
    pub score: Option<i16>,
    pub is_random: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    /// A match keeps none.
    pub(super) plies: Vec<Ply>,
    /// White's half points, if it was played out.
    pub(super) result: Option<u8>,
    pub(super) nodes: u64,
}

/// Games by their numbers.
pub(crate) type Records = BTreeMap<u64, Record>;

/// A row of numbered games. In a match, each two have one start, and the first player is White in the first.
#[derive(Clone)]
pub(crate) struct Practice<'a> {
    pub(super) builder: &'a ArmyBuilder<'a>,
    /// Without one, games are between random armies.
    pub(super) start: Option<Position>,
    pub(super) player: SearchSettings,
    /// With one, it is a match.
    pub(super) rival: Option<SearchSettings>,
    /// Each has its own dice.
    pub(super) round: u64,
}

impl Practice<'_> {
    /// Everything that decides the games.
    pub fn identity(&self) -> String {
        let rules = self.builder.rules;
        let lessons = [Some(&self.player), self.rival.as_ref()].map(|settings| settings?.lesson.as_deref());
        let lessons = blake3::hash(&serde_json::to_vec(&lessons).unwrap_or_default());
        let start = self.start.map(|start| start.fen(rules));
        format!("{:?}", ("practice", rules.identity(), start, &self.player, &self.rival, lessons, self.round))
    }

    /// A rough time for one game, in nanoseconds.
    pub fn cost(&self) -> u64 {
        self.player.nodes.unwrap_or_default() * 12_000
    }

    pub fn play(&self, numbers: impl Iterator<Item = u64>) -> Result<Records, TooManyMoves> {
        on_geometry!(self.builder.rules.fastest(), |rules| self.play_on(rules, numbers))
    }

    pub(super) fn values(&self) -> Values {
        self.player.values.clone().unwrap_or_else(|| Values::listed(self.builder.rules))
    }

    /// A game with the walls that all of these have.
    pub(super) fn board<'r, G: Geometry>(&self, rules: &'r Rules<G>) -> Result<Game<'r, G>, TooManyMoves> {
        Game::new(rules, self.start.unwrap_or_else(|| self.builder.empty_board()).on(), None)
    }

    /// The start of a game, and the dice that it leaves.
    pub(super) fn start_of<G: Geometry>(&self, rules: &Rules<G>, number: u64) -> Option<(Position<G>, Dice)> {
        let mut dice = Dice::new(self.round << 40 | if self.rival.is_some() { number / 2 } else { number });
        if let Some(start) = self.start {
            return Some((start.on(), dice));
        }
        let (builder, room) = (self.builder, self.builder.room());
        let size = (room / 3 + dice.below(room - room / 3 + 1)).saturating_sub(CHANGES).max(1);
        let shared = builder.army(size, 50 + dice.below(40), &mut dice);
        let armies = [(); 2].map(|()| -> Vec<Kind> {
            let changes = if self.rival.is_some() { 0 } else { dice.below(CHANGES + 1) };
            shared.iter().copied().chain((0..changes).filter_map(|_| dice.pick(&builder.kinds))).collect()
        });
        let starts = builder.set_up(rules, [&armies[0], &armies[1]], &mut Moves::default(), &mut dice)?;
        Some((starts[0], dice))
    }

    fn play_on<G: Geometry>(
        &self,
        rules: &Rules<G>,
        numbers: impl Iterator<Item = u64>,
    ) -> Result<Records, TooManyMoves> {
        let mut game = self.board(rules)?;
        let players = [&self.player].into_iter().chain(&self.rival);
        let mut searchers = Vec::from_iter(players.map(|settings| Searcher::new(&game, settings.clone())));
        let mut record = |number| {
            let mut record = Record::default();
            // A game that passes the limit of moves is left as far as it got.
            let _ = self.game(&mut game, &mut searchers, number, &mut record);
            if self.rival.is_some() {
                record.plies = Vec::new();
            }
            (number, record)
        };
        Ok(numbers.map(&mut record).collect())
    }

    fn game<G: Geometry>(
        &self,
        game: &mut Game<G>,
        searchers: &mut [Searcher<G>],
        number: u64,
        record: &mut Record,
    ) -> Result<(), TooManyMoves> {
        let Some((start, mut dice)) = self.start_of(game.rules(), number) else { return Ok(()) };
        game.restart(start)?;
        searchers.iter_mut().for_each(Bot::new_game);
        let is_match = self.rival.is_some();
        let opening = self.start.map_or(0, |_| 2 + dice.below(OPENING[usize::from(is_match)] - 1));
        let (may_stop, mut plies_decided) = (!is_match && !number.is_multiple_of(PLAYED_OUT), 0);
        while game.outcome().is_none() && record.plies.len() < MOST_PLIES && !interrupt::is_requested() {
            let (turn, count) = (game.position().turn(), game.moves().len());
            let mut ply = Ply { choice: dice.below(count) as u32, score: None, is_random: count > 1 };
            if count > 1 && record.plies.len() >= opening {
                let found = searchers[(turn.index() + number as usize) % searchers.len()].find(game, &mut dice)?;
                record.nodes += found.nodes;
                ply.score = Some((found.score * i32::from(turn.sign())).clamp(-30_000, 30_000) as i16);
                ply.is_random = !is_match && dice.below(PLIES_FOR_A_RANDOM_MOVE) == 0;
                if !ply.is_random {
                    ply.choice = game.moves().iter().position(|mv| mv == found.best).unwrap_or_default() as u32;
                }
                let lead = found.score.abs();
                plies_decided = if lead >= DECIDED.0 { plies_decided + 1 } else { 0 };
                let is_idle = lead <= IDLE.0 && game.position().quiet_plies() >= IDLE.1;
                if may_stop && (plies_decided >= DECIDED.1 || is_idle) {
                    record.plies.push(ply);
                    return Ok(());
                }
            }
            record.nodes += NODES_FOR_A_PLY;
            game.play_unchecked(game.moves().get(ply.choice as usize).unwrap_or_default())?;
            record.plies.push(ply);
        }
        record.result = game.outcome().map(|outcome| outcome.half_points(Side::White) as u8);
        Ok(())
    }
}

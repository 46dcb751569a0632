//! What only some games need: ways to win that may be a move away, royals that are easily got at, and waves.

use super::cache::Cache;
use super::contest::Contest;
use super::danger::Danger;
use super::stakes::held;
use crate::board::{Bitboard, Geometry, Side};
use crate::bot::Values;
use crate::bot::finish::{contested, winning_move};
use crate::bot::long_turn::list_for_turn;
use crate::game::{Game, Moves, Position, Referee, Scope, TooManyMoves};
use crate::rules::{Kind, Mechanics, Rules};

/// Waves count for no more than this, so that a lost mission stays worse than any position.
const MOST_TO_COME: i32 = 1500;

pub(in crate::bot) struct Tactics<G: Geometry> {
    pub has_long_turns: bool,
    contests: Vec<Contest<G>>,
    danger: Option<Danger>,
    /// The kinds that waves bring, with their values.
    arrivals: Vec<(Side, Kind, i32)>,
    /// White's lead in material at the start, where the sides win in different ways and unequal armies may be even.
    head_start: i32,
    scores: Cache,
}

impl<G: Geometry> Tactics<G> {
    pub(super) fn new(game: &Game<G>, values: &Values) -> Option<Box<Self>> {
        let (rules, start) = (game.rules(), game.start());
        let contests = Vec::from_iter(contested(&game.referee).iter().map(|&win| Contest::new(game, win)));
        let pieces = rules.kinds().flat_map(|kind| Side::BOTH.map(|side| (side, kind, values.of(kind))));
        let arrivals = Vec::from_iter(pieces.filter(|&(side, kind, _)| start.still_to_come(side, kind.into()) > 0));
        let (has_long_turns, danger) = (rules.settings.has_long_turns(), Danger::new(game));
        let ways = |side| rules.settings.of(side).wins.len();
        let material = |(_, side, kind): (_, Side, _)| i32::from(side.sign()) * held(rules, values, kind);
        let commoners = start.pieces().filter(|&(_, _, kind)| !rules.piece(kind).is_royal());
        let is_lopsided = game.objective().is_none() && ways(Side::White) != ways(Side::Black);
        let head_start = if is_lopsided { commoners.map(material).sum() } else { 0 };
        (has_long_turns || !contests.is_empty() || danger.is_some() || start.has(Mechanics::WAVES))
            .then(|| Box::new(Self { has_long_turns, contests, danger, arrivals, head_start, scores: Cache::new() }))
    }

    /// White's lead.
    #[inline(always)]
    pub(super) fn score(&self, rules: &Rules<G>, position: &Position<G>) -> i32 {
        score(self, rules, position) - self.head_start
    }

    /// Whether a side seems to be one move from meeting a way to win. It may be wrong either way.
    #[inline(never)]
    pub fn seems_near(&self, rules: &Rules<G>, position: &Position<G>, side: Side) -> bool {
        self.contests.iter().any(|contest| contest.last_steps(rules, position, side).any())
    }

    /// Whether a side could meet a way to win if it were to move. It may miss a move, and never invents one.
    #[inline(always)]
    pub fn can_win(
        &self,
        referee: &Referee<G>,
        position: &Position<G>,
        side: Side,
        moves: &mut Moves<G>,
    ) -> Result<bool, TooManyMoves> {
        if self.contests.is_empty() { Ok(false) } else { can_win(self, referee, position, side, moves) }
    }
}

hot!(
    fn score<G: Geometry>(tactics: &Tactics<G>, rules: &Rules<G>, position: &Position<G>) -> i32 {
        // A piece counts before it comes, or a search would do anything to keep it beyond its horizon.
        let worth = |&(side, kind, value): &(Side, Kind, i32)| {
            i32::from(side.sign()) * value * position.still_to_come(side, kind.into()).min(100) as i32
        };
        let to_come = tactics.arrivals.iter().map(worth).sum::<i32>().clamp(-MOST_TO_COME, MOST_TO_COME);
        if tactics.contests.is_empty() && tactics.danger.is_none() {
            return to_come;
        }
        to_come
            + tactics.scores.get_or(
                position.pieces_hash(),
                #[inline(always)]
                || {
                    let mut lead = tactics.danger.as_ref().map_or(
                        0,
                        #[inline(always)]
                        |danger| danger.score(rules, position),
                    );
                    for contest in &tactics.contests {
                        lead += contest.score(rules, position);
                    }
                    lead
                },
            )
    }
);

hot!(
    fn can_win<G: Geometry>(
        tactics: &Tactics<G>,
        referee: &Referee<G>,
        position: &Position<G>,
        side: Side,
        moves: &mut Moves<G>,
    ) -> Result<bool, TooManyMoves> {
        let (rules, mut squares) = (referee.rules, Bitboard::EMPTY);
        for contest in &tactics.contests {
            squares |= contest.last_steps(rules, position, side);
        }
        if squares.is_empty() {
            return Ok(false);
        }
        if side == position.turn() {
            moves.generate(rules, position, Scope::All)?;
            return Ok(winning_move(referee, position, moves, squares).is_some());
        }
        let passed = position.passed(rules);
        list_for_turn(moves, rules, &passed, Scope::All)?;
        Ok(winning_move(referee, &passed, moves, squares).is_some())
    }
);

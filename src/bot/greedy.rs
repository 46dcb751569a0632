//! `easy` and `good` where a move does more than take its victims, where there are other ways to win,
//! or where a side wins by losing its pieces. In any other game they are the original's, which are quicker.

use super::finish::{contested, decisive_squares, winning_move};
use super::good_settings::GoodSettings;
use super::long_turn::{list_for_turn, next_capture};
use super::original::{may_take_royal, points};
use super::values::wound;
use super::{Bot, BotError};
use crate::board::{Geometry, Side, Square};
use crate::game::{Ending, Game, Move, Moves, Observer, Outcome, Position, Scope, TooManyMoves};
use crate::route::Distances;
use crate::rules::{ForcedCapture, Kind, Mechanics, Piece, Rules};
use crate::stats::Dice;

/// What a step towards a win adds to a move's score. It only decides between equal moves.
const STEP: i64 = Piece::POINT / 100;

pub(super) struct Greedy<G: Geometry> {
    /// `easy` has no settings.
    good: Option<GoodSettings>,
    /// What each side's pieces are worth to White.
    worth: [[i64; Kind::SLOTS]; 2],
    win: i64,
    /// To the zones in which each side wins.
    distances: Vec<(Side, Distances<G>)>,
    replies: Moves<G>,
}

/// What is looked at for one choice, besides what a move takes and the conditions that it meets.
#[derive(Clone, Copy)]
struct Sight {
    /// Taking the last royal, leaving no move, and threatening a royal.
    royals: bool,
    wins_in_reply: bool,
    captures_in_reply: bool,
}

impl<G: Geometry> Greedy<G> {
    pub fn is_needed_in(game: &Game<G>) -> bool {
        let settings = &game.rules().settings;
        game.start().has(Mechanics::EFFECTS)
            || settings.is_giveaway()
            || settings.repeating_loses
            || !contested(&game.referee).is_empty()
    }

    pub fn new(game: &Game<G>, good: Option<GoodSettings>) -> Self {
        let (rules, wins) = (game.rules(), contested(&game.referee));
        let (prices, mut worth) = (good.clone().unwrap_or_default().prices(rules), [[0; Kind::SLOTS]; 2]);
        for (side, kind) in rules.kinds().flat_map(|kind| Side::BOTH.map(|side| (side, kind))) {
            let times = match rules.piece(kind).is_royal() {
                true => 1,
                false if wins.iter().any(|win| win.hinges_on(side, kind)) => 2,
                false if rules.settings.gives_away(side) => -1,
                false => 1,
            };
            worth[side.index()][kind.index()] = times * prices.of_kind(kind) * i64::from(side.sign());
        }
        let distances = wins.iter().filter_map(|win| Some((win.side, Distances::to_win(rules, game.start(), win)?)));
        Self { good, worth, win: prices.win(), distances: distances.collect(), replies: Moves::default() }
    }

    fn sight(&self, rules: &Rules<G>, dice: &mut Dice) -> Sight {
        let Some(settings) = &self.good else {
            return Sight { royals: false, wins_in_reply: true, captures_in_reply: false };
        };
        let sees = settings.sees_replies(dice);
        Sight { royals: sees || !rules.settings.is_giveaway(), wins_in_reply: sees, captures_in_reply: sees }
    }

    /// A move's score if that is at least `floor`, and otherwise something below it.
    #[inline(always)]
    fn score(&mut self, game: &Game<G>, mv: Move<G>, sight: Sight, floor: i64) -> Result<i64, TooManyMoves> {
        let (rules, referee, position) = (game.rules(), &game.referee, game.position());
        let (us, them, after) = (position.turn(), !position.turn(), &mut position.copied());
        let (mover, is_contested) = (after.play(rules, mv), !contested(referee).is_empty());
        let is_seen = |outcome: &Outcome| match outcome.ending {
            _ if outcome.winner == Some(them) => true,
            Ending::GoalMet => is_contested,
            _ => sight.royals,
        };
        let mut outcome = referee.sudden_end(mover, mv, after).filter(is_seen);
        let is_attacked = outcome.is_none() && sight.royals && after.royal_is_attacked(rules, them)?;
        if outcome.is_none() && sight.royals && after.turn() == them && !can_surely_move(rules, after, is_attacked) {
            self.replies.generate(rules, after, Scope::All)?;
            outcome = self.replies.is_empty().then(|| referee.without_moves(after)).transpose()?;
        }
        if outcome.is_none() && rules.settings.repeating_loses {
            outcome = referee.by_limits(after, after.hash(), &game.history);
        }
        if let Some(winner) = outcome.and_then(|outcome| outcome.winner) {
            return Ok(if winner == us { self.win } else { -self.win });
        }

        let mut score = gain(&self.worth, rules, position, mv) + STEP * self.step(position, mv, after);
        if after.turn() == us {
            *after = after.passed(rules);
        }
        let is_giveaway = rules.settings.is_giveaway();
        score += Piece::POINT * i64::from(is_attacked && !is_giveaway && may_take_royal(rules, after)?);
        // A capture that the opponent must make may do it harm. Any other reply only lowers the score.
        let may_oblige =
            sight.captures_in_reply && (is_giveaway || rules.settings.of(them).forced_capture != ForcedCapture::No);
        if score < floor && !may_oblige {
            return Ok(score);
        }
        let squares = decisive_squares(referee, after);
        if may_oblige || (sight.wins_in_reply && squares.any()) {
            list_for_turn(&mut self.replies, rules, after, Scope::All)?;
            score -=
                self.win * i64::from(squares.any() && winning_move(referee, after, &self.replies, squares).is_some());
        }
        if sight.captures_in_reply {
            let is_obliged = may_oblige && self.replies.iter().all(|reply| reply.victims().any());
            score -= self.reply(rules, after, is_obliged)?;
        }
        Ok(score)
    }

    /// 1 if a move gives a check that counts or brings its piece nearer to a zone that wins, and -1 if it leads away.
    #[inline(always)]
    fn step(&self, position: &Position<G>, mv: Move<G>, after: &Position<G>) -> i64 {
        let (us, kind) = (position.turn(), position.mover(mv));
        let own = self.distances.iter().filter(|(side, _)| *side == us);
        let distance = |at| own.clone().filter_map(|(_, distances)| distances.from(at, kind)).min().unwrap_or(u8::MAX);
        let is_check = after.checks_given(us) > position.checks_given(us);
        if is_check { 1 } else { distance(mv.from()).cmp(&distance(mv.to())) as i64 }
    }

    /// What the side to move takes in its turn, if it makes the richest capture each time.
    #[inline(always)]
    fn reply(&mut self, rules: &Rules<G>, position: &mut Position<G>, is_obliged: bool) -> Result<i64, TooManyMoves> {
        let (side, mut total) = (position.turn(), 0);
        let worth = |position: &Position<G>, mv| Ok(gain(&self.worth, rules, position, mv));
        while position.turn() == side
            && let Some((mv, taken)) = next_capture(&mut self.replies, rules, position, is_obliged, worth)?
        {
            total += taken;
            position.play(rules, mv);
        }
        Ok(total)
    }
}

#[inline(always)]
fn can_surely_move<G: Geometry>(rules: &Rules<G>, position: &Position<G>, is_attacked: bool) -> bool {
    match rules.settings.check {
        true => position.surely_moves(rules, is_attacked),
        false => position.has_free_steps(rules, position.turn(), 1),
    }
}

/// What a move costs the other side, less what it costs its own.
#[inline(always)]
fn gain<G: Geometry>(worth: &[[i64; Kind::SLOTS]; 2], rules: &Rules<G>, position: &Position<G>, mv: Move<G>) -> i64 {
    if mv.victims().is_empty() {
        return 0;
    }
    position.preview(rules, mv, Casualties { worth, rules, total: 0 }).total * i64::from(position.turn().sign())
}

/// White's gain. As in the original game, promotion and infection count for nothing.
struct Casualties<'a, G: Geometry> {
    worth: &'a [[i64; Kind::SLOTS]; 2],
    rules: &'a Rules<G>,
    total: i64,
}

impl<G: Geometry> Observer<G> for Casualties<'_, G> {
    fn remove(&mut self, side: Side, kind: Kind, _: Square<G>) {
        self.total -= self.worth[side.index()][kind.index()];
    }

    fn put(&mut self, _: Side, _: Kind, _: Square<G>) {}

    fn relocate(&mut self, _: Side, _: Kind, _: Square<G>, _: Square<G>, _: Kind) {}

    fn appear(&mut self, side: Side, kind: Kind, _: Square<G>) {
        self.stow(side, kind);
    }

    fn stow(&mut self, side: Side, kind: Kind) {
        self.total += self.worth[side.index()][kind.index()];
    }

    fn count_wounds(&mut self, side: Side, kind: Kind, more: i8) {
        self.total -= i64::from(more) * wound(self.worth[side.index()][kind.index()], self.rules.piece(kind));
    }
}

hot!(
    fn choose<G: Geometry>(bot: &mut Greedy<G>, game: &Game<G>, dice: &mut Dice) -> Result<Move<G>, TooManyMoves> {
        let (sight, mut best) = (bot.sight(game.rules(), dice), (i64::MIN, 0, Move::default()));
        for mv in game.moves().iter() {
            let lot = dice.bits();
            let floor = best.0 + i64::from(lot < best.1);
            best = best.max((bot.score(game, mv, sight, floor)?, lot, mv));
        }
        Ok(best.2)
    }
);

impl<G: Geometry> Bot<G> for Greedy<G> {
    fn choose(&mut self, game: &Game<G>, dice: &mut Dice) -> Result<Move<G>, BotError> {
        Ok(choose(self, game, dice)?)
    }

    fn scores(&mut self, game: &Game<G>, dice: &mut Dice) -> Result<Vec<f64>, BotError> {
        let sight = self.sight(game.rules(), dice);
        game.moves().iter().map(|mv| Ok(points(self.score(game, mv, sight, i64::MIN)?))).collect()
    }
}

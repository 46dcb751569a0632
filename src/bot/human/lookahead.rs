//! Thinking a move through, along the lines that catch the eye.
//!
//! A position's *effort* is shared among its moves by their appeal, and a move whose share is too small is never
//! looked at. Nothing is pruned by the window, so a move's value does not depend on what else was thought through.

use super::cues::{Scene, shares};
use crate::board::{Geometry, Side};
use crate::bot::eval::{Balance, Evaluator, USEFUL_DRAW, USEFUL_REPETITION, WIN};
use crate::bot::long_turn::Exchange;
use crate::game::{Ending, Game, Move, Moves, Outcome, Position, Scope, TooManyMoves};
use crate::rules::ForcedCapture;

/// With less effort than this, a position is judged as it stands.
const FOR_CAPTURES: f32 = 0.1;
/// With less, only the most obvious capture is followed.
const FOR_FORCING_MOVES: f32 = 1.5;
/// With less, nobody asks what the last move threatens.
const FOR_THREATS: f32 = 6.0;
const FOR_CALM_MOVES: f32 = 40.0;
/// A move is noticed if it gets this much effort.
const NOTICED: f32 = 0.5;
/// What a calm move takes of the attention, beside a move whose appeal is 0.
const CALM_ATTENTION: f32 = 0.6;
/// What is left of the effort one ply on, and in an exchange.
const FADING: f32 = 0.85;
const FADING_IN_EXCHANGES: f32 = 0.6;
/// The share of the effort that goes into looking for a threat.
const THREAT_SHARE: f32 = 0.3;
/// A threat wins at least this much.
const THREAT: i32 = 150;
const LONGEST_LINE: usize = 60;
const MOST_ANSWERS: usize = 48;

#[derive(Clone, Copy)]
pub(super) struct Node<G: Geometry> {
    pub position: Position<G>,
    pub balance: Balance,
    height: usize,
}

/// Lists that are kept between moves, so that thinking allocates nothing.
#[derive(Default)]
pub(super) struct Scratch<G: Geometry> {
    moves: Moves<G>,
    pub replies: Moves<G>,
    /// The moves to try at every height, each with its effort.
    stack: Vec<(Move<G>, f32)>,
    shares: Vec<f32>,
}

pub(super) struct Lookahead<'a, G: Geometry> {
    pub game: &'a Game<'a, G>,
    pub evaluator: &'a Evaluator<G>,
    pub scratch: &'a mut Scratch<G>,
}

type Score = Result<i32, TooManyMoves>;

impl<G: Geometry> Lookahead<'_, G> {
    pub fn root(&mut self) -> Node<G> {
        self.scratch.stack.clear();
        let position = *self.game.position();
        Node { position, balance: self.evaluator.balance(&position), height: 0 }
    }

    #[inline(always)]
    pub fn standing(&self, node: &Node<G>) -> i32 {
        self.evaluator.score(self.game.rules(), &node.position, node.balance, (-WIN, WIN))
    }

    /// Whether a side could meet a way to win with one move.
    #[inline(always)]
    fn can_win(&mut self, position: &Position<G>, side: Side) -> Result<bool, TooManyMoves> {
        let Some(tactics) = &self.evaluator.tactics else { return Ok(false) };
        tactics.can_win(&self.game.referee, position, side, &mut self.scratch.replies)
    }

    fn after_exchange(&mut self, node: &Node<G>, window: (i32, i32)) -> Score {
        let (referee, evaluator, moves) = (&self.game.referee, self.evaluator, &mut self.scratch.replies);
        Exchange { referee, evaluator, moves, played: 0 }.score(&node.position, node.balance, window)
    }

    /// A move's value for its mover. It is exact if it lies between `alpha` and `beta`.
    #[inline(always)]
    pub fn value(&mut self, node: &Node<G>, mv: Move<G>, effort: f32, (alpha, beta): (i32, i32)) -> Score {
        let (rules, child) = (self.game.rules(), &mut Node { position: node.position.copied(), ..*node });
        child.height += 1;
        let mover = self.evaluator.placement.play(rules, &mut child.position, &mut child.balance, mv);
        let moves_again = child.position.turn() == node.position.turn();
        let score = match self.game.referee.sudden_end(mover, mv, &child.position) {
            Some(outcome) => self.ended(outcome, child),
            None => think(self, child, effort, if moves_again { (alpha, beta) } else { (-beta, -alpha) })?,
        };
        Ok(if moves_again { score } else { -score })
    }

    fn ended(&self, outcome: Outcome, node: &Node<G>) -> i32 {
        match outcome.half_points(node.position.turn()) {
            0 => node.height as i32 - WIN,
            2 => WIN - node.height as i32,
            _ => USEFUL_DRAW * self.game.referee.taste_for_draws(node.position.turn()),
        }
    }

    /// The score of a position in which the line stops although there are moves.
    #[inline(always)]
    fn stopped(&self, node: &Node<G>) -> Option<i32> {
        let (Game { referee, history, .. }, hash) = (self.game, node.position.hash());
        match referee.by_limits(&node.position, hash, history) {
            // People do not count their moves, so running out is no reason to play wildly.
            Some(Outcome { ending: Ending::OutOfMoves, .. }) => Some(self.standing(node)),
            Some(draw) => Some(self.ended(draw, node)),
            None if referee.rules.settings.repeating_loses => None,
            None => history.has(hash, 1).then(|| USEFUL_REPETITION * referee.taste_for_draws(node.position.turn())),
        }
    }

    /// Lists the moves that catch the eye, each with its share of the effort.
    #[inline(always)]
    fn list_noticed(&mut self, node: &Node<G>, effort: f32) -> Result<(), TooManyMoves> {
        let Scratch { moves, replies, stack, shares: list } = &mut *self.scratch;
        let (scene, first) =
            (Scene::new(&self.game.referee, self.evaluator, &node.position, node.balance), stack.len());
        for mv in moves.iter() {
            if effort >= FOR_CALM_MOVES || scene.is_forcing(mv)? {
                let impression = scene.impression(mv, replies)?;
                stack.extend((!impression.drops_royal).then_some((mv, impression.appeal)));
            }
        }
        if stack.len() == first {
            return Ok(());
        }
        // The calm moves that were not looked at still take some attention, so a lone sacrifice does not get it all.
        let calm = if effort >= FOR_CALM_MOVES { 0 } else { moves.len() - (stack.len() - first) };
        let appeals = stack[first..].iter().map(|entry| entry.1);
        shares(appeals.chain([libm::logf(CALM_ATTENTION * calm as f32)]), 1.0, list);
        list.pop();
        let mut kept = first;
        for (index, share) in list.iter().enumerate() {
            stack[kept] = (stack[first + index].0, FADING * effort * share);
            kept += usize::from(effort * share >= NOTICED);
        }
        stack.truncate(kept);
        stack[first..].sort_by(|one, other| other.1.total_cmp(&one.1));
        Ok(())
    }

    /// The capture that wins the most on the face of it.
    #[inline(always)]
    fn obvious_capture(&self, position: &Position<G>) -> Result<Option<Move<G>>, TooManyMoves> {
        let (rules, them, mut best) = (self.game.rules(), !position.turn(), (-50, None));
        let mut failure = Ok(());
        self.scratch.moves.each_capture(
            #[inline(always)]
            |mv| {
                let mut profit = self.evaluator.gain(rules, position, mv);
                profit += WIN * i32::from((mv.victims() & position.royals(them)).any());
                if profit > best.0 {
                    let after = position.after(rules, mv);
                    match after.is_attacked(rules, them, mv.to()) {
                        Ok(true) if after.side(!them).contains(mv.to()) => {
                            profit -= self.evaluator.stakes.blow(rules, position, mv.from());
                        }
                        Ok(_) => {}
                        Err(error) => failure = Err(error),
                    }
                    best = if profit > best.0 { (profit, Some(mv)) } else { best };
                }
            },
        );
        failure.map(|()| best.1)
    }

    /// Lists the answers to a threat, or the captures that are forced, the richest first.
    #[inline(always)]
    fn list_answers(&mut self, position: &Position<G>, most: usize, effort: impl Fn(f32) -> f32) {
        let (rules, Scratch { moves, stack, .. }) = (self.game.rules(), &mut *self.scratch);
        let first = stack.len();
        moves.each(|mv| {
            let flees = position.royals(position.turn()).contains(mv.from());
            stack.push((mv, (self.evaluator.gain(rules, position, mv) + i32::from(flees)) as f32));
        });
        stack[first..].sort_by(|one, other| other.1.total_cmp(&one.1));
        stack.truncate(first + most);
        let each = effort((stack.len() - first).min(4) as f32);
        stack[first..].iter_mut().for_each(|entry| entry.1 = each);
    }

    /// Whether the other side would win something if this one did nothing.
    #[inline(always)]
    fn is_threatened(&mut self, node: &Node<G>, standing: i32, effort: f32) -> Result<bool, TooManyMoves> {
        let passed = Node { position: node.position.passed(self.game.rules()), height: node.height + 1, ..*node };
        let loss = THREAT - standing;
        Ok(think(self, &passed, effort, (loss - 1, loss))? >= loss)
    }
}

hot!(
    /// A position's score for the side to move.
    fn think<G: Geometry>(look: &mut Lookahead<G>, node: &Node<G>, effort: f32, window: (i32, i32)) -> Score {
        let (rules, position, (mut alpha, beta)) = (look.game.rules(), &node.position, window);
        let (us, first) = (position.turn(), look.scratch.stack.len());
        let mut is_checked = position.royal_is_attacked(rules, us)?;
        let mut has_long_turns = false;
        if let Some(tactics) = &look.evaluator.tactics {
            // A way to win is watched as a royal is.
            if look.can_win(position, us)? {
                return Ok(WIN - node.height as i32 - 1);
            }
            has_long_turns = tactics.has_long_turns;
            is_checked = position.last_mover() != us && (is_checked || look.can_win(position, !us)?);
        }
        let forces_captures = rules.settings.of(us).forced_capture != ForcedCapture::No;
        // A side that is nearly wiped out may have no move at all.
        let is_listed = is_checked || forces_captures || position.side(us).len() <= 2;
        let mut is_compelled = false;
        if is_listed {
            look.scratch.moves.generate(rules, position, Scope::All)?;
            let Some(mv) = look.scratch.moves.get(0) else {
                return Ok(look.ended(look.game.referee.without_moves(position)?, node));
            };
            is_compelled = forces_captures && mv.victims().any();
        }
        if let Some(score) = look.stopped(node) {
            return Ok(score);
        }
        // People do not plan a move for each piece. They ask what will have been taken when the turn is over.
        if has_long_turns && (effort < FOR_FORCING_MOVES || position.waiting().any()) {
            return look.after_exchange(node, window);
        }
        let standing = match has_long_turns && position.last_mover() == us {
            true => look.after_exchange(node, (-WIN, WIN))?,
            // Forced captures are played out, since the position as it stands means nothing.
            false if is_compelled && node.height < LONGEST_LINE => 0,
            false => look.standing(node),
        };
        // A royal that can be taken is never overlooked here, or every line would end by leaving it.
        let takes_royal = !rules.settings.check && position.royal_is_attacked(rules, !us)?;
        if (effort < FOR_CAPTURES && !takes_royal && !is_compelled) || node.height >= LONGEST_LINE {
            return Ok(standing);
        }
        let seeks_threats = effort >= FOR_THREATS && !is_checked && !is_compelled && !takes_royal;
        let is_threatened = seeks_threats && look.is_threatened(node, standing, THREAT_SHARE * effort)?;
        let may_stand = takes_royal || !(is_checked || is_compelled || is_threatened);
        let mut best = if may_stand { standing } else { -WIN };
        if best >= beta {
            return Ok(best);
        }
        let notices = effort >= FOR_FORCING_MOVES && !takes_royal;
        if !is_listed || seeks_threats {
            look.scratch.moves.generate(rules, position, if notices { Scope::All } else { Scope::Captures })?;
        }
        let exchange = FADING_IN_EXCHANGES * effort.min(1.0);
        // A side that is threatened may still strike first.
        if notices && (may_stand || is_threatened) {
            look.list_noticed(node, effort)?;
        }
        let first_answer = look.scratch.stack.len();
        if may_stand {
            if look.scratch.stack.len() == first {
                let capture = look.obvious_capture(position)?;
                look.scratch.stack.extend(capture.map(|mv| (mv, exchange)));
            }
        } else if is_threatened {
            look.list_answers(position, MOST_ANSWERS, |_| THREAT_SHARE * effort);
        } else {
            // Forced captures go on when the effort is spent, and between pieces that outlive them, for ever.
            let most =
                if is_checked && effort >= FOR_CAPTURES { MOST_ANSWERS } else { 1 + (2.0 * effort).round() as usize };
            look.list_answers(position, most, |count| if notices { FADING * effort / count.sqrt() } else { exchange });
        }
        for index in first..look.scratch.stack.len() {
            let (mv, effort) = look.scratch.stack[index];
            // A quiet answer only parries: it is worth no more than the position as it stands.
            let ceiling = if index >= first_answer && mv.is_quiet() { standing } else { WIN };
            alpha = alpha.max(best);
            if ceiling <= alpha {
                best = best.max(ceiling);
                continue;
            }
            best = best.max(look.value(node, mv, effort, (alpha, beta.min(ceiling)))?.min(ceiling));
            if best >= beta {
                break;
            }
        }
        look.scratch.stack.truncate(first);
        Ok(if best == -WIN { standing } else { best })
    }
);

//! What draws the eye to a move. Every cue comes from what the move does, and none names a piece.
//!
//! A *check* is an attack on a royal, under any rules. A piece is *exposed* if the other side could take it.

use super::check::Check;
use super::weights::Cue;
use crate::board::{Bitboard, Geometry, Square, Wide, lines};
use crate::bot::eval::{Balance, Evaluator};
use crate::game::{Gap, Goal, Move, Moves, Position, Referee, TooManyMoves, Win};
use crate::rules::{ForcedCapture, Mechanics, group};

/// A move that looks this much better, in hundredths of a pawn, gets e times the routine glances.
const SOUNDER: f32 = 40.0;
/// The limits of soundness, so that one move never takes every routine glance.
const UNSOUND: f32 = -6.0;
const SOUND: f32 = 4.0;

/// One move, as it looks before any thought.
#[derive(Clone, Copy)]
pub(super) struct Impression<G: Geometry> {
    pub mv: Move<G>,
    /// The weighted sum of its cues.
    pub appeal: f32,
    /// How sound it looks as an ordinary move, by material and placement. On the scale of `appeal`.
    pub soundness: f32,
    /// The other side could then take the mover's royal, or meet a way to win.
    pub drops_royal: bool,
}

/// A position, with what the cues of all its moves share.
pub(super) struct Scene<'a, G: Geometry = Wide> {
    referee: &'a Referee<'a, G>,
    evaluator: &'a Evaluator<G>,
    position: &'a Position<G>,
    balance: Balance,
    /// The score and the progress towards the goal, for the mover.
    standing: (i32, i32),
    /// The enemy piece that the game is about.
    target: Option<Square<G>>,
    attacked: Bitboard<G>,
    /// For the mover's pieces and for the other side's: -1 where losing them wins.
    stakes: (f32, f32),
}

/// Material in hundredths of a pawn, on a scale where more counts for less and a chess queen is about 1.
#[inline(always)]
pub(super) fn felt(material: i32) -> f32 {
    (material.clamp(0, 2000) as f32 / 900.0).sqrt()
}

impl<'a, G: Geometry> Scene<'a, G> {
    #[inline(always)]
    pub fn new(
        referee: &'a Referee<G>,
        evaluator: &'a Evaluator<G>,
        position: &'a Position<G>,
        balance: Balance,
    ) -> Self {
        let (rules, them, blocked) = (referee.rules, !position.turn(), position.blocked());
        let hunted = |win: &Win<G>| match win.gap(position, |_, _| None) {
            Gap::Prey(prey) if win.side != them => prey,
            _ => Bitboard::EMPTY,
        };
        let has_other_aim = referee.objective.is_some_and(|aim| aim.player != them && aim.goal != Goal::Defeat);
        let royals = position.royals(them) & Bitboard::all_if(!has_other_aim);
        let prey = referee.wins.iter().fold(royals, |prey, win| prey | hunted(win));
        let stake = |side| if rules.settings.gives_away(side) { -1.0 } else { 1.0 };
        Self {
            referee,
            evaluator,
            position,
            balance,
            standing: (evaluator.rough_score(rules, position, balance), evaluator.progress(position, !them)),
            target: prey.first(),
            attacked: position.plain_attacks(rules, them, position.obstacles())
                | position.jump_attacks(rules, them, Bitboard::EMPTY, !blocked),
            stakes: (stake(!them), stake(them)),
        }
    }

    /// Whether a move takes, promotes, ends the game or compels an answer.
    #[inline(always)]
    pub fn is_forcing(&self, mv: Move<G>) -> Result<bool, TooManyMoves> {
        if !mv.is_quiet() {
            return Ok(true);
        }
        let (rules, them, after) = (self.referee.rules, !self.position.turn(), &mut self.position.copied());
        let mover = after.play(rules, mv);
        Ok(self.referee.sudden_end(mover, mv, after).is_some()
            || after.royal_is_attacked(rules, them)?
            || (rules.settings.of(them).forced_capture != ForcedCapture::No
                && after.is_attacked(rules, them, mv.to())?)
            || matches!(&self.evaluator.tactics, Some(tactics) if tactics.seems_near(rules, after, !them)))
    }

    #[inline(always)]
    pub fn impression(&self, mv: Move<G>, replies: &mut Moves<G>) -> Result<Impression<G>, TooManyMoves> {
        self.cues(mv, replies, |_, _| {})
    }

    /// Also shows each cue of the move, with its strength.
    #[inline(always)]
    pub fn cues(
        &self,
        mv: Move<G>,
        replies: &mut Moves<G>,
        mut watch: impl FnMut(Cue, f32),
    ) -> Result<Impression<G>, TooManyMoves> {
        let mut appeal = 0.0;
        let mut show = |cue: Cue, strength: f32| {
            appeal += cue.weight() * strength;
            watch(cue, strength);
        };
        let (rules, before, values) = (self.referee.rules, self.position, &self.evaluator.values);
        let (us, them, from, to) = (before.turn(), !before.turn(), mv.from(), mv.to());
        let (after, mut balance) = (&mut before.copied(), self.balance);
        let mover = self.evaluator.placement.play(rules, after, &mut balance, mv);
        let (is_royal, value) = (before.royals(us).contains(from), values[after.kind_on(to).index()]);
        let (is_royal, (own, prize)) = (is_royal && !mv.is_pass(), self.stakes);
        // A blast may have taken the piece, and a pass has none.
        let stands = after.side(us).contains(to) && !mv.is_pass();
        let was_attacked = (self.attacked & before.side(us)).contains(from) && !mv.is_pass();
        let gain = self.evaluator.gain(rules, before, mv);
        let (files, ranks) = (to.file() - from.file(), (to.rank() - from.rank()) * us.sign());
        let distance = f32::from(from.distance(to)) / 4.0;
        let crowd = before.occupied().len().min(32) as f32 / 16.0 - 1.0;
        let is_diagonal = files.abs() == ranks.abs();
        let is_leap = !is_diagonal && files != 0 && ranks != 0;

        let (blocked, sight) = (after.obstacles(), lines::queen_attacks(to, after.obstacles()));
        let sliders = after.sliders_in_sight(to, blocked);
        let guards = after.plain_attackers(rules, us, to, sliders, Bitboard::FULL);
        let is_guarded = guards.any();
        let takers = after.plain_attackers(rules, them, to, sliders, Bitboard::FULL)
            & !(after.royals(them) & Bitboard::all_if(is_guarded));
        let is_exposed = stands && (takers.any() || after.is_struck_at(rules, them, to)?);
        let cheapest = takers.iter().map(|taker| values[after.kind_on(taker).index()]).min().unwrap_or(0);
        let risk = if is_exposed {
            (self.evaluator.stakes.blow(rules, after, to) - cheapest * i32::from(is_guarded)).max(0)
        } else {
            0
        };

        show(Cue::Captures, prize * f32::from(mv.victims().any()));
        show(Cue::Gain, prize * felt(gain));
        show(Cue::Profit, prize * felt(gain - risk));
        show(Cue::Promotes, f32::from(mv.promotion().is_some()) * felt(value).powi(2));
        show(Cue::Exposed, own * f32::from(is_exposed));
        show(Cue::Unguarded, own * f32::from(is_exposed && !is_guarded));
        show(Cue::Sacrifice, own * felt(risk - gain));
        show(Cue::Guarded, f32::from(is_guarded));
        show(Cue::Rescue, own * f32::from(was_attacked && risk == 0) * felt(value));
        show(Cue::Distance, distance);
        show(Cue::Backward, f32::from(ranks < 0));
        show(Cue::Sideways, f32::from(ranks == 0));
        show(Cue::Diagonal, f32::from(is_diagonal));
        show(Cue::Leap, f32::from(is_leap));
        show(Cue::MoverValue, f32::from(!is_royal) * felt(value));
        show(Cue::MoverRoyal, f32::from(is_royal));
        show(Cue::MoverRoyalCrowd, f32::from(is_royal) * crowd);
        show(Cue::CapturesCrowd, f32::from(mv.victims().any()) * crowd);
        show(Cue::MoverPromotes, f32::from(before.group(group::PROMOTES).contains(from)));
        if let Some(target) = self.target {
            show(Cue::NearTarget, 2.0 / f32::from(1 + to.distance(target)));
            show(Cue::Approaches, (f32::from(from.distance(target)) - f32::from(to.distance(target))) / 4.0);
        }

        let aim = self.evaluator.aim(us, after.kind_on(to), to, sight) & Bitboard::all_if(stands);
        let prey = aim & after.side(them) & !after.royals(them);
        let worth = |square: Square<G>| {
            values[after.kind_on(square).index()] - value * i32::from(self.attacked.contains(square))
        };
        let (richest, count) =
            prey.iter().map(worth).fold((0, 0), |(most, count), one| (one.max(most), count + i32::from(one > 0)));
        let royal = after.royals(them).first();
        let is_direct = royal.is_some_and(|royal| aim.contains(royal));
        show(Cue::Attack, prize * felt(richest));
        show(Cue::Fork, prize * f32::from(risk == 0 && count + i32::from(is_direct) > 1));
        let score = self.evaluator.rough_score(rules, after, balance);
        let change = if after.turn() == us { score } else { -score } - self.standing.0;
        let saved = if was_attacked && !is_royal { value / 3 } else { 0 };
        let mut soundness = ((change as f32 + own * (saved - risk) as f32) / SOUNDER).clamp(UNSOUND, SOUND);
        if mv.is_quiet() && risk == 0 {
            show(Cue::NearsGoal, (self.evaluator.progress(after, us) - self.standing.1).signum() as f32);
        }

        if let Some(outcome) = self.referee.sudden_end(mover, mv, after) {
            let result = if outcome.winner == Some(us) { 1.0 } else { -1.0 };
            show(Cue::EndsAtOnce, result);
            let drops_royal = result < 0.0 && before.has(Mechanics::EFFECTS);
            return Ok(Impression { mv, appeal, soundness: 10.0 * SOUND * result, drops_royal });
        }
        if after.turn() == us {
            *after = after.passed(rules);
        }
        if let Some(royal) = royal
            && after.royal_is_attacked(rules, them)?
        {
            // A check is never a routine move.
            soundness = UNSOUND;
            let check = Check { mv, after, royal, aim, guards, is_exposed, is_leap, value, profit: gain - risk, crowd };
            check.cues(self.referee.rules, self.attacked, replies, &mut show)?;
        }
        let mut drops_royal = !rules.settings.check && after.royal_is_attacked(rules, us)?;
        if let Some(tactics) = &self.evaluator.tactics {
            drops_royal = drops_royal || tactics.can_win(self.referee, after, them, replies)?;
        }
        Ok(Impression { mv, appeal, soundness, drops_royal })
    }
}

/// Turns appeals into shares of attention, which add up to 1. `sharpness` 0 makes them equal.
pub(super) fn shares(appeals: impl Iterator<Item = f32> + Clone, sharpness: f32, shares: &mut Vec<f32>) {
    let highest = appeals.clone().fold(f32::MIN, f32::max);
    shares.clear();
    shares.extend(appeals.map(|appeal| libm::expf((sharpness * (appeal - highest)).max(-30.0))));
    let total: f32 = shares.iter().sum();
    shares.iter_mut().for_each(|share| *share /= total);
}

//! Which pieces are stronger than their price, and why?

mod adjudication;
mod contest;
mod evidence;
mod health;
mod matchups;
mod preparation;
mod survey;
mod trial;
mod verdict;

pub(crate) use contest::{score_against_random, strongest, weakest_first};
pub use evidence::{BiggestMove, Evidence};
pub use health::Health;
pub(crate) use survey::{replay as replay_survey, setting as survey_setting};
pub(super) use trial::{Trial, TrialTally};
pub use verdict::{Fairness, PieceValue};

use super::{Abandoned, Amount, Learning};
use crate::army::ArmyBuilder;
use crate::bot::Values;
use crate::rules::Kind;
use crate::runner::Need;
use crate::stats::{Confidence, Interval, paired};
use crate::{Campaign, Error, Player, Rules, Runner};
use contest::Contest;
use matchups::Design;
use preparation::Preparation;

/// A bot's share of time at normal effort, and its most games. The strongest bot gets a larger share.
const BOT_MILLISECONDS: u64 = 4000;
const HEADLINE_MILLISECONDS: u64 = 36_000;
/// The per cent of those shares that a report on missions gives.
const BESIDE_MISSIONS: u64 = 30;
const BOT_GAMES: u64 = 20_000;
/// A learner's games for each one that it plays again without its lesson.
const GAMES_FOR_AN_UNTAUGHT_ONE: u64 = 3;
/// The pairs in a pilot, by effort. They are the same for every run of a hundred games or more,
/// so that more games add to those in the store.
const PILOT_PAIRS: [u64; 3] = [25, 40, 200];
const SMALL_PILOT_PAIRS: u64 = 6;
const SMALL_RUN: u64 = 100;

#[derive(Clone, Copy, Debug)]
pub struct PieceSettings {
    pub amount: Amount,
    /// Ratios from `1 / band` to `band` are fair.
    pub band: f64,
    /// Whether to change three pieces a side at random and play every game out, as a cross-check.
    pub is_plain: bool,
}

impl From<Amount> for PieceSettings {
    fn from(amount: Amount) -> Self {
        Self { amount, band: 1.25, is_plain: false }
    }
}

/// What the pieces are worth in one bot's hands.
#[derive(Clone, Debug)]
pub struct Hand {
    pub bot: String,
    /// The bot that it faced, if that is another, and how many pieces it was given to make up for that.
    pub odds: Option<(String, i32)>,
    /// The bot's score.
    pub score: Interval,
    /// The games that count.
    pub games: u64,
    pub forfeits: u64,
    pub abandoned: Abandoned,
    /// The games of practice that gave the bot its piece values. Only those that look ahead have any.
    pub practice: Option<u64>,
    /// What a learner gained by them.
    pub learning: Option<Learning>,
    /// One for each piece that is not royal.
    pub pieces: Vec<PieceValue>,
    /// The same for a learner before its practice, if that surely made it stronger.
    pub untaught: Vec<PieceValue>,
    /// Filled in by [`explain`].
    pub evidence: Vec<Evidence>,
    pub health: Option<Health>,
    players: [Player; 2],
    values: Values,
    /// The games so far against the next weaker bot.
    contest: Contest,
}

#[derive(Clone, Debug, Default)]
pub struct Power {
    pub band: f64,
    /// The weakest bot first.
    pub hands: Vec<Hand>,
}

impl Power {
    /// The strongest bot's hand, whose verdicts are the headline.
    pub fn headline(&self) -> Option<&Hand> {
        self.hands.last()
    }

    /// A piece with the best play that was measured.
    pub(crate) fn at_best(&self, kind: Kind) -> Option<&PieceValue> {
        self.headline()?.pieces.iter().find(|value| value.kind == kind)
    }
}

/// Measures the pieces in each player's hands, against itself.
pub fn pieces(rules: &Rules, players: &[Player], settings: PieceSettings, runner: &Runner) -> Result<Power, Error> {
    in_equal_hands(rules, players, (settings, 100), runner)
}

/// As [`pieces`], for a report or a check. Where there are missions they decide the verdicts, so this gets less time.
pub(crate) fn pieces_of(
    campaign: &Campaign,
    players: &[Player],
    settings: PieceSettings,
    runner: &Runner,
) -> Result<Power, Error> {
    in_equal_hands(
        &campaign.rules,
        players,
        (settings, if campaign.is_two_player() { 100 } else { BESIDE_MISSIONS }),
        runner,
    )
}

fn in_equal_hands(
    rules: &Rules,
    players: &[Player],
    settings: (PieceSettings, u64),
    runner: &Runner,
) -> Result<Power, Error> {
    let mut players: Vec<_> = players.iter().map(|player| [player, player]).collect();
    // Games then correct this order.
    players.sort_by_key(|[player, _]| player.level());
    measure(rules, &players, settings, runner)
}

/// Measures the pieces in an owner's hands against another player, at odds that keep the games close.
pub fn pieces_against(
    rules: &Rules,
    owner: &Player,
    opponent: &Player,
    settings: PieceSettings,
    runner: &Runner,
) -> Result<Power, Error> {
    measure(rules, &[[owner, opponent]], (settings, 100), runner)
}

/// Each bot gets `percent` of its usual time.
fn measure(
    rules: &Rules,
    hands: &[[&Player; 2]],
    (settings, percent): (PieceSettings, u64),
    runner: &Runner,
) -> Result<Power, Error> {
    let (builder, PieceSettings { amount, band, is_plain }) = (ArmyBuilder::new(rules), settings);
    let pairs = if amount.games.is_some_and(|games| games < SMALL_RUN) {
        SMALL_PILOT_PAIRS
    } else {
        PILOT_PAIRS[amount.effort as usize]
    };
    let learner = hands.iter().flatten().copied().rfind(|player| player.course().is_some());
    let preparation = Preparation { builder: &builder, runner, pairs, learner };
    let mut prepared = Vec::new();
    for &players in hands {
        prepared.push(if players[0].name() == players[1].name() {
            let (trial, learned) = preparation.prepare(players[0])?;
            (if is_plain { trial.plain() } else { trial }, learned)
        } else {
            preparation.level(players, amount)?
        });
    }
    let ladder = contest::ladder(&Vec::from_iter(prepared.iter().map(|(trial, _)| trial)), amount, runner)?;
    let trial = |(index, &(bot, _)): (usize, &(usize, Contest))| {
        let share = if index + 1 == hands.len() { HEADLINE_MILLISECONDS } else { BOT_MILLISECONDS };
        (prepared[bot].0.clone(), amount.most(share * percent / 100, hands[bot], BOT_GAMES).div_ceil(2))
    };
    let trials: Vec<_> = ladder.iter().enumerate().map(trial).collect();
    let margin = |trial: &Trial, tally: &TrialTally, confidence| {
        let margins = verdict::judge(trial, tally, confidence, band)
            .into_iter()
            .filter_map(|piece| piece.ratio)
            .map(Interval::margin);
        margins.reduce(f64::max).unwrap_or(f64::INFINITY)
    };
    let mut tallies = Vec::new();
    runner.in_batches("pieces", &trials, |bar, batch| {
        amount.play(runner, bar, batch, margin).map(|batch| tallies.extend(batch))
    })?;
    let hand = |(index, (tally, confidence)): (usize, (TrialTally, Confidence))| {
        let (bot, contest) = ladder[index];
        let (trial, [owner, opponent]) = (&trials[index].0, hands[bot]);
        let learned = prepared[bot].1.as_deref();
        let learning = learned.filter(|_| owner.course().is_some() && owner.name() == opponent.name());
        let untaught = match learning.filter(|learned| learned.is_kept() && learned.score().low > 0.5) {
            Some(_) => untaught(
                trial,
                if amount.precision.is_some() { tally.games() / 2 } else { trials[index].1 },
                band,
                runner,
            )?,
            None => Vec::new(),
        };
        Ok(Hand {
            bot: owner.name().to_owned(),
            odds: if let Design::Unequal { odds } = trial.design {
                Some((opponent.name().to_owned(), odds))
            } else {
                None
            },
            score: Interval::score(&paired::by_total(&tally.pairs()), confidence),
            games: tally.games(),
            forfeits: tally.forfeits,
            abandoned: tally.abandoned.clone(),
            practice: learned.map(|learned| learned.games),
            learning: learning.map(|learned| Learning::of(&trial.players[0], learned)),
            untaught,
            pieces: verdict::judge(trial, &tally, confidence, band),
            evidence: Vec::new(),
            health: None,
            players: trial.players.clone(),
            values: trial.values.clone(),
            contest,
        })
    };
    let mut hands = tallies.into_iter().enumerate().map(hand).collect::<Result<Vec<_>, Error>>()?;
    // A run that was stopped leaves out the bots that had not begun.
    hands.retain(|hand| hand.games > 0 || !runner.is_stopped());
    Ok(Power { band, hands })
}

/// A learner's trial of this many pairs again, in part, without the lesson.
fn untaught(trial: &Trial, pairs: u64, band: f64, runner: &Runner) -> Result<Vec<PieceValue>, Error> {
    let Some(player) = trial.players[0].untaught().filter(|_| trial.builder.kinds.len() > 1) else {
        return Ok(Vec::new());
    };
    let player = player.with_values(&Values::estimated(trial.builder.rules));
    let trials = [Trial { players: [player.clone(), player], ..trial.clone() }];
    let tally = runner.play("pieces without practice", Need::Final, &trials, 0..pairs / GAMES_FOR_AN_UNTAUGHT_ONE)?;
    Ok(tally.iter().flat_map(|tally| verdict::judge(&trials[0], tally, Confidence::USUAL, band)).collect())
}

/// A player against itself, with piece values that owe nothing to the listed ones.
pub(super) fn prepared<'a>(
    builder: &'a ArmyBuilder<'a>,
    player: &Player,
    amount: Amount,
    runner: &'a Runner,
) -> Result<Trial<'a>, Error> {
    Ok(Preparation { builder, runner, pairs: PILOT_PAIRS[amount.effort as usize], learner: None }.prepare(player)?.0)
}

/// Plays whole games between equal armies, and adds the evidence and the health of the game to each hand.
pub fn explain(rules: &Rules, power: &mut Power, amount: Amount, runner: &Runner) -> Result<(), Error> {
    let builder = ArmyBuilder::new(rules);
    let mut weaker = Player::parse("random", rules)?;
    for hand in &mut power.hands {
        let survey = survey::Survey {
            builder: &builder,
            players: hand.players.each_ref(),
            values: &hand.values,
            start: None,
            seed: runner.seed,
        };
        let tally = survey.run(amount, runner)?;
        hand.evidence = evidence::of(&survey, &tally.lives);
        if hand.odds.is_none() {
            hand.health = health::of(&survey, tally.health, (&weaker, hand.contest), amount, runner)?;
        }
        weaker = hand.players[0].clone();
    }
    Ok(())
}

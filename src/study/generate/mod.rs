//! New missions along a curve of clear rates, and puzzles with one answer.

mod candidate;
mod clock;
mod course;
mod formation;
mod judge;
mod names;
mod palette;
mod plan;
mod puzzles;
mod sieve;
mod terrain;

pub use judge::{Made, SKILL_GAIN, Shortfall, TOLERANCE};
pub use palette::Task;
pub use puzzles::Puzzle;
pub use terrain::Terrain;

use super::Amount;
use crate::rules::Kind;
use crate::{Campaign, Dice, Error, Mission, Player, Runner};
use course::{Course, History};
use judge::Judge;
use palette::{Palette, commonest};

/// One reported clear rate's share of time at normal effort, its most games, and the fewest that keep it near its place.
const MILLISECONDS: u64 = 2000;
const USUAL_GAMES: u64 = 500;
const FEWEST_GAMES: u64 = 300;
/// A mission's `target` reaches this far on each side of its clear rate.
const TARGET_MARGIN: f64 = 0.1;

/// An empty list leaves the choice to the campaign's own missions.
#[derive(Clone, Debug)]
pub struct GenerateSettings {
    pub count: usize,
    /// The clear rates of the first mission and the last.
    pub clears: (f64, f64),
    /// The player's and the opponent's.
    pub pieces: [Vec<Kind>; 2],
    pub tasks: Vec<Task>,
    pub terrains: Vec<Terrain>,
    /// Asks for puzzles that are won in this many moves.
    pub puzzle_moves: Option<u16>,
    pub reference: Player,
    pub amount: Amount,
}

/// There may be fewer than were asked for.
#[derive(Clone, Debug)]
pub enum Generated {
    Missions(Vec<Made>),
    Puzzles(Vec<Puzzle>),
}

impl Generated {
    pub fn missions(&self) -> Vec<&Mission> {
        match self {
            Self::Missions(all) => all.iter().map(|made| &made.mission).collect(),
            Self::Puzzles(all) => all.iter().map(|puzzle| &puzzle.mission).collect(),
        }
    }
}

/// In whole per cents.
fn target(rate: f64, margin: f64) -> Option<(f64, f64)> {
    let end = |rate: f64| (100.0 * rate.clamp(0.0, 1.0)).round() / 100.0;
    Some((end(rate - margin.max(TARGET_MARGIN)), end(rate + margin.max(TARGET_MARGIN))))
}

/// A puzzle is posed against the best defence, and a mission against the campaign's commonest opponent.
fn opponent(campaign: &Campaign, is_puzzle: bool) -> Result<Player, Error> {
    let names = Vec::from_iter(campaign.missions.iter().map(|mission| mission.opponent.as_str()));
    let name = if is_puzzle { "hard" } else { commonest(&names).unwrap_or(&campaign.defaults.opponent) };
    Ok(campaign.sole_opponent.as_deref().cloned().map_or_else(|| Player::parse(name, &campaign.rules), Ok)?)
}

pub fn generate(campaign: &Campaign, settings: &GenerateSettings, runner: &Runner) -> Result<Generated, Error> {
    let (rules, &GenerateSettings { count, clears: (first, last), ref reference, amount, .. }) =
        (&campaign.rules, settings);
    let (palette, opponent) = (Palette::new(campaign, settings)?, opponent(campaign, settings.puzzle_moves.is_some())?);
    let [random, easy, novice, hard] = ["random", "easy", "novice", "hard"].map(|name| Player::parse(name, rules));
    let is_weaker = |bot: &Player| bot.is_random() || bot.level() < reference.level();
    let usual_games = || amount.most(MILLISECONDS, [reference, &opponent], USUAL_GAMES).max(FEWEST_GAMES);
    let judge = Judge {
        rules,
        runner,
        reference,
        opponent: &opponent,
        strong: hard?,
        weak: [random?, easy?, novice?].into_iter().filter(is_weaker).collect(),
        games: amount.games.unwrap_or_else(usual_games),
        label: "puzzles".to_owned(),
    };
    let curve =
        Vec::from_iter((0..count).map(|place| first + (last - first) * place as f64 / (count - 1).max(1) as f64));
    if let Some(moves) = settings.puzzle_moves {
        let mut puzzles = puzzles::puzzles(campaign, (&palette, &judge), moves, &curve)?;
        for (place, Puzzle { mission, rate, .. }) in puzzles.iter_mut().enumerate() {
            mission.target = target(rate.value, rate.margin());
            names::christen(mission, (place, count), &format!("Puzzle {}", place + 1), "puzzle");
        }
        return Ok(Generated::Puzzles(puzzles));
    }
    let layouts = campaign.missions.iter().map(|mission| mission.start).collect();
    let mut course =
        Course { palette: &palette, judge, layouts, dice: Dice::new(runner.seed), history: History::default() };
    let mut all = Vec::new();
    for (place, &wanted) in curve.iter().enumerate() {
        course.judge.label = format!("mission {} of {count}", place + 1);
        let Some(mut made) = course.next(count, wanted)?.filter(|_| !runner.is_stopped()) else { break };
        made.mission.target = target(wanted, 0.0);
        let title = names::title(rules, &made, place);
        names::christen(&mut made.mission, (place, count), &title, &title);
        all.push(made);
    }
    Ok(Generated::Missions(all))
}

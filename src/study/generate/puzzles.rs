//! Positions with exactly one winning first move, taken from the ends of played games.

use super::judge::Judge;
use super::palette::Palette;
use super::plan::{Brief, Plan};
use super::sieve;
use crate::game::{Objective, Verdict};
use crate::runner::{Best, Job, Need};
use crate::stats::Interval;
use crate::study::attempts::Attempts;
use crate::study::race::{self, trial_games};
use crate::study::solve::winning_moves;
use crate::study::{Amount, Proof, difficulty, faults, rate, solve};
use crate::{Campaign, Dice, Error, Game, Mission, Player, Position, Rules};

/// The positions that one proof may look at.
const PROOF_NODES: u64 = 400_000;
/// With fewer legal moves, the answer can be guessed.
const FEWEST_MOVES: usize = 4;
/// Puzzles are chosen from this many times as many, which come from at most this many layouts each.
const CHOICE: usize = 4;
const LAYOUTS_FOR_EACH: usize = 150;
const BATCH: usize = 64;
const GAMES_OF_A_LAYOUT: u64 = 2;
const TRIAL_GAMES: u64 = 40;
/// The search goes back from the end of a game until this many positions on end have no forced win.
const MOST_BLANKS: usize = 3;

#[derive(Clone, Debug)]
pub struct Puzzle {
    pub mission: Mission,
    /// The one first move that wins.
    pub answer: String,
    pub rating: Interval,
    /// Of the reference player.
    pub rate: Interval,
    pub games: u64,
}

/// A sample is one game, which is searched for a puzzle.
struct Hunt<'a> {
    attempts: Attempts<'a>,
    moves: u16,
}

/// The mission of winning from a position within some moves.
fn posed(rules: &Rules, layout: &str, objective: Objective, moves: u16, opponent: &Player) -> Option<Mission> {
    let (start, objective) = (Position::parse(rules, layout).ok()?, Objective { move_limit: Some(moves), ..objective });
    objective.can_start_from(rules, &start).then(|| Mission::composed(start, objective, opponent))
}

impl Hunt<'_> {
    /// The layout and the answer.
    fn puzzle_in(&self, game: &Game) -> Result<Option<(String, String)>, Error> {
        let (Attempts { rules, objective, players, .. }, mut blanks) = (self.attempts.clone(), 0);
        let own = game.turns().map(|(position, _)| position).filter(|position| position.turn() == objective.player);
        for layout in Vec::from_iter(own).iter().rev().map(|position| position.text(rules)) {
            let Some(mission) = posed(rules, &layout, objective, self.moves, players[1]) else { continue };
            match solve(rules, &mission, self.moves, PROOF_NODES)?.proof {
                Proof::Win { moves, .. } if moves == self.moves => blanks = 0,
                Proof::Win { .. } => continue,
                _ if blanks + 1 == MOST_BLANKS => break,
                _ => {
                    blanks += 1;
                    continue;
                }
            }
            let puzzle = Game::new(rules, mission.start, Some(mission.objective))?;
            // Where the royal is simply taken, a win in one move is that flaw.
            let flaws = faults::of_mission(rules, &mission)?;
            if puzzle.moves().len() >= FEWEST_MOVES
                && flaws.iter().all(|flaw| self.moves == 1 && flaw.check == "royal exposed")
                && let Some(&[answer]) = winning_moves(rules, &mission, self.moves, PROOF_NODES)?.as_deref()
            {
                return Ok(Some((layout, puzzle.move_text(answer))));
            }
        }
        Ok(None)
    }
}

impl Job for Hunt<'_> {
    /// The first game that has one, with its layout and answer.
    type Tally = Best<(u64, (String, String))>;

    fn identity(&self) -> Option<String> {
        self.attempts.identity().map(|attempts| format!("puzzle {} {attempts}", self.moves))
    }

    fn size(&self) -> (u64, u64) {
        self.attempts.size()
    }

    fn play(&self, samples: impl Iterator<Item = u64>) -> Result<Self::Tally, Error> {
        let mut found = Best::default();
        for number in samples {
            let game = self.attempts.replay(number)?;
            if game.outcome().is_some_and(|outcome| self.attempts.objective.verdict(outcome) == Verdict::Cleared) {
                // A position with more moves than can be listed is no loss.
                self.puzzle_in(&game).into_iter().flatten().for_each(|puzzle| found.offer((number, puzzle)));
            }
        }
        Ok(found)
    }
}

/// Different puzzles, each with its answer.
fn gathered(palette: &Palette, judge: &Judge, moves: u16, wanted: usize) -> Result<Vec<(Mission, String)>, Error> {
    let (rules, mut dice, mut found) = (palette.rules, Dice::new(judge.runner.seed), Vec::<(Mission, _)>::new());
    // A careless opponent leaves more to be found.
    let players = [Player::parse("casual", rules)?, Player::parse("good", rules)?];
    for _ in 0..(wanted * LAYOUTS_FOR_EACH).div_ceil(BATCH) {
        if found.len() >= wanted || judge.runner.is_stopped() {
            break;
        }
        let scene = |_| {
            let (task, terrain) = (dice.pick(&palette.tasks)?, dice.pick(&palette.terrains)?);
            let odds = 0.4 + 0.8 * dice.fraction();
            let brief =
                Brief { task, terrain, known: &palette.roles, newcomers: &[], scale: 1.0, odds, fewest_foes: 0 };
            let plan = Plan::drawn(palette, brief, &mut dice);
            let start = plan.layout(palette).filter(|start| plan.objective.can_start_from(rules, start))?;
            Some(Mission::composed(start, plan.objective, &players[1]))
        };
        let scenes = Vec::from_iter((0..BATCH).filter_map(scene));
        let hunt =
            |scene| Hunt { attempts: Mission::attempts(scene, rules, players.each_ref(), judge.runner.seed), moves };
        let (label, hunts) = (format!("puzzles: {} found", found.len()), Vec::from_iter(scenes.iter().map(hunt)));
        let tallies = judge.runner.play(&label, Need::Staged, &hunts, trial_games(0..GAMES_OF_A_LAYOUT))?;
        for (scene, (_, (layout, answer))) in
            scenes.iter().zip(&tallies).filter_map(|it| Some((it.0, it.1.items().first()?)))
        {
            let is_new = |new: &Mission| {
                !found.iter().any(|old| sieve::are_alike(&new.start, &old.0.start, palette.fixed_ground.is_none()))
            };
            let mission = posed(rules, layout, scene.objective, moves, judge.opponent).filter(is_new);
            found.extend(mission.map(|mission| (mission, answer.clone())));
        }
    }
    Ok(found)
}

/// For each place on the curve the puzzle that is nearest, in the order of their ratings.
pub(super) fn puzzles(
    campaign: &Campaign,
    (palette, judge): (&Palette, &Judge),
    moves: u16,
    curve: &[f64],
) -> Result<Vec<Puzzle>, Error> {
    let found = gathered(palette, judge, moves, CHOICE * curve.len())?;
    let missions = Vec::from_iter(found.iter().map(|puzzle| &puzzle.0));
    let clocks = judge.play(judge.reference, &missions, trial_games(0..TRIAL_GAMES))?;
    let rates = missions.iter().zip(clocks).map(|(mission, clock)| clock.rate(mission.objective.goal, moves).value);
    // One that the reference player never solves would fail `check`, unless a stronger bot happened to.
    let mut pool = Vec::from_iter(found.iter().zip(rates).filter(|&(_, rate)| rate > 0.0));
    let mut chosen = Vec::new();
    for wanted in curve {
        race::sort_by_merit(&mut pool, |(_, rate)| (-(rate - wanted).abs(), 0.0));
        chosen.extend(pool.pop().map(|(puzzle, _)| puzzle));
    }
    let made = campaign.with_missions(chosen.iter().map(|puzzle| puzzle.0.clone()).collect())?;
    // Only a `human` has a rating.
    let rater = judge.reference.skill().map_or(Player::human(Player::CASUAL_SKILL), |_| judge.reference.clone());
    let (players, amount) = ([judge.reference.clone(), rater], Amount::from(judge.games));
    let mut measured = judge.runner.staged(|| difficulty(&made, &players[..1], amount, judge.runner))?;
    judge.runner.staged(|| rate(&made, &players[1..], &mut measured, (judge.games / 5).max(1).into(), judge.runner))?;
    let puzzle = |(level, (mission, answer)): (&crate::study::Level, &(Mission, String))| {
        let (row, rating) = (level.rows.first()?, level.rating?);
        Some(Puzzle { mission: mission.clone(), answer: answer.clone(), rating, rate: row.rate, games: row.games() })
    };
    let puzzles = measured.levels.iter().zip(chosen).filter_map(puzzle);
    Ok(race::best(puzzles, usize::MAX, |puzzle| (puzzle.rating.value, -puzzle.rate.value)))
}

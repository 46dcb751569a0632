//! The page's part on missions.

use super::Page;
use super::board::{Board, Heat};
use super::chart::{Chart, Point};
use super::mark::Mark;
use crate::input::printable;
use crate::report::missions::{curve_view, judged, verdict};
use crate::report::{Table, row};
use crate::stats::Interval;
use crate::study::{Failure, Hardness, Level, MissionRow, USUAL_TARGET};
use crate::{Campaign, Mission};

/// A longer campaign gets cards for its worst missions only.
const MOST_CARDS: usize = 1000;
/// Beyond this many, the cards start closed and can be searched.
const MOST_OPEN: usize = 24;
/// Beyond this many, a point of the curve stands for several missions.
const MOST_POINTS: usize = 50;

pub struct Missions<'a> {
    pub reference: &'a str,
    pub curve: Chart,
    pub table: Table,
    pub missions_per_point: usize,
    pub cards: Vec<Card<'a>>,
    pub is_long: bool,
    pub shown: u64,
    pub left_out: u64,
    pub faults: Table,
}

pub struct Card<'a> {
    /// Its place in the campaign, from 1.
    pub number: usize,
    pub mission: &'a Mission,
    pub level: &'a Level,
    /// The reference player's attempts.
    pub row: &'a MissionRow,
    pub target: (f64, f64),
    pub verdict: String,
    pub goal: String,
    pub board: Board,
    pub heat: Option<Heat>,
    pub failure: Option<usize>,
    pub shortest: Option<usize>,
}

impl<'a> Missions<'a> {
    pub(super) fn of(page: &'a Page) -> Self {
        let (campaign, difficulty) = (page.report.campaign, &page.report.difficulty);
        let card = |(level, row): (&'a Level, &'a MissionRow)| {
            let (mission, rules) = (&campaign.missions[level.mission], &campaign.rules);
            Card {
                number: level.mission + 1,
                mission,
                level,
                row,
                target: target(campaign, level),
                verdict: verdict(level, row),
                goal: printable(&mission.goal_text(rules)),
                board: Board::new(rules, &mission.start, Some(mission.objective)),
                heat: row.losses.as_ref().and_then(|losses| Heat::new(rules, losses)),
                failure: page.clips.find(row.typical_failure.as_ref(), 0),
                shortest: page.clips.find(level.shortest().and_then(|shortest| shortest.1.as_ref()), 0),
            }
        };
        let mut levels: Vec<_> = judged(difficulty).collect();
        let (count, missions_per_point) = (levels.len(), levels.len().div_ceil(MOST_POINTS).max(1));
        let points: Vec<_> = levels.chunks(missions_per_point).map(|group| point(campaign, group)).collect();
        levels.sort_by_key(|(level, row)| {
            (level.shortest().is_some(), row.verdict != Hardness::TooHard, verdict(level, row) == Hardness::Fine.name())
        });
        levels.truncate(MOST_CARDS);
        levels.sort_by_key(|(level, _)| level.mission);
        let faults = page.report.flaws.iter().map(|flaw| {
            row![&campaign.missions[flaw.mission].id, flaw.check, flaw.is_fatal, &flaw.detail, &flaw.remedy]
        });
        Self {
            reference: &difficulty.bots[difficulty.reference],
            curve: Chart::rate_curve(&points, missions_per_point),
            table: curve_view(campaign, difficulty),
            missions_per_point,
            is_long: count > MOST_OPEN,
            shown: levels.len() as u64,
            left_out: (count - levels.len()) as u64,
            cards: levels.into_iter().map(card).collect(),
            faults: Table::new("faults", "mission,fault,cannot be cleared,detail,remedy", faults),
        }
    }
}

fn target(campaign: &Campaign, level: &Level) -> (f64, f64) {
    campaign.missions[level.mission].target.unwrap_or(USUAL_TARGET)
}

/// One mission's clear rate, or the median and the quartiles of several.
fn point(campaign: &Campaign, group: &[(&Level, &MissionRow)]) -> Point {
    let mean = |of: &dyn Fn(&(&Level, &MissionRow)) -> f64| group.iter().map(of).sum::<f64>() / group.len() as f64;
    let mut rates: Vec<_> = group.iter().map(|(_, row)| row.rate.value).collect();
    rates.sort_by(f64::total_cmp);
    let (estimate, mark) = match group {
        [(_, row)] => (row.rate, Mark::of(row.verdict.name())),
        _ => {
            let [low, value, high] = [1, 2, 3].map(|quarters| rates[rates.len() * quarters / 4]);
            (Interval { value, low, high }, Mark::Plain)
        }
    };
    Point {
        label: campaign.missions[group[0].0.mission].title.clone(),
        estimate: Some(estimate),
        band: Some((mean(&|(level, _)| target(campaign, level).0), mean(&|(level, _)| target(campaign, level).1))),
        mark,
    }
}

impl Card<'_> {
    /// The title, unless it only repeats the id.
    pub fn title(&self) -> Option<String> {
        (self.mission.title != self.mission.id).then(|| printable(&self.mission.title))
    }

    pub fn share(&self, failure: &Failure) -> f64 {
        failure.games as f64 / self.row.games() as f64
    }
}

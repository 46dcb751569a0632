//! The page's part on missions.

use super::Page;
use super::board::{Board, Heat};
use super::chart::{Chart, Point};
use super::mark::Mark;
use super::need::{Case, Need};
use crate::input::printable;
use crate::report::findings::Finding;
use crate::report::missions::{curve_view, rating, verdict};
use crate::report::{Report, Table, row, setups};
use crate::stats::Interval;
use crate::study::{Failure, Flaw, Level, MissionRow, USUAL_TARGET};
use crate::{Campaign, Mission};
use statrs::statistics::{Data, OrderStatistics};
use std::collections::{HashMap, HashSet};

/// A longer campaign gets cards for its worst missions only.
const MOST_CARDS: usize = 1000;
/// Beyond this many, the cards start closed and can be searched.
const MOST_OPEN: usize = 24;
/// Beyond this many, a point of the curve stands for several missions.
const MOST_POINTS: usize = 50;
/// A finding spells out no more than this many of its missions.
const MOST_NAMED: usize = 8;

pub struct Missions<'a> {
    pub reference: &'a str,
    pub curve: Chart,
    /// For each point of the curve, its mission in most need of a look, and that one's card.
    pub links: Vec<(String, Option<usize>)>,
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
    pub setup: String,
    /// How the draws of a random set-up differ.
    pub draws: Option<String>,
    pub board: Board,
    pub heat: Option<Heat>,
    pub failure: Option<usize>,
    pub shortest: Option<usize>,
    /// Replays its most telling game, if the viewer lacks that.
    pub command: Option<String>,
    pub flaws: Vec<&'a Flaw>,
    /// What is wrong with it besides its verdict.
    pub tags: String,
    /// The places in the list of the findings that are about it.
    pub findings: Vec<usize>,
}

/// The missions that get a card, each with its number: those that findings name, and those in most need.
pub fn with_cards<'a>(report: &'a Report, findings: &[Finding]) -> HashMap<&'a str, usize> {
    let named: HashSet<_> = findings.iter().flat_map(|finding| finding.missions.iter().take(MOST_NAMED)).collect();
    let mut cases = Case::all(report);
    cases.sort_by_key(|case| (!named.contains(&case.level.mission), case.need));
    let missions = cases.iter().take(MOST_CARDS).map(|case| case.level.mission);
    missions.map(|mission| (report.campaign.missions[mission].id.as_str(), mission + 1)).collect()
}

impl<'a> Missions<'a> {
    pub(super) fn of(page: &'a Page) -> Self {
        let (campaign, difficulty) = (page.report.campaign, &page.report.difficulty);
        let card = |case: &Case<'a>| {
            let Case { level, row, need } = *case;
            let (mission, rules) = (&campaign.missions[level.mission], &campaign.rules);
            let flaws: Vec<_> = page.report.flaws.iter().filter(|flaw| flaw.mission == level.mission).collect();
            let unbeaten = (need == Need::NeverCleared).then_some("never cleared");
            let unseen = case.telling_game().filter(|&game| page.clips.find(Some(game), 0).is_none());
            let is_about = |finding: &usize| page.findings[*finding].missions.contains(&level.mission);
            Card {
                number: level.mission + 1,
                mission,
                level,
                row,
                target: target(campaign, level),
                verdict: verdict(level, row),
                goal: printable(&mission.goal_text(rules)),
                setup: printable(&mission.setup_text(rules)),
                draws: level.setups.as_ref().map(|draws| printable(&setups::sentences(rules, draws))),
                board: Board::new(rules, &mission.start, Some(mission.objective)),
                heat: row.losses.as_ref().and_then(|losses| Heat::new(rules, losses)),
                failure: page.clips.find(row.typical_failure.as_ref(), 0),
                shortest: page.clips.find(case.shortest_clear(), 0),
                command: unseen.map(|game| page.report.invocation.replay(game)),
                tags: Vec::from_iter(unbeaten.into_iter().chain(flaws.iter().map(|flaw| flaw.check))).join(", "),
                flaws,
                findings: (0..page.findings.len()).filter(is_about).collect(),
            }
        };
        let cases = Case::all(page.report);
        let missions_per_point = cases.len().div_ceil(MOST_POINTS).max(1);
        let groups = || cases.chunks(missions_per_point);
        let points: Vec<_> = groups().map(|group| point(campaign, group, missions_per_point > 1)).collect();
        let id = |case: &Case| campaign.missions[case.level.mission].id.as_str();
        let number = |case: &Case| page.cards.get(id(case)).copied();
        let neediest = groups().filter_map(|group| group.iter().min_by_key(|case| (number(case).is_none(), case.need)));
        let cards: Vec<_> = cases.iter().filter(|case| number(case).is_some()).map(card).collect();
        let faults = page.report.flaws.iter().map(|flaw| {
            row![&campaign.missions[flaw.mission].id, flaw.check, flaw.is_fatal, &flaw.detail, &flaw.remedy]
        });
        Self {
            reference: &difficulty.bots[difficulty.reference],
            curve: Chart::rate_curve(&points, missions_per_point),
            table: curve_view(campaign, difficulty),
            missions_per_point,
            links: neediest.map(|case| (printable(id(case)), number(case))).collect(),
            is_long: cases.len() > MOST_OPEN,
            shown: cards.len() as u64,
            left_out: (cases.len() - cards.len()) as u64,
            cards,
            faults: Table::new("faults", "mission,fault,cannot be cleared,detail,remedy", faults),
        }
    }
}

fn target(campaign: &Campaign, level: &Level) -> (f64, f64) {
    campaign.missions[level.mission].target.unwrap_or(USUAL_TARGET)
}

/// One mission's clear rate, or the median and the quartiles of several.
fn point(campaign: &Campaign, group: &[Case], is_grouped: bool) -> Point {
    let targets = group.iter().map(|case| target(campaign, case.level));
    let (low, high) = targets.fold((0.0, 0.0), |sum, target| (sum.0 + target.0, sum.1 + target.1));
    let Case { level, row, .. } = group[0];
    let (estimate, mark) = if is_grouped {
        (quartiles(group.iter().map(|case| case.row.rate.value).collect()), Mark::Neutral)
    } else {
        (row.rate, Mark::of(row.verdict.name()))
    };
    Point {
        label: campaign.missions[level.mission].title.clone(),
        estimate: Some(estimate),
        band: Some((low / group.len() as f64, high / group.len() as f64)),
        mark,
    }
}

fn quartiles(rates: Vec<f64>) -> Interval {
    let mut rates = Data::new(rates);
    Interval { value: rates.median(), low: rates.lower_quartile(), high: rates.upper_quartile() }
}

impl Card<'_> {
    /// The title, unless it only repeats the id.
    pub fn title(&self) -> Option<String> {
        (self.mission.title != self.mission.id).then(|| printable(&self.mission.title))
    }

    pub fn rating(&self) -> Option<String> {
        self.level.rating.map(rating)
    }

    pub fn share(&self, failure: &Failure) -> f64 {
        failure.games as f64 / self.row.games() as f64
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_group_is_drawn_at_its_median_and_quartiles() {
        let percents = |rates: &[f64]| {
            let drawn = super::quartiles(rates.to_vec());
            [drawn.low, drawn.value, drawn.high].map(|rate| (rate * 10.0).round() / 10.0)
        };
        assert_eq!(percents(&[100.0, 0.0, 95.0, 0.0, 10.0, 100.0]), [0.0, 52.5, 100.0]);
        assert_eq!(percents(&[20.0, 60.0]), [20.0, 40.0, 60.0]);
        assert_eq!(percents(&[10.0, 10.0, 30.0, 80.0, 80.0]), [10.0, 30.0, 80.0]);
        assert_eq!(percents(&[70.0]), [70.0; 3]);
    }
}

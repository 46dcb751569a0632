//! Difficulty as tables and text.

use super::battle::repeats_note;
use super::findings::Finding;
use super::terminal::{paragraph, sections};
use super::{Cell, Table, cells, counted, row, setups, span};
use crate::stats::{Confidence, Interval};
use crate::study::{Difficulty, Hardness, Level, MissionRow, RATINGS, USUAL_TARGET, WeakOpponent};
use crate::{Campaign, Player};

pub const CAVEAT: &str = "A bot's clear rate ranks missions. It is not a human pass rate.";
const WIDEST_RATING_MARGIN: f64 = 500.0;

pub fn each_row(difficulty: &Difficulty) -> impl Iterator<Item = (&Level, &MissionRow)> {
    difficulty.levels.iter().flat_map(|level| level.rows.iter().map(move |row| (level, row)))
}

/// Each mission with the reference player's row.
pub fn judged(difficulty: &Difficulty) -> impl Iterator<Item = (&Level, &MissionRow)> {
    each_row(difficulty).filter(|(_, row)| row.bot == difficulty.reference)
}

pub fn rows(campaign: &Campaign, difficulty: &Difficulty) -> Table {
    let line = |(level, attempts): (&Level, &MissionRow)| {
        let MissionRow { cleared, drawn, lost, distinct_games, forfeits, shortest, .. } = attempts;
        let names = row![&campaign.missions[level.mission].id, &difficulty.bots[attempts.bot], &attempts.opponent];
        let target = campaign.missions[level.mission].target.unwrap_or(USUAL_TARGET);
        let rest = row![
            Cell::Number(attempts.mean_moves, 2),
            Hardness::of(attempts.rate, target).name(),
            *distinct_games,
            forfeits[0],
            forfeits[1],
            shortest.as_ref().map(|shortest| u64::from(shortest.0)),
            shortest.as_ref().and_then(|shortest| shortest.1.as_ref()),
            repeats_note(*distinct_games, attempts.games())
        ];
        [names, row![attempts.games(), *cleared, *drawn, *lost], cells(attempts.rate, Cell::Rate), rest].concat()
    };
    let columns = "mission,bot,opponent,games,cleared,drawn,lost,clear_rate,low,high,mean_moves,verdict,distinct_games,\
                   forfeits,opponent_forfeits,shortest_moves,shortest_game,note";
    Table::new("missions", columns, each_row(difficulty).map(line))
}

pub fn weakness(WeakOpponent { bot, score, .. }: &WeakOpponent) -> String {
    format!(
        "under these rules `{bot}` is weaker than `random`, against which it scores {}",
        span(*score, Cell::Rate, "")
    )
}

/// All that is wrong with a mission, or "ok".
pub fn verdict(level: &Level, row: &MissionRow) -> String {
    let is_ordinary = !level.is_spike && !level.is_luck;
    let verdicts = [
        (row.verdict != Hardness::Fine || is_ordinary, row.verdict.name()),
        (level.is_spike, "spike"),
        (level.is_luck, "luck"),
    ];
    verdicts.iter().filter(|verdict| verdict.0).map(|verdict| verdict.1).collect::<Vec<_>>().join(", ")
}

/// The difficulty curve: the missions in order, for the reference player.
pub fn curve(campaign: &Campaign, difficulty: &Difficulty) -> Table {
    let line = |(level, attempts): (&Level, &MissionRow)| {
        let (mission, shortest) = (&campaign.missions[level.mission], level.shortest());
        let names =
            row![&mission.id, &mission.title, mission.goal_text(&campaign.rules), &difficulty.bots[attempts.bot]];
        let rest = row![
            mission.target.map(|target| Cell::Rate(target.0)),
            mission.target.map(|target| Cell::Rate(target.1)),
            (attempts.cleared > 0).then(|| Cell::Number(1.0 / attempts.rate.value, 1)),
            level.weakest.map(|bot| &difficulty.bots[bot]),
            verdict(level, attempts),
            attempts.failures.first().map(|failure| &failure.cause),
            attempts.typical_failure.as_ref(),
            shortest.map(|shortest| u64::from(shortest.0)),
            shortest.and_then(|shortest| shortest.1.as_ref())
        ];
        [names, cells(attempts.rate, Cell::Rate), rest, cells(level.rating, Cell::elo)].concat()
    };
    let columns = "mission,name,goal,bot,clear_rate,low,high,target_low,target_high,expected_attempts,weakest_bot,verdict,\
                   main_failure,failure_game,shortest_moves,shortest_game,rating,rating_low,rating_high";
    Table::new("difficulty", columns, judged(difficulty).map(line))
}

/// Why attempts fail.
pub fn failures(campaign: &Campaign, difficulty: &Difficulty) -> Table {
    let lines = judged(difficulty).flat_map(|(level, attempts)| {
        attempts.failures.iter().map(move |failure| {
            let share = Interval::rate(failure.games, attempts.games(), Confidence::USUAL);
            let names = row![
                &campaign.missions[level.mission].id,
                &difficulty.bots[attempts.bot],
                &failure.cause,
                failure.games
            ];
            [names, cells(share, Cell::Rate)].concat()
        })
    });
    Table::new("failures", "mission,bot,cause,games,share,low,high", lines)
}

/// The curve as people see it.
pub fn curve_view(campaign: &Campaign, difficulty: &Difficulty) -> Table {
    let columns = "mission,#clear_rate,clears=clear_rate,low..high,target=target_low..target_high,\
                   tries=expected_attempts,verdict";
    let mut view = curve(campaign, difficulty).view(columns);
    if is_rated(difficulty) {
        // A line has no room for both.
        let at = view.columns.iter().position(|column| column == "tries").unwrap_or_default();
        "rating".clone_into(&mut view.columns[at]);
        for (row, (level, _)) in view.rows.iter_mut().zip(judged(difficulty)) {
            row[at] = level.rating.map(rating).into();
        }
    }
    view
}

fn is_rated(difficulty: &Difficulty) -> bool {
    difficulty.levels.iter().any(|level| level.rating.is_some())
}

/// A rating as people read it, in tens. One that is known only from one side, or hardly at all, says no more.
pub fn rating(rating: Interval) -> String {
    let [value, low, high] = [rating.value, rating.low, rating.high].map(|skill| (skill / 10.0).round() * 10.0);
    match (low <= RATINGS.0, high >= RATINGS.1) {
        (true, true) => "unknown".to_owned(),
        (true, false) if high <= RATINGS.0 => "0".to_owned(),
        (true, false) => format!("under {high}"),
        (false, true) => format!("over {low}"),
        _ if rating.margin() > WIDEST_RATING_MARGIN => format!("{low} to {high}"),
        _ => span(Interval { value, low, high }, Cell::elo, ""),
    }
}

/// What ratings mean, if there are any.
pub fn rating_note(difficulty: &Difficulty) -> String {
    let skill = Player::CASUAL_SKILL;
    let note = format!(" A rating is the skill that clears a mission half of the time. `casual` has {skill}.");
    if is_rated(difficulty) { note } else { String::new() }
}

/// Each bot's clear rate in a column of its own, the weakest that mostly clears it,
/// and how the reference player mostly fails.
pub fn by_bot(campaign: &Campaign, difficulty: &Difficulty) -> Table {
    let line = |level: &Level| {
        let rates = (0..difficulty.bots.len()).map(|bot| level.row(bot).map(|row| Cell::Rate(row.rate.value)).into());
        let failure =
            level.row(difficulty.reference).and_then(|row| row.failures.first()).map(|failure| &failure.cause);
        [
            row![&campaign.missions[level.mission].id],
            rates.collect(),
            row![level.weakest.map(|bot| &difficulty.bots[bot]), failure],
        ]
        .concat()
    };
    let last = format!("{} fails by", difficulty.bots[difficulty.reference]);
    let columns = [vec!["mission".to_owned()], difficulty.bots.clone(), vec!["weakest".to_owned(), last]].concat();
    Table {
        name: "clear rates",
        columns,
        rows: difficulty.levels.iter().filter(|level| !level.rows.is_empty()).map(line).collect(),
    }
}

pub fn tables(campaign: &Campaign, difficulty: &Difficulty) -> Vec<Table> {
    let usual = vec![rows(campaign, difficulty), curve(campaign, difficulty), failures(campaign, difficulty)];
    [usual, setups::tables(campaign, difficulty)].concat()
}

pub fn text(campaign: &Campaign, difficulty: &Difficulty, findings: &[Finding]) -> String {
    let shortest =
        curve(campaign, difficulty).view("mission,goal,moves=shortest_moves,shortest clearing game=shortest_game");
    sections([
        super::findings::text(findings),
        paragraph(
            "",
            &format!("The curve, for `{}`. {CAVEAT}{}", difficulty.bots[difficulty.reference], rating_note(difficulty)),
        ) + &curve_view(campaign, difficulty).text(),
        setups::text(campaign, difficulty),
        by_bot(campaign, difficulty).text(),
        shortest.text(),
    ])
}

/// The reference player's clear rates, within one screen.
pub fn summary(campaign: &Campaign, difficulty: &Difficulty) -> String {
    const MOST_SHOWN: usize = 20;
    let curve = match campaign.missions.len() {
        ..=MOST_SHOWN => curve_view(campaign, difficulty).text(),
        count => paragraph("", &format!("difficulty.csv lists all {}.", counted(count as u64, "mission"))),
    };
    paragraph(
        "",
        &format!("Missions, for `{}`. {CAVEAT}{}", difficulty.bots[difficulty.reference], rating_note(difficulty)),
    ) + &curve
        + &setups::text(campaign, difficulty)
}

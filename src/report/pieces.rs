//! Piece values, and the evidence behind them, as tables and text.

use super::findings::{self, Finding};
use super::terminal::{paragraph, sections};
use super::{Cell, Table, cells, counted, impact, learning, row, span};
use crate::study::{Diagnosis, Evidence, GameId, Hand, Health, PieceValue, Power, Worth};
use crate::{Campaign, Rules};

/// The terminal shows this many of the changes that a missing piece makes.
const MOST_WORTH_SHOWN: usize = 10;
/// A piece that needs more games than this lies at the edge of the band, and no run will settle it.
const MOST_GAMES_TO_SETTLE: u64 = 200_000;

fn values_of(rules: &Rules, hands: &[Hand]) -> Table {
    let line = |hand: &Hand, value: &PieceValue| {
        let piece = rules.piece(value.kind);
        // Small prices need more decimals.
        let decimals = (2.0 - piece.value().log10().floor()).clamp(2.0, 8.0) as usize;
        let measured = value.ratio.map(|ratio| ratio.times(piece.value()));
        [
            row![piece.name(), &hand.bot, Cell::exact(piece.value())],
            cells(measured, |number| Cell::Number(number, decimals)),
            row![value.ratio.map(|ratio| Cell::Number(ratio.value, 3)), value.verdict.name()],
            cells(value.ratio, |ratio| Cell::Number(ratio, 3)).split_off(1),
            cells(value.elo, Cell::elo),
            row![hand.games, value.games_needed, hand.practice],
            row![hand.odds.as_ref().map_or(&hand.bot, |odds| &odds.0), hand.forfeits, value.cause],
        ]
        .concat()
    };
    let columns = "piece,bot,listed,measured,low,high,ratio,verdict,ratio_low,ratio_high,elo,elo_low,elo_high,games,games_needed,\
                   practice_games,opponent,forfeits,cause";
    Table::new("pieces", columns, hands.iter().flat_map(|hand| hand.pieces.iter().map(|value| line(hand, value))))
}

fn last(power: &Power) -> &[Hand] {
    &power.hands[power.hands.len().saturating_sub(1)..]
}

/// The strongest bot's values as people see them.
pub fn headline_view(rules: &Rules, power: &Power) -> Table {
    let mut hands = last(power).to_vec();
    for value in hands.iter_mut().flat_map(|hand| &mut hand.pieces) {
        value.ratio = value.usable_ratio();
        value.elo = value.elo.filter(|elo| value.ratio.is_some() || !elo.contains(0.0));
        value.games_needed = value.games_needed.filter(|&games| games <= MOST_GAMES_TO_SETTLE && value.ratio.is_some());
    }
    values_of(rules, &hands).view("piece,listed,measured,low..high,ratio,elo,verdict,games to settle=games_needed")
}

/// Each piece's measured value, with a column for each bot.
pub fn skill_curve(rules: &Rules, power: &Power) -> Table {
    let line = |(index, kind)| {
        let piece = rules.piece(kind);
        let measured = |hand: &Hand| {
            hand.pieces
                .get(index)
                .and_then(PieceValue::usable_ratio)
                .map(|ratio| Cell::hundredths(ratio.value * piece.value()))
                .into()
        };
        [row![piece.name(), Cell::exact(piece.value())], power.hands.iter().map(measured).collect()].concat()
    };
    let columns = ["piece", "listed"].into_iter().chain(power.hands.iter().map(|hand| hand.bot.as_str()));
    Table {
        name: "skill curve",
        columns: columns.map(str::to_owned).collect(),
        rows: rules.commoners().enumerate().map(line).collect(),
    }
}

fn evidence_of(rules: &Rules, hands: &[Hand]) -> Table {
    let line = |hand: &Hand, life: &Evidence| {
        let ids = |games: &[GameId]| games.iter().map(GameId::to_string).collect::<Vec<_>>().join(" ");
        let biggest = life.biggest_move.as_ref();
        [
            row![rules.piece(life.kind).name(), &hand.bot, life.lives],
            cells(life.captures, Cell::hundredths),
            cells(life.value_taken, Cell::hundredths),
            cells(life.plies, |plies| Cell::Number(plies, 1)),
            cells(life.lost, Cell::Rate),
            cells(life.lost_cheaply, Cell::Rate),
            row![biggest.map(|biggest| Cell::exact(biggest.value)), biggest.map(|biggest| u64::from(biggest.victims))],
            row![biggest.and_then(|biggest| biggest.game.as_ref()), biggest.map(|biggest| u64::from(biggest.ply))],
            row![ids(&life.best_games), ids(&life.worst_games)],
        ]
        .concat()
    };
    let measures = ["captures", "value_taken", "plies_lived", "lost", "lost_cheaply"]
        .map(|name| format!("{name},{name}_low,{name}_high"));
    let columns = format!(
        "piece,bot,lives,{},biggest_value,biggest_victims,biggest_game,biggest_ply,best_games,worst_games",
        measures.join(",")
    );
    Table::new("evidence", &columns, hands.iter().flat_map(|hand| hand.evidence.iter().map(|life| line(hand, life))))
}

/// The lives of the strongest bot's pieces as people see them.
pub fn evidence_view(rules: &Rules, power: &Power) -> Table {
    let columns = "piece,captures,value_taken,plies_lived,lost,lost_cheaply,biggest move=biggest_value,\
                   its victims=biggest_victims";
    evidence_of(rules, last(power)).view(columns)
}

fn health_of(hands: &[Hand]) -> Table {
    let lines = |hand: &Hand, health: &Health| {
        let mut measures = vec![
            ("score of the first mover".to_owned(), cells(health.first_move, Cell::Rate)),
            ("draws".to_owned(), cells(health.draws, Cell::Rate)),
            ("plies in a game".to_owned(), cells(health.plies, |plies| Cell::Number(plies, 1))),
            ("legal moves in a position".to_owned(), cells(health.branching, |moves| Cell::Number(moves, 1))),
            ("lead changes in a game".to_owned(), cells(health.lead_changes, Cell::hundredths)),
            ("share of a won game before it is settled".to_owned(), cells(health.settled, Cell::Rate)),
        ];
        measures.extend(
            health.skill.iter().map(|(weaker, score)| (format!("score against {weaker}"), cells(*score, Cell::Rate))),
        );
        measures.extend(
            health
                .endings
                .iter()
                .map(|(ending, share)| (format!("ends by {}", ending.name()), cells(*share, Cell::Rate))),
        );
        measures
            .into_iter()
            .map(|(measure, figures)| [row![&hand.bot, measure], figures, row![health.games]].concat())
            .collect::<Vec<_>>()
    };
    let rows = hands.iter().flat_map(|hand| hand.health.iter().flat_map(|health| lines(hand, health)));
    Table::new("health", "bot,measure,value,low,high,games", rows)
}

/// The health of the strongest bot's games as people see it.
pub fn health_view(power: &Power) -> Table {
    health_of(last(power)).view("measure,value,low..high")
}

pub fn worth<'a>(campaign: &Campaign, rows: impl IntoIterator<Item = &'a Worth>) -> Table {
    let line = |worth: &Worth| {
        let mission = &campaign.missions[worth.mission];
        let owner = if worth.side == mission.objective.player { "player" } else { "opponent" };
        let names = row![&mission.id, campaign.rules.piece(worth.kind).name(), owner, &worth.bot, worth.games];
        [names, row![Cell::Rate(worth.with.value), Cell::Rate(worth.without.value)], cells(worth.change(), Cell::Rate)]
            .concat()
    };
    Table::new("worth", "mission,piece,owner,bot,games,clear_rate,without,change,low,high", rows.into_iter().map(line))
}

/// The largest changes that a missing piece makes, as people see them.
pub fn worth_view(campaign: &Campaign, rows: &[Worth]) -> Table {
    let mut largest: Vec<_> = rows.iter().filter(|row| !row.change().contains(0.0)).collect();
    largest.sort_by(|a, b| b.change().value.abs().total_cmp(&a.change().value.abs()));
    worth(campaign, largest.into_iter().take(MOST_WORTH_SHOWN))
        .view("mission,without one=piece,of the=owner,clears=clear_rate,then clears=without,change,low..high")
}

pub fn tables(campaign: &Campaign, power: &Power, rows: &[Worth]) -> Vec<Table> {
    vec![
        values_of(&campaign.rules, &power.hands),
        evidence_of(&campaign.rules, &power.hands),
        health_of(&power.hands),
        worth(campaign, rows),
    ]
}

/// Under which conditions the headline values were measured.
pub fn conditions(power: &Power) -> Option<String> {
    let hand = power.headline()?;
    let odds = hand.odds.as_ref().map(|(opponent, odds)| {
        let (pieces, sign) = (counted(odds.unsigned_abs().into(), "piece"), if *odds < 0 { "fewer" } else { "more" });
        format!(
            " against `{opponent}`, where it had up to {pieces} {sign} and scored {}",
            span(hand.score, Cell::Rate, "")
        )
    });
    let practice =
        hand.practice.map(|games| format!(" It plays by values that it learned in {}.", counted(games, "other game")));
    let practice = hand.learning.as_ref().map(|learning| format!(" {}", learning::outcome(learning))).or(practice);
    let is_unsure = hand.pieces.iter().any(|value| value.ratio.is_some() && value.usable_ratio().is_none());
    let blanks = if is_unsure { " A value that is too unsure to act on is left out." } else { "" };
    let is_pair = hand.pieces.iter().filter(|value| value.ratio.is_some()).count() == 2;
    let scale = if is_pair { " The weaker piece sets the scale, so only the other is judged." } else { "" };
    Some(format!(
        "Values for `{}`, from {}{}.{}{scale}{blanks}",
        hand.bot,
        counted(hand.games, "game"),
        odds.unwrap_or_default(),
        practice.unwrap_or_default()
    ))
}

pub fn text(campaign: &Campaign, power: &Power, diagnosis: &Diagnosis, findings: &[Finding]) -> String {
    let rows = &diagnosis.worth;
    let (rules, bot) = (&campaign.rules, power.headline().map_or("", |hand| &hand.bot));
    let titled = |title: &str, table: Table| {
        if table.rows.is_empty() { String::new() } else { paragraph("", title) + &table.text() }
    };
    sections([
        findings::text(findings),
        titled(&impact::conditions(&diagnosis.impact), impact::view(campaign, diagnosis, power)),
        titled(&conditions(power).unwrap_or_default(), headline_view(rules, power)),
        if power.hands.len() > 1 {
            titled("The skill curve: values in each bot's hands.", skill_curve(rules, power))
        } else {
            String::new()
        },
        titled(
            &format!("A piece's life with `{bot}`. It is lost cheaply if it has taken less than its listed value."),
            evidence_view(rules, power),
        ),
        titled(&format!("The health of the game, as `{bot}` plays it."), health_view(power)),
        titled(
            &format!("The pieces that matter most to `{}` in the missions.", rows.first().map_or("", |row| &row.bot)),
            worth_view(campaign, rows),
        ),
    ])
}

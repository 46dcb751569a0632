//! Proofs as a table and as text.

use super::terminal::{command_line, paragraph, sections};
use super::{Invocation, Table, counted, grouped, listed, row};
use crate::game::Goal;
use crate::study::{Proof, Solution};
use crate::{Campaign, Mission, Move, Rules};

fn line_text(rules: &Rules, mission: &Mission, line: &[Move]) -> String {
    let texts = line.iter().scan(mission.start, |position, &mv| {
        Some(mv.text(rules, &std::mem::replace(position, position.after(rules, mv))))
    });
    texts.collect::<Vec<_>>().join(" ")
}

/// Whether `survive` asks for more moves than were proved.
fn is_cut_short(mission: &Mission, moves: u16) -> bool {
    mission.objective.goal == Goal::Survive && mission.objective.move_limit > Some(moves)
}

/// Whether the player is not the side to move, though the file does not say so.
fn may_surprise(mission: &Mission) -> bool {
    mission.is_player_assumed && mission.start.turn() != mission.objective.player
}

/// Who the player is, where a reader may have meant the other side.
pub fn player_remark(campaign: &Campaign) -> Option<String> {
    let ids: Vec<_> = campaign.missions.iter().filter(|mission| may_surprise(mission)).map(|one| &one.id).collect();
    (!ids.is_empty()).then(|| {
        format!(
            "In {}, Black moves first, but the player is White. To solve for Black, set `player` in the mission or in \
             campaign.toml, or put FENs in an .epd file, where the side to move is the player.",
            listed(ids)
        )
    })
}

fn detail(mission: &Mission, proof: &Proof) -> String {
    let within = |moves: u16| counted(moves.into(), "move");
    let survives = mission.objective.goal == Goal::Survive;
    match (proof, mission.objective.move_limit) {
        (&Proof::Win { moves, .. }, Some(limit)) if is_cut_short(mission, moves) => {
            format!("survives the first {moves} of {}", within(limit))
        }
        (&Proof::Win { moves, .. }, _) => {
            format!("{} {}", if survives { "survives all" } else { "forced in" }, within(moves))
        }
        (&Proof::NoWin { moves, .. }, _) if survives => format!("lost by force within {}", within(moves)),
        (&Proof::NoWin { moves, .. }, limit) if limit == Some(moves) => {
            format!("none within its limit of {}", within(moves))
        }
        (&Proof::NoWin { moves, .. }, _) => format!("none within {}", within(moves)),
        (Proof::Unknown { settled: 0 }, _) => "out of nodes".to_owned(),
        (&Proof::Unknown { settled }, _) => {
            format!("out of nodes; {} {}", if survives { "safe for" } else { "none within" }, within(settled))
        }
    }
}

pub fn table(campaign: &Campaign, solutions: &[Solution]) -> Table {
    let line = |(mission, Solution { proof, nodes }): (&Mission, &Solution)| {
        let (verdict, moves, line) = match proof {
            Proof::Win { moves, .. } if is_cut_short(mission, *moves) => ("unknown", None, &[][..]),
            Proof::Win { moves, line } => ("win", Some(u64::from(*moves)), &line[..]),
            Proof::NoWin { line, .. } => ("no-win", None, &line[..]),
            Proof::Unknown { .. } => ("unknown", None, &[][..]),
        };
        let player = if may_surprise(mission) { "; the player is White, and Black moves first" } else { "" };
        let draw = mission.is_random().then(|| format!("; for one draw only: {}", mission.start.text(&campaign.rules)));
        let detail = detail(mission, proof) + player + &draw.unwrap_or_default();
        row![&mission.id, verdict, moves, line_text(&campaign.rules, mission, line), detail, *nodes]
    };
    Table::new("solve", "mission,verdict,moves,line,detail,nodes", campaign.missions.iter().zip(solutions).map(line))
}

pub fn text(campaign: &Campaign, solutions: &[Solution], budget: u64, invocation: &Invocation) -> String {
    let (mut wins, mut partly, mut open) = (0, 0, 0);
    for (mission, solution) in campaign.missions.iter().zip(solutions) {
        match solution.proof {
            Proof::Win { moves, .. } if is_cut_short(mission, moves) => partly += 1,
            Proof::Win { .. } => wins += 1,
            Proof::NoWin { .. } => {}
            Proof::Unknown { .. } => open += 1,
        }
    }
    let mut finding =
        format!("A forced win is proved in {} of {}.", grouped(wins), counted(solutions.len() as u64, "mission"));
    if partly > 0 {
        finding += &format!(" In {} more, the player survives as far as --moves looks.", grouped(partly));
    }
    let random = Vec::from_iter(campaign.missions.iter().filter(|mission| mission.is_random()).map(|one| &one.id));
    if !random.is_empty() {
        finding += &format!(
            " The set-up is random in {}, so the verdict there holds only for the one draw that is named.",
            listed(random)
        );
    }
    if open > 0 {
        finding += &format!(
            " The budget of {} ran out in {}. Raise --nodes, or look for the shortest game that clears a \
             mission against its real opponent:",
            counted(budget, "node"),
            counted(open, "mission")
        );
    }
    let remark = player_remark(campaign).map(|remark| paragraph("", &remark)).unwrap_or_default();
    let advice = if open > 0 { command_line(&invocation.missions()) } else { String::new() };
    sections([
        paragraph("", &finding) + &advice + &remark,
        table(campaign, solutions).view("mission,verdict,detail,line").text(),
    ])
}

//! Proofs as a table and as text.

use super::terminal::{paragraph, sections};
use super::{Table, counted, grouped, row};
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
        row![&mission.id, verdict, moves, line_text(&campaign.rules, mission, line), detail(mission, proof), *nodes]
    };
    Table::new("solve", "mission,verdict,moves,line,detail,nodes", campaign.missions.iter().zip(solutions).map(line))
}

pub fn text(campaign: &Campaign, solutions: &[Solution], budget: u64) -> String {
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
    if open > 0 {
        finding += &format!(
            " The budget of {} ran out in {}. Raise --nodes, or run `evenmatch missions` for the shortest game \
             that clears a mission against its real opponent.",
            counted(budget, "node"),
            counted(open, "mission")
        );
    }
    sections([paragraph("", &finding), table(campaign, solutions).view("mission,verdict,detail,line").text()])
}

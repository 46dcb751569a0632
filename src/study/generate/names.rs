//! Working titles, and file names that keep the missions in order.

use super::Made;
use crate::game::Goal;
use crate::{Mission, Rules};

const LONGEST_STEM: usize = 40;

pub(super) fn title(rules: &Rules, made: &Made, place: usize) -> String {
    let name = |kind| rules.piece(kind).name();
    match (made.mission.objective.goal, &made.newcomers[..]) {
        _ if place == 0 => "First steps".to_owned(),
        (_, &[(side, kind)]) if side == made.mission.objective.player => format!("Your {}", name(kind)),
        (_, &[(_, kind)]) => format!("Their {}", name(kind)),
        (Goal::Capture(kind), _) => format!("Hunt the {}", name(kind)),
        (Goal::Reach(_, Some(kind)), _) => format!("Escort the {}", name(kind)),
        (Goal::Reach(..), _) => "Break through".to_owned(),
        (goal, _) => {
            let foes = made.mission.start.pieces().filter(|piece| piece.1 != made.mission.objective.player);
            let dearest = foes.map(|piece| rules.piece(piece.2)).max_by_key(|piece| (!piece.is_royal(), piece.price()));
            let verb = if goal == Goal::Survive { "Outlast" } else { "Face" };
            format!("{verb} the {}", dearest.map_or("enemy", |piece| piece.name()))
        }
    }
}

/// The id is the mission's number and some words, in characters that any file name may hold.
pub(super) fn christen(mission: &mut Mission, (place, count): (usize, usize), title: &str, words: &str) {
    let words = words.to_lowercase();
    let words = Vec::from_iter(words.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()));
    let stem = String::from_iter(words.join("-").chars().take(LONGEST_STEM));
    mission.id = format!("{:01$}-{stem}", place + 1, count.to_string().len().max(2));
    title.clone_into(&mut mission.title);
}

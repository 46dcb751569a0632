//! What is wrong with missions, seen without playing. Every finding is certain.

mod goal;

use crate::game::Verdict;
use crate::route::{Travel, victims_in_reach};
use crate::{Campaign, Error, Game, Mission, Player, Rules};
use rayon::prelude::*;
use std::collections::HashMap;

/// One thing that is wrong with a mission.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// An index into the campaign's missions.
    pub mission: usize,
    /// `stuck piece`, `goal out of reach`, `royal exposed` or `duplicate`.
    pub check: &'static str,
    /// The mission provably cannot be cleared.
    pub is_fatal: bool,
    pub detail: String,
    pub remedy: String,
}

impl Flaw {
    fn new(check: &'static str, detail: String, remedy: &str) -> Self {
        Self { mission: 0, check, is_fatal: false, detail, remedy: remedy.to_owned() }
    }
}

/// The flaws of every mission, in the order of the missions.
///
/// ```
/// assert_eq!(evenmatch::study::faults(&evenmatch::Campaign::built_in()?)?, []);
/// # Ok::<(), evenmatch::Error>(())
/// ```
pub fn faults(campaign: &Campaign) -> Result<Vec<Flaw>, Error> {
    let (rules, missions) = (&campaign.rules, &campaign.missions);
    let inspect = |mission: &Mission| Ok((mission.substance(rules), of_mission(rules, mission)?));
    let inspected: Vec<(String, Vec<Flaw>)> = missions.par_iter().map(inspect).collect::<Result<_, Error>>()?;
    let (mut firsts, mut flaws) = (HashMap::new(), Vec::new());
    for (mission, (substance, own)) in inspected.into_iter().enumerate() {
        let first = *firsts.entry(substance).or_insert(mission);
        let duplicate = (first != mission).then(|| {
            let detail = format!("it has the same layout, goal and opponent as {}", missions[first].id);
            Flaw::new("duplicate", detail, "remove or change one of the two")
        });
        flaws.extend(own.into_iter().chain(duplicate).map(|flaw| Flaw { mission, ..flaw }));
    }
    Ok(flaws)
}

pub(super) fn of_mission(rules: &Rules, mission: &Mission) -> Result<Vec<Flaw>, Error> {
    let flaws = [stuck_pieces(rules, mission), goal::out_of_reach(rules, mission), exposed_royal(rules, mission)?];
    Ok(flaws.into_iter().flatten().collect())
}

/// Other pieces may move or be taken, so only walls and the edge hold a piece for ever.
fn stuck_pieces(rules: &Rules, mission: &Mission) -> Option<Flaw> {
    let (start, walls) = (&mission.start, mission.start.walls());
    let stuck: Vec<_> = start
        .pieces()
        .filter(|&(from, side, kind)| {
            let piece = rules.piece(kind);
            let may_castle = start.has_castling_rights() && (piece.castles || piece.is_royal());
            // A piece that the rules give no move at all is scenery, and is meant to stand still.
            let is_scenery =
                [&piece.moves, &piece.jumps, &piece.sweeps, &piece.shoots].iter().all(|key| key.is_empty());
            let acts =
                Travel::Any.steps(rules, side, kind, from, walls) | victims_in_reach(rules, side, kind, from, walls);
            acts.is_empty() && !may_castle && !is_scenery
        })
        .map(|(square, side, kind)| format!("the {side} {} on {square}", rules.piece(kind).name()))
        .collect();
    let detail = format!("{} can never move", stuck.join(" and "));
    (!stuck.is_empty()).then(|| Flaw::new("stuck piece", detail, "put it on another square, or take away a wall"))
}

fn exposed_royal(rules: &Rules, mission: &Mission) -> Result<Option<Flaw>, Error> {
    let (start, objective) = (&mission.start, mission.objective);
    let game = Game::new(rules, *start, Some(objective))?;
    let royals = start.royals(!start.turn());
    let worst = game.moves().iter().max_by_key(|mv| (mv.victims() & royals).len());
    let Some((mv, royal)) = worst.and_then(|mv| Some((mv, (mv.victims() & royals).first()?))) else { return Ok(None) };
    let name = rules.piece(start.kind_on(royal)).name();
    let detail = format!("the first move can take the {} {name} on {royal}: {}", !start.turn(), game.move_text(mv));
    let outcome = game.referee.sudden_end(start.kind_on(mv.from()), mv, &start.after(rules, mv));
    let is_fatal = start.turn() != objective.player
        && outcome.is_some_and(|outcome| objective.verdict(outcome) == Verdict::Lost)
        && never_misses_a_win(&Player::parse(&mission.opponent, rules)?);
    let remedy = "move or shield the royal, or let the other side move first";
    Ok(Some(Flaw { is_fatal, ..Flaw::new("royal exposed", detail, remedy) }))
}

fn never_misses_a_win(player: &Player) -> bool {
    player.is_careful() || player.name() == "good"
}

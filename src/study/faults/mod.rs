//! What is wrong with missions, seen without playing. Every finding is certain.

mod deadlock;
mod goal;
mod placement;
mod royal;

use crate::{Campaign, Error, Mission, Rules};
use rayon::prelude::*;
use std::collections::HashMap;

/// One thing that is wrong with a mission.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// An index into the campaign's missions.
    pub mission: usize,
    /// `stuck piece`, `unpromoted piece`, `no initial move`, `goal out of reach`, `nobody can win`,
    /// `royal exposed`, `royal attacked` or `duplicate`.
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
    let inspect = |mission: &Mission| Ok((mission.identity(rules), of_mission(rules, mission)?));
    let inspected: Vec<(String, Vec<Flaw>)> = missions.par_iter().map(inspect).collect::<Result<_, Error>>()?;
    let (mut firsts, mut flaws) = (HashMap::new(), Vec::new());
    for (mission, (identity, own)) in inspected.into_iter().enumerate() {
        let first = *firsts.entry(identity).or_insert(mission);
        let duplicate = (first != mission).then(|| {
            let detail = format!("it has the same layout, goal and opponent as {}", missions[first].id);
            Flaw::new("duplicate", detail, "remove or change one of the two")
        });
        flaws.extend(own.into_iter().chain(duplicate).map(|flaw| Flaw { mission, ..flaw }));
    }
    Ok(flaws)
}

pub(super) fn of_mission(rules: &Rules, mission: &Mission) -> Result<Vec<Flaw>, Error> {
    let start = mission.layout();
    let placements =
        [placement::stuck, placement::unpromoted, placement::without_initial_move].map(|find| find(rules, start));
    // What holds of one draw need not hold of the next.
    if mission.is_random() {
        return Ok(placements.into_iter().flatten().collect());
    }
    // Of two flaws that tell much the same, the graver is named.
    let out_of_reach = goal::out_of_reach(rules, mission);
    let deadlock = if out_of_reach.is_some() { None } else { deadlock::nobody_can_win(rules, mission)? };
    let exposed = royal::exposed(rules, mission)?;
    let attacked = if exposed.is_some() { None } else { royal::attacked(rules, mission)? };
    Ok(placements.into_iter().chain([out_of_reach, deadlock, exposed, attacked]).flatten().collect())
}

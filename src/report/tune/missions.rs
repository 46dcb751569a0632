//! Proposed changes to missions.

use crate::Rules;
use crate::report::findings::{self, Finding, Severity};
use crate::report::terminal::{paragraph, sections};
use crate::report::{Cell, Table, cells, counted, grouped, listed, percent, row, span};
use crate::study::{Proposal, Tuning};

pub(super) fn change(rules: &Rules, proposal: &Proposal) -> String {
    proposal.edits.iter().map(|edit| edit.text(rules)).collect::<Vec<_>>().join("; ")
}

/// The original and the proposals, each with its name in the column `status`.
pub(super) fn statuses(tuning: &Tuning) -> impl Iterator<Item = (&'static str, &Proposal)> {
    std::iter::once(&tuning.original).chain(&tuning.proposals).enumerate().map(|(index, proposal)| {
        let status = match (index, proposal.is_confirmed) {
            (0, _) if tuning.is_needed() => "before",
            (0, _) => "kept",
            (1, true) => "written",
            (_, true) => "confirmed",
            (1, false) => "nearest",
            (_, false) => "unconfirmed",
        };
        (status, proposal)
    })
}

/// Each mission as it is, and then its proposals.
pub fn table(rules: &Rules, bot: &str, tunings: &[Tuning]) -> Table {
    let lines = tunings.iter().flat_map(|tuning| {
        let line = move |(status, proposal): (&str, &Proposal)| {
            let (mission, (low, high)) = (&proposal.mission, tuning.target);
            let limit = mission.objective.move_limit.map(u64::from);
            let names = row![&mission.id, bot, status, change(rules, proposal), proposal.games];
            let rest = row![Cell::Rate(low), Cell::Rate(high), mission.layout().text(rules), limit];
            [names, cells(proposal.rate, Cell::Rate), rest].concat()
        };
        statuses(tuning).map(line)
    });
    Table::new(
        "tune",
        "mission,bot,status,change,games,clear_rate,low,high,target_low,target_high,layout,move_limit",
        lines,
    )
}

pub fn text(rules: &Rules, bot: &str, tunings: &[Tuning]) -> String {
    let finding = |tuning: &Tuning| {
        let Tuning { original, target: (low, high), candidates, .. } = tuning;
        let (id, before) = (&original.mission.id, percent(original.rate.value));
        let aim =
            format!("{id} is cleared {before} of the time, and its target is {} to {}.", percent(*low), percent(*high));
        let outcome =
            |proposal: &Proposal| format!("{} for {}", change(rules, proposal), span(proposal.rate, Cell::Rate, ""));
        let is_locked = !original.mission.lock.is_empty();
        match (tuning.chosen(), tuning.proposals.first()) {
            (Some(chosen), _) => Finding::new(Severity::Note, format!("{aim} Changed: {}.", outcome(chosen))),
            (None, None) if is_locked => {
                Finding::new(Severity::Problem, format!("{aim} Its `lock` allows no edit that could help."))
            }
            (None, None) => Finding::new(Severity::Problem, format!("{aim} No change keeps its goal and character.")),
            (None, Some(nearest)) => {
                let tried = counted(*candidates as u64, "candidate");
                let text = format!(
                    "{aim} None of {tried} surely meets it, so it is left as it was. The nearest: {}.",
                    outcome(nearest)
                );
                let unlock = if is_locked { " shorten its `lock`," } else { "" };
                Finding::new(Severity::Problem, text)
                    .advise(format!("Allow more `--edits`,{unlock} or widen the target."))
            }
        }
    };
    let needed: Vec<_> = tunings.iter().filter(|tuning| tuning.is_needed()).cloned().collect();
    let summary = format!(
        "For `{bot}`, {} of {} met the target already, and {} changed.",
        grouped((tunings.len() - needed.len()) as u64),
        counted(tunings.len() as u64, "mission"),
        match needed.iter().filter_map(Tuning::chosen).count() {
            1 => "1 was".to_owned(),
            count => format!("{} were", grouped(count as u64)),
        }
    );
    let random = Vec::from_iter(tunings.iter().map(|it| &it.original.mission).filter(|mission| mission.is_random()));
    let draws = format!(
        " The set-up is random in {}, so each rate there is over all draws. An edit may change how much is drawn, \
         and never one draw.",
        listed(random.iter().map(|mission| &mission.id))
    );
    let summary = if random.is_empty() { summary } else { summary + &draws };
    let best = needed.iter().filter(|tuning| !tuning.proposals.is_empty()).map(|tuning| {
        let mut view =
            table(rules, bot, std::slice::from_ref(tuning)).view("status,clears=clear_rate,low..high,change");
        view.columns[0].clone_from(&tuning.original.mission.id);
        view.text()
    });
    let findings = findings::text(&needed.iter().map(finding).collect::<Vec<_>>());
    sections([paragraph("", &summary) + &findings].into_iter().chain(best))
}

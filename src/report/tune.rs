//! Proposed changes as tables and text.

use super::findings::{self, Finding, Severity};
use super::terminal::{paragraph, sections};
use super::{Cell, Table, cells, counted, grouped, percent, row, span};
use crate::stats::Interval;
use crate::study::{Fairness, Mend, Mending, Proposal, Tuning};
use crate::{Campaign, Rules};

fn change(rules: &Rules, proposal: &Proposal) -> String {
    proposal.edits.iter().map(|edit| edit.text(rules)).collect::<Vec<_>>().join("; ")
}

/// Each mission as it is, and then its proposals.
pub fn missions(rules: &Rules, bot: &str, tunings: &[Tuning]) -> Table {
    let lines = tunings.iter().flat_map(|tuning| {
        let line = move |(index, proposal): (usize, &Proposal)| {
            let status = match (index, proposal.is_confirmed) {
                (0, _) if tuning.is_needed() => "before",
                (0, _) => "kept",
                (1, true) => "written",
                (_, true) => "confirmed",
                (1, false) => "nearest",
                (_, false) => "unconfirmed",
            };
            let (mission, (low, high)) = (&proposal.mission, tuning.target);
            let limit = mission.objective.move_limit.map(u64::from);
            let names = row![&mission.id, bot, status, change(rules, proposal), proposal.games];
            let rest = row![Cell::Rate(low), Cell::Rate(high), mission.start.text(rules), limit];
            [names, cells(proposal.rate, Cell::Rate), rest].concat()
        };
        std::iter::once(&tuning.original).chain(&tuning.proposals).enumerate().map(line)
    });
    Table::new(
        "tune",
        "mission,bot,status,change,games,clear_rate,low,high,target_low,target_high,layout,move_limit",
        lines,
    )
}

pub fn missions_text(rules: &Rules, bot: &str, tunings: &[Tuning]) -> String {
    let finding = |tuning: &Tuning| {
        let Tuning { original, target: (low, high), candidates, .. } = tuning;
        let (id, before) = (&original.mission.id, percent(original.rate.value));
        let aim =
            format!("{id} is cleared {before} of the time, and its target is {} to {}.", percent(*low), percent(*high));
        let outcome =
            |proposal: &Proposal| format!("{} for {}", change(rules, proposal), span(proposal.rate, Cell::Rate, ""));
        match (tuning.chosen(), tuning.proposals.first()) {
            (Some(chosen), _) => Finding::new(Severity::Note, format!("{aim} Changed: {}.", outcome(chosen))),
            (None, None) => Finding::new(Severity::Problem, format!("{aim} No change keeps its goal and character.")),
            (None, Some(nearest)) => {
                let tried = counted(*candidates as u64, "candidate");
                let text = format!(
                    "{aim} None of {tried} surely meets it, so it is left as it was. The nearest: {}.",
                    outcome(nearest)
                );
                Finding::new(Severity::Problem, text).advise("Allow more `--edits`, or widen the target.")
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
    let best = needed.iter().filter(|tuning| !tuning.proposals.is_empty()).map(|tuning| {
        let mut view =
            missions(rules, bot, std::slice::from_ref(tuning)).view("status,clears=clear_rate,low..high,change");
        view.columns[0].clone_from(&tuning.original.mission.id);
        view.text()
    });
    let findings = findings::text(&needed.iter().map(finding).collect::<Vec<_>>());
    sections([paragraph("", &summary) + &findings].into_iter().chain(best))
}

fn ratio(value: f64) -> Cell {
    Cell::Number(value, 2)
}

fn proposals(mending: &Mending) -> impl Iterator<Item = &Mend> {
    mending.price.iter().chain(&mending.rewrites)
}

/// The keys of the piece that change, as a rule file would have them.
fn keys(mend: &Mend) -> String {
    mend.patch.to_string().lines().filter(|line| !line.is_empty()).skip(1).collect::<Vec<_>>().join(", ")
}

/// The piece as it is, at its fair price, and with other moves.
pub fn piece(rules: &Rules, bot: &str, mending: &Mending) -> Table {
    let line = |(index, mend): (usize, &Mend)| {
        let status = match index {
            0 => "before",
            _ if mending.chosen().is_some_and(|chosen| std::ptr::eq(chosen, mend)) => "written",
            _ => "other",
        };
        let names = row![rules.piece(mend.value.kind).name(), bot, index, status, keys(mend), mend.games];
        let ratio = mend.value.ratio.map_or(vec![Cell::Empty; 3], |interval| cells(interval, ratio));
        [names, ratio, row![mend.value.verdict.name(), mend.patch.settings().join(" ")]].concat()
    };
    let lines = std::iter::once(&mending.original).chain(proposals(mending)).enumerate().map(line);
    Table::new("tune", "piece,bot,proposal,status,change,games,ratio,low,high,verdict,settings", lines)
}

/// What each proposal does to the reference player's clear rates.
pub fn effects(campaign: &Campaign, mending: &Mending) -> Table {
    let lines = proposals(mending).zip(1usize..).flat_map(|(mend, number)| {
        mend.effects.iter().map(move |effect| {
            let names = row![number, &campaign.missions[effect.mission].id, &campaign.reference];
            let rates = row![Cell::Rate(effect.before.value), effect.after.map(|after| Cell::Rate(after.value))];
            let change =
                effect.after.map_or(vec![Cell::Empty; 3], |after| cells(after.minus(effect.before), Cell::Rate));
            [names, rates, change].concat()
        })
    });
    Table::new("effects", "proposal,mission,bot,before,after,change,low,high", lines)
}

fn piece_findings(name: &str, bot: &str, mending: &Mending) -> Vec<Finding> {
    let worth = |interval: Interval| span(interval, ratio, " times its price");
    let Some(before) = mending.original.value.ratio else {
        let cause = mending.original.value.cause.unwrap_or_default();
        return vec![Finding::new(Severity::Problem, format!("The {name} has no measured value: {cause}."))];
    };
    let mut findings = vec![format!("In the hands of `{bot}`, the {name} is worth {}.", worth(before))];
    let result = |mend: &Mend| {
        let Some(after) = mend.value.ratio else {
            return format!("With {}, it has no measured value: {}.", keys(mend), mend.value.cause.unwrap_or_default());
        };
        let standing = match mend.value.verdict {
            Fairness::Fair => "it is fair",
            _ if mend.looks_fair(mending.band) => "it is probably fair, and more `--games` would settle that",
            _ => "it is still not fair",
        };
        format!("With {}, {standing}: {}.", keys(mend), worth(after))
    };
    findings.extend(mending.price.iter().map(result));
    let best = mending.rewrites.first();
    let conclusion = match best {
        _ if mending.original.looks_fair(mending.band) => {
            "That is within the fair band, so nothing was changed.".to_owned()
        }
        Some(best) if best.looks_fair(mending.band) => result(best),
        _ => {
            let nearest = best.map(|best| format!(" This came nearest. {}", result(best))).unwrap_or_default();
            let tried = counted(mending.candidates as u64, "change");
            format!("Of {tried} to its moves, none was found to make it fair at its listed price.{nearest}")
        }
    };
    findings.extend((!mending.is_partial).then_some(conclusion));
    findings.into_iter().map(|text| Finding::new(Severity::Note, text)).collect()
}

pub fn piece_text(campaign: &Campaign, bot: &str, mending: &Mending) -> String {
    let (rules, mends) = (&campaign.rules, proposals(mending).collect::<Vec<_>>());
    let mut parts =
        vec![findings::text(&piece_findings(rules.piece(mending.original.value.kind).name(), bot, mending))];
    let Some(first) = mends.first() else { return sections(parts) };
    parts.push(piece(rules, bot, mending).view("proposal,status,change,ratio,low..high,verdict").text());
    let line = |(index, effect): (usize, &crate::study::Effect)| {
        let after = mends.iter().map(|mend| match mend.effects[index].after {
            Some(after) if after.minus(effect.before).contains(0.0) => percent(after.value).into(),
            Some(after) => format!("{} *", percent(after.value)).into(),
            None => "no game".into(),
        });
        row![&campaign.missions[effect.mission].id, Cell::Rate(effect.before.value)].into_iter().chain(after).collect()
    };
    let numbers = (1..=mends.len()).map(|number| format!("proposal {number}"));
    let columns = ["mission".to_owned(), "before".to_owned()].into_iter().chain(numbers).collect();
    let table = Table { name: "effects", columns, rows: first.effects.iter().enumerate().map(line).collect() };
    let caption = format!("Clear rates for `{}`. A * marks a change beyond noise.", campaign.reference);
    parts.extend((!table.rows.is_empty()).then(|| paragraph("", &caption) + &table.text()));
    sections(parts)
}

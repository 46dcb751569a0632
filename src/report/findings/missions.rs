use super::{Finding, Severity};
use crate::Campaign;
use crate::report::missions::{each_row, judged, weakness};
use crate::report::{Invocation, battle, counted, listed, percent, setups};
use crate::study::{Culprit, Difficulty, Flaw, Hardness, Level, MissionRow};
use indexmap::IndexMap;
use std::collections::HashSet;

/// A command names its missions only up to this many. Without names, `tune` takes all that miss their targets.
const MOST_NAMED: usize = 4;
const MOVES_TO_SOLVE: u16 = 5;

/// What a culprit does to a mission counts towards that piece's finding, so that a cause comes before its effects.
pub fn all(
    campaign: &Campaign,
    difficulty: &Difficulty,
    culprits: &[Culprit],
    invocation: &Invocation,
) -> Vec<Finding> {
    let explained: HashSet<_> = culprits.iter().flat_map(|culprit| &culprit.missions).collect();
    let effect =
        |level: &Level| if explained.contains(&level.mission) { 0.0 } else { difficulty.miss(campaign, level.mission) };
    let (reference, strongest) = (&difficulty.bots[difficulty.reference], &difficulty.bots[difficulty.strongest]);
    // One finding names all the missions that share a verdict.
    let group = |severity, verdict: String, applies: &dyn Fn(&Level, &MissionRow) -> bool, shows_rate: bool| {
        let members: Vec<_> = judged(difficulty).filter(|(level, row)| applies(level, row)).collect();
        let name = |(level, row): &(&Level, &MissionRow)| {
            let rate = if shows_rate { format!(" ({})", percent(row.rate.value)) } else { String::new() };
            format!("{}{rate}", campaign.missions[level.mission].id)
        };
        let count = counted(members.len() as u64, "mission") + if members.len() == 1 { " is" } else { " are" };
        let finding = Finding::new(severity, format!("{count} {verdict}: {}.", listed(members.iter().map(name))))
            .weighing(members.iter().map(|(level, _)| effect(level)).sum())
            .about(members.iter().map(|(level, _)| level.mission));
        members.first().map(|(level, row)| match row.verdict {
            Hardness::TooEasy => finding.shown_by(level.shortest().and_then(|shortest| shortest.1.as_ref())),
            _ => finding.shown_by(row.typical_failure.as_ref()),
        })
    };
    let misses = |verdict| matches!(verdict, Hardness::TooHard | Hardness::TooEasy);
    let off_target = judged(difficulty).filter(|(_, row)| misses(row.verdict));
    let mut named: Vec<_> = off_target.map(|(level, _)| campaign.missions[level.mission].id.as_str()).collect();
    let has_unjudged = judged(difficulty).any(|(_, row)| row.verdict == Hardness::Unjudged);
    // Unnamed, the missions that this bot did not judge would be tuned to targets that are another's.
    if (named.len() > MOST_NAMED && !has_unjudged) || named.iter().any(|id| id.contains(',')) {
        named.clear();
    }
    let tune = |finding: Finding| {
        let command = invocation.tune_missions(&named, reference, &campaign.reference);
        finding.suggest("This proposes the smallest change that meets the target:", command)
    };
    let is_unbeaten = |level: &Level, _: &MissionRow| level.shortest().is_none();
    let is = |verdict| move |_: &Level, row: &MissionRow| row.verdict == verdict;
    let mut findings: Vec<_> = [
        group(Severity::Problem, format!("never cleared, not even by `{strongest}`"), &is_unbeaten, false)
            .map(|finding| finding.suggest("This looks for a forced win:", invocation.solve(MOVES_TO_SOLVE))),
        group(Severity::Problem, format!("too hard for `{reference}`"), &is(Hardness::TooHard), true).map(tune),
        group(Severity::Warning, format!("too easy for `{reference}`"), &is(Hardness::TooEasy), true).map(tune),
        group(
            Severity::Warning,
            "far harder than the missions on either side".to_owned(),
            &|level, _| level.is_spike,
            true,
        )
        .map(|finding| finding.advise("Move such a spike later, or ease it.")),
        group(
            Severity::Warning,
            format!("decided by luck, as `{strongest}` does little better than the weakest bot"),
            &|level, _| level.is_luck,
            false,
        )
        .map(|finding| finding.advise("Give the player more moves or pieces to choose among.")),
        group(Severity::Note, "outside the target, though not beyond doubt".to_owned(), &is(Hardness::Unclear), true)
            .map(|finding| finding.advise("More `--games` would settle it.")),
    ]
    .into_iter()
    .flatten()
    .collect();
    findings.extend(setups::findings(campaign, difficulty));
    if has_unjudged {
        let text =
            format!("The targets are for `{}`, which did not play, so they were not judged.", campaign.reference);
        findings.push(Finding::new(Severity::Note, text).advise("Add it to `--bots`."));
    }
    let rates = || judged(difficulty).map(|(_, row)| row.rate.value);
    if judged(difficulty).all(|(_, row)| row.verdict == Hardness::Fine)
        && let Some((lowest, highest)) = rates().reduce(f64::min).zip(rates().reduce(f64::max))
    {
        let range = if lowest < highest {
            format!("from {} to {}", percent(lowest), percent(highest))
        } else {
            percent(lowest)
        };
        findings.push(Finding::new(
            Severity::Note,
            format!("No mission is too hard or too easy for `{reference}`, which clears {range}."),
        ));
    }
    findings.extend(difficulty.weak_opponents.iter().map(|weak| {
        let missions = listed(weak.missions.iter().map(|&mission| &campaign.missions[mission].id));
        Finding::new(Severity::Warning, format!("The opponent in {missions} is no test: {}.", weakness(weak)))
            .advise("Give those missions another `opponent`, such as `hard`.")
            .about(weak.missions.iter().copied())
    }));
    findings.extend(mishaps(campaign, difficulty).into_iter().map(|text| Finding::new(Severity::Warning, text)));
    findings
}

fn mishaps(campaign: &Campaign, difficulty: &Difficulty) -> Vec<String> {
    let rows = || each_row(difficulty).map(|(level, row)| (campaign.missions[level.mission].id.as_str(), row));
    let abandoned = battle::abandoned(rows().map(|(mission, row)| (mission, &row.abandoned)));
    battle::forfeits(rows().map(|(_, row)| (row.forfeits, &row.forfeit))).into_iter().chain(abandoned).collect()
}

/// Faults seen without playing. Those of one kind are told by their first.
pub fn flaws(campaign: &Campaign, flaws: &[Flaw]) -> Vec<Finding> {
    let mut kinds: IndexMap<_, Vec<_>> = IndexMap::new();
    flaws.iter().for_each(|flaw| kinds.entry((flaw.check, flaw.is_fatal)).or_default().push(flaw));
    let finding = |flaws: Vec<&Flaw>| {
        let (name, (first, rest)) = (|flaw: &&Flaw| campaign.missions[flaw.mission].id.clone(), flaws.split_first()?);
        let others = if rest.is_empty() {
            String::new()
        } else {
            format!(" The like holds for {}.", listed(rest.iter().map(name)))
        };
        let severity = if first.is_fatal { Severity::Problem } else { Severity::Warning };
        Some(
            Finding::new(severity, format!("In {}, {}.{others}", name(first), first.detail))
                .advise(format!("To mend it, {}.", first.remedy))
                .weighing(if first.is_fatal { flaws.len() as f64 } else { 0.0 })
                .about(flaws.iter().map(|flaw| flaw.mission)),
        )
    };
    kinds.into_values().filter_map(finding).collect()
}

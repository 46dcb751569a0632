//! The ways to tune, each of which gives a copy of the campaign.

use super::{Args, RULES_FIX, START_FIX, piece_fix};
use crate::cli::console::warn;
use crate::mission::{Fixes, RULES_FILE, Texts};
use crate::report::{Table, tune};
use crate::rules::Kind;
use crate::study::{self, MendSettings, TuneSettings, USUAL_TARGET};
use crate::{Campaign, Error, Mission, Player, Runner};

const USUAL_EDITS: u8 = 8;

/// The tuned campaign's files, what was changed in them, its tables, and the text for people.
pub(super) type Tuned = (Texts, Fixes, Vec<Table>, String);

/// The campaign's files with some missions changed, after `count` of them were tuned for a bot.
fn texts(args: &Args, campaign: &Campaign, changed: &[&Mission], count: usize, bot: &str) -> Result<Texts, Error> {
    let common_target = args.target.filter(|_| count == campaign.missions.len());
    if args.target != common_target && !changed.iter().all(|mission| mission.can_hold_target()) {
        warn(
            "One line of a list cannot have a target of its own. Keep missions in .toml or .csv files to give them one.",
        );
    } else if args.target.is_some() && bot != campaign.reference {
        let reference = &campaign.reference;
        warn(&format!(
            "The new targets are for `{bot}`, and `check` judges them by the campaign's `reference`, `{reference}`."
        ));
    }
    Ok(campaign.texts_with_target(changed, common_target)?)
}

pub(super) fn each_mission(
    args: &Args,
    campaign: &Campaign,
    missions: &[usize],
    player: Player,
    runner: &Runner,
) -> Result<Tuned, Error> {
    let (rules, settings) = (
        &campaign.rules,
        TuneSettings::new(campaign, player, args.play.amount(), args.edits.unwrap_or(USUAL_EDITS).into()),
    );
    let mut tunings = Vec::new();
    for mission in missions.iter().map(|&mission| &campaign.missions[mission]).take_while(|_| !runner.is_stopped()) {
        let target = args.target.or(mission.target).unwrap_or(USUAL_TARGET);
        tunings.push(study::tune_mission(rules, mission, target, &settings, runner)?);
    }
    // The mission at which a run was stopped has no whole result.
    tunings.truncate(tunings.len().saturating_sub(runner.is_stopped().into()));
    let tuned = |tuning: &study::Tuning| {
        let is_retargeted = args.target.is_some() && !tuning.is_needed();
        let mission = &tuning.chosen().or(is_retargeted.then_some(&tuning.original))?.mission;
        Some(Mission { target: args.target.or(mission.target), ..mission.clone() })
    };
    let changed: Vec<_> = tunings.iter().filter_map(tuned).collect();
    let bot = settings.player.name();
    let mut texts = texts(args, campaign, &Vec::from_iter(&changed), missions.len(), bot)?;
    campaign.add_rules(&mut texts, rules, args.subject.rules.rules.as_deref(), false)?;
    let mended = tunings.iter().filter_map(|tuning| Some(&tuning.chosen()?.mission));
    let fixes = mended.map(|mission| (mission.id.clone(), mission.place.source.file_name().to_owned())).collect();
    Ok((texts, fixes, vec![tune::missions::table(rules, bot, &tunings)], tune::missions::text(rules, bot, &tunings)))
}

pub(super) fn start(args: &Args, campaign: &Campaign, player: Player, runner: &Runner) -> Result<Tuned, Error> {
    let settings = TuneSettings::new(campaign, player, args.play.amount(), args.edits.unwrap_or(USUAL_EDITS).into());
    let tuning = study::tune_start(campaign, args.target.unwrap_or(campaign.white_target()), &settings, runner)?;
    let (rules, bot, start) =
        (&campaign.rules, settings.player.name(), &tuning.chosen().unwrap_or(&tuning.original).mission.start);
    let texts = campaign.texts_with_start(start, args.target, args.subject.rules.rules.as_deref())?;
    let fixes = Fixes::from_iter(tuning.chosen().map(|_| (START_FIX.to_owned(), RULES_FILE.to_owned())));
    let table = tune::start::table(rules, bot, &tuning, args.out.is_some());
    // A search that was stopped has no verdict.
    let text = if runner.is_stopped() {
        String::new()
    } else {
        tune::start::text(rules, bot, &tuning, &table, &args.invocation())
    };
    Ok((texts, fixes, vec![table], text))
}

pub(super) fn piece(
    args: &Args,
    campaign: &Campaign,
    kind: Kind,
    player: &Player,
    runner: &mut Runner,
) -> Result<Tuned, Error> {
    warn(&format!("This takes up to eight experiments, each like `pieces --bots {}`.", player.name()));
    let mending = study::tune_piece(campaign, kind, player, args.band.settings(args.play.amount()), runner)?;
    let rules = campaign.rules.with(mending.chosen().unwrap_or(&mending.original).patch.clone())?;
    let (mut texts, bot) = (campaign.texts_with(&[])?, player.name());
    campaign.add_rules(&mut texts, &rules, args.subject.rules.rules.as_deref(), true)?;
    let tables = vec![tune::piece::table(&campaign.rules, bot, &mending), tune::piece::effects(campaign, &mending)];
    let fixes = Fixes::from_iter(mending.chosen().map(|_| (piece_fix(campaign, kind), RULES_FILE.to_owned())));
    Ok((texts, fixes, tables, tune::piece::text(campaign, bot, &mending, &args.invocation())))
}

/// The chosen `missions` hold the target of `--target` by now.
pub(super) fn rules(
    args: &Args,
    campaign: &Campaign,
    missions: &[usize],
    only: Option<Kind>,
    player: &Player,
    runner: &Runner,
) -> Result<Tuned, Error> {
    let settings = MendSettings {
        only,
        missions: if args.mission.is_empty() { &[] } else { missions },
        allows_second_change: args.edits != Some(1),
        ..MendSettings::new(player, args.play.amount())
    };
    let tuning = study::tune_rules(campaign, &settings, runner)?;
    if let Some(forfeit) = tuning.forfeit {
        return Err(forfeit.refusal());
    }
    let (mut copy, bot) = (Texts::new(), player.name());
    if args.out.is_some() {
        let retargeted = missions.iter().filter(|_| args.target.is_some()).map(|&mission| &campaign.missions[mission]);
        let rules = campaign.rules.with(tuning.chosen().map(|mend| mend.patch.clone()).unwrap_or_default())?;
        copy = texts(args, campaign, &Vec::from_iter(retargeted), missions.len(), bot)?;
        campaign.add_rules(&mut copy, &rules, args.subject.rules.rules.as_deref(), false)?;
    }
    let fixes = Fixes::from_iter(tuning.chosen().map(|_| (RULES_FIX.to_owned(), RULES_FILE.to_owned())));
    let text = match runner.is_stopped() {
        true => tune::rules::rates(campaign, bot, &tuning),
        false => tune::rules::text(campaign, &settings, &tuning, &args.invocation(), args.target_text()),
    };
    Ok((copy, fixes, vec![tune::rules::table(campaign, bot, &tuning)], text))
}

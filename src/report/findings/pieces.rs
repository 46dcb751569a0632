use super::culprits::{self, Grounds};
use super::{Finding, Severity};
use crate::report::impact::Contrast;
use crate::report::{Cell, battle, counted, decimal, listed, percent, span};
use crate::rules::Kind;
use crate::stats::Interval;
use crate::study::{Fairness, Hand, Holder, PieceValue, Power, Shipped};
use crate::{Campaign, Rules};

/// The score of the side that moves first, and the share of draws, above which a game is unhealthy.
const MOST_FIRST_MOVE: f64 = 0.6;
const MOST_DRAWS: f64 = 0.5;
/// A piece's ratio depends on skill if it surely differs by this much between two bots.
const SKILL_GAP: f64 = 0.1;

/// At most one finding for each piece and one on what practice makes of it, and then those on the game as a whole.
pub fn all(grounds: Grounds) -> Vec<Finding> {
    let Grounds { campaign, diagnosis, power, .. } = grounds;
    let (rules, mut findings) = (&campaign.rules, Vec::new());
    for kind in rules.commoners() {
        let culprit = diagnosis.culprits.iter().find(|culprit| culprit.piece.kind == kind);
        let finding = culprit.map(|culprit| culprits::finding(grounds, culprit));
        let finding = finding.or_else(|| harmful(grounds, kind)).or_else(|| strong_enemy(grounds, kind));
        let finding = finding.or_else(|| price(grounds, kind));
        let finding = finding.or_else(|| wasted(grounds, kind)).or_else(|| skill(rules, power, kind));
        let both = finding.into_iter().chain(needs_practice(rules, power, kind));
        findings.extend(both.map(|finding| finding.of(rules.piece(kind).name())));
    }
    let is_fair = |hand: &&Hand| {
        let is_measured = hand.pieces.iter().any(|value| value.ratio.is_some());
        is_measured && hand.pieces.iter().all(|value| value.verdict != Fairness::Overpowered)
    };
    let all_clear = match power.headline().filter(is_fair) {
        _ if !diagnosis.culprits.is_empty() => None,
        Some(hand) => Some(format!("No piece is overpowered beyond doubt in the hands of `{}`.", hand.bot)),
        None => (diagnosis.impact.games > 0).then(|| "No piece was found to take a mission off its target.".to_owned()),
    };
    findings.extend(all_clear.map(|text| Finding::new(Severity::Note, text).of("pieces")));
    if let Some(hand) = power.headline() {
        findings.extend(unmeasured(rules, hand).into_iter().map(|finding| finding.of("pieces")));
        findings.extend(health(hand).into_iter().map(|finding| finding.of("rules")));
    }
    findings
}

/// Three figures are as many as the games support.
pub fn value_cell(value: f64) -> Cell {
    Cell::Number(value, value_decimals(value))
}

pub fn value_decimals(value: f64) -> usize {
    (1.0 - value.abs().log10().floor()).clamp(1.0, 7.0) as usize
}

/// A sentence on its worth in its holder's hands, if that is sure enough to act on.
pub(super) fn as_shipped(campaign: &Campaign, shipped: &Shipped) -> Option<String> {
    let listed_at = campaign.rules.piece(shipped.kind).value();
    let worth = span(shipped.usable_ratio()?.times(listed_at), value_cell, "");
    Some(format!("It is listed at {listed_at}, and as shipped it is worth {worth} to {}.", holder(shipped)))
}

fn holder(shipped: &Shipped) -> String {
    format!("the {}, {}", shipped.holder.name(), listed(shipped.bots.iter().map(|bot| format!("`{bot}`"))))
}

/// A sentence on its worth with best play, if that differs from its worth as shipped.
pub(super) fn with_best_play(campaign: &Campaign, shipped: &Shipped, power: &Power) -> Option<String> {
    let (contrast, bot) = (Contrast::of(shipped, power)?, &power.headline()?.bot);
    let worth =
        value_cell(power.at_best(shipped.kind)?.ratio?.value * campaign.rules.piece(shipped.kind).value()).shown();
    Some(match contrast {
        Contrast::Wasted => {
            format!("With best play, by `{bot}`, it is worth {worth}, so a better holder would get more.")
        }
        Contrast::Stronger => format!("With best play on both sides, by `{bot}`, it is worth only {worth}."),
    })
}

fn harmful(Grounds { campaign, diagnosis, power, .. }: Grounds, kind: Kind) -> Option<Finding> {
    let shipped = diagnosis.impact.pieces.iter().find(|piece| piece.kind == kind && piece.is_harmful());
    let at_best =
        || Some((format!("`{}`", power.headline()?.bot), power.at_best(kind).filter(|it| it.is_harmful())?.elo?));
    let (owner, elo) = shipped.and_then(|shipped| Some((holder(shipped), shipped.elo?))).or_else(at_best)?;
    let (name, elo) = (campaign.rules.piece(kind).name(), span(elo, Cell::elo, " Elo"));
    Some(Finding::new(Severity::Note, format!("The {name} harms its owner: one more is worth {elo} to {owner}.")))
}

/// A piece of the opponent that is overpowered as shipped, in missions that allow for it.
fn strong_enemy(Grounds { campaign, diagnosis, power, .. }: Grounds, kind: Kind) -> Option<Finding> {
    let piece = diagnosis.impact.of_opponent(kind).filter(|piece| piece.verdict == Fairness::Overpowered)?;
    let name = campaign.rules.piece(kind).name();
    let opening = format!("The {name} is overpowered as shipped, but was not found to take a mission off its target.");
    let sentences = [Some(opening), as_shipped(campaign, piece), with_best_play(campaign, piece, power)];
    let finding = Finding::new(Severity::Note, Vec::from_iter(sentences.into_iter().flatten()).join(" "));
    Some(finding.weighing(diagnosis.burden(campaign, kind)))
}

/// Where there are missions, a price that takes none of them off its target is only a note.
fn price(grounds: Grounds, kind: Kind) -> Option<Finding> {
    let Grounds { campaign, diagnosis, power, invocation, .. } = grounds;
    let is_off = |value: &&PieceValue| matches!(value.verdict, Fairness::Overpowered | Fairness::Underpowered);
    let (hand, value, piece) = (power.headline()?, power.at_best(kind).filter(is_off)?, campaign.rules.piece(kind));
    let (is_accepted, has_missions) = (campaign.accepted.contains(&kind), !diagnosis.impact.pieces.is_empty());
    let mut text = format!(
        "The {} is {} with best play{}: listed at {}, it is worth {} to `{}`.",
        piece.name(),
        value.verdict.name(),
        if is_accepted { ", and accepted" } else { "" },
        piece.value(),
        span(value.ratio?.times(piece.value()), value_cell, ""),
        hand.bot
    );
    let life = hand.evidence.iter().find(|life| life.kind == kind);
    if value.verdict == Fairness::Underpowered {
        let finding = match is_accepted || has_missions {
            true => Finding::new(Severity::Note, text),
            false => Finding::new(Severity::Warning, text).advise("Lower the price, or add moves."),
        };
        return Some(finding.shown_by(life.and_then(|life| life.worst_games.first())));
    }
    let biggest = life.and_then(|life| life.biggest_move.as_ref());
    let waste = wasted_by_the_opponent(grounds, kind).map(|waste| format!(" {waste}"));
    text += &waste.or_else(|| needs_skill(&campaign.rules, power, kind)).unwrap_or_default();
    let finding = if has_missions {
        text += " It was not found to take any mission off its target.";
        Finding::new(Severity::Note, text).weighing(diagnosis.burden(campaign, kind))
    } else {
        if let Some((taken, biggest)) = life.and_then(|life| life.value_taken).zip(biggest) {
            let most = (biggest.victims > 1).then(|| format!(", and once {} pieces in a move", biggest.victims));
            text += &format!(" It takes {} points in a life{}.", decimal(taken.value, 1), most.unwrap_or_default());
        }
        match is_accepted {
            true => Finding::new(Severity::Note, text),
            false => Finding::new(Severity::Problem, text).suggest(
                "This looks for a fair price and tamer moves:",
                invocation.tune_piece(piece.name(), &hand.bot),
            ),
        }
    };
    let (game, ply) = biggest.map_or((None, 0), |biggest| (biggest.game.as_ref(), biggest.ply));
    Some(Finding { ply, ..finding.shown_by(game) })
}

fn wasted_by_the_opponent(Grounds { campaign, diagnosis, power, .. }: Grounds, kind: Kind) -> Option<String> {
    let shipped = diagnosis.impact.of_opponent(kind)?;
    let worth = span(shipped.ratio?.times(campaign.rules.piece(kind).value()), value_cell, "");
    let text = format!("It is strong, but your bot wastes it: as shipped it is worth {worth} to {}.", holder(shipped));
    (Contrast::of(shipped, power)? == Contrast::Wasted).then_some(text)
}

/// A weak bot gets little from any piece, so only its best one is worth a finding.
fn wasted(grounds: Grounds, kind: Kind) -> Option<Finding> {
    let Grounds { campaign, diagnosis, power, .. } = grounds;
    let at_best = |kind| Some(power.at_best(kind)?.ratio?.value * campaign.rules.piece(kind).value());
    let held = diagnosis.impact.pieces.iter().filter(|piece| piece.holder == Holder::Opponent);
    let (worth, best) = (at_best(kind)?, held.filter_map(|piece| at_best(piece.kind)).reduce(f64::max)?);
    let (name, waste) =
        (campaign.rules.piece(kind).name(), wasted_by_the_opponent(grounds, kind).filter(|_| worth >= best)?);
    let text = format!("The {name} is worth {} to `{}`. {waste}", value_cell(worth).shown(), power.headline()?.bot);
    Some(Finding::new(Severity::Note, text))
}

fn unmeasured(rules: &Rules, hand: &Hand) -> Vec<Finding> {
    let mut causes: Vec<_> =
        hand.pieces.iter().filter(|value| !value.is_harmful()).filter_map(|value| value.cause).collect();
    causes.sort_unstable();
    causes.dedup();
    let finding = |cause| {
        let names =
            hand.pieces.iter().filter(|value| value.cause == Some(cause)).map(|value| rules.piece(value.kind).name());
        Finding::new(
            Severity::Warning,
            format!("No value could be measured for the {} with `{}`: {cause}.", listed(names), hand.bot),
        )
    };
    let forfeits = (hand.forfeits > 0).then(|| {
        Finding::new(Severity::Warning, format!("An outside bot forfeited {}.", counted(hand.forfeits, "game")))
    });
    let abandoned = battle::abandoned([("a game of random armies", &hand.abandoned)].into_iter());
    causes
        .into_iter()
        .map(finding)
        .chain(forfeits)
        .chain(abandoned.map(|text| Finding::new(Severity::Warning, text)))
        .collect()
}

/// A piece that is strong only against beginners, who are the weaker half of the bots.
fn skill(rules: &Rules, power: &Power, kind: Kind) -> Option<Finding> {
    let (piece, ratio) = (rules.piece(kind), power.at_best(kind)?.ratio.filter(|ratio| ratio.value <= power.band)?);
    let is_strong = |other: &Interval| other.minus(ratio).low > SKILL_GAP;
    let (hand, other) = among_beginners(power, kind)
        .rfind(|(_, verdict, other)| *verdict == Fairness::Overpowered && is_strong(other))
        .map(|(hand, _, other)| (hand, other))?;
    let worth = |ratio: Interval| value_cell(ratio.value * piece.value()).shown();
    let figures =
        format!("it is worth {} to `{}`, and {} to `{}`", worth(other), hand.bot, worth(ratio), power.headline()?.bot);
    Some(Finding::new(Severity::Note, format!("The {} is strong only against beginners: {figures}.", piece.name())))
}

/// A sentence on an overpowered piece that no beginner gets as much from.
fn needs_skill(rules: &Rules, power: &Power, kind: Kind) -> Option<String> {
    let (ratio, mut others) = (power.at_best(kind)?.ratio?, among_beginners(power, kind));
    let is_never_strong = others.clone().all(|other| other.1 != Fairness::Overpowered);
    let is_tame = |other: Interval| other.value <= power.band && ratio.minus(other).low > SKILL_GAP;
    let (hand, _, other) = others.rfind(|other| is_never_strong && is_tame(other.2))?;
    let worth = value_cell(other.value * rules.piece(kind).value()).shown();
    Some(format!(" It is strong only in skilled hands: `{}` gets {worth} from it.", hand.bot))
}

/// A piece that surely gains by practice, and seems to gain more than the band.
fn needs_practice(rules: &Rules, power: &Power, kind: Kind) -> Option<Finding> {
    let (hand, piece) = (power.headline()?, rules.piece(kind));
    let (after, before) = (power.at_best(kind)?.ratio?, hand.untaught.iter().find(|it| it.kind == kind)?.ratio?);
    let [taught, untaught] = [after, before].map(|ratio| span(ratio.times(piece.value()), value_cell, ""));
    let text = format!(
        "The {} gains much once a bot has learned to use it: it is worth {taught} to `{}`, and {untaught} without practice.",
        piece.name(),
        hand.bot
    );
    (after.minus(before).low > 0.0 && after.value > power.band * before.value)
        .then(|| Finding::new(Severity::Note, text))
}

fn among_beginners(power: &Power, kind: Kind) -> impl DoubleEndedIterator<Item = (&Hand, Fairness, Interval)> + Clone {
    power.hands[..power.hands.len() / 2].iter().filter_map(move |hand| {
        let value = hand.pieces.iter().find(|value| value.kind == kind)?;
        Some((hand, value.verdict, value.ratio?))
    })
}

fn health(hand: &Hand) -> Vec<Finding> {
    let Some(health) = &hand.health else { return Vec::new() };
    let (bot, first) = (&hand.bot, health.first_move);
    let uneven = (first.low > MOST_FIRST_MOVE || first.high < 1.0 - MOST_FIRST_MOVE).then(|| {
        let text = format!("The side that moves first scores {} when `{bot}` plays itself.", percent(first.value));
        Finding::new(Severity::Warning, text).advise("Give the other side something in return.")
    });
    let drawish = (health.draws.low > MOST_DRAWS).then(|| {
        let text = format!("{} of the games are drawn when `{bot}` plays itself.", percent(health.draws.value));
        Finding::new(Severity::Warning, text).advise("`health.csv` says how they end.")
    });
    uneven.into_iter().chain(drawish).collect()
}

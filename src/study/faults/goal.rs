//! Goals that walls, square colour or the move limit put out of reach.

use super::Flaw;
use crate::board::{Bitboard, Square};
use crate::game::Goal;
use crate::route::{Distances, Territory, Travel};
use crate::rules::{Capture, Kind, NoMoves};
use crate::{Mission, Rules};

/// An enemy that the player can never take.
struct Untouchable {
    square: Square,
    kind: Kind,
    territory: Territory,
}

/// Winning the game clears any goal, so the flaw is fatal only if that is impossible too.
pub(super) fn out_of_reach(rules: &Rules, mission: &Mission) -> Option<Flaw> {
    let (start, player) = (&mission.start, mission.objective.player);
    if start.has_castling_rights() {
        return None;
    }
    let armies = Territory::of_armies(rules, start);
    let army = &armies[player.index()];
    let threatened = army.takes();
    let untouchables: Vec<_> =
        (start.pieces().filter(|&(square, side, _)| side != player && !threatened.contains(square)))
            .map(|piece| Untouchable {
                square: piece.0,
                kind: piece.2,
                territory: Territory::of_piece(rules, start.walls(), piece),
            })
            .filter(|enemy| (enemy.territory.stands() & threatened).is_empty())
            .collect();
    let never_taken = |enemy: &Untouchable| {
        format!("no {player} piece can ever take the {} on {}", rules.piece(enemy.kind).name(), enemy.square)
    };
    let unbeatable = unbeatable(rules, mission, &armies, &untouchables);
    let (detail, remedy) = match mission.objective.goal {
        Goal::Survive | Goal::Meet(_) => return None,
        Goal::Defeat => (never_taken(unbeatable?), "open a wall, or give the player a piece that can get at it"),
        Goal::Capture(kind) => {
            let stays = |enemy: &&Untouchable| enemy.territory.kinds(rules).eq([kind]);
            (
                never_taken(untouchables.iter().find(stays)?),
                "open a wall, or give the player a piece that can get at it",
            )
        }
        Goal::Reach(zone, piece) => too_far(rules, mission, army, zone, piece)?,
    };
    let is_fatal = unbeatable.is_some();
    let rest = if is_fatal { "the game cannot be won" } else { "only winning the game clears the mission" };
    let joint = if is_fatal && mission.objective.goal != Goal::Defeat { "and" } else { "so" };
    Some(Flaw { is_fatal, ..Flaw::new("goal out of reach", format!("{detail}, {joint} {rest}"), remedy) })
}

fn too_far(
    rules: &Rules,
    mission: &Mission,
    army: &Territory,
    squares: Bitboard,
    wanted: Option<Kind>,
) -> Option<(String, &'static str)> {
    let (start, player) = (&mission.start, mission.objective.player);
    let goals = |kind| squares & Bitboard::all_if(wanted.is_none_or(|wanted| wanted == kind));
    let name = wanted.map_or("piece", |kind| rules.piece(kind).name());
    let places = squares.iter().map(|square| square.to_string()).collect::<Vec<_>>().join(" or ");
    if rules.kinds().all(|kind| (army.stands_as(kind) & goals(kind)).is_empty()) {
        let remedy = "open a wall, or choose a square or a piece that can meet the goal";
        return Some((format!("no {player} {name} can ever get to {places}"), remedy));
    }
    // A chain makes many steps in one move, and infection makes new pieces, so neither has a known distance.
    let has_shortcut = |kind| rules.piece(kind).can(Capture::Jump) || rules.piece(kind).infects.is_some();
    let limit = mission.objective.move_limit.filter(|_| !army.kinds(rules).any(has_shortcut))?;
    let distances = Distances::new(rules, player, start.walls(), Travel::Any, goals);
    let nearest = start.side(player).iter().filter_map(|square| distances.from(square, start.kind_on(square))).min()?;
    let detail =
        format!("a {player} {name} needs at least {nearest} moves to get to {places}, and the limit is {limit}");
    (u16::from(nearest) > limit).then_some((detail, "raise `move_limit`, or start nearer"))
}

/// An enemy that keeps the opponent in the game for ever.
fn unbeatable<'a>(
    rules: &Rules,
    mission: &Mission,
    armies: &[Territory; 2],
    untouchables: &'a [Untouchable],
) -> Option<&'a Untouchable> {
    let has_royals = mission.start.royals(!mission.objective.player).any();
    let keeper = untouchables
        .iter()
        .find(|enemy| !has_royals || enemy.territory.kinds(rules).all(|kind| rules.piece(kind).is_royal()))?;
    match rules.settings.of(!mission.objective.player).no_moves {
        NoMoves::Win => None,
        NoMoves::Draw => Some(keeper),
        NoMoves::Loss => untouchables.iter().any(|enemy| always_moves(rules, mission, armies, enemy)).then_some(keeper),
    }
}

/// Whether, wherever it stands, it has more squares to step to than there are pieces that could fill them.
fn always_moves(rules: &Rules, mission: &Mission, armies: &[Territory; 2], enemy: &Untouchable) -> bool {
    let (start, side) = (&mission.start, !mission.objective.player);
    let bites = |army: &Territory, prey: &Territory| {
        army.kinds(rules).any(|kind| rules.piece(kind).infects.is_some()) && (army.takes() & prey.stands()).any()
    };
    // A bitten piece starts a new life, which may lead anywhere.
    let (may_be_bitten, open) = (bites(&armies[0], &armies[1]) || bites(&armies[1], &armies[0]), !start.walls());
    let others: Vec<_> = (start.pieces().filter(|piece| piece.0 != enemy.square))
        .map(|piece| if may_be_bitten { open } else { Territory::of_piece(rules, start.walls(), piece).stands() })
        .collect();
    enemy.territory.kinds(rules).all(|kind| {
        // It never rests on a square where it would have promoted.
        let is_promoted = enemy.territory.kinds(rules).any(|earlier| rules.piece(earlier).promotes.contains(&kind));
        let rests = !rules.promotion_zone(side, kind) | enemy.square.bit() | Bitboard::all_if(is_promoted);
        (enemy.territory.stands_as(kind) & rests).iter().all(|from| {
            let steps = rules.sure_steps(side, kind, from) & open;
            steps.len() as usize > others.iter().filter(|&&other| (other & steps).any()).count()
        })
    })
}

//! Goals that terrain, zones, immunity, square colour or the move limit put out of reach.

use super::Flaw;
use crate::board::{Bitboard, Side, Square};
use crate::game::Goal;
use crate::route::{Distances, Territory, Travel};
use crate::rules::{Capture, Condition, Kind, Kinds, NoMoves, Turn};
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
    let is_explosive = armies.iter().any(|army| army.is_explosive(rules));
    let is_safe = |enemy: &Territory| {
        enemy.kinds(rules).all(|kind| (enemy.stands_as(kind) & army.takes_of(rules, kind)).is_empty())
    };
    let untouchables: Vec<_> = (start.pieces().filter(|&(_, side, _)| side != player && !is_explosive))
        .filter(|&(square, _, kind)| !army.takes_of(rules, kind).contains(square))
        .map(|piece| Untouchable {
            square: piece.0,
            kind: piece.2,
            territory: Territory::of_piece(rules, start, piece),
        })
        .filter(|enemy| is_safe(&enemy.territory))
        .collect();
    let never_taken = |enemy: &Untouchable| {
        format!("no {player} piece can ever take the {} on {}", rules.piece(enemy.kind).name(), enemy.square)
    };
    let unbeatable = unbeatable(rules, mission, &armies, &untouchables);
    let untaken = |enemy| (never_taken(enemy), "open a wall, or give the player a piece that can get at it");
    let (detail, remedy) = match mission.objective.goal.condition() {
        None if mission.objective.goal == Goal::Survive => return None,
        None => untaken(unbeatable?),
        Some(Condition::Capture { kinds, left }) => {
            let stays = |enemy: &&Untouchable| enemy.territory.kinds(rules).all(|kind| kinds.contains(kind));
            untaken(untouchables.iter().filter(stays).nth(left.into())?)
        }
        Some(Condition::Reach { zone, pieces, .. }) => too_far(rules, mission, army, zone, pieces)?,
        Some(Condition::Checks { .. }) if !crowns(rules, &armies[(!player).index()]) => {
            (format!("{} has no royal to check", !player), "give the opponent a royal, or choose another goal")
        }
        Some(Condition::Checks { .. }) => return None,
    };
    let is_fatal = unbeatable.is_some();
    let rest = if is_fatal { "the game cannot be won" } else { "only winning the game clears the mission" };
    let joint = if is_fatal && mission.objective.goal != Goal::Defeat { "and" } else { "so" };
    Some(Flaw { is_fatal, ..Flaw::new("goal out of reach", format!("{detail}, {joint} {rest}"), remedy) })
}

fn crowns(rules: &Rules, army: &Territory) -> bool {
    army.kinds(rules).any(|kind| rules.piece(kind).is_royal())
}

fn too_far(
    rules: &Rules,
    mission: &Mission,
    army: &Territory,
    squares: Bitboard,
    wanted: Kinds,
) -> Option<(String, &'static str)> {
    let (start, player) = (&mission.start, mission.objective.player);
    let goals = |kind| squares & Bitboard::all_if(wanted.contains(kind));
    let name = rules.kinds_words(wanted);
    let places = squares.iter().map(|square| square.to_string()).collect::<Vec<_>>().join(" or ");
    if rules.kinds().all(|kind| (army.stands_as(kind) & goals(kind)).is_empty()) {
        let remedy = "open a wall, or choose a square or a piece that can meet the goal";
        return Some((format!("no {player} {name} can ever get to {places}"), remedy));
    }
    // A chain makes many steps in one move, and other effects make or move pieces, so none has a known distance.
    let has_shortcut = |kind| {
        let piece = rules.piece(kind);
        piece.can(Capture::Jump) || piece.infects.or(piece.becomes).or(piece.leaves).is_some()
    };
    let has_help = start.in_reserve(player, Kinds::ALL) > 0 || rules.settings.drops || rules.has_pushes();
    let turns = mission.objective.move_limit.filter(|_| !has_help && !army.kinds(rules).any(has_shortcut))?;
    let limit =
        turns.saturating_mul(if let Turn::Moves(moves) = rules.settings.of(player).turn { moves.into() } else { 1 });
    let walls = start.ground(army.kinds(rules).any(|kind| rules.piece(kind).flies));
    let distances = Distances::new(rules, player, walls, Travel::Any, goals);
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
    let (settings, player) = (&rules.settings, mission.objective.player);
    let has_other_way = settings.repeating_loses || !settings.of(player).wins.is_empty() || settings.is_giveaway();
    match settings.of(!player).no_moves {
        _ if has_other_way => None,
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
    let leaves = armies.iter().flat_map(|army| army.kinds(rules)).any(|kind| rules.piece(kind).leaves.is_some());
    if Side::BOTH.iter().any(|&side| start.in_reserve(side, Kinds::ALL) > 0) {
        return false;
    }
    // A piece that is bitten, dropped or left behind starts a new life, which may lead anywhere.
    let may_be_reborn =
        leaves || rules.settings.drops || bites(&armies[0], &armies[1]) || bites(&armies[1], &armies[0]);
    let open = !start.walls();
    let others: Vec<_> = (start.pieces().filter(|piece| piece.0 != enemy.square))
        .map(|piece| if may_be_reborn { open } else { Territory::of_piece(rules, start, piece).stands() })
        .collect();
    enemy.territory.kinds(rules).all(|kind| {
        // It never rests on a square where it would have promoted.
        let is_reborn =
            enemy.territory.kinds(rules).any(|earlier| rules.piece(earlier).successors().any(|into| into == kind));
        let is_pushed = rules.has_pushes();
        let passes_through = rules.promotion_zone(side, kind) & !rules.declining_zone(side, kind);
        let rests = !passes_through | enemy.square.bit() | Bitboard::all_if(is_reborn || is_pushed);
        (enemy.territory.stands_as(kind) & rests).iter().all(|from| {
            let steps = rules.sure_steps(side, kind, from) & open;
            steps.len() as usize > others.iter().filter(|&&other| (other & steps).any()).count()
        })
    })
}

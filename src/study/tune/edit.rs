//! The small changes that keep a mission's goal and character.

use crate::army::colours::squares_in_play;
use crate::board::{Bitboard, Side, Square, lines};
use crate::game::Goal;
use crate::mission::{EditKind, Lock, MOST_MOVES};
use crate::rules::Kind;
use crate::{Mission, Position, Rules};

/// New move limits, as multiples of the old one, or of the length of a game if there is none.
const LIMIT_FACTORS: [f64; 16] = [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 1.05, 1.1, 1.2, 1.35, 1.6, 2.0];

pub type Placed = (Square, Side, Kind);

/// One change to a mission.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// To a neighbouring square.
    Shift(Placed, Square),
    Replace(Placed, Kind),
    Remove(Placed),
    Add(Placed),
    MoveLimit {
        old: Option<u16>,
        new: u16,
    },
    /// The side that is to move first.
    FirstMove(Side),
}

impl Edit {
    /// The piece that leaves the layout, and the one that enters it.
    fn exchange(self) -> [Option<Placed>; 2] {
        match self {
            Self::Shift(old, to) => [Some(old), Some((to, old.1, old.2))],
            Self::Replace(old, kind) => [Some(old), Some((old.0, old.1, kind))],
            Self::Remove(old) => [Some(old), None],
            Self::Add(new) => [None, Some(new)],
            Self::MoveLimit { .. } | Self::FirstMove(_) => [None, None],
        }
    }

    fn is_locked(self, lock: &Lock) -> bool {
        let kind = match self {
            Self::Shift(..) | Self::FirstMove(_) => EditKind::Shift,
            Self::Replace(..) => EditKind::Replace,
            Self::Remove(_) => EditKind::Remove,
            Self::Add(_) => EditKind::Add,
            Self::MoveLimit { .. } => EditKind::MoveLimit,
        };
        lock.forbids(kind) || self.exchange().into_iter().flatten().any(|piece| lock.holds(piece))
    }

    /// Nothing, if that is no longer a mission.
    pub(super) fn apply(self, rules: &Rules, mission: &Mission) -> Option<Mission> {
        let (mut edited, mut layout, [old, new]) = (mission.clone(), *mission.layout(), self.exchange());
        match self {
            Self::MoveLimit { new, .. } => edited.objective.move_limit = Some(new),
            Self::FirstMove(_) => layout = layout.passed(rules),
            _ => layout = layout.with_pieces(rules, layout.pieces().filter(|&piece| Some(piece) != old).chain(new)),
        }
        edited.waves.iter().try_for_each(|wave| wave.check_timing(edited.objective.move_limit)).ok()?;
        edited.with_layout(rules, layout).ok()
    }

    /// The listed value that the player gains by it.
    pub(super) fn gain(self, rules: &Rules, player: Side) -> f64 {
        let worth = |(_, side, kind): Placed| rules.piece(kind).value() * if side == player { 1.0 } else { -1.0 };
        let [old, new] = self.exchange().map(|piece| piece.map_or(0.0, worth));
        new - old
    }

    /// How much a player would notice it. A shift is 1, and a whole piece from 3 to 4, by its value.
    /// A kind that its side lacks in the original adds 2.
    pub(super) fn size(self, rules: &Rules, original: &Position) -> f64 {
        let dearest = rules.commoners().map(|kind| rules.piece(kind).value()).fold(f64::MIN_POSITIVE, f64::max);
        let is_new = self.exchange()[1].is_some_and(|(_, side, kind)| original.squares_of(side, kind).is_empty());
        let weight = self.gain(rules, Side::White).abs() / dearest + 2.0 * f64::from(is_new);
        match self {
            Self::Shift(..) | Self::FirstMove(_) => 1.0,
            Self::Replace(..) => 2.0 + weight,
            Self::Remove(_) | Self::Add(_) => 3.0 + weight,
            Self::MoveLimit { old: Some(old), new } => 1.0 + 4.0 * (f64::from(new) / f64::from(old)).ln().abs(),
            Self::MoveLimit { old: None, .. } => 4.0,
        }
    }

    /// Whether one of the two would rework what the other did.
    pub(super) fn overlaps(self, other: Self) -> bool {
        let squares = |edit: Self| edit.exchange().iter().flatten().map(|piece| piece.0).collect::<Bitboard>();
        (squares(self) & squares(other)).any() || (squares(self) | squares(other)).is_empty()
    }

    pub fn text(self, rules: &Rules) -> String {
        let name = |(square, side, kind): Placed| format!("{side} {} on {square}", rules.piece(kind).name());
        match self {
            Self::Shift(old, to) => format!("shift the {} to {to}", name(old)),
            Self::Replace(old, kind) => format!("change the {} to {}", name(old), rules.piece(kind).name()),
            Self::Remove(old) => format!("remove the {}", name(old)),
            Self::Add(new) => format!("add one {}", name(new)),
            Self::MoveLimit { old: Some(old), new } => format!("change the move limit from {old} to {new}"),
            Self::MoveLimit { old: None, new } => format!("set a move limit of {new}"),
            Self::FirstMove(side) => format!("let {side} move first"),
        }
    }
}

/// Every edit that may make a mission easier, or harder. `length` is the player's moves in a usual game.
pub(super) fn possible(
    rules: &Rules,
    mission: &Mission,
    original: &Mission,
    allies: Option<&[Vec<Kind>; 2]>,
    easier: bool,
    length: f64,
) -> Vec<Edit> {
    let of_side = |side: Side| {
        of_army(rules, mission, side, original.layout().side(side), allies.map_or(&[], |allies| &allies[side.index()]))
    };
    let mut edits: Vec<_> = Side::BOTH.into_iter().flat_map(of_side).collect();
    edits.retain(|edit| {
        let gain = edit.gain(rules, mission.objective.player);
        gain == 0.0 || (gain > 0.0) == easier
    });
    let (old, raises) = (mission.objective.move_limit, easier != (mission.objective.goal == Goal::Survive));
    if mission.can_hold_move_limit() {
        let base = old.map_or(length, f64::from);
        let limits = LIMIT_FACTORS.map(|factor| ((base * factor).round() as u16).clamp(1, MOST_MOVES));
        let helps = |new: &u16| old != Some(*new) && old.is_some_and(|old| *new > old) == raises;
        edits.extend(limits.into_iter().filter(helps).map(|new| Edit::MoveLimit { old, new }));
    }
    edits.retain(|edit| !edit.is_locked(&mission.lock));
    edits.dedup();
    edits
}

/// A side keeps its royals, its dearest kind and the goal's piece, and gains only kinds that it has, or `allies`.
/// New pieces stand next to `camp`.
fn of_army(rules: &Rules, mission: &Mission, side: Side, camp: Bitboard, allies: &[Kind]) -> Vec<Edit> {
    let (start, army) = (mission.layout(), mission.layout().side(side));
    let own: Vec<_> = rules.commoners().filter(|&kind| start.squares_of(side, kind).any()).collect();
    let dearest = own.iter().copied().max_by_key(|&kind| rules.piece(kind).price());
    let in_goal = match mission.objective.goal {
        Goal::Capture(kind) if side != mission.objective.player => Some(kind),
        Goal::Reach(_, kind) if side == mission.objective.player => kind,
        _ => None,
    };
    let recruits = rules.commoners().filter(|kind| own.is_empty() || own.contains(kind) || allies.contains(kind));
    let free = squares_in_play(rules, start) & !start.blocked();
    // Pieces that promote stay off the ranks where no game would start them.
    let fits = |kind: Kind, square: Square| {
        let ranks =
            start.squares_of(side, kind).iter().fold(Bitboard::EMPTY, |all, at| all | Bitboard::rank(at.rank()));
        let is_inner = (1..rules.size.ranks - 1).contains(&square.rank());
        rules.piece(kind).promotes.is_empty()
            || (is_inner || ranks.contains(square)) && !rules.promotion_zone(side, kind).contains(square)
    };
    let mut edits = Vec::new();
    for square in army {
        let (kind, piece) = (start.kind_on(square), (square, side, start.kind_on(square)));
        let neighbours = (lines::ring(square) & free).iter().filter(|&to| fits(kind, to));
        edits.extend(neighbours.map(|to| Edit::Shift(piece, to)));
        let is_vital = [dearest, in_goal].contains(&Some(kind)) && start.squares_of(side, kind).len() == 1;
        if !is_vital && !rules.piece(kind).is_royal() {
            let others = recruits.clone().filter(|&other| other != kind && fits(other, square));
            edits.extend(others.map(|other| Edit::Replace(piece, other)).chain([Edit::Remove(piece)]));
        }
    }
    let beside = camp.iter().fold(Bitboard::EMPTY, |all, square| all | lines::ring(square)) & free;
    for kind in recruits {
        edits.extend(beside.iter().filter(|&square| fits(kind, square)).map(|square| Edit::Add((square, side, kind))));
    }
    edits
}

//! The small changes that keep a mission's goal and character.

use super::setup_edit::{self, SetupEdit};
use crate::army::colours::squares_in_play;
use crate::board::{Bitboard, Side, Square, lines};
use crate::game::{Goal, Win};
use crate::mission::{EditKind, MOST_MOVES};
use crate::rules::{Condition, Kind};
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
    /// What a piece of the layout has left.
    Health {
        piece: Placed,
        old: u8,
        new: u8,
    },
    Setup(SetupEdit),
}

impl Edit {
    /// The piece that leaves the layout, and the one that enters it.
    fn exchange(self) -> [Option<Placed>; 2] {
        match self {
            Self::Shift(old, to) => [Some(old), Some((to, old.1, old.2))],
            Self::Replace(old, kind) => [Some(old), Some((old.0, old.1, kind))],
            Self::Remove(old) => [Some(old), None],
            Self::Add(new) => [None, Some(new)],
            Self::Health { piece, .. } => [Some(piece); 2],
            Self::MoveLimit { .. } | Self::FirstMove(_) | Self::Setup(_) => [None, None],
        }
    }

    fn is_locked(self, mission: &Mission) -> bool {
        let kind = match self {
            Self::Shift(..) | Self::FirstMove(_) => EditKind::Shift,
            Self::Replace(..) => EditKind::Replace,
            Self::Remove(_) => EditKind::Remove,
            Self::Add(_) => EditKind::Add,
            Self::MoveLimit { .. } => EditKind::MoveLimit,
            Self::Health { .. } => EditKind::Wounds,
            Self::Setup(edit) if edit.is_locked(mission) => return true,
            Self::Setup(edit) => edit.kind(),
        };
        mission.lock.forbids(kind) || self.exchange().into_iter().flatten().any(|piece| mission.lock.holds(piece))
    }

    /// Nothing, if that is no longer a mission.
    pub(super) fn apply(self, rules: &Rules, mission: &Mission) -> Option<Mission> {
        let (mut edited, before, [old, new]) = (mission.clone(), *mission.layout(), self.exchange());
        let exchanged = || before.with_pieces(rules, before.pieces().filter(|&piece| Some(piece) != old).chain(new));
        let mut layout = before;
        match self {
            Self::MoveLimit { new, .. } => edited.objective.move_limit = Some(new),
            Self::Setup(edit) => edit.apply(&mut edited),
            Self::FirstMove(_) => layout = before.passed(rules),
            Self::Health { piece, new, .. } => layout = before.with_health(rules, piece.0, new),
            Self::Shift((from, ..), to) if before.wounded().contains(from) => {
                layout = exchanged().with_health(rules, to, before.health_on(rules, from));
            }
            _ => layout = exchanged(),
        }
        let layout = edited.with_its_waves(rules, layout)?;
        edited.with_layout(rules, layout).ok()
    }

    /// The listed value that the player gains by it.
    pub(super) fn gain(self, rules: &Rules, player: Side) -> f64 {
        let worth = |(_, side, kind): Placed| rules.piece(kind).value() * if side == player { 1.0 } else { -1.0 };
        let [before, after] = self.exchange().map(|piece| piece.map_or(0.0, worth));
        match self {
            Self::Health { piece, old, new } => {
                before * (f64::from(new) - f64::from(old)) / f64::from(rules.piece(piece.2).health())
            }
            Self::Setup(edit) => edit.gain(player),
            _ => after - before,
        }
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
            Self::Health { old, new, .. } => 0.5 + f64::from(old.abs_diff(new)),
            Self::Setup(edit) => edit.size(weight),
        }
    }

    /// Whether one of the two would rework what the other did.
    pub(super) fn overlaps(self, other: Self) -> bool {
        let squares = |edit: Self| edit.exchange().iter().flatten().map(|piece| piece.0).collect::<Bitboard>();
        match (self, other) {
            (Self::Setup(one), Self::Setup(other)) => one.overlaps(other),
            (Self::Setup(_), _) | (_, Self::Setup(_)) => false,
            _ => (squares(self) & squares(other)).any() || (squares(self) | squares(other)).is_empty(),
        }
    }

    /// Each sort of edit gets an even share of the candidates.
    pub(super) fn is_like(self, other: Self) -> bool {
        let sort = |edit: SetupEdit| (edit.kind(), edit.is_of_a_number());
        match (self, other) {
            (Self::Setup(one), Self::Setup(other)) => sort(one) == sort(other),
            _ => std::mem::discriminant(&self) == std::mem::discriminant(&other),
        }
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
            Self::Health { piece, old, new } => format!("change the health of the {} from {old} to {new}", name(piece)),
            Self::Setup(edit) => edit.text(rules),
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
    edits.extend(setup_edit::possible(rules, mission).into_iter().map(Edit::Setup));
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
    edits.retain(|edit| !edit.is_locked(mission));
    edits.dedup();
    edits
}

/// Whether a way to win would be met, or out of reach, without one of a side's pieces of this kind.
fn is_needed_for(win: Win, start: &Position, side: Side, kind: Kind) -> bool {
    let standing = |kinds| start.of_kinds(kinds, start.side(side)).len();
    match win.condition {
        Condition::Reach { pieces, count, .. } => {
            win.side == side && pieces.contains(kind) && standing(pieces) <= count.into()
        }
        Condition::Capture { kinds, left } => win.hinges_on(side, kind) && standing(kinds) <= u32::from(left) + 1,
        Condition::Checks { .. } => false,
    }
}

/// A side keeps its royals, its dearest kind and the pieces that either side's goal needs, and gains only kinds that it has, or `allies`.
/// New pieces stand next to `camp`.
fn of_army(rules: &Rules, mission: &Mission, side: Side, camp: Bitboard, allies: &[Kind]) -> Vec<Edit> {
    let (start, army) = (mission.layout(), mission.layout().side(side));
    let own: Vec<_> = rules.commoners().filter(|&kind| start.squares_of(side, kind).any()).collect();
    let dearest = own.iter().copied().max_by_key(|&kind| rules.piece(kind).price());
    // A second piece to protect would make it another task.
    let is_ward = |kind| {
        side == mission.objective.player
            && mission.objective.opponent_goal.is_some_and(|goal| goal.hinges_on(kind, false))
    };
    let is_recruit = |kind: &Kind| (own.is_empty() || own.contains(kind) || allies.contains(kind)) && !is_ward(*kind);
    let recruits = rules.commoners().filter(is_recruit);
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
        let (old, whole) = (start.health_on(rules, square), rules.piece(kind).health());
        edits.extend((1..=whole).filter(|&new| new != old).map(|new| Edit::Health { piece, old, new }));
        let is_vital = (dearest == Some(kind) && start.squares_of(side, kind).len() == 1)
            || is_ward(kind)
            || mission.objective.wins().any(|win| is_needed_for(win, start, side, kind));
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

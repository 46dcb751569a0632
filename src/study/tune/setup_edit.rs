//! Small changes to a mission's waves and random pieces.

use super::edit::Placed;
use crate::army::colours::squares_in_play;
use crate::board::{Bitboard, Side, lines};
use crate::mission::{EditKind, Pool, Quota, WaveSeries, zone_text};
use crate::rules::{Kind, Piece};
use crate::{Mission, Rules};

/// New budgets and counts, as multiples of the old one.
const QUOTA_FACTORS: [f64; 10] = [0.35, 0.5, 0.65, 0.8, 0.9, 1.1, 1.25, 1.5, 2.0, 3.0];
const TIMING_STEPS: [i16; 6] = [-3, -2, -1, 1, 2, 3];
/// A wave that comes one move sooner is taken to gain this share of its value. It only orders the candidates.
const WORTH_OF_A_MOVE: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Timing {
    After,
    Every,
    Times,
}

impl Timing {
    fn of(self, wave: &mut WaveSeries) -> Option<&mut u16> {
        match self {
            Self::After => Some(&mut wave.after),
            Self::Every => wave.every.as_mut().filter(|_| wave.times > 1),
            Self::Times => wave.every.map(|_| &mut wave.times),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Change {
    Quota { side: Side, zone: Bitboard, old: Quota, new: Quota },
    Timing { timing: Timing, old: u16, new: u16 },
    Add(Placed),
    Remove(Placed),
    Replace(Placed, Kind),
}

/// One change to one table of `[[waves]]` or `[[random]]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SetupEdit {
    table: usize,
    change: Change,
    /// The price that White gains by it.
    gain: i64,
}

fn for_white(side: Side, price: i64) -> i64 {
    if side == Side::White { price } else { -price }
}

fn price(rules: &Rules, (_, side, kind): Placed) -> i64 {
    for_white(side, rules.piece(kind).price())
}

impl SetupEdit {
    /// The piece that leaves the wave, and the one that joins it.
    pub(super) fn exchange(self) -> [Option<Placed>; 2] {
        match self.change {
            Change::Add(new) => [None, Some(new)],
            Change::Remove(old) => [Some(old), None],
            Change::Replace(old, kind) => [Some(old), Some((old.0, old.1, kind))],
            Change::Quota { .. } | Change::Timing { .. } => [None, None],
        }
    }

    pub(super) fn kind(self) -> EditKind {
        if matches!(self.change, Change::Quota { .. }) { EditKind::Random } else { EditKind::Waves }
    }

    /// Whether it changes a number, and not one piece.
    pub(super) fn is_of_a_number(self) -> bool {
        self.exchange() == [None, None]
    }

    /// Whether it changes how many there are of a piece that the mission locks.
    pub(super) fn is_locked(self, mission: &Mission) -> bool {
        let (lock, table) = (&mission.lock, self.table);
        match self.change {
            Change::Quota { side, .. } => mission.pools[table].kinds.iter().any(|&kind| lock.holds_kind(side, kind)),
            Change::Timing { timing: Timing::Times, .. } => {
                mission.waves[table].pieces.iter().any(|&it| lock.holds(it))
            }
            _ => self.exchange().into_iter().flatten().any(|piece| lock.holds(piece)),
        }
    }

    /// Changes the mission's tables, and not yet its start.
    pub(super) fn apply(self, mission: &mut Mission) {
        match (self.change, self.exchange()) {
            (Change::Quota { new, .. }, _) => mission.pools[self.table].quota = new,
            (Change::Timing { timing, new, .. }, _) => {
                timing.of(&mut mission.waves[self.table]).into_iter().for_each(|number| *number = new);
            }
            (_, [old, new]) => {
                let pieces = &mut mission.waves[self.table].pieces;
                let at = pieces.iter().position(|&piece| Some(piece) == old);
                pieces.splice(at.map_or(pieces.len()..pieces.len(), |at| at..at + 1), new);
            }
        }
    }

    pub(super) fn gain(self, player: Side) -> f64 {
        for_white(player, self.gain) as f64 / Piece::POINT as f64
    }

    /// On the scale of the edits of a layout. `weight` is its gain over the value of the dearest piece.
    pub(super) fn size(self, weight: f64) -> f64 {
        match self.change {
            Change::Quota { old, new, .. } => 1.0 + 4.0 * (new.setting().1 / old.setting().1).ln().abs(),
            Change::Timing { timing: Timing::Times, old, new } => 1.0 + 2.0 * f64::from(old.abs_diff(new)),
            Change::Timing { old, new, .. } => f64::from(old.abs_diff(new)),
            Change::Replace(..) => 2.0 + weight,
            Change::Add(_) | Change::Remove(_) => 3.0 + weight,
        }
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        let square = |edit: Self| edit.exchange().into_iter().flatten().next().map(|piece| piece.0);
        self.table == other.table
            && match (self.change, other.change) {
                (Change::Quota { .. }, Change::Quota { .. }) => true,
                (Change::Timing { timing, .. }, Change::Timing { timing: theirs, .. }) => timing == theirs,
                _ => square(self).is_some() && square(self) == square(other),
            }
    }

    pub(super) fn text(self, rules: &Rules) -> String {
        let wave = format!("wave {}", self.table + 1);
        let name = |(square, side, kind): Placed| format!("{side} {} on {square}", rules.piece(kind).name());
        match self.change {
            Change::Quota { side, zone, old, new } => {
                let ((key, old), (_, new), zone) = (old.setting(), new.setting(), zone_text(rules, zone));
                format!("change the {key} of {side}'s random pieces on {zone} from {old} to {new}")
            }
            Change::Timing { timing, old, new } => {
                format!("change `{}` of {wave} from {old} to {new}", ["after", "every", "times"][timing as usize])
            }
            Change::Add(new) => format!("add one {} to {wave}", name(new)),
            Change::Remove(old) => format!("remove the {} from {wave}", name(old)),
            Change::Replace(old, kind) => format!("change the {} in {wave} to {}", name(old), rules.piece(kind).name()),
        }
    }
}

pub(super) fn possible(rules: &Rules, mission: &Mission) -> Vec<SetupEdit> {
    let quotas = mission.pools.iter().enumerate().flat_map(|(table, pool)| of_pool(rules, table, pool));
    let timings = mission.waves.iter().enumerate().flat_map(|(table, wave)| of_timing(rules, mission, table, wave));
    let pieces = (0..mission.waves.len()).flat_map(|table| of_pieces(rules, mission, table));
    quotas.chain(timings).chain(pieces).collect()
}

fn of_pool(rules: &Rules, table: usize, pool: &Pool) -> Vec<SetupEdit> {
    let &Pool { side, zone, quota: old, .. } = pool;
    let mean = pool.kinds.iter().map(|&kind| rules.piece(kind).price()).sum::<i64>() / pool.kinds.len().max(1) as i64;
    let worth = |quota| match quota {
        Quota::Count(count) => i64::from(count) * mean,
        Quota::Budget(price) => price,
    };
    let edit = |new| SetupEdit {
        table,
        change: Change::Quota { side, zone, old, new },
        gain: for_white(side, worth(new) - worth(old)),
    };
    QUOTA_FACTORS.into_iter().filter_map(|factor| old.times(factor)).filter(|&new| new != old).map(edit).collect()
}

fn of_timing(rules: &Rules, mission: &Mission, table: usize, wave: &WaveSeries) -> Vec<SetupEdit> {
    let value: i64 = wave.pieces.iter().map(|&piece| price(rules, piece)).sum();
    let edit = |timing: Timing, step: i16| {
        let mut changed = wave.clone();
        let number = timing.of(&mut changed)?;
        let (old, new) = (*number, number.checked_add_signed(step).filter(|&new| new > 0)?);
        *number = new;
        // A further repeat that comes too late changes nothing.
        let is_idle = timing == Timing::Times && step > 0 && !changed.ends_within(mission.objective.move_limit);
        let share = f64::from(step) * if timing == Timing::Times { 1.0 } else { -WORTH_OF_A_MOVE };
        let gain = (value as f64 * share) as i64;
        (!is_idle).then_some(SetupEdit { table, change: Change::Timing { timing, old, new }, gain })
    };
    let timings = [Timing::After, Timing::Every, Timing::Times].into_iter();
    timings.flat_map(|timing| TIMING_STEPS.map(|step| edit(timing, step))).flatten().collect()
}

/// A wave gains only kinds that its side's waves have. It keeps a kind that no other piece in them has, such as a boss.
fn of_pieces(rules: &Rules, mission: &Mission, table: usize) -> Vec<SetupEdit> {
    let (pieces, layout) = (&mission.waves[table].pieces, mission.layout());
    let all = || mission.waves.iter().flat_map(|wave| &wave.pieces);
    let free = squares_in_play(rules, layout) & !layout.walls() & !pieces.iter().map(|it| it.0).collect::<Bitboard>();
    let mut changes = Vec::new();
    for &(square, side, kind) in pieces {
        let count = |kind: Kind| all().filter(|piece| (piece.1, piece.2) == (side, kind)).count();
        let is_unique = count(kind) == 1 && all().count() > 1;
        let beside = (lines::ring(square) & Bitboard::rank(square.rank()) & free).iter().filter(|_| !is_unique);
        changes.extend(beside.map(|at| Change::Add((at, side, kind))));
        if count(kind) > 1 {
            let others = rules.commoners().filter(|&other| other != kind && count(other) > 1);
            changes.extend(others.map(|other| Change::Replace((square, side, kind), other)));
            changes.extend((pieces.len() > 1).then_some(Change::Remove((square, side, kind))));
        }
    }
    let edit = |change| {
        let edit = SetupEdit { table, change, gain: 0 };
        let [old, new] = edit.exchange().map(|piece| piece.map_or(0, |piece| price(rules, piece)));
        SetupEdit { gain: new - old, ..edit }
    };
    changes.into_iter().map(edit).collect()
}

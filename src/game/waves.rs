//! Pieces that are still to come.

use super::Position;
use crate::board::{Geometry, Side, Square};
use crate::rules::{Kind, Kinds, MOST_KINDS, Mechanics, Rules};
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

/// Pieces that appear together, each if its square is free.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wave {
    /// It comes when the player has ended this many more turns, and at least one.
    pub after: u16,
    pub pieces: Vec<(Square, Side, Kind)>,
}

/// The waves of one turn.
#[derive(Debug, PartialEq)]
pub(super) struct Arrival {
    /// Whose turns count.
    pub player: Side,
    /// Since the arrival before.
    pub delay: u16,
    pub pieces: Vec<(Square, Side, Kind)>,
    /// The pieces of this and all later arrivals, by side and kind.
    to_come: [[u32; MOST_KINDS]; 2],
}

/// Positions are copied freely, so each distinct schedule is kept once, for as long as the program runs.
fn schedule(player: Side, waves: &[Wave]) -> &'static [Arrival] {
    type Schedules = BTreeMap<(Side, Vec<Wave>), &'static [Arrival]>;
    static SCHEDULES: Mutex<Schedules> = Mutex::new(BTreeMap::new());
    let mut known = SCHEDULES.lock().unwrap_or_else(PoisonError::into_inner);
    known.entry((player, waves.to_vec())).or_insert_with(|| arrivals(player, waves).leak())
}

fn arrivals(player: Side, waves: &[Wave]) -> Vec<Arrival> {
    let mut by_turn = BTreeMap::<u16, Vec<_>>::new();
    waves.iter().for_each(|wave| by_turn.entry(wave.after.max(1)).or_default().extend(&wave.pieces));
    let (mut arrivals, mut to_come) = (Vec::new(), [[0; MOST_KINDS]; 2]);
    while let Some((turn, pieces)) = by_turn.pop_last() {
        pieces.iter().for_each(|&(_, side, kind): &(Square, Side, Kind)| to_come[side.index()][kind.index()] += 1);
        let delay = turn - by_turn.last_key_value().map_or(0, |(&earlier, _)| earlier);
        arrivals.push(Arrival { player, delay, pieces, to_come });
    }
    arrivals.reverse();
    arrivals
}

impl<G: Geometry> Position<G> {
    /// This position with these waves to come, in place of any others. They must hold no royal.
    ///
    /// ```
    /// use evenmatch::{Position, Rules, board::{Side, Square}, game::Wave};
    /// let rules = Rules::load("zombies")?;
    /// let pieces = vec![(Square::parse("c8").unwrap(), Side::Black, rules.kind_named("zombie")?)];
    /// let start = Position::parse(&rules, "w,Kwe1,Sbd6")?.with_waves(&rules, Side::White, &[Wave { after: 1, pieces }]);
    /// let first = start.legal_moves(&rules)?.get(0).unwrap();
    /// assert_eq!(start.after(&rules, first).side(Side::Black).len(), 2);
    /// # Ok::<(), evenmatch::Error>(())
    /// ```
    pub fn with_waves(mut self, rules: &Rules<G>, player: Side, waves: &[Wave]) -> Self {
        let arrivals = if waves.is_empty() { &[] } else { schedule(player, waves) };
        self.set_waves(arrivals, arrivals.first().map_or(0, |first| first.delay));
        let needs = Mechanics::WAVES | Mechanics::EFFECTS | Mechanics::OTHER_MOVES;
        self.mechanics |= (needs | Mechanics::BOARD_MOVES.when(rules.settings.check)).when(!waves.is_empty());
        self
    }

    pub(super) fn set_waves(&mut self, waves: &'static [Arrival], countdown: u16) {
        self.hash ^= self.extras.clock_key();
        (self.extras.waves, self.extras.countdown) = (waves, countdown);
        self.hash ^= self.extras.clock_key();
    }

    /// The waves that are still to come, one for each turn that has any.
    pub fn waves(&self) -> impl Iterator<Item = Wave> + use<G> {
        let (waves, mut after) = (self.extras.waves, self.extras.countdown);
        waves.iter().enumerate().map(move |(index, arrival)| {
            after += if index == 0 { 0 } else { arrival.delay };
            Wave { after, pieces: arrival.pieces.clone() }
        })
    }

    /// How many pieces of some kinds are still to come for a side.
    #[inline(always)]
    pub(crate) fn still_to_come(&self, side: Side, kinds: Kinds) -> u32 {
        let count = |next: &Arrival| kinds.iter().map(|kind| next.to_come[side.index()][kind.index()]).sum();
        self.extras.waves.first().map_or(0, count)
    }

    /// Whether a side has nothing to move yet, but will have.
    #[inline(always)]
    pub(crate) fn awaits_wave(&self, side: Side) -> bool {
        !self.has_pieces(side) && self.still_to_come(side, Kinds::ALL) > 0
    }

    /// The arrival that comes as this turn ends.
    #[inline(always)]
    pub(super) fn due_wave(&self) -> Option<&'static Arrival> {
        self.extras.waves.first().filter(|next| next.player == self.turn() && self.extras.countdown == 1)
    }
}

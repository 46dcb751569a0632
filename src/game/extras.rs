//! The state that only some games have: water and mud, health, hands, checks given, and the course of a turn.
//! Whatever decides the future enters the hash as it is set.

use super::Position;
use super::waves::Arrival;
use super::zobrist::{Counter, count_key};
use crate::board::{Bitboard, Geometry, Side, Square};
use crate::rules::{Kind, Kinds, MOST_KINDS, Mechanics, Rules};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extras<G: Geometry> {
    pub water: Bitboard<G>,
    /// The pieces whose traits say so.
    pub guarded: Bitboard<G>,
    pub crafty: Bitboard<G>,
    /// In a turn of every piece, those that are still to move. The first of them can.
    pub waiting: Bitboard<G>,
    /// The health that each piece has lost, with a set for each binary digit.
    wounds: [Bitboard<G>; 4],
    pub waves: &'static [Arrival],
    /// The player's turns until the first of `waves`.
    pub countdown: u16,
    hands: [[u8; MOST_KINDS]; 2],
    held: [Kinds; 2],
    checks: [u8; 2],
    /// In a turn of a fixed number.
    pub moves_made: u8,
    /// Whether the side to move made the last move too.
    pub is_mid_turn: bool,
    /// By a condition of the rules.
    pub winner: Option<Side>,
}

impl<G: Geometry> Extras<G> {
    pub fn on<H: Geometry>(self) -> Extras<H> {
        let Self { waves, countdown, hands, held, checks, moves_made, is_mid_turn, winner, .. } = self;
        let [water, guarded, crafty, waiting] = [self.water, self.guarded, self.crafty, self.waiting].map(Bitboard::on);
        let wounds = self.wounds.map(Bitboard::on);
        Extras {
            water,
            guarded,
            crafty,
            waiting,
            wounds,
            waves,
            countdown,
            hands,
            held,
            checks,
            moves_made,
            is_mid_turn,
            winner,
        }
    }

    pub fn repeats(&self, other: &Self) -> bool {
        // Every field is named, so that a new one cannot be left out. Those ignored follow from the rest, or are past.
        let future = |extras: &Self| {
            let Self {
                water,
                waiting,
                wounds,
                waves,
                countdown,
                hands,
                checks,
                moves_made,
                guarded: _,
                crafty: _,
                held: _,
                is_mid_turn: _,
                winner: _,
            } = *extras;
            (water, waiting, wounds, waves, countdown, hands, checks, moves_made)
        };
        future(self) == future(other)
    }

    #[inline(always)]
    pub fn enrol(&mut self, rules: &Rules<G>, kind: Kind, at: Square<G>) {
        let traits = &rules.tables.traits[kind.index()];
        self.guarded |= at.bit() & Bitboard::all_if(traits.is_guarded);
        self.crafty |= at.bit() & Bitboard::all_if(traits.is_crafty);
    }

    /// The key of how far the turn and the waves have come. It leaves the hash while they change.
    #[inline(always)]
    pub fn clock_key(&self) -> u64 {
        let clock = u64::from(self.moves_made) | u64::from(self.countdown) << 8 | (self.waves.len() as u64) << 24;
        match clock == 0 && self.waiting.is_empty() {
            true => 0,
            false => count_key(Counter::Clock, 0, clock) ^ count_key(Counter::Waiting, 0, self.waiting.digest()),
        }
    }
}

impl<G: Geometry> Position<G> {
    /// It is among the [`Self::walls`].
    #[inline(always)]
    pub fn water(&self) -> Bitboard<G> {
        self.extras.water
    }

    #[inline(always)]
    pub fn mud(&self) -> Bitboard<G> {
        self.barriers ^ self.walls
    }

    /// This position with other walls, water and mud. Pieces in the way of the first two are lost.
    pub(crate) fn with_terrain(
        &self,
        rules: &Rules<G>,
        walls: Bitboard<G>,
        water: Bitboard<G>,
        mud: Bitboard<G>,
    ) -> Self {
        let mut ground = Self { walls: walls | water, barriers: walls | water | mud, ..*self };
        ground.extras.water = water;
        let drowns = rules.tables.pushes && water.any();
        ground.mechanics |=
            Mechanics::HINDERED_STRIKES.when((water | mud).any()) | Mechanics::INDIRECT_ATTACKS.when(drowns);
        ground.with_pieces(rules, self.pieces())
    }

    /// Takes over all the extras that do not belong to a piece on the board.
    pub(super) fn inherit_extras(&mut self, other: &Self) {
        (self.barriers, self.extras.water) = (other.barriers, other.extras.water);
        self.mechanics |= other.mechanics.without(Mechanics::WON);
        self.set_waves(other.extras.waves, other.extras.countdown);
        for side in Side::BOTH {
            self.set_checks(side, other.checks_given(side));
            other.hand(side).for_each(|(kind, count)| self.set_hand(side, kind, count));
        }
    }

    /// The pieces that have lost health.
    #[inline(always)]
    pub fn wounded(&self) -> Bitboard<G> {
        let [ones, twos, fours, eights] = self.extras.wounds;
        ones | twos | fours | eights
    }

    /// The health that the piece on a square has lost.
    #[inline(always)]
    pub(crate) fn wounds_on(&self, square: Square<G>) -> u8 {
        self.extras.wounds.iter().rev().fold(0, |wounds, digit| 2 * wounds + u8::from(digit.contains(square)))
    }

    /// The health that the piece on an occupied square has left.
    #[inline(always)]
    pub fn health_on(&self, rules: &Rules<G>, square: Square<G>) -> u8 {
        rules.tables.traits[self.kind_on(square).index()].health.saturating_sub(self.wounds_on(square))
    }

    /// This position with the piece on a square at some health, from 1 up to that of its kind.
    pub(crate) fn with_health(mut self, rules: &Rules<G>, square: Square<G>, health: u8) -> Self {
        self.set_wounds(square, rules.piece(self.kind_on(square)).health().saturating_sub(health.max(1)));
        self.restart_turn(rules);
        self
    }

    #[inline(always)]
    pub(super) fn set_wounds(&mut self, square: Square<G>, wounds: u8) {
        let key = |wounds: u8| count_key(Counter::Wounds, square.serial(), wounds.into());
        self.hash ^= key(self.wounds_on(square)) ^ key(wounds);
        for (digit, set) in self.extras.wounds.iter_mut().enumerate() {
            *set = (*set & !square.bit()) | (square.bit() & Bitboard::all_if(wounds >> digit & 1 != 0));
        }
    }

    /// The kinds that a side holds, each with how many.
    #[inline(always)]
    pub fn hand(&self, side: Side) -> impl Iterator<Item = (Kind, u8)> + Clone {
        self.extras.held[side.index()].iter().map(move |kind| (kind, self.in_hand(side, kind)))
    }

    #[inline(always)]
    pub fn in_hand(&self, side: Side, kind: Kind) -> u8 {
        self.extras.hands[side.index()].get(kind.index()).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub(crate) fn has_hand(&self, side: Side) -> bool {
        !self.extras.held[side.index()].is_empty()
    }

    /// Whether a side has a piece, on the board or in hand.
    #[inline(always)]
    pub(crate) fn has_pieces(&self, side: Side) -> bool {
        self.side(side).any() || self.has_hand(side)
    }

    /// This position with so many of a kind in a hand.
    pub(crate) fn with_hand(mut self, side: Side, kind: Kind, count: u8) -> Self {
        self.set_hand(side, kind, count);
        self
    }

    #[inline(always)]
    pub(super) fn set_hand(&mut self, side: Side, kind: Kind, count: u8) {
        let Some(held) = self.extras.hands[side.index()].get_mut(kind.index()) else { return };
        let key = |count: u8| count_key(Counter::Hand, side.index() * Kind::SLOTS + kind.index(), count.into());
        self.hash ^= key(std::mem::replace(held, count)) ^ key(count);
        self.extras.held[side.index()].set(kind, count > 0);
        self.mechanics |= Mechanics::OTHER_MOVES;
    }

    /// How often a side has attacked a royal, where that can win the game.
    #[inline(always)]
    pub fn checks_given(&self, side: Side) -> u8 {
        self.extras.checks[side.index()]
    }

    pub(super) fn set_checks(&mut self, side: Side, checks: u8) {
        let key = |checks: u8| count_key(Counter::Checks, side.index(), checks.into());
        self.hash ^= key(std::mem::replace(&mut self.extras.checks[side.index()], checks)) ^ key(checks);
    }

    /// The side whose move led here.
    #[inline(always)]
    pub fn last_mover(&self) -> Side {
        if self.extras.is_mid_turn { self.turn() } else { !self.turn() }
    }

    /// Whether the side to move has already moved in this turn.
    #[inline(always)]
    pub fn is_mid_turn(&self) -> bool {
        self.extras.is_mid_turn
    }

    /// The side that has met one of the rules' `wins`.
    #[inline(always)]
    pub fn winner(&self) -> Option<Side> {
        self.extras.winner
    }

    /// Whether play here needs any of some mechanics.
    #[inline(always)]
    pub(crate) fn has(&self, any: Mechanics) -> bool {
        self.mechanics.has(any)
    }
}

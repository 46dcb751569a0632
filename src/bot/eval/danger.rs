//! The danger to a royal where less than a mate harms it: pieces may be dropped beside it, checks are counted,
//! or a neighbour may explode.

use crate::board::{Bitboard, Geometry, Side, Square, lines};
use crate::game::{Game, Position};
use crate::rules::{Kind, Kinds, Rules};

// These are chosen, and not fitted. Each sign of danger makes the others worse, so their sum is squared.
const WEAK_SQUARE: u32 = 2;
const SAFE_CHECK: u32 = 3;
const MOST_SIGNS: u32 = 24;
/// For each square from which the royal can be seen along a line.
const OPEN_LINE: i32 = 6;
/// For a piece whose explosion would reach the royal.
const KEG: i32 = 120;

pub(super) struct Danger {
    /// Whether each side can drop pieces, or wins by checks.
    is_armed: [bool; 2],
    counts_checks: [bool; 2],
    kegs: Kinds,
}

/// The squares from which each kind of a side would attack a royal. The other colour moves the opposite way,
/// so its aim from the royal's square leads back to them.
#[inline(always)]
fn checking_squares<G: Geometry>(
    rules: &Rules<G>,
    position: &Position<G>,
    by: Side,
    royal: Square<G>,
) -> impl Fn(Kind) -> Bitboard<G> {
    let lines = lines::queen_attacks(royal, position.obstacles());
    move |kind| rules.aim(!by, kind, royal).within(lines)
}

/// The squares on which a move or a drop of a side seems to attack a royal.
#[inline(always)]
pub(in crate::bot) fn checking_moves<G: Geometry>(rules: &Rules<G>, position: &Position<G>, by: Side) -> Bitboard<G> {
    let mut squares = Bitboard::EMPTY;
    for royal in position.royals(!by) {
        let checks = checking_squares(rules, position, by, royal);
        for from in position.side(by) {
            squares |= position.steps_of(rules, by, from) & checks(position.kind_on(from));
        }
        position.hand(by).for_each(|(kind, _)| squares |= checks(kind) & !position.blocked());
    }
    squares
}

/// What one side's pieces attack.
#[derive(Default)]
struct Cover<G: Geometry> {
    by_commoners: Bitboard<G>,
    twice: Bitboard<G>,
    /// Where they could go to attack the other side's royal.
    checks: Bitboard<G>,
    /// On the squares around that royal.
    hits: u32,
}

impl<G: Geometry> Cover<G> {
    #[inline(always)]
    fn new(rules: &Rules<G>, position: &Position<G>, side: Side) -> Self {
        let (royal, mut cover) = (position.royals(!side).first().unwrap_or_default(), Self::default());
        let checks = checking_squares(rules, position, side, royal);
        for from in position.side(side) & !position.royals(side) {
            let (kind, aim) = (position.kind_on(from), rules.aim(side, position.kind_on(from), from));
            let attacks = aim.within(lines::queen_attacks_among(from, position.obstacles(), aim.slides));
            cover.twice |= cover.by_commoners & attacks;
            cover.by_commoners |= attacks;
            cover.checks |= attacks & checks(kind);
            cover.hits += (attacks & lines::ring(royal)).len();
        }
        cover.checks &= !position.side(side) & !position.walls();
        cover
    }
}

impl Danger {
    pub fn new<G: Geometry>(game: &Game<G>) -> Option<Self> {
        let (rules, wins) = (game.rules(), &game.referee.wins);
        let counts_checks =
            Side::BOTH.map(|side| wins.iter().any(|win| win.side == side && win.condition.checks().is_some()));
        let is_armed =
            Side::BOTH.map(|side| counts_checks[side.index()] || rules.settings.drops || game.start().has_hand(side));
        let kegs: Kinds = rules.kinds().filter(|&kind| !rules.piece(kind).explodes.is_empty()).collect();
        let has_royals = rules.commoners().count() < rules.kinds().count();
        (has_royals && (is_armed != [false; 2] || !kegs.is_empty())).then_some(Self { is_armed, counts_checks, kegs })
    }

    /// White's lead.
    #[inline(always)]
    pub fn score<G: Geometry>(&self, rules: &Rules<G>, position: &Position<G>) -> i32 {
        let mut lead = 0;
        if self.is_armed != [false; 2] {
            let (white, black) = (Cover::new(rules, position, Side::White), Cover::new(rules, position, Side::Black));
            lead += self.attack(rules, position, Side::White, &white, &black)
                - self.attack(rules, position, Side::Black, &black, &white);
        }
        for side in Side::BOTH.into_iter().filter(|_| !self.kegs.is_empty()) {
            for keg in position.of_kinds(self.kegs, position.side(side)) {
                let leaps = rules.piece(position.kind_on(keg)).explodes.iter();
                let area: Bitboard<G> = leaps.filter_map(|leap| leap.from(rules.size, side, keg)).collect();
                let royals = |side| {
                    let royals = (area & position.royals(side)).iter();
                    royals.filter(|&at| !rules.piece(position.kind_on(at)).blast_proof).count() as i32
                };
                lead += KEG * (royals(Side::Black) - royals(Side::White));
            }
        }
        lead
    }

    /// What a side's attack on the other's royal is worth.
    #[inline(always)]
    fn attack<G: Geometry>(
        &self,
        rules: &Rules<G>,
        position: &Position<G>,
        side: Side,
        ours: &Cover<G>,
        theirs: &Cover<G>,
    ) -> i32 {
        let Some(royal) = position.royals(!side).first().filter(|_| self.is_armed[side.index()]) else { return 0 };
        let free = rules.squares() & !position.blocked();
        let (ring, unguarded) = (lines::ring(royal) & rules.squares(), !theirs.by_commoners);
        let weak = ring & unguarded & ours.by_commoners;
        // Where checks are counted, one that loses its piece still counts.
        let safe = (unguarded & !ring) | (weak & ours.twice);
        let checks = (ours.checks & safe).len().min(3)
            + u32::from(self.counts_checks[side.index()] && (ours.checks & !safe).any());
        let mut signs = ours.hits + WEAK_SQUARE * weak.len() + SAFE_CHECK * checks;
        let (checking, mut held) = (checking_squares(rules, position, side, royal), 0);
        for (kind, count) in position.hand(side) {
            signs += SAFE_CHECK * u32::from((checking(kind) & free & (safe | weak)).any());
            held += u32::from(count);
        }
        signs += held.min(4) + (ring & free & unguarded).len() * u32::from(held > 0);
        let open = (lines::queen_attacks(royal, position.obstacles()) & free).len() as i32;
        let is_lasting = held > 0 || rules.settings.drops || self.counts_checks[side.index()];
        i32::from(is_lasting) * (signs.min(MOST_SIGNS).pow(2) as i32 * 3 / 2 + OPEN_LINE * open)
    }
}

//! The check rule. Checks and pins are found once, and only odd moves and odd enemies need a move to be tried.

use super::generate::regular;
use super::{Move, Moves, Position, TooManyMoves};
use crate::board::{Bitboard, Square, lines};
use crate::rules::Rules;
use crate::rules::tables::group;

/// What the safety of a royal leaves to the other pieces.
pub(super) struct Guard {
    /// The pieces that no slider pins, but for the royal.
    pub unpinned: Bitboard,
    /// Where they may go.
    pub allowed: Bitboard,
    /// A move from or to one of these squares may expose the royal to an odd capture.
    pub sensitive: Bitboard,
    /// What the enemy would attack with the royal out of the way, if that is known for the royal's rank.
    pub danger: Option<Bitboard>,
}

impl Guard {
    #[inline(always)]
    pub fn none(pieces: Bitboard, open: Bitboard) -> Self {
        Self { unpinned: pieces, allowed: open, sensitive: Bitboard::EMPTY, danger: None }
    }

    /// Narrows what the pieces may do, and adds the regular moves of the royal and of pinned pieces.
    #[inline(always)]
    pub fn protect(&mut self, out: &mut Moves, rules: &Rules, position: &Position, royal: Square) {
        let (enemy, open, irregular) = (!position.turn, self.allowed, position.group(group::IRREGULAR));
        let (them, blocked) = (position.side(enemy), position.blocked());
        for checker in position.leapers_onto(rules, enemy, royal) {
            self.allowed &= checker.bit();
        }
        let mut pinners = Bitboard::EMPTY;
        for slider in position.sliders_facing(rules, enemy, royal) {
            let way = lines::between(royal, slider);
            let blockers = way & blocked;
            if blockers.is_empty() {
                self.allowed &= way | slider.bit();
            } else if blockers.without_first().is_empty() && (blockers & self.unpinned).any() {
                pinners |= slider.bit();
            }
        }
        for pinner in pinners {
            let way = lines::between(royal, pinner);
            self.unpinned &= !way;
            pinned(out, rules, position, way & blocked & !irregular, self.allowed & (way | pinner.bit()));
        }
        self.unpinned &= !royal.bit();

        let mut menaced = Bitboard::EMPTY;
        for from in (position.group(group::STRIKES) | position.group(group::SHORT_JUMPS)) & them {
            let menace = rules.tables.kind(enemy, position.kind_on(from)).menace[from.index()];
            menaced |= menace;
            if menace.contains(royal) {
                self.sensitive |= lines::spanned(from, royal) | Bitboard::all_if(menace == Bitboard::FULL);
            }
        }
        let (quiet, capture) =
            rules.pattern(position.turn, position.kind_on(royal)).targets(royal, blocked, position.walls);
        let targets = ((quiet & !them) | (capture & them)) & open;
        if targets.any() && !irregular.contains(royal) {
            let danger = position.plain_attacks(rules, enemy, blocked ^ royal.bit());
            out.add_from(royal, targets & !danger & !menaced);
            for to in targets & !danger & menaced {
                out.singles.push(Move::new(royal, to, to.bit() & them));
            }
            self.danger = Some(danger).filter(|_| (menaced & Bitboard::rank(royal.rank())).is_empty());
        }
    }
}

hot! {
    fn pinned(out: &mut Moves, rules: &Rules, position: &Position, piece: Bitboard, allowed: Bitboard) {
        regular(out, rules, position, piece, (allowed & !position.blocked(), allowed & position.blocked()));
    }
}

hot! {
    /// Plays the doubtful moves, to see whether they expose the royal: the singles, and those that touch `sensitive`.
    pub(super) fn drop_illegal(out: &mut Moves, rules: &Rules, position: &Position, royal: Square, mut sensitive: Bitboard) -> Result<(), TooManyMoves> {
        let (mut failure, mut visited) = (Ok(()), std::mem::take(&mut out.visited));
        if sensitive.any() && sensitive != Bitboard::FULL && position.royal_is_exposed(rules, position.turn, &mut visited)? {
            sensitive = Bitboard::FULL;
        }
        let mut is_legal = |mv: Move| {
            let after = &mut { *position };
            position.play_into(rules, mv, after);
            let exposed = failure.and_then(|()| after.royal_is_exposed(rules, position.turn, &mut visited));
            !exposed.inspect_err(|&error| failure = Err(error)).unwrap_or(true)
        };
        if sensitive.any() {
            out.retain_plain(|mv| mv.from == royal || ((mv.from.bit() | mv.to.bit()) & sensitive).is_empty() || is_legal(mv));
        }
        out.singles.retain(|&mv| is_legal(mv));
        out.visited = visited;
        failure
    }
}

//! The check rule. Checks and pins are found once, and only odd moves and odd enemies need a move to be tried.

use super::chain::Visited;
use super::generate::regular;
use super::threats::Menaces;
use super::{Move, Moves, Position, TooManyMoves};
use crate::board::{Bitboard, Square, lines};
use crate::rules::Rules;
use crate::rules::tables::group;

/// What the safety of a royal leaves to the other pieces.
#[derive(Clone, Copy)]
pub(super) struct Guard {
    /// The pieces that no slider pins, but for the royal.
    pub unpinned: Bitboard,
    /// Where they may go.
    pub allowed: Bitboard,
    /// See [`Menaces::sensitive`].
    sensitive: Bitboard,
    /// Only a move that changes one of these squares may leave the royal to a step, a leap or a slide.
    fragile: Bitboard,
    /// The royal's plain moves onto these squares are legal.
    havens: Bitboard,
    /// What the enemy would attack with the royal out of the way, if that is known for the royal's rank.
    pub danger: Option<Bitboard>,
}

impl Guard {
    #[inline(always)]
    pub fn none(pieces: Bitboard, open: Bitboard) -> Self {
        let [sensitive, fragile, havens] = [Bitboard::EMPTY; 3];
        Self { unpinned: pieces, allowed: open, sensitive, fragile, havens, danger: None }
    }

    /// Narrows what the pieces may do, and adds the regular moves of the royal and of pinned pieces.
    #[inline(always)]
    pub fn protect(&mut self, out: &mut Moves, rules: &Rules, position: &Position, royal: Square) {
        let (enemy, open, irregular) = (!position.turn, self.allowed, position.group(group::IRREGULAR));
        let (them, blocked) = (position.side(enemy), position.blocked());
        self.fragile = royal.bit();
        for checker in position.leapers_onto(rules, enemy, royal) {
            (self.allowed, self.fragile) = (self.allowed & checker.bit(), Bitboard::FULL);
        }
        let mut pinners = Bitboard::EMPTY;
        for slider in position.sliders_facing(rules, enemy, royal) {
            let way = lines::between(royal, slider);
            let blockers = way & blocked;
            self.fragile |= way;
            if blockers.is_empty() {
                (self.allowed, self.fragile) = (self.allowed & (way | slider.bit()), Bitboard::FULL);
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

        let Menaces { squares: menaced, sensitive } = position.menaces(rules, royal);
        self.sensitive = sensitive;
        let (quiet, capture) =
            rules.pattern(position.turn, position.kind_on(royal)).targets(royal, blocked, position.walls);
        let targets = ((quiet & !them) | (capture & them)) & open;
        if targets.any() && !irregular.contains(royal) {
            let danger = position.plain_attacks(rules, enemy, blocked ^ royal.bit());
            out.add_from(royal, targets & !danger & !menaced);
            if (targets & !danger & menaced).any() {
                self.havens = add_menaced(out, rules, position, royal, targets & !danger & menaced);
            }
            self.danger = Some(danger).filter(|_| (menaced & Bitboard::rank(royal.rank())).is_empty());
        }
    }

    /// Whether a move that is not plain must be played to see if it is legal.
    #[inline(always)]
    fn doubts(&self, royal: Square, mv: Move) -> bool {
        let is_haven = (mv.from == royal) & self.havens.contains(mv.to) & (mv.victims & !mv.to.bit()).is_empty();
        ((mv.from.bit() | mv.to.bit() | mv.victims) & (self.fragile | self.sensitive)).any() & !is_haven
    }

    /// Drops the moves that expose the royal, of those that [`Self::protect`] could not judge.
    #[inline(always)]
    pub fn drop_illegal(
        self,
        out: &mut Moves,
        rules: &Rules,
        position: &Position,
        royal: Square,
    ) -> Result<(), TooManyMoves> {
        let has_doubts = self.sensitive.any() || out.singles.iter().any(|&mv| self.doubts(royal, mv));
        if has_doubts { try_doubtful(out, rules, position, royal, self) } else { Ok(()) }
    }
}

hot!(
    /// Adds the royal's moves onto `targets`, but for those that hops and shots forbid.
    /// It returns the targets that no sweep or chain could reach either.
    fn add_menaced(
        out: &mut Moves,
        rules: &Rules,
        position: &Position,
        royal: Square,
        mut targets: Bitboard,
    ) -> Bitboard {
        let (blocked, mut havens) = (position.blocked() ^ royal.bit(), Bitboard::FULL);
        for from in position.odd_pieces(!position.turn) {
            let tables = rules.tables.kind(!position.turn, position.kind_on(from));
            let menace = tables.menace[from.index()];
            if (menace & targets).any() {
                targets &= !tables.hops_and_shots(from, blocked, position.walls);
                havens &= !tables.sweeps[from.index()] & Bitboard::all_if(menace != Bitboard::FULL);
            }
        }
        for to in targets {
            out.singles.push(Move::new(royal, to, to.bit() & blocked));
        }
        targets & havens
    }
);

hot!(
    fn pinned(out: &mut Moves, rules: &Rules, position: &Position, piece: Bitboard, allowed: Bitboard) {
        regular(out, rules, position, piece, (allowed & !position.blocked(), allowed & position.blocked()));
    }
);

hot!(
    /// Plays the doubtful moves, to see whether they expose the royal.
    fn try_doubtful(
        out: &mut Moves,
        rules: &Rules,
        position: &Position,
        royal: Square,
        mut guard: Guard,
    ) -> Result<(), TooManyMoves> {
        let (mut failure, mut visited) = (Ok(()), std::mem::take(&mut out.visited));
        if guard.sensitive.any()
            && guard.sensitive != Bitboard::FULL
            && position.royal_is_exposed(rules, position.turn, &mut visited)?
        {
            guard.sensitive = Bitboard::FULL;
        }
        let mut is_legal = |mv| {
            let exposed = failure.and_then(|()| exposes(rules, position, mv, &mut visited));
            !exposed.inspect_err(|&error| failure = Err(error)).unwrap_or(true)
        };
        if guard.sensitive.any() {
            out.retain_plain(guard.sensitive, |mv| mv.from == royal || is_legal(mv));
        }
        out.singles.retain(|&mv| !guard.doubts(royal, mv) || is_legal(mv));
        out.visited = visited;
        failure
    }
);

hot!(
    fn exposes(rules: &Rules, position: &Position, mv: Move, visited: &mut Visited) -> Result<bool, TooManyMoves> {
        let after = &mut { *position };
        after.play(rules, mv);
        after.royal_is_exposed(rules, position.turn, visited)
    }
);

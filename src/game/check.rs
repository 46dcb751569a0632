//! The check rule. Checks and pins are found once. A move that they do not settle is played, and then tested.

use super::limit::Visited;
use super::regular::regular;
use super::threats::Menaces;
use super::{Move, Moves, Position, TooManyMoves};
use crate::board::{Bitboard, Geometry, Square, lines};
use crate::rules::Rules;
use crate::rules::group;

/// What the safety of a royal leaves to the other pieces.
#[derive(Clone, Copy)]
pub(super) struct KingSafety<G: Geometry> {
    /// The pieces that no slider pins, but for the royal.
    pub unpinned: Bitboard<G>,
    /// Where they may go.
    pub allowed: Bitboard<G>,
    /// See [`Menaces::sensitive`].
    sensitive: Bitboard<G>,
    /// Only a move that changes one of these squares may leave the royal to a step, a leap or a slide.
    fragile: Bitboard<G>,
    /// The royal's moves onto these squares are legal.
    havens: Bitboard<G>,
    /// What the enemy would attack with the royal out of the way, if that is known for the royal's rank.
    pub danger: Option<Bitboard<G>>,
}

impl<G: Geometry> KingSafety<G> {
    #[inline(always)]
    pub fn none(pieces: Bitboard<G>, open: Bitboard<G>) -> Self {
        let [sensitive, fragile, havens] = [Bitboard::EMPTY; 3];
        Self { unpinned: pieces, allowed: open, sensitive, fragile, havens, danger: None }
    }

    /// Narrows what the pieces may do, and adds the regular moves of the royal and of pinned pieces.
    #[inline(always)]
    pub fn protect<const HINDERED: bool>(
        &mut self,
        out: &mut Moves<G>,
        rules: &Rules<G>,
        position: &Position<G>,
        royal: Square<G>,
        idle: Bitboard<G>,
    ) {
        let (enemy, open, irregular) = (!position.turn(), self.allowed, position.group(group::IRREGULAR));
        let (them, blocked) = (position.side(enemy), position.blocked());
        let mud = position.mud() & Bitboard::all_if(HINDERED);
        self.fragile = royal.bit();
        for checker in position.leapers_onto(rules, enemy, royal) {
            (self.allowed, self.fragile) = (self.allowed & checker.bit(), Bitboard::FULL);
        }
        let mut pinners = Bitboard::EMPTY;
        for slider in position.sliders_facing(rules, enemy, royal) {
            let way = lines::between(royal, slider);
            if (way & mud).any() {
                continue;
            }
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
        let moves = &rules.tables.kind(position.turn(), position.kind_on(royal)).moves;
        let (quiet, capture) = moves.targets(royal, blocked | mud, position.walls | mud);
        let targets = ((quiet & !them) | (capture & them)) & open;
        if targets.any() && !(irregular | idle).contains(royal) {
            let danger = position.plain_attacks(rules, enemy, (blocked ^ royal.bit()) | mud);
            out.add_from(royal, targets & !danger & !menaced);
            if (targets & !danger & menaced).any() {
                self.havens = add_menaced(out, rules, position, royal, targets & !danger & menaced);
            }
            self.danger = Some(danger).filter(|_| (menaced & Bitboard::rank(royal.rank())).is_empty());
        }
    }

    /// Only a move that changes one of these squares, or brings a new enemy, may leave the royal attacked.
    #[inline(always)]
    pub fn delicate(&self) -> Bitboard<G> {
        self.fragile | Bitboard::all_if(self.sensitive.any())
    }

    /// Whether a single move must be played to see if it is legal.
    #[inline(always)]
    fn doubts(&self, rules: &Rules<G>, position: &Position<G>, royal: Square<G>, mv: Move<G>) -> bool {
        let touched = position.touched_by(rules, mv);
        let is_haven = (mv.from == royal) & self.havens.contains(mv.to) & (touched == royal.bit() | mv.to.bit());
        (touched & (self.fragile | self.sensitive)).any() & !is_haven
    }

    /// Drops the moves that expose the royal, of those that [`Self::protect`] could not judge.
    #[inline(always)]
    pub fn drop_illegal(
        self,
        out: &mut Moves<G>,
        rules: &Rules<G>,
        position: &Position<G>,
        royal: Square<G>,
    ) -> Result<(), TooManyMoves> {
        let has_doubts = self.sensitive.any() || !out.singles.is_empty();
        if has_doubts { try_doubtful(out, rules, position, royal, self) } else { Ok(()) }
    }
}

hot!(
    /// Adds the royal's moves onto `targets`, but for those that hops and shots forbid.
    /// It returns the targets that no sweep or chain could reach either.
    fn add_menaced<G: Geometry>(
        out: &mut Moves<G>,
        rules: &Rules<G>,
        position: &Position<G>,
        royal: Square<G>,
        mut targets: Bitboard<G>,
    ) -> Bitboard<G> {
        let (pieces, walls, mut havens) = (position.occupied() ^ royal.bit(), position.ground(true), Bitboard::FULL);
        for from in position.strikers(!position.turn()) {
            let tables = rules.tables.kind(!position.turn(), position.kind_on(from));
            let menace = tables.menace[from.index()];
            if (menace & targets).any() {
                targets &= !position.unmasked_attacks::<true>(rules, !position.turn(), from, pieces);
                if let Some(shots) = &tables.shots {
                    targets &= !shots.targets(from, pieces | walls, walls).1;
                }
                havens &= !tables.sweeps[from.index()] & Bitboard::all_if(menace != Bitboard::FULL);
            }
        }
        for to in targets {
            out.singles.push(Move::new(royal, to, to.bit() & pieces));
        }
        targets & havens
    }
);

hot!(
    fn pinned<G: Geometry>(
        out: &mut Moves<G>,
        rules: &Rules<G>,
        position: &Position<G>,
        piece: Bitboard<G>,
        allowed: Bitboard<G>,
    ) {
        regular(
            out,
            rules,
            position,
            piece,
            position.obstacles(),
            (allowed & !position.blocked(), allowed & position.blocked()),
        );
    }
);

hot!(
    /// Plays the doubtful moves, to see whether they expose the royal.
    fn try_doubtful<G: Geometry>(
        out: &mut Moves<G>,
        rules: &Rules<G>,
        position: &Position<G>,
        royal: Square<G>,
        mut safety: KingSafety<G>,
    ) -> Result<(), TooManyMoves> {
        let (mut failure, mut visited) = (Ok(()), std::mem::take(&mut out.visited));
        if safety.sensitive.any()
            && safety.sensitive != Bitboard::FULL
            && position.royal_is_exposed(rules, position.turn(), &mut visited)?
        {
            safety.sensitive = Bitboard::FULL;
        }
        let mut is_legal = |mv| {
            let exposed = failure.and_then(|()| exposes(rules, position, mv, &mut visited));
            !exposed.inspect_err(|&error| failure = Err(error)).unwrap_or(true)
        };
        if safety.sensitive.any() {
            out.retain_batched(safety.sensitive, |mv| mv.from == royal || is_legal(mv));
        }
        out.singles.retain(|&mv| !safety.doubts(rules, position, royal, mv) || is_legal(mv));
        out.visited = visited;
        failure
    }
);

hot!(
    fn exposes<G: Geometry>(
        rules: &Rules<G>,
        position: &Position<G>,
        mv: Move<G>,
        visited: &mut Visited<G>,
    ) -> Result<bool, TooManyMoves> {
        let after = &mut position.copied();
        after.try_out(rules, mv);
        after.royal_is_exposed(rules, position.turn(), visited)
    }
);

//! The facts about a position that a lesson can put a weight on. Each has a number.

use crate::board::{Bitboard, BySquare, Geometry, Side, Square};
use crate::game::Position;
use crate::rules::{Kind, Mechanics, Rules, Size};

/// A lead towards the goals is told in steps of this size, up to this many either way.
const PROGRESS_STEP: i32 = 50;
pub(in crate::bot) const PROGRESS_STEPS: i8 = 16;
const LEADS: usize = 2 * PROGRESS_STEPS as usize + 1;

/// Larger counts are all alike.
const COUNTS: usize = 6;
/// The steps to the neighbours that come later on the board. Each pair of neighbours is met once.
const NEIGHBOURS: [(i8, i8); 4] = [(1, 0), (-1, 1), (0, 1), (1, 1)];

/// What a side can have a number of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::bot) enum Counted {
    ChecksGiven,
    /// It is 1 once the side has made a move of this turn.
    TurnBegun,
    /// These are by the index of a kind. Each wounded piece counts apart.
    InHand(usize),
    Wounds(usize),
}

#[derive(Clone, Copy)]
pub(in crate::bot) enum Input {
    Piece {
        side: Side,
        kind: Kind,
        file: i8,
        rank: i8,
    },
    /// The side to move, and how much nearer White is to its goals than Black.
    Turn {
        side: Side,
        lead: i8,
    },
    Count {
        side: Side,
        counted: Counted,
        count: u8,
    },
    /// A piece, and another that is one step from it.
    Pair {
        pieces: [(Side, Kind); 2],
        files: i8,
        ranks: i8,
    },
    /// A piece, some files and ranks away from the first royal of a side.
    Near {
        royal: Side,
        side: Side,
        kind: Kind,
        files: i8,
        ranks: i8,
    },
}

/// Follows the inputs of a position.
pub(in crate::bot) trait Reader {
    /// An input of the hidden units.
    fn hidden(&mut self, input: usize);

    /// An input with a weight of its own that the running evaluation does not hold.
    fn direct(&mut self, input: usize);
}

pub(in crate::bot) struct Inputs<G: Geometry> {
    size: Size,
    kinds: usize,
    /// A square's place in a row of the board's squares.
    places: BySquare<G, u16>,
    /// The difference of two of these tells how one square lies from the other.
    bearings: BySquare<G, u16>,
    /// For each step to a neighbour: what it adds to a square's index, and the squares from which it stays on the board.
    neighbours: [(usize, Bitboard<G>); NEIGHBOURS.len()],
}

impl<G: Geometry> Inputs<G> {
    pub fn new(rules: &Rules<G>) -> Self {
        let size = rules.size;
        let numbered = |row: i8| size.map(|at: Square<G>| at.rank() as u16 * row as u16 + at.file() as u16);
        let neighbours = NEIGHBOURS.map(|(files, ranks)| {
            let stride =
                |at: Square<G>| Some(at.offset(files, ranks).filter(|&to| size.contains(to))?.index() - at.index());
            let starts: Bitboard<G> = rules.squares().iter().filter(|&at| stride(at).is_some()).collect();
            (starts.first().and_then(stride).unwrap_or(1), starts)
        });
        Self {
            neighbours,
            size,
            kinds: rules.kinds().count(),
            places: numbered(size.files),
            bearings: numbered(2 * size.files - 1),
        }
    }

    #[inline(always)]
    fn squares(&self) -> usize {
        self.size.files as usize * self.size.ranks as usize
    }

    /// The inputs below this number are pieces on squares.
    #[inline(always)]
    pub fn pieces(&self) -> usize {
        2 * self.kinds * self.squares()
    }

    #[inline(always)]
    fn count(&self, side: Side, counted: Counted, count: u8) -> usize {
        let row = match counted {
            Counted::ChecksGiven => 0,
            Counted::TurnBegun => 1,
            Counted::InHand(kind) => 2 + 2 * kind,
            Counted::Wounds(kind) => 3 + 2 * kind,
        };
        self.pieces() + 2 * LEADS + (2 * row + side.index()) * COUNTS + usize::from(count).clamp(1, COUNTS) - 1
    }

    /// The inputs below this number feed the hidden units.
    #[inline(always)]
    pub fn hidden(&self) -> usize {
        self.count(Side::White, Counted::InHand(self.kinds), 1)
    }

    #[inline(always)]
    fn pairs(&self) -> usize {
        4 * self.kinds * self.kinds * NEIGHBOURS.len()
    }

    #[inline(always)]
    pub fn piece(&self, side: Side, kind: Kind, at: Square<G>) -> usize {
        (side.index() * self.kinds + kind.index()) * self.squares() + usize::from(self.places[at.index()])
    }

    /// Every input, in the order of their numbers.
    pub fn all(&self) -> Vec<Input> {
        let Size { files, ranks } = self.size;
        let pieces = Side::BOTH.into_iter().flat_map(|side| (0..self.kinds).map(move |kind| (side, Kind::new(kind))));
        let mut all = Vec::new();
        for (side, kind) in pieces.clone() {
            all.extend((0..ranks).flat_map(|rank| (0..files).map(move |file| Input::Piece { side, kind, file, rank })));
        }
        for side in Side::BOTH {
            all.extend((-PROGRESS_STEPS..=PROGRESS_STEPS).map(|lead| Input::Turn { side, lead }));
        }
        let of_kinds = (0..self.kinds).flat_map(|kind| [Counted::InHand(kind), Counted::Wounds(kind)]);
        for counted in [Counted::ChecksGiven, Counted::TurnBegun].into_iter().chain(of_kinds) {
            for side in Side::BOTH {
                all.extend((1..=COUNTS as u8).map(|count| Input::Count { side, counted, count }));
            }
        }
        for (files, ranks) in NEIGHBOURS {
            for first in pieces.clone() {
                all.extend(pieces.clone().map(|second| Input::Pair { pieces: [first, second], files, ranks }));
            }
        }
        for royal in Side::BOTH {
            for (side, kind) in pieces.clone() {
                let row = |ranks| (1 - files..files).map(move |files| Input::Near { royal, side, kind, files, ranks });
                all.extend((1 - ranks..ranks).flat_map(row));
            }
        }
        all
    }

    /// `progress` is White's lead towards the goals.
    #[inline(always)]
    pub fn read(&self, position: &Position<G>, progress: i32, reader: &mut impl Reader) {
        let lead = (progress / PROGRESS_STEP + i32::from(PROGRESS_STEPS)).clamp(0, LEADS as i32 - 1);
        let turn = self.pieces() + position.turn().index() * LEADS + lead as usize;
        reader.hidden(turn);
        reader.direct(turn);
        if position.has(Mechanics::EFFECTS | Mechanics::OTHER_MOVES) {
            self.read_counts(position, reader);
        }

        let ways = (2 * self.size.files as usize - 1) * (2 * self.size.ranks as usize - 1);
        let mut origins = [None; 2];
        for side in Side::BOTH {
            if let Some(royal) = position.royals(side).first() {
                let table = self.hidden() + self.pairs() + side.index() * 2 * self.kinds * ways;
                origins[side.index()] = Some(table + ways / 2 - usize::from(self.bearings[royal.index()]));
            }
        }
        let black = position.side(Side::Black);
        let (occupied, mut pieces) = (position.occupied(), BySquare::<G, u8>::default());
        for at in occupied {
            let piece = usize::from(black.contains(at)) * self.kinds + position.kind_on(at).index();
            pieces[at.index()] = piece as u8;
            reader.hidden(piece * self.squares() + usize::from(self.places[at.index()]));
            let bearing = piece * ways + usize::from(self.bearings[at.index()]);
            for origin in origins.into_iter().flatten() {
                reader.direct(origin + bearing);
            }
        }
        for (way, &(stride, starts)) in self.neighbours.iter().enumerate() {
            for at in occupied & occupied.shifted_back(stride) & starts {
                let [first, second] =
                    [at, Square::from_index(at.index() + stride)].map(|at| usize::from(pieces[at.index()]));
                reader.direct(self.hidden() + (way * 2 * self.kinds + first) * 2 * self.kinds + second);
            }
        }
    }

    #[inline(always)]
    fn read_counts(&self, position: &Position<G>, reader: &mut impl Reader) {
        for side in Side::BOTH {
            let mut read = |counted, count| {
                if count > 0 {
                    reader.hidden(self.count(side, counted, count));
                    reader.direct(self.count(side, counted, count));
                }
            };
            read(Counted::ChecksGiven, position.checks_given(side));
            read(Counted::TurnBegun, u8::from(position.turn() == side && position.last_mover() == side));
            position.hand(side).for_each(|(kind, count)| read(Counted::InHand(kind.index()), count));
            for at in position.wounded() & position.side(side) {
                read(Counted::Wounds(position.kind_on(at).index()), position.wounds_on(at));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Patch;

    impl Reader for Vec<usize> {
        fn hidden(&mut self, input: usize) {
            self.push(input);
        }

        fn direct(&mut self, input: usize) {
            self.push(input);
        }
    }

    #[test]
    fn the_numbers_that_are_read_stand_for_the_facts_of_the_position() {
        let rules = Rules::load("loop").unwrap().with(Patch::setting("pieces.rook.health=3").unwrap()).unwrap();
        let position = Position::parse(&rules, "b,Kwa1,Rwh4:1,Pba5,Nbg5,Qb@,Qb@").unwrap();
        let (inputs, mut read) = (Inputs::new(&rules), Vec::new());
        inputs.read(&position, 120, &mut read);
        read.dedup();
        let letter = |side, kind| format!("{}{}", rules.piece(kind).letter(), ["w", "b"][Side::index(side)]);
        let fact = |input: Input| match input {
            Input::Piece { side, kind, file, rank } => format!("{} on {file} {rank}", letter(side, kind)),
            Input::Turn { side, lead } => format!("{side:?} moves at {lead}"),
            Input::Count { side, counted: Counted::InHand(kind), count } => {
                format!("{count} {} in hand", letter(side, Kind::new(kind)))
            }
            Input::Count { side, counted: Counted::Wounds(kind), count } => {
                format!("{} lost {count}", letter(side, Kind::new(kind)))
            }
            Input::Count { .. } => "another count".to_owned(),
            Input::Pair { pieces: [one, other], files, ranks } => {
                format!("{} has {} at {files} {ranks}", letter(one.0, one.1), letter(other.0, other.1))
            }
            Input::Near { royal, side, kind, files, ranks } => {
                format!("{} is {files} {ranks} from {royal:?}", letter(side, kind))
            }
        };
        let all = inputs.all();
        assert_eq!(
            Vec::from_iter(read.iter().map(|&input| fact(all[input]))).join(", "),
            "Black moves at 2, Rw lost 2, 2 Qb in hand, Kw on 0 0, Kw is 0 0 from White, Rw on 7 3, Rw is 7 3 from White, \
             Pb on 0 4, Pb is 0 4 from White, Nb on 6 4, Nb is 6 4 from White, Rw has Nb at -1 1"
        );
    }
}

use crate::board::{Bitboard, BySquare, Geometry, Side, Square, Wide};
use crate::game::{Position, Win};
use crate::rules::{Capture, Kind, Rules};

/// Which moves count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Travel {
    Quiet,
    /// Captures too, as if a victim stood wherever one is needed.
    Any,
}

impl Travel {
    /// Every square to which some position would let a piece go in one step.
    pub fn steps<G: Geometry>(
        self,
        rules: &Rules<G>,
        side: Side,
        kind: Kind,
        from: Square<G>,
        walls: Bitboard<G>,
    ) -> Bitboard<G> {
        let landings = Bitboard::all_if(self == Self::Any);
        let reaches = rules.reaches(side, kind, from, walls);
        reaches.fold(Bitboard::EMPTY, |steps, reach| steps | reach.quiet | (reach.landings & landings))
    }
}

/// For each kind and square, the fewest steps to a goal with only the walls in the way.
pub(crate) struct Distances<G: Geometry = Wide>(Vec<BySquare<G, Option<u8>>>);

impl<G: Geometry> Distances<G> {
    /// `goals` gives the squares that count for each kind.
    pub fn new(
        rules: &Rules<G>,
        side: Side,
        walls: Bitboard<G>,
        travel: Travel,
        goals: impl Fn(Kind) -> Bitboard<G>,
    ) -> Self {
        Self::along(rules, side, walls, travel, goals, |kind, from| travel.steps(rules, side, kind, from, walls))
    }

    /// By quiet moves over a position's terrain, to the zone of a way to win if it has one.
    pub fn to_win(rules: &Rules<G>, terrain: &Position<G>, win: &Win<G>) -> Option<Self> {
        let (side, walls) = (win.side, terrain.walls());
        let steps = |kind, from| {
            let (flies, piece) = (rules.piece(kind).flies, (from, side, kind));
            let solid = if flies { terrain.ground(true) } else { walls };
            let stopped_by = |ground| rules.targets(piece, Capture::Displace, Bitboard::EMPTY, ground).0;
            let past_mud = stopped_by(solid) & !stopped_by(terrain.ground(flies));
            Travel::Quiet.steps(rules, side, kind, from, solid) & !past_mud
        };
        let goals = |kind| win.condition.zone_for(kind);
        win.condition.zone().any().then(|| Self::along(rules, side, walls, Travel::Quiet, goals, steps))
    }

    fn along(
        rules: &Rules<G>,
        side: Side,
        walls: Bitboard<G>,
        travel: Travel,
        goals: impl Fn(Kind) -> Bitboard<G>,
        steps: impl Fn(Kind, Square<G>) -> Bitboard<G>,
    ) -> Self {
        let steps_of = |kind| rules.size.map(|from| steps(kind, from));
        let steps: Vec<BySquare<G, Bitboard<G>>> = rules.kinds().map(steps_of).collect();
        let mut distances = vec![BySquare::default(); steps.len()];
        let mut reached = vec![Bitboard::EMPTY; steps.len()];
        let mut fresh: Vec<_> = rules.kinds().map(|kind| goals(kind) & !walls).collect();
        for distance in 0..u8::MAX {
            if fresh.iter().all(|squares| squares.is_empty()) {
                break;
            }
            for (index, &squares) in fresh.iter().enumerate() {
                squares.iter().for_each(|square| distances[index][square.index()] = Some(distance));
                reached[index] |= squares;
            }
            let one_step_further = |kind: Kind| {
                let zone = rules.promotion_zone(side, kind);
                let promoted =
                    rules.piece(kind).promotes.iter().fold(goals(kind), |all, into| all | reached[into.index()]);
                let may_stay = travel == Travel::Any || rules.piece(kind).may_decline;
                let arrivals = (reached[kind.index()] & (!zone | Bitboard::all_if(may_stay))) | (promoted & zone);
                let unreached = rules.squares() & !walls & !reached[kind.index()];
                unreached.iter().filter(|from| (steps[kind.index()][from.index()] & arrivals).any()).collect()
            };
            fresh = rules.kinds().map(one_step_further).collect();
        }
        Self(distances)
    }

    #[inline(always)]
    pub fn from(&self, square: Square<G>, kind: Kind) -> Option<u8> {
        self.0[kind.index()][square.index()]
    }
}

//! Random armies, set up alike for both sides.

pub(crate) mod colours;

use crate::board::{Bitboard, Geometry, Side, Square};
use crate::game::{Moves, Scope};
use crate::route::Travel;
use crate::rules::{Capture, Kind};
use crate::stats::Dice;
use crate::{Position, Rules};
use colours::is_dark;

/// Shuffles of the squares in search of a start without a capture.
const SET_UP_TRIES: usize = 24;

/// What the rules offer for building armies.
pub(crate) struct ArmyBuilder<'r> {
    pub rules: &'r Rules,
    /// The kinds that are not royal, and can do something.
    pub kinds: Vec<Kind>,
    royals: Vec<Kind>,
    /// The kinds that promote, and the others.
    ranks: [Vec<Kind>; 2],
    /// White's squares in front of its first rank, and on it.
    home: [Vec<Square>; 2],
}

impl<'r> ArmyBuilder<'r> {
    /// What bots are made for: any game without walls will do.
    pub fn empty_board(&self) -> Position {
        Position::new(self.rules, Side::White, Bitboard::EMPTY, [])
    }

    pub fn new(rules: &'r Rules) -> Self {
        let steps = |kind, from| Travel::Any.steps(rules, Side::White, kind, from, Bitboard::EMPTY);
        let acts = |&kind: &Kind| {
            rules.piece(kind).can(Capture::Shoot) || rules.squares().iter().any(|from| steps(kind, from).any())
        };
        let kinds: Vec<_> = rules.commoners().filter(acts).collect();
        let one_colour = colours::are_kept(rules) && is_dark(rules.size.corner());
        let depth = ((rules.size.ranks - 1) / 2).clamp(1, if one_colour { 3 } else { 2 });
        let home = rules.squares().iter().filter(|&square| square.rank() < depth && (is_dark(square) || !one_colour));
        Self {
            royals: rules.kinds().filter(|&kind| rules.piece(kind).is_royal()).collect(),
            ranks: <[_; 2]>::from(kinds.iter().partition(|&&kind| !rules.piece(kind).promotes.is_empty())),
            home: <[_; 2]>::from(home.partition(|square| square.rank() > 0)),
            rules,
            kinds,
        }
    }

    /// How many pieces a side can have besides its royal.
    pub fn room(&self) -> usize {
        (self.home[0].len() + self.home[1].len()).saturating_sub(usize::from(!self.royals.is_empty()))
    }

    /// An army of this size. If some pieces promote, they make up about `footmen` in 100 of it.
    pub fn army(&self, size: usize, footmen: usize, dice: &mut Dice) -> Vec<Kind> {
        let front = (size * footmen + dice.below(100)) / 100;
        let pick = |index| dice.pick(&self.ranks[usize::from(index >= front)]).or_else(|| dice.pick(&self.kinds));
        let mut army: Vec<_> = (0..size).filter_map(pick).collect();
        dice.shuffle(&mut army);
        army
    }

    /// The two armies face to face with a royal each, first with the first as White, and then as Black.
    /// Pieces at the same place in their lists get the same square, if they are of a kind.
    /// There is no result if no set-up gives a game.
    pub fn set_up<G: Geometry>(
        &self,
        rules: &Rules<G>,
        armies: [&[Kind]; 2],
        moves: &mut Moves<G>,
        dice: &mut Dice,
    ) -> Option<[Position<G>; 2]> {
        let royal = dice.pick(&self.royals);
        let (mut home, mut best) = (self.home.clone(), None);
        for _ in 0..SET_UP_TRIES {
            home.iter_mut().for_each(|squares| dice.shuffle(squares));
            let pair = [0, 1].map(|white| {
                let mut pieces = Vec::new();
                for (side, army) in Side::BOTH.into_iter().zip([armies[white], armies[1 - white]]) {
                    place(rules, &home, side, royal.iter().chain(army), &mut pieces)?;
                }
                Some(Position::new(rules, Side::White, Bitboard::EMPTY, pieces))
            });
            let [Some(first), Some(second)] = pair else { continue };
            let pair = [first, second];
            let tension = Self::tension(rules, &pair[0], moves)
                .zip(Self::tension(rules, &pair[1], moves))
                .map(|(one, other)| one + other);
            if tension.is_some_and(|tension| best.is_none_or(|(least, _)| tension < least)) {
                best = tension.map(|tension| (tension, pair));
            }
            if tension == Some(0) {
                break;
            }
        }
        best.map(|(_, pair)| pair)
    }

    /// How much White can take at once, or nothing if the game cannot start so.
    fn tension<G: Geometry>(rules: &Rules<G>, position: &Position<G>, moves: &mut Moves<G>) -> Option<u32> {
        moves.generate(rules, position, Scope::All).ok()?;
        let is_check = position.royal_is_attacked(rules, Side::Black).ok()?;
        let mut tension = 1000 * u32::from(is_check);
        moves.each_capture(|mv| tension += mv.victims().len());
        let is_game = !moves.is_empty() && position.side(Side::Black).any() && !(is_check && rules.settings.check);
        is_game.then_some(tension)
    }
}

/// Adds an army to the pieces. A confined piece chooses first, and leaves the `home` squares if its zone has none left.
fn place<'k, G: Geometry>(
    rules: &Rules<G>,
    home: &[Vec<Square>; 2],
    side: Side,
    army: impl Iterator<Item = &'k Kind>,
    pieces: &mut Vec<(Square<G>, Side, Kind)>,
) -> Option<()> {
    let mut army = Vec::from_iter(army);
    army.sort_by_key(|&&kind| rules.piece(kind).confined.is_none());
    let mut taken: Bitboard<G> = pieces.iter().map(|piece| piece.0).collect();
    for &kind in army {
        let (piece, free) = (rules.piece(kind), rules.squares() & !taken);
        let row = usize::from(piece.promotes.is_empty());
        let allowed = piece.confined.map_or(free, |zone| zone.of(side) & free);
        let squares = home[row].iter().chain(&home[1 - row]).map(|square| square.on()).chain(rules.squares());
        let mut squares = squares.map(|square| if side == Side::White { square } else { rules.size.turned(square) });
        let square = squares.find(|&square| allowed.contains(square))?;
        taken |= square.bit();
        pieces.push((square, side, kind));
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn confined_pieces_stand_in_their_zones_and_an_army_too_large_for_them_has_no_set_up() {
        let zones = "extends = 'zombies'\npieces.king.confined = 'd1-f2'\npieces.adviser.confined = 'a3 b3 a1'";
        let (rules, mut dice) = (Rules::parse(zones).unwrap(), Dice::new(1));
        let (builder, [adviser, rook]) =
            (ArmyBuilder::new(&rules), ["adviser", "rook"].map(|it| rules.kind_named(it).unwrap()));
        let mut set_up = |army: &[Kind]| builder.set_up(&rules, [army, &[adviser]], &mut Moves::default(), &mut dice);
        let army = [[rook; 8].as_slice(), &[adviser; 3]].concat();
        for start in (0..20).flat_map(|_| set_up(&army).unwrap()) {
            assert_eq!(start.occupied().len(), 14);
            assert!(start.pieces().all(|(at, side, kind)| rules.starting_zone(side, kind).contains(at)));
        }
        assert!(set_up(&[adviser; 4]).is_none());
    }
}

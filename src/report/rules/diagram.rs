//! A piece's moves and captures as small boards, drawn from the tables that the move generator uses.

use crate::board::{Bitboard, Side, Square};
use crate::report::{board, replay};
use crate::rules::{Capture, Kind, Leap, Start};
use crate::{Move, Position, Rules};
use std::cmp::Reverse;

pub const ZONE: char = '#';
const EXAMPLE_VICTIMS: usize = 3;

/// A caption over a board.
type Panel = String;

/// The piece on one square of an empty board.
#[derive(Clone, Copy)]
struct Stage<'r> {
    rules: &'r Rules,
    kind: Kind,
    from: Square,
}

pub fn of_piece(rules: &Rules, kind: Kind) -> String {
    let piece = rules.piece(kind);
    let mut zones: Vec<_> =
        piece.actions.iter().map(|action| action.start).filter(|&start| start != Start::Anywhere).collect();
    zones.sort();
    zones.dedup();
    let squares = |start| match start {
        Start::Within(zone) => zone.of(Side::White),
        _ => piece.home.map_or(Bitboard::rank(1), |zone| zone.of(Side::White)),
    };
    let special =
        zones.iter().filter(|&&start| start != Start::Home).fold(Bitboard::EMPTY, |all, &start| all | squares(start));
    let (stage, mut panels) = (Stage::new(rules, kind, !special), Vec::new());
    for capture in piece.captures() {
        let captions = match capture {
            Capture::Displace => ["moves", "takes", "hops", "takes by a hop"],
            Capture::Jump => ["", "jumps over", "", ""],
            Capture::Sweep => ["", "sweeps through", "", ""],
            Capture::Shoot => ["", "shoots", "", "shoots by a hop"],
        };
        panels.extend(stage.pattern(capture, captions.map(String::from)));
        for &start in zones.iter().filter(|&&start| piece.actions_that(capture).any(|action| action.start == start)) {
            let there = Stage::new(rules, kind, squares(start));
            let place =
                if start == Start::Home && piece.home.is_none() { "rank 2".to_owned() } else { there.from.to_string() };
            let captions = captions.map(|verb| {
                if verb.is_empty() || verb.contains("hop") { String::new() } else { format!("{verb} from {place}") }
            });
            panels.extend(there.pattern(capture, captions).into_iter().chain(match start {
                Start::Within(_) => zone(rules, &format!("moves as on {place}"), squares(start)),
                _ => piece.home.and_then(|_| zone(rules, "home", squares(start))),
            }));
        }
    }
    panels.extend(stage.effects());
    let has_effect = piece.infects.or(piece.becomes).is_some() || !piece.blasts.is_empty();
    if has_effect || piece.captures().any(|capture| capture != Capture::Displace) {
        panels.extend(stage.example().into_iter().flatten());
    }
    let limits =
        [("stays within", piece.confined), ("promotes on", piece.promotes_in), ("is dropped on", piece.drops_in)];
    panels.extend(limits.into_iter().filter_map(|(caption, limit)| zone(rules, caption, limit?.of(Side::White))));
    in_rows(rules, &panels)
}

/// The zones in which each side wins.
pub fn of_wins(rules: &Rules) -> String {
    let of_side = |side| {
        rules.settings.of(side).wins.iter().filter_map(move |win| zone(rules, &format!("{side} wins on"), win.zone()))
    };
    in_rows(rules, &Vec::from_iter(Side::BOTH.into_iter().flat_map(of_side)))
}

fn in_rows(rules: &Rules, panels: &[Panel]) -> String {
    panels.chunks(board::across(rules)).map(|row| board::side_by_side(rules, row.iter().cloned())).collect()
}

fn panel(rules: &Rules, caption: &str, cell: impl Fn(Square) -> char) -> Panel {
    format!("    {caption}\n{}", board::grid(rules, |square| cell(square).to_string()))
}

fn zone(rules: &Rules, caption: &str, squares: Bitboard) -> Option<Panel> {
    squares.any().then(|| panel(rules, caption, |square| if squares.contains(square) { ZONE } else { '.' }))
}

impl<'r> Stage<'r> {
    /// As near to the centre as the piece can be on some squares.
    fn new(rules: &'r Rules, kind: Kind, squares: Bitboard) -> Self {
        let (file, rank, confines) =
            ((rules.size.files - 1) / 2, (rules.size.ranks - 1) / 2, rules.confines(Side::White, kind));
        let remoteness = |at: &Square| {
            (!squares.contains(*at), !confines.contains(*at), at.file().abs_diff(file) + at.rank().abs_diff(rank))
        };
        Self { rules, kind, from: rules.squares().iter().min_by_key(remoteness).unwrap_or_default() }
    }

    fn panel(self, caption: &str, cell: impl Fn(Square) -> char) -> Panel {
        panel(self.rules, caption, cell)
    }

    /// Pushes, flanks, and the areas of blasts.
    fn effects(self) -> impl Iterator<Item = Panel> {
        let (size, piece) = (self.rules.size, self.rules.piece(self.kind));
        let reached = |leaps: &[Leap], times| -> Bitboard {
            let after = |leap: &Leap| (0..times).try_fold(self.from, |at, _| leap.from(size, Side::White, at));
            leaps.iter().filter_map(after).collect()
        };
        let blast = reached(&piece.blasts, 1);
        let around_victim = |square| match square {
            _ if square == self.from => '@',
            _ if blast.contains(square) => 'x',
            _ => '.',
        };
        [
            self.marked("pushes x to +", reached(&piece.pushes, 1), 'x', reached(&piece.pushes, 2)),
            self.marked("flanks x on friend +", reached(&piece.flanks, 1), 'x', reached(&piece.flanks, 2)),
            blast.any().then(|| self.panel("blasts around @", around_victim)),
            self.marked("explodes on", reached(&piece.explodes, 1), 'x', Bitboard::EMPTY),
        ]
        .into_iter()
        .flatten()
    }

    /// Nothing, if there is no caption or no square to mark.
    fn marked(self, caption: &str, squares: Bitboard, mark: char, screens: Bitboard) -> Option<Panel> {
        let cell = |square| match square {
            _ if square == self.from => self.rules.piece(self.kind).letter(),
            _ if screens.contains(square) => '+',
            _ if squares.contains(square) => mark,
            _ => '.',
        };
        (squares.any() && !caption.is_empty()).then(|| self.panel(caption, cell))
    }

    /// Moves and captures on an open board, and then those that need a screen.
    fn pattern(self, capture: Capture, captions: [String; 4]) -> Vec<Panel> {
        let targets =
            |screens| self.rules.targets((self.from, Side::White, self.kind), capture, screens, Bitboard::EMPTY);
        let open = targets(Bitboard::EMPTY);
        let by_hop = |screens| (targets(screens).0 & !open.0 & !screens, targets(screens).1 & !open.1 & !screens);
        let gain = |screens| (by_hop(screens).0 | by_hop(screens).1).len();
        let mut squares: Vec<_> = (self.rules.squares() ^ self.from.bit()).iter().collect();
        squares.sort_by_key(|&square| self.from.distance(square));
        let add = |screens, square: Square| {
            if gain(screens | square.bit()) > gain(screens) { screens | square.bit() } else { screens }
        };
        let screens = squares.into_iter().fold(Bitboard::EMPTY, add);
        let (hops, none) = (by_hop(screens), Bitboard::EMPTY);
        let marks = [(open.0, 'o', none), (open.1, 'x', none), (hops.0, 'o', screens), (hops.1, 'x', screens)];
        let panel = |(caption, (squares, mark, screens)): (String, _)| self.marked(&caption, squares, mark, screens);
        captions.into_iter().zip(marks).filter_map(panel).collect()
    }

    /// The piece's longest capture among some enemies.
    fn capture(self, enemies: Bitboard) -> Option<(Position, Move)> {
        let rules = self.rules;
        let cheapest = rules.kinds().min_by_key(|&kind| (rules.piece(kind).is_royal(), rules.piece(kind).price()))?;
        let pieces = enemies.iter().map(|square| (square, Side::Black, cheapest));
        let position =
            Position::new(rules, Side::White, Bitboard::EMPTY, pieces.chain([(self.from, Side::White, self.kind)]));
        let longest = position.legal_moves(rules).ok()?.iter().min_by_key(|mv| Reverse(mv.victims().len()))?;
        Some((position, longest)).filter(|_| longest.victims().any())
    }

    fn taken(self, enemies: Bitboard) -> usize {
        self.capture(enemies)
            .map_or(0, |(before, mv)| replay::taken(self.rules, &before, mv).len().max(mv.victims().len() as usize))
    }

    /// Enemies, added one by one where they make the capture longest, and else at about this distance.
    fn crowd(self, distance: u8) -> Bitboard {
        (0..EXAMPLE_VICTIMS).fold(Bitboard::EMPTY, |enemies, _| {
            // A chain that turns back towards the piece's rank stays on the board.
            let merit = |square: &Square| {
                let (gap, rise) =
                    (self.from.distance(*square).abs_diff(distance), square.rank().abs_diff(self.from.rank()));
                (self.taken(enemies | square.bit()), Reverse(gap), Reverse(rise))
            };
            let best = (self.rules.squares() & !enemies & !self.from.bit()).iter().max_by_key(merit);
            best.map(|best| enemies | best.bit())
                .filter(|&more| self.taken(more) > self.taken(enemies))
                .unwrap_or(enemies)
        })
    }

    /// Before and after a long capture. Of two as long, the one with a gap shows that the piece flies.
    fn example(self) -> Option<[Panel; 2]> {
        let enemies = std::cmp::max_by_key(self.crowd(1), self.crowd(2), |&enemies| self.taken(enemies));
        let (rules, (before, mv)) = (self.rules, self.capture(enemies)?);
        let (path, after) = (mv.path(rules, &before), before.after(rules, mv));
        let with_path = |square| match path.iter().position(|&stop| stop == square) {
            Some(stop) if !before.occupied().contains(square) => char::from(b'0' + stop as u8),
            _ => before.glyph(rules, square),
        };
        let caption = format!("after {}", mv.text(rules, &before));
        Some([self.panel("example", with_path), self.panel(&caption, |square| after.glyph(rules, square))])
    }
}

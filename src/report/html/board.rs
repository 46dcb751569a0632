//! Boards and pieces as SVG, in which a square is one unit wide.

use crate::board::{Bitboard, LONGEST_SIDE, Side, Square};
use crate::game::{Objective, Referee};
use crate::input::printable;
use crate::rules::{Capture, Kind};
use crate::{Position, Rules};

/// A heat map has this many shades.
const SHADES: u64 = 5;

/// A piece's glyph: its letter, on a shape that tells how it captures.
pub struct Token {
    pub name: String,
    pub letter: char,
    pub shape: &'static str,
}

impl Token {
    /// One for each kind, in their order.
    pub fn all(rules: &Rules) -> Vec<Self> {
        let token = |kind| {
            let piece = rules.piece(kind);
            let shape = match () {
                _ if piece.is_royal() => "royal",
                _ if piece.can(Capture::Sweep) => "sweeps",
                _ if piece.can(Capture::Shoot) => "shoots",
                _ if piece.can(Capture::Jump) => "jumps",
                _ => "moves",
            };
            Self { name: printable(piece.name()), letter: piece.letter(), shape }
        };
        rules.kinds().map(token).collect()
    }
}

/// The id of a piece's drawing.
pub fn glyph(rules: &Rules, (side, kind): (Side, Kind)) -> String {
    format!("{}{}", side.letter(), rules.piece(kind).letter())
}

/// A square's top left corner, with White at the bottom.
pub fn corner(rules: &Rules, square: Square) -> [i8; 2] {
    [square.file(), rules.size.ranks - 1 - square.rank()]
}

/// A path that covers the squares.
fn area(rules: &Rules, squares: impl Iterator<Item = Square>) -> String {
    squares.map(|square| corner(rules, square)).map(|[x, y]| format!("M{x} {y}h1v1h-1z")).collect()
}

pub fn files(rules: &Rules) -> impl Iterator<Item = char> {
    ('a'..).take(rules.size.files as usize)
}

pub fn dark_squares(rules: &Rules) -> String {
    area(rules, (rules.squares() & Bitboard::DARK).iter())
}

/// A square, the drawing of its piece, and that piece's health if it can have more than one.
pub type Cell = ([i8; 2], Option<String>, Option<u8>);

pub fn cell(rules: &Rules, position: &Position, square: Square) -> Cell {
    let piece = position.piece_on(square);
    let health = piece.filter(|&(_, kind)| rules.piece(kind).health() > 1).map(|_| position.health_on(rules, square));
    (corner(rules, square), piece.map(|piece| glyph(rules, piece)), health)
}

/// What stands on the squares at the start of a game.
#[derive(serde::Serialize)]
pub struct Board {
    /// The class and the path of the walls, the water, the mud, and the zones in which each side wins.
    pub areas: Vec<(&'static str, String)>,
    pub pieces: Vec<Cell>,
    /// The first piece that a wave brings to each free square.
    #[serde(skip)]
    pub coming: Vec<([i8; 2], String)>,
    /// Hands, checks given and the next wave, each after a space.
    pub unseen: String,
}

impl Board {
    pub fn new(rules: &Rules, start: &Position, objective: Option<Objective>) -> Self {
        let (player, wins) =
            (objective.map_or(Side::White, |aim| aim.player), Referee::new(rules, objective, start.turn()).wins);
        let zones = |side| {
            wins.iter().filter(|win| win.side == side).fold(Bitboard::EMPTY, |all, win| all | win.condition.zone())
        };
        let (goal, threat) = (zones(player), zones(!player));
        let terrain = [("walls", start.ground(true)), ("water", start.water()), ("mud", start.mud())];
        let areas = terrain.into_iter().chain([("goal", goal), ("threat", threat & !goal)]);
        let mut filled = start.occupied();
        let mut coming = Vec::new();
        for (square, side, kind) in start.waves().flat_map(|wave| wave.pieces) {
            coming.extend((!filled.contains(square)).then(|| (corner(rules, square), glyph(rules, (side, kind)))));
            filled |= square.bit();
        }
        Self {
            areas: areas
                .filter(|area| area.1.any())
                .map(|(class, squares)| (class, area(rules, squares.iter())))
                .collect(),
            pieces: start.occupied().iter().map(|square| cell(rules, start, square)).collect(),
            coming,
            unseen: unseen(rules, start),
        }
    }
}

/// What a position holds off the board, as sentences that each follow a space.
pub fn unseen(rules: &Rules, position: &Position) -> String {
    let sentence = |note: String| format!(" {}{}.", note[..1].to_uppercase(), &note[1..]);
    crate::report::board::unseen(rules, position).into_iter().map(sentence).collect()
}

/// Where the player loses pieces.
pub struct Heat {
    /// The squares of each shade, from 1 for the fewest losses.
    pub shades: Vec<(u64, String)>,
    pub worst: Square,
    pub most: u64,
}

impl Heat {
    /// There is none if no piece was lost.
    pub fn new(rules: &Rules, losses: &[[u64; LONGEST_SIDE]; LONGEST_SIDE]) -> Option<Self> {
        let count = |square: Square| losses[square.rank() as usize][square.file() as usize];
        let worst = rules.squares().iter().max_by_key(|&square| count(square)).filter(|&square| count(square) > 0)?;
        let most = count(worst);
        // A square with under a tenth of the worst one's losses stays blank.
        let shade_of = |square| (2 * count(square) * SHADES + most) / (2 * most);
        let squares = |shade| area(rules, rules.squares().iter().filter(|&square| shade_of(square) == shade));
        let shades = (1..=SHADES).map(|shade| (shade, squares(shade))).filter(|(_, path)| !path.is_empty());
        Some(Self { shades: shades.collect(), worst, most })
    }
}

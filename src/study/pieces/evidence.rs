//! What a piece does in its life.

use super::survey::Survey;
use crate::Game;
use crate::board::{Geometry, Side, Square};
use crate::game::Observer;
use crate::rules::{Kind, Piece};
use crate::runner::{Best, tally};
use crate::stats::{Interval, Ratio};
use crate::study::GameId;
use std::cmp::Reverse;
use std::collections::BTreeMap;

const POINT: f64 = Piece::POINT as f64;
const SHOWCASE: usize = 2;

tally! {
    /// Each ratio is for one life. Royals count as captures, and not as value.
    pub(super) struct Lives {
        pub captures: Ratio,
        pub value: Ratio,
        pub plies: Ratio,
        pub lost: Ratio,
        pub lost_cheaply: Ratio,
        /// The value and victims of a move, its game, and its ply from 1.
        pub biggest_move: Best<(Reverse<(u64, u32)>, u64, u16)>,
        /// The value that a piece took in its life, and its game. A game is offered once.
        pub richest: Best<(Reverse<u64>, u64), SHOWCASE>,
        /// The value that a lost piece took, the plies that it lived, and its game.
        pub poorest: Best<(u64, u16, u64), SHOWCASE>,
    }
}

/// A piece's one move that took the most.
#[derive(Clone, Debug)]
pub struct BiggestMove {
    pub value: f64,
    pub victims: u32,
    pub ply: u16,
    pub game: Option<GameId>,
}

/// The average life of a kind of piece. It ends when the piece is taken or promotes, or with the game.
#[derive(Clone, Debug)]
pub struct Evidence {
    pub kind: Kind,
    pub lives: u64,
    pub captures: Option<Interval>,
    /// The listed value of its victims, royals apart.
    pub value_taken: Option<Interval>,
    pub plies: Option<Interval>,
    /// The share that are taken.
    pub lost: Option<Interval>,
    /// The share that are taken before they have taken their own listed value.
    pub lost_cheaply: Option<Interval>,
    pub biggest_move: Option<BiggestMove>,
    /// Games in which one took the most.
    pub best_games: Vec<GameId>,
    /// Games in which one was lost soonest for least.
    pub worst_games: Vec<GameId>,
}

#[derive(Clone, Copy)]
struct Life {
    side: Side,
    kind: Kind,
    born: u16,
    captures: u64,
    value: u64,
    /// The ply of its end, and whether it was taken.
    end: Option<(u16, bool)>,
}

/// The lives of a game so far.
struct Register {
    lives: Vec<Life>,
    /// Whose life stands on each square.
    board: [usize; Square::NUM],
    ply: u16,
}

impl<G: Geometry> Observer<G> for Register {
    fn remove(&mut self, _: Side, _: Kind, at: Square<G>) {
        self.lives[self.board[at.index()]].end = Some((self.ply, true));
    }

    fn put(&mut self, side: Side, kind: Kind, at: Square<G>) {
        self.board[at.index()] = self.lives.len();
        self.lives.push(Life { side, kind, born: self.ply, captures: 0, value: 0, end: None });
    }

    fn relocate(&mut self, side: Side, kind: Kind, from: Square<G>, to: Square<G>, becomes: Kind) {
        self.board[to.index()] = self.board[from.index()];
        if becomes != kind {
            self.lives[self.board[to.index()]].end = Some((self.ply, false));
            self.put(side, becomes, to);
        }
    }
}

/// Follows each piece through a game, and adds the lives of those whose owner `counts`.
pub(super) fn watch<G: Geometry>(
    tallies: &mut BTreeMap<u8, Lives>,
    game: &Game<G>,
    number: u64,
    counts: impl Fn(Side) -> bool,
) {
    let (rules, mut position) = (game.rules(), *game.start());
    let mut register = Register { lives: Vec::new(), board: [0; Square::NUM], ply: 0 };
    position.pieces().for_each(|(square, side, kind)| register.put(side, kind, square));
    for &mv in game.played() {
        let (side, mover) = (position.turn(), &mut register.lives[register.board[mv.from().index()]]);
        let (victims, value) =
            (mv.victims().len(), position.price_of(rules, mv.victims() & !position.royals(!side)) as u64);
        mover.captures += u64::from(victims);
        mover.value += value;
        register.ply = register.ply.saturating_add(1);
        if victims > 0 && counts(side) {
            let biggest = &mut tallies.entry(mover.kind.index() as u8).or_default().biggest_move;
            biggest.offer((Reverse((value, victims)), number, register.ply));
        }
        position.play_observed(rules, mv, &mut register);
    }
    let lives = register.lives;
    for kind in rules.commoners() {
        let own = || lives.iter().filter(|life| life.kind == kind && counts(life.side));
        let lost = || own().filter(|life| life.end.is_some_and(|(_, is_taken)| is_taken));
        let age = |life: &Life| life.end.map_or(register.ply, |(ply, _)| ply) - life.born;
        let (tally, count) = (tallies.entry(kind.index() as u8).or_default(), own().count() as u64);
        tally.captures.record(own().map(|life| life.captures).sum(), count);
        tally.value.record(own().map(|life| life.value).sum(), count);
        tally.plies.record(own().map(|life| u64::from(age(life))).sum(), count);
        tally.lost.record(lost().count() as u64, count);
        tally
            .lost_cheaply
            .record(lost().filter(|life| life.value < rules.piece(kind).price() as u64).count() as u64, count);
        own().map(|life| life.value).max().into_iter().for_each(|value| tally.richest.offer((Reverse(value), number)));
        lost().map(|life| (life.value, age(life), number)).min().into_iter().for_each(|life| tally.poorest.offer(life));
    }
}

pub(super) fn of(survey: &Survey, tallies: &BTreeMap<u8, Lives>) -> Vec<Evidence> {
    let evidence = |kind: Kind| {
        let lives = tallies.get(&(kind.index() as u8)).filter(|lives| lives.lost.count() > 0)?;
        Some(Evidence {
            kind,
            lives: lives.lost.count(),
            captures: lives.captures.interval(1.0),
            value_taken: lives.value.interval(POINT),
            plies: lives.plies.interval(1.0),
            lost: lives.lost.share(),
            lost_cheaply: lives.lost_cheaply.share(),
            biggest_move: lives.biggest_move.items().first().map(|&(Reverse((value, victims)), number, ply)| {
                BiggestMove { value: value as f64 / POINT, victims, ply, game: survey.id(number) }
            }),
            best_games: lives.richest.items().iter().filter_map(|life| survey.id(life.1)).collect(),
            worst_games: lives.poorest.items().iter().filter_map(|life| survey.id(life.2)).collect(),
        })
    };
    survey.builder.rules.commoners().filter_map(evidence).collect()
}
